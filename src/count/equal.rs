//! Whether two expressions are the same function.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::methods::{self, estimate_terms};
use super::reduce::merge_equal_variables;
use crate::algebra::{
    Domain, Ekd, Expansion, Expr, Node, Operand, Poly, Result, Sign, ValueSet, expand, polynomial,
};
use crate::budget::Budget;
use crate::constraint::{Compiler, Factor, Model};
use crate::solve::can_hold;
use crate::sorting::Sort;

/// A `Distinct` of up to this many variables is compared pair by pair.
const SMALL_GROUP: usize = 64;
/// A sum with more terms than this is taken for an expansion.
const LONG_SUM: usize = 16;

/// Whether the two agree at all values of the domain, with the number of those for k. For a symbolic domain it
/// decides for every k, and sets may hold symbols.
pub fn equal_at_k(a: &Expr, b: &Expr, domain: &Domain, budget: &Budget) -> Result<bool> {
    if *domain != Domain::Symbolic {
        return same_function(a, b, domain, budget);
    }
    if a.is_arithmetic() && b.is_arithmetic() {
        return Ok(polynomial(a, budget)? == polynomial(b, budget)?);
    }
    let Numbered { sides: [a, b], largest, .. } = Numbered::of(a, b, budget)?;
    let mut compiler = Compiler::new(domain, budget);
    if compiler.factors(&a)?.iter().chain(&compiler.factors(&b)?).any(Factor::holds_k) {
        return same_function(&a, &b, domain, budget);
    }
    // With an unnamed value to spare for each variable, whatever can happen for some k does.
    same_function(&a, &b, &Domain::up_to(BigInt::from(largest) + compiler.vars.len()), budget)
}

/// Two expressions in which each value that is known only by name has a number of its own.
pub struct Numbered {
    pub sides: [Expr; 2],
    pub numbers: BTreeMap<Arc<str>, i64>,
    /// The largest value that either names, or 0.
    pub largest: i64,
}

impl Numbered {
    pub fn of(a: &Expr, b: &Expr, budget: &Budget) -> Result<Self> {
        let (named, symbols) = values_named(&Expr::product([a.clone(), b.clone()]));
        let numbers: BTreeMap<_, _> =
            symbols.into_iter().zip(Domain::Symbolic.nameable().subtract(&named).ints()).collect();
        let largest =
            named.ranges().iter().map(|range| range.1).chain(numbers.values().copied()).fold(0, i64::max);
        Ok(Self { sides: [numbered(a, &numbers, budget)?, numbered(b, &numbers, budget)?], numbers, largest })
    }
}

/// The numbers and the symbols that stand for values.
fn values_named(expr: &Expr) -> (ValueSet, Vec<Arc<str>>) {
    let (mut ranges, mut symbols) = (Vec::new(), Vec::new());
    expr.walk(&mut |part| match part.node() {
        Node::Delta(Ekd { set: Some(set), .. }, _) => {
            ranges.extend_from_slice(set.ranges());
            symbols.extend_from_slice(set.symbols());
        }
        node => {
            ranges.extend(node.operands().iter().filter_map(Operand::as_value).map(|value| (value, value)))
        }
    });
    symbols.sort_unstable();
    symbols.dedup();
    (ValueSet::new(ranges, Vec::new()), symbols)
}

/// The expression with numbers in place of symbols.
fn numbered(expr: &Expr, numbers: &BTreeMap<Arc<str>, i64>, budget: &Budget) -> Result<Expr> {
    budget.tick()?;
    Ok(match expr.node() {
        _ if numbers.is_empty() => expr.clone(),
        Node::Delta(Ekd { vars, set: Some(set) }, _) => {
            let symbols = set.symbols().iter().filter_map(|name| numbers.get(name)).map(|&n| (n, n));
            let set = ValueSet::new(set.ranges().iter().copied().chain(symbols), Vec::new());
            Expr::delta(Ekd::new(vars.iter().cloned(), Some(set)))
        }
        node => Expr::new(node.try_map(|part| numbered(part, numbers, budget))?),
    })
}

fn same_function(a: &Expr, b: &Expr, domain: &Domain, budget: &Budget) -> Result<bool> {
    let mut compiler = Compiler::new(domain, budget);
    let (mut left, mut right) = (compiler.factors(a)?, compiler.factors(b)?);
    if left == right {
        return Ok(true);
    }
    let terms = |factor: &Factor| if let Factor::Sum(terms) = factor { terms.len() } else { 0 };
    let longest = left.iter().chain(&right).map(terms).max().unwrap_or(0);
    if longest > LONG_SUM
        && let Some(mut difference) = expand_within(a, 64 * longest, domain, budget)?
        && let Some(other) = expand_within(b, 64 * longest, domain, budget)?
    {
        difference.add_all(Sign::Minus, other, budget)?;
        if difference.len() < longest {
            (left, right) = (compiler.factors(&difference.to_expr(budget)?)?, vec![Factor::Truth(false)]);
        }
    }
    let all = Model { summed: compiler.vars.len(), vars: compiler.vars, factors: Vec::new(), domain };
    if left.iter().chain(&right).all(Factor::is_boolean) {
        return Ok(implies(&all, &left, &right, budget)? && implies(&all, &right, &left, budget)?);
    }
    let sum = |x: &[Factor], y: &[Factor]| -> Result<Poly> {
        Ok(methods::sum(all.with_factors(x.iter().chain(y).cloned()), budget)?.as_poly().unwrap_or_default())
    };
    // The sum of (a - b)² is 0 only where a and b are the same. The plain sums are a cheaper first test.
    if sum(&left, &[])? != sum(&right, &[])? {
        return Ok(false);
    }
    let mixed = sum(&left, &right)?;
    Ok(sum(&left, &left)? == mixed && sum(&right, &right)? == mixed)
}

/// The expansion, unless it comes to more than `most` terms on the way.
fn expand_within(expr: &Expr, most: usize, domain: &Domain, budget: &Budget) -> Result<Option<Expansion>> {
    let (mut factors, mut waiting) = (Vec::new(), vec![expr]);
    while let Some(factor) = waiting.pop() {
        match factor.node() {
            Node::Product(inner) => waiting.extend(inner.iter().rev()),
            _ => factors.push(factor),
        }
    }
    factors.sort_on(|factor| factor.as_delta().is_none());
    let mut product = Expansion::constant(Poly::one());
    for factor in factors {
        let formula = Factor::product(Compiler::new(domain, budget).factors(factor)?);
        if product.len() > most || estimate_terms(&formula, domain) > most as f64 {
            return Ok(None);
        }
        product = product.times(&expand(factor, domain, budget)?, budget)?;
    }
    Ok(Some(product))
}

/// Whether no solution of the `given` factors breaks one of the `claimed`.
fn implies(all: &Model, given: &[Factor], claimed: &[Factor], budget: &Budget) -> Result<bool> {
    if given.contains(&Factor::Truth(false)) {
        return Ok(true);
    }
    if claimed == [Factor::Truth(false)] {
        return Ok(!is_satisfiable(all.with_factors(given.iter().cloned()), budget)?);
    }
    let known: FxHashSet<Factor> = pair_by_pair(given, budget)?.into_iter().collect();
    for claim in pair_by_pair(claimed, budget)?.into_iter().filter(|claim| !known.contains(claim)) {
        if is_satisfiable(all.with_factors(given.iter().cloned().chain([claim.negated()])), budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn pair_by_pair(factors: &[Factor], budget: &Budget) -> Result<Vec<Factor>> {
    let mut pieces = Vec::new();
    for factor in factors {
        budget.spend(factor.size())?;
        match factor.as_distinct().filter(|vars| vars.len() <= SMALL_GROUP) {
            Some(vars) => pieces.extend(
                (1..vars.len())
                    .flat_map(|i| vars[..i].iter().map(move |&v| Factor::same(v, vars[i]).negated())),
            ),
            None => pieces.push(factor.clone()),
        }
    }
    Ok(pieces)
}

fn is_satisfiable(mut model: Model, budget: &Budget) -> Result<bool> {
    let Ok(values) = model.domain.listed("search") else {
        return Ok(methods::sum(model, budget)?.len() > 0);
    };
    merge_equal_variables(&mut model, budget)?;
    can_hold(model.vars.len(), values, &model.factors, budget)
}
