//! A session file that is kept open and grows by one frame for each statement.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pack::Packer;
use super::unpack::Unpacker;
use super::{Saved, StoreError, failed, frames, lock, parse, read_all};
use crate::eval::Computed;
use crate::session::Entry;

/// The operations that can fail or be cut short, so that tests can make each do so.
trait Disk: Send {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()>;
    fn truncate(&mut self, length: u64) -> io::Result<()>;
    fn sync(&mut self) -> io::Result<()>;
}

impl Disk for File {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.seek(SeekFrom::Start(offset))?;
        self.write_all(bytes)
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

pub struct Journal {
    path: PathBuf,
    /// The file, which holds its lock while it is open.
    disk: Box<dyn Disk>,
    length: u64,
    /// Whether all of that length is known to be on the disk.
    is_synced: bool,
    packer: Packer,
}

impl Journal {
    pub fn open(path: &Path) -> Result<(Self, Saved), StoreError> {
        let mut options = File::options();
        let file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(failed("open", path))?;
        lock(&file, path)?;
        let (bytes, mut unpacker) = (read_all(&file, path)?, Unpacker::default());
        let (mut saved, length) = if bytes.is_empty() {
            (Saved::default(), frames::HEADER_SIZE)
        } else {
            parse(&bytes, path, &mut unpacker)?
        };
        if let Some(damage) = &mut saved.damage {
            damage.copy = Some(keep_copy(path, &bytes).map_err(failed("keep a copy of", path))?);
        }
        let mut journal = Self {
            path: path.into(),
            disk: Box::new(file),
            length,
            is_synced: true,
            packer: unpacker.into_packer(),
        };
        if saved.damage.is_some() || length != bytes.len() as u64 {
            journal.cut_back().and_then(|()| sync_folder(path)).map_err(failed("write", path))?;
        }
        Ok((journal, saved))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        matches!((self.path.canonicalize(), path.canonicalize()), (Ok(ours), Ok(theirs)) if ours == theirs)
    }

    /// Adds all the entries or none. Those with something to show are on the disk when this returns.
    pub fn append(
        &mut self,
        entries: &[Entry],
        result: Option<&Arc<Computed>>,
        caption: Option<&str>,
    ) -> Result<(), StoreError> {
        let (mark, length) = (self.packer.mark(), self.length);
        let written = self.packer.frames(entries, result, caption).and_then(|bytes| {
            self.disk.write_at(length, &bytes)?;
            (self.length, self.is_synced) = (length + bytes.len() as u64, false);
            if entries.iter().any(|entry| !entry.outcomes.is_empty()) { self.flush() } else { Ok(()) }
        });
        if written.is_err() {
            self.packer.go_back(mark);
            self.length = length;
            // Should this fail too, a reader finds the old state, or the new one whole.
            let _ = self.cut_back();
        }
        written.map_err(failed("save to", &self.path))
    }

    pub fn sync(&mut self) -> Result<(), StoreError> {
        if self.is_synced { Ok(()) } else { self.flush().map_err(failed("save to", &self.path)) }
    }

    /// The header promises only what is already on the disk. It need not get there itself:
    /// whole frames past the promised length are read too.
    fn flush(&mut self) -> io::Result<()> {
        self.disk.sync()?;
        self.disk.write_at(0, &frames::header(self.length))?;
        self.is_synced = true;
        Ok(())
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.disk.write_at(0, &frames::header(self.length))?;
        self.disk.truncate(self.length)?;
        self.disk.sync()
    }
}

/// A new file survives a power cut only once its folder has been synced.
fn sync_folder(path: &Path) -> io::Result<()> {
    match path.canonicalize()?.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// What follows the damage may still be worth something, and is about to be written over.
fn keep_copy(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let copy = path.with_added_extension(format!("damaged-{:08x}", crc32fast::hash(bytes)));
    let mut file = File::create(&copy)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Session;
    use crate::session::testing::run;

    /// Fails at one operation, after doing half of it, and perhaps at every later one too.
    struct Failing {
        disk: Box<dyn Disk>,
        operations_left: isize,
        recovers: bool,
    }

    impl Failing {
        fn attempt(
            &mut self,
            operation: impl FnOnce(&mut dyn Disk, bool) -> io::Result<()>,
        ) -> io::Result<()> {
            self.operations_left -= 1;
            match self.operations_left {
                -1 => operation(&mut *self.disk, false).and(Err(io::ErrorKind::StorageFull.into())),
                ..-1 if !self.recovers => Err(io::ErrorKind::StorageFull.into()),
                _ => operation(&mut *self.disk, true),
            }
        }
    }

    impl Disk for Failing {
        fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
            self.attempt(|disk, whole| {
                disk.write_at(offset, &bytes[..if whole { bytes.len() } else { bytes.len() * 2 / 3 }])
            })
        }

        fn truncate(&mut self, length: u64) -> io::Result<()> {
            self.attempt(|disk, whole| if whole { disk.truncate(length) } else { Ok(()) })
        }

        fn sync(&mut self) -> io::Result<()> {
            self.attempt(|_, _| Ok(()))
        }
    }

    #[test]
    fn a_failure_at_any_operation_leaves_the_old_state_or_the_new() {
        let statements = ["A = Expand(δ a b)", "A", "A = A A", ":undo", "B = _", "B + 1", ":reset", "C = 2"];
        let names = |session: &Session| {
            session
                .scope()
                .definitions()
                .iter()
                .map(|d| format!("{}={}", d.name, d.source))
                .collect::<Vec<_>>()
        };
        for (operation, recovers) in (0..3 * statements.len() as isize).flat_map(|n| [(n, true), (n, false)])
        {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("f.ekds");
            let (mut session, mut model) = (Session::attach(&path).unwrap().0, Session::default());
            let Journal { disk, path: own, length, is_synced, packer } = session.journal.take().unwrap();
            let disk = Box::new(Failing { disk, operations_left: operation, recovers });
            session.journal = Some(Journal { disk, path: own, length, is_synced, packer });
            let mut failures = 0;
            for statement in statements {
                let (logged, old) = (session.log.len(), names(&model));
                failures += usize::from(run(&mut session, statement).contains("cannot save"));
                let opened = Session::read(&path).map(|(opened, _)| opened).unwrap();
                if session.log.len() > logged {
                    run(&mut model, statement);
                    assert_eq!((names(&opened), opened.log.len()), (names(&model), model.log.len()));
                } else if failures > 0 && !recovers {
                    run(&mut model, statement);
                    assert!([old, names(&model)].contains(&names(&opened)), "at operation {operation}");
                    break;
                } else {
                    assert_eq!(
                        (names(&opened), names(&session)),
                        (old.clone(), old),
                        "at operation {operation}"
                    );
                }
            }
            assert!(failures > 0, "operation {operation} was never reached");
        }
    }
}
