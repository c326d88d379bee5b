//! The world as an entry recorded it, for running its statement again.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Entry;
use super::listing::ListingStart;
use crate::budget::Budget;
use crate::document::Outcome;
use crate::lang::World;

/// A folder is recorded as a file with this after its name, and between the names that it holds. No name has one.
pub const IN_A_LISTING: &str = "\0";

pub struct Recording<'a> {
    entry: &'a Entry,
    is_watched: bool,
    /// Only the start of a streamed listing was recorded, so only that is run again.
    pub streamed: ListingStart,
}

impl<'a> Recording<'a> {
    pub fn new(entry: &'a Entry, is_watched: bool) -> Self {
        Self { entry, is_watched, streamed: ListingStart::default() }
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

    fn stream(&mut self, part: Outcome) -> ControlFlow<()> {
        if self.streamed.take_in(&part) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn is_interactive(&self) -> bool {
        self.is_watched
    }
}
