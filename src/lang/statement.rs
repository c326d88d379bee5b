//! The kinds of statement: a definition, an expression, `Print`, `Values`, `Symbols` and a command.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::error::{At, ErrorKind, Result};
use super::evaluation::{Evaluation, Library};
use super::keep::Postponer;
use super::names::{Bound, Declaration, Definition, Formula, Lambda, Name, Object, State};
use super::request::{Done, World};
use crate::algebra::{Domain, Limit, ValueSet};
use crate::budget::Budget;
use crate::document::{Diagnostic, Outcome};
use crate::notation::{excerpt, listing, sigma_number};
use crate::syntax::{self, Call, Clause, Form, Source, Spanned, Statement, Syntax};

/// Returns the warnings too, which are worth showing even when the statement fails.
pub fn evaluate(
    library: &'static Library,
    clause: &Clause,
    source: &Source,
    state: &State,
    budget: &Budget,
    world: &mut dyn World,
) -> (Vec<Diagnostic>, std::result::Result<Done, Diagnostic>) {
    let scope = state.scope();
    let mut evaluation = Evaluation::new(library, state, source, clause.span, budget, world);
    let ran = syntax::parse(clause, source.text(), &library.with(scope), budget)
        .map_err(|error| error.diagnostic(source))
        .and_then(|statement| {
            evaluation
                .run(statement, clause.comment_text(source.text()))
                .map_err(|e| e.diagnostic(source, library.with(scope)))
        });
    let note = || {
        let name = &source.text()[clause.defines()?.range()];
        Some(format!(
            "{} was {}.",
            excerpt(name),
            if scope.get(name).is_some() { "left as it was" } else { "not defined" }
        ))
    };
    let warnings =
        evaluation.warnings.iter().map(|(warning, span)| warning.diagnostic(source, *span)).collect();
    (warnings, ran.map(|()| evaluation.done).map_err(|error| Diagnostic { note: note(), ..error }))
}

impl Evaluation<'_> {
    fn run(&mut self, statement: Statement, comment: Option<&str>) -> Result<()> {
        match statement {
            Statement::Define(name, body) => self.define(&name, &body, comment),
            Statement::Function(name, parameters, body) => {
                self.refuse_equation(&name, &parameters, &body)?;
                self.define_function(&name, &body, comment)
            }
            Statement::Show(Syntax { form: Form::Text(text), .. }) => {
                self.done.caption = Some(text);
                Ok(())
            }
            Statement::Show(shown) => self.show(&shown),
            Statement::Print(items) => self.print(&items),
            Statement::Values(items) => self.declare(&items),
            Statement::Symbols(items) => self.declare_symbols(&items),
            Statement::Command(name, arguments) => self.command(&name, arguments),
        }
    }

    fn check_definable(&self, name: &Spanned) -> Result<()> {
        let is_quoted = self.text(name.span).starts_with('`');
        let meaning = match &*name.text {
            "k" => "the number of values",
            "_" => "the last result",
            text if !is_quoted && sigma_number(text).is_some() => "a variable",
            _ => return Ok(()),
        };
        Err(ErrorKind::Reserved(name.text.clone(), meaning).at(name.span))
    }

    fn define(&mut self, name: &Spanned, written: &Syntax, comment: Option<&str>) -> Result<()> {
        self.check_definable(name)?;
        let body = self.formula(written)?;
        self.install(&name.text, body, written, comment)
    }

    fn define_function(&mut self, name: &Spanned, written: &Syntax, comment: Option<&str>) -> Result<()> {
        self.check_definable(name)?;
        let (text, mut reads_last) = (self.text(self.span), false);
        written.visit(&mut |part| reads_last |= matches!(part.form, Form::Call(Call::LastResult)));
        let last_result = self.state.last_result.clone().filter(|_| reads_last);
        // The body is read once here, so that its faults and slips are shown in the statement.
        let is_own_function = &|called: &str| *called == *name.text || self.is_own_function(called);
        let body = Postponer { library: self.library, is_own_function, last_result: last_result.as_ref() }
            .formula(written)?;
        self.lint(&body)?;
        let words = syntax::names(text).filter_map(|word| self.scope.get(&word));
        let words = words.map(|known| (known.name.clone(), known.role())).collect();
        let function = Lambda::read(self.library, text, words, last_result, self.budget);
        self.budget.check().at(self.span)?;
        let function = function.ok_or_else(|| {
            ErrorKind::Usage { problem: "this is no function", usage: "F(n) = n^2" }.at(name.span)
        })?;
        if let Some(refusal) = function.refusal {
            return Err(ErrorKind::Told(refusal).at(name.span));
        }
        let body = Formula { form: Form::Call(Bound::Function(function.into())), span: written.span };
        self.install(&name.text, body, written, comment)
    }

    fn install(&mut self, name: &Name, body: Formula, written: &Syntax, comment: Option<&str>) -> Result<()> {
        let (old, is_function) = (self.scope.get(name), matches!(body.form, Form::Call(Bound::Function(_))));
        let uses_itself = !is_function && body.uses(name);
        let was_symbol = old.is_some_and(|old| old.is_symbol());
        if uses_itself && was_symbol {
            let (problem, usage) =
                ("a symbol cannot be defined by itself", "At(P, v, v + 1)  to substitute for it");
            return Err(ErrorKind::Usage { problem, usage }.at(written.span));
        }
        let definition = Arc::new(Definition {
            name: name.clone(),
            earlier: old.filter(|_| uses_itself).cloned(),
            source: self.text(written.span).into(),
            description: comment.map(Arc::from).or_else(|| self.state.caption.clone()),
            serial: self.scope.next_serial(),
            body,
        });
        let is_recursion = |chain: &[Name]| {
            is_function && chain.iter().all(|link| link == name || self.scope.function(link).is_some())
        };
        if let Some(chain) = self.scope.cycle(name, &definition.body).filter(|chain| !is_recursion(chain)) {
            return Err(ErrorKind::Cycle(chain).at(written.span));
        }
        let meaning = self.lowering().check(&definition)?;
        if uses_itself && old.is_none() {
            return Err(ErrorKind::Cycle(vec![name.clone(); 2]).at(written.span));
        }
        let is_computed = matches!(definition.body.form, Form::Call(Bound::Computed(_)));
        if let (Object::Expr(expr), false) = (&meaning.object, is_computed) {
            self.check_values(expr, self.scope.domain(), written.span);
        }
        self.check_readers(std::slice::from_ref(&definition));
        if old.is_some() && !was_symbol && self.world.is_interactive() {
            let followers = self.scope.followers(name);
            let verb = if followers.len() == 1 { "follows" } else { "follow" };
            if !followers.is_empty() {
                self.say(Outcome::message(format!(
                    "{} {verb} the new {}.",
                    listing(&followers),
                    excerpt(name)
                )));
            }
        }
        self.done.meaning = Some((name.clone(), meaning));
        self.change(vec![(name.clone(), Some(definition))], None);
        Ok(())
    }

    fn declare(&mut self, items: &[Syntax]) -> Result<()> {
        let is_name = |item: &Syntax| matches!(item.form, Form::Name(_) | Form::Sigma(_) | Form::K);
        let declaration = match items {
            [] => {
                return Err(ErrorKind::Usage {
                    problem: "no values are given",
                    usage: "Values Ada, Ben, Cho",
                }
                .at(self.span));
            }
            [Syntax { form: Form::K, .. }] => Declaration::default(),
            [Syntax { form: Form::Braces(members), .. }] if members.len() > 1 => {
                return self.declare(members);
            }
            [Syntax { form: Form::Name(name), .. }] if self.scope.get(name).is_none() => {
                return self.declare_names(items);
            }
            [only] => Declaration { domain: self.size_or_scale(only)?, names: Vec::new() },
            _ if items.iter().all(is_name) => return self.declare_names(items),
            _ => match items.iter().find(|item| is_name(item)) {
                Some(name) => return Err(ErrorKind::MixedValues.at(name.span)),
                None => Declaration { domain: self.scale(items)?, names: Vec::new() },
            },
        };
        self.change(Vec::new(), Some(declaration));
        Ok(())
    }

    fn size_or_scale(&mut self, item: &Syntax) -> Result<Domain> {
        let formula = self.formula(item)?;
        self.lowering().check_commas(&formula)?;
        if let Object::Set(_) = self.lowering().object(&formula)? {
            return self.scale(std::slice::from_ref(item));
        }
        Ok(Domain::UpTo(self.at_least(item, "the number of values", 1)?))
    }

    fn scale(&mut self, items: &[Syntax]) -> Result<Domain> {
        let (mut ranges, mut seen) = (Vec::new(), FxHashSet::default());
        for item in items {
            let formula = self.formula(item)?;
            let mut lowering = self.lowering();
            match lowering.object(&formula)? {
                Object::Set(set) if set.is_empty() => {
                    return Err(ErrorKind::TooSmall("the number of values", 1).at(item.span));
                }
                Object::Set(set) if set.symbols().is_empty() => ranges.extend_from_slice(set.ranges()),
                Object::Set(_) => return Err(ErrorKind::MixedValues.at(item.span)),
                _ => match lowering.value(&formula)? {
                    value if seen.insert(value) => ranges.push((value, value)),
                    value => return Err(ErrorKind::Repeated(value.to_string()).at(item.span)),
                },
            }
        }
        let values = ValueSet::new(ranges, Vec::new());
        Ok(if let [(1, k)] = values.ranges() { Domain::up_to(*k) } else { Domain::Scale(values) })
    }

    fn declare_symbols(&mut self, items: &[Syntax]) -> Result<()> {
        let misuse = |problem, span| ErrorKind::Usage { problem, usage: "Symbols v, w" }.at(span);
        if items.is_empty() {
            return Err(misuse("no symbols are given", self.span));
        }
        let (mut definitions, mut seen) = (Vec::new(), FxHashSet::default());
        for (item, number) in items.iter().zip(0..) {
            self.budget.tick().at(item.span)?;
            let name: Name = match &item.form {
                Form::Name(name) => name.clone(),
                Form::K => return Err(misuse("k is a symbol already", item.span)),
                Form::Sigma(_) | Form::Call(Call::LastResult) => self.text(item.span).into(),
                Form::Product(_) => return Err(ErrorKind::NoCommas.at(item.span)),
                _ => return Err(misuse("a symbol is a plain name", item.span)),
            };
            self.check_definable(&Spanned { text: name.clone(), span: item.span })?;
            if !seen.insert(name.clone()) {
                return Err(ErrorKind::Repeated(name.to_string()).at(item.span));
            }
            let serial = self.scope.next_serial().saturating_add(number);
            definitions.push(Arc::new(Definition::of_symbol(name, item.span, serial)));
        }
        self.check_readers(&definitions);
        self.change(definitions.into_iter().map(|new| (new.name.clone(), Some(new))).collect(), None);
        Ok(())
    }

    fn declare_names(&mut self, items: &[Syntax]) -> Result<()> {
        Limit::LISTED_VALUES.check(items.len()).at(self.span)?;
        let (mut names, mut definitions, mut seen) = (Vec::<Name>::new(), Vec::new(), FxHashSet::default());
        for (item, number) in items.iter().zip(1u64..) {
            let name =
                if let Form::Name(name) = &item.form { name.clone() } else { self.text(item.span).into() };
            self.check_definable(&Spanned { text: name.clone(), span: item.span })?;
            if !seen.insert(name.clone()) {
                return Err(ErrorKind::Repeated(name.to_string()).at(item.span));
            }
            let definition = Definition {
                name: name.clone(),
                body: Formula { form: Form::Int(number.into()), span: item.span },
                earlier: None,
                source: number.to_string().into(),
                description: None,
                serial: self.scope.next_serial().saturating_add(number),
            };
            definitions.push(Arc::new(definition));
            names.push(name);
        }
        self.check_readers(&definitions);
        let definitions = definitions.into_iter().map(|new| (new.name.clone(), Some(new))).collect();
        self.change(definitions, Some(Declaration { domain: Domain::up_to(names.len()), names }));
        Ok(())
    }
}
