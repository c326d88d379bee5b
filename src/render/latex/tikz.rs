//! Drawings of graphs and plots of roots, in the styles that the preamble sets.

use super::text::Dialect;
use crate::render::typeset::{Drawing, Plane, Point};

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

pub fn plot(points: &[Point]) -> String {
    let Plane { size: [width, height], dots, dot_radius, ticks: [across, up] } = Plane::of(points);
    let mut picture = format!(
        "\\begin{{tikzpicture}}[x=1em,y=-1em,font=\\scriptsize]\\fill[black!4] (0,0) rectangle ({width:.2},{height:.2});\n"
    );
    let across = across.iter().map(|tick| (tick, [tick.at, 0.0, tick.at, height], "below"));
    let up = up.iter().map(|tick| (tick, [width, tick.at, 0.0, tick.at], "left"));
    for (tick, [x0, y0, x1, y1], side) in across.chain(up) {
        picture += &format!(
            "\\draw[black!{}] ({x0:.2},{y0:.2}) -- ({x1:.2},{y1:.2}) node[{side},black] {{{}}};\n",
            if tick.is_zero { 70 } else { 20 },
            Dialect::Handout.escape(&tick.label)
        );
    }
    for [x, y] in dots {
        picture += &format!("\\fill[ekdmark] ({x:.2},{y:.2}) circle[radius={dot_radius}em];\n");
    }
    picture + "\\end{tikzpicture}"
}
