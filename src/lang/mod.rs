//! The language: live names, and running one statement against them.
//!
//! `statement` parses a statement and dispatches on its kind. `resolve` turns each expression in it into a formula,
//! `checks` looks for what would be misread, `eval` gives the formula its value, and `show` prints that.
//!
//! A statement changes nothing and does no I/O. What it wants done comes back as [`Done`]. The commands and
//! functions are not here: they are rows of a [`Library`] that is passed in.

mod checks;
mod command;
mod declare;
mod define;
mod describe;
mod errors;
mod eval;
mod evaluator;
mod facts;
mod frame;
mod lexicon;
mod library;
mod proof;
mod question;
mod request;
mod resolve;
mod rows;
mod scope;
mod show;
mod signature;
mod statement;
mod tables;
mod transcribe;
mod value;

pub use errors::{At, ErrorKind, EvalError, GraphError, Misreading, Result, WalkError, Warning, nearest};
pub use eval::Problem;
pub use evaluator::{
    Chapter, Command, Evaluator, Function, Invocation, Lexicon, Library, Listed, Sequence, Tracing,
};
pub use facts::{Facts, FileCall, StatementKind, uses_last_result};
pub use frame::{Argument, Call, Local, Member};
pub use proof::InProof;
pub use question::{Goal, InHandout, Question, filled};
pub use request::{Done, Edit, Export, HandoutFormat, HandoutOptions, Nowhere, Request, World};
pub use scope::{
    Change, Declaration, Definition, Effect, Formula, Lambda, Origin, Resolved, Scope, Setting, State,
    WordRole,
};
pub use show::value_math;
pub use signature::{Kind, MANY, Signature, Takes, TakesBinder};
pub use statement::{Failure, bind, evaluate};
pub use value::{
    Brackets, Category, Clue, Constant, Expression, Fractional, List, Name, Notation, Notes, Quotient,
    Snapshot, Style, Subject, Value,
};
