//! Makes a sum smaller, and cuts it into parts that can be summed on their own.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::algebra::{DisjointSets, Expansion, Expr, Poly, Result, ValueSet, expand};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor, IdList, Model, VarId, with_maximal_groups};
use crate::sorting::Sort;

/// Reduces the model, and multiplies the sums of its parts.
pub fn sum_by_parts(
    model: Model,
    sum_part: &dyn Fn(&Model) -> Result<Expansion>,
    budget: &Budget,
) -> Result<Expansion> {
    let (vars, domain) = (model.vars.clone(), model.domain);
    let Some(mut reduced) = reduce(model, budget)?.filter(|r| !r.powers.contains_key(&Poly::zero())) else {
        return Ok(Expansion::default());
    };
    let mut open = Vec::new();
    for part in &reduced.parts {
        let sum = sum_part(part)?;
        match sum.as_poly() {
            Some(poly) if poly.is_zero() => return Ok(sum),
            Some(poly) => *reduced.powers.entry(poly).or_default() += 1,
            None => open.push(sum),
        }
    }
    let scale = product_of_powers(&reduced.powers, budget)?;
    let outside = Expr::product(reduced.outside.iter().map(|factor| factor.to_expr(&vars)));
    open.push(Expansion::constant(scale));
    open.iter().try_fold(expand(&outside, domain, budget)?, |product, sum| product.times(sum, budget))
}

pub fn product_of_powers(powers: &FxHashMap<Poly, usize>, budget: &Budget) -> Result<Poly> {
    powers.iter().try_fold(Poly::one(), |product, (base, &exponent)| {
        product.times(&base.pow(&exponent.into(), budget)?, budget)
    })
}

/// A sum, written as the product of what is known already and what is still to be summed.
struct Reduced<'a> {
    /// Polynomials, each with its exponent.
    powers: FxHashMap<Poly, usize>,
    /// The factors that have no summed variable.
    outside: Vec<Factor>,
    /// The sums still to do. Each is connected through its summed variables, and its `Distinct` factors are
    /// maximal. The smallest comes first.
    parts: Vec<Model<'a>>,
}

/// Simplifies the sum and cuts it into parts. Gives `None` where a factor is plainly 0.
fn reduce<'a>(mut model: Model<'a>, budget: &Budget) -> Result<Option<Reduced<'a>>> {
    let mut gone = merge_equal_variables(&mut model, budget)?;
    merge_sets(&mut model, budget)?;
    if model.factors.contains(&Factor::Truth(false)) {
        return Ok(None);
    }
    let groups = Vec::from_iter(model.factors.extract_if(.., |factor| factor.as_distinct().is_some()));
    let joined = with_maximal_groups(model.vars.len(), &groups, budget)?;
    model.factors.splice(..0, joined.into_iter().map(Cow::into_owned));
    let mut powers = FxHashMap::default();
    for taken in peel(&mut model, &mut gone, budget)? {
        let mut choices = model.domain.k();
        choices -= &Poly::int(taken);
        *powers.entry(choices).or_default() += 1;
    }
    let (outside, parts) = split(model, budget)?;
    Ok(Some(Reduced { powers, outside, parts }))
}

/// Sums out each variable that a bare δ ties to another. An unsummed variable has a higher number than any
/// summed one, so it is the one that stays. Returns which variables are gone.
pub fn merge_equal_variables(model: &mut Model, budget: &Budget) -> Result<Vec<bool>> {
    let mut sets = DisjointSets::new(model.vars.len());
    let mut merged = false;
    for factor in &model.factors {
        budget.tick()?;
        if let Factor::Atom(Atom::Same(a, b)) = *factor
            && sets.find(a).min(sets.find(b)) < model.summed
        {
            sets.unite(a, b);
            merged = true;
        }
    }
    let roots: Vec<VarId> = (0..model.vars.len()).map(|var| sets.find(var)).collect();
    if merged {
        for factor in std::mem::take(&mut model.factors) {
            budget.spend(factor.size())?;
            factor.renamed(&|var| roots[var]).flatten_into(&mut model.factors);
        }
    }
    Ok(roots.iter().enumerate().map(|(var, &root)| var != root).collect())
}

/// Makes one factor of all that confine a summed variable to a set, or veto one.
fn merge_sets(model: &mut Model, budget: &Budget) -> Result<()> {
    let summed = model.summed;
    let (mut allowed, mut vetoed) = (BTreeMap::<VarId, ValueSet>::new(), BTreeMap::<VarId, Vec<_>>::new());
    for factor in std::mem::take(&mut model.factors) {
        match &factor {
            Factor::Atom(Atom::Within(var, set)) if *var < summed => {
                budget.spend(set.ranges().len())?;
                allowed
                    .entry(*var)
                    .and_modify(|all| *all = all.intersect(set))
                    .or_insert_with(|| set.clone());
            }
            Factor::Not(inner)
                if let Factor::Atom(Atom::Within(var, set)) = &**inner
                    && *var < summed =>
            {
                vetoed.entry(*var).or_default().extend_from_slice(set.ranges());
            }
            _ => model.factors.push(factor),
        }
    }
    for (var, ranges) in vetoed {
        let vetoes = ValueSet::new(ranges, Vec::new());
        match allowed.get_mut(&var) {
            Some(set) => *set = set.subtract(&vetoes),
            None => model.factors.push(Factor::within(var, vetoes).negated()),
        }
    }
    model.factors.extend(allowed.into_iter().map(|(var, set)| Factor::within(var, set)));
    Ok(())
}

/// Sums out each variable that is in no factor, or in just one that is a `Distinct`, until there is none.
/// Returns, for each, how many values the others take away from it.
fn peel(model: &mut Model, gone: &mut [bool], budget: &Budget) -> Result<Vec<usize>> {
    let scopes: Vec<IdList> = model.factors.iter().map(Factor::scope).collect();
    let mut left: Vec<usize> = scopes.iter().map(IdList::len).collect();
    // How many factors each variable is in, and the exclusive or of their indices, which names the last one.
    let mut uses = vec![(0usize, 0usize); model.vars.len()];
    for (index, scope) in scopes.iter().enumerate() {
        budget.spend(scope.len())?;
        scope.iter().for_each(|&var| uses[var] = (uses[var].0 + 1, uses[var].1 ^ index));
    }
    let mut taken = Vec::new();
    let mut waiting: Vec<VarId> = (0..model.summed).collect();
    while let Some(var) = waiting.pop() {
        budget.tick()?;
        match uses[var] {
            _ if gone[var] || var >= model.summed => {}
            (0, _) => {
                gone[var] = true;
                taken.push(0);
            }
            (1, index) if model.factors[index].as_distinct().is_some() => {
                gone[var] = true;
                left[index] -= 1;
                taken.push(left[index]);
                if left[index] == 1
                    && let Some(&last) = scopes[index].iter().find(|&&other| !gone[other])
                {
                    uses[last] = (uses[last].0 - 1, uses[last].1 ^ index);
                    waiting.push(last);
                }
            }
            _ => {}
        }
    }
    for ((factor, scope), left) in model.factors.iter_mut().zip(scopes).zip(left) {
        if left < scope.len() {
            *factor = Factor::distinct(scope.into_iter().filter(|&var| !gone[var]).collect());
        }
    }
    model.factors.retain(|factor| *factor != Factor::Truth(true));
    Ok(taken)
}

fn split<'a>(model: Model<'a>, budget: &Budget) -> Result<(Vec<Factor>, Vec<Model<'a>>)> {
    let scopes: Vec<IdList> = model.factors.iter().map(Factor::scope).collect();
    let mut sets = DisjointSets::new(model.vars.len());
    for scope in &scopes {
        budget.spend(scope.len())?;
        scope.iter().filter(|&&var| var < model.summed).for_each(|&var| sets.unite(var, scope[0]));
    }
    let mut outside = Vec::new();
    let mut by_root: FxHashMap<VarId, (Vec<VarId>, Vec<Factor>)> = FxHashMap::default();
    for (factor, scope) in model.factors.into_iter().zip(scopes) {
        budget.spend(scope.len())?;
        match scope.first().filter(|&&var| var < model.summed) {
            None => outside.push(factor),
            Some(&var) => {
                let (ids, factors) = by_root.entry(sets.find(var)).or_default();
                ids.extend(scope);
                factors.push(factor);
            }
        }
    }
    let mut parts = Vec::new();
    let mut new_id = vec![0; model.vars.len()];
    for (mut ids, mut factors) in by_root.into_values() {
        budget.spend(ids.len())?;
        ids.sort_unstable();
        ids.dedup();
        ids.iter().enumerate().for_each(|(new, &old)| new_id[old] = new);
        if ids.len() < model.vars.len() {
            factors = factors.iter().map(|factor| factor.renamed(&|var| new_id[var])).collect();
        }
        parts.push(Model {
            vars: ids.iter().map(|&id| model.vars[id].clone()).collect(),
            summed: ids.partition_point(|&id| id < model.summed),
            factors,
            domain: model.domain,
        });
    }
    // Ties go by name, since a hash map's order differs between platforms.
    parts.sort_with(|a, b| (a.vars.len(), &a.vars[0]).cmp(&(b.vars.len(), &b.vars[0])));
    Ok((outside, parts))
}
