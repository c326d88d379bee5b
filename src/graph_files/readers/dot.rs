//! Graphviz's DOT language. Attributes, ports and directions are read and dropped.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::dot_tokens::{Kind, Token, Tokens};
use crate::algebra::Limit;
use crate::budget::Budget;
use crate::graph_files::builder::{Builder, Repeats};
use crate::graph_files::error::{Error, FormatError, Result};
use crate::graph_files::format::Format;

const NESTING: Limit = Limit { most: 500, unit: "subgraphs inside subgraphs" };
const EXAMPLE: &str = "graph { a -- b; \"New York\" -- b [color=red] }";

/// Returns the graphs of the file, one at a time.
pub fn graphs<'a>(text: &'a str, budget: &'a Budget) -> Result<impl Iterator<Item = Result<Builder<'a>>>> {
    let mut tokens = Tokens::new(text);
    let mut next = Some(tokens.next()?);
    Ok(std::iter::from_fn(move || {
        let mut parser = DotParser {
            tokens: &mut tokens,
            ahead: next.take()?,
            graph: Builder::new(text, Format::Dot, true, budget),
            mentions: Vec::new(),
            subgraphs: vec![Vec::new()],
            named: FxHashMap::default(),
            current: 0,
            depth: 0,
        };
        Some(parser.graph().map(|()| {
            next = Some(parser.ahead).filter(|ahead| ahead.kind != Kind::End);
            parser.graph
        }))
    }))
}

struct DotParser<'p, 't, 'b> {
    tokens: &'p mut Tokens<'t>,
    ahead: Token<'t>,
    graph: Builder<'b>,
    /// Each vertex as often as it is written, so that a subgraph's vertices are a stretch of these.
    mentions: Vec<usize>,
    /// The stretches of `mentions` of each subgraph, which has several if it is opened again. The graph is first.
    subgraphs: Vec<Vec<Range<usize>>>,
    /// The places of the subgraphs, by the place of their parent and their name.
    named: FxHashMap<(usize, Cow<'t, str>), usize>,
    /// The place of the innermost open subgraph.
    current: usize,
    depth: usize,
}

/// One side of an edge.
enum Side {
    /// A stretch of the mentions.
    Vertices(Range<usize>),
    /// The place of a subgraph.
    Subgraph(usize),
}

impl<'t> DotParser<'_, 't, '_> {
    fn advance(&mut self) -> Result<()> {
        self.graph.budget.tick()?;
        self.ahead = self.tokens.next()?;
        Ok(())
    }

    fn eat(&mut self, text: &str) -> Result<bool> {
        if self.ahead.is(text) { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expected(&self, wanted: &'static str) -> Error {
        FormatError::expected(wanted, self.ahead.text, EXAMPLE).on(self.ahead.line)
    }

    fn name(&mut self, role: &'static str) -> Result<Cow<'t, str>> {
        let mut name = self.ahead.name().ok_or_else(|| self.expected(role))?;
        self.advance()?;
        while self.eat("+")? {
            name += self.ahead.name().ok_or_else(|| self.expected("more text"))?;
            self.advance()?;
        }
        Ok(name)
    }

    fn title(&mut self) -> Result<Option<Cow<'t, str>>> {
        self.ahead.name().map(|_| self.name("a name")).transpose()
    }

    fn graph(&mut self) -> Result<()> {
        if self.eat("strict")? {
            self.graph.repeats = Repeats::Merged;
        }
        if !(self.eat("graph")? || self.eat("digraph")?) {
            return Err(self.expected("`graph` or `digraph`"));
        }
        self.title()?;
        self.block()?;
        self.eat(";").map(drop)
    }

    fn block(&mut self) -> Result<()> {
        let line = self.ahead.line;
        if !self.eat("{")? {
            return Err(self.expected("`{`"));
        }
        self.depth += 1;
        NESTING.check(self.depth)?;
        while !self.eat("}")? {
            if self.ahead.kind == Kind::End {
                return Err(FormatError::unclosed("{").on(line));
            }
            if !self.eat(";")? {
                self.statement()?;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        if self.eat("graph")? || self.eat("node")? || self.eat("edge")? {
            return if self.ahead.is("[") { self.attributes() } else { Err(self.expected("`[`")) };
        }
        let line = self.ahead.line;
        let mut tail = match self.title()? {
            Some(_) if self.eat("=")? => return self.name("a value").map(drop),
            Some(first) => self.vertices(first, line)?,
            None => self.group()?,
        };
        while self.eat("--")? || self.eat("->")? {
            let line = self.ahead.line;
            let head = self.group()?;
            let heads = self.members(&head)?;
            for a in self.members(&tail)? {
                for &b in &heads {
                    self.graph.edge(a, b, line)?;
                }
            }
            tail = head;
        }
        self.attributes()
    }

    fn group(&mut self) -> Result<Side> {
        let line = self.ahead.line;
        if !(self.eat("subgraph")? || self.ahead.is("{")) {
            let first = self.name("a vertex")?;
            return self.vertices(first, line);
        }
        let parent = self.current;
        let new = self.subgraphs.len();
        let place = match self.title()? {
            Some(name) => *self.named.entry((parent, name)).or_insert(new),
            None => new,
        };
        if place == new {
            self.subgraphs.push(Vec::new());
        }
        let start = self.mentions.len();
        self.current = place;
        self.block()?;
        self.current = parent;
        self.subgraphs[place].push(start..self.mentions.len());
        Ok(Side::Subgraph(place))
    }

    /// Reads the rest of `a:port, b, c`, once the first name is read.
    fn vertices(&mut self, mut name: Cow<'t, str>, mut line: usize) -> Result<Side> {
        let start = self.mentions.len();
        loop {
            self.mentions.push(self.graph.vertex(&name, line)?);
            while self.eat(":")? {
                self.name("a port")?;
            }
            if !self.eat(",")? {
                return Ok(Side::Vertices(start..self.mentions.len()));
            }
            line = self.ahead.line;
            name = self.name("a vertex")?;
        }
    }

    fn members(&self, side: &Side) -> Result<Vec<usize>> {
        let stretches = match side {
            Side::Vertices(stretch) => std::slice::from_ref(stretch),
            Side::Subgraph(place) => &self.subgraphs[*place],
        };
        let mut members: Vec<_> =
            stretches.iter().flat_map(|at| &self.mentions[at.clone()]).copied().collect();
        self.graph.budget.spend(stretches.len() + members.len())?;
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    fn attributes(&mut self) -> Result<()> {
        while self.ahead.is("[") {
            let line = self.ahead.line;
            self.advance()?;
            while !self.eat("]")? {
                if self.ahead.name().is_none() && !self.ahead.is("=") {
                    return Err(FormatError::unclosed("[").on(line));
                }
                self.name("an attribute")?;
                if self.eat("=")? {
                    self.name("a value")?;
                }
                while self.eat(",")? || self.eat(";")? {}
            }
        }
        Ok(())
    }
}
