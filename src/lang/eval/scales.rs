//! Evaluates `Price(x)` and `Price[4]`, and the names of a scale where they are compared.

use std::sync::Arc;

use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use crate::algebra::{self, Expr, NamedScale, Node, Operand, Poly, Quantity, ScaleKind, Var};
use crate::budget::Budget;
use crate::lang::errors::{ErrorKind, EvalError, Misreading, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Argument;
use crate::lang::scope::Formula;
use crate::lang::value::{Notes, Value};
use crate::notation::excerpt;
use crate::syntax::{Form, Span};

impl Evaluator<'_> {
    /// Evaluates `Price(x)`, if what is called is a scale.
    pub(super) fn reading(
        &mut self,
        callee: &Value,
        arguments: &[Formula],
        span: Span,
    ) -> Result<Option<Value>> {
        let Some(category) = callee.as_expression().and_then(|expression| expression.as_category()) else {
            return Ok(None);
        };
        let Some(scale) = &category.scale else { return Ok(None) };
        let of = self.item_on(scale, arguments, span)?;
        let notes = Notes { categories: vec![category.clone()], ..Notes::default() };
        self.over(notes.attach(scale.reading(&of)).into(), Poly::int(scale.denominator()), span).map(Some)
    }

    /// Reads the x of `Price(x)`, which is one item or value.
    fn item_on(&mut self, scale: &NamedScale, arguments: &[Formula], span: Span) -> Result<Operand> {
        let fault = || ErrorKind::NotAReading(scale.name.clone()).at(span);
        let [argument] = arguments else { return Err(fault()) };
        let mut operands = Vec::new();
        self.argument(argument)?.push_operands(self, &mut operands).map_err(|error| match *error.kind {
            ErrorKind::Wanted { .. } | ErrorKind::FractionForWhole(_) => fault(),
            _ => error,
        })?;
        match &operands[..] {
            [Operand::Value(value)] if !self.scope.domain().nameable().contains(*value) => Err(fault()),
            [of] => Ok(of.clone()),
            _ => Err(fault()),
        }
    }

    /// Evaluates `Price[4]`, the variable for whoever has that item.
    pub(super) fn holder(&mut self, scale: &NamedScale, indices: &[Formula], span: Span) -> Result<Var> {
        let mut number = None;
        if let [index] = indices {
            let index = self.argument(index)?;
            number = match index.as_variable() {
                Some(var) if scale.has_names() => scale.number_of(&var),
                _ if index.value.is_fractional() => {
                    let fraction = index.fraction(self)?;
                    let parts = fraction.numerator().as_int().zip(fraction.denominator().as_int());
                    let divided = parts.map(|(above, below)| (above * scale.denominator()).div_rem(&below));
                    divided.filter(|(_, rest)| rest.is_zero()).and_then(|(whole, _)| whole.to_i64())
                }
                _ => index.small_integer(self, "an index")?.checked_mul(scale.denominator()),
            };
        }
        let number = number.filter(|number| scale.numbers.contains(number));
        number.map(|number| scale.variable(number)).ok_or_else(|| self.not_on(scale, span))
    }

    fn not_on(&self, scale: &NamedScale, span: Span) -> EvalError {
        let items = scale.numbers.iter().map(|&number| self.printer().on_scale(scale, number).text());
        ErrorKind::NotOnScale { name: scale.name.clone(), items: items.collect() }.at(span)
    }

    /// Puts the number of `Mar` in its place in `Month(x) < Mar`. As a variable it would be whoever has it.
    pub(super) fn with_numbers_for_names(&self, sides: [Expr; 2], span: Span) -> Result<[Expr; 2]> {
        let mut scales: Vec<Arc<NamedScale>> = Vec::new();
        let mut vars = Vec::new();
        for side in &sides {
            side.walk(&mut |part| match part.node() {
                Node::Reading(scale, _) if !scales.contains(scale) => scales.push(scale.clone()),
                Node::Quantity(Quantity::Value(var)) => vars.push(var.clone()),
                _ => {}
            });
        }
        let Some(scale) = scales.iter().find(|scale| scale.has_names()) else { return Ok(sides) };
        if scales.len() > 1 {
            return Err(
                ErrorKind::Misread(Misreading::NamesBesideScale(excerpt(&scale.name).into())).at(span)
            );
        }
        let mut sides = sides;
        for var in &vars {
            let Some(side) = sides.iter_mut().find(|side| **side == Expr::value_of(var.clone())) else {
                return Err(self.stray_name(scale, var, span));
            };
            *side = Expr::int(scale.number_of(var).ok_or_else(|| self.stray_name(scale, var, span))?);
        }
        Ok(sides)
    }

    fn stray_name(&self, scale: &NamedScale, var: &Var, span: Span) -> EvalError {
        if matches!(var, Var::Named(name) if !self.scope.knows(name)) {
            return self.not_on(scale, span);
        }
        let item = excerpt(&self.printer().variable(var).text()).into();
        ErrorKind::Misread(Misreading::BesideNames { scale: excerpt(&scale.name).into(), item }).at(span)
    }
}

/// Refuses the numbers in `Start(x) < 10` and `Start(x) == Start(y) + 0.5`, which may be meant as hours.
pub(super) fn refuse_number_for_time(side: &Argument, other: &Argument, budget: &Budget) -> Result<()> {
    let Some(scale) = scale_read(&side.value) else { return Ok(()) };
    if !matches!(scale.kind, ScaleKind::Times { .. }) {
        return Ok(());
    }
    // A name may hold a time, but not one from the first minutes of the day that lies before the whole scale.
    let is_hour = small_number(&other.value, budget)
        .is_some_and(|n| (1..=24).contains(&n) && scale.numbers.iter().all(|&time| time > n))
        && !other.formula.any(|part| matches!(part.form, Form::Time(_)));
    let (numerator, _) = other.split();
    let is_plain_scale = scale_read(&numerator.value)
        .is_some_and(|scale| matches!(scale.kind, ScaleKind::Whole | ScaleKind::Decimals(_)));
    let is_plain = is_hour
        || is_plain_scale
        || matches!(other.formula.form, Form::Int(_))
        || other.formula.any(|part| matches!(part.form, Form::Decimal(..)));
    if is_plain {
        return Err(
            ErrorKind::Misread(Misreading::NumberForTime(excerpt(&scale.name).into())).at(other.span())
        );
    }
    Ok(())
}

/// Refuses `Month(x) == 3` and `Month(x) + 2` where the months are March, April and June.
pub(super) fn refuse_number_for_date(side: &Argument, other: &Argument) -> Result<()> {
    let Some(expr) = side.value.as_expression().map(|expression| expression.expr()) else { return Ok(()) };
    if let (Node::Reading(scale, _), Form::Int(_)) = (expr.node(), &other.formula.form)
        && scale.differs_from_calendar()
    {
        return Err(
            ErrorKind::Misread(Misreading::NumberForDate(excerpt(&scale.name).into())).at(other.span())
        );
    }
    let mut skipping = None;
    if matches!(expr.node(), Node::Sum(_) | Node::Quantity(_)) {
        expr.walk(&mut |part| match part.node() {
            Node::Reading(scale, _) if scale.skips_in_calendar() => {
                skipping = Some(excerpt(&scale.name).into())
            }
            _ => {}
        });
    }
    skipping.map_or(Ok(()), |name| Err(ErrorKind::Misread(Misreading::GapInCalendar(name)).at(side.span())))
}

/// Returns the scale of a value that is one reading, as `Price(x)` is.
fn scale_read(value: &Value) -> Option<Arc<NamedScale>> {
    match value.as_expression()?.expr().node() {
        Node::Reading(scale, _) => Some(scale.clone()),
        _ => None,
    }
}

fn small_number(value: &Value, budget: &Budget) -> Option<i64> {
    let expression = value.is_arithmetic().then(|| value.to_expression(budget))?.ok()??;
    algebra::polynomial(&expression.expr(), budget).ok()?.as_int()?.to_i64()
}
