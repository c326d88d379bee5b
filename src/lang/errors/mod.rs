//! What can be wrong with a statement that parses, and how to mend it.

mod error;
mod graph_faults;
mod hints;
mod misreading;
mod spelling;
mod walk_faults;
mod warning;

pub use error::{At, ErrorKind, EvalError, Result};
pub use graph_faults::GraphError;
pub use misreading::Misreading;
pub use spelling::{nearest, slip_of};
pub use walk_faults::WalkError;
pub use warning::Warning;
