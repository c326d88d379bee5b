//! `:formula`: an expression for every value of a whole number n.

mod bound;
mod command;
mod index;
mod search;
mod writing;

pub use bound::{Bound, bound};
pub use command::CHAPTER;
pub use index::{General, LAST_START, is_beyond_reach, is_undefined_at, lasting, sizes_in, usual_index};
pub use search::steps;
