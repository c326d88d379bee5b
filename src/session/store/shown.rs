//! What statements showed: the stored types, and the conversions both ways.

use serde::{Deserialize, Serialize};

use super::stored::Text;
use super::wire::{Decoder, Unreadable, all, encode};
use crate::outcome::{Block, Derivation, Outcome, Piece, Step, Table, TableKind, Value};
use crate::render;

/// The kinds that can be large are stored once, and give their JSON when asked.
#[derive(Serialize, Deserialize)]
enum StoredOutcome<'a> {
    Recorded(#[serde(borrow)] Recorded<'a>),
    Value(Text<'a>, Option<Vec<Text<'a>>>),
    Printed(Vec<StoredPiece<'a>>, Option<Vec<Text<'a>>>),
    /// The derivation, and then its appendix.
    Derivation(Vec<StoredBlock<'a>>),
    Message(Vec<StoredBlock<'a>>),
}

/// Version 1 stored every outcome so.
#[derive(Serialize, Deserialize)]
struct Recorded<'a> {
    /// What `--json` prints for it, which a replay compares.
    #[serde(borrow)]
    json: Text<'a>,
    blocks: Vec<StoredBlock<'a>>,
}

#[derive(Serialize, Deserialize)]
enum StoredBlock<'a> {
    Heading(#[serde(borrow)] Text<'a>),
    Prose(Vec<StoredPiece<'a>>),
    Line(Vec<StoredPiece<'a>>),
    Math(Text<'a>),
    Equalities(Vec<Text<'a>>),
    Code(Text<'a>),
    Table {
        kind: StoredTableKind,
        header: Vec<Text<'a>>,
        rows: Vec<Vec<Text<'a>>>,
    },
    Derivation {
        start: Text<'a>,
        steps: Vec<StoredStep<'a>>,
        result: Text<'a>,
        complete: bool,
        remark: Option<Text<'a>>,
    },
}

#[derive(Serialize, Deserialize)]
enum StoredPiece<'a> {
    Text(#[serde(borrow)] Text<'a>),
    Math(Text<'a>),
    Code(Text<'a>),
}

#[derive(Serialize, Deserialize)]
enum StoredTableKind {
    Ruled,
    List,
    Figures,
}

#[derive(Serialize, Deserialize)]
struct StoredStep<'a> {
    number: u64,
    #[serde(borrow)]
    rule: Text<'a>,
    detail: Option<Text<'a>>,
    before: Option<Text<'a>>,
    marks: Vec<(u64, u64)>,
    expr: Text<'a>,
}

/// Roughly the bytes that an outcome holds, where those can be many.
pub fn weight(outcome: &Outcome) -> usize {
    match outcome {
        Outcome::Value(value) => value.text.len(),
        Outcome::Printed { pieces, .. } => pieces.iter().map(|piece| piece.as_str().len()).sum(),
        Outcome::Derivation(shown) => {
            shown.result.len() + shown.steps.iter().map(|step| step.expr.len()).sum::<usize>()
        }
        Outcome::Solutions(found) => found.rows.iter().map(|row| size_of_val(&row[..])).sum(),
        _ => 0,
    }
}

pub fn pack(outcomes: &[Outcome]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for outcome in outcomes {
        let layout = render::layout(outcome);
        let mut blocks = Vec::new();
        layout.iter().for_each(|block| pack_block(block, &mut blocks));
        let stored = match outcome {
            Outcome::Value(Value { text, coefficients, portrait: None }) => {
                StoredOutcome::Value(Text::of(text), coefficients.as_deref().map(Text::all))
            }
            Outcome::Printed { pieces, coefficients } => StoredOutcome::Printed(
                pieces.iter().map(pack_piece).collect(),
                coefficients.as_deref().map(Text::all),
            ),
            Outcome::Derivation(_) => StoredOutcome::Derivation(blocks),
            Outcome::Message(_) => StoredOutcome::Message(blocks),
            _ => StoredOutcome::Recorded(Recorded { json: Text(render::json(outcome).into()), blocks }),
        };
        encode(&stored, &mut bytes);
    }
    bytes
}

/// Reads the outcomes of a version 1 frame, and returns them as [`pack`] would.
pub fn migrate(frame: &mut Decoder) -> Result<Vec<u8>, Unreadable> {
    let mut bytes = Vec::new();
    for _ in 0..frame.take::<u64>()? {
        encode(&StoredOutcome::Recorded(frame.take()?), &mut bytes);
    }
    Ok(bytes)
}

pub fn unpack(bytes: &[u8]) -> Option<Vec<Outcome>> {
    let (mut decoder, mut outcomes) = (Decoder::new(bytes), Vec::new());
    while !decoder.is_done() {
        outcomes.push(match decoder.take().ok()? {
            StoredOutcome::Recorded(Recorded { json, blocks }) => {
                Outcome::Recorded { json: json.owned(), blocks: all(blocks, unpack_block)? }
            }
            StoredOutcome::Value(text, coefficients) => Outcome::Value(Value {
                text: text.owned(),
                coefficients: coefficients.map(Text::all_owned),
                portrait: None,
            }),
            StoredOutcome::Printed(pieces, coefficients) => Outcome::Printed {
                pieces: pieces.into_iter().map(unpack_piece).collect(),
                coefficients: coefficients.map(Text::all_owned),
            },
            StoredOutcome::Derivation(blocks) => {
                let mut blocks = all(blocks, unpack_block)?.into_iter();
                let Block::Derivation(derivation) = blocks.next()? else { return None };
                Outcome::Derivation(Derivation { appendix: blocks.collect(), ..derivation })
            }
            StoredOutcome::Message(blocks) => Outcome::Message(all(blocks, unpack_block)?),
        });
    }
    Some(outcomes)
}

fn pack_piece(piece: &Piece) -> StoredPiece<'_> {
    match piece {
        Piece::Text(words) => StoredPiece::Text(Text::of(words)),
        Piece::Math(math) => StoredPiece::Math(Text::of(math)),
        Piece::Code(code) => StoredPiece::Code(Text::of(code)),
    }
}

fn unpack_piece(piece: StoredPiece) -> Piece {
    match piece {
        StoredPiece::Text(words) => Piece::Text(words.owned()),
        StoredPiece::Math(math) => Piece::Math(math.owned()),
        StoredPiece::Code(code) => Piece::Code(code.owned()),
    }
}

fn pack_block<'a>(shown: &'a Block, out: &mut Vec<StoredBlock<'a>>) {
    let step = |step: &'a Step| StoredStep {
        number: step.number as u64,
        rule: Text::of(&step.rule),
        detail: step.detail.as_deref().map(Text::of),
        before: step.before.as_deref().map(Text::of),
        marks: step.marks.iter().map(|mark| (mark.start as u64, mark.end as u64)).collect(),
        expr: Text::of(&step.expr),
    };
    out.push(match shown {
        Block::Heading(words) => StoredBlock::Heading(Text::of(words)),
        Block::Prose(pieces) => StoredBlock::Prose(pieces.iter().map(pack_piece).collect()),
        Block::Line(pieces) => StoredBlock::Line(pieces.iter().map(pack_piece).collect()),
        Block::Math(math) => StoredBlock::Math(Text::of(math)),
        Block::Equalities(sides) => StoredBlock::Equalities(Text::all(sides)),
        Block::Code(code) => StoredBlock::Code(Text::of(code)),
        Block::Table(table) => StoredBlock::Table {
            kind: match table.kind {
                TableKind::Ruled => StoredTableKind::Ruled,
                TableKind::List => StoredTableKind::List,
                TableKind::Figures => StoredTableKind::Figures,
            },
            header: Text::all(&table.header),
            rows: table.rows.iter().map(|row| Text::all(row)).collect(),
        },
        Block::Derivation(derivation) => StoredBlock::Derivation {
            start: Text::of(&derivation.start),
            steps: derivation.steps.iter().map(step).collect(),
            result: Text::of(&derivation.result),
            complete: derivation.complete,
            remark: derivation.remark.as_deref().map(Text::of),
        },
    });
    if let Block::Derivation(derivation) = shown {
        derivation.appendix.iter().for_each(|each| pack_block(each, out));
    }
}

fn unpack_block(stored: StoredBlock) -> Option<Block> {
    Some(match stored {
        StoredBlock::Heading(words) => Block::Heading(words.owned()),
        StoredBlock::Prose(pieces) => Block::Prose(pieces.into_iter().map(unpack_piece).collect()),
        StoredBlock::Line(pieces) => Block::Line(pieces.into_iter().map(unpack_piece).collect()),
        StoredBlock::Math(math) => Block::Math(math.owned()),
        StoredBlock::Equalities(sides) => Block::Equalities(Text::all_owned(sides)),
        StoredBlock::Code(code) => Block::Code(code.owned()),
        StoredBlock::Table { kind, header, rows } => {
            let kind = match kind {
                StoredTableKind::Ruled => TableKind::Ruled,
                StoredTableKind::List => TableKind::List,
                StoredTableKind::Figures => TableKind::Figures,
            };
            Block::Table(Table {
                kind,
                header: Text::all_owned(header),
                rows: rows.into_iter().map(Text::all_owned).collect(),
            })
        }
        StoredBlock::Derivation { start, steps, result, complete, remark } => {
            let (start, result, remark) = (start.owned(), result.owned(), remark.map(Text::owned));
            let derivation = Derivation {
                start,
                steps: all(steps, unpack_step)?,
                result,
                complete,
                remark,
                appendix: Vec::new(),
            };
            Block::Derivation(Some(derivation).filter(marks_fit)?)
        }
    })
}

fn unpack_step(stored: StoredStep) -> Option<Step> {
    Some(Step {
        number: u32::try_from(stored.number).ok()? as usize,
        rule: stored.rule.owned(),
        detail: stored.detail.map(Text::owned),
        before: stored.before.map(Text::owned),
        marks: all(stored.marks, |(start, end)| Some(start.try_into().ok()?..end.try_into().ok()?))?,
        expr: stored.expr.owned(),
    })
}

fn marks_fit(derivation: &Derivation) -> bool {
    let above = [&derivation.start].into_iter().chain(derivation.steps.iter().map(|step| &step.expr));
    derivation.steps.iter().zip(above).all(|(step, above)| {
        let line = step.before.as_ref().unwrap_or(above);
        step.marks.iter().all(|mark| line.get(mark.clone()).is_some())
            && step.marks.is_sorted_by(|a, b| a.end <= b.start)
    })
}
