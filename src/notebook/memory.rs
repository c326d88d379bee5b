//! Files and a journal that are only bytes in memory, for the page to keep.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::events::Saved;
use crate::budget::Budget;
use crate::document::Diagnostic;
use crate::session::{Batch, FileKind, Files, Journal, MAGIC, StoreError, Writing, failed, names_for_copy};

#[derive(Default)]
pub struct Memory(Mutex<Contents>);

#[derive(Default)]
pub struct Contents {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The page has yet to hear of these files.
    pub written: Vec<PathBuf>,
    /// The page has yet to be given this much of the journal.
    pub unsaved: Saved,
    /// Whether what is running is an aside, whose files nobody would be given.
    pub is_read_only: bool,
}

impl Memory {
    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes what the page lacks of the journal.
    pub fn take_unsaved(&self) -> Saved {
        std::mem::take(&mut self.contents().unsaved)
    }
}

fn bytes_of(batch: &Batch, path: &Path, budget: &Budget) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    batch.write_to(&mut bytes, budget).map(|()| bytes).map_err(failed("write", path))
}

impl Files for Memory {
    fn resolve(&self, folder: &Path, path: &str) -> PathBuf {
        let mut resolved = PathBuf::new();
        for part in folder.join(path).components() {
            match part {
                Component::Normal(name) => resolved.push(name),
                Component::ParentDir => drop(resolved.pop()),
                _ => {}
            }
        }
        resolved
    }

    fn read(&self, path: &Path, _: &Budget) -> io::Result<Vec<u8>> {
        let contents = self.contents();
        if let Some(bytes) = contents.files.get(path) {
            return Ok(bytes.clone());
        }
        let name = path.file_name().map(Path::new).filter(|name| contents.files.contains_key(*name));
        Err(io::Error::other(match name {
            Some(name) => format!("a file that was dropped is in no folder, so call it {}", name.display()),
            None => "this notebook has no such file. Drop it on the page, or choose it with Open".into(),
        }))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let name = |path: &PathBuf| {
            let mut parts = path.strip_prefix(folder).ok()?.iter();
            let first = parts.next()?.to_string_lossy();
            Some(if parts.next().is_some() { format!("{first}/") } else { first.into() })
        };
        let names: BTreeSet<String> = self.contents().files.keys().filter_map(name).collect();
        if names.is_empty() { Err(io::ErrorKind::NotFound.into()) } else { Ok(names.into_iter().collect()) }
    }

    fn write(&self, path: &Path, writing: &Writing, budget: &Budget) -> Result<Option<PathBuf>, StoreError> {
        let bytes = bytes_of(writing.bytes, path, budget)?;
        let mut contents = self.contents();
        if contents.is_read_only {
            let cause = "no file is written from here. Type this at the notebook's own prompt";
            return Err(failed("write", path)(io::Error::other(cause)));
        }
        let mut kept = None;
        if let Some(old) = contents.files.get(path).filter(|old| !old.is_empty()).cloned() {
            match (writing.kind, old.starts_with(MAGIC)) {
                (FileKind::Session, false) => return Err(StoreError::NotASession(path.into())),
                (FileKind::Export, true) => return Err(StoreError::IsASession(path.into())),
                _ => {}
            }
            if !(writing.is_replaceable)(Arc::new(old.clone()))? {
                let free = names_for_copy(path, "displaced").find(|name| !contents.files.contains_key(name));
                let name = kept.insert(free.unwrap_or_default());
                contents.files.insert(name.clone(), old);
                contents.written.push(name.clone());
            }
        }
        contents.files.insert(path.into(), bytes);
        contents.written.push(path.into());
        Ok(kept)
    }
}

pub struct MemoryJournal {
    pub memory: Arc<Memory>,
    /// This is false while what the page holds ends in damage, after which nothing could be read.
    pub is_intact: bool,
}

impl Journal for MemoryJournal {
    fn append(&mut self, frames: &Batch, _: bool, budget: &Budget) -> Result<(), StoreError> {
        let bytes = bytes_of(frames, Path::new("the notebook"), budget)?;
        self.memory.contents().unsaved.bytes.extend(bytes);
        Ok(())
    }

    fn rewrite(&mut self, whole: &Batch, budget: &Budget) -> Result<Option<Diagnostic>, StoreError> {
        let bytes = bytes_of(whole, Path::new("the notebook"), budget)?;
        self.memory.contents().unsaved = Saved { starts_file: true, bytes };
        self.is_intact = true;
        Ok(None)
    }

    fn is_intact(&self) -> bool {
        self.is_intact
    }
}
