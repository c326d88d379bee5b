//! A result as it is shown. A long sum or a polynomial is held flat, and becomes a tree only to be laid out.

use std::fmt::Write;
use std::sync::Arc;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::notation::sign_before;
use super::printer::{Printer, monomial};
use super::tree::Math;
use crate::algebra::{Expr, Node, Poly, Powers, Result, Sign, Symbol};

/// A shorter sum is a tree from the start.
const FEWEST_TERMS: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub enum Shown {
    Tree(Math),
    /// These are the coefficients of a polynomial in k that is no number, from the lowest degree up.
    InK(Vec<i64>),
    Expansion(Arc<FlatSum>),
}

/// A sum of products, all of whose factors but the first are δ's.
#[derive(Debug, Default, PartialEq)]
pub struct FlatSum {
    /// Each different factor stands here once.
    factors: Vec<Math>,
    /// Each term has its sign and how many of the `places` are its own.
    terms: Vec<(Sign, u32)>,
    places: Vec<u32>,
}

impl From<Math> for Shown {
    fn from(math: Math) -> Self {
        Self::Tree(math)
    }
}

impl Shown {
    pub fn tree(&self) -> Math {
        match self {
            Self::Tree(math) => math.clone(),
            Self::InK(coefficients) => {
                let term = |(sign, size, degree): (Sign, u64, usize)| {
                    (sign, monomial((size != 1).then(|| Math::integer(size)), &Powers::of(Symbol::K, degree)))
                };
                Math::sum_or_term(terms_in_k(coefficients).map(term).collect())
            }
            Self::Expansion(sum) => Math::sum(sum.terms().map(|(sign, places)| match places {
                [only] => (sign, sum.factors[*only as usize].clone()),
                _ => {
                    (sign, Math::Product(places.iter().map(|&at| sum.factors[at as usize].clone()).collect()))
                }
            })),
        }
    }

    /// Returns the notation, which is that of the tree.
    pub fn text(&self) -> String {
        match self {
            Self::Tree(math) => math.text(),
            Self::InK(coefficients) => text_in_k(coefficients),
            Self::Expansion(sum) => sum.text(),
        }
    }

    /// Returns roughly how many parts its tree has, unless it is one.
    pub fn flat_size(&self) -> usize {
        match self {
            Self::Tree(_) => 0,
            Self::InK(coefficients) => 4 * coefficients.len(),
            Self::Expansion(sum) => 4 * sum.places.len(),
        }
    }
}

/// Returns the sign, the size and the degree of each term, from the highest down.
fn terms_in_k(coefficients: &[i64]) -> impl Iterator<Item = (Sign, u64, usize)> {
    let terms = coefficients.iter().enumerate().rev().filter(|(_, n)| **n != 0);
    terms.map(|(degree, n)| (if *n < 0 { Sign::Minus } else { Sign::Plus }, n.unsigned_abs(), degree))
}

fn text_in_k(coefficients: &[i64]) -> String {
    let mut text = String::with_capacity(16 * coefficients.len());
    for (sign, size, degree) in terms_in_k(coefficients) {
        push_sign(&mut text, sign);
        // Writing to a string cannot fail.
        let _ = match (size, degree) {
            (_, 0) => write!(text, "{size}"),
            (1, 1) => write!(text, "k"),
            (1, _) => write!(text, "k^{degree}"),
            (_, 1) => write!(text, "{size} k"),
            _ => write!(text, "{size} k^{degree}"),
        };
    }
    text
}

fn push_sign(text: &mut String, sign: Sign) {
    let is_first = text.is_empty();
    if !is_first {
        text.push(' ');
    }
    text.push_str(sign_before(sign, is_first));
}

impl FlatSum {
    fn terms(&self) -> impl Iterator<Item = (Sign, &[u32])> {
        let mut places = &self.places[..];
        self.terms.iter().map_while(move |&(sign, length)| Some((sign, places.split_off(..length as usize)?)))
    }

    fn text(&self) -> String {
        // Each factor is written once, with what stands between it and a δ.
        let written = Vec::from_iter(self.factors.iter().map(Math::text_before_delta));
        let length: usize = self.places.iter().map(|&at| written[at as usize].0.len()).sum();
        let mut text = String::with_capacity(length + 3 * self.terms.len() + 64);
        for (sign, places) in self.terms() {
            push_sign(&mut text, sign);
            let mut end = text.len();
            for &at in places {
                let (both, own) = &written[at as usize];
                end = text.len() + own;
                text.push_str(both);
            }
            text.truncate(end);
        }
        text
    }
}

impl Printer<'_> {
    pub fn shown(&self, expr: &Expr) -> Result<Shown> {
        let flat = match expr.node() {
            Node::Poly(poly) => small_coefficients(poly).map(Shown::InK),
            Node::Sum(terms) if terms.len() >= FEWEST_TERMS => {
                self.flat_sum(terms)?.map(Arc::new).map(Shown::Expansion)
            }
            _ => None,
        };
        flat.map_or_else(|| self.math(expr).map(Shown::Tree), Ok)
    }

    /// Returns the sum, if each term is a product of δ's, perhaps after a coefficient.
    fn flat_sum(&self, terms: &[(Sign, Expr)]) -> Result<Option<FlatSum>> {
        // A leading polynomial has no brackets, as it has elsewhere.
        if terms[0].1.as_poly().is_some_and(|poly| poly.as_int().is_none() || poly.leads_negative()) {
            return Ok(None);
        }
        let mut sum = FlatSum { terms: Vec::with_capacity(terms.len()), ..FlatSum::default() };
        let mut distinct = Vec::new();
        // This holds the place of each shared factor, and whether it is a δ.
        let mut known = FxHashMap::<usize, (u32, bool)>::default();
        for (sign, term) in terms {
            self.budget.tick()?;
            for (i, factor) in term.factors().iter().enumerate() {
                let mut add = || {
                    distinct.push(factor.clone());
                    (distinct.len() as u32 - 1, factor.as_delta().is_some())
                };
                let (place, is_delta) = match factor.shared_identity() {
                    Some(identity) => *known.entry(identity).or_insert_with(add),
                    None => add(),
                };
                if !is_delta && (i > 0 || factor.as_poly().is_none()) {
                    return Ok(None);
                }
                sum.places.push(place);
            }
            sum.terms.push((*sign, term.factors().len() as u32));
        }
        // As one product, the factors are printed alike, and each has the brackets that it needs in a term.
        let Math::Product(factors) = self.math(&Expr::new(Node::Product(distinct)))? else { return Ok(None) };
        let lengths = Vec::from_iter(factors.iter().map(|factor| factor.text().len()));
        self.budget
            .reserve(sum.places.iter().fold(0, |all, &at| lengths[at as usize].saturating_add(all)))?;
        sum.factors = factors.to_vec();
        Ok(Some(sum))
    }
}

fn small_coefficients(poly: &Poly) -> Option<Vec<i64>> {
    let is_dense = poly.degree() > 0 && poly.size() > poly.degree();
    let coefficients = is_dense.then(|| poly.coefficients("showing"))?.ok()?;
    let mut small = Vec::with_capacity(coefficients.len());
    for n in coefficients.iter() {
        small.push(n.to_i64()?);
    }
    Some(small)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{Coverage, deltas, for_cases, polynomials};
    use crate::algebra::{Ekd, Var};
    use crate::budget::Budget;
    use crate::document::math::Bare;

    #[test]
    fn what_is_flat_has_the_text_and_the_tree_of_the_printer() {
        let in_k = prop::collection::vec(-2..3, 0..5)
            .prop_map(|all| Expr::poly(Poly::new(all.into_iter().map(Into::into))));
        let named = prop::sample::select(vec!["k", "d", "or", "Ada"]);
        let named = named.prop_map(|name| Expr::delta(Ekd::new([Var::Sigma(1), Var::named(name)], None)));
        let factors = prop::collection::vec(prop_oneof![deltas(), named], 0..3);
        let term =
            (any::<bool>(), prop::option::of(polynomials()), factors).prop_map(|(is_added, size, deltas)| {
                (
                    if is_added { Sign::Plus } else { Sign::Minus },
                    Expr::product(size.map(Expr::poly).into_iter().chain(deltas)),
                )
            });
        let sum = prop::collection::vec(term, 1..6)
            .prop_map(|terms| Expr::signed_sum(terms.into_iter().cycle().take(FEWEST_TERMS)));
        let forms = Coverage::default();
        for_cases(150, prop_oneof![in_k, sum], |expr| {
            let printer = Printer { naming: &Bare, budget: &Budget::unlimited() };
            let shown = printer.shown(&expr).unwrap();
            let tree = printer.math(&expr).unwrap();
            assert_eq!(shown.text(), tree.text());
            assert_eq!(shown.tree(), tree);
            forms.record(match shown {
                Shown::Tree(_) => "tree",
                Shown::InK(_) => "polynomial",
                Shown::Expansion(_) => "expansion",
            });
        });
        forms.assert_at_least(25, &["polynomial", "expansion"]);
    }
}
