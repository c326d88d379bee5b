//! What each counting method saves: how many times as long a sum that suits it takes without it.

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

const RUNS: usize = 3;
/// A run without its method is stopped at so many times the run with it.
const PATIENCE: u32 = 30;
const SUMS: [(&str, &str); 19] = [
    ("clique separators", "Graph(b in 0..9, i in 1..20, j in i+3..20: x[19 b + i] - x[19 b + j])"),
    ("joined sides", "Join(Cycle(20), Grid(4, 5))"),
    ("extrapolation", "(a < b) (a < c) (b < e) (c < e), 50000"),
    ("running totals", "Sum(i in 1..200: x[i]) == 700, 6"),
    ("substitution", "a b == c, 5000"),
    ("sweep", "Grid(10, 10)"),
    ("independent sets", "Queens(5, 5)"),
    ("twins", "Product((a, b) in Edges(Complete(16)): 1 + v δ a b)"),
    (
        "hard core",
        "Product((a, b) in Edges(Queens(8, 8)): 1 - δ a b {1}) Product(i in 1..64: 1 + v δ σ[i] {1}), 2",
    ),
    ("search", "Queens(6, 6), 7"),
    ("bitboards", "Product(i in 1..6: Distinct(j in 1..6: x[i, j]) Distinct(j in 1..6: x[j, i])), 6"),
    ("seating", "Distinct(σ1..σ15) Product(i in 1..14: 1 - NextTo(σ[i], σ[i + 1])), 15"),
    ("rook numbers", "Distinct(σ1..σ40) Product(i in 1..40: 1 - δ σ[i] {i, Mod(i, 40) + 1}), 40"),
    (
        "tensors",
        "Graph(i in 0..46: x[i] - x[Mod(i + 1, 47)], x[i] - y[Mod(i^3, 47)], y[i] - y[Mod(i + 1, 47)]), 3",
    ),
    ("transfer matrices", "Product((a, b) in Edges(Grid(16, 16)): 1 + δ a b), 2"),
    ("patterns", "Grid(4, 6) Product(i in 1..24: 1 - δ σ[i] {Mod(i, 3) + 1})"),
    ("terms", "Sum(i in 1..1000: δ σ[i] σ[i + 1])"),
    ("cases", "Grid(5, 5) Sum(i in 1..24: δ σ[i] σ[25])"),
    ("interpolation", "Distinct(σ1..σ30) Product(i in 1..29: 1 + v δ σ[i] {i, i + 1}), 30"),
];

/// Returns how long the whole process takes, or `None` where it is stopped at the limit.
fn timed(arguments: &str, limit: Duration) -> Result<Option<Duration>, Box<dyn Error>> {
    let script = format!("Symbols v; :method {arguments}");
    let start = Instant::now();
    let mut ekd = Command::new(env!("CARGO_BIN_EXE_ekd"));
    let done = ekd.args(["--timeout", &limit.as_secs_f64().to_string(), "-e", &script]).output()?;
    let took = start.elapsed();
    if !done.status.success() && took < limit {
        return Err(String::from_utf8(done.stderr)?.into());
    }
    Ok(done.status.success().then_some(took))
}

fn main() -> Result<(), Box<dyn Error>> {
    for (method, sum) in SUMS {
        let mut with = Duration::from_secs(60);
        for _ in 0..RUNS {
            with = with.min(timed(sum, Duration::from_secs(60))?.ok_or("a sum takes over a minute")?);
        }
        let ratio = match timed(&format!("{sum}, without = \"{method}\""), PATIENCE * with)? {
            Some(without) => format!("{:.0}", without.div_duration_f64(with)),
            None => format!("over {PATIENCE}"),
        };
        println!("{method:20} {with:>8.1?}   without it {ratio} times as long");
    }
    Ok(())
}
