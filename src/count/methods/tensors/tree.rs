//! The order in which tables are multiplied, two at a time, and a search for a cheap one by annealing.

use crate::algebra::Result;
use crate::budget::Budget;
use crate::constraint::VarId;

/// A set of variables, as bits.
pub type VarSet = u128;

/// How readily a worse tree is taken, at the start and the end of one cooling.
const TEMPERATURES: (f64, f64) = (0.35, 0.05);

/// Making an entry and reading it again takes as long as this many multiplications.
const WORK_OF_AN_ENTRY: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct ContractionNode {
    /// The variables of its table.
    pub vars: VarSet,
    pub children: Option<[usize; 2]>,
}

/// A contraction order, as a binary tree. The leaves come first among the nodes, and the root is last.
#[derive(Clone)]
pub struct ContractionTree {
    pub nodes: Vec<ContractionNode>,
    leaves: usize,
    /// The powers of k.
    sizes: Vec<f64>,
}

impl ContractionTree {
    /// Multiplies the tables that hold each variable of `order` in turn.
    pub fn new(leaves: &[VarSet], order: &[VarId], k: usize) -> Self {
        let mut nodes: Vec<ContractionNode> =
            leaves.iter().map(|&vars| ContractionNode { vars, children: None }).collect();
        let mut roots: Vec<usize> = (0..nodes.len()).collect();
        for var in order.iter().map(Some).chain([None]) {
            let holds = |root: &mut usize| var.is_none_or(|var| nodes[*root].vars >> var & 1 == 1);
            let bucket: Vec<usize> = roots.extract_if(.., holds).collect();
            roots.extend(bucket.into_iter().reduce(|a, b| {
                nodes.push(ContractionNode { vars: nodes[a].vars | nodes[b].vars, children: Some([a, b]) });
                nodes.len() - 1
            }));
        }
        // Each node has all the variables below it so far. It keeps those that are needed elsewhere.
        nodes.last_mut().into_iter().for_each(|root| root.vars = 0);
        for parent in (0..nodes.len()).rev() {
            for [child, sibling] in nodes[parent].children.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]) {
                if child >= leaves.len() {
                    nodes[child].vars &= nodes[sibling].vars | nodes[parent].vars;
                }
            }
        }
        let sizes = (0..=VarSet::BITS as i32).map(|power| (k as f64).powi(power)).collect();
        Self { nodes, leaves: leaves.len(), sizes }
    }

    fn size(&self, vars: VarSet) -> f64 {
        self.sizes[vars.count_ones() as usize]
    }

    fn work_of(&self, multiplied: VarSet, kept: VarSet) -> f64 {
        self.size(multiplied) + WORK_OF_AN_ENTRY * self.size(kept)
    }

    /// The work that it takes, in multiplications, were these variables to have one value each.
    pub fn work_without(&self, pinned: VarSet) -> f64 {
        let of = |node: usize| self.nodes[node].vars & !pinned;
        let products = (0..self.nodes.len()).filter_map(|node| Some((node, self.nodes[node].children?)));
        products.map(|(node, [a, b])| self.work_of(of(a) | of(b), of(node))).sum()
    }

    pub fn work(&self) -> f64 {
        self.work_without(0)
    }

    pub fn largest_table(&self) -> f64 {
        self.nodes.iter().map(|node| self.size(node.vars)).fold(1.0, f64::max)
    }

    pub fn pin(&mut self, pinned: VarSet) {
        self.nodes.iter_mut().for_each(|node| node.vars &= !pinned);
    }

    /// Offers each node a rotation, `passes` times over, and grows ever less willing to take one that costs more.
    pub fn anneal(&mut self, passes: usize, budget: &Budget) -> Result<()> {
        let mut random = passes as u64;
        for pass in 0..passes {
            budget.spend(self.leaves / 4)?;
            let (hot, cold) = TEMPERATURES;
            let temperature = hot * (cold / hot).powf(pass as f64 / passes as f64);
            let tolerances: [f64; 8] = std::array::from_fn(|i| (8.0 / (i as f64 + 0.5)).powf(temperature));
            for parent in self.leaves..self.nodes.len() {
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let bits = (random >> 59) as usize;
                self.rotate(parent, bits & 1, bits >> 1 & 1, tolerances[bits >> 2]);
            }
        }
        Ok(())
    }

    /// Turns (a b) c into (a c) b, unless that multiplies their work by more than `tolerance`.
    fn rotate(&mut self, parent: usize, side: usize, inner_side: usize, tolerance: f64) -> Option<()> {
        let children = self.nodes[parent].children?;
        let side = if children[side] < self.leaves { 1 - side } else { side };
        let (inner, c) = (children[side], children[1 - side]);
        let grandchildren = self.nodes[inner].children?;
        let (a, b) = (grandchildren[inner_side], grandchildren[1 - inner_side]);
        let of = |node: usize| self.nodes[node].vars;
        let vars = (of(a) | of(c)) & (of(b) | of(parent));
        let before = self.work_of(of(a) | of(b), of(inner)) + self.size(of(inner) | of(c));
        (self.work_of(of(a) | of(c), vars) + self.size(vars | of(b)) <= before * tolerance).then(|| {
            self.nodes[inner] = ContractionNode { vars, children: Some([a, c]) };
            self.nodes[parent].children = Some([inner, b]);
        })
    }
}
