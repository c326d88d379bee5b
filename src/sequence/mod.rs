//! Sequences of fractions: the recurrence that their terms obey, and the closed form of its solution.
//!
//! The size of a recurrence is found modulo a prime, which is cheap and may be wrong. Its coefficients are then found
//! and checked in exact arithmetic, so nothing that is returned rests on the prime.

mod linear;
mod modular;
mod powers;
mod products;
mod recurrence;
mod terms;
#[cfg(test)]
mod tests;

pub use powers::{PowerTerm, sum_of_powers};
pub use products::{Factorial, ProductForm, product_form};
pub use recurrence::Recurrence;
pub use terms::{Outline, Terms};
