//! A function is read from the text of its definition, both when it is defined and when a session is opened.

use std::sync::Arc;

use super::evaluation::Library;
use super::keep::Postponer;
use super::names::{Computed, Lambda, Name, WordRole};
use crate::budget::Budget;
use crate::syntax::{self, ArgumentShape, Source, Statement, Vocabulary};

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
    /// `None` where the text is no sound definition of a function, or the budget runs out.
    pub fn read(
        library: &'static Library,
        text: &str,
        mut words: Vec<(Name, WordRole)>,
        last_result: Option<Arc<Computed>>,
        budget: &Budget,
    ) -> Option<Self> {
        words.sort_unstable();
        words.dedup();
        let (then, mut source) = (Then { library, words: &words }, Source::default());
        source.push(text);
        let (Statement::Function(name, parameters, body), _) = syntax::statement(text, &then, budget)? else {
            return None;
        };
        let is_own_function =
            &|called: &str| *called == *name.text || then.is_own_function(called) || then.is_scale(called);
        let body =
            Postponer { library, is_own_function, last_result: last_result.as_ref() }.formula(&body).ok()?;
        Some(Self { name: name.text, parameters, body, source, words, last_result })
    }
}
