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
#![warn(missing_docs)]

mod algebra;
mod api;
mod budget;
mod cli;
mod console;
mod constraint;
mod count;
mod derive;
mod eval;
mod export;
mod graph;
#[cfg(test)]
mod manual;
mod notation;
mod outcome;
mod puzzle;
mod render;
mod repl;
mod session;
mod solve;
mod syntax;
mod terminal;

pub use api::{Error, Outcome, Session};
#[doc(hidden)]
pub use cli::main;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use session::fuzzing;
