//! A number for each way to give values to some variables, in the narrowest type that is sure to hold it.

use std::ops::{AddAssign, Mul};

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::tree::VarSet;
use crate::algebra::{Limit, Result};
use crate::budget::Budget;
use crate::constraint::VarId;
use crate::count::methods::threads::share;

/// The most rows and columns of a tile.
const ROWS: usize = 256;
const COLUMNS: usize = 81;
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
        let is_kept = |var: &VarId| kept >> var & 1 == 1;
        let own = |of: &Self, other: &Self, most: usize| -> Vec<VarId> {
            let own = of.vars.iter().copied().filter(|var| is_kept(var) && !other.vars.contains(var));
            own.take(most.ilog(k) as usize).collect()
        };
        let rows = own(&self, &other, ROWS);
        let columns = own(&other, &self, COLUMNS);
        // After the tile, the larger table is read in the order in which it lies.
        let mut all = Vec::new();
        for var in [&rows, &columns, &self.vars, &other.vars].into_iter().flatten() {
            if !all.contains(var) {
                all.push(*var);
            }
        }
        let vars: Vec<VarId> = all.iter().copied().filter(is_kept).collect();
        let stride =
            |vars: &[VarId], var| vars.iter().position(|v| v == var).map_or(0, |at| k.pow(at as u32));
        let mut strides =
            all.iter().map(|var| [&self.vars, &other.vars, &vars].map(|vars| stride(vars, var)));
        let multiplication = Multiplication {
            rows: places(strides.by_ref().take(rows.len()), k),
            columns: places(strides.by_ref().take(columns.len()), k),
            strides: strides.collect(),
            k,
            length: k.pow(vars.len() as u32),
            budget,
        };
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

/// A multiplication goes tile by tile, as that of matrices does. A tile's rows are values of variables that only the
/// first factor has, and its columns are those that only the second has. In the product, a tile lies in one piece.
struct Multiplication<'a> {
    rows: Vec<Offsets>,
    columns: Vec<Offsets>,
    /// These are the strides of each other variable.
    strides: Vec<Offsets>,
    k: usize,
    /// The number of entries in the product.
    length: usize,
    budget: &'a Budget,
}

impl Multiplication<'_> {
    fn run<A: Clone + Zero + Sync + Send, B: Zero + Sync, C: Clone + Zero + AddAssign + Send>(
        &self,
        a: &[A],
        b: &[B],
        times: impl Fn(&A, &B) -> C + Sync,
    ) -> Result<Vec<C>> {
        self.budget.reserve(self.length * size_of::<C>())?;
        let mut product = vec![C::zero(); self.length];
        let tile = self.rows.len() * self.columns.len();
        // The product's last variables cut it into pieces that threads can fill side by side.
        let (mut strides, mut cuts, mut piece) = (self.strides.clone(), Vec::new(), self.length);
        while strides.len() > (PIECE / tile).ilog(self.k) as usize
            && let Some(last) = strides.iter().rposition(|strides| strides[2] > 0)
        {
            cuts.insert(0, strides.remove(last));
            piece /= self.k;
        }
        let (inner, outer) = strides.split_at(strides.len().div_ceil(2));
        let [inner, outer, cuts] =
            [inner, outer, &cuts].map(|strides| places(strides.iter().copied(), self.k));
        let helpers =
            if cuts.len() < PIECES_FOR_THREADS { 0 } else { self.budget.threads().min(cuts.len() / 2) - 1 };
        let fill = |(product, cut): (&mut [C], Offsets)| {
            let mut gathered = vec![A::zero(); self.rows.len()];
            for far in &outer {
                self.budget.spend(inner.len() * tile / 16)?;
                for [i, j, at] in inner.iter().map(|near| moved(*far, *near, 1)) {
                    let (a, b) = (&a[cut[0] + i..], &b[cut[1] + j..]);
                    // In a count most entries are 0.
                    if self.columns.iter().all(|column| b[column[1]].is_zero()) {
                        continue;
                    }
                    for (entry, row) in gathered.iter_mut().zip(&self.rows) {
                        entry.clone_from(&a[row[0]]);
                    }
                    for column in self.columns.iter().filter(|column| !b[column[1]].is_zero()) {
                        let b = &b[column[1]];
                        for (sum, a) in product[at + column[2]..].iter_mut().zip(&gathered) {
                            *sum += times(a, b);
                        }
                    }
                }
            }
            Ok(())
        };
        share(product.chunks_mut(piece).zip(cuts), helpers, || Ok(()), fill)?;
        Ok(product)
    }
}

/// Returns the places that all values of some variables give, with the first variable changing fastest.
fn places(strides: impl Iterator<Item = Offsets>, k: usize) -> Vec<Offsets> {
    let mut places = vec![[0; 3]];
    for stride in strides {
        let known = places.len();
        for value in 1..k {
            places.extend_from_within(..known);
            places[value * known..].iter_mut().for_each(|place| *place = moved(*place, stride, value));
        }
    }
    places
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
        for threads in [1, 3] {
            let budget = Budget::new(Limits { threads: Some(threads), ..Limits::default() }, None);
            let product = table((0..12).collect(), &large).times(table(vec![0, 12], &small), !1, 3, &budget);
            let Tensor { vars, entries: Entries::Short(entries) } = product.unwrap() else {
                panic!("too wide")
            };
            assert_eq!(entries.len(), 3usize.pow(12));
            for (at, entry) in entries.into_iter().enumerate() {
                let places =
                    vars.iter().zip(0..).map(|(&var, i)| at / 3usize.pow(i) % 3 * 3usize.pow(var as u32));
                let place: usize = places.sum();
                let (own, last) = (place % 3usize.pow(12), place / 3usize.pow(12));
                assert_eq!(entry, (0..3).map(|v| large(v + own) * small(v + 3 * last)).sum::<i64>());
            }
        }
    }
}
