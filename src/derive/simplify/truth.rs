//! Whether the context settles a condition. Each question is answered afresh from the facts in force.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::context::{Context, Fact, LARGEST_RECOGNISED, Topic};
use super::gaps::{self, ascending, differences, reached};
use super::shape::{as_before, as_constant, negated};
use crate::algebra::{Connective, Ekd, Expr, Node, Operand, Relation, ValueSet, Var};
use crate::derive::canonical::key;

/// The most variables that are compared pair by pair, or followed along a chain.
const MOST_COMPARED: usize = 40;
/// The most combinations of values that are tried on a relation.
const MOST_TRIED: u128 = 256;

/// All that the facts say of one operand.
#[derive(Default)]
pub struct Known {
    /// The variable, and those that share an EKD with it.
    equals: SmallVec<[Var; 2]>,
    /// The true EKDs and calls of `Distinct` that they are in, by number.
    deltas: SmallVec<[usize; 2]>,
    distincts: SmallVec<[usize; 2]>,
    ruled_out: ValueSet,
    /// The values that are left, where they can be listed.
    possible: Option<ValueSet>,
}

impl Known {
    pub fn single_value(&self) -> Option<&ValueSet> {
        self.possible.as_ref().filter(|set| set.is_single())
    }

    /// Returns the values of the set that the operand can take.
    pub fn allowed(&self, set: &ValueSet) -> ValueSet {
        self.possible
            .as_ref()
            .map_or_else(|| set.subtract(&self.ruled_out), |possible| possible.intersect(set))
    }

    fn narrow(&mut self, set: &ValueSet) {
        self.possible = Some(self.allowed(set));
    }

    fn rule_out(&mut self, set: &ValueSet) {
        self.ruled_out = self.ruled_out.unite(set);
        self.possible = self.possible.take().map(|possible| possible.subtract(set));
    }

    fn avoids(&self, other: &Self) -> bool {
        other.possible.as_ref().is_some_and(|theirs| self.allowed(theirs).is_empty())
    }
}

impl Context<'_> {
    /// Returns whether the expression is sure not to be 0, or sure to be 0.
    pub fn truth(&self, expr: &Expr) -> Option<bool> {
        if let Some(inner) = negated(expr) {
            return self.truth(inner).map(|truth| !truth);
        }
        if let Some((before, asserts)) = as_before(expr) {
            return self.truth(&before).map(|truth| truth == asserts);
        }
        self.stated(expr).or_else(|| match expr.node() {
            Node::Delta(ekd, _) => self.holds(ekd),
            Node::Product(factors) => self.connects(Connective::And, factors),
            Node::Logic(connective, parts) => self.connects(*connective, parts),
            Node::Distinct(operands) => self.all_differ(operands),
            Node::Relation(relation, operands) => self.relates(*relation, operands),
            Node::Compare(..) => self.compares(expr),
            _ => as_constant(expr),
        })
    }

    fn stated(&self, expr: &Expr) -> Option<bool> {
        if self.is_blank()
            || expr.as_delta().is_some()
            || expr.is_arithmetic()
            || expr.size() > LARGEST_RECOGNISED
        {
            return None;
        }
        self.facts(Topic::Whole(key(expr))).next().map(|(_, fact)| fact.holds)
    }

    pub fn known(&self, var: &Var) -> Known {
        let mut known =
            Known { equals: smallvec![var.clone()], possible: self.declared.clone(), ..Known::default() };
        let mut next = 0;
        while let Some(equal) = known.equals.get(next).cloned() {
            for (number, fact) in self.facts(Topic::Value(equal.clone())) {
                self.learn(&mut known, number, fact, next == 0);
            }
            for (number, fact) in self.facts(Topic::Distinct(equal.clone())) {
                known.distincts.push(number);
                if let Node::Distinct(operands) = fact.condition.node() {
                    let others =
                        operands.iter().take(MOST_COMPARED).filter(|other| other.as_var() != Some(&equal));
                    for taken in others.filter_map(|other| self.written_value(other)) {
                        known.rule_out(&taken);
                    }
                }
            }
            next += 1;
        }
        known
    }

    fn learn(&self, known: &mut Known, number: usize, fact: &Fact, follow: bool) {
        let values = match fact.condition.node() {
            Node::Delta(ekd, _) => {
                if fact.holds {
                    known.deltas.push(number);
                }
                // A single value says all that the other variables could.
                if follow && fact.holds && !ekd.set.as_ref().is_some_and(ValueSet::is_single) {
                    for var in ekd.vars.iter().take(MOST_COMPARED) {
                        if known.equals.len() < MOST_COMPARED && !known.equals.contains(var) {
                            known.equals.push(var.clone());
                        }
                    }
                }
                ekd.set.clone()
            }
            Node::Relation(relation, operands) if self.declared.is_some() => {
                differences(*relation).and_then(|gaps| match operands[..] {
                    [Operand::Value(from), _] => Some(reached(from, &gaps, false)),
                    [_, Operand::Value(from)] => Some(reached(from, &gaps, true)),
                    _ => None,
                })
            }
            _ => None,
        };
        match values {
            Some(values) if fact.holds => known.narrow(&values),
            Some(values) => known.rule_out(&values),
            None => {}
        }
    }

    /// Returns the operand's value, if it is one or an EKD gives it.
    fn written_value(&self, operand: &Operand) -> Option<ValueSet> {
        match operand {
            Operand::Value(value) => Some(ValueSet::of([*value])),
            Operand::Var(var) => self.facts(Topic::Value(var.clone())).find_map(|(_, fact)| {
                fact.condition.as_delta()?.set.as_ref().filter(|set| fact.holds && set.is_single()).cloned()
            }),
        }
    }

    fn known_of(&self, operand: &Operand) -> Known {
        match operand {
            Operand::Var(var) => self.known(var),
            Operand::Value(value) => Known { possible: Some(ValueSet::of([*value])), ..Known::default() },
        }
    }

    /// Returns the values that b - a can have.
    fn gap(&self, a: &Known, b: &Known) -> ValueSet {
        let meet = |ours: &[usize], theirs: &[usize]| ours.iter().any(|number| theirs.contains(number));
        if a.equals.first().is_some_and(|var| b.equals.contains(var))
            || meet(&a.deltas, &b.deltas)
            || a.single_value().is_some_and(|value| b.single_value() == Some(value))
        {
            return gaps::zero();
        }
        let mut gap = gaps::any();
        if meet(&a.distincts, &b.distincts) || a.avoids(b) || b.avoids(a) {
            gap = gap.subtract(&gaps::zero());
        }
        for (x, y) in a.equals.iter().flat_map(|x| b.equals.iter().map(move |y| (x, y))) {
            gap = self.facts(Topic::gap(x, y)).fold(gap, |gap, (_, fact)| gap.intersect(&gap_from(x, fact)));
        }
        for (low, high, sign) in [(a, b, gaps::positive()), (b, a, gaps::negative())] {
            if self.leads_to(low, high) {
                gap = gap.intersect(&sign);
            }
        }
        gap
    }

    /// Returns whether a chain of relations puts `high` after `low`.
    fn leads_to(&self, low: &Known, high: &Known) -> bool {
        let mut seen: SmallVec<[Var; 4]> = low.equals.iter().cloned().collect();
        let mut next = 0;
        while next < MOST_COMPARED
            && let Some(var) = seen.get(next).cloned()
        {
            for (_, fact) in self.facts(Topic::Later(var)) {
                let Node::Relation(relation, operands) = fact.condition.node() else { continue };
                let pair =
                    differences(*relation).and_then(|gaps| ascending(&gaps, &operands[0], &operands[1]));
                let Some(later) = pair.and_then(|(_, later)| later.as_var()) else { continue };
                if high.equals.contains(later) {
                    return true;
                }
                if !seen.contains(later) {
                    seen.extend(self.known(later).equals);
                }
            }
            next += 1;
        }
        false
    }

    fn holds(&self, ekd: &Ekd) -> Option<bool> {
        let knowns: SmallVec<[Known; 2]> = ekd.vars.iter().map(|var| self.known(var)).collect();
        let start = ekd.set.as_ref().or_else(|| knowns.iter().find_map(|known| known.possible.as_ref()));
        let common =
            start.map(|start| knowns.iter().fold(start.clone(), |common, known| known.allowed(&common)));
        if common.as_ref().is_some_and(ValueSet::is_empty) || self.is_denied(&knowns, common.as_ref()) {
            return Some(false);
        }
        let mut all_equal = true;
        for (i, a) in knowns.iter().enumerate() {
            for (j, b) in knowns[..if i < MOST_COMPARED { i } else { 1 }].iter().enumerate() {
                let gap = self.gap(a, b);
                if !gap.contains(0) {
                    return Some(false);
                }
                all_equal &= j > 0 || gap.is_single();
            }
        }
        let inside =
            |set| knowns.iter().filter_map(|known| known.possible.as_ref()).any(|left| left.is_subset(set));
        (all_equal && ekd.set.as_ref().is_none_or(inside)).then_some(true)
    }

    /// Returns whether these variables cannot share a `common` value without making a false EKD true.
    fn is_denied(&self, knowns: &[Known], common: Option<&ValueSet>) -> bool {
        let vars = knowns.iter().take(MOST_COMPARED).flat_map(|known| &known.equals);
        let mut denials = vars.clone().flat_map(|var| self.facts(Topic::Denied(var.clone())));
        denials.any(|(_, fact)| {
            fact.condition.as_delta().is_some_and(|ekd| {
                ekd.vars.iter().all(|var| vars.clone().any(|ours| ours == var))
                    && ekd.set.as_ref().is_none_or(|set| common.is_some_and(|common| common.is_subset(set)))
            })
        })
    }

    fn all_differ(&self, operands: &[Operand]) -> Option<bool> {
        let knowns: Vec<Known> = operands.iter().map(|operand| self.known_of(operand)).collect();
        let mut vars = FxHashSet::default();
        let mut deltas = FxHashSet::default();
        let mut values = FxHashSet::default();
        for known in &knowns {
            if known.equals.first().is_some_and(|var| !vars.insert(var))
                || known.deltas.iter().any(|number| deltas.contains(number))
                || known.single_value().is_some_and(|value| !values.insert(value))
            {
                return Some(false);
            }
            deltas.extend(known.deltas.iter().copied());
        }
        if self.declared.as_ref().is_some_and(|all| all.len() < vars.len() as u128) {
            return Some(false);
        }
        let differs = |i: usize| knowns[..i].iter().all(|other| !self.gap(&knowns[i], other).contains(0));
        (values.len() == knowns.len() || knowns.len() <= MOST_COMPARED && (0..knowns.len()).all(differs))
            .then_some(true)
    }

    fn connects(&self, connective: Connective, parts: &[Expr]) -> Option<bool> {
        let truths: SmallVec<[_; 4]> = parts.iter().map(|part| self.truth(part)).collect();
        let count = |wanted| truths.iter().filter(|&&truth| truth == wanted).count();
        match (connective, &truths[..]) {
            _ if count(None) == 0 => {
                Some(connective.holds(&truths.iter().flatten().copied().collect::<Vec<_>>()))
            }
            (Connective::And, _) if count(Some(false)) > 0 => Some(false),
            (Connective::Or, _) if count(Some(true)) > 0 => Some(true),
            (Connective::Implies, [Some(false), _] | [_, Some(true)]) => Some(true),
            (Connective::ExactlyOne, _) if count(Some(true)) > 1 => Some(false),
            _ => None,
        }
    }

    fn relates(&self, relation: Relation, operands: &[Operand]) -> Option<bool> {
        let knowns: Vec<Known> = operands.iter().map(|operand| self.known_of(operand)).collect();
        let gap = |i: usize, j: usize| self.gap(&knowns[i], &knowns[j]);
        if let Some(allowed) = differences(relation) {
            let gap = gap(0, 1);
            if gap.intersect(&allowed).is_empty() {
                return Some(false);
            } else if gap.is_subset(&allowed) {
                return Some(true);
            }
        }
        if relation.definition().unequal.iter().any(|&(i, j)| gap(i, j) == gaps::zero()) {
            return Some(false);
        }
        let rises = |i, j| ascending(&gap(i, j), true, false).map(|(rises, _)| rises);
        if relation == Relation::Between
            && let Some(first) = rises(0, 1)
            && let Some(second) = rises(1, 2)
        {
            return Some(first == second);
        }
        in_every_case(&knowns, |values| Some(relation.holds(values)))
    }

    fn compares(&self, comparison: &Expr) -> Option<bool> {
        let vars = (comparison.size() <= LARGEST_RECOGNISED).then(|| comparison.variables())?;
        let knowns: Vec<Known> = vars.iter().map(|var| self.known(var)).collect();
        in_every_case(&knowns, |values| {
            let given = |rest: Expr, (var, &value)| rest.given(var, value, self.budget).ok();
            as_constant(&vars.iter().zip(values).try_fold(comparison.clone(), given)?)
        })
    }
}

/// Returns the values that the fact allows for its other variable less `from`.
fn gap_from(from: &Var, fact: &Fact) -> ValueSet {
    if let Node::Relation(relation, operands) = fact.condition.node()
        && let Some(gaps) = differences(*relation)
    {
        let gaps = reached(0, &gaps, operands[0].as_var() != Some(from));
        return if fact.holds { gaps } else { gaps::any().subtract(&gaps) };
    }
    gaps::any().subtract(&gaps::zero())
}

/// Returns the truth of a test, if it is the same for all values that are possible, and they are few.
fn in_every_case(knowns: &[Known], test: impl Fn(&[i64]) -> Option<bool>) -> Option<bool> {
    let ranges =
        knowns.iter().map(|known| known.possible.as_ref().filter(|range| range.symbols().is_empty()));
    let ranges = ranges.collect::<Option<Vec<_>>>()?;
    let cases = ranges
        .iter()
        .try_fold(1, |all, range| range.len().checked_mul(all).filter(|&all| all <= MOST_TRIED))?;
    let mut truths = (0..cases).map(|mut case| {
        let digit = |range: &&ValueSet| {
            let position = case % range.len();
            case /= range.len();
            range.ints().nth(position as usize)
        };
        test(&ranges.iter().filter_map(digit).collect::<SmallVec<[i64; 4]>>())
    });
    let first = truths.next()??;
    truths.all(|truth| truth == Some(first)).then_some(first)
}
