//! The world that a statement runs in, which keeps a record of what the statement read and streamed.

use std::collections::hash_map::Entry;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{Files, LastRead};
use super::host::Host;
use super::listing::ListingStart;
use super::pipe::{Pipe, already_read};
use super::recording::{IN_A_LISTING, recorded_listing};
use super::store::{self, Blob};
use crate::budget::Budget;
use crate::document::{Outcome, Reply};
use crate::lang::World;

/// These are the files that a statement read before it was revised.
#[derive(Default)]
pub struct HeldFiles {
    pub files: Vec<(Arc<str>, Arc<Blob>)>,
    /// Whether they go before those outside, as they do where the statement is unchanged.
    pub come_first: bool,
}

pub struct Surroundings<'a> {
    pub held: &'a HeldFiles,
    pub host: &'a mut dyn Host,
    pub folder: &'a Path,
    pub files: &'a dyn Files,
    pub last_read: &'a mut LastRead,
    pub budget: &'a Budget,
    pub read: Vec<(Arc<str>, Arc<[u8]>)>,
    /// Each of these goes into `read` when it ends, unless it was too long.
    pub pipes: FxHashMap<String, Pipe>,
    pub withheld: FxHashSet<String>,
    pub streamed: ListingStart,
    pub is_heard: bool,
}

impl World for Surroundings<'_> {
    fn read(&mut self, path: &str) -> io::Result<Arc<[u8]>> {
        if let Some((_, bytes)) = self.read.iter().find(|(name, _)| **name == *path) {
            return Ok(bytes.clone());
        }
        if self.pipes.contains_key(path) {
            return Err(already_read());
        }
        let outside = self.files.resolve(self.folder, path);
        let bytes = match self.held.files.iter().find(|(name, _)| **name == *path) {
            Some((_, copy)) if self.held.come_first => self.last_read.read_copy(copy, self.budget),
            Some((_, copy)) => {
                let read = self.last_read.read(self.files, &outside, self.budget);
                read.or_else(|_| self.last_read.read_copy(copy, self.budget))
            }
            None => self.last_read.read(self.files, &outside, self.budget),
        }?;
        self.read.push((path.into(), bytes.clone()));
        Ok(bytes)
    }

    fn read_from(&mut self, path: &str, offset: u64) -> io::Result<Vec<u8>> {
        let mut known =
            self.read.iter().map(|(name, _)| name).chain(self.held.files.iter().map(|(name, _)| name));
        if known.any(|name| **name == *path) {
            return Ok(self.read(path)?.get(offset as usize..).unwrap_or_default().to_vec());
        }
        let pipe = match self.pipes.entry(path.into()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(_) if self.held.come_first => return Err(already_read()),
            Entry::Vacant(new) => {
                new.insert(Pipe::new(self.files.open_pipe(&self.files.resolve(self.folder, path))?))
            }
        };
        let bytes = pipe.read_from(offset)?;
        if let Some(whole) = pipe.whole().filter(|_| bytes.is_empty()) {
            self.read.push((path.into(), whole.into()));
        }
        Ok(bytes)
    }

    fn withhold(&mut self, path: &str) {
        self.read.retain(|(name, _)| **name != *path);
        self.withheld.insert(path.into());
    }

    fn was_withheld(&self, path: &str) -> bool {
        self.held.come_first && self.read.iter().all(|(name, _)| **name != *path)
    }

    fn list(&mut self, folder: &str, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        let mut names = match recorded_listing(&self.held.files, folder) {
            Ok(names) if self.held.come_first => names,
            held => self
                .files
                .list(&self.files.resolve(self.folder, folder))
                .or_else(|error| held.or(Err(error)))?,
        };
        names.retain(|name| is_wanted(name));
        self.read
            .push((format!("{folder}{IN_A_LISTING}").into(), names.join(IN_A_LISTING).into_bytes().into()));
        Ok(names)
    }

    fn is_special(&self, path: &str) -> bool {
        self.files.is_special(&self.files.resolve(self.folder, path))
    }

    fn replies_in(&self, bytes: &[u8], budget: &Budget) -> Option<Result<Vec<Reply>, &'static str>> {
        store::replies(bytes, budget)
    }

    fn aligns_rows(&self) -> bool {
        self.host.aligns_rows()
    }

    fn stream(&mut self, part: Outcome) -> ControlFlow<()> {
        self.streamed.take_in(&part);
        let flow = self.host.show(&part);
        self.is_heard &= flow.is_continue();
        flow
    }

    fn is_interactive(&self) -> bool {
        self.host.is_interactive()
    }
}
