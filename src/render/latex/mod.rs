//! LaTeX: one formula, or a whole document for the engine that its text needs.

mod blocks;
mod engine;
mod formula;
mod page;
mod rewrite;
mod sheet;
mod tabular;
mod text;
mod tikz;

pub use engine::{advice, front_matter};
pub use formula::formula;
pub use page::handout;
pub use sheet::sheets;
pub use tabular::tabular;
pub use text::Dialect;
