//! What counts as a name, and how one is written.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

pub fn is_name_start(c: char) -> bool {
    c == '_' || (c != 'δ' && unicode_ident::is_xid_start(c))
}

pub fn is_name_char(c: char) -> bool {
    c != '·' && unicode_ident::is_xid_continue(c)
}

/// Characters with no width, which editors and web pages slip into text.
pub fn is_ignored(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

/// The one spelling by which names are compared.
pub fn normalize(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        return name.into();
    }
    let plain = |c: char| match c {
        '₀'..='₉' => char::from_digit(c as u32 - '₀' as u32, 10).unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    name.chars().filter(|&c| !is_ignored(c)).map(plain).nfc().collect::<String>().into()
}

/// The start of a text that may be too long to quote in a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    let end = text.char_indices().enumerate().find(|&(i, (_, c))| i == 60 || c == '\n');
    end.map_or(text.into(), |(_, (at, _))| format!("{}…", &text[..at]).into())
}

/// 7 for `σ7` or `s7`.
pub fn sigma_number(name: &str) -> Option<u64> {
    let digits = name.strip_prefix(['σ', 's'])?;
    digits.bytes().all(|b| b.is_ascii_digit()).then(|| digits.parse().ok())?
}

/// The words that begin a statement, unless they are defined.
pub const KEYWORDS: [&str; 3] = ["Print", "Values", "Symbols"];

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// The words that stand between two operands on paper.
const INFIX_WORDS: [&str; 18] = [
    "and", "or", "xor", "nand", "nor", "implies", "iff", "then", "else", "is", "equals", "mod", "div",
    "plus", "minus", "times", "over", "choose",
];
/// The words that stand before one.
const PREFIX_WORDS: [&str; 3] = ["not", "if", "abs"];

pub fn is_infix_word(word: &str) -> bool {
    INFIX_WORDS.iter().any(|infix| word.eq_ignore_ascii_case(infix))
}

/// Whether a word is an operator on paper. Before an operand it is refused, and never taken for a variable.
pub fn is_operator_word(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && (is_infix_word(word) || PREFIX_WORDS.iter().any(|prefix| word.eq_ignore_ascii_case(prefix)))
}

/// Whether a name is one letter, perhaps with a number, so that it cannot be several names run together.
pub fn is_short(name: &str) -> bool {
    name.chars().skip(1).all(|c| c.is_ascii_digit())
}

pub fn back_quoted(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

/// The name as it must be typed: in back quotes where it would otherwise read as something else.
pub fn quote_if_needed(name: &str) -> Cow<'_, str> {
    let mut chars = name.chars();
    let reserved = name == "_"
        || (name.len() > 1
            && (["delta", "ans"].iter().any(|word| name.eq_ignore_ascii_case(word))
                || is_keyword(name)
                || (name.starts_with(char::is_lowercase) && is_operator_word(name))));
    let plain = chars.next().is_some_and(is_name_start) && chars.all(is_name_char);
    if plain && !reserved && sigma_number(name).is_none() { name.into() } else { back_quoted(name).into() }
}
