//! The file that keeps the history between runs. The prompt works without it, so its errors are not reported.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};

use crate::terminal::autosave::state_folder;

pub const LENGTH: usize = 10_000;
/// In bytes. Every start reads the history, so a huge paste stays out of it.
pub const LONGEST_ENTRY: usize = 1 << 16;

pub struct HistoryFile(PathBuf);

impl HistoryFile {
    pub fn locate() -> Option<Self> {
        state_folder().map(|folder| Self(folder.join("history")))
    }

    pub fn load(&self, history: &mut FileHistory) {
        self.mending(|| history.clear().and_then(|()| history.load(&self.0)));
    }

    /// Saves the entries that are new.
    pub fn append(&self, history: &mut FileHistory) {
        self.mending(|| history.append(&self.0));
    }

    /// The line editor refuses the whole file for one byte that is not UTF-8.
    fn mending(&self, mut attempt: impl FnMut() -> rustyline::Result<()>) {
        if matches!(attempt(), Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData)
            && self.replace_bad_bytes().is_ok()
        {
            let _ = attempt();
        }
    }

    /// Works in place and under the lock that other prompts take. The text never gets shorter.
    fn replace_bad_bytes(&self) -> io::Result<()> {
        let (mut file, mut bytes) = (File::options().read(true).write(true).open(&self.0)?, Vec::new());
        file.lock()?;
        file.read_to_end(&mut bytes)?;
        file.rewind()?;
        file.write_all(String::from_utf8_lossy(&bytes).as_bytes())
    }
}
