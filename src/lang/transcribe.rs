//! Shows input as it was typed, with what the names in force say about its layout.

use super::evaluator::{Evaluator, Lexicon};
use super::scope::{Formula, Resolved};
use super::value::Constant;
use crate::document::{Math, Piece};
use crate::notation::quote_if_needed;
use crate::syntax::{self, Span, Syntax, Transcriber};

impl Lexicon<'_> {
    /// Lends a transcriber that marks the parts within `marks`.
    pub fn transcribing<T>(&self, marks: &[Span], read: impl FnOnce(Transcriber) -> T) -> T {
        read(Transcriber { kind_of: &|name| self.kind_of(name), layout_of: &|name| self.layout(name), marks })
    }

    /// Writes a formula, and has `constant` write what it keeps.
    pub fn transcribe(&self, formula: &Formula, constant: &dyn Fn(&Constant) -> Math) -> Math {
        self.transcribing(&[], |transcriber| {
            transcriber.tree(formula, &|transcriber, call| self.call(transcriber, call, constant))
        })
    }

    fn call(&self, transcriber: &Transcriber, call: &Resolved, constant: &dyn Fn(&Constant) -> Math) -> Math {
        let inner = &|transcriber: &Transcriber, call: &Resolved| self.call(transcriber, call, constant);
        match call {
            Resolved::Builtin(id, arguments) => {
                let spelling = crate::document::function_spelling(self.library.row(*id).name, self);
                transcriber.call(&spelling, arguments, inner)
            }
            Resolved::User(name, arguments) => transcriber.call(&quote_if_needed(name), arguments, inner),
            Resolved::Touching(pair) => transcriber.touching(pair, inner),
            Resolved::Constant(kept) => constant(kept),
            Resolved::Function(function) => Math::Name(function.name.clone()),
        }
    }
}

impl Evaluator<'_> {
    pub fn as_typed(&self, written: &Syntax) -> Math {
        self.lexicon.transcribing(&[], |transcriber| transcriber.syntax(written))
    }

    /// Writes a formula of the statement. Its only constants are free variables and the last result.
    pub fn transcribe(&self, formula: &Formula) -> Math {
        self.lexicon.transcribe(formula, &|constant| match constant.value().as_variable() {
            Some(var) => self.printer().listed_variable(&var),
            None => Math::Verbatim("ans".into()),
        })
    }

    /// Reads text in which `$…$` is mathematics.
    pub fn prose(&self, text: &str) -> Vec<Piece> {
        self.lexicon
            .transcribing(&[], |transcriber| syntax::prose(text, self.lexicon, transcriber, self.budget))
    }
}
