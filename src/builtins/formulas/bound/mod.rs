//! Reads from a formula's structure a bound on the order of the recurrence that it obeys.
//!
//! `analysis` gives each part of the formula a meaning. `numbers`, `factors` and `families` have the rules for each kind
//! of meaning, and `binders` for ranges. Where no rule applies there is no bound.
//! `docs/internals/proofs.md` proves the rules.

mod affine;
mod analysis;
mod binders;
mod factors;
mod families;
mod growth;
mod meaning;
mod numbers;
mod shape;
mod weave;

pub use analysis::{Bound, Grounds, bound};
