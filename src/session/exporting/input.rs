//! Writes definitions and computed results as input that ekd accepts.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::budget::{Budget, with_stack};
use crate::builtins::LIBRARY;
use crate::document::math::Summand;
use crate::document::{Bare, Math, Printer};
use crate::lang::{Bound, Computed, Definition, Formula, Lambda, Name, Presentation};
use crate::notation::quote_if_needed;
use crate::session::mentions::mentions_last_result;
use crate::syntax::{Form, Transcriber, lexemes};

/// Well within the brackets that input may nest, which a result can exceed once names are unfolded in it.
const DEEPEST_WRITTEN: u32 = 400;

pub struct InputWriter<'a> {
    budget: &'a Budget,
    /// The names that a piece must not take.
    taken: FxHashSet<Name>,
    /// Definitions of the pieces that lay too deep, which must go before the statement in hand.
    pub pieces: Vec<String>,
}

impl<'a> InputWriter<'a> {
    pub fn new(taken: FxHashSet<Name>, budget: &'a Budget) -> Self {
        Self { budget, taken, pieces: Vec::new() }
    }

    pub fn defined(&mut self, definition: &Definition) -> String {
        let mut has_computed = false;
        definition.body.walk(&mut |part| {
            has_computed |= matches!(part.form, Form::Call(Bound::Computed(_) | Bound::Variable(_)))
        });
        let body = match definition.function() {
            Some(function) => self.with_result(&definition.source, function),
            None if has_computed => self.shallow(&self.formula(&definition.body), 0).text(),
            None => definition.source.to_string(),
        };
        let comment = match &definition.description {
            Some(text) if text.contains('\n') => format!("  /* {text} */"),
            Some(text) => format!("  // {text}"),
            None => String::new(),
        };
        definition.statement(&body) + &comment
    }

    /// A function's body, with what `_` stood for in its place.
    fn with_result(&mut self, body: &str, function: &Lambda) -> String {
        let Some(result) = &function.last_result else { return body.into() };
        let (result, mut written, mut from) = (self.computed(result), String::new(), 0);
        for (_, word) in lexemes(body, 0).filter(|(_, word)| mentions_last_result(&body[word.range()])) {
            written += &format!("{}({result})", &body[from..word.start]);
            from = word.end;
        }
        written + &body[from..]
    }

    pub fn computed(&mut self, result: &Computed) -> String {
        self.shallow(&self.result(result), 0).text()
    }

    /// A definition's body, with each result in place of the call that computed it.
    fn formula(&self, body: &Formula) -> Math {
        Transcriber::PLAIN.tree(body, &|_, call| self.call(call))
    }

    fn call(&self, call: &Bound) -> Math {
        let called =
            |name: &str, arguments| Transcriber::PLAIN.call(name, arguments, &|_, call| self.call(call));
        match call {
            Bound::Computed(result) => self.result(result),
            Bound::Symbolic(function, arguments) => called(LIBRARY.symbolic_name(*function), arguments),
            Bound::Call(name, arguments) => called(&quote_if_needed(name), arguments),
            Bound::Variable(var) => Printer { naming: &Bare, budget: self.budget }.variable(var),
            Bound::Function(function) => Math::Name(function.name.clone()),
            Bound::Postponed(postponed) => Math::Name(postponed.call.name.text.clone()),
        }
    }

    /// Input with the result's value and variables. A budget that runs out here fails the export later.
    fn result(&self, result: &Computed) -> Math {
        let printer = Printer { naming: &Bare, budget: self.budget };
        let whole = printer.math(&result.with_lone_variables()).unwrap_or(Math::integer(0));
        match result.presentation {
            Presentation::Bare => Math::call("GetExpression", vec![whole]),
            Presentation::Factored => Math::call("Factor", vec![whole]),
            Presentation::Plain | Presentation::ValidFrom(_) | Presentation::Graph => whole,
        }
    }

    /// The same formula inside `level` brackets, with a name for each piece of it that would lie too deep.
    fn shallow(&mut self, math: &Math, level: u32) -> Math {
        if level >= DEEPEST_WRITTEN && matches!(math, Math::Bracketed(_) | Math::Call(_)) {
            return self.piece(math);
        }
        let mut part = |part: &Math, brackets: u32| with_stack(|| self.shallow(part, level + brackets));
        match math {
            Math::Sum(terms) => Math::Sum(
                terms.iter().map(|term| Summand { math: part(&term.math, 0), ..term.clone() }).collect(),
            ),
            Math::Product(factors) => Math::Product(factors.iter().map(|factor| part(factor, 0)).collect()),
            Math::Power(pair) => Math::power(part(&pair[0], 0), pair[1].clone()),
            Math::Bracketed(inner) => Math::Bracketed(Arc::new(part(inner, 1))),
            Math::Call(call) => {
                Math::call(&call.function, call.arguments.iter().map(|inner| part(inner, 1)).collect())
            }
            _ => math.clone(),
        }
    }

    /// Defines the formula under a new name, and returns that.
    fn piece(&mut self, math: &Math) -> Math {
        let body = self.shallow(math, 0);
        let mut names = (self.taken.len()..).map(|n| format!("DeepPiece{n}"));
        let name = names.find(|name| self.taken.insert(name.as_str().into())).unwrap_or_default();
        self.pieces.push(format!("{name} = {body}  // Part of a result that is too deep to write whole."));
        Math::name(&name)
    }
}
