//! Numbers as they are typed: in plain or raised digits, and perhaps with a decimal point.

use num_bigint::BigInt;

use super::{Call, Form, Span, SyntaxError, SyntaxErrorKind};
use crate::algebra::Limit;

pub fn number(text: &str, span: Span) -> Result<Form<Call>, SyntaxError> {
    if let Ok(small) = text.parse::<u64>() {
        return Ok(Form::Int(small.into()));
    }
    let digit =
        |c: char| c.to_digit(10).or_else(|| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|d| d == c).map(|d| d as u32));
    let digits: Vec<u8> = text.chars().filter_map(digit).map(|digit| digit as u8).collect();
    Limit::DIGITS.check(digits.len()).map_err(|error| SyntaxErrorKind::Math(error).at(span))?;
    Ok(match text.split_once('.') {
        Some((_, places)) => Form::Decimal(from_digits(&digits), places.len() as u32),
        None => Form::Int(from_digits(&digits)),
    })
}

/// In halves, since reading a long number digit by digit takes quadratic time.
fn from_digits(digits: &[u8]) -> BigInt {
    if digits.len() < 5000 {
        return BigInt::from_radix_be(num_bigint::Sign::Plus, digits, 10).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    from_digits(high) * BigInt::from(10).pow(low.len() as u32) + from_digits(low)
}
