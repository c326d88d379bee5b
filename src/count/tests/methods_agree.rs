//! Each method in turn, against brute force and one another.

use super::*;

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
        let expanded = crate::graph::expanded(&expr, &domain, &unlimited()).unwrap();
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
    ran.assert_at_least(5, &["clique separators", "sweep", "tensors", "transfer matrices", "search"]);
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

#[test]
fn huge_sets_and_domains_are_never_listed() {
    let (k, set) = (BigInt::from(10).pow(30), 99_999_999_999i64);
    let expr = Expr::product([within(0, -5, set), differ(0, 1), within(1, 1, 1).complement()]);
    assert_eq!(total(&expr, &Domain::up_to(k.clone())), Poly::int((&k - 2) * (set - 1) + (&k - 1)));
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
fn some_things_need_a_number_for_k() {
    for expr in [related(Relation::Before, 0, 1), Expr::sum([Expr::poly(Poly::k()), differ(0, 1)])] {
        let counted = count(&expr, &expr.variables(), &Domain::Symbolic, &unlimited());
        assert!(matches!(counted, Err(MathError::NeedsNumber(_))));
    }
}
