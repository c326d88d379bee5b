//! The commands and functions, by subject. Each subject has its rows of the library and the code that they run.

mod algebra;
mod conditions;
mod counting;
mod derivations;
mod documents;
mod families;
mod figures;
mod formulas;
mod graphs;
mod help;
mod library;
mod lists;
mod names;
mod numbers;
mod polynomials;
mod puzzles;
mod roots;
mod sessions;
mod side;
mod teaching;
mod wording;

pub use graphs::illustration;
pub use help::terminal_keys;
pub use help::topic_names;
#[cfg(test)]
pub use help::topics;
pub use library::LIBRARY;
pub use puzzles::blank_sheet;
pub use teaching::{Judgement, Question, grade, judge};
