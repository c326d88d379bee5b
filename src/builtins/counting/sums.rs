//! `SumOver` and `Count`.

use crate::algebra::{Domain, Expansion, Expr, MathError, Node, Operand, Poly, Var};
use crate::count;
use crate::lang::{Argument, At, Call, Evaluator, Expression, Notes, Problem, Result, Style, Value};
use crate::syntax::Syntax;

pub fn sum_over(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    if let Some(colourings) = of_graph(eval, call)? {
        return Ok(colourings);
    }
    let (problem, denominator) = cleared(eval, call)?;
    let total = count::sum(&problem.expr, &problem.over, &problem.domain, eval.budget).at(call.span)?;
    eval.over(summed(eval, &problem, &total)?, denominator, call.span)
}

pub fn count(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    if let Some(colourings) = of_graph(eval, call)? {
        return Ok(colourings);
    }
    let (problem, _) = cleared(eval, call)?;
    let total = count::count(&problem.expr, &problem.over, &problem.domain, eval.budget).at(call.span)?;
    summed(eval, &problem, &total)
}

/// Counts the colourings of a numbered graph that is the only argument, with no need to write it as a product.
fn of_graph(eval: &Evaluator, call: &Call) -> Result<Option<Value>> {
    let [Argument { value: Value::Graph(graph), .. }] = &call.arguments[..] else { return Ok(None) };
    if !graph.vertices.iter().all(|vertex| matches!(vertex, Var::Sigma(_))) {
        return Ok(None);
    }
    let domain = eval.scope.domain();
    let total = count::colourings(graph, domain, eval.budget).at(call.span)?;
    let valid_from = (*domain == Domain::Symbolic).then_some(1);
    Ok(Some(result(Expr::poly(total), Notes { valid_from, ..Notes::default() })))
}

/// Reads a problem with its denominator taken off, and gives that at the problem's k.
fn cleared(eval: &mut Evaluator, call: &Call) -> Result<(Problem, Poly)> {
    let (numerator, denominator) = call[0].split();
    let problem = eval.pose(&numerator, &call.arguments[1..])?;
    let denominator = problem.domain.fix_k(denominator, eval.budget).at(call.span)?;
    if denominator.is_zero() {
        return Err(MathError::DivisionByZero).at(call[0].span());
    }
    Ok((problem, denominator))
}

/// Returns a sum as a line of a derivation holds one.
pub fn unworked(eval: &mut Evaluator, arguments: &[Syntax]) -> Result<Option<Expr>> {
    let Problem { expr, over, domain, .. } = eval.problem(&arguments[0], &arguments[1..])?;
    Ok(Some(Expr::new(Node::SumOver(expr, over, Box::new(domain)))))
}

/// Returns a sum or a count as a result, which keeps the variables that were left out.
pub fn summed(eval: &Evaluator, problem: &Problem, total: &Expansion) -> Result<Value> {
    let total = total.to_expr(eval.budget).at(problem.span)?;
    let valid_from = (problem.domain == Domain::Symbolic).then(|| largest_value(&problem.expr));
    let notes = Notes { unwritten: problem.left_out.clone(), valid_from, ..Notes::default() };
    Ok(result(total, notes))
}

fn result(total: Expr, notes: Notes) -> Value {
    match total.as_poly() {
        Some(poly) if notes.is_empty() => Value::polynomial(poly.clone()),
        _ => Expression::from(total).noted(notes, Style::Result).into(),
    }
}

/// Returns the largest value that is named in an expression, or 1.
fn largest_value(expr: &Expr) -> i64 {
    let mut largest = 1;
    expr.walk(&mut |part| {
        let named = match part.node() {
            Node::Delta(ekd, _) => {
                ekd.set.as_ref().and_then(|set| set.ranges().last()).map(|&(_, high)| high)
            }
            node => node.operands().iter().filter_map(Operand::as_value).max(),
        };
        largest = largest.max(named.unwrap_or(1));
    });
    largest
}
