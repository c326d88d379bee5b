//! The world as an entry recorded it, for running its statement again.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Entry;
use crate::budget::Budget;
use crate::document::{Ending, Outcome, Solutions};
use crate::lang::World;

/// A folder is recorded as a file with this after its name, and between the names that it holds. No name has one.
pub const IN_A_LISTING: &str = "\0";

pub struct Recording<'a> {
    entry: &'a Entry,
    is_watched: bool,
    /// Only the first part of a streamed listing was recorded, so only that is run again.
    pub streamed: Option<Outcome>,
}

impl<'a> Recording<'a> {
    pub fn new(entry: &'a Entry, is_watched: bool) -> Self {
        Self { entry, is_watched, streamed: None }
    }
}

impl World for Recording<'_> {
    fn read(&mut self, path: &str) -> io::Result<Arc<[u8]>> {
        let recorded = self.entry.files.iter().find(|(name, _)| **name == *path);
        let bytes = recorded.and_then(|(_, blob)| blob.read(&Budget::unlimited()).ok());
        bytes.map(Arc::from).ok_or_else(|| io::Error::other("the session does not hold it"))
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        let names = self.read(&format!("{folder}{IN_A_LISTING}"))?;
        Ok(String::from_utf8_lossy(&names).split_terminator(IN_A_LISTING).map(String::from).collect())
    }

    fn stream(&mut self, part: Solutions) -> ControlFlow<()> {
        self.streamed.get_or_insert(Outcome::Solutions(Solutions { ending: Ending::More, ..part }));
        ControlFlow::Break(())
    }

    fn is_interactive(&self) -> bool {
        self.is_watched
    }
}
