//! Small drawings of graphs, to stand in a formula. Lengths are in ems, and y runs down.

use std::cell::RefCell;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::placement::{Point, curves, direction, length, place, scaled};
use crate::document::math::{Math, Walks};
use crate::graph::Coordinates;

pub const DOT_RADIUS: f64 = 0.42;
/// The style sheet sets labels in this size.
const LABEL_SIZE: f64 = 0.58;
const LABEL_PADDING: f64 = 0.14;
const EDGE_LENGTH: f64 = 1.75;
/// An edge bends around a vertex that would be closer to it than this.
const CLEARANCE: f64 = DOT_RADIUS + 0.16;
const MARGIN: f64 = 0.26;
/// A graph with more vertices or edges is easier to read as its walks.
const MOST_VERTICES: usize = 16;
const MOST_EDGES: usize = 48;
const LONGEST_LABEL: usize = 16;

#[derive(Debug)]
pub struct Drawing {
    pub size: Point,
    pub dots: Vec<Dot>,
    pub strokes: Vec<Stroke>,
    /// The walks in words, for a reader who cannot see it.
    pub description: String,
}

#[derive(Debug)]
pub struct Dot {
    pub label: String,
    pub at: Point,
    pub half_width: f64,
    pub is_marked: bool,
}

/// A quadratic curve. It is straight where its control point is its middle.
#[derive(Debug)]
pub struct Stroke {
    pub points: [Point; 3],
    pub is_marked: bool,
}

/// Remembers where each vertex was drawn, so that it keeps its place through a derivation.
#[derive(Default)]
pub struct Atlas(RefCell<Vec<DrawnVertex>>);

struct DrawnVertex {
    name: Math,
    /// Two graphs may give one name different places.
    given: Option<Coordinates>,
    at: Point,
}

/// The vertices in the order met, and the edges between them by number.
struct Outline<'a> {
    vertices: Vec<&'a Math>,
    /// There is one for each vertex, or none.
    places: Vec<Coordinates>,
    edges: Vec<(usize, usize)>,
    marked_vertices: Vec<usize>,
    /// These are indices of `edges`.
    marked_edges: Vec<usize>,
}

impl Atlas {
    /// Returns the drawing, or `None` for a graph that a small one cannot show.
    pub fn draw(&self, graph: &Walks, shows_marks: bool) -> Option<Drawing> {
        let outline = Outline::of(graph)?;
        let labels: Vec<String> = outline.vertices.iter().map(|vertex| label(vertex)).collect();
        if labels.iter().any(|label| label.width() > LONGEST_LABEL) {
            return None;
        }
        let widest = labels.iter().map(|label| half_width(label)).reduce(f64::max)?;
        let points = self.places(&outline, widest);
        let curves = curves(&outline.edges, &points, DOT_RADIUS, |edge| bend(edge, &points));
        let stroke =
            |(i, points)| Stroke { points, is_marked: shows_marks && outline.marked_edges.contains(&i) };
        let dot = |(i, label): (usize, &String)| Dot {
            label: label.clone(),
            at: points[i],
            half_width: half_width(label),
            is_marked: shows_marks && outline.marked_vertices.contains(&i),
        };
        let walk = |walk: &Vec<Math>| {
            walk.iter().map(|vertex| label(vertex.unmarked())).collect::<Vec<_>>().join("–")
        };
        let drawing = Drawing {
            size: [0.0; 2],
            dots: labels.iter().enumerate().map(dot).collect(),
            strokes: curves.into_iter().enumerate().map(stroke).collect(),
            description: graph.walks.iter().map(walk).collect::<Vec<_>>().join(", "),
        };
        Some(drawing.cropped())
    }

    /// Returns the sentence that explains the drawings, if there have been any.
    pub fn key(&self) -> Option<&'static str> {
        (!self.0.borrow().is_empty()).then_some("A drawing stands for the number of colourings of its graph.")
    }

    /// A graph with a vertex that has no place yet is laid out afresh, and sets the places from then on.
    fn places(&self, outline: &Outline, half_width: f64) -> Vec<Point> {
        let mut known = self.0.borrow_mut();
        let given = |i: usize| outline.places.get(i).copied();
        let find = |(i, name): (usize, &&Math)| {
            known.iter().find(|drawn| drawn.name == **name && drawn.given == given(i)).map(|drawn| drawn.at)
        };
        if let Some(points) = outline.vertices.iter().enumerate().map(find).collect() {
            return points;
        }
        let points = match outline.places[..] {
            [] => place(outline.vertices.len(), &outline.edges),
            _ => scaled(&outline.places),
        };
        let points = spread(points, half_width);
        let drawn =
            |(i, &name): (usize, &&Math)| DrawnVertex { name: name.clone(), given: given(i), at: points[i] };
        *known = outline.vertices.iter().enumerate().map(drawn).collect();
        points
    }
}

impl<'a> Outline<'a> {
    fn of(graph: &'a Walks) -> Option<Self> {
        let mut outline = Self {
            vertices: Vec::new(),
            places: Vec::new(),
            edges: Vec::new(),
            marked_vertices: Vec::new(),
            marked_edges: Vec::new(),
        };
        let mut places = graph.places.iter();
        for walk in &graph.walks {
            let mut before = None;
            for (i, vertex) in walk.iter().enumerate() {
                let here = outline.number(vertex.unmarked());
                if let Some(&place) = places.next()
                    && here == outline.places.len()
                {
                    outline.places.push(place);
                }
                let follows_mark = i > 0 && walk[i - 1].is_marked();
                let precedes_mark = walk.get(i + 1).is_some_and(Math::is_marked);
                if vertex.is_marked() && follows_mark {
                    outline.marked_edges.push(outline.edges.len());
                } else if vertex.is_marked() && !precedes_mark {
                    outline.marked_vertices.push(here);
                }
                if let Some(before) = before.replace(here) {
                    outline.edges.push((here.min(before), here.max(before)));
                }
                if outline.vertices.len() > MOST_VERTICES || outline.edges.len() > MOST_EDGES {
                    return None;
                }
            }
        }
        Some(outline)
    }

    fn number(&mut self, vertex: &'a Math) -> usize {
        self.vertices.iter().position(|known| *known == vertex).unwrap_or_else(|| {
            self.vertices.push(vertex);
            self.vertices.len() - 1
        })
    }
}

fn label(vertex: &Math) -> String {
    match vertex {
        Math::Name(name) => name.to_string(),
        Math::Sigma(n) => n.to_string(),
        Math::Indexed(_) => vertex.text().replace(['[', ']'], ""),
        other => other.text(),
    }
}

/// Returns half the width of a dot that holds the label.
fn half_width(label: &str) -> f64 {
    let text: f64 = label.chars().map(letter_width).sum();
    DOT_RADIUS.max(LABEL_SIZE * text / 2.0 + LABEL_PADDING)
}

/// Returns about the width of a letter in a wide serif font, as a share of the font's size.
fn letter_width(letter: char) -> f64 {
    match letter {
        'M' | 'W' => 0.98,
        'm' | 'w' => 0.88,
        'f' | 'i' | 'j' | 'l' | 't' | 'I' | ' ' | ',' | '.' | '\'' => 0.36,
        _ if letter.is_uppercase() => 0.76,
        _ => 0.58 * letter.width().unwrap_or(0) as f64,
    }
}

/// Scales the points until no two dots of that width are close. Wide labels need less height than width.
fn spread(points: Vec<Point>, half_width: f64) -> Vec<Point> {
    let pairs = points.iter().enumerate().flat_map(|(i, a)| points[..i].iter().map(move |b| (a, b)));
    let stretch = (half_width / DOT_RADIUS).sqrt();
    let needed = pairs.map(|(a, b)| {
        let across = (2.0 * half_width + 0.45) / (stretch * (a[0] - b[0]).abs());
        across.min((2.0 * DOT_RADIUS + 0.3 * stretch) / (a[1] - b[1]).abs())
    });
    let scale = needed.fold(EDGE_LENGTH, f64::max).min(4.0 * EDGE_LENGTH);
    points.iter().map(|[x, y]| [x * stretch * scale, y * scale]).collect()
}

/// Returns how far an edge's control point must move aside, if a vertex that is not its own lies in the way.
pub fn bend((a, b): (usize, usize), points: &[Point]) -> f64 {
    let from = points[a];
    let length = length(from, points[b]).max(1e-9);
    let along = direction(from, points[b]);
    // For each vertex beside the edge: how far along it is, from 0 to 1, and how far to one side.
    let beside: Vec<(f64, f64)> = (0..points.len())
        .filter(|&other| other != a && other != b)
        .map(|other| [0, 1].map(|axis| points[other][axis] - from[axis]))
        .map(|[x, y]| ((x * along[0] + y * along[1]) / length, y * along[0] - x * along[1]))
        .filter(|(share, _)| (0.1..0.9).contains(share))
        .collect();
    let is_clear = |bend: &f64| {
        beside.iter().all(|(share, side)| (2.0 * share * (1.0 - share) * bend - side).abs() >= CLEARANCE)
    };
    // Of two equal bends, the one away from the other vertices crosses less.
    let away = if beside.iter().map(|(_, side)| side).sum::<f64>() > 0.0 { -1.0 } else { 1.0 };
    let mut bends = (0..10).flat_map(|size| [away, -away].map(|side| side * 0.4 * f64::from(size)));
    bends.find(is_clear).unwrap_or(0.0)
}

impl Drawing {
    /// Moves the drawing to the corner of a frame that just holds it.
    fn cropped(mut self) -> Self {
        let corners = self.dots.iter().flat_map(|dot| {
            [-1.0, 1.0].map(|side| [dot.at[0] + side * dot.half_width, dot.at[1] + side * DOT_RADIUS])
        });
        let apexes = self.strokes.iter().map(|Stroke { points: [from, control, to], .. }| {
            [0, 1].map(|axis| (from[axis] + 2.0 * control[axis] + to[axis]) / 4.0)
        });
        let extremes: Vec<Point> = corners.chain(apexes).collect();
        let bound = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| extremes.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
        };
        let low = bound(f64::min);
        let high = bound(f64::max);
        self.size = [0, 1].map(|axis| high[axis] - low[axis] + 2.0 * MARGIN);
        let points = self.dots.iter_mut().map(|dot| &mut dot.at);
        for point in points.chain(self.strokes.iter_mut().flat_map(|stroke| &mut stroke.points)) {
            *point = [0, 1].map(|axis| point[axis] - low[axis] + MARGIN);
        }
        self
    }
}
