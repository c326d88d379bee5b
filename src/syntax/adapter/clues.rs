//! Reads `Product(Clue1..Clue9)` as the product of those names.

use std::sync::Arc;

use super::Adapter;
use crate::sorting::Sort;
use crate::syntax::numbered::Numbered;
use crate::syntax::token::Token;
use crate::syntax::{Form, Lexeme, Span, Syntax, SyntaxError, SyntaxErrorKind};

impl Adapter<'_> {
    /// Reads the product, if the word at `span` starts one. A function's body is read again from its text, when other
    /// names may be defined, and so cannot hold one.
    pub(super) fn product_of_clues(&mut self, span: Span) -> Result<bool, SyntaxError> {
        let [(Lexeme::Open, _), first, (Lexeme::Dots, _), last, (Lexeme::Close, close), rest @ ..] =
            self.rest
        else {
            return Ok(false);
        };
        let word = self.slice(span);
        let is_product = self.words.function(word) == Some("Product") && self.is_callable(word);
        if !is_product || !first.0.is_name() || !last.0.is_name() {
            return Ok(false);
        }
        let range = first.1.to(last.1);
        if self.own_name.is_some() {
            return Err(SyntaxErrorKind::CluesInFunction.at(range));
        }
        let first = self.name(first.0, first.1)?;
        let last = self.name(last.0, last.1)?;
        let names = self.clues_between(&first, &last).map_err(|fault| fault.at(range))?;
        let factors = names.into_iter().map(|name| Syntax { form: Form::Name(name), span: range });
        self.emit(Token::Leaf(Form::Product(factors.collect())), span.to(*close));
        self.rest = rest;
        Ok(true)
    }

    fn clues_between(&self, first: &str, last: &str) -> Result<Vec<Arc<str>>, SyntaxErrorKind> {
        let ends = Numbered::of(first).zip(Numbered::of(last));
        let (low, high) = ends
            .filter(|(low, high)| low.stem == high.stem && low < high)
            .ok_or(SyntaxErrorKind::NoClueRange)?;
        let mut names = self.words.conditions_starting(low.stem);
        names.retain(|name| Numbered::of(name).is_some_and(|own| low <= own && own <= high));
        let place = |name: &Arc<str>| Numbered::of(name).map(|own| (own.number, own.letters.to_owned()));
        names.sort_on(place);
        if let Some(end) = [first, last].into_iter().find(|end| !names.iter().any(|name| **name == **end)) {
            return Err(SyntaxErrorKind::MissingClue(end.into()));
        }
        let numbers: Vec<u64> = names.iter().filter_map(|name| Some(Numbered::of(name)?.number)).collect();
        match numbers.windows(2).find(|pair| pair[1] - pair[0] > 1) {
            Some(gap) => Err(SyntaxErrorKind::MissingClue(format!("{}{}", low.stem, gap[0] + 1))),
            None => Ok(names),
        }
    }
}
