//! Chooses a method for one part.
//!
//! A longer search for an order may give a far cheaper plan, and nothing foretells what backtracking will cost.
//! So both are tried in rounds of growing effort, until the best plan costs little more than the next round would.

use num_traits::ToPrimitive;

use super::graphs::hard_core::{self, HardCore};
use super::plan::{Context, Plan, Planner, Portfolio};
use super::{
    cases, extrapolation, graphs, interpolation, matrices, patterns, permutations, substitution, tensors,
    terms, totals,
};
use crate::algebra::{Domain, Expansion, Limit, MathError, Poly, Result};
use crate::budget::{Budget, MethodUsed, with_stack};
use crate::constraint::{Factor, Model};
use crate::count::reduce::sum_by_parts;
use crate::count::search;
use crate::graph::Graph;

/// A plan is taken without asking for others if it costs this much, and this much more for each variable.
const GOOD_ENOUGH: (f64, f64) = (400_000.0, 3000.0);
/// What a search may cost before any plan is made: this much, and this much more for each atom.
const FIRST_TRY: (f64, f64) = (200_000.0, 500.0);
/// What the first search may cost besides where groups use up every value, which suits propagation and makes
/// wide tables.
const FIRST_TRY_OF_A_PUZZLE: f64 = 2e8;
/// What the first try of the hard-core method may cost besides. Nothing foretells how few its states will be.
const FIRST_TRY_OF_A_HARD_CORE: f64 = 2e7;
/// What one method may spend on planning in the first round, how that grows, and how often.
const FIRST_EFFORT: f64 = 1e6;
const GROWTH: f64 = 6.0;
const ROUNDS: i32 = 5;
/// A round is the last if its effort is more than this share of the best plan's cost.
const PLANNING_SHARE: f64 = 0.05;
/// The share of the best plan's cost that a search may take.
const SEARCH_SHARE: f64 = 0.04;

pub struct CountingMethod {
    pub plan: Planner,
    /// Whether it is worth asking again, with more effort allowed.
    gains_by_effort: bool,
}

/// The counting methods. Those that are quick to plan come first, and the first wins a tie.
pub const METHODS: &[CountingMethod] = &[
    CountingMethod { plan: terms::plan, gains_by_effort: false },
    CountingMethod { plan: extrapolation::plan, gains_by_effort: false },
    CountingMethod { plan: totals::plan, gains_by_effort: false },
    CountingMethod { plan: substitution::plan, gains_by_effort: false },
    CountingMethod { plan: graphs::separators::plan, gains_by_effort: false },
    CountingMethod { plan: graphs::join::plan, gains_by_effort: false },
    CountingMethod { plan: graphs::independent::plan, gains_by_effort: false },
    CountingMethod { plan: graphs::twins::plan, gains_by_effort: false },
    CountingMethod { plan: permutations::seating::plan, gains_by_effort: true },
    CountingMethod { plan: permutations::rooks::plan, gains_by_effort: true },
    CountingMethod { plan: tensors::plan, gains_by_effort: true },
    CountingMethod { plan: graphs::sweep::plan, gains_by_effort: true },
    CountingMethod { plan: matrices::plan, gains_by_effort: true },
    CountingMethod { plan: patterns::plan, gains_by_effort: false },
    CountingMethod { plan: cases::plan, gains_by_effort: true },
    CountingMethod { plan: interpolation::plan, gains_by_effort: true },
];

/// The methods that a count can be asked to do without.
pub const METHOD_NAMES: &[&str] = &[
    "bitboards",
    "cases",
    "clique separators",
    "extrapolation",
    "hard core",
    "independent sets",
    "interpolation",
    "joined sides",
    "patterns",
    "rook numbers",
    "running totals",
    "search",
    "seating",
    "substitution",
    "sweep",
    "tensors",
    "terms",
    "transfer matrices",
    "twins",
];

pub fn sum(model: Model, budget: &Budget) -> Result<Expansion> {
    if budget.may_use(graphs::independent::NAME)
        && let Some(sum) = graphs::small::sum(&model, budget)?
    {
        budget.methods().push(MethodUsed { name: graphs::independent::NAME, variables: model.vars.len() });
        return Ok(sum);
    }
    // Methods that take a part to pieces come back here.
    with_stack(|| sum_by_parts(model, &|part| sum_part(part, budget), budget))
}

/// Returns the colourings of a graph.
pub fn colourings(graph: &Graph, domain: &Domain, budget: &Budget) -> Result<Poly> {
    let edges = graph.edges.iter().map(|edge| &edge[..]);
    if graph.looped_vertex().is_some() {
        return Ok(Poly::zero());
    } else if let Some(count) = graphs::small::colourings(graph.order(), edges, domain, budget)? {
        return Ok(count);
    }
    let model = Model {
        vars: graph.vertices.clone(),
        summed: graph.order(),
        factors: edge_constraints(graph),
        domain,
    };
    Ok(sum(model, budget)?.as_poly().unwrap_or_default())
}

pub fn edge_constraints(graph: &Graph) -> Vec<Factor> {
    graph.multiplicities().into_iter().map(|(edge, _)| Factor::distinct(edge[..].into())).collect()
}

/// The portfolio of [`METHODS`] and search.
pub struct AllMethods;

impl Portfolio for AllMethods {
    fn sum(&self, model: Model, budget: &Budget) -> Result<Expansion> {
        sum(model, budget)
    }

    fn cost(&self, part: &Model, context: Context, budget: &Budget) -> Result<Option<f64>> {
        Ok(cheapest(METHODS.iter(), part, context, budget)?.map(|plan| plan.cost))
    }
}

fn sum_part(part: &Model, budget: &Budget) -> Result<Expansion> {
    let note = |name| budget.methods().push(MethodUsed { name, variables: part.vars.len() });
    let hard_core = HardCore::of(part, budget)?.filter(|_| budget.may_use(hard_core::NAME));
    let mut searched = 0.0;
    let mut search = |allowance: f64| -> Result<Option<Expansion>> {
        if allowance <= 2.0 * searched {
            return Ok(None);
        }
        searched = allowance;
        Ok(match &hard_core {
            Some(graph) => graph.sum(allowance, budget)?.inspect(|_| note(hard_core::NAME)),
            None if !budget.may_use("search") => None,
            None => search::sum(part, allowance, budget)?.inspect(|_| note("search")),
        })
    };
    let is_for_search = is_puzzle(part) && !permutations::suits(part, budget)?;
    let head_start = match hard_core {
        Some(_) => FIRST_TRY_OF_A_HARD_CORE,
        None if is_for_search => FIRST_TRY_OF_A_PUZZLE,
        None => 0.0,
    };
    if let Some(sum) = search(FIRST_TRY.0 + FIRST_TRY.1 * part.size() as f64 + head_start)? {
        return Ok(sum);
    }
    let mut best = None;
    for round in 0..ROUNDS {
        let effort = FIRST_EFFORT * GROWTH.powi(round);
        let methods = METHODS.iter().filter(|method| round == 0 || method.gains_by_effort);
        best = cheapest(
            methods,
            part,
            Context { to_beat: cost(&best), effort, portfolio: &AllMethods },
            budget,
        )?
        .or(best);
        let is_last = round + 1 == ROUNDS || effort > PLANNING_SHARE * cost(&best);
        let longest = if is_last { f64::INFINITY } else { GROWTH * effort };
        if let Some(sum) = search(longest.min(SEARCH_SHARE * cost(&best)))? {
            return Ok(sum);
        }
        if is_last {
            break;
        }
    }
    let plan = best.ok_or(MathError::TooLarge(Limit::PAIRS))?;
    note(plan.name);
    (plan.run)()
}

fn cost(plan: &Option<Plan>) -> f64 {
    plan.as_ref().map_or(f64::INFINITY, |plan| plan.cost)
}

/// The cheapest plan that beats the context. Where there is nothing to beat, even an endless one will do.
fn cheapest<'a>(
    methods: impl Iterator<Item = &'static CountingMethod>,
    part: &'a Model<'a>,
    mut context: Context,
    budget: &'a Budget,
) -> Result<Option<Plan<'a>>> {
    let mut best = None;
    for method in methods {
        let wins = |plan: &Plan| plan.cost < context.to_beat || context.to_beat.is_infinite();
        if let Some(plan) =
            (method.plan)(part, context, budget)?.filter(|plan| wins(plan) && budget.may_use(plan.name))
        {
            context.to_beat = plan.cost;
            best = Some(plan);
            if context.to_beat <= GOOD_ENOUGH.0 + GOOD_ENOUGH.1 * part.vars.len() as f64 {
                break;
            }
        }
    }
    Ok(best)
}

/// Whether the groups that use up every value have a member for every variable, and k is more than a graph's few.
fn is_puzzle(part: &Model) -> bool {
    let k = part.domain.size().and_then(|k| k.to_usize()).filter(|&k| k > 3);
    let sizes = part.factors.iter().filter_map(|factor| Some(factor.as_distinct()?.len()));
    sizes.filter(|&size| Some(size) == k).sum::<usize>() >= part.vars.len()
}
