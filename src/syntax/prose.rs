//! Mathematics between dollar signs, in a note or a description.

use super::lexer::{Lexeme, lexemes};
use super::parse::formula;
use super::transcribe::Transcriber;
use super::vocabulary::Vocabulary;
use crate::budget::Budget;
use crate::document::{Math, Piece};

/// What is not ekd's notation stays text, dollar signs and all.
pub fn prose(text: &str, words: &dyn Vocabulary, transcriber: Transcriber, budget: &Budget) -> Vec<Piece> {
    let dollars: Vec<usize> = text.match_indices('$').map(|(at, _)| at).collect();
    let (mut pieces, mut from) = (Vec::new(), 0);
    for pair in dollars.windows(2) {
        let (inside, after) = (&text[pair[0] + 1..pair[1]], &text[pair[1] + 1..]);
        // These are Pandoc's tests, by which two prices make no formula.
        let is_formula = inside.trim() == inside && !after.starts_with(|c: char| c.is_ascii_digit());
        if pair[0] >= from
            && is_formula
            && let Some(math) = equation(inside, words, transcriber, budget)
        {
            pieces.extend((from < pair[0]).then(|| text[from..pair[0]].into()));
            pieces.push(Piece::Math(math));
            from = pair[1] + 1;
        }
    }
    pieces.extend((from < text.len() || pieces.is_empty()).then(|| text[from..].into()));
    pieces
}

/// Lists of expressions, with `=` between them.
fn equation(text: &str, words: &dyn Vocabulary, transcriber: Transcriber, budget: &Budget) -> Option<Math> {
    let list = |side: &str| {
        let item = |item| Some(transcriber.syntax(&formula(item, words, budget)?));
        Some(Math::List(split(side, Lexeme::Comma).into_iter().map(item).collect::<Option<_>>()?))
    };
    Some(Math::equation(split(text, Lexeme::Equals).into_iter().map(list).collect::<Option<Vec<_>>>()?))
}

/// The parts between the separators that lie outside all brackets.
fn split(text: &str, separator: Lexeme) -> Vec<&str> {
    let (mut parts, mut from, mut depth) = (Vec::new(), 0, 0);
    for (lexeme, span) in lexemes(text, 0) {
        match lexeme {
            Lexeme::Open | Lexeme::OpenBrace | Lexeme::OpenIndex => depth += 1,
            Lexeme::Close | Lexeme::CloseBrace | Lexeme::CloseIndex => depth -= 1,
            _ if lexeme == separator && depth == 0 => {
                parts.push(&text[std::mem::replace(&mut from, span.end)..span.start]);
            }
            _ => {}
        }
    }
    parts.push(&text[from..]);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::NoNames;

    fn read(text: &str) -> String {
        let pieces = prose(text, &NoNames, Transcriber::PLAIN, &Budget::unlimited());
        let shown = |piece: &Piece| {
            if let Piece::Math(math) = piece { format!("<{math}>") } else { piece.text().into() }
        };
        pieces.iter().map(shown).collect()
    }

    #[test]
    fn only_the_notation_is_mathematics() {
        assert_eq!(
            read("So $(k-1)^n$ and $d a b = d b a$, $a,b$."),
            "So <(k - 1)^n> and <δ a b = δ b a>, <a, b>."
        );
        for text in
            ["It costs $5 or $6.", "$\\input{secret}$", "US$ and CA$", "$$", "$a // b$", "$:quit$", ""]
        {
            assert_eq!(read(text), text);
        }
        assert_eq!(read("$5 buys $k$ pens"), "$5 buys <k> pens");
    }
}
