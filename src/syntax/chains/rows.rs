//! The lines of a text as tokens, without their numbering, and without the marks, labels and tables that ekd
//! prints in a derivation.

use super::numbering::numbering;
use super::words::{Token, depth_after, is_common};
use crate::syntax::lexer::{Lexeme, lexemes};
use crate::syntax::source::Source;
use crate::syntax::span::Span;

/// A list is known by a comma within this many tokens of its bracket.
const LONGEST_FIRST_ITEM: usize = 200;
const VERIFY: &str = ":verify";
/// What `:verify` puts before a line.
const VERDICTS: [&str; 5] = ["  ✓  ", "  ✗  ", "  ?  ", "  ok ", "  x  "];
/// Where a label starts that has a line to itself, and how much further in its later rows do.
const LABEL_COLUMN: usize = 4;
const HANG: usize = 2;
/// Where `:verify` puts what it says of a line.
const NOTE_COLUMN: usize = 7;

/// A line, or the part of one up to a `;`.
#[derive(Clone)]
pub struct Row {
    pub tokens: Vec<Token>,
    pub numbering: Option<Span>,
    /// Where its line starts.
    pub start: usize,
    pub is_after_blank: bool,
    /// Whether the next line starts with `=`, or underlines this one.
    pub leads_on: bool,
    /// Whether it is a formula as ekd prints one in a derivation, so that none of its names is an English word.
    pub is_printed: bool,
}

pub struct Rows<'a> {
    source: &'a Source,
    at: usize,
    end: usize,
    /// The rest of a line that a `;` has cut, last part first.
    waiting: Vec<Row>,
    /// Where the later rows of a label or a table start, while one goes on.
    aside: Option<usize>,
    /// Whether the last `=` had a verdict before it.
    is_judged: bool,
    /// The number of the last line, where lines are numbered with no punctuation.
    count: usize,
    /// Whether the last line started with a dash or a star that was a bullet.
    is_in_list: bool,
    /// Whether the lines up to the next blank one have ekd's marks among them, once that was looked up.
    is_in_trace: Option<bool>,
}

impl<'a> Rows<'a> {
    pub fn new(source: &'a Source, within: Span) -> Self {
        let (at, end) = (within.start, within.end);
        Self {
            source,
            at,
            end,
            waiting: Vec::new(),
            aside: None,
            is_judged: false,
            count: 0,
            is_in_list: false,
            is_in_trace: None,
        }
    }

    /// Inside brackets, `3)` closes one and numbers nothing.
    pub fn next(&mut self, is_in_brackets: bool) -> Option<Row> {
        let (text, mut is_after_blank) = (&self.source.text()[..self.end], false);
        while self.waiting.is_empty() && self.at < self.end {
            let start = self.at;
            let mut lines = text[start..].split('\n');
            let (line, next) = (lines.next()?, lines.next().unwrap_or_default());
            let next = after_verdict(next).unwrap_or(next).trim();
            self.at = start + line.len() + 1;
            let judged = after_verdict(line);
            let said = judged.unwrap_or(line).trim_start();
            let mut from = start + line.len() - said.len();
            if said.is_empty() {
                self.aside = None;
                self.is_in_trace = None;
                is_after_blank = true;
                continue;
            } else if judged.is_some() {
                self.is_judged = true;
            } else if self.is_furniture(said, next, self.source.indent_at(from)) {
                continue;
            }
            // However far in it stands, the first line of a judged chain is no part of the line above.
            is_after_blank |= self.source.indent_at(from) == NOTE_COLUMN && opens_judged(&text[start..]);
            from = self.source.prompt_at(from).unwrap_or(from);
            let rest = &text[from..start + line.len()];
            let is_in_trace = *self.is_in_trace.get_or_insert_with(|| has_marked_step(&text[start..]));
            let is_indented = self.source.indent_at(from) > 0 || !text[..start].ends_with('\n');
            let is_printed = is_in_trace && is_indented && is_bare_formula(rest);
            let closes_bracket = is_in_brackets && !is_after_blank && from > start && !rest.contains('=');
            let number = if closes_bracket || is_printed {
                0
            } else {
                numbering(rest).max(self.bare_number(rest, next)).max(self.bullet(line, rest, next))
            };
            let row = Row {
                tokens: Vec::new(),
                numbering: (number > 0).then_some(Span { start: from, end: from + number }),
                start,
                is_after_blank,
                leads_on: is_link(next) || is_underline(next),
                is_printed,
            };
            let end = start + line.len();
            let tokens = if is_printed {
                lexemes(&text[..end], from).collect()
            } else {
                self.tokens(from + number, end)
            };
            let parts = tokens.split(|(lexeme, _)| *lexeme == Lexeme::Semicolon).enumerate();
            let parts = parts.map(|(i, part)| Row {
                tokens: part.to_vec(),
                numbering: row.numbering.filter(|_| i == 0),
                ..row.clone()
            });
            self.waiting.extend(parts.filter(|row| !row.tokens.is_empty() || row.numbering.is_some()));
            self.waiting.reverse();
        }
        self.waiting.pop()
    }

    /// Whatever passes for furniture is never checked, so each kind must be laid out just as ekd does it.
    fn is_furniture(&mut self, said: &str, next: &str, indent: usize) -> bool {
        let is_in_table = is_table_rule(said) || is_table_row(said);
        if self
            .aside
            .is_some_and(|hanging| indent == hanging || (indent > hanging && !is_link(said)) || is_in_table)
        {
            return true;
        }
        let is_label_alone = is_label(said) && !has_marks(said) && indent >= LABEL_COLUMN;
        self.aside = (is_label_alone || is_table_rule(next)).then_some(indent + HANG);
        self.is_judged &= indent >= NOTE_COLUMN;
        let is_gap = said.starts_with("... step") && said.ends_with(" left out");
        let is_advice = said.contains(" left out. To see") || said.ends_with("steps = all");
        let is_note = self.is_judged && indent == NOTE_COLUMN;
        let is_under_title = said.starts_with("===") && said.trim_matches('=').is_empty();
        self.aside.is_some()
            || is_under_title
            || is_gap
            || is_advice
            || is_note
            || is_underline(said)
            || is_table_rule(said)
    }

    /// The bytes of a number with no punctuation, where the lines count 1, 2, 3 and so on.
    fn bare_number(&mut self, line: &str, next: &str) -> usize {
        fn after(line: &str, number: usize) -> Option<&str> {
            line.strip_prefix(&number.to_string()).filter(|rest| rest.starts_with(char::is_whitespace))
        }
        let is_linked = |rest: &str| is_link(rest.trim_start()) || line.trim_end().ends_with('=');
        self.count = match self.count {
            _ if after(line, 1).is_some() && after(next, 2).is_some_and(is_linked) => 1,
            count if count > 0 && after(line, count + 1).is_some() => count + 1,
            _ => 0,
        };
        if self.count > 0 { self.count.to_string().len() } else { 0 }
    }

    /// The bytes of a dash or a star before an equation. A dash is a minus sign, unless a neighbour has one too.
    fn bullet(&mut self, line: &str, said: &str, next: &str) -> usize {
        let item = |line: &str| {
            let bullet = ["- ", "– ", "* "].into_iter().find(|bullet| line.starts_with(bullet));
            bullet.filter(|_| line.trim_end().trim_end_matches('=').contains('='))
        };
        let bullet = item(said)
            .filter(|bullet| self.is_in_list || item(next) == Some(bullet) || line.starts_with('*'));
        self.is_in_list = bullet.is_some();
        bullet.map_or(0, str::len)
    }

    /// A comment that goes on over lines moves the next row to where it ends.
    fn tokens(&mut self, mut from: usize, end: usize) -> Vec<Token> {
        let (text, mut tokens) = (&self.source.text()[..self.end], Vec::<Token>::new());
        let mut brackets = Vec::new();
        while let Some((lexeme, mut span)) = lexemes(&text[..end], from).next() {
            let (rest, before) = (&text[span.start..], tokens.last().map(|(lexeme, _)| *lexeme));
            let is_argument = matches!(before, Some(Lexeme::Open | Lexeme::Comma));
            let lexeme = match lexeme {
                Lexeme::Stray if rest.starts_with("/*") => {
                    let Some(length) = rest.find("*/") else {
                        // With no end it would hide all that follows, so it is left to be an error.
                        tokens.push((lexeme, span));
                        break;
                    };
                    self.at = span.start + length + 2;
                    break;
                }
                Lexeme::Equals if rest.starts_with("=>") => {
                    span.end += 1;
                    Some(Lexeme::Stray)
                }
                Lexeme::Command | Lexeme::Colon
                    if rest.get(..VERIFY.len()).is_some_and(|word| word.eq_ignore_ascii_case(VERIFY)) =>
                {
                    span.end = span.start + VERIFY.len();
                    None
                }
                // `4!=24` says what 4! is.
                Lexeme::Comparison
                    if brackets.is_empty() && rest.starts_with("!=") && ends_number(text, &tokens, span) =>
                {
                    span.end -= 1;
                    Some(Lexeme::Factorial)
                }
                Lexeme::Comparison
                    if rest.starts_with("<=>")
                        || (rest.starts_with('>') && text[..span.start].ends_with('-')) =>
                {
                    span.end += usize::from(rest.starts_with('<'));
                    Some(Lexeme::Stray)
                }
                Lexeme::Factorial if !ends_number(text, &tokens, span) => Some(Lexeme::Stray),
                Lexeme::Command if !brackets.is_empty() => {
                    span.end = span.start + 1;
                    Some(Lexeme::Colon)
                }
                Lexeme::Colon if brackets.is_empty() => Some(Lexeme::Stray),
                Lexeme::OpenIndex if !is_index(text, &tokens, span) && !is_list(&text[..end], span) => {
                    Some(Lexeme::Open)
                }
                Lexeme::CloseIndex if brackets.last() != Some(&Lexeme::OpenIndex) => Some(Lexeme::Close),
                Lexeme::Command if before.is_none() => Some(lexeme),
                Lexeme::QuotedName if text[span.range()].contains('=') => {
                    span.end = span.start + 1;
                    None
                }
                Lexeme::Text if is_argument => Some(lexeme),
                // An apostrophe or a colon in a sentence starts no string and no command.
                Lexeme::Stray | Lexeme::Text | Lexeme::Command => {
                    span.end = span.start + rest.chars().next().map_or(0, char::len_utf8);
                    sign(&text[span.range()])
                }
                Lexeme::Name if &text[span.range()] == "𝛿" => Some(Lexeme::Delta),
                Lexeme::Comment | Lexeme::BlockComment => None,
                _ => Some(lexeme),
            };
            match lexeme {
                Some(opener) if opener.opens() => brackets.push(opener),
                Some(closer) if closer.closes() => drop(brackets.pop()),
                _ => {}
            }
            tokens.extend(lexeme.map(|lexeme| (lexeme, span)));
            from = span.end;
        }
        tokens
    }
}

/// Whether a number, a bracket or a name of one letter ends just where `next` starts.
fn ends_number(text: &str, before: &[Token], next: Span) -> bool {
    before.last().is_some_and(|&(lexeme, span)| {
        span.end == next.start
            && (matches!(lexeme, Lexeme::Int | Lexeme::Close)
                || text[span.range()].chars().all(char::is_alphabetic) && span.range().len() == 1)
    })
}

/// On paper, square brackets also group, as in `k[k - 1]` or `δ a b[1 - δ b c]`.
fn is_index(text: &str, before: &[Token], bracket: Span) -> bool {
    let inside = text[bracket.end..].split([']', '\n']).next().unwrap_or_default();
    matches!(before.last(), Some(&(Lexeme::Name, name)) if name.end == bracket.start && &text[name.range()] != "k")
        && !inside.contains(['δ', 'k'])
}

/// Tells whether a square bracket holds a comma of its own, as no bracket that groups does.
fn is_list(line: &str, bracket: Span) -> bool {
    let mut depth = 1;
    for (lexeme, _) in lexemes(line, bracket.end).take(LONGEST_FIRST_ITEM) {
        depth += i32::from(lexeme.opens()) - i32::from(lexeme.closes());
        if depth == 0 || (depth == 1 && lexeme == Lexeme::Comma) {
            return depth == 1;
        }
    }
    false
}

/// What a character that is no part of the language means on paper. Quotes and ticks mean nothing.
fn sign(character: &str) -> Option<Lexeme> {
    Some(match character {
        "‐" | "‑" | "‒" => Lexeme::Minus,
        "∗" | "∙" | "•" => Lexeme::Times,
        "∂" => Lexeme::Delta,
        "≡" | "＝" => Lexeme::Equals,
        "\"" | "“" | "”" | "„" | "$" | "`" | "✓" | "✔" | "∎" | "□" => return None,
        _ => Lexeme::Stray,
    })
}

fn after_verdict(line: &str) -> Option<&str> {
    VERDICTS.iter().find_map(|mark| line.strip_prefix(mark).filter(|rest| is_link(rest)))
}

/// Whether the first line, with any rows that hang from it, is followed by one with a verdict.
fn opens_judged(text: &str) -> bool {
    let hangs = |line: &str| line.len() - line.trim_start().len() == NOTE_COLUMN + HANG;
    text.split('\n').skip(1).find(|line| !hangs(line)).and_then(after_verdict).is_some()
}

/// Whether a line before the next blank one is an underline that ekd draws, with the label of a step.
fn has_marked_step(text: &str) -> bool {
    let mut lines = text.split('\n').map(str::trim).take_while(|said| !said.is_empty()).peekable();
    while let Some(said) = lines.next() {
        if is_underline(said) && (is_label(said) || lines.peek().is_some_and(|next| is_label(next))) {
            return true;
        }
    }
    false
}

/// Whether a line has only what ekd prints in a formula: no wide gap, no comment and no punctuation of a sentence.
fn is_bare_formula(line: &str) -> bool {
    let line = line.trim_end();
    let mut depth = 0;
    let is_foreign = |token: Token| {
        depth = depth_after(depth, &token);
        match token.0 {
            Lexeme::Colon => depth == 0,
            lexeme => {
                matches!(lexeme, Lexeme::Stray | Lexeme::Command | Lexeme::Comment | Lexeme::BlockComment)
            }
        }
    };
    !line.contains("  ") && !lexemes(line, 0).any(is_foreign)
}

fn is_link(said: &str) -> bool {
    said.starts_with('=') && !said.starts_with("==")
}

/// As in `3 merge: both have a`, perhaps with marks before or after it.
fn is_label(said: &str) -> bool {
    let mut words = said.split_whitespace().skip_while(|word| is_mark(word));
    let is_numbered = words.next().is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
    is_numbered
        && !has_equation(said)
        && words.next().is_some_and(|word| is_common(word.trim_end_matches(':')))
}

/// What a label says after its colon is no claim of the writer's.
fn has_equation(said: &str) -> bool {
    said.split(':').next().is_some_and(|rule| rule.contains('='))
}

fn is_mark(word: &str) -> bool {
    word.chars().all(|c| matches!(c, '─' | '-'))
}

fn has_marks(said: &str) -> bool {
    said.split_whitespace().next().into_iter().chain(said.split_whitespace().next_back()).any(is_mark)
}

/// In ASCII a short mark is also a minus sign, and only its label tells them apart.
fn is_underline(said: &str) -> bool {
    let is_plain = said.starts_with('─') || said.starts_with("---") || said.split_whitespace().all(is_mark);
    let is_advised = said.trim_start_matches(['-', ' ']).starts_with("this ");
    !said.is_empty()
        && !has_equation(said)
        && (is_plain || (has_marks(said) && (is_label(said) || is_advised)))
}

pub fn is_table_row(line: &str) -> bool {
    (line.contains('│') || line.contains(" | ")) && !is_link(line.trim_start())
}

fn is_table_rule(said: &str) -> bool {
    said.contains("─┼") || (said.contains("-+-") && said.chars().all(|c| matches!(c, '-' | '+')))
}
