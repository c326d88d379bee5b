//! Gathers the vertices and edges that a reader finds, and makes each vertex a variable.

use std::borrow::Cow;
use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::error::{Concern, Result};
use super::{Ambiguity, FormatError, Graph};
use crate::algebra::{Limit, Var};
use crate::budget::Budget;
use crate::notation::{normalize, sigma_number};

/// More than any message shows of a line.
const QUOTED_WORDS: usize = 40;

pub struct Builder<'a> {
    pub budget: &'a Budget,
    /// The whole file, whose lines are quoted in warnings.
    text: &'a str,
    vertices: Vec<Var>,
    /// Where each named vertex is first written.
    lines: Vec<usize>,
    places: FxHashMap<Arc<str>, usize>,
    edges: Vec<[usize; 2]>,
    joined: FxHashSet<[usize; 2]>,
    doubts: Vec<Ambiguity>,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, budget: &'a Budget) -> Self {
        let (vertices, lines, places, edges, joined, doubts) = Default::default();
        Self { budget, text, vertices, lines, places, edges, joined, doubts }
    }

    /// Makes the vertices σ1 to σ`order`, at the places from 0.
    pub fn number(&mut self, order: usize) -> Result<()> {
        Limit::VARIABLES.check(order)?;
        self.vertices = (1..=order as u64).map(Var::Sigma).collect();
        Ok(())
    }

    /// The place of the vertex of this name.
    pub fn vertex(&mut self, written: &str, line: usize) -> Result<usize> {
        self.budget.tick()?;
        if let Some(&place) = self.places.get(written) {
            return Ok(place);
        }
        let name = name(written);
        if name.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
            return Err(FormatError::NotText.on(line));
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
        if self.joined.insert([a.min(b), a.max(b)]) {
            self.edges.push([a, b]);
            if a == b {
                let name = match &self.vertices[a] {
                    Var::Named(name) => name.to_string(),
                    _ => format!("σ{}", a + 1),
                };
                self.doubt(Concern::Loop(name), line);
            }
        }
        Ok(Limit::EDGES.check(self.edges.len())?)
    }

    /// An edge, a lone vertex or nothing, as the fields are filled.
    pub fn row(&mut self, fields: [&str; 2], line: usize) -> Result<()> {
        let [a, b] = fields.map(|field| (!field.is_empty()).then(|| self.vertex(field, line)).transpose());
        a?.zip(b?).map_or(Ok(()), |(a, b)| self.edge(a, b, line))
    }

    pub fn has(&self, written: &str) -> bool {
        self.places.contains_key(&*name(written))
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The text of a line, with single spaces between its words.
    pub fn quote(&self, line: usize) -> String {
        let row = self.text.split('\n').nth(line - 1).unwrap_or_default();
        row.split_whitespace().take(QUOTED_WORDS).collect::<Vec<_>>().join(" ")
    }

    /// Keeps the first doubt of each kind.
    pub fn doubt(&mut self, concern: Concern, line: usize) {
        if self.doubts.iter().all(|doubt| discriminant(&doubt.concern) != discriminant(&concern)) {
            self.doubts.push(Ambiguity { line, row: self.quote(line), concern });
        }
    }

    /// Whether the file may mean another graph. A loop leaves no room for that.
    pub fn is_in_doubt(&self) -> bool {
        self.doubts.iter().any(|doubt| !matches!(doubt.concern, Concern::Loop(_)))
    }

    pub fn finish(mut self) -> Result<(Graph, Vec<Ambiguity>)> {
        let (mut numbered, mut words) = (Vec::new(), Vec::new());
        for (place, vertex) in self.vertices.iter().enumerate() {
            self.budget.tick()?;
            let Var::Named(name) = vertex else { continue };
            match number(name) {
                Some(n) => numbered.push((n, place, name.clone())),
                None => words.push((place, name.clone())),
            }
        }
        // Of the vertices that spell one number, the plainest becomes its σ and the others keep their names.
        numbered.sort_by_key(|(n, _, name)| (*n, name.chars().count(), name.starts_with('s')));
        for rivals in numbered.chunk_by(|a, b| a.0 == b.0) {
            let (n, place, _) = rivals[0];
            self.vertices[place] = Var::Sigma(n);
        }
        // `s7` beside `7` is plainly another vertex, while `7.0` or `07` may be a spreadsheet's doing.
        numbered.retain(|(.., name)| sigma_number(name).is_none());
        let alike = numbered.windows(2).find(|pair| pair[0].0 == pair[1].0);
        let alike = alike.map(|pair| (&*pair[0].2, &*pair[1].2, pair[1].1));
        if let Some((a, b, place)) = alike.or(misspelt(&words, self.budget)?) {
            self.doubt(Concern::LookAlikes(a.into(), b.into()), self.lines[place]);
        }
        if self.vertices.is_empty() {
            self.doubt(Concern::Empty, 1);
        }
        self.doubts.sort_by_key(|doubt| doubt.line);
        Ok((Graph { vertices: self.vertices, edges: self.edges }, self.doubts))
    }
}

/// Two words that differ only in case, width or a final full stop, and the place of the later.
/// Short names often differ so on purpose.
fn misspelt<'a>(
    words: &'a [(usize, Arc<str>)],
    budget: &Budget,
) -> Result<Option<(&'a str, &'a str, usize)>> {
    let mut seen = FxHashMap::default();
    for (place, word) in words.iter().filter(|(_, word)| word.chars().count() > 2) {
        budget.tick()?;
        if let Some(earlier) =
            seen.insert(word.trim_end_matches('.').nfkc().collect::<String>().to_lowercase(), word)
        {
            return Ok(Some((earlier, word, *place)));
        }
    }
    Ok(None)
}

/// A name can be typed, so it stays on one line.
pub fn name(written: &str) -> Cow<'_, str> {
    match normalize(written) {
        name if name.contains(['\n', '\t']) => name.replace(['\n', '\t'], " ").into(),
        name => name,
    }
}

/// 7 for `7`, `07`, `s7` or `σ7`, and for `7.0` or `7e+00`, as tables of floats have it.
pub fn number(name: &str) -> Option<u64> {
    if !name.starts_with(|c: char| c.is_ascii_digit()) {
        return sigma_number(name);
    }
    let whole = |x: &f64| name.contains(['.', '+']) && x.fract() == 0.0 && *x < 1e15;
    name.parse().ok().or_else(|| name.parse().ok().filter(whole).map(|x| x as u64))
}
