//! Order and arithmetic in words.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::phrasebook::{Phrasebook, noun};
use crate::algebra::{Comparison, Expr, NamedScale, Node, Operand, Quantity, Sign};
use crate::notation::{Phrases, fill, in_words, joined};

/// An item's value, or its number on a scale.
type Measure = (Option<Arc<NamedScale>>, Operand);

impl Phrasebook<'_> {
    /// Returns the author's phrases for a scale, or for the values.
    fn phrases_of(&self, scale: Option<&NamedScale>) -> Option<&Phrases> {
        let mut homes = self.categories.iter();
        let home =
            homes.find(|home| home.scale.as_ref() == scale && (scale.is_some() || home.is_of_values()));
        home.map(|home| &home.phrases)
    }

    /// Returns the phrase that the author gave, or else the plain one, filled in.
    fn compared(
        &self,
        own: Option<&Arc<str>>,
        plain: &str,
        [low, high]: [&Operand; 2],
        distance: i128,
    ) -> String {
        let called = |item| {
            if own.is_none() && self.is_number(item) { self.mention(item) } else { self.subject(item) }
        };
        let phrase = own.map_or(plain, |own| own);
        let low = called(low);
        let high = called(high);
        let n =
            if own.is_some() && phrase.contains(" {n} ") { in_words(distance) } else { distance.to_string() };
        let s = if distance == 1 { "" } else { "s" };
        fill(phrase, &[("low", &low), ("high", &high), ("one", &low), ("other", &high), ("n", &n), ("s", s)])
    }

    fn are_named(&self) -> bool {
        !self.is_number(&Operand::Value(1))
    }

    pub(super) fn less(&self, scale: Option<&NamedScale>, pair: [&Operand; 2]) -> String {
        let plain = match scale {
            Some(scale) => format!("the {} is higher for {{high}} than for {{low}}", noun(&scale.name)),
            None if self.are_named() => "{low} comes before {high}".into(),
            None => "{low} is less than {high}".into(),
        };
        self.compared(self.phrases_of(scale).and_then(|own| own.less.as_ref()), &plain, pair, 0)
    }

    /// Says that the second has so much more than the first.
    pub(super) fn offset(&self, scale: Option<&NamedScale>, [a, b]: [&Operand; 2], by: i128) -> String {
        if by == 0 {
            return self.facts(&[(a.clone(), b.clone(), true)]);
        }
        let phrases = self.phrases_of(scale);
        let plain = match scale {
            Some(scale) => {
                let unit =
                    phrases.and_then(|own| own.of_items.first()).filter(|phrase| !phrase.contains(' '));
                let distance = unit.map_or("{n}".into(), |unit| unit.replace("{}", "{n}"));
                format!("the {} is {distance} higher for {{high}} than for {{low}}", noun(&scale.name))
            }
            None if self.are_named() => "{high} comes exactly {n} after {low}".into(),
            None => "{high} is {n} more than {low}".into(),
        };
        let pair = if by < 0 { [b, a] } else { [a, b] };
        self.compared(phrases.and_then(|own| own.offset.as_ref()), &plain, pair, by.abs())
    }

    pub(super) fn apart(&self, pair: [&Operand; 2], by: i128) -> String {
        let own = self.phrases_of(None).and_then(|own| own.next_to.as_ref()).filter(|_| by == 1);
        self.compared(
            own,
            if by == 1 { "{one} is next to {other}" } else { "{one} and {other} are {n} apart" },
            pair,
            by,
        )
    }

    pub(super) fn comparison(&self, how: Comparison, [left, right]: &[Expr; 2]) -> Option<String> {
        if let Some((((scale, a), plus), ((other, b), more))) = shifted(left).zip(shifted(right))
            && scale == other
        {
            match (how, more - plus) {
                (Comparison::Equal, by) => return Some(self.offset(scale.as_deref(), [&b, &a], by)),
                (Comparison::Less, 0) => return Some(self.less(scale.as_deref(), [&a, &b])),
                (Comparison::Greater, 0) => return Some(self.less(scale.as_deref(), [&b, &a])),
                _ => {}
            }
        }
        let degree = degree(how);
        let other = self.amount(right)?;
        let added = added(left)
            .and_then(|terms| terms.into_iter().map(|term| self.measured(&measure(term)?).into()).collect());
        Some(match added.filter(|_| number(right).is_some()) {
            Some(terms) => format!("{} add up to {degree}{other}", joined(terms, "and")),
            None => format!("{} is {degree}{other}", self.amount(left)?),
        })
    }

    fn measured(&self, (scale, of): &Measure) -> String {
        match scale {
            Some(scale) => format!("the {} for {}", noun(&scale.name), self.subject(of)),
            None if self.mention(of) == self.name(of) => self.name(of),
            None => format!("the number for {}", self.subject(of)),
        }
    }

    /// Words a number. Returns `None` where words would be harder to read than the formula.
    fn amount(&self, expr: &Expr) -> Option<String> {
        let single = |part: &Expr| {
            number(part).map(|n| n.to_string()).or_else(|| Some(self.measured(&measure(part)?)))
        };
        let term = |part: &Expr| match part.factors() {
            [times, part] if number(times)? == 2 => Some(format!("twice {}", single(part)?)),
            [times, part] => Some(format!("{} times {}", number(times)?, single(part)?)),
            _ => single(part),
        };
        single(expr).or_else(|| match expr.node() {
            Node::Sum(terms) if let [(Sign::Plus, first), rest @ ..] = &terms[..] => {
                rest.iter().try_fold(term(first)?, |so_far, (sign, next)| {
                    Some(format!(
                        "{so_far} {} {}",
                        if *sign == Sign::Plus { "plus" } else { "minus" },
                        term(next)?
                    ))
                })
            }
            Node::Quantity(Quantity::Abs(inner)) => match inner.node() {
                Node::Sum(terms) if let [(Sign::Plus, a), (Sign::Minus, b)] = &terms[..] => {
                    Some(format!("the difference between {} and {}", single(a)?, single(b)?))
                }
                _ => None,
            },
            _ => term(expr),
        })
    }
}

/// Returns what goes before a number: "at most ".
pub(super) fn degree(how: Comparison) -> &'static str {
    match how {
        Comparison::Equal => "",
        Comparison::Unequal => "other than ",
        Comparison::Less => "less than ",
        Comparison::AtMost => "at most ",
        Comparison::Greater => "more than ",
        Comparison::AtLeast => "at least ",
    }
}

pub(super) fn number(expr: &Expr) -> Option<i128> {
    expr.as_poly()?.as_int()?.to_i64().map(i128::from)
}

/// Returns the terms of a sum that subtracts nothing.
pub(super) fn added(expr: &Expr) -> Option<Vec<&Expr>> {
    let Node::Sum(terms) = expr.node() else { return None };
    terms.iter().map(|(sign, term)| (*sign == Sign::Plus).then_some(term)).collect()
}

fn measure(expr: &Expr) -> Option<Measure> {
    match expr.node() {
        Node::Quantity(Quantity::Value(var)) => Some((None, Operand::Var(var.clone()))),
        Node::Reading(scale, of) => Some((Some(scale.clone()), of.clone())),
        _ => None,
    }
}

/// Returns a measure, and the number that is added to it.
fn shifted(expr: &Expr) -> Option<(Measure, i128)> {
    match expr.node() {
        _ if let Some(plain) = measure(expr) => Some((plain, 0)),
        Node::Sum(terms) => match &terms[..] {
            [(Sign::Plus, of), (Sign::Minus, n)] => Some((measure(of)?, -number(n)?)),
            [(Sign::Plus, a), (Sign::Plus, b)] => measure(a).zip(number(b)).or(measure(b).zip(number(a))),
            _ => None,
        },
        _ => None,
    }
}
