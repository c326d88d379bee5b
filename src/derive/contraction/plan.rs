//! Decides which rule comes next, and where.

use super::collect::{Collection, same_graphs, zero_terms};
use super::combination::{Combination, Substitution};
use super::graph_sum::GraphSum;
use super::roles::Shape;
use super::shortcuts::{count_choices, identify, known_graph, restate, separate_parts, term_by_term};
use super::split::{Signatures, best_pair, few_missing_edges, promising_edges, split};
use crate::algebra::{Domain, Result, try_map};
use crate::budget::Budget;
use crate::derive::rule::Rule;
use crate::sorting::Sort;

/// A line, and what is remembered of the lines before it.
#[derive(Clone)]
pub struct Plan<'a> {
    pub line: Combination,
    /// The graphs that have been split.
    worked: Signatures,
    pub over: &'a Domain,
    pub budget: &'a Budget,
}

/// One step.
pub enum Advance {
    /// All by one rule.
    Substitute(Vec<Substitution>),
    Collect(Collection),
}

impl<'a> Plan<'a> {
    pub fn new(line: Combination, over: &'a Domain, budget: &'a Budget) -> Self {
        Self { line, worked: Signatures::default(), over, budget }
    }

    pub fn take(&mut self, advance: &Advance) {
        self.line = match advance {
            Advance::Collect(collection) => collection.line.clone(),
            Advance::Substitute(all) => {
                let splits = all
                    .iter()
                    .filter(|each| matches!(each.rule, Rule::DeleteAndContract | Rule::AddAndContract));
                self.worked.extend(splits.map(|each| each.old.shape().signature()));
                self.line.substituted(all)
            }
        };
    }

    /// Short cuts come before splits. Graphs with a known count stay to the end, where more terms may share them.
    pub fn next(&self) -> Result<Option<Advance>> {
        let Self { over, budget, .. } = *self;
        let sums: Vec<_> = self.line.open_sums().into_iter().map(|sum| (sum, sum.shape())).collect();
        budget.spend(sums.iter().map(|(_, shape)| 16 * (shape.graph.order() + shape.graph.size())).sum())?;
        let restated = try_map(&sums, |(sum, _)| restate(sum, over, budget))?;
        if let Some(advance) =
            zero_terms(&self.line).map(Advance::Collect).or_else(|| by_first_rule(restated))
        {
            return Ok(Some(advance));
        }
        let mut shortcuts = Vec::from_iter(sums.iter().map(|(sum, shape)| {
            identify(sum)
                .or_else(|| separate_parts(sum, &shape.graph))
                .or_else(|| count_choices(sum, shape, over))
        }));
        // One neighbour is the plainest case of neighbours that differ. A crowded line takes both in one step.
        if self.line.0.len() > 2
            && shortcuts.iter().flatten().any(|found| found.rule == Rule::NeighboursDiffer)
        {
            let leaves = shortcuts.iter_mut().flatten().filter(|found| found.rule == Rule::OneNeighbour);
            for leaf in leaves {
                leaf.rule = Rule::NeighboursDiffer;
            }
        }
        // Like graphs can wait while others shrink and perhaps join them, unless they would be worked on twice.
        let shrinks = |sum: &GraphSum| shortcuts.iter().flatten().any(|shortcut| shortcut.old == *sum);
        let same = same_graphs(&self.line, budget)?.map(Advance::Collect);
        if let Some(Advance::Collect(Collection { terms, .. })) = &same
            && terms.iter().any(|&term| self.line.0[term].sums.iter().any(shrinks))
        {
            return Ok(same);
        }
        if let Some(advance) = by_first_rule(shortcuts).or(same) {
            return Ok(Some(advance));
        }
        let known = Vec::from_iter(sums.iter().map(|(sum, shape)| known_graph(sum, &shape.graph, over)));
        let unknown = sums.iter().zip(&known).filter(|(_, known)| known.is_none()).map(|(sum, _)| sum);
        let hard: Vec<_> = unknown.filter(|(_, shape)| !shape.contractible_edges().is_empty()).collect();
        if let Some(advance) = self.split_largest(&hard, &sums)?.or_else(|| by_first_rule(known)) {
            return Ok(Some(advance));
        }
        let mut last = try_map(&sums, |(sum, _)| term_by_term(sum, over, budget))?;
        last.sort_on(|found| found.as_ref().is_none_or(|found| found.rule != Rule::MultiplyOut));
        Ok(by_first_rule(last))
    }

    /// The largest go first, so that a smaller graph has met all its likes before it is worked on.
    fn split_largest(
        &self,
        hard: &[&(&GraphSum, Shape)],
        all: &[(&GraphSum, Shape)],
    ) -> Result<Option<Advance>> {
        let measure = |shape: &Shape| (shape.graph.order(), shape.graph.size());
        let largest = hard.iter().map(|(_, shape)| measure(shape)).max();
        let mut waiting = Signatures::default();
        let mut worked = self.worked.clone();
        for (_, shape) in all {
            if Some(measure(shape)) == largest {
                worked.insert(shape.signature());
            } else {
                waiting.insert(shape.signature());
            }
        }
        let mut splits = Vec::new();
        for (sum, shape) in hard.iter().filter(|(_, shape)| Some(measure(shape)) == largest) {
            let mut pairs = promising_edges(shape);
            if matches!(sum, GraphSum::Graph(_)) {
                pairs.extend(few_missing_edges(&shape.graph));
            }
            let pair = best_pair(shape, pairs, &waiting, &worked, self.budget)?;
            splits.push(pair.map(|pair| split(sum, &shape.graph, pair, self.over)));
        }
        Ok(by_first_rule(splits))
    }
}

/// Returns the first that was found, and the others that are by the same rule.
pub fn by_first_rule(found: Vec<Option<Substitution>>) -> Option<Advance> {
    let rule = found.iter().flatten().next()?.rule;
    Some(Advance::Substitute(found.into_iter().flatten().filter(|each| each.rule == rule).collect()))
}
