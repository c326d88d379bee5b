//! Roots as a table with their points lined up, a tally, and a plot.

use crate::document::{Block, Root, Table, TableKind};
use crate::notation::{counted, joined};

pub fn blocks(roots: &[Root]) -> Vec<Block> {
    if roots.is_empty() {
        return vec![Block::text("No roots: the polynomial is a constant.")];
    }
    [table(roots), Block::text(tally(roots))].into_iter().chain(plot(roots)).collect()
}

fn table(roots: &[Root]) -> Block {
    /// An integer may be of any length, and does not push the other rows along.
    const WIDEST: usize = 16;
    let halves = |root: &Root| {
        let point = root.re.find('.').unwrap_or(root.re.len());
        [point, root.re.len() - point]
    };
    let widest = |half: usize| roots.iter().map(|root| halves(root)[half]).filter(|&n| n <= WIDEST).max();
    let [before, after] = [0, 1].map(|half| widest(half).unwrap_or(0));
    let has_repeats = roots.iter().any(|root| root.multiplicity > 1);
    let row = |root: &Root| {
        let (whole, fraction) = root.re.split_at(halves(root)[0]);
        let number = match &root.im {
            Some(im) => format!("{whole:>before$}{fraction:after$} ± {im} i"),
            None => format!("{whole:>before$}{fraction}"),
        };
        [number].into_iter().chain(has_repeats.then(|| root.multiplicity.to_string())).collect()
    };
    let header = ["root".into()].into_iter().chain(has_repeats.then(|| "multiplicity".into())).collect();
    Block::Table(Table::new(TableKind::Figures, header, roots.iter().map(row)))
}

fn tally(roots: &[Root]) -> String {
    let pairs = roots.iter().filter(|root| root.im.is_some()).count();
    let degree: usize = roots.iter().map(|root| root.multiplicity * root.imaginary_parts().len()).sum();
    let kinds = [(roots.len() - pairs, "real root"), (pairs, "conjugate pair")];
    let kinds = kinds.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
    format!("Degree {degree}: {}.", joined(kinds.collect(), "and"))
}

/// There is none where a root is beyond floating point.
fn plot(roots: &[Root]) -> Option<Block> {
    let mut points = Vec::new();
    for root in roots {
        for im in root.imaginary_parts() {
            points.push([root.re.parse().ok()?, im.parse().ok()?]);
        }
    }
    points.iter().flatten().all(|part: &f64| part.abs() < 1e300).then_some(Block::Plot(points))
}
