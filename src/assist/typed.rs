//! What the reader makes of input that is still being typed.

use crate::builtins::LIBRARY;
use crate::lang::{Command, Scope};
use crate::syntax::{ArgumentShape, Lexeme, Reader, Span, lexemes};

pub type LexemeAt = (Lexeme, Span);

/// Returns the tokens of each statement. There are none where the reader would change the text's line ends.
pub fn statements(text: &str, scope: &Scope) -> Vec<Vec<LexemeAt>> {
    let mut reader = Reader::whole(text);
    let is_verbatim = reader.source().text() == text;
    std::iter::from_fn(|| reader.next(&LIBRARY.with(scope)).filter(|_| is_verbatim))
        .map(|clause| match clause.tokens[..] {
            // A chain of equations is read as one piece, but is typed as expressions are.
            [name, (Lexeme::Raw, chain)]
                if LIBRARY
                    .command_in(&text[name.1.range()])
                    .is_some_and(|row| row.shape == ArgumentShape::Chain) =>
            {
                let is_token = |(lexeme, _): &LexemeAt| {
                    !matches!(lexeme, Lexeme::LineEnd | Lexeme::Comment | Lexeme::BlockComment)
                };
                [name].into_iter().chain(lexemes(&text[..chain.end], chain.start).filter(is_token)).collect()
            }
            _ => clause.tokens,
        })
        .collect()
}

pub fn is_unfinished(text: &str, scope: &Scope) -> bool {
    let mut reader = Reader::default();
    reader.push(text);
    reader.push("\n");
    while reader.next(&LIBRARY.with(scope)).is_some() {}
    reader.is_unfinished()
}

/// Tells whether Enter starts a new line. One empty line is not enough to give up, because pasted statements hold them.
pub fn wants_another_line(text: &str, scope: &Scope) -> bool {
    !text.ends_with("\n\n") && is_unfinished(text, scope)
}

/// This is the statement that the text ends in.
pub struct Current<'a> {
    pub text: &'a str,
    pub tokens: Vec<LexemeAt>,
}

impl<'a> Current<'a> {
    /// Returns `None` in a comment, and between statements.
    pub fn of(text: &'a str, scope: &Scope) -> Option<Self> {
        let tokens = statements(text, scope).pop()?;
        text[tokens.last()?.1.end..].trim().is_empty().then_some(Self { text, tokens })
    }

    pub fn word(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn command(&self) -> Option<&'static Command> {
        let &(lexeme, span) = self.tokens.first()?;
        (lexeme == Lexeme::Command).then(|| LIBRARY.command(&self.word(span)[1..]))?
    }

    /// Returns the indexes of the brackets that are still open, outermost first.
    pub fn open_brackets(&self) -> Vec<usize> {
        let mut open = Vec::new();
        for (i, (lexeme, _)) in self.tokens.iter().enumerate() {
            match lexeme {
                Lexeme::Open | Lexeme::OpenBrace | Lexeme::OpenIndex => open.push(i),
                Lexeme::Close | Lexeme::CloseBrace | Lexeme::CloseIndex => drop(open.pop()),
                _ => {}
            }
        }
        open
    }
}
