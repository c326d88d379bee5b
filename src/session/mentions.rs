//! Whether a statement has a word in it, which can be told without running it.

use crate::syntax::lexemes;

pub fn mentions_last_result(input: &str) -> bool {
    mentions(input, "_") || mentions(input, "ans")
}

pub fn mentions(input: &str, word: &str) -> bool {
    lexemes(input, 0).any(|(_, span)| input[span.range()].eq_ignore_ascii_case(word))
}
