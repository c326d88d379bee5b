//! All that other programs may rely on. The web page, the Python module and the Jupyter kernel are built on it.

mod calculator;
mod cells;
mod error;
mod graph;
mod outcome;
mod polynomial;
mod session;
#[cfg(test)]
mod tests;
mod typing;
mod value;

pub use calculator::Calculator;
pub use cells::{Step, hand_in_name};
pub use error::{Error, Place};
pub use graph::{Graph, Vertex};
pub use outcome::{Outcome, STYLE_SHEET};
pub use polynomial::{Polynomial, Rational};
pub use session::Session;
pub use value::{Expression, Value};
