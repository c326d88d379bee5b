//! The value of an expression, as it is printed.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Evaluation;
use super::error::{At, Result};
use super::functions::{self, Kind};
use super::names::{Bound, Computed, Formula, Lowering, Object, Presentation};
use crate::algebra::{self, Expr, Poly, expand, factor};
use crate::notation::{Bare, Printer, Stripped, excerpt};
use crate::outcome::{Outcome, Piece, Portrait, Value};
use crate::syntax::{Call, Form, Span, Syntax};

/// The prompt factors and tabulates a polynomial only up to this degree, so that it answers at once.
const HIGHEST_PORTRAYED: usize = 400;
const VALUES_PORTRAYED: usize = 5;

enum Shown {
    Expression(Arc<Computed>),
    Other(Piece),
}

impl Evaluation<'_> {
    pub(super) fn show(&mut self, written: &Syntax) -> Result<()> {
        if let Form::Call(Call::Function(applied)) = &written.form
            && let (Kind::Solves(how_many), [first, rest @ ..]) =
                (functions::called(applied, written.span)?.kind, &applied.arguments[..])
        {
            let problem = self.problem(first, rest)?;
            return self.show_solutions(how_many, &problem);
        }
        let formula = self.formula(written)?;
        match self.shown(&formula)? {
            Shown::Expression(computed) => {
                self.check_written_values(&formula, &computed);
                let value = self.value(&computed).at(written.span)?;
                self.say(Outcome::Value(value));
                self.done.result = Some(computed);
            }
            Shown::Other(Piece::Math(text)) => {
                self.say(Outcome::Value(Value { text: text.into(), coefficients: None, portrait: None }));
            }
            Shown::Other(text) => self.say(Outcome::Printed { pieces: vec![text], coefficients: None }),
        }
        Ok(())
    }

    pub(super) fn print(&mut self, items: &[Syntax]) -> Result<()> {
        let (mut pieces, mut coefficients) = (Vec::new(), None);
        for item in items {
            pieces.extend((!pieces.is_empty()).then(|| Piece::Text(" ".into())));
            let formula = self.formula(item)?;
            pieces.push(match self.shown(&formula)? {
                Shown::Expression(computed) => {
                    self.check_written_values(&formula, &computed);
                    let text = self.written(&computed).at(item.span)?;
                    if items.len() == 1
                        && let Some(poly) = self.as_polynomial(&computed).at(item.span)?
                    {
                        coefficients = Some(self.coefficients(&poly, &text).at(item.span)?);
                    }
                    Piece::Math(text)
                }
                Shown::Other(piece) => piece,
            });
        }
        self.say(Outcome::Printed { pieces, coefficients });
        Ok(())
    }

    /// A function that computes has already looked at the values in its arguments.
    fn check_written_values(&mut self, formula: &Formula, shown: &Computed) {
        if !matches!(formula.form, Form::Call(Bound::Computed(_))) {
            self.check_values(&shown.expr, self.scope.domain(), formula.span);
        }
    }

    pub(super) fn piece(&mut self, formula: &Formula) -> Result<Piece> {
        match self.shown(formula)? {
            Shown::Expression(computed) => Ok(Piece::Math(self.written(&computed).at(formula.span)?)),
            Shown::Other(piece) => Ok(piece),
        }
    }

    fn shown(&mut self, formula: &Formula) -> Result<Shown> {
        let printer = self.printer();
        let mut lowering = Lowering::new(self.scope, self.budget);
        let expr = match lowering.object(formula)? {
            Object::Expr(expr) => expr,
            Object::Text(text) => return Ok(Shown::Other(Piece::Text(text.to_string()))),
            Object::Set(set) => return Ok(Shown::Other(Piece::Math(printer.set(&set)))),
            Object::Variable(var) => {
                return Ok(Shown::Other(Piece::Math(Printer { naming: &Bare, ..printer }.variable(&var))));
            }
            Object::Variables(vars) => {
                let names: Vec<String> = vars.iter().map(|var| printer.variable(var)).collect();
                return Ok(Shown::Other(Piece::Math(format!("{{{}}}", names.join(", ")))));
            }
        };
        let origin = self.origin(formula);
        if let Some(origin) = origin.filter(|origin| origin.vars.is_empty() || origin.expr == expr) {
            return Ok(Shown::Expression(origin.clone()));
        }
        let subject = lowering.with_variables(expr, formula.span)?;
        let expr = match subject.vars.is_empty() || subject.expr.is_arithmetic() {
            true => self.expanded(&subject.expr, formula.span)?,
            false => subject.expr,
        };
        let mut computed = Computed::new(expr, subject.vars);
        computed.presentation = origin.map_or(Presentation::Plain, |origin| origin.presentation);
        if computed.expr.factors().len() > 1 {
            computed.clues =
                Some(lowering.clues(formula)?).filter(|all| all.iter().any(|clue| clue.name.is_some()));
        }
        Ok(Shown::Expression(Arc::new(computed)))
    }

    /// The computed result that a formula is just a name for.
    fn origin<'f>(&'f self, mut formula: &'f Formula) -> Option<&'f Arc<Computed>> {
        let mut within: Option<&super::Definition> = None;
        loop {
            let definition = match (&formula.form, within) {
                (Form::Call(Bound::Computed(computed)), _) => return Some(computed),
                (Form::Name(name), Some(super::Definition { name: own, earlier, .. })) if name == own => {
                    earlier.as_ref()?
                }
                (Form::Name(name), _) => self.scope.get(name)?,
                _ => return None,
            };
            (formula, within) = (&definition.body, Some(&**definition));
        }
    }

    pub(super) fn expanded(&self, expr: &Expr, span: Span) -> Result<Expr> {
        algebra::expanded(expr, self.scope.domain(), self.budget).at(span)
    }

    fn written(&self, computed: &Computed) -> algebra::Result<String> {
        match computed.presentation {
            Presentation::Bare => {
                Printer { naming: &Stripped(self.scope), ..self.printer() }.expr(&computed.expr)
            }
            _ => self.printer().expr(&computed.expr),
        }
    }

    fn as_polynomial(&self, computed: &Computed) -> algebra::Result<Option<Poly>> {
        Ok(match computed.expr.is_arithmetic() {
            true => expand(&computed.expr, self.scope.domain(), self.budget)?.as_poly(),
            false => None,
        })
    }

    fn value(&self, computed: &Computed) -> algebra::Result<Value> {
        let text = self.written(computed)?;
        let poly = self.as_polynomial(computed)?;
        let coefficients = poly.as_ref().map(|poly| self.coefficients(poly, &text)).transpose()?;
        let wanted = self.world.is_interactive() && computed.presentation != Presentation::Factored;
        let portrait = poly.filter(|poly| wanted && (1..=HIGHEST_PORTRAYED).contains(&poly.degree()));
        let portrait = portrait.map(|poly| self.portrait(&poly, &text, computed.presentation)).transpose()?;
        Ok(Value { text: text.into(), coefficients, portrait })
    }

    fn coefficients(&self, poly: &Poly, text: &str) -> algebra::Result<Vec<String>> {
        if poly.degree() == 0 {
            return Ok(vec![text.into()]);
        }
        poly.coefficients().iter().map(|n| self.printer().expr(&Expr::int(n.clone()))).collect()
    }

    fn portrait(&self, poly: &Poly, text: &str, presentation: Presentation) -> algebra::Result<Portrait> {
        let factored = self.printer().expr(&factor(poly, self.budget)?)?;
        let factored = (factored != text).then_some(factored);
        let from = if let Presentation::ValidFrom(from) = presentation { from } else { 1 };
        let at = |k: &BigInt| poly.at(k, self.budget);
        // A polynomial has no more roots than its degree, so this ends soon.
        let mut first = BigInt::from(from);
        while at(&first)?.is_zero() {
            first += 1;
        }
        let start = (&first + 2usize - VALUES_PORTRAYED).max(BigInt::from(from));
        let ks = (0..VALUES_PORTRAYED).map(|i| &start + i);
        let values = ks.map(|k| Ok((k.to_string(), at(&k)?.to_string()))).collect::<algebra::Result<_>>()?;
        let remarks = [
            (from > 1).then(|| format!("This holds from k = {from}, the largest value named.")),
            (first > from.into() && at(&first)?.is_positive())
                .then(|| format!("First above 0 at k = {first}.")),
        ];
        Ok(Portrait { factored, values, remark: remarks.into_iter().flatten().collect::<Vec<_>>().join(" ") })
    }
}

/// `A`, `A and B`, `A, B and C`, or the first few of very many.
pub fn listing(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 12;
    let mut shown: Vec<String> =
        names.iter().take(MOST).map(|name| excerpt(name.as_ref()).into_owned()).collect();
    shown.extend((names.len() > MOST).then(|| format!("{} more", names.len() - MOST)));
    joined(shown, "and")
}

/// `A`, `A or B`, `A, B or C`, and so on.
pub fn joined(mut words: Vec<String>, conjunction: &str) -> String {
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}
