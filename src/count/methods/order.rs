//! Elimination orders, in which variables are summed out. An order gives a tree decomposition: one bag for each
//! variable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::algebra::{Limit, Result};
use crate::budget::Budget;
use crate::constraint::{IdList, VarId};
use crate::sorting::Sort;

/// A cost past this is as good as endless, and is not worked out.
const HOPELESS: f64 = 1e17;
/// With more neighbours than this, the choice of the next variable is not worth its cost.
const MOST_NEIGHBOURS: usize = 64;
/// An order that costs this little for each variable is not worth bettering.
const CHEAP: f64 = 100.0;

/// The graph that joins two variables where some factor has both.
pub struct PrimalGraph {
    /// The neighbours of each variable, ascending.
    neighbours: Vec<Vec<VarId>>,
}

impl PrimalGraph {
    /// Joins the variables of each scope. `None` where that makes too many pairs.
    pub fn new(vars: usize, scopes: &[&[VarId]], budget: &Budget) -> Result<Option<Self>> {
        let pairs = scopes.iter().filter(|scope| scope.len() > 2).map(|scope| pairs_among(scope));
        if Limit::PAIRS.check(pairs.sum::<u64>()).is_err() {
            return Ok(None);
        }
        let mut neighbours = vec![Vec::new(); vars];
        for &scope in scopes {
            for &var in scope {
                budget.spend(scope.len())?;
                neighbours[var].extend(scope.iter().filter(|&&other| other != var));
            }
        }
        for list in &mut neighbours {
            budget.spend(list.len())?;
            list.sort_unstable();
            list.dedup();
        }
        Ok(Some(Self { neighbours }))
    }

    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    pub fn edges(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
    }

    pub fn neighbours(&self, var: VarId) -> &[VarId] {
        &self.neighbours[var]
    }

    /// The graph of the pairs that this one does not join.
    pub fn complement(&self, budget: &Budget) -> Result<Option<Self>> {
        budget.spend(self.len() * self.len() / 8)?;
        let pairs = (0..self.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let pairs: Vec<[usize; 2]> = pairs.filter(|&[a, b]| !self.adjacent(a, b)).collect();
        Self::new(self.len(), &Vec::from_iter(pairs.iter().map(|pair| &pair[..])), budget)
    }

    pub fn adjacent(&self, a: VarId, b: VarId) -> bool {
        self.neighbours[a].binary_search(&b).is_ok()
    }

    /// The best of a few orders for the variables below `summed`, with the total cost of its bags.
    pub fn best_order(
        &self,
        summed: usize,
        cost_of_bag: &impl Fn(&[VarId]) -> f64,
        budget: &Budget,
    ) -> Result<(Vec<VarId>, f64)> {
        let mut best = self.fewest_neighbours_first(summed, budget)?;
        let mut least = self.cost(&best, cost_of_bag, HOPELESS, budget)?;
        if least > CHEAP * summed as f64 {
            let outward = self.sweep(0, summed, budget)?;
            let back = self.sweep(outward.last().copied().unwrap_or(0), summed, budget)?;
            for order in [(0..summed).collect(), outward, back] {
                let cost = self.cost(&order, cost_of_bag, least.min(HOPELESS), budget)?;
                if cost < least {
                    (best, least) = (order, cost);
                }
            }
        }
        Ok((best, least))
    }

    /// The total cost of the order's bags, or infinity where it is more than `bound`.
    fn cost(
        &self,
        order: &[VarId],
        cost_of_bag: &impl Fn(&[VarId]) -> f64,
        bound: f64,
        budget: &Budget,
    ) -> Result<f64> {
        let mut total = 0.0;
        self.for_each_bag(order, budget, |bag| {
            let is_listable = Limit::PAIRS.check((bag.len() as u64).pow(2) / 2).is_ok();
            total += if is_listable { cost_of_bag(bag) } else { f64::MAX };
            if total > bound { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(if total > bound { f64::INFINITY } else { total })
    }

    /// Visits each variable of the order with the later ones that it is then tied to, earliest first.
    pub fn for_each_bag(
        &self,
        order: &[VarId],
        budget: &Budget,
        mut visit: impl FnMut(&[VarId]) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut rank: Vec<usize> = (0..self.neighbours.len()).collect();
        order.iter().enumerate().for_each(|(at, &var)| rank[var] = at);
        let mut inherited = vec![IdList::new(); rank.len()];
        for &var in order {
            let mut bag = std::mem::take(&mut inherited[var]);
            bag.push(var);
            bag.extend(self.neighbours[var].iter().copied().filter(|&other| rank[other] > rank[var]));
            bag.sort_on(|&member| rank[member]);
            bag.dedup();
            budget.spend(bag.len().saturating_mul(bag.len()))?;
            if visit(&bag).is_break() {
                break;
            }
            if let [_, parent, rest @ ..] = bag.as_slice() {
                inherited[*parent].extend_from_slice(rest);
            }
        }
        Ok(())
    }

    /// The minimum-degree order, which suits graphs that branch like a tree.
    pub fn fewest_neighbours_first(&self, summed: usize, budget: &Budget) -> Result<Vec<VarId>> {
        let mut neighbours = Vec::with_capacity(self.neighbours.len());
        for list in &self.neighbours {
            budget.spend(list.len())?;
            neighbours.push(list.iter().copied().collect::<FxHashSet<VarId>>());
        }
        let mut queue: BinaryHeap<_> = (0..summed).map(|var| Reverse((neighbours[var].len(), var))).collect();
        let (mut order, mut done) = (Vec::with_capacity(summed), vec![false; summed]);
        while let Some(Reverse((degree, var))) = queue.pop() {
            budget.tick()?;
            if degree != neighbours[var].len() || std::mem::replace(&mut done[var], true) {
                continue;
            }
            order.push(var);
            if degree <= MOST_NEIGHBOURS {
                budget.spend(degree * degree)?;
                let bag = std::mem::take(&mut neighbours[var]);
                for &member in &bag {
                    neighbours[member].remove(&var);
                    neighbours[member].extend(bag.iter().filter(|&&other| other != member));
                    queue.extend((member < summed).then(|| Reverse((neighbours[member].len(), member))));
                }
            }
        }
        Ok(order)
    }

    /// Grows one region, always by the variable on its border that widens the border least. Suits meshes.
    fn sweep(&self, start: VarId, summed: usize, budget: &Budget) -> Result<Vec<VarId>> {
        let mut unreached: Vec<usize> = self.neighbours.iter().map(Vec::len).collect();
        let mut reached_at: Vec<Option<usize>> = vec![None; unreached.len()];
        let (mut order, mut done) = (Vec::with_capacity(summed), vec![false; summed]);
        let mut border = BinaryHeap::new();
        for start in std::iter::once(start).chain(0..summed) {
            border.push(Reverse((0, 0, start)));
            while let Some(Reverse((_, _, var))) = border.pop() {
                if var >= summed || std::mem::replace(&mut done[var], true) {
                    continue;
                }
                order.push(var);
                for &new in self.neighbours[var].iter().chain([&var]) {
                    if reached_at[new].is_none() {
                        budget.spend(self.neighbours[new].len())?;
                        reached_at[new] = Some(order.len());
                        self.neighbours[new].iter().for_each(|&other| unreached[other] -= 1);
                        let changed = self.neighbours[new].iter().chain([&new]);
                        border.extend(
                            changed.filter_map(|&v| Some(Reverse((unreached[v], reached_at[v]?, v)))),
                        );
                    }
                }
            }
        }
        Ok(order)
    }
}

fn pairs_among(vars: &[VarId]) -> u64 {
    let count = vars.len() as u64;
    count * (count - 1) / 2
}
