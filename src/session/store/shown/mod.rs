//! What statements showed, as it is stored.

mod formula;
mod outcomes;
mod v1;

pub use outcomes::{migrate, pack, unpack, weight};
