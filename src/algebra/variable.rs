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
            (Self::Named(a), Self::Named(b)) => sort_key(a).cmp(&sort_key(b)),
        }
    }
}

impl PartialOrd for Var {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn sort_key(name: &str) -> (&[u8], usize, &[u8]) {
    let digits = name.bytes().rev().take_while(u8::is_ascii_digit).count();
    let (stem, number) = name.as_bytes().split_at(name.len() - digits);
    (stem, digits, number)
}
