//! Methods for a part whose variables all differ, so that it counts permutations or seatings.

mod conditions;
pub mod rooks;
pub mod seating;
#[cfg(test)]
mod tests;

pub use conditions::suits;
