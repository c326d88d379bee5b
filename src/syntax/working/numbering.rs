//! The number of a question or a line: `1.`, `(a)`, `2b)`, `Q3:`, `Exercise 4`, or a bullet.

use crate::syntax::paper::Row;

const QUESTIONS: [&str; 9] =
    ["question", "problem", "exercise", "task", "answer", "solution", "ex", "q", "#"];
const PARTS: [&str; 3] = ["part", "case", "method"];
const LINES: [&str; 2] = ["step", "line"];
const BULLETS: [char; 5] = ['•', '◦', '▪', '‣', '\u{f0b7}'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counts {
    /// It has a word such as `Question`.
    TitledQuestion(usize),
    Question(usize),
    Part,
    Line,
}

pub struct Numbering {
    /// This is how many bytes it takes.
    pub length: usize,
    pub counts: Counts,
}

/// An outline tells the numbers of questions from those of lines.
#[derive(Default)]
pub struct Outline {
    /// From this column on, bare numbers that count from 1 are those of lines. Under a title that is every column.
    margin: Option<usize>,
    /// This is the number of the last such line.
    line: usize,
}

impl Outline {
    pub fn numbers_lines(&self) -> bool {
        self.margin == Some(0) || self.line > 0
    }

    /// Returns what a numbering in this column counts. Only a title can start a question with `=`.
    pub fn follow(&mut self, counts: Counts, column: usize, is_link: bool) -> Counts {
        let is_inside = self.margin.is_some_and(|margin| column >= margin);
        match counts {
            Counts::TitledQuestion(_) => *self = Self { margin: Some(0), line: 0 },
            Counts::Question(number) if is_inside && (number == 1 || number == self.line + 1) => {
                self.line = number;
                return Counts::Line;
            }
            _ if is_link => return Counts::Line,
            // A 9 may stand one column further in than a 10.
            Counts::Question(_) => *self = Self { margin: Some(column + 2), line: 0 },
            Counts::Part | Counts::Line => {}
        }
        counts
    }
}

/// Reads the numbering at the start of a line, which may number twice, as in `1. (a)`.
pub fn numbering(line: &str) -> Option<Numbering> {
    let (counts, rest) = one(line)?;
    let is_lower = |(inner, _): &(Counts, &str)| matches!(inner, Counts::Part | Counts::Line);
    let rest = one(rest.trim_start()).filter(is_lower).map_or(rest, |(_, rest)| rest);
    Some(Numbering { length: line.len() - rest.len(), counts })
}

fn one(text: &str) -> Option<(Counts, &str)> {
    let numbered = |(number, rest): (Option<usize>, _)| (number.map_or(Counts::Part, Counts::Question), rest);
    if let Some(rest) = text.strip_prefix(BULLETS) {
        Some((Counts::Line, rest))
    } else if let Some((number, rest)) = titled(text, &QUESTIONS) {
        Some((Counts::TitledQuestion(number?), rest))
    } else if let Some((_, rest)) = titled(text, &PARTS) {
        Some((Counts::Part, rest))
    } else if let Some((_, rest)) = titled(text, &LINES) {
        Some((Counts::Line, rest))
    } else {
        punctuated(text).map(numbered)
    }
}

fn titled<'t>(text: &'t str, titles: &[&str]) -> Option<(Option<usize>, &'t str)> {
    titles.iter().find_map(|title| {
        let (_, rest) =
            text.split_at_checked(title.len()).filter(|(start, _)| start.eq_ignore_ascii_case(title))?;
        let spaced = rest.trim_start_matches([' ', '.', '#']);
        let (number, after) = counter(spaced).filter(|(number, _)| number.is_some() || spaced != rest)?;
        // `Q1 = …` gives a name, and `Answer 9` an answer.
        let is_formula = after.trim_start().starts_with('=') || ["answer", "solution"].contains(title);
        let unpunctuated = (!is_formula && (ends_word(after) || after.starts_with('('))).then_some(after);
        let punctuated =
            after.strip_prefix(['.', ')', ':']).filter(|_| !is_formula || after.starts_with(':'));
        Some((number, punctuated.or(unpunctuated)?))
    })
}

fn punctuated(text: &str) -> Option<(Option<usize>, &str)> {
    let Some(inner) = text.strip_prefix(['(', '[']) else {
        let (number, after) = counter(text)?;
        let is_apart = |rest: &&str| {
            !rest.starts_with(|c: char| c == '.' || c.is_ascii_digit()) || after.starts_with(')')
        };
        let rest = after.strip_prefix(['.', ')', ':']).filter(is_apart)?;
        return Some((number, rest));
    };
    let (number, after) = counter(inner)?;
    let rest = after.strip_prefix([')', ']']).filter(|rest| ends_word(rest))?;
    // In `(5) (4) (3)` and `(5) × 4` the bracket is a factor.
    let next = rest.trim_start();
    let is_factor = next.starts_with(['*', '×', '·', '⋅', '+', '^'])
        || next
            .strip_prefix('(')
            .and_then(counter)
            .is_some_and(|(inner, after)| inner.is_some() && after.starts_with(')'));
    (!is_factor).then_some((number, rest))
}

fn ends_word(after: &str) -> bool {
    after.chars().next().is_none_or(char::is_whitespace)
}

/// Splits off `12`, `1.2`, `1a`, `b` or `iv`, and gives the number that it starts with.
fn counter(text: &str) -> Option<(Option<usize>, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (number, mut rest) = text.split_at(digits(text));
    while let Some(part) = rest.strip_prefix('.').filter(|part| digits(part) > 0) {
        rest = &part[digits(part)..];
    }
    let (letters, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_counter = (letters.len() <= 1 && letters != "k") || letters.chars().all(|c| "ivx".contains(c));
    (is_counter && number.len() <= 3 && after.len() < text.len()).then_some((number.parse().ok(), after))
}

/// Tells whether two rows in a row start with dashes, or with numbers that count on, which are then no mathematics.
pub fn are_listed(pair: &[Row]) -> bool {
    let count = |row: &Row| {
        let (number, _) = row.said().split_once("  ").or_else(|| row.said().split_once('\t'))?;
        number.parse::<u16>().ok().map(usize::from)
    };
    pair.iter().all(is_dashed_equation)
        || count(&pair[0]).is_some_and(|first| count(&pair[1]) == Some(first + 1))
}

pub fn is_dashed_equation(row: &Row) -> bool {
    !row.is_printed
        && ["- ", "– "].iter().any(|dash| row.said().starts_with(dash))
        && row.said().trim_end_matches('=').contains('=')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_told_from_formulas() {
        for (label, counts) in [
            ("1.", Counts::Question(1)),
            ("12)", Counts::Question(12)),
            ("(a)", Counts::Part),
            ("1. (ii)", Counts::Question(1)),
            ("2b.", Counts::Question(2)),
            ("Q3:", Counts::TitledQuestion(3)),
            ("Q3", Counts::TitledQuestion(3)),
            ("Problem #1.2:", Counts::TitledQuestion(1)),
            ("Step 2:", Counts::Line),
            ("•", Counts::Line),
        ] {
            let found = numbering(&format!("{label} k = k")).unwrap();
            assert_eq!((found.length, found.counts), (label.len(), counts), "{label}");
        }
        for line in [
            "1 - δ a b",
            "(k) (k - 1)",
            "(2) (3)",
            "Q1 = k",
            "1.5 k",
            "Expand(P)",
            "1..3",
            "6:2",
            "Answer 9.",
        ] {
            assert!(numbering(line).is_none(), "{line}");
        }
    }
}
