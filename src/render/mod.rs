//! Turns documents into text: for the terminal, as JSON, and as the files that `:export` writes.

mod dimacs;
pub mod gradebook;
pub mod html;
mod json;
pub mod jupyter;
pub mod latex;
mod layout;
mod markdown;
pub mod spreadsheet;
mod streams;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod typeset;

pub use dimacs::{Clauses, dimacs};
pub use json::json;
pub use layout::{explanation_so_far, layout};
pub use markdown::{markdown, markdown_line};
pub use streams::{write_json, write_text};
pub use svg::svg;
pub use text::{Line, Screen, Style};
