//! Sums variables out one at a time, with tables that go by equality pattern.
//!
//! Values of one class are interchangeable, so a table need only know which of its variables are equal and
//! which class each takes. Its size therefore does not grow with k, and k may stay a symbol.

use std::borrow::Cow;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::classes::{ValueClass, classes};
use super::interpolation::most_terms;
use super::order::PrimalGraph;
use super::plan::{Context, Plan};
use crate::algebra::{Ekd, Expansion, Expr, Node, Operand, Poly, Result, Sign, ValueSet, Var, expand};
use crate::budget::{Budget, with_stack};
use crate::constraint::{Atom, Factor, IdList, Model, VarId};
use crate::sorting::Sort;

const COST_OF_A_PATTERN: f64 = 500.0;
const WALKS: u32 = 8;

pub fn plan<'a>(part: &'a Model<'a>, _: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let scopes: Vec<IdList> = part.factors.iter().map(Factor::scope).collect();
    let all: Vec<&[VarId]> = scopes.iter().map(IdList::as_slice).collect();
    let groups: Vec<&[VarId]> = part.factors.iter().filter_map(Factor::as_distinct).collect();
    let graph = |scopes| PrimalGraph::new(part.vars.len(), scopes, budget);
    let (Some(graph), Some(differ)) = (graph(&all)?, graph(&groups)?) else { return Ok(None) };
    let classes = classes(part.factors.iter(), part.domain, budget)?;
    let mut space = PatternSpace { part, classes, allowed: Vec::new(), differ, budget };
    space.restrict(&scopes)?;
    let (order, patterns) = graph.best_order(part.summed, &|bag| space.estimate(bag), budget)?;
    let largest_factor = part.factors.iter().map(Factor::size).max().unwrap_or(0);
    let coefficients = if part.domain.size().is_some() { 1.0 } else { 1.0 + part.summed as f64 / 8.0 };
    // On a puzzle, interpolation wins a close call, since it gives search a try.
    let suits_search = part.domain.size().is_some() && groups.iter().any(|group| group.len() > 2);
    let terms = 1.0 + (most_terms(part) - 1.0) * if suits_search { 2.0 } else { 0.25 };
    let cost = patterns * terms * (COST_OF_A_PATTERN * coefficients + 10.0 * largest_factor as f64);
    let run = move || match part.domain.size() {
        Some(_) if !part.has_symbols() => space.sum::<BigInt>(&order, &scopes),
        _ => space.sum::<Poly>(&order, &scopes),
    };
    Ok(Some(Plan::new("patterns", cost, run)))
}

/// What tables hold: numbers where k is one and there are no symbols, and otherwise polynomials.
trait PatternWeight: Clone + Default + PartialEq + for<'a> std::ops::AddAssign<&'a Self> {
    fn from_poly(poly: Poly) -> Result<Self>;
    fn into_poly(self) -> Poly;
    fn times(&self, other: &Self, budget: &Budget) -> Result<Self>;
    fn ticks(&self) -> usize;
}

impl PatternWeight for BigInt {
    fn from_poly(poly: Poly) -> Result<Self> {
        poly.number("a table")
    }

    fn into_poly(self) -> Poly {
        Poly::int(self)
    }

    fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        budget.spend(self.ticks() * other.ticks())?;
        crate::algebra::Limit::DIGITS.check((self.bits() + other.bits()) * 3 / 10)?;
        Ok(self * other)
    }

    fn ticks(&self) -> usize {
        1 + self.bits() as usize / 512
    }
}

impl PatternWeight for Poly {
    fn from_poly(poly: Poly) -> Result<Self> {
        Ok(poly)
    }

    fn into_poly(self) -> Poly {
        self
    }

    fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        Poly::times(self, other, budget)
    }

    fn ticks(&self) -> usize {
        self.size()
    }
}

/// A value, as far as a pattern knows it. The values of a class are numbered in the order of their first use.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct ValueLabel {
    class: usize,
    nth: usize,
}

/// One label for each variable of a scope, packed.
type Pattern = SmallVec<[u8; 24]>;

struct PatternTable<W> {
    scope: IdList,
    /// The weight of any one assignment with each pattern. The others weigh 0.
    weights: FxHashMap<Pattern, W>,
}

/// The factors and tables that are used when one variable is eliminated, as it is the first of their scopes.
struct Bucket<'a, W> {
    factors: Vec<(&'a Factor, &'a [VarId])>,
    tables: Vec<PatternTable<W>>,
}

/// The patterns that a part's variables can form.
struct PatternSpace<'a> {
    part: &'a Model<'a>,
    classes: Vec<ValueClass>,
    /// The classes that each variable can take, where that is not all of them.
    allowed: Vec<Option<Vec<usize>>>,
    differ: PrimalGraph,
    budget: &'a Budget,
}

impl PatternSpace<'_> {
    fn restrict(&mut self, scopes: &[IdList]) -> Result<()> {
        self.allowed = vec![None; self.part.vars.len()];
        for (factor, scope) in self.part.factors.iter().zip(scopes) {
            let &[var] = scope.as_slice() else { continue };
            let mut kept = Vec::new();
            for class in self.allowed[var].take().unwrap_or_else(|| (0..self.classes.len()).collect()) {
                self.budget.spend(factor.size())?;
                if factor.holds(&|atom| self.test(atom, |_| ValueLabel { class, nth: 0 }), self.budget)? {
                    kept.push(class);
                }
            }
            self.allowed[var] = Some(kept);
        }
        Ok(())
    }

    fn test(&self, atom: &Atom, label: impl Fn(VarId) -> ValueLabel) -> bool {
        let value = |var: &VarId| self.classes[label(*var).class].example();
        match atom {
            Atom::Within(a, set) => value(a).is_some_and(|value| set.contains(value)),
            Atom::Same(a, b) => label(*a) == label(*b),
            Atom::Distinct(vars) => {
                vars.iter().enumerate().all(|(i, &a)| vars[..i].iter().all(|&b| label(a) != label(b)))
            }
            Atom::Before(a, b) => value(a) < value(b),
            Atom::Offset(a, b, by) => value(a).and_then(|a| a.checked_add(*by)) == value(b),
            Atom::Compare(..) => atom.holds_where(|var| value(&var).unwrap_or_default()),
        }
    }

    /// Roughly how many patterns a bag has: the choices met on a few walks through them, multiplied (Knuth, 1975).
    fn estimate(&self, bag: &[VarId]) -> f64 {
        let k = ValueClass { values: None, size: self.part.domain.k() }.size_up_to(usize::MAX);
        let (bag, beyond) = bag.split_at(bag.len().min(u128::BITS as usize));
        let earlier_rivals =
            |at: usize| (0..at).filter(|&i| self.differ.adjacent(bag[at], bag[i])).map(|i| 1 << i).sum();
        let rivals: SmallVec<[u128; 16]> = (0..bag.len()).map(earlier_rivals).collect();
        let share = |var: VarId| {
            self.allowed[var].as_ref().map_or(1.0, |some| some.len() as f64 / self.classes.len() as f64)
        };
        let mut random = 1u32;
        let walk = |_| {
            let (mut blocks, mut patterns) = (SmallVec::<[u128; 16]>::new(), 1.0);
            for (at, &var) in bag.iter().enumerate() {
                let fresh = self.classes.len().min(k.saturating_sub(blocks.len()));
                let choices = fresh + blocks.iter().filter(|&block| block & rivals[at] == 0).count();
                patterns *= (choices as f64 * share(var)).max(1.0);
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let chosen = (random >> 8) as usize % choices.max(1);
                match blocks.iter_mut().filter(|block| **block & rivals[at] == 0).nth(chosen) {
                    Some(block) => *block |= 1 << at,
                    None => blocks.push(1 << at),
                }
            }
            patterns
        };
        (0..WALKS).map(walk).sum::<f64>() / f64::from(WALKS) * (beyond.len() as f64).exp2()
    }

    fn sum<W: PatternWeight>(&self, order: &[VarId], scopes: &[IdList]) -> Result<Expansion> {
        let mut rank = vec![order.len(); self.part.vars.len()];
        order.iter().enumerate().for_each(|(at, &var)| rank[var] = at);
        let first = |scope: &[VarId]| scope.iter().map(|&var| rank[var]).min().unwrap_or(order.len());
        let empty = || Bucket { factors: Vec::new(), tables: Vec::new() };
        let mut buckets: Vec<Bucket<W>> = std::iter::repeat_with(empty).take(order.len() + 1).collect();
        for (factor, scope) in self.part.factors.iter().zip(scopes) {
            buckets[first(scope)].factors.push((factor, scope));
        }
        let mut cursor = PatternCursor::new(self);
        for (at, &var) in order.iter().enumerate() {
            self.budget.progress("summing by equality pattern", at as u64, order.len() as u64);
            let table = cursor.sum_out(var, std::mem::replace(&mut buckets[at], empty()))?;
            buckets[first(&table.scope)].tables.push(table);
        }
        let tables = buckets.into_iter().flat_map(|bucket| bucket.tables);
        tables.into_iter().try_fold(Expansion::constant(Poly::one()), |product, table| {
            let mut total = Expansion::default();
            for (pattern, weight) in table.weights {
                cursor.load(&table.scope, &pattern);
                let term = self.written(&table.scope, &cursor.labels, weight.into_poly());
                total.add_all(Sign::Plus, expand(&term, self.part.domain, self.budget)?, self.budget)?;
            }
            product.times(&total, self.budget)
        })
    }

    /// The expression that is `weight` where the variables form this pattern, and 0 elsewhere.
    fn written(&self, scope: &[VarId], labels: &[ValueLabel], weight: Poly) -> Expr {
        let mut classes: FxHashMap<usize, Vec<Vec<Var>>> = FxHashMap::default();
        for &var in scope {
            let blocks = classes.entry(labels[var].class).or_default();
            blocks.resize(blocks.len().max(labels[var].nth + 1), Vec::new());
            blocks[labels[var].nth].push(self.part.vars[var].clone());
        }
        let mut factors = vec![Expr::poly(weight)];
        for (class, blocks) in classes {
            let values = &self.classes[class].values;
            if values.is_none() {
                let named = self.classes.iter().flat_map(|class| &class.values).flat_map(ValueSet::ranges);
                let named = ValueSet::new(named.copied(), Vec::new());
                factors.extend(blocks.iter().map(|b| Expr::within(b[0].clone(), named.clone()).complement()));
            }
            factors
                .push(Expr::new(Node::Distinct(blocks.iter().map(|b| Operand::Var(b[0].clone())).collect())));
            factors.extend(blocks.into_iter().map(|block| Expr::delta(Ekd::new(block, values.clone()))));
        }
        Expr::product(factors)
    }
}

/// A variable of a bag, with all that can be checked once it has its label.
struct BagMember<'a, W> {
    var: VarId,
    differs_from: IdList,
    factors: Vec<&'a Factor>,
    tables: Vec<&'a PatternTable<W>>,
}

/// Walks through the patterns of a bag.
struct PatternCursor<'a> {
    space: &'a PatternSpace<'a>,
    /// The label of each variable.
    labels: Vec<ValueLabel>,
    /// For each class, how many of its values are in use, and how many can be.
    used: Vec<usize>,
    room: Vec<usize>,
    every_class: Vec<usize>,
    /// The classes in use since the last `load`.
    loaded: Vec<usize>,
    /// Scratch space for `pattern`: the labels met, and the code of each.
    renumbered: Vec<(ValueLabel, usize)>,
}

impl<'a> PatternCursor<'a> {
    fn new(space: &'a PatternSpace<'a>) -> Self {
        Self {
            space,
            labels: vec![ValueLabel::default(); space.part.vars.len()],
            used: vec![0; space.classes.len()],
            room: space.classes.iter().map(|class| class.size_up_to(usize::MAX)).collect(),
            every_class: (0..space.classes.len()).collect(),
            loaded: Vec::new(),
            renumbered: Vec::new(),
        }
    }

    /// Multiplies all that is in the bucket, and sums over `var`.
    fn sum_out<W: PatternWeight>(&mut self, var: VarId, mut bucket: Bucket<W>) -> Result<PatternTable<W>> {
        // Only patterns that extend one of the widest table's can weigh anything.
        bucket.tables.sort_on(|table| table.scope.len());
        let one = W::from_poly(Poly::one())?;
        let seed = bucket.tables.pop().unwrap_or_else(|| PatternTable {
            scope: IdList::new(),
            weights: [(Pattern::new(), one)].into_iter().collect(),
        });
        let scopes = bucket.factors.iter().map(|&(_, s)| s).chain(bucket.tables.iter().map(|t| &t.scope[..]));
        let mut bag = seed.scope.clone();
        for &member in [var].iter().chain(scopes.flatten()) {
            self.space.budget.spend(bag.len())?;
            if !bag.contains(&member) {
                bag.push(member);
            }
        }
        // The first slot stands for the whole seed.
        let fresh = seed.scope.len();
        let slot =
            |var, differs_from| BagMember { var, differs_from, factors: Vec::new(), tables: Vec::new() };
        let mut slots = vec![slot(var, IdList::new())];
        for (at, &member) in bag.iter().enumerate().skip(fresh) {
            self.space.budget.spend(at)?;
            let barred = bag[..at].iter().copied().filter(|&other| self.space.differ.adjacent(member, other));
            slots.push(slot(member, barred.collect()));
        }
        let last =
            |scope: &[VarId]| bag[fresh..].iter().rposition(|v| scope.contains(v)).map_or(0, |at| at + 1);
        for &(factor, scope) in bucket.factors.iter().filter(|(factor, _)| factor.as_distinct().is_none()) {
            slots[last(scope)].factors.push(factor);
        }
        bucket.tables.iter().for_each(|table| slots[last(&table.scope)].tables.push(table));

        let scope = bag.iter().copied().filter(|&member| member != var).collect();
        let mut out = PatternTable { scope, weights: FxHashMap::default() };
        for (pattern, weight) in seed.weights {
            self.load(&seed.scope, &pattern);
            self.extend(&slots, &weight, var, &mut out)?;
        }
        Ok(out)
    }

    /// Weighs the first slot, which has its label, and goes through the labels of the others.
    fn extend<W: PatternWeight>(
        &mut self,
        slots: &[BagMember<W>],
        weight: &W,
        var: VarId,
        out: &mut PatternTable<W>,
    ) -> Result<()> {
        let [slot, rest @ ..] = slots else { return Ok(()) };
        let Some(weight) = self.weigh(slot, weight)? else { return Ok(()) };
        let Some(next) = rest.first() else { return self.record(weight, var, out) };
        let allowed = self.space.allowed[next.var].as_deref();
        for at in 0..allowed.unwrap_or(&self.every_class).len() {
            let class = allowed.map_or(at, |allowed| allowed[at]);
            let used = self.used[class];
            for nth in 0..self.room[class].min(used + 1) {
                self.space.budget.spend(1 + next.differs_from.len() / 8)?;
                let label = ValueLabel { class, nth };
                if next.differs_from.iter().all(|&other| self.labels[other] != label) {
                    self.labels[next.var] = label;
                    self.used[class] = used.max(nth + 1);
                    with_stack(|| self.extend(rest, &weight, var, out))?;
                }
            }
            self.used[class] = used;
        }
        Ok(())
    }

    /// The weight times the factors and tables that this member completes, or `None` where that is 0.
    fn weigh<'w, W: PatternWeight>(
        &mut self,
        slot: &BagMember<W>,
        weight: &'w W,
    ) -> Result<Option<Cow<'w, W>>> {
        let (space, budget) = (self.space, self.space.budget);
        let mut weight = Cow::Borrowed(weight);
        for factor in &slot.factors {
            budget.spend(factor.size())?;
            let value = factor.value(&|atom| space.test(atom, |var| self.labels[var]), budget)?;
            if value.is_zero() {
                return Ok(None);
            } else if !value.is_one() {
                weight = Cow::Owned(weight.times(&W::from_poly(value)?, budget)?);
            }
        }
        for table in &slot.tables {
            let Some(other) = table.weights.get(&self.pattern(&table.scope)) else { return Ok(None) };
            weight = Cow::Owned(weight.times(other, budget)?);
        }
        Ok(Some(weight))
    }

    fn record<W: PatternWeight>(
        &mut self,
        mut weight: Cow<W>,
        var: VarId,
        out: &mut PatternTable<W>,
    ) -> Result<()> {
        let (label, budget) = (self.labels[var], self.space.budget);
        budget.spend(weight.ticks())?;
        let others = self.used[label.class] - 1;
        // A variable that is alone in its block may take any value of its class that the others leave.
        if self.room[label.class] - others > 1 && out.scope.iter().all(|&other| self.labels[other] != label) {
            let mut choices = self.space.classes[label.class].size.clone();
            choices -= &Poly::int(others);
            weight = Cow::Owned(weight.times(&W::from_poly(choices)?, budget)?);
        }
        if out.weights.len() == out.weights.capacity() {
            budget.reserve(2 * out.weights.len() * size_of::<(Pattern, W)>())?;
        }
        let entry = out.weights.entry(self.pattern(&out.scope));
        entry.and_modify(|total| *total += &weight).or_insert_with(|| weight.into_owned());
        Ok(())
    }

    fn pattern(&mut self, scope: &[VarId]) -> Pattern {
        let mut pattern = Pattern::new();
        self.renumbered.clear();
        for &var in scope {
            let label = self.labels[var];
            let mut code = match self.renumbered.iter().find(|(met, _)| *met == label) {
                Some(&(_, code)) => code,
                None => {
                    let nth = self.renumbered.iter().filter(|(met, _)| met.class == label.class).count();
                    self.renumbered.push((label, nth * self.used.len() + label.class));
                    nth * self.used.len() + label.class
                }
            };
            // Seven bits to a byte, highest bit set on all but the last.
            while code >= 0x80 {
                pattern.push(code as u8 | 0x80);
                code >>= 7;
            }
            pattern.push(code as u8);
        }
        pattern
    }

    fn load(&mut self, scope: &[VarId], pattern: &Pattern) {
        self.loaded.drain(..).for_each(|class| self.used[class] = 0);
        for (&var, bytes) in scope.iter().zip(pattern.split_inclusive(|&byte| byte < 0x80)) {
            let code = bytes.iter().rev().fold(0, |code, &byte| code << 7 | u32::from(byte & 0x7f));
            let classes = self.used.len() as u32;
            let label = ValueLabel { class: (code % classes) as usize, nth: (code / classes) as usize };
            self.labels[var] = label;
            self.used[label.class] = self.used[label.class].max(label.nth + 1);
            self.loaded.push(label.class);
        }
    }
}
