//! The definitions in force, with the indexes that keep each change cheap.

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Alias;
use super::{Bound, Declaration, Definition, Formula, Lambda, Meaning, Name};
use crate::algebra::{Domain, Var};
use crate::syntax::Form;

#[derive(Debug, Default)]
pub struct Scope {
    slots: FxHashMap<Name, Slot>,
    defined: usize,
    declaration: Declaration,
    /// The names of each σ and number, earliest first.
    aliases: BTreeMap<(Alias, u64), Name>,
    next_serial: u64,
}

/// All that is known of one name.
#[derive(Debug, Default)]
struct Slot {
    definition: Option<Arc<Definition>>,
    /// Every name whose definition has ever used it. A computed result uses it without being listed.
    readers: Option<Vec<Name>>,
    /// It is here only while that of every name that it uses is too.
    meaning: OnceCell<Box<Meaning>>,
}

impl Scope {
    pub fn get(&self, name: &str) -> Option<&Arc<Definition>> {
        self.slots.get(name)?.definition.as_ref()
    }

    pub fn function(&self, name: &str) -> Option<&Lambda> {
        self.get(name)?.function()
    }

    pub fn is_scale(&self, name: &str) -> bool {
        self.get(name).is_some_and(|definition| definition.is_scale())
    }

    /// Whether `Values` gave the name to a value, and it still stands for that.
    pub fn is_declared_value(&self, name: &str) -> bool {
        let Some(Alias::Int(value)) = self.get(name).and_then(|definition| definition.alias()) else {
            return false;
        };
        let position = usize::try_from(value).ok().and_then(|value| value.checked_sub(1));
        position.and_then(|at| self.declaration.names.get(at)).is_some_and(|declared| **declared == *name)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.slots.iter().filter(|(_, slot)| slot.definition.is_some()).map(|(name, _)| name)
    }

    pub fn len(&self) -> usize {
        self.defined
    }

    /// Earliest first.
    pub fn definitions(&self) -> Vec<&Arc<Definition>> {
        let mut all: Vec<_> = self.slots.values().filter_map(|slot| slot.definition.as_ref()).collect();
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
        self.slots.get(name).is_some_and(|slot| slot.readers.is_some())
    }

    /// Whether the name is defined or seen.
    pub fn knows(&self, name: &str) -> bool {
        self.slots.contains_key(name)
    }

    /// The definitions that use the name, or once did.
    pub fn readers(&self, name: &str) -> impl Iterator<Item = &Arc<Definition>> {
        self.reader_names(name).iter().filter_map(|reader| self.get(reader))
    }

    fn reader_names(&self, name: &str) -> &[Name] {
        self.slots.get(name).and_then(|slot| slot.readers.as_deref()).unwrap_or_default()
    }

    /// The defined names, and the undefined ones that definitions use.
    pub fn known_names(&self) -> impl Iterator<Item = &Name> {
        self.slots.keys()
    }

    pub fn known_count(&self) -> usize {
        self.slots.len()
    }

    /// The values from `low` to `high` that have names, ascending.
    pub fn value_names(&self, low: i64, high: i64) -> Vec<(i64, String)> {
        let within = self.aliases.range((Alias::Int(low), 0)..=(Alias::Int(high.max(low)), u64::MAX));
        let mut named: Vec<_> = within
            .filter_map(|((alias, _), _)| match alias {
                Alias::Int(value) => Some((*value, self.value_name(*value)?.to_owned())),
                Alias::Sigma(_) => None,
            })
            .collect();
        named.dedup();
        named
    }

    pub(super) fn declare(&mut self, declaration: Declaration) -> Declaration {
        if declaration.domain != self.declaration.domain {
            for slot in self.slots.values_mut() {
                slot.meaning.take();
            }
        }
        std::mem::replace(&mut self.declaration, declaration)
    }

    /// Defines or forgets a name, and returns what it was.
    pub(super) fn set(&mut self, name: &Name, new: Option<Arc<Definition>>) -> Option<Arc<Definition>> {
        let slot = self.slots.entry(name.clone()).or_default();
        let old = std::mem::replace(&mut slot.definition, new.clone());
        slot.meaning.take();
        match slot.readers.clone() {
            Some(readers) => self.forget_meanings(readers),
            None if new.is_none() => drop(self.slots.remove(name)),
            None => {}
        }
        self.defined = self.defined + usize::from(new.is_some()) - usize::from(old.is_some());
        if let Some((alias, old)) = old.as_ref().and_then(|old| old.alias().zip(Some(old))) {
            self.aliases.remove(&(alias, old.serial));
        }
        match &new {
            Some(new) => self.index(new, old.as_deref()),
            None if self.defined == 0 => self.slots.clear(),
            None => {}
        }
        old
    }

    fn index(&mut self, new: &Definition, old: Option<&Definition>) {
        self.next_serial = self.next_serial.max(new.serial.saturating_add(1));
        self.aliases.extend(new.alias().map(|alias| ((alias, new.serial), new.name.clone())));
        let indexed = |step: &Definition| {
            old.iter().flat_map(|old| old.lineage().take(2)).any(|o| std::ptr::eq(o, step))
        };
        for step in new.lineage().take_while(|step| !indexed(step)) {
            step.body.walk(&mut |part| {
                for used in part.own_mentions().iter().filter(|used| **used != new.name) {
                    let readers = self.slots.entry(used.clone()).or_default().readers.get_or_insert_default();
                    if readers.last() != Some(&new.name) {
                        readers.push(new.name.clone());
                    }
                }
                if let Form::Call(Bound::Computed(computed)) = &part.form {
                    for var in &computed.vars {
                        if let Var::Named(name) = var {
                            self.slots.entry(name.clone()).or_default().readers.get_or_insert_default();
                        }
                    }
                }
            });
        }
    }

    /// Where the meaning of a definition is kept, if that definition is in force.
    pub(super) fn meaning_of(&self, definition: &Definition) -> Option<&OnceCell<Box<Meaning>>> {
        let slot = self.slots.get(&definition.name)?;
        std::ptr::eq(slot.definition.as_deref()?, definition).then_some(&slot.meaning)
    }

    pub(super) fn remember(&self, name: &Name, meaning: Meaning) {
        if let Some(slot) = self.slots.get(name) {
            slot.meaning.get_or_init(|| meaning.into());
        }
    }

    /// Forgets what these names mean, and all that depends on that.
    fn forget_meanings(&mut self, mut waiting: Vec<Name>) {
        while let Some(name) = waiting.pop() {
            if let Some(slot) = self.slots.get_mut(&name)
                && slot.meaning.take().is_some()
            {
                waiting.extend(slot.readers.iter().flatten().cloned());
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
            for reader in self.reader_names(&used) {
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

    /// The declared name of a value, or else the earliest that is defined as it.
    pub(super) fn value_name(&self, value: i64) -> Option<&str> {
        let declared =
            usize::try_from(value).ok().and_then(|value| self.declaration.names.get(value.checked_sub(1)?));
        let still_means_it = |name: &&Name| self.get(name).and_then(|d| d.alias()) == Some(Alias::Int(value));
        declared.filter(still_means_it).map(|name| &**name).or_else(|| self.name_of(Alias::Int(value)))
    }

    pub(super) fn name_of(&self, alias: Alias) -> Option<&str> {
        self.aliases.range((alias, 0)..=(alias, u64::MAX)).next().map(|(_, name)| &**name)
    }
}
