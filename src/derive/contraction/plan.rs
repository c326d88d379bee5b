//! Decides which rule comes next, and where.

use super::approach::Approach;
use super::collect::{Collection, distribution, in_any_bracket, same_graphs, zero_terms};
use super::combination::{Combination, Substitution};
use super::ending::worked_out;
use super::formulas::{count_whole, counting_rule, factor_count};
use super::graph_sum::GraphSum;
use super::roles::Shape;
use super::shortcuts::{count_choices, identify, restate, separate_parts, term_by_term};
use super::split::{Signatures, best_pair, few_missing_edges, promising_edges, split};
use crate::algebra::{Domain, Result};
use crate::budget::Budget;
use crate::derive::rule::Rule;

/// A line, and what is remembered of the lines before it.
#[derive(Clone)]
pub struct Plan<'a> {
    pub line: Combination,
    pub approach: Approach,
    pub style: Style,
    /// Each split is chosen by trying the rest of the derivation from it.
    pub looks_ahead: bool,
    /// The graphs that have been split.
    worked: Signatures,
    pub over: &'a Domain,
    pub budget: &'a Budget,
}

/// The style settles choices that the approach leaves open.
#[derive(Clone, Copy)]
pub struct Style {
    /// A graph that can be coloured in order is counted whole. Otherwise it first shrinks to a tree or a complete
    /// graph, which more terms may share.
    pub is_by_sight: bool,
    /// Edges are added wherever few are missing, and deleted only elsewhere.
    pub keeps_adding: bool,
}

/// One step.
pub enum Advance {
    Substitute(Substitution),
    Collect(Collection),
}

impl Advance {
    pub fn rule(&self) -> Rule {
        match self {
            Self::Substitute(substitution) => substitution.rule,
            Self::Collect(collection) => collection.rule,
        }
    }
}

impl<'a> Plan<'a> {
    pub fn new(line: Combination, approach: Approach, over: &'a Domain, budget: &'a Budget) -> Self {
        let style = Style { is_by_sight: true, keeps_adding: false };
        Self { line, approach, style, looks_ahead: false, worked: Signatures::default(), over, budget }
    }

    pub fn take(&mut self, advance: &Advance) {
        self.line = match advance {
            Advance::Collect(collection) => collection.line.clone(),
            Advance::Substitute(found) => {
                if matches!(found.rule, Rule::DeleteAndContract | Rule::AddAndContract) {
                    self.worked.insert(found.old.shape().signature());
                }
                self.line.substituted(found)
            }
        };
    }

    /// Short cuts come before splits. Graphs with a known count stay to the end, where more terms may share them.
    pub fn next(&self) -> Result<Option<Advance>> {
        let Self { over, budget, .. } = *self;
        let sums: Vec<_> = self.line.open_sums().into_iter().map(|sum| (sum, sum.shape())).collect();
        budget.spend(sums.iter().map(|(_, shape)| 16 * (shape.graph.order() + shape.graph.size())).sum())?;
        if let Some(zeros) = in_any_bracket(&self.line, over, &|terms| Ok(zero_terms(terms)))? {
            return Ok(Some(Advance::Collect(zeros)));
        }
        for (sum, _) in &sums {
            if let Some(found) = restate(sum, over, budget)? {
                return Ok(Some(Advance::Substitute(found)));
            }
        }
        let shortcut = sums.iter().find_map(|(sum, shape)| self.shortcut(sum, shape));
        // Like graphs can wait while others shrink and perhaps join them, unless they would be worked on twice.
        let is_due = |sums: &[GraphSum]| shortcut.as_ref().is_none_or(|found| sums.contains(&found.old));
        let collects = self.approach.allows(Rule::SameGraph);
        if collects
            && let Some(same) = in_any_bracket(&self.line, over, &|terms| same_graphs(terms, is_due, budget))?
        {
            return Ok(Some(Advance::Collect(same)));
        }
        let found = match shortcut {
            Some(found) => Some(found),
            None => self.split_largest(&sums)?,
        };
        let found = match found.or_else(|| sums.iter().find_map(|(sum, shape)| self.count(sum, shape))) {
            Some(found) => Some(found),
            None => self.work_out()?,
        };
        // Brackets stay until a graph that is to be worked on has its like beyond one, or nothing else is left to do.
        if let Some(opened) = distribution(&self.line) {
            let is_needed = match &found {
                // Separate parts are worked out side by side.
                Some(_) if self.line.0.iter().any(|term| term.brackets.len() > 1) => false,
                Some(found) => {
                    collects && same_graphs(&opened.line, |sums| sums.contains(&found.old), budget)?.is_some()
                }
                None => worked_out(&self.line).is_none(),
            };
            if is_needed {
                return Ok(Some(Advance::Collect(opened)));
            }
        }
        Ok(found.map(Advance::Substitute))
    }

    /// Returns a rule that makes the sum smaller without splitting it.
    fn shortcut(&self, sum: &GraphSum, shape: &Shape) -> Option<Substitution> {
        let is_allowed = |found: &Substitution| self.approach.allows(found.rule);
        let identified_or_parted =
            identify(sum).or_else(|| separate_parts(sum, &shape.graph).filter(is_allowed));
        identified_or_parted.or_else(|| {
            let found = count_choices(sum, shape, self.over).filter(is_allowed)?;
            let waits = self.style.is_by_sight
                && found.rule != Rule::NoNeighbours
                && self.is_counted_whole(sum, shape);
            (!waits).then_some(found)
        })
    }

    pub fn is_counted_whole(&self, sum: &GraphSum, shape: &Shape) -> bool {
        counting_rule(sum, shape, &self.approach).is_some()
    }

    pub fn count(&self, sum: &GraphSum, shape: &Shape) -> Option<Substitution> {
        let GraphSum::Graph(walks) = sum else { return None };
        let rule = counting_rule(sum, shape, &self.approach)?;
        Some(count_whole(walks, rule, self.worked.is_empty(), self.over))
    }

    /// Returns the edges that may be deleted, and then those that may be added.
    pub fn pairs_to_try(&self, sum: &GraphSum, shape: &Shape) -> Vec<[usize; 2]> {
        let mut pairs = promising_edges(shape);
        // A graph that was met before is known only by what the short cuts leave of it.
        let needed = [Rule::AddAndContract, Rule::NeighboursDiffer, Rule::SeparateParts];
        if matches!(sum, GraphSum::Graph(_)) && needed.iter().all(|&rule| self.approach.allows(rule)) {
            pairs.extend(few_missing_edges(&shape.graph));
        }
        pairs
    }

    /// The largest goes first, so that a smaller graph has met all its likes before it is worked on.
    fn split_largest(&self, sums: &[(&GraphSum, Shape)]) -> Result<Option<Substitution>> {
        let hard = sums.iter().filter(|(sum, shape)| {
            !self.is_counted_whole(sum, shape) && !shape.contractible_edges().is_empty()
        });
        let largest = hard.rev().max_by_key(|(_, shape)| (shape.graph.order(), shape.graph.size()));
        let Some((sum, shape)) = largest else { return Ok(None) };
        let waiting =
            sums.iter().filter(|(other, _)| other != sum).map(|(_, shape)| shape.signature()).collect();
        let mut worked = self.worked.clone();
        worked.insert(shape.signature());
        let best = |pairs| best_pair(shape, pairs, &waiting, &worked, self.budget);
        let pairs = self.pairs_to_try(sum, shape);
        let to_add =
            pairs.iter().copied().filter(|&pair| self.style.keeps_adding && !shape.graph.has_edge(pair));
        let pair = match best(to_add.collect())? {
            Some(pair) => Some(pair),
            None => best(pairs)?,
        };
        Ok(pair.map(|pair| split(sum, &shape.graph, pair, self.over)))
    }

    /// Works out the first sum that is no graph, or the first count that a formula has put in.
    fn work_out(&self) -> Result<Option<Substitution>> {
        for sum in self.line.sums() {
            let found = if sum.is_open() {
                term_by_term(sum, self.over, self.budget)?
            } else {
                factor_count(sum, self.over, self.budget)?
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
