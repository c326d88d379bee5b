//! What stands on a worksheet where a result was.

use crate::document::{Block, Item, JudgedLine, Piece, Table, TableKind, Verdict};

const BLANK: &str = "____________";

/// Returns a printed line, with a blank for each value in it.
pub fn with_blanks(pieces: &[Piece]) -> Item {
    let blanked = |piece: &Piece| if let Piece::Math(_) = piece { BLANK.into() } else { piece.clone() };
    Item::Block(Block::Line(pieces.iter().map(blanked).collect()))
}

/// Returns a chain without its verdicts, for the pupil to judge.
pub fn unjudged(result: Block) -> Option<Item> {
    let Block::Chain(lines) = result else { return None };
    let plain = |line: JudgedLine| JudgedLine {
        verdict: Verdict::Given,
        label: Vec::new(),
        note: Vec::new(),
        ..line
    };
    Some(Item::Block(Block::Chain(lines.into_iter().map(plain).collect())))
}

pub fn room_for(result: &Block) -> Item {
    match result {
        Block::Table(table) if table.kind == TableKind::Ruled && !table.header.is_empty() => {
            let mut rows = table.rows.clone();
            for cell in rows.iter_mut().flat_map(|row| row.iter_mut().skip(1)) {
                *cell = "".into();
            }
            Item::Block(Block::Table(Table { rows, ..table.clone() }))
        }
        Block::Derivation(derivation) => Item::Room((derivation.steps.len() + 1).clamp(3, 12)),
        Block::Table(_) | Block::Heading(_) => Item::Room(5),
        _ => Item::Room(2),
    }
}
