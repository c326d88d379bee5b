//! What formulas evaluate to. A value knows nothing of syntax or of the names in force.

mod category;
mod clues;
mod constant;
mod expression;
mod fractional;
mod kinds;
mod rename;

pub use category::Category;
pub use clues::{Clue, Clues};
pub use constant::{Constant, Snapshot};
pub use expression::{Expression, Label, Notes, Style, Subject};
pub use fractional::{Fractional, Notation, Quotient};
pub use kinds::{Brackets, List, Value};
pub use rename::Renaming;

pub type Name = std::sync::Arc<str>;
