//! Values, as other programs get and give them.

use std::fmt;

use num_bigint::BigInt;
use num_traits::Zero;

use super::{Error, Graph, Polynomial, Rational};
use crate::algebra::{self, Fraction, Limit, Poly, try_map};
use crate::budget::Budget;
use crate::document::{Coefficients, Math, Printer, Root, Shown, Solutions, ValueView};
use crate::lang::{self, Constant, value_math};

/// A value is what an expression comes to, or what a name is given.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number is exact.
    Number(Rational),
    /// A polynomial that comes from ekd has a symbol in it.
    Polynomial(Polynomial),
    /// A quotient has its numerator and its denominator, which share no factor.
    Quotient(Polynomial, Polynomial),
    /// It is a graph, and not just the product that stands for one.
    Graph(Graph),
    /// A table is a list of rows, and each row is a list.
    List(Vec<Value>),
    /// It is a string.
    Text(String),
    /// A solution has each variable with its number, or with the name of its value as text.
    Solution(Vec<(String, Value)>),
    /// A root of a polynomial has its real and imaginary parts, to the ten digits that are shown.
    Root(f64, f64),
    /// It is anything else, such as a product of δ's, a set or a square root.
    Expression(Expression),
}

/// An expression displays in ekd's notation. Two are equal where they read the same.
#[derive(Debug, Clone)]
pub struct Expression {
    text: String,
    /// A cell of a table has only its text.
    value: Option<lang::Value>,
}

impl Expression {
    /// Makes one that is only text, and so cannot be given a name.
    pub fn of_text(text: String) -> Self {
        Self { text, value: None }
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Value {
    /// Refuses a list that is too long, or lies at too deep a level of lists, so that a reader can stop early.
    pub fn check_list(length: usize, level: usize) -> Result<(), Error> {
        Limit::PARTS.check(length).and_then(|()| Limit::LIST_DEPTH.check(level)).map_err(Error::of_math)
    }

    pub(super) fn of_result(result: &Constant, printer: Printer) -> algebra::Result<Self> {
        Self::of(result.value(), printer)
    }

    fn of(value: &lang::Value, printer: Printer) -> algebra::Result<Self> {
        Ok(match value {
            lang::Value::Number(n) => Self::Number(BigInt::from(*n).into()),
            lang::Value::Graph(graph) => Self::Graph(Graph(graph.clone())),
            lang::Value::Text(text) => Self::Text(text.to_string()),
            lang::Value::List(list) => Self::List(try_map(list.items(), |item| Self::of(item, printer))?),
            lang::Value::Expression(expression) if expression.is_arithmetic() => {
                Self::of_fraction(algebra::polynomial(&expression.expr(), printer.budget)?.into())
            }
            _ if let Some(quotient) = value.as_quotient()
                && let Some(fraction) = quotient.as_fraction(printer.budget)? =>
            {
                Self::of_fraction(fraction)
            }
            _ => {
                let text = value_math(value, printer)?.text();
                Self::Expression(Expression { text, value: Some(value.clone()) })
            }
        })
    }

    fn of_fraction(fraction: Fraction) -> Self {
        if fraction.denominator().degree() > 0 {
            let part = |poly: &Poly| Polynomial::of(poly.clone().into());
            return Self::Quotient(part(fraction.numerator()), part(fraction.denominator()));
        }
        let polynomial = Polynomial::of(fraction);
        polynomial.as_number().map_or(Self::Polynomial(polynomial), Self::Number)
    }

    /// Reads a cell of a table, which keeps what is shown of its value and no more.
    pub(super) fn of_cell(cell: &ValueView) -> Self {
        let fraction = match &cell.quotient {
            Some(parts) => polynomial_in(&parts[0])
                .zip(polynomial_in(&parts[1]))
                .and_then(|(numerator, denominator)| Fraction::of_coprime(numerator, denominator).ok()),
            None => polynomial_in(cell).map(Fraction::from),
        };
        match (fraction, &cell.items, &cell.math) {
            (Some(fraction), ..) => Self::of_fraction(fraction),
            (_, Some(items), _) => Self::List(items.iter().map(Self::of_cell).collect()),
            (.., Shown::Tree(Math::Text(text))) => Self::Text(text.to_string()),
            (.., math) => Self::Expression(Expression::of_text(math.text())),
        }
    }

    /// Lists each root as often as it occurs.
    pub(super) fn of_roots(roots: &[Root]) -> Self {
        let number = |digits: &str| digits.parse().unwrap_or(f64::NAN);
        let mut all = Vec::new();
        for root in roots {
            for im in root.imaginary_parts() {
                all.extend(vec![Self::Root(number(&root.re), number(&im)); root.multiplicity]);
            }
        }
        Self::List(all)
    }

    pub(super) fn of_solutions(Solutions { legend, rows, .. }: &Solutions) -> Self {
        let value = |&number: &i64| match legend.value_names.binary_search_by_key(&number, |named| named.0) {
            Ok(at) => Self::Text(legend.value_names[at].1.clone()),
            Err(_) => Self::Number(BigInt::from(number).into()),
        };
        let solution = |row: &Vec<i64>| {
            Self::Solution(legend.variables.iter().cloned().zip(row.iter().map(value)).collect())
        };
        Self::List(rows.iter().map(solution).collect())
    }

    /// Returns it as the language holds it, or `None` where the language has no such value.
    pub(super) fn to_language(&self, budget: &Budget) -> algebra::Result<Option<lang::Value>> {
        let quotient =
            |above: &Fraction, below: &Fraction| above.over(below, budget).map(lang::Value::fraction);
        Ok(Some(match self {
            Self::Number(number) => quotient(
                &Fraction::int(number.numerator().clone()),
                &Fraction::int(number.denominator().clone()),
            )?,
            Self::Polynomial(polynomial) => lang::Value::fraction(polynomial.fraction.clone()),
            Self::Quotient(above, below) => quotient(&above.fraction, &below.fraction)?,
            Self::Graph(graph) => lang::Value::Graph(graph.0.clone()),
            Self::List(items) => {
                let items = try_map(items, |item| item.to_language(budget))?;
                return items.into_iter().collect::<Option<_>>().map(lang::Value::list).transpose();
            }
            Self::Text(text) => lang::Value::Text(text.as_str().into()),
            Self::Solution(_) | Self::Root(..) => return Ok(None),
            Self::Expression(expression) => return Ok(expression.value.clone()),
        }))
    }
}

fn polynomial_in(cell: &ValueView) -> Option<Poly> {
    let number = |digits: &String| digits.parse().unwrap_or_else(|_| BigInt::zero());
    Some(match cell.coefficients.as_ref()? {
        Coefficients::InK(all) => Poly::new(all.iter().map(number)),
        Coefficients::OfTerms(all) => {
            Poly::from_terms(all.iter().map(|(powers, n)| (powers.clone(), number(n))))
        }
    })
}
