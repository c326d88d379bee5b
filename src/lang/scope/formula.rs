//! A formula is what was typed, with each call resolved. It keeps the names that it uses.

use std::sync::Arc;

use crate::document::Diagnostic;
use crate::lang::value::{Constant, Name};
use crate::notation::quote_if_needed;
use crate::syntax::{Form, Source, Tree};

pub type Formula = Tree<Resolved>;

#[derive(Debug, Clone)]
pub enum Resolved {
    Builtin(FunctionId, Vec<Formula>),
    /// This calls the user's function, scale or polynomial of that name.
    User(Name, Vec<Formula>),
    /// This is `P(3)` where only the value of P tells whether it is a product.
    Touching(Box<[Formula; 2]>),
    Constant(Arc<Constant>),
    /// This is the whole body of a function's definition.
    Function(Arc<Lambda>),
}

/// An id is the place of a function's row in the library.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FunctionId {
    pub chapter: usize,
    pub row: usize,
}

/// A lambda is a function that the user defined.
#[derive(Debug)]
pub struct Lambda {
    pub name: Name,
    pub parameters: Vec<Name>,
    /// The body is an error where an earlier release stored a text that is now refused.
    pub body: Result<Formula, Diagnostic>,
    /// The source is the statement that defined it, in which the body's places lie.
    pub source: Source,
    /// These names in that statement were defined. Their roles decide how it reads.
    pub words: Vec<(Name, WordRole)>,
    /// The last result is what `_` in it stands for.
    pub last_result: Option<Arc<Constant>>,
}

/// A role says what a bracket after a defined name does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordRole {
    /// It multiplies.
    Factor,
    Function,
    /// It is a call where it touches the name, and else multiplies.
    Scale,
    /// It gives the value at a number where it touches the name, and else multiplies.
    Polynomial,
}

impl Lambda {
    /// Returns what stands before its `=`, as in `F(a, b)`.
    pub fn head(&self) -> String {
        let parameters: Vec<_> = self.parameters.iter().map(|name| quote_if_needed(name)).collect();
        format!("{}({})", quote_if_needed(&self.name), parameters.join(", "))
    }
}

impl Resolved {
    pub fn arguments(&self) -> &[Formula] {
        match self {
            Self::Builtin(_, arguments) | Self::User(_, arguments) => arguments,
            Self::Touching(pair) => &pair[..],
            Self::Function(function) => function.body.as_ref().map_or(&[], std::slice::from_ref),
            Self::Constant(_) => &[],
        }
    }
}

impl Formula {
    /// Visits this formula and each of its parts, the arguments of calls included.
    #[inline]
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if !matches!(self.form, Form::Name(_) | Form::Sigma(_) | Form::Int(_)) {
            self.walk_parts(visit);
        }
    }

    fn walk_parts<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        let Form::Call(call) = &self.form else { return self.for_each_part(|part| part.walk(visit)) };
        for argument in call.arguments() {
            argument.walk(visit);
        }
    }

    /// Tells whether this formula or any of its parts passes the test.
    pub fn any(&self, mut test: impl FnMut(&Self) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found = found || test(part));
        found
    }

    pub fn as_name(&self) -> Option<&Name> {
        match &self.form {
            Form::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn as_constant(&self) -> Option<&Arc<Constant>> {
        match &self.form {
            Form::Call(Resolved::Constant(constant)) => Some(constant),
            _ => None,
        }
    }

    pub fn uses(&self, name: &Name) -> bool {
        self.any(|part| part.own_mentions().contains(name))
    }

    /// Returns each name that it uses, as often as it does.
    pub fn mentions(&self) -> Vec<&Name> {
        let mut names = Vec::new();
        self.walk(&mut |part| names.extend(part.own_mentions()));
        names
    }

    /// Returns the names that it uses, those of its parts aside.
    pub(super) fn own_mentions(&self) -> &[Name] {
        match &self.form {
            Form::Name(name) | Form::Call(Resolved::User(name, _)) => std::slice::from_ref(name),
            Form::Call(Resolved::Constant(constant)) => &constant.free_names().symbols,
            _ => &[],
        }
    }
}
