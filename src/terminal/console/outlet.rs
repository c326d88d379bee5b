//! Standard output. On a pipe, quick results are sent together, since each write wakes the reader.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anstream::AutoStream;

/// A pipe usually holds this much.
const PIPE_BYTES: usize = 1 << 16;

pub struct Outlet {
    writer: BufWriter<AutoStream<Stdout>>,
    is_terminal: bool,
    /// Why it stopped taking text, if it did.
    pub failure: Option<io::Error>,
}

impl Default for Outlet {
    fn default() -> Self {
        let writer = BufWriter::with_capacity(PIPE_BYTES, AutoStream::always(io::stdout()));
        Self { writer, is_terminal: io::stdout().is_terminal(), failure: None }
    }
}

impl Outlet {
    pub fn write(&mut self, text: &str) {
        self.failure = self.failure.take().or_else(|| self.writer.write_all(text.as_bytes()).err());
        if self.is_terminal {
            self.flush();
        }
    }

    /// Due before any wait, during long work, before anything goes to standard error, and at the end.
    pub fn flush(&mut self) {
        self.failure = self.failure.take().or_else(|| self.writer.flush().err());
    }
}
