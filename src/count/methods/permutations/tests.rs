//! Both methods against brute force, and against published counts that brute force cannot reach.

use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{rooks, seating};
use crate::algebra::testing::{assignments, seeded, value};
use crate::algebra::{Domain, Ekd, Expr, Node, Operand, Poly, Relation, ValueSet, Var};
use crate::budget::Budget;
use crate::constraint::Model;
use crate::count::methods::AllMethods;
use crate::count::methods::plan::{Context, Planner};

fn differing(count: u64, factors: impl IntoIterator<Item = Expr>) -> Expr {
    let all = Expr::new(Node::Distinct((0..count).map(|i| Operand::Var(Var::Sigma(i))).collect()));
    Expr::product(factors.into_iter().chain([all]))
}

fn at(var: u64, values: impl IntoIterator<Item = u64>) -> Expr {
    Expr::within(Var::Sigma(var), ValueSet::of(values.into_iter().map(|value| value as i64)))
}

fn related(relation: Relation, a: u64, b: u64) -> Expr {
    Expr::new(Node::Relation(relation, [a, b].map(|i| Operand::Var(Var::Sigma(i))).into()))
}

fn by(method: Planner, expr: &Expr, domain: &Domain) -> Option<Poly> {
    let budget = Budget::unlimited();
    let part = Model::compile(expr, &expr.variables(), domain, &budget).unwrap();
    let plan =
        method(&part, Context { to_beat: f64::INFINITY, effort: 1e7, portfolio: &AllMethods }, &budget)
            .unwrap();
    plan.map(|plan| (plan.run)().unwrap().as_poly().unwrap())
}

fn by_brute_force(expr: &Expr, domain: &Domain) -> Poly {
    Poly::int(assignments(&expr.variables(), domain).iter().map(|at| value(expr, at, domain)).sum::<BigInt>())
}

/// With the method left to choose, and too few steps for one that does not suit.
#[track_caller]
fn assert_counts(expr: &Expr, k: u64, wanted: impl Into<BigInt>) {
    let budget = Budget::unlimited();
    let sum = crate::count::sum(expr, &expr.variables(), &Domain::up_to(k), &budget.allowing(10_000_000));
    assert_eq!(sum.unwrap().as_poly(), Some(Poly::int(wanted)));
}

fn weighted(test: impl Strategy<Value = Expr>) -> impl Strategy<Value = Expr> {
    (test, 0..4, -3..4).prop_map(|(test, kind, weight)| match kind {
        0 => test,
        1 => Expr::sum([Expr::int(weight), test]),
        _ => test.complement(),
    })
}

fn places() -> impl Strategy<Value = Vec<Expr>> {
    let place = (0..4u64, subsequence(vec![1, 2, 3, 4, 5], 1..=4)).prop_map(|(var, values)| at(var, values));
    prop::collection::vec(weighted(place), 0..5)
}

fn orders() -> impl Strategy<Value = Vec<Expr>> {
    let relations = select(vec![
        Relation::Before,
        Relation::Before,
        Relation::NextTo,
        Relation::Offset(1),
        Relation::Offset(-2),
    ]);
    let pair = (relations, subsequence(vec![0, 1, 2, 3], 2).prop_shuffle());
    prop::collection::vec(weighted(pair.prop_map(|(relation, v)| related(relation, v[0], v[1]))), 1..4)
}

fn domains() -> impl Strategy<Value = Domain> {
    let scales =
        [&[1, 3, 5, 7][..], &[1, 2, 4, 5, 6]].map(|scale| Domain::Scale(ValueSet::of(scale.to_vec())));
    select([3, 4, 5, 6].map(Domain::up_to).into_iter().chain(scales).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn rooks_add_up_any_weights_on_places(places in places(), domain in domains()) {
        let expr = differing(4, places);
        let (sum, in_k) = (by(rooks::plan, &expr, &domain), by(rooks::plan, &expr, &Domain::Symbolic));
        prop_assume!(sum.is_some() && in_k.is_some());
        prop_assert_eq!(sum, Some(by_brute_force(&expr, &domain)));
        let five = Domain::up_to(5);
        prop_assert_eq!(five.fix_k(in_k.unwrap(), &Budget::unlimited()), Ok(by_brute_force(&expr, &five)));
    }

    #[test]
    fn seating_adds_up_whatever_it_takes_on(places in places(), orders in orders(), domain in domains()) {
        let expr = differing(4, places.into_iter().chain(orders));
        let sum = by(seating::plan, &expr, &domain);
        prop_assume!(sum.is_some());
        prop_assert_eq!(sum, Some(by_brute_force(&expr, &domain)));
    }
}

#[test]
fn derangements_and_menages_follow_their_formulas() {
    let n = 60;
    let deranged = differing(n, (0..n).map(|i| at(i, [i + 1]).complement()));
    assert_counts(&deranged, n, (1..=n).fold(BigInt::from(1), |fewer, i| fewer * i + (-1i64).pow(i as u32)));
    // Lucas's recurrence, from the counts for 2 and 3 couples.
    let step = |(before, last): (BigInt, BigInt), i: u64| {
        let next = (&last * (i * (i - 2)) + before * i - 4 * (-1i64).pow(i as u32)) / (i - 2);
        (last, next)
    };
    let seated = differing(n, (0..n).map(|i| at(i, [i + 1, (i + 1) % n + 1]).complement()));
    assert_counts(&seated, n, (4..=n).fold((0.into(), 1.into()), step).1);
}

#[test]
fn orders_have_their_published_counts() {
    // Standard Young tableaux of a 6×6 square, OEIS A039622.
    let across = (0..36).filter(|v| v % 6 > 0).map(|v| related(Relation::Before, v - 1, v));
    let down = (6..36).map(|v| related(Relation::Before, v - 6, v));
    assert_counts(&differing(36, across.chain(down)), 36, 1_671_643_033_734_960u64);
    // Alternating permutations, A000111.
    let zigzag = (0..19).map(|i| related(Relation::Before, i + i % 2, i + 1 - i % 2));
    assert_counts(&differing(20, zigzag), 20, 370_371_188_237_525u64);
    // Hertzsprung's kings, A002464.
    let apart = (0..11).map(|i| related(Relation::NextTo, i, i + 1).complement());
    assert_counts(&differing(12, apart), 12, 63_779_034);
}

#[test]
fn values_too_large_to_name_are_no_cells() {
    let named = Expr::delta(Ekd::new([Var::Sigma(0)], Some(ValueSet::range(1, i64::MAX))));
    assert_eq!(by(rooks::plan, &differing(2, [named]), &Domain::up_to(i64::MAX as u64 + 5)), None);
}
