//! How long the puzzle workshop takes, as a whole process: the median and the slowest of several runs.

mod common;

use std::error::Error;

use common::{report, timed};

const RUNS: u32 = 40;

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
