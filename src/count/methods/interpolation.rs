//! Sums a part at enough numbers for one symbol, and finds the polynomial through those sums.
//!
//! That opens the methods that need numbers to parts with symbols. A weight that is too large for their machine words
//! is treated as a symbol too.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use super::plan::{Context, Plan};
use crate::algebra::{Expansion, Expr, Node, Poly, Result, Symbol};
use crate::budget::Budget;
use crate::constraint::{Factor, Model};

/// What the work is expected to cost, in nanoseconds.
const COST_OF_AN_ATOM: f64 = 5000.0;
const COST_OF_A_DIFFERENCE: f64 = 300.0;
/// A larger weight is heavy.
const LIGHT: f64 = 1000.0;

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let Some(Unknown { product, symbol, degree, x }) = Unknown::of(part, budget)? else { return Ok(None) };
    let points = degree + 1.0;
    let overhead = COST_OF_AN_ATOM * part.size() as f64 + COST_OF_A_DIFFERENCE * points * points.log2();
    if points * overhead >= context.to_beat.min(1e12) {
        return Ok(None);
    }
    // Numbers near 0 keep the weights small.
    let (count, first) = (points as i64, -(degree as i64) / 2);
    let model = move |n: i64| {
        Model::compile(
            &with_weights(&product, &|poly| poly.substituted(&symbol, &Poly::int(n), budget), budget)?,
            &part.vars,
            part.domain,
            budget,
        )
    };
    let context = Context { to_beat: context.to_beat / points, ..context };
    let Some(each) = context.portfolio.cost(&model((first + count).max(2))?, context, budget)? else {
        return Ok(None);
    };
    let run = move || {
        let sum = |n| Ok(context.portfolio.sum(model(n)?, budget)?.as_poly().unwrap_or_default());
        let sums = (first..first + count).map(sum).collect::<Result<_>>()?;
        through(sums, first, &x, budget).map(Expansion::constant)
    };
    Ok(Some(Plan::new("interpolation", points * (each + overhead), run)))
}

/// What is interpolated in.
struct Unknown {
    /// The part, with the symbol in it.
    product: Expr,
    symbol: Symbol,
    degree: f64,
    /// What the symbol stands for: itself, or a heavy weight.
    x: Poly,
}

impl Unknown {
    fn of(part: &Model, budget: &Budget) -> Result<Option<Self>> {
        if !part.is_closed() || part.is_boolean() {
            return Ok(None);
        }
        let product = Expr::product(part.factors.iter().map(|factor| factor.to_expr(&part.vars)));
        if let Some((symbol, degree)) = degrees(part).pop_first() {
            return Ok(Some(Self { product, x: Poly::symbol(symbol.clone()), symbol, degree }));
        }
        let size =
            |poly: &Poly| poly.as_int().map_or(0.0, |n| n.magnitude().to_f64().unwrap_or(f64::INFINITY));
        let heavy =
            part.factors.iter().find_map(|factor| factor.find_coefficient(&|poly| size(poly) > LIGHT));
        let (Some(x), symbol) = (heavy.cloned(), Symbol::Named("".into())) else { return Ok(None) };
        let stand_in = |poly: &Poly| Ok(if *poly == x { Poly::symbol(symbol.clone()) } else { poly.clone() });
        let product = with_weights(&product, &stand_in, budget)?;
        let degree = degrees(&Model::compile(&product, &part.vars, part.domain, budget)?).remove(&symbol);
        // The numbers that stand in for it must be lighter.
        Ok(degree.filter(|&degree| degree < size(&x)).map(|degree| Self { product, symbol, degree, x }))
    }
}

/// The most products of symbols, k aside, that the part's sum can have.
pub fn most_terms(part: &Model) -> f64 {
    degrees(part).values().map(|degree| degree + 1.0).product()
}

/// For each symbol but k, a bound on its degree in the sum.
fn degrees(part: &Model) -> BTreeMap<Symbol, f64> {
    let mut all = BTreeMap::new();
    for (symbol, degree) in part.factors.iter().flat_map(degrees_in) {
        *all.entry(symbol).or_default() += degree;
    }
    all
}

fn degrees_in(formula: &Factor) -> BTreeMap<Symbol, f64> {
    let mut all = BTreeMap::<Symbol, f64>::new();
    if let Factor::Number(poly) = formula {
        let named = poly.symbols().into_iter().filter(|symbol| *symbol != Symbol::K);
        all.extend(named.map(|symbol| (symbol.clone(), poly.degree_in(&symbol) as f64)));
    }
    for (symbol, degree) in formula.parts().filter(|_| !formula.is_boolean()).flat_map(degrees_in) {
        let total = all.entry(symbol).or_default();
        *total = match formula {
            Factor::Sum(_) => total.max(degree),
            Factor::Power(_, exponent) => degree * u32::try_from(exponent).map_or(f64::INFINITY, f64::from),
            _ => *total + degree,
        };
    }
    all
}

/// Changes the coefficients that a value is made of, and not the numbers in its conditions.
fn with_weights(expr: &Expr, change: &dyn Fn(&Poly) -> Result<Poly>, budget: &Budget) -> Result<Expr> {
    budget.tick()?;
    match expr.node() {
        Node::Poly(poly) => change(poly).map(Expr::poly),
        Node::Logic(..) | Node::Compare(..) => Ok(expr.clone()),
        node => node.try_map(|part| with_weights(part, change, budget)).map(Expr::new),
    }
}

/// The polynomial in `x` with these values at `first`, `first + 1` and so on, by Newton's divided differences.
fn through(mut values: Vec<Poly>, first: i64, x: &Poly, budget: &Budget) -> Result<Poly> {
    for gap in 1..values.len() {
        for i in (gap..values.len()).rev() {
            let mut difference = std::mem::take(&mut values[i]);
            difference -= &values[i - 1];
            values[i] = difference.divided(&Poly::int(gap), budget)?.0;
        }
    }
    values.iter().enumerate().rev().try_fold(Poly::zero(), |higher, (i, value)| {
        let mut factor = x.clone();
        factor -= &Poly::int(first + i as i64);
        let mut total = factor.times(&higher, budget)?;
        total += value;
        Ok(total)
    })
}
