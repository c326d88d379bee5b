//! Comparisons of sums.

use super::*;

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
    ran.assert_at_least(5, &["running totals", "substitution"]);
}

#[test]
fn equations_are_solved_for_a_variable_as_brute_force_would() {
    let sum = || prop::collection::vec((-2..=2i64, 0..4usize), 1..3).prop_map(weighted);
    let how = prop_oneof![Just(Comparison::Equal), select(&Comparison::ALL[..])];
    let factor = (0..7, [sum(), sum(), sum()], how, -3..4i64, [0..4usize, 0..4usize]);
    let factor = factor.prop_map(|(kind, [a, b, c], how, n, [x, y])| {
        let sides = match kind {
            0 => return within(x, n, n + 2).complement(),
            1 => return differ(x, y),
            2 => [Expr::product([a, b]), c],
            3 => [Expr::sum([a.abs(), b]), Expr::int(n)],
            4 => [a.modulo(3.into()), b.modulo(3.into())],
            _ => [Expr::sum([a, b]), Expr::int(n)],
        };
        Expr::new(Node::Compare(how, sides))
    });
    let ran = Coverage::default();
    let domain = Domain::Scale(ValueSet::range(-1, 3));
    let products = prop::collection::vec(factor, 1..=4).prop_map(Expr::product);
    for_cases(120, (products, 2..=4usize), |(expr, summed)| {
        let over = Vec::from_iter((0..summed).map(sigma));
        for got in by_each_method(&expr, &over, &domain, &ran) {
            assert_is_sum(&got, &expr, &over, &domain);
        }
    });
    ran.assert_at_least(60, &["substitution"]);
}

#[test]
fn few_variables_are_counted_at_a_large_k_in_few_steps() {
    let [a, b, c] = [0, 1, 2].map(|at| weighted([(1, at)]));
    let equal = |left, right| Expr::new(Node::Compare(Comparison::Equal, [left, right]));
    // These are the divisors of all numbers up to 10,000 (OEIS A057494).
    let divisors = equal(Expr::product([a.clone(), b.clone()]), c.clone());
    assert_eq!(count_within(5_000_000, &divisors, &Domain::up_to(10_000)), "93668");
    // Whatever a and b are, one c in seven will do.
    let congruent = equal(Expr::sum([a, b]).modulo(7.into()), c.modulo(7.into()));
    assert_eq!(count_within(5_000_000, &congruent, &Domain::up_to(700)), "49000000");
}

pub fn weighted(terms: impl IntoIterator<Item = (i64, usize)>) -> Expr {
    Expr::sum(
        terms.into_iter().map(|(weight, at)| Expr::product([Expr::int(weight), Expr::value_of(sigma(at))])),
    )
}

pub fn equation(left: Expr, right: i64) -> Expr {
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

#[test]
fn halving_wide_domains_loses_no_solution() {
    let (vars, domain) = ([sigma(0), sigma(1)], Domain::up_to(150));
    for_cases(12, (1..9i64, 2..9i64, 100..700i64, 5..40i64), |(x, y, total, modulus)| {
        let product = Expr::product(vars.clone().map(Expr::value_of)).modulo(modulus.into());
        for (expr, holds) in [
            (
                equation(weighted([(x, 0), (y, 1)]), total),
                &(|a, b| x * a + y * b == total) as &dyn Fn(i64, i64) -> bool,
            ),
            (
                Expr::product([equation(product, 1), equation(weighted([(1, 0), (1, 1)]), total / 3)]),
                &|a, b| a * b % modulus == 1 && a + b == total / 3,
            ),
        ] {
            let all = (1..=150).flat_map(|a| (1..=150).map(move |b| vec![a, b]));
            let wanted = Vec::from_iter(all.filter(|pair| holds(pair[0], pair[1])));
            let mut solver = Solver::new(&expr, &vars, &domain, &unlimited()).unwrap();
            assert_eq!(
                solver.first(&unlimited()).unwrap(),
                wanted.first().map(|first| (first.clone(), wanted.len() == 1))
            );
            assert_eq!(listed(&mut solver), wanted);
        }
    });
}
