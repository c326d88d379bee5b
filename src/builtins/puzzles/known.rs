//! Reads expressions as marks in a grid, such as those of `:hint P, known = FACTS`.

use crate::algebra::{Expr, Node, Var, members};
use crate::builtins::wording::as_fact;
use crate::lang::{ErrorKind, Evaluator, Result};
use crate::puzzle::{Fact, GridLayout};
use crate::syntax::Syntax;

pub fn known_facts(eval: &mut Evaluator, written: &Syntax, layout: &GridLayout) -> Result<Vec<Fact>> {
    let subject = eval.read(written, |argument, eval| argument.subject(eval))?;
    if let Some(stranger) = subject.vars.iter().find(|var| layout.item_of(var).is_none()) {
        return Err(ErrorKind::NotInPuzzle(eval.printer().plain_name(stranger)).at(written.span));
    }
    let (mut facts, mut waiting) = (Vec::new(), vec![&subject.expr]);
    while let Some(factor) = waiting.pop() {
        match factor.node() {
            Node::Product(factors) => waiting.extend(factors.iter().rev()),
            _ => facts.extend(marks(factor, layout).ok_or_else(|| ErrorKind::NotAMark.at(written.span))?),
        }
    }
    Ok(facts)
}

/// What a factor writes into a grid. `None` where a grid cannot say it.
pub fn marks(factor: &Expr, layout: &GridLayout) -> Option<Vec<Fact>> {
    if *factor == Expr::one() {
        return Some(Vec::new());
    }
    if let Some((a, b, same)) = as_fact(factor)
        && let Some((a, b)) = layout.place_of(&a).zip(layout.place_of(&b)).filter(|(a, b)| a != b)
    {
        return Some(vec![Fact::new(a, b, same)]);
    }
    let (ekd, holds) = match factor.as_complement() {
        Some(denied) => (denied.as_delta()?.clone().tidy(), false),
        None => (factor.as_delta()?.clone().tidy(), true),
    };
    let items = ekd.vars.iter().map(|var: &Var| layout.item_of(var)).collect::<Option<Vec<_>>>()?;
    let (&first, others) = items.split_first()?;
    let values = ekd.set.as_ref().map(|set| layout.items_of(set));
    let with = |items, same| members(items).map(move |item| Fact::new(first, item, same));
    let linked = others.iter().map(|&other| Fact::new(first, other, holds));
    match (holds, others.len(), values) {
        (true, _, None) | (false, 1, None) => Some(linked.collect()),
        (true, _, Some(one)) if one.count_ones() == 1 => Some(linked.chain(with(one, true)).collect()),
        (true, _, Some(some)) => Some(linked.chain(with(layout.values & !some, false)).collect()),
        (false, 0, Some(denied)) => Some(with(denied, false).collect()),
        (false, ..) => None,
    }
}
