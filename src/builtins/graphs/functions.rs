//! The functions that make a graph's product of `1 - δ`.

use rustc_hash::FxHashSet;

use crate::algebra::Var;
use crate::graph::{self, Family, Format, Graph};
use crate::lang::{At, Computed, ErrorKind, Evaluation, Formula, Lowering, Object, Result, Warning};
use crate::notation::{excerpt, listing};
use crate::syntax::{Span, Syntax};

/// A family with one size, which is at least `least`.
pub fn sized(
    eval: &mut Evaluation,
    n: &Syntax,
    least: u64,
    family: fn(usize) -> Family,
    span: Span,
) -> Result<Computed> {
    let n = eval.size(n, "n", least)?;
    named(eval, family(n), span)
}

/// A family with two sizes.
pub fn two_sized(
    eval: &mut Evaluation,
    sizes: &[Syntax],
    family: fn(usize, usize) -> Family,
    span: Span,
) -> Result<Computed> {
    let (m, n) = (eval.size(&sizes[0], "m", 0)?, eval.size(&sizes[1], "n", 0)?);
    named(eval, family(m, n), span)
}

pub fn named(eval: &mut Evaluation, family: Family, span: Span) -> Result<Computed> {
    product(eval, family.graph(eval.budget).at(span)?, span)
}

pub fn from_file(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let (file, at) = (path(eval, &arguments[0])?, arguments[0].span);
    if let Some(extra) = arguments.get(3) {
        let (problem, usage) = ("this is one argument too many", "Graph(\"file\", i, \"format\")");
        return Err(ErrorKind::Usage { problem, usage }.at(extra.span));
    }
    let (choice, format) = choice_and_format(eval, &arguments[1..])?;
    let bytes = eval.world.read(&file).map_err(|cause| ErrorKind::Unreadable(file.clone(), cause).at(at))?;
    let (mut graph, doubts) =
        graph::read(&graph::File { path: &file, bytes: &bytes, format }, choice, eval.budget).map_err(
            |error| match error {
                graph::Error::Malformed(line, flaw) => {
                    ErrorKind::Malformed { file: file.clone(), line, flaw }.at(at)
                }
                graph::Error::Choice(count) => ErrorKind::WhichGraph { file: file.clone(), count }
                    .at(choice.map_or(at, |_| arguments[1].span)),
                graph::Error::Math(error) => ErrorKind::Math(error).at(span),
            },
        )?;
    for doubt in doubts {
        eval.warn(Warning::AmbiguousGraph { file: file.clone(), doubt }, at);
    }
    follow_names(eval, &mut graph.vertices, at)?;
    product(eval, graph, span)
}

fn path(eval: &mut Evaluation, written: &Syntax) -> Result<String> {
    let formula = eval.formula(written)?;
    let problem = "the name of a file belongs here, in quotes";
    text(eval, &formula)?
        .ok_or_else(|| ErrorKind::Usage { problem, usage: "Graph(\"edges.csv\")" }.at(written.span))
}

/// The arguments after the path, each optional. An `i` that is no size reads as 0, which no graph has.
fn choice_and_format(eval: &mut Evaluation, rest: &[Syntax]) -> Result<(Option<usize>, Option<Format>)> {
    let (mut choice, mut format) = (None, None);
    for (place, written) in rest.iter().enumerate() {
        let formula = eval.formula(written)?;
        let lacks_quotes = formula
            .as_name()
            .is_some_and(|name| eval.scope.get(name).is_none() && Format::named(name).is_some());
        match text(eval, &formula)? {
            Some(name) if place + 1 == rest.len() => {
                format =
                    Some(Format::named(&name).ok_or(ErrorKind::NoSuchGraphFormat(name).at(written.span))?);
            }
            None if place == 0 && !lacks_quotes => {
                let i = Lowering::new(eval.scope, eval.budget).integer(&formula, "i")?;
                choice = Some(i.try_into().unwrap_or(0));
            }
            _ => {
                let problem = "the name of a format comes last, in quotes";
                let usage = "Graph(\"file\", \"g6\")  or  Graph(\"file\", 2, \"g6\")";
                return Err(ErrorKind::Usage { problem, usage }.at(written.span));
            }
        }
    }
    Ok((choice, format))
}

fn text(eval: &Evaluation, formula: &Formula) -> Result<Option<String>> {
    let is_undefined = formula.as_name().is_some_and(|name| eval.scope.get(name).is_none());
    let object = (!is_undefined).then(|| Lowering::new(eval.scope, eval.budget).object(formula));
    Ok(match object.transpose()? {
        Some(Object::Text(text)) => Some(text.to_string()),
        _ => None,
    })
}

/// After `Seat = s7` the vertex `Seat` is σ7. Any other definition hides the vertex of its name.
fn follow_names(eval: &mut Evaluation, vertices: &mut [Var], span: Span) -> Result<()> {
    let (mut taken, mut hidden) = (None::<FxHashSet<Var>>, Vec::new());
    for place in 0..vertices.len() {
        let Var::Named(name) = vertices[place].clone() else { continue };
        if eval.scope.get(&name).is_none() {
            continue;
        }
        let taken = taken.get_or_insert_with(|| vertices.iter().cloned().collect());
        match eval.scope.object(&name, eval.budget) {
            Some(Object::Variable(var)) if taken.insert(var.clone()) => vertices[place] = var,
            Some(Object::Variable(_)) => return Err(ErrorKind::MergedVertex(name).at(span)),
            _ => hidden.push(format!("`{}`", excerpt(&name))),
        }
    }
    if !hidden.is_empty() {
        eval.warn(Warning::HiddenVertices { names: listing(&hidden), several: hidden.len() > 1 }, span);
    }
    Ok(())
}

pub fn product(eval: &Evaluation, mut graph: Graph, span: Span) -> Result<Computed> {
    let product = graph.product(eval.budget).at(span)?;
    graph.vertices.sort_unstable();
    Ok(Computed::new(product, graph.vertices))
}
