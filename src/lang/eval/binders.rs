//! Runs through `i in 1..n, j in 1..n, i < j`: every way to give the names values that meets the conditions.

use super::lists::Groups;
use crate::algebra::{Limit, Var};
use crate::budget::with_stack;
use crate::document::Math;
use crate::lang::errors::{At, ErrorKind, Result};
use crate::lang::evaluator::{Evaluator, Listed, Sequence};
use crate::lang::frame::{Argument, Call, Local, Member};
use crate::lang::scope::{Formula, Resolved};
use crate::lang::value::{Name, Value};
use crate::notation::{excerpt, quote_if_needed};
use crate::syntax::{Form, Qualifier, Span};

/// An error lists no more bound names than this, and no value with more parts.
const MOST_DESCRIBED: usize = 8;

type Visit<'v, 'a> = dyn FnMut(&mut Evaluator<'a>) -> Result<()> + 'v;

impl Call<'_> {
    /// Visits each argument, or the body of the binder for each combination, one value at a time.
    pub fn for_each<'a>(
        &self,
        eval: &mut Evaluator<'a>,
        mut visit: impl FnMut(&mut Evaluator<'a>, &Argument) -> Result<()>,
    ) -> Result<()> {
        let Some(binder) = self.binder else {
            return self.arguments.iter().try_for_each(|argument| visit(eval, argument));
        };
        eval.for_each(&binder.qualifiers, &mut |eval| {
            for formula in &binder.body {
                let argument = eval.argument(formula)?;
                visit(eval, &argument)?;
            }
            Ok(())
        })
    }
}

impl<'a> Evaluator<'a> {
    /// Runs `visit` for each combination, with its names bound. The last range runs fastest.
    pub fn for_each(&mut self, qualifiers: &[Qualifier<Resolved>], visit: &mut Visit<'_, 'a>) -> Result<()> {
        let Some((Qualifier { names, tree }, rest)) = qualifiers.split_first() else { return visit(self) };
        if names.is_empty() {
            return if self.holds(tree)? { with_stack(|| self.for_each(rest, visit)) } else { Ok(()) };
        }
        let mut members = self.members(tree)?;
        let outer = self.frame.locals.len();
        with_stack(|| {
            while let Some(member) = members.next(self)? {
                self.budget.tick().at(tree.span)?;
                self.bind(names, member, tree.span)?;
                let visited =
                    self.for_each(rest, visit).map_err(|error| error.given(|| self.describe_locals()));
                self.frame.locals.truncate(outer);
                visited?;
            }
            Ok(())
        })
    }

    /// Returns the bound names, outermost first.
    pub fn locals(&self) -> &[Local] {
        &self.frame.locals
    }

    fn bind(&mut self, names: &[Name], member: Member, span: Span) -> Result<()> {
        match (names, &member.value) {
            ([name], _) => self.frame.locals.push(Local { name: name.clone(), member }),
            (_, Value::List(list)) if list.items().len() == names.len() => {
                for (name, item) in names.iter().zip(list.items().iter()) {
                    self.frame.locals.push(Local { name: name.clone(), member: bindable(item).into() });
                }
            }
            _ => {
                let problem = "only an edge or a list comes apart, and into one name for each item";
                return Err(ErrorKind::Usage { problem, usage: "(a, b) in Edges(G)" }.at(span));
            }
        }
        Ok(())
    }

    fn members(&mut self, range: &Formula) -> Result<Box<dyn Sequence>> {
        let value = match &range.form {
            Form::Call(Resolved::Builtin(id, arguments))
                if let Some(stream) = self.library.row(*id).stream =>
            {
                return self.apply(self.library.row(*id), arguments, range.span, stream);
            }
            Form::Range(ends) => self.range_or_nothing(ends, range.span)?,
            Form::Braces(members) => self.braced(members, Groups::Kept, range.span)?,
            _ => self.evaluate(range)?,
        };
        if let Value::Set(set) = &value
            && set.symbols().is_empty()
        {
            Limit::RANGE.check(set.len()).at(range.span)?;
            let has_names = !matches!(range.form, Form::Range(_));
            let names = if has_names { self.scope.declaration().names.clone() } else { Vec::new() };
            let numbers = Vec::from(set.ranges()).into_iter().flat_map(|(low, high)| low..=high);
            return Ok(Box::new(Listed(numbers.map(move |n| named_number(n, &names)))));
        }
        let range = Argument { value, formula: range };
        let items = range.items(self).map_err(|error| match *error.kind {
            ErrorKind::Wanted { .. } => range.misplaced("a range"),
            _ => error,
        })?;
        let members: Vec<Member> =
            range.members(&items).map(|item| self.labelled(&item, range.formula)).collect();
        Ok(Box::new(Listed(members.into_iter())))
    }

    /// An expression that is typed out in a range goes by what was typed.
    fn labelled(&self, item: &Argument, range: &Formula) -> Member {
        let is_typed =
            !std::ptr::eq(item.formula, range) && !item.formula.any(|part| part.as_constant().is_some());
        let is_expression = matches!(item.value, Value::Expression(_) | Value::Graph(_));
        Member {
            value: bindable(&item.value),
            label: (is_typed && is_expression).then(|| self.transcribe(item.formula)),
        }
    }

    /// Describes the bound names for an error, as in `i = 3, j = 4`.
    pub(super) fn describe_locals(&self) -> String {
        let describe = |Local { name, member }: &Local| {
            let value = match &member.label {
                Some(label) => label.clone(),
                None if member.value.size() <= MOST_DESCRIBED as u64 => self.math(&member.value).ok()?,
                None => return None,
            };
            Some(format!("{} = {}", quote_if_needed(name), excerpt(&value.text())))
        };
        let mut described: Vec<_> =
            self.frame.locals.iter().rev().filter_map(describe).take(MOST_DESCRIBED).collect();
        described.reverse();
        described.join(", ")
    }
}

/// A bound name that stands for an undefined one is that variable.
fn bindable(value: &Value) -> Value {
    match value {
        Value::Undefined(name) => Value::Variable(Var::Named(name.clone())),
        other => other.clone(),
    }
}

fn named_number(number: i64, names: &[Name]) -> Member {
    let position = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
    let name = position.and_then(|position| names.get(position));
    Member { value: Value::Number(number), label: name.cloned().map(Math::Name) }
}
