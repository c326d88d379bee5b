//! Chains of equations, as people type them and as ekd prints them.
//!
//! `rows` takes off numbering and ekd's own marks, `words` tells formulas from the words around them, and
//! `passages` joins rows into chains and definitions. `extent` finds where a typed chain ends.

mod extent;
mod numbering;
mod passages;
mod rows;
mod words;

pub use extent::extent;
pub use passages::{Chain, Passage, Setting, work};
