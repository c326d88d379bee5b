//! Warns of names and values that are legal, but probably not what was meant.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::algebra::{Domain, Expr, Node, Operand, ValueSet, Var};
use crate::lang::errors::{ErrorKind, Result, Warning, slip_of};
use crate::lang::evaluator::Evaluator;
use crate::lang::request::Nowhere;
use crate::lang::scope::{Alias, Definition, Formula, Resolved};
use crate::lang::signature::{Kind, MANY, Takes};
use crate::lang::value::{Name, Value};
use crate::notation::{excerpt, listing};
use crate::syntax::{Form, Span, lies_in_a_range};

/// Names are compared pair by pair. Past this many the input is a program's work, and has no slips.
const MOST_NAMES: usize = 1000;

impl Evaluator<'_> {
    /// Refuses a formula that would be misread, and warns of what may surprise in any other.
    pub(in crate::lang) fn lint(&mut self, formula: &Formula) -> Result<()> {
        self.refuse_misreadings(formula)?;
        self.check_spelling(formula);
        self.check_deltas(formula);
        Ok(())
    }

    /// Returns the arguments of a call that takes an undefined name for a variable.
    pub(super) fn operands_of<'f>(&self, formula: &'f Formula) -> Option<&'f [Formula]> {
        let Form::Call(Resolved::Builtin(id, arguments)) = &formula.form else { return None };
        (self.library.row(*id).signature.takes == Takes::Operands).then_some(arguments)
    }

    /// Gathers the terms and factors of one side of a comparison.
    pub(super) fn compared_parts<'f>(&self, side: &'f Formula, parts: &mut Vec<&'f Formula>) {
        let is_arithmetic = |id| {
            let function = self.library.row(id);
            function.kind == Kind::Symbolic && function.signature.takes == Takes::Values
        };
        match &side.form {
            Form::Sum(_) | Form::Product(_) | Form::Power(_) | Form::Comparison(..) => {
                side.for_each_part(|part| self.compared_parts(part, parts))
            }
            Form::Call(Resolved::Builtin(id, arguments)) if is_arithmetic(*id) => {
                for argument in arguments {
                    self.compared_parts(argument, parts);
                }
            }
            _ => parts.push(side),
        }
    }

    /// Warns of a new variable or value that is spelt almost like a name already in use.
    fn check_spelling(&mut self, formula: &Formula) {
        let scope = self.scope;
        let mut uses: FxHashMap<&Name, usize> = FxHashMap::default();
        let mut suspects = Vec::new();
        let mut parts = Vec::new();
        formula.walk(&mut |part| {
            parts.clear();
            match &part.form {
                Form::Delta(operands) | Form::Braces(operands) | Form::Call(Resolved::User(_, operands)) => {
                    parts.extend(operands)
                }
                Form::Comparison(..) => self.compared_parts(part, &mut parts),
                _ => parts.extend(self.operands_of(part).unwrap_or_default()),
            }
            parts.retain(|part| part.as_name().is_some_and(|name| name.len() > 2 && !scope.knows(name)));
            // A long list of new names, as in `Distinct`, is how a category is introduced.
            let introduces = parts.len() > 1 && self.lists_operands(part);
            let role = if matches!(part.form, Form::Braces(_)) { "a value" } else { "a variable" };
            for (name, span) in parts.iter().filter_map(|part| Some((part.as_name()?, part.span))) {
                *uses.entry(name).or_default() += 1 + usize::from(introduces);
                suspects.push((name, span, role));
            }
        });
        if scope.known_count() + uses.len() > MOST_NAMES {
            return;
        }
        for (name, span, role) in suspects.into_iter().filter(|(name, ..)| uses[name] == 1) {
            let established = uses.iter().filter(|(_, count)| **count > 1).map(|(name, _)| *name);
            if let Some(known) = slip_of(name, scope.known_names().chain(established).map(|name| &**name)) {
                self.warn(Warning::NearMiss { name: name.clone(), role, known: known.into() }, span);
            }
        }
    }

    fn lists_operands(&self, formula: &Formula) -> bool {
        let Form::Call(Resolved::Builtin(id, _)) = &formula.form else { return false };
        *self.library.row(*id).signature.arity.end() == MANY
    }

    /// Warns of `δ a`, and of `δ aloe vera` where that is one name.
    fn check_deltas(&mut self, formula: &Formula) {
        formula.walk(&mut |part| {
            let Form::Delta(operands) = &part.form else { return };
            self.check_split_names(operands);
            if let [only] = &operands[..]
                && !self.source.text()[..only.span.start].trim_end().ends_with('(')
                && self.is_variable(only)
            {
                self.warn(Warning::LoneVariable, part.span);
            }
        });
    }

    fn check_split_names(&mut self, operands: &[Formula]) {
        let scope = self.scope;
        let is_new =
            |operand: &Formula| operand.as_name().is_some_and(|name| name.len() > 1 && !scope.knows(name));
        for words in operands.chunk_by(|a, b| is_new(a) && is_new(b)).filter(|words| words.len() > 1) {
            let span = words[0].span.to(words[words.len() - 1].span);
            let name = &self.source.text()[span.range()];
            if scope.knows(name) {
                self.warn(Warning::SplitName(name.into()), span);
            }
        }
    }

    fn is_variable(&self, operand: &Formula) -> bool {
        match &operand.form {
            Form::Name(name) => matches!(self.lexicon.value(name), None | Some(Value::Variable(_))),
            form => matches!(form, Form::Sigma(_)),
        }
    }

    /// Warns where new definitions do not fit the way that others already use their names.
    pub(in crate::lang) fn check_readers(&mut self, new: &[Arc<Definition>]) {
        let scope = self.scope;
        if scope.known_count() + new.len() > MOST_NAMES {
            return;
        }
        let stays = |old: &&Arc<Definition>| new.iter().all(|new| new.name != old.name);
        let mut world = Nowhere;
        let mut after =
            Evaluator::new(self.lexicon, self.state, self.source, self.span, self.budget, &mut world);
        after.supposed = new;
        let mut broken = Vec::new();
        let mut first_fault = None;
        for definition in new {
            let readers: Vec<_> = scope.readers(&definition.name).filter(stays).collect();
            for reader in readers.iter().filter(|reader| reader.function().is_none()) {
                if let Err(error) = after.value_of(reader, self.span)
                    && !matches!(*error.kind, ErrorKind::Math(_))
                    && !broken.contains(&reader.name)
                    && self.lexicon.value(&reader.name).is_some()
                {
                    broken.push(reader.name.clone());
                    first_fault.get_or_insert(error.kind);
                }
            }
            self.check_hiding(definition, &readers);
        }
        if let Some(fault) = first_fault {
            self.warn(Warning::Breaks { names: listing(&broken), reason: fault.to_string() }, self.span);
        }
    }

    /// Warns where a new name hides a built-in that one of the user's functions goes on calling.
    pub(in crate::lang) fn check_callers(&mut self, name: &str) {
        let Some(hidden) = self.library.function(name).filter(|function| function.name == name) else {
            return;
        };
        if self.scope.get(name).is_some() || self.scope.len() > MOST_NAMES {
            return;
        }
        let is_call = |part: &Formula| matches!(&part.form, Form::Call(Resolved::Builtin(id, _)) if std::ptr::eq(self.library.row(*id), hidden));
        let calls_it = |definition: &&Arc<Definition>| {
            definition
                .function()
                .is_some_and(|function| function.body.as_ref().is_ok_and(|body| body.any(is_call)))
        };
        if let Some(caller) = self.scope.definitions().into_iter().find(calls_it) {
            let caller = excerpt(&caller.name).into();
            self.warn(Warning::HidesCalled { function: hidden.name, caller }, self.span);
        }
    }

    /// Warns where a new clue lies within a range of clues that a product was made of earlier.
    pub(in crate::lang) fn check_ranges(&mut self, clue: &Name) {
        if !self.scope.has_had_range || self.scope.knows(clue) || self.scope.len() > MOST_NAMES {
            return;
        }
        let definitions = self.scope.names().filter_map(|name| self.scope.get(name));
        let ranged =
            definitions.filter(|old| old.source.contains("..") && lies_in_a_range(clue, &old.source));
        if let Some(product) = ranged.max_by_key(|product| product.serial) {
            let product = excerpt(&product.name).into();
            self.warn(Warning::NotInRange { product, clue: excerpt(clue).into() }, self.span);
        }
    }

    /// Warns where a new name is that of a variable in results that are kept.
    fn check_hiding(&mut self, new: &Definition, readers: &[&Arc<Definition>]) {
        if self.scope.get(&new.name).is_some() || matches!(new.alias(), Some(Alias::Sigma(_))) {
            return;
        }
        let variable = Var::Named(new.name.clone());
        let holds_variable = |part: &Formula| {
            let mut held = Default::default();
            let kept = part.as_constant().map(|constant| constant.value());
            if let Some(result) = kept.filter(|value| value.as_variable().is_none()) {
                result.gather_variables(&mut held);
            }
            held.contains(&variable)
        };
        let holders =
            readers.iter().filter(|reader| reader.lineage().any(|step| step.body.any(holds_variable)));
        let mut names: Vec<Name> = holders.map(|holder| holder.name.clone()).collect();
        names.dedup();
        if !names.is_empty() {
            let several = names.len() > 1;
            self.warn(
                Warning::HidesVariable { names: listing(&names), variable: new.name.clone(), several },
                self.span,
            );
        }
    }

    /// Warns of a value that is written in the expression but lies outside the domain.
    pub fn check_values(&mut self, expr: &Expr, domain: &Domain, span: Span) {
        let possible = domain.nameable();
        let mut outside = None;
        expr.walk(&mut |part| {
            if outside.is_none() {
                outside = value_outside(part, domain, &possible);
            }
        });
        let Some(value) = outside else { return };
        let range = match domain {
            Domain::Symbolic => "1, 2, …, k".into(),
            _ => excerpt(&self.printer().set(&possible).text()).into_owned(),
        };
        self.warn(Warning::Unreachable { value: self.printer().value(value).text(), range }, span);
    }
}

fn value_outside(part: &Expr, domain: &Domain, possible: &ValueSet) -> Option<i64> {
    let missed = |&(low, high): &(i64, i64)| match domain {
        // On a scale, `{1990..1998}` means the values that lie between.
        Domain::Scale(_) if high.abs_diff(low) > 1 => {
            ValueSet::range(low, high).intersect(possible).is_empty().then_some(low)
        }
        _ => [low, high].into_iter().find(|&end| !possible.contains(end)),
    };
    match part.node() {
        Node::Delta(ekd, _) => ekd.set.iter().flat_map(|set| set.ranges()).find_map(missed),
        Node::Relation(relation, _) if relation.is_ordered() => None,
        node => node.operands().iter().filter_map(Operand::as_value).find(|&value| !possible.contains(value)),
    }
}
