//! Simplifies a product. Factors become facts from the strongest down, and each is simplified by the facts
//! before it, so two factors never absorb each other.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::slots::Slots;
use super::{Facts, Site, Work, canonical, denied, groups, settled, subject, union, with_set};
use crate::algebra::{Ekd, Expr, Node, Operand, Result, Sign, ValueSet, Var};
use crate::derive::{Detail, Rule, tidy};

pub fn visit(work: &mut Work, expr: &Expr, factors: &[Expr], outer: &Facts, site: &Site) -> Result<Expr> {
    if let Some(rewrite) = tidy::trivial_factor(factors).or(tidy::multiply_numbers(factors, work.budget)?) {
        return work.rewrite(expr, rewrite, site);
    }
    let slots = Slots::new(work, expr, site);
    let mut product = Product { slots, facts: outer.layer(), homes: FxHashMap::default() };
    product.drop_repeats()?;
    product.assume_deltas()?;
    product.merge_deltas()?;
    product.assume_distincts()?;
    product.join_denials()?;
    product.settle(|factor| denied(factor).is_some())?;
    product.assume_denials()?;
    let is_fact = |f: &Expr| matches!(f.node(), Node::Delta(..) | Node::Distinct(_)) || denied(f).is_some();
    product.settle(|factor| !is_fact(factor))?;
    Ok(product.slots.expr())
}

struct Product<'w, 'b, 'f> {
    slots: Slots<'w, 'b>,
    facts: Facts<'f>,
    /// For each variable, the slot of an EKD that has it.
    homes: FxHashMap<Var, usize>,
}

fn factor(expr: Expr) -> Option<(Sign, Expr)> {
    Some((Sign::Plus, expr))
}

/// By halves, so that a long chain costs little more than its length.
fn merge_all(ekds: &[&Ekd]) -> Option<Ekd> {
    match ekds.split_at(ekds.len() / 2) {
        ([], rest) => rest.first().map(|&only| only.clone()),
        (left, right) => Some(merge_all(left)?.merge(&merge_all(right)?)),
    }
}

impl Product<'_, '_, '_> {
    fn delta(&self, slot: usize) -> Option<&Ekd> {
        self.slots.get(slot)?.as_delta()
    }

    fn drop_repeats(&mut self) -> Result<()> {
        let mut seen = FxHashSet::default();
        for slot in self.slots.holding(Expr::is_boolean) {
            self.slots.work.budget.spend(8)?;
            let Some(key) = self.slots.get(slot).map(canonical) else { break };
            let opposite = key.as_complement().cloned().unwrap_or_else(|| key.clone().complement());
            if seen.contains(&opposite) {
                self.slots.replace(Rule::Contradiction, &[slot], factor(Expr::zero()))?;
            } else if !seen.insert(key) {
                self.slots.replace(Rule::RepeatedFactor, &[slot], None)?;
            }
        }
        Ok(())
    }

    /// Drops the factor if the facts guarantee it, and else simplifies it by them.
    fn examine(&mut self, slot: usize) -> Result<()> {
        match self.slots.get(slot).and_then(|factor| settled(factor, &self.facts)) {
            Some((rule, true)) => self.slots.replace(rule, &[slot], None),
            _ => self.slots.visit(slot, &self.facts),
        }
    }

    fn assume(&mut self, slot: usize) {
        if let Some(ekd) = self.slots.get(slot).and_then(Expr::as_delta) {
            self.facts.assume(ekd);
            self.homes.extend(ekd.vars.iter().map(|var| (var.clone(), slot)));
        }
    }

    fn assume_deltas(&mut self) -> Result<()> {
        let mut deltas = self.slots.holding(|factor| factor.as_delta().is_some());
        let weakness =
            |ekd: &Ekd| (Reverse(ekd.vars.len()), ekd.set.as_ref().map_or(u128::MAX, ValueSet::len));
        deltas.sort_by_cached_key(|&slot| self.delta(slot).map(weakness));
        for slot in deltas {
            self.examine(slot)?;
            self.assume(slot);
        }
        Ok(())
    }

    fn merge_deltas(&mut self) -> Result<()> {
        let deltas = self.slots.iter().filter_map(|(slot, factor)| Some((slot, factor.as_delta()?)));
        for group in groups(deltas.map(|(slot, ekd)| (slot, self.facts.leader(&ekd.vars[0])))) {
            self.merge(Rule::Merge, &group)?;
        }
        let sets =
            self.slots.iter().filter_map(|(slot, factor)| Some((slot, factor.as_delta()?.set.as_ref()?)));
        for group in groups(sets.filter(|(_, set)| set.is_single())) {
            self.merge(Rule::SameSingleValue, &group)?;
        }
        Ok(())
    }

    fn merge(&mut self, rule: Rule, group: &[usize]) -> Result<()> {
        let ekds: Vec<_> = group.iter().filter_map(|&slot| self.delta(slot)).collect();
        let Some(merged) = merge_all(&ekds) else { return Ok(()) };
        let shared = match ekds[..] {
            [a, b] => a.shared_variable(b).cloned(),
            _ => None,
        };
        let detail = shared.map_or(Detail::None, Detail::Shared);
        self.slots.replace_saying(rule, detail, group, factor(Expr::delta(merged)))?;
        self.assume(group[0]);
        Ok(())
    }

    fn assume_distincts(&mut self) -> Result<()> {
        let mut calls = self.slots.holding(|factor| matches!(factor.node(), Node::Distinct(_)));
        calls.sort_by_key(|&slot| Reverse(self.slots.get(slot).map(Expr::size)));
        for slot in calls {
            self.examine(slot)?;
            let Some(Node::Distinct(operands)) = self.slots.get(slot).map(|call| call.node().clone()) else {
                continue;
            };
            self.facts.assume_distinct(&operands);
            for var in operands.iter().filter_map(Operand::as_var) {
                if let Some(possible) = self.facts.possible(var) {
                    self.narrow(var, |set| set.intersect(&possible), None)?;
                }
            }
        }
        Ok(())
    }

    /// Shrinks the set of the EKD that has `var`, which uses up the factor in `spent`.
    fn narrow(
        &mut self,
        var: &Var,
        shrink: impl Fn(&ValueSet) -> ValueSet,
        spent: Option<usize>,
    ) -> Result<()> {
        let Some((home, ekd)) = self.homes.get(var).and_then(|&home| Some((home, self.delta(home)?))) else {
            return Ok(());
        };
        let smaller = ekd.set.as_ref().map(shrink);
        if smaller != ekd.set {
            self.slots.work.budget.spend(ekd.vars.len())?;
            let marked: Vec<_> = [home].into_iter().chain(spent).collect();
            self.slots.replace(Rule::SubtractSets, &marked, factor(with_set(ekd, smaller)))?;
            self.assume(home);
        }
        Ok(())
    }

    /// Joins the sets in factors `1 - δ` with the same variables, after dropping those that say nothing.
    fn join_denials(&mut self) -> Result<()> {
        let open = self.slots.iter().filter(|(_, factor)| self.facts.value(factor).is_none());
        for group in groups(open.filter_map(|(slot, factor)| Some((slot, subject(denied(factor)?)?)))) {
            let ekds = group.iter().filter_map(|&slot| denied(self.slots.get(slot)?));
            let Some(joined) = ekds.clone().next().map(|first| with_set(first, Some(union(ekds)))) else {
                break;
            };
            self.slots.replace(Rule::JoinSets, &group, factor(joined.complement()))?;
        }
        Ok(())
    }

    /// `δ a S (1 - δ a T)` becomes one EKD. Says which variable that is about.
    fn subtract(&mut self, slot: usize) -> Result<Option<Var>> {
        let Some(ekd) = self.slots.get(slot).and_then(denied).cloned() else { return Ok(None) };
        let Some(set) = &ekd.set else { return Ok(None) };
        if self.facts.all_equal(&ekd.vars) && self.facts.value(&Expr::delta(ekd.clone())).is_none() {
            self.narrow(&ekd.vars[0], |allowed| allowed.subtract(set), Some(slot))?;
        }
        Ok(Some(ekd.vars[0].clone()))
    }

    /// Simplifies some factors, and again whenever one of their variables comes down to a single value.
    fn settle(&mut self, chosen: impl Fn(&Expr) -> bool) -> Result<()> {
        let mut waiting = VecDeque::from(self.slots.holding(chosen));
        let mut watchers: FxHashMap<Var, Vec<usize>> = FxHashMap::default();
        for &slot in &waiting {
            self.slots.work.budget.spend(8)?;
            let vars = self.slots.get(slot).map(Expr::variables).unwrap_or_default();
            vars.into_iter().for_each(|var| watchers.entry(var).or_default().push(slot));
        }
        let mut assumed = FxHashSet::default();
        while let Some(slot) = waiting.pop_front() {
            if assumed.contains(&slot) {
                continue;
            }
            let steps = self.slots.work.steps;
            let mut touched = Vec::from_iter(self.subtract(slot)?);
            self.examine(slot)?;
            if let Some(ekd) = self.delta(slot) {
                touched.extend(ekd.vars.iter().cloned());
                self.assume(slot);
                assumed.insert(slot);
            } else if self.slots.work.steps > steps {
                waiting.push_front(slot);
            }
            let fixed = touched.iter().filter(|var| self.facts.single_value(var).is_some());
            waiting.extend(fixed.filter_map(|var| watchers.remove(var)).flatten());
        }
        Ok(())
    }

    fn assume_denials(&mut self) -> Result<()> {
        let mut denials = self.slots.holding(|factor| denied(factor).is_some());
        let weakness = |ekd: &Ekd| (ekd.vars.len(), ekd.set.is_some());
        denials.sort_by_key(|&slot| self.slots.get(slot).and_then(denied).map(weakness));
        for slot in denials {
            self.examine(slot)?;
            if let Some(ekd) = self.slots.get(slot).and_then(denied) {
                self.facts.deny(ekd);
            }
        }
        Ok(())
    }
}
