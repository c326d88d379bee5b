//! The rules that deal with a sum without splitting it in two. Each looks at one sum.

use rustc_hash::FxHashSet;

use super::combination::{GraphTerm, Substitution};
use super::factored::Factored;
use super::graph_sum::{GraphSum, among, in_walks};
use super::roles::Shape;
use crate::algebra::{Domain, Expr, Place, Result, Sign, Var, expand};
use crate::budget::Budget;
use crate::derive::detail::Detail;
use crate::derive::multiply;
use crate::derive::parts::{Monomial, signed_terms};
use crate::derive::rule::Rule;
use crate::derive::tidy::repeated_factors;
use crate::graph::{Graph, edge_ends, pair_count};

/// Makes the sum a simple graph, or brings it closer to one.
pub fn restate(sum: &GraphSum, over: &Domain, budget: &Budget) -> Result<Option<Substitution>> {
    let instead = |rule, new| Substitution::new(rule, sum, vec![new]);
    let zero = |loops| {
        Substitution::new(Rule::Zero, sum, Vec::new())
            .marking(loops)
            .saying(Detail::Words("no vertex differs from itself"))
    };
    let is_loop = |factor: &Expr| edge_ends(factor).is_some_and(|[a, b]| a == b);
    match sum {
        GraphSum::Graph(walks) => {
            let mark = |(at, _)| in_walks(vec![at, at + 1], over);
            let loops: Vec<_> =
                walks.placed_edges().into_iter().filter(|(_, [a, b])| a == b).map(mark).collect();
            if !loops.is_empty() {
                return Ok(Some(zero(loops)));
            }
            let mut seen = FxHashSet::default();
            let repeats: Vec<_> = walks
                .placed_edges()
                .into_iter()
                .filter(|&(_, [a, b])| !seen.insert([a.min(b), a.max(b)]))
                .map(mark)
                .collect();
            let simple =
                || GraphTerm::of(Sign::Plus, GraphSum::Graph(walks.rewritten(&walks.graph().simple())));
            Ok((!repeats.is_empty()).then(|| instead(Rule::RepeatedFactor, simple()).marking(repeats)))
        }
        GraphSum::Product { factors, .. } if factors.iter().any(is_loop) => {
            Ok(Some(zero(vec![among(factors, is_loop)])))
        }
        GraphSum::Product { factors, summed } if let Some(once) = repeated_factors(factors) => {
            let product = once.apply(&Expr::product(factors.clone()));
            let new = GraphSum::product(product.factors().iter().cloned(), summed.clone());
            let marks = vec![Place { path: vec![0], ..once.place }];
            Ok(Some(instead(Rule::RepeatedFactor, GraphTerm::of(Sign::Plus, new)).marking(marks)))
        }
        GraphSum::Product { factors, summed } => {
            let (numbers, others): (Vec<_>, Vec<_>) = factors.iter().cloned().partition(Expr::is_arithmetic);
            if numbers.is_empty() {
                let has_edges = !factors.is_empty();
                let graph = sum.as_graph(budget)?.filter(|_| has_edges);
                return Ok(graph.map(|graph| instead(Rule::WriteAsGraph, GraphTerm::of(Sign::Plus, graph))));
            }
            let value = expand(&Expr::product(numbers), over, budget)?.as_poly().unwrap_or_default();
            let new =
                GraphTerm::new(Factored::of(&value, budget)?, [GraphSum::product(others, summed.clone())]);
            Ok(Some(instead(Rule::PullOut, new).marking(vec![among(factors, Expr::is_arithmetic)])))
        }
    }
}

/// Where a factor says that a summed variable equals another, that one takes its place.
pub fn identify(sum: &GraphSum) -> Option<Substitution> {
    let GraphSum::Product { factors, summed } = sum else { return None };
    factors.iter().find_map(edge_ends)?;
    factors.iter().find_map(|factor| {
        let vars = &factor.as_delta()?.vars;
        let gone = vars.iter().filter(|var| summed.contains(var)).max()?;
        let kept = vars.iter().filter(|&var| var != gone).min()?;
        let is_clash =
            |other: &Expr| edge_ends(other).is_some_and(|ends| ends.iter().all(|end| vars.contains(end)));
        let marks = vec![among(factors, |other| other == factor || is_clash(other))];
        if factors.iter().any(is_clash) {
            return Some(Substitution::new(Rule::Contradiction, sum, Vec::new()).marking(marks));
        }
        let new = vec![GraphTerm::of(Sign::Plus, sum.contracted([kept, gone]))];
        let detail = Detail::Renamed([kept.clone(), gone.clone()]);
        Some(Substitution::new(Rule::SumOut, sum, new).marking(marks).saying(detail))
    })
}

/// Makes a product of the components. Lone vertices are left to [`count_choices`], which goes first for them.
pub fn separate_parts(sum: &GraphSum, graph: &Graph) -> Option<Substitution> {
    let GraphSum::Graph(walks) = sum else { return None };
    let components = graph.components();
    if components.len() < 2 || components.iter().any(|component| component.order() == 1) {
        return None;
    }
    let parts = components.iter().map(|component| GraphSum::Graph(walks.rewritten(component)));
    let product = GraphTerm::new(Factored::unit(Sign::Plus), parts);
    Some(Substitution::new(Rule::SeparateParts, sum, vec![product]))
}

/// Takes away vertices whose neighbours all differ, as long as one rule counts them, and at most until a tree or a
/// complete graph is left.
pub fn count_choices(sum: &GraphSum, shape: &Shape, over: &Domain) -> Option<Substitution> {
    let is_graph = matches!(sum, GraphSum::Graph(_));
    let order = shape.countable(|n, edges| is_graph && (edges + 1 == n || edges as u64 == pair_count(n)));
    let run = order.chunk_by(|a, b| Rule::for_neighbours(a.1) == Rule::for_neighbours(b.1)).next()?;
    let found = remove(sum, run, over);
    let has_more_now = |(vertex, count): &(Var, usize)| {
        shape.graph.index_of(vertex).is_some_and(|index| shape.graph.neighbours_of(index).len() > *count)
    };
    if run.iter().any(has_more_now) {
        return Some(found.saying(Detail::ChoicesInTurn(run.to_vec(), over.clone())));
    }
    Some(found)
}

/// Counts the choices of some vertices by one rule. Each comes with its number of neighbours when its turn comes.
pub fn remove(sum: &GraphSum, order: &[(Var, usize)], over: &Domain) -> Substitution {
    let rest = sum.without(&order.iter().map(|(vertex, _)| vertex).collect());
    let new = GraphTerm::new(product_of_choices(order, over), [rest]);
    Substitution::new(Rule::for_neighbours(order[0].1), sum, vec![new])
        .saying(Detail::Choices(order.to_vec(), over.clone()))
}

/// Multiplies the choices of some vertices, each of which must avoid so many colours.
pub fn product_of_choices(order: &[(Var, usize)], over: &Domain) -> Factored {
    let choices = order.chunk_by(|a, b| a.1 == b.1).map(|run| Factored::choices(run[0].1, run.len(), over));
    choices.fold(Factored::unit(Sign::Plus), |all, next| all.times(&next))
}

/// Multiplies out a sum that has no edge to contract, or sums one that is multiplied out.
pub fn term_by_term(sum: &GraphSum, over: &Domain, budget: &Budget) -> Result<Option<Substitution>> {
    let GraphSum::Product { factors, summed } = sum else { return Ok(None) };
    let body = Expr::product(factors.iter().cloned());
    if !multiply::due(&body, over, budget)?.is_empty() {
        let terms = expand(&body, over, budget)?.to_expr(budget)?;
        let new = GraphSum::product(terms.factors().iter().cloned(), summed.clone());
        let multiplied = Substitution::new(Rule::MultiplyOut, sum, vec![GraphTerm::of(Sign::Plus, new)]);
        return Ok(Some(multiplied.marking(vec![Place { path: vec![0], children: Vec::new() }])));
    }
    let mut values = Vec::new();
    for (sign, term) in signed_terms(Sign::Plus, &body) {
        let value = expand(&term, over, budget)?.sum_over(summed, over, budget)?.to_expr(budget)?;
        let Monomial { coefficient, factors } = Monomial::read(sign, &value, budget)?;
        values.push(GraphTerm::new(
            Factored::of(&coefficient, budget)?,
            [GraphSum::product(factors, Vec::new())],
        ));
    }
    Ok(Some(Substitution::new(Rule::SumEachTerm, sum, values)))
}
