//! A derivation on the terminal: each line with what changes in it underlined, and the rule's name.

use super::markup::{Line, Style};
use crate::outcome::Derivation;

/// The caller lays out the appendix.
pub fn lines(derivation: &Derivation, _columns: usize) -> Vec<Line> {
    let mut lines = vec![Line::indent(4).then(Style::Plain, &derivation.start)];
    for step in &derivation.steps {
        lines.push(Line::indent(4).then(Style::Rule, format!("{} {}", step.number, step.rule)));
        lines.push(Line::of(Style::Faint, "  = ").then(Style::Plain, &step.expr));
    }
    lines
}
