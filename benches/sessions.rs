//! What it costs to save a statement early and late in a long session, and to open that session.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const EKD: &str = env!("CARGO_BIN_EXE_ekd");
const STATEMENTS: usize = 100_000;
const SAMPLES: usize = 201;

fn median(mut run: impl FnMut(usize) -> std::io::Result<()>, samples: usize) -> std::io::Result<Duration> {
    let timed = |sample| {
        let start = Instant::now();
        run(sample).map(|()| start.elapsed())
    };
    let mut times = (0..samples).map(timed).collect::<Result<Vec<_>, _>>()?;
    times.sort();
    Ok(times[samples / 2])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    for length in [10, STATEMENTS] {
        let path = folder.path().join(format!("{length}.ekds"));
        let mut session = ekd::Session::new();
        for n in 0..length / 2 {
            session.run(&format!("Clue{n} = 1 - δ σ{n} σ{}  // a description\nClue{n} δ σ{n} {{1}}", n + 1));
        }
        session.save(&path)?;

        let ekd = || {
            let mut command = Command::new(EKD);
            command.arg("--session").arg(&path).stdin(Stdio::piped()).stdout(Stdio::piped());
            command
        };
        let opening = median(|_| ekd().args(["-e", ""]).status().map(drop), 5)?;

        let mut child = ekd().spawn()?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
        let mut answers = BufReader::new(output).lines();
        let answering = median(
            |n| {
                input
                    .write_all(format!("{n} + 1;").as_bytes())
                    .and_then(|()| answers.next().transpose().map(drop))
            },
            SAMPLES,
        )?;
        drop(input);
        child.wait()?;
        let megabytes = path.metadata()?.len() as f64 / 1e6;
        println!(
            "{length:>7} statements, {megabytes:.1} MB: opens in {opening:.1?}, saves and answers in {answering:.2?}"
        );
    }
    Ok(())
}
