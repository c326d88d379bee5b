//! Puts the graphs that a statement reads from files into its text.

use std::sync::Arc;

use super::input::{InputWriter, run_alone};
use crate::builtins::LIBRARY;
use crate::lang::{Kind, State, Value};
use crate::session::Entry;
use crate::session::recording::Recording;
use crate::syntax::{self, Applied, Call, Form, Lexeme, Span, Statement, Syntax, lexemes};

/// A file with more graphs than this is not written out.
const MOST_GRAPHS: usize = 20_000;

pub struct Inliner<'a> {
    /// It has the copies of the files.
    pub record: &'a Entry,
    pub state: &'a State,
    pub writer: &'a InputWriter<'a>,
}

/// A statement that reads no file itself.
#[derive(Default)]
pub struct Inlined {
    pub text: String,
    /// The files that it read before.
    pub files: Vec<Arc<str>>,
    /// Whether a parameter or a bound name may still give it the name of a file.
    pub may_read: bool,
}

impl Inliner<'_> {
    /// Returns `None` where it names a file whose graphs cannot be written out.
    pub fn statement(&self, text: &str) -> Option<Inlined> {
        let mut inlined = Inlined::default();
        let mut replacements = Vec::new();
        let words = LIBRARY.with(self.state.scope());
        let statement = syntax::statement(text, &words, self.writer.budget)?.0;
        let is_function = matches!(statement, Statement::Function(..));
        for expression in statement.expressions() {
            match expression.form {
                Form::Text(_) if LIBRARY.command_in(text).is_some() => {
                    for (start, call) in calls_in_chain(text, expression.span) {
                        let Some(written) = syntax::formula(call, &words, self.writer.budget) else {
                            continue;
                        };
                        let mut found = Vec::new();
                        self.replace(&written, call, false, &mut inlined, &mut found)?;
                        let moved = |at: Span| Span { start: start + at.start, end: start + at.end };
                        replacements.extend(found.into_iter().map(|(at, graph)| (moved(at), graph)));
                    }
                }
                _ => self.replace(expression, text, is_function, &mut inlined, &mut replacements)?,
            }
        }
        replacements.sort_by_key(|(span, _)| span.start);
        let mut from = 0;
        for (span, graph) in replacements {
            if span.start >= from {
                inlined.text += &format!("{}{graph}", &text[from..span.start]);
                from = span.end;
            }
        }
        inlined.text += &text[from..];
        Some(inlined)
    }

    fn replace(
        &self,
        written: &Syntax,
        text: &str,
        is_for_later: bool,
        inlined: &mut Inlined,
        replacements: &mut Vec<(Span, String)>,
    ) -> Option<()> {
        let is_for_later = is_for_later || matches!(written.form, Form::Binder(_));
        let mut parts = Vec::new();
        match &written.form {
            Form::Call(Call::Function(applied)) => match applied.arguments.first() {
                Some(first)
                    if self.takes_file(applied)
                        && let Some(file) = self.file_name(first) =>
                {
                    // The call's own place may take in brackets around it.
                    let graphs = self.graphs(applied, text, is_for_later)?;
                    replacements.push((written.span, bracketed_like(&text[written.span.range()], graphs)));
                    inlined.files.push(file);
                }
                first => {
                    let is_bound = first.is_some_and(|first| matches!(first.form, Form::Local(_)));
                    inlined.may_read |= is_bound && self.takes_file(applied);
                    parts.extend(&applied.arguments);
                }
            },
            _ => written.for_each_part(|part| parts.push(part)),
        }
        parts.into_iter().try_for_each(|part| self.replace(part, text, is_for_later, inlined, replacements))
    }

    fn takes_file(&self, call: &Applied) -> bool {
        let reads = LIBRARY.function(&call.name.text).is_some_and(|function| function.kind == Kind::Reads);
        reads && self.state.scope().function(&call.name.text).is_none()
    }

    fn file_name(&self, argument: &Syntax) -> Option<Arc<str>> {
        match &argument.form {
            Form::Text(name) => Some(name.clone()),
            Form::Name(name) => match LIBRARY.with(self.state.scope()).value(name)? {
                Value::Text(name) => Some(name),
                _ => None,
            },
            _ => None,
        }
    }

    /// Returns what stands for a call of `Graph` or `Graphs` with the name of a file.
    fn graphs(&self, call: &Applied, text: &str, is_for_later: bool) -> Option<String> {
        let typed = |argument: &Syntax| &text[argument.span.range()];
        let graph = |arguments: Vec<&str>, is_for_later| {
            let call = format!("{}({})", self.writer.function("Graph"), arguments.join(", "));
            let mut world = Recording::new(self.record, false);
            let result = run_alone(&call, self.state, &mut world, self.writer.budget).ok()?.result?;
            Some(self.writer.frozen(result.value(), self.state, is_for_later).text())
        };
        let (file, rest) = call.arguments.split_first()?;
        let format = rest.last().filter(|last| self.file_name(last).is_some());
        let index = rest.first().filter(|_| rest.len() > usize::from(format.is_some()));
        let is_range = LIBRARY.function(&call.name.text).is_some_and(|function| function.stream.is_some());
        let index = match index {
            Some(index) if is_for_later && !matches!(index.form, Form::Int(_)) => typed(index),
            _ if is_range => "",
            _ => return graph(call.arguments.iter().map(typed).collect(), is_for_later),
        };
        let nth = |n: usize| {
            graph([typed(file), &n.to_string()].into_iter().chain(format.map(typed)).collect(), true)
        };
        let all: Vec<String> = (1..=MOST_GRAPHS + 1).map_while(nth).collect();
        if all.is_empty() || all.len() > MOST_GRAPHS {
            return None;
        }
        if is_range {
            return Some(format!("{{{}}}", all.join(", ")));
        }
        // An index that no graph has is an error, as it was with the file.
        let branch = self.writer.function("If");
        Some(format!("{branch}(1 <= ({index}) <= {}, {}, 1 / 0)", all.len(), chosen(&all, 1, index, &branch)))
    }
}

/// Returns a choice by an index among graphs that are numbered from `first`.
fn chosen(graphs: &[String], first: usize, index: &str, branch: &str) -> String {
    if let [only] = graphs {
        return only.clone();
    }
    let (low, high) = graphs.split_at(graphs.len() / 2);
    let middle = first + low.len();
    let (low, high) = (chosen(low, first, index, branch), chosen(high, middle, index, branch));
    format!("{branch}(({index}) < {middle}, {low}, {high})")
}

fn bracketed_like(old: &str, new: String) -> String {
    if old.starts_with('(') { format!("({new})") } else { new }
}

/// Returns each outermost call in text that a command takes as it stands, with where it starts.
fn calls_in_chain(text: &str, chain: Span) -> Vec<(usize, &str)> {
    let text = &text[..chain.end];
    let mut calls = Vec::new();
    let mut name = None;
    let mut depth = 0;
    for (lexeme, span) in lexemes(text, chain.start) {
        match (lexeme, name) {
            (Lexeme::Name, None) if text[span.end..].trim_start().starts_with('(') => name = Some(span.start),
            (Lexeme::Open, Some(_)) => depth += 1,
            (Lexeme::Close, Some(start)) if depth == 1 => {
                calls.push((start, &text[start..span.end]));
                (name, depth) = (None, 0);
            }
            (Lexeme::Close, Some(_)) => depth -= 1,
            _ => {}
        }
    }
    calls
}
