//! Shows a value, as a statement, in `Print` or in a table.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::errors::{At, Result, Warning};
use super::evaluator::Evaluator;
use super::frame::Argument;
use super::scope::{Formula, Resolved};
use super::signature::Kind;
use super::value::{Brackets, Constant, Expression, Fractional, Notation, Quotient, Style, Value};
use crate::algebra::{
    self, Comparison, Expr, Factorization, Fraction, Node, Poly, Surd, factorization, try_map,
    unless_out_of_steps,
};
use crate::document::{
    Coefficients, FactorView, Factors, Math, Outcome, Overview, Piece, Printer, Shown, Stripped, ValueView,
};
use crate::graph::{self, GraphFactors};
use crate::syntax::{Form, Span, Syntax};

/// The prompt factors and tabulates a polynomial only up to this degree, so that it answers at once.
const HIGHEST_IN_AN_OVERVIEW: usize = 400;
/// Factors that take more steps are left out, so that the prompt stays quick.
const STEPS_FOR_AN_OVERVIEW: u64 = 5_000_000;
const VALUES_IN_AN_OVERVIEW: usize = 5;
const PLACES_IN_AN_OVERVIEW: u32 = 6;

impl Evaluator<'_> {
    /// Runs a statement that is an expression.
    pub(super) fn show(&mut self, written: &Syntax) -> Result<()> {
        let formula = self.resolve(written)?;
        if let Form::Call(Resolved::Builtin(id, arguments)) = &formula.form
            && let Some(show) = self.library.row(*id).show
        {
            return self.apply(self.library.row(*id), arguments, formula.span, show);
        }
        let value = self.shown(&formula)?;
        let view = match &value {
            Value::Text(text) => {
                self.say(Outcome::Printed {
                    pieces: vec![Piece::Text(text.to_string())],
                    coefficients: None,
                });
                return Ok(());
            }
            Value::Variable(var) => self.unaliased(var).into(),
            other => self.view(other, self.world.is_interactive()).at(written.span)?,
        };
        self.say(Outcome::Value(view));
        if !matches!(value, Value::Variable(_) | Value::Set(_)) {
            self.conclude(&value, written.span)?;
        }
        Ok(())
    }

    /// Writes a variable as itself, and not by a name that stands for it.
    fn unaliased(&self, var: &algebra::Var) -> Math {
        Printer { naming: &Stripped(self.lexicon), ..self.printer() }.variable(var)
    }

    /// Makes a value the last result.
    pub fn conclude(&mut self, value: &Value, span: Span) -> Result<()> {
        self.done.result = Some(Constant::new(value).at(span)?);
        Ok(())
    }

    pub(super) fn print(&mut self, items: &[Syntax]) -> Result<()> {
        let mut pieces = Vec::new();
        let mut coefficients = None;
        for item in items {
            if !pieces.is_empty() {
                pieces.push(Piece::Text(" ".into()));
            }
            let formula = self.resolve(item)?;
            let value = self.shown(&formula)?;
            if items.len() == 1 && value.is_arithmetic() {
                let view = self.view(&value, false).at(item.span)?;
                coefficients = view.coefficients;
                pieces.push(Piece::Math(view.math.tree()));
            } else {
                pieces.push(self.piece(&value).at(item.span)?);
            }
        }
        self.say(Outcome::Printed { pieces, coefficients });
        Ok(())
    }

    /// Evaluates a formula to the value that is shown for it.
    pub fn shown(&mut self, formula: &Formula) -> Result<Value> {
        let argument = self.argument(formula)?;
        let value = argument.whole(self)?;
        let Value::Expression(expression) = &value else { return Ok(value) };
        if !self.is_computed(formula) {
            self.check_values(&expression.expr(), self.scope.domain(), formula.span);
        }
        if expression.style() == Style::Written { self.presented(expression, &argument) } else { Ok(value) }
    }

    /// A function that computes has already looked at the values in its arguments.
    fn is_computed(&self, formula: &Formula) -> bool {
        match &formula.form {
            Form::Call(Resolved::Builtin(id, _)) => self.library.row(*id).kind != Kind::Symbolic,
            form => matches!(form, Form::Call(Resolved::Constant(_))),
        }
    }

    /// Works out an expression that has no variables, and gives a graph its lone vertices.
    fn presented(&mut self, expression: &Expression, argument: &Argument) -> Result<Value> {
        let span = argument.span();
        let subject = expression.subject().at(span)?;
        if subject.vars.is_empty() {
            if let Some(k) = self.scope.domain().size().filter(|_| compares_k_with_number(&subject.expr)) {
                self.warn(Warning::NumberForK(k), span);
            }
            return Ok(expression.notes().attach(self.expanded(&subject.expr, span)?).into());
        }
        let is_graph = GraphFactors::of(&subject.expr).others.is_empty();
        let style = if is_graph { Style::Graph } else { Style::Written };
        Ok(expression.clone().noted(Default::default(), style).into())
    }

    pub fn expanded(&self, expr: &Expr, span: Span) -> Result<Expr> {
        graph::expanded(expr, self.scope.domain(), self.budget).at(span)
    }

    /// Returns a value as a part of a line, in which a string stands without its quotes.
    pub fn piece(&self, value: &Value) -> algebra::Result<Piece> {
        Ok(match value {
            Value::Text(text) => Piece::Text(text.to_string()),
            Value::Variable(var) => Piece::Math(self.unaliased(var)),
            other => Piece::Math(self.math(other)?),
        })
    }

    pub fn math(&self, value: &Value) -> algebra::Result<Math> {
        value_math(value, self.printer())
    }

    /// Returns a value with what JSON and the prompt add to its text.
    pub fn view(&self, value: &Value, with_overview: bool) -> algebra::Result<ValueView> {
        if let Value::List(list) = value {
            let items = try_map(list.items(), |item| self.view(item, false))?;
            let math = bracketed(items.iter().map(|item| item.math.tree()).collect(), list.brackets());
            return Ok(ValueView { items: Some(items), ..math.into() });
        }
        let mut view = ValueView::from(match value {
            Value::Expression(expression)
                if expression.style() != Style::Bare && !shows_lone_variables(expression) =>
            {
                self.printer().shown(&expression.expr())?
            }
            _ => self.math(value)?.into(),
        });
        if let Some(quotient) = value.as_quotient() {
            let part = |part: Expression| match (quotient.notation, part.expr().as_poly()) {
                (Notation::Factored, Some(poly)) => {
                    self.view(&Expression::factored(poly, self.budget)?.into(), false)
                }
                _ => self.view(&part.into(), false),
            };
            let numerator = part(quotient.numerator.clone())?;
            let denominator = part(Expr::poly(quotient.denominator.clone()).into())?;
            view.quotient = Some(Box::new([numerator, denominator]));
        }
        let expression = match value {
            Value::Fractional(fractional) if with_overview => {
                return Ok(ValueView { overview: self.approximation(fractional)?, ..view });
            }
            Value::Number(n) => {
                return Ok(ValueView { coefficients: Some(Coefficients::InK(vec![n.to_string()])), ..view });
            }
            Value::Expression(expression)
                if expression.is_arithmetic() && !shows_lone_variables(expression) =>
            {
                expression
            }
            _ => return Ok(view),
        };
        let poly = algebra::polynomial(&expression.expr(), self.budget)?;
        view.coefficients = Some(self.coefficients(&poly, &view.math)?);
        if expression.style() == Style::Factored
            && let Some(found) = Factorization::of_expr(&expression.expr())
        {
            view.factors = Some(self.factor_views(&found)?);
        }
        let has_overview = !poly.has_symbols() && (1..=HIGHEST_IN_AN_OVERVIEW).contains(&poly.degree());
        if with_overview && has_overview && expression.style() != Style::Factored {
            let from = expression.notes().valid_from.unwrap_or(1);
            view.overview = Some(self.overview(&poly, &view.math.tree(), from)?);
        }
        Ok(view)
    }

    /// Gives the first decimal places of a number that is not whole, where those tell something.
    fn approximation(&self, fractional: &Fractional) -> algebra::Result<Option<Overview>> {
        let is_decimal =
            matches!(fractional, Fractional::Quotient(Quotient { notation: Notation::Decimal(_), .. }));
        let Some(number) = fractional.as_surd(self.budget)?.filter(|surd| surd.is_number() && !is_decimal)
        else {
            return Ok(None);
        };
        let digits = number.round_to(PLACES_IN_AN_OVERVIEW, self.budget)?;
        let remark = format!(
            "To {PLACES_IN_AN_OVERVIEW} places it is {}.",
            Math::decimal(&digits, PLACES_IN_AN_OVERVIEW)
        );
        let tells = (1..=u64::from(u64::BITS)).contains(&digits.bits());
        Ok(tells.then_some(Overview { factored: None, values: Vec::new(), remark }))
    }

    fn factor_views(&self, found: &Factorization) -> algebra::Result<Factors> {
        let mut powers = Vec::new();
        for (factor, multiplicity) in &found.factors {
            let math = self.printer().math(&Expr::poly(factor.clone()))?;
            let coefficients = self.coefficients(factor, &math.clone().into())?;
            powers.push(FactorView { math, coefficients, multiplicity: *multiplicity });
        }
        Ok(Factors { content: self.printer().decimal(&found.content)?, powers })
    }

    fn coefficients(&self, poly: &Poly, math: &Shown) -> algebra::Result<Coefficients> {
        let decimal = |n: &BigInt| self.printer().decimal(n);
        Ok(match poly.coefficients("a list of coefficients").as_deref() {
            Ok([_]) if let Shown::Tree(Math::Number(digits)) = math => {
                Coefficients::InK(vec![digits.to_string()])
            }
            Ok([]) => Coefficients::InK(vec!["0".into()]),
            Ok(in_k) => Coefficients::InK(try_map(in_k, decimal)?),
            Err(_) => {
                let terms = poly.terms().map(|(powers, n)| Ok((powers, decimal(n)?)));
                Coefficients::OfTerms(terms.collect::<algebra::Result<_>>()?)
            }
        })
    }

    /// Factors a polynomial, and tabulates it near the first k from `from` on at which it is not 0.
    fn overview(&self, poly: &Poly, math: &Math, from: i64) -> algebra::Result<Overview> {
        let found = unless_out_of_steps(factorization(poly, &self.budget.allowing(STEPS_FOR_AN_OVERVIEW)))?;
        let factored = found.map(|found| self.printer().math(&found.expr())).transpose()?;
        let factored = factored.filter(|factored| !factored.reads_as(math));
        let at = |k: &BigInt| poly.at(k, self.budget)?.number("a table of values");
        // A polynomial has no more roots than its degree, so this ends soon.
        let mut first = BigInt::from(from);
        while at(&first)?.is_zero() {
            first += 1;
        }
        let start = (&first + 2usize - VALUES_IN_AN_OVERVIEW).max(BigInt::from(from));
        let mut values = Vec::new();
        for k in (0..VALUES_IN_AN_OVERVIEW).map(|step| &start + step) {
            values.push((Math::integer(&k), Math::integer(at(&k)?)));
        }
        let mut remarks = Vec::new();
        if from > 1 {
            remarks.push(format!("This holds from k = {from}, the largest value named."));
        }
        if first > from.into() && at(&first)?.is_positive() {
            remarks.push(format!("First above 0 at k = {first}."));
        }
        Ok(Overview { factored, values, remark: remarks.join(" ") })
    }
}

/// Writes a value as input that has the same value.
pub fn value_math(value: &Value, printer: Printer) -> algebra::Result<Math> {
    Ok(match value {
        Value::Number(n) => Math::integer(n),
        Value::Variable(var) => printer.listed_variable(var),
        Value::Undefined(name) => printer.listed_variable(&algebra::Var::Named(name.clone())),
        Value::Fractional(fractional) => match &**fractional {
            Fractional::Quotient(quotient) => quotient_math(quotient, printer)?,
            Fractional::Surd(surd) => printer.surd(surd)?,
        },
        Value::Set(set) => printer.set(set),
        Value::Text(text) => Math::Text(text.clone()),
        Value::List(list) => {
            bracketed(try_map(list.items(), |item| value_math(item, printer))?, list.brackets())
        }
        Value::Graph(graph) => {
            let subject =
                super::value::Subject { expr: graph.product(printer.budget)?, vars: graph.vertices.clone() };
            printer.math(&subject.with_lone_variables())?
        }
        Value::Expression(expression) => {
            let expr = match shows_lone_variables(expression) {
                true => expression.subject()?.with_lone_variables(),
                false => expression.expr(),
            };
            match expression.style() {
                Style::Bare => Printer { naming: &Stripped(printer.naming), ..printer }.math(&expr)?,
                _ => printer.math(&expr)?,
            }
        }
    })
}

fn quotient_math(quotient: &Quotient, printer: Printer) -> algebra::Result<Math> {
    let numerator = quotient.numerator.expr();
    let factored = |poly: &Poly| printer.math(&factorization(poly, printer.budget)?.expr());
    match (quotient.notation, numerator.as_poly()) {
        (Notation::Decimal(places), Some(numerator)) => {
            let number = Fraction::of_coprime(numerator.clone(), quotient.denominator.clone())?;
            Ok(Math::decimal(&Surd::from(number).round_to(places, printer.budget)?, places))
        }
        (Notation::Factored, Some(numerator)) => {
            Ok(Math::quotient(factored(numerator)?, factored(&quotient.denominator)?))
        }
        _ if let Some(math) = printer.over_ten(&numerator, &quotient.denominator) => Ok(math),
        _ => printer.over(printer.math(&numerator)?, &quotient.denominator),
    }
}

fn shows_lone_variables(expression: &Expression) -> bool {
    let notes = expression.notes();
    (notes.has_graph || matches!(expression.style(), Style::Graph | Style::Bare))
        && !notes.unwritten.is_empty()
}

fn bracketed(items: Vec<Math>, brackets: Brackets) -> Math {
    match brackets {
        Brackets::Square => Math::SquareBrackets(items.into()),
        Brackets::Curly => Math::Braces(items.into()),
    }
}

/// Tells whether the expression is a comparison such as `k == 3`, or a chain of them.
fn compares_k_with_number(expr: &Expr) -> bool {
    expr.factors().iter().any(|factor| match factor.node() {
        Node::Compare(Comparison::Equal | Comparison::Unequal, sides) => {
            sides.iter().all(Expr::is_arithmetic)
        }
        _ => false,
    })
}
