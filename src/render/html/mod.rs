//! HTML with MathML, which needs no script, font or other file.

mod blocks;
mod mathml;
mod page;
mod sheet;

#[cfg(test)]
pub use blocks::fragment;
pub use page::handout;
pub use sheet::sheet;
