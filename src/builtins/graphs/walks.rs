//! `Graph` and `Chromatic`, which take walks.

use super::files::from_file;
use crate::algebra::{Domain, Expr, Limit, Node, Var, try_map};
use crate::builtins::counting::summed;
use crate::graph::Graph;
use crate::lang::{
    Argument, At, Call, ErrorKind, Evaluator, Formula, Misreading, Problem, Result, Subject, Takes, Value,
};
use crate::syntax::{Form, Span, Syntax};
use crate::{count, derive};

/// This is what the arguments of `Chromatic` were typed as.
pub enum Colouring {
    Walks(Vec<Vec<Var>>),
    Graph(Box<Problem>),
}

pub fn graph(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let Some(walks) = &call.walks else { return from_file(eval, call) };
    let steps: usize = walks.iter().map(|walk| walk.len().saturating_sub(1)).sum();
    Limit::EDGES.check(steps).at(call.span)?;
    Ok(Value::graph(Graph::of_walks(walks)))
}

pub fn chromatic(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let problem = match &call.walks {
        Some(_) => {
            let formula = Formula { form: Form::K, span: call.span };
            let value = graph(eval, call)?;
            colouring_problem(eval, &Argument { value, formula: &formula })?
        }
        None => colouring_problem(eval, &call[0])?,
    };
    let total = count::sum(&problem.expr, &problem.over, &problem.domain, eval.budget).at(call.span)?;
    summed(eval, &problem, &total)
}

/// Reads the arguments of `Chromatic` for a derivation, which keeps walks as they were typed.
pub fn colouring(eval: &mut Evaluator, arguments: &[Syntax]) -> Result<Colouring> {
    let formulas = try_map(arguments, |argument| eval.resolve(argument))?;
    if eval.are_walks(Takes::WalksOrGraph, &formulas) {
        return eval.walks(&formulas).map(Colouring::Walks);
    }
    let graph = eval.argument(&formulas[0])?;
    Ok(Colouring::Graph(colouring_problem(eval, &graph)?.into()))
}

/// Returns a chromatic polynomial as a line of a derivation holds one.
pub fn unworked(eval: &mut Evaluator, arguments: &[Syntax]) -> Result<Option<Expr>> {
    Ok(match colouring(eval, arguments)? {
        Colouring::Walks(walks) => Some(Expr::new(Node::Chromatic(walks))),
        Colouring::Graph(problem) => {
            let sum = Expr::new(Node::SumOver(problem.expr, problem.over, Box::new(problem.domain)));
            derive::as_graph(&sum, eval.budget).at(problem.span)?
        }
    })
}

/// Returns the sum of a graph over all its variables, for every k.
fn colouring_problem(eval: &Evaluator, graph: &Argument) -> Result<Problem> {
    let span = graph.span();
    let expression = graph.expression(eval)?;
    let Subject { expr, vars } = match &graph.value {
        Value::Graph(graph) => Subject { expr: expression.expr(), vars: graph.vertices.clone() },
        _ => expression.subject().at(span)?,
    };
    if !expr.is_boolean() || is_cartesian(eval, graph.formula) {
        return Err(ErrorKind::Misread(Misreading::GraphArithmetic).at(span));
    }
    Ok(Problem { expression, expr, over: vars, left_out: Vec::new(), domain: Domain::Symbolic, span })
}

/// Tells whether this is `G × H`, which on paper is a Cartesian product.
fn is_cartesian(eval: &Evaluator, graph: &Formula) -> bool {
    let Form::Product(factors) = &graph.form else { return false };
    let is_whole = |factor: &Formula| matches!(factor.form, Form::Name(_) | Form::Local(_) | Form::Call(_));
    factors.windows(2).any(|pair| {
        let between = eval.spelling(Span { start: pair[0].span.end, end: pair[1].span.start });
        between.trim() == "×" && pair.iter().all(is_whole)
    })
}
