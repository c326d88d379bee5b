use std::cmp::Ordering;
use std::sync::Arc;

/// A variable carries its own order, so no result depends on which was met first.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Var {
    Sigma(u64),
    Named(Arc<str>),
}

impl Var {
    pub fn named(name: &str) -> Self {
        Self::Named(name.into())
    }
}

/// σ's come first, by number. Names follow, with `x2` before `x10`.
impl Ord for Var {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Sigma(a), Self::Sigma(b)) => a.cmp(b),
            (Self::Sigma(_), Self::Named(_)) => Ordering::Less,
            (Self::Named(_), Self::Sigma(_)) => Ordering::Greater,
            (Self::Named(a), Self::Named(b)) => name_order(a, b),
        }
    }
}

impl PartialOrd for Var {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[inline]
pub fn name_order(a: &str, b: &str) -> Ordering {
    let ((a_stem, a_number), (b_stem, b_number)) = (split(a), split(b));
    // Names are short, so loops beat calls to `memcmp`.
    let by_number = || a_number.len().cmp(&b_number.len()).then_with(|| a_number.iter().cmp(b_number));
    a_stem.iter().cmp(b_stem).then_with(by_number)
}

/// A name and the digits that end it.
fn split(name: &str) -> (&[u8], &[u8]) {
    let digits = name.bytes().rev().take_while(u8::is_ascii_digit).count();
    name.as_bytes().split_at(name.len() - digits)
}
