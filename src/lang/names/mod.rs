//! Named expressions: what is defined, what it means now, and how to take a change back.

mod arithmetic;
mod binders;
mod calls;
mod category;
mod clues;
mod definition;
mod environment;
mod lower;
mod naming;
mod object;
mod operands;
mod scope;
mod state;

pub use binders::Combinations;
pub use category::Category;
pub use definition::{
    Bound, Clue, Computed, Declaration, Definition, Formula, Lambda, Name, Postponed, Presentation, Symbolic,
    WordRole,
};
pub use environment::{Computer, Environment, Label, Local, Range};
pub use lower::Lowering;
pub use object::{Meaning, Object, Subject};
pub use scope::Scope;
pub use state::{Change, Effect, State};
