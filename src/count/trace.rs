//! The search that `:trace` shows, in which every choice is justified by a count.

use num_bigint::BigInt;
use num_traits::Zero;

use super::methods;
use crate::algebra::{Domain, Expr, Result, ValueSet, Var};
use crate::budget::Budget;
use crate::constraint::{Atom, Compiler, Factor, Model, indicators};

/// A value that was tried, and the number of solutions that it leaves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trial {
    pub var: Var,
    pub value: i64,
    pub solutions: BigInt,
}

/// Solves by counting: each variable in turn keeps the first value that leaves some solutions.
pub fn trace_search(expr: &Expr, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Vec<Trial>> {
    let values = domain.listed("solving")?;
    let mut compiler = Compiler::new(domain, budget);
    let ids = compiler.declare(vars)?;
    let factors = indicators(compiler.factors(expr)?)?;
    let mut model = Model { summed: compiler.vars.len(), vars: compiler.vars, factors, domain };
    let mut trials = Vec::new();
    'vars: for (var, id) in vars.iter().zip(ids) {
        for &value in &values {
            model.factors.push(Factor::Atom(Atom::Within(id, ValueSet::of([value]))));
            let count = methods::sum(model.clone(), budget)?;
            let solutions = count.as_poly().unwrap_or_default().number("solving")?;
            let leaves_some = !solutions.is_zero();
            trials.push(Trial { var: var.clone(), value, solutions });
            if leaves_some {
                continue 'vars;
            }
            model.factors.pop();
        }
        break;
    }
    Ok(trials)
}
