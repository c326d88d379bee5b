//! What the subsets of each size contribute, and of each kind within a size.

use num_bigint::BigInt;

use super::problem::Sieve;
use super::{sweep, symmetry};
use crate::algebra::{Expansion, Expr, Poly, Result, Sign, school_factorization, try_map};
use crate::budget::Budget;
use crate::count;
use crate::derive::trace::{SubsetKind, SubsetRow};

/// With more factors than this, the subsets are too many to sum one by one.
const MOST_ENUMERATED: usize = 12;
/// With no more factors than this, each subset has a row of its own, unless the factors are all alike.
const MOST_LISTED: usize = 3;

pub struct SubsetTable {
    pub rows: Vec<SubsetRow>,
    /// The total for each size, without its sign.
    pub totals: Vec<Expansion>,
    /// These are the totals as the rows of the table give them.
    pub written: Vec<Expr>,
}

/// The first subset of a kind, how many there are, and the sum for each.
type Kind = (Vec<usize>, BigInt, Expansion);

pub fn table(sieve: &Sieve, budget: &Budget) -> Result<SubsetTable> {
    let all = sieve.events.len();
    let mut table = SubsetTable { rows: Vec::new(), totals: Vec::new(), written: Vec::new() };
    if symmetry::is_symmetric(sieve, budget)? {
        for (size, subsets) in binomials(all).enumerate() {
            let first = Vec::from_iter(0..size);
            let each = sum(sieve, &first, budget)?;
            table.add_size(vec![(first, subsets, each)], sieve, budget)?;
        }
    } else if all <= MOST_ENUMERATED {
        let sums = |subsets: &Vec<Vec<usize>>| {
            try_map(subsets, |subset| sum(sieve, subset, budget).map(|each| (subset.clone(), 1.into(), each)))
        };
        let singles: Vec<Vec<Kind>> = try_map(&sieve.subsets(), sums)?;
        let are_alike = singles.iter().all(|size| size.iter().all(|(_, _, each)| *each == size[0].2));
        for size in singles {
            table.add_size(
                if all <= MOST_LISTED && !are_alike { size } else { merged(size) },
                sieve,
                budget,
            )?;
        }
    } else {
        table.totals = sweep::totals(sieve, budget)?;
        for (size, (total, subsets)) in table.totals.iter().zip(binomials(all)).enumerate() {
            let contribution = signed(sieve.sign(size), total, budget)?.to_expr(budget)?;
            table.rows.push(SubsetRow { size, subsets, kind: None, contribution });
            table.written.push(total.to_expr(budget)?);
        }
    }
    table.rows.retain(|row| row.size >= sieve.least_size());
    Ok(table)
}

impl SubsetTable {
    fn add_size(&mut self, kinds: Vec<Kind>, sieve: &Sieve, budget: &Budget) -> Result<()> {
        let size = self.totals.len();
        let mut total = Expansion::default();
        let mut parts = Vec::new();
        for (first, subsets, each) in kinds {
            let together = each.times(&Expansion::constant(Poly::int(subsets.clone())), budget)?;
            let kind = Some(SubsetKind {
                events: first.iter().map(|&i| (i, sieve.events[i].clone())).collect(),
                walks: sieve.walks(&first),
                each: as_choices(&each, budget)?,
            });
            let contribution = as_choices(&signed(sieve.sign(size), &together, budget)?, budget)?;
            self.rows.push(SubsetRow { size, subsets, kind, contribution });
            if together.len() > 0 {
                parts.push(as_choices(&together, budget)?);
            }
            total.add_all(Sign::Plus, together, budget)?;
        }
        let is_number = |part: &Expr| part.as_poly().and_then(Poly::as_int).is_some();
        let is_listed = parts.len() == 1 || parts.iter().all(is_number);
        self.written.push(if is_listed { Expr::sum(parts) } else { total.to_expr(budget)? });
        self.totals.push(total);
        Ok(())
    }
}

/// Makes one kind of the subsets that have the same sum.
fn merged(singles: Vec<Kind>) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = Vec::new();
    for (subset, one, each) in singles {
        match kinds.iter_mut().find(|(_, _, known)| *known == each) {
            Some((_, subsets, _)) => *subsets += one,
            None => kinds.push((subset, one, each)),
        }
    }
    kinds
}

fn sum(sieve: &Sieve, subset: &[usize], budget: &Budget) -> Result<Expansion> {
    count::sum(&sieve.within(&sieve.product(subset)), &sieve.vars, &sieve.over, budget)
}

/// Writes a sum as a product such as `3 (k - 1)^4` where it is one of linear factors, as a count of choices is.
fn as_choices(sum: &Expansion, budget: &Budget) -> Result<Expr> {
    if let Some(poly) = sum.as_poly().filter(|poly| poly.terms().nth(1).is_some()) {
        let found = school_factorization(&poly, budget)?;
        if found.factors.iter().all(|(factor, _)| factor.degree() == 1) {
            return Ok(found.expr());
        }
    }
    sum.to_expr(budget)
}

pub fn signed(sign: Sign, total: &Expansion, budget: &Budget) -> Result<Expansion> {
    let mut signed = Expansion::default();
    signed.add_all(sign, total.clone(), budget)?;
    Ok(signed)
}

/// Returns row n of Pascal's triangle.
fn binomials(n: usize) -> impl Iterator<Item = BigInt> {
    num_integer::IterBinomial::new(BigInt::from(n))
}
