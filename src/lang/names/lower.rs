//! From a formula with names to what it means now.

use std::sync::Arc;

use num_traits::{Signed, Zero};
use rustc_hash::{FxHashMap, FxHashSet};
use std::mem::{replace, take};

use super::definition::Alias;
use super::object::{Meaning, Object, Subject};
use super::{Bound, Computed, Computer, Definition, Environment, Formula, Name, Scope, Symbolic};
use crate::algebra::{Connective, Ekd, Expr, Limit, Node, Operand, Poly, Quantity, Sign, ValueSet, Var};
use crate::budget::{Budget, with_room};
use crate::document::Printer;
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
    pub(super) within: Option<&'a Definition>,
    /// How many names deep that is.
    hops: usize,
    earlier_meanings: FxHashMap<*const Definition, Meaning>,
    unfolded: FxHashMap<*const Definition, Expr>,
    /// Variables that belong to the result though they may not be written in it.
    pub(super) unwritten: FxHashSet<Var>,
    pub(super) environment: Environment<'a>,
    /// Whether a variable stands for its value.
    pub(super) compares: bool,
    /// Only a statement's own calls may compute, and not those of the definitions that it uses.
    pub(super) computer: Option<&'a mut dyn Computer>,
    /// The least k for which the sums that have been read hold.
    pub(super) valid_from: i64,
    /// What it computed last.
    pub(super) latest: Option<Arc<Computed>>,
}

impl<'a> Lowering<'a> {
    /// For a formula with no bound names in it.
    pub fn of_names(scope: &'a Scope, budget: &'a Budget) -> Self {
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
            environment: Environment::default(),
            compares: false,
            computer: None,
            valid_from: 1,
            latest: None,
        }
    }

    pub fn in_environment(self, environment: Environment<'a>) -> Self {
        Self { environment, ..self }
    }

    pub fn computing_with(self, computer: &'a mut dyn Computer) -> Self {
        Self { computer: Some(computer), ..self }
    }

    pub(super) fn printer(&self) -> Printer<'a> {
        Printer { naming: self.scope, budget: self.budget }
    }

    pub fn supposing(self, supposed: &'a [Arc<Definition>]) -> Self {
        Self { supposed, ..self }
    }

    /// Checks a definition, in time that does not depend on the size of those that it uses.
    pub fn check(&mut self, definition: &'a Definition) -> Result<Meaning> {
        let outer = (self.shallow, self.partial, self.within);
        (self.shallow, self.partial, self.within) = (true, false, Some(definition));
        let outer_validity = replace(&mut self.valid_from, 1);
        let meaning = self.object(&definition.body).and_then(|object| {
            let object = match object {
                Object::Expr(expr) if expr.is_arithmetic() => {
                    Object::Expr(self.worked_out(expr, definition.body.span)?)
                }
                Object::Expr(expr) => Object::Expr(self.standing(expr, &definition.body)?),
                other => other,
            };
            Ok(Meaning { object, partial: self.partial, valid_from: self.valid_from })
        });
        self.valid_from = outer_validity;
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
            _ => self.in_force(name),
        }
    }

    fn in_force(&self, name: &str) -> Option<&'a Definition> {
        self.supposed.iter().find(|new| *new.name == *name).or_else(|| self.scope.get(name)).map(Arc::as_ref)
    }

    /// A symbol of the result whose name no longer stands for it.
    fn lost_symbol<'c>(&self, computed: &'c Computed) -> Option<&'c Name> {
        computed
            .coefficient_symbols()
            .iter()
            .find(|name| !self.in_force(name).is_some_and(Definition::is_symbol))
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
        // A cycle is refused when it is defined, unless a function hides it.
        if self.hops > self.scope.len() + self.supposed.len() {
            return Err(ErrorKind::Cycle(vec![definition.name.clone(); 2]).at(span));
        }
        self.hops += hop;
        let fresh = Environment { depth: self.environment.depth, ..Environment::default() };
        let outer =
            (self.within.replace(definition), replace(&mut self.environment, fresh), self.computer.take());
        // A chain of names is as long as the script that defines it.
        let result = with_room(|| self.comparing(false, read));
        ((self.within, self.environment, self.computer), self.hops) = (outer, self.hops - hop);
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
        let shallow = take(&mut self.shallow);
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
            _ if self.shallow && depends_on_values(formula) => {
                return Ok(match self.apart(|apart| apart.object(formula))? {
                    (Object::Expr(expr), unwritten) if !expr.is_arithmetic() || !unwritten.is_empty() => {
                        self.standing(expr, formula)?;
                        self.stand_in()
                    }
                    (other, _) => other,
                });
            }
            Form::Int(n) => Expr::int(n.clone()),
            Form::K => Expr::poly(Poly::k()),
            Form::Sigma(n) => return Ok(Object::Variable(Var::Sigma(*n))),
            Form::Text(text) => return Ok(Object::Text(text.clone())),
            Form::Name(name) => return self.name(name, span),
            Form::Local(name) => return self.local(name, span),
            Form::Indexed(name, indices) => return self.indexed(name, indices).map(Object::Variable),
            Form::Call(Bound::Variable(var)) => return Ok(Object::Variable(var.clone())),
            Form::Call(Bound::Function(_)) => return Ok(Object::Function),
            Form::Call(Bound::Call(name, arguments)) => return self.call(name, arguments, span),
            Form::Call(Bound::Postponed(postponed)) => {
                return self.compute(postponed, span).map(Object::Expr);
            }
            Form::Binder(_) => return Err(ErrorKind::StrayBinder.at(span)),
            Form::Sum(_) if !self.compares && self.lists_variables(formula)? => {
                return Ok(Object::Variables(self.variables(formula)?.into()));
            }
            Form::Braces(_) | Form::Range(_) if self.lists_variables(formula)? => {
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
                self.all_factors(parts, &mut factors)?;
                Expr::product(factors)
            }
            Form::Power(pair) => match self.integer(&pair[1], "an exponent")? {
                exponent if exponent.is_negative() => {
                    return Err(ErrorKind::NegativeExponent.at(pair[1].span));
                }
                exponent => Expr::new(Node::Power(self.expr(&pair[0])?, exponent)),
            },
            Form::Quotient(pair) => self.quotient(pair, span)?,
            Form::Factorial(n) => self.factorial(n, span)?,
            Form::Comparison(first, rest) => self.comparison(first, rest)?,
            Form::Delta(operands) => self.comparing(false, |inside| inside.delta(operands, span))?,
            Form::Call(Bound::Symbolic(function, arguments)) => {
                match self.symbolic(*function, arguments, formula)? {
                    Object::Expr(expr) => expr,
                    other => return Ok(other),
                }
            }
            Form::Call(Bound::Computed(computed)) if let Some(lost) = self.lost_symbol(computed) => {
                return Err(ErrorKind::LostSymbol(lost.clone()).at(span));
            }
            Form::Call(Bound::Computed(computed)) => {
                self.note_validity(computed);
                match computed.vars.is_empty() {
                    true => computed.expr.clone(),
                    false if self.shallow => return Ok(self.stand_in()),
                    false => self.renamed(computed, &computed.expr).at(span)?,
                }
            }
        };
        Limit::DEPTH.check(expr.depth()).and(Limit::PARTS.check(expr.size())).at(span)?;
        // Nobody wrote `3 - 1` where `n - 1` stands, so nobody wants to see it.
        let is_substituted =
            !self.environment.is_empty() && !matches!(formula.form, Form::Call(Bound::Computed(_)));
        Ok(Object::Expr(if is_substituted && expr.is_arithmetic() {
            self.worked_out(expr, span)?
        } else {
            expr
        }))
    }

    fn symbolic(
        &mut self,
        function: Symbolic,
        arguments: &'a [Formula],
        call: &'a Formula,
    ) -> Result<Object> {
        Ok(Object::Expr(match (function, arguments) {
            (_, [binder @ Formula { form: Form::Binder(_), .. }]) if !function.takes_binder() => {
                return Err(ErrorKind::StrayBinder.at(binder.span));
            }
            (Symbolic::Sum | Symbolic::Product, _) if Formula::binder(arguments).is_none() => {
                return Err(ErrorKind::NoBinder(if function == Symbolic::Sum { "Sum" } else { "Product" })
                    .at(call.span));
            }
            (Symbolic::Without, _) => {
                let clues = self.comparing(false, |inside| inside.clues(call))?;
                Expr::product(clues.iter().flat_map(|clue| clue.expr.factors()).cloned())
            }
            (Symbolic::Category | Symbolic::Scale, _) => self.category(call)?.expr(),
            (Symbolic::Logic(connective), _) => {
                self.comparing(false, |inside| inside.logic(connective, arguments))?
            }
            (Symbolic::Sum, _) => self.sum(arguments)?,
            (Symbolic::Product, _) => self.product(arguments)?,
            (Symbolic::If, [condition, then, otherwise]) => {
                let taken = if self.holds(condition)? { then } else { otherwise };
                return self.object(taken);
            }
            (Symbolic::Abs, [argument]) => self.abs(argument)?,
            (Symbolic::Mod, [argument, modulus]) => self.modulo(argument, modulus)?,
            (Symbolic::Vertices, [graph]) => {
                return Ok(Object::Variables(self.graph(graph)?.vertices.into()));
            }
            (Symbolic::Edges, [graph]) => return Ok(Object::Edges(self.graph(graph)?.edges().collect())),
            _ => self.comparing(false, |inside| inside.relation(function, arguments))?,
        }))
    }

    fn logic(&mut self, connective: Connective, arguments: &'a [Formula]) -> Result<Expr> {
        let (mut parts, mut size) = (Vec::new(), 0);
        self.each(arguments, |inside, argument| {
            let part = inside.expr(argument)?;
            size += u64::from(part.size());
            parts.push(part);
            Limit::PARTS.check(size).at(argument.span)
        })?;
        // A test over a range is answered, and not listed.
        let truths: Option<Vec<bool>> =
            parts.iter().map(|part| Some(!part.as_poly()?.as_int()?.is_zero())).collect();
        Ok(match truths.filter(|_| Formula::binder(arguments).is_some()) {
            Some(truths) => Expr::int(u8::from(connective.holds(&truths))),
            None => Expr::new(Node::Logic(connective, parts)),
        })
    }

    pub(super) fn name(&mut self, name: &Name, span: Span) -> Result<Object> {
        let definition = match self.lookup(name) {
            Some(definition) => definition,
            None if self.compares => return Ok(Object::Variable(Var::Named(name.clone()))),
            None => return Err(ErrorKind::Undefined(name.clone()).at(span)),
        };
        let Meaning { object, partial, valid_from } = self.meaning(definition, span)?;
        self.valid_from = self.valid_from.max(valid_from);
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
            Object::Expr(expr) => self.standing(expr, formula),
            Object::Variable(var) if self.compares => Ok(Expr::value_of(var)),
            other => Err(other.in_place_of("an expression", formula).at(formula.span)),
        }
    }

    /// Refuses arithmetic on variables outside a comparison.
    pub fn standing(&self, expr: Expr, formula: &Formula) -> Result<Expr> {
        match expr.is_quantity() && !self.compares {
            true => Err(Object::Expr(expr).in_place_of("an expression", formula).at(formula.span)),
            false => Ok(expr),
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

    fn all_factors(&mut self, parts: &'a [Formula], factors: &mut Vec<Expr>) -> Result<()> {
        let mut parts = parts.iter().peekable();
        while let Some(part) = parts.next() {
            self.factors(part, factors)?;
            if let (Some(bracket), Some(last)) = (parts.peek(), factors.last_mut())
                && let Some(value) = self.as_call_of_polynomial(part, last, bracket)?
            {
                *last = value;
                parts.next();
            }
        }
        Ok(())
    }

    /// Products within products are spliced in, so that one built line by line is long and not deep.
    fn factors(&mut self, formula: &'a Formula, factors: &mut Vec<Expr>) -> Result<()> {
        if let Form::Product(parts) = &formula.form {
            return self.all_factors(parts, factors);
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
        Lowering::of_names(self, budget)
            .meaning(self.get(name)?, Span::default())
            .ok()
            .map(|meaning| meaning.object)
    }
}

/// Whether what a formula is depends on the values of its names, so that stand-ins will not do.
fn depends_on_values(formula: &Formula) -> bool {
    match &formula.form {
        Form::Quotient(_) | Form::Comparison(..) | Form::Call(Bound::Call(..)) => true,
        Form::Call(Bound::Symbolic(Symbolic::Category, _)) => true,
        Form::Call(Bound::Symbolic(function, arguments)) => {
            !(function.takes_variables() || matches!(function, Symbolic::Logic(_)))
                || Formula::binder(arguments).is_some()
        }
        _ => false,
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
