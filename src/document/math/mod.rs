//! The math tree. `printer` builds it from an expression, and `notation` writes it as input for ekd.

mod fractions;
mod naming;
mod notation;
mod printer;
mod scales;
mod shown;
mod tree;

pub use naming::{Bare, Naming, Placed, Stripped, function_spelling};
pub use notation::{Break, Penalty, Written};
pub use printer::Printer;
pub use shown::{Shown, text_in_parts};
pub use tree::{
    Binder, Binding, Call, Chain, Delta, LastArgument, Math, Operator, Summand, Summation, Walks,
};
