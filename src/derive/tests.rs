//! Every step of every kind of derivation, held against brute force.

use proptest::prelude::*;
use proptest::sample::subsequence;

use super::*;
use crate::algebra::testing::{assignments, deltas, expressions, seeded, value, variables};
use crate::algebra::{Connective, Domain, Ekd, Node, Operand, Poly, ValueSet, Var, expand};
use crate::budget::Budget;
use crate::document::math::Written;
use crate::document::{Bare, Printer};

type Method = fn(&Expr, &Domain, Window, &Budget) -> crate::algebra::Result<Derivation>;

const FIRST_STEPS: Window = Window { from: 1, steps: 25 };

fn derive(method: Method, expr: &Expr, domain: &Domain, window: Window) -> Derivation {
    method(expr, domain, window, &Budget::unlimited()).unwrap()
}

fn expanded(expr: &Expr, domain: &Domain) -> Expr {
    let budget = Budget::unlimited();
    expand(expr, domain, &budget).unwrap().to_expr(&budget).unwrap()
}

fn text(expr: &Expr) -> String {
    Printer { naming: &Bare, budget: &Budget::unlimited() }.expr(expr).unwrap()
}

/// The steps form a chain from the start to the result, and each keeps the value.
#[track_caller]
fn assert_sound(derivation: &Derivation, start: &Expr, domain: &Domain) {
    let mut free = start.variables();
    if let Node::SumOver(_, summed, _) = start.node() {
        free.retain(|var| !summed.contains(var));
    }
    let cases = assignments(&free, domain);
    let values = |expr: &Expr| cases.iter().map(|at| value(expr, at, domain)).collect::<Vec<_>>();
    let wanted = values(start);
    let mut line = flatten(start, &Budget::unlimited()).unwrap();
    for step in &derivation.steps {
        assert_eq!(text(&step.before), text(&line), "before {:?}", step.rule);
        assert_ne!(step.before, step.after, "{:?}", step.rule);
        assert_changes_only_its_place(step);
        assert_eq!(values(&step.after), wanted, "{:?} gave {}", step.rule, text(&step.after));
        line = step.after.clone();
    }
    assert!(derivation.omitted != Omitted::Nothing || line == derivation.result);
    assert_eq!(values(&derivation.result), wanted);
}

/// The text before the first mark and after the last stays, apart from signs and brackets.
#[track_caller]
fn assert_changes_only_its_place(step: &Step) {
    let mut place = step.place.clone();
    // These mark the cause, and change the sum or the call that holds it.
    match step.rule {
        Rule::DeleteAndContract => place.path.truncate(place.path.len().saturating_sub(2)),
        Rule::KnownTruth | Rule::JoinSets | Rule::Absorb => place.children.clear(),
        _ => {}
    }
    let printer = Printer { naming: &Bare, budget: &Budget::unlimited() };
    let Written { text: before, marks, .. } = printer.marked(&step.before, &[place]).unwrap().written(false);
    let bare = |text: &str| text.replace([' ', '(', ')', '*', '+', '-'], "");
    let (head, tail) = (bare(&before[..marks[0].start]), bare(&before[marks[marks.len() - 1].end..]));
    let after = bare(&text(&step.after));
    assert!(after.starts_with(&head) && after.ends_with(&tail), "{:?}: {before} became {after}", step.rule);
}

fn ekd_count(expr: &Expr) -> usize {
    text(expr).matches('δ').count()
}

fn sigma(n: u64) -> Operand {
    Operand::Var(Var::Sigma(n))
}

fn differ(a: u64, b: u64) -> Expr {
    Expr::same(&sigma(a), &sigma(b)).complement()
}

fn total(body: Expr) -> Expr {
    let vars = body.variables();
    Expr::new(Node::SumOver(body, vars, Box::default()))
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
            assert_sound(&derive(method, &expr, &domain, FIRST_STEPS), &expr, &domain);
            prop_assert_eq!(derive(method, &expr, &domain, Window::ALL).result, expanded(&expr, &domain));
        }
    }

    #[test]
    fn every_method_gives_the_sum(
        (body, over) in prop_oneof![(products(true), Just(Domain::up_to(3))), (products(false), Just(Domain::Symbolic))],
        vars in subsequence(variables(), 1..=4),
    ) {
        let (sum, domain) = (Expr::new(Node::SumOver(body, vars, over.into())), Domain::up_to(3));
        for method in [trace, trace_contraction, trace_subsets] {
            assert_sound(&derive(method, &sum, &domain, Window { from: 1, steps: 12 }), &sum, &domain);
            prop_assert_eq!(derive(method, &sum, &domain, Window::ALL).result, expanded(&sum, &domain));
        }
    }

    #[test]
    fn a_window_shows_part_of_the_whole(expr in products(false), from in 1..12usize, steps in 1..5usize) {
        for method in [trace, expand_steps, trace_simplify] {
            let whole = derive(method, &expr, &Domain::Symbolic, Window::ALL);
            let part = derive(method, &expr, &Domain::Symbolic, Window { from, steps });
            let lines = |steps: &[Step]| steps.iter().map(|step| step.after.clone()).collect::<Vec<_>>();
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

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn simplifying_keeps_the_value_and_adds_no_ekd(
        expr in prop_oneof![expressions(true), products(true), products(false).prop_map(|p| expanded(&p, &Domain::Symbolic))],
        declared in any::<bool>(),
    ) {
        let (domain, tried) = if declared { (Domain::up_to(3), 3) } else { (Domain::Symbolic, 4) };
        let derivation = derive(trace_simplify, &expr, &domain, FIRST_STEPS);
        assert_sound(&derivation, &expr, &Domain::up_to(tried));
        prop_assert!(ekd_count(&derivation.result) <= ekd_count(&expr));
        prop_assert!(derive(trace_simplify, &derivation.result, &domain, Window::ALL).steps.is_empty());
    }
}

#[test]
fn every_method_gives_the_polynomial_of_the_square() {
    let wanted = Expr::poly(Poly::new([0, -3, 6, -4, 1].map(Into::into)));
    for method in [trace, trace_contraction, trace_subsets] {
        let derivation = derive(method, &total(cycle(4)), &Domain::Symbolic, Window::ALL);
        assert_sound(&derivation, &total(cycle(4)), &Domain::up_to(3));
        assert_eq!((&derivation.result, derivation.omitted), (&wanted, Omitted::Nothing));
    }
}

#[test]
fn the_table_of_subsets_outlasts_the_steps() {
    let derivation = derive(trace_subsets, &total(cycle(20)), &Domain::Symbolic, Window::ALL);
    assert_eq!(derivation.omitted, Omitted::TooLong(0));
    // Fewer than all edges of a cycle form a forest, which has one component less for each edge.
    let row = &derivation.table[3];
    assert_eq!((row.subsets.to_string(), text(&row.contribution)), ("1140".into(), "-1140 k^17".into()));
}

#[test]
fn long_products_are_simplified_without_steps() {
    let (n, budget) = (2000, Budget::unlimited());
    let chain = Expr::product((0..n).map(|i| Expr::same(&sigma(i), &sigma(i + 1))));
    assert_eq!(ekd_count(&simplify(&chain, &Domain::Symbolic, &budget).unwrap()), 1);
    // With two values, the last variable of a path settles all the others, from the back.
    let last = Expr::within(Var::Sigma(n), ValueSet::of([1]));
    let path = Expr::product((0..n).map(|i| differ(i, i + 1)).chain([last]));
    assert_eq!(ekd_count(&simplify(&path, &Domain::up_to(2), &budget).unwrap()), 2);
}

#[test]
fn the_manual_lists_every_rule() {
    let manual = include_str!("../../docs/derivations.md");
    for rule in Rule::ALL {
        let row = format!("| {} | {} | `{}` |", rule.name(), rule.about(), rule.example());
        assert!(manual.contains(&row), "missing: {row}");
    }
}

/// `δ` of one-letter variables, with a set unless `values` is empty.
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
    let marked = |step: &Step| {
        let marked = printer.marked(&step.before, std::slice::from_ref(&step.place)).unwrap();
        let Written { text: before, marks, .. } = marked.written(false);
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

#[test]
fn simplifying_finds_the_short_form() {
    let product = |factors: &[Expr]| Expr::product(factors.iter().cloned());
    let or = |a, b| Expr::new(Node::Logic(Connective::Or, vec![a, b]));
    let (ab, two) = (delta("ab", &[]), Expr::int(2));
    for (expr, wanted) in [
        (not("a", &[1]), "δ a {2, 3}"),
        (product(&[delta("a", &[1, 2]), not("a", &[2]), not("bc", &[])]), "δ a {1} (1 - δ b c)"),
        (Expr::sum([1, 2, 3].map(|value| delta("a", &[value]))), "1"),
        (product(&[not("ab", &[]), Expr::new(Node::Power(not("ba", &[]), 3.into()))]), "1 - δ a b"),
        (product(&[delta("a", &[1]), delta("b", &[2]), not("ab", &[])]), "δ a {1} δ b {2}"),
        (
            product(&[ab.clone(), Expr::sum([ab.clone(), product(&[delta("ac", &[]), not("ab", &[])])])]),
            "δ a b",
        ),
        (product(&[ab.clone(), delta("bc", &[]), not("ac", &[])]), "0"),
        (Expr::sum([product(&[two.clone(), ab.clone()]), product(&[two, not("ab", &[])])]), "2"),
        (Expr::sum([1, 2].map(|value| product(&[ab.clone(), delta("c", &[value])]))), "δ a b δ c {1, 2}"),
        (product(&[delta("a", &[1]), or(delta("a", &[2]), delta("bc", &[]))]), "δ a {1} δ b c"),
    ] {
        assert_eq!(text(&simplify(&expr, &Domain::up_to(3), &Budget::unlimited()).unwrap()), wanted);
    }
}
