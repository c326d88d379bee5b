//! Dense graphs with weights, comparisons at a large k, and readings of a scale.

use super::arithmetic::{equation, weighted};
use super::*;
use crate::algebra::testing::{polynomials, symbol, value_of_poly};
use crate::algebra::{NamedScale, Symbol, binomial};
use crate::graph::Graph;

/// Returns the sum over every variable at a domain of k values, by trying them all.
fn by_brute_force(expr: &Expr, domain: &Domain) -> BigInt {
    assignments(&expr.variables(), domain).iter().map(|at| value(expr, at, domain)).sum()
}

fn choose(n: i64, r: i64) -> BigInt {
    binomial(&n.into(), &r.into(), &unlimited()).unwrap()
}

/// Returns `1 + weight · condition`.
fn rewarded(weight: &Poly, condition: Expr) -> Expr {
    Expr::sum([Expr::one(), Expr::product([Expr::poly(weight.clone()), condition])])
}

fn joined(a: usize, b: usize, set: Option<ValueSet>) -> Expr {
    Expr::delta(Ekd::new([sigma(a), sigma(b)], set))
}

/// Returns the independence polynomial of a graph, in k.
fn independence(n: usize, are_joined: impl Fn(usize, usize) -> bool, steps: u64) -> Poly {
    let budget = unlimited().allowing(steps);
    let mut weight = symbol("x");
    weight -= &Poly::one();
    let edges = pairs(&Vec::from_iter(0..n)).into_iter().filter(|&(a, b)| are_joined(a, b));
    let edges = edges.map(|(a, b)| joined(a, b, Some(ValueSet::of([1]))).complement());
    let expr = Expr::product(edges.chain((0..n).map(|a| rewarded(&weight, within(a, 1, 1)))));
    let total = sum(&expr, &expr.variables(), &Domain::up_to(2), &budget).unwrap().as_poly().unwrap();
    total.renamed(&Symbol::Named("x".into()), &Symbol::K)
}

#[test]
fn a_hard_core_is_summed_as_by_brute_force() {
    let ran = Coverage::default();
    let edges = subsequence(pairs(&[0, 1, 2, 3, 4]), 4..10);
    let weights = prop::collection::vec((0..5usize, polynomials(), 1..3i64), 0..5);
    for_cases(80, (edges, 0..5, weights, 2..4i64), |(edges, form, weights, k)| {
        let edge = |&(a, b): &(usize, usize)| match form {
            0 => joined(a, b, Some(ValueSet::of([1]))).complement(),
            1 => Expr::product([within(a, 1, 2), within(b, 1, 2)]).complement(),
            2 => Expr::new(Node::Logic(Connective::Or, vec![within(a, 1, 1), within(b, 1, 1)])),
            3 => equation(weighted([(1, a), (1, b)]), 2).complement(),
            // This is a hard core only by chance.
            _ => Expr::product([within(a, 1, 1), within(b, 2, 2)]).complement(),
        };
        let weights = weights.iter().map(|(a, weight, top)| rewarded(weight, within(*a, 1, *top)));
        let expr = Expr::product(edges.iter().map(edge).chain(weights));
        let wanted = by_brute_force(&expr, &Domain::up_to(k));
        for domain in [Domain::up_to(k), if form == 3 { Domain::up_to(k) } else { Domain::Symbolic }] {
            let budget = unlimited();
            let got = sum(&expr, &expr.variables(), &domain, &budget).unwrap().as_poly().unwrap();
            assert_eq!(value_of_poly(&got, &k.into()), wanted);
            for method in budget.methods().iter() {
                ran.record(method.name);
            }
        }
    });
    ran.assert_at_least(100, &["hard core"]);
}

#[test]
fn dense_graphs_have_their_independence_polynomials() {
    assert_eq!(independence(70, |_, _| true, 200_000), Poly::new([1, 70].map(BigInt::from)));
    let attacks = |a: usize, b: usize| {
        let [across, down] = [(a % 8).abs_diff(b % 8), (a / 8).abs_diff(b / 8)];
        across == 0 || down == 0 || across == down
    };
    let queens = [1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92];
    assert_eq!(independence(64, attacks, 500_000), Poly::new(queens.map(BigInt::from)));
    // The matchings of K12 are the involutions of 12 things.
    let ends = pairs(&Vec::from_iter(0..12));
    let meet =
        |a: usize, b: usize| [ends[a].0, ends[a].1].iter().any(|end| [ends[b].0, ends[b].1].contains(end));
    assert_eq!(independence(66, meet, 500_000).at(&1.into(), &unlimited()), Ok(Poly::int(140_152)));
}

#[test]
fn twins_are_summed_as_by_brute_force() {
    let ran = Coverage::default();
    let sets = prop::collection::vec(0..3usize, 5);
    let edge =
        prop_oneof![(-1..3).prop_map(|v| [Poly::one(), Poly::int(v)]), prop::array::uniform2(polynomials())];
    for_cases(
        24,
        (sets, 1..512u32, edge, prop::option::of(polynomials())),
        |(sets, joins, [apart, more], field)| {
            let is_edge = |&(a, b): &(usize, usize)| {
                joins >> (3 * sets[a].min(sets[b]) + sets[a].max(sets[b])) & 1 == 1
            };
            let edge = |(a, b)| {
                Expr::sum([
                    Expr::poly(apart.clone()),
                    Expr::product([Expr::poly(more.clone()), joined(a, b, None)]),
                ])
            };
            let edges = pairs(&[0, 1, 2, 3, 4]).into_iter().filter(is_edge).map(edge);
            let fields = field
                .iter()
                .flat_map(|field| (0..5).map(|a| rewarded(field, within(a, 1, 1 + sets[a] as i64 % 2))));
            let expr = Expr::product(edges.chain(fields));
            let wanted = by_brute_force(&expr, &Domain::up_to(3));
            for domain in [Domain::up_to(3), Domain::Symbolic] {
                for got in by_each_method(&expr, &expr.variables(), &domain, &ran) {
                    assert_eq!(value_of_poly(&got.as_poly().unwrap(), &3.into()), wanted);
                }
            }
        },
    );
    ran.assert_at_least(20, &["twins"]);
    ran.assert_at_least(10, &["search"]);
}

#[test]
fn complete_multipartite_graphs_have_their_trees_and_subgraphs() {
    let budget = unlimited().allowing(20_000_000);
    // A graph with parts of these sizes has n^(parts - 2) Π (n - size)^(size - 1) spanning trees.
    for (size, trees) in [(1, BigInt::from(16).pow(14)), (4, BigInt::from(256) * BigInt::from(12).pow(12))] {
        let edges = pairs(&Vec::from_iter(0..16)).into_iter().filter(|(a, b)| a / size != b / size);
        let graph = Graph::numbered(16, edges.map(<[usize; 2]>::from).collect());
        let in_k = tutte(&graph, [Poly::k(), Poly::k()], &budget).unwrap();
        assert_eq!(in_k.at(&1.into(), &budget), Ok(Poly::int(trees)));
        assert_eq!(in_k.at(&2.into(), &budget), Ok(Poly::int(BigInt::from(1) << graph.size())));
        for x in [2, 3, -1] {
            assert_eq!(tutte(&graph, [Poly::int(x), Poly::int(x)], &budget), in_k.at(&x.into(), &budget));
        }
    }
}

#[test]
fn comparisons_at_many_values_are_counted_as_one_by_one() {
    let terms = prop::collection::vec((select(vec![-2, -1, -1, 1, 1, 1]), 0..3usize), 2..4);
    let factor = (0..10, terms, select(&Comparison::ALL[..]), -2..3i64).prop_map(|(kind, terms, how, n)| {
        let [a, b] = [terms[0].1, (terms[0].1 + 1) % 3];
        let compared = |left| Expr::new(Node::Compare(how, [left, Expr::int(n)]));
        match kind {
            0 => related(Relation::Before, a, b),
            1 => related(Relation::NextTo, a, b),
            2 => within(a, n, n + 3).complement(),
            3 => compared(weighted([(1, a), (-1, b)])),
            4 => compared(weighted([(1, a), (-1, b)]).abs()),
            5 => compared(weighted(terms).modulo(3.into())),
            6 | 7 => compared(Expr::sum([weighted(terms), Expr::int(-62)])),
            _ => compared(weighted(terms)),
        }
    });
    let ran = Coverage::default();
    let budget = &unlimited();
    let context = Context { to_beat: f64::INFINITY, effort: 1e6, portfolio: &AllMethods };
    for_cases(60, (prop::collection::vec(factor, 1..3), -1..2i64, 60..66i64), |(factors, low, high)| {
        let expr = Expr::product(factors);
        let domain = Domain::Scale(ValueSet::range(low, high));
        let model = Model::compile(&expr, &expr.variables(), &domain, budget).unwrap();
        let wanted = search::sum(&model, f64::INFINITY, budget).unwrap().unwrap();
        for name in ["extrapolation", "running totals"] {
            let sum_part = |part: &Model| {
                let plans =
                    methods::METHODS.iter().take(3).map(|method| (method.plan)(part, context, budget));
                match plans.flat_map(Result::unwrap).find(|plan| plan.name == name) {
                    Some(plan) => (plan.run)().inspect(|_| ran.record(name)),
                    None => Ok(search::sum(part, f64::INFINITY, budget)?.unwrap()),
                }
            };
            assert_eq!(reduce::sum_by_parts(model.clone(), &sum_part, budget).unwrap(), wanted, "{name}");
        }
    });
    ran.assert_at_least(15, &["extrapolation", "running totals"]);
}

#[test]
fn chains_and_sums_take_few_steps_at_a_large_k() {
    let less = |a, b| related(Relation::Before, a, b);
    let k = 1_000_000_000;
    let chain = Expr::product([less(2, 0), less(0, 3), less(3, 1)]);
    assert_eq!(count_within(100_000, &chain, &Domain::up_to(k)), choose(k, 4).to_string());
    let two = equation(weighted([(1, 0), (1, 1), (-1, 2)]), 0);
    assert_eq!(count_within(100_000, &two, &Domain::up_to(k)), choose(k, 2).to_string());
    let parts = Expr::product([equation(weighted([(1, 0), (1, 1), (1, 2)]), k), less(0, 1), less(1, 2)]);
    // The partitions of k into three different parts are (k - 3)² / 12, rounded.
    assert_eq!(count_within(1_000_000, &parts, &Domain::up_to(k)), (((k - 3).pow(2) + 6) / 12).to_string());
    let three = equation(weighted([(1, 0), (1, 1), (1, 2)]), 3000);
    assert_eq!(count_within(500_000, &three, &Domain::up_to(5000)), choose(2999, 2).to_string());
    let low = Expr::product([chain, within(1, 1, 3000)]);
    assert_eq!(count_within(5_000_000, &low, &Domain::up_to(5000)), choose(3000, 4).to_string());
}

#[test]
fn a_circle_of_comparisons_is_refuted_in_few_steps() {
    let at_most = |terms: &[(i64, usize)]| {
        Expr::new(Node::Compare(Comparison::AtMost, [weighted(terms.to_vec()), Expr::zero()]))
    };
    let less = related(Relation::Before, 0, 1);
    let either = Expr::new(Node::Logic(
        Connective::Or,
        vec![related(Relation::Before, 1, 0), related(Relation::Offset(2), 1, 0)],
    ));
    for back in [
        either,
        related(Relation::Before, 1, 0),
        related(Relation::Offset(1), 1, 0),
        at_most(&[(1, 1), (1, 2), (-1, 0)]),
    ] {
        let circle = Expr::product([less.clone(), back]);
        let mut solver =
            Solver::new(&circle, &circle.variables(), &Domain::up_to(100_000), &unlimited()).unwrap();
        assert_eq!(solver.is_satisfiable(&unlimited().allowing(30_000_000)), Ok(false));
    }
}

fn scale(n: usize) -> (NamedScale, Expr) {
    let scale = NamedScale::whole("S".into(), (0..n as i64).map(|i| 3 * i).collect());
    let rule = Expr::new(Node::Distinct(scale.variables().map(Operand::Var).collect()));
    (scale, rule)
}

#[test]
fn readings_are_counted_as_by_brute_force() {
    let subject = || select(vec![Operand::Var(sigma(0)), Operand::Var(sigma(1)), Operand::Value(2)]);
    let others = [Expr::one(), differ(0, 1), related(Relation::Before, 0, 1), within(1, 2, 3)];
    let (scale, rule) = scale(5);
    let domain = Domain::up_to(5);
    let mut cases = Vec::new();
    for order in solutions(&rule, &rule.variables(), &domain) {
        for mut at in assignments(&[sigma(0), sigma(1)], &domain) {
            at.extend(scale.variables().zip(order.iter().copied()));
            cases.push(at);
        }
    }
    let vars = Vec::from_iter(cases[0].keys().cloned());
    for_cases(
        12,
        (subject(), subject(), select(&Comparison::ALL[..]), select(others.to_vec())),
        |(a, b, how, other)| {
            let clue = Node::Compare(how, [scale.reading(&a), Expr::sum([scale.reading(&b), Expr::int(3)])]);
            let clues = Expr::product([other, Expr::new(clue)]);
            let wanted: BigInt = cases.iter().map(|at| value(&clues, at, &domain)).sum();
            let model =
                Model::compile(&Expr::product([rule.clone(), clues]), &vars, &domain, &unlimited()).unwrap();
            let got = search::sum(&model, f64::INFINITY, &unlimited()).unwrap().unwrap();
            assert_eq!(got.as_poly(), Some(Poly::int(wanted)));
        },
    );
}

#[test]
fn a_clue_on_a_long_scale_takes_few_steps() {
    let (scale, rule) = scale(12);
    let [a, b] = [0, 1].map(|at| scale.reading(&Operand::Var(sigma(at))));
    let clue = Expr::new(Node::Compare(Comparison::Less, [a, b]));
    let orders: u64 = (1..=12).product();
    assert_eq!(
        count_within(3_000_000, &Expr::product([rule, clue]), &Domain::up_to(12)),
        (66 * orders).to_string()
    );
}
