//! A function is read from the text of its definition, both when it is defined and when a session is opened.

use std::sync::Arc;

use super::evaluation::Library;
use super::keep::Postponer;
use super::names::{Computed, Formula, Lambda, Name, WordRole};
use crate::budget::Budget;
use crate::syntax::{self, ArgumentShape, Form, Reader, Source, Statement, Vocabulary};

/// The names as they were when a function was defined.
struct Then<'a> {
    library: &'static Library,
    words: &'a [(Name, WordRole)],
}

impl Then<'_> {
    fn role(&self, name: &str) -> Option<WordRole> {
        self.words.binary_search_by(|(word, _)| (**word).cmp(name)).ok().map(|at| self.words[at].1)
    }
}

impl Vocabulary for Then<'_> {
    fn is_defined(&self, name: &str) -> bool {
        self.role(name).is_some()
    }

    fn is_own_function(&self, name: &str) -> bool {
        self.role(name) == Some(WordRole::Function)
    }

    fn is_scale(&self, name: &str) -> bool {
        self.role(name) == Some(WordRole::Scale)
    }

    fn function(&self, name: &str) -> Option<&'static str> {
        self.library.function(name).map(|function| function.name)
    }

    fn shape(&self, _: &str) -> ArgumentShape {
        ArgumentShape::Text
    }
}

impl Lambda {
    /// Returns `None` where the text does not define a function. One whose body is refused keeps its refusal.
    pub fn read(
        library: &'static Library,
        text: &str,
        mut words: Vec<(Name, WordRole)>,
        last_result: Option<Arc<Computed>>,
        budget: &Budget,
    ) -> Option<Self> {
        words.sort_unstable();
        words.dedup();
        let then = Then { library, words: &words };
        let mut reader = Reader::whole(text);
        let clause = reader.next(&then)?;
        let mut source = Source::default();
        source.push(text);
        let (name, parameters) = clause.function_head(source.text())?;
        let is_own_function =
            &|called: &str| *called == *name || then.is_own_function(called) || then.is_scale(called);
        let postponer = Postponer { library, is_own_function, last_result: last_result.as_ref() };
        let read = match syntax::parse(&clause, source.text(), &then, budget) {
            Ok(Statement::Function(_, _, body)) => Ok(postponer.formula(&body).ok()?),
            Ok(_) => return None,
            Err(error) => Err(error.diagnostic(&source)),
        };
        let (body, refusal) = match read {
            Ok(body) => (body, None),
            Err(refusal) => (Formula { form: Form::Product(Vec::new()), span: clause.span }, Some(refusal)),
        };
        Some(Self { name, parameters, body, refusal, source, words, last_result })
    }
}
