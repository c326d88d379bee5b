//! Turns outcomes into text: for the terminal, and as JSON.

mod ascii;
mod derivation;
mod diagnostic;
mod explanation;
mod json;
mod layout;
mod markup;
mod table;
mod terminal;
mod workshop;
mod wrap;

pub use explanation::blocks as explanation_so_far;
pub use json::{escaped, json};
pub use layout::layout;
pub use markup::{Line, Style};
pub use terminal::Screen;
