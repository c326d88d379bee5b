//! Walks a formula, with n and the names of ranges left open.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::affine::{Affine, Position};
use super::growth::Growth;
use super::meaning::Meaning;
use crate::budget::with_room;
use crate::builtins::formulas::index::General;
use crate::lang::{Argument, Evaluator, Formula, InProof, Lambda, Local, Name, Resolved, Takes, Value};
use crate::syntax::Form;

/// The analysis gives up after so many parts, which only functions and ranges within one another reach.
const MOST_PARTS: usize = 20_000;
/// A proof is tried only where it needs no more terms than about this.
const LONGEST_PROOF: u64 = 400;

/// This says that from some n on, a formula obeys a recurrence with constant coefficients of at most some order.
#[derive(Debug, Clone, Copy)]
pub struct Bound {
    pub order: u64,
    pub from: u64,
    pub grounds: Grounds,
    /// Whether it divides by k or a symbol. If not, the bound also holds with a number for each of them.
    pub has_poles: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grounds {
    Polynomial,
    Powers,
    Strip,
    Ring,
    /// It is arithmetic on counts.
    Combination,
}

/// Each method that returns an `Option` gives `None` where nothing can be proved.
pub struct Analysis<'e, 'a> {
    pub eval: &'e mut Evaluator<'a>,
    /// The latest stands last, and hides any earlier one of its name.
    pub names: Vec<(Name, Meaning)>,
    /// These are the functions whose bodies are being read, outermost first.
    functions: Vec<Arc<Lambda>>,
    /// These are the ends of the ranges that depend on n, outermost first.
    pub ranges: Vec<[Affine; 2]>,
    /// Every meaning so far holds from this n on.
    pub from: u64,
    pub has_poles: bool,
    /// Each count so far has its order here, and the kind of its family.
    pub counts: Vec<(u64, Grounds)>,
    parts: usize,
}

impl Bound {
    /// Returns the bound for the difference of two formulas.
    pub fn of_difference(self, other: Self) -> Self {
        let are_polynomials = self.grounds == Grounds::Polynomial && other.grounds == Grounds::Polynomial;
        Self {
            order: if are_polynomials {
                self.order.max(other.order)
            } else {
                self.order.saturating_add(other.order)
            },
            from: self.from.max(other.from),
            grounds: if are_polynomials { Grounds::Polynomial } else { Grounds::Combination },
            has_poles: self.has_poles || other.has_poles,
        }
    }

    /// Returns how many terms from `first` on a proof needs at the least.
    pub fn terms_needed(self, first: u64) -> u64 {
        self.order.saturating_add(self.from.saturating_sub(first))
    }

    pub fn is_in_reach(self, first: u64) -> bool {
        self.terms_needed(first) <= LONGEST_PROOF
    }
}

/// Returns the bound for a formula, if its structure gives one.
pub fn bound(eval: &mut Evaluator, General { index, formula }: &General) -> Option<Bound> {
    let mut analysis = Analysis {
        eval,
        names: vec![(index.clone(), Meaning::Index(Affine::N.into()))],
        functions: Vec::new(),
        ranges: Vec::new(),
        from: 0,
        has_poles: false,
        counts: Vec::new(),
        parts: 0,
    };
    let growth = analysis.growth_of(formula)?;
    let grounds = match (growth, &analysis.counts[..]) {
        (Growth::Polynomial(_), _) => Grounds::Polynomial,
        (_, []) => Grounds::Powers,
        (_, [(order, grounds)]) if *order == growth.order() => *grounds,
        _ => Grounds::Combination,
    };
    Some(Bound { order: growth.order(), from: analysis.from, grounds, has_poles: analysis.has_poles })
}

impl<'a> Analysis<'_, 'a> {
    pub fn meaning(&mut self, formula: &Formula) -> Option<Meaning> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return None;
        }
        if self.is_fixed(formula) {
            return self.evaluate(|eval| eval.evaluate(formula)).map(Meaning::Fixed);
        }
        with_room(|| match &formula.form {
            Form::Local(name) => self.local(name).cloned(),
            Form::Sum(terms) => self.signed_sum(terms),
            Form::Product(factors) => self.product_of(factors),
            Form::Call(Resolved::Touching(pair)) => self.touching(pair),
            Form::Quotient(pair) => self.quotient(pair),
            Form::Power(pair) => self.power(pair),
            Form::Indexed(base, indices) => self.indexed(base, indices),
            Form::Delta(operands) => self.equalities(operands),
            Form::Comparison(first, rest) => self.comparison(first, rest),
            Form::Call(Resolved::User(name, arguments)) => self.call_user(name, arguments),
            Form::Call(Resolved::Builtin(id, arguments)) => {
                let function = self.eval.library.row(*id);
                match (function.signature.takes, &arguments[..]) {
                    (Takes::Branches, [condition, then, otherwise]) => {
                        let holds = self.integer_of(condition)? != 0;
                        self.meaning(if holds { then } else { otherwise })
                    }
                    _ => self.call_builtin(function.in_proof, arguments),
                }
            }
            _ => None,
        })
    }

    fn call_builtin(&mut self, role: InProof, arguments: &[Formula]) -> Option<Meaning> {
        match (role, arguments) {
            (InProof::Same, [only]) => self.growth_of(only).map(Meaning::Number),
            (InProof::OfDegree, [x, degree]) => self.of_degree(x, degree),
            (InProof::Substitution, [polynomial, symbol @ .., x]) => self.substitution(polynomial, symbol, x),
            (InProof::Remainder, [dividend, modulus]) => self.remainder(dividend, modulus),
            (InProof::Sum, _) => self.sum_over_range(Formula::binder(arguments)?),
            (InProof::Product, _) => self.product_over_range(Formula::binder(arguments)?),
            (InProof::Conjunction, _) => self.conjunction(arguments),
            (InProof::Connective, _) => self.connective(arguments),
            (InProof::Equalities, _) => self.equalities(arguments),
            (InProof::Relation, _) => self.relation(arguments),
            (InProof::Path, [length]) => self.path(length),
            (InProof::Cycle, [length]) => self.cycle(length),
            (InProof::Wheel, [size]) => self.wheel(size),
            (InProof::Grid, [rows, columns]) => self.grid([rows, columns]),
            (InProof::Bipartite, [left, right]) => self.bipartite([left, right]),
            (InProof::Walks, _) => self.walks(arguments),
            (InProof::Union | InProof::Join | InProof::Box, [first, second]) => {
                self.combined(role, [first, second])
            }
            (InProof::Edit, [graph, vertices @ ..]) => self.edited(graph, vertices),
            (InProof::Colourings, _) => self.colourings(arguments),
            (InProof::Total, [subject, rest @ ..]) => self.total(subject, rest),
            (InProof::Tutte, [graph, x, y]) if self.is_fixed(x) && self.is_fixed(y) => {
                self.tutte(graph, [x, y])
            }
            _ => None,
        }
    }

    /// Reads a function's body with its parameters for names. A function that calls itself has no meaning here.
    fn call_user(&mut self, name: &Name, arguments: &[Formula]) -> Option<Meaning> {
        let function = self.eval.scope.function(name)?.clone();
        if self.functions.iter().any(|open| Arc::ptr_eq(open, &function)) {
            return None;
        }
        let mut names = Vec::new();
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let meaning = match self.meaning(argument)? {
                Meaning::Fixed(value) => {
                    Meaning::Fixed(self.read(&value, |value, eval| value.settled(eval))?)
                }
                other => other,
            };
            names.push((parameter.clone(), meaning));
        }
        let outer = std::mem::replace(&mut self.names, names);
        self.functions.push(function.clone());
        let meaning = self.meaning(function.body.as_ref().ok()?);
        self.functions.pop();
        self.names = outer;
        meaning
    }

    fn local(&self, name: &Name) -> Option<&Meaning> {
        self.names.iter().rfind(|(bound, _)| bound == name).map(|(_, meaning)| meaning)
    }

    /// Tells whether it uses no name that is left open.
    pub fn is_fixed(&self, formula: &Formula) -> bool {
        let is_open =
            |name: &Name| self.local(name).is_some_and(|meaning| !matches!(meaning, Meaning::Fixed(_)));
        !formula.any(|part| matches!(&part.form, Form::Local(name) if is_open(name)))
    }

    /// Runs the evaluator on something that is fixed. The terms themselves bring any error or warning to light.
    pub fn evaluate<T>(
        &mut self,
        run: impl FnOnce(&mut Evaluator<'a>) -> crate::lang::Result<T>,
    ) -> Option<T> {
        let local = |(name, meaning): &(Name, Meaning)| {
            // An open name is never looked at, but a frame with a name in it settles arithmetic as the real one does.
            let value = if let Meaning::Fixed(value) = meaning { value.clone() } else { Value::Number(0) };
            Local { name: name.clone(), member: value.into() }
        };
        let locals = self.names.iter().map(local).collect();
        let warned = self.eval.warnings.len();
        let result = self.eval.with_locals(self.functions.last().cloned(), locals, run);
        self.eval.warnings.truncate(warned);
        result.ok()
    }

    /// Converts a fixed value as a function would convert its argument.
    pub fn read<T>(
        &self,
        value: &Value,
        convert: impl FnOnce(&Argument, &Evaluator) -> crate::lang::Result<T>,
    ) -> Option<T> {
        let formula = Formula { form: Form::List(Vec::new()), span: self.eval.span };
        convert(&Argument { value: value.clone(), formula: &formula }, self.eval).ok()
    }

    pub fn position(&self, meaning: &Meaning) -> Option<Position> {
        match meaning {
            Meaning::Index(position) => Some(*position),
            Meaning::Fixed(value) => {
                let number = self.read(value, |value, eval| value.as_integer(eval))??;
                Some(Affine::number(number.to_i64()?)?.into())
            }
            _ => None,
        }
    }

    pub fn affine_of(&mut self, formula: &Formula) -> Option<Affine> {
        let meaning = self.meaning(formula)?;
        self.position(&meaning)?.as_affine()
    }

    pub fn integer_of(&mut self, formula: &Formula) -> Option<i64> {
        self.affine_of(formula)?.as_number()
    }

    /// Tries a rule, and leaves the analysis as it was if the rule does not apply.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let names = self.names.clone();
        let functions = self.functions.len();
        let ranges = self.ranges.len();
        let counts = self.counts.len();
        let Self { from, has_poles, .. } = *self;
        let result = rule(self);
        if result.is_none() {
            self.names = names;
            self.functions.truncate(functions);
            self.ranges.truncate(ranges);
            self.counts.truncate(counts);
            self.from = from;
            self.has_poles = has_poles;
        }
        result
    }

    /// Moves `from` up to an n from which the number is at least `least`, throughout the open ranges.
    pub fn require(&mut self, number: Affine, least: i64) -> Option<()> {
        self.from = self.from.max(number.shifted(-least)?.is_natural_from(&self.ranges)?);
        Some(())
    }
}
