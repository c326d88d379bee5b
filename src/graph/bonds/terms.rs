//! Makes the terms of an expansion, which share their δ's and their numbers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::algebra::{Ekd, Expr, Node, Sign, Var};

/// The variables of each δ of a term, as bits.
pub type Blocks = SmallVec<[u16; 8]>;

pub struct TermBuilder<'a> {
    vars: &'a [Var],
    numbers: FxHashMap<u64, Expr>,
    /// The δ of each block, made when it is first needed.
    deltas: Vec<Option<Expr>>,
}

impl<'a> TermBuilder<'a> {
    pub fn new(vars: &'a [Var]) -> Self {
        Self { vars, numbers: FxHashMap::default(), deltas: vec![None; 1 << vars.len()] }
    }

    pub fn term(&mut self, coefficient: i64, blocks: &[u16]) -> (Sign, Expr) {
        let term = match (coefficient.unsigned_abs(), blocks) {
            (size, []) => self.number(size),
            (1, &[only]) => self.delta(only),
            (size, _) => {
                let mut factors = Vec::with_capacity(usize::from(size != 1) + blocks.len());
                if size != 1 {
                    factors.push(self.number(size));
                }
                factors.extend(blocks.iter().map(|&block| self.delta(block)));
                Expr::new(Node::Product(factors))
            }
        };
        (if coefficient < 0 { Sign::Minus } else { Sign::Plus }, term)
    }

    fn number(&mut self, size: u64) -> Expr {
        self.numbers.entry(size).or_insert_with(|| Expr::int(size)).clone()
    }

    fn delta(&mut self, block: u16) -> Expr {
        let members = self.vars.iter().enumerate().filter(|(i, _)| block >> i & 1 == 1);
        let delta = || Expr::delta(Ekd::new(members.map(|(_, var)| var.clone()), None));
        self.deltas[usize::from(block)].get_or_insert_with(delta).clone()
    }
}
