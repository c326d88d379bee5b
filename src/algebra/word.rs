//! Small sets of numbers, as the bits of a word.

use num_traits::PrimInt;

/// Returns the positions of the bits that are set, ascending.
pub fn members<W: PrimInt>(mut set: W) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (!set.is_zero()).then(|| set.trailing_zeros() as usize)?;
        set = set & (set - W::one());
        Some(lowest)
    })
}
