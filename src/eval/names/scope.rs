//! The definitions in force, with the indexes that keep each change cheap.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Literal;
use super::{Bound, Declaration, Definition, Formula, Meaning, Name};
use crate::algebra::{Domain, Var};
use crate::notation::Naming;
use crate::syntax::Form;

#[derive(Debug, Default)]
pub struct Scope {
    definitions: FxHashMap<Name, Arc<Definition>>,
    declaration: Declaration,
    /// The names of each σ and number, earliest first.
    aliases: BTreeMap<(Literal, u64), Name>,
    /// For each name, every name whose definition has ever used it.
    readers: FxHashMap<Name, Vec<Name>>,
    /// A name is in here only while every name that it uses is too.
    meanings: RefCell<FxHashMap<Name, Meaning>>,
    next_serial: u64,
}

impl Scope {
    pub fn get(&self, name: &str) -> Option<&Arc<Definition>> {
        self.definitions.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.definitions.keys()
    }

    pub fn len(&self) -> usize {
        self.definitions.len()
    }

    /// Earliest first.
    pub fn definitions(&self) -> Vec<&Arc<Definition>> {
        let mut all: Vec<_> = self.definitions.values().collect();
        all.sort_unstable_by_key(|definition| definition.serial);
        all
    }

    pub fn declaration(&self) -> &Declaration {
        &self.declaration
    }

    pub fn domain(&self) -> &Domain {
        &self.declaration.domain
    }

    pub fn next_serial(&self) -> u64 {
        self.next_serial
    }

    /// Whether some definition has used the name, perhaps as a variable.
    pub fn has_seen(&self, name: &str) -> bool {
        self.readers.contains_key(name)
    }

    /// The definitions that use the name, or once did.
    pub fn readers(&self, name: &str) -> impl Iterator<Item = &Arc<Definition>> {
        self.readers.get(name).into_iter().flatten().filter_map(|reader| self.get(reader))
    }

    /// The defined names, and the undefined ones that definitions use.
    pub fn known_names(&self) -> impl Iterator<Item = &Name> {
        self.names().chain(self.readers.keys().filter(|name| !self.definitions.contains_key(*name)))
    }

    pub fn known_count(&self) -> usize {
        self.definitions.len() + self.readers.len()
    }

    /// The values from `low` to `high` that have names, ascending.
    pub fn value_names(&self, low: i64, high: i64) -> Vec<(i64, String)> {
        let within = self.aliases.range((Literal::Int(low), 0)..=(Literal::Int(high.max(low)), u64::MAX));
        let mut named: Vec<_> = within
            .filter_map(|((literal, _), _)| match literal {
                Literal::Int(value) => Some((*value, self.value(*value)?.to_owned())),
                Literal::Sigma(_) => None,
            })
            .collect();
        named.dedup();
        named
    }

    pub(super) fn declare(&mut self, declaration: Declaration) -> Declaration {
        std::mem::replace(&mut self.declaration, declaration)
    }

    /// Defines or forgets a name, and returns what it was.
    pub(super) fn set(&mut self, name: &Name, new: Option<Arc<Definition>>) -> Option<Arc<Definition>> {
        self.forget_meanings(name);
        let old = match &new {
            Some(new) => self.definitions.insert(name.clone(), new.clone()),
            None => self.definitions.remove(name),
        };
        if let Some((literal, old)) = old.as_ref().and_then(|old| old.literal().zip(Some(old))) {
            self.aliases.remove(&(literal, old.serial));
        }
        match &new {
            Some(new) => self.index(new, old.as_deref()),
            None if self.definitions.is_empty() => self.readers.clear(),
            None => {}
        }
        old
    }

    fn index(&mut self, new: &Definition, old: Option<&Definition>) {
        self.next_serial = self.next_serial.max(new.serial.saturating_add(1));
        self.aliases.extend(new.literal().map(|literal| ((literal, new.serial), new.name.clone())));
        let indexed = |step: &Definition| {
            old.iter().flat_map(|old| old.lineage().take(2)).any(|o| std::ptr::eq(o, step))
        };
        for step in new.lineage().take_while(|step| !indexed(step)) {
            step.body.walk(&mut |part| match &part.form {
                Form::Name(used) if *used != new.name => {
                    let readers = self.readers.entry(used.clone()).or_default();
                    if readers.last() != Some(&new.name) {
                        readers.push(new.name.clone());
                    }
                }
                Form::Call(Bound::Computed(computed)) => {
                    for var in &computed.vars {
                        if let Var::Named(name) = var {
                            self.readers.entry(name.clone()).or_default();
                        }
                    }
                }
                _ => {}
            });
        }
    }

    pub(super) fn meaning(&self, name: &str) -> Option<Meaning> {
        self.meanings.borrow().get(name).cloned()
    }

    pub(super) fn remember(&self, name: &Name, meaning: Meaning) {
        self.meanings.borrow_mut().insert(name.clone(), meaning);
    }

    fn forget_meanings(&mut self, changed: &Name) {
        let meanings = self.meanings.get_mut();
        meanings.remove(changed);
        let mut waiting: Vec<&Name> = self.readers.get(changed).into_iter().flatten().collect();
        while let Some(name) = waiting.pop() {
            if meanings.remove(name).is_some() {
                waiting.extend(self.readers.get(name).into_iter().flatten());
            }
        }
    }

    /// The names that a definition uses, through all that it builds on.
    pub fn uses(&self, name: &str) -> impl Iterator<Item = &Name> {
        let steps = self.get(name).into_iter().flat_map(|definition| definition.lineage());
        steps.flat_map(|step| step.body.mentions().into_iter().filter(|used| **used != step.name))
    }

    /// The names whose meaning depends on this one, nearest first.
    pub fn followers(&self, name: &Name) -> Vec<Name> {
        let (mut found, mut seen) = (vec![name.clone()], FxHashSet::from_iter([name]));
        let mut next = 0;
        while let Some(used) = found.get(next).cloned() {
            for reader in self.readers.get(&used).into_iter().flatten() {
                if !seen.contains(reader) && self.uses(reader).any(|name| *name == used) {
                    seen.insert(reader);
                    found.push(reader.clone());
                }
            }
            next += 1;
        }
        found.split_off(1)
    }

    /// The chain of names by which `body`, as the new meaning of `name`, would come back to it.
    pub fn cycle(&self, name: &Name, body: &Formula) -> Option<Vec<Name>> {
        if !self.has_seen(name) {
            return None;
        }
        let mut reached_from: FxHashMap<&Name, &Name> = FxHashMap::default();
        let first = body.mentions().into_iter().filter(|used| *used != name);
        let mut waiting: VecDeque<_> = first.map(|used| (used, name)).collect();
        while let Some((used, user)) = waiting.pop_front() {
            if used == name {
                let back = std::iter::successors(Some(user), |step| reached_from.get(step).copied());
                let mut chain: Vec<Name> = [name].into_iter().chain(back).cloned().collect();
                chain.reverse();
                return Some(chain);
            }
            if !reached_from.contains_key(used) {
                reached_from.insert(used, user);
                waiting.extend(self.uses(used).map(|next| (next, used)));
            }
        }
        None
    }

    fn alias(&self, literal: Literal) -> Option<&str> {
        self.aliases.range((literal, 0)..=(literal, u64::MAX)).next().map(|(_, name)| &**name)
    }
}

impl Naming for Scope {
    fn variable(&self, var: &Var) -> Option<&str> {
        match var {
            Var::Sigma(n) => self.alias(Literal::Sigma(*n)),
            Var::Named(_) => None,
        }
    }

    fn value(&self, value: i64) -> Option<&str> {
        let declared =
            usize::try_from(value).ok().and_then(|value| self.declaration.names.get(value.checked_sub(1)?));
        let still_means_it =
            |name: &&Name| self.get(name).and_then(|d| d.literal()) == Some(Literal::Int(value));
        declared.filter(still_means_it).map(|name| &**name).or_else(|| self.alias(Literal::Int(value)))
    }

    fn hides(&self, function: &str) -> bool {
        self.definitions.contains_key(function)
    }
}
