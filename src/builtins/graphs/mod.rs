//! Graphs: the families, walks, files, operations and pictures.

mod families;
mod files;
mod operations;
mod picture;
mod places;
mod rows;
mod walks;

pub use files::{dot, graph6};
pub use picture::{colour, illustration, picture};
pub use rows::CHAPTER;
pub use walks::{Colouring, colouring};
