//! From what was typed to a formula: calls that compute do so, and their results are kept.
//!
//! Under a binder, in an `If` or in a function, such a call must wait. Whatever it waits in is then kept whole.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::error::{ErrorKind, Result};
use super::evaluation::{Evaluation, FunctionKind, Library};
use super::names::{
    Bound, Combinations, Computed, Computer, Environment, Formula, Lowering, Object, Postponed, Range,
    Symbolic,
};
use crate::algebra::{Ekd, Expr, Sign, Var, try_map};
use crate::syntax::{Applied, Binder, Call, Form, Qualifier, Span, Syntax, Tree};

/// Makes a formula in which nothing is computed yet.
pub struct Postponer<'a> {
    pub library: &'static Library,
    pub is_own_function: &'a dyn Fn(&str) -> bool,
    pub last_result: Option<&'a Arc<Computed>>,
}

impl Postponer<'_> {
    pub fn formula(&self, written: &Syntax) -> Result<Formula> {
        written.map_calls(false, &mut |call, span, _| self.call(call, span).map(Form::Call))
    }

    fn call(&self, call: &Call, span: Span) -> Result<Bound> {
        let Call::Function(applied) = call else {
            return self
                .last_result
                .cloned()
                .map(Bound::Computed)
                .ok_or_else(|| ErrorKind::NoLastResult.at(span));
        };
        let arguments = || try_map(&applied.arguments, |argument| self.formula(argument));
        let name = &applied.name.text;
        if (self.is_own_function)(name) || self.library.function(name).is_none() {
            return Ok(Bound::Call(name.clone(), arguments()?));
        }
        match self.library.called(applied, span)?.kind {
            FunctionKind::Symbolic(function) => return Ok(Bound::Symbolic(function, arguments()?)),
            FunctionKind::Quotes => return free_variable(&applied.arguments[0]).map(Bound::Variable),
            _ => {}
        }
        let mentions = arguments()?.iter().flat_map(Formula::mentions).cloned().collect();
        Ok(Bound::Postponed(Box::new(Postponed { call: (**applied).clone(), mentions })))
    }
}

/// The variable that is spelt so: a name, or a name with whole numbers as indices.
fn free_variable(written: &Syntax) -> Result<Var> {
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
    variable.ok_or_else(|| misuse.at(written.span))
}

impl<'a> Evaluation<'a> {
    /// Reads formulas with the names and the bound names as they are.
    pub fn lowering<'b>(&self) -> Lowering<'b>
    where
        'a: 'b,
    {
        Lowering::of_names(self.scope, self.budget).in_environment(self.environment.clone())
    }

    /// Runs every function that computes, and keeps the rest as it was written.
    pub fn formula(&mut self, written: &Syntax) -> Result<Formula> {
        let formula = self.bind(written)?;
        self.lint(&formula)?;
        Ok(formula)
    }

    /// Whether a call of that name is of the user's function, scale or polynomial.
    pub(super) fn is_own_function(&self, name: &str) -> bool {
        let Some(function) = self.environment.function else { return self.scope.get(name).is_some() };
        self.scope.function(name).is_some() || self.scope.is_scale(name) || *function.name == *name
    }

    fn postponing<T>(&self, read: impl FnOnce(Postponer) -> T) -> T {
        let last_result =
            self.environment.function.map_or(&self.state.last_result, |own| &own.last_result).as_ref();
        read(Postponer {
            library: self.library,
            is_own_function: &|name| self.is_own_function(name),
            last_result,
        })
    }

    pub(super) fn bind(&mut self, written: &Syntax) -> Result<Formula> {
        self.bind_part(written, false)
    }

    fn bind_part(&mut self, written: &Syntax, is_compared: bool) -> Result<Formula> {
        if let Form::Binder(_) = written.form {
            return Err(ErrorKind::StrayBinder.at(written.span));
        }
        written.map_calls(is_compared, &mut |call, span, is_compared| {
            let bound = match call {
                Call::Function(applied) if self.is_own_function(&applied.name.text) => {
                    let arguments = try_map(&applied.arguments, |argument| self.bind_part(argument, true))?;
                    Bound::Call(applied.name.text.clone(), arguments)
                }
                Call::Function(applied) => match self.library.called(applied, span)?.kind {
                    FunctionKind::Symbolic(function)
                        if function == Symbolic::If || Tree::binder(&applied.arguments).is_some() =>
                    {
                        self.postponing(|postponer| postponer.call(call, span))?
                    }
                    FunctionKind::Symbolic(function) => {
                        let arguments =
                            try_map(&applied.arguments, |argument| self.bind_part(argument, is_compared))?;
                        return Ok(Form::Call(Bound::Symbolic(function, arguments)));
                    }
                    FunctionKind::Quotes => Bound::Variable(free_variable(&applied.arguments[0])?),
                    _ => {
                        return self
                            .run_call(applied, span)
                            .map(|computed| Form::Call(Bound::Computed(computed)));
                    }
                },
                Call::LastResult => {
                    return self.postponing(|postponer| postponer.call(call, span)).map(Form::Call);
                }
            };
            self.kept(Formula { form: Form::Call(bound), span }, is_compared)
        })
    }

    fn run_call(&mut self, call: &Applied, span: Span) -> Result<Arc<Computed>> {
        match self.library.called(call, span)?.kind {
            FunctionKind::Computes(compute) | FunctionKind::Shows { within: compute, .. } => {
                compute(self, &call.arguments, span).map(Arc::new)
            }
            FunctionKind::Symbolic(_) | FunctionKind::Range(_) | FunctionKind::Quotes => {
                let (problem, usage) =
                    ("this is a range, and has no value", "Table(G in Graphs(\"file\"): Chromatic(G))");
                Err(ErrorKind::Usage { problem, usage }.at(span))
            }
        }
    }

    /// The formula's value where something in it computes, and else the formula, which stays live.
    fn kept(&mut self, formula: Formula, is_compared: bool) -> Result<Form<Bound>> {
        if !self.lowering().may_compute(&formula) {
            return Ok(formula.form);
        }
        self.lint(&formula)?;
        let span = formula.span;
        let mut lowering = self.lowering().computing_with(self);
        let part = |form| Formula { form, span };
        let variables =
            |vars: &[Var]| vars.iter().map(|var| part(Form::Call(Bound::Variable(var.clone())))).collect();
        Ok(match lowering.comparing(is_compared, |inside| inside.object(&formula))? {
            Object::Expr(expr) => {
                let subject = lowering.with_variables(expr, span)?;
                let same =
                    lowering.computed_as(&subject.expr).filter(|same| same.vars == subject.vars).cloned();
                Form::Call(Bound::Computed(match same {
                    Some(same) => same,
                    None => lowering.result(subject, span)?.into(),
                }))
            }
            Object::Variable(var) => Form::Call(Bound::Variable(var)),
            Object::Variables(vars) => Form::Braces(variables(&vars)),
            Object::Text(text) => Form::Text(text),
            Object::Set(set) => {
                let range = |&(low, high): &(i64, i64)| {
                    Form::Range(Box::new([low, high].map(|end| part(Form::Int(end.into())))))
                };
                let members =
                    set.ranges().iter().map(range).chain(set.symbols().iter().cloned().map(Form::Name));
                Form::Braces(members.map(part).collect())
            }
            Object::Edges(edges) => {
                let graph = Expr::product(
                    edges.iter().map(|ends| Expr::delta(Ekd::new(ends.clone(), None)).complement()),
                );
                let vertices = graph.variables();
                let graph = part(Form::Call(Bound::Computed(Computed::new(graph, vertices).into())));
                Form::Call(Bound::Symbolic(Symbolic::Edges, vec![graph]))
            }
            function @ Object::Function => return Err(function.in_place_of("a value", &formula).at(span)),
        })
    }

    /// Runs `visit` for each combination of a binder, with its names bound.
    pub fn for_each(
        &mut self,
        binder: &Binder<Call>,
        mut visit: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let qualifiers = self.postponing(|postponer| {
            try_map(&binder.qualifiers, |Qualifier { names, tree }| {
                Ok(Qualifier { names: names.clone(), tree: postponer.formula(tree)? })
            })
        })?;
        let outer = self.environment.clone();
        let mut combinations = Combinations::new(&qualifiers, &outer);
        while let Some(bindings) = combinations.next(&mut self.lowering().computing_with(self))? {
            self.environment = outer.with(bindings);
            let visited =
                visit(self).map_err(|error| error.given(|| self.environment.describe(self.printer())));
            self.environment = outer.clone();
            visited?;
        }
        Ok(())
    }

    /// Runs a call where it was postponed, which may be in the text of a function.
    fn resume<T>(
        &mut self,
        environment: &Environment,
        span: Span,
        run: impl FnOnce(&mut Evaluation) -> Result<T>,
    ) -> Result<T> {
        let source = environment.function.map_or(self.source, |function| &function.source);
        let mut inner =
            Evaluation::new(self.library, self.state, source, span, self.budget, &mut *self.world);
        inner.environment = environment.clone();
        let result = run(&mut inner);
        let is_same_text = std::ptr::eq(source, self.source);
        for (warning, span) in inner.warnings {
            self.warn(warning, if is_same_text { span } else { self.span });
        }
        result
    }
}

impl Computer for Evaluation<'_> {
    fn compute(&mut self, call: &Applied, span: Span, environment: &Environment) -> Result<Arc<Computed>> {
        self.resume(environment, span, |inner| inner.run_call(call, span))
    }

    fn range(
        &mut self,
        call: &Applied,
        span: Span,
        environment: &Environment,
    ) -> Result<Option<Box<dyn Range>>> {
        let FunctionKind::Range(open) = self.library.called(call, span)?.kind else { return Ok(None) };
        self.resume(environment, span, |inner| open(inner, &call.arguments, span)).map(Some)
    }
}
