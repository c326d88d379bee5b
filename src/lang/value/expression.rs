//! An expression as a value: an [`Expr`], with the names of its factors and notes on where it came from.
//!
//! A product or a sum of named parts keeps those parts, and is flattened only when it is used. So `P = P * Clue`
//! takes constant time however long P is, and a puzzle still knows its clues.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{Category, Name};
use crate::algebra::{self, Expr, Limit, Poly, Sign, Var};
use crate::budget::Budget;
use crate::graph::Places;

#[derive(Debug, Clone)]
pub enum Expression {
    Plain(Expr),
    Annotated(Arc<Annotated>),
}

#[derive(Debug)]
pub struct Annotated {
    shape: Shape,
    measures: Measures,
    flat: OnceLock<Expr>,
}

#[derive(Debug)]
pub(super) enum Shape {
    Noted(Expression, Notes, Style),
    /// The label is missing where this is the earlier P of `P = P * Clue`.
    Named(Expression, Option<Label>),
    /// A group stands for several clues, and any other product for one.
    Product {
        factors: Vec<Expression>,
        is_group: bool,
    },
    Sum(Vec<(Sign, Expression)>),
}

#[derive(Debug, Clone)]
pub struct Label {
    pub name: Name,
    pub description: Option<Arc<str>>,
}

/// Notes hold what an expression's own form does not show. They pass to whatever is made from it.
#[derive(Debug, Clone, Default)]
pub struct Notes {
    /// These variables belong to it though they may not be written in it, as a lone vertex or one that cancelled.
    pub unwritten: Vec<Var>,
    /// A sum for every k went into it, which holds from this k upward.
    pub valid_from: Option<i64>,
    pub has_graph: bool,
    pub categories: Vec<Arc<Category>>,
    /// These are the places of the first graph in it that has any.
    pub places: Option<Places>,
}

/// A style says how an expression is shown by itself. It does not pass to what is made from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// It is worked out where it has no variables.
    Written,
    /// It is shown as it stands.
    Result,
    /// It has a factor for each lone vertex.
    Graph,
    /// It has σ's and numbers for names.
    Bare,
    /// It is not factored again at the prompt.
    Factored,
    /// It is the rule of the last category in its notes.
    Category,
}

/// A subject is an expression with all its variables, in order.
#[derive(Debug, Clone, PartialEq)]
pub struct Subject {
    pub expr: Expr,
    pub vars: Vec<Var>,
}

/// Measures describe the flat form without making it.
#[derive(Debug, Clone, Copy)]
struct Measures {
    size: u64,
    depth: u32,
    is_arithmetic: bool,
    is_quantity: bool,
    has_notes: bool,
    is_product: bool,
    is_spliced_sum: bool,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.unwritten.is_empty()
            && self.valid_from.is_none()
            && !self.has_graph
            && self.categories.is_empty()
            && self.places.is_none()
    }

    /// Takes over the notes of a part, and returns its flat form.
    pub fn absorb(&mut self, part: &Expression) -> Expr {
        self.gather(part);
        part.expr()
    }

    pub fn gather(&mut self, part: &Expression) {
        if !part.measures().has_notes {
            return;
        }
        let mut waiting = vec![part];
        while let Some(part) = waiting.pop() {
            match part.shape().filter(|_| part.measures().has_notes) {
                Some(Shape::Noted(inner, notes, _)) => {
                    self.add(notes);
                    waiting.push(inner);
                }
                Some(Shape::Named(inner, _)) => waiting.push(inner),
                Some(Shape::Product { factors, .. }) => waiting.extend(factors.iter().rev()),
                Some(Shape::Sum(terms)) => waiting.extend(terms.iter().rev().map(|(_, term)| term)),
                None => {}
            }
        }
    }

    fn add(&mut self, other: &Self) {
        self.unwritten.extend_from_slice(&other.unwritten);
        self.valid_from = self.valid_from.max(other.valid_from);
        self.has_graph |= other.has_graph;
        if self.places.is_none() {
            self.places.clone_from(&other.places);
        }
        for category in &other.categories {
            if !self.categories.iter().any(|known| Arc::ptr_eq(known, category)) {
                self.categories.push(category.clone());
            }
        }
    }

    /// Returns the expression that was made from the absorbed parts.
    pub fn attach(self, expr: Expr) -> Expression {
        if self.is_empty() { expr.into() } else { Expression::from(expr).noted(self, Style::Written) }
    }
}

impl From<Expr> for Expression {
    fn from(expr: Expr) -> Self {
        Self::Plain(expr)
    }
}

impl Expression {
    fn annotated(shape: Shape, measures: Measures) -> Self {
        Self::Annotated(Arc::new(Annotated { shape, measures, flat: OnceLock::new() }))
    }

    /// Returns a polynomial as the product of its irreducible factors.
    pub fn factored(poly: &Poly, budget: &Budget) -> algebra::Result<Self> {
        Ok(Self::from(algebra::factorization(poly, budget)?.expr()).noted(Notes::default(), Style::Factored))
    }

    pub fn noted(self, mut notes: Notes, style: Style) -> Self {
        notes.unwritten.sort_unstable();
        notes.unwritten.dedup();
        let mut measures = self.measures();
        measures.has_notes |= !notes.is_empty();
        measures.is_spliced_sum = false;
        Self::annotated(Shape::Noted(self, notes, style), measures)
    }

    /// Makes what a function computed, which has these variables whether or not they are still written in it.
    pub fn result(expr: Expr, vars: Vec<Var>) -> Self {
        Self::from(expr).noted(Notes { unwritten: vars, ..Notes::default() }, Style::Result)
    }

    pub fn named(self, label: Option<Label>) -> Self {
        // Of a chain of names for one thing, only the two ends are ever shown.
        if let Some(Shape::Named(inner, Some(_))) = self.shape()
            && inner.name().is_some()
        {
            return inner.clone().named(label);
        }
        let mut measures = self.measures();
        measures.is_spliced_sum = matches!(self.shape(), Some(Shape::Sum(_)));
        Self::annotated(Shape::Named(self, label), measures)
    }

    pub fn of_category(category: Category) -> Self {
        let rule = Self::from(category.rule());
        rule.noted(Notes { categories: vec![Arc::new(category)], ..Notes::default() }, Style::Category)
    }

    /// Multiplies the factors, with the factors of any product among them spliced in.
    pub fn product(factors: Vec<Self>) -> Self {
        if factors.iter().all(|factor| matches!(factor, Self::Plain(_))) {
            return flat_product(&factors).into();
        }
        let is_group = factors.iter().any(|factor| match factor.shape() {
            Some(Shape::Named(inner, _)) => !inner.is_arithmetic() || inner.is_group(),
            _ => factor.is_group(),
        });
        Self::product_of(factors, is_group)
    }

    /// Multiplies factors that stay clues of their own, whatever name the product is given.
    pub fn group(factors: Vec<Self>) -> Self {
        Self::product_of(factors, true)
    }

    /// Does the same where the flat form is known already.
    pub(super) fn group_of(factors: Vec<Self>, flat: Expr) -> Self {
        let mut measures = Self::Plain(flat.clone()).measures();
        measures.has_notes = factors.iter().any(|factor| factor.measures().has_notes);
        let shape = Shape::Product { factors, is_group: true };
        Self::Annotated(Arc::new(Annotated { shape, measures, flat: flat.into() }))
    }

    fn product_of(factors: Vec<Self>, is_group: bool) -> Self {
        let mut measures = Measures::of_parts(factors.iter(), |part| part.is_product);
        measures.is_product = true;
        Self::annotated(Shape::Product { factors, is_group }, measures)
    }

    /// Adds the terms. A named sum of named terms is spliced in, so that one built line by line is long and not deep.
    pub fn sum(terms: Vec<(Sign, Self)>) -> Self {
        if terms.iter().all(|(_, term)| matches!(term, Self::Plain(_))) {
            return flat_sum(&terms).into();
        }
        let mut measures = Measures::of_parts(terms.iter().map(|(_, term)| term), |part| part.is_spliced_sum);
        for (_, subtracted) in terms.iter().filter(|(sign, _)| *sign == Sign::Minus) {
            measures.depth = measures.depth.max(subtracted.measures().depth + 1);
        }
        Self::annotated(Shape::Sum(terms), measures)
    }

    pub(super) fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Plain(_) => None,
            Self::Annotated(annotated) => Some(&annotated.shape),
        }
    }

    fn measures(&self) -> Measures {
        match self {
            Self::Annotated(annotated) => annotated.measures,
            Self::Plain(expr) => Measures {
                size: expr.size().into(),
                depth: expr.depth(),
                is_arithmetic: expr.is_arithmetic(),
                is_quantity: expr.is_quantity(),
                has_notes: false,
                is_product: expr.is_product(),
                is_spliced_sum: false,
            },
        }
    }

    /// Returns the flat form, which has no names.
    pub fn expr(&self) -> Expr {
        let annotated = match self.unwrapped() {
            Self::Plain(expr) => return expr.clone(),
            Self::Annotated(annotated) => annotated,
        };
        let flatten = || match &annotated.shape {
            Shape::Product { factors, .. } => flat_product(factors),
            Shape::Sum(terms) => flat_sum(terms),
            Shape::Noted(inner, ..) | Shape::Named(inner, _) => inner.expr(),
        };
        annotated.flat.get_or_init(|| crate::budget::with_room(flatten)).clone()
    }

    /// Iterates over this expression and each one that it only adds a name or notes to.
    pub(super) fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |layer| match layer.shape()? {
            Shape::Noted(inner, ..) | Shape::Named(inner, _) => Some(inner),
            Shape::Product { .. } | Shape::Sum(_) => None,
        })
    }

    pub(super) fn unwrapped(&self) -> &Self {
        self.layers().last().unwrap_or(self)
    }

    pub(super) fn is_group(&self) -> bool {
        let is_earlier = |layer: &Self| matches!(layer.shape(), Some(Shape::Named(_, None)));
        self.layers().any(is_earlier)
            || matches!(self.unwrapped().shape(), Some(Shape::Product { is_group: true, .. }))
    }

    pub fn notes(&self) -> Notes {
        let mut notes = Notes::default();
        notes.gather(self);
        notes
    }

    pub fn style(&self) -> Style {
        self.outermost_notes().map_or(Style::Written, |(_, style)| style)
    }

    /// Returns the category, if the expression is just one.
    pub fn as_category(&self) -> Option<&Arc<Category>> {
        let (notes, style) = self.outermost_notes()?;
        notes.categories.last().filter(|_| style == Style::Category)
    }

    fn outermost_notes(&self) -> Option<(&Notes, Style)> {
        self.layers().find_map(|layer| match layer.shape()? {
            Shape::Noted(_, notes, style) => Some((notes, *style)),
            _ => None,
        })
    }

    /// Returns the name that it was given by, if it was given by a name alone.
    pub fn name(&self) -> Option<&Name> {
        match self.shape()? {
            Shape::Named(_, label) => label.as_ref().map(|label| &label.name),
            _ => None,
        }
    }

    /// Returns the parts that are written out in it, and leaves those that it has by name.
    pub fn unnamed_parts(&self) -> Vec<Expr> {
        let mut parts = Vec::new();
        let mut waiting = vec![self];
        while let Some(part) = waiting.pop() {
            match part.shape() {
                None => parts.push(part.expr()),
                Some(Shape::Product { factors, .. }) => waiting.extend(factors),
                Some(Shape::Sum(terms)) => waiting.extend(terms.iter().map(|(_, term)| term)),
                Some(Shape::Noted(inner, _, Style::Written | Style::Category)) => waiting.push(inner),
                Some(Shape::Noted(..) | Shape::Named(..)) => {}
            }
        }
        parts
    }

    pub fn subject(&self) -> algebra::Result<Subject> {
        let expr = self.expr();
        let mut vars = expr.variables();
        let mut unwritten = self.notes().unwritten;
        unwritten.retain(|var| vars.binary_search(var).is_err());
        if !unwritten.is_empty() {
            vars.append(&mut unwritten);
            vars.sort_unstable();
            vars.dedup();
        }
        Limit::VARIABLES.check(vars.len())?;
        Ok(Subject { expr, vars })
    }

    /// Tells whether it is made of numbers, k and symbols alone.
    pub fn is_arithmetic(&self) -> bool {
        self.measures().is_arithmetic
    }

    /// Tells whether a variable in it stands for its value outside any comparison.
    pub fn is_quantity(&self) -> bool {
        self.measures().is_quantity
    }

    pub fn size(&self) -> u64 {
        self.measures().size
    }

    pub fn check_limits(&self) -> algebra::Result<()> {
        let measures = self.measures();
        Limit::DEPTH.check(measures.depth)?;
        Limit::PARTS.check(measures.size)
    }
}

impl Measures {
    /// Measures a product or a sum. A part that `is_spliced` adds no level of its own.
    fn of_parts<'a>(parts: impl Iterator<Item = &'a Expression>, is_spliced: fn(&Self) -> bool) -> Self {
        let mut whole = Self {
            size: 1,
            depth: 1,
            is_arithmetic: true,
            is_quantity: false,
            has_notes: false,
            is_product: false,
            is_spliced_sum: false,
        };
        for part in parts.map(Expression::measures) {
            whole.size = whole.size.saturating_add(part.size);
            whole.depth = whole.depth.max(part.depth + u32::from(!is_spliced(&part)));
            whole.is_arithmetic &= part.is_arithmetic;
            whole.is_quantity |= part.is_quantity;
            whole.has_notes |= part.has_notes;
        }
        whole
    }
}

fn flat_product(factors: &[Expression]) -> Expr {
    let mut flat = Vec::with_capacity(factors.len());
    let mut waiting: Vec<&Expression> = factors.iter().rev().collect();
    while let Some(factor) = waiting.pop() {
        match factor.unwrapped() {
            Expression::Annotated(annotated)
                if let (Shape::Product { factors, .. }, None) = (&annotated.shape, annotated.flat.get()) =>
            {
                waiting.extend(factors.iter().rev())
            }
            other => flat.extend_from_slice(other.expr().factors()),
        }
    }
    Expr::product(flat)
}

fn flat_sum(terms: &[(Sign, Expression)]) -> Expr {
    let mut flat = Vec::with_capacity(terms.len());
    let mut waiting: Vec<_> = terms.iter().rev().collect();
    while let Some((sign, term)) = waiting.pop() {
        match term.unwrapped().shape() {
            Some(Shape::Sum(inner)) if *sign == Sign::Plus && term.measures().is_spliced_sum => {
                waiting.extend(inner.iter().rev())
            }
            _ => flat.push((*sign, term.expr())),
        }
    }
    Expr::signed_sum(flat)
}

impl Subject {
    /// Returns the same value with every variable written in it. One that is not gets the factor `Distinct(a)`.
    pub fn with_lone_variables(&self) -> Expr {
        let written = self.expr.variables();
        let lone: Vec<&Var> = self.vars.iter().filter(|var| written.binary_search(var).is_err()).collect();
        if lone.is_empty() || self.expr == Expr::zero() {
            return self.expr.clone();
        }
        let factors = self.expr.factors().iter().filter(|factor| **factor != Expr::one());
        Expr::product(factors.cloned().chain(lone.into_iter().cloned().map(Expr::lone)))
    }
}

/// Two annotated expressions are equal only where they are the very same, since their names may differ.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Plain(a), Self::Plain(b)) => a == b,
            (Self::Annotated(a), Self::Annotated(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Eq for Expression {}

impl Hash for Expression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Plain(expr) => expr.hash(state),
            Self::Annotated(annotated) => Arc::as_ptr(annotated).hash(state),
        }
    }
}

/// A product built line by line is a chain too long to drop by recursion.
impl Drop for Annotated {
    fn drop(&mut self) {
        let mut waiting = Vec::new();
        self.release_parts(&mut waiting);
        while let Some(part) = waiting.pop() {
            if let Some(mut last_owner) = Arc::into_inner(part) {
                last_owner.release_parts(&mut waiting);
            }
        }
    }
}

impl Annotated {
    fn release_parts(&mut self, released: &mut Vec<Arc<Self>>) {
        let mut release = |part| {
            if let Expression::Annotated(annotated) = part {
                released.push(annotated);
            }
        };
        match std::mem::replace(&mut self.shape, Shape::Sum(Vec::new())) {
            Shape::Noted(inner, ..) | Shape::Named(inner, _) => release(inner),
            Shape::Product { factors, .. } => {
                for factor in factors {
                    release(factor);
                }
            }
            Shape::Sum(terms) => {
                for (_, term) in terms {
                    release(term);
                }
            }
        }
    }
}
