//! A session as a notebook shows it: a column of cells. Its files and its journal may be in memory.

mod cells;
mod events;
mod front_end;
mod memory;
mod puzzle;
mod room;

pub use cells::{CellWriter, outputs_of, outputs_of_all};
#[cfg(test)]
pub use events::MOST_BYTES_OF_HTML;
pub use events::{Event, Output, OutputKind, Reply, Saved};
pub use front_end::FrontEnd;
pub use memory::{Memory, MemoryJournal};
pub use puzzle::BlankPuzzle;
