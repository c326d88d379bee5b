//! Finds the large groups of variables that all differ, however they were written.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::factor::Factor;
use super::ids::{IdList, VarId};
use crate::algebra::{Expr, Node, Operand, Result, Var};
use crate::budget::Budget;
use crate::graph::edge_ends;

/// An all-different constraint: variables that all differ, with the indices of the factors that say so.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AllDifferent {
    pub vars: Vec<Var>,
    pub factors: Vec<usize>,
}

/// Returns maximal groups that cover, in written order, each factor that says only that some variables differ.
pub fn all_different_groups(factors: &[Expr], budget: &Budget) -> Result<Vec<AllDifferent>> {
    let mut written = Vec::new();
    let mut owners = Vec::new();
    for (index, factor) in factors.iter().enumerate() {
        budget.spend(factor.size() as usize)?;
        if push_differing(factor, &mut written).is_none() {
            written.truncate(owners.len());
        }
        owners.resize(written.len(), index);
    }
    if written.len() < 2 {
        let group = |(vars, owner): (Vec<&Var>, _)| AllDifferent {
            vars: vars.into_iter().cloned().collect(),
            factors: vec![owner],
        };
        return Ok(written.into_iter().zip(owners).map(group).collect());
    }
    let mut ids = FxHashMap::default();
    let mut vars = Vec::new();
    let mut id = |var| {
        *ids.entry(var).or_insert_with(|| {
            vars.push(var);
            vars.len() - 1
        })
    };
    let given: Vec<IdList> =
        written.into_iter().map(|group| group.into_iter().map(&mut id).collect()).collect();
    let given: Vec<&[VarId]> = given.iter().map(IdList::as_slice).collect();
    let group = |mut clique: Clique| {
        clique.covers.sort_unstable();
        let mut factors: Vec<usize> = clique.covers.iter().map(|&at| owners[at]).collect();
        factors.dedup();
        AllDifferent { vars: clique.members.iter().map(|&id| vars[id].clone()).collect(), factors }
    };
    Ok(cover(vars.len(), &given, budget)?.into_iter().map(group).collect())
}

/// Appends the groups that `expr` says all differ. Returns `None` if it says anything else.
fn push_differing<'a>(expr: &'a Expr, groups: &mut Vec<Vec<&'a Var>>) -> Option<()> {
    let group: Vec<&Var> = match expr.node() {
        Node::Product(factors) => {
            return factors.iter().try_for_each(|factor| push_differing(factor, groups));
        }
        Node::Distinct(operands) => operands.iter().map(Operand::as_var).collect::<Option<_>>()?,
        _ => edge_ends(expr)?.to_vec(),
    };
    let all_differ = match group[..] {
        [] => false,
        [a, b] => a != b,
        _ => FxHashSet::from_iter(&group).len() == group.len(),
    };
    all_differ.then(|| groups.push(group))
}

/// Returns the same product, with its `Distinct` factors joined into maximal ones.
pub fn with_maximal_groups<'a>(
    vars: usize,
    factors: &'a [Factor],
    budget: &Budget,
) -> Result<Vec<Cow<'a, Factor>>> {
    let given: Vec<&[VarId]> = factors.iter().filter_map(Factor::as_distinct).collect();
    let cliques = cover(vars, &given, budget)?.into_iter().map(|c| Cow::Owned(Factor::distinct(c.members)));
    Ok(cliques.chain(factors.iter().filter(|f| f.as_distinct().is_none()).map(Cow::Borrowed)).collect())
}

struct Clique {
    members: IdList,
    /// The given groups that lie inside it.
    covers: IdList,
}

/// Grows each given group that no earlier clique covers.
fn cover(vars: usize, given: &[&[VarId]], budget: &Budget) -> Result<Vec<Clique>> {
    let graph = DifferenceGraph::new(vars, given, budget)?;
    let mut covered = vec![false; given.len()];
    // The last seed for which each variable was tried or taken, and each group was looked at.
    let mut tried = vec![usize::MAX; vars];
    let mut taken = vec![usize::MAX; vars];
    let mut looked_at = vec![usize::MAX; given.len()];
    let mut cliques = Vec::new();
    for (seed, &group) in given.iter().enumerate() {
        if covered[seed] {
            continue;
        }
        let mut members = IdList::from_slice(group);
        for &var in members.iter() {
            tried[var] = seed;
        }
        let Some(&quietest) = group.iter().min_by_key(|&&var| graph.degrees[var]) else { continue };
        // Neighbours by groups that are not yet covered go first, which keeps the cover small.
        for old in [false, true] {
            for &other in graph.groups_of[quietest].iter().filter(|&&other| covered[other] == old) {
                for &var in given[other] {
                    if std::mem::replace(&mut tried[var], seed) != seed {
                        budget.spend(members.len())?;
                        if members.iter().all(|&member| graph.adjacent(var, member)) {
                            members.push(var);
                        }
                    }
                }
            }
        }
        for &var in members.iter() {
            taken[var] = seed;
        }
        // A group inside has a member besides the busiest, so a hub's long list is never read.
        let busiest =
            members.iter().copied().max_by_key(|&var| graph.degrees[var]).filter(|_| members.len() > 1);
        let mut covers = IdList::new();
        for &var in members.iter().filter(|&&var| Some(var) != busiest) {
            budget.spend(graph.groups_of[var].len())?;
            for &other in &graph.groups_of[var] {
                let is_new = std::mem::replace(&mut looked_at[other], seed) != seed;
                if is_new && given[other].iter().all(|&var| taken[var] == seed) {
                    covered[other] = true;
                    covers.push(other);
                }
            }
        }
        cliques.push(Clique { members, covers });
    }
    Ok(cliques)
}

/// Which variables differ. A large group is never written out as pairs.
struct DifferenceGraph {
    groups_of: Vec<IdList>,
    large_groups_of: Vec<IdList>,
    pairs: FxHashSet<(VarId, VarId)>,
    degrees: Vec<usize>,
}

impl DifferenceGraph {
    fn new(vars: usize, given: &[&[VarId]], budget: &Budget) -> Result<Self> {
        let lists = || vec![IdList::new(); vars];
        let pairs = FxHashSet::with_capacity_and_hasher(given.len(), Default::default());
        let mut graph = Self { groups_of: lists(), large_groups_of: lists(), pairs, degrees: vec![0; vars] };
        for (index, &group) in given.iter().enumerate() {
            budget.spend(group.len())?;
            for &var in group {
                graph.groups_of[var].push(index);
                graph.degrees[var] += group.len() - 1;
            }
            match *group {
                [a, b] => drop(graph.pairs.insert((a.min(b), a.max(b)))),
                _ => {
                    for &var in group {
                        graph.large_groups_of[var].push(index);
                    }
                }
            }
        }
        Ok(graph)
    }

    fn adjacent(&self, a: VarId, b: VarId) -> bool {
        self.pairs.contains(&(a.min(b), a.max(b)))
            || self.large_groups_of[a].iter().any(|g| self.large_groups_of[b].binary_search(g).is_ok())
    }
}
