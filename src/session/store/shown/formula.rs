//! A stored math tree: its parts one after another, each after those that it is made of.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::algebra::{Comparison, Limit, SetOp, Sign};
use crate::budget::{Budget, with_stack};
use crate::document::math::{Binder, Call, Chain, Delta, Math, Operator, Summand, Summation, Walks};
use crate::session::store::wire::{Decoder, Unreadable, encode};

/// A level of an expression is at most this many levels of its tree.
const DEEPEST: u64 = 4 * Limit::DEPTH.most + 16;

/// A number says how many of the parts before it are its children.
#[derive(Serialize, Deserialize)]
enum StoredPart<'a> {
    /// It is the δ of this number, in the order in which they were stored.
    SameDelta(u32),
    Number(&'a str),
    Name(&'a str),
    Sigma(u64),
    Text(&'a str),
    /// Each term has 1 if it is subtracted, and 2 if it is marked.
    Sum(Vec<u8>),
    Product(u32),
    Power,
    Bracketed,
    Delta {
        variables: u32,
        has_set: bool,
    },
    List(u32),
    Braces(u32),
    Range,
    /// It has the sign of each operator.
    Chain(Vec<char>),
    Call(&'a str, u32),
    Summation {
        function: &'a str,
        variables: u32,
        has_k: bool,
    },
    /// It has the length of each walk.
    Chromatic(&'a str, Vec<u32>),
    Graph(&'a str, Vec<u32>),
    Marked,
    Verbatim(&'a str),
    Indexed(&'a str, u32),
    Factorial,
    Binder {
        function: &'a str,
        qualifiers: u32,
        body: u32,
    },
    SquareBrackets(u32),
    Member,
    Root(&'a str),
    /// It is a `Chromatic` with a place for each stop of its walks.
    Drawn(&'a str, Vec<u32>, Vec<[i32; 2]>),
}

#[derive(Serialize, Deserialize)]
pub struct StoredMath(Vec<u8>);

impl StoredMath {
    pub fn of(math: &Math) -> Self {
        let mut writer = PartWriter::default();
        writer.write(math);
        Self(writer.bytes)
    }

    pub fn read(&self, budget: &Budget) -> Result<Math, Unreadable> {
        let mut decoder = Decoder::new(&self.0);
        let mut reader = PartReader::default();
        while !decoder.is_done() {
            budget.tick()?;
            reader.read(decoder.take()?).ok_or(Unreadable::Damaged)?;
        }
        let whole = reader.stack.pop().filter(|_| reader.stack.is_empty()).ok_or(Unreadable::Damaged)?;
        budget.reserve(whole.bytes)?;
        Ok(whole.math)
    }
}

#[derive(Default)]
struct PartWriter {
    bytes: Vec<u8>,
    shared: FxHashMap<*const Delta, u32>,
    deltas: u32,
}

impl PartWriter {
    fn write(&mut self, math: &Math) {
        if let Math::Delta(delta) = math
            && let Some(&number) = self.shared.get(&Arc::as_ptr(delta))
        {
            return encode(&StoredPart::SameDelta(number), &mut self.bytes);
        }
        with_stack(|| math.for_each_part(|part| self.write(part)));
        let count = |parts: &[Math]| parts.len() as u32;
        let lengths = |graph: &Walks| graph.walks.iter().map(|walk| count(walk)).collect();
        let part = match math {
            Math::Number(digits) => StoredPart::Number(digits),
            Math::Name(name) => StoredPart::Name(name),
            Math::Sigma(n) => StoredPart::Sigma(*n),
            Math::Text(text) => StoredPart::Text(text),
            Math::Sum(terms) => {
                let bits =
                    |term: &Summand| u8::from(term.sign == Sign::Minus) | u8::from(term.is_marked) << 1;
                StoredPart::Sum(terms.iter().map(bits).collect())
            }
            Math::Product(factors) => StoredPart::Product(count(factors)),
            Math::Power(_) => StoredPart::Power,
            Math::Bracketed(_) => StoredPart::Bracketed,
            Math::Delta(delta) => {
                if Arc::strong_count(delta) > 1 {
                    self.shared.insert(Arc::as_ptr(delta), self.deltas);
                }
                self.deltas += 1;
                StoredPart::Delta { variables: count(&delta.variables), has_set: delta.set.is_some() }
            }
            Math::List(items) => StoredPart::List(count(items)),
            Math::Braces(members) => StoredPart::Braces(count(members)),
            Math::Range(_) => StoredPart::Range,
            Math::Chain(chain) => {
                StoredPart::Chain(chain.rest.iter().map(|(operator, _)| stored_sign(*operator)).collect())
            }
            Math::Call(call) => StoredPart::Call(&call.function, count(&call.arguments)),
            Math::Summation(sum) => StoredPart::Summation {
                function: &sum.function,
                variables: count(&sum.variables),
                has_k: sum.k.is_some(),
            },
            Math::Chromatic(graph) if !graph.places.is_empty() => {
                StoredPart::Drawn(&graph.function, lengths(graph), graph.places.clone())
            }
            Math::Chromatic(graph) => StoredPart::Chromatic(&graph.function, lengths(graph)),
            Math::Graph(graph) => StoredPart::Graph(&graph.function, lengths(graph)),
            Math::Marked(_) => StoredPart::Marked,
            Math::Indexed(variable) => StoredPart::Indexed(&variable.function, count(&variable.arguments)),
            Math::SquareBrackets(items) => StoredPart::SquareBrackets(count(items)),
            Math::Member(_) => StoredPart::Member,
            Math::Factorial(_) => StoredPart::Factorial,
            Math::Root(call) => StoredPart::Root(&call.function),
            Math::Binder(binder) => StoredPart::Binder {
                function: &binder.function,
                qualifiers: count(&binder.qualifiers),
                body: count(&binder.body),
            },
            Math::Verbatim(text) => StoredPart::Verbatim(text),
        };
        encode(&part, &mut self.bytes);
    }
}

/// This is a tree with its depth and about the length of its text, both of which a forged file could make huge.
#[derive(Clone)]
struct Measured {
    math: Math,
    depth: u64,
    bytes: usize,
}

#[derive(Default)]
struct PartReader {
    stack: Vec<Measured>,
    deltas: Vec<Measured>,
    /// These are the depth and the bytes of the children that the part in hand has taken.
    taken: (u64, usize),
}

impl PartReader {
    fn take(&mut self, count: usize) -> Option<Vec<Math>> {
        let children = self.stack.drain(self.stack.len().checked_sub(count)?..);
        let measure = |child: Measured| {
            self.taken = (self.taken.0.max(child.depth), self.taken.1.saturating_add(child.bytes));
            child.math
        };
        Some(children.map(measure).collect())
    }

    fn one(&mut self) -> Option<Math> {
        self.take(1)?.pop()
    }

    fn one_if(&mut self, is_there: bool) -> Option<Option<Math>> {
        Some(self.take(is_there.into())?.pop())
    }

    fn pair(&mut self) -> Option<Arc<[Math; 2]>> {
        self.take(2)?.try_into().ok().map(Arc::new)
    }

    fn text(&mut self, text: &str) -> Arc<str> {
        self.taken.1 = self.taken.1.saturating_add(text.len());
        text.into()
    }

    fn walks(&mut self, function: &str, lengths: &[u32], places: Vec<[i32; 2]>) -> Option<Arc<Walks>> {
        let mut walks: Vec<_> =
            lengths.iter().rev().map(|&length| self.take(length as usize)).collect::<Option<_>>()?;
        walks.reverse();
        let is_sound = places.is_empty() || places.len() == walks.iter().map(Vec::len).sum::<usize>();
        is_sound.then(|| Arc::new(Walks { function: self.text(function), walks, places }))
    }

    fn read(&mut self, part: StoredPart) -> Option<()> {
        self.taken = (0, 1);
        let math = match part {
            StoredPart::SameDelta(number) => {
                self.stack.push(self.deltas.get(number as usize)?.clone());
                return Some(());
            }
            StoredPart::Number(digits) => Math::Number(self.text(
                Some(digits).filter(|digits| digits.bytes().all(|b| b.is_ascii_digit() || b == b'.'))?,
            )),
            StoredPart::Name(name) => Math::Name(self.text(name)),
            StoredPart::Sigma(n) => Math::Sigma(n),
            StoredPart::Text(text) => Math::Text(self.text(text)),
            StoredPart::Sum(terms) => {
                let summand = |(bits, math): (&u8, Math)| Summand {
                    sign: if bits & 1 == 1 { Sign::Minus } else { Sign::Plus },
                    math,
                    is_marked: bits & 2 == 2,
                };
                Math::Sum(terms.iter().zip(self.take(terms.len())?).map(summand).collect())
            }
            StoredPart::Product(count) => Math::Product(self.take(count as usize)?.into()),
            StoredPart::Power => Math::Power(self.pair()?),
            StoredPart::Bracketed => Math::Bracketed(self.one()?.into()),
            StoredPart::Delta { variables, has_set } => Math::Delta(Arc::new(Delta {
                set: self.one_if(has_set)?,
                variables: self.take(variables as usize)?,
            })),
            StoredPart::List(count) => Math::List(self.take(count as usize)?.into()),
            StoredPart::Braces(count) => Math::Braces(self.take(count as usize)?.into()),
            StoredPart::Range => Math::Range(self.pair()?),
            StoredPart::Chain(signs) => {
                let operands = signs.iter().zip(self.take(signs.len())?);
                let rest = operands
                    .map(|(&sign, operand)| Some((operator(sign)?, operand)))
                    .collect::<Option<_>>()?;
                Math::Chain(Arc::new(Chain { first: self.one()?, rest }))
            }
            StoredPart::Call(function, count) => Math::Call(Arc::new(Call {
                function: self.text(function),
                arguments: self.take(count as usize)?,
            })),
            StoredPart::Indexed(name, count) => Math::indexed(self.text(name), self.take(count as usize)?),
            StoredPart::SquareBrackets(count) => Math::SquareBrackets(self.take(count as usize)?.into()),
            StoredPart::Member => Math::Member(Arc::new(self.take(2)?.try_into().ok()?)),
            StoredPart::Root(function) => Math::root(function, self.one()?),
            StoredPart::Factorial => Math::Factorial(self.one()?.into()),
            StoredPart::Binder { function, qualifiers, body } => Math::Binder(Arc::new(Binder {
                function: self.text(function),
                body: self.take(body as usize)?,
                qualifiers: self.take(qualifiers as usize)?,
            })),
            StoredPart::Summation { function, variables, has_k } => Math::Summation(Arc::new(Summation {
                function: self.text(function),
                k: self.one_if(has_k)?,
                variables: self.take(variables as usize)?,
                body: self.one()?,
            })),
            StoredPart::Chromatic(function, lengths) => {
                Math::Chromatic(self.walks(function, &lengths, Vec::new())?)
            }
            StoredPart::Drawn(function, lengths, places) => {
                Math::Chromatic(self.walks(function, &lengths, places)?)
            }
            StoredPart::Graph(function, lengths) => {
                Math::Graph(self.walks(function, &lengths, Vec::new())?)
            }
            StoredPart::Marked => Math::Marked(self.one()?.into()),
            StoredPart::Verbatim(text) => Math::Verbatim(self.text(text)),
        };
        let measured = Measured { math, depth: self.taken.0 + 1, bytes: self.taken.1 };
        if let Math::Delta(_) = measured.math {
            self.deltas.push(measured.clone());
        }
        (measured.depth <= DEEPEST && u32::try_from(measured.bytes).is_ok())
            .then(|| self.stack.push(measured))
    }
}

/// Returns the operator's sign, except that `==` needs one of its own.
fn stored_sign(operator: Operator) -> char {
    if operator == Operator::Compare(Comparison::Equal) { '≡' } else { operator.sign() }
}

fn operator(sign: char) -> Option<Operator> {
    let sets = [SetOp::Intersect, SetOp::Unite, SetOp::Subtract].map(Operator::Set);
    let comparisons = Comparison::ALL.map(Operator::Compare);
    sets.into_iter()
        .chain([Operator::Equals, Operator::Over, Operator::In])
        .chain(comparisons)
        .find(|&operator| stored_sign(operator) == sign)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{expressions, seeded};
    use crate::document::{Bare, Printer};
    use crate::syntax::testing::marked_math;

    fn assert_is_kept(math: &Math) {
        assert_eq!(&StoredMath::of(math).read(&Budget::unlimited()).unwrap(), math);
    }

    #[test]
    fn every_kind_of_part_is_kept() {
        let text = "F(\"s\", _, 1..3) - 2 δ a σ2 {1}∪{x} + SumOver(k^2, a, b, 3) Chromatic(a-b-c, e) (Graph(1-2) + 1)";
        assert_is_kept(&Math::equation([
            marked_math(text, &["- 2 δ a σ2 {1}∪{x}", "a-b"]),
            Math::List([].into()),
        ]));
    }

    proptest! {
        #![proptest_config(seeded(100))]
        #[test]
        fn shared_parts_are_kept(expr in expressions(true)) {
            let twice = crate::algebra::Expr::sum([expr.clone(), expr]);
            assert_is_kept(&Printer { naming: &Bare, budget: &Budget::unlimited() }.math(&twice).unwrap());
        }
    }
}
