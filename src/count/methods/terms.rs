//! Multiplies a part out and sums it term by term. It suits a few factors with many variables.

use num_traits::ToPrimitive;

use super::plan::{Context, Plan};
use crate::algebra::{Domain, Expr, Result, expand};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor, Model};

const COST_OF_A_TERM: f64 = 1500.0;
/// Up to here, a result that keeps variables is written with the user's own sets, whatever that costs.
const FEW_TERMS: f64 = 2000.0;

pub fn plan<'a>(part: &'a Model<'a>, _: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let terms: f64 = part.factors.iter().map(|factor| estimate(factor, part.domain)).product();
    let cost = if !part.is_closed() && terms <= FEW_TERMS { 0.0 } else { terms * COST_OF_A_TERM };
    let run = move || {
        let product = Expr::product(part.factors.iter().map(|factor| factor.to_expr(&part.vars)));
        expand(&product, part.domain, budget)?.sum_over(&part.vars[..part.summed], part.domain, budget)
    };
    Ok(cost.is_finite().then(|| Plan::new("terms", cost, run)))
}

/// Roughly the most terms that the formula's expansion can have.
pub fn estimate(formula: &Factor, domain: &Domain) -> f64 {
    let parts = || formula.parts().map(|part| estimate(part, domain));
    let complements = || parts().map(|terms| terms + 1.0).product::<f64>();
    let k = || domain.size().and_then(|k| k.to_f64()).map_or(f64::INFINITY, |k| k.max(1.0));
    match formula {
        Factor::Atom(Atom::Distinct(vars)) => (1..vars.len()).map(|i| 1.6 + 0.4 * i as f64).product(),
        Factor::Atom(Atom::Before(..) | Atom::Offset(..)) => k(),
        Factor::Atom(Atom::Compare(..)) => k().powf(formula.scope().len() as f64),
        Factor::Truth(_) | Factor::Number(_) | Factor::Atom(Atom::Within(..) | Atom::Same(..)) => 1.0,
        Factor::All(_) | Factor::Product(_) => parts().product(),
        Factor::Sum(_) => parts().sum(),
        Factor::Not(_) | Factor::Any(_) => complements(),
        Factor::One(cases) => complements() * (1 + cases.len()) as f64,
        Factor::NonZero(_) => parts().sum::<f64>().exp2(),
        Factor::Power(base, exponent) => {
            let terms = estimate(base, domain);
            terms.powf(exponent.to_f64().unwrap_or(f64::INFINITY)).min((2.0 * terms).exp2())
        }
    }
}
