//! Every function, and every method in turn, against brute force and published counts.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_traits::Zero;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::methods::AllMethods;
use super::methods::plan::{Contest, Planner};
use super::*;
use crate::algebra::testing::{
    Coverage, assert_same_function, assignments, expressions, for_cases, scales, seeded, value, variables,
    weighted_expressions, with_comparisons,
};
use crate::algebra::{
    Comparison, Connective, Ekd, MathError, Node, Operand, Poly, Relation, Sign, ValueSet, expand,
};
use crate::constraint::{AllDifferent, all_different_groups};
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
    let contest = Contest { to_beat: 1e7, effort: 1e7, portfolio: &AllMethods };
    let planned = |planner: Planner, part: &Model| {
        let plan = planner(part, contest, budget).unwrap().filter(|plan| plan.cost < 1e7)?;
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

/// Products on more variables than brute force can take, so that search has to backtrack and use its cache.
fn networks() -> impl Strategy<Value = Expr> {
    let factor = (0..12, subsequence((0..8).collect::<Vec<_>>(), 4).prop_shuffle(), 1..4i64).prop_map(
        |(kind, v, n)| match kind {
            0 => distinct(v),
            1 => within(v[0], n, n + 1),
            2 => Expr::sum([differ(v[0], v[1]).complement(), differ(v[2], v[3])]),
            3 => Expr::new(Node::Logic(Connective::Xor, vec![differ(v[0], v[1]), within(v[2], 1, n)])),
            4 if n == 1 => related(Relation::NextTo, v[0], v[1]).complement(),
            _ => differ(v[0], v[1]),
        },
    );
    prop::collection::vec(factor, 6..22).prop_map(Expr::product)
}

proptest! {
    #![proptest_config(seeded(80))]
    #[test]
    fn the_solver_finds_what_brute_force_does(
        expr in expressions(true),
        shown in subsequence(variables(), 0..=4).prop_shuffle(),
        domain in domains(),
    ) {
        for shown in [shown, variables()] {
            let wanted = solutions(&expr, &shown, &domain);
            let mut solver = Solver::new(&expr, &shown, &domain, &unlimited()).unwrap();
            let possible: Vec<_> = (0..shown.len()).map(|at| ValueSet::of(wanted.iter().map(|s| s[at]))).collect();
            prop_assert_eq!(solver.possible(&unlimited()).unwrap(), possible);
            prop_assert_eq!(solver.first(&unlimited()).unwrap(), wanted.first().map(|s| (s.clone(), wanted.len() == 1)));
            prop_assert_eq!(listed(&mut solver), wanted);
        }
    }

    #[test]
    fn the_traced_search_counts_what_is_left(expr in expressions(true)) {
        let (domain, vars) = (Domain::up_to(3), variables());
        let mut left = solutions(&expr, &vars, &domain);
        let trials = trace_search(&expr, &vars, &domain, &unlimited()).unwrap();
        prop_assert_eq!(trials.len() as i64, left.first().map_or(3, |first| first.iter().sum()));
        for trial in trials {
            let at = vars.iter().position(|var| *var == trial.var).unwrap();
            prop_assert_eq!(&trial.solutions, &left.iter().filter(|s| s[at] == trial.value).count().into());
            left.retain(|s| trial.solutions.is_zero() || s[at] == trial.value);
        }
    }

    #[test]
    fn a_clash_is_minimal(fixed in expressions(true), optional in prop::collection::vec(expressions(true), 0..5)) {
        let domain = Domain::up_to(2);
        let fits = |chosen: &[usize]| {
            let factors = chosen.iter().map(|&at| optional[at].clone()).chain([fixed.clone()]);
            !solutions(&Expr::product(factors), &[], &domain).is_empty()
        };
        let found = clash(std::slice::from_ref(&fixed), &optional, &domain, &unlimited()).unwrap().factors;
        prop_assert_eq!(fits(&found), fits(&(0..optional.len()).collect::<Vec<_>>()));
        prop_assert!((0..found.len()).all(|at| fits(&[&found[..at], &found[at + 1..]].concat())));
    }

    #[test]
    fn equality_goes_by_meaning(a in expressions(true), b in expressions(true), domain in domains()) {
        let expanded = expand(&a, &domain, &unlimited()).unwrap().to_expr(&unlimited()).unwrap();
        let product = Expr::product([a.clone(), b.clone()]);
        for (a, b) in [(&a, &b), (&a, &expanded), (&product, &expanded), (&truth(&a), &truth(&product))] {
            let vars = Expr::product([a.clone(), b.clone()]).variables();
            let same = assignments(&vars, &domain).iter().all(|at| value(a, at, &domain) == value(b, at, &domain));
            prop_assert!(domain == Domain::up_to(0) || equal(a, b, &domain, &unlimited()).unwrap() == same);
        }
    }

    #[test]
    fn equality_for_every_k_sees_one_more_term(a in expressions(false)) {
        let expanded = expand(&a, &Domain::Symbolic, &unlimited()).unwrap().to_expr(&unlimited()).unwrap();
        prop_assert!(equal(&a, &expanded, &Domain::Symbolic, &unlimited()).unwrap());
        let more = Expr::sum([expanded, distinct(0..5)]);
        prop_assert!(!equal(&a, &more, &Domain::Symbolic, &unlimited()).unwrap());
    }
}

/// Groups and sets only, which is all that some methods take.
fn colourings() -> impl Strategy<Value = Expr> {
    let factor = (0..10, subsequence((0..6).collect::<Vec<_>>(), 3).prop_shuffle(), 1..4i64);
    let factor = factor.prop_map(|(kind, v, n)| match kind {
        0 => distinct(v),
        1 => within(v[0], n, n + 1).complement(),
        _ => differ(v[0], v[1]),
    });
    prop::collection::vec(factor, 6..16).prop_map(Expr::product)
}

#[test]
fn every_method_adds_up() {
    let ran = Coverage::default();
    for_cases(80, (expressions(true), subsequence(variables(), 1..=4), domains()), |(expr, over, domain)| {
        for over in [over, variables()] {
            for expr in [expr.clone(), truth(&expr)] {
                for got in by_each_method(&expr, &over, &domain, &ran) {
                    assert_is_sum(&got, &expr, &over, &domain);
                }
            }
            let both = tally(&expr, &over, &domain, &unlimited()).unwrap();
            assert_is_sum(&both.sum, &expr, &over, &domain);
            assert_is_sum(&both.solutions, &truth(&expr), &over, &domain);
            assert_is_sum(
                &count(&expr, &over, &domain, &unlimited()).unwrap(),
                &truth(&expr),
                &over,
                &domain,
            );
        }
    });
    ran.assert_at_least(20, &["terms", "tensors", "transfer matrices", "patterns", "search"]);
    ran.assert_at_least(5, &["cases"]);
}

#[test]
fn no_method_drops_a_symbol() {
    let ran = Coverage::default();
    let cases = (weighted_expressions(false), subsequence(variables(), 1..=4), domains());
    for_cases(60, cases, |(expr, over, domain)| {
        for over in [over, variables()] {
            for got in by_each_method(&expr, &over, &domain, &ran) {
                assert_is_sum(&got, &expr, &over, &domain);
            }
            for got in by_each_method(&expr, &over, &Domain::Symbolic, &ran) {
                assert_is_sum(&got, &expr, &over, &Domain::up_to(3));
            }
        }
        let expanded = crate::algebra::expanded(&expr, &domain, &unlimited()).unwrap();
        assert_same_function(&expanded, &expr, &domain);
        assert_eq!(equal(&expr, &expanded, &Domain::Symbolic, &unlimited()), Ok(true));
        let more = Expr::sum([expanded, Expr::poly(crate::algebra::testing::symbol("v"))]);
        assert_eq!(equal(&expr, &more, &Domain::Symbolic, &unlimited()), Ok(false));
    });
    ran.assert_at_least(20, &["terms", "patterns", "interpolation", "sweep"]);
}

#[test]
fn a_sum_in_k_holds_for_each_k() {
    let ran = Coverage::default();
    for_cases(80, (expressions(false), subsequence(variables(), 0..=4)), |(expr, over)| {
        for got in by_each_method(&expr, &over, &Domain::Symbolic, &ran) {
            [3, 4].into_iter().for_each(|k| assert_is_sum(&got, &expr, &over, &Domain::up_to(k)));
        }
    });
    ran.assert_at_least(20, &["terms", "patterns"]);
}

#[test]
fn every_method_counts_colourings() {
    let ran = Coverage::default();
    for_cases(20, (colourings(), 3..5), |(expr, k)| {
        let (domain, vars) = (Domain::up_to(k), expr.variables());
        let wanted = Poly::int(solutions(&expr, &vars, &domain).len());
        for count in by_each_method(&expr, &vars, &domain, &ran) {
            assert_eq!(count.as_poly(), Some(wanted.clone()));
        }
    });
    ran.assert_at_least(
        5,
        &["clique separators", "palettes", "sweep", "tensors", "transfer matrices", "search"],
    );
}

#[test]
fn the_methods_agree_on_larger_products() {
    let ran = Coverage::default();
    for_cases(20, (networks(), 3..5), |(expr, k)| {
        let (domain, vars) = (Domain::up_to(k), expr.variables());
        let sums = by_each_method(&expr, &vars, &domain, &ran);
        assert!(sums.iter().all(|sum| *sum == sums[0]));
        let found = listed(&mut Solver::new(&expr, &vars, &domain, &unlimited()).unwrap());
        assert!(found.is_sorted_by(|a, b| a < b));
        for count in by_each_method(&truth(&expr), &vars, &domain, &ran) {
            assert_eq!(count.as_poly(), Some(Poly::int(found.len())));
        }
    });
    ran.assert_at_least(10, &["tensors", "transfer matrices", "patterns", "cases", "search"]);
}

#[test]
fn more_than_64_values_work_alike() {
    let (ran, domain, vars) = (Coverage::default(), Domain::up_to(70), variables());
    for_cases(20, expressions(false), |expr| {
        let in_k = sum(&expr, &vars, &Domain::Symbolic, &unlimited()).unwrap().to_expr(&unlimited()).unwrap();
        for got in by_each_method(&expr, &vars, &domain, &ran) {
            assert_same_function(&got.to_expr(&unlimited()).unwrap(), &in_k, &domain);
        }
    });
    ran.assert_at_least(10, &["patterns", "search"]);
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

#[test]
fn published_counts() {
    // OEIS A002860, A107739 and A000170.
    for (n, box_size, wanted) in [(3, None, 12), (4, None, 576), (5, None, 161_280), (4, Some(2), 288)] {
        let rules = Expr::product(square(n, box_size).into_iter().map(distinct));
        assert_eq!(total(&rules, &Domain::up_to(n)), Poly::int(wanted));
    }
    for (n, wanted) in [(3, 0), (4, 2), (6, 4), (8, 92)] {
        let diagonals = pairs(&(0..n).collect::<Vec<_>>())
            .into_iter()
            .map(|(a, b)| related(Relation::Apart((b - a) as i64), a, b).complement());
        assert_eq!(
            total(&Expr::product(diagonals.chain([distinct(0..n)])), &Domain::up_to(n)),
            Poly::int(wanted)
        );
    }
}

#[test]
fn counts_outgrow_machine_words() {
    for (n, k) in [(60, 3), (100, 3), (100, 5)] {
        let cycle = Expr::product((0..n).map(|i| differ(i, (i + 1) % n)));
        let wanted = Poly::int(BigInt::from(k - 1).pow(n as u32) + (k - 1));
        assert_methods_give(
            &wanted,
            &cycle,
            &Domain::up_to(k),
            &["tensors", "palettes", "sweep", "transfer matrices", "patterns", "search"],
        );
    }
}

#[test]
fn hard_squares_have_their_published_count() {
    let both = |a, b| Expr::delta(Ekd::new([sigma(a), sigma(b)], Some(ValueSet::of([1])))).complement();
    let across = (0..49).filter(|v| v % 7 > 0).map(|v| both(v - 1, v));
    let board = Expr::product(across.chain((7..49).map(|v| both(v - 7, v))));
    // OEIS A006506.
    assert_methods_give(
        &Poly::int(1_280_128_950),
        &board,
        &Domain::up_to(2),
        &["tensors", "transfer matrices", "search"],
    );
}

#[test]
fn derangements_of_many_things_follow_their_recurrence() {
    let n = 17;
    let moved = (0..n).map(|i| within(i, i as i64 + 1, i as i64 + 1).complement());
    let wanted = (1..=n as i64).fold(1, |fewer, i| i * fewer + (-1i64).pow(i as u32));
    assert_eq!(total(&Expr::product(moved.chain([distinct(0..n)])), &Domain::up_to(n)), Poly::int(wanted));
}

#[test]
fn an_open_sudoku_has_as_many_solutions_as_are_listed() {
    let puzzle = sudoku("8.........95.......76.........426798...571243...893165......916....3.487....1.532");
    let (vars, domain) = (puzzle.variables(), Domain::up_to(9));
    let found = listed(&mut Solver::new(&puzzle, &vars, &domain, &unlimited()).unwrap());
    assert!(found.len() > 1);
    assert_eq!(total(&puzzle, &domain), Poly::int(found.len()));
}

#[test]
fn the_petersen_graph_has_its_published_polynomial() {
    let edges =
        (0..5).flat_map(|i| [differ(i, (i + 1) % 5), differ(i, i + 5), differ(i + 5, (i + 2) % 5 + 5)]);
    let wanted = [0, -704, 2606, -4305, 4275, -2861, 1353, -455, 105, -15, 1];
    assert_eq!(total(&Expr::product(edges), &Domain::Symbolic), Poly::new(wanted.map(BigInt::from)));
}

#[test]
fn a_hard_sudoku_has_its_one_solution() {
    let puzzle = sudoku("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..");
    let answer = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
    let answer: Vec<i64> = answer.bytes().map(|digit| (digit - b'0').into()).collect();
    let mut solver = Solver::new(&puzzle, &puzzle.variables(), &Domain::up_to(9), &unlimited()).unwrap();
    assert_eq!(solver.first(&unlimited()).unwrap(), Some((answer.clone(), true)));
    assert_eq!(listed(&mut solver), [answer]);
}

#[test]
fn groups_are_found_however_they_are_written() {
    let units = square(9, Some(3));
    let groups = all_different_groups(&pairwise(&units), &unlimited()).unwrap();
    let found: Vec<BTreeSet<Var>> =
        groups.into_iter().map(|group| group.vars.into_iter().collect()).collect();
    assert_eq!(found, units.iter().map(|unit| unit.iter().map(|&i| sigma(i)).collect()).collect::<Vec<_>>());

    let mixed = [distinct(0..3), within(0, 1, 1), differ(0, 3), differ(3, 1), differ(2, 3), differ(4, 4)];
    let wanted = AllDifferent { vars: (0..4).map(sigma).collect(), factors: vec![0, 2, 3, 4] };
    assert_eq!(all_different_groups(&mixed, &unlimited()).unwrap(), [wanted]);
}

#[test]
fn huge_sets_and_domains_are_never_listed() {
    let (k, set) = (BigInt::from(10).pow(30), 99_999_999_999i64);
    let expr = Expr::product([within(0, -5, set), differ(0, 1), within(1, 1, 1).complement()]);
    assert_eq!(total(&expr, &Domain::up_to(k.clone())), Poly::int((&k - 2) * (set - 1) + (&k - 1)));
}

#[test]
fn order_functions_work_across_words() {
    let rising = Expr::product([related(Relation::Before, 0, 1), related(Relation::Offset(70), 1, 2)]);
    let domain = Domain::up_to(200);
    assert_methods_give(&Poly::int(130 * 129 / 2), &rising, &domain, &["search"]);
    let mut solver = Solver::new(&rising, &rising.variables(), &domain, &unlimited()).unwrap();
    let wanted = [(1, 129), (2, 130), (72, 200)].map(|(low, high)| ValueSet::range(low, high));
    assert_eq!(solver.possible(&unlimited()).unwrap(), wanted);
}

#[test]
fn long_products_need_no_deep_stack() {
    let n = 10_000;
    let cycle = Expr::product((0..n).map(|i| differ(i, (i + 1) % n)));
    assert_eq!(total(&cycle, &Domain::up_to(3)), Poly::int(BigInt::from(2).pow(n as u32) + 2));
    let mut solver = Solver::new(&cycle, &cycle.variables(), &Domain::up_to(3), &unlimited()).unwrap();
    assert_eq!(solver.first(&unlimited()).unwrap(), Some(([1, 2].repeat(n / 2), false)));
    assert_eq!(
        total(&distinct(0..n), &Domain::up_to(n)),
        Poly::int((1..=n).map(BigInt::from).product::<BigInt>())
    );
}

#[test]
fn symbols_can_be_compared_but_not_counted() {
    let named = |names: &[&str]| {
        Expr::within(sigma(0), ValueSet::new([], names.iter().map(|&name| name.into()).collect()))
    };
    let same = |a: &Expr, b: &Expr| equal(a, b, &Domain::Symbolic, &unlimited()).unwrap();
    assert!(same(&named(&["Ada", "Ben"]), &Expr::sum([named(&["Ada"]), named(&["Ben"])])));
    assert!(same(&Expr::product([named(&["Ada"]), within(0, 1, 9)]), &Expr::zero()));
    assert!(!same(&named(&["Ada"]), &named(&["Ben"])));
    let counted = count(&named(&["Ada"]), &[sigma(0)], &Domain::up_to(3), &unlimited());
    assert_eq!(counted, Err(MathError::UnknownValue("Ada".into())));
}

#[test]
fn some_things_need_a_number_for_k() {
    for expr in [related(Relation::Before, 0, 1), Expr::sum([Expr::poly(Poly::k()), differ(0, 1)])] {
        let counted = count(&expr, &expr.variables(), &Domain::Symbolic, &unlimited());
        assert!(matches!(counted, Err(MathError::NeedsNumber(_))));
    }
}

#[test]
fn permutations_within_a_band_are_counted_in_few_steps_however_they_are_named() {
    for n in [12, 31, 47] {
        let allowed = |i: usize| (i.saturating_sub(3)..n.min(i + 4)).filter(move |&j| j != i || i % 2 == 1);
        let mut ways = BTreeMap::from([(0u64, BigInt::from(1))]);
        for i in 0..n {
            for (used, count) in std::mem::take(&mut ways) {
                let next = allowed(i).map(|j| used | 1 << j).filter(|&next| next != used);
                for next in next.filter(|next| i < 3 || next >> (i - 3) & 1 == 1) {
                    *ways.entry(next).or_default() += &count;
                }
            }
        }
        let place =
            |i| Expr::within(sigma(7 * i % n), ValueSet::of(allowed(i).map(|j| (5 * j % n + 1) as i64)));
        let expr = Expr::product((0..n).map(place).chain([distinct(0..n)]));
        let got = sum(&expr, &expr.variables(), &Domain::up_to(n as i64), &unlimited().allowing(500_000));
        assert_eq!(got.unwrap().as_poly(), Some(Poly::int(ways.into_values().sum::<BigInt>())));
    }
}

#[test]
fn comparisons_are_counted_and_solved_as_by_brute_force() {
    let (ran, budget) = (Coverage::default(), &unlimited());
    for_cases(
        150,
        (with_comparisons(), subsequence(variables(), 2..=4), scales()),
        |(expr, over, domain)| {
            let all = variables();
            let wanted: BigInt = assignments(&all, &domain).iter().map(|at| value(&expr, at, &domain)).sum();
            for got in by_each_method(&expr, &all, &domain, &ran) {
                assert_eq!(got.as_poly(), Some(Poly::int(wanted.clone())));
            }
            assert_is_sum(&sum(&expr, &over, &domain, budget).unwrap(), &expr, &over, &domain);
            let mut solver = Solver::new(&expr, &all, &domain, budget).unwrap();
            assert_eq!(listed(&mut solver), solutions(&expr, &all, &domain));
        },
    );
    ran.assert_at_least(20, &["terms", "tensors", "patterns", "search"]);
    ran.assert_at_least(5, &["running totals"]);
}

fn weighted(terms: impl IntoIterator<Item = (i64, usize)>) -> Expr {
    Expr::sum(
        terms.into_iter().map(|(weight, at)| Expr::product([Expr::int(weight), Expr::value_of(sigma(at))])),
    )
}

fn equation(left: Expr, right: i64) -> Expr {
    Expr::compare(Comparison::Equal, left, Expr::int(right), &unlimited()).unwrap()
}

/// More variables than the other tests have, so that one running total is reached in many ways.
#[test]
fn different_totals_are_kept_apart() {
    let factor = (0..6, prop::collection::vec((-2..=3i64, 0..6usize), 5), select(&Comparison::ALL[..]), 0..9);
    let factor = factor.prop_map(|(kind, terms, how, n)| {
        let (sum, [a, b]) = (weighted(terms.clone()), [terms[0].1, terms[1].1]);
        let left = match kind {
            0 => sum.modulo(4.into()),
            1 => Expr::sum([sum, Expr::product([weighted([(1, a)]), weighted([(1, 5 - b)])])]),
            2 => Expr::sum(
                terms.iter().map(|&(n, at)| Expr::product([Expr::int(n), differ(at, (at + 2) % 6)])),
            ),
            _ => sum,
        };
        let compared = Expr::new(Node::Compare(how, [left, Expr::int(n)]));
        if kind == 3 { Expr::sum([compared, differ(a, 5 - b)]) } else { compared }
    });
    let ran = Coverage::default();
    for_cases(50, prop::collection::vec(factor, 1..=3).prop_map(Expr::product), |expr| {
        let (vars, domain) = (expr.variables(), Domain::up_to(3));
        let wanted: BigInt = assignments(&vars, &domain).iter().map(|at| value(&expr, at, &domain)).sum();
        for got in by_each_method(&expr, &vars, &domain, &ran) {
            assert_eq!(got.as_poly(), Some(Poly::int(wanted.clone())));
        }
    });
    ran.assert_at_least(8, &["search", "running totals"]);
}

/// Trying each assignment would take far more steps.
fn count_within(steps: u64, expr: &Expr, domain: &Domain) -> String {
    let count = count(expr, &expr.variables(), domain, &unlimited().allowing(steps)).unwrap();
    count.as_poly().and_then(|count| count.as_int()).unwrap().to_string()
}

#[test]
fn a_long_sum_is_counted_by_its_running_total() {
    let (dice, six) = (weighted((0..30).map(|at| (1, at))), Domain::up_to(6));
    // The coefficient of x^100 in (x + … + x^6)^30.
    assert_eq!(count_within(100_000, &equation(dice.clone(), 100), &six), "8153387690862163263471");
    assert_eq!(
        count_within(100_000, &equation(dice.clone().modulo(6.into()), 1), &six),
        6u128.pow(29).to_string()
    );
    assert_eq!(count_within(100_000, &equation(dice, 91), &Domain::Scale(ValueSet::of([1, 3, 5]))), "0");
}

#[test]
fn search_keeps_a_running_total_beside_other_factors() {
    // Words of 40 letters from {1, 2, 3} with no letter twice in a row, and with the sum 80.
    let mut ways = BTreeMap::from([((0, 0), 1u64)]);
    for _ in 0..40 {
        for ((last, total), n) in std::mem::take(&mut ways) {
            (1..=3)
                .filter(|&next| next != last)
                .for_each(|next| *ways.entry((next, total + next)).or_default() += n);
        }
    }
    let wanted: u64 = (1..=3).map(|last| ways[&(last, 80)]).sum();
    let words = Expr::product(
        (0..39).map(|at| differ(at, at + 1)).chain([equation(weighted((0..40).map(|at| (1, at))), 80)]),
    );
    assert_eq!(count_within(10_000_000, &words, &Domain::up_to(3)), wanted.to_string());
}

#[test]
fn puzzles_of_arithmetic_have_their_known_counts() {
    // SEND + MORE = MONEY, with the letters in the order S E N D M O R Y.
    let word = |letters: &'static [usize], sign: i64| {
        letters.iter().rev().zip(0..).map(move |(&at, place)| (sign * 10i64.pow(place), at))
    };
    let sum =
        weighted(word(&[0, 1, 2, 3], 1).chain(word(&[4, 5, 6, 1], 1)).chain(word(&[4, 5, 2, 1, 7], -1)));
    let money = Expr::product([distinct(0..8), equation(sum, 0), within(0, 1, 9), within(4, 1, 9)]);
    let mut solver =
        Solver::new(&money, &money.variables(), &Domain::Scale(ValueSet::range(0, 9)), &unlimited()).unwrap();
    assert_eq!(
        solver.first(&unlimited().allowing(10_000)).unwrap(),
        Some((vec![9, 5, 6, 7, 1, 0, 8, 2], true))
    );

    let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    let magic = lines.map(|line| equation(weighted(line.map(|at| (1, at))), 15));
    assert_eq!(
        count_within(200_000, &Expr::product(magic.into_iter().chain([distinct(0..9)])), &Domain::up_to(9)),
        "8"
    );

    let pairs = (0..8).flat_map(|j| (0..j).map(move |i| (i, j)));
    let diagonals =
        pairs.map(|(i, j)| equation(weighted([(1, i), (-1, j)]).abs(), (j - i) as i64).complement());
    assert_eq!(
        count_within(2_000_000, &Expr::product(diagonals.chain([distinct(0..8)])), &Domain::up_to(8)),
        "92"
    );

    // There are 52 right triangles with whole sides up to 100, and each has its legs in two orders.
    let square = |at| Expr::new(Node::Power(Expr::value_of(sigma(at)), 2.into()));
    let squares =
        Expr::signed_sum([(Sign::Plus, square(0)), (Sign::Plus, square(1)), (Sign::Minus, square(2))]);
    assert_eq!(count_within(5_000_000, &equation(squares, 0), &Domain::up_to(100)), "104");
}

/// A cage is the cells with one letter. The totals are in the order in which the letters first occur.
fn killer_sudoku(letters: &str, totals: &[i64]) -> Expr {
    let cells_where = |test: &dyn Fn(usize) -> bool| Vec::from_iter((0..81).filter(|&at| test(at)));
    let houses: [fn(usize) -> usize; 3] = [|at| at / 9, |at| at % 9, |at| at / 27 * 3 + at % 9 / 3];
    let rules =
        houses.iter().flat_map(|house| (0..9).map(move |n| distinct(cells_where(&|at| house(at) == n))));
    let cages = (b'a'..=b'z').chain(b'A'..=b'Z').zip(totals).flat_map(|(letter, &total)| {
        let cells = cells_where(&|at| letters.as_bytes()[at] == letter);
        [equation(weighted(cells.iter().map(|&at| (1, at))), total), distinct(cells)]
    });
    Expr::product(rules.chain(cages))
}

#[test]
fn a_killer_sudoku_takes_few_steps() {
    let puzzle = killer_sudoku(
        "abbcccdeeabfggdddeahffgijjehhhkkiiiellmkkinnollmppqnroslmtpqqrossuttvvrwsuuxxvvrw",
        &[18, 15, 14, 20, 27, 7, 14, 29, 23, 8, 26, 26, 12, 14, 13, 9, 18, 23, 12, 20, 18, 24, 7, 8],
    );
    let mut solver = Solver::new(&puzzle, &puzzle.variables(), &Domain::up_to(9), &unlimited()).unwrap();
    let (digits, is_only) = solver.first(&unlimited().allowing(100_000)).unwrap().unwrap();
    assert_eq!(
        String::from_iter(digits.iter().map(i64::to_string)),
        "658743129321589647974216358895462731143975286762138495487351962216894573539627814"
    );
    assert!(is_only);
}
