//! From the stored types back to expressions.
//!
//! A checksum says nothing of who wrote a file, so whatever the rest of ekd takes for granted is checked
//! here. `None` means that such a rule is broken, which is treated as damage.

use num_bigint::BigInt;
use num_traits::Signed;

use super::stored::{self, Text};
use super::wire::{Decoder, Unreadable, all};
use crate::algebra::{
    Comparison, Connective, Ekd, Expr, Limit, Node, Operand, Poly, Powers, Relation, SetFormula, SetOp, Sign,
    Symbol, ValueSet, Var,
};
use crate::budget::Budget;

/// Reads parts to the end, and returns the expressions that they make.
pub fn exprs(decoder: &mut Decoder, budget: &Budget) -> Result<Vec<Expr>, Unreadable> {
    let (mut stack, mut numbered) = (Vec::new(), Vec::<Expr>::new());
    while !decoder.is_done() {
        budget.tick()?;
        let stored = decoder.take()?;
        let is_new = !matches!(stored, stored::Part::Again(_));
        let expr = part(stored, &mut stack, &numbered).filter(fits).ok_or(Unreadable::Damaged)?;
        numbered.extend(is_new.then(|| expr.clone()));
        stack.push(expr);
    }
    Ok(stack)
}

/// Shared parts could otherwise make a few bytes stand for a tree that no walk would finish.
fn fits(expr: &Expr) -> bool {
    Limit::DEPTH.check(expr.depth() / 2).is_ok() && expr.size() < u32::MAX
}

fn part(stored: stored::Part, stack: &mut Vec<Expr>, numbered: &[Expr]) -> Option<Expr> {
    Some(match stored {
        stored::Part::Poly(coefficients) => Expr::poly(Poly::new(all(coefficients, integer)?)),
        stored::Part::Terms(terms) => {
            let poly = Poly::from_terms(all(terms, |(n, factors)| Some((powers(factors)?, integer(n)?)))?);
            Expr::poly(Some(poly).filter(Poly::has_symbols)?)
        }
        stored::Part::Delta(vars, ..) if vars.is_empty() => return None,
        stored::Part::Delta(vars, first, rest) => {
            let rest = all(rest, |(op, next)| Some((operator(op)?, set(next))))?;
            let formula = first.map(|first| SetFormula { first: set(first), rest });
            let ekd = Ekd::new(vars.into_iter().map(var), formula.as_ref().map(SetFormula::work_out));
            Expr::new(Node::Delta(ekd, formula.filter(|formula| !formula.rest.is_empty()).map(Box::new)))
        }
        stored::Part::Sum(signs) => Expr::signed_sum(signed(&signs, stack)?),
        stored::Part::Product(n) => Expr::product(take(stack, n as usize)?),
        stored::Part::Power(n) => {
            Expr::new(Node::Power(stack.pop()?, integer(n).filter(|n| !n.is_negative())?))
        }
        stored::Part::Logic(name, n) => {
            Expr::new(Node::Logic(connective(&name.0, n)?, take(stack, n as usize)?))
        }
        stored::Part::Relation(name, operands, distance) => Expr::new(relation(&name.0, operands, distance)?),
        stored::Part::Compare(notation) => {
            Expr::new(Node::Compare(comparison(notation)?, take(stack, 2)?.try_into().ok()?))
        }
        stored::Part::Value(each) => Expr::value_of(var(each)),
        stored::Part::Abs => stack.pop()?.abs(),
        stored::Part::Mod(n) => stack.pop()?.modulo(integer(n).filter(Signed::is_positive)?),
        stored::Part::Again(number) => numbered.get(number as usize)?.clone(),
    })
}

fn powers(factors: Vec<(Text, u32)>) -> Option<Powers> {
    Limit::DEGREE.check(factors.iter().map(|(_, exponent)| u64::from(*exponent)).sum::<u64>()).ok()?;
    Some(factors.into_iter().fold(Powers::default(), |product, (name, exponent)| {
        let symbol = if name.0 == "k" { Symbol::K } else { Symbol::Named(name.owned()) };
        product.times(&Powers::of(symbol, exponent as usize))
    }))
}

fn connective(name: &str, arity: u32) -> Option<Connective> {
    use Connective::{And, ExactlyOne, Iff, Implies, Not, Or, Xor};
    let possible: &[Connective] = match arity {
        1 => &[Not, And, Or, ExactlyOne],
        2 => &[Xor, Implies, Iff, And, Or, ExactlyOne],
        _ => &[And, Or, ExactlyOne],
    };
    possible.iter().copied().find(|connective| connective.name() == name)
}

fn relation(name: &str, stored: Vec<stored::Operand>, distance: i64) -> Option<Node> {
    let operand = |operand| match operand {
        stored::Operand::Var(each) => Operand::Var(var(each)),
        stored::Operand::Value(value) => Operand::Value(value),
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

pub fn take<T>(stack: &mut Vec<T>, n: usize) -> Option<Vec<T>> {
    Some(stack.drain(stack.len().checked_sub(n)?..).collect())
}

pub fn signed<T>(subtracted: &[bool], stack: &mut Vec<T>) -> Option<Vec<(Sign, T)>> {
    let signs = subtracted.iter().map(|&minus| if minus { Sign::Minus } else { Sign::Plus });
    Some(signs.zip(take(stack, subtracted.len())?).collect())
}

pub fn integer(bytes: stored::Integer) -> Option<BigInt> {
    // A byte holds over two digits, so this lets through all that ekd can compute.
    Limit::DIGITS.check(bytes.len()).ok().map(|()| BigInt::from_signed_bytes_le(&bytes))
}

pub fn operator(op: char) -> Option<SetOp> {
    match op {
        '&' => Some(SetOp::Intersect),
        '|' => Some(SetOp::Unite),
        '\\' => Some(SetOp::Subtract),
        _ => None,
    }
}

pub fn set(set: stored::Set) -> ValueSet {
    ValueSet::new(set.ranges, Text::all_owned(set.symbols))
}

pub fn comparison(notation: Text) -> Option<Comparison> {
    Comparison::ALL.into_iter().find(|how| how.notation() == notation.0)
}

pub fn var(var: stored::Var) -> Var {
    match var {
        stored::Var::Sigma(n) => Var::Sigma(n),
        stored::Var::Named(name) => Var::Named(name.owned()),
        stored::Var::Indexed(name, indices) => Var::indexed(name.owned(), indices),
    }
}
