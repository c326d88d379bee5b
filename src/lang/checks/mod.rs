//! Looks at a statement for what would be misread, which is refused, and for what may surprise, which gets a warning.

mod lint;
mod refusals;
