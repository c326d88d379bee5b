//! The process's own streams and signals: where outcomes go, and what watches a computation.

mod outlet;
mod output;
pub mod terminal;
mod watch;

pub use output::{Console, Manner};
pub use watch::Watch;
