//! Points in the complex plane, fitted to a frame with the same scale on both axes.

use super::placement::Point;

/// Of the frame, in ems.
const LARGEST: Point = [24.0, 17.0];
const SMALLEST: Point = [14.0, 5.0];
const MARGIN: f64 = 1.0;
/// The least room between two ticks, in ems.
const TICK_ROOM: f64 = 2.6;
/// Points that are closer than this share of their size show as one, so that the ticks' labels stay short.
const CLOSEST: f64 = 1e-2;

/// Places are in ems from the frame's top left corner.
pub struct Plane {
    pub size: Point,
    pub dots: Vec<Point>,
    pub dot_radius: f64,
    /// Along the bottom, and up the left side.
    pub ticks: [Vec<Tick>; 2],
}

pub struct Tick {
    pub at: f64,
    pub label: String,
    /// Whether its line is an axis.
    pub is_zero: bool,
}

impl Plane {
    pub fn of(points: &[Point]) -> Self {
        let ends = [0, 1].map(|axis| {
            let parts = || points.iter().map(|point| point[axis]);
            [parts().reduce(f64::min), parts().reduce(f64::max)].map(Option::unwrap_or_default)
        });
        let middles = ends.map(|[low, high]| (low + high) / 2.0);
        let spans = ends.map(|[low, high]| high - low);
        let unit = [0, 1].map(|axis| spans[axis] / (LARGEST[axis] - 2.0 * MARGIN));
        // What one em stands for.
        let unit = match unit[0].max(unit[1]) {
            unit if unit > 1e-300 => unit,
            _ => 0.9 / TICK_ROOM,
        };
        let unit = unit.max(middles[0].abs() * CLOSEST / TICK_ROOM);
        let size = [0, 1].map(|axis| (spans[axis] / unit + 2.0 * MARGIN).max(SMALLEST[axis]));
        let place =
            |axis: usize, part: f64| size[axis] / 2.0 + [1.0, -1.0][axis] * (part - middles[axis]) / unit;
        let (multiple, power) = round_step(TICK_ROOM * unit);
        let step = multiple as f64 * 10f64.powi(power);
        let ticks = [0, 1].map(|axis| {
            let nearest = (middles[axis] / step).round() as i64;
            let tick = |n: i64| Tick {
                at: place(axis, n as f64 * step),
                label: label(n.saturating_mul(multiple), power, ["", "i"][axis]),
                is_zero: n == 0,
            };
            let around = (-6..=6).map(|offset| tick(nearest.saturating_add(offset)));
            around.filter(|tick| (0.0..=size[axis]).contains(&tick.at)).collect()
        });
        let dots = points.iter().map(|&[re, im]| [place(0, re), place(1, im)]).collect();
        Self { size, dots, dot_radius: if points.len() > 60 { 0.11 } else { 0.18 }, ticks }
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least so large.
fn round_step(least: f64) -> (i64, i32) {
    let power = least.log10().floor().clamp(-310.0, 310.0) as i32;
    let multiple = [1, 2, 5].into_iter().find(|&n| n as f64 * 10f64.powi(power) >= least);
    multiple.map_or((1, power + 1), |multiple| (multiple, power))
}

/// n 10^power, times the unit.
fn label(n: i64, power: i32, unit: &str) -> String {
    let size = n.unsigned_abs() as f64 * 10f64.powi(power);
    let digits = match power {
        _ if n == 0 => return "0".into(),
        0 if n.unsigned_abs() == 1 && !unit.is_empty() => String::new(),
        -3..=3 => format!("{size:.*}", (-power).max(0) as usize),
        _ => {
            let places = n.unsigned_abs().ilog10() as i32;
            format!("{}e{}", n.unsigned_abs() as f64 / 10f64.powi(places), power + places)
        }
    };
    format!("{}{digits}{unit}", if n < 0 { "−" } else { "" })
}
