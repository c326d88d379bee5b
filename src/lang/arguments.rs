//! Reads arguments: an expression with its calls computed, a number, or `E, vars, k`.

use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::error::{ErrorKind, Result};
use super::evaluation::Evaluation;
use super::evaluation::FunctionKind;
use super::names::{Bound, Formula, Lowering, Object, Subject};
use super::warning::Warning;
use crate::algebra::{Domain, Expr, Var, try_map};
use crate::syntax::{Call, Form, Span, Syntax};

/// What to sum, count or solve.
pub struct Problem {
    pub formula: Formula,
    pub expr: Expr,
    /// The variables to sum over or report, each once.
    pub over: Vec<Var>,
    /// The expression's other variables, in order.
    pub left_out: Vec<Var>,
    pub domain: Domain,
    pub span: Span,
}

impl Evaluation<'_> {
    /// Runs every function that computes, and keeps the rest as it was written.
    pub fn formula(&mut self, written: &Syntax) -> Result<Formula> {
        let formula = self.bind(written)?;
        self.check_spelling(&formula);
        self.check_calls(&formula);
        self.check_operands(&formula);
        Ok(formula)
    }

    fn bind(&mut self, written: &Syntax) -> Result<Formula> {
        written.map_calls(&mut |call, span| {
            let Call::Function(applied) = call else {
                return self
                    .state
                    .last_result
                    .clone()
                    .map(Bound::Computed)
                    .ok_or_else(|| ErrorKind::NoLastResult.at(span));
            };
            let arguments = &applied.arguments;
            let computed = match self.library.called(applied, span)?.kind {
                FunctionKind::Symbolic(function) => {
                    let arguments = try_map(arguments, |argument| self.bind(argument))?;
                    return Ok(Bound::Symbolic(function, arguments));
                }
                FunctionKind::Computes(compute) | FunctionKind::Shows { within: compute, .. } => {
                    compute(self, arguments, span)?
                }
            };
            Ok(Bound::Computed(Arc::new(computed)))
        })
    }

    pub fn subject(&mut self, written: &Syntax) -> Result<Subject> {
        let formula = self.formula(written)?;
        Lowering::new(self.scope, self.budget).subject(&formula)
    }

    pub fn integer(&mut self, written: &Syntax, role: &'static str) -> Result<BigInt> {
        let formula = self.formula(written)?;
        Lowering::new(self.scope, self.budget).integer(&formula, role)
    }

    pub fn at_least(&mut self, written: &Syntax, role: &'static str, least: u64) -> Result<BigInt> {
        let number = self.integer(written, role)?;
        if number < least.into() {
            Err(ErrorKind::TooSmall(role, least).at(written.span))
        } else {
            Ok(number)
        }
    }

    /// A size too large for the machine reads as the largest there is, for a limit to refuse.
    pub fn size(&mut self, written: &Syntax, role: &'static str, least: u64) -> Result<usize> {
        Ok(self.at_least(written, role, least)?.try_into().unwrap_or(usize::MAX))
    }

    /// `written` is E, and `rest` is the variables and k, each optional.
    pub fn problem(&mut self, written: &Syntax, rest: &[Syntax]) -> Result<Problem> {
        let formula = self.formula(written)?;
        let Subject { expr, vars } = Lowering::new(self.scope, self.budget).subject(&formula)?;
        let (domain, lists) = match rest.split_last() {
            Some((last, lists)) if let Some(domain) = self.as_domain(last)? => (domain, lists),
            _ => (self.scope.domain().clone(), rest),
        };
        self.check_values(&expr, &domain, written.span);
        self.check_clues(&formula, &expr, |clue| !clue.expr.is_arithmetic());
        let span = written.span;
        let (Some(first), Some(last)) = (lists.first(), lists.last()) else {
            self.check_last_argument(rest, &[], &vars);
            return Ok(Problem { formula, expr, over: vars, left_out: Vec::new(), domain, span });
        };
        let (mut over, mut listed) = (Vec::new(), FxHashSet::default());
        for list in lists {
            let list = self.bind(list)?;
            let found = Lowering::new(self.scope, self.budget).variables(&list)?;
            over.extend(found.into_iter().filter(|var| listed.insert(var.clone())));
        }
        let left_out: Vec<Var> = vars.iter().filter(|var| !listed.contains(var)).cloned().collect();
        self.check_last_argument(rest, &over, &left_out);
        if let (Some(absent), Some(left)) =
            (over.iter().find(|var| vars.binary_search(var).is_err()), left_out.first())
        {
            let [absent, left_out] = [absent, left].map(|var| self.printer().variable(var).text());
            self.warn(Warning::ListMismatch { absent, left_out }, first.span.to(last.span));
        }
        Ok(Problem { formula, expr, over, left_out, domain, span })
    }

    /// The last argument is k if it is `k` or a number.
    fn as_domain(&mut self, last: &Syntax) -> Result<Option<Domain>> {
        let is_number = match &last.form {
            Form::K => return Ok(Some(Domain::Symbolic)),
            Form::Int(_) | Form::Product(_) | Form::Power(_) | Form::Call(_) => true,
            Form::Name(_) | Form::Sum(_) => {
                let formula = self.bind(last)?;
                let undefined = formula.mentions().iter().any(|name| self.scope.get(name).is_none());
                !undefined
                    && matches!(Lowering::new(self.scope, self.budget).object(&formula)?, Object::Expr(_))
            }
            _ => false,
        };
        is_number.then(|| self.at_least(last, "k", 0).map(Domain::UpTo)).transpose()
    }
}
