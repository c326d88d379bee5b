//! Gives each token the one meaning that its neighbours and the names in force allow.

mod clues;
mod delta;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::algebra::{Comparison, SetOp, Sign};
use crate::budget::Budget;
use crate::notation::{excerpt, is_infix_word, is_operator_word, normalize, sigma_number};
use crate::syntax::ambiguity::Ambiguity;
use crate::syntax::lexer::name_of;
use crate::syntax::locals::Locals;
use crate::syntax::number::number;
use crate::syntax::token::Token;
use crate::syntax::{
    Call, Clause, Form, Lexeme, Span, SyntaxError, SyntaxErrorKind, Vocabulary, brackets, idioms,
};

pub fn adapt(
    clause: &Clause,
    text: &str,
    words: &dyn Vocabulary,
    bound: &[Arc<str>],
    budget: &Budget,
) -> Result<Vec<(usize, Token, usize)>, SyntaxError> {
    let colons = brackets::check(clause, text)?;
    if let [(Lexeme::Equals, span), ..] = clause.tokens[..] {
        return Err(SyntaxErrorKind::LeadingEquals.at(span));
    }
    idioms::refuse(clause, text, words)?;
    let out = Vec::with_capacity(clause.tokens.len());
    let mut locals = Locals::default();
    locals.bind(bound);
    let mut adapter = Adapter { rest: &clause.tokens, text, words, colons, locals, own_name: None, out };
    adapter.refuse_loops()?;
    adapter.function_head()?;
    adapter.keyword();
    while let Some((lexeme, span)) = adapter.advance() {
        budget.tick().map_err(|stop| SyntaxErrorKind::Math(stop.into()).at(clause.span))?;
        adapter.token(lexeme, span)?;
    }
    Ok(adapter.out)
}

struct Adapter<'a> {
    rest: &'a [(Lexeme, Span)],
    text: &'a str,
    words: &'a dyn Vocabulary,
    colons: brackets::Colons,
    locals: Locals,
    /// The function that the statement defines.
    own_name: Option<Arc<str>>,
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

    fn is_free_word(&self, (lexeme, span): (Lexeme, Span), word: &str) -> bool {
        lexeme == Lexeme::Name && self.slice(span) == word && !self.words.is_defined(word)
    }

    /// `for i in 1..5`, `for i in range(5)` and the like, which no statement can hold.
    fn refuse_loops(&self) -> Result<(), SyntaxError> {
        let is_loop = |words: &&[(Lexeme, Span)]| {
            self.is_free_word(words[0], "for")
                && self.is_free_word(words[2], "in")
                && (matches!(words[3].0, Lexeme::Int | Lexeme::OpenIndex)
                    || self.rest.iter().any(|(lexeme, _)| *lexeme == Lexeme::Colon)
                    || self.slice(words[3].1) == "range")
        };
        self.rest.windows(4).find(is_loop).map_or(Ok(()), |words| Err(SyntaxErrorKind::Loop.at(words[0].1)))
    }

    /// `Name(a, b) =`
    fn function_head(&mut self) -> Result<(), SyntaxError> {
        let [(lexeme, name), (Lexeme::Open, _), after @ ..] = self.rest else { return Ok(()) };
        let length = after.iter().take_while(|(lexeme, _)| !lexeme.closes() && !lexeme.opens()).count();
        let (inner, [(Lexeme::Close, _), (Lexeme::Equals, equals), body @ ..]) = after.split_at(length)
        else {
            return Ok(());
        };
        if !lexeme.is_name() || inner.iter().any(|(lexeme, _)| *lexeme == Lexeme::Colon) {
            return Ok(());
        }
        let (own, parameters) = (self.name(*lexeme, *name)?, self.names(inner)?);
        self.locals.bind(&parameters);
        self.emit(Token::Defines(own.clone()), *name);
        self.emit(Token::Parameters(parameters), *equals);
        (self.rest, self.own_name) = (body, Some(own));
        Ok(())
    }

    /// Different names, with commas between them.
    fn names(&self, tokens: &[(Lexeme, Span)]) -> Result<Vec<Arc<str>>, SyntaxError> {
        let (mut names, mut seen) = (Vec::new(), FxHashSet::default());
        for pair in tokens.chunks(2) {
            let (lexeme, span) = pair[0];
            if !lexeme.is_name() || pair.get(1).is_some_and(|(next, _)| *next != Lexeme::Comma) {
                return Err(SyntaxErrorKind::NotAParameter.at(span.to(pair[pair.len() - 1].1)));
            }
            let name = self.name(lexeme, span)?;
            if !seen.insert(name.clone()) {
                return Err(SyntaxErrorKind::Repeated(name.to_string()).at(span));
            }
            names.push(name);
        }
        Ok(names)
    }

    /// The names of `i in` or `(a, b) in`, if that comes next, and how many tokens it takes.
    fn binding(&self) -> Option<(&'a [(Lexeme, Span)], usize)> {
        let (names, length) = match self.rest {
            [(Lexeme::Open, _), inner @ ..] => {
                let is_listed = |(lexeme, _): &&(Lexeme, Span)| lexeme.is_name() || *lexeme == Lexeme::Comma;
                let count = inner.iter().take_while(is_listed).count();
                inner.get(count).filter(|(lexeme, _)| *lexeme == Lexeme::Close && count > 0)?;
                (&inner[..count], count + 2)
            }
            [(lexeme, _), ..] if lexeme.is_name() => (&self.rest[..1], 1),
            _ => return None,
        };
        let &(lexeme, word) = self.rest.get(length)?;
        (lexeme == Lexeme::Name && self.slice(word).eq_ignore_ascii_case("in")).then_some((names, length + 1))
    }

    /// Reads the names of a range, where one starts. Otherwise a condition does.
    fn qualifier(&mut self) -> Result<bool, SyntaxError> {
        let Some((names, length)) = self.binding() else { return Ok(false) };
        let (names, span) = (self.names(names)?, self.rest[0].1.to(self.rest[length - 1].1));
        self.locals.bind(&names);
        self.emit(Token::Binds(names), span);
        self.rest = &self.rest[length..];
        Ok(true)
    }

    fn open(&mut self, token: Token, span: Span) -> Result<(), SyntaxError> {
        let is_call = matches!((&token, self.out.last()), (Token::Open, Some((_, Token::Function(_), _))));
        let is_binder = self.colons.binders.contains(&span.start);
        self.emit(token, span);
        self.locals.open(is_binder);
        let next = self.rest.first().map_or(span, |(_, next)| *next);
        match (is_binder, is_call) {
            (true, false) => Err(SyntaxErrorKind::NoBinder.at(span)),
            (true, true)
                if matches!(self.rest, [(Lexeme::Int, _), (Lexeme::Colon, _), (Lexeme::Int, _), ..]) =>
            {
                Err(SyntaxErrorKind::NoTime.at(span))
            }
            (true, true) if !self.qualifier()? => Err(SyntaxErrorKind::NoRange.at(next)),
            (false, true)
                if let Some((_, length)) = self.binding()
                    && self.is_free_word(self.rest[length - 1], "in")
                    && !self.is_delta(self.slice(next), &self.rest[1..]) =>
            {
                Err(SyntaxErrorKind::NoColon.at(next.to(self.rest[length - 1].1)))
            }
            _ => Ok(()),
        }
    }

    /// `Print`, `Values` and `Symbols` are keywords only at the start of a statement.
    fn keyword(&mut self) {
        let [(Lexeme::Name, span), after @ ..] = self.rest else { return };
        let word = self.slice(*span);
        let token = match word {
            _ if word.eq_ignore_ascii_case("print") => Token::Print,
            _ if word.eq_ignore_ascii_case("values") => Token::Values,
            _ if word.eq_ignore_ascii_case("symbols") => Token::Symbols,
            _ => return,
        };
        if matches!(after, [(Lexeme::Equals, _), ..]) || self.words.is_defined(word) || !self.out.is_empty() {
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
            Lexeme::Name
                if self.is_last_result(text)
                    && is_indexed(span, self.rest)
                    && !self.is_local(lexeme, span) =>
            {
                self.emit(Token::Leaf(Form::Call(Call::LastResult)), span);
                return self.advance().map_or(Ok(()), |(_, bracket)| self.open(Token::OpenIndex, bracket));
            }
            Lexeme::Name | Lexeme::QuotedName
                if self.is_local(lexeme, span) || is_indexed(span, self.rest) =>
            {
                return self.leaf(Token::Leaf, lexeme, span);
            }
            Lexeme::Name | Lexeme::QuotedName if self.is_own_call(lexeme, span, self.rest) => {
                Token::Function(self.name(lexeme, span)?)
            }
            Lexeme::Name if self.product_of_clues(span)? => return Ok(()),
            Lexeme::Name if self.is_delta(text, self.rest) => return self.delta(span),
            Lexeme::Name | Lexeme::QuotedName if self.is_polynomial_at_number(lexeme, span)? => {
                Token::Function(self.name(lexeme, span)?)
            }
            Lexeme::Name if let Some(function) = self.hidden_function(span) => {
                return Err(Ambiguity::HiddenFunction(function).at(span.to(self.rest[0].1)));
            }
            Lexeme::Name if self.is_operator_word(span) => {
                return Err(Ambiguity::OperatorWord(text.into()).at(span));
            }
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
            Lexeme::Int
                if let [(Lexeme::Colon, colon), (_, minute), rest @ ..] = self.rest
                    && let Some(&time) = self.colons.times.get(&colon.start) =>
            {
                let span = span.to(*minute);
                if let [(lexeme, next), ..] = rest
                    && (*lexeme == Lexeme::Int || ["am", "pm"].contains(&&*self.slice(*next).to_lowercase()))
                {
                    return Err(SyntaxErrorKind::AfterTime.at(*next));
                }
                self.rest = rest;
                self.emit(Token::Leaf(Form::Time(time)), span);
                return Ok(());
            }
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
            Lexeme::Over => Token::Over,
            Lexeme::Factorial => Token::Factorial,
            Lexeme::Comparison => Token::Comparison(comparison(text)),
            Lexeme::Caret => Token::Caret,
            Lexeme::Intersect => Token::SetOp(SetOp::Intersect),
            Lexeme::Unite => Token::SetOp(SetOp::Unite),
            Lexeme::Subtract => Token::SetOp(SetOp::Subtract),
            Lexeme::Comma | Lexeme::Colon => {
                self.emit(if lexeme == Lexeme::Comma { Token::Comma } else { Token::Colon }, span);
                let is_qualifier = self.locals.separate(lexeme == Lexeme::Colon);
                return if is_qualifier { self.qualifier().map(drop) } else { Ok(()) };
            }
            Lexeme::Dots => Token::Dots,
            Lexeme::Open => return self.open(Token::Open, span),
            Lexeme::OpenBrace => return self.open(Token::OpenBrace, span),
            Lexeme::OpenIndex if self.follows_closer(span) => return self.open(Token::OpenIndex, span),
            Lexeme::OpenIndex if self.follows_operand() => return Err(SyntaxErrorKind::Unindexed.at(span)),
            Lexeme::OpenIndex => return self.open(Token::OpenList, span),
            Lexeme::CloseIndex => {
                self.locals.close();
                Token::CloseIndex
            }
            Lexeme::Close | Lexeme::CloseBrace => {
                self.locals.close();
                if lexeme == Lexeme::Close { Token::Close } else { Token::CloseBrace }
            }
            _ => return Err(SyntaxErrorKind::Unexpected(text.into()).at(span)),
        };
        self.emit(token, span);
        Ok(())
    }

    /// A name that is neither called nor a keyword, with its indices if it has any.
    fn leaf(
        &mut self,
        token: fn(Form<Call>) -> Token,
        lexeme: Lexeme,
        span: Span,
    ) -> Result<(), SyntaxError> {
        let form = match self.is_local(lexeme, span) {
            true => Form::Local(self.name(lexeme, span)?),
            false => self.named(lexeme, span)?,
        };
        self.emit(token(form), span);
        let mut last = span;
        while is_indexed(last, self.rest)
            && let Some((_, bracket)) = self.advance()
        {
            let outer = self.locals.depth();
            self.open(Token::OpenIndex, bracket)?;
            while self.locals.depth() > outer
                && let Some((lexeme, span)) = self.advance()
            {
                self.token(lexeme, span)?;
                last = span;
            }
        }
        Ok(())
    }

    /// Whether a bracket touches the end of a call, a list or an index.
    fn follows_closer(&self, bracket: Span) -> bool {
        matches!(self.out.last(), Some((_, Token::Close | Token::CloseBrace | Token::CloseIndex, end)) if *end == bracket.start)
    }

    fn follows_operand(&self) -> bool {
        use Token::{Close, CloseBrace, CloseIndex, Leaf, Operand};
        matches!(self.out.last(), Some((_, Leaf(_) | Operand(_) | Close | CloseBrace | CloseIndex, _)))
    }

    fn is_local(&self, lexeme: Lexeme, span: Span) -> bool {
        !self.locals.is_empty() && self.name(lexeme, span).is_ok_and(|name| self.locals.has(&name))
    }

    /// Whether a name and the bracket after it call one of the user's functions, or read a scale.
    fn is_own_call(&self, lexeme: Lexeme, span: Span, after: &[(Lexeme, Span)]) -> bool {
        let is_own = |name: Arc<str>| {
            self.own_name.as_ref() == Some(&name)
                || self.words.is_own_function(&name)
                || (touches_bracket(span, after) && self.words.is_scale(&name))
        };
        matches!(after, [(Lexeme::Open, _), ..])
            && !self.is_local(lexeme, span)
            && self.name(lexeme, span).is_ok_and(is_own)
    }

    /// Whether this is the `P` of `P(3)`, where P is a polynomial in k. Any other bracket that touches it is refused.
    fn is_polynomial_at_number(&self, lexeme: Lexeme, span: Span) -> Result<bool, SyntaxError> {
        if !touches_bracket(span, self.rest) || !self.words.is_polynomial(&self.name(lexeme, span)?) {
            return Ok(false);
        }
        match self.rest[1..] {
            [(Lexeme::Int, number), (Lexeme::Close, _), ..]
            | [(Lexeme::Minus, _), (Lexeme::Int, number), (Lexeme::Close, _), ..]
                if !self.slice(number).contains('.') =>
            {
                Ok(true)
            }
            _ => Err(Ambiguity::CallOrProduct(excerpt(self.slice(span)).into()).at(span.to(self.rest[0].1))),
        }
    }

    /// Returns the function that `Cycle(4)` would call if the name did not stand for a graph or a condition.
    fn hidden_function(&self, span: Span) -> Option<&'static str> {
        let is_one_word =
            matches!(self.rest, [_, (Lexeme::Int | Lexeme::Name, _), (Lexeme::Close | Lexeme::Comma, _), ..]);
        let word = self.slice(span);
        if !(is_one_word && touches_bracket(span, self.rest) && self.words.is_defined(word)) {
            return None;
        }
        let function = self.words.function(word).filter(|function| *function == word)?;
        self.words.conditions_starting(word).iter().any(|name| **name == *word).then_some(function)
    }

    /// Whether a word such as `mod` or `or` stands where it would be an operator on paper.
    fn is_operator_word(&self, span: Span) -> bool {
        let word = self.slice(span);
        if !is_operator_word(word) || self.words.is_defined(word) || !starts_operand(self.rest) {
            return false;
        }
        let Some(function) = self.words.function(word).filter(|_| self.next_is(Lexeme::Open)) else {
            return true;
        };
        let is_plain_call = function == word && touches_bracket(span, self.rest);
        self.follows_operand()
            && is_infix_word(word)
            && !is_plain_call
            && is_list(&self.rest[1..]) == Some(false)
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

    fn name(&self, lexeme: Lexeme, span: Span) -> Result<Arc<str>, SyntaxError> {
        let name = name_of(lexeme, self.slice(span));
        if name.is_empty() { Err(SyntaxErrorKind::EmptyName.at(span)) } else { Ok(name) }
    }

    fn named(&self, lexeme: Lexeme, span: Span) -> Result<Form<Call>, SyntaxError> {
        let name = self.name(lexeme, span)?;
        Ok(sigma_number(&name).filter(|_| lexeme == Lexeme::Name).map_or(Form::Name(name), Form::Sigma))
    }
}

fn comparison(sign: &str) -> Comparison {
    match sign {
        "==" => Comparison::Equal,
        "!=" | "≠" => Comparison::Unequal,
        "<" => Comparison::Less,
        "<=" | "≤" => Comparison::AtMost,
        ">" => Comparison::Greater,
        _ => Comparison::AtLeast,
    }
}

fn starts_operand(tokens: &[(Lexeme, Span)]) -> bool {
    use Lexeme::{Delta, Int, Name, Open, QuotedName};
    matches!(tokens.first(), Some((Name | QuotedName | Int | Open | Delta, _)))
}

fn is_indexed(name: Span, after: &[(Lexeme, Span)]) -> bool {
    matches!(after, [(Lexeme::OpenIndex, bracket), ..] if bracket.start == name.end)
}

fn touches_bracket(name: Span, after: &[(Lexeme, Span)]) -> bool {
    matches!(after, [(Lexeme::Open, bracket), ..] if bracket.start == name.end)
}

/// Whether the tokens up to the bracket that closes them hold a comma, a colon or a string of their own.
/// `None` where there are none.
fn is_list(tokens: &[(Lexeme, Span)]) -> Option<bool> {
    let mut depth = 0usize;
    for (i, (lexeme, _)) in tokens.iter().enumerate() {
        match lexeme {
            Lexeme::Comma | Lexeme::Colon | Lexeme::Text if depth == 0 => return Some(true),
            _ if lexeme.closes() && depth == 0 => return (i > 0).then_some(false),
            _ if lexeme.closes() => depth -= 1,
            _ if lexeme.opens() => depth += 1,
            _ => {}
        }
    }
    Some(tokens.is_empty())
}
