//! Looks for names and values that are probably not what was meant.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::error::{ErrorKind, Result};
use super::evaluation::Evaluation;
use super::names::{Bound, Definition, Formula, Lowering, Name, Object, Symbolic};
use super::spelling::slip_of;
use super::warning::Warning;
use crate::algebra::{Domain, Expr, Node, Operand, ValueSet, Var};
use crate::notation::{excerpt, listing};
use crate::syntax::{Form, Span};

/// Names are compared pair by pair. Past this many the input is a program's work, and has no slips.
const MOST_NAMES: usize = 1000;

/// Whether a definition keeps a computed result that has a variable of this name.
fn has_computed_with(definition: &Definition, variable: &Name) -> bool {
    let (wanted, mut found) = (Var::Named(variable.clone()), false);
    for step in definition.lineage() {
        step.body.walk(&mut |part| {
            found |= matches!(&part.form, Form::Call(Bound::Computed(result)) if result.vars.contains(&wanted));
        });
    }
    found
}

/// The parts of one side of a comparison, down to those that have rules of their own for names.
fn compared_parts<'a>(side: &'a Formula, parts: &mut Vec<&'a Formula>) {
    match &side.form {
        Form::Sum(_) | Form::Product(_) | Form::Power(_) => {
            side.for_each_part(|part| compared_parts(part, parts))
        }
        Form::Call(Bound::Symbolic(Symbolic::Abs | Symbolic::Mod, arguments)) => {
            arguments.iter().for_each(|part| compared_parts(part, parts))
        }
        _ => parts.push(side),
    }
}

impl Evaluation<'_> {
    /// Refuses a formula that would be misread, and warns of what may surprise in any other.
    pub fn lint(&mut self, formula: &Formula) -> Result<()> {
        if !matches!(formula.form, Form::Local(_) | Form::Call(Bound::Computed(_))) {
            self.refuse_misreadings(formula)?;
            self.check_spelling(formula);
            self.check_deltas(formula);
        }
        Ok(())
    }

    /// Warns of a new variable or value that is spelt almost like a name already in use.
    fn check_spelling(&mut self, formula: &Formula) {
        let scope = self.scope;
        let is_new = |name: &Name| name.len() > 2 && !scope.knows(name);
        let mut uses: FxHashMap<&Name, usize> = FxHashMap::default();
        let mut suspects = Vec::new();
        formula.walk(&mut |part| {
            let (role, parts): (_, &[Formula]) = match &part.form {
                Form::Delta(parts) => ("a variable", parts),
                Form::Braces(parts) => ("a value", parts),
                Form::Call(Bound::Symbolic(function, parts)) if function.takes_variables() => {
                    ("a variable", parts)
                }
                Form::Call(Bound::Call(_, parts)) => ("a variable", parts),
                Form::Comparison(..) => ("a variable", &[]),
                _ => return,
            };
            let mut parts: Vec<&Formula> = parts.iter().collect();
            if matches!(part.form, Form::Comparison(..)) {
                part.for_each_part(|side| compared_parts(side, &mut parts));
            }
            let new = || {
                parts.iter().filter_map(|part| Some((part.as_name().filter(|name| is_new(name))?, part.span)))
            };
            // A `Distinct` of new names is how a category is introduced.
            let introduces =
                matches!(part.form, Form::Call(Bound::Symbolic(Symbolic::Distinct | Symbolic::Category, _)))
                    && new().count() > 1;
            for (name, span) in new() {
                *uses.entry(name).or_default() += 1 + usize::from(introduces);
                suspects.push((name, span, role));
            }
        });
        suspects.retain(|(name, ..)| uses[name] == 1);
        if scope.known_count() + uses.len() > MOST_NAMES {
            return;
        }
        for (name, span, role) in suspects {
            let established = uses.iter().filter(|(_, count)| **count > 1).map(|(name, _)| *name);
            if let Some(known) = slip_of(name, scope.known_names().chain(established).map(|name| &**name)) {
                self.warn(Warning::NearMiss { name: name.clone(), role, known: known.into() }, span);
            }
        }
    }

    /// Warns of `δ a`.
    fn check_deltas(&mut self, formula: &Formula) {
        formula.walk(&mut |part| {
            if let Form::Delta(operands) = &part.form
                && let [only] = &operands[..]
                && !self.source.text()[..only.span.start].trim_end().ends_with('(')
                && self.is_variable(only)
            {
                self.warn(Warning::LoneVariable, part.span);
            }
        });
    }

    fn is_variable(&self, operand: &Formula) -> bool {
        match &operand.form {
            Form::Name(name) => {
                matches!(self.scope.object(name, self.budget), None | Some(Object::Variable(_)))
            }
            form => matches!(form, Form::Sigma(_)),
        }
    }

    /// Warns where new definitions do not fit the way that others already use their names.
    pub fn check_readers(&mut self, new: &[Arc<Definition>]) {
        let scope = self.scope;
        if scope.known_count() + new.len() > MOST_NAMES || !new.iter().any(|new| scope.has_seen(&new.name)) {
            return;
        }
        let stays = |old: &&Arc<Definition>| new.iter().all(|new| new.name != old.name);
        let mut before = Lowering::of_names(scope, self.budget);
        let mut after = Lowering::of_names(scope, self.budget).supposing(new);
        let (mut broken, mut first_fault) = (Vec::new(), None);
        for definition in new.iter().filter(|new| scope.has_seen(&new.name)) {
            for reader in scope.readers(&definition.name).filter(stays) {
                if let Err(error) = after.check(reader)
                    && !matches!(*error.kind, ErrorKind::Math(_))
                    && !broken.contains(&reader.name)
                    && before.check(reader).is_ok()
                {
                    broken.push(reader.name.clone());
                    first_fault.get_or_insert(error.kind);
                }
            }
            if scope.get(&definition.name).is_none() && !matches!(definition.body.form, Form::Sigma(_)) {
                let holds = |old: &&Arc<Definition>| has_computed_with(old, &definition.name);
                let holders = scope.definitions().into_iter().filter(stays).filter(holds);
                let names: Vec<_> = holders.map(|holder| holder.name.clone()).collect();
                if !names.is_empty() {
                    let (variable, several) = (definition.name.clone(), names.len() > 1);
                    self.warn(
                        Warning::HidesVariable { names: listing(&names), variable, several },
                        self.span,
                    );
                }
            }
        }
        if let Some(fault) = first_fault {
            self.warn(Warning::Breaks { names: listing(&broken), reason: fault.to_string() }, self.span);
        }
    }

    /// Warns of a value that is written in the expression but lies outside the domain.
    pub fn check_values(&mut self, expr: &Expr, domain: &Domain, span: Span) {
        let possible = domain.nameable();
        let mut outside = None;
        expr.walk(&mut |part| match part.node() {
            _ if outside.is_some() => {}
            Node::Delta(ekd, _) => {
                // On a scale, `{1990..1998}` means the values that lie between.
                let missed = |&(low, high): &(i64, i64)| match domain {
                    Domain::Scale(_) if high.abs_diff(low) > 1 => {
                        ValueSet::range(low, high).intersect(&possible).is_empty().then_some(low)
                    }
                    _ => [low, high].into_iter().find(|&end| !possible.contains(end)),
                };
                outside = ekd.set.iter().flat_map(|set| set.ranges()).find_map(missed);
            }
            Node::Relation(relation, _) if relation.is_ordered() => {}
            Node::Distinct(operands) | Node::Relation(_, operands) => {
                outside = operands.iter().find_map(|operand| match operand {
                    Operand::Value(value) if !possible.contains(*value) => Some(*value),
                    _ => None,
                });
            }
            _ => {}
        });
        if let Some(value) = outside {
            let range = match domain {
                Domain::Symbolic => "1, 2, …, k".into(),
                _ => excerpt(&self.printer().set(&possible).text()).into_owned(),
            };
            self.warn(Warning::Unreachable { value: self.printer().value(value).text(), range }, span);
        }
    }
}
