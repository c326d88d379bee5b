//! Derivations that go part by part, for what is more than algebra on EKDs: sums over a range, calls and fractions.
//!
//! A line is a tree as a user would type it. `rules` finds what is due in it, and `method` takes the steps.

mod fractions;
mod likeness;
mod line;
mod method;
mod opening;
mod rules;

pub use method::{goes_by_parts, trace_by_parts};
