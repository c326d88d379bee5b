//! The rules that look at several terms of a line.

use super::combination::{Combination, GraphTerm};
use super::factored::Factored;
use super::graph_sum::GraphSum;
use crate::algebra::{Poly, Result, Var};
use crate::budget::Budget;
use crate::derive::canonical::key;
use crate::derive::detail::Detail;
use crate::derive::parts::positions;
use crate::derive::rule::Rule;
use crate::graph::Graph;

/// No reader could check a renaming of more vertices.
const MOST_RENAMED: usize = 32;

/// Some terms are added up or dropped, which leaves `line`.
pub struct Collection {
    pub rule: Rule,
    pub detail: Detail,
    pub terms: Vec<usize>,
    pub line: Combination,
}

pub fn zero_terms(before: &Combination) -> Option<Collection> {
    let is_zero = |term: &GraphTerm| term.coefficient.is_zero();
    let terms = positions(&before.0, is_zero);
    let line = Combination(before.0.iter().filter(|term| !is_zero(term)).cloned().collect());
    (!terms.is_empty() && before.0.len() > 1).then_some(Collection {
        rule: Rule::Zero,
        detail: Detail::None,
        terms,
        line,
    })
}

/// Adds up the coefficients of all terms that have the same graphs.
pub fn same_graphs(before: &Combination, budget: &Budget) -> Result<Option<Collection>> {
    let terms = &before.0;
    let graphs =
        Vec::from_iter(terms.iter().map(|term| Vec::from_iter(term.sums.iter().map(Comparable::of))));
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut renamings = Vec::new();
    'terms: for (t, term) in terms.iter().enumerate() {
        for group in groups.iter_mut().filter(|_| !term.sums.is_empty()) {
            if let Some(renaming) = alike(&graphs[t], &graphs[group[0]], budget)? {
                group.push(t);
                renamings.push(renaming);
                continue 'terms;
            }
        }
        groups.push(vec![t]);
    }
    let detail = match &renamings[..] {
        [] => return Ok(None),
        _ if renamings.iter().all(Vec::is_empty) => Detail::None,
        [only] if only.len() <= 3 => Detail::Renamed(only.clone()),
        _ => Detail::Words("under other names"),
    };
    let mut line = Vec::new();
    for group in &groups {
        let mut term = terms[group[0]].clone();
        if group.len() > 1 {
            let mut total = Poly::zero();
            for &t in group {
                total += &terms[t].coefficient.value(budget)?;
            }
            term.coefficient = Factored::of(&total, budget)?;
        }
        if !term.coefficient.is_zero() {
            line.push(term);
        }
    }
    let mut marked = groups.into_iter().filter(|group| group.len() > 1).flatten().collect::<Vec<_>>();
    marked.sort_unstable();
    let are_graphs = marked.iter().flat_map(|&t| &terms[t].sums).all(|sum| matches!(sum, GraphSum::Graph(_)));
    let rule = if are_graphs { Rule::SameGraph } else { Rule::LikeTerms };
    Ok(Some(Collection { rule, detail, terms: marked, line: Combination(line) }))
}

/// A sum, with what it is compared by.
struct Comparable<'a> {
    sum: &'a GraphSum,
    graph: Graph,
    signature: u64,
}

impl<'a> Comparable<'a> {
    fn of(sum: &'a GraphSum) -> Self {
        let shape = sum.shape();
        Self { sum, signature: shape.signature(), graph: shape.graph }
    }

    fn renaming(&self, onto: &Self, budget: &Budget) -> Result<Option<Vec<[Var; 2]>>> {
        match (self.sum, onto.sum) {
            _ if self.signature != onto.signature => Ok(None),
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
