//! HTML with MathML, which needs no script, font or other file.

mod blocks;
mod embedded;
mod latex;
mod mathml;
mod outcome;
mod page;
mod plot;
mod sheet;

pub use embedded::embedded;
pub use outcome::outcome;
pub use page::{STYLE, definition, handout};
pub use plot::plot_file;
pub use sheet::sheets;
