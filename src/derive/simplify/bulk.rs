//! Simplifies a line too long for a board, by the same laws. A pass applies them all, and a value that
//! becomes known spreads through its product at once, so the work stays near the length of the line.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::context::{Claims, Context};
use super::edit::Draft;
use super::laws::{LAWS, is_entered};
use crate::algebra::{Expr, Node, Result, ValueSet, Var};
use crate::derive::rewrite::flatten;
use crate::derive::written::gathered;

pub fn simplify(expr: &Expr, context: &mut Context) -> Result<Expr> {
    let mut line = gathered(expr);
    while let Some(changed) = pass(&line, context)? {
        let changed = gathered(&flatten(&changed, context.budget)?);
        if std::mem::replace(&mut line, changed) == line {
            break;
        }
    }
    Ok(line)
}

/// `None` if nothing changes. Terms are simplified before they are compared, and factors are merged first.
fn pass(expr: &Expr, context: &mut Context) -> Result<Option<Expr>> {
    if let Node::Sum(_) = expr.node() {
        let inner = pass_inside(expr, context)?;
        return Ok(exhaust(inner.as_ref().unwrap_or(expr), context)?.or(inner));
    }
    let outer = exhaust(expr, context)?;
    Ok(match pass_inside(outer.as_ref().unwrap_or(expr), context)? {
        Some(inner) => exhaust(&inner, context)?.or(Some(inner)),
        None => outer,
    })
}

/// Applies laws to the node itself until none applies.
fn exhaust(expr: &Expr, context: &mut Context) -> Result<Option<Expr>> {
    let mut changed = None;
    'node: loop {
        let node = changed.as_ref().unwrap_or(expr);
        context.budget.spend(node.size() as usize)?;
        for law in LAWS {
            let edits = (law.edits)(node, context)?;
            if !edits.is_empty() {
                let mut draft = Draft::new(node);
                edits.iter().for_each(|edit| draft.apply(edit));
                changed = Some(draft.expr());
                continue 'node;
            }
        }
        return Ok(changed);
    }
}

fn pass_inside(parent: &Expr, context: &mut Context) -> Result<Option<Expr>> {
    if !is_entered(parent) {
        return Ok(None);
    }
    context.inside(parent, |context, claims| {
        let mut children: Vec<(Expr, Claims)> =
            parent.node().children().cloned().zip(claims.iter().cloned()).collect();
        let (mut waiting, mut watchers, mut draft) = (VecDeque::from_iter(0..children.len()), None, None);
        while let Some(i) = waiting.pop_front() {
            let (child, own) = &mut children[i];
            context.withdraw(own);
            let Some(new) = pass(child, context)? else {
                context.restore(own);
                continue;
            };
            draft.get_or_insert_with(|| Draft::new(parent)).replace(i, &new);
            *own = if let Node::Product(_) = parent.node() { context.assume(&new, true) } else { 0..0 };
            let fixed = new.as_delta().filter(|ekd| ekd.set.as_ref().is_some_and(ValueSet::is_single));
            for var in fixed.iter().filter(|_| own.start < own.end).flat_map(|ekd| &ekd.vars) {
                waiting
                    .extend(watchers.get_or_insert_with(|| holders(parent)).remove(var).unwrap_or_default());
            }
            *child = new;
        }
        Ok(draft.as_ref().map(Draft::expr))
    })
}

/// The factors that have each variable.
fn holders(product: &Expr) -> FxHashMap<Var, Vec<usize>> {
    let mut holders = FxHashMap::<Var, Vec<usize>>::default();
    for (i, factor) in product.factors().iter().enumerate() {
        factor.variables().into_iter().for_each(|var| holders.entry(var).or_default().push(i));
    }
    holders
}
