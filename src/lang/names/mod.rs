//! Named expressions: what is defined, what it means now, and how to take a change back.

mod arithmetic;
mod binders;
mod calls;
mod clues;
mod definition;
mod environment;
mod lower;
mod object;
mod operands;
mod scope;
mod state;

pub use binders::Combinations;
pub use definition::{
    Bound, Clue, Computed, Declaration, Definition, Formula, Lambda, Name, Postponed, Presentation, Symbolic,
};
pub use environment::{Computer, Environment, Label, Local, Range};
pub use lower::Lowering;
pub use object::{Meaning, Object, Subject};
pub use scope::Scope;
pub use state::{Change, Effect, State};
