//! A result as it is shown. A long sum or a polynomial is held flat, and becomes a tree only to be laid out.

use std::fmt::Write;
use std::ops::ControlFlow;

use num_traits::ToPrimitive;

use super::notation::sign_before;
use super::printer::{Printer, monomial};
use super::tree::Math;
use crate::algebra::{Expr, FlatSum, Node, Poly, Powers, Result, Sign, Symbol};

/// A long text is written in parts of about the size that a pipe holds.
const BYTES_IN_A_PART: usize = 1 << 16;
const ROOM_FOR_A_TERM: usize = 256;

#[derive(Debug, Clone, PartialEq)]
pub enum Shown {
    Tree(Math),
    /// These are the coefficients of a polynomial in k that is no number, from the lowest degree up.
    InK(Vec<i64>),
    /// All but the first factor of each term are δ's.
    Expansion(FlatSum<Math>),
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
            Self::Expansion(sum) => Math::sum(sum.terms().map(|(sign, mut factors)| match factors.len() {
                1 if let Some(only) = factors.next() => (sign, only.clone()),
                _ => (sign, Math::Product(factors.cloned().collect())),
            })),
        }
    }

    /// Returns the notation, which is that of the tree.
    pub fn text(&self) -> String {
        match self {
            Self::Tree(math) => math.text(),
            Self::InK(coefficients) => text_in_k(coefficients),
            Self::Expansion(sum) => {
                let mut text = String::new();
                let _ = text_in_parts(sum, str::to_owned, |part| {
                    text.push_str(part);
                    ControlFlow::Continue(())
                });
                text
            }
        }
    }

    /// Returns roughly how many parts its tree has, unless it is one.
    pub fn flat_size(&self) -> usize {
        match self {
            Self::Tree(_) => 0,
            Self::InK(coefficients) => 4 * coefficients.len(),
            Self::Expansion(sum) => sum.total(|_| 4) as usize,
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
        let is_first = text.is_empty();
        push_sign(&mut text, sign, is_first);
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

fn push_sign(text: &mut String, sign: Sign, is_first: bool) {
    if !is_first {
        text.push(' ');
    }
    text.push_str(sign_before(sign, is_first));
}

/// Writes the notation of an expansion, part by part. Each different factor passes once through `escaped`.
pub fn text_in_parts(
    sum: &FlatSum<Math>,
    escaped: impl Fn(&str) -> String,
    mut write: impl FnMut(&str) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let written = |factor: &Math| {
        let (both, own) = factor.text_before_delta();
        (escaped(&both), both.len() - own)
    };
    let written = sum.with_factors(sum.factors().iter().map(written).collect());
    let mut part = String::with_capacity(BYTES_IN_A_PART);
    for (at, (sign, factors)) in written.terms().enumerate() {
        if part.len() > BYTES_IN_A_PART - ROOM_FOR_A_TERM {
            write(&part)?;
            part.clear();
        }
        push_sign(&mut part, sign, at == 0);
        let mut end = part.len();
        for (both, separator) in factors {
            part.push_str(both);
            end = part.len() - separator;
        }
        part.truncate(end);
    }
    write(&part)
}

impl Printer<'_> {
    pub fn shown(&self, expr: &Expr) -> Result<Shown> {
        let flat = match expr.as_flat() {
            Some(sum) => self.flat_sum(sum)?.map(Shown::Expansion),
            None => expr.as_poly().and_then(small_coefficients).map(Shown::InK),
        };
        flat.map_or_else(|| self.math(expr).map(Shown::Tree), Ok)
    }

    fn flat_sum(&self, sum: &FlatSum<Expr>) -> Result<Option<FlatSum<Math>>> {
        // A leading polynomial has no brackets, as it has elsewhere.
        let leading = sum.terms().next().and_then(|(_, mut factors)| factors.next()?.as_poly());
        if leading.is_some_and(|poly| poly.as_int().is_none()) {
            return Ok(None);
        }
        // As one product, the factors are printed alike, and each has the brackets that it needs in a term.
        let product = Expr::new(Node::Product(sum.factors().to_vec()));
        let Math::Product(factors) = self.math(&product)? else { return Ok(None) };
        let shown = sum.with_factors(factors.to_vec());
        let bytes = shown.total(|factor| factor.text().len() as u64);
        self.budget.reserve(usize::try_from(bytes).unwrap_or(usize::MAX))?;
        Ok(Some(shown))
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
    use crate::algebra::{Domain, Ekd, Operand, Var, expand};
    use crate::budget::Budget;
    use crate::document::math::Bare;

    #[test]
    fn what_is_flat_has_the_text_and_the_tree_of_the_printer() {
        let in_k = prop::collection::vec(-2..3, 0..5)
            .prop_map(|all| Expr::poly(Poly::new(all.into_iter().map(Into::into))));
        let named = prop::sample::select(vec!["k", "d", "or", "Ada"]);
        let named = named.prop_map(|name| Expr::delta(Ekd::new([Var::Sigma(1), Var::named(name)], None)));
        let factors = prop::collection::vec(prop_oneof![deltas(), named], 0..3);
        let term = (prop::option::of(polynomials()), factors);
        let long =
            Expr::new(Node::Distinct((1..=6).map(|i| Operand::Var(Var::named(&format!("v{i}")))).collect()));
        let sum = prop::collection::vec(term, 1..4).prop_map(move |terms| {
            let term = |(size, deltas): (Option<Poly>, _)| {
                Expr::product(size.map(Expr::poly).into_iter().chain(deltas))
            };
            let product = Expr::product([Expr::sum(terms.into_iter().map(term)), long.clone()]);
            let budget = Budget::unlimited();
            expand(&product, &Domain::Symbolic, &budget).unwrap().to_expr(&budget).unwrap()
        });
        let forms = Coverage::default();
        for_cases(150, prop_oneof![in_k, sum], |expr| {
            let printer = Printer { naming: &Bare, budget: &Budget::unlimited() };
            let shown = printer.shown(&expr).unwrap();
            let tree = printer.math(&expr).unwrap();
            assert_eq!(shown.text(), tree.text());
            assert_eq!(shown.tree(), tree);
            let remade = Expr::new(expr.node().clone());
            assert_eq!(expr.variables(), remade.variables());
            assert_eq!((expr.size(), expr.depth()), (remade.size(), remade.depth()));
            forms.record(match shown {
                Shown::Tree(_) => "tree",
                Shown::InK(_) => "polynomial",
                Shown::Expansion(_) => "expansion",
            });
        });
        forms.assert_at_least(25, &["polynomial", "expansion"]);
    }
}
