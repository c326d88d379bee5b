//! A session to and from bytes and files.

use std::path::Path;
use std::sync::Arc;

use super::Session;
use super::files::{FileKind, Journal};
use super::log::{self, Log};
use super::store::{self, ByteSource, Saved, StoreError, failed};
use crate::budget::{Budget, Limits};
use crate::document::Diagnostic;
use crate::notation::counted;

impl Session {
    /// Reads a saved session, with this one's files and limits. The warning says what was lost from a damaged file.
    pub fn read(&self, path: &Path) -> Result<(Self, Option<Diagnostic>), StoreError> {
        self.read_within(path, &self.opening_budget())
    }

    pub(super) fn read_within(
        &self,
        path: &Path,
        budget: &Budget,
    ) -> Result<(Self, Option<Diagnostic>), StoreError> {
        let saved = self.decode(self.files.open(path)?, path, budget)?;
        if saved.packer.is_some() {
            // The file may be changed or taken away once it has been read.
            self.files.shelve(&log::large_blobs(&saved.entries).collect(), budget)?;
        }
        let damage = damage(&saved, path);
        Ok((self.restored(Log::of(saved.entries)), damage))
    }

    /// `name` is only for messages.
    pub fn read_bytes(&self, bytes: Vec<u8>, name: &Path) -> Result<(Self, Option<Diagnostic>), StoreError> {
        let saved = self.decode(Arc::new(bytes), name, &self.opening_budget())?;
        let damage = damage(&saved, name);
        Ok((self.restored(Log::of(saved.entries)), damage))
    }

    /// Takes up what `source` holds, which may be nothing, and keeps it saved in the journal that is made for it.
    /// `journal` is told how many bytes were sound, and may add to the warning about the rest.
    pub fn take_up(
        &self,
        source: Arc<dyn ByteSource>,
        path: &Path,
        journal: impl FnOnce(u64, Option<&mut Diagnostic>) -> Result<Box<dyn Journal>, StoreError>,
    ) -> Result<(Self, Option<Diagnostic>), StoreError> {
        let budget = self.opening_budget();
        let saved = match source.size().map_err(failed("read", path))? {
            0 => Saved { entries: Vec::new(), is_whole: true, length: 0, packer: None },
            _ => self.decode(source, path, &budget)?,
        };
        let mut damage = damage(&saved, path);
        let mut log = Log::of(saved.entries).kept_in(journal(saved.length, damage.as_mut())?, saved.packer);
        log.mend_journal(&budget)?;
        Ok((self.restored(log), damage))
    }

    /// Writes a copy of the session. The warning says what could not be read back for it.
    pub fn save_copy(&self, path: &Path) -> Result<Option<Diagnostic>, StoreError> {
        let budget = self.budget();
        let lost = log::give_up_lost(self.log(), &budget)?;
        self.files.write(path, FileKind::Session, &log::whole(self.log(), &budget)?.0, &budget)?;
        Ok(lost)
    }

    /// When this succeeds, the file now at `path` holds the session.
    pub(super) fn save(&mut self, path: &Path) -> Result<(), StoreError> {
        if self.log.is_kept_at(path) {
            self.log.mend_journal(&self.budget())?;
            return self.log.sync();
        }
        let lost = self.save_copy(path)?;
        self.log.warnings.extend(lost);
        Ok(())
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, StoreError> {
        let (budget, mut bytes) = (self.budget(), Vec::new());
        let (whole, _) = log::whole(self.log(), &budget)?;
        whole.write_to(&mut bytes, &budget).map_err(failed("write", Path::new("the session")))?;
        Ok(bytes)
    }

    /// The limits bound each statement, and a session is the work of many, so only Ctrl-C stops its opening.
    fn opening_budget(&self) -> Budget {
        Budget::new(Limits::default(), self.monitor.clone())
    }

    fn decode(&self, source: Arc<dyn ByteSource>, path: &Path, budget: &Budget) -> Result<Saved, StoreError> {
        store::read(source, path, budget, &|blobs| self.files.shelve(blobs, budget))
    }

    fn restored(&self, log: Log) -> Self {
        let mut session = self.blank();
        log.entries().iter().for_each(|entry| session.apply(entry));
        Self { log, ..session }
    }
}

fn damage(saved: &Saved, path: &Path) -> Option<Diagnostic> {
    let kept = counted(saved.entries.len(), "statement");
    let message = format!("{} is damaged or cut short: only its first {kept} could be read", path.display());
    (!saved.is_whole).then(|| Diagnostic::new(message).with_hint("type  :history  to see how far it goes"))
}
