//! Sorts the factors of a product into rules and clues.

use crate::algebra::{self, Expr, Node, Var};
use crate::budget::Budget;
use crate::constraint::{AllDifferent, all_different_groups};
use crate::graph::edge_ends;
use crate::lang::{At, Clue, Evaluator, Problem, Result};
use crate::puzzle::Puzzle;
use crate::sorting::Sort;

/// A product's factors, sorted into the rules of the game and the clues.
pub struct Factors {
    pub rules: Vec<Clue>,
    /// Each is a title and k variables that all differ. They may overlap. Together they say just what the rules do.
    pub categories: Vec<(String, Vec<Var>)>,
    pub clues: Vec<Clue>,
}

impl Factors {
    /// The puzzle without its names. Its clues are numbered as here.
    pub fn puzzle(&self, problem: &Problem) -> Puzzle {
        let mut vars = [&problem.over[..], &problem.left_out].concat();
        vars.sort_unstable();
        Puzzle {
            vars,
            domain: problem.domain.clone(),
            rules: self.categories.iter().map(|(_, vars)| vars.clone()).collect(),
            clues: self.clues.iter().map(|clue| clue.expr.clone()).collect(),
        }
    }
}

impl Evaluator<'_> {
    pub fn factors(&self, problem: &Problem) -> Result<Factors> {
        let all = problem.expression.clues();
        let Some(k) = problem.domain.size().and_then(|k| usize::try_from(k).ok()) else {
            return Ok(Factors { rules: Vec::new(), categories: Vec::new(), clues: all });
        };
        let holds_graph = problem.expression.notes().has_graph;
        let mut is_rule = vec![false; all.len()];
        let mut categories = Vec::new();
        let mut unnamed = Vec::new();
        for (place, clue) in all.iter().enumerate() {
            let Some(name) = &clue.name else {
                if !(holds_graph && has_edge(&clue.expr)) {
                    unnamed.extend(flattened(&clue.expr).into_iter().map(|factor| (place, factor)));
                }
                continue;
            };
            let is_too_short = (clue.expr.size() as usize) < k;
            if is_too_short || (clue.has_graph && has_edge(&clue.expr)) {
                continue;
            }
            let own = flattened(&clue.expr).into_iter().map(|factor| (place, factor)).collect();
            let groups = rule_groups(own, k, self.budget).at(problem.span)?;
            is_rule[place] = !groups.is_empty();
            let title = if groups.len() == 1 { name } else { "" };
            categories.extend(groups.into_iter().map(|group| (place, title.to_owned(), group.vars)));
        }
        for group in rule_groups(unnamed, k, self.budget).at(problem.span)? {
            for &place in &group.factors {
                is_rule[place] = true;
            }
            categories.push((group.factors[0], String::new(), group.vars));
        }
        categories.sort_on(|(place, ..)| *place);
        let categories = categories.into_iter().map(|(_, title, vars)| (title, vars)).collect();
        let mut factors = Factors { rules: Vec::new(), categories, clues: Vec::new() };
        for (clue, is_rule) in all.into_iter().zip(is_rule) {
            if is_rule {
                factors.rules.push(clue);
            } else {
                factors.clues.push(clue);
            }
        }
        Ok(factors)
    }
}

/// Returns the factors of a product, with the products among them opened up.
fn flattened(product: &Expr) -> Vec<Expr> {
    let mut factors = Vec::new();
    let mut waiting = vec![product];
    while let Some(factor) = waiting.pop() {
        match factor.node() {
            Node::Product(inner) => waiting.extend(inner.iter().rev()),
            _ if *factor == Expr::one() => {}
            _ => factors.push(factor.clone()),
        }
    }
    factors
}

fn has_edge(product: &Expr) -> bool {
    flattened(product).iter().any(|factor| edge_ends(factor).is_some())
}

/// Returns groups of k variables that all differ, each with the places of the clues that say so. Each factor comes
/// with the place of its clue.
///
/// The groups say just what those clues do. So a clue that says anything more is dropped, and the groups are sought
/// again, since one may have rested on it.
fn rule_groups(
    mut factors: Vec<(usize, Expr)>,
    k: usize,
    budget: &Budget,
) -> algebra::Result<Vec<AllDifferent>> {
    loop {
        let exprs: Vec<Expr> = factors.iter().map(|(_, factor)| factor.clone()).collect();
        let mut groups = groups_of_size(&exprs, k, budget)?;
        let mut is_covered = vec![false; factors.len()];
        for factor in groups.iter_mut().flat_map(|group| &mut group.factors) {
            is_covered[*factor] = true;
            *factor = factors[*factor].0;
        }
        let uncovered = factors.iter().zip(is_covered).filter(|(_, is_covered)| !is_covered);
        let dropped: Vec<usize> = uncovered.map(|((place, _), _)| *place).collect();
        if dropped.is_empty() {
            return Ok(groups);
        }
        factors.retain(|(place, _)| dropped.binary_search(place).is_err());
    }
}

/// A `Distinct` of k variables is a group, even where other factors make it part of a larger one.
fn groups_of_size(factors: &[Expr], k: usize, budget: &Budget) -> algebra::Result<Vec<AllDifferent>> {
    let mut groups = Vec::new();
    for group in all_different_groups(factors, budget)? {
        if group.vars.len() == k {
            groups.push(group);
            continue;
        }
        for factor in group.factors {
            if let Node::Distinct(operands) = factors[factor].node()
                && operands.len() == k
            {
                let vars = operands.iter().filter_map(|operand| operand.as_var().cloned()).collect();
                groups.push(AllDifferent { vars, factors: vec![factor] });
            }
        }
    }
    Ok(groups)
}
