//! Named expressions: what is defined, what it means now, and how to take a change back.

mod clues;
mod definition;
mod lower;
mod operands;
mod scope;
mod state;

pub use clues::Clue;
pub use definition::{Bound, Computed, Declaration, Definition, Formula, Name, Presentation, Symbolic};
pub use lower::{Lowering, Meaning, Object, Subject};
pub use scope::Scope;
pub use state::{Change, Effect, State};
