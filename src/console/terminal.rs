//! The terminal, which standard output need not be, and lines read from it without an editor.

use std::io::{self, IsTerminal, Write};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Watch;
use crate::budget::Monitor;

const CHECKED_EVERY: Duration = Duration::from_millis(5);

/// Whether the terminal takes no cursor codes. These are the ones that the line editor refuses.
pub fn is_dumb() -> bool {
    let term = std::env::var("TERM").unwrap_or_default();
    ["dumb", "cons25", "emacs"].iter().any(|name| term.eq_ignore_ascii_case(name))
}

/// Whether there are keys to read, and a terminal to draw the input on.
pub fn can_edit() -> bool {
    let has_screen =
        || io::stdout().is_terminal() || cfg!(windows) || std::fs::File::open("/dev/tty").is_ok();
    io::stdin().is_terminal() && !is_dumb() && has_screen()
}

/// Writes what is only for the person at the terminal, so that it stays out of redirected results.
pub fn tell(text: &str) {
    let mut stream: Box<dyn Write> = match io::stdout().is_terminal() {
        true => Box::new(anstream::AutoStream::always(io::stdout())),
        false => Box::new(anstream::AutoStream::always(io::stderr())),
    };
    // With the terminal gone there is nowhere to say so.
    let _ = stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
}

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
