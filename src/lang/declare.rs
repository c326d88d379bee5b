//! Runs `Values` and `Symbols`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::errors::{At, ErrorKind, Result};
use super::evaluator::Evaluator;
use super::scope::{Declaration, Definition, Formula};
use super::value::{Name, Value};
use crate::algebra::{Domain, Limit, ValueSet};
use crate::syntax::{Call, Form, Spanned, Syntax};

impl Evaluator<'_> {
    pub(super) fn declare_values(&mut self, items: &[Syntax]) -> Result<()> {
        let is_name = |item: &Syntax| matches!(item.form, Form::Name(_) | Form::Sigma(_) | Form::K);
        let domain = match items {
            [] => {
                let misuse =
                    ErrorKind::Usage { problem: "no values are given", usage: "Values Ada, Ben, Cho" };
                return Err(misuse.at(self.span));
            }
            [Syntax { form: Form::K, .. }] => Domain::Symbolic,
            [Syntax { form: Form::Braces(members), .. }] if members.len() > 1 => {
                return self.declare_values(members);
            }
            [Syntax { form: Form::Name(name), .. }] if self.scope.get(name).is_none() => {
                return self.declare_names(items);
            }
            [only] => self.size_or_scale(only)?,
            _ if items.iter().all(is_name) => return self.declare_names(items),
            _ => match items.iter().find(|item| is_name(item)) {
                Some(name) => return Err(ErrorKind::MixedValues.at(name.span)),
                None => self.scale(items)?,
            },
        };
        self.change(Vec::new(), Some(Declaration { domain, names: Vec::new() }));
        Ok(())
    }

    fn size_or_scale(&mut self, item: &Syntax) -> Result<Domain> {
        let size = self.read(item, |argument, eval| {
            argument.refuse_missing_commas(eval)?;
            match argument.value {
                Value::Set(_) | Value::List(_) => Ok(None),
                _ => argument.at_least(eval, "the number of values", 1).map(Some),
            }
        })?;
        match size {
            Some(size) => Ok(Domain::UpTo(size)),
            None => self.scale(std::slice::from_ref(item)),
        }
    }

    fn scale(&mut self, items: &[Syntax]) -> Result<Domain> {
        let mut ranges = Vec::new();
        let mut seen = FxHashSet::default();
        for item in items {
            let formula = self.resolve(item)?;
            let argument = self.argument(&formula)?;
            match &argument.value {
                Value::Set(set) if set.is_empty() => {
                    return Err(ErrorKind::TooSmall("the number of values", 1).at(item.span));
                }
                Value::Set(set) if set.symbols().is_empty() => ranges.extend_from_slice(set.ranges()),
                Value::Set(_) | Value::List(_) => return Err(ErrorKind::MixedValues.at(item.span)),
                _ => {
                    let value = argument.small_integer(self, "a value")?;
                    if !seen.insert(value) {
                        return Err(ErrorKind::Repeated(value.to_string()).at(item.span));
                    }
                    ranges.push((value, value));
                }
            }
        }
        let values = ValueSet::new(ranges, Vec::new());
        Ok(if let [(1, k)] = values.ranges() { Domain::up_to(*k) } else { Domain::Scale(values) })
    }

    fn declare_names(&mut self, items: &[Syntax]) -> Result<()> {
        Limit::LISTED_VALUES.check(items.len()).at(self.span)?;
        let names = self.new_names(items)?;
        let mut definitions = Vec::with_capacity(names.len());
        for ((name, item), number) in names.iter().zip(items).zip(1u64..) {
            definitions.push(Arc::new(Definition {
                name: name.clone(),
                body: Formula { form: Form::Int(number.into()), span: item.span },
                earlier: None,
                source: number.to_string().into(),
                description: None,
                serial: self.scope.next_serial().saturating_add(number),
            }));
        }
        self.install_all(definitions, Some(Declaration { domain: Domain::up_to(names.len()), names }));
        Ok(())
    }

    pub(super) fn declare_symbols(&mut self, items: &[Syntax]) -> Result<()> {
        let misuse = |problem, span| Err(ErrorKind::Usage { problem, usage: "Symbols v, w" }.at(span));
        if items.is_empty() {
            return misuse("no symbols are given", self.span);
        }
        for item in items {
            match &item.form {
                Form::Name(_) | Form::Sigma(_) | Form::Call(Call::LastResult) => {}
                Form::K => return misuse("k is a symbol already", item.span),
                Form::Product(_) => return Err(ErrorKind::NoCommas.at(item.span)),
                _ => return misuse("a symbol is a plain name", item.span),
            }
        }
        let mut definitions = Vec::with_capacity(items.len());
        for ((name, item), number) in self.new_names(items)?.into_iter().zip(items).zip(0..) {
            let serial = self.scope.next_serial().saturating_add(number);
            definitions.push(Arc::new(Definition::of_symbol(name, item.span, serial)));
        }
        self.install_all(definitions, None);
        Ok(())
    }

    /// Reads names that can be defined and that all differ.
    fn new_names(&self, items: &[Syntax]) -> Result<Vec<Name>> {
        let mut names = Vec::with_capacity(items.len());
        let mut seen = FxHashSet::default();
        for item in items {
            self.budget.tick().at(item.span)?;
            let name =
                if let Form::Name(name) = &item.form { name.clone() } else { self.text(item.span).into() };
            self.check_definable(&Spanned { text: name.clone(), span: item.span })?;
            if !seen.insert(name.clone()) {
                return Err(ErrorKind::Repeated(name.to_string()).at(item.span));
            }
            names.push(name);
        }
        Ok(names)
    }

    fn install_all(&mut self, definitions: Vec<Arc<Definition>>, declaration: Option<Declaration>) {
        self.check_readers(&definitions);
        self.change(definitions.into_iter().map(|new| (new.name.clone(), Some(new))).collect(), declaration);
    }
}
