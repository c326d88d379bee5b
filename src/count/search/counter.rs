//! Sums by search. What is left after each choice falls into components, and each is summed only once.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bitboards::{self, ListColouring};
use super::limits::{CACHE_BYTES, Halt, Haltable};
use super::readings::{self, Reading, Step};
use super::residue::push_residue;
use crate::algebra::{Expansion, Limit, Poly, Result};
use crate::budget::{Budget, with_stack};
use crate::constraint::{
    Bits, Constraint, ConstraintStatus, Factor, IdList, Model, Network, Propagator, ValueList, VarId,
    WideBits,
};
use crate::solve::Backtracker;

const COST_OF_A_STEP: f64 = 6.0;
const WORDS_OF_A_TERM: usize = 16;

/// The model's sum, if search suits the model and finds it within `allowance`, which is roughly in nanoseconds.
pub fn sum(model: &Model, allowance: f64, budget: &Budget) -> Result<Option<Expansion>> {
    let k = model.domain.size().and_then(|k| k.to_usize()).filter(|&k| Limit::LISTED_VALUES.check(k).is_ok());
    let most_work = (allowance / COST_OF_A_STEP) as u64;
    let Some(k) = k.filter(|&k| model.is_closed() && (model.size() as u64 + 64) * k as u64 / 64 <= most_work)
    else {
        return Ok(None);
    };
    let outcome = if k <= 64 {
        run::<u64>(model, most_work, budget)
    } else {
        run::<WideBits>(model, most_work, budget)
    };
    match outcome {
        Ok(sum) => Ok(Some(Expansion::constant(sum))),
        Err(Halt::TooCostly) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn run<B: Bits>(model: &Model, most_work: u64, budget: &Budget) -> Haltable<Poly> {
    let mut factors = model.factors.clone();
    let is_number = |factor: &Factor| factor.find_coefficient(&Poly::has_symbols).is_none();
    for weight in model.factors.iter().filter(|factor| !factor.is_boolean() && is_number(factor)) {
        weight.clone().indicator()?.flatten_into(&mut factors);
    }
    let scale = ValueList::new(model.domain.listed("search")?);
    let mut backtracker = Backtracker::<B>::new(model.vars.len(), scale, &factors, &[], budget)?;
    // The order that suits the cache is slow to notice that there is nothing to count.
    // But only the cache sees that a total is out of reach, so there a probe that takes long is given up.
    let patience = if factors.iter().any(Factor::has_comparison) { most_work / 2 } else { most_work };
    if !backtracker.restart(budget)? || backtracker.probe(patience, budget)? == Some(false) {
        return Ok(Poly::zero());
    }
    if backtracker.propagator.work > most_work {
        return Err(Halt::TooCostly);
    }
    let Backtracker { network, propagator, .. } = backtracker;
    let layers = layers(&network, &propagator);
    if budget.may_use("bitboards")
        && let Some(colouring) = as_list_colouring(&network, &propagator, &layers)
    {
        let count = if colouring.domains.len() <= 64 {
            ListColouring::count::<u64>
        } else {
            ListColouring::count::<u128>
        };
        if let Some(count) = count(&colouring, most_work, budget)? {
            return Ok(Poly::int(count));
        }
    }
    let mut counter = ComponentCounter {
        layers,
        readings: network.constraints.iter().map(|constraint| readings::of(constraint, &network)).collect(),
        component_of: vec![0; model.vars.len()],
        followed: vec![0; network.constraints.len()],
        components: 0,
        network: &network,
        propagator,
        cache: FxHashMap::default(),
        cache_bytes: 0,
        most_work,
        budget,
    };
    counter.product(&(0..model.vars.len()).collect::<Vec<_>>())
}

/// What is left to count, if it fits on boards.
fn as_list_colouring<B: Bits>(
    network: &Network<B>,
    propagator: &Propagator<B>,
    layers: &[usize],
) -> Option<ListColouring> {
    let mut open: Vec<VarId> = (0..layers.len()).filter(|&var| !propagator.is_fixed(var)).collect();
    if open.len() > u128::BITS as usize || propagator.domains.scale.len() > bitboards::MOST_VALUES {
        return None;
    }
    let live = network
        .constraints
        .iter()
        .zip(&propagator.status)
        .filter(|(_, status)| **status == ConstraintStatus::Live);
    let groups: Vec<&[VarId]> = live.map(|(c, _)| c.factor.as_distinct()).collect::<Option<_>>()?;
    open.sort_by_key(|&var| (layers[var], propagator.domains.of[var].len()));
    let mut places = vec![None; layers.len()];
    open.iter().enumerate().for_each(|(place, &var)| places[var] = Some(place));
    Some(ListColouring {
        domains: open.iter().map(|&var| propagator.domains.of[var].words()[0]).collect(),
        groups: groups.iter().map(|group| group.iter().filter_map(|&var| places[var]).collect()).collect(),
        in_order: layers.iter().any(|&layer| layer != usize::MAX),
    })
}

/// Where little is known but that groups use every value, as in a Latin square, the smallest domain is no guide.
/// Filling disjoint groups one by one then leaves the fewest different remainders. Elsewhere there is one layer.
fn layers<B: Bits>(network: &Network<B>, propagator: &Propagator<B>) -> Vec<usize> {
    let k = propagator.domains.scale.len();
    let mut layers = vec![usize::MAX; propagator.domains.of.len()];
    let live = || {
        network
            .constraints
            .iter()
            .zip(&propagator.status)
            .filter(|(_, status)| **status == ConstraintStatus::Live)
    };
    let only_full_groups = live().all(|(c, _)| c.factor.as_distinct().is_some_and(|vars| vars.len() == k));
    let open = || propagator.domains.of.iter().map(B::len).filter(|&size| size > 1);
    if k > 3 && only_full_groups && 4 * open().sum::<usize>() >= 3 * k * open().count() {
        for (layer, (group, _)) in live().enumerate() {
            if group.scope.iter().all(|&var| layers[var] == usize::MAX) {
                group.scope.iter().for_each(|&var| layers[var] = layer);
            }
        }
    }
    layers
}

/// Open variables that depend on each other, and on no others.
#[derive(Default)]
struct Component {
    /// The component's variables, ascending.
    vars: Vec<VarId>,
    /// Its live constraints and weights, groups aside: the domains say all that matters about those.
    formulas: Vec<usize>,
}

/// All that a component's sum depends on.
type ComponentKey = Vec<u64>;
/// Values to try, each with the number of values that it stands for.
type Branches = SmallVec<[(usize, usize); 8]>;

struct ComponentCounter<'a, B> {
    network: &'a Network<B>,
    propagator: Propagator<B>,
    /// The layer of each variable. Lower layers are filled first.
    layers: Vec<usize>,
    /// The readings in each constraint.
    readings: Vec<Vec<Reading>>,
    cache: FxHashMap<ComponentKey, Poly>,
    cache_bytes: usize,
    /// Components are numbered as they are found. These hold the latest, by variable and by constraint.
    component_of: Vec<usize>,
    followed: Vec<usize>,
    components: usize,
    most_work: u64,
    budget: &'a Budget,
}

impl<'a, B: Bits> ComponentCounter<'a, B> {
    /// The sum over the variables, which were a component before the last choice.
    fn product(&mut self, vars: &[VarId]) -> Haltable<Poly> {
        if self.propagator.work > self.most_work {
            return Err(Halt::TooCostly);
        }
        let mut product = self.settle_weights(vars)?;
        for component in self.split(vars)? {
            if product.is_zero() {
                break;
            }
            let sum = match (component.vars.as_slice(), component.formulas.is_empty()) {
                (&[var], true) => Poly::int(self.propagator.domains.of[var].len()),
                _ => with_stack(|| self.sum(&component))?,
            };
            product = self.times(product, sum)?;
        }
        Ok(product)
    }

    fn times(&mut self, a: Poly, b: Poly) -> Result<Poly> {
        if a.is_one() || b.is_one() {
            return Ok(if a.is_one() { b } else { a });
        }
        self.propagator.spend(words(&a) * words(&b), self.budget)?;
        a.times(&b, self.budget)
    }

    fn sum(&mut self, component: &Component) -> Haltable<Poly> {
        let domains = &self.propagator.domains.of;
        let mut var = self.most_constrained(component);
        let mut readings = component.formulas.iter().flat_map(|&index| &self.readings[index]);
        let step = if domains[var].len() > 2 {
            readings.find_map(|reading| reading.next_step(domains))
        } else {
            None
        };
        if let Some(Step::Fix(chosen) | Step::Ask(chosen, _)) = step {
            var = chosen;
        }
        let (key, mut branches) = self.describe(component, var)?;
        if let Some(known) = self.cache.get(&key) {
            return Ok(known.clone());
        }
        let mut total = Poly::zero();
        if let Some(Step::Ask(_, value)) = step {
            branches = smallvec::smallvec![(value, 1)];
            let mark = self.propagator.mark();
            if self.propagator.refuse(self.network, var, value, self.budget)? {
                total = self.product(&component.vars)?;
            }
            self.propagator.undo(mark);
        }
        for (value, copies) in branches {
            let mark = self.propagator.mark();
            if self.propagator.choose(self.network, var, value, self.budget)? {
                let each = self.product(&component.vars)?;
                total += &self.times(each, Poly::int(copies))?;
                self.propagator.spend(words(&total), self.budget)?;
            }
            self.propagator.undo(mark);
        }
        self.remember(key, total.clone());
        Ok(total)
    }

    fn remember(&mut self, key: ComponentKey, sum: Poly) {
        self.cache_bytes += 8 * key.capacity() + 2 * size_of::<(ComponentKey, Poly)>() + 8 * words(&sum);
        if self.cache_bytes > CACHE_BYTES || self.budget.reserve(self.cache_bytes).is_err() {
            self.cache.clear();
            self.cache_bytes = 0;
        }
        self.cache.insert(key, sum);
        if self.cache.len().is_multiple_of(4096) {
            self.budget.progress("searching", self.components as u64, 0);
        }
    }

    fn most_constrained(&self, component: &Component) -> VarId {
        let urgency = |&var: &VarId| {
            let formulas = self.network.watchers_of[var].len() + self.network.weights_of[var].len();
            (self.layers[var], self.propagator.domains.of[var].len(), std::cmp::Reverse(formulas))
        };
        component.vars.iter().copied().min_by_key(urgency).unwrap_or_default()
    }

    /// Multiplies the weights on these variables whose values have just become known.
    fn settle_weights(&mut self, vars: &[VarId]) -> Result<Poly> {
        let mut product = Poly::one();
        let mut weights: IdList =
            vars.iter().flat_map(|&var| &self.network.weights_of[var]).copied().collect();
        weights.sort_unstable();
        weights.dedup();
        for index in weights {
            if self.propagator.status[index] != ConstraintStatus::Live {
                continue;
            }
            let weight = &self.network.constraints[index];
            self.propagator.spend(weight.size, self.budget)?;
            let domains = &self.propagator.domains;
            let value = match domains.bounds(&weight.factor).and_then(|bounds| bounds.as_point()) {
                Some(value) => Poly::int(value),
                _ if weight.scope.iter().all(|&var| self.propagator.is_fixed(var)) => {
                    weight.factor.value(&|atom| domains.test(atom) == Some(true), self.budget)?
                }
                _ => continue,
            };
            product = self.times(product, value)?;
            self.propagator.set_status(index, ConstraintStatus::Settled);
        }
        Ok(product)
    }

    fn split(&mut self, vars: &[VarId]) -> Result<Vec<Component>> {
        let first = self.components + 1;
        let (mut components, mut waiting) = (Vec::<Component>::new(), SmallVec::<[VarId; 64]>::new());
        let mut steps = 30 + vars.len();
        for (at, &start) in vars.iter().enumerate().filter(|&(_, &var)| !self.propagator.is_fixed(var)) {
            if self.component_of[start] < first {
                self.components += 1;
                self.component_of[start] = self.components;
                let mut component = Component::default();
                component.vars.reserve(64.min(vars.len() - at));
                waiting.push(start);
                while let Some(var) = waiting.pop() {
                    for index in self.network.constraints_of(var) {
                        steps += 1;
                        if self.propagator.status[index] != ConstraintStatus::Live
                            || self.followed[index] >= first
                        {
                            continue;
                        }
                        self.followed[index] = first;
                        let (constraint, domains) =
                            (&self.network.constraints[index], &self.propagator.domains.of);
                        match constraint.factor.as_distinct() {
                            Some(&[a, b]) if !domains[a].meets(&domains[b]) => continue,
                            Some(_) => {}
                            None => component.formulas.push(index),
                        }
                        steps += constraint.scope.len();
                        for &other in &constraint.scope {
                            if self.component_of[other] < first && !domains[other].is_single() {
                                self.component_of[other] = self.components;
                                waiting.push(other);
                            }
                        }
                    }
                }
                component.formulas.sort_unstable();
                components.push(component);
            }
            components[self.component_of[start] - first].vars.push(start);
        }
        self.propagator.spend(steps, self.budget)?;
        Ok(components)
    }

    /// The component's key, and the values to try for `var`.
    fn describe(&mut self, component: &Component, var: VarId) -> Result<(ComponentKey, Branches)> {
        let domains = &self.propagator.domains.of;
        let network = self.network;
        let formulas = || component.formulas.iter().map(|&index| &network.constraints[index]);
        let named = |constraint: &'a Constraint<B>| {
            let fixed = constraint.scope.iter().map(|&var| &domains[var]).filter(|domain| domain.is_single());
            fixed.chain(&network.sets[constraint.sets.clone()])
        };
        let mut rows: SmallVec<[&B; 64]> = component.vars.iter().map(|&var| &domains[var]).collect();
        rows.extend(formulas().filter(|constraint| !constraint.has_comparison).flat_map(named));
        let mut key = ComponentKey::with_capacity(16);
        push_ids(&mut key, &component.vars);
        push_ids(&mut key, &component.formulas);
        let is_ordered = formulas().any(|constraint| constraint.is_ordered);
        // A running total is no part of any row, so beside one the key goes by the values' own names.
        let is_named = is_ordered || formulas().any(|constraint| constraint.has_comparison);
        if is_named {
            key.extend(rows.iter().flat_map(|row| row.words()));
            for constraint in formulas().filter(|constraint| constraint.has_comparison) {
                push_residue(&mut key, &constraint.factor, &self.propagator.domains);
                if !is_ordered {
                    rows.extend(named(constraint));
                }
            }
        }
        let k = self.propagator.domains.scale.len();
        let height = rows.len();
        let branches = if is_ordered {
            domains[var].values().map(|value| (value, 1)).collect()
        } else {
            self.budget.reserve(k.saturating_mul(height) / 8)?;
            let mut unused = ComponentKey::new();
            push_columns(if is_named { &mut unused } else { &mut key }, &rows, k, &domains[var], self.budget)?
        };
        drop(rows);
        self.propagator.spend(40 + 4 * height + 4 * k.min(256), self.budget)?;
        Ok((key, branches))
    }
}

/// Returns about how many words a sum holds, which is also what it costs to copy.
fn words(sum: &Poly) -> usize {
    let each = if sum.has_symbols() { WORDS_OF_A_TERM } else { 1 };
    sum.size() * (each + sum.constant_term().bits() as usize / 64)
}

/// Appends an ascending list, as a word of bits for each run of 64 that it touches.
fn push_ids(key: &mut ComponentKey, ids: &[usize]) {
    for run in ids.chunk_by(|a, b| a / 64 == b / 64) {
        key.extend([1 + run[0] as u64 / 64, run.iter().fold(0, |bits, id| bits | 1 << (id % 64))]);
    }
    key.push(0);
}

/// Appends, for each value, which rows hold it. These are sorted, so that renaming values keeps the key.
/// Values that are in the same rows are interchangeable: returns one of each such kind in `domain`.
fn push_columns<B: Bits>(
    key: &mut ComponentKey,
    rows: &[&B],
    k: usize,
    domain: &B,
    budget: &Budget,
) -> Result<Branches> {
    let words = rows.len().div_ceil(64);
    let mut columns: SmallVec<[u64; 32]> = smallvec::smallvec![0; k * words];
    for (at, row) in rows.iter().enumerate() {
        budget.spend(k / 64)?;
        row.values().for_each(|value| columns[value * words + at / 64] |= 1 << (at % 64));
    }
    let column = |value: usize| &columns[value * words..][..words];
    let mut values: SmallVec<[usize; 16]> = (0..k).collect();
    values.sort_unstable_by_key(|&value| column(value));
    let mut branches = Branches::new();
    for alike in values.chunk_by(|&a, &b| column(a) == column(b)) {
        key.extend_from_slice(column(alike[0]));
        key.push(alike.len() as u64);
        branches.extend(domain.contains(alike[0]).then_some((alike[0], alike.len())));
    }
    Ok(branches)
}
