//! A derivation on the terminal: each line with what changes in it underlined, and the rule's name.

use std::ops::Range;

use super::line::{Line, Style, width};
use super::wrap::{fill, marked_row, rows, words};
use super::{ascii, table};
use crate::document::math::Written;
use crate::document::{Derivation, Piece, Row};
use crate::notation::{ELISION, Margins, UNDERLINE, WIDE_GAP};

const INDENT: usize = Margins::DERIVATION.formula;
const HANGING_INDENT: usize = Margins::DERIVATION.hanging;
/// On top of the margin that every table has.
const TABLE_INDENT: usize = 2;
/// A formula in a label stays in one row if it has at most so many columns.
const LONGEST_UNBROKEN: usize = 40;
const GAP_BEFORE_REMARK: usize = 2 * WIDE_GAP;

pub fn lines(derivation: &Derivation, columns: usize, ascii: bool) -> Vec<Line> {
    let mut page = Page { lines: Vec::new(), columns };
    let spelt = |text: &str| if ascii { ascii::text(text) } else { text.into() };
    for row in derivation.rows() {
        match row {
            Row::Line(math, Some(step)) => {
                let label = label_words(&step.label("")).iter().map(|word| spelt(word)).collect();
                page.expression(&math.written(ascii), Some(label));
            }
            Row::Line(math, None) => {
                page.expression(&Written { marks: Vec::new(), ..math.written(ascii) }, None)
            }
            Row::Table(figures) => {
                let cell = |cell: &Piece| match cell {
                    Piece::Math(math) => math.written(ascii).text,
                    _ => spelt(&cell.text()),
                };
                let rows = table::lines(figures, cell, columns.saturating_sub(TABLE_INDENT), ascii);
                page.lines
                    .extend(rows.into_iter().map(|row| Line([Line::indent(TABLE_INDENT).0, row.0].concat())));
            }
            Row::Gap(text) => page.aside(words(Style::Faint, &format!("{ELISION}{text}"))),
        }
    }
    derivation.remark.iter().for_each(|remark| page.remark(&spelt(remark)));
    page.lines
}

/// Returns the words of a label, each with the spaces after it. A short formula is one word.
fn label_words(label: &[Piece]) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for piece in label {
        let text = piece.text();
        let is_whole = matches!(piece, Piece::Math(_)) && width(&text) <= LONGEST_UNBROKEN;
        for part in text.split_inclusive(|c| c == ' ' && !is_whole) {
            match all.last_mut() {
                Some(last) if !last.ends_with(' ') => last.push_str(part),
                _ => all.push(part.into()),
            }
        }
    }
    all
}

struct Page {
    lines: Vec<Line>,
    columns: usize,
}

impl Page {
    /// One line of the derivation, in as many rows as it needs, with the label of the step that applies to it.
    fn expression(&mut self, formula: &Written, label_words: Option<Vec<String>>) {
        let mut label = label_words.as_ref().map(|words| words.concat());
        let mut margin = Line::indent(Margins::DERIVATION.link())
            .then(Style::Faint, if self.lines.is_empty() { "  " } else { "= " });
        let [first, later] = [INDENT, HANGING_INDENT].map(|indent| self.columns.saturating_sub(indent));
        for row in rows(formula, first, later) {
            let is_last = formula.marks.last().is_some_and(|mark| mark.end <= row.end);
            let (row, underlines) = marked_row(margin, formula, row);
            self.lines.push(row);
            if !underlines.is_empty() {
                let left_over = self.underline(&underlines, label.take_if(|_| is_last));
                label = label.or(left_over);
            }
            margin = Line::indent(HANGING_INDENT);
        }
        if label.is_some() {
            self.aside(label_words.iter().flatten().map(|word| (Style::Rule, word.as_str())));
        }
    }

    /// The label goes after the marks, else before them. Where neither has room, it is handed back.
    fn underline(&mut self, spans: &[Range<usize>], mut label: Option<String>) -> Option<String> {
        let (Some(first), Some(last)) = (spans.first(), spans.last()) else { return label };
        let after = label.take_if(|label| last.end + 1 + width(label) <= self.columns);
        let mut line = match label.take_if(|label| INDENT + width(label) < first.start) {
            Some(before) => Line::indent(first.start - 1 - width(&before)).then(Style::Rule, before),
            None => Line::default(),
        };
        for span in spans {
            line.pad_to(span.start);
            line.push(Style::Marked, UNDERLINE.to_string().repeat(span.len()));
        }
        after.into_iter().for_each(|after| line.push(Style::Rule, format!(" {after}")));
        self.lines.push(line);
        label
    }

    fn aside<'a>(&mut self, words: impl Iterator<Item = (Style, &'a str)>) {
        self.lines.extend(fill(Line::indent(INDENT), HANGING_INDENT, self.columns, words));
    }

    fn remark(&mut self, remark: &str) {
        match self.lines.last_mut() {
            Some(last) if last.width() + GAP_BEFORE_REMARK + width(remark) <= self.columns => {
                last.push(Style::Plain, format!("{}{remark}", " ".repeat(GAP_BEFORE_REMARK)));
            }
            _ => self.lines.extend(fill(
                Line::indent(Margins::EDGE),
                Margins::EDGE,
                self.columns,
                words(Style::Plain, remark),
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Math, Step};
    use crate::render::Screen;
    use crate::syntax::testing::marked_math;

    /// Lays out one step that marks each of `marked`.
    fn shown(start: &str, marked: &[&str], columns: usize) -> String {
        let mut derivation = Derivation::from(Math::integer(0));
        derivation.push(marked_math(start, marked), Step::new(1, "merge", Math::integer(0)));
        Screen::PIPE.text(lines(&derivation, columns, false))
    }

    #[test]
    fn marks_count_columns() {
        let text = shown("δ 猫 q\u{301} δ b c δ 猫 犬", &["δ 猫 q\u{301}", "δ 猫 犬"], 80);
        assert_eq!(text.lines().nth(1), Some("    ──────       ─────── 1 merge"));
    }

    #[test]
    fn marks_follow_the_text_over_rows() {
        let text = shown("1 - δ a b + δ `b  c` e δ e f - δ a c", &["δ `b  c` e δ e f"], 18);
        let wanted = "    1 - δ a b\n      + δ `b  c` e\n        ──────────\n      δ e f\n      ─────\n";
        assert_eq!(text, format!("{wanted}      - δ a c\n    1 merge\n  = 0\n"));
    }

    #[test]
    fn a_label_goes_before_a_mark_at_the_edge() {
        let text = shown("1 - δ a b - δ b c", &["δ b c"], 22);
        assert_eq!(text.lines().nth(1), Some("        1 merge ─────"));
    }
}
