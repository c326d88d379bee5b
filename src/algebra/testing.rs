//! Random expressions and their value by brute force, straight from the definitions.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use num_traits::{Pow, Signed, Zero};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;
use crate::budget::Budget;

pub type Assignment = BTreeMap<Var, i64>;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

/// Runs cases as `proptest!` does, for a test that has more to assert after its last case.
#[track_caller]
pub fn for_cases<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let passes = |case| {
        test(case);
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&strategy, passes).unwrap_or_else(|failure| panic!("{failure}"));
}

/// How often each path of the code was taken. A path that always declines would otherwise pass every test.
#[derive(Debug, Default)]
pub struct Coverage(RefCell<BTreeMap<&'static str, usize>>);

impl Coverage {
    pub fn record(&self, path: &'static str) {
        *self.0.borrow_mut().entry(path).or_default() += 1;
    }

    #[track_caller]
    pub fn assert_at_least(&self, times: usize, paths: &[&str]) {
        for path in paths {
            let taken = self.0.borrow().get(path).copied().unwrap_or(0);
            assert!(taken >= times, "`{path}` ran fewer than {times} times: {self:?}");
        }
    }
}

/// Returns every assignment of the variables, in lexicographic order.
pub fn assignments(vars: &[Var], domain: &Domain) -> Vec<Assignment> {
    let values = domain.listed("brute force").unwrap();
    vars.iter().fold(vec![Assignment::new()], |partial, var| {
        let extended =
            |at: &Assignment, value| at.clone().into_iter().chain([(var.clone(), value)]).collect();
        partial.iter().flat_map(|at| values.iter().map(move |&value| extended(at, value))).collect()
    })
}

pub fn symbol(name: &str) -> Poly {
    Poly::symbol(Symbol::Named(name.into()))
}

/// Evaluates a polynomial. Each symbol stands for a large number of its own, so that different polynomials have
/// different values.
pub fn value_of_poly(poly: &Poly, k: &BigInt) -> BigInt {
    let power = |(symbol, exponent): &(Symbol, usize)| match symbol {
        Symbol::K => Pow::pow(k, *exponent),
        Symbol::Named(name) => Pow::pow(BigInt::from(name.as_bytes()[0]).pow(5u8) + 1, *exponent),
    };
    poly.terms().map(|(powers, n)| n * powers.factors().iter().map(power).product::<BigInt>()).sum()
}

/// Generates short polynomials in k, v and w.
pub fn polynomials() -> impl Strategy<Value = Poly> + Clone {
    let term =
        (-3..=3i32, select(vec![0, 0, 1, 2]), 0..=2usize, select(vec![0, 0, 1])).prop_map(|(n, k, v, w)| {
            let named = |name: &str, exponent| Powers::of(Symbol::Named(name.into()), exponent);
            (Powers::of(Symbol::K, k).times(&named("v", v)).times(&named("w", w)), n.into())
        });
    prop::collection::vec(term, 0..=3).prop_map(Poly::from_terms)
}

/// Generates an expression times some weights `A + B δ`, whose coefficients have symbols.
pub fn weighted_expressions(numeric: bool) -> impl Strategy<Value = Expr> {
    let weight = (polynomials(), polynomials(), deltas())
        .prop_map(|(a, b, delta)| Expr::sum([Expr::poly(a), Expr::product([Expr::poly(b), delta])]));
    (prop::option::of(expressions(numeric)), prop::collection::vec(weight, 1..=3))
        .prop_map(|(expr, weights)| Expr::product(weights.into_iter().chain(expr)))
}

pub fn value(expr: &Expr, at: &Assignment, domain: &Domain) -> BigInt {
    let read = |operands: &[Operand]| -> Vec<i64> {
        let read = |operand: &Operand| match operand {
            Operand::Var(var) => at[var],
            Operand::Value(n) => *n,
        };
        operands.iter().map(read).collect()
    };
    let of = |part: &Expr| value(part, at, domain);
    let truth = |holds: bool| BigInt::from(u8::from(holds));
    match expr.node() {
        Node::Poly(poly) => value_of_poly(poly, &domain.size().unwrap()),
        Node::Delta(ekd, formula) => {
            let first = at[&ekd.vars[0]];
            let set = formula.as_ref().map(|formula| formula.work_out()).or(ekd.set.clone());
            truth(ekd.vars.iter().all(|var| at[var] == first) && set.is_none_or(|set| set.contains(first)))
        }
        Node::Sum(terms) => {
            terms.iter().map(|(sign, term)| if *sign == Sign::Plus { of(term) } else { -of(term) }).sum()
        }
        Node::Product(factors) => factors.iter().map(of).product(),
        Node::Power(base, exponent) => Pow::pow(of(base), exponent.magnitude()),
        Node::Distinct(operands) => {
            let values = read(operands);
            truth(values.iter().enumerate().all(|(i, value)| !values[..i].contains(value)))
        }
        Node::Logic(connective, parts) => {
            truth(connective.holds(&parts.iter().map(|part| !of(part).is_zero()).collect::<Vec<_>>()))
        }
        Node::Relation(relation, operands) => truth(relation.holds(&read(operands))),
        Node::Compare(how, [left, right]) => truth(how.holds(of(left).cmp(&of(right)))),
        Node::Quantity(Quantity::Value(var)) => at[var].into(),
        Node::Quantity(Quantity::Abs(inner)) => of(inner).abs(),
        Node::Quantity(Quantity::Mod(inner, modulus)) => (of(inner) % modulus + modulus) % modulus,
        Node::Reading(scale, item) => {
            let wanted = read(std::slice::from_ref(item))[0];
            scale
                .numbers
                .iter()
                .filter(|&&number| at[&scale.variable(number)] == wanted)
                .map(|&n| BigInt::from(n))
                .sum()
        }
        Node::Chromatic(walks) => {
            let vertices = Vec::from_iter(walks.iter().flatten().cloned().collect::<BTreeSet<_>>());
            let edges = || walks.iter().flat_map(|walk| walk.windows(2));
            let is_proper = |at: &&Assignment| edges().all(|ends| at[&ends[0]] != at[&ends[1]]);
            assignments(&vertices, domain).iter().filter(is_proper).count().into()
        }
        Node::SumOver(body, vars, over) => {
            let over = if **over == Domain::Symbolic { domain } else { over };
            let with = |more: Assignment| at.clone().into_iter().chain(more).collect();
            assignments(vars, over).into_iter().map(|more| value(body, &with(more), over)).sum()
        }
    }
}

#[track_caller]
pub fn assert_same_function(got: &Expr, wanted: &Expr, domain: &Domain) {
    let vars = Expr::product([got.clone(), wanted.clone()]).variables();
    for at in assignments(&vars, domain) {
        assert_eq!(value(got, &at, domain), value(wanted, &at, domain), "at {at:?}\n{got:?}\n{wanted:?}");
    }
}

/// Returns the variables that random expressions use.
pub fn variables() -> Vec<Var> {
    ["a", "b", "c", "d"].map(Var::named).to_vec()
}

pub fn deltas() -> impl Strategy<Value = Expr> + Clone {
    let set = prop::option::weighted(0.4, subsequence(vec![1, 2, 3], 0..=3).prop_map(ValueSet::of));
    let vars = prop_oneof![1 => subsequence(variables(), 1..=3), 2 => subsequence(variables(), 2)];
    (vars.prop_shuffle(), set).prop_map(|(vars, set)| Expr::delta(Ekd::new(vars, set)))
}

/// Generates sides of a comparison: mostly sums of a few terms of every kind, now and then past any machine word.
pub fn quantities() -> impl Strategy<Value = Expr> + Clone {
    let value = select(variables()).prop_map(Expr::value_of);
    let huge = BigInt::from(10).pow(40u8);
    let leaf = prop_oneof![
        20 => value,
        6 => (-3..=7).prop_map(Expr::int),
        4 => deltas(),
        1 => Just(Expr::poly(Poly::k())),
        1 => select(vec![huge, i128::MAX.into(), i64::MIN.into()]).prop_map(Expr::int),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        let signed = (select(vec![Sign::Plus, Sign::Plus, Sign::Minus]), inner.clone());
        let sum = prop::collection::vec(signed, 1..=3).prop_map(Expr::signed_sum);
        prop_oneof![
            8 => sum.clone(),
            3 => prop::collection::vec(inner.clone(), 2).prop_map(Expr::product),
            1 => (sum.clone(), 0..=3u8).prop_map(|(base, n)| Expr::new(Node::Power(base, n.into()))),
            2 => sum.clone().prop_map(Expr::abs),
            2 => (sum, 1..=4u8).prop_map(|(sum, modulus)| sum.modulo(modulus.into())),
            1 => compared(inner.clone()),
            1 => prop::collection::vec(inner, 2).prop_map(|parts| Expr::new(Node::Logic(Connective::Or, parts))),
        ]
    })
}

fn compared(sides: impl Strategy<Value = Expr> + Clone) -> impl Strategy<Value = Expr> + Clone {
    (select(&Comparison::ALL[..]), sides.clone(), sides)
        .prop_map(|(how, left, right)| Expr::compare(how, left, right, &Budget::unlimited()).unwrap())
}

pub fn comparisons() -> impl Strategy<Value = Expr> + Clone {
    compared(quantities())
}

/// Generates some values that are not 1..k: with 0, with negative ones, and with gaps.
pub fn scales() -> impl Strategy<Value = Domain> {
    subsequence(vec![-4, -1, 0, 1, 2, 3, 5], 2..=5).prop_map(|values| Domain::Scale(ValueSet::of(values)))
}

/// Generates comparisons as they stand in use: as factors, under logic functions, as weights, and beside groups.
pub fn with_comparisons() -> impl Strategy<Value = Expr> {
    let cage = (subsequence(variables(), 2..=4), select(&Comparison::ALL[..]), -2..12, any::<bool>());
    let cage = cage.prop_map(|(vars, how, total, is_mirrored)| {
        let mut sides = [Expr::sum(vars.iter().cloned().map(Expr::value_of)), Expr::int(total)];
        sides.rotate_left(is_mirrored.into());
        let group = Expr::new(Node::Distinct(vars.into_iter().map(Operand::Var).collect()));
        Expr::product([group, Expr::new(Node::Compare(how, sides))])
    });
    let connective = select(vec![Connective::Or, Connective::Implies, Connective::Iff]);
    let factor = prop_oneof![
        4 => comparisons(),
        2 => cage,
        2 => deltas().prop_map(Expr::complement),
        2 => (connective, comparisons(), comparisons()).prop_map(|(how, a, b)| Expr::new(Node::Logic(how, vec![a, b]))),
        1 => (comparisons(), comparisons(), -2..=2).prop_map(|(a, b, n)| Expr::sum([a, Expr::product([Expr::int(n), b])])),
    ];
    prop::collection::vec(factor, 1..=3).prop_map(Expr::product)
}

/// Generates products of a few factors of every kind, with values from 1 to 3. `numeric` adds what needs a number for
/// k: the order functions, and k under a logic function.
pub fn expressions(numeric: bool) -> impl Strategy<Value = Expr> {
    let operand = prop_oneof![
        5 => select(variables()).prop_map(Operand::Var),
        1 => (1..=3i64).prop_map(Operand::Value),
    ];
    let mut relations = Relation::all(-1).to_vec();
    relations.push(Relation::Apart(2));
    relations.retain(|relation| numeric || !relation.is_ordered());
    let number =
        (-2..=3i32, 0..=i32::from(numeric)).prop_map(|(a, b)| Expr::poly(Poly::new([a.into(), b.into()])));
    let leaf = prop_oneof![
        4 => deltas(),
        6 => deltas().prop_map(Expr::complement),
        1 => number,
        1 => prop::collection::vec(operand.clone(), 2..=3).prop_map(|all| Expr::new(Node::Distinct(all))),
        2 => (select(relations), prop::collection::vec(operand, 4))
            .prop_map(|(relation, all)| Expr::new(Node::Relation(relation, all[..relation.definition().arity].to_vec()))),
    ];
    let factor = leaf.prop_recursive(2, 6, 2, |inner| {
        use Connective::*;
        let connectives =
            vec![(Not, 1), (And, 2), (Or, 2), (Or, 3), (Xor, 2), (Implies, 2), (Iff, 2), (ExactlyOne, 3)];
        let signed = (select(vec![Sign::Plus, Sign::Plus, Sign::Minus]), inner.clone());
        prop_oneof![
            3 => prop::collection::vec(signed, 1..=3).prop_map(Expr::signed_sum),
            2 => prop::collection::vec(inner.clone(), 2).prop_map(Expr::product),
            1 => (inner.clone(), 0..=2u8).prop_map(|(base, n)| Expr::new(Node::Power(base, n.into()))),
            2 => (select(connectives), prop::collection::vec(inner, 3))
                .prop_map(|((how, n), all)| Expr::new(Node::Logic(how, all[..n].to_vec()))),
        ]
    });
    let weight =
        prop::option::weighted(0.15, deltas().prop_map(|d| Expr::sum([Expr::poly(Poly::k_minus(2)), d])));
    (prop::collection::vec(factor, 1..=4), weight)
        .prop_map(|(factors, weight)| Expr::product(factors.into_iter().chain(weight)))
}
