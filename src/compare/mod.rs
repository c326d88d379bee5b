//! What lies between two lines that someone wrote: the rule that leads from one to the other, or else the first
//! case where they differ and the part to look at.

mod counterexample;
mod graphs;
mod mend;
mod part;
mod rule;

pub use counterexample::{Counterexample, counterexample};
pub use mend::{Fault, Mend, mend};
pub use part::Part;
pub use rule::rule;
