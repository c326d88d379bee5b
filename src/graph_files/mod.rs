//! The files in which other tools keep graphs: a reader for each format, and writers for two.

mod builder;
mod error;
mod format;
mod readers;
mod writers;

pub use error::{Ambiguity, Error, FormatError};
pub use format::Format;
pub use readers::{Bookmark, Collection, Feed, File, read_all, read_graph6};
pub use writers::{write_dot, write_graph6};
