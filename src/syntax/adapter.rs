//! Gives each token the one meaning that its neighbours and the names in force allow.

use std::sync::Arc;

use num_bigint::BigInt;
use smallvec::SmallVec;

use super::ast::DEEPEST;
use super::{Call, Clause, Form, Lexeme, Span, Syntax, SyntaxError, SyntaxErrorKind, Vocabulary};
use crate::algebra::{Limit, SetOp, Sign};
use crate::budget::Budget;
use crate::notation::{normalize, sigma_number};

#[derive(Debug, Clone)]
pub enum Token {
    Leaf(Form<Call>),
    /// A δ, and all its operands but the last.
    Operands(Vec<Syntax>),
    LastOperand(Form<Call>),
    Text(Arc<str>),
    Function(Arc<str>),
    /// A name with the `=` after it.
    Defines(Arc<str>),
    Command(Arc<str>),
    Sign(Sign),
    SetOp(SetOp),
    Print,
    Values,
    Delta,
    /// The `{` that opens a δ's set.
    DeltaBrace,
    /// The `(` around a δ's set.
    DeltaOpen,
    Times,
    Caret,
    Comma,
    Dots,
    Open,
    Close,
    OpenBrace,
    CloseBrace,
}

pub fn adapt(
    clause: &Clause,
    text: &str,
    words: &dyn Vocabulary,
    budget: &Budget,
) -> Result<Vec<(usize, Token, usize)>, SyntaxError> {
    check_tokens(clause, text)?;
    if let [(Lexeme::Equals, span), ..] = clause.tokens[..] {
        return Err(SyntaxErrorKind::LeadingEquals.at(span));
    }
    let mut adapter =
        Adapter { rest: &clause.tokens, text, words, out: Vec::with_capacity(clause.tokens.len()) };
    adapter.keyword();
    while let Some((lexeme, span)) = adapter.advance() {
        budget.tick().map_err(|stop| SyntaxErrorKind::Math(stop.into()).at(clause.span))?;
        adapter.token(lexeme, span)?;
    }
    Ok(adapter.out)
}

/// Finds stray characters and brackets that do not pair up, which the grammar could only call unexpected.
fn check_tokens(clause: &Clause, text: &str) -> Result<(), SyntaxError> {
    let mut open: SmallVec<[(Lexeme, Span); 8]> = SmallVec::new();
    for &(lexeme, span) in &clause.tokens {
        match lexeme {
            Lexeme::Stray => return Err(SyntaxErrorKind::stray(text, span).at(span)),
            Lexeme::Open | Lexeme::OpenBrace if open.len() == DEEPEST => {
                return Err(SyntaxErrorKind::TooDeep(DEEPEST).at(span));
            }
            Lexeme::Open | Lexeme::OpenBrace => open.push((lexeme, span)),
            Lexeme::Close | Lexeme::CloseBrace => match open.pop() {
                None => return Err(SyntaxErrorKind::Unopened(text[span.range()].into()).at(span)),
                Some((opener, _)) if (opener == Lexeme::Open) == (lexeme == Lexeme::Close) => {}
                Some((opener, opened)) => {
                    let is_set = opener == Lexeme::OpenBrace;
                    let from = clause
                        .defines()
                        .and(clause.tokens.get(2))
                        .map_or(clause.span, |(_, body)| *body)
                        .start;
                    let (before, after) = (&text[from..span.start], &text[span.end..clause.span.end]);
                    let mended = format!("{before}{}{after}", if is_set { '}' } else { ')' });
                    return Err(SyntaxErrorKind::Mismatched { is_set, opened, mended }.at(span));
                }
            },
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |(opener, span)| {
        let before_name = matches!(clause.tokens.last(), Some((Lexeme::Comma, _)))
            && text[clause.span.end..].trim_start_matches(' ').starts_with(char::is_alphabetic);
        Err(SyntaxErrorKind::Unclosed { is_set: opener == Lexeme::OpenBrace, before_name }.at(span))
    })
}

struct Adapter<'a> {
    rest: &'a [(Lexeme, Span)],
    text: &'a str,
    words: &'a dyn Vocabulary,
    out: Vec<(usize, Token, usize)>,
}

impl<'a> Adapter<'a> {
    fn advance(&mut self) -> Option<(Lexeme, Span)> {
        self.rest.split_off_first().copied()
    }

    fn next_is(&self, wanted: Lexeme) -> bool {
        self.rest.first().is_some_and(|(lexeme, _)| *lexeme == wanted)
    }

    fn emit(&mut self, token: Token, span: Span) {
        self.out.push((span.start, token, span.end));
    }

    fn slice(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// `Print` and `Values` are keywords only at the start of a statement.
    fn keyword(&mut self) {
        let [(Lexeme::Name, span), after @ ..] = self.rest else { return };
        let word = self.slice(*span);
        let token = match word {
            _ if word.eq_ignore_ascii_case("print") => Token::Print,
            _ if word.eq_ignore_ascii_case("values") => Token::Values,
            _ => return,
        };
        if matches!(after, [(Lexeme::Equals, _), ..]) || self.words.is_defined(word) {
            return;
        }
        self.emit(token, *span);
        self.rest = match after {
            // As in `Print("a", 1)`.
            [(Lexeme::Open, _), inner @ .., (Lexeme::Close, _)] if is_list(inner) == Some(true) => inner,
            _ => after,
        };
    }

    fn token(&mut self, lexeme: Lexeme, span: Span) -> Result<(), SyntaxError> {
        let text = self.slice(span);
        let token = match lexeme {
            Lexeme::Name | Lexeme::QuotedName if self.next_is(Lexeme::Equals) => {
                self.advance();
                Token::Defines(self.name(lexeme, span)?)
            }
            Lexeme::Delta => return self.delta(span),
            Lexeme::Name if self.is_delta(text, self.rest) => return self.delta(span),
            Lexeme::Name if touches_bracket(span, self.rest) && self.is_callable(text) => {
                Token::Function(self.name(lexeme, span)?)
            }
            // A space before the bracket is harmless where the name can only be a function.
            Lexeme::Name
                if self.next_is(Lexeme::Open)
                    && self.words.function(text).is_some()
                    && self.is_callable(text) =>
            {
                Token::Function(self.name(lexeme, span)?)
            }
            Lexeme::Name if text == "k" => Token::Leaf(Form::K),
            Lexeme::Name if self.is_last_result(text) => Token::Leaf(Form::Call(Call::LastResult)),
            Lexeme::Name | Lexeme::QuotedName => Token::Leaf(self.named(lexeme, span)?),
            Lexeme::Int => match self.rest.first() {
                Some((Lexeme::Int, next)) => {
                    return Err(
                        SyntaxErrorKind::TwoNumbers(text.into(), self.slice(*next).into()).at(span.to(*next))
                    );
                }
                _ => Token::Leaf(number(text, span)?),
            },
            Lexeme::Superscript => {
                self.emit(Token::Caret, span);
                Token::Leaf(number(text, span)?)
            }
            Lexeme::Text => {
                self.string(span);
                return Ok(());
            }
            Lexeme::Raw => Token::Text(text.into()),
            Lexeme::Command => Token::Command(text[1..].into()),
            Lexeme::Plus => Token::Sign(Sign::Plus),
            Lexeme::Minus => Token::Sign(Sign::Minus),
            Lexeme::Times => Token::Times,
            Lexeme::Caret => Token::Caret,
            Lexeme::Intersect => Token::SetOp(SetOp::Intersect),
            Lexeme::Unite => Token::SetOp(SetOp::Unite),
            Lexeme::Subtract => Token::SetOp(SetOp::Subtract),
            Lexeme::Comma => Token::Comma,
            Lexeme::Dots => Token::Dots,
            Lexeme::Open => Token::Open,
            Lexeme::Close => Token::Close,
            Lexeme::OpenBrace => Token::OpenBrace,
            Lexeme::CloseBrace => Token::CloseBrace,
            _ => return Err(SyntaxErrorKind::Unexpected(text.into()).at(span)),
        };
        self.emit(token, span);
        Ok(())
    }

    /// In `Print`, a string is an item by itself, with or without commas around it.
    fn string(&mut self, span: Span) {
        let printing = matches!(self.out.first(), Some((_, Token::Print, _)));
        if printing && !matches!(self.out.last(), Some((_, Token::Print | Token::Comma | Token::Open, _))) {
            self.emit(Token::Comma, span);
        }
        let mut inner = self.slice(span).chars();
        inner.next().and(inner.next_back());
        self.emit(Token::Text(inner.as_str().into()), span);
        if printing && !self.next_is(Lexeme::Comma) && !self.next_is(Lexeme::Close) {
            self.emit(Token::Comma, span);
        }
    }

    fn is_last_result(&self, word: &str) -> bool {
        (word == "_" || word.eq_ignore_ascii_case("ans")) && !self.words.is_defined(word)
    }

    /// Whether a word before a bracket is not simply a factor.
    fn is_callable(&self, word: &str) -> bool {
        let name = normalize(word);
        word != "k"
            && !self.is_last_result(word)
            && sigma_number(&name).is_none()
            && !self.words.is_defined(&name)
    }

    /// Whether a word spells δ, given the tokens after it.
    fn is_delta(&self, word: &str, after: &[(Lexeme, Span)]) -> bool {
        if word != "d" && !word.eq_ignore_ascii_case("delta") {
            return false;
        }
        let free = word == "delta" || !self.words.is_defined(word);
        match after.first() {
            Some((Lexeme::Open, _)) => free,
            Some((next, _)) => next.is_name() && (free || word == "d"),
            None => false,
        }
    }

    fn delta(&mut self, span: Span) -> Result<(), SyntaxError> {
        if self.next_is(Lexeme::Open) {
            self.emit(Token::Delta, span);
            return Ok(());
        }
        let (short, mut operands, mut whole) = (self.slice(span) == "d", Vec::new(), span);
        while let [(lexeme, name), after @ ..] = self.rest {
            let count = operands.len();
            if !lexeme.is_name() || (count > 0 && self.ends_operands(*name, after, short, count)) {
                break;
            }
            operands.push(Syntax { form: self.named(*lexeme, *name)?, span: *name });
            (self.rest, whole) = (after, span.to(*name));
        }
        let (last, at) = match self.rest.first() {
            Some(&(Lexeme::Int, number)) => {
                let (delta, number_text) = (self.slice(whole).into(), self.slice(number).into());
                return Err(SyntaxErrorKind::NumberOperand { delta, number: number_text }.at(number));
            }
            Some(&(Lexeme::OpenBrace, brace)) if !operands.is_empty() => {
                self.advance();
                (Token::DeltaBrace, brace)
            }
            Some(&(Lexeme::Open, bracket)) if starts_set(self.rest) => {
                self.advance();
                (Token::DeltaOpen, bracket)
            }
            _ => {
                let last = operands.pop().ok_or_else(|| SyntaxErrorKind::NoOperands.at(span))?;
                (Token::LastOperand(last.form), last.span)
            }
        };
        self.emit(Token::Operands(operands), span);
        self.emit(last, at);
        Ok(())
    }

    /// Whether a name after `count` operands starts the next factor: another δ, or what can only be a call.
    fn ends_operands(&self, name: Span, after: &[(Lexeme, Span)], short: bool, count: usize) -> bool {
        let word = self.slice(name);
        if self.is_delta(word, after) {
            let bracketed = matches!(after, [(Lexeme::Open, _), ..]);
            return match word {
                "delta" => true,
                "d" => short && count >= 2 && !bracketed,
                _ => count >= 2 && !bracketed,
            };
        }
        touches_bracket(name, after)
            && self.is_callable(word)
            && self
                .words
                .function(word)
                .is_some_and(|usual| usual == word || is_list(&after[1..]).is_none_or(|l| l))
    }

    fn name(&self, lexeme: Lexeme, span: Span) -> Result<Arc<str>, SyntaxError> {
        let text = self.slice(span);
        if lexeme == Lexeme::Name {
            return Ok(normalize(text).into());
        }
        let name: Arc<str> = normalize(&text[1..text.len() - 1].replace("``", "`")).into();
        if name.is_empty() { Err(SyntaxErrorKind::EmptyName.at(span)) } else { Ok(name) }
    }

    fn named(&self, lexeme: Lexeme, span: Span) -> Result<Form<Call>, SyntaxError> {
        let name = self.name(lexeme, span)?;
        Ok(sigma_number(&name).filter(|_| lexeme == Lexeme::Name).map_or(Form::Name(name), Form::Sigma))
    }
}

/// Whether what stands after some `(`'s can only be a set.
fn starts_set(tokens: &[(Lexeme, Span)]) -> bool {
    let mut inside = tokens.iter().map(|(lexeme, _)| *lexeme).skip_while(|lexeme| *lexeme == Lexeme::Open);
    match (inside.next(), inside.next()) {
        (Some(Lexeme::OpenBrace), _) => true,
        (Some(first), Some(Lexeme::Intersect | Lexeme::Unite | Lexeme::Subtract)) => first.is_name(),
        _ => false,
    }
}

fn touches_bracket(name: Span, after: &[(Lexeme, Span)]) -> bool {
    matches!(after, [(Lexeme::Open, bracket), ..] if bracket.start == name.end)
}

/// Whether the tokens up to the bracket that closes them hold a comma or a string of their own.
/// `None` where there are none.
fn is_list(tokens: &[(Lexeme, Span)]) -> Option<bool> {
    let mut depth = 0usize;
    for (i, (lexeme, _)) in tokens.iter().enumerate() {
        match lexeme {
            Lexeme::Comma | Lexeme::Text if depth == 0 => return Some(true),
            Lexeme::Close | Lexeme::CloseBrace if depth == 0 => return (i > 0).then_some(false),
            Lexeme::Close | Lexeme::CloseBrace => depth -= 1,
            Lexeme::Open | Lexeme::OpenBrace => depth += 1,
            _ => {}
        }
    }
    Some(tokens.is_empty())
}

fn number(text: &str, span: Span) -> Result<Form<Call>, SyntaxError> {
    if let Ok(small) = text.parse::<u64>() {
        return Ok(Form::Int(small.into()));
    }
    let digit =
        |c: char| c.to_digit(10).or_else(|| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|d| d == c).map(|d| d as u32));
    let digits: Vec<u8> = text.chars().filter_map(digit).map(|digit| digit as u8).collect();
    Limit::DIGITS.check(digits.len()).map_err(|error| SyntaxErrorKind::Math(error).at(span))?;
    Ok(Form::Int(from_digits(&digits)))
}

/// In halves, since reading a long number digit by digit takes quadratic time.
fn from_digits(digits: &[u8]) -> BigInt {
    if digits.len() < 5000 {
        return BigInt::from_radix_be(num_bigint::Sign::Plus, digits, 10).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    from_digits(high) * BigInt::from(10).pow(low.len() as u32) + from_digits(low)
}
