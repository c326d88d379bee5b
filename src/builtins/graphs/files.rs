//! Graphs that are read from files and from graph6, and written to files.

use std::io;

use rustc_hash::FxHashSet;

use crate::algebra::{Limit, Var};
use crate::document::Math;
use crate::graph::Graph;
use crate::graph_files::{self, Ambiguity, Collection, Feed, File, Format};
use crate::lang::{
    Argument, At, Call, ErrorKind, EvalError, Evaluator, GraphError, Listed, Member, Result, Sequence, Value,
    Warning,
};
use crate::notation::{excerpt, listing};
use crate::syntax::Span;

pub fn from_file(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let file = path(&call[0])?;
    let at = call[0].span();
    if let Some(extra) = call.arguments.get(3) {
        let problem = "this is one argument too many";
        let usage = "Graph(\"file\", i, \"format\")";
        return Err(ErrorKind::Usage { problem, usage }.at(extra.span()));
    }
    let (choice, format) = choice_and_format(eval, &call.arguments[1..])?;
    let bytes = eval.world.read(&file).map_err(|cause| ErrorKind::Unreadable(file.clone(), cause).at(at))?;
    let source = File { path: &file, bytes: &bytes, format };
    let reading =
        eval.state.bookmark.borrow_mut().read(&source, &bytes, choice, eval.budget).map_err(|error| {
            let is_choice = choice.is_some() && matches!(error, graph_files::Error::Choice(_));
            fault(error, &file, if is_choice { call[1].span() } else { at })
        })?;
    accepted(eval, reading, &file, at).map(Value::graph)
}

/// Returns all the graphs of a file as a list.
pub fn list(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let mut sequence = stream(eval, call)?;
    let mut graphs = Vec::new();
    let mut size = 0;
    while let Some(member) = sequence.next(eval)? {
        size += member.value.size();
        Limit::PARTS.check(size).at(call.span)?;
        graphs.push(member.value);
    }
    Value::list(graphs).at(call.span)
}

/// Opens a file to give its graphs one at a time.
pub fn stream(eval: &mut Evaluator, call: &Call) -> Result<Box<dyn Sequence>> {
    let file = path(&call[0])?;
    let span = call[0].span();
    let (None, format) = choice_and_format(eval, &call.arguments[1..])? else {
        let problem = "only the name of a format can follow the file's";
        let usage = "Graphs(\"file\", \"g6\")";
        return Err(ErrorKind::Usage { problem, usage }.at(call[1].span()));
    };
    if format.unwrap_or_else(|| Format::of_path(&file)) == Format::Graph6 && eval.world.is_special(&file) {
        return Ok(Box::new(EncodedGraphs { feed: Feed::default(), piped: Some(0), file, span }));
    }
    let bytes =
        eval.world.read(&file).map_err(|cause| ErrorKind::Unreadable(file.clone(), cause).at(span))?;
    let source = File { path: &file, bytes: &bytes, format };
    let readings = match graph_files::read_all(&source, eval.budget)
        .map_err(|error| fault(error, &file, span))?
    {
        Collection::Encoded(feed) => return Ok(Box::new(EncodedGraphs { feed, piped: None, file, span })),
        Collection::Decoded(readings) => readings,
    };
    let mut members = Vec::new();
    for (number, reading) in (1..).zip(readings) {
        let label = Math::call("Graph", vec![Math::Text(file.as_str().into()), Math::integer(number)]);
        members
            .push(Member { value: Value::graph(accepted(eval, reading, &file, span)?), label: Some(label) });
    }
    Ok(Box::new(Listed(members.into_iter())))
}

/// These are the lines of a graph6 file or pipe, which are decoded one at a time.
struct EncodedGraphs {
    feed: Feed,
    /// This many bytes have come from the pipe, while more may come.
    piped: Option<u64>,
    file: String,
    span: Span,
}

impl Sequence for EncodedGraphs {
    fn next(&mut self, eval: &mut Evaluator) -> Result<Option<Member>> {
        let fault = |error| fault(error, &self.file, self.span);
        loop {
            if let Some((graph, line)) = self.feed.next(eval.budget).map_err(fault)? {
                let label = Math::call("Graph6", vec![Math::Text(line.into())]);
                return Ok(Some(Member { value: Value::graph(graph), label: Some(label) }));
            }
            let Some(offset) = self.piped else { return Ok(None) };
            eval.budget.check().at(self.span)?;
            eval.show_due_rows().at(self.span)?;
            match eval.world.read_from(&self.file, offset) {
                Ok(bytes) if bytes.is_empty() => {
                    self.feed.close();
                    self.piped = None;
                }
                Ok(bytes) => {
                    self.feed.push(&bytes).map_err(fault)?;
                    self.piped = Some(offset + bytes.len() as u64);
                }
                Err(cause)
                    if matches!(cause.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                Err(cause) => return Err(ErrorKind::Unreadable(self.file.clone(), cause).at(self.span)),
            }
        }
    }
}

pub fn from_graph6(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let at = call[0].span();
    let Some(text) = call[0].as_text() else {
        let usage = "Graph6(\"IheA@GUAo\")";
        return Err(ErrorKind::Usage { problem: "graph6 text belongs here, in quotes", usage }.at(at));
    };
    graph_files::read_graph6(text, eval.budget).map(Value::graph).map_err(|error| match error {
        graph_files::Error::Malformed(_, flaw) => ErrorKind::Graph(GraphError::NotGraph6(flaw)).at(at),
        graph_files::Error::Choice(count) => ErrorKind::Graph(GraphError::SeveralGraphs(count)).at(at),
        graph_files::Error::Math(error) => ErrorKind::Math(error).at(call.span),
    })
}

/// Writes a simple graph as a line of graph6.
pub fn graph6(argument: &Argument, eval: &mut Evaluator) -> Result<String> {
    let graph = argument.graph(eval)?;
    match graph_files::write_graph6(&graph, eval.budget).at(argument.span())? {
        Some(line) => Ok(line + "\n"),
        None => Err(ErrorKind::Graph(GraphError::NotSimple).at(argument.span())),
    }
}

/// Writes a graph as DOT. A σ with no name goes by its number.
pub fn dot(argument: &Argument, eval: &mut Evaluator) -> Result<String> {
    let name = |vertex: &Var| match eval.printer().variable(vertex) {
        Math::Sigma(n) => n.to_string(),
        Math::Name(name) => name.to_string(),
        other => other.text(),
    };
    let graph = argument.graph(eval)?;
    graph_files::write_dot(&graph, name, eval.budget).at(argument.span())
}

fn fault(error: graph_files::Error, file: &str, span: Span) -> EvalError {
    match error {
        graph_files::Error::Malformed(line, flaw) => ErrorKind::Malformed { file: file.into(), line, flaw },
        graph_files::Error::Choice(count) => ErrorKind::WhichGraph { file: file.into(), count },
        graph_files::Error::Math(error) => ErrorKind::Math(error),
    }
    .at(span)
}

/// Passes on the warnings, and gives the vertices the names that are in force.
fn accepted(
    eval: &mut Evaluator,
    (mut graph, warnings): (Graph, Vec<Ambiguity>),
    file: &str,
    span: Span,
) -> Result<Graph> {
    for doubt in warnings {
        eval.warn(Warning::AmbiguousGraph { file: file.into(), doubt }, span);
    }
    follow_names(eval, &mut graph.vertices, span)?;
    Ok(Graph::new(graph.vertices, graph.edges))
}

fn path(argument: &Argument) -> Result<String> {
    let problem = "the name of a file belongs here, in quotes";
    let misuse = || ErrorKind::Usage { problem, usage: "Graph(\"edges.csv\")" }.at(argument.span());
    argument.as_text().map(ToString::to_string).ok_or_else(misuse)
}

/// Reads the arguments after the path, each optional. An `i` that is no size reads as 0, which no graph has.
fn choice_and_format(eval: &Evaluator, rest: &[Argument]) -> Result<(Option<usize>, Option<Format>)> {
    let mut choice = None;
    let mut format = None;
    for (place, argument) in rest.iter().enumerate() {
        let lacks_quotes = matches!(&argument.value, Value::Undefined(name) if Format::named(name).is_some());
        match argument.as_text() {
            Some(name) if place + 1 == rest.len() => {
                let unknown = || ErrorKind::NoSuchGraphFormat(name.to_string()).at(argument.span());
                format = Some(Format::named(name).ok_or_else(unknown)?);
            }
            None if place == 0 && !lacks_quotes => {
                choice = Some(argument.integer(eval, "i")?.try_into().unwrap_or(0))
            }
            _ => {
                let problem = "the name of a format comes last, in quotes";
                let usage = "Graph(\"file\", \"g6\")  or  Graph(\"file\", 2, \"g6\")";
                return Err(ErrorKind::Usage { problem, usage }.at(argument.span()));
            }
        }
    }
    Ok((choice, format))
}

/// After `Seat = s7` the vertex `Seat` is σ7. Any other definition hides the vertex of its name.
fn follow_names(eval: &mut Evaluator, vertices: &mut [Var], span: Span) -> Result<()> {
    let mut taken: Option<FxHashSet<Var>> = None;
    let mut hidden = Vec::new();
    for place in 0..vertices.len() {
        let Var::Named(name) = vertices[place].clone() else { continue };
        if eval.scope.get(&name).is_none() {
            continue;
        }
        let taken = taken.get_or_insert_with(|| vertices.iter().cloned().collect());
        match eval.lexicon.value(&name) {
            Some(Value::Variable(var)) if taken.insert(var.clone()) => vertices[place] = var,
            Some(Value::Variable(_)) => return Err(ErrorKind::MergedVertex(name).at(span)),
            _ => hidden.push(format!("`{}`", excerpt(&name))),
        }
    }
    if !hidden.is_empty() {
        eval.warn(Warning::HiddenVertices { names: listing(&hidden), several: hidden.len() > 1 }, span);
    }
    Ok(())
}
