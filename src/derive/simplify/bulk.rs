//! Simplifies a line too long for a board, by the same laws. A pass applies them all, and a value that
//! becomes known spreads through its product at once, so the work stays near the length of the line.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::context::{Claims, Context};
use super::laws::{LAWS, is_entered};
use crate::algebra::{Ekd, Expr, Node, Result, Var};
use crate::derive::parts::flatten;
use crate::derive::rewrite::{apply_all, with_children};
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

/// Simplifies each part once, or returns `None` if nothing changes. Terms are simplified before they are
/// compared, and factors are merged first.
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
            let rewrites = (law.rewrites)(node, context)?;
            if !rewrites.is_empty() {
                changed = Some(apply_all(&rewrites, node));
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
        let mut waiting = VecDeque::from_iter(0..children.len());
        let mut watchers = None;
        let mut has_changed = false;
        while let Some(i) = waiting.pop_front() {
            let (child, own) = &mut children[i];
            context.withdraw(own);
            let Some(new) = pass(child, context)? else {
                context.restore(own);
                continue;
            };
            *own = if let Node::Product(_) = parent.node() { context.assume(&new, true) } else { 0..0 };
            if let Some(Ekd { vars, set: Some(set) }) = new.as_delta()
                && set.is_single()
                && own.start < own.end
            {
                let watchers = watchers.get_or_insert_with(|| holders(parent));
                for var in vars {
                    waiting.extend(watchers.remove(var).unwrap_or_default());
                }
            }
            *child = new;
            has_changed = true;
        }
        Ok(has_changed.then(|| with_children(parent, children.into_iter().map(|(child, _)| child))))
    })
}

/// Returns the factors that have each variable.
fn holders(product: &Expr) -> FxHashMap<Var, Vec<usize>> {
    let mut holders = FxHashMap::<Var, Vec<usize>>::default();
    for (i, factor) in product.factors().iter().enumerate() {
        for var in factor.variables() {
            holders.entry(var).or_default().push(i);
        }
    }
    holders
}
