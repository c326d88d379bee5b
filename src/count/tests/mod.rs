//! What the tests of counting and solving share.

mod arithmetic;
mod methods_agree;
mod published;
mod shapes;
mod solving;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_traits::Zero;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::algebra::testing::{
    Coverage, assert_same_function, assignments, expressions, for_cases, scales, seeded, value, variables,
    weighted_expressions, with_comparisons,
};
use crate::algebra::{
    Comparison, Connective, Ekd, MathError, Node, Operand, Poly, Relation, Sign, ValueSet, expand,
};
use crate::constraint::{AllDifferent, all_different_groups};
use crate::count::methods::AllMethods;
use crate::count::methods::plan::{Context, Planner};
use crate::count::*;
use crate::solve::{Solver, clash};

fn unlimited() -> Budget {
    Budget::unlimited()
}

fn domains() -> impl Strategy<Value = Domain> {
    let scales = [&[-1, 1, 3][..], &[1, 2, 4, 5]].map(|scale| Domain::Scale(ValueSet::of(scale.to_vec())));
    select([0, 1, 2, 3, 3, 4].map(Domain::up_to).into_iter().chain(scales).collect::<Vec<_>>())
}

fn sigma(index: usize) -> Var {
    Var::Sigma(index as u64)
}

fn differ(a: usize, b: usize) -> Expr {
    Expr::delta(Ekd::new([sigma(a), sigma(b)], None)).complement()
}

fn distinct(indices: impl IntoIterator<Item = usize>) -> Expr {
    Expr::new(Node::Distinct(indices.into_iter().map(|index| Operand::Var(sigma(index))).collect()))
}

fn related(relation: Relation, a: usize, b: usize) -> Expr {
    Expr::new(Node::Relation(relation, vec![Operand::Var(sigma(a)), Operand::Var(sigma(b))]))
}

fn within(index: usize, low: i64, high: i64) -> Expr {
    Expr::within(sigma(index), ValueSet::range(low, high))
}

fn truth(expr: &Expr) -> Expr {
    Expr::new(Node::Logic(Connective::And, vec![expr.clone()]))
}

fn total(expr: &Expr, domain: &Domain) -> Poly {
    sum(expr, &expr.variables(), domain, &unlimited()).unwrap().as_poly().unwrap()
}

#[track_caller]
fn assert_is_sum(got: &Expansion, expr: &Expr, over: &[Var], domain: &Domain) {
    let wanted = Expr::new(Node::SumOver(expr.clone(), over.to_vec(), domain.clone().into()));
    let got = got.to_expr(&unlimited()).unwrap();
    assert!(got.variables().iter().all(|var| !over.contains(var)), "{got:?}");
    let kept: Vec<Var> = expr.variables().into_iter().filter(|var| !over.contains(var)).collect();
    for at in assignments(&kept, domain) {
        assert_eq!(value(&got, &at, domain), value(&wanted, &at, domain), "at {at:?}\n{got:?}");
    }
}

/// The sum by each method, used on every part that it takes. `ran` records the methods that took some part.
fn by_each_method(expr: &Expr, over: &[Var], domain: &Domain, ran: &Coverage) -> Vec<Expansion> {
    let budget = &unlimited();
    let model = Model::compile(expr, over, domain, budget).unwrap();
    let context = Context { to_beat: 1e7, effort: 1e7, portfolio: &AllMethods };
    let planned = |planner: Planner, part: &Model| {
        let plan = planner(part, context, budget).unwrap().filter(|plan| plan.cost < 1e7)?;
        assert!(METHOD_NAMES.contains(&plan.name));
        Some((plan.name, (plan.run)().unwrap()))
    };
    let searched = |part: &Model| Some(("search", search::sum(part, f64::INFINITY, budget).unwrap()?));
    let by = |planner: Option<Planner>| {
        let sum_part = |part: &Model| match planner.map_or_else(|| searched(part), |it| planned(it, part)) {
            Some((name, sum)) => {
                ran.record(name);
                Ok(sum)
            }
            None => methods::sum(part.clone(), budget),
        };
        reduce::sum_by_parts(model.clone(), &sum_part, budget).unwrap()
    };
    methods::METHODS.iter().map(|method| Some(method.plan)).chain([None]).map(by).collect()
}

/// Holds every method to one sum over all the variables. The `required` ones must not decline.
#[track_caller]
fn assert_methods_give(wanted: &Poly, expr: &Expr, domain: &Domain, required: &[&str]) {
    let ran = Coverage::default();
    for got in by_each_method(expr, &expr.variables(), domain, &ran) {
        assert_eq!(got.as_poly().as_ref(), Some(wanted));
    }
    ran.assert_at_least(1, required);
}

fn solutions(expr: &Expr, shown: &[Var], domain: &Domain) -> Vec<Vec<i64>> {
    let all: BTreeSet<Var> = expr.variables().into_iter().chain(shown.iter().cloned()).collect();
    let all = assignments(&all.into_iter().collect::<Vec<_>>(), domain);
    let found = all.iter().filter(|at| !value(expr, at, domain).is_zero());
    found.map(|at| shown.iter().map(|var| at[var]).collect()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn listed(solver: &mut Solver) -> Vec<Vec<i64>> {
    let mut found = Vec::new();
    let keep = |solution: &[i64]| {
        found.push(solution.to_vec());
        ControlFlow::Continue(())
    };
    assert!(solver.each(&unlimited(), keep).unwrap());
    found
}

/// The rows and columns of a square, and its boxes if they have a size.
fn square(n: usize, box_size: Option<usize>) -> Vec<Vec<usize>> {
    let mut kinds: Vec<Vec<usize>> =
        vec![(0..n * n).map(|i| i / n).collect(), (0..n * n).map(|i| i % n).collect()];
    kinds.extend(box_size.map(|b| (0..n * n).map(|i| i / n / b * b + i % n / b).collect()));
    let units = |kind: Vec<usize>| (0..n).map(move |unit| (0..n * n).filter(|&i| kind[i] == unit).collect());
    kinds.into_iter().flat_map(units).collect()
}

fn pairs(group: &[usize]) -> Vec<(usize, usize)> {
    (0..group.len()).flat_map(|i| group[i + 1..].iter().map(move |&b| (group[i], b))).collect()
}

fn pairwise(groups: &[Vec<usize>]) -> Vec<Expr> {
    groups.iter().flat_map(|group| pairs(group)).map(|(a, b)| differ(a, b)).collect()
}

fn sudoku(givens: &str) -> Expr {
    let digits =
        givens.chars().enumerate().filter_map(|(cell, digit)| Some((cell, digit.to_digit(10)?.into())));
    let givens = digits.map(|(cell, digit)| within(cell, digit, digit));
    Expr::product(pairwise(&square(9, Some(3))).into_iter().chain(givens))
}

/// Trying each assignment would take far more steps.
fn count_within(steps: u64, expr: &Expr, domain: &Domain) -> String {
    let count = count(expr, &expr.variables(), domain, &unlimited().allowing(steps)).unwrap();
    count.as_poly().and_then(|count| count.as_int()).unwrap().to_string()
}
