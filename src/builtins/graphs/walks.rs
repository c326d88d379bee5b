//! Graphs typed as walks: `Graph(a-b-c-a, c-e, f)` and `Chromatic`.

use std::collections::BTreeSet;

use super::files::from_file;
use super::functions::product;
use crate::algebra::{Domain, Limit, Sign, Var};
use crate::count;
use crate::graph::Graph;
use crate::lang::{
    At, Computed, ErrorKind, Evaluation, FunctionKind, Misreading, Object, Presentation, Problem, Result,
    Subject, WalkError, Warning,
};
use crate::notation::{excerpt, listing};
use crate::syntax::{Call, Form, Span, Syntax};

pub fn graph(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let first = &arguments[0];
    if matches!(first.form, Form::Text(_)) || matches!(eval.meaning(first), Some(Object::Text(_))) {
        return from_file(eval, arguments, span);
    }
    from_walks(eval, arguments, span)
}

fn from_walks(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let walks = walks(eval, arguments)?;
    product(eval, Graph::of_walks(&walks, eval.budget).at(span)?, span)
}

pub fn chromatic(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    if are_walks(eval, arguments) {
        let graph = from_walks(eval, arguments, span)?;
        let total = count::sum(&graph.expr, &graph.vars, &Domain::Symbolic, eval.budget).at(span)?;
        return Ok(Computed::new(total.to_expr(eval.budget).at(span)?, Vec::new())
            .presented(Presentation::ValidFrom(1)));
    }
    let problem = colouring_problem(eval, &arguments[0])?;
    let total = count::sum(&problem.expr, &problem.over, &problem.domain, eval.budget).at(span)?;
    eval.summed(&problem, &total)
}

/// The sum of G over all its variables, for every k.
pub fn colouring_problem(eval: &mut Evaluation, graph: &Syntax) -> Result<Problem> {
    let formula = eval.formula(graph)?;
    let Subject { expr, vars } = eval.lowering().subject(&formula)?;
    if !expr.is_boolean() || is_cartesian(eval, graph) {
        return Err(ErrorKind::Misread(Misreading::GraphArithmetic).at(graph.span));
    }
    Ok(Problem {
        formula,
        expr,
        over: vars,
        left_out: Vec::new(),
        domain: Domain::Symbolic,
        span: graph.span,
    })
}

/// Whether this is `G × H`, which on paper is a Cartesian product.
fn is_cartesian(eval: &Evaluation, graph: &Syntax) -> bool {
    let Form::Product(factors) = &graph.form else { return false };
    factors.windows(2).any(|pair| {
        let between = eval.text(Span { start: pair[0].span.end, end: pair[1].span.start });
        between.trim() == "×"
            && pair.iter().all(|factor| matches!(factor.form, Form::Name(_) | Form::Local(_) | Form::Call(_)))
    })
}

/// Whether the arguments of `Chromatic` are meant as walks, rightly typed or not, and not as an expression.
pub fn are_walks(eval: &Evaluation, arguments: &[Syntax]) -> bool {
    let [only] = arguments else { return true };
    if let Form::Binder(_) = only.form {
        return true;
    }
    let mut parts = Vec::new();
    match &only.form {
        Form::Sum(_) | Form::Product(_) => only.for_each_part(|part| parts.push(part)),
        _ => parts.push(only),
    }
    let is_variable = |part: &&Syntax| {
        is_free(eval, part)
            || (is_quoted(eval, part) && matches!(only.form, Form::Sum(_)))
            || matches!(
                (&part.form, eval.meaning(part)),
                (Form::Sigma(_) | Form::Indexed(..), _)
                    | (Form::Name(_), None)
                    | (_, Some(Object::Variable(_)))
            )
    };
    let is_plain = |part: &&Syntax| match eval.meaning(part) {
        Some(object) => parts.len() > 1 && object.kind() == "a number",
        None => matches!(part.form, Form::Int(_) | Form::K),
    };
    match &only.form {
        Form::Product(_) => parts.iter().all(is_variable),
        _ => parts.iter().any(is_variable) || parts.iter().all(is_plain),
    }
}

/// The vertices of each walk, in order.
pub fn walks(eval: &mut Evaluation, arguments: &[Syntax]) -> Result<Vec<Vec<Var>>> {
    if let Some(binder) = Syntax::binder(arguments) {
        let (mut all, mut stops) = (Vec::new(), 0);
        eval.for_each(binder, |inside| {
            let more = walks(inside, &binder.body)?;
            stops += more.iter().map(Vec::len).sum::<usize>();
            all.extend(more);
            Limit::PARTS.check(stops).at(arguments[0].span)
        })?;
        return Ok(all);
    }
    let (mut walks, mut hidden, mut first_loop) = (Vec::new(), BTreeSet::new(), None);
    for argument in arguments {
        let stops = stops(eval, argument)?;
        let mut walk: Vec<Var> = Vec::new();
        for (i, stop) in stops.iter().enumerate() {
            eval.budget.tick().at(stop.span)?;
            refuse_defined(eval, &stops, i, arguments.len() == 1)?;
            let vertex = match (eval.meaning(stop), &stop.form) {
                (Some(Object::Variable(var)), _) => var,
                (Some(Object::Variables(ends)), Form::Local(_)) => {
                    walk.extend(ends.iter().cloned());
                    continue;
                }
                (Some(Object::Expr(_)), _) if !eval.environment.is_empty() && !is_quoted(eval, stop) => {
                    worked_out_vertex(eval, stop)?
                }
                _ if is_worked_out(eval, stop) => worked_out_vertex(eval, stop)?,
                (object, _) => {
                    if object.is_some() && !is_quoted(eval, stop) {
                        hidden.insert(format!("`{}`", excerpt(eval.text(stop.span))));
                    }
                    vertex(eval, stop)?
                }
            };
            if walk.last() == Some(&vertex) {
                first_loop.get_or_insert(stops[i - 1].span.to(stop.span));
            }
            walk.push(vertex);
        }
        walks.push(walk);
    }
    let span = arguments[0].span.to(arguments[arguments.len() - 1].span);
    if !hidden.is_empty() {
        let hidden = Vec::from_iter(hidden);
        eval.warn(Warning::HiddenVertices { names: listing(&hidden), several: hidden.len() > 1 }, span);
    }
    if let Some(at) = first_loop {
        eval.warn(Warning::Loop, at);
    }
    if eval.environment.is_empty() {
        refuse_missing_dashes(eval, arguments, span)?;
        refuse_lone_last(eval, arguments, &walks)?;
    }
    Ok(walks)
}

/// The parts of a walk between its dashes.
fn stops<'a>(eval: &Evaluation, walk: &'a Syntax) -> Result<Vec<&'a Syntax>> {
    let (stops, is_right): (Vec<_>, _) = match &walk.form {
        Form::Sum(terms) => {
            let is_right = terms.iter().enumerate().all(|(i, (sign, _))| (*sign == Sign::Plus) == (i == 0));
            (terms.iter().map(|(_, stop)| stop).collect(), is_right)
        }
        _ => (vec![walk], true),
    };
    let are_side_by_side = |stop: &Syntax| matches!(&stop.form, Form::Product(parts) if parts.iter().all(|part| vertex(eval, part).is_ok()));
    if let Some(row) = stops.iter().find(|stop| are_side_by_side(stop)) {
        return Err(ErrorKind::Walk(WalkError::SideBySide).at(row.span));
    }
    stops
        .iter()
        .filter(|stop| !is_worked_out(eval, stop))
        .try_for_each(|stop| vertex(eval, stop).map(drop))?;
    if is_right {
        return Ok(stops);
    }
    let mend = Vec::from_iter(stops.iter().map(|stop| eval.text(stop.span))).join("-");
    Err(ErrorKind::Walk(WalkError::NotOneDash { mend }).at(walk.span))
}

/// Where names are bound, any arithmetic may give the number of a σ.
fn is_worked_out(eval: &Evaluation, stop: &Syntax) -> bool {
    match &stop.form {
        Form::Indexed(..) | Form::Local(_) => true,
        Form::Call(Call::Function(applied)) if eval.scope.function(&applied.name.text).is_some() => true,
        _ if is_free(eval, stop) => true,
        Form::Name(_) | Form::Sigma(_) | Form::Int(_) | Form::K => false,
        _ => !eval.environment.is_empty(),
    }
}

fn worked_out_vertex(eval: &mut Evaluation, written: &Syntax) -> Result<Var> {
    let formula = eval.formula(written)?;
    let vertex = match eval.lowering().object(&formula)? {
        Object::Variable(var) => Some(var),
        Object::Expr(number) => {
            number.as_poly().and_then(|poly| poly.as_int()?.try_into().ok()).map(Var::Sigma)
        }
        _ => None,
    };
    vertex.ok_or_else(|| ErrorKind::Walk(WalkError::NoVertex).at(written.span))
}

fn vertex(eval: &Evaluation, written: &Syntax) -> Result<Var> {
    let vertex = match &written.form {
        Form::Name(name) => Some(Var::Named(name.clone())),
        Form::Sigma(n) => Some(Var::Sigma(*n)),
        Form::Int(n) => n.try_into().ok().map(Var::Sigma),
        Form::K | Form::Call(Call::LastResult) => Some(Var::named(eval.text(written.span))),
        _ => None,
    };
    vertex.ok_or_else(|| ErrorKind::Walk(WalkError::NoVertex).at(written.span))
}

/// Whether this is `Free(a)`.
fn is_free(eval: &Evaluation, written: &Syntax) -> bool {
    let Form::Call(Call::Function(applied)) = &written.form else { return false };
    let function =
        eval.library.function(&applied.name.text).filter(|_| eval.scope.get(&applied.name.text).is_none());
    function.is_some_and(|function| matches!(function.kind, FunctionKind::Quotes))
}

fn is_quoted(eval: &Evaluation, written: &Syntax) -> bool {
    eval.text(written.span).starts_with('`')
}

/// Refuses a defined name that could mean its definition, as in `G - a` or `1-2-n`.
fn refuse_defined(eval: &Evaluation, stops: &[&Syntax], at: usize, is_only_walk: bool) -> Result<()> {
    let stop = stops[at];
    let (Form::Name(name) | Form::Local(name)) = &stop.form else { return Ok(()) };
    let Some(Object::Expr(expr)) = eval.meaning(stop).filter(|_| !is_quoted(eval, stop)) else {
        return Ok(());
    };
    let has_numbers = || stops.iter().any(|stop| matches!(stop.form, Form::Int(_)));
    let fault = match expr.is_arithmetic() {
        false if stops.len() == 1 => WalkError::Expression(name.clone()),
        false if at == 0 && is_only_walk => WalkError::GraphLessVertex(name.clone()),
        true if eval.environment.is_empty() && has_numbers() => WalkError::NumberOrName(name.clone()),
        _ => return Ok(()),
    };
    Err(ErrorKind::Walk(fault).at(stop.span))
}

/// Refuses `ab, bc` for `a-b, b-c`: every walk is one word of two characters, and the words share some.
fn refuse_missing_dashes(eval: &Evaluation, arguments: &[Syntax], span: Span) -> Result<()> {
    let ends = |argument: &Syntax| {
        let characters: Vec<char> = eval.text(argument.span).chars().collect();
        <[char; 2]>::try_from(characters).ok()
    };
    let Some(pairs) = arguments.iter().map(ends).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let are_edges = pairs.iter().all(|[a, b]| a.is_numeric() == b.is_numeric())
        && pairs.iter().flatten().collect::<BTreeSet<_>>().len() < 2 * pairs.len();
    if !are_edges {
        return Ok(());
    }
    let edges: Vec<String> = pairs.iter().map(|[a, b]| format!("{a}-{b}")).collect();
    Err(ErrorKind::Walk(WalkError::NoDashes { mend: edges.join(", ") }).at(span))
}

/// Refuses a last vertex on its own that could be the name of a graph, or a number of colours.
fn refuse_lone_last(eval: &Evaluation, arguments: &[Syntax], walks: &[Vec<Var>]) -> Result<()> {
    let Some((last, others)) = arguments.split_last() else { return Ok(()) };
    let earlier = || walks[..others.len()].iter().flatten();
    let could_be_colours = || {
        earlier().all(|vertex| !matches!(vertex, Var::Sigma(_)))
            || earlier().any(|vertex| walks[others.len()].contains(vertex))
    };
    let fault = match &last.form {
        Form::Name(name) if others.is_empty() => {
            let is_letter = name.chars().count() == 1 && name.starts_with(char::is_lowercase);
            if is_letter || is_quoted(eval, last) || eval.scope.get(name).is_some() {
                return Ok(());
            }
            WalkError::OneVertex(name.clone())
        }
        Form::K if !others.is_empty() => WalkError::VertexOrColours("`k`".into()),
        Form::Int(n) if !others.is_empty() && could_be_colours() => {
            WalkError::VertexOrColours(format!("σ{n}"))
        }
        _ => return Ok(()),
    };
    Err(ErrorKind::Walk(fault).at(last.span))
}
