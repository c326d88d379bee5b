//! How long the puzzle workshop takes: the median and the slowest of several runs, within one process.

use std::time::{Duration, Instant};

const SEEDS: u32 = 40;

fn timed(setup: &str, statement: &str) -> Result<(Duration, String), String> {
    let mut session = ekd::Session::new();
    session.run(setup);
    let start = Instant::now();
    let outcomes = session.run(statement);
    let took = start.elapsed();
    let shown = outcomes.iter().map(ToString::to_string).collect();
    if outcomes.iter().any(ekd::Outcome::is_error) { Err(shown) } else { Ok((took, shown)) }
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{name:32} median {:>8.1?}   slowest {:>8.1?}", times[times.len() / 2], times[times.len() - 1]);
}

fn main() -> Result<(), String> {
    let fortune = include_str!("../sessions/fortune.ekd");
    for command in [":minimize", ":explain"] {
        let times = (0..SEEDS).map(|_| Ok(timed(fortune, &format!("{command} Puzzle"))?.0));
        report(&format!("{command} the fortune puzzle"), times.collect::<Result<_, String>>()?);
    }
    for level in ["easy", "medium", "hard", "fiendish"] {
        let (mut generating, mut explaining) = (Vec::new(), Vec::new());
        for seed in 1..=SEEDS {
            let (took, script) = timed("", &format!(":generate level = {level}, seed = {seed}"))?;
            generating.push(took);
            explaining.push(timed(&script, ":explain Puzzle")?.0);
        }
        report(&format!(":generate 5×4, {level}"), generating);
        report(&format!(":explain 5×4, {level}"), explaining);
    }
    Ok(())
}
