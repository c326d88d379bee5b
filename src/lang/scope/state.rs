//! All that one statement can leave behind for the next, and the only ways to change it.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Declaration, Definition, Scope};
use crate::graph_files::Bookmark;
use crate::lang::value::{Constant, Name, Value};

#[derive(Debug, Default)]
pub struct State {
    scope: Scope,
    undo: Vec<Change>,
    redo: Vec<Change>,
    hints: FxHashMap<u32, usize>,
    /// The last result is what `_` stands for.
    pub last_result: Option<Arc<Constant>>,
    /// A caption is a lone string, which describes the definition after it.
    pub caption: Option<Arc<str>>,
    /// The bookmark saves reading a file of graphs again, and changes no result.
    pub bookmark: RefCell<Bookmark>,
}

/// A change is one step for `:undo`.
#[derive(Debug, Clone)]
pub struct Change {
    /// The label is the statement that made it.
    pub label: Arc<str>,
    /// Each name stands once, with its new definition or none.
    pub names: Vec<(Name, Option<Arc<Definition>>)>,
    pub declaration: Option<Declaration>,
}

#[derive(Debug, Clone)]
pub enum Effect {
    Change(Change),
    Undo,
    Redo,
    /// One more hint was given for the puzzle with this checksum.
    Hint(u32),
}

impl State {
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub fn next_undo(&self) -> Option<&Change> {
        self.undo.last()
    }

    pub fn next_redo(&self) -> Option<&Change> {
        self.redo.last()
    }

    pub fn hints_given(&self, puzzle: u32) -> usize {
        self.hints.get(&puzzle).copied().unwrap_or(0)
    }

    /// Applies an effect. This cannot fail, which is what makes a statement take effect whole or not at all.
    pub fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Change(change) => {
                self.redo.clear();
                self.undo.push(change.swap_into(&mut self.scope));
                if self.scope.len() == 0 {
                    self.hints.clear();
                }
            }
            Effect::Hint(puzzle) => *self.hints.entry(puzzle).or_default() += 1,
            Effect::Undo => {
                if let Some(change) = self.undo.pop() {
                    self.redo.push(change.swap_into(&mut self.scope));
                }
            }
            Effect::Redo => {
                if let Some(change) = self.redo.pop() {
                    self.undo.push(change.swap_into(&mut self.scope));
                }
            }
        }
    }

    /// Ends a statement. One with no result leaves `_` as it was.
    pub fn conclude(&mut self, result: Option<Arc<Constant>>, caption: Option<Arc<str>>) {
        self.last_result = result.or(self.last_result.take());
        self.caption = caption;
    }

    /// Caches the value of a new definition, so that `P = P * Clue` never looks at the old `P` again.
    pub fn remember(&self, name: &Name, value: Value) {
        if let Some(cache) = self.scope.get(name).and_then(|definition| self.scope.cache(definition)) {
            cache.get_or_init(|| value.into());
        }
    }
}

impl Change {
    /// Returns the change that turns one scope into another.
    pub fn between(label: Arc<str>, from: &Scope, to: &Scope) -> Self {
        let mut gone: Vec<&Name> = from.names().filter(|name| to.get(name).is_none()).collect();
        gone.sort_unstable();
        let mut names: Vec<_> = gone.into_iter().map(|name| (name.clone(), None)).collect();
        for definition in to.definitions() {
            names.push((definition.name.clone(), Some(definition.clone())));
        }
        Self { label, names, declaration: Some(to.declaration().clone()) }
    }

    /// Makes the change, and becomes the one that takes it back.
    fn swap_into(mut self, scope: &mut Scope) -> Self {
        if let [(name, definition)] = &mut self.names[..] {
            *definition = scope.set(name, definition.take());
        } else {
            // Two names can trade a place in the scope's indexes, so a large change clears the way first.
            let cleared: Vec<_> = self.names.iter().map(|(name, _)| scope.set(name, None)).collect();
            for ((name, definition), old) in self.names.iter_mut().zip(cleared) {
                if let new @ Some(_) = std::mem::replace(definition, old) {
                    scope.set(name, new);
                }
            }
        }
        self.declaration = self.declaration.map(|declaration| scope.declare(declaration));
        self
    }
}
