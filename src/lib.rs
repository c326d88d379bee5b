//! The algebra of extended Kronecker deltas, in which chromatic polynomials and logic puzzles are sums
//! and products. A [`Session`] runs the same language as the `ekd` prompt.
//!
//! ```
//! let mut session = ekd::Session::new();
//! let outcomes = session.run("Triangle = Distinct(a, b, c); SumOver(Triangle)");
//! assert_eq!(outcomes[0].to_string(), "k^3 - 3 k^2 + 2 k");
//! assert!(outcomes[0].to_json().contains(r#""coefficients":["0","2","-3","1"]"#));
//!
//! let folder = tempfile::tempdir()?;
//! session.save(folder.path().join("triangle.ekds"))?;
//! let mut later = ekd::Session::open(folder.path().join("triangle.ekds"))?;
//! assert_eq!(later.run("Count(Triangle, 4)")[0].to_string(), "24");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | a front end needs | the library has |
//! | --- | --- |
//! | results as text, JSON or HTML | [`Session::run`] and [`Session::stream`] |
//! | results as values | [`Session::eval`] and [`Session::define`], and with no session a [`Calculator`] |
//! | a notebook's cells | [`Session::enter`], which tells of each [`Event`] |
//! | limits, interruption and progress | [`Session::limited`] |
//! | help with typing | [`Session::complete`], [`Session::hint`], [`Session::highlight`] and [`Session::help`] |
//!
//! The feature `files` gives sessions the disk, and `terminal` adds the program. Both are on by default.
#![warn(missing_docs)]

mod algebra;
mod api;
mod assist;
mod budget;
mod builtins;
mod compare;
mod constraint;
mod count;
mod derive;
mod document;
mod graph;
mod graph_files;
mod handout;
mod lang;
#[cfg(test)]
#[cfg(feature = "terminal")]
mod manual;
mod notation;
mod notebook;
mod puzzle;
mod roots;
// Parts of `render` and `session` serve only a terminal or a disk: paging, stepping and journals.
#[cfg_attr(not(feature = "terminal"), allow(dead_code, unused_imports))]
mod render;
mod sequence;
#[cfg_attr(not(feature = "terminal"), allow(dead_code, unused_imports))]
mod session;
mod solve;
mod sorting;
mod syntax;
#[cfg(feature = "files")]
#[cfg_attr(not(feature = "terminal"), allow(dead_code))]
mod system;
#[cfg(feature = "terminal")]
mod terminal;

pub use api::{
    Calculator, Error, Expression, Graph, Outcome, Place, Polynomial, Rational, STYLE_SHEET, Session, Step,
    Value, Vertex, hand_in_name,
};
pub use assist::{Completion, Highlight};
pub use budget::{Limits, Monitor, Progress};
pub use notebook::{Event, FrontEnd, Output, OutputKind, Reply, Saved};
pub use num_bigint::BigInt;
pub use render::html::embedded;
pub use session::Ruling;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use session::fuzzing;
#[cfg(feature = "files")]
pub use system::Process;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub use terminal::main;
