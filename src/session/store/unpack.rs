//! From the stored types back to a session's entries.
//!
//! A checksum says nothing of who wrote a file, so whatever the rest of ekd takes for granted is checked
//! here. `None` means that a frame breaks such a rule, and it is treated as damaged.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Signed;

use super::pack::Packer;
use super::{Contents, v1};
use crate::algebra::{
    Domain, Ekd, Expr, Limit, Node, Operand, Poly, Relation, SetFormula, SetOp, Sign, ValueSet, Var,
};
use crate::eval::{
    Bound, Change, Clue, Computed, Declaration, Definition, Effect, Formula, Presentation, Symbolic,
};
use crate::outcome::{Block, Derivation, Outcome, Piece, Step, Table, TableKind};
use crate::session::{Entry, Role};
use crate::syntax::{DEEPEST_TREE, Form, Span};

#[derive(Default)]
pub struct Unpacker {
    definitions: Vec<Arc<Definition>>,
    computed: Vec<Arc<Computed>>,
}

impl Unpacker {
    pub fn frame(&mut self, frame: v1::Frame, contents: &mut Contents) -> Option<()> {
        let known = (self.definitions.len(), self.computed.len());
        let unpacked = self.try_frame(frame, contents);
        if unpacked.is_none() {
            self.definitions.truncate(known.0);
            self.computed.truncate(known.1);
        }
        unpacked
    }

    /// A packer that goes on from where the file ends.
    pub fn into_packer(self) -> Packer {
        let mut packer = Packer::default();
        self.definitions.iter().for_each(|definition| _ = packer.definitions.add(definition));
        self.computed.iter().for_each(|computed| _ = packer.computed.add(computed));
        packer
    }

    fn try_frame(&mut self, frame: v1::Frame, contents: &mut Contents) -> Option<()> {
        for stored in frame.computed {
            self.computed.push(Arc::new(computed(stored)?));
        }
        for stored in frame.definitions {
            self.definitions.push(Arc::new(self.definition(stored)?));
        }
        let input: Arc<str> = text(frame.input);
        let result = maybe(frame.result, |number| self.computed.get(number as usize).cloned())?;
        contents.log.push(Entry {
            role: match frame.role {
                v1::Role::Statement => Role::Statement,
                v1::Role::Run => Role::Run,
                v1::Role::Load => Role::Load,
            },
            inherited: frame.inherited,
            outcomes: all(frame.outcomes, |stored| {
                Some(Outcome::Recorded { json: text(stored.json), blocks: all(stored.blocks, block)? })
            })?,
            effect: maybe(frame.effect, |effect| self.effect(effect, &input))?,
            files: frame.files.into_iter().map(|(name, bytes)| (text(name), bytes.into())).collect(),
            input,
        });
        contents.last_result = result.or(contents.last_result.take());
        contents.caption = frame.caption.map(text);
        Some(())
    }

    fn defined(&self, number: v1::Index, name: &str) -> Option<Arc<Definition>> {
        self.definitions.get(number as usize).filter(|definition| *definition.name == *name).cloned()
    }

    fn effect(&self, effect: v1::Effect, input: &Arc<str>) -> Option<Effect> {
        let (names, declaration) = match effect {
            v1::Effect::Change { names, declaration } => (names, declaration),
            v1::Effect::Undo => return Some(Effect::Undo),
            v1::Effect::Hint(puzzle) => return Some(Effect::Hint(puzzle)),
            v1::Effect::Redo => return Some(Effect::Redo),
        };
        let names = all(names, |(name, number)| {
            Some((name.0.as_ref().into(), maybe(number, |n| self.defined(n, &name.0))?))
        })?;
        let declaration = maybe(declaration, |(domain, names)| {
            let domain = match domain {
                v1::Domain::Symbolic => Domain::Symbolic,
                v1::Domain::UpTo(k) => Domain::UpTo(integer(k).filter(Signed::is_positive)?),
                v1::Domain::Scale(values) => Domain::Scale(
                    Some(set(values)).filter(|set| !set.is_empty() && set.symbols().is_empty())?,
                ),
            };
            Some(Declaration { domain, names: texts(names) })
        })?;
        Some(Effect::Change(Change { label: input.clone(), names, declaration }))
    }

    fn definition(&self, stored: v1::Definition) -> Option<Definition> {
        Some(Definition {
            earlier: maybe(stored.earlier, |number| self.defined(number, &stored.name.0))?,
            name: text(stored.name),
            body: self.formula(stored.body)?,
            source: text(stored.source),
            description: stored.description.map(text),
            serial: stored.serial,
        })
    }

    fn formula(&self, forms: Vec<v1::Form>) -> Option<Formula> {
        let (mut stack, mut depths) = (Vec::new(), Vec::<usize>::new());
        for stored in forms {
            let form = match stored {
                v1::Form::Int(n) => Form::Int(integer(n)?),
                v1::Form::K => Form::K,
                v1::Form::Sigma(n) => Form::Sigma(n),
                v1::Form::Name(name) => Form::Name(text(name)),
                v1::Form::Text(words) => Form::Text(text(words)),
                v1::Form::Sum(signs) => Form::Sum(signed(&signs, &mut stack)?),
                v1::Form::Product(n) => Form::Product(take(&mut stack, n as usize)?),
                v1::Form::Power => Form::Power(take(&mut stack, 2)?.try_into().ok()?),
                v1::Form::Delta(n) => Form::Delta(take(&mut stack, n as usize)?),
                v1::Form::Braces(n) => Form::Braces(take(&mut stack, n as usize)?),
                v1::Form::Range => Form::Range(take(&mut stack, 2)?.try_into().ok()?),
                v1::Form::Sets(ops) => {
                    let rest = take(&mut stack, ops.len())?;
                    Form::Sets(Box::new(stack.pop()?), all(ops, operator)?.into_iter().zip(rest).collect())
                }
                v1::Form::Function(name, n) => Form::Call(Bound::Symbolic(
                    Symbolic::named(&name.0, n as usize)?,
                    take(&mut stack, n as usize)?,
                )),
                v1::Form::Computed(number) => {
                    Form::Call(Bound::Computed(self.computed.get(number as usize)?.clone()))
                }
            };
            let depth = 1 + depths.drain(stack.len()..).max().unwrap_or(0);
            depths.push(Some(depth).filter(|&depth| depth <= DEEPEST_TREE)?);
            stack.push(Formula { form, span: Span::default() });
        }
        stack.pop().filter(|_| stack.is_empty())
    }
}

fn all<S, T>(stored: Vec<S>, unpack: impl FnMut(S) -> Option<T>) -> Option<Vec<T>> {
    stored.into_iter().map(unpack).collect()
}

fn maybe<S, T>(stored: Option<S>, unpack: impl FnOnce(S) -> Option<T>) -> Option<Option<T>> {
    stored.map_or(Some(None), |stored| unpack(stored).map(Some))
}

fn take<T>(stack: &mut Vec<T>, n: usize) -> Option<Vec<T>> {
    Some(stack.drain(stack.len().checked_sub(n)?..).collect())
}

fn signed<T>(subtracted: &[bool], stack: &mut Vec<T>) -> Option<Vec<(Sign, T)>> {
    let signs = subtracted.iter().map(|&minus| if minus { Sign::Minus } else { Sign::Plus });
    Some(signs.zip(take(stack, subtracted.len())?).collect())
}

fn text<T: for<'a> From<&'a str>>(text: v1::Text) -> T {
    text.0.as_ref().into()
}

fn texts<T: for<'a> From<&'a str>>(stored: Vec<v1::Text>) -> Vec<T> {
    stored.into_iter().map(text).collect()
}

fn integer(bytes: v1::Integer) -> Option<BigInt> {
    // A byte holds over two digits, so this lets through all that ekd can compute.
    Limit::DIGITS.check(bytes.len()).ok().map(|()| BigInt::from_signed_bytes_le(&bytes))
}

fn operator(op: char) -> Option<SetOp> {
    match op {
        '&' => Some(SetOp::Intersect),
        '|' => Some(SetOp::Unite),
        '\\' => Some(SetOp::Subtract),
        _ => None,
    }
}

fn set(set: v1::Set) -> ValueSet {
    ValueSet::new(set.ranges, texts(set.symbols))
}

fn var(var: v1::Var) -> Var {
    match var {
        v1::Var::Sigma(n) => Var::Sigma(n),
        v1::Var::Named(name) => Var::Named(text(name)),
    }
}

fn computed(stored: v1::Computed) -> Option<Computed> {
    let mut vars: Vec<Var> = stored.vars.into_iter().map(var).collect();
    vars.sort();
    vars.dedup();
    let mut computed = Computed::new(expr(stored.expr)?, vars).presented(match stored.presentation {
        v1::Presentation::Plain => Presentation::Plain,
        v1::Presentation::Bare => Presentation::Bare,
        v1::Presentation::Factored => Presentation::Factored,
        v1::Presentation::ValidFrom(k) => Presentation::ValidFrom(k),
    });
    let clue = |clue: v1::Clue| {
        Some(Clue {
            name: clue.name.map(text),
            description: clue.description.map(text),
            expr: expr(clue.expr)?,
        })
    };
    computed.clues = maybe(stored.clues, |clues| all(clues, clue))?;
    Some(computed)
}

fn expr(parts: Vec<v1::Part>) -> Option<Expr> {
    let mut stack = Vec::new();
    for part in parts {
        let expr = match part {
            v1::Part::Poly(coefficients) => Expr::poly(Poly::new(all(coefficients, integer)?)),
            v1::Part::Delta(vars, ..) if vars.is_empty() => return None,
            v1::Part::Delta(vars, first, rest) => {
                let rest = all(rest, |(op, next)| Some((operator(op)?, set(next))))?;
                let formula = first.map(|first| SetFormula { first: set(first), rest });
                let ekd = Ekd::new(vars.into_iter().map(var), formula.as_ref().map(SetFormula::work_out));
                Expr::new(Node::Delta(ekd, formula.filter(|formula| !formula.rest.is_empty()).map(Box::new)))
            }
            v1::Part::Sum(signs) => Expr::signed_sum(signed(&signs, &mut stack)?),
            v1::Part::Product(n) => Expr::product(take(&mut stack, n as usize)?),
            v1::Part::Power(n) => {
                Expr::new(Node::Power(stack.pop()?, integer(n).filter(|n| !n.is_negative())?))
            }
            v1::Part::Logic(name, n) => match Symbolic::named(&name.0, n as usize)? {
                Symbolic::Logic(connective) => {
                    Expr::new(Node::Logic(connective, take(&mut stack, n as usize)?))
                }
                _ => return None,
            },
            v1::Part::Relation(name, operands, distance) => Expr::new(relation(&name.0, operands, distance)?),
        };
        Limit::DEPTH.check(expr.depth() / 2).ok()?;
        stack.push(expr);
    }
    stack.pop().filter(|_| stack.is_empty())
}

fn relation(name: &str, stored: Vec<v1::Operand>, distance: i64) -> Option<Node> {
    let operand = |operand| match operand {
        v1::Operand::Var(each) => Operand::Var(var(each)),
        v1::Operand::Value(value) => Operand::Value(value),
    };
    let operands: Vec<Operand> = stored.into_iter().map(operand).collect();
    let relation = match (name, operands.len()) {
        ("Distinct", _) => return Some(Node::Distinct(operands)),
        ("Before", 2) => Relation::Before,
        ("NextTo", 2) => Relation::NextTo,
        ("Offset", 2) => Relation::Offset(distance),
        ("Apart", 2) => Relation::Apart(distance),
        ("Between", 3) => Relation::Between,
        ("Either", 3) => Relation::Either,
        ("Pairs", 4) => Relation::Pairs,
        _ => return None,
    };
    Some(Node::Relation(relation, operands))
}

fn block(stored: v1::Block) -> Option<Block> {
    let piece = |piece| match piece {
        v1::Piece::Text(words) => Piece::Text(text(words)),
        v1::Piece::Math(math) => Piece::Math(text(math)),
        v1::Piece::Code(code) => Piece::Code(text(code)),
    };
    Some(match stored {
        v1::Block::Heading(words) => Block::Heading(text(words)),
        v1::Block::Prose(pieces) => Block::Prose(pieces.into_iter().map(piece).collect()),
        v1::Block::Line(pieces) => Block::Line(pieces.into_iter().map(piece).collect()),
        v1::Block::Math(math) => Block::Math(text(math)),
        v1::Block::Equalities(sides) => Block::Equalities(texts(sides)),
        v1::Block::Code(code) => Block::Code(text(code)),
        v1::Block::Table { kind, header, rows } => {
            let kind = match kind {
                v1::TableKind::Ruled => TableKind::Ruled,
                v1::TableKind::List => TableKind::List,
                v1::TableKind::Figures => TableKind::Figures,
            };
            Block::Table(Table { kind, header: texts(header), rows: rows.into_iter().map(texts).collect() })
        }
        v1::Block::Derivation { start, steps, result, complete, remark } => {
            let (start, result, remark) = (text(start), text(result), remark.map(text));
            let derivation = Derivation {
                start,
                steps: all(steps, step)?,
                result,
                complete,
                remark,
                appendix: Vec::new(),
            };
            Block::Derivation(Some(derivation).filter(marks_fit)?)
        }
    })
}

fn step(stored: v1::Step) -> Option<Step> {
    Some(Step {
        number: u32::try_from(stored.number).ok()? as usize,
        rule: text(stored.rule),
        detail: stored.detail.map(text),
        before: stored.before.map(text),
        marks: all(stored.marks, |(start, end)| Some(start.try_into().ok()?..end.try_into().ok()?))?,
        expr: text(stored.expr),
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
