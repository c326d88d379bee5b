//! The process's own streams and signals: where outcomes go, and what watches a computation.

pub mod device;
mod line_reader;
mod outlet;
mod output;
mod watch;

pub use output::{Console, Manner};
pub use watch::Watch;
