//! `Category` and `Scale`: rules with words for their items.

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::{Bound, Definition, Formula, Lowering, Name, Object, Symbolic};
use crate::algebra::{Expr, Limit, NamedScale, Node, Operand};
use crate::lang::error::{At, ErrorKind, Result};
use crate::notation::Phrases;
use crate::syntax::{Form, Span};

#[derive(Debug, Clone)]
pub struct Category {
    /// The name that it is the whole definition of.
    pub title: Option<Name>,
    /// All variables, or else the values themselves.
    pub items: Vec<Operand>,
    pub scale: Option<NamedScale>,
    pub phrases: Phrases,
}

impl Category {
    pub fn is_of_values(&self) -> bool {
        self.items.iter().all(|item| item.as_var().is_none())
    }

    /// The rule that its items all differ.
    pub fn expr(&self) -> Expr {
        if self.is_of_values() { Expr::one() } else { Expr::new(Node::Distinct(self.items.clone())) }
    }
}

impl<'a> Lowering<'a> {
    /// Reads a call of `Category` or `Scale`.
    pub(super) fn category(&mut self, call: &'a Formula) -> Result<Category> {
        let misuse = |problem, usage| Err(ErrorKind::Usage { problem, usage }.at(call.span));
        let Form::Call(Bound::Symbolic(function, arguments)) = &call.form else {
            return misuse("a category belongs here", "Category(Cat, Dog, Eel)");
        };
        let title = self.within.filter(|within| std::ptr::eq(&within.body, call)).map(|own| own.name.clone());
        let (mut items, mut phrases) = (Vec::new(), Phrases::default());
        for argument in arguments {
            self.comparing(false, |inside| inside.item_or_phrase(argument, &mut items, &mut phrases))?;
        }
        let mut seen = FxHashSet::default();
        if let Some(repeated) = items.iter().find(|item| !seen.insert(*item)) {
            return Err(ErrorKind::Repeated(self.printer().operand(repeated).text()).at(call.span));
        }
        let numbers: Vec<i64> = items.iter().filter_map(Operand::as_value).collect();
        let (is_scale, domain) = (*function == Symbolic::Scale, self.scope.domain());
        if let Some(k) = domain.size().filter(|k| *k != BigInt::from(items.len())) {
            return Err(ErrorKind::WrongLength { is_scale, given: items.len(), k }.at(call.span));
        }
        let are_all_values = || {
            numbers.len() == items.len() && numbers.iter().all(|&number| domain.nameable().contains(number))
        };
        let scale = match &title {
            _ if items.is_empty() => {
                return misuse("there are no items", "Category(Cat, Dog, \"the {} owner\")");
            }
            _ if !is_scale && (numbers.is_empty() || are_all_values()) => None,
            _ if !is_scale => {
                return misuse(
                    "a category lists variables, or else just the values",
                    "Category(Cat, Dog, Eel)  or for other numbers  Price = Scale(4, 6, 8)",
                );
            }
            _ if numbers.len() < items.len() => {
                return misuse(
                    "a scale lists whole numbers",
                    "Scale(4, 6, 8)  or for names  Category(Cat, Dog)",
                );
            }
            Some(name) => Some(NamedScale { name: name.clone(), numbers }),
            None => return misuse("a scale needs a name of its own", "Price = Scale(4, 6, 8)"),
        };
        if let Some(scale) = &scale {
            items = scale.numbers.iter().map(|&number| Operand::Var(scale.variable(number))).collect();
        }
        Ok(Category { title, items, scale, phrases })
    }

    fn item_or_phrase(
        &mut self,
        argument: &'a Formula,
        items: &mut Vec<Operand>,
        phrases: &mut Phrases,
    ) -> Result<()> {
        let may_be_other = match argument.form {
            Form::Text(_) | Form::Local(_) => true,
            Form::Name(_) => self.named(argument).is_some(),
            Form::Range(_) => self.ends(argument)?.is_none(),
            _ => false,
        };
        match may_be_other.then(|| self.apart(|apart| apart.object(argument))).transpose()? {
            Some((Object::Text(phrase), _)) => {
                phrases.add(phrase).map_err(|fault| ErrorKind::Phrase(fault).at(argument.span))
            }
            Some((Object::Set(set), _)) if set.symbols().is_empty() => {
                Limit::LISTED_VALUES.check(set.len()).at(argument.span)?;
                items.extend(set.ints().map(Operand::Value));
                Limit::LISTED_VALUES.check(items.len()).at(argument.span)
            }
            _ => self.operands(argument, items),
        }
    }

    /// The scale that a name is defined as, if it is one.
    pub(super) fn scale(&mut self, name: &str, span: Span) -> Result<Option<NamedScale>> {
        let Some(definition) = self.lookup(name).filter(|definition| definition.is_scale()) else {
            return Ok(None);
        };
        self.meaning(definition, span)?;
        Ok(self.enter(definition, span, |inside| inside.category(&definition.body))?.scale)
    }

    /// `Price(x)`
    pub(super) fn reading(
        &mut self,
        scale: &NamedScale,
        arguments: &'a [Formula],
        span: Span,
    ) -> Result<Expr> {
        let fault = || ErrorKind::NotAReading(scale.name.clone()).at(span);
        let ([argument], mut operands) = (arguments, Vec::new()) else { return Err(fault()) };
        match self.comparing(false, |inside| inside.operands(argument, &mut operands)) {
            Err(error) if matches!(*error.kind, ErrorKind::Wanted { .. }) => return Err(fault()),
            read => read?,
        }
        match &operands[..] {
            [Operand::Value(value)] if !self.scope.domain().nameable().contains(*value) => Err(fault()),
            [of] => Ok(scale.reading(of)),
            _ => Err(fault()),
        }
    }

    /// The categories that a formula uses, through any names. One that depends on a bound name is left out.
    pub fn categories(&mut self, formula: &'a Formula) -> Result<Vec<Category>> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut waiting: Vec<Option<&'a Definition>> = vec![None];
        while let Some(within) = waiting.pop() {
            self.budget.tick().at(formula.span)?;
            let (mut calls, mut used) = (Vec::new(), Vec::new());
            within.map_or(formula, |definition| &definition.body).walk(&mut |part| match &part.form {
                Form::Call(Bound::Symbolic(Symbolic::Category | Symbolic::Scale, _)) => calls.push(part),
                _ => used.extend(part.own_mentions()),
            });
            let outer = std::mem::replace(&mut self.within, within);
            found.extend(calls.into_iter().filter_map(|call| self.category(call).ok()));
            let definitions = used.into_iter().rev().filter_map(|name| self.lookup(name));
            waiting.extend(definitions.filter(|&definition| seen.insert(&raw const *definition)).map(Some));
            self.within = outer;
        }
        Ok(found)
    }
}
