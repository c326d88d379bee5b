//! Chooses what a handout or a worksheet shows of each statement of a session.

mod editor;
mod glossary;
mod marks;
mod worksheet;

pub use editor::{HandoutEditor, LoggedStatement, Origin};
