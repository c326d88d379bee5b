use std::cmp::Ordering;
use std::sync::Arc;

/// A variable carries its own order, so no result depends on which was met first.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Var {
    Sigma(u64),
    Named(Arc<str>),
    Indexed(Arc<Indexed>),
}

/// This is a variable such as `x[1,2]`.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Indexed {
    pub name: Arc<str>,
    pub indices: Box<[i64]>,
}

impl Var {
    pub fn named(name: &str) -> Self {
        Self::Named(name.into())
    }

    pub fn indexed(name: Arc<str>, indices: impl IntoIterator<Item = i64>) -> Self {
        Self::Indexed(Arc::new(Indexed { name, indices: indices.into_iter().collect() }))
    }
}

/// σ's come first, by number. Names follow, with `x2` before `x10`, and then indexed variables.
impl Ord for Var {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Sigma(a), Self::Sigma(b)) => a.cmp(b),
            (Self::Indexed(a), Self::Indexed(b)) => a.cmp(b),
            (Self::Sigma(_), _) | (_, Self::Indexed(_)) => Ordering::Less,
            (_, Self::Sigma(_)) | (Self::Indexed(_), _) => Ordering::Greater,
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
    let (a_stem, a_number) = split(a);
    let (b_stem, b_number) = split(b);
    // Names are short, so loops beat calls to `memcmp`.
    let by_number = || a_number.len().cmp(&b_number.len()).then_with(|| a_number.iter().cmp(b_number));
    a_stem.iter().cmp(b_stem).then_with(by_number)
}

/// Splits a name into its stem and the digits that end it.
fn split(name: &str) -> (&[u8], &[u8]) {
    let digits = name.bytes().rev().take_while(u8::is_ascii_digit).count();
    name.as_bytes().split_at(name.len() - digits)
}
