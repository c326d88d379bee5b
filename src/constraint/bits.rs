//! Sets of values, each value by its place in the domain.

use crate::algebra::ValueSet;

/// A bit set of values. It is one word where there are at most 64 values, and [`WideBits`] otherwise.
pub trait Bits: Clone + Eq + std::hash::Hash + 'static {
    /// Returns the empty set, with room for `k` values.
    fn none(k: usize) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    /// Returns the values from `low` up to but not including `high`.
    fn range(k: usize, low: usize, high: usize) -> Self {
        let mut set = Self::none(k);
        set.insert_range(low, high);
        set
    }

    fn insert_range(&mut self, low: usize, high: usize) {
        let below = |end: usize| if end >= 64 { u64::MAX } else { (1 << end) - 1 };
        for (at, word) in self.words_mut().iter_mut().enumerate().take(high.div_ceil(64)).skip(low / 64) {
            *word |= below(high - at * 64) & !below(low.saturating_sub(at * 64));
        }
    }

    #[inline]
    fn contains(&self, value: usize) -> bool {
        self.words()[value / 64] >> (value % 64) & 1 == 1
    }

    #[inline]
    fn flip(&mut self, value: usize) {
        self.words_mut()[value / 64] ^= 1 << (value % 64);
    }

    #[inline]
    fn combine(mut self, other: &Self, with: impl Fn(u64, u64) -> u64) -> Self {
        for (ours, &theirs) in self.words_mut().iter_mut().zip(other.words()) {
            *ours = with(*ours, theirs);
        }
        self
    }

    #[inline]
    fn and(self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    #[inline]
    fn or(self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    #[inline]
    fn minus(self, other: &Self) -> Self {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).any(|(ours, theirs)| ours & theirs != 0)
    }

    #[inline]
    fn is_subset(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).all(|(ours, theirs)| ours & !theirs == 0)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    #[inline]
    fn is_single(&self) -> bool {
        let mut filled = self.words().iter().filter(|&&word| word != 0);
        filled.next().is_some_and(|word| word & (word - 1) == 0) && filled.next().is_none()
    }

    #[inline]
    fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Returns the least value, or 0 for the empty set.
    #[inline]
    fn lowest(&self) -> usize {
        self.values().next().unwrap_or(0)
    }

    /// Returns the greatest value, or 0 for the empty set.
    #[inline]
    fn highest(&self) -> usize {
        let last = self.words().iter().enumerate().rfind(|&(_, &word)| word != 0);
        last.map_or(0, |(at, word)| at * 64 + word.ilog2() as usize)
    }

    #[inline]
    fn values(&self) -> impl Iterator<Item = usize> {
        let mut at = 0;
        let mut word = self.words().first().copied().unwrap_or(0);
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.words().get(at)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(at * 64 + bit)
        })
    }

    /// Returns each value moved up by `by`. Some may land past the last of the domain.
    #[inline]
    fn shifted(&self, by: i64) -> Self {
        let words = by.div_euclid(64);
        let bits = by.rem_euclid(64);
        let word = |at: i64| usize::try_from(at).ok().and_then(|at| self.words().get(at)).map_or(0, |&w| w);
        let mut moved = self.clone();
        for (at, target) in moved.words_mut().iter_mut().enumerate() {
            let from = at as i64 - words;
            *target = word(from) << bits | word(from - 1) >> 1 >> (63 - bits);
        }
        moved
    }
}

impl Bits for u64 {
    fn none(_: usize) -> Self {
        0
    }

    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
}

pub type WideBits = Box<[u64]>;

impl Bits for WideBits {
    fn none(k: usize) -> Self {
        vec![0; k.div_ceil(64).max(1)].into()
    }

    fn words(&self) -> &[u64] {
        self
    }

    fn words_mut(&mut self) -> &mut [u64] {
        self
    }
}

/// The domain's values in ascending order. A bit set holds positions in this list.
pub struct ValueList {
    pub numbers: Vec<i64>,
    /// The gap between neighbours, where it is always the same.
    step: Option<i64>,
}

impl ValueList {
    pub fn new(numbers: Vec<i64>) -> Self {
        let mut gaps = numbers.windows(2).map(|pair| pair[1].checked_sub(pair[0]));
        let step = gaps.next().flatten().filter(|&step| gaps.all(|gap| gap == Some(step)));
        Self { numbers, step }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn bits<B: Bits>(&self, set: &ValueSet) -> B {
        let mut bits = B::none(self.len());
        for &(low, high) in set.ranges() {
            let from = self.numbers.partition_point(|&number| number < low);
            bits.insert_range(from, self.numbers.partition_point(|&number| number <= high));
        }
        bits
    }

    pub fn set(&self, bits: &impl Bits) -> ValueSet {
        ValueSet::of(bits.values().map(|value| self.numbers[value]))
    }

    /// Returns the values that lie `by` above those of the set, or below them.
    #[inline]
    pub fn moved<B: Bits>(&self, set: &B, by: i64, upward: bool) -> B {
        let mut moved = B::none(self.len());
        match self.step {
            Some(1) => set.shifted(if upward { by } else { by.saturating_neg() }),
            Some(step) if by % step == 0 => set.shifted(if upward { by / step } else { -(by / step) }),
            Some(_) => moved,
            None => {
                let numbers = set.values().map(|value| self.numbers[value]);
                let targets =
                    numbers.filter_map(|n| if upward { n.checked_add(by) } else { n.checked_sub(by) });
                for at in targets.filter_map(|n| self.numbers.binary_search(&n).ok()) {
                    moved.flip(at);
                }
                moved
            }
        }
    }
}
