use smallvec::smallvec;

use crate::algebra::{Domain, Result, Var};
use crate::budget::Budget;
use crate::constraint::{Factor, IdList, Model, VarId};
use crate::count::methods::order::PrimalGraph;

/// A part seen as a graph, with the factors that are no edges set aside.
pub struct Skeleton<'a> {
    pub graph: PrimalGraph,
    /// The vertices numbered below this are summed, and are in no other factor.
    pub plain: usize,
    /// For each vertex, its number in the part.
    pub ids: Vec<VarId>,
    /// For each variable of the part, its vertex.
    pub vertices: Vec<usize>,
    pub edges: Vec<&'a Factor>,
    pub others: Vec<&'a Factor>,
}

impl<'a> Skeleton<'a> {
    /// The graph of the factors that pass `is_edge`, or `None` where it has no plain vertex.
    pub fn new(part: &'a Model, is_edge: impl Fn(&Factor) -> bool, budget: &Budget) -> Result<Option<Self>> {
        let (edges, others): (Vec<_>, Vec<_>) = part.factors.iter().partition(|factor| is_edge(factor));
        let mut is_plain: Vec<bool> = (0..part.vars.len()).map(|id| id < part.summed).collect();
        others.iter().flat_map(|factor| factor.scope()).for_each(|id| is_plain[id] = false);
        let (mut ids, special): (Vec<VarId>, Vec<VarId>) = (0..part.vars.len()).partition(|&id| is_plain[id]);
        let plain = ids.len();
        if plain == 0 {
            return Ok(None);
        }
        ids.extend(special);
        let mut vertices = vec![0; ids.len()];
        ids.iter().enumerate().for_each(|(vertex, &id)| vertices[id] = vertex);
        let scopes: Vec<IdList> =
            edges.iter().map(|edge| edge.scope().iter().map(|&id| vertices[id]).collect()).collect();
        let graph =
            PrimalGraph::new(ids.len(), &scopes.iter().map(IdList::as_slice).collect::<Vec<_>>(), budget)?;
        Ok(graph.map(|graph| Self { graph, plain, ids, vertices, edges, others }))
    }

    /// The skeleton whose edges are the pairs that must differ.
    pub fn of_differences(part: &'a Model, budget: &Budget) -> Result<Option<Self>> {
        Self::new(part, |factor| factor.as_distinct().is_some(), budget)
    }

    /// Whether the part is a chromatic polynomial and nothing more.
    pub fn is_whole(&self) -> bool {
        self.plain == self.ids.len()
    }
}

/// The colourings of a graph with these vertices, which are ascending, and these edges among them.
pub fn colourings<'a>(
    vertices: &[usize],
    edges: impl IntoIterator<Item = (usize, usize)>,
    domain: &'a Domain,
) -> Model<'a> {
    let id = |vertex| vertices.partition_point(|&other| other < vertex);
    Model {
        vars: (0..vertices.len() as u64).map(Var::Sigma).collect(),
        summed: vertices.len(),
        factors: edges.into_iter().map(|(a, b)| Factor::distinct(smallvec![id(a), id(b)])).collect(),
        domain,
    }
}
