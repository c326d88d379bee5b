//! The terminal, which standard output need not be.

use std::io::{self, IsTerminal, Write};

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
