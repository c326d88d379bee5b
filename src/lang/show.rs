//! The value of an expression, as it is printed.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::error::{At, Result};
use super::evaluation::Evaluation;
use super::evaluation::FunctionKind;
use super::names::{Bound, Computed, Definition, Formula, Object, Presentation};
use super::warning::Warning;
use crate::algebra::{self, Comparison, Expr, Node, Poly, expand, factor};
use crate::document::{Bare, Coefficients, Math, Outcome, Overview, Piece, Printer, Stripped, Value};
use crate::syntax::{self, Call, Form, Span, Syntax, Transcriber};

/// The prompt factors and tabulates a polynomial only up to this degree, so that it answers at once.
const HIGHEST_IN_AN_OVERVIEW: usize = 400;
const VALUES_IN_AN_OVERVIEW: usize = 5;

enum Shown {
    Expression(Arc<Computed>),
    Other(Piece),
}

impl Evaluation<'_> {
    pub fn show(&mut self, written: &Syntax) -> Result<()> {
        if let Form::Call(Call::Function(applied)) = &written.form
            && !self.is_own_function(&applied.name.text)
            && let FunctionKind::Shows { alone, .. } = self.library.called(applied, written.span)?.kind
        {
            return alone(self, &applied.arguments, written.span);
        }
        let formula = self.formula(written)?;
        match self.shown(&formula)? {
            Shown::Expression(computed) => {
                self.check_written_values(&formula, &computed);
                let value = self.value(&computed, self.world.is_interactive()).at(written.span)?;
                self.say(Outcome::Value(value));
                self.done.result = Some(computed);
            }
            Shown::Other(Piece::Math(math)) => self.say(Outcome::Value(math.into())),
            Shown::Other(text) => self.say(Outcome::Printed { pieces: vec![text], coefficients: None }),
        }
        Ok(())
    }

    pub fn print(&mut self, items: &[Syntax]) -> Result<()> {
        let (mut pieces, mut coefficients) = (Vec::new(), None);
        for item in items {
            pieces.extend((!pieces.is_empty()).then(|| Piece::Text(" ".into())));
            let formula = self.formula(item)?;
            pieces.push(match self.shown(&formula)? {
                Shown::Expression(computed) => {
                    self.check_written_values(&formula, &computed);
                    let math = self.written(&computed).at(item.span)?;
                    if items.len() == 1
                        && let Some(poly) = self.as_polynomial(&computed).at(item.span)?
                    {
                        coefficients = Some(self.coefficients(&poly, &math).at(item.span)?);
                    }
                    Piece::Math(math)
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

    /// An expression as it was typed.
    pub fn as_typed(&self, written: &Syntax) -> Math {
        self.transcribing(&[], |transcriber| transcriber.syntax(written))
    }

    /// Text in which `$…$` is mathematics.
    pub fn prose(&self, text: &str) -> Vec<Piece> {
        let words = self.library.with(self.scope);
        self.transcribing(&[], |transcriber| syntax::prose(text, &words, transcriber, self.budget))
    }

    pub fn transcribing<T>(&self, marks: &[Span], read: impl FnOnce(Transcriber) -> T) -> T {
        read(Transcriber { kind_of: &|name| self.library.with(self.scope).kind_of(name, self.budget), marks })
    }

    /// A cell of a table.
    pub fn cell(&mut self, formula: &Formula) -> Result<Value> {
        Ok(match self.shown(formula)? {
            Shown::Expression(computed) => self.value(&computed, false).at(formula.span)?,
            Shown::Other(Piece::Math(math)) => Value::from(math),
            Shown::Other(text) => Value::from(Math::Text(text.text().into())),
        })
    }

    pub fn piece(&mut self, formula: &Formula) -> Result<Piece> {
        match self.shown(formula)? {
            Shown::Expression(computed) => Ok(Piece::Math(self.written(&computed).at(formula.span)?)),
            Shown::Other(piece) => Ok(piece),
        }
    }

    fn shown(&mut self, formula: &Formula) -> Result<Shown> {
        let printer = self.printer();
        let mut lowering = self.lowering();
        let expr = match lowering.object(formula)? {
            Object::Expr(expr) => lowering.standing(expr, formula)?,
            Object::Function => {
                return Err(Object::Function.in_place_of("a value", formula).at(formula.span));
            }
            Object::Edges(edges) => {
                let edges = edges.iter().map(|ends| printer.variables(ends));
                return Ok(Shown::Other(Piece::Math(Math::Braces(edges.collect()))));
            }
            Object::Text(text) => return Ok(Shown::Other(Piece::Text(text.to_string()))),
            Object::Set(set) => return Ok(Shown::Other(Piece::Math(printer.set(&set)))),
            Object::Variable(var) => {
                return Ok(Shown::Other(Piece::Math(Printer { naming: &Bare, ..printer }.variable(&var))));
            }
            Object::Variables(vars) => return Ok(Shown::Other(Piece::Math(printer.variables(&vars)))),
        };
        let origin = self.origin(formula);
        if let Some(origin) = origin.filter(|origin| origin.vars.is_empty() || origin.expr == expr) {
            return Ok(Shown::Expression(origin.clone()));
        }
        if let (Some(k), true) = (self.scope.domain().size(), compares_k_with_number(&expr)) {
            self.warn(Warning::NumberForK(k), formula.span);
        }
        let origin = self.origin(formula);
        let subject = lowering.with_variables(expr, formula.span)?;
        let is_graph =
            subject.expr.factors().iter().all(|factor| factor.as_edge().is_some() || *factor == Expr::one());
        let expr = match subject.vars.is_empty() || subject.expr.is_arithmetic() {
            true => self.expanded(&subject.expr, formula.span)?,
            false => subject.expr,
        };
        let mut computed = Computed::new(expr, subject.vars);
        computed.presentation = match origin {
            Some(origin) => origin.presentation,
            None if is_graph && !computed.vars.is_empty() => Presentation::Graph,
            None => lowering.validity(),
        };
        if computed.expr.factors().len() > 1 {
            computed.clues =
                Some(lowering.clues(formula)?).filter(|all| all.iter().any(|clue| clue.name.is_some()));
        }
        Ok(Shown::Expression(Arc::new(computed)))
    }

    /// The computed result that a formula is just a name for.
    fn origin<'f>(&'f self, mut formula: &'f Formula) -> Option<&'f Arc<Computed>> {
        let mut within: Option<&Definition> = None;
        loop {
            let definition = match (&formula.form, within) {
                (Form::Call(Bound::Computed(computed)), _) => return Some(computed),
                (Form::Name(name), Some(Definition { name: own, earlier, .. })) if name == own => {
                    earlier.as_ref()?
                }
                (Form::Name(name), _) => self.scope.get(name)?,
                _ => return None,
            };
            (formula, within) = (&definition.body, Some(&**definition));
        }
    }

    pub fn expanded(&self, expr: &Expr, span: Span) -> Result<Expr> {
        algebra::expanded(expr, self.scope.domain(), self.budget).at(span)
    }

    fn written(&self, computed: &Computed) -> algebra::Result<Math> {
        match computed.presentation {
            Presentation::Bare => Printer { naming: &Stripped(self.scope), ..self.printer() }
                .math(&computed.with_lone_variables()),
            Presentation::Graph => self.printer().math(&computed.with_lone_variables()),
            _ => self.printer().math(&computed.expr),
        }
    }

    fn as_polynomial(&self, computed: &Computed) -> algebra::Result<Option<Poly>> {
        let shows_vertices = matches!(computed.presentation, Presentation::Graph | Presentation::Bare)
            && !computed.vars.is_empty();
        Ok(match computed.expr.is_arithmetic() && !shows_vertices {
            true if let Some(poly) = computed.expr.as_poly() => Some(poly.clone()),
            true => expand(&computed.expr, self.scope.domain(), self.budget)?.as_poly(),
            false => None,
        })
    }

    pub fn value(&self, computed: &Computed, with_overview: bool) -> algebra::Result<Value> {
        let math = self.written(computed)?;
        let poly = self.as_polynomial(computed)?;
        let coefficients = poly.as_ref().map(|poly| self.coefficients(poly, &math)).transpose()?;
        let wanted = with_overview && computed.presentation != Presentation::Factored;
        let in_k = poly.filter(|poly| !poly.has_symbols());
        let overview = in_k.filter(|poly| wanted && (1..=HIGHEST_IN_AN_OVERVIEW).contains(&poly.degree()));
        let overview = overview.map(|poly| self.overview(&poly, &math, computed.presentation)).transpose()?;
        Ok(Value { math, coefficients, overview })
    }

    fn coefficients(&self, poly: &Poly, math: &Math) -> algebra::Result<Coefficients> {
        let decimal = |n: &BigInt| self.printer().decimal(n);
        Ok(match poly.coefficients("a list of coefficients") {
            Ok([_]) if let Math::Number(digits) = math => Coefficients::InK(vec![digits.to_string()]),
            Ok([]) => Coefficients::InK(vec!["0".into()]),
            Ok(in_k) => Coefficients::InK(algebra::try_map(in_k, decimal)?),
            Err(_) => {
                let terms = poly.terms().map(|(powers, n)| Ok((powers, decimal(n)?)));
                Coefficients::OfTerms(terms.collect::<algebra::Result<_>>()?)
            }
        })
    }

    fn overview(&self, poly: &Poly, math: &Math, presentation: Presentation) -> algebra::Result<Overview> {
        let factored = self.printer().math(&factor(poly, self.budget)?)?;
        let factored = (!factored.reads_as(math)).then_some(factored);
        let from = if let Presentation::ValidFrom(from) = presentation { from } else { 1 };
        let at = |k: &BigInt| poly.at(k, self.budget)?.number("a table of values");
        // A polynomial has no more roots than its degree, so this ends soon.
        let mut first = BigInt::from(from);
        while at(&first)?.is_zero() {
            first += 1;
        }
        let start = (&first + 2usize - VALUES_IN_AN_OVERVIEW).max(BigInt::from(from));
        let ks = (0..VALUES_IN_AN_OVERVIEW).map(|i| &start + i);
        let values =
            ks.map(|k| Ok((Math::integer(&k), Math::integer(at(&k)?)))).collect::<algebra::Result<_>>()?;
        let remarks = [
            (from > 1).then(|| format!("This holds from k = {from}, the largest value named.")),
            (first > from.into() && at(&first)?.is_positive())
                .then(|| format!("First above 0 at k = {first}.")),
        ];
        Ok(Overview { factored, values, remark: remarks.into_iter().flatten().collect::<Vec<_>>().join(" ") })
    }
}

/// Whether the expression is a comparison such as `k == 3`, or a chain of them.
fn compares_k_with_number(expr: &Expr) -> bool {
    expr.factors().iter().any(|factor| {
        matches!(factor.node(), Node::Compare(Comparison::Equal | Comparison::Unequal, sides) if sides.iter().all(Expr::is_arithmetic))
    })
}
