//! A graph as text that other tools read.

use rustc_hash::FxHashSet;

use super::Graph;
use super::product::pairs;
use crate::algebra::{Limit, Result, Var};
use crate::budget::Budget;

/// The text then stays within the size of a file that ekd reads.
const GRAPH6_ORDER: Limit = Limit { most: 50_000, unit: "vertices in a graph that is written as graph6" };

impl Graph {
    /// With the vertices in their order, and no line end. The format has no loops, so they are left out.
    pub fn graph6(&self, budget: &Budget) -> Result<String> {
        let order = self.vertices.len();
        GRAPH6_ORDER.check(order)?;
        let mut sixes = match order {
            ..63 => vec![order as u8],
            _ => vec![63, (order >> 12) as u8, (order >> 6 & 63) as u8, (order & 63) as u8],
        };
        let (start, length) = (sixes.len(), pairs(order).div_ceil(6) as usize);
        budget.reserve(2 * length)?;
        sixes.resize(start + length, 0);
        for &[a, b] in self.edges.iter().filter(|[a, b]| a != b) {
            budget.tick()?;
            let bit = pairs(a.max(b)) as usize + a.min(b);
            sixes[start + bit / 6] |= 32 >> (bit % 6);
        }
        Ok(sixes.into_iter().map(|six| char::from(b'?' + six)).collect())
    }

    /// Graphviz's language, with every vertex listed. No two get the same name, whatever `name` gives.
    pub fn dot(&self, name: impl Fn(&Var) -> String, budget: &Budget) -> Result<String> {
        let (mut text, mut names, mut taken) = (String::from("graph {\n"), Vec::new(), FxHashSet::default());
        for vertex in &self.vertices {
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
        for &[a, b] in &self.edges {
            budget.spend(1 + (names[a].len() + names[b].len()) / 64)?;
            text.extend(["  ", &names[a], " -- ", &names[b], ";\n"]);
        }
        Ok(text + "}\n")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::seeded;
    use crate::graph::{Collection, File, read_all};
    use crate::notation::normalize;

    fn read_back(path: &str, text: &str) -> Graph {
        let file = File { path, bytes: text.as_bytes(), format: None };
        match read_all(&file, &Budget::unlimited()).unwrap() {
            Collection::Decoded(mut all) => all.remove(0).0,
            Collection::Encoded(mut lines) => lines.decode_next(&Budget::unlimited()).unwrap().unwrap().0,
        }
    }

    fn graphs() -> impl Strategy<Value = Graph> {
        let name = prop_oneof![r#"[\\"'<>{}\[\]#/*+;:,. \tan-]{1,6}"#, r"\PC{1,4}", "node|Graph|strict"];
        let names = prop::collection::btree_set(name.prop_map(|name| normalize(&name).into_owned()), 1..8);
        (names, prop::collection::vec(any::<bool>(), 28)).prop_map(|(names, is_joined)| {
            // A name that spells a number is read as that σ.
            let names = names.into_iter().filter(|name| crate::graph::builder::number(name).is_none());
            let vertices: Vec<_> = names.map(|name| Var::Named(name.into())).chain([Var::Sigma(7)]).collect();
            let pairs = (0..vertices.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
            let edges =
                pairs.zip(is_joined).filter(|(_, is_joined)| *is_joined).map(|(edge, _)| edge).collect();
            Graph { vertices, edges }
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
            let dot = read_back("g.dot", &graph.dot(name, &budget).unwrap());
            prop_assert_eq!((&dot.vertices, &dot.edges), (&graph.vertices, &graph.edges));
            let graph6 = read_back("g.g6", &graph.graph6(&budget).unwrap());
            prop_assert_eq!((graph6.vertices.len(), &graph6.edges), (graph.vertices.len(), &graph.edges));
        }
    }
}
