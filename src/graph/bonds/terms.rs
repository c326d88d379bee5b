//! Gathers the terms of an expansion, which share their δ's and their numbers.

use rustc_hash::FxHashMap;

use crate::algebra::{Ekd, Expr, FlatSum, FlatTerms, Sign, Var, members};

pub struct TermBuilder<'a> {
    vars: &'a [Var],
    factors: Vec<Expr>,
    /// These are the places among the factors of each number, and of the δ of each block, once it has been needed.
    numbers: FxHashMap<u64, u32>,
    deltas: Vec<Option<u32>>,
    /// The terms with fewer conditions come first.
    by_rank: Vec<FlatTerms>,
}

impl<'a> TermBuilder<'a> {
    pub fn new(vars: &'a [Var]) -> Self {
        Self {
            vars,
            factors: Vec::new(),
            numbers: FxHashMap::default(),
            deltas: vec![None; 1 << vars.len()],
            by_rank: vec![FlatTerms::default(); vars.len()],
        }
    }

    /// Returns the place of the δ of a block, which has a bit for each variable.
    pub fn delta(&mut self, block: usize) -> u32 {
        *self.deltas[block].get_or_insert_with(|| {
            let vars = members(block).map(|var| self.vars[var].clone());
            self.factors.push(Expr::delta(Ekd::new(vars, None)));
            self.factors.len() as u32 - 1
        })
    }

    pub fn push(&mut self, rank: usize, coefficient: i64, deltas: &[u32]) {
        let sign = if coefficient < 0 { Sign::Minus } else { Sign::Plus };
        let size = coefficient.unsigned_abs();
        let number = (size != 1 || deltas.is_empty()).then(|| self.number(size));
        self.by_rank[rank].push(sign, number, deltas);
    }

    fn number(&mut self, size: u64) -> u32 {
        *self.numbers.entry(size).or_insert_with(|| {
            self.factors.push(Expr::int(size));
            self.factors.len() as u32 - 1
        })
    }

    pub fn finish(self) -> Expr {
        Expr::flat(FlatSum::new(self.factors, self.by_rank))
    }
}
