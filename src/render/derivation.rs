//! A derivation on the terminal: each line with what changes in it underlined, and the rule's name.

use std::ops::Range;

use super::markup::{Line, Style, width};
use super::wrap::{fill, words};
use crate::outcome::{Derivation, Step};

/// Where an expression starts, and where its later rows do.
const INDENT: usize = 4;
const HANGING_INDENT: usize = 6;
const GAP_BEFORE_REMARK: usize = 6;

/// The caller lays out the appendix.
pub fn lines(derivation: &Derivation, columns: usize) -> Vec<Line> {
    let mut page = Page { lines: Vec::new(), columns };
    let (mut current, mut done) = (&derivation.start, 0);
    for step in &derivation.steps {
        if let Some(before) = &step.before {
            page.expression(current, None);
            match step.number.saturating_sub(done + 1) {
                0 => {}
                1 => page.aside(Style::Faint, &format!("... step {} left out", done + 1)),
                _ => page
                    .aside(Style::Faint, &format!("... steps {} to {} left out", done + 1, step.number - 1)),
            }
            current = before;
        }
        page.expression(current, Some(step));
        (current, done) = (&step.expr, step.number);
    }
    page.expression(current, None);
    if *current != derivation.result {
        if !derivation.complete {
            page.aside(Style::Faint, "... steps left out");
        }
        page.expression(&derivation.result, None);
    }
    derivation.remark.iter().for_each(|remark| page.remark(remark));
    page.lines
}

struct Page {
    lines: Vec<Line>,
    columns: usize,
}

impl Page {
    /// One line of the derivation, in as many rows as it needs, with the step that applies to it.
    fn expression(&mut self, text: &str, step: Option<&Step>) {
        let marks = step.map_or(&[][..], |step| &step.marks);
        let mut label = step.map(label);
        let mut margin = Line::of(Style::Faint, if self.lines.is_empty() { "    " } else { "  = " });
        let mut start = 0;
        loop {
            let end = start + row_length(&text[start..], self.columns.saturating_sub(margin.width()));
            let (row, underlines) = marked_row(margin, text, start..end, marks);
            self.lines.push(row);
            if !underlines.is_empty() {
                let is_last = marks.last().is_some_and(|mark| mark.end <= end);
                self.underline(&underlines, label.take_if(|_| is_last));
            }
            if end == text.len() {
                break;
            }
            (margin, start) = (Line::indent(HANGING_INDENT), end + 1);
        }
        label.iter().for_each(|label| self.aside(Style::Rule, label));
    }

    /// The label goes after the marks, else before them, else below.
    fn underline(&mut self, spans: &[Range<usize>], mut label: Option<String>) {
        let (Some(first), Some(last)) = (spans.first(), spans.last()) else { return };
        let after = label.take_if(|label| last.end + 1 + width(label) <= self.columns);
        let mut line = match label.take_if(|label| INDENT + width(label) < first.start) {
            Some(before) => Line::indent(first.start - 1 - width(&before)).then(Style::Rule, before),
            None => Line::default(),
        };
        for span in spans {
            line.pad_to(span.start);
            line.push(Style::Marked, "─".repeat(span.len()));
        }
        after.into_iter().for_each(|after| line.push(Style::Rule, format!(" {after}")));
        self.lines.push(line);
        label.iter().for_each(|label| self.aside(Style::Rule, label));
    }

    fn aside(&mut self, style: Style, text: &str) {
        self.lines.extend(fill(Line::indent(INDENT), HANGING_INDENT, self.columns, words(style, text)));
    }

    fn remark(&mut self, remark: &str) {
        match self.lines.last_mut() {
            Some(last) if last.width() + GAP_BEFORE_REMARK + width(remark) <= self.columns => {
                last.push(Style::Plain, format!("{}{remark}", " ".repeat(GAP_BEFORE_REMARK)));
            }
            _ => self.lines.extend(fill(Line::indent(2), 2, self.columns, words(Style::Plain, remark))),
        }
    }
}

fn label(step: &Step) -> String {
    let detail = step.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    format!("{} {}{detail}", step.number, step.rule)
}

/// The row, and the columns of what is marked in it.
fn marked_row(
    mut line: Line,
    text: &str,
    row: Range<usize>,
    marks: &[Range<usize>],
) -> (Line, Vec<Range<usize>>) {
    let mut underlines = Vec::new();
    let mut at = row.start;
    for mark in marks {
        let (start, end) = (mark.start.max(at), mark.end.min(row.end));
        if let (true, Some(plain), Some(marked)) = (start < end, text.get(at..start), text.get(start..end)) {
            line.push(Style::Plain, plain);
            underlines.push(line.width()..line.width() + width(marked));
            line.push(Style::Marked, marked);
            at = end;
        }
    }
    (line.then(Style::Plain, &text[at..row.end]), underlines)
}

/// What a break at a space would part, from the least harm to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Harm {
    /// Terms or factors. Holds twice the depth in brackets, and one more for factors.
    Parts(isize),
    Words,
}

/// The bytes of `text` that go in a row. It ends at a space outside back quotes, or with the text.
fn row_length(text: &str, room: usize) -> usize {
    let (mut depth, mut quoted, mut in_set) = (0, false, false);
    let (mut used, mut measured) = (0, 0);
    let mut best = None;
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        match c {
            '`' => quoted = !quoted,
            _ if quoted && at < text.len() => {}
            '(' => depth += 1,
            ')' => depth -= 1,
            '{' | '}' => in_set = c == '{',
            ' ' => {
                (used, measured) = (used + width(&text[measured..at]), at);
                match best {
                    Some((_, length)) if used > room => return length,
                    _ if used > room || at == text.len() => return at,
                    _ => {}
                }
                let harm = if in_set { Harm::Words } else { harm(&text[..at], &text[at + 1..], depth) };
                // Any break between parts beats one between words, and then a row should be a third full.
                let cost = (harm == Harm::Words, used < room / 3, harm);
                if best.is_none_or(|(least, _)| cost <= least) {
                    best = Some((cost, at));
                }
            }
            _ => {}
        }
    }
    text.len()
}

fn harm(before: &str, after: &str, depth: isize) -> Harm {
    let starts_factor = after.starts_with(['(', 'δ', '*']) || after.starts_with("delta ");
    if after.starts_with("+ ") || after.starts_with("- ") || (before.ends_with(',') && after.starts_with('{'))
    {
        Harm::Parts(2 * depth)
    } else if !before.ends_with(['+', '-', '*']) && (starts_factor || before.ends_with([')', '}', ','])) {
        Harm::Parts(2 * depth + 1)
    } else {
        Harm::Words
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Screen;

    /// Lays out one step that marks each of `marked`.
    fn shown(start: &str, marked: &[&str], columns: usize) -> String {
        let marks =
            marked.iter().map(|part| start.find(part).map(|at| at..at + part.len()).unwrap()).collect();
        let step = Step { number: 1, rule: "merge".into(), marks, expr: "0".into(), ..Step::default() };
        let derivation = Derivation {
            start: start.into(),
            steps: vec![step],
            result: "0".into(),
            ..Derivation::default()
        };
        Screen::PIPE.text(lines(&derivation, columns))
    }

    #[test]
    fn marks_count_columns() {
        let text = shown("δ 猫 x\u{301} δ b c δ 猫 犬", &["δ 猫 x\u{301}", "δ 猫 犬"], 80);
        assert_eq!(text.lines().nth(1), Some("    ──────       ─────── 1 merge"));
    }

    #[test]
    fn marks_follow_the_text_over_rows() {
        let text = shown("1 - δ a b + δ `b  c` e δ e f - δ a c", &["δ `b  c` e δ e f"], 18);
        let wanted =
            "    1 - δ a b\n      + δ `b  c` e\n        ──────────\n      δ e f\n      ─────\n    1 merge\n";
        assert_eq!(text, format!("{wanted}      - δ a c\n  = 0\n"));
    }

    #[test]
    fn a_label_goes_before_a_mark_at_the_edge() {
        let text = shown("1 - δ a b - δ b c", &["δ b c"], 22);
        assert_eq!(text.lines().nth(1), Some("        1 merge ─────"));
    }
}
