//! The rule that leads from a line to an equal one.
//!
//! What the two have in common is set aside. The methods of `derive` then work on the rest of the first line,
//! and the rule is theirs if they reach the rest of the second with one.

use super::graphs::{self, graphs_in};
use crate::algebra::{Domain, Expr, Node, Poly, Result, Sign, expand};
use crate::budget::Budget;
use crate::derive::{self, Grain, Rule, Window, canonical, signed_terms};

const STEPS_FOLLOWED: usize = 60;
/// The rules that a person applies along with another, without a word.
const SILENT: [Rule; 4] = [Rule::PutInOrder, Rule::One, Rule::Arithmetic, Rule::Zero];

/// Returns the rule between two lines, which hold their sums and graphs as they were written.
pub fn rule(before: &Expr, after: &Expr, domain: &Domain, budget: &Budget) -> Result<Option<Rule>> {
    let before = canonical(before);
    let after = canonical(after);
    if before == after {
        return Ok(Some(Rule::PutInOrder));
    }
    budget.spend((before.size() as usize).saturating_mul(after.size() as usize) / 8)?;
    let graphs = [&before, &after].map(graphs_in);
    if graphs.iter().any(|graphs| !graphs.is_empty()) {
        let [old, new] = graphs;
        let is_written_out = old.is_empty() && count(&before, is_summation) == new.len();
        return if is_written_out {
            Ok(Some(Rule::WriteAsGraph))
        } else {
            graphs::rule(&before, &after, budget)
        };
    }
    let (old, new) = changed(&before, &after);
    match [&old, &new].map(|line| count(line, is_summation)) {
        [0, 0] => {}
        [1, 0] if matches!(old.node(), Node::SumOver(_, vars, _) if vars.len() == 1) => {
            return Ok(Some(Rule::SumOut));
        }
        [_, 0] => return Ok(is_summed_term(&old).then_some(Rule::SumEachTerm)),
        [1, more] if more > 1 => return Ok(Some(Rule::SplitSum)),
        _ => return Ok(None),
    }
    if old.is_arithmetic() && new.is_arithmetic() {
        return Ok(Some(arithmetic(&old, &new)));
    }
    let mut found = None;
    // A rule such as absorption needs the factors that stay.
    for (from, to) in [(&old, &new), (&before, &after)] {
        for method in [derive::trace, derive::trace_simplify] {
            let window = Window { steps: STEPS_FOLLOWED, grain: Grain::Fine, ..Window::ALL };
            let steps = method(&derive::flatten(from, budget)?, domain, window, budget)?.steps;
            let last = steps.iter().position(|step| canonical(&step.after) == *to);
            match last.and_then(|last| summary(steps[..=last].iter().map(|step| step.rule).collect())) {
                // Multiplying out proves much that has a better name, but only a sum is its own work.
                Some(Rule::MultiplyOut) if !matches!(to.node(), Node::Sum(_)) => {
                    found = Some(Rule::MultiplyOut)
                }
                None => {}
                rule => return Ok(rule),
            }
        }
    }
    if found.is_some() {
        return Ok(found);
    }
    let [was, is] = [&old, &new].map(|line| count(line, is_bracket));
    let is_plain = [&old, &new].iter().all(|line| count(line, is_function) == 0);
    if !is_plain || was == is || expand(&old, domain, budget)? != expand(&new, domain, budget)? {
        return Ok(None);
    }
    Ok(Some(if is < was { Rule::MultiplyOut } else { Rule::Factor }))
}

/// Returns what is left of two lines without the terms and factors that both have.
fn changed(before: &Expr, after: &Expr) -> (Expr, Expr) {
    let (old, new) = match (before.node(), after.node()) {
        (Node::SumOver(old, vars, over), Node::SumOver(new, same, same_over))
            if (vars, over) == (same, same_over) =>
        {
            (old.clone(), new.clone())
        }
        (Node::Sum(_), _) | (_, Node::Sum(_))
            if let Some([old, new]) =
                apart(signed_terms(Sign::Plus, before), signed_terms(Sign::Plus, after)) =>
        {
            match (&old[..], &new[..]) {
                ([(sign, old)], [(same, new)]) if sign == same => (old.clone(), new.clone()),
                _ => (Expr::signed_sum(old), Expr::signed_sum(new)),
            }
        }
        // Factors that only go need the others to say why.
        _ => match apart(before.factors().to_vec(), after.factors().to_vec())
            .filter(|[_, new]| !new.is_empty())
        {
            Some([old, new]) => (Expr::product(old), Expr::product(new)),
            None => return (before.clone(), after.clone()),
        },
    };
    changed(&old, &new)
}

/// Returns each list without what the other has too, or `None` where they have nothing in common.
fn apart<T: PartialEq>(mut old: Vec<T>, mut new: Vec<T>) -> Option<[Vec<T>; 2]> {
    let all = old.len();
    old.retain(|item| new.iter().position(|other| other == item).map(|at| new.remove(at)).is_none());
    (old.len() < all).then_some([old, new])
}

/// Returns the one rule that some steps amount to.
fn summary(mut rules: Vec<Rule>) -> Option<Rule> {
    let first = rules.first().copied();
    let distributions = rules.iter().filter(|r| **r == Rule::Distribute).count();
    let merges = rules.contains(&Rule::Merge);
    rules.retain(|rule| {
        !(SILENT.contains(rule) || (merges && matches!(rule, Rule::WorkOutSet | Rule::EmptySet)))
    });
    rules.dedup();
    match rules[..] {
        [] => first,
        [Rule::Distribute] if distributions > 1 => Some(Rule::MultiplyOut),
        [only] => Some(only),
        _ => (distributions > 0 && !rules.contains(&Rule::Unfold)).then_some(Rule::MultiplyOut),
    }
}

fn arithmetic(old: &Expr, new: &Expr) -> Rule {
    let has_k = |part: &Expr| part.as_poly().is_some_and(|poly| poly.degree() > 0);
    let is_product = |line: &Expr| matches!(line.node(), Node::Product(_) | Node::Power(..));
    match [old, new].map(|line| count(line, is_bracket) > 0) {
        _ if count(old, |part| part.as_poly().is_some_and(|poly| !poly.is_zero())) == 0 => Rule::Zero,
        _ if telescopes(old, new) => Rule::Telescope,
        _ if count(old, has_k) == 0 => Rule::Arithmetic,
        _ if is_written_in_powers(old, new) => Rule::WriteInPowers,
        [_, true] if is_product(new) && !is_product(old) => Rule::Factor,
        [true, false] => Rule::MultiplyOut,
        [false, false] if matches!(old.node(), Node::Sum(_)) => Rule::LikeTerms,
        _ => Rule::Arithmetic,
    }
}

/// Returns the two terms of each bracket with the signs that they have in the line, if it is a sum of such brackets.
fn pairs(line: &Expr) -> Option<Vec<Vec<(Sign, Expr)>>> {
    let Node::Sum(terms) = line.node() else { return None };
    let pairs = Vec::from_iter(terms.iter().map(|(sign, bracket)| signed_terms(*sign, bracket)));
    (pairs.len() > 2 && pairs.iter().all(|pair| pair.len() == 2)).then_some(pairs)
}

/// Tells whether all the terms in a row of brackets cancel but the two of the new line.
fn telescopes(old: &Expr, new: &Expr) -> bool {
    let Some(pairs) = pairs(old) else { return false };
    let mut left: Vec<(Sign, Expr)> = Vec::new();
    for (sign, term) in pairs.concat() {
        match left.iter().position(|(other, same)| *other != sign && *same == term) {
            Some(at) => drop(left.remove(at)),
            None => left.push((sign, term)),
        }
    }
    left.len() == 2 && canonical(&Expr::signed_sum(left)) == *new
}

/// Tells whether each term `k X` has become a bracket of two terms, of which one is X.
fn is_written_in_powers(old: &Expr, new: &Expr) -> bool {
    let Some(pairs) = pairs(new) else { return false };
    let k = Expr::poly(Poly::k());
    let terms = signed_terms(Sign::Plus, old);
    let is_opened = |(sign, term): &(Sign, Expr)| match term.factors() {
        [first, power] if *first == k => pairs.iter().any(|pair| pair.contains(&(*sign, power.clone()))),
        _ => false,
    };
    terms.len() == pairs.len() && terms.iter().all(is_opened)
}

fn count(line: &Expr, is_one: impl Fn(&Expr) -> bool) -> usize {
    let mut found = 0;
    line.walk(&mut |part| found += usize::from(is_one(part)));
    found
}

/// Returns whether a part multiplies or raises a sum.
fn is_bracket(part: &Expr) -> bool {
    matches!(part.node(), Node::Product(_) | Node::Power(..))
        && part.node().children().any(|factor| matches!(factor.node(), Node::Sum(_)))
}

fn is_summation(part: &Expr) -> bool {
    matches!(part.node(), Node::SumOver(..))
}

fn is_function(part: &Expr) -> bool {
    matches!(
        part.node(),
        Node::Distinct(_) | Node::Logic(..) | Node::Relation(..) | Node::Reading(..) | Node::Compare(..)
    )
}

/// Returns whether all that is summed has been multiplied out.
fn is_summed_term(line: &Expr) -> bool {
    count(line, |part| is_summation(part) && count(part, |inner| is_bracket(inner) || is_function(inner)) > 0)
        == 0
}
