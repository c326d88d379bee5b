//! From the bytes of an attachment back to a kept value.
//!
//! `None` means that the bytes break a rule that the rest of ekd takes for granted, which is treated as damage.

use std::sync::Arc;

use super::stored::{self, Item, Presentation, Text};
use super::unpack_math::{exprs, set, take, var};
use super::wire::{Decoder, Unreadable, all};
use crate::algebra::{Expr, Limit, Poly, Surd, Var};
use crate::budget::Budget;
use crate::graph::Graph;
use crate::lang::{
    Brackets, Clue, Constant, Expression, Fractional, List, Notation, Quotient, Snapshot, Style, Value,
};

pub fn constant(bytes: &[u8], budget: &Budget) -> Result<Arc<Constant>, Unreadable> {
    let mut decoder = Decoder::new(bytes);
    let start: stored::Computed = decoder.take()?;
    let is_old = !matches!(start.presentation, Presentation::Items(_));
    let exprs = exprs(&mut decoder, is_old, budget)?;
    assemble(items(start), exprs).map(Constant::of_stored).ok_or(Unreadable::Damaged)
}

/// Versions 1 and 2 kept only one expression, and said what they knew of it in its presentation.
fn items(stored::Computed { vars, presentation, clues }: stored::Computed) -> Vec<Item> {
    let (style, valid_from) = match presentation {
        Presentation::Items(items) => return items,
        Presentation::Plain => (stored::Style::Result, None),
        Presentation::Bare => (stored::Style::Bare, None),
        Presentation::Factored => (stored::Style::Factored, None),
        Presentation::ValidFrom(k) => (stored::Style::Result, Some(k)),
        Presentation::Graph => (stored::Style::Graph, None),
    };
    let has_graph = matches!(style, stored::Style::Graph);
    let clues = clues.map(|clues| clues.into_iter().map(|clue| (clue, false)).collect());
    vec![Item::Expression { unwritten: vars, valid_from, has_graph, style, clues }]
}

fn assemble(items: Vec<Item>, exprs: Vec<Expr>) -> Option<Value> {
    let mut exprs = exprs.into_iter();
    let mut stack = Vec::new();
    for item in items {
        let value = match item {
            Item::Expression { unwritten, valid_from, has_graph, style, clues } => {
                let expr = exprs.next()?;
                let clues = match clues {
                    Some(clues) => {
                        Some(all(clues, |(label, has_graph)| Some(clue(label, exprs.next()?, has_graph)))?)
                    }
                    None => None,
                };
                let unwritten = unwritten.into_iter().map(var).collect();
                let style = self::style(style);
                Expression::from(Snapshot { expr, unwritten, valid_from, has_graph, style, clues }).into()
            }
            Item::Quotient { is_factored, decimal_places } => {
                let notation = match decimal_places {
                    Some(places) => Limit::DIGITS.check(places).ok().map(|()| Notation::Decimal(places))?,
                    None if is_factored => Notation::Factored,
                    None => Notation::Plain,
                };
                quotient(&take(&mut stack, 2)?, notation)?
            }
            Item::Surd => surd(&take(&mut stack, 5)?)?,
            Item::Number(n) => Value::Number(n),
            Item::Graph { vertices, edges } => graph(vertices.into_iter().map(var).collect(), &edges)?,
            Item::Places(places) => {
                let Value::Graph(graph) = stack.pop()? else { return None };
                let places = places.into_iter().map(|(vertex, at)| (var(vertex), at)).collect();
                Value::graph(Graph { places: Some(Arc::new(places)), ..Arc::unwrap_or_clone(graph) })
            }
            Item::Variable(variable) => Value::Variable(var(variable)),
            Item::Undefined(name) => Value::Undefined(name.owned()),
            Item::Set(values) => Value::Set(set(values)),
            Item::Text(text) => Value::Text(text.owned()),
            Item::List { length, is_curly } => {
                let brackets = if is_curly { Brackets::Curly } else { Brackets::Square };
                Value::List(List::new(take(&mut stack, length as usize)?, brackets).ok()?)
            }
        };
        stack.push(value);
    }
    stack.pop().filter(|_| stack.is_empty() && exprs.next().is_none())
}

fn quotient(parts: &[Value], notation: Notation) -> Option<Value> {
    let numerator = parts[0].as_expression()?.clone();
    let denominator = polynomial(&parts[1]).filter(|poly| !poly.is_zero())?;
    Some(Fractional::Quotient(Quotient { numerator, denominator, notation }).into())
}

fn surd(parts: &[Value]) -> Option<Value> {
    Surd::of_parts(all(parts.iter().collect(), polynomial)?.try_into().ok()?).map(Value::surd)
}

fn polynomial(value: &Value) -> Option<Poly> {
    value.as_expression()?.expr().as_poly().cloned()
}

fn clue(label: stored::Clue, expr: Expr, has_graph: bool) -> Clue {
    Clue {
        name: label.name.map(Text::owned),
        description: label.description.map(Text::owned),
        expr,
        has_graph,
    }
}

fn style(stored: stored::Style) -> Style {
    match stored {
        stored::Style::Result => Style::Result,
        stored::Style::Graph => Style::Graph,
        stored::Style::Bare => Style::Bare,
        stored::Style::Factored => Style::Factored,
    }
}

fn graph(vertices: Vec<Var>, edges: &[[u32; 2]]) -> Option<Value> {
    let edges: Vec<[usize; 2]> = edges.iter().map(|edge| edge.map(|end| end as usize)).collect();
    let is_sound =
        vertices.is_sorted_by(|a, b| a < b) && edges.iter().flatten().all(|&end| end < vertices.len());
    is_sound.then(|| Value::graph(Graph::new(vertices, edges)))
}
