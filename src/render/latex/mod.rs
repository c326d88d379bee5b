//! LaTeX: one formula, or a whole document for pdfLaTeX, LuaLaTeX or XeLaTeX.

mod blocks;
mod formula;
mod page;
mod sheet;
mod text;
mod tikz;

pub use formula::formula;
pub use page::handout;
pub use sheet::sheets;
pub use text::Dialect;
