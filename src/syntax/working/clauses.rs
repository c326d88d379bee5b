//! Tells the formulas of a row from the words around them.
//!
//! A word is a name of two or more letters that means nothing where it stands. Words that run into a formula may be
//! part of it, as "times" is, so the formula is in doubt unless a joining word stands between.

use super::remarks::{is_among, remarks};
use crate::notation::{WIDE_GAP, is_operator_word};
use crate::syntax::lexer::Lexeme;
use crate::syntax::paper::{Doubt, Phrase, Token};
use crate::syntax::vocabulary::Vocabulary;

/// A formula may follow these words.
const LEADS: &str = "also and are as because conclude find get gives have hence if is let now obtain since so that then therefore thus when where";
/// A reason may start with these.
const REASONS: &str = "and as at because by for from if qed since so using when where which with";
/// These give a number, change one or take one back.
const REVISIONS: &str = "zero none one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety \
    double half halve triple twice disregard ignore incorrect oops scratch wrong";
const PUNCTUATION: &str =
    ", ; : ? ! . => <=> -> <- -- ⇒ ⟹ ⇔ ⟺ → ← ∴ ≈ ✓ ✔ ∎ □ ■ ◻ \" “ ” „ ' ‘ ’ # // /* */ %";
/// In brackets, a shorter word on its own may be a factor that is misspelt.
const SHORTEST_REASON: usize = 4;

/// The role of a token depends on no other that is further from it than this.
const REACH: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Formula,
    Link,
    Word,
    /// Punctuation parts what stands before it from what follows.
    Stop,
}

/// A clause is the mathematics between two stops or words: one formula, or several with `=` between them.
pub struct Clause {
    /// The first is empty where the clause starts with `=`, and so is the last where it ends with one.
    pub sides: Vec<Phrase>,
    /// Words that lead straight to its first `=` say what it works out, as in "number of colourings = …".
    pub heading: Option<Phrase>,
    /// Whether nothing stands before it in its row.
    pub is_first: bool,
    /// Whether it follows a stop or a leading word, or starts its row.
    pub is_introduced: bool,
    /// Whether a stop or the end of the row follows it.
    pub is_closed: bool,
    /// Whether it is part of a reason or a reference.
    pub is_remark: bool,
}

/// A sentence is what one row says.
pub struct Sentence {
    pub clauses: Vec<Clause>,
    /// Whether the words after its last formula state a number or revise one, as "so there are nine" does.
    pub ends_in_revision: bool,
}

/// `depth` is the number of brackets that the row above has left open.
pub fn sentence(tokens: &[Token], depth: usize, words: &dyn Vocabulary) -> Sentence {
    let roles =
        Classifier { tokens, words, roles: Vec::new(), depth, operands: None, compares: false }.roles();
    let is_mathematics = |at: usize| matches!(roles[at], Role::Formula | Role::Link);
    let remarks = remarks(tokens, is_mathematics);
    let mut clauses = Vec::new();
    let mut start = 0;
    while let Some(first) = (start..tokens.len()).find(|&at| is_mathematics(at)) {
        let goes_on = |at: usize| is_mathematics(at) && !is_parted(tokens, &roles, at);
        start = (first + 1..tokens.len()).find(|&at| !goes_on(at)).unwrap_or(tokens.len());
        clauses.push(clause(tokens, &roles, first..start, remarks[first]));
    }
    let ends_in_revision = (start..tokens.len()).any(|at| !remarks[at] && is_revision(tokens, &roles, at));
    Sentence { clauses, ends_in_revision }
}

/// Tells whether a word that revises starts the row, or follows a stop or a leading word.
fn is_revision(tokens: &[Token], roles: &[Role], at: usize) -> bool {
    let is_led = at == 0 || roles[at - 1] == Role::Stop || is_among(LEADS, &tokens[at - 1]);
    is_led && is_among(REVISIONS, &tokens[at])
}

/// Tells whether a wide gap before a token parts two things, as it does before another equation or a remark.
fn is_parted(tokens: &[Token], roles: &[Role], at: usize) -> bool {
    tokens[at].gap >= WIDE_GAP
        && tokens[at - 1].ends_operand()
        && tokens[at].starts_operand()
        && roles[at..].iter().take(REACH).any(|role| matches!(role, Role::Link | Role::Word))
}

fn clause(tokens: &[Token], roles: &[Role], range: std::ops::Range<usize>, is_remark: bool) -> Clause {
    let mut sides = vec![Phrase::at(&tokens[range.start])];
    for at in range.clone() {
        match sides.last_mut() {
            Some(side) if roles[at] == Role::Formula => side.push(tokens[at].clone()),
            _ => sides.push(Phrase::at(&tokens[at])),
        }
    }
    let earliest = range.start.saturating_sub(REACH);
    let sentence = (earliest..range.start).rfind(|&at| matches!(roles[at], Role::Stop | Role::Link));
    let opening = sentence.map_or(earliest, |stop| stop + 1);
    let before = &tokens[opening..range.start];
    let is_set_apart = tokens[range.start].gap >= WIDE_GAP && roles[range.start] == Role::Formula;
    let follows_word = !before.is_empty() && roles[range.start - 1] == Role::Word;
    let is_introduced =
        before.last().is_none_or(|last| is_among(LEADS, last)) || (is_set_apart && follows_word);
    let mut heading = None;
    if !is_introduced {
        let starts_in_words =
            roles[opening] == Role::Word && sentence.is_none_or(|at| roles[at] == Role::Stop);
        let last = &before[before.len() - 1];
        let is_phrase = before.len() > 1 || last.text().starts_with(char::is_uppercase);
        match &mut sides[0] {
            side if side.tokens.is_empty() && starts_in_words => heading = Some(Phrase::of(before)),
            side if side.tokens.is_empty() => *side = Phrase::of(before),
            side if !follows_word => side.doubt(Doubt::Gap, last),
            side if is_operator_word(last.text()) || !is_phrase => side.doubt(Doubt::Word, last),
            side => side.doubt(Doubt::WordsBefore, last),
        }
    }
    let is_closed = roles.get(range.end).is_none_or(|role| *role == Role::Stop);
    if let Some(side) = sides.last_mut().filter(|_| !is_closed) {
        doubt_after(side, &tokens[range.end..], &roles[range.end..]);
    }
    Clause { sides, heading, is_first: range.start == 0, is_introduced, is_closed, is_remark }
}

/// Puts a formula in doubt where the `rest` of its row may be more of it.
fn doubt_after(side: &mut Phrase, rest: &[Token], roles: &[Role]) {
    let next = &rest[0];
    let joins_formulas =
        roles.get(1) == Some(&Role::Formula) && !roles.iter().take(REACH).any(|role| *role == Role::Link);
    let is_operator = is_operator_word(next.text());
    match side.tokens[..] {
        _ if roles[0] != Role::Word => side.doubt(Doubt::Gap, next),
        _ if is_operator && joins_formulas => side.doubt(Doubt::Word, next),
        _ if next.gap >= WIDE_GAP || is_among(REASONS, next) => {}
        [.., Token { lexeme: Lexeme::Int | Lexeme::Factorial, .. }] if !is_operator && side.is_numeric() => {
            side.doubt(Doubt::WordsAfter, next)
        }
        _ => side.doubt(Doubt::Word, next),
    }
}

struct Classifier<'a> {
    tokens: &'a [Token],
    words: &'a dyn Vocabulary,
    roles: Vec<Role>,
    depth: usize,
    /// This counts the operands so far, after a δ.
    operands: Option<usize>,
    /// Whether the side so far is a comparison, in which a name is a variable.
    compares: bool,
}

impl Classifier<'_> {
    fn roles(mut self) -> Vec<Role> {
        for (at, token) in self.tokens.iter().enumerate() {
            let role = self.role(at);
            match role {
                Role::Formula if token.lexeme.opens() => self.depth += 1,
                Role::Formula if token.lexeme.closes() => self.depth = self.depth.saturating_sub(1),
                Role::Formula => self.compares |= self.depth == 0 && token.lexeme == Lexeme::Comparison,
                _ => {
                    self.depth = 0;
                    self.compares = false;
                }
            }
            self.operands = match self.operands {
                _ if role != Role::Formula => None,
                Some(count) if token.lexeme.is_name() && (count < 2 || !self.is_delta(at)) => Some(count + 1),
                _ => self.is_delta(at).then_some(0),
            };
            self.roles.push(role);
        }
        self.roles
    }

    fn role(&self, at: usize) -> Role {
        let token = &self.tokens[at];
        let before = self.roles.last().copied();
        let next = self.tokens.get(at + 1);
        match token.lexeme {
            // Typeset, a comparison in brackets has a single `=`.
            Lexeme::Equals if self.depth > 0 && self.closing(at).is_some() => Role::Formula,
            Lexeme::Equals => Role::Link,
            _ if self.depth > 0 => Role::Formula,
            _ if token.row.is_printed && token.gap < WIDE_GAP && before != Some(Role::Word) => Role::Formula,
            _ if at == 0 && token.row.is_printed => Role::Formula,
            lexeme if lexeme.opens() && self.opens_aside(at) => Role::Stop,
            lexeme
                if lexeme.closes() && self.roles.iter().rev().take(REACH).any(|role| *role == Role::Stop) =>
            {
                Role::Stop
            }
            Lexeme::Minus if next.is_some() && self.is_dash(at) => {
                if token.gap == 0 {
                    Role::Word
                } else {
                    Role::Stop
                }
            }
            Lexeme::Name if self.is_word(at) => Role::Word,
            Lexeme::Int if self.is_equation_number(at.saturating_sub(1)) => Role::Stop,
            _ if is_among(PUNCTUATION, token) && !self.is_sign(at) => Role::Stop,
            _ => Role::Formula,
        }
    }

    fn is_delta(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let has_operand =
            self.tokens.get(at + 1).is_some_and(|next| next.lexeme.is_name() || next.lexeme == Lexeme::Open);
        token.lexeme == Lexeme::Delta
            || (has_operand && (token.is("d") || token.text().eq_ignore_ascii_case("delta")))
    }

    /// Tells whether a token is spelt as a word, and has no meaning of its own.
    fn looks_like_word(&self, at: usize) -> bool {
        let Some(token) = self.tokens.get(at).filter(|token| token.lexeme == Lexeme::Name) else {
            return false;
        };
        let is_applied = self.tokens.get(at + 1).is_some_and(|next| next.lexeme.opens() && next.gap == 0);
        token.text().chars().nth(1).is_some()
            && token.text().chars().all(char::is_alphabetic)
            && !(is_applied || self.is_delta(at) || self.words.is_defined(&token.name()))
    }

    fn is_word(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let is_operator = |token: &Token| {
            token.lexeme.wants_more() && !matches!(token.lexeme, Lexeme::Comma | Lexeme::Equals)
        };
        let follows_operator = self.roles.last() == Some(&Role::Formula) && is_operator(&self.tokens[at - 1]);
        let has_operator = self.tokens.get(at + 1).is_some_and(is_operator)
            && self.roles.last() != Some(&Role::Word)
            && !(is_among(LEADS, token) || self.is_hyphen(at + 1) || self.tokens[at + 1].is("..."));
        let is_whole_side = self.roles.last() == Some(&Role::Link);
        match self.operands {
            _ if !self.looks_like_word(at) => false,
            Some(0) => false,
            Some(_) if token.gap >= WIDE_GAP => true,
            Some(count) => (count > 1 || self.tokens[at - 1].gap == 0) && is_among(REASONS, token),
            None if self.compares && token.text().starts_with(char::is_uppercase) => token.gap >= WIDE_GAP,
            None => !(follows_operator || has_operator || is_whole_side),
        }
    }

    fn is_hyphen(&self, at: usize) -> bool {
        let is_tight = self.tokens[at].gap == 0 && self.tokens.get(at + 1).is_some_and(|next| next.gap == 0);
        self.tokens[at].lexeme == Lexeme::Minus && is_tight && self.looks_like_word(at + 1)
    }

    /// Tells whether a minus sign is a hyphen between words, or a dash beside them.
    fn is_dash(&self, at: usize) -> bool {
        let follows_word = matches!(self.roles.last(), Some(Role::Word));
        let is_spaced = self.tokens[at].gap > 0 && self.tokens[at + 1].gap > 0;
        let starts_words = self.looks_like_word(at + 1) && (at == 0 || self.looks_like_word(at + 2));
        let follows_noun = follows_word && !is_among(LEADS, &self.tokens[at - 1]);
        (follows_word && self.is_hyphen(at))
            || (is_spaced && (starts_words || (follows_noun && self.looks_like_word(at + 1))))
    }

    /// Tells whether punctuation is a sign in a formula, as in `4!`, `!4`, `.5`, `1,000`, `6 : 2`, `k.k`, `G'` and `n // 2`.
    fn is_sign(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let next = self.tokens.get(at + 1);
        let starts_number = next.is_some_and(|next| next.lexeme == Lexeme::Int && next.gap == 0);
        if self.roles.last() != Some(&Role::Formula) {
            return starts_number
                && (token.is("!") || token.is("."))
                && self.roles.last() != Some(&Role::Word);
        }
        let is_infix = next.is_some_and(|next| (next.gap == 0) == (token.gap == 0) && next.starts_operand());
        let is_before_number = next.is_some_and(|next| next.lexeme == Lexeme::Int);
        let is_after_number = self.tokens[at - 1].lexeme == Lexeme::Int;
        match token.text() {
            "!" | "%" => token.gap == 0,
            "'" | "’" => token.gap == 0 && self.tokens[at - 1].lexeme == Lexeme::Name,
            "." => is_infix && !self.looks_like_word(at + 1),
            "," => is_infix && token.gap == 0 && (is_before_number || self.operands.is_some()),
            ":" => is_infix && is_before_number && is_after_number,
            "//" => token.gap < 2 && is_before_number,
            _ => false,
        }
    }

    /// Returns where the bracket that is open after a token closes.
    fn closing(&self, at: usize) -> Option<usize> {
        let mut depth = 1;
        (at + 1..self.tokens.len()).take(REACH).find(|&later| {
            depth +=
                i32::from(self.tokens[later].lexeme.opens()) - i32::from(self.tokens[later].lexeme.closes());
            depth == 0
        })
    }

    /// Tells whether a bracket holds a reason, a condition or an equation's number, and so is no factor.
    fn opens_aside(&self, at: usize) -> bool {
        let is_argument = at > 0
            && self.roles.last() == Some(&Role::Formula)
            && (self.operands == Some(0)
                || (self.tokens[at].gap == 0 && self.tokens[at - 1].lexeme.is_name()));
        let holds_words = match &self.tokens[at + 1..] {
            [word, next, ..] if self.looks_like_word(at + 1) => match next.lexeme {
                Lexeme::Close | Lexeme::CloseIndex => word.text().chars().count() >= SHORTEST_REASON,
                Lexeme::Minus => self.is_hyphen(at + 2),
                // `(times 2)` and `(mod 5)` are no reasons.
                _ if is_operator_word(word.text()) && !is_among(REASONS, word) => false,
                _ => next.starts_operand() || next.lexeme == Lexeme::Comma || next.is(":"),
            },
            [number, _, close, ..] if number.lexeme == Lexeme::Int && close.lexeme.closes() => {
                self.tokens[at].is("[") && self.looks_like_word(at + 2)
            }
            [letter, equals, number, close, ..]
                if equals.lexeme == Lexeme::Equals && !letter.row.is_printed =>
            {
                letter.is_letter() && number.lexeme == Lexeme::Int && close.lexeme.closes()
            }
            _ => false,
        };
        let is_link = |token: &Token| token.lexeme == Lexeme::Equals;
        let is_set_apart = match self.roles.last() {
            Some(Role::Formula) => self.tokens[at].gap >= WIDE_GAP,
            role => matches!(role, Some(Role::Word | Role::Stop)),
        };
        let is_equation =
            is_set_apart && self.closing(at).is_some_and(|close| self.tokens[at..close].iter().any(is_link));
        let is_set = self.tokens[at].is("{");
        !is_argument && ((holds_words && !is_set) || is_equation || self.is_equation_number(at))
    }

    fn is_equation_number(&self, at: usize) -> bool {
        matches!(&self.tokens[at..], [open, number, _]
            if open.lexeme == Lexeme::Open && open.gap >= WIDE_GAP && number.lexeme == Lexeme::Int)
            && self.roles.contains(&Role::Link)
    }
}

impl Clause {
    /// Tells whether it supposes something of variables, as "if a = b" and "since δ a b = 1" do.
    pub fn is_assumption(&self) -> bool {
        let is_variable = |token: &Token| token.is_letter() && !["k", "n", "m", "e"].contains(&token.text());
        let tokens: Vec<&[Token]> = self.sides.iter().map(|side| &side.tokens[..]).collect();
        match tokens[..] {
            _ if self.is_first => false,
            [[a, sign, b]] => sign.lexeme == Lexeme::Comparison && is_variable(a) && is_variable(b),
            [[a], [b], ..] => is_variable(a) && is_variable(b),
            [[delta, ..], [value]] => delta.lexeme == Lexeme::Delta && value.lexeme == Lexeme::Int,
            _ => false,
        }
    }
}

/// Tells whether a row holds an `=` between two sides.
pub fn has_link(clauses: &[Clause]) -> bool {
    clauses.iter().any(|clause| clause.sides.len() > 1)
}
