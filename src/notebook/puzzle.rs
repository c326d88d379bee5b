//! A puzzle's clues and its empty grid, to be filled in on the page.

use serde::Serialize;

use crate::budget::Budget;
use crate::builtins::{LIBRARY, blank_sheet};
use crate::document::{Block, Group, Outcome};
use crate::lang::{Name, State};
use crate::notation::quote_if_needed;
use crate::render::html;

#[derive(Debug, Serialize)]
pub struct BlankPuzzle {
    /// Its name, as it is typed.
    written: String,
    /// The description is HTML.
    description: Option<String>,
    /// Each clue has its name, if it has one, and its words as HTML.
    clues: Vec<(Option<String>, String)>,
    columns: Vec<Vec<GridItem>>,
    /// The bands are groups of rows, each with how many of the groups of columns it crosses.
    bands: Vec<(Vec<GridItem>, usize)>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct GridItem {
    label: String,
    /// It is written so as an operand of δ.
    written: String,
    is_value: bool,
}

impl BlankPuzzle {
    /// Returns `None` unless the name is a product of rules and clues that fits one grid.
    pub fn of(name: &Name, state: &State, budget: &Budget) -> Option<Self> {
        let sheet = blank_sheet(&LIBRARY, name, state, budget)?;
        let grid = <[_; 1]>::try_from(sheet.grids()).ok().map(|[grid]| grid)?;
        let items = |group: &Group| {
            let is_value = group.written == sheet.values.written;
            let item = |(label, written): (&String, &String)| GridItem {
                label: label.clone(),
                written: written.clone(),
                is_value,
            };
            group.items.iter().zip(&group.written).map(item).collect()
        };
        let typeset = |block| html::outcome(&Outcome::Message(vec![block]), budget).ok();
        let clues = sheet.clue_names.iter().zip(&sheet.clues);
        Some(Self {
            written: quote_if_needed(name).into(),
            description: sheet.description.as_ref().and_then(|text| typeset(Block::text(text))),
            clues: clues
                .map(|(name, clue)| Some((name.clone(), typeset(Block::Prose(vec![clue.clone()]))?)))
                .collect::<Option<_>>()?,
            columns: grid.columns.iter().map(items).collect(),
            bands: grid.bands.iter().map(|(group, crossed)| (items(group), *crossed)).collect(),
        })
    }
}
