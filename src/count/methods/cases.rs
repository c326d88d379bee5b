//! Distributes over a sum that ties many variables together, and sums each case on its own.

use super::plan::{Context, Plan};
use crate::algebra::{Expansion, Result, Sign};
use crate::budget::Budget;
use crate::constraint::{Factor, Model};

/// The fewest variables of a factor that is worth splitting. A narrower one does the other methods no harm.
const WIDE: usize = 4;
const COST_OF_AN_ATOM: f64 = 2000.0;

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let (mut wide, mut narrow) = (Vec::new(), Vec::new());
    for (index, factor) in part.factors.iter().enumerate() {
        budget.spend(factor.size())?;
        match (factor.scope().len() >= WIDE).then(|| cases(factor)).flatten() {
            Some(cases) => wide.push((index, cases)),
            None => narrow.push(factor),
        }
    }
    let all_cases: f64 = wide.iter().map(|(_, cases)| cases.len() as f64).product();
    let Some((index, cases)) = wide.pop() else { return Ok(None) };
    let rest = part.with_factors(narrow.into_iter().cloned());
    let context = Context { to_beat: context.to_beat / all_cases, ..context };
    let Some(each) = context.portfolio.cost(&rest, context, budget)? else {
        return Ok(None);
    };
    let cost = all_cases * (each + COST_OF_AN_ATOM * rest.size() as f64);
    let run = move || {
        let mut total = Expansion::default();
        for (sign, case) in cases {
            let others = part.factors[..index].iter().chain(&part.factors[index + 1..]).cloned();
            let model = part.with_factors(others.chain([case]));
            let sum = context.portfolio.sum(model, budget)?;
            total.add_all(sign, sum, budget)?;
        }
        Ok(total)
    };
    Ok(cost.is_finite().then(|| Plan::new("cases", cost, run)))
}

/// The factor as a sum, where its terms may fall apart into smaller factors.
fn cases(factor: &Factor) -> Option<Vec<(Sign, Factor)>> {
    match factor {
        Factor::Sum(terms) => Some(terms.clone()),
        Factor::Not(_) | Factor::Any(_) => {
            let opposite = factor.clone().negated();
            matches!(opposite, Factor::All(_) | Factor::Atom(_))
                .then(|| vec![(Sign::Plus, Factor::Truth(true)), (Sign::Minus, opposite)])
        }
        _ => None,
    }
}
