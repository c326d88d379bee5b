//! DIMACS: `p edge N M`, and then `e A B` for each edge.

use super::{Builder, Doubt, Flaw, Result, lines};

const PROBLEM: &str = "p edge 4 5";
const EDGE: &str = "e 1 2";

pub fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let mut rows = lines(text).filter(|(row, _)| !row.starts_with(['c', 'C', '#', '%']));
    let (problem, problem_line) = rows.next().unwrap_or(("", 1));
    let (order, declared) = sizes(problem)
        .ok_or_else(|| Flaw::expected("the size of a graph", problem, PROBLEM).on(problem_line))?;
    graph.number(order)?;
    let mut found = 0;
    for (row, line) in rows {
        let place = |word: &str| {
            let number = word.parse::<usize>().ok().filter(|number| (1..=order).contains(number));
            number.map(|n| n - 1).ok_or_else(|| Flaw::NoSuchVertex { found: word.into(), order }.on(line))
        };
        let mut words = row.split_whitespace();
        match [words.next(), words.next(), words.next()] {
            [Some("e"), Some(a), Some(b)] => {
                graph.edge(place(a)?, place(b)?)?;
                found += 1;
            }
            // Weights, coordinates and the generator's parameters.
            [Some("n" | "v" | "d" | "x"), ..] => graph.budget.tick()?,
            _ => return Err(Flaw::expected("an edge", row, EDGE).on(line)),
        }
    }
    // Published files count an edge once or twice, whichever way they list it.
    if found < declared && 2 * found != declared {
        return Err(Flaw::MissingEdges { declared, found }.on(problem_line));
    }
    if found != declared && graph.edge_count() != declared {
        graph.doubt(Doubt::EdgeCount { declared, found });
    }
    Ok(())
}

fn sizes(row: &str) -> Option<(usize, usize)> {
    match row.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", "edge" | "edges" | "col", order, size] => order.parse().ok().zip(size.parse().ok()),
        _ => None,
    }
}
