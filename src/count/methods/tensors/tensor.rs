//! A number for each way to give values to some variables, in the narrowest type that is sure to hold it.

use std::ops::{AddAssign, Mul};

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::tree::VarSet;
use crate::algebra::{Limit, Result};
use crate::budget::Budget;
use crate::constraint::VarId;
use crate::count::methods::threads::share;
use crate::sorting::Sort;

/// The most multiplications whose places are worked out once and then reused.
const BLOCK: usize = 256;
/// The most multiplications in one piece of work, and the fewest pieces that are worth a thread.
const PIECE: usize = 1 << 16;
const PIECES_FOR_THREADS: usize = 8;

pub struct Tensor {
    /// The tensor's indices. The first changes fastest along the entries.
    vars: Vec<VarId>,
    entries: Entries,
}

enum Entries {
    Short(Vec<i64>),
    Long(Vec<i128>),
    Big(Vec<BigInt>),
}

impl Entries {
    /// No entry's magnitude is more than 2 to this.
    fn bits(&self) -> u64 {
        let bits = |all: u128| u64::from(u128::BITS - all.leading_zeros());
        match self {
            Self::Short(all) => bits(all.iter().fold(0, |bits, n| bits | n.unsigned_abs()).into()),
            Self::Long(all) => bits(all.iter().fold(0, |bits, n| bits | n.unsigned_abs())),
            Self::Big(all) => all.iter().map(BigInt::bits).max().unwrap_or(0),
        }
    }

    fn into_big(self) -> Vec<BigInt> {
        match self {
            Self::Short(all) => all.into_iter().map(BigInt::from).collect(),
            Self::Long(all) => all.into_iter().map(BigInt::from).collect(),
            Self::Big(all) => all,
        }
    }
}

impl Tensor {
    pub fn new(vars: Vec<VarId>, entries: Vec<BigInt>) -> Self {
        let short = entries.iter().map(BigInt::to_i64).collect::<Option<_>>();
        Self { vars, entries: short.map_or(Entries::Big(entries), Entries::Short) }
    }

    pub fn total(self) -> BigInt {
        self.entries.into_big().into_iter().sum()
    }

    /// The product, summed over all variables but the `kept` ones.
    pub fn times(self, other: Self, kept: VarSet, k: usize, budget: &Budget) -> Result<Self> {
        use Entries::{Big, Long, Short};
        if self.vars.len() < other.vars.len() {
            return other.times(self, kept, k, budget);
        }
        // The larger table is read in the order in which it lies.
        let new = other.vars.iter().filter(|var| !self.vars.contains(var));
        let all: Vec<VarId> = self.vars.iter().chain(new).copied().collect();
        let vars: Vec<VarId> = all.iter().copied().filter(|var| kept >> var & 1 == 1).collect();
        let stride =
            |vars: &[VarId], var| vars.iter().position(|v| v == var).map_or(0, |at| k.pow(at as u32));
        let strides = all.iter().map(|var| [&self.vars, &other.vars, &vars].map(|vars| stride(vars, var)));
        let multiplication =
            Multiplication { strides: strides.collect(), k, length: k.pow(vars.len() as u32), budget };
        let terms = ((all.len() - vars.len()) as f64 * (k as f64).log2()).ceil() as u64;
        let bits = self.entries.bits() + other.entries.bits() + terms;
        let entries = match (self.entries, other.entries) {
            (Short(a), Short(b)) if bits < 63 => Short(multiplication.run(&a, &b, |a, b| a * b)?),
            (Short(a), Short(b)) if bits < 127 => Long(multiplication.run(&a, &b, long_product)?),
            (Short(a), Long(b)) if bits < 127 => Long(multiplication.run(&a, &b, long_product)?),
            (Long(a), Short(b)) if bits < 127 => Long(multiplication.run(&a, &b, long_product)?),
            (Long(a), Long(b)) if bits < 127 => Long(multiplication.run(&a, &b, long_product)?),
            (a, b) => {
                Limit::DIGITS.check(bits * 3 / 10)?;
                let entries = k.pow(self.vars.len() as u32) * 2 + multiplication.length;
                budget.reserve(entries.saturating_mul(size_of::<BigInt>() + bits as usize / 8))?;
                Big(multiplication.run(&a.into_big(), &b.into_big(), |a, b| a.mul(b))?)
            }
        };
        Ok(Self { vars, entries })
    }
}

fn long_product<A: Copy + Into<i128>, B: Copy + Into<i128>>(a: &A, b: &B) -> i128 {
    (*a).into() * (*b).into()
}

/// A place in each of two factors and in their product.
type Offsets = [usize; 3];

struct Multiplication<'a> {
    /// The strides of each variable.
    strides: Vec<Offsets>,
    k: usize,
    /// The number of entries in the product.
    length: usize,
    budget: &'a Budget,
}

impl Multiplication<'_> {
    fn run<A: Sync, B: Sync, C: Clone + Zero + AddAssign + Send>(
        &self,
        a: &[A],
        b: &[B],
        times: impl Fn(&A, &B) -> C + Sync,
    ) -> Result<Vec<C>> {
        self.budget.reserve(self.length * size_of::<C>())?;
        let mut product = vec![C::zero(); self.length];
        // The product's last variables cut it into pieces that threads can fill side by side.
        let (mut strides, mut cuts, mut piece) = (self.strides.clone(), Vec::new(), self.length);
        while strides.len() > PIECE.ilog(self.k) as usize
            && let Some(last) = strides.iter().rposition(|strides| strides[2] > 0)
        {
            cuts.insert(0, strides.remove(last));
            piece /= self.k;
        }
        let (inner, outer) = strides.split_at(strides.len().min(BLOCK.ilog(self.k) as usize));
        // Neighbours in the block add to different entries, so that none waits for the last.
        let mut inner = inner.to_vec();
        inner.sort_on(|strides| strides[2] == 0);
        let (middle, outer) = outer.split_at(outer.len() / 2);
        let [block, middle, outer, cuts] = [&inner, middle, outer, &cuts].map(|strides| self.places(strides));
        let helpers =
            if cuts.len() < PIECES_FOR_THREADS { 0 } else { self.budget.threads().min(cuts.len() / 2) - 1 };
        share(
            product.chunks_mut(piece).zip(cuts),
            helpers,
            || Ok(()),
            |(product, cut)| {
                for start in outer.iter().flat_map(|&far| middle.iter().map(move |&near| moved(far, near, 1)))
                {
                    self.budget.spend(block.len() / 8)?;
                    let (a, b, product) =
                        (&a[cut[0] + start[0]..], &b[cut[1] + start[1]..], &mut product[start[2]..]);
                    block.iter().for_each(|&[i, j, at]| product[at] += times(&a[i], &b[j]));
                }
                Ok(())
            },
        )?;
        Ok(product)
    }

    fn places(&self, strides: &[Offsets]) -> Vec<Offsets> {
        let mut places = vec![[0; 3]];
        for &stride in strides {
            let known = places.len();
            for value in 1..self.k {
                places.extend_from_within(..known);
                places[value * known..].iter_mut().for_each(|place| *place = moved(*place, stride, value));
            }
        }
        places
    }
}

fn moved(from: Offsets, by: Offsets, times: usize) -> Offsets {
    std::array::from_fn(|i| from[i] + by[i] * times)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Limits;

    #[test]
    fn threads_fill_a_large_product_as_plain_loops_do() {
        // The first of 12 variables is summed against a table that brings in a 13th.
        let (large, small) = (|i: usize| (i * i % 1009) as i64, |i: usize| i as i64 - 4);
        let table = |vars: Vec<VarId>, entry: &dyn Fn(usize) -> i64| Tensor {
            entries: Entries::Short((0..3usize.pow(vars.len() as u32)).map(entry).collect()),
            vars,
        };
        let rest = 3usize.pow(11);
        let entry = |at: usize| (0..3).map(|v| large(v + 3 * (at % rest)) * small(v + 3 * (at / rest))).sum();
        let wanted: Vec<i64> = (0..3 * rest).map(entry).collect();
        for threads in [1, 3] {
            let budget = Budget::new(Limits { threads: Some(threads), ..Limits::default() }, None);
            let product = table((0..12).collect(), &large).times(table(vec![0, 12], &small), !1, 3, &budget);
            assert!(matches!(product.unwrap().entries, Entries::Short(got) if got == wanted));
        }
    }
}
