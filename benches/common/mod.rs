//! Times the built program as a whole process.

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

pub fn timed(script: &str) -> Result<(Duration, String), Box<dyn Error>> {
    let start = Instant::now();
    let done = Command::new(env!("CARGO_BIN_EXE_ekd")).args(["-e", script]).output()?;
    let took = start.elapsed();
    if !done.status.success() {
        return Err(String::from_utf8(done.stderr)?.into());
    }
    Ok((took, String::from_utf8(done.stdout)?))
}

pub fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{name:44} median {:>8.1?}   slowest {:>8.1?}", times[times.len() / 2], times[times.len() - 1]);
}
