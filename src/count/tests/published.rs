//! Counts that are known from the literature or from a formula.

use super::*;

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
            &["tensors", "sweep", "transfer matrices", "patterns", "search"],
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
