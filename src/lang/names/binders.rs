//! `i in 1..n, j in 1..n, i < j`: every way to give the names values that meets the conditions.

use num_traits::ToPrimitive;

use super::environment::Bindings;
use super::{Bound, Environment, Formula, Label, Local, Lowering, Name, Object, Range};
use crate::algebra::{Expr, Limit, Node, Operand, ValueSet, Var};
use crate::budget::Budget;
use crate::lang::error::{At, ErrorKind, Result};
use crate::syntax::{Binder, Form, Qualifier, Span};

/// What a range gives each time.
enum Member {
    One(Local),
    Edge([Var; 2]),
}

enum Members {
    Held(Box<dyn Iterator<Item = Member>>),
    Made(Box<dyn Range>),
}

impl Members {
    fn of<T: Into<Local>>(members: impl IntoIterator<Item = T> + 'static) -> Self {
        Self::Held(Box::new(members.into_iter().map(|member| Member::One(member.into()))))
    }

    fn next(&mut self, budget: &Budget) -> Result<Option<Member>> {
        match self {
            Self::Held(members) => Ok(members.next()),
            Self::Made(range) => Ok(range.next(budget)?.map(Member::One)),
        }
    }
}

/// The last range runs fastest.
pub struct Combinations<'f> {
    qualifiers: &'f [Qualifier<Bound>],
    /// The bindings to go on from, and how many qualifiers they have passed.
    pending: Option<(Bindings, usize)>,
    /// The ranges in hand, each with its place among the qualifiers and the bindings before it.
    open: Vec<(Members, usize, Bindings)>,
}

impl<'f> Combinations<'f> {
    pub fn new(qualifiers: &'f [Qualifier<Bound>], around: &Environment) -> Self {
        Self { qualifiers, pending: Some((around.bindings.clone(), 0)), open: Vec::new() }
    }

    pub fn next<'a>(&mut self, lowering: &mut Lowering<'a>) -> Result<Option<Bindings>>
    where
        'f: 'a,
    {
        loop {
            if let Some((bindings, at)) = self.pending.take() {
                let Some(Qualifier { names, tree }) = self.qualifiers.get(at) else {
                    return Ok(Some(bindings));
                };
                if !names.is_empty() {
                    let members = lowering.binding(bindings.clone(), |inside| inside.members(tree))?;
                    self.open.push((members, at, bindings));
                } else if lowering.binding(bindings.clone(), |inside| inside.admits(tree))? {
                    self.pending = Some((bindings, at + 1));
                }
                continue;
            }
            let Some((members, at, outer)) = self.open.last_mut() else { return Ok(None) };
            let Qualifier { names, tree } = &self.qualifiers[*at];
            lowering.budget.tick().at(tree.span)?;
            match members.next(lowering.budget)? {
                Some(member) => {
                    self.pending = Some((bound(outer.clone(), names, member, tree.span)?, *at + 1))
                }
                None => drop(self.open.pop()),
            }
        }
    }
}

fn bound(outer: Bindings, names: &[Name], member: Member, span: Span) -> Result<Bindings> {
    match (names, member) {
        ([name], Member::One(local)) => Ok(outer.with(name, local)),
        ([name], Member::Edge(ends)) => Ok(outer.with(name, Object::Variables(ends.into()).into())),
        ([a, b], Member::Edge([first, second])) => {
            Ok(outer.with(a, Object::Variable(first).into()).with(b, Object::Variable(second).into()))
        }
        _ => {
            let (problem, usage) = ("only an edge comes apart, and into two names", "(a, b) in Edges(G)");
            Err(ErrorKind::Usage { problem, usage }.at(span))
        }
    }
}

impl<'a> Lowering<'a> {
    /// Reads each argument, or the body of a binder for each of its combinations.
    pub(super) fn each(
        &mut self,
        arguments: &'a [Formula],
        mut read: impl FnMut(&mut Self, &'a Formula) -> Result<()>,
    ) -> Result<()> {
        let Some(Binder { qualifiers, body }) = Formula::binder(arguments) else {
            return arguments.iter().try_for_each(|argument| read(self, argument));
        };
        let mut combinations = Combinations::new(qualifiers, &self.environment);
        while let Some(bindings) = combinations.next(self)? {
            self.binding(bindings, |inside| body.iter().try_for_each(|part| read(inside, part)))?;
        }
        Ok(())
    }

    /// Reads with these bindings in force. An error says what they were.
    fn binding<T>(&mut self, bindings: Bindings, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.environment.bindings, bindings);
        let result = read(self).map_err(|error| error.given(|| self.environment.describe(self.printer())));
        self.environment.bindings = outer;
        result
    }

    /// Bound variables are compared as they are ordered, and not by values that they do not yet have.
    fn admits(&mut self, condition: &'a Formula) -> Result<bool> {
        let variable = |side: &Formula| match &side.form {
            Form::Local(name) if let Object::Variable(var) = &self.environment.get(name)?.object => Some(var),
            _ => None,
        };
        if let Form::Comparison(first, rest) = &condition.form
            && let Some(first) = variable(first)
            && let Some(others) = rest.iter().map(|(_, side)| variable(side)).collect::<Option<Vec<_>>>()
        {
            let links = [first].into_iter().chain(others.iter().copied()).zip(&others).zip(rest);
            return Ok(links.into_iter().all(|((left, right), (how, _))| how.holds(left.cmp(right))));
        }
        self.holds(condition)
    }

    fn members(&mut self, range: &'a Formula) -> Result<Members> {
        let span = range.span;
        match &range.form {
            Form::Call(Bound::Postponed(postponed))
                if let Some(computer) = &mut self.computer
                    && let Some(made) = computer.range(&postponed.call, span, &self.environment)? =>
            {
                Ok(Members::Made(made))
            }
            Form::Range(ends) if self.ends(range)?.is_none() => {
                let (low, high) = (self.value(&ends[0])?, self.value(&ends[1])?);
                values(Vec::from_iter((low <= high).then_some((low, high))), span).map(Members::of)
            }
            Form::Range(_) => Ok(Members::of(self.variables(range)?.into_iter().map(Object::Variable))),
            Form::Braces(listed) => self.listed(listed, span),
            _ => match self.argument(range)?.object {
                Object::Set(set) if set.symbols().is_empty() => {
                    values(set.ranges().to_vec(), span).map(Members::of)
                }
                Object::Set(set) if set.ranges().is_empty() => {
                    let vars: Vec<_> = set.symbols().iter().cloned().map(Var::Named).collect();
                    Ok(Members::of(vars.into_iter().map(Object::Variable)))
                }
                Object::Variables(vars) => {
                    Ok(Members::of(Vec::from(&*vars).into_iter().map(Object::Variable)))
                }
                Object::Edges(edges) => {
                    Ok(Members::Held(Box::new(Vec::from(&*edges).into_iter().map(Member::Edge))))
                }
                Object::Expr(category)
                    if let Node::Distinct(items) = category.node()
                        && let Some(vars) = items
                            .iter()
                            .map(Operand::as_var)
                            .map(|var| var.cloned())
                            .collect::<Option<Vec<_>>>() =>
                {
                    Ok(Members::of(vars.into_iter().map(Object::Variable)))
                }
                Object::Variable(Var::Named(name)) if range.as_name() == Some(&name) => {
                    Err(ErrorKind::Undefined(name).at(span))
                }
                other => Err(other.in_place_of("a range", range).at(span)),
            },
        }
    }

    /// Values in braces are a set. Anything else is taken in the order in which it is listed.
    fn listed(&mut self, listed: &'a [Formula], span: Span) -> Result<Members> {
        let (mut members, mut ranges) = (Vec::<Local>::new(), Vec::new());
        for written in listed {
            self.check_commas(written)?;
            let local = match &written.form {
                Form::Range(_) if self.ends(written)?.is_some() => {
                    Object::Variables(self.variables(written)?.into()).into()
                }
                _ => self.argument(written)?,
            };
            match local.object {
                Object::Variables(vars) => {
                    members.extend(vars.iter().map(|var| Object::Variable(var.clone()).into()))
                }
                Object::Set(set) if set.symbols().is_empty() => ranges.extend_from_slice(set.ranges()),
                Object::Variable(_) | Object::Text(_) => members.push(local),
                Object::Expr(ref expr)
                    if let Some(value) = expr.as_poly().and_then(|poly| poly.as_int()?.to_i64())
                        && local.unwritten.is_empty() =>
                {
                    ranges.push((value, value))
                }
                _ => members.push(Local { label: Some(Label::Typed(written.span)), ..local }),
            }
        }
        Ok(Members::of(values(ranges, span)?.chain(members)))
    }
}

/// Each once, ascending.
fn values(ranges: Vec<(i64, i64)>, span: Span) -> Result<impl Iterator<Item = Local>> {
    let set = ValueSet::new(ranges, Vec::new());
    Limit::RANGE.check(set.len()).at(span)?;
    let values = Vec::from(set.ranges()).into_iter().flat_map(|(low, high)| low..=high);
    Ok(values.map(|value| Object::Expr(Expr::int(value)).into()))
}
