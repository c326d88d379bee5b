//! Every step of every kind of derivation, held against brute force.

use proptest::prelude::*;
use proptest::sample::subsequence;

use super::testing::*;
use super::*;
use crate::algebra::testing::{
    assert_same_function, deltas, expressions, seeded, variables, weighted_expressions, with_comparisons,
};
use crate::algebra::{Connective, Domain, Ekd, Expr, Node, Poly, ValueSet, Var};
use crate::budget::Budget;
use crate::document::math::Written;
use crate::document::{Bare, Printer};

const FIRST_STEPS: Window = Window { steps: 25, ..Window::ALL };
const FIRST_FINE_STEPS: Window = Window { steps: 25, ..FINE };

/// Checks that the text before the first mark and after the last stays, apart from signs and brackets.
#[track_caller]
fn assert_changes_only_its_places(step: &TraceStep) {
    let places = step.places.clone();
    let printer = Printer { naming: &Bare, budget: &Budget::unlimited() };
    let Written { text: before, marks, .. } = printer.marked(&step.before, &places).unwrap().written(false);
    let bare = |text: &str| text.replace([' ', '(', ')', '*', '+', '-'], "");
    let head = bare(&before[..marks[0].start]);
    let tail = bare(&before[marks[marks.len() - 1].end..]);
    let after = bare(&text(&step.after));
    assert!(after.starts_with(&head) && after.ends_with(&tail), "{:?}: {before} became {after}", step.rule);
}

/// Returns the expression with all that commutes written from right to left.
fn reversed(expr: &Expr) -> Expr {
    let mut node = expr.node().map(reversed);
    match &mut node {
        Node::Delta(ekd, _) => ekd.vars.reverse(),
        Node::Distinct(operands) => operands.reverse(),
        Node::Sum(terms) => terms.reverse(),
        Node::Logic(Connective::Implies, _) => {}
        Node::Product(parts) | Node::Logic(_, parts) => parts.reverse(),
        _ => {}
    }
    Expr::new(node)
}

fn cycle(n: u64) -> Expr {
    Expr::product((0..n).map(|i| differ(i, (i + 1) % n)))
}

/// Products rich in `1 - δ`, with any other factors among them.
fn products(numeric: bool) -> impl Strategy<Value = Expr> {
    let literal = prop_oneof![3 => deltas().prop_map(Expr::complement), 1 => deltas()];
    (prop::collection::vec(literal, 1..6), prop::option::weighted(0.4, expressions(numeric)))
        .prop_map(|(literals, other)| Expr::product(literals.into_iter().chain(other)))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn multiplying_out_ends_at_the_expansion(expr in expressions(true)) {
        let domain = Domain::up_to(3);
        for method in [trace, expand_steps] {
            for window in [Window { steps: 8, ..Window::ALL }, FIRST_FINE_STEPS] {
                let trace = derive(method, &expr, &domain, window);
                assert_sound(&trace, &expr, &domain);
                prop_assert_eq!(trace.result, expanded(&expr, &domain));
            }
        }
        for window in [FIRST_STEPS, FIRST_FINE_STEPS] {
            for step in derive(trace, &expr, &domain, window).steps {
                assert_changes_only_its_places(&step);
            }
        }
    }

    #[test]
    fn the_canonical_form_keeps_the_value_and_ignores_order(expr in expressions(true)) {
        assert_same_function(&key(&expr), &expr, &Domain::up_to(3));
        prop_assert_eq!(canonical(&reversed(&expr)), canonical(&expr));
    }

    #[test]
    fn every_method_carries_symbols(
        weights in weighted_expressions(false),
        edges in prop::collection::vec(deltas().prop_map(Expr::complement), 0..3),
        over in prop_oneof![Just(Domain::up_to(3)), Just(Domain::Symbolic)],
    ) {
        let body = Expr::product(weights.factors().iter().cloned().chain(edges));
        let domain = Domain::up_to(3);
        let window = Window { steps: 12, ..Window::ALL };
        assert_sound(&derive(trace, &body, &domain, window), &body, &domain);
        let sum = Expr::new(Node::SumOver(body.clone(), body.variables(), over.into()));
        for method in [trace_sum, contraction, trace_subsets] {
            assert_sound(&derive(method, &sum, &domain, window), &sum, &domain);
        }
    }

    #[test]
    fn every_method_gives_the_sum(
        (body, over) in prop_oneof![(products(true), Just(Domain::up_to(3))), (products(false), Just(Domain::Symbolic))],
        vars in subsequence(variables(), 1..=4),
    ) {
        let sum = Expr::new(Node::SumOver(body, vars, over.into()));
        let domain = Domain::up_to(3);
        for method in [trace_sum, contraction, trace_subsets] {
            for window in [Window { steps: 12, ..Window::ALL }, Window { steps: 12, ..FINE }] {
                assert_sound(&derive(method, &sum, &domain, window), &sum, &domain);
            }
        }
    }

    #[test]
    fn steps_with_comparisons_are_sound(
        expr in with_comparisons(),
        edges in prop::collection::vec(subsequence(variables(), 2), 1..3),
    ) {
        let domain = Domain::up_to(3);
        let window = Window { steps: 6, ..Window::ALL };
        let steps = derive(trace, &expr, &domain, window);
        assert_sound(&steps, &expr, &domain);
        prop_assert_eq!(steps.result, expanded(&expr, &domain));
        let edges = edges.into_iter().map(|ends| Expr::delta(Ekd::new(ends, None)).complement());
        let body = Expr::product(edges.chain(expr.factors().iter().cloned()));
        let sum = Expr::new(Node::SumOver(body, variables(), domain.clone().into()));
        for method in [trace_sum, contraction, trace_subsets] {
            assert_sound(&derive(method, &sum, &domain, window), &sum, &domain);
        }
    }

    #[test]
    fn edges_among_other_factors_are_contracted(
        edges in prop::collection::vec(subsequence(variables(), 2), 2..7),
        others in prop::collection::vec(prop_oneof![deltas(), deltas().prop_map(Expr::complement)], 0..3),
        vars in subsequence(variables(), 3..=4),
    ) {
        let edges = edges.into_iter().map(|ends| Expr::delta(Ekd::new(ends, None)).complement());
        let sum = Expr::new(Node::SumOver(Expr::product(edges.chain(others)), vars, Box::default()));
        let trace = derive(contraction, &sum, &Domain::Symbolic, Window::ALL);
        assert_sound(&trace, &sum, &Domain::up_to(3));
        prop_assert_eq!(trace.declined, None);
    }

    #[test]
    fn a_window_shows_part_of_the_whole(expr in products(false), from in 1..12usize, steps in 1..5usize) {
        for method in [trace, expand_steps, trace_simplify] {
            let whole = derive(method, &expr, &Domain::Symbolic, Window::ALL);
            let part = derive(method, &expr, &Domain::Symbolic, Window { from, steps, ..Window::ALL });
            let lines = |steps: &[TraceStep]| steps.iter().map(|step| step.after.clone()).collect::<Vec<_>>();
            let wanted: Vec<_> = lines(&whole.steps).into_iter().skip(from - 1).take(steps).collect();
            prop_assert_eq!(lines(&part.steps), wanted);
            prop_assert_eq!(&part.result, &whole.result);
            if let Omitted::Steps(left) = part.omitted {
                let passed: usize = part.steps.iter().map(|step| step.skipped + 1).sum();
                prop_assert_eq!(passed + left, whole.steps.len());
            }
        }
    }
}

#[test]
fn every_method_gives_the_polynomial_of_the_square() {
    let square = total(cycle(4), Domain::Symbolic);
    let wanted = Expr::poly(Poly::new([0, -3, 6, -4, 1].map(Into::into)));
    for method in [trace_sum, contraction, trace_subsets] {
        let [coarse, fine] =
            [Window::ALL, FINE].map(|window| derive(method, &square, &Domain::Symbolic, window));
        assert!(coarse.steps.len() <= 10 && coarse.steps.len() < fine.steps.len());
        let opened: usize = coarse.steps.iter().map(|step| step.substeps.len().max(1)).sum();
        assert_eq!(opened, fine.steps.len());
        for trace in [coarse, fine] {
            assert_sound(&trace, &square, &Domain::up_to(3));
            assert_eq!(
                (&expanded(&trace.result, &Domain::Symbolic), trace.omitted),
                (&wanted, Omitted::Nothing)
            );
        }
    }
}

#[test]
fn subsets_too_many_to_list_are_still_added_up_by_size() {
    let trace = derive(trace_subsets, &total(cycle(20), Domain::Symbolic), &Domain::Symbolic, Window::ALL);
    // Fewer than all edges of a cycle form a forest, which has one component less for each edge.
    let row = &trace.subsets[3];
    assert_eq!((row.subsets.to_string(), text(&row.contribution)), ("1140".into(), "-1140 k^17".into()));
}

#[test]
fn derangements_have_one_kind_of_subset_for_each_size() {
    // A000166 in the OEIS.
    for (n, wanted) in [(4, 9u64), (7, 1854), (15, 481_066_515_734)] {
        let all_differ = Expr::new(Node::Distinct((1..=n).map(sigma).collect()));
        let moved = (1..=n).map(|i| Expr::within(Var::Sigma(i), ValueSet::of([i as i64])).complement());
        let sum = total(Expr::product([all_differ].into_iter().chain(moved)), Domain::up_to(n));
        let trace = derive(trace_subsets, &sum, &Domain::Symbolic, Window::ALL);
        assert_eq!(
            (trace.result, trace.subsets.len(), trace.steps.len()),
            (Expr::int(wanted), n as usize + 1, 2)
        );
    }
}

#[test]
fn inclusive_clues_and_repeats_go_before_anything_is_multiplied_out() {
    let clues =
        Expr::product([not("ab", &[]), not("bc", &[]), not("ba", &[]), delta("a", &[1]), delta("b", &[2])]);
    let steps = derive(expand_steps, &clues, &Domain::Symbolic, Window::ALL).steps;
    assert_eq!(steps[0].rule, Rule::RepeatedFactor);
    assert_eq!(text(&steps[1].after), "δ a {1} δ b {2} (1 - δ b c)");
    assert_same_function(&steps[2].after, &clues, &Domain::up_to(3));
}

/// Returns `δ` of one-letter variables, with a set unless `values` is empty.
fn delta(letters: &str, values: &[i64]) -> Expr {
    let vars = letters.chars().map(|letter| Var::named(&letter.to_string()));
    Expr::delta(Ekd::new(vars, (!values.is_empty()).then(|| ValueSet::of(values.iter().copied()))))
}

fn not(letters: &str, values: &[i64]) -> Expr {
    delta(letters, values).complement()
}

#[test]
fn a_redundant_clue_vanishes_in_five_steps() {
    let clues = Expr::product([delta("a", &[1, 2]), not("a", &[3])]);
    let printer = Printer { naming: &Bare, budget: &Budget::unlimited() };
    let marked = |step: &TraceStep| {
        let Written { text: before, marks, .. } =
            printer.marked(&step.before, &step.places).unwrap().written(false);
        format!("{}: {}", step.rule.name(), &before[marks[0].clone()])
    };
    let shown = |method| {
        derive(method, &clues, &Domain::Symbolic, Window::ALL).steps.iter().map(marked).collect::<Vec<_>>()
    };
    let wanted = [
        "distribute: δ a {1, 2} (1 - δ a {3})",
        "merge: δ a {1, 2} δ a {3}",
        "work out a set: {1, 2}∩{3}",
        "empty set: δ a {}",
        "zero: - 0",
    ];
    assert_eq!(shown(trace), wanted);
    assert_eq!(shown(trace_simplify), ["absorb: (1 - δ a {3})"]);
}
