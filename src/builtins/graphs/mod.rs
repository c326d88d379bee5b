//! Graphs: the families, files and pictures.

mod functions;
mod picture;
mod rows;

pub use picture::{colour, illustration, picture};
pub use rows::CHAPTER;
