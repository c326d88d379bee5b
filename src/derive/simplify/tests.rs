//! Every step held against brute force, and against the grounds that it names.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::algebra::testing::{
    assert_same_function, assignments, deltas, expressions, seeded, symbol, value, variables,
    with_comparisons,
};
use crate::algebra::{Comparison, Connective, Node, Operand, Poly, Relation, Sign, ValueSet, Var};
use crate::derive::parts::part_at;
use crate::derive::testing::{FINE, assert_chain, assert_sound, derive, differ, expanded, sigma, text};
use crate::derive::trace::TraceStep;

fn ekd_count(expr: &Expr) -> usize {
    text(expr).matches('δ').count()
}

/// Formulas over so few conditions that they repeat, which is what the laws of logic feed on.
fn formulas() -> impl Strategy<Value = Expr> {
    use Connective::*;
    let relations = vec![Relation::Before, Relation::Before, Relation::NextTo, Relation::Offset(1)];
    let operand = prop_oneof![6 => select(variables()[..3].to_vec()).prop_map(Operand::Var), 1 => Just(Operand::Value(2))];
    let side = operand.clone().prop_map(|operand| match operand {
        Operand::Var(var) => Expr::value_of(var),
        Operand::Value(value) => Expr::int(value),
    });
    let comparison = (select(&Comparison::ALL[2..]), side.clone(), side)
        .prop_map(|(how, left, right)| Expr::new(Node::Compare(how, [left, right])));
    let relation = (select(relations), prop::collection::vec(operand, 2));
    let atom = prop_oneof![4 => deltas(), 1 => comparison, 2 => relation.prop_map(|(how, all)| Expr::new(Node::Relation(how, all)))];
    prop::collection::vec(atom, 2..=4).prop_flat_map(|atoms| {
        select(atoms).prop_recursive(3, 12, 3, |inner| {
            let connectives =
                vec![(Not, 1), (And, 2), (Or, 2), (Or, 3), (Xor, 2), (Implies, 2), (Iff, 2), (ExactlyOne, 3)];
            let signed = (select(vec![Sign::Plus, Sign::Minus]), inner.clone());
            prop_oneof![
                2 => inner.clone().prop_map(Expr::complement),
                3 => prop::collection::vec(inner.clone(), 2..=3).prop_map(Expr::product),
                1 => prop::collection::vec(signed, 2..=3).prop_map(Expr::signed_sum),
                5 => (select(connectives), prop::collection::vec(inner, 3))
                    .prop_map(|((how, n), all)| Expr::new(Node::Logic(how, all[..n].to_vec()))),
            ]
        })
    })
}

fn polynomials() -> impl Strategy<Value = Expr> {
    let leaf = prop_oneof![
        3 => (-2..4).prop_map(|n| Expr::poly(Poly::k_minus(n))),
        3 => (0..4).prop_map(Expr::int),
        2 => select(vec!["v", "w"]).prop_map(|name| Expr::poly(symbol(name))),
    ];
    leaf.prop_recursive(3, 10, 3, |inner| {
        let signed = (select(vec![Sign::Plus, Sign::Minus]), inner.clone());
        prop_oneof![
            2 => prop::collection::vec(signed, 1..=3).prop_map(Expr::signed_sum),
            2 => prop::collection::vec(inner.clone(), 2..=3).prop_map(Expr::product),
            1 => (inner, 0..=3u8).prop_map(|(base, n)| Expr::new(Node::Power(base, n.into()))),
        ]
    })
}

fn all_kinds() -> impl Strategy<Value = Expr> {
    let term = (polynomials(), deltas()).prop_map(|(weight, delta)| Expr::product([weight, delta]));
    prop_oneof![
        5 => formulas(),
        3 => expressions(true),
        1 => with_comparisons(),
        1 => prop::collection::vec(deltas().prop_map(Expr::complement), 1..4)
            .prop_map(|factors| expanded(&Expr::product(factors), &Domain::Symbolic)),
        1 => prop::collection::vec(term, 1..4).prop_map(Expr::sum),
    ]
}

/// Checks that the grounds are parts of the line, and that those of a condition that goes settle it alone.
#[track_caller]
fn assert_grounded(step: &TraceStep, domain: &Domain) {
    let Detail::Grounds(grounds) = &step.detail else { return };
    let line = text(&step.before);
    for part in grounds.holding.iter().chain(&grounds.failing) {
        assert!(line.contains(&text(part)), "{} is not in {line}", text(part));
    }
    if matches!(step.rule, Rule::KnownValue | Rule::SubtractSets) {
        return;
    }
    let marked =
        part_at(&step.before, &[&step.places[0].path[..], &step.places[0].children].concat()).unwrap();
    let domain = if grounds.declared { domain } else { &Domain::up_to(4) };
    let cases = assignments(&step.before.variables(), domain);
    let is_true = |part: &Expr, at| value(part, at, domain) != 0.into();
    let fit = cases.iter().filter(|at| {
        grounds.holding.iter().all(|part| is_true(part, at))
            && !grounds.failing.iter().any(|part| is_true(part, at))
    });
    let truths: Vec<bool> = fit.map(|at| is_true(marked, at)).collect();
    assert!(
        truths.windows(2).all(|pair| pair[0] == pair[1]),
        "{grounds:?} leave {} open in {line}",
        text(marked)
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn steps_keep_the_value_name_their_grounds_and_add_no_ekd(expr in all_kinds(), declared in any::<bool>()) {
        let (domain, tried) = if declared { (Domain::up_to(3), 3) } else { (Domain::Symbolic, 4) };
        let [coarse, fine] = [Window::ALL, FINE].map(|window| derive(trace_simplify, &expr, &domain, window));
        assert_sound(&coarse, &expr, &Domain::up_to(tried));
        assert_chain(&fine.steps, &flatten(&expr, &Budget::unlimited()).unwrap(), &|_| true);
        for step in &fine.steps {
            assert_grounded(step, &Domain::up_to(tried));
        }
        prop_assert_eq!(&fine.result, &coarse.result);
        prop_assert!(ekd_count(&coarse.result) <= ekd_count(&expr));
        prop_assert!(derive(trace_simplify, &coarse.result, &domain, Window::ALL).steps.is_empty());
    }

    #[test]
    fn all_laws_at_once_keep_the_value_and_add_no_ekd(expr in prop_oneof![4 => all_kinds(), 1 => polynomials()]) {
        let domain = Domain::up_to(3);
        let budget = Budget::unlimited();
        let line = flatten(&expr, &budget).unwrap();
        let result = bulk::simplify(&line, &mut Context::new(&expr, &domain, &budget)).unwrap();
        assert_same_function(&result, &expr, &domain);
        prop_assert!(ekd_count(&result) <= ekd_count(&expr));
    }

    #[test]
    fn polynomials_stay_the_same_and_factoring_ends_where_factor_does(expr in polynomials()) {
        let domain = Domain::Symbolic;
        let budget = Budget::unlimited();
        let start = flatten(&expr, &budget).unwrap();
        let wanted = expanded(&expr, &domain);
        let is_right = |line: &Expr| expanded(line, &domain) == wanted;
        let simplified = derive(trace_simplify, &expr, &domain, Window::ALL);
        prop_assert_eq!(assert_chain(&simplified.steps, &start, &is_right), text(&simplified.result));
        let poly = expand(&expr, &domain, &budget).unwrap().as_poly().unwrap();
        let steps = derive(trace_factor, &expr, &domain, Window::ALL).steps;
        prop_assert_eq!(assert_chain(&steps, &start, &is_right), text(&factorization(&poly, &budget).unwrap().expr()));
    }
}

#[test]
fn values_spread_along_long_products() {
    let n = 2000;
    let budget = Budget::unlimited();
    let chain = Expr::product((0..n).map(|i| Expr::same(&sigma(i), &sigma(i + 1))));
    assert_eq!(ekd_count(&simplify(&chain, &Domain::Symbolic, &budget).unwrap()), 1);
    // With two values, the last variable of a path settles all the others, from the back.
    let last = Expr::within(Var::Sigma(n), ValueSet::of([1]));
    let path = Expr::product((0..n).map(|i| differ(i, i + 1)).chain([last]));
    assert_eq!(ekd_count(&simplify(&path, &Domain::up_to(2), &budget).unwrap()), 2);
}
