//! GML: keys with values, where a value is a number, a string or a list of more keys in square brackets.

use std::borrow::Cow;

use super::declarations::{Declarations, Edge, Node};
use super::text::line_ends;
use crate::budget::Budget;
use crate::graph_files::error::{Error, FormatError, Result};

const EXAMPLE: &str = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]";

/// Returns the graphs of the file, one at a time.
pub fn graphs<'a>(text: &'a str, budget: &'a Budget) -> impl Iterator<Item = Result<Declarations<'a>>> {
    let mut parser = GmlParser { rest: text, line: 1, open: Vec::new(), budget };
    std::iter::from_fn(move || parser.next_graph().transpose())
}

struct GmlParser<'a> {
    rest: &'a str,
    line: usize,
    /// The keys and lines of the lists that are not yet closed.
    open: Vec<(&'a str, usize)>,
    budget: &'a Budget,
}

/// A key and its value. Where that is a list, it has no text, and its entries come next.
type GmlEntry<'a> = (&'a str, Option<&'a str>);

/// With its line.
type GmlValue<'a> = (Cow<'a, str>, usize);

impl<'a> GmlParser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += line_ends(taken);
        taken
    }

    /// Returns a bracket, a word, a string with its quotes, or nothing at the end.
    fn token(&mut self) -> Result<&'a str> {
        self.budget.tick()?;
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            let length = match self.rest.as_bytes() {
                [b'#', ..] => {
                    self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
                    continue;
                }
                [b'[' | b']', ..] => 1,
                [b'"', ..] => {
                    self.string_length().ok_or_else(|| FormatError::unclosed("\"").on(self.line))?
                }
                _ => self
                    .rest
                    .find(|c: char| c.is_whitespace() || "[]\"".contains(c))
                    .unwrap_or(self.rest.len()),
            };
            return Ok(self.take(length));
        }
    }

    /// A string that is left open would end at the quote that opens the next, with a word straight after it.
    fn string_length(&self) -> Option<usize> {
        let length = self.rest[1..].find('"')? + 2;
        let is_parted = self.rest[length..].chars().next().is_none_or(|c| c.is_whitespace() || c == ']');
        (is_parted || !self.rest[..length].contains('\n')).then_some(length)
    }

    fn expected(&self, wanted: &'static str, found: &str) -> Error {
        FormatError::expected(wanted, found, EXAMPLE).on(self.line)
    }

    /// Returns the next entry of the innermost open list, or of the file.
    fn entry(&mut self) -> Result<Option<GmlEntry<'a>>> {
        let key = self.token()?;
        match (key, self.open.last()) {
            ("", None) => return Ok(None),
            ("", Some(&(_, line))) => return Err(FormatError::unclosed("[").on(line)),
            ("]", Some(_)) => return Ok(self.open.pop().and(None)),
            _ if !key.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                return Err(self.expected("a key", key));
            }
            _ => {}
        }
        match (self.token()?, self.open.last()) {
            // Nodes and edges do not nest, so the one before lacks its bracket.
            ("[", Some(&("node" | "edge", line))) if matches!(key, "node" | "edge") => {
                Err(FormatError::unclosed("[").on(line))
            }
            ("[", _) => {
                self.open.push((key, self.line));
                Ok(Some((key, None)))
            }
            ("", Some(&(_, line))) => Err(FormatError::unclosed("[").on(line)),
            (found @ ("" | "]"), _) => Err(self.expected("a value", found)),
            (value, _) => Ok(Some((key, Some(value.trim_matches('"'))))),
        }
    }

    /// Reads to the end of the list just opened, and gives the values that these keys have directly in it.
    fn values<const N: usize>(&mut self, keys: [&str; N]) -> Result<[Option<GmlValue<'a>>; N]> {
        let depth = self.open.len();
        let mut values = [const { None }; N];
        while self.open.len() >= depth {
            if let Some((key, Some(value))) = self.entry()?
                && self.open.len() == depth
                && let Some(at) = keys.iter().position(|wanted| wanted.eq_ignore_ascii_case(key))
            {
                // A bare `&` is no entity, and stays as it is.
                values[at] = Some((quick_xml::escape::unescape(value).unwrap_or(value.into()), self.line));
            }
        }
        Ok(values)
    }

    fn skip_list(&mut self) -> Result<()> {
        self.values([]).map(|[]| ())
    }

    fn next_graph(&mut self) -> Result<Option<Declarations<'a>>> {
        while let Some((key, value)) = self.entry()? {
            match (key.to_ascii_lowercase().as_str(), value) {
                ("graph", None) => return self.graph().map(Some),
                ("node" | "edge", None) => return Err(self.expected("`graph [` around it", key)),
                (_, None) => self.skip_list()?,
                _ => {}
            }
        }
        Ok(None)
    }

    fn graph(&mut self) -> Result<Declarations<'a>> {
        let mut graph = Declarations::default();
        while let Some((key, value)) = self.entry()? {
            let opening = self.line;
            let lacks = |wanted| FormatError::expected(wanted, "]", EXAMPLE).on(opening);
            match (key.to_ascii_lowercase().as_str(), value) {
                ("node", None) => {
                    let [id, label, name, group] = self.values(["id", "label", "name", "isGroup"])?;
                    let (id, line) = id.ok_or_else(|| lacks("the node's `id`"))?;
                    let label = label.or(name).unwrap_or_default().0;
                    graph.declare(Node {
                        id,
                        label,
                        is_group: group.is_some_and(|(flag, _)| flag == "1"),
                        line,
                    })?;
                }
                ("edge", None) => {
                    let [source, target] = self.values(["source", "target"])?;
                    let ((a, _), (b, line)) =
                        source.zip(target).ok_or_else(|| lacks("the edge's `source` and `target`"))?;
                    graph.edges.push(Edge { ends: [a, b], line });
                }
                ("node" | "edge", Some(found)) => return Err(self.expected("`[`", found)),
                (_, None) => self.skip_list()?,
                _ => {}
            }
        }
        Ok(graph)
    }
}
