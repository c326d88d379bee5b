//! One side of an equation, as it was written.

use super::doubt::Doubt;
use super::tokens::{Token, spelt};
use crate::document::Label;
use crate::notation::is_operator_word;
use crate::syntax::lexer::Lexeme;

#[derive(Clone)]
pub struct Phrase {
    pub tokens: Vec<Token>,
    /// This is its first token, or the `=` beside it if it has none.
    pub place: Token,
    /// So many of its brackets are open.
    pub depth: usize,
    /// Each doubt has the token that raises it.
    pub doubts: Vec<(Doubt, Token)>,
}

impl Phrase {
    pub fn at(place: &Token) -> Self {
        Self { tokens: Vec::new(), place: place.clone(), depth: 0, doubts: Vec::new() }
    }

    /// There must be at least one token.
    pub fn of(tokens: &[Token]) -> Self {
        Self { tokens: tokens.to_vec(), ..Self::at(&tokens[0]) }
    }

    pub fn push(&mut self, token: Token) {
        if self.tokens.is_empty() {
            self.place = token.clone();
        }
        self.depth =
            (self.depth + usize::from(token.lexeme.opens())).saturating_sub(token.lexeme.closes().into());
        self.tokens.push(token);
    }

    pub fn append(&mut self, more: Self) {
        for token in more.tokens {
            self.push(token);
        }
        self.doubts.extend(more.doubts);
    }

    pub fn doubt(&mut self, doubt: Doubt, cause: &Token) {
        self.doubts.push((doubt, cause.clone()));
    }

    pub fn line(&self) -> usize {
        self.place.row.number
    }

    pub fn label(&self) -> Label {
        self.place.label(self.tokens.last().unwrap_or(&self.place))
    }

    pub fn text(&self) -> String {
        spelt(&self.tokens)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.tokens.iter().any(|token| token.is(name))
    }

    /// Tells whether it holds only numbers and signs.
    pub fn is_numeric(&self) -> bool {
        self.tokens.iter().all(|token| !token.lexeme.is_name() && token.lexeme != Lexeme::Delta)
    }

    /// Tells whether there is more to it than numbers and names, as there is not to a date or a title.
    pub fn is_algebra(&self) -> bool {
        let is_sign = |token: &Token| {
            matches!(
                token.lexeme,
                Lexeme::Delta | Lexeme::Equals | Lexeme::Caret | Lexeme::Comparison | Lexeme::Times
            ) || ["k", "d", "delta"].contains(&token.text())
        };
        let is_call = |pair: &[Token]| pair[0].lexeme.is_name() && pair[1].lexeme.opens() && pair[1].gap == 0;
        self.tokens.iter().any(is_sign) || self.tokens.windows(2).any(is_call)
    }

    /// Tells whether it is a number, perhaps before a word of one letter, as in "27 I think".
    pub fn is_count(&self) -> bool {
        self.is_numeric() || (self.place.lexeme == Lexeme::Int && !self.is_algebra())
    }

    /// Tells whether it is algebra with an operation in it, and so more than `k` or a condition.
    pub fn is_worked(&self) -> bool {
        let is_comparison = |token: &Token| token.lexeme == Lexeme::Comparison;
        self.is_algebra() && self.tokens.len() > 1 && !self.tokens.iter().any(is_comparison)
    }

    /// Tells whether a word such as "times" stands before it.
    pub fn follows_operator_word(&self) -> bool {
        let is_before = |cause: &Token| cause.span.end <= self.place.span.start;
        self.doubts.iter().any(|(_, cause)| is_before(cause) && is_operator_word(cause.text()))
    }

    /// Tells whether a name stands in it on the line, and not only in a subscript.
    pub fn has_operand(&self, name: &str) -> bool {
        self.tokens.iter().any(|token| token.is(name) && token.gap > 0)
    }

    /// Tells whether the two are the same but for spaces.
    pub fn reads_as(&self, other: &Self) -> bool {
        !self.tokens.is_empty()
            && self.tokens.iter().map(Token::text).eq(other.tokens.iter().map(Token::text))
    }
}
