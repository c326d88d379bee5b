//! An expression's graph as SVG.

use unicode_width::UnicodeWidthStr;

use super::typeset::{DOT_RADIUS, Point, bend, curves, escape_markup as escape, place, scaled};
use crate::document::Picture;

const FILLS: [&str; 8] =
    ["#8ecbf0", "#f7c463", "#8fd9b6", "#f2a7c8", "#c3b4f0", "#f5ee8a", "#f29e7c", "#cfd4da"];
const INK: &str = "#26303d";
const MARGIN: f64 = 14.0;
const RADIUS: f64 = 18.0;
const SHORTEST_EDGE: f64 = 76.0;
const KEY_ROW: f64 = 26.0;
/// With more edges than this, all are straight.
const MOST_EDGES_BENT: usize = 600;

pub fn svg(picture: &Picture) -> String {
    let Picture { vertices, edges, ties, values, places } = picture;
    let ties_at = ties.iter().zip(vertices.len()..);
    let threads: Vec<_> =
        ties_at.flat_map(|(tie, at)| tie.vertices.iter().map(move |&vertex| (at, vertex))).collect();
    let pills = vertices.iter().map(|vertex| [(4.2 * vertex.name.width() as f64 + 9.0).max(18.0), 18.0]);
    let halves: Vec<Point> =
        pills.chain(ties.iter().map(|tie| [3.3 * tie.label.width() as f64 + 7.0, 11.0])).collect();
    // Loops and parallel edges need room beyond the vertices.
    let extra = edges
        .chunk_by(|a, b| a == b)
        .map(|run| if run[0].0 == run[0].1 { run.len() + 1 } else { run.len() - 1 });
    let margin = MARGIN + 0.75 * RADIUS * extra.max().unwrap_or(0) as f64;
    let layout = match places[..] {
        [] => place(halves.len(), &[&edges[..], &threads].concat()),
        _ => scaled(places),
    };
    // An author may have put a vertex on the way of an edge, which then goes around it.
    let em = RADIUS / DOT_RADIUS;
    let in_ems = Vec::from_iter(fitted(&layout, &halves, margin).0.iter().map(|point| point.map(|n| n / em)));
    let bends = !places.is_empty() && edges.len() <= MOST_EDGES_BENT;
    let bend = |edge| if bends { em * bend(edge, &in_ems) } else { 0.0 };
    let bulge = edges.iter().map(|&edge| bend(edge).abs() / 2.0 - RADIUS).fold(0.0, f64::max);
    let (points, [width, height]) = fitted(&layout, &halves, margin + bulge);

    let path = |lines: &[(usize, usize)], style: &str| {
        let line = |curve: [Point; 3]| {
            let [from, control, to] = curve.map(|[x, y]| format!("{x:.1} {y:.1}"));
            let is_straight = (0..2).all(|axis| curve[1][axis] == (curve[0][axis] + curve[2][axis]) / 2.0);
            if is_straight { format!("M{from}L{to}") } else { format!("M{from}Q{control} {to}") }
        };
        format!(
            "<path d=\"{}\" fill=\"none\" {style}/>\n",
            curves(lines, &points, RADIUS, bend).into_iter().map(line).collect::<String>()
        )
    };
    let mut body = path(edges, &format!("class=\"edges\" stroke=\"{INK}\" stroke-width=\"1.6\""));
    body +=
        &path(&threads, "class=\"ties\" stroke=\"#8a93a0\" stroke-width=\"1.3\" stroke-dasharray=\"2 4\"");
    for (i, (&[x, y], &[across, up])) in points.iter().zip(&halves).enumerate() {
        let (label, size, style) = match vertices.get(i) {
            Some(vertex) => (
                &vertex.name,
                14,
                format!("rx=\"18\" fill=\"{}\" stroke=\"{INK}\" stroke-width=\"1.4\"", fill(vertex.value)),
            ),
            None => (&ties[i - vertices.len()].label, 11, "fill=\"#f3f5f9\" stroke=\"#8a93a0\"".into()),
        };
        body += &format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" {style}/>\
             <text x=\"{x:.1}\" y=\"{y:.1}\" dy=\".35em\" font-size=\"{size}\" text-anchor=\"middle\">{}</text>\n",
            x - across,
            y - up,
            2.0 * across,
            2.0 * up,
            escape(label)
        );
    }
    let (key, [width, height]) = key(values, [width, height]);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"Helvetica, Arial, sans-serif\" fill=\"{INK}\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}{key}</svg>\n"
    )
}

fn fill(value: Option<usize>) -> String {
    // Past the chosen colours, hues step by the golden angle, so that none comes twice.
    let colour = |i: usize| {
        FILLS
            .get(i)
            .map_or(format!("hsl({:.1}, 60%, 75%)", i as f64 * 137.508 % 360.0), |fill| (*fill).into())
    };
    value.map_or("#fff".into(), colour)
}

/// Spreads the points until their labels are apart, and gives the size of the drawing.
fn fitted(points: &[Point], halves: &[Point], margin: f64) -> (Vec<Point>, Point) {
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let needed = pairs.map(|(a, b)| {
        let [x, y] =
            [0, 1].map(|s| (halves[a][s] + halves[b][s] + 16.0) / (points[a][s] - points[b][s]).abs());
        x.min(y)
    });
    let scale = needed.fold(SHORTEST_EDGE, f64::max).min(6.0 * SHORTEST_EDGE);
    let reach = |s: usize, sign: f64| {
        points
            .iter()
            .zip(halves)
            .map(|(p, half)| sign * p[s] * scale + half[s])
            .reduce(f64::max)
            .unwrap_or(0.0)
            + margin
    };
    let origin = [0, 1].map(|s| reach(s, -1.0));
    let moved = points.iter().map(|point| [0, 1].map(|s| point[s] * scale + origin[s])).collect();
    (moved, [0, 1].map(|s| origin[s] + reach(s, 1.0)))
}

/// Which colour is which value, in rows under a drawing, and the size of the two together.
fn key(values: &[String], [mut width, height]: Point) -> (String, Point) {
    let (mut key, mut x, mut y) = (String::new(), MARGIN, height + 6.0);
    for (i, value) in values.iter().enumerate() {
        let room = 7.5 * value.width() as f64 + 34.0;
        if x > MARGIN && x + room > width.max(240.0) {
            (x, y) = (MARGIN, y + KEY_ROW);
        }
        key += &format!(
            "<circle cx=\"{:.1}\" cy=\"{y:.1}\" r=\"7\" fill=\"{}\" stroke=\"{INK}\"/>\
             <text x=\"{:.1}\" y=\"{y:.1}\" dy=\".35em\" font-size=\"13\">{}</text>\n",
            x + 7.0,
            fill(Some(i)),
            x + 19.0,
            escape(value)
        );
        x += room;
        width = width.max(x);
    }
    (key, [width, if values.is_empty() { height } else { y + KEY_ROW - 6.0 }])
}
