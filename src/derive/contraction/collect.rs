//! The rules that look at several terms of a line.

use super::combination::{Combination, GraphTerm};
use super::factored::Factored;
use super::graph_sum::GraphSum;
use crate::algebra::{Domain, Place, Result, Var, try_map};
use crate::budget::Budget;
use crate::derive::canonical::key;
use crate::derive::detail::Detail;
use crate::derive::parts::positions;
use crate::derive::rule::Rule;
use crate::graph::Graph;

/// No reader could check a renaming of more vertices.
const MOST_RENAMED: usize = 32;

/// The terms at some places are added up, dropped or opened, which leaves `line`.
pub struct Collection {
    pub rule: Rule,
    pub detail: Detail,
    pub places: Vec<Place>,
    pub line: Combination,
}

impl Collection {
    fn of_terms(rule: Rule, detail: Detail, terms: Vec<usize>, line: Combination) -> Self {
        Self { rule, detail, places: vec![Place { path: Vec::new(), children: terms }], line }
    }
}

/// Collects terms of the line itself, or else those of the first bracket that has any to collect.
pub fn in_any_bracket(
    before: &Combination,
    over: &Domain,
    collect: &dyn Fn(&Combination) -> Result<Option<Collection>>,
) -> Result<Option<Collection>> {
    if let Some(found) = collect(before)? {
        return Ok(Some(found));
    }
    for (t, term) in before.0.iter().enumerate() {
        for (b, bracket) in term.brackets.iter().enumerate() {
            let Some(mut found) = in_any_bracket(bracket, over, collect)? else { continue };
            for place in &mut found.places {
                place.path = [&before.path_to_bracket(t, b, over)[..], &place.path].concat();
            }
            let mut outside = term.clone();
            let mut factors = std::mem::take(&mut outside.brackets);
            factors[b] = found.line;
            let terms = [&before.0[..t], &outside.with_factors(factors), &before.0[t + 1..]].concat();
            return Ok(Some(Collection { line: Combination(terms), ..found }));
        }
    }
    Ok(None)
}

/// Opens all brackets, if there are any.
pub fn distribution(before: &Combination) -> Option<Collection> {
    let terms = positions(&before.0, |term| !term.brackets.is_empty());
    let place = |t| Place { path: before.path_to_term(t), children: Vec::new() };
    (!terms.is_empty()).then(|| Collection {
        rule: Rule::Distribute,
        detail: Detail::None,
        places: terms.into_iter().map(place).collect(),
        line: before.distributed(),
    })
}

pub fn zero_terms(before: &Combination) -> Option<Collection> {
    let is_zero = |term: &GraphTerm| term.coefficient.is_zero();
    let terms = positions(&before.0, is_zero);
    let line = Combination(before.0.iter().filter(|term| !is_zero(term)).cloned().collect());
    (!terms.is_empty() && before.0.len() > 1)
        .then(|| Collection::of_terms(Rule::Zero, Detail::None, terms, line))
}

/// Adds up the first terms that have the same graphs, where the sums of one of them are due.
pub fn same_graphs(
    before: &Combination,
    is_due: impl Fn(&[GraphSum]) -> bool,
    budget: &Budget,
) -> Result<Option<Collection>> {
    let terms = &before.0;
    let open = positions(terms, |term| !term.sums.is_empty() && term.brackets.is_empty());
    if open.len() < 2 {
        return Ok(None);
    }
    let graphs =
        Vec::from_iter(terms.iter().map(|term| Vec::from_iter(term.sums.iter().map(Comparable::of))));
    let due: Vec<bool> = terms.iter().map(|term| is_due(&term.sums)).collect();
    for (i, &first) in open.iter().enumerate() {
        for &second in open[i + 1..].iter().filter(|&&second| due[first] || due[second]) {
            let Some(renaming) = alike(&graphs[second], &graphs[first], budget)? else { continue };
            let mut marked = vec![first, second];
            // A step gives one map, so further terms join it only where none needs any.
            if renaming.is_empty() {
                for &later in open.iter().filter(|&&later| later > second) {
                    if alike(&graphs[later], &graphs[first], budget)?.is_some_and(|map| map.is_empty()) {
                        marked.push(later);
                    }
                }
            }
            return added_up(before, marked, renaming, budget).map(Some);
        }
    }
    Ok(None)
}

/// Gives the first of the marked terms the total of their coefficients, and drops the others.
fn added_up(
    before: &Combination,
    marked: Vec<usize>,
    renaming: Vec<[Var; 2]>,
    budget: &Budget,
) -> Result<Collection> {
    let coefficients = try_map(&marked, |&t| before.0[t].coefficient.with_one_number(budget))?;
    let shared = Factored::shared_by(&coefficients);
    let total = Factored::total(&coefficients, &shared, budget)?;
    let first = &before.0[marked[0]];
    let mut line = before.0.clone();
    for &t in marked.iter().rev() {
        line.remove(t);
    }
    let coefficient = shared.times(&Factored::of(&total, budget)?).with_one_number(budget)?;
    if !total.is_zero() {
        line.insert(marked[0], GraphTerm::new(coefficient.clone(), first.sums.clone()));
    }
    let are_graphs = first.sums.iter().all(|sum| matches!(sum, GraphSum::Graph(_)));
    let rule = if are_graphs { Rule::SameGraph } else { Rule::LikeTerms };
    let terms = Vec::from_iter(marked.iter().map(|&t| before.0[t].coefficient.clone()));
    let coefficients = (!terms.iter().all(Factored::is_plain))
        .then(|| [Factored::sum(&terms), Factored::sum(&[coefficient])]);
    Ok(Collection::of_terms(rule, Detail::Collected { renaming, coefficients }, marked, Combination(line)))
}

/// A sum, with what it is compared by.
struct Comparable<'a> {
    sum: &'a GraphSum,
    graph: Graph,
    /// The numbers of neighbours are sorted.
    degrees: Vec<usize>,
}

impl<'a> Comparable<'a> {
    fn of(sum: &'a GraphSum) -> Self {
        let graph = sum.shape().graph;
        let mut degrees = vec![0; graph.order()];
        for &end in graph.edges.as_flattened() {
            degrees[end] += 1;
        }
        degrees.sort_unstable();
        Self { sum, graph, degrees }
    }

    fn renaming(&self, onto: &Self, budget: &Budget) -> Result<Option<Vec<[Var; 2]>>> {
        match (self.sum, onto.sum) {
            _ if self.degrees != onto.degrees => Ok(None),
            (GraphSum::Graph(_), GraphSum::Graph(_)) => renaming(&self.graph, &onto.graph, budget),
            (
                GraphSum::Product { factors: ours, summed },
                GraphSum::Product { factors: theirs, summed: over },
            ) => {
                let [ours, theirs] = [ours, theirs].map(|factors| Vec::from_iter(factors.iter().map(key)));
                let count = |all: &[_], factor| all.iter().filter(|&other| other == factor).count();
                let agree =
                    ours.len() == theirs.len() && ours.iter().all(|f| count(&ours, f) == count(&theirs, f));
                Ok((agree && summed == over).then(Vec::new))
            }
            _ => Ok(None),
        }
    }
}

/// Returns a way to make one graph into another, as each new name with the old one.
fn renaming(from: &Graph, onto: &Graph, budget: &Budget) -> Result<Option<Vec<[Var; 2]>>> {
    let Some(images) = from.isomorphism(onto, budget)? else { return Ok(None) };
    let mut changes = Vec::new();
    for (old, image) in from.vertices.iter().zip(images) {
        if *old != onto.vertices[image] {
            changes.push([onto.vertices[image].clone(), old.clone()]);
        }
    }
    Ok((changes.len() <= MOST_RENAMED).then_some(changes))
}

/// Returns the renaming that makes the sums of one term those of another, in any order.
fn alike(ours: &[Comparable], theirs: &[Comparable], budget: &Budget) -> Result<Option<Vec<[Var; 2]>>> {
    budget.tick()?;
    let mut unmatched = Vec::from_iter(theirs);
    let mut all = Vec::new();
    'sums: for sum in ours {
        for i in 0..unmatched.len() {
            if let Some(renaming) = sum.renaming(unmatched[i], budget)? {
                all.extend(renaming);
                unmatched.remove(i);
                continue 'sums;
            }
        }
        return Ok(None);
    }
    Ok(unmatched.is_empty().then_some(all))
}
