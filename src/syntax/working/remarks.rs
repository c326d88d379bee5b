//! Tells which tokens of a sentence give a reason or a reference, and so claim nothing about the answer.

use crate::notation::WIDE_GAP;
use crate::syntax::lexer::Lexeme;
use crate::syntax::paper::Token;

/// These start a reason that runs to a comma.
const REASONS: &str = "as because check if since when where";
/// These start one that ends at a verb too.
const PREPOSITIONS: &str = "at by for from using with";
const VERBS: &str = "are find get gives have is obtain";
/// These start one that runs to the end of the row.
const COMMENTS: &str = "# // /* % <- ← --";
/// These end any reason.
const CONCLUSIONS: &str =
    "actually answer but correction hence instead no oops so sorry therefore thus ⇒ ⟹ ∴ =>";
/// A number after one of these is a size or a reference.
const REFERENCES: &str = "between equation exercise in lecture lemma line of on page part question rule step theorem vertex vertices";

#[derive(Clone, Copy, PartialEq)]
enum Remark {
    Reference,
    Phrase,
    Reason,
    Comment,
    Bracket,
}

pub fn is_among(list: &str, token: &Token) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(token.text()))
}

/// Tells for each token whether it is in a remark. `is_formula` says which tokens are mathematics.
pub fn remarks(tokens: &[Token], is_formula: impl Fn(usize) -> bool) -> Vec<bool> {
    let mut remark = None;
    let next = |(at, token): (usize, &Token)| {
        let follows_formula = at > 0 && is_formula(at - 1);
        let joins_formulas = follows_formula && at + 1 < tokens.len() && is_formula(at + 1);
        remark = match remark {
            _ if !is_formula(at) && is_among(CONCLUSIONS, token) => None,
            Some(Remark::Bracket) if !is_formula(at) && token.lexeme.closes() => None,
            Some(Remark::Bracket | Remark::Comment) => remark,
            _ if token.gap >= WIDE_GAP && token.lexeme != Lexeme::Equals && follows_formula => {
                Some(Remark::Comment)
            }
            _ if is_formula(at) => remark,
            _ if token.lexeme.opens() => Some(Remark::Bracket),
            _ if is_among(COMMENTS, token) => Some(Remark::Comment),
            _ if is_among(REASONS, token) => Some(Remark::Reason),
            _ if joins_formulas && is_among(", and or", token) => remark,
            _ if is_among(", ; .", token) => None,
            Some(Remark::Reason) => remark,
            _ if is_among(PREPOSITIONS, token) => Some(Remark::Phrase),
            Some(Remark::Phrase) if !is_among(VERBS, token) => remark,
            _ => is_among(REFERENCES, token).then_some(Remark::Reference),
        };
        remark.is_some()
    };
    tokens.iter().enumerate().map(next).collect()
}
