//! What may be assumed at a place in a line: what the parts around it say, and nothing derived from that.
//!
//! A factor matters only where the other factors are true, an argument of `Or` only where the others are
//! false, and a conclusion only where the premise is true. A part that changes is withdrawn first, so no fact
//! outlives it and two parts never absorb each other.

use std::cell::Cell;
use std::ops::Range;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::gaps::{ascending, differences};
use super::shape::{as_before, conjuncts, negated};
use crate::algebra::{Connective, Domain, Expr, Node, Operand, ValueSet, Var};
use crate::budget::Budget;
use crate::derive::canonical::key;

/// Only the latest facts on a topic are read, which bounds the cost of a question.
const MOST_READ: usize = 64;
/// The most parts in a condition that is recognised when it occurs again.
pub const LARGEST_RECOGNISED: u32 = 64;

pub struct Context<'a> {
    pub budget: &'a Budget,
    /// All values, where that is known.
    pub declared: Option<ValueSet>,
    /// Polynomials are factored even where that makes them longer.
    pub factors_fully: bool,
    /// Steps are shown, and so need their grounds.
    pub explains: bool,
    /// The number of parts that the place is inside.
    pub depth: usize,
    claims: Vec<Claim>,
    facts: Vec<Fact>,
    index: FxHashMap<Topic, SmallVec<[usize; 2]>>,
    /// The topic of each entry in the index, in order, so that the latest can be taken back.
    trail: Vec<Topic>,
}

/// A part of the line, taken as true or as false.
pub struct Claim {
    pub part: Expr,
    pub holds: bool,
    in_force: bool,
    consulted: Cell<bool>,
}

/// A condition that a claim spells out.
pub struct Fact {
    pub condition: Expr,
    pub holds: bool,
    claim: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Topic {
    /// The true EKDs that have the variable, and any condition on it alone.
    Value(Var),
    /// The false EKDs of several variables that start with it.
    Denied(Var),
    Distinct(Var),
    /// Conditions on the difference between two variables, the lesser first.
    Gap(Var, Var),
    /// Conditions that put another variable after it.
    Later(Var),
    /// Any condition but an EKD is known by its key.
    Whole(Expr),
}

impl Topic {
    pub fn gap(a: &Var, b: &Var) -> Self {
        Self::Gap(a.min(b).clone(), a.max(b).clone())
    }
}

/// The claims that one part makes, by number.
pub type Claims = Range<usize>;

/// The claims that an answer rests on. None of them can be spared.
#[derive(Default)]
pub struct Support {
    pub claims: Vec<usize>,
    pub declared: bool,
}

impl<'a> Context<'a> {
    pub fn new(line: &Expr, domain: &Domain, budget: &'a Budget) -> Self {
        // A value that has only a name might be outside any list of numbers.
        let mut all_numbers = true;
        line.walk(&mut |part| {
            all_numbers &=
                part.as_delta().and_then(|ekd| ekd.set.as_ref()).is_none_or(|set| set.symbols().is_empty());
        });
        let is_listed = domain.size().and_then(|k| k.to_i64()).is_some_and(|k| k > 0);
        Self::knowing((all_numbers && is_listed).then(|| domain.nameable()), budget)
    }

    /// Returns a context with no claims.
    pub fn knowing(declared: Option<ValueSet>, budget: &'a Budget) -> Self {
        Self {
            budget,
            declared,
            factors_fully: false,
            explains: false,
            depth: 0,
            claims: Vec::new(),
            facts: Vec::new(),
            index: FxHashMap::default(),
            trail: Vec::new(),
        }
    }

    pub fn claim(&self, number: usize) -> &Claim {
        &self.claims[number]
    }

    pub fn is_blank(&self) -> bool {
        self.claims.is_empty()
    }

    /// Works inside `parent`, with the claims that each of its children makes for the others.
    pub fn inside<T>(&mut self, parent: &Expr, work: impl FnOnce(&mut Self, &[Claims]) -> T) -> T {
        let stance = |child: usize| match parent.node() {
            Node::Product(_) | Node::Logic(Connective::And, _) => Some(true),
            Node::Logic(Connective::Or, _) => Some(false),
            Node::Logic(Connective::Implies, _) => (child == 0).then_some(true),
            _ => None,
        };
        self.supposing(parent.node().children().enumerate().map(|(i, child)| (child, stance(i))), work)
    }

    /// Works one level down, with each part taken as true, as false, or as neither.
    pub fn supposing<'e, T>(
        &mut self,
        parts: impl Iterator<Item = (&'e Expr, Option<bool>)>,
        work: impl FnOnce(&mut Self, &[Claims]) -> T,
    ) -> T {
        let claims = self.claims.len();
        let facts = self.facts.len();
        let entries = self.trail.len();
        let made: SmallVec<[Claims; 4]> = parts
            .map(|(part, holds)| holds.map_or(claims..claims, |holds| self.assume(part, holds)))
            .collect();
        self.depth += 1;
        let answer = work(self, &made);
        self.depth -= 1;
        self.claims.truncate(claims);
        self.facts.truncate(facts);
        if entries == 0 {
            self.index.clear();
            self.trail.clear();
        }
        for topic in self.trail.drain(entries..) {
            self.index.get_mut(&topic).and_then(SmallVec::pop);
        }
        answer
    }

    pub fn assume(&mut self, part: &Expr, holds: bool) -> Claims {
        let first = self.claims.len();
        for part in if holds { conjuncts(part) } else { std::slice::from_ref(part) } {
            self.claims.push(Claim {
                part: part.clone(),
                holds,
                in_force: true,
                consulted: Cell::new(false),
            });
            self.spell_out(part, holds);
        }
        first..self.claims.len()
    }

    pub fn withdraw(&mut self, claims: &Claims) {
        for claim in &mut self.claims[claims.clone()] {
            claim.in_force = false;
        }
    }

    pub fn restore(&mut self, claims: &Claims) {
        for claim in &mut self.claims[claims.clone()] {
            claim.in_force = true;
        }
    }

    fn spell_out(&mut self, part: &Expr, holds: bool) {
        if let Some(inner) = negated(part) {
            return self.spell_out(inner, !holds);
        }
        if let Some((before, asserts)) = as_before(part) {
            return self.spell_out(&before, holds == asserts);
        }
        match (part.node(), holds) {
            _ if part.is_arithmetic() => {}
            (Node::Product(parts) | Node::Logic(Connective::And, parts), true)
            | (Node::Logic(Connective::Or, parts), false) => {
                for part in parts {
                    self.spell_out(part, holds);
                }
            }
            (Node::Logic(Connective::Implies, parts), false) => {
                self.spell_out(&parts[0], true);
                self.spell_out(&parts[1], false);
            }
            _ => {
                for topic in topics(part, holds) {
                    self.index.entry(topic.clone()).or_default().push(self.facts.len());
                    self.trail.push(topic);
                }
                self.facts.push(Fact { condition: part.clone(), holds, claim: self.claims.len() - 1 });
            }
        }
    }

    /// Returns the facts in force, each with its number.
    pub fn facts(&self, topic: Topic) -> impl Iterator<Item = (usize, &Fact)> {
        let latest =
            self.index.get(&topic).into_iter().flat_map(|numbers| numbers.iter().rev().take(MOST_READ));
        latest.map(|&number| (number, &self.facts[number])).filter(|(_, fact)| {
            let claim = &self.claims[fact.claim];
            claim.consulted.set(true);
            claim.in_force
        })
    }

    /// Finds what a conclusion needs by withdrawing each claim in turn, to see whether it `stands` without.
    pub fn support(&mut self, stands: impl Fn(&Self) -> bool) -> Support {
        if !self.explains {
            return Support::default();
        }
        let declared = self.declared.take();
        let needs_declared = !stands(self);
        self.declared = declared.clone().filter(|_| needs_declared);
        let in_force: Vec<bool> = self.claims.iter().map(|claim| claim.in_force).collect();
        for claim in &self.claims {
            claim.consulted.set(false);
        }
        stands(self);
        for claim in &mut self.claims {
            claim.in_force &= claim.consulted.get();
        }
        let mut claims = Vec::new();
        for number in 0..self.claims.len() {
            if std::mem::take(&mut self.claims[number].in_force) && !stands(self) {
                self.claims[number].in_force = true;
                claims.push(number);
            }
        }
        for (claim, was) in self.claims.iter_mut().zip(in_force) {
            claim.in_force = was;
        }
        self.declared = declared;
        Support { claims, declared: needs_declared }
    }
}

fn topics(condition: &Expr, holds: bool) -> SmallVec<[Topic; 2]> {
    let mut topics = SmallVec::new();
    match condition.node() {
        Node::Delta(ekd, _) if holds || ekd.vars.len() == 1 => {
            return ekd.vars.iter().cloned().map(Topic::Value).collect();
        }
        Node::Delta(ekd, _) => topics.push(match (&ekd.vars[..], &ekd.set) {
            ([a, b], None) => Topic::gap(a, b),
            (vars, _) => Topic::Denied(vars[0].clone()),
        }),
        Node::Distinct(operands) if holds => {
            topics.extend(operands.iter().filter_map(Operand::as_var).cloned().map(Topic::Distinct));
        }
        Node::Relation(relation, operands) => match (differences(*relation), &operands[..]) {
            (Some(gaps), [Operand::Var(a), Operand::Var(b)]) => {
                topics.push(Topic::gap(a, b));
                if holds && let Some((low, _)) = ascending(&gaps, a, b) {
                    topics.push(Topic::Later(low.clone()));
                }
            }
            (Some(_), _) => {
                topics.extend(operands.iter().filter_map(Operand::as_var).cloned().map(Topic::Value))
            }
            (None, _) => {
                let pairs = relation.definition().unequal.iter().filter(|_| holds);
                topics
                    .extend(pairs.filter_map(|&(i, j)| {
                        Some(Topic::gap(operands[i].as_var()?, operands[j].as_var()?))
                    }));
            }
        },
        _ => {}
    }
    if condition.as_delta().is_none() && condition.size() <= LARGEST_RECOGNISED {
        topics.push(Topic::Whole(key(condition)));
    }
    topics
}
