//! Points in the complex plane, as SVG for a page or for a file of its own.

use crate::render::typeset::{Plane, Point};

/// The picture's units in an em.
const EM: f64 = 100.0;
/// Around the frame, for the labels: left, top, right and bottom, in ems.
const BORDER: [f64; 4] = [3.2, 0.6, 3.2, 1.6];
/// A file has no page to take its colours from.
const FILE_STYLE: &str = "<style>rect{fill:#f3f5f9}path{stroke:#d5dae3;stroke-width:4}.axis{stroke:#5b6675;stroke-width:6}\
    text{fill:#26303d;font:76px Helvetica,Arial,sans-serif}circle{fill:#9a1b5a}</style>\n";
const PIXELS_IN_AN_EM: f64 = 16.0;

pub fn plot(points: &[Point]) -> String {
    let sized = |[width, _]: Point| format!("style=\"width:{width:.1}em\"");
    format!("<figure class=\"plot\">{}</figure>", svg(points, &sized, ""))
}

pub fn plot_file(points: &[Point]) -> String {
    let sized = |size: Point| {
        let [width, height] = size.map(|ems| ems * PIXELS_IN_AN_EM);
        format!("xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\"")
    };
    svg(points, &sized, FILE_STYLE)
}

/// `sized` writes the attributes for a size in ems.
fn svg(points: &[Point], sized: &dyn Fn(Point) -> String, style: &str) -> String {
    let Plane { size, dots, dot_radius, ticks: [across, up] } = Plane::of(points);
    let [width, height] = size.map(|n| n * EM);
    let [left, top, right, bottom] = BORDER.map(|n| n * EM);
    let mut svg = format!(
        "<svg role=\"img\" aria-label=\"The roots in the complex plane\" \
         {} viewBox=\"{:.0} {:.0} {:.0} {:.0}\">\n{style}<rect width=\"{width:.0}\" height=\"{height:.0}\"/>\n",
        sized([(left + width + right) / EM, (top + height + bottom) / EM]),
        -left,
        -top,
        left + width + right,
        top + height + bottom,
    );
    let class = |is_zero| if is_zero { " class=\"axis\"" } else { "" };
    for tick in across {
        let (x, y, class) = (tick.at * EM, height + 1.1 * EM, class(tick.is_zero));
        svg += &format!(
            "<path{class} d=\"M{x:.0} 0V{height:.0}\"/><text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"middle\">{}</text>\n",
            tick.label
        );
    }
    for tick in up {
        let (y, class) = (tick.at * EM, class(tick.is_zero));
        svg += &format!(
            "<path{class} d=\"M0 {y:.0}H{width:.0}\"/><text x=\"-35\" y=\"{y:.0}\" dy=\".35em\" text-anchor=\"end\">{}</text>\n",
            tick.label
        );
    }
    for [x, y] in dots {
        svg += &format!("<circle cx=\"{:.0}\" cy=\"{:.0}\" r=\"{:.0}\"/>\n", x * EM, y * EM, dot_radius * EM);
    }
    svg + "</svg>"
}
