//! A product as a constraint problem. Solving and counting both start from here.
//!
//! An expression is compiled into a [`Model`], whose factors are [`Factor`]s over numbered variables. Where the
//! values can be listed, the factors form a [`Network`], and a [`Propagator`] narrows the variables' domains. They can also be written as clauses, a [`Cnf`].

mod bits;
mod bounds;
mod cage;
mod cliques;
mod cnf;
mod comparison;
mod domains;
mod factor;
mod ids;
mod implied;
mod inequalities;
mod matching;
mod model;
mod network;
mod propagator;
mod total;

pub use bits::{Bits, ValueList, WideBits};
pub use cliques::{AllDifferent, all_different_groups, with_maximal_groups};
pub use cnf::{Cnf, Literal, cnf};
pub use domains::Domains;
pub use factor::{Atom, Factor};
pub use ids::{IdList, VarId};
pub use implied::implied_sums;
pub use model::{Compiler, Model, conditions, indicators};
pub use network::{Constraint, Network};
pub use propagator::{ConstraintStatus, Propagator};
pub use total::{Addend, Total};
