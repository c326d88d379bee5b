//! Gives a name a value that comes from another program, and not from a statement.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{One, Signed};
use rustc_hash::FxHashSet;

use super::exporting::InputWriter;
use super::run::show;
use super::{Entry, Host, Session};
use crate::algebra::{self, Poly, Powers, Sign, Symbol, try_map};
use crate::budget::Budget;
use crate::builtins::LIBRARY;
use crate::document::{Diagnostic, Math, Outcome};
use crate::lang::{self, Constant, Expression, Facts, Formula, Name, Resolved, StatementKind, Value};
use crate::notation::{excerpt, is_keyword, normalize, quote_if_needed, sigma_number};
use crate::syntax::Form;

impl Session {
    /// Defines a name as the value itself. The log gets a statement that would give the same, for replays and exports.
    pub fn bind(&mut self, name: &str, value: &Value, host: &mut dyn Host) -> Result<(), Diagnostic> {
        let name = checked_name(name)?;
        self.check_symbols(value)?;
        let budget = &self.budget();
        let body = formula(value, budget)?;
        let taken: FxHashSet<Name> = self.scope().names().cloned().collect();
        let written = InputWriter::new(taken, budget).body(&body, &self.state);
        budget.check().map_err(Diagnostic::new)?;
        let source = written.text();
        let input = format!("{} = {source}", quote_if_needed(&name));
        let (warnings, done) = lang::bind(&LIBRARY, &name, body, &input, &source, &self.state, budget)?;
        let kind = StatementKind::Definition(Math::equation([Math::name(&name), written]));
        let facts = Arc::new(Facts { kind, ..Facts::default() });
        self.commit(
            &[Entry { facts, effect: done.effect, ..Entry::new(input.into()) }],
            &Budget::unlimited(),
        )?;
        if let Some((name, value)) = done.value {
            self.state.remember(&name, value);
        }
        show(&Vec::from_iter(warnings.into_iter().map(Outcome::Warning)), host);
        Ok(())
    }

    /// Refuses a polynomial in a name that is no symbol here, where it would mean something else.
    fn check_symbols(&self, value: &Value) -> Result<(), Diagnostic> {
        let constant = Constant::new(value).map_err(Diagnostic::new)?;
        let mut missing = constant.free_names().symbols.clone();
        missing.retain(|name| !self.scope().get(name).is_some_and(|found| found.is_symbol()));
        let Some(first) = missing.first() else { return Ok(()) };
        let all: Vec<_> = missing.iter().map(|name| quote_if_needed(name)).collect();
        let error = Diagnostic::new(format!("`{}` is not a symbol in this session", excerpt(first)));
        Err(error.with_hint(format!("first run  Symbols {}", all.join(", "))))
    }
}

fn checked_name(name: &str) -> Result<Name, Diagnostic> {
    let name = normalize(name);
    let is_reserved = matches!(&*name, "k" | "_") || sigma_number(&name).is_some() || is_keyword(&name);
    if is_reserved || name.is_empty() || name.trim() != name || name.contains(char::is_control) {
        let error = Diagnostic::new(format!("`{}` cannot be defined", excerpt(&name).escape_debug()));
        return Err(error.with_hint("choose another name, such as  G"));
    }
    Ok(name.into())
}

/// Returns the formula that the value's text would be resolved to, so that a replay makes the same definition.
fn formula(value: &Value, budget: &Budget) -> Result<Formula, Diagnostic> {
    let of_expression = |expression: &Expression| match expression.is_arithmetic() {
        true => Ok(polynomial(&algebra::polynomial(&expression.expr(), budget)?)),
        false => constant(&expression.clone().into()),
    };
    let made = match value {
        Value::Number(n) => Ok(polynomial(&Poly::int(*n))),
        Value::Text(text)
            if text.contains(char::is_control) || (text.contains('"') && text.contains('”')) =>
        {
            return Err(Diagnostic::new(
                "a string is one line, with at most one kind of closing quote in it",
            ));
        }
        Value::Text(text) => Ok(node(Form::Text(text.clone()))),
        Value::List(list) => Ok(node(Form::List(try_map(list.items(), |item| formula(item, budget))?))),
        Value::Expression(expression) => of_expression(expression),
        _ if let Some(quotient) = value.as_quotient() => of_expression(&quotient.numerator)
            .map(|numerator| node(Form::Quotient([numerator, polynomial(&quotient.denominator)].into()))),
        _ => constant(value),
    };
    made.map_err(Diagnostic::new)
}

fn node(form: Form<Resolved>) -> Formula {
    Formula::new(0, form, 0)
}

fn constant(value: &Value) -> algebra::Result<Formula> {
    Ok(node(Form::Call(Resolved::Constant(Constant::new(value)?))))
}

fn polynomial(poly: &Poly) -> Formula {
    let sign = |coefficient: &BigInt| if coefficient.is_negative() { Sign::Minus } else { Sign::Plus };
    let terms = poly
        .terms()
        .rev()
        .map(|(powers, coefficient)| (sign(coefficient), monomial(coefficient.abs(), &powers)));
    let mut terms: Vec<_> = terms.collect();
    match terms[..] {
        [] => node(Form::Int(0.into())),
        [(Sign::Plus, _)] => terms.remove(0).1,
        _ => node(Form::Sum(terms)),
    }
}

fn monomial(coefficient: BigInt, powers: &Powers) -> Formula {
    let mut factors = Vec::new();
    if !coefficient.is_one() || powers.degree() == 0 {
        factors.push(node(Form::Int(coefficient)));
    }
    for (symbol, exponent) in powers.factors() {
        let base = node(if *symbol == Symbol::K { Form::K } else { Form::Name(symbol.name().into()) });
        factors.push(match exponent {
            1 => base,
            _ => node(Form::Power([base, node(Form::Int((*exponent).into()))].into())),
        });
    }
    if factors.len() == 1 { factors.remove(0) } else { node(Form::Product(factors)) }
}
