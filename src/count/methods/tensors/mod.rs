//! Sums at a small k by writing each factor as a full table, and multiplying the tables two at a time.

mod tensor;
mod tree;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::order::PrimalGraph;
use super::plan::{Context, Plan};
use super::tabulate;
use crate::algebra::{Expansion, Poly, Result};
use crate::budget::{Budget, with_stack};
use crate::constraint::{Factor, IdList, Model, VarId};
use tensor::Tensor;
use tree::{ContractionTree, VarSet};

const NAME: &str = "tensors";
const LARGEST_K: usize = 16;
const MOST_FACTORS: usize = 1024;
/// The most entries of a tensor.
const LARGEST_TABLE: f64 = 5e7;
/// No annealing makes a tree practical that starts with this many multiplications.
const HOPELESS: f64 = 1e16;
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_MULTIPLICATION: f64 = 1.0;
const COST_OF_A_ROTATION: f64 = 25.0;
/// Annealing may take this share of what the count is expected to.
const SHARE: f64 = 0.4;
const EFFORT_BEFORE_PINS: f64 = 8e5;
const FIRST_PASSES: usize = 100;

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let k = part.domain.size().and_then(|k| k.to_usize()).filter(|k| (2..=LARGEST_K).contains(k));
    let Some(k) = k.filter(|_| part.is_numeric() && part.vars.len() <= VarSet::BITS as usize) else {
        return Ok(None);
    };
    let factors: Vec<Factor> = tabulate::pair_by_pair(&part.factors).take(MOST_FACTORS + 1).collect();
    let writing: f64 = factors.iter().map(|factor| tabulate::cost(factor, k)).sum();
    if factors.len() > MOST_FACTORS || writing >= context.to_beat {
        return Ok(None);
    }
    let scopes: Vec<IdList> = factors.iter().map(Factor::scope).collect();
    let graph =
        PrimalGraph::new(part.vars.len(), &scopes.iter().map(IdList::as_slice).collect::<Vec<_>>(), budget)?;
    let Some(graph) = graph else { return Ok(None) };
    // A last leaf holds the number of ways to choose the values of the pinned variables.
    let leaves: Vec<VarSet> = scopes.iter().map(|scope| as_bits(scope)).chain([0]).collect();
    let mut tree = ContractionTree::new(&leaves, &graph.fewest_neighbours_first(graph.len(), budget)?, k);
    if tree.work() > HOPELESS {
        return Ok(None);
    }
    improve(&mut tree, Context { effort: EFFORT_BEFORE_PINS.min(context.effort), ..context }, budget)?;
    let pinned = pins(&factors, &tree);
    tree.pin(as_bits(&pinned));
    improve(&mut tree, context, budget)?;
    if tree.largest_table() > LARGEST_TABLE {
        return Ok(None);
    }
    Ok(Some(Plan::new(NAME, writing + COST_OF_A_MULTIPLICATION * tree.work(), move || {
        let values = part.domain.listed(NAME)?;
        let sum = TensorNetwork { tree: &tree, factors, pinned, values, done: 0, budget }.total()?;
        Ok(Expansion::constant(Poly::int(sum)))
    })))
}

fn as_bits(vars: &[VarId]) -> VarSet {
    vars.iter().fold(0, |bits, var| bits | 1 << var)
}

/// Anneals for longer and longer, while that costs less than it may save.
fn improve(tree: &mut ContractionTree, context: Context, budget: &Budget) -> Result<()> {
    let (mut spent, mut passes) = (0.0, FIRST_PASSES);
    loop {
        spent += COST_OF_A_ROTATION * (passes * tree.nodes.len() / 2) as f64;
        if spent > context.allowance(COST_OF_A_MULTIPLICATION * tree.work(), SHARE) {
            return Ok(());
        }
        let mut other = tree.clone();
        other.anneal(passes, budget)?;
        if other.work() < tree.work() {
            *tree = other;
        }
        passes += passes / 2;
    }
}

/// Where all values are interchangeable, two variables that differ may as well take the first two.
fn pins(factors: &[Factor], tree: &ContractionTree) -> Vec<VarId> {
    let is_symmetric = factors.iter().all(Factor::is_symmetric);
    let pairs = factors.iter().filter_map(Factor::as_distinct).filter(|_| is_symmetric);
    let best = pairs.map(|pair| (tree.work_without(as_bits(pair)), pair)).min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or_else(Vec::new, |(_, pair)| pair.to_vec())
}

/// The factors as tensors, which are contracted in the order of the tree.
struct TensorNetwork<'a> {
    tree: &'a ContractionTree,
    factors: Vec<Factor>,
    pinned: Vec<VarId>,
    values: Vec<i64>,
    done: u64,
    budget: &'a Budget,
}

impl TensorNetwork<'_> {
    fn total(mut self) -> Result<BigInt> {
        Ok(self.table(self.tree.nodes.len() - 1)?.total())
    }

    fn table(&mut self, index: usize) -> Result<Tensor> {
        let (node, k) = (self.tree.nodes[index], self.values.len());
        self.done += 1;
        match (node.children, self.factors.get(index)) {
            (Some([a, b]), _) => {
                let mut table = |child| with_stack(|| self.table(child));
                let (a, b) = (table(a)?, table(b)?);
                self.budget.progress(NAME, self.done, self.tree.nodes.len() as u64);
                a.times(b, node.vars, k, self.budget)
            }
            (None, Some(factor)) => self.written_out(factor),
            (None, None) => {
                let ways: usize = (0..self.pinned.len()).map(|taken| k - taken).product();
                Ok(Tensor::new(Vec::new(), vec![ways.into()]))
            }
        }
    }

    fn written_out(&self, factor: &Factor) -> Result<Tensor> {
        let vars: Vec<VarId> = factor.scope().into_iter().filter(|var| !self.pinned.contains(var)).collect();
        let pinned = |var| self.values[self.pinned.iter().take_while(|&&other| other != var).count()];
        let entries = tabulate::entries(factor, &vars, &self.values, pinned, self.budget)?;
        Ok(Tensor::new(vars, entries))
    }
}
