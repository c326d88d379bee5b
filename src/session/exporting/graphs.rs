//! Writes out the graphs that a call reads from a file, so that the call can do without the file.

use std::sync::Arc;

use super::input::{InputWriter, run_alone};
use crate::builtins::LIBRARY;
use crate::document::Math;
use crate::lang::{FileCall, State, Value};
use crate::session::Entry;
use crate::session::recording::Recording;
use crate::syntax::Span;

/// A file with more graphs than this is not written out.
const MOST_GRAPHS: usize = 20_000;

pub struct Inliner<'a> {
    /// The record has the copies of the files.
    pub record: &'a Entry,
    /// The spans of the calls lie in this text.
    pub text: &'a str,
    pub state: &'a State,
    pub writer: &'a InputWriter<'a>,
}

/// This is text that needs none of these files.
#[derive(Default)]
pub struct Inlined {
    pub text: String,
    pub files: Vec<Arc<str>>,
}

impl Inliner<'_> {
    /// Returns the text with the graphs in place of each call that can do without its file.
    pub fn statement(&self, calls: &[FileCall]) -> Option<Inlined> {
        let mut whole = Inlined::default();
        let mut from = 0;
        for call in calls {
            let Some(before) = self.text.get(from..call.span.start) else { continue };
            let Some(mut inlined) = self.call(call) else { continue };
            // The call's own span may take in brackets around it.
            let is_bracketed = self.typed(call.span)?.starts_with('(');
            whole.text += before;
            whole.text += &if is_bracketed { format!("({})", inlined.text) } else { inlined.text };
            whole.files.append(&mut inlined.files);
            from = call.span.end;
        }
        whole.text += self.text.get(from..)?;
        Some(whole)
    }

    /// Returns what stands for a call. One that computes the name of its file chooses among all that were read.
    pub fn call(&self, call: &FileCall) -> Option<Inlined> {
        if let Some(name) = &call.name {
            return Some(Inlined { text: self.graphs(call, name)?, files: vec![name.clone()] });
        }
        let mut files = Vec::new();
        let mut choices = Vec::new();
        for (name, _) in &self.record.files {
            if let Some(graphs) = self.graphs(call, name) {
                files.push(name.clone());
                choices.push(graphs);
            }
        }
        let names = Math::SquareBrackets(files.iter().cloned().map(Math::Text).collect());
        let index = format!("{}({names}, {})", self.writer.function("Position"), self.typed(call.file)?);
        let text = self.choice(&choices, &index, self.typed(call.span)?)?;
        Some(Inlined { text, files })
    }

    fn typed(&self, span: Span) -> Option<&str> {
        self.text.get(span.range())
    }

    /// Returns what stands for a call when it reads this file.
    fn graphs(&self, call: &FileCall, file: &Arc<str>) -> Option<String> {
        let mut choice = call.choice.and_then(|span| self.typed(span));
        let names_format =
            |name: &mut &str| matches!(LIBRARY.with(self.state.scope()).value(name), Some(Value::Text(_)));
        let format = call.format.and_then(|span| self.typed(span)).or_else(|| choice.take_if(names_format));
        let index = choice.take_if(|choice| call.is_bound && choice.parse::<u64>().is_err());
        let takes_all = call.is_list || index.is_some();

        let function = self.writer.function(if takes_all { "Graphs" } else { "Graph" });
        let file = Math::Text(file.clone()).text();
        let arguments: Vec<&str> = [Some(&*file), choice, format].into_iter().flatten().collect();
        let reading = format!("{function}({})", arguments.join(", "));
        let mut world = Recording::new(self.record, false);
        let read = run_alone(&reading, self.state, &mut world, self.writer.budget).ok()?.result?;

        let written = |value: &Value| self.writer.frozen(value, self.state, call.is_bound).text();
        match (read.value().as_list(), index) {
            (Some(all), _) if all.items().len() > MOST_GRAPHS => None,
            // An index that no graph has is an error, as it was with the file.
            (Some(all), Some(index)) => {
                self.choice(&Vec::from_iter(all.items().iter().map(written)), index, "1 / 0")
            }
            _ => Some(written(read.value())),
        }
    }

    /// Returns a choice by an index from 1. Unlike a list, it works out only what is chosen.
    fn choice(&self, choices: &[String], index: &str, otherwise: &str) -> Option<String> {
        if choices.is_empty() {
            return None;
        }
        let branch = self.writer.function("If");
        let chosen = bisected(choices, 1, index, &branch);
        Some(format!("{branch}(1 <= ({index}) <= {}, {chosen}, {otherwise})", choices.len()))
    }
}

/// Returns nested branches that choose by an index among choices that are numbered from `first`.
fn bisected(choices: &[String], first: usize, index: &str, branch: &str) -> String {
    if let [only] = choices {
        return only.clone();
    }
    let (low, high) = choices.split_at(choices.len() / 2);
    let middle = first + low.len();
    let low = bisected(low, first, index, branch);
    let high = bisected(high, middle, index, branch);
    format!("{branch}(({index}) < {middle}, {low}, {high})")
}
