//! Graphs: the families, walks, files, operations and pictures.

mod files;
mod functions;
mod operations;
mod picture;
mod rows;
mod walks;

pub use operations::{dot, graph_argument};
pub use picture::{colour, illustration, picture};
pub use rows::CHAPTER;
pub use walks::{are_walks, colouring_problem, walks};
