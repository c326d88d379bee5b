//! Tells a formula from the words before it and the reason after it.
//!
//! A name that is not defined may as well be a misspelt factor, so one is dropped only where it is plainly English.

use rustc_hash::FxHashSet;

use crate::derive::Rule;
use crate::notation::{normalize, sigma_number};
use crate::syntax::lexer::Lexeme;
use crate::syntax::span::Span;
use crate::syntax::vocabulary::Vocabulary;

pub type Token = (Lexeme, Span);

/// With the first word of each rule's name, these are the words that start a reason or lead to a formula.
const COMMON: &str = "after again also an and answer apply are as at because but by check claim compute consider \
    done each find finally first follows for from get gives given have hence here if in is it let lhs next no now of \
    on or our prove qed read result rule see show since so solution start take that then therefore this thus to \
    try using via we when where which with";
const STEMS: &str = "absorb cancel collect combin contract delet distribut expand expans factor merg multipl \
    rearrang regroup simplif substitut";
/// What may stand among the words before a formula, or between a formula and its reason.
const PUNCTUATION: [&str; 16] =
    [".", ",", ":", "'", "’", "?", "…", "...", "=>", "⇒", "⟹", "→", "∴", "←", "<", "%"];
/// A gap of so many spaces sets a reason apart.
const WIDE: usize = 3;

pub fn is_common(word: &str) -> bool {
    let word = word.to_lowercase();
    let rules = Rule::ALL.iter().filter_map(|rule| rule.name().split(' ').next());
    COMMON.split_whitespace().chain(rules).any(|known| known.eq_ignore_ascii_case(&word))
        || STEMS.split_whitespace().any(|stem| word.starts_with(stem))
}

pub fn has_equals(tokens: &[Token]) -> bool {
    tokens.iter().any(|(lexeme, _)| *lexeme == Lexeme::Equals)
}

/// The brackets that are open after a token.
pub fn depth_after(depth: usize, (lexeme, _): &Token) -> usize {
    match lexeme {
        Lexeme::Open | Lexeme::OpenBrace | Lexeme::OpenIndex => depth + 1,
        Lexeme::Close | Lexeme::CloseBrace | Lexeme::CloseIndex => depth.saturating_sub(1),
        Lexeme::Equals => 0,
        _ => depth,
    }
}

pub struct Words<'a> {
    text: &'a str,
    vocabulary: &'a dyn Vocabulary,
    /// The names that the text itself has defined so far.
    defined: FxHashSet<&'a str>,
    /// The name before the `=` of the passage that is being read, which the next row may use.
    pub pending: Option<&'a str>,
}

/// A formula, and the words after it.
pub struct Reasoned<'t> {
    pub formula: &'t [Token],
    pub reason: &'t [Token],
    /// Whether the two read as one sentence.
    pub is_run_on: bool,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, vocabulary: &'a dyn Vocabulary) -> Self {
        Self { text, vocabulary, defined: FxHashSet::default(), pending: None }
    }

    pub fn spelt(&self, (_, span): &Token) -> &'a str {
        &self.text[span.range()]
    }

    pub fn define(&mut self, name: &Token) {
        self.defined.insert(self.spelt(name));
    }

    pub fn is_defined(&self, name: &Token) -> bool {
        let name = self.spelt(name);
        self.pending == Some(name)
            || self.defined.contains(name)
            || self.vocabulary.is_defined(&normalize(name.trim_matches('`')))
    }

    pub fn is_function(&self, name: &Token) -> bool {
        name.0 == Lexeme::Name && self.vocabulary.function(self.spelt(name)).is_some()
    }

    fn is_delta(&self, tokens: &[Token]) -> bool {
        match tokens {
            [(Lexeme::Delta, _), ..] => true,
            [name @ (Lexeme::Name, _), (next, _), ..] => {
                let name = self.spelt(name);
                (name == "d" || name.eq_ignore_ascii_case("delta"))
                    && (next.is_name() || *next == Lexeme::Open)
            }
            _ => false,
        }
    }

    /// Whether the first token is a name that means nothing as a factor.
    pub fn is_free(&self, tokens: &[Token]) -> bool {
        let [name @ (Lexeme::Name, _), rest @ ..] = tokens else { return false };
        let is_called = matches!(rest, [(Lexeme::Open, _), ..]) && self.is_function(name);
        !["k", "_", "ans"].contains(&self.spelt(name))
            && sigma_number(&normalize(self.spelt(name))).is_none()
            && !(is_called || self.is_defined(name) || self.is_delta(tokens))
    }

    /// Whether the first token is free, and spelt as a word is.
    pub fn is_word(&self, tokens: &[Token]) -> bool {
        let is_called =
            matches!(tokens, [(_, name), (Lexeme::Open, bracket), ..] if name.end == bracket.start);
        self.is_free(tokens) && !is_called && {
            let word = self.spelt(&tokens[0]);
            word.chars().nth(1).is_some() && word.chars().all(char::is_alphabetic)
        }
    }

    fn is_common_word(&self, tokens: &[Token]) -> bool {
        self.is_word(tokens) && is_common(self.spelt(&tokens[0]))
    }

    pub fn starts_sentence(&self, tokens: &[Token]) -> bool {
        self.is_common_word(tokens) || (self.is_free(tokens) && self.is_word(&tokens[1..]))
    }

    /// Whether a word says what is counted, as in "6 ways". One that starts with d may be a δ that lost its spaces.
    fn is_unit(&self, word: &Token) -> bool {
        let word = self.spelt(word);
        word.len() > 3
            && word.ends_with('s')
            && !word.starts_with('d')
            && word.chars().all(char::is_lowercase)
    }

    fn is_punctuation(&self, token: &Token) -> bool {
        PUNCTUATION.contains(&self.spelt(token))
    }

    /// Whether there is more to it than numbers and names, as there is not to a date or a title.
    pub fn is_mathematics(&self, tokens: &[Token]) -> bool {
        (0..tokens.len()).any(|i| {
            let is_call = self.is_function(&tokens[i]) && !self.is_free(&tokens[i..]);
            let is_equality = tokens[i].0 == Lexeme::Comparison && self.spelt(&tokens[i]) == "==";
            is_call || is_equality || self.is_delta(&tokens[i..]) || self.spelt(&tokens[i]) == "k"
        })
    }

    /// Whether each `=` only says what a letter stands for, as in "where a = b" and "at k = 3".
    pub fn only_sets_letters(&self, tokens: &[Token]) -> bool {
        let sets_a_letter = |at: usize| {
            let Some(name @ (Lexeme::Name, _)) = tokens[..at].last() else { return false };
            let is_alone = at < 2 || !tokens[at - 2].0.wants_more() || tokens[at - 2].0 == Lexeme::Equals;
            let is_listed = at >= 2 && tokens[at - 2].0 == Lexeme::Comma;
            let is_letter = !self.is_word(&[*name]) || self.spelt(name).starts_with(char::is_uppercase);
            let [(Lexeme::Name | Lexeme::Int, _), rest @ ..] = &tokens[at + 1..] else { return false };
            let ends = rest.first().is_none_or(|next| next.0 == Lexeme::Equals || self.is_punctuation(next));
            let is_operand = (at.saturating_sub(3)..at).any(|i| self.is_delta(&tokens[i..]));
            (is_alone || is_listed)
                && is_letter
                && !is_operand
                && !self.is_defined(name)
                && (ends || self.is_word(rest))
        };
        (0..tokens.len()).filter(|&at| tokens[at].0 == Lexeme::Equals).all(sets_a_letter)
    }

    /// The spaces before a token.
    fn gap(&self, tokens: &[Token], at: usize) -> usize {
        let between =
            at.checked_sub(1).map_or("", |before| &self.text[tokens[before].1.end..tokens[at].1.start]);
        between.chars().map(|c| if c == '\t' { WIDE } else { 1 }).sum()
    }

    /// The tokens without any reason in brackets, such as `(merge)`, and without an equation's number.
    pub fn without_asides(&self, tokens: &[Token]) -> Vec<Token> {
        let (mut kept, mut at) = (Vec::<Token>::new(), 0);
        while let Some(token) = tokens.get(at) {
            let inside = &tokens[at + 1..];
            let holds_arguments = kept.last().is_some_and(|last| {
                last.0 == Lexeme::Open || self.is_function(last) || self.is_delta(&[*last, *token])
            });
            let is_set_apart = self.gap(tokens, at) >= WIDE;
            let is_number = matches!(inside, [(Lexeme::Int | Lexeme::Times, _), (Lexeme::Close, _)]);
            let is_reason =
                self.starts_sentence(inside) || (is_set_apart && (is_number || self.is_word(inside)));
            if token.0 == Lexeme::Open && !holds_arguments && is_reason {
                let mut depth = 1;
                let closes = |token: &Token| {
                    depth = if token.0 == Lexeme::Equals { depth } else { depth_after(depth, token) };
                    depth == 0
                };
                if let Some(length) = inside.iter().position(closes) {
                    at += length + 2;
                    continue;
                }
                return [&kept, &tokens[at..]].concat();
            }
            kept.push(*token);
            at += 1;
        }
        kept
    }

    /// Where the formula starts after the words that lead to it. `None` where no formula plainly does.
    pub fn lead_in(&self, tokens: &[Token]) -> Option<usize> {
        let left = tokens.iter().position(|(lexeme, _)| *lexeme == Lexeme::Equals).unwrap_or(tokens.len());
        // The colon of a binder lies in brackets, where it is no stray mark.
        let ends_words = |token: &Token| token.0 == Lexeme::Stray && self.spelt(token) == ":";
        let colon = tokens[..left.min(tokens.len().saturating_sub(1))].iter().rposition(ends_words);
        let from = colon.map_or(0, |colon| colon + 1);
        let leads = |&at: &usize| {
            let is_dash =
                tokens[at].0 == Lexeme::Minus && at > from && at + 1 < left && self.gap(tokens, at + 1) > 0;
            let is_count = tokens[at].0 == Lexeme::Int && self.is_common_word(&tokens[at + 1..]);
            let is_name = self.is_free(&tokens[at..]) && (at + 1 < left || left == tokens.len());
            let is_called =
                at + 1 < left && tokens[at + 1].0 == Lexeme::Open && self.gap(tokens, at + 1) == 0;
            is_dash || is_count || (is_name && !is_called) || self.is_punctuation(&tokens[at])
        };
        let start = from + (from..left).take_while(leads).count();
        let first = tokens.get(start).filter(|_| start < left)?;
        let words = (from..start).filter(|&at| tokens[at].0 == Lexeme::Name);
        let Some(last) = words.clone().next_back() else { return Some(start) };
        let is_english = words.clone().any(|at| self.is_common_word(&tokens[at..])) || words.count() >= 3;
        let is_lower =
            self.is_word(&tokens[last..]) && self.spelt(&tokens[last]).starts_with(char::is_lowercase);
        let ends =
            is_lower || self.is_common_word(&tokens[last..]) || self.is_punctuation(&tokens[start - 1]);
        (is_english && ends && (first.0 == Lexeme::Minus || !first.0.wants_more())).then_some(start)
    }

    /// `depth` is how many brackets are open where the tokens start.
    pub fn reasoned<'t>(&self, tokens: &'t [Token], mut depth: usize) -> Reasoned<'t> {
        let (mut operands, mut cut) = (None, tokens.len());
        for (at, token) in tokens.iter().enumerate() {
            let (rest, gap) = (&tokens[at..], self.gap(tokens, at));
            let is_reason = match operands {
                _ if depth > 0 || at == 0 => false,
                None if self.starts_sentence(rest) => true,
                None => {
                    self.is_word(rest)
                        && (gap >= 2 || (self.is_unit(token) && !tokens[at - 1].0.wants_more()))
                }
                // A δ takes every name after it, and its variables may be words too.
                Some(0 | 1) => false,
                Some(_) if gap >= WIDE => self.is_word(rest) || self.starts_sentence(rest),
                Some(_) => {
                    self.is_common_word(rest)
                        && (gap > 1
                            || self.is_common_word(&rest[1..])
                            || self.spelt(token).starts_with(char::is_lowercase))
                }
            };
            if is_reason {
                cut = at;
                break;
            }
            operands = match operands {
                _ if self.is_delta(rest) && !matches!(operands, Some(0 | 1)) => Some(0),
                Some(count) if token.0.is_name() => Some(count + 1),
                _ => None,
            };
            depth = depth_after(depth, token);
        }
        let parts = |token: &Token| {
            let is_dash = cut < tokens.len() && matches!(token.0, Lexeme::Minus | Lexeme::Unite);
            depth == 0 && (is_dash || self.is_punctuation(token) || self.spelt(token) == ">")
        };
        let end = cut - tokens[..cut].iter().rev().take_while(|token| parts(token)).count();
        let is_run_on = end == cut && cut < tokens.len() && self.gap(tokens, cut) < 2;
        Reasoned { formula: &tokens[..end], reason: &tokens[cut..], is_run_on }
    }
}
