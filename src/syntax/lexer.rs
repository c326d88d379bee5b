//! Tokens, with every way that people type them.

use std::sync::Arc;

use logos::{Lexer, Logos};

use super::Span;
use crate::notation::{is_ignored, is_name_char, is_name_start, normalize};

#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
#[logos(skip r"[\s\u{200b}-\u{200f}\u{2060}\u{feff}\u{ad}--\n]+")]
pub enum Lexeme {
    #[token("\n")]
    LineEnd,
    #[token(";")]
    Semicolon,
    #[regex(r"(//|#)[^\n]*", allow_greedy = true)]
    Comment,
    #[token("/*", block_comment)]
    BlockComment,
    #[regex(r"[0-9][0-9\u{200b}-\u{200f}\u{2060}\u{feff}\u{ad}]*(\.[0-9]+)?")]
    Int,
    #[regex("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")]
    Superscript,
    #[regex(r"[A-Za-z_\u{80}-\u{10ffff}]", name, priority = 0)]
    Name,
    #[regex(r"(`[^`\n]*`)+")]
    QuotedName,
    #[regex(r#"["“”„'‘’]"#, string)]
    Text,
    #[token(":", colon)]
    Command,
    /// One that does not start a statement.
    Colon,
    #[token("δ")]
    Delta,
    #[token("+")]
    Plus,
    #[regex("[-–−—]")]
    Minus,
    #[regex("[*·×⋅]")]
    Times,
    #[regex("[/÷]")]
    Over,
    #[token("!")]
    Factorial,
    #[regex("==|!=|<=|>=|[<>≠≤≥]")]
    Comparison,
    #[token("^")]
    Caret,
    #[regex("[∩&]")]
    Intersect,
    #[regex("[∪|]")]
    Unite,
    #[regex(r"[∖\\]")]
    Subtract,
    #[token("=")]
    Equals,
    #[token(",")]
    Comma,
    #[regex(r"\.\.\.?|…")]
    Dots,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenIndex,
    #[token("]")]
    CloseIndex,
    /// Text that a command takes as it stands, such as a file's name. The reader makes these.
    Raw,
    /// A character that means nothing here, or a quote or comment that is never closed.
    Stray,
}

impl Lexeme {
    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::QuotedName)
    }

    /// The bracket that closes this one, if it opens any.
    pub fn closer(self) -> Option<Self> {
        match self {
            Self::Open => Some(Self::Close),
            Self::OpenBrace => Some(Self::CloseBrace),
            Self::OpenIndex => Some(Self::CloseIndex),
            _ => None,
        }
    }

    pub fn opens(self) -> bool {
        self.closer().is_some()
    }

    pub fn closes(self) -> bool {
        matches!(self, Self::Close | Self::CloseBrace | Self::CloseIndex)
    }

    pub fn is_set_operator(self) -> bool {
        matches!(self, Self::Intersect | Self::Unite | Self::Subtract)
    }

    /// Whether a quote later on the line could still make this token another.
    pub fn awaits_quote(self, text: &str, span: Span) -> bool {
        let token = &text[span.range()];
        match self {
            Self::Stray => true,
            Self::QuotedName => text[span.end..].starts_with('`'),
            Self::Text => !token.ends_with(closers(token)[0]),
            _ => false,
        }
    }

    /// Whether a statement that ends in this must go on.
    pub fn wants_more(self) -> bool {
        use Lexeme::*;
        matches!(self, Plus | Minus | Times | Over | Caret | Equals | Comparison | Comma | Dots)
            || self.is_set_operator()
    }
}

/// The tokens of `text` from byte `from` on.
pub fn lexemes(text: &str, from: usize) -> impl Iterator<Item = (Lexeme, Span)> + '_ {
    let mut lexer = Lexeme::lexer(text);
    lexer.bump(from);
    lexer
        .spanned()
        .map(|(lexeme, at)| (lexeme.unwrap_or(Lexeme::Stray), Span { start: at.start, end: at.end }))
}

/// Every name in a text, as it is compared.
pub fn names(text: &str) -> impl Iterator<Item = Arc<str>> {
    lexemes(text, 0)
        .filter(|(lexeme, _)| lexeme.is_name())
        .map(|(lexeme, span)| name_of(lexeme, &text[span.range()]))
}

pub fn name_of(lexeme: Lexeme, spelt: &str) -> Arc<str> {
    match lexeme {
        Lexeme::QuotedName => normalize(&spelt[1..spelt.len() - 1].replace("``", "`")).into(),
        _ => normalize(spelt).into(),
    }
}

/// A command starts a statement, so it follows a line's end, a `;`, a comment or a pasted prompt.
fn colon(lexer: &mut Lexer<Lexeme>) -> Lexeme {
    let is_blank = |c: char| c != '\n' && (c.is_whitespace() || is_ignored(c));
    let before = lexer.source()[..lexer.span().start].trim_end_matches(is_blank);
    if !(before.is_empty() || before.ends_with(['\n', ';', '/', '>'])) {
        return Lexeme::Colon;
    }
    let rest = lexer.remainder();
    lexer.bump(if rest.starts_with('?') {
        1
    } else {
        rest.bytes().take_while(u8::is_ascii_alphabetic).count()
    });
    Lexeme::Command
}

fn name(lexer: &mut Lexer<Lexeme>) -> bool {
    let plain =
        lexer.remainder().bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    if lexer.slice().len() == 1 && lexer.remainder().as_bytes().get(plain).is_none_or(u8::is_ascii) {
        lexer.bump(plain);
        return true;
    }
    name_beyond_ascii(lexer)
}

#[inline(never)]
fn name_beyond_ascii(lexer: &mut Lexer<Lexeme>) -> bool {
    let starts = lexer.slice().starts_with(is_name_start);
    if starts {
        let rest = lexer.remainder();
        let goes_on = |c: char| is_name_char(c) || is_ignored(c) || ('₀'..='₉').contains(&c);
        lexer.bump(rest.find(|c| !goes_on(c)).unwrap_or(rest.len()));
    }
    starts
}

fn block_comment(lexer: &mut Lexer<Lexeme>) -> bool {
    let end = lexer.remainder().find("*/");
    lexer.bump(end.map_or(lexer.remainder().len(), |at| at + 2));
    end.is_some()
}

/// A string ends on its line, at the matching quote, so that it may hold quotes of another kind.
fn string(lexer: &mut Lexer<Lexeme>) -> bool {
    let rest = lexer.remainder();
    let end = closers(lexer.slice()).iter().find_map(|closers| {
        let (at, found) = rest.char_indices().find(|(_, c)| *c == '\n' || closers.contains(c))?;
        (found != '\n').then_some(at + found.len_utf8())
    });
    lexer.bump(end.or(rest.find('\n')).unwrap_or(rest.len()));
    end.is_some()
}

/// The quotes that match the one that starts a string, and those that will do where there is none.
fn closers(string: &str) -> [&'static [char]; 2] {
    match string.chars().next() {
        Some('"') => [&['"'], &['”', '“']],
        Some('“' | '”' | '„') => [&['”'], &['"', '“']],
        Some('\'') => [&['\''], &['’']],
        _ => [&['’'], &['\'']],
    }
}
