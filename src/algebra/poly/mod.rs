//! Polynomials over the integers, in k and other symbols.

mod dense;
mod factorials;
mod gcd;
mod lehmer;
mod modular;
mod polynomial;
mod powers;
mod size;
mod sparse;
#[cfg(test)]
mod tests;

pub use dense::Dense;
pub use factorials::binomial;
pub use modular::{Field, Residues, add_multiple};
pub use polynomial::Poly;
pub use powers::{Powers, Symbol};
pub use size::multiplication_ticks;
