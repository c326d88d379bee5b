//! The words and signs of Graphviz's DOT language.

use std::borrow::Cow;

use super::text::{is_blank, line_ends};
use crate::graph_files::error::{FormatError, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A keyword, a name or a number.
    Word,
    /// In quotes or angle brackets, so never a keyword.
    Quoted,
    Sign,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: usize,
}

impl<'a> Token<'a> {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    /// The name that it spells, if it is one.
    pub fn name(&self) -> Option<Cow<'a, str>> {
        const KEYWORDS: [&str; 6] = ["graph", "digraph", "subgraph", "strict", "node", "edge"];
        match self.kind {
            Kind::Word if !KEYWORDS.iter().any(|keyword| self.is(keyword)) => Some(self.text.into()),
            Kind::Quoted => Some(match &self.text[1..self.text.len() - 1] {
                inner if self.text.starts_with('"') && inner.contains('\\') => unescaped(inner).into(),
                inner => inner.into(),
            }),
            _ => None,
        }
    }
}

pub struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn next(&mut self) -> Result<Token<'a>> {
        self.skip_blanks()?;
        let Self { rest, line, .. } = *self;
        let unclosed = |opening| FormatError::unclosed(opening).on(line);
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'"', ..] => (Kind::Quoted, quoted_length(rest).ok_or_else(|| unclosed("\""))?),
            [b'<', ..] => (Kind::Quoted, html_length(rest).ok_or_else(|| unclosed("<"))?),
            [b'-', b'-' | b'>', ..] => (Kind::Sign, 2),
            _ if rest.starts_with(is_letter) => {
                (Kind::Word, rest.find(|c: char| !is_letter(c) && !c.is_ascii_digit()).unwrap_or(rest.len()))
            }
            _ => match self.numeral_length()? {
                Some(length) => (Kind::Word, length),
                None => (Kind::Sign, rest.ceil_char_boundary(1)),
            },
        };
        Ok(Token { kind, text: self.take(length), line })
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += line_ends(taken);
        taken
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
            let length = match self.rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => self.rest.find('\n').unwrap_or(self.rest.len()),
                [b'/', b'*', ..] => {
                    self.rest[2..].find("*/").ok_or(FormatError::unclosed("/*").on(self.line))? + 4
                }
                _ => return Ok(()),
            };
            self.take(length);
        }
    }

    /// Graphviz would split `2b` into two vertices, which nobody means.
    fn numeral_length(&self) -> Result<Option<usize>> {
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let after = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || is_letter(c));
        let word = &self.rest[..self.rest.len() - after.len()];
        if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            Ok(None)
        } else if word.parse::<f64>().is_ok() {
            Ok(Some(word.len()))
        } else {
            Err(FormatError::expected("a number, or a name in quotes", word, "\"2b\" -- c").on(self.line))
        }
    }
}

/// Returns the text of a string, in which a backslash escapes a quote, a backslash or a line end.
fn unescaped(string: &str) -> String {
    let mut text = String::with_capacity(string.len());
    let mut chars = string.chars().peekable();
    while let Some(c) = chars.next() {
        match chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\' | '\n')) {
            Some('\n') => {}
            Some(escaped) => text.push(escaped),
            None => text.push(c),
        }
    }
    text
}

/// Graphviz would take as letters what a word processor makes of `"`, `--` and `->`, which nobody means.
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_' || !(c.is_ascii() || c.is_whitespace() || "“”–—−→".contains(c))
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    Some(end? + 2)
}

fn html_length(text: &str) -> Option<usize> {
    let mut depth = 0isize;
    let end = text.bytes().position(|byte| {
        depth += isize::from(byte == b'<') - isize::from(byte == b'>');
        depth == 0
    });
    Some(end? + 1)
}
