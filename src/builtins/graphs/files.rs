//! `Graph("file")` and `Graphs("file")`.

use rustc_hash::FxHashSet;

use super::functions::product;
use crate::algebra::Var;
use crate::budget::Budget;
use crate::document::Math;
use crate::graph::{self, Ambiguity, Collection, Format, Graph};
use crate::lang::{
    At, Computed, ErrorKind, EvalError, Evaluation, Formula, Label, Local, Object, Range, Result, Warning,
};
use crate::notation::{excerpt, listing};
use crate::syntax::{Span, Syntax};

pub fn from_file(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let (file, at) = (path(eval, &arguments[0])?, arguments[0].span);
    if let Some(extra) = arguments.get(3) {
        let (problem, usage) = ("this is one argument too many", "Graph(\"file\", i, \"format\")");
        return Err(ErrorKind::Usage { problem, usage }.at(extra.span));
    }
    let (choice, format) = choice_and_format(eval, &arguments[1..])?;
    let bytes = eval.world.read(&file).map_err(|cause| ErrorKind::Unreadable(file.clone(), cause).at(at))?;
    let source = graph::File { path: &file, bytes: &bytes, format };
    let reading =
        eval.state.bookmark.borrow_mut().read(&source, &bytes, choice, eval.budget).map_err(|error| {
            let is_choice = choice.is_some() && matches!(error, graph::Error::Choice(_));
            fault(error, &file, if is_choice { arguments[1].span } else { at })
        })?;
    let graph = accepted(eval, reading, &file, at)?;
    product(eval, graph, span)
}

pub fn all_in_file(eval: &mut Evaluation, arguments: &[Syntax], _: Span) -> Result<Box<dyn Range>> {
    let (file, span) = (path(eval, &arguments[0])?, arguments[0].span);
    let (None, format) = choice_and_format(eval, &arguments[1..])? else {
        let (problem, usage) =
            ("only the name of a format can follow the file's", "Graphs(\"file\", \"g6\")");
        return Err(ErrorKind::Usage { problem, usage }.at(arguments[1].span));
    };
    let bytes =
        eval.world.read(&file).map_err(|cause| ErrorKind::Unreadable(file.clone(), cause).at(span))?;
    let source = graph::File { path: &file, bytes: &bytes, format };
    let mut graphs = graph::read_all(&source, eval.budget).map_err(|error| fault(error, &file, span))?;
    if let Collection::Decoded(all) = &mut graphs {
        let accept = |reading| Ok((accepted(eval, reading, &file, span)?, Vec::new()));
        *all = std::mem::take(all).into_iter().map(accept).collect::<Result<_>>()?;
        all.reverse();
    }
    Ok(Box::new(GraphsInFile { graphs, file, given: 0, span }))
}

struct GraphsInFile {
    /// Those that are decoded already are in reverse order.
    graphs: Collection,
    file: String,
    given: usize,
    span: Span,
}

impl Range for GraphsInFile {
    fn next(&mut self, budget: &Budget) -> Result<Option<Local>> {
        self.given += 1;
        let next = match &mut self.graphs {
            Collection::Decoded(all) => all.pop().map(|(graph, _)| {
                (
                    graph,
                    Math::call(
                        "Graph",
                        vec![Math::Text(self.file.as_str().into()), Math::integer(self.given)],
                    ),
                )
            }),
            Collection::Encoded(lines) => {
                let next = lines.decode_next(budget).map_err(|error| fault(error, &self.file, self.span))?;
                next.map(|(graph, line)| (graph, Math::call("Graph6", vec![Math::Text(line.into())])))
            }
        };
        let Some((graph, label)) = next else { return Ok(None) };
        let object = Object::Expr(graph.product(budget).at(self.span)?);
        Ok(Some(Local { object, unwritten: graph.vertices, label: Some(Label::Given(label)) }))
    }
}

fn fault(error: graph::Error, file: &str, span: Span) -> EvalError {
    match error {
        graph::Error::Malformed(line, flaw) => ErrorKind::Malformed { file: file.into(), line, flaw },
        graph::Error::Choice(count) => ErrorKind::WhichGraph { file: file.into(), count },
        graph::Error::Math(error) => ErrorKind::Math(error),
    }
    .at(span)
}

/// Passes on the warnings, and gives the vertices the names that are in force.
fn accepted(
    eval: &mut Evaluation,
    (mut graph, warnings): (Graph, Vec<Ambiguity>),
    file: &str,
    span: Span,
) -> Result<Graph> {
    for doubt in warnings {
        eval.warn(Warning::AmbiguousGraph { file: file.into(), doubt }, span);
    }
    follow_names(eval, &mut graph.vertices, span).map(|()| graph)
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
                let i = eval.lowering().integer(&formula, "i")?;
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
    let object = (!is_undefined).then(|| eval.lowering().object(formula));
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
