//! Results as version 1 stored them, with formulas as text. They are given their trees when they are read.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::builtins::LIBRARY;
use crate::document::{Block, Derivation, Math, Outcome, Piece, Step, Table, TableKind};
use crate::syntax::{self, Layout, NoNames, Span, Transcriber};

#[derive(Serialize, Deserialize)]
pub struct V1Outcome<'a> {
    pub json: &'a str,
    #[serde(borrow)]
    blocks: Vec<V1Block<'a>>,
}

#[derive(Serialize, Deserialize)]
enum V1Block<'a> {
    Heading(&'a str),
    Prose(#[serde(borrow)] Vec<V1Piece<'a>>),
    Line(Vec<V1Piece<'a>>),
    Math(&'a str),
    Equalities(Vec<&'a str>),
    Code(&'a str),
    Table {
        kind: StoredTableKind,
        header: Vec<&'a str>,
        rows: Vec<Vec<&'a str>>,
    },
    Derivation {
        start: &'a str,
        steps: Vec<V1Step<'a>>,
        result: &'a str,
        complete: bool,
        remark: Option<&'a str>,
    },
}

#[derive(Serialize, Deserialize)]
enum V1Piece<'a> {
    Text(&'a str),
    Math(&'a str),
    Code(&'a str),
}

#[derive(Serialize, Deserialize)]
struct V1Step<'a> {
    number: u64,
    rule: &'a str,
    detail: Option<&'a str>,
    before: Option<&'a str>,
    /// The rule applies to these bytes of the line.
    marks: Vec<(u64, u64)>,
    after: &'a str,
}

/// Later versions add to it.
#[derive(Serialize, Deserialize)]
pub enum StoredTableKind {
    Ruled,
    List,
    Figures,
    Records,
}

impl StoredTableKind {
    pub fn of(kind: TableKind) -> Self {
        match kind {
            TableKind::Ruled => Self::Ruled,
            TableKind::List => Self::List,
            TableKind::Figures => Self::Figures,
            TableKind::Records => Self::Records,
        }
    }

    pub fn read(self) -> TableKind {
        match self {
            Self::Ruled => TableKind::Ruled,
            Self::List => TableKind::List,
            Self::Figures => TableKind::Figures,
            Self::Records => TableKind::Records,
        }
    }
}

impl V1Outcome<'_> {
    /// Reads the outcome. A formula that the budget stops stays text, so the caller should check the budget afterwards.
    pub fn read(self, budget: &Budget) -> Outcome {
        let blocks = self.blocks.into_iter().map(|stored| block(stored, budget)).collect();
        Outcome::Recorded { json: self.json.into(), blocks }
    }
}

/// Parses a formula. The tree is kept only if it is written just as the text was.
fn math(text: &str, marks: &[Range<usize>], budget: &Budget) -> Math {
    let marks: Vec<Span> = marks.iter().map(|mark| Span { start: mark.start, end: mark.end }).collect();
    let written = syntax::formula(text, &NoNames, budget);
    let layout_of = &|name: &str| LIBRARY.function(name).map_or(Layout::Open, |function| function.layout);
    let math = written
        .map(|written| Transcriber { marks: &marks, layout_of, ..Transcriber::PLAIN }.syntax(&written));
    math.filter(|math| math.text() == text)
        .unwrap_or_else(|| Math::Verbatim(text.into()).marked_if(!marks.is_empty()))
}

fn block(stored: V1Block, budget: &Budget) -> Block {
    let unmarked = |text| math(text, &[], budget);
    let piece = |piece| match piece {
        V1Piece::Text(text) => Piece::Text(text.into()),
        V1Piece::Math(text) => Piece::Math(unmarked(text)),
        V1Piece::Code(text) => Piece::Code(text.into()),
    };
    match stored {
        V1Block::Heading(text) => Block::heading(text),
        V1Block::Prose(pieces) => Block::Prose(pieces.into_iter().map(piece).collect()),
        V1Block::Line(pieces) => Block::Line(pieces.into_iter().map(piece).collect()),
        V1Block::Math(text) => Block::Math(unmarked(text)),
        V1Block::Equalities(sides) => Block::Equalities(sides.into_iter().map(unmarked).collect()),
        V1Block::Code(text) => Block::Code(text.into()),
        V1Block::Table { kind, header, rows } => {
            Block::Table(Table::new(kind.read(), header.into_iter().map(String::from).collect(), rows))
        }
        V1Block::Derivation { start, steps, result, complete, remark } => {
            let mut derivation = Derivation::from(unmarked(start));
            let mut above = start;
            for V1Step { number, rule, detail, before, marks, after } in steps {
                let marks: Vec<_> = marks.iter().map(|&(start, end)| start as usize..end as usize).collect();
                let step = Step::new(number.min(u32::MAX.into()) as usize, rule, unmarked(after));
                derivation.push(
                    math(before.unwrap_or(above), &marks, budget),
                    Step { detail: Vec::from_iter(detail.map(Piece::from)), ..step },
                );
                above = after;
            }
            let remark = remark.map(String::from);
            Block::Derivation(Derivation { result: unmarked(result), complete, remark, ..derivation })
        }
    }
}
