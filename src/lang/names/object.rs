//! What a formula can stand for.

use std::sync::Arc;

use super::definition::Formula;
use crate::algebra::{Expr, ValueSet, Var};
use crate::lang::error::ErrorKind;
use crate::notation::excerpt;
use crate::syntax::Form;

#[derive(Debug, Clone)]
pub enum Object {
    /// Numbers and polynomials too.
    Expr(Expr),
    Variable(Var),
    Variables(Arc<[Var]>),
    Set(ValueSet),
    Edges(Arc<[[Var; 2]]>),
    Text(Arc<str>),
    Function,
}

impl Object {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Expr(expr) if expr.as_poly().is_some_and(|poly| poly.degree() == 0) => "a number",
            Self::Expr(expr) if expr.is_quantity() => "arithmetic on variables",
            Self::Expr(expr)
                if expr.as_poly().is_some_and(|poly| poly.has_symbols() && poly.as_symbol().is_some()) =>
            {
                "a symbol"
            }
            Self::Expr(_) => "an expression",
            Self::Edges(_) => "a list of edges",
            Self::Function => "a function",
            Self::Variable(_) => "a variable",
            Self::Variables(_) => "a list of variables",
            Self::Set(_) => "a set",
            Self::Text(_) => "a string",
        }
    }

    /// The error for finding this, as `formula`, where something else is wanted.
    pub fn in_place_of(&self, wanted: &'static str, formula: &Formula) -> ErrorKind {
        let found = match &formula.form {
            Form::Name(name) | Form::Local(name) => format!("`{}`", excerpt(name)),
            Form::Sigma(n) => format!("`σ{n}`"),
            _ => "this".into(),
        };
        ErrorKind::Wanted { wanted, found, kind: self.kind() }
    }
}

/// What a name means, as far as can be told without unfolding other expressions' names.
#[derive(Debug, Clone)]
pub struct Meaning {
    pub object: Object,
    /// The object is an expression with stand-ins for those names.
    pub(super) partial: bool,
    /// The least k for which the sums in it hold.
    pub(super) valid_from: i64,
}

/// An expression with its variables, which include those that cancelled.
#[derive(Debug, Clone)]
pub struct Subject {
    pub expr: Expr,
    pub vars: Vec<Var>,
}
