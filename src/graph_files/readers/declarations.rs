//! A graph as GML and GraphML give it: nodes with an id and perhaps a label, and edges between ids.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::text::trim;
use crate::algebra::Limit;
use crate::graph_files::builder::{Builder, name};
use crate::graph_files::error::{Doubt, FormatError, Result};

pub struct Node<'a> {
    pub id: Cow<'a, str>,
    pub label: Cow<'a, str>,
    /// A drawing's frame around other nodes.
    pub is_group: bool,
    pub line: usize,
}

pub struct Edge<'a> {
    pub ends: [Cow<'a, str>; 2],
    pub line: usize,
}

#[derive(Default)]
pub struct Declarations<'a> {
    pub nodes: Vec<Node<'a>>,
    pub edges: Vec<Edge<'a>>,
}

impl<'a> Declarations<'a> {
    pub fn declare(&mut self, node: Node<'a>) -> Result<()> {
        self.nodes.push(node);
        Ok(Limit::VARIABLES.check(self.nodes.len())?)
    }

    /// The labels name the vertices where each node has one of its own, and otherwise the ids do.
    pub fn build(&self, graph: &mut Builder) -> Result<()> {
        let mut labels = FxHashSet::default();
        let is_labelled = self
            .nodes
            .iter()
            .map(|node| trim(&node.label))
            .all(|label| !label.is_empty() && labels.insert(name(label)));
        let ends: FxHashSet<_> = self.edges.iter().flat_map(|edge| &edge.ends).collect();
        let mut places = FxHashMap::default();
        for (place, node) in self.nodes.iter().enumerate() {
            let name = if is_labelled { trim(&node.label) } else { &node.id };
            if graph.vertex(name, node.line)? != place || places.insert(&node.id, place).is_some() {
                return Err(FormatError::DeclaredTwice(node.id.to_string()).on(node.line));
            }
            if node.is_group && !ends.contains(&node.id) {
                graph.doubt(Doubt::Group(name.into()), node.line)?;
            }
        }
        for Edge { ends, line } in &self.edges {
            let [a, b] = ends
                .each_ref()
                .map(|id| places.get(id).ok_or_else(|| FormatError::Undeclared(id.to_string()).on(*line)));
            graph.edge(*a?, *b?, *line)?;
        }
        Ok(())
    }
}
