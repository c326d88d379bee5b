//! The definitions in force, with the indexes that keep each change cheap.

use std::cell::OnceCell;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Alias, Declaration, Definition, Formula, Lambda};
use crate::algebra::Domain;
use crate::lang::value::{Name, Value};
use crate::sorting::Sort;

#[derive(Debug, Default)]
pub struct Scope {
    slots: FxHashMap<Name, Slot>,
    defined: usize,
    declaration: Declaration,
    /// The names of each σ and number stand here earliest first.
    aliases: BTreeMap<(Alias, u64), Name>,
    next_serial: u64,
    /// This tells whether `..` has ever stood in a definition.
    pub has_had_range: bool,
}

/// A slot holds all that is known of one name.
#[derive(Debug, Default)]
struct Slot {
    definition: Option<Arc<Definition>>,
    /// The readers are all the names whose definitions have ever held this one.
    readers: Vec<Name>,
    /// The value is cached only while that of every name that went into it is too.
    value: OnceCell<Box<Value>>,
}

impl Scope {
    pub fn get(&self, name: &str) -> Option<&Arc<Definition>> {
        self.slots.get(name)?.definition.as_ref()
    }

    pub fn function(&self, name: &str) -> Option<&Arc<Lambda>> {
        self.get(name)?.function()
    }

    pub fn alias(&self, name: &str) -> Option<Alias> {
        self.get(name)?.alias()
    }

    /// Tells whether `Values` gave the name to a value, and it still stands for that.
    pub fn is_declared_value(&self, name: &str) -> bool {
        let Some(Alias::Int(value)) = self.alias(name) else { return false };
        self.declared_name(value).is_some_and(|declared| **declared == *name)
    }

    /// Returns the name that `Values` gave to a value.
    pub fn declared_name(&self, value: i64) -> Option<&Name> {
        let position = usize::try_from(value).ok()?.checked_sub(1)?;
        self.declaration.names.get(position)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.slots.iter().filter(|(_, slot)| slot.definition.is_some()).map(|(name, _)| name)
    }

    pub fn len(&self) -> usize {
        self.defined
    }

    /// Returns the definitions in force, earliest first.
    pub fn definitions(&self) -> Vec<&Arc<Definition>> {
        let mut all: Vec<_> = self.slots.values().filter_map(|slot| slot.definition.as_ref()).collect();
        all.sort_on(|definition| definition.serial);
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

    /// Tells whether some definition has used the name, perhaps as a variable.
    pub fn has_seen(&self, name: &str) -> bool {
        !self.reader_names(name).is_empty()
    }

    /// Tells whether the name is defined or seen.
    pub fn knows(&self, name: &str) -> bool {
        self.slots.contains_key(name)
    }

    /// Iterates over the definitions that hold the name, or once did.
    pub fn readers(&self, name: &str) -> impl Iterator<Item = &Arc<Definition>> {
        self.reader_names(name).iter().filter_map(|reader| self.get(reader))
    }

    fn reader_names(&self, name: &str) -> &[Name] {
        self.slots.get(name).map_or(&[], |slot| &slot.readers)
    }

    /// Iterates over the defined names, and the undefined ones that definitions use.
    pub fn known_names(&self) -> impl Iterator<Item = &Name> {
        self.slots.keys()
    }

    pub fn known_count(&self) -> usize {
        self.slots.len()
    }

    /// Returns the values from `low` to `high` that have names, ascending.
    pub fn value_names(&self, low: i64, high: i64) -> Vec<(i64, String)> {
        let mut named = Vec::new();
        for ((alias, _), _) in
            self.aliases.range((Alias::Int(low), 0)..=(Alias::Int(high.max(low)), u64::MAX))
        {
            if let Alias::Int(value) = *alias
                && let Some(name) = self.value_name(value)
            {
                named.push((value, name.to_owned()));
            }
        }
        named.dedup();
        named
    }

    /// Returns the declared name of a value, or else the earliest that is defined as it.
    pub fn value_name(&self, value: i64) -> Option<&str> {
        let declared = self.declared_name(value).filter(|name| self.alias(name) == Some(Alias::Int(value)));
        declared.map(|name| &**name).or_else(|| self.name_of(Alias::Int(value)))
    }

    pub fn name_of(&self, alias: Alias) -> Option<&str> {
        self.aliases.range((alias, 0)..=(alias, u64::MAX)).next().map(|(_, name)| &**name)
    }

    /// Declares the values, and returns what was declared before.
    pub(super) fn declare(&mut self, declaration: Declaration) -> Declaration {
        if declaration.domain != self.declaration.domain {
            for slot in self.slots.values_mut() {
                slot.value.take();
            }
        }
        std::mem::replace(&mut self.declaration, declaration)
    }

    /// Defines or forgets a name, and returns what it was.
    pub(super) fn set(&mut self, name: &Name, new: Option<Arc<Definition>>) -> Option<Arc<Definition>> {
        let slot = self.slots.entry(name.clone()).or_default();
        let old = std::mem::replace(&mut slot.definition, new.clone());
        slot.value.take();
        let readers = slot.readers.clone();
        if readers.is_empty() && new.is_none() {
            self.slots.remove(name);
        }
        self.forget_values(readers);
        self.defined = self.defined + usize::from(new.is_some()) - usize::from(old.is_some());
        if let Some(old) = &old
            && let Some(alias) = old.alias()
        {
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
        self.has_had_range |= new.source.contains("..");
        self.next_serial = self.next_serial.max(new.serial.saturating_add(1));
        if let Some(alias) = new.alias() {
            self.aliases.insert((alias, new.serial), new.name.clone());
        }
        // Going one step on or back along a chain of definitions brings nothing new below that step.
        let is_indexed = |step: &Definition| {
            old.iter().flat_map(|old| old.lineage().take(2)).any(|known| std::ptr::eq(known, step))
        };
        for step in new.lineage().take_while(|step| !is_indexed(step)) {
            step.body.walk(&mut |part| {
                let free = part.as_constant().map_or(&[][..], |constant| &constant.free_names().undefined);
                for held in part.own_mentions().iter().chain(free).filter(|held| **held != new.name) {
                    let readers = &mut self.slots.entry(held.clone()).or_default().readers;
                    if readers.last() != Some(&new.name) {
                        readers.push(new.name.clone());
                    }
                }
            });
        }
    }

    /// Returns the cache for the value of a definition, if that definition is in force.
    pub fn cache(&self, definition: &Definition) -> Option<&OnceCell<Box<Value>>> {
        let slot = self.slots.get(&definition.name)?;
        std::ptr::eq(slot.definition.as_deref()?, definition).then_some(&slot.value)
    }

    /// Forgets the values of these names, and all that depends on them.
    fn forget_values(&mut self, mut waiting: Vec<Name>) {
        let mut functions = FxHashSet::default();
        while let Some(name) = waiting.pop() {
            let Some(slot) = self.slots.get_mut(&name) else { continue };
            let is_function =
                slot.definition.as_ref().is_some_and(|definition| definition.function().is_some());
            if slot.value.take().is_some() || (is_function && functions.insert(name)) {
                waiting.extend_from_slice(&slot.readers);
            }
        }
    }

    /// Iterates over the names that a definition uses, through all that it builds on.
    pub fn uses(&self, name: &str) -> impl Iterator<Item = &Name> {
        let steps = self.get(name).into_iter().flat_map(|definition| definition.lineage());
        steps.flat_map(|step| step.body.mentions().into_iter().filter(|used| **used != step.name))
    }

    /// Returns the names whose values depend on this one, nearest first.
    pub fn followers(&self, name: &Name) -> Vec<Name> {
        let mut found = vec![name.clone()];
        let mut seen = FxHashSet::from_iter([name]);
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

    /// Returns the chain of names by which `body`, as the new meaning of `name`, would come back to it.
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
}
