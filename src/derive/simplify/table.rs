//! Truth tables, for a small condition that no law shortens. Its EKDs, relations and comparisons are the columns.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::context::Context;
use super::shape::{all_of, negated};
use crate::algebra::{Connective, Expr, Node, Result, Sign};
use crate::derive::canonical::key;
use crate::derive::detail::Detail;
use crate::derive::parts::call;
use crate::derive::rewrite::{Rewrite, Rewrites};
use crate::derive::rule::Rule;

/// A student can check a table of 32 rows.
const MOST_COLUMNS: usize = 5;
const LARGEST_TABULATED: u32 = 100;

/// An assignment is a row of the table, with a bit for each column.
type Assignment = u8;

#[derive(Default)]
struct TruthTable<'a> {
    /// Each column, as it is first written.
    columns: Vec<&'a Expr>,
    /// Each EKD or relation where it is written, with its column.
    atoms: Vec<(&'a Expr, usize)>,
}

fn is_atom(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Delta(..) | Node::Distinct(_) | Node::Relation(..) | Node::Compare(..))
}

fn atoms(expr: &Expr) -> Vec<&Expr> {
    if is_atom(expr) { vec![expr] } else { expr.node().children().flat_map(atoms).collect() }
}

impl<'a> TruthTable<'a> {
    fn of(expr: &'a Expr) -> Option<Self> {
        let is_literal = |part: &Expr| {
            let part = negated(part).unwrap_or(part);
            part.depth() == 1 || is_atom(part)
        };
        if expr.size() > LARGEST_TABULATED || expr.factors().iter().all(is_literal) {
            return None;
        }
        let mut table = Self::default();
        let mut columns = FxHashMap::default();
        for atom in atoms(expr) {
            let column = *columns.entry(key(atom)).or_insert(table.columns.len());
            if column == MOST_COLUMNS {
                return None;
            }
            if column == table.columns.len() {
                table.columns.push(atom);
            }
            table.atoms.push((atom, column));
        }
        (table.atoms.len() > 1).then_some(table)
    }

    fn rows(&self) -> impl Iterator<Item = Assignment> + use<> {
        0..1 << self.columns.len()
    }

    /// Returns whether no column is settled the other way by the rest, as `δ a c` is by `δ a b` and `δ b c`.
    fn can_occur(&self, row: Assignment, blank: &mut Context) -> bool {
        let cells = self.columns.iter().enumerate().map(|(i, &atom)| (atom, Some(row >> i & 1 == 1)));
        blank.supposing(cells.clone(), |context, claims| {
            cells.zip(claims).all(|((atom, cell), own)| {
                context.withdraw(own);
                let truth = context.truth(atom);
                context.restore(own);
                truth.is_none() || truth == cell
            })
        })
    }

    fn value(&self, expr: &Expr, row: Assignment) -> Option<i64> {
        match expr.node() {
            Node::Poly(poly) => poly.as_int()?.to_i64(),
            Node::Sum(terms) => terms.iter().try_fold(0i64, |total, (sign, term)| match sign {
                Sign::Plus => total.checked_add(self.value(term, row)?),
                Sign::Minus => total.checked_sub(self.value(term, row)?),
            }),
            Node::Product(factors) => {
                factors.iter().try_fold(1i64, |all, factor| all.checked_mul(self.value(factor, row)?))
            }
            Node::Power(base, exponent) => self.value(base, row)?.checked_pow(exponent.to_u32()?),
            Node::Logic(connective, parts) => {
                let truths = parts.iter().map(|part| Some(self.value(part, row)? != 0));
                Some(connective.holds(&truths.collect::<Option<Vec<_>>>()?).into())
            }
            _ => self
                .atoms
                .iter()
                .find(|(atom, _)| *atom == expr)
                .map(|(_, column)| (row >> column & 1).into()),
        }
    }

    /// Returns a number, or a condition on one or two columns, with the same table and fewer atoms.
    fn shorter(&self, expr: &Expr, context: &Context) -> Option<Expr> {
        let mut blank = Context::knowing(context.declared.clone(), context.budget);
        let mut values: Vec<(Assignment, i64)> = Vec::new();
        for row in self.rows().filter(|&row| self.can_occur(row, &mut blank)) {
            values.push((row, self.value(expr, row)?));
            let first = values[0].1;
            let last = values[values.len() - 1].1;
            if first != last && !matches!((first, last), (0 | 1, 0 | 1)) {
                return None;
            }
        }
        let fits = |truth: &dyn Fn(Assignment) -> bool| {
            values.iter().all(|&(row, value)| value == i64::from(truth(row)))
        };
        let first = values.first()?.1;
        if values.iter().all(|&(_, value)| value == first) {
            return Some(Expr::int(first));
        }
        let literals: Vec<(usize, bool)> =
            [true, false].iter().flat_map(|&is| (0..self.columns.len()).map(move |i| (i, is))).collect();
        let holds = |(column, is): (usize, bool), row: Assignment| (row >> column & 1 == 1) == is;
        let written = |(column, is): (usize, bool)| match self.columns[column].clone() {
            atom if is => atom,
            atom => atom.complement(),
        };
        if let Some(&only) = literals.iter().find(|&&literal| fits(&|row| holds(literal, row))) {
            return Some(written(only));
        }
        if self.atoms.len() <= 2 {
            return None;
        }
        let pairs =
            literals.iter().flat_map(|&a| literals.iter().filter(move |b| a.0 != b.0).map(move |&b| (a, b)));
        let connectives = [Connective::And, Connective::Or, Connective::Implies, Connective::Xor];
        let forms = pairs.flat_map(|(a, b)| connectives.map(|connective| (connective, a, b)));
        let fitting = forms
            .filter(|&(connective, a, b)| fits(&|row| connective.holds(&[holds(a, row), holds(b, row)])));
        let (connective, a, b) =
            fitting.min_by_key(|&(_, a, b)| (u8::from(!a.1) + u8::from(!b.1), a.0 > b.0))?;
        let parts = vec![written(a), written(b)];
        Some(if connective == Connective::And { all_of(parts) } else { call(connective, parts) })
    }
}

fn shorter(expr: &Expr, context: &Context) -> Result<Option<Expr>> {
    let Some(table) = TruthTable::of(expr) else { return Ok(None) };
    context.budget.spend((expr.size() as usize) << table.columns.len())?;
    Ok(table.shorter(expr, context))
}

/// Writes a sum that spells out `Or`, `Xor` or `Implies` as that function.
pub fn definition(expr: &Expr, context: &mut Context) -> Rewrites {
    if !matches!(expr.node(), Node::Sum(_)) || negated(expr).is_some() {
        return Ok(Vec::new());
    }
    Ok(Vec::from_iter(shorter(expr, context)?.and_then(|new| match new.node() {
        Node::Logic(connective, parts) if parts.iter().all(|part| negated(part).is_none()) => {
            let name = Detail::Function(connective.name());
            Some(Rewrite::new(Rule::Definition, new.clone()).saying(name))
        }
        _ => None,
    })))
}

pub fn truth_table(expr: &Expr, context: &mut Context) -> Rewrites {
    Ok(Vec::from_iter(shorter(expr, context)?.map(|new| {
        let words =
            if new.is_arithmetic() { "every case gives the same" } else { "both lines agree in every case" };
        Rewrite::new(Rule::TruthTable, new).saying(Detail::Words(words))
    })))
}

/// Drops a factor or an argument of `Or` that two or more of the others cover between them.
pub fn consensus(expr: &Expr, context: &mut Context) -> Rewrites {
    let (Node::Product(parts) | Node::Logic(Connective::And | Connective::Or, parts)) = expr.node() else {
        return Ok(Vec::new());
    };
    let table = (parts.len() > 2).then(|| TruthTable::of(expr)).flatten();
    let Some(table) = table.filter(|table| table.atoms.len() > table.columns.len()) else {
        return Ok(Vec::new());
    };
    context.budget.spend((expr.size() as usize * parts.len()) << table.columns.len())?;
    let is_spare = |&i: &usize| {
        let others = [&parts[..i], &parts[i + 1..]].concat();
        let rest = if let Node::Logic(connective, _) = expr.node() {
            call(*connective, others)
        } else {
            Expr::product(others)
        };
        table
            .rows()
            .all(|row| table.value(expr, row).is_some_and(|value| table.value(&rest, row) == Some(value)))
    };
    Ok(Vec::from_iter((0..parts.len()).rev().find(is_spare).map(|i| {
        let is_chain = parts.iter().all(|part| matches!(part.node(), Node::Logic(Connective::Implies, _)));
        let rule = if is_chain && matches!(expr.node(), Node::Product(_)) {
            Rule::HypotheticalSyllogism
        } else {
            Rule::Consensus
        };
        Rewrite::removal(rule, vec![i]).saying(Detail::Words("the others cover it between them"))
    })))
}
