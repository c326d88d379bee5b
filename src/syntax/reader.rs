//! Finds where each statement ends, in text that may still be arriving.

use std::sync::Arc;

use super::lexer::name_of;
use super::{ArgumentShape, Lexeme, Source, Span, Vocabulary, lexemes};

use crate::syntax::working::extent;

const USUAL_TOKENS: usize = 32;

/// The tokens of one statement, without comments and line ends.
#[derive(Debug, Default)]
pub struct Clause {
    pub tokens: Vec<(Lexeme, Span)>,
    pub span: Span,
    /// The comment that follows on its last line.
    pub comment: Option<Span>,
    /// Whether a definition ends on the line above, with no `;`.
    pub is_under_definition: bool,
}

impl Clause {
    pub(super) fn is_command(&self) -> bool {
        matches!(self.tokens.first(), Some((Lexeme::Command, _)))
    }

    /// The name, where this is `Name = …` or `Name(a, b) = …`.
    pub fn defines(&self) -> Option<Span> {
        (self.body().len() < self.tokens.len()).then(|| self.tokens[0].1)
    }

    /// The name and the parameters, where this is `Name(a, b) = …`.
    pub fn function_head(&self, text: &str) -> Option<(Arc<str>, Vec<Arc<str>>)> {
        let head = &self.tokens[..self.tokens.len() - self.body().len()];
        head.get(1).filter(|(lexeme, _)| *lexeme == Lexeme::Open)?;
        let names = head.iter().filter(|(lexeme, _)| lexeme.is_name());
        let mut names = names.map(|(lexeme, span)| name_of(*lexeme, &text[span.range()]));
        Some((names.next()?, names.collect()))
    }

    /// The tokens after the `=` of a definition, or else all.
    pub(super) fn body(&self) -> &[(Lexeme, Span)] {
        let head = match self.tokens.as_slice() {
            [(name, _), (Lexeme::Open, _), inner @ ..] if name.is_name() => {
                3 + inner.iter().take_while(|(lexeme, _)| is_in_parameters(*lexeme)).count()
            }
            _ => 1,
        };
        match self.tokens.get(head - 1..) {
            Some([(last, _), (Lexeme::Equals, _), body @ ..])
                if last.is_name() || (head > 1 && *last == Lexeme::Close) =>
            {
                body
            }
            _ => &self.tokens,
        }
    }

    pub fn comment_text<'a>(&self, text: &'a str) -> Option<&'a str> {
        let comment = &text[self.comment?.range()];
        let inner = comment.strip_prefix("/*").and_then(|rest| rest.strip_suffix("*/"));
        Some(inner.unwrap_or_else(|| comment.trim_start_matches(['/', '#'])).trim())
            .filter(|text| !text.is_empty())
    }
}

fn is_in_parameters(lexeme: Lexeme) -> bool {
    lexeme.is_name() || lexeme == Lexeme::Comma
}

#[derive(Debug, Default)]
pub struct Reader {
    source: Source,
    finished: bool,
    /// The next byte to read.
    at: usize,
    clause: Clause,
    open_brackets: usize,
    line: LineState,
    /// Whether the text so far stops in a command's chain of equations or statement, which has more to come.
    is_in_raw_text: bool,
    /// Whether the text is itself a command's statement. One within that ends with its line.
    is_within_command: bool,
}

/// What has come since the clause's last token.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
enum LineState {
    #[default]
    SameLine,
    /// A new line with nothing on it yet.
    Empty,
    /// A new line with only a comment on it.
    Commented,
}

/// More text must come before the next token is certain.
struct NeedsInput;

impl Reader {
    /// A reader of text that is all there.
    pub fn whole(text: &str) -> Self {
        let mut reader = Self::default();
        reader.push(text);
        reader.finish();
        reader
    }

    pub fn push(&mut self, text: &str) {
        self.source.push(text);
    }

    /// Says that no more text will come.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether the text so far stops inside brackets, after an operator or in a comment.
    pub fn is_unfinished(&self) -> bool {
        self.must_go_on()
            || self.is_in_raw_text
            || self.source.text()[self.at..].trim_start().starts_with("/*")
    }

    /// The next statement, or `None` where the text so far does not end one.
    pub fn next(&mut self, words: &dyn Vocabulary) -> Option<Clause> {
        self.read_to_end(words).ok()?;
        let is_under_definition = self.clause.defines().is_some()
            && self.line != LineState::SameLine
            && self.source.text()[self.at..].trim_start_matches([' ', '\t']).starts_with(|c| c != '\n');
        let fresh =
            Clause { tokens: Vec::with_capacity(USUAL_TOKENS), is_under_definition, ..Clause::default() };
        let mut clause = std::mem::replace(&mut self.clause, fresh);
        (self.open_brackets, self.line) = (0, LineState::SameLine);
        clause.span = clause.tokens.first()?.1.to(clause.tokens.last()?.1);
        Some(clause)
    }

    fn must_go_on(&self) -> bool {
        self.open_brackets > 0 || self.clause.tokens.last().is_some_and(|(last, _)| last.wants_more())
    }

    fn read_to_end(&mut self, words: &dyn Vocabulary) -> Result<(), NeedsInput> {
        while let Some((lexeme, span)) = self.peek(words)? {
            let started = !self.clause.tokens.is_empty();
            match lexeme {
                Lexeme::LineEnd => {
                    let ends = self.clause.is_command() || self.line == LineState::Empty;
                    if started && ends && !self.must_go_on() {
                        return Ok(());
                    }
                    self.line = LineState::Empty;
                }
                Lexeme::Comment | Lexeme::BlockComment if self.line == LineState::SameLine => {
                    self.clause.comment = Some(span);
                }
                Lexeme::Comment | Lexeme::BlockComment => self.line = LineState::Commented,
                Lexeme::Semicolon if started => return self.end_at_semicolon(span),
                Lexeme::Semicolon => {}
                Lexeme::Equals if let Some(name) = self.defined_name(words) => {
                    self.at = name.start;
                    self.clause.tokens.pop();
                    return Ok(());
                }
                Lexeme::Equals if let Some(head) = self.function_head() => {
                    self.at = self.clause.tokens[head].1.start;
                    self.clause.tokens.truncate(head);
                    return Ok(());
                }
                Lexeme::Command if self.open_brackets > 0 && span.range().len() == 1 => {
                    self.take(Lexeme::Colon, span)
                }
                Lexeme::Name
                    if (!started || self.line != LineState::SameLine)
                        && let Some(end) = self.source.prompt_at(span.start) =>
                {
                    if started && !self.must_go_on() {
                        return Ok(());
                    }
                    self.at = end;
                    continue;
                }
                _ if started && self.line != LineState::SameLine && !self.continues(lexeme, span) => {
                    return Ok(());
                }
                _ => self.take(lexeme, span),
            }
            self.at = span.end;
        }
        Ok(())
    }

    fn take(&mut self, lexeme: Lexeme, span: Span) {
        self.open_brackets =
            (self.open_brackets + usize::from(lexeme.opens())).saturating_sub(lexeme.closes().into());
        // A name on a new line may yet turn out to start a definition, which leaves the comment with this one.
        if !(lexeme.is_name() && self.line != LineState::SameLine) || self.clause.tokens.is_empty() {
            self.clause.comment = None;
        }
        self.clause.tokens.push((lexeme, span));
        self.line = LineState::SameLine;
    }

    /// The name before an `=` here, if that starts another statement. In `A B = C` it does not: that is one, and refused.
    fn defined_name(&self, words: &dyn Vocabulary) -> Option<Span> {
        let &[(first, start), .., (last, name)] = self.clause.tokens.as_slice() else { return None };
        if !last.is_name() {
            return None;
        }
        if self.open_brackets > 0 {
            return Some(name);
        }
        let text = self.source.text();
        let first_word = &text[start.range()];
        let (_, before) = self.clause.tokens[self.clause.tokens.len() - 2];
        let is_expression = first != Lexeme::Text
            && self.clause.defines().is_none()
            && (!crate::notation::is_keyword(first_word) || words.is_defined(first_word));
        let is_equation = is_expression && !text[before.end..name.start].contains('\n');
        (!self.clause.is_command() && !is_equation).then_some(name)
    }

    /// Which token starts `Name(a, b)`, where that is all of a later line so far.
    fn function_head(&self) -> Option<usize> {
        let [before @ .., (Lexeme::Close, _)] = self.clause.tokens.as_slice() else { return None };
        let open = before.iter().rposition(|(lexeme, _)| !is_in_parameters(*lexeme))?;
        let [.., (_, earlier), (name, at), (Lexeme::Open, _)] = before[..=open] else { return None };
        (name.is_name() && self.source.text()[earlier.end..at.start].contains('\n')).then(|| open - 1)
    }

    /// Whether the first token on a later line belongs to the clause.
    fn continues(&self, lexeme: Lexeme, span: Span) -> bool {
        let word = &self.source.text()[span.range()];
        let is_keyword = crate::notation::is_keyword(word);
        let indented =
            || self.source.indent_at(span.start) > self.source.indent_at(self.clause.tokens[0].1.start);
        match lexeme {
            Lexeme::Command => false,
            _ if self.must_go_on() => true,
            _ if matches!(self.clause.tokens.as_slice(), [(Lexeme::Text, _)]) => false,
            Lexeme::Times | Lexeme::Plus => true,
            _ => !is_keyword && indented(),
        }
    }

    /// Takes the comment after the `;` if it has begun to arrive, but never waits to see whether one does.
    fn end_at_semicolon(&mut self, semicolon: Span) -> Result<(), NeedsInput> {
        if let Some((Lexeme::Comment | Lexeme::BlockComment, _)) =
            lexemes(self.source.text(), semicolon.end).next()
        {
            self.clause.comment = self.lexeme_at(semicolon.end)?.map(|(_, comment)| comment);
        }
        self.at = semicolon.end;
        Ok(())
    }

    #[inline]
    fn peek(&mut self, words: &dyn Vocabulary) -> Result<Option<(Lexeme, Span)>, NeedsInput> {
        let text = self.source.text();
        let shape = match self.clause.tokens.as_slice() {
            [(Lexeme::Command, name)] => words.shape(&text[name.start + 1..name.end]),
            [(Lexeme::Command, _), .., (_, option), (Lexeme::Equals, _)]
                if text[option.range()].eq_ignore_ascii_case("to") =>
            {
                ArgumentShape::FileFirst
            }
            _ => ArgumentShape::Expressions,
        };
        let next = self.lexeme_at(self.at)?;
        match (shape, next) {
            (ArgumentShape::Chain, Some((Lexeme::Text, span))) if !text[span.range()].contains('=') => {
                Ok(next)
            }
            (ArgumentShape::Chain, _) => {
                let chain = extent(&self.source, self.at);
                self.is_in_raw_text = chain.is_open && !self.finished;
                let start = chain.end - text[self.at..chain.end].trim_start().len();
                match start < chain.end {
                    _ if !(chain.is_certain || self.finished) => Err(NeedsInput),
                    true => Ok(Some((Lexeme::Raw, Span { start, end: chain.end }))),
                    false => Ok(next),
                }
            }
            (ArgumentShape::Expressions, _)
            | (_, None | Some((Lexeme::LineEnd, _)))
            | (ArgumentShape::FileFirst, Some((Lexeme::Text | Lexeme::Semicolon | Lexeme::Comma, _)))
            | (ArgumentShape::FileFirst, Some((Lexeme::Comment, _))) => Ok(next),
            (ArgumentShape::Statement, Some((_, first))) if !self.is_within_command => {
                let raw = self.raw_statement(first.start, words);
                self.is_in_raw_text = raw.is_err();
                raw.map(|span| Some((Lexeme::Raw, span)))
            }
            (_, Some((_, first))) => self.raw(first.start, shape).map(|span| Some((Lexeme::Raw, span))),
        }
    }

    #[inline(always)]
    fn lexeme_at(&self, at: usize) -> Result<Option<(Lexeme, Span)>, NeedsInput> {
        let text = self.source.text();
        let next = lexemes(text, at).next();
        let certain = match next {
            _ if self.finished => true,
            Some((Lexeme::LineEnd | Lexeme::Semicolon, _)) => true,
            Some((lexeme, span)) if lexeme.awaits_quote(text, span) => text[span.end..].contains('\n'),
            // After a point, a number may go on.
            Some((_, span)) => !matches!(&text[span.end..], "" | "."),
            None => false,
        };
        if certain { Ok(next) } else { Err(NeedsInput) }
    }

    /// Returns the lines from `start` on, up to the first that leaves no statement unfinished. A number may come first.
    fn raw_statement(&self, start: usize, words: &dyn Vocabulary) -> Result<Span, NeedsInput> {
        let rest = &self.source.text()[start..];
        let statement = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
        let mut inner = Self { is_within_command: true, ..Self::default() };
        let mut length = rest.len() - statement.len();
        for line in statement.split_inclusive('\n') {
            length += line.len();
            inner.push(line);
            while inner.next(words).is_some() {}
            if line.ends_with('\n') && !inner.is_unfinished() {
                return Ok(Span { start, end: start + rest[..length].trim_end().len() });
            }
        }
        if self.finished { Ok(Span { start, end: start + rest.trim_end().len() }) } else { Err(NeedsInput) }
    }

    fn raw(&self, start: usize, shape: ArgumentShape) -> Result<Span, NeedsInput> {
        let rest = &self.source.text()[start..];
        let end = rest.find(|c| c == '\n' || (shape == ArgumentShape::FileFirst && matches!(c, ',' | ';')));
        let mut raw = &rest[..end.or(self.finished.then_some(rest.len())).ok_or(NeedsInput)?];
        if shape == ArgumentShape::FileFirst {
            raw = [" //", " #"].iter().fold(raw, |raw, comment| raw.split(comment).next().unwrap_or(raw));
        }
        Ok(Span { start, end: start + raw.trim_end().len() })
    }
}
