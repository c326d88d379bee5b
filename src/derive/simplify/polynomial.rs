//! The laws of numbers, powers and polynomials. They keep a product as a product, and multiply out only
//! in order to add.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::context::Context;
use crate::algebra::{
    Expr, Node, Poly, Powers, Result, Sign, factor_rank, polynomial, school_factorization, split_in_powers,
};
use crate::budget::Budget;
use crate::derive::canonical::key;
use crate::derive::detail::Detail;
use crate::derive::parts::{Monomial, groups, is_one, positions, total};
use crate::derive::rewrite::{Rewrite, Rewrites};
use crate::derive::rule::Rule;
use crate::derive::tidy;
use crate::sorting::Sort;

/// No board holds the steps for a polynomial of a higher degree.
pub const HIGHEST_WORKED: usize = 40;

pub fn is_monomial(poly: &Poly) -> bool {
    poly.as_monomial().is_some()
}

/// Returns the polynomial as a sum with a child for each term.
pub fn monomials(poly: &Poly) -> Expr {
    let term = |(powers, n): (Powers, &BigInt)| Monomial {
        coefficient: Poly::monomial(powers, n.clone()),
        factors: Vec::new(),
    };
    Expr::signed_sum(poly.terms().map(term).map(Monomial::written))
}

/// Returns whether term `i` of a sum is a polynomial that is written without brackets.
pub fn is_unbracketed(sum: &[(Sign, Expr)], i: usize) -> bool {
    sum[i]
        .1
        .as_poly()
        .is_some_and(|poly| (i, sum[i].0) == (0, Sign::Plus) || is_monomial(poly) && !poly.leads_negative())
}

pub fn as_power(factor: &Expr) -> (&Expr, BigInt) {
    match factor.node() {
        Node::Power(base, exponent) if !exponent.is_zero() => (base, exponent.clone()),
        _ => (factor, BigInt::one()),
    }
}

/// Returns the power as a factor, or `None` for the exponent 0.
pub fn power(base: &Expr, exponent: BigInt) -> Option<Expr> {
    match exponent.to_u8() {
        Some(0) => None,
        Some(1) => Some(base.clone()),
        _ => Some(Expr::new(Node::Power(base.clone(), exponent))),
    }
}

/// Returns an upper bound on the degree of an expression in numbers and k.
pub fn degree_bound(expr: &Expr) -> usize {
    let degrees = expr.node().children().map(degree_bound);
    match expr.node() {
        Node::Poly(poly) => poly.degree(),
        Node::Power(base, exponent) => {
            degree_bound(base).saturating_mul(exponent.to_usize().unwrap_or(usize::MAX))
        }
        Node::Product(_) => degrees.fold(0, usize::saturating_add),
        _ => degrees.max().unwrap_or(0),
    }
}

/// Returns how many numbers and symbols it takes to write.
fn length(expr: &Expr) -> usize {
    let of_term = |(powers, n): (Powers, &BigInt)| {
        let symbols: usize = powers.factors().iter().map(|(_, exponent)| *exponent.min(&2)).sum();
        symbols + usize::from(symbols == 0 || !n.magnitude().is_one())
    };
    match expr.node() {
        Node::Poly(poly) => poly.terms().map(of_term).sum(),
        Node::Power(base, _) => length(base) + 1,
        node => node.children().map(length).sum(),
    }
}

pub fn powers(expr: &Expr, context: &mut Context) -> Rewrites {
    let Node::Power(base, exponent) = expr.node() else { return Ok(Vec::new()) };
    let raised = |part: &Expr| {
        let (base, own) = as_power(part);
        power(base, own * exponent)
    };
    Ok(Vec::from_iter(match base.node() {
        Node::Poly(poly) if poly.degree() == 0 => tidy::plain_power(base, exponent, context.budget)?,
        _ if *exponent <= BigInt::one() => {
            Some(Rewrite::new(Rule::Power, Expr::product(power(base, exponent.clone()))))
        }
        _ if base.is_boolean() => Some(Rewrite::new(Rule::RepeatedFactor, base.clone())),
        Node::Poly(poly)
            if is_monomial(poly) && poly.as_symbol().is_none() && degree_bound(expr) <= HIGHEST_WORKED =>
        {
            Some(Rewrite::new(Rule::Exponents, Expr::poly(poly.pow(exponent, context.budget)?)))
        }
        Node::Sum(terms) if terms.len() == 1 => {
            let sign = if exponent.is_odd() { Sign::Minus } else { Sign::Plus };
            Some(Rewrite::new(
                Rule::Exponents,
                Expr::signed_sum([(sign, Expr::product(raised(&terms[0].1)))]),
            ))
        }
        Node::Power(_, own) if own.is_zero() => None,
        Node::Power(..) | Node::Product(_) if base.is_arithmetic() => {
            Some(Rewrite::new(Rule::Exponents, Expr::product(base.factors().iter().filter_map(raised))))
        }
        _ => None,
    }))
}

/// Multiplies the numbers and powers of k in a product, and takes minus signs to its front.
pub fn coefficient(expr: &Expr, context: &mut Context) -> Rewrites {
    let Node::Product(factors) = expr.node() else { return Ok(Vec::new()) };
    let plain = positions(factors, |factor| factor.as_poly().is_some_and(is_monomial));
    if plain.len() > 1 {
        let has_number = plain.iter().any(|&i| degree_bound(&factors[i]) == 0);
        let rule = if has_number { Rule::Arithmetic } else { Rule::Exponents };
        return tidy::multiply(rule, factors, plain, context.budget);
    }
    let opposite = |factor: &Expr| match factor.node() {
        Node::Poly(poly) if is_monomial(poly) && poly.leads_negative() => Some(Expr::poly(-poly.clone())),
        Node::Sum(terms) if terms.len() == 1 => Some(terms[0].1.clone()),
        _ => None,
    };
    let negative = positions(factors, |factor| opposite(factor).is_some());
    Ok(Vec::from_iter((!negative.is_empty()).then(|| {
        let sizes: Vec<Expr> =
            factors.iter().map(|factor| opposite(factor).unwrap_or_else(|| factor.clone())).collect();
        let product =
            Expr::product(sizes.iter().flat_map(Expr::factors).filter(|factor| !is_one(factor)).cloned());
        let sign = if negative.len().is_odd() { Sign::Minus } else { Sign::Plus };
        Rewrite::new(Rule::Arithmetic, Expr::signed_sum([(sign, product)]))
            .marking(negative)
            .saying(Detail::Words("the sign goes in front"))
    })))
}

pub fn collect_powers(expr: &Expr, _: &mut Context) -> Rewrites {
    let Node::Product(factors) = expr.node() else { return Ok(Vec::new()) };
    let bases =
        factors.iter().map(|factor| as_power(factor).0).enumerate().filter(|(_, base)| !base.is_boolean());
    let collect = |group: Vec<usize>| {
        let exponent = group.iter().map(|&i| as_power(&factors[i]).1).sum();
        let new = Expr::product(power(as_power(&factors[group[0]]).0, exponent));
        Rewrite::of_children(Rule::Exponents, group, new)
    };
    Ok(groups(bases.map(|(i, base)| (i, key(base)))).into_iter().map(collect).collect())
}

/// Multiplies out the terms of a sum that are in k alone, where their total is about as short as they are.
pub fn multiply_out(expr: &Expr, context: &mut Context) -> Rewrites {
    let Node::Sum(sum) = expr.node() else { return Ok(Vec::new()) };
    let places = positions(sum, |(_, term)| term.is_arithmetic());
    if places.len() < 2 {
        return Ok(Vec::new());
    }
    let part = Expr::signed_sum(places.iter().map(|&i| sum[i].clone()));
    if degree_bound(&part) > HIGHEST_WORKED {
        return Ok(Vec::new());
    }
    let total = polynomial(&part, context.budget)?;
    let shortest =
        length(&school_factorization(&total, context.budget)?.expr()).min(length(&Expr::poly(total)));
    if !context.factors_fully && shortest > length(&part) + 2 {
        return Ok(Vec::new());
    }
    let mut rewrites = Vec::new();
    for i in places {
        let (sign, term) = &sum[i];
        match term.as_poly() {
            None => rewrites.push(Rewrite::of_child(
                Rule::MultiplyOut,
                expr,
                i,
                monomials(&polynomial(term, context.budget)?),
            )),
            Some(poly) if !is_unbracketed(sum, i) => {
                rewrites.push(tidy::remove_bracket(i, *sign, &monomials(poly)))
            }
            Some(_) => {}
        }
    }
    // A bracket that opens first would leave the products to a test of length that they might then fail.
    if rewrites.iter().any(|rewrite| rewrite.rule == Rule::MultiplyOut) {
        rewrites.retain(|rewrite| rewrite.rule == Rule::MultiplyOut);
    }
    Ok(rewrites)
}

/// Writes a polynomial from its highest power down. One such as `1 - k` reads better as it is.
pub fn order_terms(expr: &Expr, context: &mut Context) -> Rewrites {
    let Node::Sum(sum) = expr.node() else { return Ok(Vec::new()) };
    let poly = (sum.len() > 1 && (0..sum.len()).all(|i| is_unbracketed(sum, i))).then(|| total(sum.iter()));
    let poly = poly.filter(|poly| context.factors_fully || poly.degree() > 1 || !poly.leads_negative());
    Ok(Vec::from_iter(poly.map(|poly| Rewrite::new(Rule::PutInOrder, Expr::poly(poly)))))
}

/// Gives the polynomials in a product the order that `Factor` gives them, ahead of its other factors.
pub fn order_factors(expr: &Expr, context: &mut Context) -> Rewrites {
    let is_unit = |poly: &Poly, n: &BigInt| n.magnitude().is_one() && !poly.leads_negative();
    let rank = |factor: &Expr| match as_power(factor).0.as_poly() {
        Some(poly) if let Some((powers, _)) = poly.as_monomial() => {
            (0, powers.factors().first().filter(|_| poly.has_symbols()).cloned(), None)
        }
        Some(poly)
            if context.factors_fully
                || poly.degree() == 1 && poly.terms().any(|(p, n)| p.degree() == 1 && is_unit(poly, n)) =>
        {
            (1, None, Some(factor_rank(poly)))
        }
        _ => (2 + u8::from(!factor.is_arithmetic()), None, None),
    };
    let factors = expr.factors();
    if factors.iter().filter(|factor| factor.is_arithmetic()).count() < 2 || factors.is_sorted_by_key(rank) {
        return Ok(Vec::new());
    }
    let mut sorted = factors.to_vec();
    sorted.sort_on(rank);
    Ok(vec![Rewrite::new(Rule::PutInOrder, Expr::product(sorted))])
}

/// Splits a polynomial that is the whole line or a factor, if that ends no longer or the product has others.
pub fn split(expr: &Expr, context: &mut Context) -> Rewrites {
    let in_k = |factor: &&Expr| factor.is_arithmetic() && degree_bound(factor) > 0;
    let always = context.factors_fully || expr.factors().iter().filter(in_k).nth(1).is_some();
    let mut rewrites = Vec::new();
    match expr.node() {
        Node::Poly(poly) if context.depth == 0 => rewrites.extend(split_once(poly, always, context.budget)?),
        Node::Sum(terms) if terms.len() > 1 || context.depth > 0 => {}
        Node::Sum(_) | Node::Product(_) | Node::Power(..) => {
            for (i, child) in expr.node().children().enumerate() {
                if let Some(poly) = child.as_poly()
                    && let Some(rewrite) = split_once(poly, always, context.budget)?
                {
                    rewrites.push(
                        Rewrite::of_child(rewrite.rule, expr, i, rewrite.apply(child)).saying(rewrite.detail),
                    );
                }
            }
        }
        _ => {}
    }
    // A step gives one reason.
    let reason = rewrites.first().map(|first| first.detail.clone());
    rewrites.retain(|rewrite| Some(&rewrite.detail) == reason.as_ref());
    Ok(rewrites)
}

/// Takes out what all terms share, or else uses a pattern of squares, or else divides by the first linear factor.
fn split_once(poly: &Poly, always: bool, budget: &Budget) -> Result<Option<Rewrite>> {
    if poly.terms().nth(1).is_none() || poly.degree() > HIGHEST_WORKED {
        return Ok(None);
    }
    let found = school_factorization(poly, budget)?;
    let is_linear = poly.degree() == 1;
    if !always && (is_linear || length(&found.expr()) > length(&Expr::poly(poly.clone()))) {
        return Ok(None);
    }
    let common = Poly::common_monomial([poly], budget)?;
    if !common.is_one() {
        let factors = vec![Expr::poly(poly.divided(&common, budget)?.0)];
        let new = Expr::signed_sum([Monomial { coefficient: common, factors }.written()]);
        return Ok(Some(Rewrite::new(Rule::CommonFactor, new)));
    }
    let in_powers = split_in_powers(poly, budget)?;
    let split = in_powers.as_ref().unwrap_or(&found);
    let factored = split.expr();
    let is_binomial = |poly: &Poly| poly.terms().count() == 2;
    let rewrite = match &split.factors[..] {
        [] | [(_, 1)] => return Ok(None),
        [(base, 2)] if is_binomial(base) => Rewrite::new(Rule::PerfectSquare, factored),
        [(a, 1), (b, 1)] if [poly, a, b].into_iter().all(is_binomial) => {
            Rewrite::new(Rule::DifferenceOfSquares, factored)
        }
        _ if poly.symbols().len() > 1 => Rewrite::new(Rule::Factor, factored),
        _ if in_powers.is_some() && poly.has_symbols() => {
            Rewrite::new(Rule::Factor, factored).saying(Detail::Words("a power is taken for the unknown"))
        }
        factors if in_powers.is_some() => Rewrite::new(Rule::FactorTheorem, factored)
            .saying(Detail::roots(factors.iter().map(|(factor, _)| factor))?),
        [(first, _), ..] => {
            let new = Expr::product([first.clone(), poly.divided(first, budget)?.0].map(Expr::poly));
            Rewrite::new(Rule::FactorTheorem, new).saying(Detail::roots([first].into_iter())?)
        }
    };
    Ok(Some(rewrite))
}
