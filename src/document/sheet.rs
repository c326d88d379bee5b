//! A puzzle to print, and the shape of its grid.

use super::{Block, Piece};

/// The most cells across a grid, and down one.
const MOST_CELLS: usize = 42;

pub struct Sheet {
    pub title: String,
    pub description: Option<String>,
    pub values: Group,
    /// In each, every value is taken once. They share no item.
    pub categories: Vec<Group>,
    /// Further such groups, which overlap the categories.
    pub overlapping: Vec<Group>,
    /// The items that are in no category.
    pub loose: Group,
    pub clues: Vec<Piece>,
    /// For each clue, the name by which an explanation cites it.
    pub clue_names: Vec<Option<String>>,
    /// Empty where it is left out.
    pub answer: Vec<Block>,
}

#[derive(Clone)]
pub struct Group {
    pub title: String,
    pub items: Vec<String>,
}

pub struct Grid {
    pub columns: Vec<Group>,
    /// Each with how many of the columns' groups it crosses.
    pub bands: Vec<(Group, usize)>,
}

impl Sheet {
    /// The categories, and the rules in words.
    pub fn introduction(&self) -> Vec<Block> {
        let list = |groups: Vec<&Group>| {
            let is_titled = groups.iter().any(|group| !group.title.is_empty());
            let row = |group: &Group| -> Vec<String> {
                is_titled.then(|| group.title.clone()).into_iter().chain([group.items.join(", ")]).collect()
            };
            Block::list(groups.into_iter().map(row))
        };
        let mut blocks: Vec<Block> = self.description.iter().map(Block::text).collect();
        let values = self.values.items.join(", ");
        if !self.categories.is_empty() {
            blocks.push(Block::text(format!(
                "Each of {values} goes with exactly one item of each list, and no two share an item."
            )));
            blocks.push(list(self.categories.iter().chain(&self.overlapping).collect()));
        }
        if !self.loose.items.is_empty() {
            blocks.push(Block::text(format!(
                "Each of these goes with one of {values}. Several may go with the same one."
            )));
            blocks.push(list(vec![&self.loose]));
        }
        blocks
    }

    /// The staircase, where it suits the puzzle and fits a page. Otherwise each item against the values.
    pub fn grids(&self) -> Vec<Grid> {
        let groups = || self.categories.iter().chain([&self.loose]).filter(|group| !group.items.is_empty());
        let across: usize = groups().map(|group| group.items.len()).sum();
        if !self.categories.is_empty() && self.overlapping.is_empty() && across <= MOST_CELLS {
            let columns: Vec<Group> = groups().cloned().collect();
            let steps =
                self.categories.iter().cloned().zip(0..).skip(1).collect::<Vec<_>>().into_iter().rev();
            let bands = [(self.values.clone(), columns.len())].into_iter().chain(steps).collect();
            return vec![Grid { columns, bands }];
        }
        let mut pages: Vec<Vec<(Group, usize)>> = Vec::new();
        for part in groups().flat_map(Group::parts) {
            let height =
                |page: &[(Group, usize)]| page.iter().map(|(band, _)| band.items.len()).sum::<usize>();
            match pages.last_mut().filter(|page| height(page) + part.items.len() <= MOST_CELLS) {
                Some(page) => page.push((part, 1)),
                None => pages.push(vec![(part, 1)]),
            }
        }
        let grid = |values, bands: &Vec<_>| Grid { columns: vec![values], bands: bands.clone() };
        pages.iter().flat_map(|bands| self.values.parts().map(move |values| grid(values, bands))).collect()
    }
}

impl Group {
    fn parts(&self) -> impl Iterator<Item = Self> {
        self.items.chunks(MOST_CELLS).map(|items| Self { title: self.title.clone(), items: items.to_vec() })
    }
}

impl Grid {
    /// The side of a cell in millimetres, so that the grid fits a page beside its labels.
    pub fn cell_size(&self) -> f64 {
        let across: usize = self.columns.iter().map(|group| group.items.len()).sum();
        let down: usize = self.bands.iter().map(|(group, _)| group.items.len()).sum();
        (130.0 / across as f64).min(195.0 / down as f64).min(6.0)
    }
}
