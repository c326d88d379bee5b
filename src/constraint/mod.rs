//! A product as a constraint problem. Solving and counting both start from here.
//!
//! An expression is compiled into a [`Model`], whose factors are [`Formula`]s over numbered variables. Where the
//! values can be listed, the factors form a [`Network`], and a [`Propagator`] narrows the variables' domains.

mod bits;
mod cliques;
mod domains;
mod formula;
mod matching;
mod model;
mod network;
mod propagator;

pub use bits::{Bits, Scale, WideBits};
pub use cliques::{AllDifferent, all_different_groups, with_maximal_groups};
pub use formula::{Atom, Formula, IdList, VarId};
pub use model::{Compiler, Model, conditions, indicators};
pub use network::Network;
pub use propagator::{ConstraintStatus, Propagator};
