//! The stored types of outcomes and blocks, and the conversions both ways.

use serde::{Deserialize, Serialize};

use super::claims::{self, StoredClaim};
use super::formula::StoredMath;
use super::pieces::{StoredMarker, StoredPiece, pack_pieces, unpack_pieces};
use super::v1::{StoredTableKind, V1Outcome};
use crate::budget::Budget;
use crate::document::{
    Block, Coefficients, Derivation, Exercise, JudgedLine, List, Math, Outcome, Piece, Shown, Step, Table,
    ValueView, Verdict,
};
use crate::render;
use crate::session::claims::Claim;
use crate::session::store::wire::{Decoder, Unreadable, encode};

/// This is about what one part of a formula takes in memory.
const BYTES_PER_PART: usize = 8;

/// The kinds that can be large are stored once, and give their JSON when asked.
#[derive(Serialize, Deserialize)]
enum StoredOutcome<'a> {
    Version1(#[serde(borrow)] V1Outcome<'a>),
    /// Version 2 stored what `--json` prints for it, and what was shown.
    Version2(&'a str, Vec<StoredBlock<'a>>),
    Value(StoredMath, Option<Vec<&'a str>>),
    Printed(Vec<StoredPiece<'a>>, Option<Vec<&'a str>>),
    Derivation(StoredDerivation<'a>, Vec<StoredBlock<'a>>),
    Message(Vec<StoredBlock<'a>>),
    /// Version 2 had no marks.
    Unmarked(StoredExercise<'a>),
    /// Any other kind is stored as what `--json` prints for it, what was shown, and what it claims.
    Recorded(&'a str, Vec<StoredBlock<'a>>, Vec<StoredClaim<'a>>),
    Exercise(StoredExercise<'a>, u32),
}

#[derive(Serialize, Deserialize)]
struct StoredExercise<'a> {
    #[serde(borrow)]
    question: Vec<StoredPiece<'a>>,
    answer: StoredMath,
    hint: Vec<StoredPiece<'a>>,
    remark: Vec<StoredPiece<'a>>,
    statement: &'a str,
}

#[derive(Serialize, Deserialize)]
enum StoredBlock<'a> {
    Heading(#[serde(borrow)] Vec<StoredPiece<'a>>),
    Prose(Vec<StoredPiece<'a>>),
    Line(Vec<StoredPiece<'a>>),
    Math(StoredMath),
    Equalities(Vec<StoredMath>),
    Code(&'a str),
    Table(StoredTable<'a>),
    Derivation(StoredDerivation<'a>),
    /// Each line comes with its label and its note.
    Chain(Vec<(StoredVerdict, StoredMath, Vec<StoredPiece<'a>>, Vec<StoredPiece<'a>>)>),
    Plot(Vec<[f64; 2]>),
    List(StoredMarker, Vec<Vec<StoredPiece<'a>>>),
}

#[derive(Serialize, Deserialize)]
enum StoredVerdict {
    Given,
    Holds,
    Fails,
    Unchecked,
}

#[derive(Serialize, Deserialize)]
struct StoredDerivation<'a> {
    start: StoredMath,
    #[serde(borrow)]
    steps: Vec<StoredStep<'a>>,
    result: StoredMath,
    complete: bool,
    remark: Option<&'a str>,
}

#[derive(Serialize, Deserialize)]
struct StoredStep<'a> {
    number: u32,
    rule: &'a str,
    detail: Vec<StoredPiece<'a>>,
    before: Option<StoredMath>,
    after: StoredMath,
    table: Option<StoredTable<'a>>,
    /// These are the first line, and the steps from there. They have none of their own, so a file cannot nest them.
    opened: Option<(StoredMath, Vec<StoredSubstep<'a>>)>,
}

#[derive(Serialize, Deserialize)]
struct StoredSubstep<'a> {
    rule: &'a str,
    detail: Vec<StoredPiece<'a>>,
    after: StoredMath,
}

#[derive(Serialize, Deserialize)]
struct StoredTable<'a> {
    kind: StoredTableKind,
    #[serde(borrow)]
    header: Vec<&'a str>,
    rows: Vec<Vec<StoredPiece<'a>>>,
}

/// Returns roughly the bytes that an outcome holds, where those can be many.
pub fn weight(outcome: &Outcome) -> usize {
    let of = |math: &Math| {
        let mut bytes = 0;
        math.walk(&mut |part| {
            bytes += if let Math::Number(digits) = part { digits.len() } else { BYTES_PER_PART }
        });
        bytes
    };
    match outcome {
        Outcome::Value(ValueView { math: Shown::Tree(math), .. }) => of(math),
        Outcome::Value(value) => BYTES_PER_PART * value.math.flat_size(),
        Outcome::Printed { pieces, .. } => {
            pieces.iter().map(|piece| if let Piece::Math(math) = piece { of(math) } else { 0 }).sum()
        }
        Outcome::Derivation(shown, _) => {
            shown.steps.iter().map(|step| &step.after).chain([&shown.result]).map(of).sum()
        }
        Outcome::Solutions(found) => found.rows.iter().map(|row| size_of_val(&row[..])).sum(),
        _ => 0,
    }
}

pub fn pack(outcomes: &[Outcome]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for outcome in outcomes {
        let (json, blocks, claims, tree);
        let stored = match outcome {
            Outcome::Value(ValueView {
                math,
                coefficients,
                overview: None,
                items: None,
                quotient: None,
                factors: None,
            }) if let Some(in_k) = in_k(coefficients) => {
                tree = math.tree();
                StoredOutcome::Value(StoredMath::of(&tree), in_k)
            }
            Outcome::Printed { pieces, coefficients } if let Some(in_k) = in_k(coefficients) => {
                StoredOutcome::Printed(pack_pieces(pieces), in_k)
            }
            Outcome::Derivation(derivation, below) => {
                StoredOutcome::Derivation(pack_derivation(derivation), pack_blocks(below))
            }
            Outcome::Message(blocks) => StoredOutcome::Message(pack_blocks(blocks)),
            Outcome::Exercise(Exercise { question, answer, hint, remark, marks, statement }) => {
                let exercise = StoredExercise {
                    question: pack_pieces(question),
                    answer: StoredMath::of(answer),
                    hint: pack_pieces(hint),
                    remark: pack_pieces(remark),
                    statement,
                };
                StoredOutcome::Exercise(exercise, *marks)
            }
            _ => {
                json = render::json(outcome);
                blocks = render::layout(outcome);
                claims = Claim::all_of(outcome);
                StoredOutcome::Recorded(
                    &json,
                    pack_blocks(&blocks),
                    claims.iter().map(StoredClaim::of).collect(),
                )
            }
        };
        encode(&stored, &mut bytes);
    }
    bytes
}

/// Returns `None` for coefficients that have no stored form.
fn in_k(coefficients: &Option<Coefficients>) -> Option<Option<Vec<&str>>> {
    match coefficients {
        None => Some(None),
        Some(Coefficients::InK(all)) => Some(Some(borrowed(all))),
        Some(Coefficients::OfTerms(_)) => None,
    }
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

fn owned(texts: Vec<&str>) -> Vec<String> {
    texts.into_iter().map(String::from).collect()
}

/// Reads the outcomes of a version 1 frame, and returns them as [`pack`] would.
pub fn migrate(frame: &mut Decoder) -> Result<Vec<u8>, Unreadable> {
    let mut bytes = Vec::new();
    for _ in 0..frame.take::<u64>()? {
        encode(&StoredOutcome::Version1(frame.take()?), &mut bytes);
    }
    Ok(bytes)
}

pub fn unpack(bytes: &[u8], budget: &Budget) -> Result<Vec<Outcome>, Unreadable> {
    let mut decoder = Decoder::new(bytes);
    let mut outcomes = Vec::new();
    let unpacker = BlockReader(budget);
    while !decoder.is_done() {
        outcomes.push(match decoder.take()? {
            StoredOutcome::Version1(stored) => stored.read(budget),
            StoredOutcome::Version2(json, blocks) | StoredOutcome::Recorded(json, blocks, _) => {
                Outcome::Recorded { json: json.into(), blocks: unpacker.blocks(blocks)? }
            }
            StoredOutcome::Value(math, coefficients) => Outcome::Value(ValueView {
                math: math.read(budget)?.into(),
                coefficients: coefficients.map(owned).map(Coefficients::InK),
                overview: None,
                items: None,
                quotient: None,
                factors: None,
            }),
            StoredOutcome::Printed(pieces, coefficients) => Outcome::Printed {
                pieces: unpacker.pieces(pieces)?,
                coefficients: coefficients.map(owned).map(Coefficients::InK),
            },
            StoredOutcome::Derivation(derivation, below) => {
                Outcome::Derivation(unpacker.derivation(derivation)?, unpacker.blocks(below)?)
            }
            StoredOutcome::Unmarked(exercise) => Outcome::Exercise(unpacker.exercise(exercise, 1)?),
            StoredOutcome::Exercise(exercise, marks) => {
                Outcome::Exercise(unpacker.exercise(exercise, marks)?)
            }
            StoredOutcome::Message(blocks) => Outcome::Message(unpacker.blocks(blocks)?),
        });
    }
    budget.check()?;
    Ok(outcomes)
}

/// Fills in the claims of each outcome that is stored only as it was shown.
pub fn unpack_claims(bytes: &[u8], all: &mut [Vec<Claim>]) -> Result<(), Unreadable> {
    let mut decoder = Decoder::new(bytes);
    for claims in all {
        match decoder.take()? {
            StoredOutcome::Version1(stored) => *claims = claims::migrate(stored.json),
            StoredOutcome::Version2(json, _) => *claims = claims::migrate(json),
            StoredOutcome::Recorded(.., stored) => {
                *claims = stored.into_iter().filter_map(StoredClaim::read).collect()
            }
            _ => {}
        }
    }
    Ok(())
}

fn pack_blocks<'a>(blocks: &'a [Block]) -> Vec<StoredBlock<'a>> {
    let block = |block: &'a Block| match block {
        Block::Heading(pieces) => StoredBlock::Heading(pack_pieces(pieces)),
        Block::Prose(pieces) => StoredBlock::Prose(pack_pieces(pieces)),
        Block::Line(pieces) => StoredBlock::Line(pack_pieces(pieces)),
        Block::Math(math) => StoredBlock::Math(StoredMath::of(math)),
        Block::Equalities(sides) => StoredBlock::Equalities(sides.iter().map(StoredMath::of).collect()),
        Block::Plot(points) => StoredBlock::Plot(points.clone()),
        Block::List(list) => StoredBlock::List(
            StoredMarker::of(list.marker),
            list.items.iter().map(|item| pack_pieces(item)).collect(),
        ),
        Block::Code(code) => StoredBlock::Code(code),
        Block::Table(table) => StoredBlock::Table(pack_table(table)),
        Block::Chain(lines) => StoredBlock::Chain(lines.iter().map(pack_judged).collect()),
        Block::Derivation(derivation) => StoredBlock::Derivation(pack_derivation(derivation)),
    };
    blocks.iter().map(block).collect()
}

fn pack_judged(line: &JudgedLine) -> (StoredVerdict, StoredMath, Vec<StoredPiece<'_>>, Vec<StoredPiece<'_>>) {
    let verdict = match line.verdict {
        Verdict::Given => StoredVerdict::Given,
        Verdict::Holds => StoredVerdict::Holds,
        Verdict::Fails => StoredVerdict::Fails,
        Verdict::Unchecked => StoredVerdict::Unchecked,
    };
    (verdict, StoredMath::of(&line.math), pack_pieces(&line.label), pack_pieces(&line.note))
}

fn pack_table(table: &Table) -> StoredTable<'_> {
    let rows = table.rows.iter().map(|row| pack_pieces(row)).collect();
    StoredTable { kind: StoredTableKind::of(table.kind), header: borrowed(&table.header), rows }
}

fn pack_derivation<'a>(derivation: &'a Derivation) -> StoredDerivation<'a> {
    let substep = |step: &'a Step| StoredSubstep {
        rule: &step.rule,
        detail: pack_pieces(&step.detail),
        after: StoredMath::of(&step.after),
    };
    let opened =
        |fine: &'a Derivation| (StoredMath::of(&fine.start), fine.steps.iter().map(substep).collect());
    let step = |step: &'a Step| StoredStep {
        number: step.number.try_into().unwrap_or(u32::MAX),
        rule: &step.rule,
        detail: pack_pieces(&step.detail),
        before: step.before.as_ref().map(StoredMath::of),
        after: StoredMath::of(&step.after),
        table: step.table.as_ref().map(pack_table),
        opened: step.opened.as_ref().map(opened),
    };
    StoredDerivation {
        start: StoredMath::of(&derivation.start),
        steps: derivation.steps.iter().map(step).collect(),
        result: StoredMath::of(&derivation.result),
        complete: derivation.complete,
        remark: derivation.remark.as_deref(),
    }
}

struct BlockReader<'a>(&'a Budget);

impl BlockReader<'_> {
    fn pieces(&self, stored: Vec<StoredPiece>) -> Result<Vec<Piece>, Unreadable> {
        unpack_pieces(stored, self.0)
    }

    fn exercise(&self, stored: StoredExercise, marks: u32) -> Result<Exercise, Unreadable> {
        Ok(Exercise {
            question: self.pieces(stored.question)?,
            answer: stored.answer.read(self.0)?,
            hint: self.pieces(stored.hint)?,
            remark: self.pieces(stored.remark)?,
            marks,
            statement: stored.statement.into(),
        })
    }

    fn blocks(&self, stored: Vec<StoredBlock>) -> Result<Vec<Block>, Unreadable> {
        stored.into_iter().map(|block| self.block(block)).collect()
    }

    fn block(&self, stored: StoredBlock) -> Result<Block, Unreadable> {
        Ok(match stored {
            StoredBlock::Heading(pieces) => Block::Heading(self.pieces(pieces)?),
            StoredBlock::Prose(pieces) => Block::Prose(self.pieces(pieces)?),
            StoredBlock::Line(pieces) => Block::Line(self.pieces(pieces)?),
            StoredBlock::Math(math) => Block::Math(math.read(self.0)?),
            StoredBlock::Equalities(sides) => {
                Block::Equalities(sides.iter().map(|side| side.read(self.0)).collect::<Result<_, _>>()?)
            }
            StoredBlock::List(marker, items) => {
                let items = items.into_iter().map(|item| self.pieces(item)).collect::<Result<_, _>>()?;
                Block::List(List { marker: marker.read(), items })
            }
            StoredBlock::Plot(points) => Block::Plot(points),
            StoredBlock::Code(code) => Block::Code(code.into()),
            StoredBlock::Table(table) => Block::Table(self.table(table)?),
            StoredBlock::Chain(lines) => {
                let line = |(verdict, math, label, note): (_, StoredMath, _, _)| {
                    let verdict = match verdict {
                        StoredVerdict::Given => Verdict::Given,
                        StoredVerdict::Holds => Verdict::Holds,
                        StoredVerdict::Fails => Verdict::Fails,
                        StoredVerdict::Unchecked => Verdict::Unchecked,
                    };
                    Ok(JudgedLine {
                        verdict,
                        math: math.read(self.0)?,
                        label: self.pieces(label)?,
                        note: self.pieces(note)?,
                    })
                };
                Block::Chain(lines.into_iter().map(line).collect::<Result<_, Unreadable>>()?)
            }
            StoredBlock::Derivation(derivation) => Block::Derivation(self.derivation(derivation)?),
        })
    }

    fn table(&self, StoredTable { kind, header, rows }: StoredTable) -> Result<Table, Unreadable> {
        let rows = rows.into_iter().map(|row| self.pieces(row)).collect::<Result<_, _>>()?;
        Ok(Table { kind: kind.read(), header: owned(header), rows, least_widths: Vec::new() })
    }

    fn opened(&self, (start, substeps): (StoredMath, Vec<StoredSubstep>)) -> Result<Derivation, Unreadable> {
        let mut fine = Derivation::from(start.read(self.0)?);
        for (StoredSubstep { rule, detail, after }, number) in substeps.into_iter().zip(1..) {
            fine.steps
                .push(Step { detail: self.pieces(detail)?, ..Step::new(number, rule, after.read(self.0)?) });
        }
        Ok(Derivation { result: fine.last_line().clone(), ..fine })
    }

    fn derivation(&self, stored: StoredDerivation) -> Result<Derivation, Unreadable> {
        let step = |StoredStep { number, rule, detail, before, after, table, opened }| {
            Ok(Step {
                detail: self.pieces(detail)?,
                before: before.map(|before| before.read(self.0)).transpose()?,
                table: table.map(|table| self.table(table)).transpose()?,
                opened: opened.map(|opened| self.opened(opened)).transpose()?,
                ..Step::new(number as usize, rule, after.read(self.0)?)
            })
        };
        Ok(Derivation {
            start: stored.start.read(self.0)?,
            steps: stored.steps.into_iter().map(step).collect::<Result<_, Unreadable>>()?,
            result: stored.result.read(self.0)?,
            complete: stored.complete,
            remark: stored.remark.map(String::from),
        })
    }
}
