//! Graphs: the families, walks, files and pictures.

mod files;
mod functions;
mod picture;
mod rows;
mod walks;

pub use picture::{colour, illustration, picture};
pub use rows::CHAPTER;
pub use walks::{are_walks, colouring_problem, walks};
