//! Outcomes as lines for a terminal or a pipe.

use std::fmt::Write;

use super::line::{Line, Style, harmless, width};
use super::wrap::{fill, rows, words};
use super::{ascii, chain, derivation, diagnostic, records, table};
use crate::document::{Block, Diagnostic, List, Markup, Math, Outcome, Piece, TableKind};
use crate::render::layout::layout;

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
            // On one line, a long result needs no tree.
            Outcome::Value(value) if value.overview.is_none() && !self.wraps_values && !self.ascii => {
                vec![Line::of(Style::Plain, value.math.text())]
            }
            _ => self.blocks(&layout(outcome)),
        }
    }

    pub fn blocks(&self, blocks: &[Block]) -> Vec<Line> {
        let mut lines = Vec::new();
        for block in blocks {
            self.block(block, &mut lines);
        }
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
            Block::Heading(pieces) => {
                if !lines.is_empty() {
                    lines.push(Line::default());
                }
                lines.extend(self.paragraph(pieces, Style::Strong, [2, 2]));
            }
            Block::Prose(pieces) => lines.extend(self.paragraph(pieces, Style::Plain, [2, 2])),
            Block::Line(pieces) if let [Piece::Code(_)] = pieces[..] => {
                lines.extend(self.paragraph(pieces, Style::Plain, [0, 7]));
            }
            Block::Line(pieces) if self.wraps_values => {
                lines.extend(self.paragraph(pieces, Style::Plain, [0, 2]))
            }
            Block::Line(pieces) => {
                lines.push(Line::of(
                    Style::Plain,
                    pieces.iter().map(|piece| self.spelt(piece)).collect::<String>(),
                ));
            }
            Block::Math(math) => lines.extend(self.value(Line::default(), 2, math)),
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
                let code = self.spelt(&code.as_str().into());
                lines.extend(code.lines().map(|line| Line::indent(4).then(Style::Code, line)));
            }
            Block::Table(shown) if shown.kind == TableKind::Records => {
                let columns = self.wraps_values.then_some(self.columns);
                lines.extend(records::lines(shown, |cell| self.spelt(cell), columns, self.ascii));
            }
            Block::Table(shown) => {
                lines.extend(table::lines(shown, |cell| self.spelt(cell), self.columns, self.ascii))
            }
            Block::Chain(judged) => {
                lines.extend(chain::lines(judged, |piece| self.spelt(piece), self.columns, self.ascii));
            }
            Block::List(list) => self.list(list, lines),
            Block::Plot(_) => {}
            Block::Derivation(steps) => lines.extend(derivation::lines(steps, self.columns, self.ascii)),
        }
    }

    fn spelt(&self, piece: &Piece) -> String {
        match piece {
            Piece::Math(math) if self.ascii => math.written(true).text,
            Piece::Text(text) | Piece::Code(text) if self.ascii => ascii::text(text),
            // LaTeX is the usual way to spell its signs in ASCII.
            Piece::Latex(latex) if self.ascii && !latex.plain.is_ascii() => ascii::text(&latex.source),
            _ => piece.text().into(),
        }
    }

    fn paragraph(&self, pieces: &[Piece], style: Style, [first, later]: [usize; 2]) -> Vec<Line> {
        self.filled(Line::indent(first), later, pieces, style)
    }

    fn list(&self, list: &List, lines: &mut Vec<Line>) {
        for (i, item) in list.items.iter().enumerate() {
            let first = Line::indent(2).then(Style::Faint, list.marker.after(i).text());
            let indent = first.width();
            lines.extend(self.filled(first, indent, item, Style::Plain));
        }
    }

    fn filled(&self, first: Line, indent: usize, pieces: &[Piece], style: Style) -> Vec<Line> {
        let units = self.units(pieces, style, self.columns.saturating_sub(indent + 4));
        fill(first, indent, self.columns, units.iter().map(|(style, unit)| (*style, unit.as_str())))
    }

    /// Returns the parts that a line may break between. A formula or code is one part, if it fits in the room.
    fn units(&self, pieces: &[Piece], style: Style, room: usize) -> Vec<(Style, String)> {
        let mut units: Vec<(Style, String)> = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Math(math) => {
                    let formula = math.written(self.ascii);
                    // Each row but the last keeps the space that it breaks at.
                    let with_space =
                        |row: std::ops::Range<usize>| row.start..(row.end + 1).min(formula.text.len());
                    let parts = rows(&formula, room, room).into_iter().map(with_space);
                    units.extend(parts.map(|part| (style, formula.text[part].into())));
                }
                Piece::Code(code) if width(code) <= room => units.push((Style::Code, self.spelt(piece))),
                Piece::Latex(_) if width(&self.spelt(piece)) <= room => {
                    units.push((style, self.spelt(piece)))
                }
                Piece::Code(_) | Piece::Text(_) | Piece::Latex(_) => {
                    let style = if let Piece::Code(_) = piece { Style::Code } else { style };
                    units.extend(words(style, &self.spelt(piece)).map(|(style, word)| (style, word.into())));
                }
                Piece::Styled(markup, inside) => {
                    let inner = match markup {
                        Markup::Strong => Style::Strong,
                        Markup::Emphasis if style == Style::Plain => Style::Emphasis,
                        _ => style,
                    };
                    units.extend(self.units(inside, inner, room));
                    units.extend(self.units(&[markup.suffix(inside).into()], style, room));
                }
            }
        }
        units
    }

    /// Later lines are indented, so the whole can be pasted back as one statement.
    fn value(&self, first: Line, indent: usize, math: &Math) -> Vec<Line> {
        if !self.wraps_values {
            return vec![first.then(Style::Plain, self.spelt(&math.clone().into()))];
        }
        let formula = math.written(self.ascii);
        let rows =
            rows(&formula, self.columns.saturating_sub(first.width()), self.columns.saturating_sub(indent));
        let margins = [first].into_iter().chain(std::iter::repeat(Line::indent(indent)));
        margins.zip(rows).map(|(margin, row)| margin.then(Style::Plain, &formula.text[row])).collect()
    }
}
