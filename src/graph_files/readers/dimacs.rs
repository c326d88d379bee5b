//! DIMACS and PACE: `p edge N M`, and then `e A B`, `a A B` or just `A B` for each edge.

use super::text::{is_number, lines, numbered_place};
use crate::graph_files::builder::{Builder, Repeats};
use crate::graph_files::error::{Doubt, FormatError, Result};

const PROBLEM: &str = "p edge 4 5";
const EDGE: &str = "e 1 2  or  1 2";

/// The problems that have such a `p` line over clauses or sets, and not over edges.
const NOT_GRAPHS: [&str; 5] = ["cnf", "wcnf", "sat", "hs", "htd"];

pub fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let mut rows = lines(text).filter(|(row, _)| !row.starts_with(['c', 'C', '#', '%']));
    let (problem, problem_line) = rows.next().unwrap_or(("", 1));
    let (order, declared) = sizes(problem)
        .ok_or_else(|| FormatError::expected("the size of a graph", problem, PROBLEM).on(problem_line))?;
    graph.number(order)?;
    let mut found = 0;
    for (row, line) in rows {
        graph.budget.tick()?;
        let mut words = row.split_whitespace();
        let ends = match [words.next(), words.next(), words.next(), words.next()] {
            [Some("e" | "a" | "E" | "A"), Some(a), Some(b), _] => [a, b],
            [Some(a), Some(b), None, _] if is_number(a) => [a, b],
            // Weights, coordinates and the generator's parameters.
            [Some("n" | "v" | "d" | "x"), ..] => continue,
            _ => return Err(FormatError::expected("an edge", row, EDGE).on(line)),
        };
        let [a, b] = ends.map(|end| numbered_place(end, order, line));
        graph.edge(a?, b?, line)?;
        found += 1;
    }
    // Published files count an edge once or twice, whichever way they list it.
    if found < declared && 2 * found != declared {
        return Err(FormatError::WrongCount { things: "edges", declared, found }.on(problem_line));
    }
    if found == declared || graph.edges().len() == declared {
        return Ok(());
    }
    // A count that leaves out the repeats says that they are no edges of their own.
    graph.repeats = Repeats::Merged;
    if graph.edges().len() != declared {
        graph.repeats = Repeats::Parallel;
        graph.doubt(Doubt::EdgeCount(found), problem_line)?;
    }
    Ok(())
}

fn sizes(row: &str) -> Option<(usize, usize)> {
    let row = row.to_ascii_lowercase();
    let count = |word: &str| word.parse::<usize>().ok();
    match row.split_whitespace().take(6).collect::<Vec<_>>()[..] {
        ["p", "ocr", left, right, size] => count(left)?.checked_add(count(right)?).zip(count(size)),
        ["p", problem, order, size] if !NOT_GRAPHS.contains(&problem) => count(order).zip(count(size)),
        _ => None,
    }
}
