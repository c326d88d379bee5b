//! Outcomes as lines for a terminal or a pipe.

use std::fmt::Write;

use super::markup::{Line, Style, harmless};
use super::wrap::{expression_pieces, fill, words};
use super::{ascii, derivation, diagnostic, layout, table};
use crate::outcome::{Block, Diagnostic, Outcome, Piece};

#[derive(Debug, Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    /// Whether a value may be broken over lines. On a pipe it stays one line, for the next program to read.
    pub wraps_values: bool,
    pub ascii: bool,
    pub color: bool,
}

impl Screen {
    pub const PIPE: Self = Self { columns: 80, wraps_values: false, ascii: false, color: false };

    pub fn lines(&self, outcome: &Outcome) -> Vec<Line> {
        match outcome {
            Outcome::Error(error) => self.diagnostic(error, Style::Error),
            Outcome::Warning(warning) => self.diagnostic(warning, Style::Warning),
            _ => self.blocks(layout(outcome)),
        }
    }

    pub fn blocks(&self, mut blocks: Vec<Block>) -> Vec<Line> {
        if self.ascii {
            blocks.iter_mut().for_each(ascii::block);
        }
        let mut lines = Vec::new();
        blocks.iter().for_each(|block| self.block(block, &mut lines));
        lines
    }

    /// Each line ends in a line feed. The only control codes are ekd's own colours.
    pub fn text(&self, lines: impl IntoIterator<Item = Line>) -> String {
        let mut out = String::new();
        for mut line in lines {
            line.trim_end();
            for (style, text) in &line.0 {
                let ansi = if self.color { style.ansi() } else { anstyle::Style::new() };
                let mut text = harmless(text);
                if self.ascii {
                    text = text.chars().map(ascii::drawing).collect::<String>().into();
                }
                // Writing to a string cannot fail.
                let _ = write!(out, "{ansi}{text}{ansi:#}");
            }
            out.push('\n');
        }
        out
    }

    fn diagnostic(&self, shown: &Diagnostic, style: Style) -> Vec<Line> {
        let place = shown.labels.first().map(|label| (label.line, label.column()));
        let mut shown = shown.clone();
        if self.ascii {
            ascii::diagnostic(&mut shown);
        }
        diagnostic::lines(&shown, place, style, self.columns)
    }

    fn block(&self, block: &Block, lines: &mut Vec<Line>) {
        match block {
            Block::Heading(text) => {
                lines.extend((!lines.is_empty()).then(Line::default));
                lines.extend(fill(Line::indent(2), 2, self.columns, words(Style::Strong, text)));
            }
            Block::Prose(pieces) => {
                let words = pieces.iter().flat_map(|piece| -> Vec<_> {
                    match piece {
                        Piece::Text(text) => words(Style::Plain, text).collect(),
                        Piece::Math(math) => self.pieces(Style::Plain, math).collect(),
                        Piece::Code(code) => self.pieces(Style::Code, code).collect(),
                    }
                });
                lines.extend(fill(Line::indent(2), 2, self.columns, words));
            }
            Block::Line(pieces) if let [Piece::Code(typed)] = pieces.as_slice() => {
                lines.extend(fill(Line::default(), 7, self.columns, self.pieces(Style::Code, typed)));
            }
            Block::Line(pieces) => {
                lines.extend(self.value(
                    Line::default(),
                    2,
                    &pieces.iter().map(Piece::as_str).collect::<String>(),
                ));
            }
            Block::Math(text) => lines.extend(self.value(Line::default(), 2, text)),
            Block::Equalities(sides) => {
                for (i, side) in sides.iter().enumerate() {
                    lines.extend(self.value(
                        Line::of(Style::Faint, if i == 0 { "    " } else { "  = " }),
                        6,
                        side,
                    ));
                }
            }
            Block::Code(code) => {
                lines.extend(code.lines().map(|line| Line::indent(4).then(Style::Code, line)))
            }
            Block::Table(shown) => lines.extend(table::lines(shown, self.columns)),
            Block::Derivation(steps) => {
                lines.extend(derivation::lines(steps, self.columns));
                steps.appendix.iter().for_each(|block| self.block(block, lines));
            }
        }
    }

    fn pieces<'a>(&self, style: Style, text: &'a str) -> impl Iterator<Item = (Style, &'a str)> + use<'a> {
        expression_pieces(text, self.columns.saturating_sub(6)).map(move |piece| (style, piece))
    }

    /// Later lines are indented, so the whole can be pasted back as one statement.
    fn value(&self, first: Line, indent: usize, text: &str) -> Vec<Line> {
        match self.wraps_values {
            true => fill(first, indent, self.columns, self.pieces(Style::Plain, text)),
            false => vec![first.then(Style::Plain, text)],
        }
    }
}
