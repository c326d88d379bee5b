//! Expansion in machine words, for expressions with few variables, no sets and no k.
//!
//! Anything else, and any overflow, is left to [`expand`], which gives the very same terms.

mod partition;
mod table;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Domain, Ekd, Expr, MathError, Node, Result, Sign, Var, expand, unfold};
use crate::budget::{Budget, Stop};
use partition::{MOST_VARIABLES, Partition, Spelling};
use table::{Table, Tally};

/// Roughly what a term takes in memory as part of an expression.
const BYTES_PER_TERM: usize = 200;

/// The expansion, as it is written.
pub fn expanded(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expr> {
    match packed(expr, domain, budget)? {
        Some((table, vars)) => written(&table, &vars, budget),
        None => expand(expr, domain, budget)?.to_expr(budget),
    }
}

/// The number of terms in the expansion.
pub fn count_terms(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<usize> {
    match packed(expr, domain, budget)? {
        Some((table, _)) => Ok(table.0.len()),
        None => Ok(expand(expr, domain, budget)?.len()),
    }
}

type Attempt<T> = std::result::Result<T, Miss>;

enum Miss {
    Unfit,
    Failed(MathError),
}

impl<E: Into<MathError>> From<E> for Miss {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

fn packed(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Option<(Table, Vec<Var>)>> {
    let vars = expr.variables();
    if !(1..=MOST_VARIABLES).contains(&vars.len()) {
        return Ok(None);
    }
    match (Packer { vars: &vars, domain, budget }).table(expr) {
        Ok(table) => Ok(Some((table, vars))),
        Err(Miss::Unfit) => Ok(None),
        Err(Miss::Failed(error)) => Err(error),
    }
}

struct Packer<'a> {
    vars: &'a [Var],
    domain: &'a Domain,
    budget: &'a Budget,
}

impl Packer<'_> {
    fn table(&self, expr: &Expr) -> Attempt<Table> {
        self.budget.tick()?;
        match expr.node() {
            Node::Poly(poly) => {
                poly.as_int().and_then(|n| n.to_i64()).map(Table::constant).ok_or(Miss::Unfit)
            }
            Node::Delta(Ekd { vars, set: None }, _) => {
                let place = |var| self.vars.binary_search(var).map_err(|_| Miss::Unfit);
                let join = |term: Partition, var| Attempt::Ok(term.joining(place(&vars[0])?, place(var)?));
                Ok(Table(vec![(vars.iter().try_fold(Partition::FINEST, join)?, 1)]))
            }
            Node::Delta(..) | Node::SumOver(..) => Err(Miss::Unfit),
            Node::Sum(terms) => {
                let mut total = Tally::default();
                for (sign, term) in terms {
                    let table = self.table(term)?;
                    total.prepare(table.0.len(), self.budget)?;
                    for (term, n) in table.0 {
                        total.add(term, if *sign == Sign::Minus { n.checked_neg() } else { Some(n) })?;
                    }
                }
                Ok(Table(total.drain().collect()))
            }
            Node::Product(_) | Node::Distinct(_) | Node::Logic(..) | Node::Relation(..) => {
                let mut factors = Vec::new();
                self.gather(expr, &mut factors)?;
                self.product(factors)
            }
            Node::Power(base, exponent) => {
                let base = self.table(base)?;
                (0..exponent.bits()).rev().try_fold(Table::constant(1), |power, bit| {
                    let squared = power.times(&power, self.budget)?;
                    if exponent.bit(bit) { squared.times(&base, self.budget) } else { Ok(squared) }
                })
            }
        }
    }

    /// Opens inner products, since two long sums cost far more to multiply than their factors do.
    fn gather(&self, expr: &Expr, factors: &mut Vec<Table>) -> Attempt<()> {
        match expr.node() {
            Node::Product(inner) => inner.iter().try_for_each(|factor| self.gather(factor, factors)),
            Node::Distinct(_) | Node::Logic(..) | Node::Relation(..) => {
                self.gather(&unfold(expr, self.domain, self.budget)?, factors)
            }
            _ => self.table(expr).map(|table| factors.push(table)),
        }
    }

    fn product(&self, factors: Vec<Table>) -> Attempt<Table> {
        let total = factors.len() as u64;
        let (mut product, mut scratch) = (Table::constant(1), Tally::default());
        for (factor, done) in in_good_order(factors).zip(0..) {
            if product.0.len() > 100_000 {
                self.budget.progress("expanding", done, total);
            }
            match factor.as_edge() {
                _ if done == 0 => product = factor,
                Some((a, b)) => product.separate(a, b, &mut scratch, self.budget)?,
                None => product = product.times(&factor, self.budget)?,
            }
        }
        Ok(product)
    }
}

/// Each new variable multiplies the number of terms, so the last should be in few factors, and so on
/// backwards. Factors of one term never add a term and may remove many, so they go first.
fn in_good_order(factors: Vec<Table>) -> impl Iterator<Item = Table> {
    let support = |factor: &Table| {
        let links = factor.0.iter().filter(|_| factor.0.len() > 1).flat_map(|(term, _)| term.links());
        links.fold(0u32, |vars, (a, b)| vars | 1 << a | 1 << b)
    };
    let mut waiting: Vec<_> = factors.into_iter().map(|factor| (support(&factor), factor)).collect();
    let mut backwards = Vec::with_capacity(waiting.len());
    loop {
        let uses = |var: usize| waiting.iter().filter(|(vars, _)| vars >> var & 1 == 1).count();
        let used = (0..MOST_VARIABLES).map(|var| (uses(var), var)).filter(|&(uses, _)| uses > 0);
        let Some((_, rarest)) = used.min() else { break };
        backwards.extend(waiting.extract_if(.., |(vars, _)| *vars >> rarest & 1 == 1));
    }
    waiting.into_iter().chain(backwards.into_iter().rev()).map(|(_, factor)| factor)
}

/// Terms share their δ's and their numbers.
fn written(table: &Table, vars: &[Var], budget: &Budget) -> Result<Expr> {
    if let [(Partition::FINEST, n)] = table.0[..] {
        return Ok(Expr::int(n));
    }
    budget.reserve(table.0.len() * BYTES_PER_TERM)?;
    let mut spellings = Vec::with_capacity(table.0.len());
    for (at, (term, _)) in table.0.iter().enumerate() {
        budget.tick()?;
        spellings.push(term.spelling().tagged(at));
    }
    sort(&mut spellings, budget)?;
    let (mut numbers, mut deltas) = (FxHashMap::default(), FxHashMap::default());
    let delta = |block: &usize| {
        let members = vars.iter().enumerate().filter(|(i, _)| block >> i & 1 == 1);
        Expr::delta(Ekd::new(members.map(|(_, var)| var.clone()), None))
    };
    let mut terms = Vec::with_capacity(spellings.len());
    for spelling in spellings {
        budget.tick()?;
        let coefficient = table.0[spelling.tag()].1;
        let (size, blocks) = (coefficient.unsigned_abs(), spelling.blocks().collect::<SmallVec<[_; 8]>>());
        let mut factors = Vec::with_capacity(usize::from(size != 1) + blocks.len());
        if size != 1 {
            factors.push(numbers.entry(size).or_insert_with(|| Expr::int(size)).clone());
        }
        factors.extend(blocks.iter().map(|&block| deltas.entry(block).or_insert_with_key(delta).clone()));
        terms.push((if coefficient < 0 { Sign::Minus } else { Sign::Plus }, Expr::product(factors)));
    }
    Ok(Expr::signed_sum(terms))
}

/// In pieces, so that Ctrl-C is heard.
fn sort(spellings: &mut [Spelling], budget: &Budget) -> std::result::Result<(), Stop> {
    budget.spend(spellings.len())?;
    if spellings.len() <= 1 << 20 {
        spellings.sort_unstable();
        return Ok(());
    }
    let (lower, _, higher) = spellings.select_nth_unstable(spellings.len() / 2);
    sort(lower, budget).and_then(|()| sort(higher, budget))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{expressions, seeded};

    fn delta(vars: impl IntoIterator<Item = u64>) -> Expr {
        Expr::delta(Ekd::new(vars.into_iter().map(Var::Sigma), None))
    }

    /// Whether it fits in words. Either way, the result must be the general method's.
    fn agrees(expr: &Expr) -> bool {
        let (domain, budget) = (Domain::up_to(3), Budget::unlimited());
        let general = expand(expr, &domain, &budget).unwrap();
        assert_eq!(expanded(expr, &domain, &budget), general.to_expr(&budget));
        assert_eq!(count_terms(expr, &domain, &budget), Ok(general.len()));
        packed(expr, &domain, &budget).unwrap().is_some()
    }

    fn factors() -> impl Strategy<Value = Expr> {
        let deltas = || prop::collection::vec(1..=16u64, 1..5).prop_map(delta);
        prop_oneof![
            4 => (1..=16u64, 1..=16u64).prop_map(|(a, b)| delta([a, b]).complement()),
            1 => deltas(),
            1 => deltas().prop_map(Expr::complement),
            2 => (-3..4, deltas(), deltas()).prop_map(|(n, a, b)| Expr::sum([Expr::int(n), a, b])),
        ]
    }

    proptest! {
        #![proptest_config(seeded(150))]
        #[test]
        fn products_of_plain_deltas_give_the_general_terms(factors in prop::collection::vec(factors(), 1..9)) {
            prop_assert!(agrees(&Expr::product(factors)));
        }

        #[test]
        fn any_expression_gives_the_general_terms(expr in expressions(true)) {
            agrees(&expr);
        }
    }

    #[test]
    fn a_word_holds_sixteen_variables() {
        assert!(agrees(&Expr::sum([delta(1..=16), Expr::product((1..=8).map(|i| delta([i, 17 - i])))])));
        assert!(!agrees(&delta(1..=17).complement()));
    }

    #[test]
    fn an_overflow_falls_back_to_long_numbers() {
        let power = |n: u32| Expr::new(Node::Power(Expr::sum([Expr::one(), delta([1, 2])]), n.into()));
        assert!(agrees(&power(62)));
        assert!(!agrees(&power(64)));
        assert!(!agrees(&Expr::product([Expr::int(i64::MIN), delta([1, 2]).complement()])));
    }
}
