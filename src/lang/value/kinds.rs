//! The kinds of value.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;

use super::{Expression, Fractional, Name, Notation, Notes, Quotient, Style};
use crate::algebra::{self, Expr, Fraction, Limit, Poly, Surd, ValueSet, Var};
use crate::budget::Budget;
use crate::derive;
use crate::graph::{Graph, GraphFactors};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    /// A whole number that fits a machine word needs no expression, which makes loops quick.
    Number(i64),
    Expression(Expression),
    Fractional(Arc<Fractional>),
    Graph(Arc<Graph>),
    Variable(Var),
    /// A name with no definition is a variable, a value or an error, according to where it ends up.
    Undefined(Name),
    Set(ValueSet),
    List(List),
    Text(Arc<str>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct List {
    items: Arc<[Value]>,
    brackets: Brackets,
    size: u64,
    depth: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Brackets {
    Square,
    /// A list in braces holds variables, and is spliced into braces around it.
    Curly,
}

impl List {
    pub fn new(items: Vec<Value>, brackets: Brackets) -> algebra::Result<Self> {
        let size = items.iter().map(Value::size).fold(1, u64::saturating_add);
        let depth = 1 + items.iter().filter_map(Value::as_list).map(|list| list.depth).max().unwrap_or(0);
        Limit::PARTS.check(size)?;
        Limit::LIST_DEPTH.check(depth)?;
        Ok(Self { items: items.into(), brackets, size, depth })
    }

    pub fn items(&self) -> &Arc<[Value]> {
        &self.items
    }

    pub fn brackets(&self) -> Brackets {
        self.brackets
    }

    /// Tells whether it is braces around undefined names, as `{Cat, Dog}` is, which are values until they are used.
    /// A kept list has a number for each such name that was defined since.
    pub fn could_be_set(&self) -> bool {
        self.brackets == Brackets::Curly
            && self.items.iter().all(|item| matches!(item, Value::Undefined(_) | Value::Number(_)))
    }

    /// Tells whether it holds numbers and nothing else, and so can stand for their set.
    pub fn holds_numbers(&self) -> bool {
        !self.items.is_empty() && self.items.iter().all(|item| matches!(item, Value::Number(_)))
    }

    /// Returns the same kind of list with each item changed.
    pub fn try_map(&self, change: impl FnMut(&Value) -> algebra::Result<Value>) -> algebra::Result<Self> {
        Self::new(algebra::try_map(&self.items, change)?, self.brackets)
    }
}

impl Value {
    pub fn integer(n: impl Into<BigInt>) -> Self {
        let n = n.into();
        n.to_i64().map_or_else(|| Expr::int(n).into(), Self::Number)
    }

    pub fn polynomial(poly: Poly) -> Self {
        poly.as_int().map_or_else(|| Expr::poly(poly).into(), Self::integer)
    }

    pub fn fraction(fraction: Fraction) -> Self {
        Self::surd(fraction.into())
    }

    pub fn surd(surd: Surd) -> Self {
        Fractional::of_surd(surd, Notes::default()).into()
    }

    pub fn truth(holds: bool) -> Self {
        Self::Number(holds.into())
    }

    pub fn graph(graph: Graph) -> Self {
        Self::Graph(Arc::new(graph))
    }

    pub fn list(items: Vec<Self>) -> algebra::Result<Self> {
        List::new(items, Brackets::Square).map(Self::List)
    }

    pub fn variables(vars: impl IntoIterator<Item = Var>) -> algebra::Result<Self> {
        List::new(vars.into_iter().map(Self::Variable).collect(), Brackets::Curly).map(Self::List)
    }

    pub fn as_list(&self) -> Option<&List> {
        match self {
            Self::List(list) => Some(list),
            _ => None,
        }
    }

    pub fn as_expression(&self) -> Option<&Expression> {
        match self {
            Self::Expression(expression) => Some(expression),
            _ => None,
        }
    }

    pub fn is_scale(&self) -> bool {
        self.as_expression()
            .and_then(Expression::as_category)
            .is_some_and(|category| category.scale.is_some())
    }

    pub fn is_fractional(&self) -> bool {
        matches!(self, Self::Fractional(_))
    }

    pub fn as_quotient(&self) -> Option<&Quotient> {
        match self {
            Self::Fractional(fractional) if let Fractional::Quotient(quotient) = &**fractional => {
                Some(quotient)
            }
            _ => None,
        }
    }

    /// Returns it as a surd, if it has a square root.
    pub fn as_surd(&self) -> Option<&Surd> {
        match self {
            Self::Fractional(fractional) if let Fractional::Surd(surd) = &**fractional => Some(surd),
            _ => None,
        }
    }

    /// Returns it as a surd, if it is arithmetic on k or symbols and more than one of those alone. On paper, a bracket
    /// after such a thing may be its argument.
    pub fn as_function_of_symbols(&self, budget: &Budget) -> algebra::Result<Option<Surd>> {
        let surd = match self {
            Self::Fractional(fractional) => fractional.as_surd(budget)?,
            Self::Expression(expression) if expression.is_arithmetic() => {
                let polynomial = algebra::polynomial(&expression.expr(), budget)?;
                polynomial.as_symbol().is_none().then(|| Fraction::from(polynomial).into())
            }
            _ => None,
        };
        Ok(surd.filter(|surd| !surd.is_number()))
    }

    /// Returns the k from which the sums that went into it hold.
    pub fn valid_from(&self) -> Option<i64> {
        let numerator = self.as_quotient().map(|quotient| &quotient.numerator);
        numerator.or(self.as_expression())?.notes().valid_from
    }

    pub fn as_variable(&self) -> Option<Var> {
        match self {
            Self::Variable(var) => Some(var.clone()),
            Self::Undefined(name) => Some(Var::Named(name.clone())),
            _ => None,
        }
    }

    /// Tells whether it is a number or a polynomial.
    pub fn is_arithmetic(&self) -> bool {
        match self {
            Self::Expression(expression) => expression.is_arithmetic(),
            other => matches!(other, Self::Number(_)),
        }
    }

    /// Tells whether it is a graph, or an expression that is more than arithmetic.
    pub fn is_condition(&self) -> bool {
        matches!(self, Self::Graph(_) | Self::Expression(_)) && !self.is_arithmetic()
    }

    /// Returns a number, a graph or an expression as an expression.
    pub fn to_expression(&self, budget: &Budget) -> algebra::Result<Option<Expression>> {
        Ok(Some(match self {
            Self::Number(n) => Expr::int(*n).into(),
            Self::Expression(expression) => expression.clone(),
            _ if let Some(quotient) = self.as_quotient().filter(|quotient| quotient.denominator.is_one()) => {
                quotient.numerator.clone()
            }
            Self::Graph(graph) => {
                let notes = Notes {
                    unwritten: graph.vertices.clone(),
                    has_graph: true,
                    places: graph.places.clone(),
                    ..Notes::default()
                };
                Expression::from(graph.product(budget)?).noted(notes, Style::Graph)
            }
            _ => return Ok(None),
        }))
    }

    /// Returns a form that is equal for two values that read the same, whatever names and notes they have.
    pub fn canonical(&self, budget: &Budget) -> algebra::Result<Self> {
        Ok(match self {
            Self::Undefined(name) => Self::Variable(Var::Named(name.clone())),
            Self::List(list) => Self::list(algebra::try_map(&list.items, |item| item.canonical(budget))?)?,
            Self::Expression(expression)
                if expression.is_arithmetic() && expression.notes().unwritten.is_empty() =>
            {
                Self::polynomial(algebra::polynomial(&expression.expr(), budget)?)
            }
            Self::Expression(expression) => {
                let subject = expression.subject()?;
                let factors = GraphFactors::of(&subject.expr);
                if factors.others.is_empty() && algebra::Limit::EDGES.check(factors.edge_count()).is_ok() {
                    Self::graph(factors.graph(subject.vars, budget)?).canonical(budget)?
                } else {
                    derive::key(&subject.expr).into()
                }
            }
            _ if let Some(quotient) = self.as_quotient() => {
                let numerator = quotient.numerator.expr().into();
                Fractional::Quotient(Quotient { numerator, notation: Notation::Plain, ..quotient.clone() })
                    .into()
            }
            Self::Graph(graph) => {
                let mut ordered = Graph { places: None, ..Graph::clone(graph) };
                ordered.edges.sort_unstable();
                Self::Graph(ordered.into())
            }
            other => other.clone(),
        })
    }

    /// Adds each variable that it holds.
    pub fn gather_variables(&self, found: &mut FxHashSet<Var>) {
        match self {
            Self::Expression(expression) => {
                found.extend(expression.expr().variables());
                found.extend(expression.notes().unwritten);
            }
            _ if let Some(quotient) = self.as_quotient() => {
                Self::from(quotient.numerator.clone()).gather_variables(found)
            }
            Self::Graph(graph) => found.extend(graph.vertices.iter().cloned()),
            Self::List(list) => {
                for item in list.items.iter() {
                    item.gather_variables(found);
                }
            }
            other => found.extend(other.as_variable()),
        }
    }

    /// Returns about how many parts it has.
    pub fn size(&self) -> u64 {
        match self {
            Self::Expression(expression) if expression.is_arithmetic() => {
                expression.expr().as_poly().map_or(expression.size(), |poly| 1 + poly.size() as u64)
            }
            Self::Expression(expression) => expression.size(),
            Self::Graph(graph) => (1 + graph.vertices.len() + graph.edges.len()) as u64,
            Self::List(list) => list.size,
            _ if let Some(quotient) = self.as_quotient() => {
                Self::from(quotient.numerator.clone()).size() + quotient.denominator.size() as u64
            }
            _ => 1,
        }
    }

    /// Names its kind, for an error.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Expression(expression) if expression.is_quantity() => "arithmetic on variables",
            Self::Expression(expression) if expression.is_arithmetic() => match expression.expr().as_poly() {
                Some(poly) if poly.degree() == 0 => "a number",
                Some(poly) if poly.has_symbols() && poly.as_symbol().is_some() => "a symbol",
                _ => "an expression",
            },
            Self::Expression(_) | Self::Graph(_) => "an expression",
            Self::Fractional(_) if self.as_surd().is_some() => "a value with a square root",
            Self::Fractional(_) => "a fraction",
            Self::Variable(_) | Self::Undefined(_) => "a variable",
            Self::Set(_) => "a set",
            Self::List(list) if list.could_be_set() => "a set",
            Self::List(list) if list.brackets == Brackets::Curly => "a list of variables",
            Self::List(_) => "a list",
            Self::Text(_) => "a string",
        }
    }
}

impl From<Expression> for Value {
    fn from(expression: Expression) -> Self {
        Self::Expression(expression)
    }
}

/// What has no denominator is an expression again, unless it is to be shown in some way of its own.
impl From<Fractional> for Value {
    fn from(fractional: Fractional) -> Self {
        match fractional {
            Fractional::Quotient(Quotient { numerator, denominator, notation: Notation::Plain })
                if denominator.is_one() =>
            {
                match numerator {
                    Expression::Plain(expr) if let Some(n) = expr.as_poly().and_then(Poly::as_int) => {
                        Self::integer(n)
                    }
                    other => other.into(),
                }
            }
            other => Self::Fractional(other.into()),
        }
    }
}

impl From<Expr> for Value {
    fn from(expr: Expr) -> Self {
        Self::Expression(expr.into())
    }
}
