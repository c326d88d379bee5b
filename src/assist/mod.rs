//! Help with input that is still being typed, for any front end.

mod complete;
mod highlight;
mod hint;
mod question;
mod typed;

pub use complete::{Completion, complete};
pub use highlight::{Highlight, highlight};
pub use hint::hint;
pub use question::question;
pub use typed::{is_unfinished, wants_another_line};
