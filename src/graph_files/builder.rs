//! Gathers the vertices and edges that a reader finds, and makes each vertex a variable.

use std::borrow::Cow;
use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::error::{Ambiguity, Doubt, FormatError, Result, Surprise};
use super::format::Format;
use crate::algebra::{Limit, Var};
use crate::budget::Budget;
use crate::graph::{Edge, Graph, edge_between};
use crate::notation::{normalize, sigma_number};
use crate::sorting::Sort;

/// No message shows as many words of a line as this.
const QUOTED_WORDS: usize = 40;

/// What it means where a file joins two vertices more than once.
#[derive(Clone, Copy)]
pub enum Repeats {
    /// Each is an edge of its own, unless the whole file gives each edge from both ends.
    Parallel,
    /// The format may give any edge from both ends, so only repeats from the same end are parallel.
    FromBothEnds,
    /// The file says that it has no parallel edges.
    Merged,
}

pub struct Builder<'a> {
    pub budget: &'a Budget,
    pub format: Format,
    /// Whether the user named the format, which settles every doubt.
    pub is_format_named: bool,
    pub repeats: Repeats,
    /// The whole file, whose lines are quoted in messages.
    text: &'a str,
    vertices: Vec<Var>,
    /// Where each named vertex is first written.
    lines: Vec<usize>,
    places: FxHashMap<Arc<str>, usize>,
    /// The edges are held in the direction in which they are written.
    arcs: Vec<[usize; 2]>,
    warnings: Vec<Ambiguity>,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, format: Format, is_format_named: bool, budget: &'a Budget) -> Self {
        Self {
            budget,
            format,
            is_format_named,
            repeats: Repeats::Parallel,
            text,
            vertices: Vec::new(),
            lines: Vec::new(),
            places: FxHashMap::default(),
            arcs: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Makes the vertices σ1 to σ`order`, at the places from 0.
    pub fn number(&mut self, order: usize) -> Result<()> {
        Limit::VARIABLES.check(order)?;
        self.vertices = (1..=order as u64).map(Var::Sigma).collect();
        Ok(())
    }

    /// Returns the place of the vertex of this name, which is added if it is new.
    pub fn vertex(&mut self, written: &str, line: usize) -> Result<usize> {
        self.budget.tick()?;
        if let Some(&place) = self.places.get(written) {
            return Ok(place);
        }
        let name = name(written);
        if name.contains(|c: char| c.is_control() && c != '\t') {
            let found = name.escape_debug().to_string();
            return Err(FormatError::expected("a name that can be printed", &found, "Ohio").on(line));
        }
        let name: Arc<str> = name.into();
        let place = *self.places.entry(name.clone()).or_insert(self.vertices.len());
        if place == self.vertices.len() {
            self.vertices.push(Var::Named(name));
            self.lines.push(line);
            Limit::VARIABLES.check(self.vertices.len())?;
        }
        Ok(place)
    }

    pub fn edge(&mut self, a: usize, b: usize, line: usize) -> Result<()> {
        self.budget.tick()?;
        self.arcs.push([a, b]);
        if a == b {
            let name = match &self.vertices[a] {
                Var::Named(name) => name.to_string(),
                _ => format!("σ{}", a + 1),
            };
            self.warn(Surprise::Loop(name), line);
        }
        // Each edge may come from both ends.
        Ok(Limit::EDGES.check(self.arcs.len() / 2)?)
    }

    /// Returns the edges that the arcs stand for. A loop has only one end to be given from.
    pub fn edges(&self) -> Vec<Edge> {
        let is_from_both_ends = match self.repeats {
            Repeats::Parallel => self.is_symmetric(),
            Repeats::FromBothEnds | Repeats::Merged => true,
        };
        if !is_from_both_ends {
            return self.arcs.iter().map(|&[a, b]| edge_between(a, b)).collect();
        }
        let mut counts: FxHashMap<[usize; 2], usize> = FxHashMap::default();
        let mut edges = Vec::new();
        for &[a, b] in &self.arcs {
            let forward = counts.get(&[a, b]).copied().unwrap_or(0);
            let backward = counts.get(&[b, a]).copied().unwrap_or(0);
            counts.insert([a, b], forward + 1);
            let is_new = match self.repeats {
                Repeats::Merged => forward + backward == 0,
                _ => forward >= backward,
            };
            if is_new {
                edges.push(edge_between(a, b));
            }
        }
        edges
    }

    /// Tells whether each arc occurs as often as its reverse.
    fn is_symmetric(&self) -> bool {
        let mut upward: Vec<Edge> = self.arcs.iter().filter(|[a, b]| a < b).copied().collect();
        let mut downward: Vec<Edge> = self.arcs.iter().filter(|[a, b]| a > b).map(|&[a, b]| [b, a]).collect();
        if upward.len() != downward.len() {
            return false;
        }
        upward.sort_unstable();
        downward.sort_unstable();
        upward == downward
    }

    pub fn has(&self, written: &str) -> bool {
        self.places.contains_key(&*name(written))
    }

    pub fn order(&self) -> usize {
        self.vertices.len()
    }

    /// Returns the name of the vertex at a place, which is empty if the format only numbers it.
    pub fn name(&self, place: usize) -> &str {
        match &self.vertices[place] {
            Var::Named(name) => name,
            _ => "",
        }
    }

    /// Returns the line on which a named vertex is first written.
    pub fn line(&self, place: usize) -> usize {
        self.lines[place]
    }

    /// Returns the text of a line, with single spaces between its words.
    fn quote(&self, line: usize) -> String {
        let row = self.text.split('\n').nth(line - 1).unwrap_or_default();
        row.split_whitespace().take(QUOTED_WORDS).collect::<Vec<_>>().join(" ")
    }

    /// Refuses a line that can be read in two ways, unless the format was named.
    pub fn doubt(&self, doubt: Doubt, line: usize) -> Result<()> {
        if self.is_format_named {
            return Ok(());
        }
        Err(FormatError::Doubtful { row: self.quote(line), doubt, format: self.format }.on(line))
    }

    /// Keeps the first warning of each kind.
    pub fn warn(&mut self, surprise: Surprise, line: usize) {
        if self.warnings.iter().all(|warning| discriminant(&warning.surprise) != discriminant(&surprise)) {
            self.warnings.push(Ambiguity { line, row: self.quote(line), surprise });
        }
    }

    pub fn finish(mut self) -> Result<(Graph, Vec<Ambiguity>)> {
        let mut numbered = Vec::new();
        for (place, vertex) in self.vertices.iter().enumerate() {
            self.budget.tick()?;
            if let Var::Named(name) = vertex
                && let Some(n) = number(name)
            {
                numbered.push((n, place, name.clone()));
            }
        }
        // Of the vertices that spell one number, the plainest becomes its σ and the others keep their names.
        numbered.sort_on(|(n, _, name)| (*n, name.chars().count(), name.starts_with('s')));
        for rivals in numbered.chunk_by(|a, b| a.0 == b.0) {
            let (n, place, _) = rivals[0];
            self.vertices[place] = Var::Sigma(n);
        }
        let edges = self.edges();
        Limit::EDGES.check(edges.len())?;
        Ok((Graph::new(self.vertices, edges), self.warnings))
    }
}

/// Returns the name as it can be typed: in its one spelling, and on one line.
pub fn name(written: &str) -> Cow<'_, str> {
    match normalize(written) {
        name if name.contains('\n') => name.replace('\n', " ").into(),
        name => name,
    }
}

/// Returns 7 for `7`, `07`, `s7` or `σ7`, and for `7.0` or `7e+00`, as tables of floats have it.
pub fn number(name: &str) -> Option<u64> {
    if !name.starts_with(|c: char| c.is_ascii_digit()) {
        return sigma_number(name);
    }
    let whole = |x: &f64| name.contains(['.', '+']) && x.fract() == 0.0 && *x < 1e15;
    name.parse().ok().or_else(|| name.parse().ok().filter(whole).map(|x| x as u64))
}
