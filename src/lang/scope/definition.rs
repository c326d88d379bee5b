//! A name with its formula, and what `Values` declared.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::{Formula, Lambda, Resolved};
use crate::algebra::{Domain, Expr, Poly, Sign, Symbol};
use crate::lang::value::{Constant, Name};
use crate::notation::quote_if_needed;
use crate::syntax::{Form, Span, Tree};

#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    /// The body holds a constant in place of each part that computes.
    pub body: Formula,
    /// This is what the name meant before, where the body uses it, as in `P = P * Clue4`.
    pub earlier: Option<Arc<Definition>>,
    /// The source is the body as it was typed.
    pub source: Arc<str>,
    pub description: Option<Arc<str>>,
    /// Later definitions have higher numbers.
    pub serial: u64,
}

/// An alias is a body that is just a σ or a number, so that its name can stand for it in output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alias {
    Sigma(u64),
    Int(i64),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Declaration {
    pub domain: Domain,
    /// These are the names of the values 1, 2, …, where they were given any.
    pub names: Vec<Name>,
}

impl Definition {
    /// Makes what `Symbols` makes of a name, which then stands for the polynomial that is just that symbol.
    pub fn of_symbol(name: Name, span: Span, serial: u64) -> Self {
        let itself = Expr::poly(Poly::symbol(Symbol::Named(name.clone())));
        let body = Formula { form: Form::Call(Resolved::Constant(Constant::of_stored(itself.into()))), span };
        Self { source: quote_if_needed(&name).into(), name, body, earlier: None, description: None, serial }
    }

    pub fn is_symbol(&self) -> bool {
        let kept = self.body.as_constant().and_then(|constant| constant.value().as_expression());
        let symbol = kept.and_then(|expression| expression.expr().as_poly()?.as_symbol());
        symbol.is_some_and(|symbol| *symbol.name() == *self.name)
    }

    /// Returns the statement that defines it, given the text of its body.
    pub fn statement(&self, body: &str) -> String {
        if self.is_symbol() {
            format!("Symbols {}", self.head())
        } else {
            format!("{} = {body}", self.head())
        }
    }

    /// Iterates over this definition and those that it builds on, latest first.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |definition| definition.earlier.as_deref())
    }

    pub fn function(&self) -> Option<&Arc<Lambda>> {
        match &self.body.form {
            Form::Call(Resolved::Function(function)) => Some(function),
            _ => None,
        }
    }

    /// Returns what stands before its `=`.
    pub fn head(&self) -> String {
        self.function().map_or_else(|| quote_if_needed(&self.name).into_owned(), |function| function.head())
    }

    pub fn alias(&self) -> Option<Alias> {
        match &self.body.form {
            Form::Sigma(n) => Some(Alias::Sigma(*n)),
            Form::Int(n) => n.to_i64().map(Alias::Int),
            Form::Sum(terms) => match terms.as_slice() {
                [(Sign::Minus, Tree { form: Form::Int(n), .. })] => (-n).to_i64().map(Alias::Int),
                _ => None,
            },
            _ => None,
        }
    }
}

/// A product built line by line is a chain too long to drop by recursion.
impl Drop for Definition {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut definition) = next.and_then(Arc::into_inner) {
            next = definition.earlier.take();
        }
    }
}
