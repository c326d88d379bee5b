//! Solutions, clashes and equality, against brute force.

use super::*;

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
fn order_functions_work_across_words() {
    let rising = Expr::product([related(Relation::Before, 0, 1), related(Relation::Offset(70), 1, 2)]);
    let domain = Domain::up_to(200);
    assert_methods_give(&Poly::int(130 * 129 / 2), &rising, &domain, &["search"]);
    let mut solver = Solver::new(&rising, &rising.variables(), &domain, &unlimited()).unwrap();
    let wanted = [(1, 129), (2, 130), (72, 200)].map(|(low, high)| ValueSet::range(low, high));
    assert_eq!(solver.possible(&unlimited()).unwrap(), wanted);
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
