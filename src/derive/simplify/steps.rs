//! Simplifies as on a board: each step is the first law that applies, at every place where it does.

use super::context::Context;
use super::laws::{LAWS, Law, is_entered};
use crate::algebra::{Expr, Result};
use crate::derive::parts::flatten;
use crate::derive::rewrite::Rewrites;
use crate::derive::rule::Rule;
use crate::derive::tracer::Tracer;
use crate::derive::written::gathered;

pub fn take_steps(tracer: &mut Tracer, context: &mut Context) -> Result<()> {
    'line: while tracer.is_open() {
        let line = tracer.line().clone();
        for law in LAWS {
            let rewrites = Searcher { law, rule: None }.visit(&line, context)?;
            if rewrites.is_empty() {
                continue;
            }
            tracer.apply_all(rewrites)?;
            tracer.put_in_order(gathered(&flatten(tracer.line(), context.budget)?))?;
            if *tracer.line() != line {
                continue 'line;
            }
        }
        break;
    }
    Ok(())
}

/// A searcher finds where one law applies under the first name that it goes by, from the left and outermost
/// first.
struct Searcher<'a> {
    law: &'a Law,
    rule: Option<Rule>,
}

impl Searcher<'_> {
    fn visit(&mut self, expr: &Expr, context: &mut Context) -> Rewrites {
        context.budget.tick()?;
        let mut rewrites = (self.law.rewrites)(expr, context)?;
        rewrites.retain(|rewrite| rewrite.rule == *self.rule.get_or_insert(rewrite.rule));
        if !rewrites.is_empty() {
            return Ok(rewrites);
        }
        if !is_entered(expr) {
            return Ok(Vec::new());
        }
        let reads_context = self.law.reads_context;
        let visit_children = |context: &mut Context, claims: &[_]| {
            let mut found = Vec::new();
            for (i, (child, own)) in expr.node().children().zip(claims).enumerate() {
                context.withdraw(own);
                let inner = self.visit(child, context)?;
                if inner.is_empty() {
                    context.restore(own);
                }
                found.extend(inner.into_iter().map(|rewrite| rewrite.inside(i)));
            }
            Ok(found)
        };
        if reads_context {
            context.inside(expr, visit_children)
        } else {
            context.supposing(expr.node().children().map(|child| (child, None)), visit_children)
        }
    }
}
