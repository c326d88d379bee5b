//! Reads arguments: an expression, a number, or `E, vars, k`.

use num_bigint::BigInt;
use num_traits::Signed;
use rustc_hash::FxHashSet;

use super::error::{ErrorKind, Result};
use super::evaluation::Evaluation;
use super::misreading::Misreading;
use super::names::{Formula, Object, Subject};
use super::warning::Warning;
use crate::algebra::{Domain, Expr, Poly, Var};
use crate::syntax::{Form, Span, Syntax};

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
    /// What a name stands for, if it is bound or defined.
    pub fn meaning(&self, written: &Syntax) -> Option<Object> {
        match &written.form {
            Form::Name(name) => self.scope.object(name, self.budget),
            Form::Local(name) => self.environment.get(name).map(|local| local.object.clone()),
            _ => None,
        }
    }

    pub fn subject(&mut self, written: &Syntax) -> Result<Subject> {
        let formula = self.formula(written)?;
        self.lowering().subject(&formula)
    }

    pub fn integer(&mut self, written: &Syntax, role: &'static str) -> Result<BigInt> {
        let formula = self.formula(written)?;
        self.lowering().integer(&formula, role)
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
        let Subject { expr, vars } = self.lowering().subject(&formula)?;
        let (domain, lists) = match rest.split_last() {
            Some((last, lists)) if let Some(domain) = self.as_domain(last)? => (domain, lists),
            _ => (self.scope.domain().clone(), rest),
        };
        self.check_values(&expr, &domain, written.span);
        self.refuse_problem(&formula, &expr, &vars, &domain)?;
        let span = written.span;
        let (Some(first), Some(last)) = (lists.first(), lists.last()) else {
            refuse_last_k(rest, &expr, &vars)?;
            return Ok(Problem { formula, expr, over: vars, left_out: Vec::new(), domain, span });
        };
        let (mut over, mut listed) = (Vec::new(), FxHashSet::default());
        for list in lists {
            let list = self.bind(list)?;
            let found = self.lowering().variables(&list)?;
            over.extend(found.into_iter().filter(|var| listed.insert(var.clone())));
        }
        let left_out: Vec<Var> = vars.iter().filter(|var| !listed.contains(var)).cloned().collect();
        refuse_last_k(rest, &expr, &left_out)?;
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
        if matches!(
            last.form,
            Form::Sigma(_) | Form::Indexed(..) | Form::Braces(_) | Form::Range(_) | Form::Text(_)
        ) {
            return Ok(None);
        }
        let formula = self.bind(last)?;
        let may_list = matches!(last.form, Form::Name(_) | Form::Sum(_));
        if may_list && formula.mentions().iter().any(|name| self.scope.get(name).is_none()) {
            return Ok(None);
        }
        let k = match self.lowering().object(&formula)? {
            Object::Expr(k) if k.as_poly() == Some(&Poly::k()) => return Ok(Some(Domain::Symbolic)),
            Object::Expr(more) if more.is_boolean() && !more.variables().is_empty() => {
                let (problem, usage) = ("conditions are multiplied, and not listed", "(a + b == 9) (a < b)");
                return Err(ErrorKind::Usage { problem, usage }.at(last.span));
            }
            Object::Expr(_) => self.lowering().integer(&formula, "k")?,
            _ => return Ok(None),
        };
        if k.is_negative() {
            Err(ErrorKind::TooSmall("k", 0).at(last.span))
        } else {
            Ok(Some(Domain::UpTo(k)))
        }
    }
}

/// Refuses `k` as the last argument where it could be a variable that is not listed. After braces it is the number.
fn refuse_last_k(arguments: &[Syntax], expr: &Expr, unlisted: &[Var]) -> Result<()> {
    match arguments {
        _ if expr.factors().iter().all(|factor| factor.as_edge().is_some()) => Ok(()),
        [.., Syntax { form: Form::Braces(_), .. }, _] => Ok(()),
        [.., Syntax { form: Form::K, span }] if unlisted.contains(&Var::named("k")) => {
            Err(ErrorKind::Misread(Misreading::KLast).at(*span))
        }
        _ => Ok(()),
    }
}
