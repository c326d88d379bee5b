//! How long counting, solving and expanding take, as a whole process: the median and the slowest of several runs.

mod common;

use std::error::Error;

use common::{report, timed};

const RUNS: u32 = 7;
const JOBS: [(&str, &str); 17] = [
    ("starting", "1"),
    ("polynomial of the 10×10 grid", "SumOver(Grid(10, 10))"),
    ("of the 12×12 grid", "SumOver(Grid(12, 12))"),
    ("of the 5×5 queens graph", "SumOver(Queens(5, 5))"),
    ("of a path's complement, on 100 vertices", "SumOver(Complement(Path(100)))"),
    ("Potts model on the 8×8 grid", "Symbols v; SumOver(Product((a, b) in Edges(Grid(8, 8)): 1 + v δ a b))"),
    ("3-colourings of the 12×12 grid", "Count(Grid(12, 12), 3)"),
    (
        "Latin squares of order 6",
        "Count(Product(i in 1..6: Distinct(j in 1..6: x[i, j]) Distinct(j in 1..6: x[j, i])), 6)",
    ),
    ("`Distinct` of 10, expanded and printed", "Expand(Distinct(σ1..σ10))"),
    ("a sudoku", include_str!("../sessions/sudoku.ekd")),
    (
        "SEND + MORE",
        "Values 0..9; Solve(Distinct(S, E, N, D, M, O, R, Y) (M > 0) (1000 (S + M) + 100 (E + O) + 10 (N + R) + D + E \
         == 10000 M + 1000 O + 100 N + 10 E + Y))",
    ),
    ("roots of a polynomial of degree 200", "Roots(Chromatic(Grid(4, 50)))"),
    ("factors of the polynomial of a cycle of 100", "Factor(Chromatic(Cycle(100)))"),
    ("proved formula for the prisms", ":formula Chromatic(Box(Cycle(n), Path(2)))"),
    ("for the grids of 4 rows", ":formula Chromatic(Grid(4, n))"),
    ("10,000 fractions, added", "Sum(i in 1..10000: 1 / i)"),
    ("a million remainders, added", "Sum(i in 1..1000000: Mod(i^2, 7))"),
];

fn main() -> Result<(), Box<dyn Error>> {
    for (name, script) in JOBS {
        report(name, (0..RUNS).map(|_| timed(script).map(|(took, _)| took)).collect::<Result<_, _>>()?);
    }
    Ok(())
}
