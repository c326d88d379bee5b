//! Named expressions: what is defined, what it means now, and how to take a change back.

mod clues;
mod definition;
mod lower;
mod object;
mod operands;
mod scope;
mod state;

pub use definition::{Bound, Clue, Computed, Declaration, Definition, Formula, Name, Presentation, Symbolic};
pub use lower::Lowering;
pub use object::{Meaning, Object, Subject};
pub use scope::Scope;
pub use state::{Change, Effect, State};
