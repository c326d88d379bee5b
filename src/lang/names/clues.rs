//! The clues of a product: its factors, by name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Bound, Clue, Definition, Formula, Lowering, Name, Object, Symbolic};
use crate::algebra::{Expr, Limit, Node};
use crate::lang::error::{At, ErrorKind, Result};
use crate::syntax::{Form, Span};

impl<'a> Lowering<'a> {
    /// The name of the product itself is always opened up.
    pub fn clues(&mut self, product: &'a Formula) -> Result<Vec<Clue>> {
        if let Some(definition) = self.named(product)
            && matches!(
                definition.body.form,
                Form::Product(_)
                    | Form::Name(_)
                    | Form::Call(
                        Bound::Computed(_) | Bound::Call(..) | Bound::Symbolic(Symbolic::Product, _)
                    )
            )
        {
            return self.enter(definition, product.span, |inside| inside.clues(&definition.body));
        }
        let mut clues = Vec::new();
        self.gather(product, &mut clues)?;
        Ok(clues)
    }

    fn gather(&mut self, formula: &'a Formula, clues: &mut Vec<Clue>) -> Result<()> {
        let span = formula.span;
        match &formula.form {
            Form::Product(factors) => factors.iter().try_for_each(|factor| self.gather(factor, clues))?,
            Form::Name(name) if let Some(definition) = self.lookup(name) => {
                let is_earlier =
                    self.scope.get(name).is_none_or(|current| !std::ptr::eq(&**current, definition));
                if is_earlier || self.enter(definition, span, |inside| inside.is_group(definition))? {
                    self.enter(definition, span, |inside| inside.gather(&definition.body, clues))?;
                } else {
                    let (description, expr) = (definition.description.clone(), self.expr(formula)?);
                    let only_words_values = expr.is_arithmetic() && definition.is_category();
                    clues.extend((!only_words_values).then(|| Clue {
                        name: Some(name.clone()),
                        description,
                        expr,
                    }));
                }
            }
            Form::Call(Bound::Computed(computed)) if let Some(kept) = &computed.clues => {
                self.expr(formula)?;
                for clue in kept {
                    clues.push(Clue { expr: self.renamed(computed, &clue.expr).at(span)?, ..clue.clone() });
                }
            }
            Form::Call(Bound::Symbolic(Symbolic::Without, arguments))
                if let [whole, parts @ ..] = &arguments[..] =>
            {
                let kept = self.clues(whole)?;
                kept.iter().for_each(|clue| self.unwritten.extend(clue.expr.variables()));
                let listed = |part: &'a Formula| match &part.form {
                    Form::Braces(members) => members.as_slice(),
                    _ => std::slice::from_ref(part),
                };
                let mut unwanted = Vec::new();
                for part in parts.iter().flat_map(listed) {
                    let mut some = Vec::new();
                    self.gather(part, &mut some)?;
                    unwanted.extend(some.into_iter().map(|clue| (clue, part.span)));
                }
                clues.extend(self.less(kept, &unwanted, span)?);
            }
            _ => {
                let expr = self.expr(formula)?;
                let factors = expr.factors().iter().filter(|factor| **factor != Expr::one());
                clues.extend(factors.map(|factor| Clue {
                    name: None,
                    description: None,
                    expr: factor.clone(),
                }));
            }
        }
        Limit::PARTS.check(clues.len()).at(span)
    }

    /// Whether a name stands for several clues rather than one.
    fn is_group(&mut self, definition: &'a Definition) -> Result<bool> {
        let mut waiting = vec![&definition.body];
        while let Some(factor) = waiting.pop() {
            match &factor.form {
                Form::Product(factors) => waiting.extend(factors),
                Form::Call(Bound::Symbolic(Symbolic::Without, _)) => return Ok(true),
                Form::Call(Bound::Computed(computed)) if computed.clues.is_some() => return Ok(true),
                Form::Name(name) if let Some(named) = self.lookup(name) => {
                    let is_alias = std::ptr::eq(factor, &definition.body);
                    let opens = match self.meaning(named, factor.span)?.object {
                        _ if is_alias => self.enter(named, factor.span, |inside| inside.is_group(named))?,
                        Object::Expr(expr) => !expr.is_arithmetic(),
                        _ => false,
                    };
                    if opens {
                        return Ok(true);
                    }
                }
                _ => {}
            }
        }
        Ok(false)
    }

    /// Takes out each clue of such a name, or else each of its factors wherever it stands.
    fn less(&self, clues: Vec<Clue>, unwanted: &[(Clue, Span)], span: Span) -> Result<Vec<Clue>> {
        let names: FxHashSet<Name> = clues.iter().filter_map(|clue| clue.name.clone()).collect();
        let (by_name, by_factor): (Vec<_>, Vec<_>) = unwanted
            .iter()
            .partition(|(clue, _)| clue.name.as_ref().is_some_and(|name| names.contains(name)));
        let names: FxHashSet<_> = by_name.iter().map(|(clue, _)| &clue.name).collect();
        let factors = by_factor.iter().flat_map(|(clue, _)| clue.expr.factors());
        let mut found: FxHashMap<Expr, bool> = factors.map(|factor| (tidied(factor), false)).collect();
        let mut kept = Vec::new();
        for clue in clues {
            self.budget.spend(clue.expr.size() as usize).at(span)?;
            let stays = |factor: &&Expr| {
                found.is_empty() || found.get_mut(&tidied(factor)).map(|found| *found = true).is_none()
            };
            let left: Vec<Expr> = clue.expr.factors().iter().filter(stays).cloned().collect();
            if !left.is_empty() && !names.contains(&clue.name) {
                kept.push(Clue { expr: Expr::product(left), ..clue });
            }
        }
        let is_missing = |factor| !found[&tidied(factor)];
        match by_factor.iter().find(|(clue, _)| clue.expr.factors().iter().any(is_missing)) {
            Some((clue, span)) => Err(ErrorKind::NoSuchClue(clue.name.clone()).at(*span)),
            None => Ok(kept),
        }
    }
}

/// The same for two factors that differ only in the order of a δ's or a `Distinct`'s variables.
fn tidied(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Delta(ekd, _) => Expr::delta(ekd.clone().tidy()),
        Node::Distinct(operands) => {
            let mut sorted = operands.clone();
            sorted.sort_by(|a, b| a.as_var().cmp(&b.as_var()));
            Expr::new(Node::Distinct(sorted))
        }
        other => {
            let Ok(node) = other.try_map(|part| Ok::<_, std::convert::Infallible>(tidied(part)));
            Expr::new(node)
        }
    }
}
