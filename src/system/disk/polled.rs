//! A file that polls the budget as it is read, so that Ctrl-C and the time limit reach a wait on a pipe.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::budget::Budget;

/// A read of this file waits only a moment, and then fails with `WouldBlock`.
pub struct ImpatientFile(File);

impl ImpatientFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        system::open(path).map(Self)
    }
}

impl Read for ImpatientFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        system::wait_briefly(&self.0)?;
        self.0.read(buffer)
    }
}

pub struct PolledFile<'a> {
    file: ImpatientFile,
    budget: &'a Budget,
}

impl<'a> PolledFile<'a> {
    pub fn open(path: &Path, budget: &'a Budget) -> io::Result<Self> {
        Ok(Self { file: ImpatientFile::open(path)?, budget })
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.0.metadata()?.len())
    }
}

impl Read for PolledFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.budget.check().map_err(io::Error::other)?;
            match self.file.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                done => return done,
            }
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{Mode, OFlags};

    use super::{File, Path, io};

    const BRIEFLY: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

    /// An ordinary open of a named pipe would wait for its writer.
    pub fn open(path: &Path) -> io::Result<File> {
        Ok(rustix::fs::open(path, OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
    }

    /// A pipe that has had no writer yet is not ready, though a read would take it for an empty file.
    pub fn wait_briefly(file: &File) -> io::Result<()> {
        match poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&BRIEFLY))? {
            0 => Err(io::ErrorKind::WouldBlock.into()),
            _ => Ok(()),
        }
    }
}

/// POSIX leaves it open whether a pipe with no writer yet is ready, so elsewhere the read itself waits.
#[cfg(not(target_os = "linux"))]
mod system {
    use super::{File, Path, io};

    pub fn open(path: &Path) -> io::Result<File> {
        File::open(path)
    }

    pub fn wait_briefly(_: &File) -> io::Result<()> {
        Ok(())
    }
}
