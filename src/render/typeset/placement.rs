//! Places a graph's vertices so that distances on the page follow distances in the graph.
//!
//! Stress majorization runs from a few fixed starts, and the clearest drawing wins.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::f64::consts::TAU;

use crate::graph::Coordinates;

pub type Point = [f64; 2];
type VertexPair = (usize, usize);

/// Graphs up to this size get many starts, since each is quick.
const SMALL: usize = 30;
/// Graphs up to this size are also tried with a cycle as their outline.
const TINY: usize = 10;
/// A triangle is flat where its height is less than this share of its longest side.
const FLATTEST: f64 = 0.27;
const MOST_FACES: usize = 12;
const MOST_EDGES_COMPARED: usize = 600;

/// Returns a point for each vertex, with an edge about 1 long. Loops and repeated edges make no difference.
pub fn place(count: usize, edges: &[VertexPair]) -> Vec<Point> {
    let mut seen = BTreeSet::new();
    let edges: &[VertexPair] =
        &Vec::from_iter(edges.iter().copied().filter(|&(a, b)| a != b && seen.insert((a, b))));
    let ring = ring(count);
    if count < 3 || edges.is_empty() || 10 * edges.len() > 4 * count * (count - 1) {
        return ring;
    }
    if let Some(rows) = two_rows(count, edges) {
        return rows;
    }
    let distances = distances(count, edges);
    let scattered = (1..=if count <= SMALL { 12 } else { 0 }).map(|seed| scattered(count, seed));
    let starts = [projected(&distances), ring.clone()].into_iter().chain(scattered);
    let mut drawings: Vec<_> = starts.map(|start| squared(relaxed(start, &distances), edges)).collect();
    if count <= SMALL {
        drawings.push(ring);
    }
    let faces = edges
        .iter()
        .take(if count <= TINY { MOST_FACES } else { 0 })
        .filter_map(|&edge| face(count, edges, edge));
    drawings.extend(faces.filter_map(|face| inside_face(&face, count, edges)));
    // In a tiny graph a reader minds each crossing, and hardly how long the edges are.
    let weight = if count <= TINY { 6.0 } else { 1.0 };
    let cost = |points: &[Point]| {
        let clutter = if edges.len() <= MOST_EDGES_COMPARED { clutter(points, edges) } else { 0.0 };
        let flat = if count <= TINY { flat_triangles(points, edges) } else { 0 };
        weight * clutter + flat as f64 + stress(points, &distances)
    };
    let costed = drawings.into_iter().map(|points| (cost(&points), points));
    costed
        .reduce(|best, next| if next.0 < best.0 - 1e-3 { next } else { best })
        .map_or(Vec::new(), |best| best.1)
}

/// Returns the points for an author's places, scaled so that a vertex is about 1 from the nearest other.
pub fn scaled(places: &[Coordinates]) -> Vec<Point> {
    let points = Vec::from_iter(places.iter().map(|&[x, y]| [f64::from(x), -f64::from(y)]));
    let mut nearest = 0.0;
    let mut widest: f64 = 1.0;
    for &from in &points {
        let lengths = || points.iter().map(|&to| length(from, to));
        nearest += lengths().filter(|&length| length > 0.0).reduce(f64::min).unwrap_or(0.0);
        widest = lengths().fold(widest, f64::max);
    }
    // However far apart its parts are, a drawing is no wider than a row of all its vertices.
    let unit = widest.max(nearest) / points.len() as f64;
    points.iter().map(|point| [0, 1].map(|axis| (point[axis] - points[0][axis]) / unit)).collect()
}

/// Returns a quadratic curve for each edge, among dots of some radius. Parallel edges fan out, and a loop is an arch
/// that points away from the middle. `bend` says how far to one side the control point of a single edge lies.
pub fn curves(
    edges: &[VertexPair],
    points: &[Point],
    radius: f64,
    bend: impl Fn(VertexPair) -> f64,
) -> Vec<[Point; 3]> {
    let mut copies: BTreeMap<VertexPair, Vec<usize>> = BTreeMap::new();
    for (i, &edge) in edges.iter().enumerate() {
        copies.entry(edge).or_default().push(i);
    }
    let middle = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    let mut curves = vec![[[0.0; 2]; 3]; edges.len()];
    for (&(a, b), indices) in &copies {
        for (copy, &i) in indices.iter().enumerate() {
            curves[i] = if a == b {
                arch(points[a], middle, radius, copy)
            } else {
                let offset = copy as f64 - (indices.len() - 1) as f64 / 2.0;
                bent(points[a], points[b], bend((a, b)) + 2.0 * radius * offset)
            };
        }
    }
    curves
}

fn bent(from: Point, to: Point, bend: f64) -> [Point; 3] {
    let [x, y] = direction(from, to);
    [from, [(from[0] + to[0]) / 2.0 - bend * y, (from[1] + to[1]) / 2.0 + bend * x], to]
}

/// Returns a curve that leaves a dot and comes back to it. Each further copy is taller.
fn arch(centre: Point, middle: Point, radius: f64, copy: usize) -> [Point; 3] {
    let [x, y] = direction(middle, centre);
    let at = |out: f64, side: f64| {
        [centre[0] + radius * (out * x - side * y), centre[1] + radius * (out * y + side * x)]
    };
    [at(0.2, -0.9), at(4.5 + 1.5 * copy as f64, 0.0), at(0.2, 0.9)]
}

/// Returns the unit vector from one point to another, or the one that points up if they are the same.
pub fn direction(from: Point, to: Point) -> Point {
    match length(from, to) {
        ..1e-9 => [0.0, -1.0],
        length => [0, 1].map(|axis| (to[axis] - from[axis]) / length),
    }
}

pub fn length([ax, ay]: Point, [bx, by]: Point) -> f64 {
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

fn ring(count: usize) -> Vec<Point> {
    let step = TAU / count.max(2) as f64;
    let radius = 0.5 / (step / 2.0).sin();
    let first = if count.is_multiple_of(2) { -step / 2.0 } else { 0.0 };
    (0..count)
        .map(|i| first + step * i as f64)
        .map(|angle| [radius * angle.sin(), -radius * angle.cos()])
        .collect()
}

/// Returns the usual drawing of a tiny complete bipartite graph, if no drawing of it is free of crossings.
fn two_rows(count: usize, edges: &[VertexPair]) -> Option<Vec<Point>> {
    let is_below = |vertex: usize| neighbours_of(0, edges).any(|other| other == vertex);
    let (below, above): (Vec<usize>, Vec<usize>) = (0..count).partition(|&vertex| is_below(vertex));
    let fits =
        count <= TINY && above.len() >= 3 && below.len() >= 3 && edges.len() == above.len() * below.len();
    if !fits || edges.iter().any(|&(a, b)| is_below(a) == is_below(b)) {
        return None;
    }
    let mut points = vec![[0.0; 2]; count];
    for (row, y) in [(above, 0.0), (below, 1.3)] {
        for (i, &vertex) in row.iter().enumerate() {
            points[vertex] = [i as f64 - row.len() as f64 / 2.0, y];
        }
    }
    Some(points)
}

/// A shortest cycle through an edge.
fn face(count: usize, edges: &[VertexPair], (from, to): VertexPair) -> Option<Vec<usize>> {
    let others: Vec<_> = edges.iter().copied().filter(|&edge| edge != (from, to)).collect();
    let left = &distances(count, &others)[to];
    let mut cycle = vec![from];
    while let Some(&here) = cycle.last().filter(|&&here| here != to) {
        cycle.push(neighbours_of(here, &others).find(|&next| left[next] + 1.0 == left[here])?);
    }
    Some(cycle)
}

fn neighbours_of(vertex: usize, edges: &[VertexPair]) -> impl Iterator<Item = usize> {
    edges.iter().filter_map(move |&(a, b)| if a == vertex { Some(b) } else { (b == vertex).then_some(a) })
}

/// Tutte's drawing: the cycle is a regular polygon, and every other vertex lies amid its neighbours. It has no
/// crossing if the graph is planar and well knit. `None` where vertices come too close.
fn inside_face(face: &[usize], count: usize, edges: &[VertexPair]) -> Option<Vec<Point>> {
    // The outline pulls harder than the vertices inside, which would otherwise huddle.
    let pull = |vertex: usize| if face.contains(&vertex) { 2.0 } else { 1.0 };
    let mut points = vec![[0.0; 2]; count];
    for (&vertex, point) in face.iter().zip(ring(face.len())) {
        points[vertex] = point;
    }
    for vertex in (0..100 * count).map(|turn| turn % count).filter(|vertex| !face.contains(vertex)) {
        let total: f64 = neighbours_of(vertex, edges).map(pull).sum();
        let mean = |axis: usize| {
            neighbours_of(vertex, edges).map(|other| pull(other) * points[other][axis]).sum::<f64>()
        };
        points[vertex] = [0, 1].map(|axis| mean(axis) / total.max(1.0));
    }
    let usual = edges.iter().map(|&(a, b)| length(points[a], points[b])).sum::<f64>() / edges.len() as f64;
    let is_roomy = (0..count).all(|a| (0..a).all(|b| length(points[a], points[b]) > 0.45 * usual));
    is_roomy.then(|| points.iter().map(|point| point.map(|place| place / usual)).collect())
}

fn scattered(count: usize, seed: usize) -> Vec<Point> {
    let noise = |n: usize| (((n * n * 7919 + n * seed * 104_729 + seed * 31) % 1009) as f64) / 300.0;
    (0..count).map(|i| [noise(2 * i + 1), noise(2 * i + 2)]).collect()
}

/// Separate parts count as a little farther apart than anything else.
fn distances(count: usize, edges: &[VertexPair]) -> Vec<Vec<f64>> {
    let mut neighbours = vec![Vec::new(); count];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let from = |start: usize| {
        let mut steps = vec![None; count];
        let mut waiting = VecDeque::from([(start, 0u32)]);
        steps[start] = Some(0);
        while let Some((vertex, so_far)) = waiting.pop_front() {
            for &next in &neighbours[vertex] {
                if steps[next].is_none() {
                    steps[next] = Some(so_far + 1);
                    waiting.push_back((next, so_far + 1));
                }
            }
        }
        steps
    };
    let steps: Vec<_> = (0..count).map(from).collect();
    let apart = f64::from(steps.iter().flatten().flatten().max().copied().unwrap_or(0)) * 0.7 + 1.6;
    steps.iter().map(|row| row.iter().map(|steps| steps.map_or(apart, f64::from)).collect()).collect()
}

/// Classical scaling: the two main axes of the distances, by power iteration.
fn projected(distances: &[Vec<f64>]) -> Vec<Point> {
    let count = distances.len();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut axes = vec![vec![(count as f64).sqrt().recip(); count]];
    let mut points = scattered(count, 1);
    for side in 0..2 {
        let mut axis: Vec<f64> = points.iter().map(|point| point[side]).collect();
        for _ in 0..40 {
            axis = distances
                .iter()
                .map(|row| -row.iter().zip(&axis).map(|(d, x)| d * d * x).sum::<f64>())
                .collect();
            for earlier in &axes {
                let along = dot(&axis, earlier);
                for (x, e) in axis.iter_mut().zip(earlier) {
                    *x -= along * e;
                }
            }
            let norm = dot(&axis, &axis).sqrt().max(1e-12);
            for x in &mut axis {
                *x /= norm;
            }
        }
        // A trace of the scatter stays, to part vertices that have the same neighbours.
        for (point, x) in points.iter_mut().zip(&axis) {
            point[side] = point[side] * 1e-3 + x * count as f64;
        }
        axes.push(axis);
    }
    points
}

fn relaxed(mut points: Vec<Point>, distances: &[Vec<f64>]) -> Vec<Point> {
    for _ in 0..(10_000_000 / points.len().pow(2)).min(200) {
        for (i, row) in distances.iter().enumerate() {
            let mut sum = [0.0; 2];
            let mut total = 0.0;
            for (other, &wanted) in points.iter().zip(row).filter(|(_, wanted)| **wanted > 0.0) {
                let (weight, stretch) =
                    (1.0 / (wanted * wanted), wanted / length(points[i], *other).max(1e-9));
                sum = [0, 1].map(|s| sum[s] + weight * (other[s] + stretch * (points[i][s] - other[s])));
                total += weight;
            }
            points[i] = sum.map(|sum| sum / total);
        }
    }
    points
}

/// Turns the drawing so that its edges run along the page's, with its longer side across.
fn squared(points: Vec<Point>, edges: &[VertexPair]) -> Vec<Point> {
    let direction = |&(a, b): &VertexPair| (points[a][1] - points[b][1]).atan2(points[a][0] - points[b][0]);
    let [sin, cos] =
        [f64::sin, f64::cos].map(|part| edges.iter().map(|edge| part(4.0 * direction(edge))).sum::<f64>());
    let has_grain = sin.hypot(cos) > 0.1 * edges.len() as f64;
    let angle = if has_grain { sin.atan2(cos) / 4.0 } else { edges.first().map_or(0.0, direction) };
    let (sin, cos) = angle.sin_cos();
    let mut turned: Vec<Point> = points.iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect();
    let extent = |s: usize| {
        turned.iter().map(|p| p[s]).fold(f64::MIN, f64::max)
            - turned.iter().map(|p| p[s]).fold(f64::MAX, f64::min)
    };
    if extent(1) > 1.2 * extent(0) {
        for point in &mut turned {
            point.reverse();
        }
    }
    // The first vertex goes to the top left.
    let flips = [0, 1].map(|s| turned[0][s] * turned.len() as f64 > turned.iter().map(|p| p[s]).sum());
    turned.iter().map(|point| [0, 1].map(|s| if flips[s] { -point[s] } else { point[s] })).collect()
}

fn stress(points: &[Point], distances: &[Vec<f64>]) -> f64 {
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.map(|(a, b)| (length(points[a], points[b]) / distances[a][b] - 1.0).powi(2)).sum()
}

/// Crossings, and much worse, vertices that lie on an edge that is not theirs.
fn clutter(points: &[Point], edges: &[VertexPair]) -> f64 {
    let side = |(a, b): VertexPair, c: usize| {
        let [[ax, ay], [bx, by], [cx, cy]] = [a, b, c].map(|i| points[i]);
        (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    };
    let parts = |edge: VertexPair, (c, d): VertexPair| side(edge, c) * side(edge, d) < -1e-9;
    let lies_on = |(a, b): VertexPair, c: usize| {
        let whole = length(points[a], points[b]);
        side((a, b), c).abs() < 0.18 * whole
            && [a, b].iter().all(|&end| end != c && length(points[end], points[c]) < whole)
    };
    let of = |(i, &edge): (usize, &VertexPair)| {
        let crossings = edges[..i].iter().filter(|&&other| parts(edge, other) && parts(other, edge)).count();
        crossings + 8 * (0..points.len()).filter(|&c| lies_on(edge, c)).count()
    };
    edges.iter().enumerate().map(of).sum::<usize>() as f64 / 2.0
}

/// Counts the triangles that are too low for their longest side to be seen as triangles.
fn flat_triangles(points: &[Point], edges: &[VertexPair]) -> usize {
    let mut count = 0;
    for &(a, b) in edges {
        let later = neighbours_of(a, edges).filter(|&c| c > a.max(b));
        for c in later.filter(|&c| neighbours_of(b, edges).any(|other| other == c)) {
            let [p, q, r] = [a, b, c].map(|vertex| points[vertex]);
            let longest = length(p, q).max(length(q, r)).max(length(r, p));
            let twice_area = ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])).abs();
            count += usize::from(twice_area < FLATTEST * longest * longest);
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prism_and_the_cube_have_no_crossing_and_no_flat_triangle() {
        for n in [3, 4] {
            let edges: Vec<_> =
                (0..n).flat_map(|i| [(i, (i + 1) % n), (n + i, n + (i + 1) % n), (i, n + i)]).collect();
            let points = place(2 * n, &edges);
            assert_eq!(clutter(&points, &edges), 0.0);
            assert_eq!(flat_triangles(&points, &edges), 0);
        }
    }
}
