//! The rules for variables, and for the factors that are made of them.

use super::analysis::Analysis;
use super::meaning::Meaning;
use super::weave::{Place, Weave};
use crate::algebra::{Comparison, Var};
use crate::lang::{Formula, Value};
use crate::syntax::Form;

impl Analysis<'_, '_> {
    /// Returns the product of some parts. A number that depends on n or on a range is no factor.
    pub fn factors(&mut self, parts: &[Meaning]) -> Option<Weave> {
        let mut product = Weave::empty();
        for part in parts {
            product = product.times(match part {
                Meaning::Fixed(value) => {
                    let (numerator, denominator) = self.read(value, |value, _| {
                        let (numerator, denominator) = value.split();
                        Ok((numerator.value, denominator))
                    })?;
                    self.has_poles |= denominator.degree() > 0;
                    Weave::of_value(&numerator)?
                }
                Meaning::Variable(place) => Weave::factor(vec![place.clone()]),
                Meaning::Factors(weave) | Meaning::Built(_, Some(weave)) => weave.clone(),
                _ => return None,
            });
        }
        Some(product)
    }

    pub fn indexed(&mut self, base: &Formula, indices: &[Formula]) -> Option<Meaning> {
        // A list has other members at other indices, so the base must be a name that stands for itself.
        let Meaning::Fixed(Value::Undefined(_) | Value::Variable(Var::Named(_))) = self.meaning(base)? else {
            return None;
        };
        let one = Formula { form: Form::Int(1.into()), span: base.span };
        let sample = Formula {
            form: Form::Indexed(Box::new(base.clone()), vec![one; indices.len()]),
            span: base.span,
        };
        let mut place = Place::of(&self.evaluate(|eval| eval.evaluate(&sample))?.as_variable()?)?;
        for (position, index) in place.indices.iter_mut().zip(indices) {
            let index = self.meaning(index)?;
            *position = self.position(&index)?;
        }
        // A σ has no negative number.
        for index in place.indices.iter().filter(|_| place.name.is_none()) {
            self.require(index.plain, 0)?;
        }
        Some(Meaning::Variable(place))
    }

    /// Reads the operands of what depends only on which of them are equal.
    pub fn equalities(&mut self, operands: &[Formula]) -> Option<Meaning> {
        let operands = self.items(operands)?;
        self.of_operands(&operands).map(Meaning::Factors)
    }

    fn of_operands(&mut self, operands: &[Meaning]) -> Option<Weave> {
        let mut weave = self.factors(operands)?.merged()?;
        for operand in operands {
            match operand {
                Meaning::Variable(_)
                | Meaning::Fixed(Value::Variable(_) | Value::Undefined(_) | Value::Set(_)) => {}
                Meaning::Fixed(Value::Number(value)) => weave.name(*value),
                // An operand `k` may be a variable, which has no place here.
                Meaning::Fixed(value) if value.is_arithmetic() => return None,
                _ => weave = weave.ordered(),
            }
        }
        Some(weave)
    }

    pub fn comparison(&mut self, first: &Formula, rest: &[(Comparison, Formula)]) -> Option<Meaning> {
        let sides = [first].into_iter().chain(rest.iter().map(|(_, side)| side));
        let sides: Vec<Meaning> = sides.map(|side| self.meaning(side)).collect::<Option<_>>()?;
        let weave = self.of_operands(&sides)?;
        let is_equality = rest.iter().all(|(how, _)| matches!(how, Comparison::Equal | Comparison::Unequal));
        Some(Meaning::Factors(if is_equality { weave } else { weave.ordered() }))
    }

    pub fn relation(&mut self, operands: &[Formula]) -> Option<Meaning> {
        let operands = self.items(operands)?;
        Some(Meaning::Factors(self.of_operands(&operands)?.ordered()))
    }

    pub fn connective(&mut self, arguments: &[Formula]) -> Option<Meaning> {
        let parts = self.items(arguments)?;
        self.factors(&parts)?.merged().map(Meaning::Factors)
    }

    /// A product is not 0 just where none of its factors is, so a conjunction has the same runs.
    pub fn conjunction(&mut self, arguments: &[Formula]) -> Option<Meaning> {
        self.woven(arguments, &mut |analysis, part| {
            let part = analysis.meaning(part)?;
            analysis.factors(&[part])
        })
    }

    pub fn walks(&mut self, arguments: &[Formula]) -> Option<Meaning> {
        self.woven(arguments, &mut |analysis, walk| {
            let stops: Vec<&Formula> = match &walk.form {
                Form::Sum(terms) => terms.iter().map(|(_, stop)| stop).collect(),
                _ => vec![walk],
            };
            let places: Vec<Place> = stops.iter().map(|stop| analysis.stop(stop)).collect::<Option<_>>()?;
            let edges = places.chunks(1).chain(places.windows(2));
            Some(edges.fold(Weave::empty(), |product, ends| product.times(Weave::factor(ends.to_vec()))))
        })
    }

    /// In a walk, a defined name may stand for the vertex of that name, and not for its value.
    fn stop(&mut self, stop: &Formula) -> Option<Place> {
        if stop.as_name().is_some_and(|name| self.eval.scope.get(name).is_some()) {
            return None;
        }
        self.vertex(stop)
    }

    /// Reads a vertex. A number n is σn.
    pub fn vertex(&mut self, formula: &Formula) -> Option<Place> {
        match self.meaning(formula)? {
            Meaning::Variable(place) => Some(place),
            Meaning::Fixed(value) if let Some(var) = value.as_variable() => Place::of(&var),
            number => {
                let number = self.position(&number)?;
                self.require(number.plain, 0)?;
                Some(Place::sigma(number))
            }
        }
    }
}
