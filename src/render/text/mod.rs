//! Blocks as lines of a given width, for a terminal or a pipe.

mod ascii;
mod chain;
mod derivation;
mod diagnostic;
mod line;
mod records;
mod screen;
mod table;
mod wrap;

pub use line::{Line, Style, harmless};
pub use screen::Screen;
