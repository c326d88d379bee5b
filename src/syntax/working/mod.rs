//! Working: chains of equations among words, as people write them and as ekd prints them.
//!
//! `markup` turns a text into plain rows, and `printed` takes off what ekd draws around a derivation. `numbering`,
//! `clauses` and `remarks` take one row apart, and `chains` joins rows. `extent` finds where a typed chain ends.

mod chains;
mod clauses;
mod commands;
mod draft;
mod extent;
mod formula;
mod markup;
mod names;
mod numbering;
mod passage;
mod printed;
mod remarks;

pub use chains::{Setting, work};
pub use extent::extent;
pub use passage::{Chain, Mention, Passage, Question};
