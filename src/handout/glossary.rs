//! The names as they were at each statement, which decide how it reads.

use rustc_hash::FxHashMap;

use crate::builtins::LIBRARY;
use crate::lang::{Name, State};
use crate::syntax::{ArgumentShape, Form, Layout, NameKind, Statement, Syntax, Vocabulary};

#[derive(Default)]
pub struct Glossary {
    pub state: State,
    /// While the statements are those of a loaded session, which have no effects: what they have defined.
    pub loaded: Option<FxHashMap<Name, NameKind>>,
}

impl Glossary {
    pub fn kind_of(&self, name: &str) -> NameKind {
        match &self.loaded {
            Some(kinds) => kinds.get(name).copied().unwrap_or(NameKind::Variable),
            None => LIBRARY.with(self.state.scope()).kind_of(name),
        }
    }

    pub fn layout(&self, name: &str) -> Layout {
        let function = LIBRARY.function(name).filter(|_| !self.is_defined(name));
        function.map_or(Layout::Open, |function| function.layout)
    }

    /// Takes note of what a statement of a loaded session defines.
    pub fn learn(&mut self, statement: &Statement) {
        let Some(kinds) = &mut self.loaded else { return };
        match statement {
            Statement::Define(name, body) => {
                let kind = match &body.form {
                    Form::Name(other) => kinds.get(other).copied().unwrap_or(NameKind::Variable),
                    Form::Sigma(_) | Form::Indexed(..) => NameKind::Variable,
                    Form::Braces(members) if members.iter().any(|member| is_sigma(member, kinds)) => {
                        NameKind::Variable
                    }
                    Form::Range(ends) if is_sigma(&ends[0], kinds) => NameKind::Variable,
                    Form::Braces(_) | Form::Range(_) | Form::Sets(..) => NameKind::Set,
                    _ => NameKind::Expression,
                };
                kinds.insert(name.text.clone(), kind);
            }
            Statement::Function(name, ..) => drop(kinds.insert(name.text.clone(), NameKind::Function)),
            Statement::Command(name, _) if name.text.eq_ignore_ascii_case("reset") => kinds.clear(),
            Statement::Command(name, arguments) if name.text.eq_ignore_ascii_case("forget") => {
                for argument in arguments {
                    if let Form::Name(forgotten) = &argument.value.form {
                        kinds.remove(forgotten);
                    }
                }
            }
            _ => {}
        }
    }
}

fn is_sigma(written: &Syntax, kinds: &FxHashMap<Name, NameKind>) -> bool {
    match &written.form {
        Form::Name(name) => kinds.get(name) == Some(&NameKind::Variable),
        form => matches!(form, Form::Sigma(_) | Form::Indexed(..)),
    }
}

impl Vocabulary for Glossary {
    fn is_defined(&self, name: &str) -> bool {
        self.loaded
            .as_ref()
            .map_or_else(|| self.state.scope().get(name).is_some(), |kinds| kinds.contains_key(name))
    }

    fn is_own_function(&self, name: &str) -> bool {
        match &self.loaded {
            Some(kinds) => kinds.get(name) == Some(&NameKind::Function),
            None => self.state.scope().function(name).is_some(),
        }
    }

    fn is_scale(&self, name: &str) -> bool {
        self.loaded.is_none() && LIBRARY.with(self.state.scope()).is_scale(name)
    }

    fn is_polynomial(&self, name: &str) -> bool {
        self.loaded.is_none() && LIBRARY.with(self.state.scope()).is_polynomial(name)
    }

    fn function(&self, name: &str) -> Option<&'static str> {
        LIBRARY.with(self.state.scope()).function(name)
    }

    fn shape(&self, command: &str) -> ArgumentShape {
        LIBRARY.with(self.state.scope()).shape(command)
    }
}
