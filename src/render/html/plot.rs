//! Points in the complex plane, as SVG that takes its colours from the page.

use crate::render::typeset::{Plane, Point};

/// The picture's units in an em.
const EM: f64 = 100.0;
/// Around the frame, for the labels: left, top, right and bottom, in ems.
const BORDER: [f64; 4] = [3.2, 0.6, 3.2, 1.6];

pub fn plot(points: &[Point]) -> String {
    let Plane { size, dots, dot_radius, ticks: [across, up] } = Plane::of(points);
    let ([width, height], [left, top, right, bottom]) = (size.map(|n| n * EM), BORDER.map(|n| n * EM));
    let mut svg = format!(
        "<figure class=\"plot\"><svg role=\"img\" aria-label=\"The roots in the complex plane\" \
         style=\"width:{:.1}em\" viewBox=\"{:.0} {:.0} {:.0} {:.0}\">\n<rect width=\"{width:.0}\" height=\"{height:.0}\"/>\n",
        (left + width + right) / EM,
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
    svg + "</svg></figure>"
}
