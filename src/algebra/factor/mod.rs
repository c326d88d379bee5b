//! Factors of polynomials over the integers.
//!
//! A polynomial is first split into square-free parts. One in a single symbol then loses its rational roots, and the
//! rest is factored modulo a prime, lifted to a power of that prime, and put together again by lattice reduction. One
//! in several symbols is factored with a large number for one of them.

mod complete;
mod factorization;
mod hensel;
mod lattice;
mod linear;
mod modulo_prime;
mod recombine;
mod school;
mod squarefree;
#[cfg(test)]
mod tests;

pub use complete::factorization;
pub use factorization::{Factorization, factor_rank};
pub use linear::{remove_linear_factors, root_bits};
pub use school::{school_factorization, split_in_powers};
pub use squarefree::squarefree_parts;
