//! Lines read without an editor.

use std::io::{self, IsTerminal};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Watch;
use super::device::tell;
use crate::budget::Monitor;

const CHECKED_EVERY: Duration = Duration::from_millis(5);

/// Reads standard input line by line.
#[derive(Default)]
pub struct LineReader {
    /// A read that Ctrl-C cut short goes on waiting, and gives the next line.
    pending: Option<JoinHandle<io::Result<Option<String>>>>,
}

impl LineReader {
    /// The next line, or `None` at the end. At a terminal it shows the label, and Ctrl-C is an `Interrupted` error.
    pub fn read(&mut self, label: &str, watch: &Watch) -> io::Result<Option<String>> {
        let next_line = || io::stdin().lines().next().transpose();
        if !io::stdin().is_terminal() {
            return watch.while_idle(next_line);
        }
        watch.outlet().flush();
        watch.rearm();
        tell(label);
        // The system restarts a read after a signal, so the read has a thread of its own.
        let reading = self.pending.take().map_or_else(|| thread::Builder::new().spawn(next_line), Ok)?;
        while !reading.is_finished() && !watch.interrupted() {
            thread::sleep(CHECKED_EVERY);
        }
        if watch.interrupted() {
            self.pending = Some(reading);
            tell("\n");
            return Err(io::ErrorKind::Interrupted.into());
        }
        let line = reading.join().unwrap_or(Ok(None))?;
        if line.is_none() {
            tell("\n");
        }
        Ok(line)
    }
}
