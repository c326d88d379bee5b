//! The blocks that show spare clues and suggested ones.

use unicode_width::UnicodeWidthStr;

use crate::document::{Block, Minimization, Piece, Spare, Suggestion, Suggestions, Table, TableKind};
use crate::notation::excerpt;

const SETS_SHOWN: usize = 8;
/// Clues head columns if their names, less the start that they share, are this short.
const WIDEST_HEAD: usize = 4;

pub fn minimization(found: &Minimization) -> Vec<Block> {
    let largest = found.largest();
    let size = largest.first().map_or(0, Vec::len);
    let names: Vec<&str> =
        found.names(|_| true).into_iter().chain(found.needed.iter().map(|(name, _)| &**name)).collect();
    let stem = stem(&names);
    let is_across = names.iter().all(|name| name[stem.len()..].width() <= WIDEST_HEAD);
    let short = |name: &str| if is_across { name[stem.len()..].into() } else { excerpt(name).into_owned() };
    let table = |mut rows: Vec<Vec<String>>| {
        if is_across {
            rows = (0..rows[0].len()).map(|i| rows.iter().map(|row| row[i].clone()).collect()).collect();
        }
        Block::Table(Table::new(TableKind::Figures, rows.remove(0), rows))
    };
    let mut blocks = vec![Block::text(summary(found, size))];
    if !found.redundant.is_empty() {
        let sets = found.sets.min(SETS_SHOWN);
        let best = if found.proved { "largest" } else { "best found" };
        let mut labels = vec![
            if is_across && !stem.is_empty() { format!("{stem}…") } else { "clue".into() },
            format!("can go alone ({})", found.redundant.len()),
            format!("in written order ({})", found.names(|spare| spare.is_greedy).len()),
        ];
        labels.extend(('A'..).take(sets).map(|letter| match (sets, is_across) {
            (1, _) => format!("{best} ({size})"),
            (_, false) if letter > 'A' => letter.into(),
            (_, false) => format!("{best} ({size}): A"),
            (_, true) => format!("{best}, {letter} ({size})"),
        }));
        let row = |spare: &Spare| {
            let goes = [true, spare.is_greedy].into_iter().chain(spare.in_largest[..sets].iter().copied());
            [short(&spare.name)]
                .into_iter()
                .chain(goes.map(|goes| if goes { "✗" } else { "·" }.into()))
                .collect()
        };
        blocks.push(table([labels].into_iter().chain(found.redundant.iter().map(row)).collect()));
    }
    if !found.needed.is_empty() {
        let needed = if is_across && found.redundant.is_empty() && !stem.is_empty() {
            format!("always needed: {stem}…")
        } else {
            "always needed".into()
        };
        let rows =
            found.needed.iter().map(|(name, left)| vec![short(name), left.as_deref().unwrap_or("?").into()]);
        blocks.push(table([vec![needed, "solutions without it".into()]].into_iter().chain(rows).collect()));
    }
    blocks.extend(remarks(found).into_iter().flatten().map(Block::text));
    blocks
}

/// The start that all the names share, short of a number's digits, and of any whole name.
fn stem<'a>(names: &[&'a str]) -> &'a str {
    let first = names.first().copied().unwrap_or_default();
    let starts = first.char_indices().map(|(end, _)| &first[..end]);
    let shared = starts
        .take_while(|start| names.iter().all(|name| name.len() > start.len() && name.starts_with(start)));
    let stem = shared.last().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = names.iter().all(|name| name[stem.len()..].starts_with(|c: char| !c.is_lowercase()));
    if is_numbered && stem.chars().all(|c| c.is_alphanumeric() || c == '_') { stem } else { "" }
}

fn summary(found: &Minimization, size: usize) -> String {
    let of_all = if found.clues == 1 { "the 1 clue".into() } else { format!("the {} clues", found.clues) };
    let together = if size > 1 { " together" } else { "" };
    let verdict = match (size, found.proved) {
        _ if found.clues == 0 => "There are no clues besides the rules.".into(),
        (0, true) => "No clue can go (proved).".into(),
        (0, false) => "No clue was found that can go (not proved).".into(),
        (_, true) => format!("{size} of {of_all} can go{together}, and no more (proved)."),
        (_, false) => format!("{size} of {of_all} can go{together}, and perhaps more (not proved)."),
    };
    match (found.solutions.as_deref(), size) {
        (None, _) => verdict,
        (Some("0"), 0) => format!("There is no solution. {verdict}"),
        (Some("0"), _) => format!("There is no solution. {verdict} The rest still cannot hold."),
        (Some("1"), 0) => format!("{verdict} There is 1 solution."),
        (Some("1"), _) => format!("{verdict} 1 solution stays."),
        (Some(count), 0) => format!("{verdict} There are {count} solutions."),
        (Some(count), _) => format!("{verdict} {count} solutions stay."),
    }
}

fn remarks(found: &Minimization) -> [Option<String>; 6] {
    let over = if found.has_more { "more than " } else { "" };
    [
        (found.sets > SETS_SHOWN).then(|| {
            format!(
                "These are {SETS_SHOWN} of {over}{0} sets of that size. With --json, {0} are listed.",
                found.sets
            )
        }),
        found
            .needed
            .iter()
            .any(|(_, left)| left.is_none())
            .then(|| "A ? was not counted, to save time. To count it, type  :count Without(P, Clue)".into()),
        found
            .redundant
            .first()
            .map(|spare| format!("To drop clues, write  Without(P, {}, …)", excerpt(&spare.name))),
        (!found.kept.is_empty()).then(|| format!("Kept as asked: {}.", found.kept.join(", "))),
        found.untried.first().map(|first| format!("The clues from {} on were not tried.", excerpt(first))),
        (!found.proved).then(|| {
            "The search was cut short. To allow it longer, start ekd with  --timeout SECONDS".into()
        }),
    ]
}

pub fn suggestions(found: &Suggestions) -> Vec<Block> {
    let mut blocks = found.standing.clone();
    if !found.clues.is_empty() {
        let row = |clue: &Suggestion| {
            vec![Piece::Math(clue.expr.clone()), clue.solutions.clone().into(), clue.text.clone().into()]
        };
        blocks.push(Block::Table(Table::new(
            TableKind::List,
            ["a further clue", "leaves", "in words"].map(String::from).to_vec(),
            found.clues.iter().map(row),
        )));
    }
    if !found.tried_all {
        blocks.push(Block::text("These are the best of the clues that were tried. Each count is exact."));
    }
    blocks
}
