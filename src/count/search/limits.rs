//! What bounds a counting search, in time and in memory.

use crate::algebra::MathError;

/// The cache starts afresh when it holds this many bytes, or sooner under a memory limit.
pub const CACHE_BYTES: usize = 256 << 20;

/// Why a search ended without a count.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("the search has used up its allowance")]
    TooCostly,
    #[error(transparent)]
    Failed(#[from] MathError),
}

pub type Haltable<T> = std::result::Result<T, Halt>;
