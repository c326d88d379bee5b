//! From a formula with names to what it means now.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Signed;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Alias;
use super::object::{Meaning, Object, Subject};
use super::{Bound, Computed, Definition, Formula, Name, Scope, Symbolic};
use crate::algebra::{Ekd, Expr, Limit, Node, Operand, Poly, Quantity, Sign, ValueSet, Var, expand};
use crate::budget::Budget;
use crate::lang::error::{At, ErrorKind, Result};
use crate::syntax::{Form, Span};

pub struct Lowering<'a> {
    pub(super) scope: &'a Scope,
    pub(super) budget: &'a Budget,
    /// Definitions that are read as if they were already in force.
    supposed: &'a [Arc<Definition>],
    /// Only check the formula: leave stand-ins for the names of expressions.
    shallow: bool,
    partial: bool,
    /// The definition being read, in which its own name means the earlier one.
    within: Option<&'a Definition>,
    /// How many names deep that is.
    hops: usize,
    earlier_meanings: FxHashMap<*const Definition, Meaning>,
    unfolded: FxHashMap<*const Definition, Expr>,
    /// Variables that belong to the result though they may not be written in it.
    pub(super) unwritten: FxHashSet<Var>,
}

impl<'a> Lowering<'a> {
    pub fn new(scope: &'a Scope, budget: &'a Budget) -> Self {
        Self {
            scope,
            budget,
            supposed: &[],
            shallow: false,
            partial: false,
            within: None,
            hops: 0,
            earlier_meanings: FxHashMap::default(),
            unfolded: FxHashMap::default(),
            unwritten: FxHashSet::default(),
        }
    }

    pub fn supposing(self, supposed: &'a [Arc<Definition>]) -> Self {
        Self { supposed, ..self }
    }

    /// Checks a definition, in time that does not depend on the size of those that it uses.
    pub fn check(&mut self, definition: &'a Definition) -> Result<Meaning> {
        let outer = (self.shallow, self.partial, self.within);
        (self.shallow, self.partial, self.within) = (true, false, Some(definition));
        let meaning = self.object(&definition.body).and_then(|object| {
            let object = match object {
                Object::Expr(expr) if expr.is_arithmetic() && expr.as_poly().is_none() => {
                    Object::Expr(Expr::poly(self.work_out(&expr, definition.body.span)?))
                }
                other => other,
            };
            Ok(Meaning { object, partial: self.partial })
        });
        (self.shallow, self.partial, self.within) = outer;
        meaning
    }

    pub fn subject(&mut self, formula: &'a Formula) -> Result<Subject> {
        let expr = self.expr(formula)?;
        self.with_variables(expr, formula.span)
    }

    pub fn with_variables(&mut self, expr: Expr, span: Span) -> Result<Subject> {
        let mut vars = expr.variables();
        let written = vars.len();
        for var in self.unwritten.drain() {
            if vars[..written].binary_search(&var).is_err() {
                vars.push(var);
            }
        }
        if vars.len() > written {
            vars.sort_unstable();
        }
        Limit::VARIABLES.check(vars.len()).at(span)?;
        Ok(Subject { expr, vars })
    }

    pub(super) fn lookup(&self, name: &str) -> Option<&'a Definition> {
        match self.within {
            Some(within) if *within.name == *name => within.earlier.as_deref(),
            _ => self
                .supposed
                .iter()
                .find(|new| *new.name == *name)
                .or_else(|| self.scope.get(name))
                .map(Arc::as_ref),
        }
    }

    /// The definition that a formula names, if it is just a defined name.
    pub(super) fn named(&self, formula: &Formula) -> Option<&'a Definition> {
        self.lookup(formula.as_name()?)
    }

    /// Reads inside a definition. A fault there is shown at `span`, where the name stands.
    pub(super) fn enter<T>(
        &mut self,
        definition: &'a Definition,
        span: Span,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.budget.tick().at(span)?;
        let hop = usize::from(self.within.is_none_or(|within| within.name != definition.name));
        // A cycle is refused when it is defined, so only a forged session file can get here.
        if self.hops > self.scope.len() + self.supposed.len() {
            return Err(ErrorKind::Cycle(vec![definition.name.clone(); 2]).at(span));
        }
        self.hops += hop;
        let outer = self.within.replace(definition);
        // A chain of names is as long as the script that defines it.
        let result =
            stacker::maybe_grow(crate::budget::STACK_NEEDED, 4 * crate::budget::STACK_NEEDED, || read(self));
        (self.within, self.hops) = (outer, self.hops - hop);
        result.map_err(|error| error.inside(&definition.name, span))
    }

    pub fn meaning(&mut self, definition: &'a Definition, span: Span) -> Result<Meaning> {
        let kept = self.scope.meaning_of(definition).filter(|_| self.supposed.is_empty());
        let known = match kept {
            Some(kept) => kept.get().map(Box::as_ref),
            None => self.earlier_meanings.get(&std::ptr::from_ref(definition)),
        };
        if let Some(meaning) = known {
            return Ok(meaning.clone());
        }
        let meaning = self.enter(definition, span, |inside| inside.check(definition))?;
        match kept {
            Some(kept) => drop(kept.set(meaning.clone().into())),
            None => drop(self.earlier_meanings.insert(definition, meaning.clone())),
        }
        Ok(meaning)
    }

    /// Unfolds names even while only checking, for what cannot be checked otherwise.
    pub(super) fn deeply<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let shallow = std::mem::replace(&mut self.shallow, false);
        let result = read(self);
        self.shallow = shallow;
        result
    }

    fn stand_in(&mut self) -> Object {
        static STAND_IN: std::sync::LazyLock<Expr> =
            std::sync::LazyLock::new(|| Expr::delta(Ekd::new([Var::Sigma(0)], None)));
        self.partial = true;
        Object::Expr(STAND_IN.clone())
    }

    pub fn object(&mut self, formula: &'a Formula) -> Result<Object> {
        let span = formula.span;
        self.budget.tick().at(span)?;
        let expr = match &formula.form {
            Form::Int(n) => Expr::int(n.clone()),
            Form::K => Expr::poly(Poly::k()),
            Form::Sigma(n) => return Ok(Object::Variable(Var::Sigma(*n))),
            Form::Text(text) => return Ok(Object::Text(text.clone())),
            Form::Name(name) => return self.name(name, span),
            Form::Braces(_) | Form::Range(_) | Form::Sum(_) if self.lists_variables(formula)? => {
                return Ok(Object::Variables(self.variables(formula)?.into()));
            }
            Form::Braces(_) | Form::Range(_) | Form::Sets(..) => {
                return Ok(Object::Set(self.set(formula)?.work_out()));
            }
            Form::Sum(parts) => {
                let mut terms = Vec::with_capacity(parts.len());
                parts.iter().try_for_each(|(sign, part)| self.terms(*sign, part, &mut terms))?;
                Expr::signed_sum(terms)
            }
            Form::Product(parts) => {
                let mut factors = Vec::with_capacity(parts.len());
                parts.iter().try_for_each(|part| self.factors(part, &mut factors))?;
                Expr::product(factors)
            }
            Form::Power(pair) => match self.integer(&pair[1], "an exponent")? {
                exponent if exponent.is_negative() => {
                    return Err(ErrorKind::NegativeExponent.at(pair[1].span));
                }
                exponent => Expr::new(Node::Power(self.expr(&pair[0])?, exponent)),
            },
            Form::Delta(operands) => self.delta(operands, span)?,
            Form::Call(Bound::Symbolic(Symbolic::Without, _)) => {
                let clues = self.deeply(|deep| deep.clues(formula))?;
                if self.shallow {
                    return Ok(self.stand_in());
                }
                Expr::product(clues.iter().flat_map(|clue| clue.expr.factors()).cloned())
            }
            Form::Call(Bound::Symbolic(function, arguments)) => self.symbolic(*function, arguments)?,
            Form::Call(Bound::Computed(computed)) => match computed.vars.is_empty() {
                true => computed.expr.clone(),
                false if self.shallow => return Ok(self.stand_in()),
                false => self.renamed(computed, &computed.expr).at(span)?,
            },
        };
        Limit::DEPTH.check(expr.depth()).and(Limit::PARTS.check(expr.size())).at(span)?;
        Ok(Object::Expr(expr))
    }

    fn name(&mut self, name: &Name, span: Span) -> Result<Object> {
        let definition = self.lookup(name).ok_or_else(|| ErrorKind::Undefined(name.clone()).at(span))?;
        let Meaning { object, partial } = self.meaning(definition, span)?;
        if self.shallow && matches!(&object, Object::Expr(expr) if !expr.is_arithmetic()) {
            return Ok(self.stand_in());
        }
        if !partial {
            return Ok(object);
        }
        if let Some(expr) = self.unfolded.get(&std::ptr::from_ref(definition)) {
            return Ok(Object::Expr(expr.clone()));
        }
        let expr = self.enter(definition, span, |inside| inside.expr(&definition.body))?;
        self.unfolded.insert(definition, expr.clone());
        Ok(Object::Expr(expr))
    }

    pub fn expr(&mut self, formula: &'a Formula) -> Result<Expr> {
        match self.object(formula)? {
            Object::Expr(expr) => Ok(expr),
            other => Err(other.in_place_of("an expression", formula).at(formula.span)),
        }
    }

    /// The definition that a name stands for, where it has the wanted form and must be unfolded piece by piece.
    fn spliced(
        &mut self,
        formula: &Formula,
        wanted: fn(&Form<Bound>) -> bool,
    ) -> Result<Option<&'a Definition>> {
        let named = if self.shallow { None } else { self.named(formula) };
        let Some(definition) = named.filter(|named| wanted(&named.body.form)) else { return Ok(None) };
        Ok(self.meaning(definition, formula.span)?.partial.then_some(definition))
    }

    /// Products within products are spliced in, so that one built line by line is long and not deep.
    fn factors(&mut self, formula: &'a Formula, factors: &mut Vec<Expr>) -> Result<()> {
        if let Form::Product(parts) = &formula.form {
            return parts.iter().try_for_each(|part| self.factors(part, factors));
        }
        match self.spliced(formula, |form| matches!(form, Form::Product(_)))? {
            Some(definition) => {
                self.enter(definition, formula.span, |inside| inside.factors(&definition.body, factors))
            }
            None => {
                factors.extend_from_slice(self.expr(formula)?.factors());
                Limit::PARTS.check(factors.len()).at(formula.span)
            }
        }
    }

    /// Likewise for a sum that is built on the name of another.
    fn terms(&mut self, sign: Sign, formula: &'a Formula, terms: &mut Vec<(Sign, Expr)>) -> Result<()> {
        if let (Sign::Plus, Some(definition)) =
            (sign, self.spliced(formula, |form| matches!(form, Form::Sum(_)))?)
            && let Form::Sum(parts) = &definition.body.form
        {
            return self.enter(definition, formula.span, |inside| {
                parts.iter().try_for_each(|(sign, part)| inside.terms(*sign, part, terms))
            });
        }
        terms.push((sign, self.expr(formula)?));
        Limit::PARTS.check(terms.len()).at(formula.span)
    }

    fn work_out(&self, expr: &Expr, span: Span) -> Result<Poly> {
        let expansion = expand(expr, self.scope.domain(), self.budget).at(span)?;
        expansion.as_poly().ok_or_else(|| ErrorKind::NotPolynomial.at(span))
    }

    pub fn polynomial(&mut self, formula: &'a Formula) -> Result<Poly> {
        let expr = self.deeply(|deep| deep.expr(formula))?;
        expr.as_poly().cloned().map_or_else(|| self.work_out(&expr, formula.span), Ok)
    }

    /// `role` says in an error what the number was for.
    pub fn integer(&mut self, formula: &'a Formula, role: &'static str) -> Result<BigInt> {
        if let Form::Int(n) = &formula.form {
            return Ok(n.clone());
        }
        let expr = self.deeply(|deep| deep.object(formula))?;
        let number = match &expr {
            Object::Expr(expr) if expr.variables().is_empty() => self.work_out(expr, formula.span)?.as_int(),
            _ => None,
        };
        number.ok_or_else(|| ErrorKind::NotWhole(role).at(formula.span))
    }

    /// A part of a computed result, where a name that was free in it has since been given a σ or a number.
    /// What such a result prints then still reads back as the same thing.
    pub(super) fn renamed(&mut self, computed: &Computed, part: &Expr) -> crate::algebra::Result<Expr> {
        let alias = |name: &str| self.scope.get(name).and_then(|definition| definition.alias());
        let var = |var: &Var| match var {
            Var::Named(name) if let Some(Alias::Sigma(n)) = alias(name) => Var::Sigma(n),
            _ => var.clone(),
        };
        let value = |name: &str| if let Some(Alias::Int(n)) = alias(name) { Some(n) } else { None };
        if std::ptr::eq(part, &computed.expr) {
            self.unwritten.extend(computed.vars.iter().map(var));
        }
        if computed.vars.iter().all(|old| var(old) == *old)
            && computed.symbols().iter().all(|s| value(s).is_none())
        {
            return Ok(part.clone());
        }
        substitute(part, &var, &value, self.budget)
    }
}

impl Scope {
    /// What kind of thing a name stands for, unless a name that it needs is gone.
    pub fn object(&self, name: &str, budget: &Budget) -> Option<Object> {
        Lowering::new(self, budget)
            .meaning(self.get(name)?, Span::default())
            .ok()
            .map(|meaning| meaning.object)
    }
}

fn substitute(
    expr: &Expr,
    var: &impl Fn(&Var) -> Var,
    value: &impl Fn(&str) -> Option<i64>,
    budget: &Budget,
) -> crate::algebra::Result<Expr> {
    budget.tick()?;
    let operands = |operands: &[Operand]| {
        operands.iter().map(|old| old.as_var().map_or(old.clone(), |old| Operand::Var(var(old)))).collect()
    };
    let set = |set: &ValueSet| {
        let numbered = set.symbols().iter().filter_map(|name| value(name)).map(|n| (n, n));
        let free = set.symbols().iter().filter(|name| value(name).is_none()).cloned().collect();
        ValueSet::new(set.ranges().iter().copied().chain(numbered), free)
    };
    Ok(Expr::new(match expr.node() {
        Node::Delta(ekd, _) => {
            Node::Delta(Ekd::new(ekd.vars.iter().map(var), ekd.set.as_ref().map(set)), None)
        }
        Node::Distinct(all) => Node::Distinct(operands(all)),
        Node::Relation(relation, all) => Node::Relation(*relation, operands(all)),
        Node::Quantity(Quantity::Value(old)) => Node::Quantity(Quantity::Value(var(old))),
        other => other.try_map(|part| substitute(part, var, value, budget))?,
    }))
}
