//! Drawings of graphs, in the styles that the preamble sets.

use super::text::Dialect;
use crate::render::typeset::{Drawing, Point};

pub fn drawing(drawing: &Drawing) -> String {
    let at = |[x, y]: Point| format!("({x:.2},{y:.2})");
    let mut picture = format!(
        "{{\\begin{{tikzpicture}}[graph]\\fill[black!4,rounded corners=.4em,use as bounding box] (0,0) rectangle {};\n",
        at(drawing.size)
    );
    for stroke in &drawing.strokes {
        let [from, control, to] = stroke.points;
        // TikZ's curves are cubic.
        let [near, far] =
            [from, to].map(|end| at([0, 1].map(|axis| (end[axis] + 2.0 * control[axis]) / 3.0)));
        let style = if stroke.is_marked { "chosen" } else { "black" };
        picture += &format!("\\draw[{style}] {} .. controls {near} and {far} .. {};\n", at(from), at(to));
    }
    for dot in &drawing.dots {
        picture += &format!(
            "\\node[vertex,{},minimum width={:.2}em] at {} {{{}}};\n",
            if dot.is_marked { "chosen vertex" } else { "draw=black" },
            2.0 * dot.half_width,
            at(dot.at),
            Dialect::Handout.escape(&dot.label)
        );
    }
    picture + "\\end{tikzpicture}}"
}
