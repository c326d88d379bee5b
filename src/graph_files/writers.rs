//! A graph as text that other tools read.

use rustc_hash::FxHashSet;

use crate::algebra::{Limit, Result, Var};
use crate::budget::Budget;
use crate::graph::{Graph, pair_count};

/// The text then stays within the size of a file that ekd reads.
const GRAPH6_ORDER: Limit = Limit { most: 50_000, unit: "vertices in a graph that is written as graph6" };

/// Returns a line of graph6 with no line end, or `None` for a graph with a loop or parallel edges, which the format
/// cannot hold.
pub fn write_graph6(graph: &Graph, budget: &Budget) -> Result<Option<String>> {
    let order = graph.order();
    GRAPH6_ORDER.check(order)?;
    if graph.simple().size() < graph.size() {
        return Ok(None);
    }
    let mut sixes = match order {
        ..63 => vec![order as u8],
        _ => vec![63, (order >> 12) as u8, (order >> 6 & 63) as u8, (order & 63) as u8],
    };
    let start = sixes.len();
    let length = pair_count(order).div_ceil(6) as usize;
    budget.reserve(2 * length)?;
    sixes.resize(start + length, 0);
    for &[a, b] in &graph.edges {
        budget.tick()?;
        let bit = pair_count(b) as usize + a;
        sixes[start + bit / 6] |= 32 >> (bit % 6);
    }
    Ok(Some(sixes.into_iter().map(|six| char::from(b'?' + six)).collect()))
}

/// Returns the graph in Graphviz's language, with every vertex listed. No two get the same name, whatever `name`
/// gives. Parallel edges are written from the same end, so they are never taken for one edge given from both.
pub fn write_dot(graph: &Graph, name: impl Fn(&Var) -> String, budget: &Budget) -> Result<String> {
    let mut text = String::from("graph {\n");
    let mut names = Vec::new();
    let mut taken = FxHashSet::default();
    for vertex in &graph.vertices {
        budget.tick()?;
        let mut name = name(vertex);
        while !taken.insert(name.clone()) {
            name.push('\'');
        }
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_digit()) {
            name = format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""));
        }
        text.extend(["  ", &name, ";\n"]);
        names.push(name);
    }
    for &[a, b] in &graph.edges {
        budget.spend(1 + (names[a].len() + names[b].len()) / 64)?;
        text.extend(["  ", &names[a], " -- ", &names[b], ";\n"]);
    }
    Ok(text + "}\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::seeded;
    use crate::graph_files::{Collection, File, read_all};
    use crate::notation::normalize;

    fn read_back(path: &str, text: &str) -> Graph {
        let file = File { path, bytes: text.as_bytes(), format: None };
        match read_all(&file, &Budget::unlimited()).unwrap() {
            Collection::Decoded(mut all) => all.remove(0).0,
            Collection::Encoded(mut feed) => feed.next(&Budget::unlimited()).unwrap().unwrap().0,
        }
    }

    fn graphs() -> impl Strategy<Value = Graph> {
        let name = prop_oneof![r#"[\\"'<>{}\[\]#/*+;:,. \tan-]{1,6}"#, r"\PC{1,4}", "node|Graph|strict"];
        let names = prop::collection::btree_set(name.prop_map(|name| normalize(&name).into_owned()), 1..8);
        (names, prop::collection::vec([0..8usize, 0..8], 0..12)).prop_map(|(names, ends)| {
            // A name that spells a number is read as that σ.
            let names = names.into_iter().filter(|name| crate::graph_files::builder::number(name).is_none());
            let vertices: Vec<_> = names.map(|name| Var::Named(name.into())).chain([Var::Sigma(7)]).collect();
            let edges = ends.into_iter().map(|edge| edge.map(|end| end % vertices.len())).collect();
            Graph::new(vertices, edges)
        })
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn what_is_written_reads_back(graph in graphs()) {
            let budget = Budget::unlimited();
            let name = |vertex: &Var| match vertex {
                Var::Named(name) => name.to_string(),
                _ => "7".into(),
            };
            prop_assert_eq!(&read_back("g.dot", &write_dot(&graph, name, &budget)?), &graph);
            let simple = graph.simple();
            prop_assert_eq!(write_graph6(&graph, &budget)?.is_some(), graph == simple);
            let graph6 = read_back("g.g6", &write_graph6(&simple, &budget)?.unwrap());
            let numbered = |graph: Graph| Graph::numbered(graph.order(), graph.edges);
            prop_assert_eq!(numbered(graph6), numbered(simple));
        }
    }
}
