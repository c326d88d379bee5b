//! The clues of a product, which are its factors by name.

use std::sync::Arc;

use super::Name;
use super::expression::{Expression, Label, Notes, Shape, Style};
use crate::algebra::Expr;

#[derive(Debug, Clone)]
pub struct Clue {
    pub name: Option<Name>,
    pub description: Option<Arc<str>>,
    pub expr: Expr,
    /// This tells whether a graph went into it.
    pub has_graph: bool,
}

pub type Clues = Vec<Clue>;

impl Clue {
    /// Returns the clue as a factor that keeps its name.
    pub fn to_factor(&self) -> Expression {
        let notes = Notes { has_graph: self.has_graph, ..Notes::default() };
        let mut factor = Expression::from(self.expr.clone());
        if self.has_graph {
            factor = factor.noted(notes, Style::Written);
        }
        match &self.name {
            Some(name) => {
                factor.named(Some(Label { name: name.clone(), description: self.description.clone() }))
            }
            None => factor,
        }
    }
}

impl Expression {
    /// Returns the clues of a product. The name of the product itself is always opened up.
    pub fn clues(&self) -> Clues {
        let mut product = self;
        while let Some(Shape::Named(inner, _)) = product.shape()
            && (inner.name().is_some() || inner.is_group() || inner.expr().factors().len() > 1)
        {
            product = inner;
        }
        product.clues_as_factor()
    }

    /// Returns the names that a product was written with, none of them opened up.
    pub fn names_of_factors(&self) -> Vec<&Name> {
        match self.shape() {
            Some(Shape::Product { factors, .. }) => factors.iter().filter_map(Self::name).collect(),
            _ => Vec::new(),
        }
    }

    /// Returns the clues that this gives to a product that it is a factor of. A name is opened up only if it is a group's.
    pub fn clues_as_factor(&self) -> Clues {
        let mut clues = Vec::new();
        let mut waiting = vec![self];
        while let Some(factor) = waiting.pop() {
            match factor.shape() {
                Some(Shape::Product { factors, .. }) => waiting.extend(factors.iter().rev()),
                Some(Shape::Named(inner, Some(label))) if !inner.is_group() => {
                    if inner.as_category().is_none_or(|category| !category.is_of_values()) {
                        clues.push(Clue {
                            name: Some(label.name.clone()),
                            description: label.description.clone(),
                            expr: inner.expr(),
                            has_graph: inner.notes().has_graph,
                        });
                    }
                }
                Some(Shape::Named(inner, _) | Shape::Noted(inner, ..)) => waiting.push(inner),
                Some(Shape::Sum(_)) | None => {
                    for expr in factor.expr().factors().iter().filter(|expr| **expr != Expr::one()) {
                        clues.push(Clue {
                            name: None,
                            description: None,
                            expr: expr.clone(),
                            has_graph: false,
                        });
                    }
                }
            }
        }
        clues
    }
}
