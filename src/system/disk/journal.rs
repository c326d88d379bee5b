//! A session file that is kept open and grows by one frame for each statement.

use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::handle::{CHUNK, Handle, Stamp, write_batch};
use super::replacement::{Replacement, followed, keep_copy, make_way, sweep};
use crate::budget::Budget;
use crate::document::Diagnostic;
use crate::session::{
    Batch, ByteSource, FileKind, HEADER_SIZE, Journal, Session, StoreError, failed, header,
};

/// Opens or creates a session's file, and keeps it saved from now on. The session is otherwise like `blank`.
pub fn attach(blank: &Session, path: &Path) -> Result<(Session, Option<Diagnostic>), StoreError> {
    attach_through(blank, path, Box::new(Direct))
}

fn attach_through(
    blank: &Session,
    path: &Path,
    writes: Box<dyn Writes>,
) -> Result<(Session, Option<Diagnostic>), StoreError> {
    let file = Arc::new(match make_way(path, FileKind::Session, None)? {
        Some(file) => file,
        None => {
            Handle::claim(path, OpenOptions::new().create(true).truncate(false)).map_err(
                |error| match error.kind() {
                    io::ErrorKind::WouldBlock => StoreError::Busy(path.into()),
                    _ => failed("open", path)(error),
                },
            )?
        }
    });
    followed(path).iter().flat_map(|target| target.parent()).for_each(sweep);
    let stamp = file.stamp().map_err(failed("read", path))?;
    blank.take_up(file.clone(), path, |length, damage| {
        let has_tail = damage.is_some() || length < file.size().map_err(failed("read", path))?;
        if let Some(damage) = damage {
            // What follows the damage may still be worth something, and is about to be written over.
            let copy = keep_copy(&file, path, "damaged")?;
            damage.note = Some(format!("The file as it was is kept as {}.", copy.display()));
        }
        Ok(Box::new(JournalFile {
            path: path.into(),
            file,
            writes,
            stamp,
            length,
            has_tail,
            is_synced: true,
        }))
    })
}

/// The operations that can fail or be cut short, so that tests can make each do so.
trait Writes: Send {
    fn write_at(&mut self, file: &Handle, offset: u64, bytes: &[u8]) -> io::Result<()>;
    fn truncate(&mut self, file: &Handle, length: u64) -> io::Result<()>;
    fn sync(&mut self, file: &Handle) -> io::Result<()>;
}

struct Direct;

impl Writes for Direct {
    fn write_at(&mut self, file: &Handle, offset: u64, bytes: &[u8]) -> io::Result<()> {
        file.write_at(offset, bytes)
    }

    fn truncate(&mut self, file: &Handle, length: u64) -> io::Result<()> {
        file.file().set_len(length)
    }

    fn sync(&mut self, file: &Handle) -> io::Result<()> {
        file.sync()
    }
}

struct JournalFile {
    path: PathBuf,
    /// It is claimed for as long as it is open.
    file: Arc<Handle>,
    writes: Box<dyn Writes>,
    /// The file as this journal last left it.
    stamp: Stamp,
    length: u64,
    /// Whether the file was found damaged or with an unfinished frame, and is best written anew.
    has_tail: bool,
    /// Whether all of the length is known to be on the disk.
    is_synced: bool,
}

impl Journal for JournalFile {
    fn append(&mut self, frames: &Batch, is_answer: bool, budget: &Budget) -> Result<(), StoreError> {
        let start = self.length;
        let written = write_batch(frames, start, budget, |offset, bytes| {
            self.writes.write_at(&self.file, offset, bytes)
        });
        let written = written.and_then(|()| {
            (self.length, self.is_synced) = (start + frames.size(), false);
            Ok(if is_answer { self.flush() } else { Ok(()) }?)
        });
        if written.is_ok() {
            frames.settle(self.file.clone(), start);
        } else {
            self.length = start;
            // Should this fail too, a reader finds the old state, or the new one whole.
            self.has_tail = self.cut_back().is_err();
        }
        self.restamp();
        written.map_err(failed("save to", &self.path))
    }

    fn rewrite(&mut self, whole: &Batch, budget: &Budget) -> Result<Option<Diagnostic>, StoreError> {
        let path = &self.path;
        let claimed = make_way(path, FileKind::Session, self.file.stamp().ok().as_ref())?;
        let new = Replacement::write(path, whole, budget)?;
        let mut warning = None;
        if Stamp::at(path).is_some_and(|found| found != self.stamp)
            && let found = Handle::open(path)?
            && !is_start_of(&found, &new.handle).map_err(failed("read", path))?
        {
            let copy = keep_copy(&found, path, "displaced")?;
            let (path, copy) = (path.display(), copy.display());
            let message = format!("something else changed {path} while this session had it open");
            let hint = format!("it holds this session again, and the other is kept as {copy}");
            warning = Some(Diagnostic::new(message).with_hint(hint));
        }
        // The old file is closed before it is replaced. Should that fail, the new one still holds the large results.
        drop(claimed);
        self.file = new.handle.clone();
        self.has_tail = true;
        whole.settle(self.file.clone(), 0);
        new.put_in_place().map_err(failed("save to", path))?;
        (self.length, self.has_tail, self.is_synced) = (whole.size(), false, true);
        self.restamp();
        Ok(warning)
    }

    fn sync(&mut self) -> Result<(), StoreError> {
        // Writing the header would harm a file that something else has written over. The next statement mends that.
        if self.is_synced || !self.is_intact() {
            return Ok(());
        }
        let flushed = self.flush();
        self.restamp();
        flushed.map_err(failed("save to", &self.path))
    }

    fn is_intact(&self) -> bool {
        !self.has_tail && Stamp::at(&self.path).is_some_and(|found| found == self.stamp)
    }

    fn is_at(&self, path: &Path) -> bool {
        matches!((followed(&self.path), followed(path)), (Ok(ours), Ok(theirs)) if ours == theirs)
    }
}

impl JournalFile {
    /// The header promises only what is already on the disk. It need not get there itself:
    /// whole frames past the promised length are read too.
    fn flush(&mut self) -> io::Result<()> {
        self.writes.sync(&self.file)?;
        self.writes.write_at(&self.file, 0, &header(self.length))?;
        self.is_synced = true;
        Ok(())
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.writes.write_at(&self.file, 0, &header(self.length))?;
        self.writes.truncate(&self.file, self.length)?;
        self.writes.sync(&self.file)
    }

    /// A stamp that cannot be read stays out of date, which only causes a rewrite.
    fn restamp(&mut self) {
        if let Ok(stamp) = self.file.stamp() {
            self.stamp = stamp;
        }
    }
}

/// Whether `found` is a copy or an earlier state of `ours`, so that nothing is lost with it.
fn is_start_of(found: &Handle, ours: &Handle) -> io::Result<bool> {
    let size = found.size()?;
    if size > ours.size()? {
        return Ok(false);
    }
    for offset in (HEADER_SIZE..size).step_by(CHUNK as usize) {
        if found.chunk(offset, size)? != ours.chunk(offset, size)? {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::run;

    /// Fails at one operation, after doing half of it, and perhaps at every later one too.
    struct Failing {
        operations_left: isize,
        recovers: bool,
    }

    impl Failing {
        fn attempt(&mut self, operation: impl FnOnce(bool) -> io::Result<()>) -> io::Result<()> {
            self.operations_left -= 1;
            match self.operations_left {
                -1 => operation(false).and(Err(io::ErrorKind::StorageFull.into())),
                ..-1 if !self.recovers => Err(io::ErrorKind::StorageFull.into()),
                _ => operation(true),
            }
        }
    }

    impl Writes for Failing {
        fn write_at(&mut self, file: &Handle, offset: u64, bytes: &[u8]) -> io::Result<()> {
            self.attempt(|whole| {
                file.write_at(offset, &bytes[..if whole { bytes.len() } else { bytes.len() * 2 / 3 }])
            })
        }

        fn truncate(&mut self, file: &Handle, length: u64) -> io::Result<()> {
            self.attempt(|whole| if whole { Direct.truncate(file, length) } else { Ok(()) })
        }

        fn sync(&mut self, _: &Handle) -> io::Result<()> {
            self.attempt(|_| Ok(()))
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
            let (mut model, writes) =
                (super::super::session(), Failing { operations_left: operation, recovers });
            let mut session = attach_through(&model, &path, Box::new(writes)).unwrap().0;
            let mut failures = 0;
            for statement in statements {
                let (logged, old) = (session.log().len(), names(&model));
                failures += usize::from(run(&mut session, statement).contains("cannot save"));
                let opened = model.read(&path).map(|(opened, _)| opened).unwrap();
                if session.log().len() > logged {
                    run(&mut model, statement);
                    assert_eq!((names(&opened), opened.log().len()), (names(&model), model.log().len()));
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
