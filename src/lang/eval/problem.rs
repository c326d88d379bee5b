//! Reads `E, vars, k`, the arguments of all that sums, counts or solves.

use num_traits::Signed;
use rustc_hash::FxHashSet;

use crate::algebra::{Domain, Expr, Poly, Var, try_map};
use crate::graph::edge_ends;
use crate::lang::errors::{At, ErrorKind, Misreading, Result, Warning};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Argument;
use crate::lang::value::{Expression, Subject, Value};
use crate::syntax::{Form, Span, Syntax};

/// A problem is what to sum, count or solve.
pub struct Problem {
    /// The expression knows its name, its clues and its categories.
    pub expression: Expression,
    pub expr: Expr,
    /// These are the variables to sum over or report, each once.
    pub over: Vec<Var>,
    /// These are the expression's other variables, in order.
    pub left_out: Vec<Var>,
    pub domain: Domain,
    pub span: Span,
}

impl Evaluator<'_> {
    /// Reads a problem from a command. `rest` is the variables and k, each optional.
    pub fn problem(&mut self, written: &Syntax, rest: &[Syntax]) -> Result<Problem> {
        let mut formulas = vec![self.resolve(written)?];
        formulas.append(&mut try_map(rest, |argument| self.resolve(argument))?);
        let mut arguments = Vec::with_capacity(formulas.len());
        for formula in &formulas {
            arguments.push(self.argument(formula)?);
        }
        self.pose(&arguments[0], &arguments[1..])
    }

    /// Reads a problem from evaluated arguments.
    pub fn pose(&mut self, subject: &Argument, rest: &[Argument]) -> Result<Problem> {
        let span = subject.span();
        let expression = subject.expression(self)?;
        let Subject { expr, vars } = expression.subject().at(span)?;
        let (domain, lists) = match rest.split_last() {
            Some((last, lists)) if let Some(domain) = self.as_domain(last)? => (domain, lists),
            _ => (self.scope.domain().clone(), rest),
        };
        self.check_values(&expr, &domain, span);
        self.refuse_problem(&expression, &vars, &domain, span)?;
        let (Some(first), Some(last)) = (lists.first(), lists.last()) else {
            refuse_last_k(rest, &expression, &vars)?;
            return Ok(Problem { expression, expr, over: vars, left_out: Vec::new(), domain, span });
        };
        let mut over = Vec::new();
        let mut listed = FxHashSet::default();
        for list in lists {
            over.extend(list.variables(self)?.into_iter().filter(|var| listed.insert(var.clone())));
        }
        let left_out: Vec<Var> = vars.iter().filter(|var| !listed.contains(var)).cloned().collect();
        refuse_last_k(rest, &expression, &left_out)?;
        let absent = over.iter().find(|var| vars.binary_search(var).is_err());
        if let (Some(absent), Some(left)) = (absent, left_out.first()) {
            let name = |var| self.printer().variable(var).text();
            let mismatch = Warning::ListMismatch { absent: name(absent), left_out: name(left) };
            self.warn(mismatch, first.span().to(last.span()));
        }
        Ok(Problem { expression, expr, over, left_out, domain, span })
    }

    /// Reads the last argument as k, if it is `k` or a number.
    fn as_domain(&self, last: &Argument) -> Result<Option<Domain>> {
        match &last.value {
            Value::Expression(list) if list.is_quantity() => return Ok(None),
            Value::Expression(k) if k.expr().as_poly() == Some(&Poly::k()) => {
                return Ok(Some(Domain::Symbolic));
            }
            Value::Expression(more) if more.expr().is_boolean() && !more.expr().variables().is_empty() => {
                let problem = "conditions are multiplied, and not listed";
                return Err(ErrorKind::Usage { problem, usage: "(a + b == 9) (a < b)" }.at(last.span()));
            }
            Value::Number(_) | Value::Expression(_) | Value::Fractional(_) | Value::Graph(_) => {}
            _ => return Ok(None),
        }
        let k = last.integer(self, "k")?;
        if k.is_negative() {
            return Err(ErrorKind::TooSmall("k", 0).at(last.span()));
        }
        Ok(Some(Domain::UpTo(k)))
    }
}

/// Refuses `k` as the last argument where it could be a variable that is not listed.
///
/// After a list it is the number of values, and so it is for a graph.
fn refuse_last_k(arguments: &[Argument], subject: &Expression, unlisted: &[Var]) -> Result<()> {
    let is_graph = || {
        subject.notes().has_graph || subject.expr().factors().iter().all(|factor| edge_ends(factor).is_some())
    };
    match arguments {
        [.., Argument { value: Value::List(_) | Value::Set(_), .. }, _] => Ok(()),
        [.., last]
            if matches!(last.formula.form, Form::K) && unlisted.contains(&Var::named("k")) && !is_graph() =>
        {
            Err(ErrorKind::Misread(Misreading::KLast).at(last.span()))
        }
        _ => Ok(()),
    }
}
