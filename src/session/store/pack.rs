//! From a session's entries to the stored types.

use std::io;
use std::sync::{Arc, Weak};

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{frames, v1};
use crate::algebra::{Domain, Expr, Node, Operand, Relation, SetOp, Sign, ValueSet, Var};
use crate::eval::{Bound, Computed, Definition, Effect, Formula, Presentation};
use crate::outcome::{Block, Outcome, Piece, TableKind};
use crate::render;
use crate::session::{Entry, Role};
use crate::syntax::Form;

/// The shared things that the file already holds, so that each is written once.
pub struct Numbering<T> {
    /// A weak pointer keeps its address from being used again.
    written: Vec<Weak<T>>,
    numbers: FxHashMap<usize, v1::Index>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { written: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T> Numbering<T> {
    fn get(&self, item: &Arc<T>) -> Option<v1::Index> {
        self.numbers.get(&Arc::as_ptr(item).addr()).copied()
    }

    pub fn add(&mut self, item: &Arc<T>) -> v1::Index {
        let number = self.written.len() as v1::Index;
        self.numbers.insert(Arc::as_ptr(item).addr(), number);
        self.written.push(Arc::downgrade(item));
        number
    }

    fn truncate(&mut self, length: usize) {
        for item in self.written.drain(length..) {
            self.numbers.remove(&item.as_ptr().addr());
        }
    }
}

#[derive(Default)]
pub struct Packer {
    pub definitions: Numbering<Definition>,
    pub computed: Numbering<Computed>,
}

impl Packer {
    /// The result and the caption go with the last entry.
    pub fn frames(
        &mut self,
        entries: &[Entry],
        result: Option<&Arc<Computed>>,
        caption: Option<&str>,
    ) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for (entry, count) in entries.iter().zip(1..) {
            let is_last = count == entries.len();
            let layouts: Vec<Vec<Block>> = entry.outcomes.iter().map(render::layout).collect();
            let mut frame = v1::Frame {
                input: text(&entry.input),
                role: match entry.role {
                    Role::Statement => v1::Role::Statement,
                    Role::Run => v1::Role::Run,
                    Role::Load => v1::Role::Load,
                },
                inherited: entry.inherited,
                computed: Vec::new(),
                definitions: Vec::new(),
                effect: None,
                result: None,
                caption: caption.filter(|_| is_last).map(text),
                outcomes: entry
                    .outcomes
                    .iter()
                    .zip(&layouts)
                    .map(|(shown, blocks)| outcome(shown, blocks))
                    .collect(),
                files: entry.files.iter().map(|(name, bytes)| (text(name), bytes.to_vec())).collect(),
            };
            frame.effect = entry.effect.as_ref().map(|effect| self.effect(effect, &mut frame));
            frame.result = result.filter(|_| is_last).map(|result| self.computed(result, &mut frame));
            frames::write(&frame, &mut bytes)?;
        }
        Ok(bytes)
    }

    pub fn mark(&self) -> (usize, usize) {
        (self.definitions.written.len(), self.computed.written.len())
    }

    /// Forgets what was packed since the mark, because it never reached the file.
    pub fn go_back(&mut self, (definitions, computed): (usize, usize)) {
        self.definitions.truncate(definitions);
        self.computed.truncate(computed);
    }

    fn effect<'a>(&mut self, effect: &'a Effect, frame: &mut v1::Frame<'a>) -> v1::Effect<'a> {
        let change = match effect {
            Effect::Change(change) => change,
            Effect::Undo => return v1::Effect::Undo,
            Effect::Hint(puzzle) => return v1::Effect::Hint(*puzzle),
            Effect::Redo => return v1::Effect::Redo,
        };
        let names = change
            .names
            .iter()
            .map(|(name, new)| (text(name), new.as_ref().map(|new| self.definition(new, frame))));
        let declaration = change.declaration.as_ref().map(|declaration| {
            let domain = match &declaration.domain {
                Domain::Symbolic => v1::Domain::Symbolic,
                Domain::UpTo(k) => v1::Domain::UpTo(integer(k)),
                Domain::Scale(values) => v1::Domain::Scale(set(values)),
            };
            (domain, texts(&declaration.names))
        });
        v1::Effect::Change { names: names.collect(), declaration }
    }

    fn definition<'a>(&mut self, latest: &'a Arc<Definition>, frame: &mut v1::Frame<'a>) -> v1::Index {
        let lineage = std::iter::successors(Some(latest), |definition| definition.earlier.as_ref());
        let unwritten: Vec<_> =
            lineage.take_while(|definition| self.definitions.get(definition).is_none()).collect();
        for definition in unwritten.into_iter().rev() {
            let mut body = Vec::new();
            self.formula(&definition.body, &mut body, frame);
            frame.definitions.push(v1::Definition {
                name: text(&definition.name),
                body,
                earlier: definition.earlier.as_ref().and_then(|earlier| self.definitions.get(earlier)),
                source: text(&definition.source),
                description: definition.description.as_deref().map(text),
                serial: definition.serial,
            });
            self.definitions.add(definition);
        }
        self.definitions.get(latest).unwrap_or_default()
    }

    fn formula<'a>(&mut self, formula: &'a Formula, out: &mut Vec<v1::Form<'a>>, frame: &mut v1::Frame<'a>) {
        formula.for_each_part(|part| self.formula(part, out, frame));
        let form = match &formula.form {
            Form::Int(n) => v1::Form::Int(integer(n)),
            Form::K => v1::Form::K,
            Form::Sigma(n) => v1::Form::Sigma(*n),
            Form::Name(name) => v1::Form::Name(text(name)),
            Form::Text(words) => v1::Form::Text(text(words)),
            Form::Sum(terms) => v1::Form::Sum(signs(terms)),
            Form::Product(parts) => v1::Form::Product(parts.len() as u32),
            Form::Power(_) => v1::Form::Power,
            Form::Delta(parts) => v1::Form::Delta(parts.len() as u32),
            Form::Braces(parts) => v1::Form::Braces(parts.len() as u32),
            Form::Range(_) => v1::Form::Range,
            Form::Sets(_, rest) => v1::Form::Sets(rest.iter().map(|(op, _)| operator(*op)).collect()),
            Form::Call(Bound::Symbolic(function, arguments)) => {
                arguments.iter().for_each(|argument| self.formula(argument, out, frame));
                v1::Form::Function(text(function.name()), arguments.len() as u32)
            }
            Form::Call(Bound::Computed(computed)) => v1::Form::Computed(self.computed(computed, frame)),
        };
        out.push(form);
    }

    fn computed<'a>(&mut self, computed: &'a Arc<Computed>, frame: &mut v1::Frame<'a>) -> v1::Index {
        if let Some(number) = self.computed.get(computed) {
            return number;
        }
        let clue = |clue: &'a crate::eval::Clue| v1::Clue {
            name: clue.name.as_deref().map(text),
            description: clue.description.as_deref().map(text),
            expr: expr(&clue.expr),
        };
        frame.computed.push(v1::Computed {
            expr: expr(&computed.expr),
            vars: computed.vars.iter().map(var).collect(),
            presentation: match computed.presentation {
                Presentation::Plain => v1::Presentation::Plain,
                Presentation::Bare => v1::Presentation::Bare,
                Presentation::Factored => v1::Presentation::Factored,
                Presentation::ValidFrom(k) => v1::Presentation::ValidFrom(k),
            },
            clues: computed.clues.as_ref().map(|clues| clues.iter().map(clue).collect()),
        });
        self.computed.add(computed)
    }
}

fn text(text: &str) -> v1::Text<'_> {
    v1::Text(text.into())
}

fn texts(all: &[impl AsRef<str>]) -> Vec<v1::Text<'_>> {
    all.iter().map(|each| text(each.as_ref())).collect()
}

fn integer(n: &BigInt) -> v1::Integer {
    n.to_signed_bytes_le()
}

fn signs<T>(terms: &[(Sign, T)]) -> Vec<bool> {
    terms.iter().map(|(sign, _)| *sign == Sign::Minus).collect()
}

fn operator(op: SetOp) -> char {
    match op {
        SetOp::Intersect => '&',
        SetOp::Unite => '|',
        SetOp::Subtract => '\\',
    }
}

fn set(set: &ValueSet) -> v1::Set<'_> {
    v1::Set { ranges: set.ranges().to_vec(), symbols: texts(set.symbols()) }
}

fn var(var: &Var) -> v1::Var<'_> {
    match var {
        Var::Sigma(n) => v1::Var::Sigma(*n),
        Var::Named(name) => v1::Var::Named(text(name)),
    }
}

fn expr(whole: &Expr) -> Vec<v1::Part<'_>> {
    let mut parts = Vec::new();
    part(whole, &mut parts);
    parts
}

fn part<'a>(expr: &'a Expr, out: &mut Vec<v1::Part<'a>>) {
    expr.node().children().for_each(|child| part(child, out));
    let operands = |all: &'a [Operand]| {
        let operand = |operand: &'a Operand| match operand {
            Operand::Var(each) => v1::Operand::Var(var(each)),
            Operand::Value(value) => v1::Operand::Value(*value),
        };
        all.iter().map(operand).collect()
    };
    out.push(match expr.node() {
        Node::Poly(poly) => v1::Part::Poly(poly.coefficients().iter().map(integer).collect()),
        Node::Delta(ekd, formula) => v1::Part::Delta(
            ekd.vars.iter().map(var).collect(),
            formula.as_ref().map(|formula| &formula.first).or(ekd.set.as_ref()).map(set),
            formula
                .iter()
                .flat_map(|formula| &formula.rest)
                .map(|(op, next)| (operator(*op), set(next)))
                .collect(),
        ),
        Node::Sum(terms) => v1::Part::Sum(signs(terms)),
        Node::Product(factors) => v1::Part::Product(factors.len() as u32),
        Node::Power(_, exponent) => v1::Part::Power(integer(exponent)),
        Node::Logic(connective, parts) => v1::Part::Logic(text(connective.name()), parts.len() as u32),
        Node::Distinct(all) => v1::Part::Relation(text("Distinct"), operands(all), 0),
        Node::Relation(relation @ (Relation::Offset(n) | Relation::Apart(n)), all) => {
            v1::Part::Relation(text(relation.name()), operands(all), *n)
        }
        Node::Relation(relation, all) => v1::Part::Relation(text(relation.name()), operands(all), 0),
        Node::SumOver(..) => {
            unreachable!("only the steps of a derivation hold a sum, and they are stored as text")
        }
    });
}

fn outcome<'a>(outcome: &Outcome, layout: &'a [Block]) -> v1::Outcome<'a> {
    let mut blocks = Vec::new();
    layout.iter().for_each(|each| block(each, &mut blocks));
    v1::Outcome { json: v1::Text(render::json(outcome).into()), blocks }
}

fn block<'a>(shown: &'a Block, out: &mut Vec<v1::Block<'a>>) {
    let piece = |piece: &'a Piece| match piece {
        Piece::Text(words) => v1::Piece::Text(text(words)),
        Piece::Math(math) => v1::Piece::Math(text(math)),
        Piece::Code(code) => v1::Piece::Code(text(code)),
    };
    let step = |step: &'a crate::outcome::Step| v1::Step {
        number: step.number as u64,
        rule: text(&step.rule),
        detail: step.detail.as_deref().map(text),
        before: step.before.as_deref().map(text),
        marks: step.marks.iter().map(|mark| (mark.start as u64, mark.end as u64)).collect(),
        expr: text(&step.expr),
    };
    out.push(match shown {
        Block::Heading(words) => v1::Block::Heading(text(words)),
        Block::Prose(pieces) => v1::Block::Prose(pieces.iter().map(piece).collect()),
        Block::Line(pieces) => v1::Block::Line(pieces.iter().map(piece).collect()),
        Block::Math(math) => v1::Block::Math(text(math)),
        Block::Equalities(sides) => v1::Block::Equalities(texts(sides)),
        Block::Code(code) => v1::Block::Code(text(code)),
        Block::Table(table) => v1::Block::Table {
            kind: match table.kind {
                TableKind::Ruled => v1::TableKind::Ruled,
                TableKind::List => v1::TableKind::List,
                TableKind::Figures => v1::TableKind::Figures,
            },
            header: texts(&table.header),
            rows: table.rows.iter().map(|row| texts(row)).collect(),
        },
        Block::Derivation(derivation) => v1::Block::Derivation {
            start: text(&derivation.start),
            steps: derivation.steps.iter().map(step).collect(),
            result: text(&derivation.result),
            complete: derivation.complete,
            remark: derivation.remark.as_deref().map(text),
        },
    });
    if let Block::Derivation(derivation) = shown {
        derivation.appendix.iter().for_each(|each| block(each, out));
    }
}
