//! The language: live names, and running one statement against them.
//!
//! A statement changes nothing and does no I/O. What it wants done comes back as [`Done`]. The commands and
//! functions are not here: they are rows of a [`Library`] that is passed in.

mod arguments;
mod command;
mod error;
mod evaluation;
mod function;
mod graph_faults;
mod hints;
mod keep;
mod library;
mod lint;
mod misreading;
mod names;
mod question;
mod refusals;
mod request;
mod show;
mod spelling;
mod statement;
mod walk_faults;
mod warning;

pub use arguments::Problem;
pub use error::{At, ErrorKind, EvalError, Result};
pub use evaluation::{Chapter, Command, Evaluation, Function, FunctionKind, Invocation, Library, MANY};
pub use graph_faults::GraphError;
pub use library::Lexicon;
pub use misreading::Misreading;
pub use names::{
    Bound, Category, Change, Clue, Computed, Declaration, Definition, Effect, Formula, Label, Lambda, Local,
    Lowering, Name, Object, Presentation, Range, Scope, State, Subject, Symbolic, WordRole,
};
pub use question::{InHandout, Question, filled};
pub use request::{Done, Export, HandoutFormat, HandoutOptions, Nowhere, Request, World};
pub use spelling::nearest;
pub use statement::evaluate;
pub use walk_faults::WalkError;
pub use warning::Warning;
