//! How long the puzzle workshop takes, as a whole process: the median and the slowest of several runs.

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

const RUNS: u32 = 40;

fn timed(script: &str) -> Result<(Duration, String), Box<dyn Error>> {
    let start = Instant::now();
    let done = Command::new(env!("CARGO_BIN_EXE_ekd")).args(["-e", script]).output()?;
    let took = start.elapsed();
    if !done.status.success() {
        return Err(String::from_utf8(done.stderr)?.into());
    }
    Ok((took, String::from_utf8(done.stdout)?))
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{name:32} median {:>8.1?}   slowest {:>8.1?}", times[times.len() / 2], times[times.len() - 1]);
}

fn main() -> Result<(), Box<dyn Error>> {
    let fortune = include_str!("../sessions/fortune.ekd");
    for command in [":minimize", ":explain"] {
        let times = (0..RUNS).map(|_| timed(&format!("{fortune}{command} Puzzle")).map(|(took, _)| took));
        report(&format!("{command} the fortune puzzle"), times.collect::<Result<_, _>>()?);
    }
    for level in ["easy", "medium", "hard", "fiendish"] {
        let (mut generating, mut explaining) = (Vec::new(), Vec::new());
        for seed in 1..=RUNS {
            let (took, script) = timed(&format!(":generate level = {level}, seed = {seed}"))?;
            generating.push(took);
            explaining.push(timed(&format!("{script}:explain Puzzle"))?.0);
        }
        report(&format!(":generate 5×4, {level}"), generating);
        report(&format!(":explain 5×4, {level}"), explaining);
    }
    Ok(())
}
