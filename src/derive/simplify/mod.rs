//! Making an expression shorter without multiplying it out.
//!
//! A pass visits every part once, knowing what the factors around it say. Passes repeat until one changes
//! nothing. No rule adds an EKD. Whole lines are built only for the steps that are kept.

mod facts;
mod logic;
mod product;
mod slots;
mod sum;

use num_traits::ToPrimitive;

use self::facts::Facts;
use super::log::{LONGEST_LINE, StepLog};
use super::rewrite::{Rewrite, flatten, map_children, with_child};
use super::written::canonical;
use super::{Omitted, Rule, Trace, Window, tidy};
use crate::algebra::{Domain, Ekd, Expr, Node, Result, ValueSet};
use crate::budget::Budget;

pub fn simplify(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expr> {
    Ok(trace_simplify(expr, domain, Window::NONE, budget)?.result)
}

pub fn trace_simplify(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Trace> {
    let mut line = flatten(expr, budget)?;
    let too_long = line.size() > LONGEST_LINE;
    let declared = declared_values(expr, domain);
    let mut work = Work { log: StepLog::new(if too_long { Window::NONE } else { window }), steps: 0, budget };
    loop {
        let before = work.steps;
        line = work.visit(&line, &Facts::new(declared.as_ref()), &Site::Whole)?;
        if work.steps == before {
            break;
        }
    }
    let derivation = work.log.close(line);
    let omitted = if too_long && work.steps > 0 { Omitted::TooLong(0) } else { derivation.omitted };
    Ok(Trace { omitted, ..derivation })
}

/// All values, where that is known. A value that has only a name might be outside any list of numbers.
fn declared_values(expr: &Expr, domain: &Domain) -> Option<ValueSet> {
    let mut all_numbers = true;
    expr.walk(&mut |part| {
        all_numbers &=
            part.as_delta().and_then(|ekd| ekd.set.as_ref()).is_none_or(|set| set.symbols().is_empty());
    });
    (all_numbers && domain.size()?.to_i64()? > 0).then(|| domain.nameable())
}

/// Where a part stands in the line.
enum Site<'a> {
    Whole,
    /// The function puts the part into its parent, and says which child it is there.
    Within(&'a Site<'a>, &'a dyn Fn(Expr) -> (Expr, usize)),
}

impl Site<'_> {
    fn depth(&self) -> usize {
        match self {
            Self::Whole => 0,
            Self::Within(outer, _) => outer.depth() + 1,
        }
    }

    /// The line with `part` at this site. `path` starts at the part, and is extended to start at the root.
    fn line(&self, part: Expr, path: &mut Vec<usize>) -> Expr {
        let Self::Within(outer, put) = self else { return part };
        let (parent, child) = put(part);
        path.insert(0, child);
        outer.line(parent, path)
    }
}

struct Work<'a> {
    log: StepLog,
    steps: usize,
    budget: &'a Budget,
}

impl Work<'_> {
    /// Counts a step. If it is to be kept, `change` gives the part before it and the rewrite of that part.
    fn step(&mut self, site: &Site, change: impl FnOnce() -> (Expr, Rewrite)) -> Result<()> {
        self.steps += 1;
        if !self.log.wants_next() {
            self.log.skip();
            return Ok(self.budget.tick()?);
        }
        let (part, mut rewrite) = change();
        let after = flatten(&site.line(rewrite.new.clone(), &mut Vec::new()), self.budget)?;
        let before = site.line(part, &mut rewrite.place.path);
        self.log.keep(rewrite.into_step(before, after));
        Ok(())
    }

    fn rewrite(&mut self, part: &Expr, rewrite: Rewrite, site: &Site) -> Result<Expr> {
        let new = rewrite.new.clone();
        self.step(site, || (part.clone(), rewrite))?;
        Ok(new)
    }

    /// One pass over a part. It ends as soon as the part changes its kind, so that its parent can open it up.
    fn visit(&mut self, expr: &Expr, facts: &Facts, site: &Site) -> Result<Expr> {
        self.budget.spend(expr.size() as usize)?;
        let rewrite = match (settled(expr, facts), expr.node()) {
            (Some((rule, truth)), _) => Some(Rewrite::new(rule, Expr::int(u8::from(truth)))),
            (_, Node::Delta(ekd, formula)) => {
                tidy::delta(ekd, formula.as_deref()).or_else(|| trim(ekd, facts))
            }
            (_, Node::Product(factors)) => return product::visit(self, expr, factors, facts, site),
            (_, Node::Sum(terms)) => return sum::visit(self, expr, terms, facts, site),
            (_, Node::Power(base, _)) if base.as_poly().is_some_and(|poly| poly.degree() > 0) => None,
            (_, Node::Power(base, exponent)) => tidy::plain_power(base, exponent, self.budget)?,
            (_, Node::Logic(connective, parts)) => logic::shorten(*connective, parts, facts),
            (
                _,
                Node::Poly(_)
                | Node::Distinct(_)
                | Node::Relation(..)
                | Node::SumOver(..)
                | Node::Chromatic(_),
            ) => {
                return Ok(expr.clone());
            }
        };
        match rewrite {
            Some(rewrite) => self.rewrite(expr, rewrite, site),
            None => self.visit_arguments(expr, facts, site),
        }
    }

    fn visit_arguments(&mut self, expr: &Expr, facts: &Facts, site: &Site) -> Result<Expr> {
        let mut done: Vec<Expr> = Vec::new();
        let with = |done: &[Expr]| {
            let mut done = done.iter();
            map_children(expr, |child| done.next().unwrap_or(child).clone())
        };
        for (i, child) in expr.node().children().enumerate() {
            let put = |part| (with_child(&with(&done), i, part), i);
            let new = self.visit(child, facts, &Site::Within(site, &put))?;
            done.push(new);
        }
        Ok(if done.is_empty() { expr.clone() } else { with(&done) })
    }
}

/// Whether the part is sure to be 1 or 0, and by which rule. What needs no facts is left to the plain rules.
fn settled(expr: &Expr, facts: &Facts) -> Option<(Rule, bool)> {
    let truth = facts.value(expr).filter(|value| matches!(value, 0 | 1))? == 1;
    let rule = if Facts::new(None).value(expr).is_some() {
        matches!(expr.node(), Node::Distinct(_) | Node::Logic(..) | Node::Relation(..))
            .then_some(Rule::KnownTruth)?
    } else if Facts::new(facts.declared).value(expr).is_some() {
        Rule::DeclaredValues
    } else if truth {
        Rule::Absorb
    } else {
        Rule::Contradiction
    };
    Some((rule, truth))
}

/// Drops values that are not declared, and a set that has them all.
fn trim(ekd: &Ekd, facts: &Facts) -> Option<Rewrite> {
    let (set, declared) = (ekd.set.as_ref()?, facts.declared?);
    let trimmed = (!declared.is_subset(set)).then(|| set.intersect(declared));
    (trimmed != ekd.set).then(|| Rewrite::new(Rule::DeclaredValues, with_set(ekd, trimmed)).marking(vec![0]))
}

fn with_set(ekd: &Ekd, set: Option<ValueSet>) -> Expr {
    Expr::delta(Ekd { vars: ekd.vars.clone(), set })
}

/// The EKD of `1 - δ`.
fn denied(expr: &Expr) -> Option<&Ekd> {
    expr.as_complement()?.as_delta()
}

/// The positions that share a key, for each key that several have, in the order of their first.
fn groups<K: std::hash::Hash + Eq>(keyed: impl IntoIterator<Item = (usize, K)>) -> Vec<Vec<usize>> {
    let mut by_key: rustc_hash::FxHashMap<K, Vec<usize>> = Default::default();
    keyed.into_iter().for_each(|(i, key)| by_key.entry(key).or_default().push(i));
    let mut groups: Vec<_> = by_key.into_values().filter(|group| group.len() > 1).collect();
    groups.sort_unstable();
    groups
}

/// The union of the sets of some EKDs.
fn union<'a>(ekds: impl Iterator<Item = &'a Ekd> + Clone) -> ValueSet {
    let sets = ekds.filter_map(|ekd| ekd.set.as_ref());
    let symbols = sets.clone().flat_map(ValueSet::symbols).cloned().collect();
    ValueSet::new(sets.flat_map(ValueSet::ranges).copied(), symbols)
}

/// The variables of an EKD that has a set. EKDs with the same can have their sets joined.
fn subject(ekd: &Ekd) -> Option<Ekd> {
    ekd.set.as_ref().map(|_| Ekd::new(ekd.vars.iter().cloned(), None).tidy())
}
