//! Turns what was typed into a formula, by finding what each call refers to. Nothing is evaluated.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::errors::{ErrorKind, Result};
use super::evaluator::{Evaluator, Function, Library};
use super::library::check_arity;
use super::scope::{Formula, FunctionId, Lambda, Resolved, WordRole};
use super::signature::{Takes, TakesBinder};
use super::value::{Constant, Name, Value};
use crate::algebra::{Sign, Var, try_map};
use crate::budget::Budget;
use crate::syntax::{
    self, Applied, ArgumentShape, Call, Form, Reader, Source, Span, Statement, Syntax, Tree, Vocabulary,
};

struct Resolver<'a> {
    library: &'static Library,
    /// A call of a name that the user defined is not the library's.
    is_defined: &'a dyn Fn(&str) -> bool,
    last_result: Option<&'a Arc<Constant>>,
}

impl Resolver<'_> {
    fn formula(&self, written: &Syntax) -> Result<Formula> {
        written.map_calls(&mut |call, span| self.call(call, span))
    }

    fn call(&self, call: &Call, span: Span) -> Result<Resolved> {
        let applied = match call {
            Call::Function(applied) => applied,
            Call::Touching(pair) => {
                return Ok(Resolved::Touching(Box::new([self.formula(&pair[0])?, self.formula(&pair[1])?])));
            }
            Call::LastResult => {
                let result = self.last_result.ok_or_else(|| ErrorKind::NoLastResult.at(span))?;
                return Ok(Resolved::Constant(result.clone()));
            }
        };
        let arguments = || try_map(&applied.arguments, |argument| self.formula(argument));
        match self.builtin(applied, span)? {
            Some(id) if self.library.row(id).signature.takes == Takes::Name => {
                let variable = free_variable(&applied.arguments[0])?;
                Ok(Resolved::Constant(Constant::of_stored(variable)))
            }
            Some(id) => Ok(Resolved::Builtin(id, arguments()?)),
            None => Ok(Resolved::User(applied.name.text.clone(), arguments()?)),
        }
    }

    /// Returns the library's function that is called, if one is. The arguments must fit its signature.
    fn builtin(&self, Applied { name, arguments }: &Applied, span: Span) -> Result<Option<FunctionId>> {
        let Some(id) = self.library.function_id(&name.text).filter(|_| !(self.is_defined)(&name.text)) else {
            return Ok(None);
        };
        let Function { name, signature, usage, .. } = self.library.row(id);
        match (signature.binder, Tree::binder(arguments)) {
            (TakesBinder::Never, Some(_)) => return Err(ErrorKind::StrayBinder.at(arguments[0].span)),
            (TakesBinder::Always, None) => return Err(ErrorKind::NoBinder(name).at(span)),
            _ => check_arity(&signature.arity, arguments, usage, span)?,
        }
        Ok(Some(id))
    }
}

/// Returns what a name, or a name with whole numbers as indices, would stand for if it were not defined.
fn free_variable(written: &Syntax) -> Result<Value> {
    let index = |index: &Syntax| match &index.form {
        Form::Int(n) => n.to_i64(),
        Form::Sum(terms) if let [(Sign::Minus, Tree { form: Form::Int(n), .. })] = &terms[..] => {
            (-n).to_i64()
        }
        _ => None,
    };
    let variable = match &written.form {
        Form::K => Some(Var::named("k")),
        Form::Name(name) | Form::Local(name) => Some(Var::Named(name.clone())),
        Form::Indexed(base, indices) if let Form::Name(name) | Form::Local(name) = &base.form => {
            let indices: Option<Vec<i64>> = indices.iter().map(index).collect();
            indices.filter(|all| !all.is_empty()).map(|all| Var::indexed(name.clone(), all))
        }
        _ => None,
    };
    let misuse = ErrorKind::Usage { problem: "a name belongs here", usage: "Free(b)  or  Free(x[1])" };
    variable.map(Value::Variable).ok_or_else(|| misuse.at(written.span))
}

impl Evaluator<'_> {
    fn with_resolver<T>(&self, run: impl FnOnce(Resolver) -> T) -> T {
        let is_defined = &|name: &str| self.scope.get(name).is_some();
        run(Resolver { library: self.library, is_defined, last_result: self.state.last_result.as_ref() })
    }

    /// Resolves a part of the statement, and refuses it if it would be misread.
    pub fn resolve(&mut self, written: &Syntax) -> Result<Formula> {
        let formula = self.with_resolver(|resolver| resolver.formula(written))?;
        self.lint(&formula)?;
        Ok(formula)
    }

    /// Returns the library's function and its arguments, where a part of the statement is a call of one.
    pub fn as_call<'s>(&self, written: &'s Syntax) -> Result<Option<(&'static Function, &'s [Syntax])>> {
        let Form::Call(Call::Function(applied)) = &written.form else { return Ok(None) };
        let id = self.with_resolver(|resolver| resolver.builtin(applied, written.span))?;
        Ok(id.map(|id| (self.library.row(id), &applied.arguments[..])))
    }
}

/// These are the names as they were when a function was defined.
struct Words<'a> {
    library: &'static Library,
    roles: &'a [(Name, WordRole)],
}

impl Words<'_> {
    fn role(&self, name: &str) -> Option<WordRole> {
        self.roles.binary_search_by(|(word, _)| (**word).cmp(name)).ok().map(|at| self.roles[at].1)
    }
}

impl Vocabulary for Words<'_> {
    fn is_defined(&self, name: &str) -> bool {
        self.role(name).is_some()
    }

    fn is_own_function(&self, name: &str) -> bool {
        self.role(name) == Some(WordRole::Function)
    }

    fn is_scale(&self, name: &str) -> bool {
        self.role(name) == Some(WordRole::Scale)
    }

    fn is_polynomial(&self, name: &str) -> bool {
        self.role(name) == Some(WordRole::Polynomial)
    }

    fn function(&self, name: &str) -> Option<&'static str> {
        self.library.function(name).map(|function| function.name)
    }

    fn shape(&self, _: &str) -> ArgumentShape {
        ArgumentShape::Text
    }
}

impl Lambda {
    /// Reads a function from the text of its definition, both when it is defined and when a session is opened.
    ///
    /// Returns `None` where the text defines no function.
    pub fn read(
        library: &'static Library,
        text: &str,
        mut words: Vec<(Name, WordRole)>,
        last_result: Option<Arc<Constant>>,
        budget: &Budget,
    ) -> Option<Self> {
        words.sort_unstable();
        words.dedup();
        let vocabulary = Words { library, roles: &words };
        let clause = Reader::whole(text).next(&vocabulary)?;
        let mut source = Source::default();
        source.push(text);
        let (name, parameters) = clause.function_head(source.text())?;
        let is_defined = &|called: &str| *called == *name || vocabulary.is_defined(called);
        let resolver = Resolver { library, is_defined, last_result: last_result.as_ref() };
        let body = match syntax::parse(&clause, source.text(), &vocabulary, budget) {
            Ok(Statement::Function(_, _, body)) => resolver
                .formula(&body)
                .map_err(|error| error.diagnostic(&source, library.with(&Default::default()))),
            Ok(_) => return None,
            Err(error) => Err(error.diagnostic(&source)),
        };
        Some(Self { name, parameters, body, source, words, last_result })
    }
}

impl Evaluator<'_> {
    /// Resolves the body of a function that is being defined, in which its own name is a call of itself.
    pub(super) fn check_body(&mut self, name: &str, body: &Syntax) -> Result<()> {
        let is_defined = &|called: &str| called == name || self.scope.get(called).is_some();
        let formula = self.with_resolver(|resolver| Resolver { is_defined, ..resolver }.formula(body))?;
        self.lint(&formula)
    }
}
