//! Finds where a δ starts, and which names are its operands.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::{Adapter, is_indexed, starts_operand, touches_bracket};
use crate::notation::{excerpt, is_ignored, is_operator_word, is_short, normalize, sigma_number};
use crate::syntax::ambiguity::Ambiguity;
use crate::syntax::token::Token;
use crate::syntax::{Form, Lexeme, Span, SyntaxError, SyntaxErrorKind};

type Tokens<'a> = &'a [(Lexeme, Span)];

/// One variable of a subscript.
struct Index {
    name: String,
    span: Span,
}

impl<'a> Adapter<'a> {
    /// Whether a word spells δ, given the tokens after it.
    pub(super) fn is_delta(&self, word: &str, after: Tokens) -> bool {
        if word != "d" && !word.eq_ignore_ascii_case("delta") {
            return false;
        }
        if self.locals.has(word) {
            return false;
        }
        let is_free = word == "delta" || !self.words.is_defined(word);
        match after.first() {
            Some((Lexeme::Open, _)) => is_free,
            Some((next, _)) => next.is_name() && (is_free || word == "d"),
            None => false,
        }
    }

    /// Reads what follows the δ at `sign`.
    pub(super) fn delta(&mut self, sign: Span) -> Result<(), SyntaxError> {
        if self.next_is(Lexeme::Open) {
            self.emit(Token::Delta, sign);
            return Ok(());
        }
        self.emit(Token::DeltaWithOperands, sign);
        if let Some(indices) = self.subscript(sign)? {
            self.emit_indices(indices);
            return Ok(());
        }
        let written = self.rest;
        let count = self.operands(sign)?;
        let whole = Span { end: self.out.last().map_or(sign.end, |(.., end)| *end), ..sign };
        let operands = &written[..written.len() - self.rest.len()];
        self.refuse_second_delta(operands, whole)?;
        let set = match self.rest.first() {
            Some(&(Lexeme::Int, number)) => {
                let fault = SyntaxErrorKind::NumberOperand {
                    delta: self.slice(whole).into(),
                    number: self.slice(number).into(),
                };
                return Err(fault.at(number));
            }
            _ if count == 0 => return Err(SyntaxErrorKind::NoOperands.at(sign)),
            Some((Lexeme::OpenBrace, _)) => Token::DeltaBrace,
            Some((Lexeme::Open, _)) if starts_set(self.rest) => Token::DeltaOpen,
            _ if count == 1 => return self.refuse_lone_operand(sign, operands, whole),
            _ => return Ok(()),
        };
        self.advance().map_or(Ok(()), |(_, bracket)| self.open(set, bracket))
    }

    /// Emits the names after a δ, and returns how many there are.
    fn operands(&mut self, sign: Span) -> Result<usize, SyntaxError> {
        let mut count = 0;
        while let [(lexeme, name), after @ ..] = self.rest
            && self.is_operand(self.rest, sign, count)
        {
            if count > 0 && *lexeme == Lexeme::Name && self.joins_operands(*name, after) {
                return Err(Ambiguity::OperatorWord(self.slice(*name).into()).at(*name));
            }
            self.rest = after;
            count += 1;
            self.leaf(Token::Operand, *lexeme, *name)?;
        }
        Ok(count)
    }

    /// Whether the first of the tokens is an operand of a δ that has `count` so far. Another δ or a call is not.
    fn is_operand(&self, tokens: Tokens, sign: Span, count: usize) -> bool {
        let [(lexeme, name), after @ ..] = tokens else { return false };
        if !lexeme.is_name() || count == 0 {
            return lexeme.is_name();
        }
        let word = self.slice(*name);
        if self.is_delta(word, after) {
            let may_start_another = count >= 2 && !matches!(after, [(Lexeme::Open, _), ..]);
            return match word {
                "delta" => false,
                "d" => !(may_start_another && self.slice(sign) == "d"),
                _ => !may_start_another,
            };
        }
        let is_built_in = || {
            !self.is_local(*lexeme, *name) && self.is_callable(word) && self.words.function(word).is_some()
        };
        let is_called = || {
            self.is_own_call(*lexeme, *name, after)
                || is_built_in()
                || self.words.is_polynomial(&normalize(word))
        };
        !(touches_bracket(*name, after) && is_called())
    }

    /// Whether a name among the operands is an operator, as in `δ a b or δ b c`. In `δ CA OR NV` it is a state.
    fn joins_operands(&self, name: Span, after: Tokens) -> bool {
        let word = self.slice(name);
        if !is_operator_word(word) || !starts_operand(after) || self.has_meaning(word) {
            return false;
        }
        let (next, span) = after[0];
        let starts_factor = !next.is_name() || self.is_delta(self.slice(span), &after[1..]);
        word.starts_with(char::is_lowercase) || (starts_factor && self.words.function(word).is_some())
    }

    fn has_meaning(&self, word: &str) -> bool {
        let name = normalize(word);
        self.words.is_defined(&name) || self.locals.has(&name)
    }

    /// Reads `ij`, `_ij`, `_{ij}`, `_{i,j}` or `ᵢⱼ`, where that touches the δ and is all that it has.
    fn subscript(&mut self, sign: Span) -> Result<Option<Vec<Index>>, SyntaxError> {
        let [(Lexeme::Name, name), after @ ..] = self.rest else { return Ok(None) };
        let word = self.slice(*name);
        if name.start != sign.end || self.has_meaning(word) {
            return Ok(None);
        }
        let fault = || Ambiguity::Subscript.at(sign.to(*name));
        if let ("_", [(Lexeme::OpenBrace | Lexeme::Open, _), inner @ ..]) = (word, after) {
            let length = inner.iter().take_while(|(lexeme, _)| !lexeme.closes()).count();
            self.rest = &inner[length + 1..];
            return self.listed_indices(&inner[..length]).map(Some).ok_or_else(fault);
        }
        let has_more = self.is_operand(after, sign, 1)
            || is_indexed(*name, after)
            || starts_set(after)
            || after.first().is_some_and(|(next, _)| next.is_set_operator());
        match self.run_of_indices(*name) {
            Some(indices) if !has_more => {
                self.rest = after;
                Ok(Some(indices))
            }
            _ if word.starts_with('_') || word.starts_with(is_lowered) => Err(fault()),
            _ => Ok(None),
        }
    }

    /// Reads what stands in the braces of a subscript: letters run together, or two or more names.
    fn listed_indices(&self, tokens: Tokens) -> Option<Vec<Index>> {
        let mut indices = Vec::new();
        for &(lexeme, span) in tokens {
            match lexeme {
                Lexeme::Name => indices.push(Index { name: normalize(self.slice(span)).into(), span }),
                Lexeme::Comma => {}
                _ => return None,
            }
        }
        match &indices[..] {
            [] => None,
            [only] => self.run_of_indices(only.span),
            _ => Some(indices),
        }
    }

    /// Splits `ij` or `σ1σ2` into two or more letters of one case, each perhaps with a number. `Cat` is no such run.
    fn run_of_indices(&self, run: Span) -> Option<Vec<Index>> {
        let mut indices: Vec<Index> = Vec::new();
        for (offset, typed) in self.slice(run).char_indices() {
            let start = run.start + offset;
            let span = Span { start, end: start + typed.len_utf8() };
            let plain = typed.nfkc().next().unwrap_or(typed);
            match indices.last_mut() {
                _ if typed == '_' || is_ignored(typed) => {}
                Some(index) if plain.is_ascii_digit() => {
                    index.name.push(plain);
                    index.span.end = span.end;
                }
                _ if plain.is_alphabetic() && plain != 'δ' => {
                    indices.push(Index { name: plain.into(), span })
                }
                _ => return None,
            }
        }
        let are_all = |is_case: fn(char) -> bool| indices.iter().all(|index| index.name.starts_with(is_case));
        (indices.len() > 1 && (are_all(char::is_lowercase) || are_all(char::is_uppercase))).then_some(indices)
    }

    fn emit_indices(&mut self, indices: Vec<Index>) {
        for Index { name, span } in indices {
            let form = match sigma_number(&name) {
                _ if self.locals.has(&name) => Form::Local(name.into()),
                Some(number) => Form::Sigma(number),
                None => Form::Name(name.into()),
            };
            self.emit(Token::Operand(form), span);
        }
    }

    /// Refuses a δ of one variable and no set, where that could be meant otherwise.
    fn refuse_lone_operand(&self, sign: Span, operands: Tokens, whole: Span) -> Result<(), SyntaxError> {
        let name = excerpt(self.slice(Span { start: operands[0].1.start, ..whole })).into();
        if self.slice(sign) == "d" {
            return Err(Ambiguity::LoneAfterD(name).at(whole));
        }
        let [(Lexeme::Name, span)] = *operands else { return Ok(()) };
        let word = self.slice(span);
        if self.has_meaning(word) || (is_short(&normalize(word)) && span.start != sign.end) {
            return Ok(());
        }
        let indices = self.run_of_indices(span).map(|run| run.into_iter().map(|index| index.name).collect());
        Err(Ambiguity::LoneOperand { name, indices }.at(whole))
    }

    /// Refuses `δ a b d b c`, in which the repeated variable shows that the `d` was to start another δ.
    fn refuse_second_delta(&self, operands: Tokens, whole: Span) -> Result<(), SyntaxError> {
        let [_, _, inner @ .., _, _] = operands else { return Ok(()) };
        let Some(&(_, d)) = inner.iter().find(|(_, span)| self.slice(*span) == "d") else { return Ok(()) };
        let mut seen = FxHashSet::default();
        let are_plain = operands.iter().all(|(lexeme, _)| lexeme.is_name());
        if !are_plain || operands.iter().all(|(_, span)| seen.insert(self.slice(*span))) {
            return Ok(());
        }
        let two = format!("{}δ{}", &self.text[whole.start..d.start], &self.text[d.end..whole.end]);
        Err(Ambiguity::InnerD(excerpt(&two).into()).at(d))
    }
}

/// Whether a letter is set as a subscript, as `ᵢ` is.
fn is_lowered(letter: char) -> bool {
    matches!(letter, 'ᵢ'..='ᵪ' | 'ₐ'..='ₜ' | 'ⱼ')
}

/// Whether what stands after any `(`'s can only be a set.
fn starts_set(tokens: Tokens) -> bool {
    let mut inside = tokens.iter().map(|(lexeme, _)| *lexeme).skip_while(|lexeme| *lexeme == Lexeme::Open);
    match (inside.next(), inside.next()) {
        (Some(Lexeme::OpenBrace), _) => true,
        (Some(first), Some(second)) => first.is_name() && second.is_set_operator(),
        _ => false,
    }
}
