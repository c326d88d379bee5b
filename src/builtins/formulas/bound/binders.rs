//! The rules for ranges. A range of fixed length is written out, and any other is left open.

use super::affine::Affine;
use super::analysis::Analysis;
use super::growth::Growth;
use super::meaning::Meaning;
use super::weave::{Place, Weave};
use crate::algebra::{Limit, Var};
use crate::lang::{At, Formula, InProof, Name, Resolved};
use crate::syntax::{Binder, Form, Qualifier};

/// A range that is written out has no more members than this.
const MOST_MEMBERS: usize = 200;

type Visit<'v, 'e, 'a> = dyn FnMut(&mut Analysis<'e, 'a>) -> Option<()> + 'v;
type Read<'v, 'e, 'a> = dyn FnMut(&mut Analysis<'e, 'a>, &Formula) -> Option<Weave> + 'v;

impl<'e, 'a> Analysis<'e, 'a> {
    /// Visits each combination of the ranges that are written out. Meanwhile the others are in `ranges`.
    fn for_each(&mut self, qualifiers: &[Qualifier<Resolved>], visit: &mut Visit<'_, 'e, 'a>) -> Option<()> {
        let Some((qualifier, rest)) = qualifiers.split_first() else { return visit(self) };
        let outer = self.ranges.len();
        for names in self.members(qualifier)? {
            let known = self.names.len();
            self.names.extend(names);
            self.for_each(rest, visit)?;
            self.names.truncate(known);
        }
        self.ranges.truncate(outer);
        Some(())
    }

    /// Returns the names with their meanings, for each member. An open range has one member, which stands for all.
    fn members(&mut self, qualifier: &Qualifier<Resolved>) -> Option<Vec<Vec<(Name, Meaning)>>> {
        if self.is_fixed(&qualifier.tree) {
            return self.fixed_members(qualifier);
        }
        let ([name], Form::Range(ends)) = (&qualifier.names[..], &qualifier.tree.form) else { return None };
        let low = self.affine_of(&ends[0])?;
        let high = self.affine_of(&ends[1])?;
        let member = |index: Affine| vec![(name.clone(), Meaning::Index(index.into()))];
        let span = high.plus(-1, low)?;
        match span.as_number() {
            Some(span) if span >= MOST_MEMBERS as i64 => None,
            Some(span) => (0..=span).map(|step| low.shifted(step).map(member)).collect(),
            None => {
                // A sum over a range that runs backwards is 0, which is no value of its polynomial.
                self.require(span, -1)?;
                let index = Affine::index(self.ranges.len())?;
                self.ranges.push([low, high]);
                Some(vec![member(index)])
            }
        }
    }

    fn fixed_members(&mut self, qualifier: &Qualifier<Resolved>) -> Option<Vec<Vec<(Name, Meaning)>>> {
        let known = self.names.len();
        let mut members = Vec::new();
        self.evaluate(|eval| {
            eval.for_each(std::slice::from_ref(qualifier), &mut |eval| {
                let bound = eval.locals()[known..].iter();
                members.push(
                    bound
                        .map(|local| (local.name.clone(), Meaning::Fixed(local.member.value.clone())))
                        .collect(),
                );
                let limit = Limit { most: MOST_MEMBERS as u64, unit: "members" };
                limit.check(members.len()).at(eval.span)
            })
        })?;
        Some(members)
    }

    /// Returns the arguments of a call, or the body of its binder for each member, if it is all written out.
    pub fn items(&mut self, arguments: &[Formula]) -> Option<Vec<Meaning>> {
        let (qualifiers, body) = parts(arguments);
        let outer = self.ranges.len();
        let mut items = Vec::new();
        self.for_each(qualifiers, &mut |analysis| {
            for formula in body {
                items.push(analysis.meaning(formula)?);
            }
            (analysis.ranges.len() == outer).then_some(())
        })?;
        Some(items)
    }

    /// Returns the product of the arguments of a call, or of the body of its binder over the ranges.
    pub fn woven(&mut self, arguments: &[Formula], read: &mut Read<'_, 'e, 'a>) -> Option<Meaning> {
        let (qualifiers, body) = parts(arguments);
        self.weave(qualifiers, body, read).map(Meaning::Factors)
    }

    fn weave(
        &mut self,
        qualifiers: &[Qualifier<Resolved>],
        body: &[Formula],
        read: &mut Read<'_, 'e, 'a>,
    ) -> Option<Weave> {
        let outer = self.ranges.len();
        let mut product = Weave::empty();
        self.for_each(qualifiers, &mut |analysis| {
            for formula in body {
                let factor = read(analysis, formula)?;
                let run = match analysis.ranges[outer..] {
                    [] => factor,
                    [range] if outer == 0 => factor.repeated(range)?,
                    _ => return None,
                };
                product = std::mem::replace(&mut product, Weave::empty()).times(run);
            }
            Some(())
        })?;
        Some(product)
    }

    pub fn sum_over_range(&mut self, binder: &Binder<Resolved>) -> Option<Meaning> {
        if let Some(sum) = self.partial_sums(binder) {
            return Some(Meaning::Number(sum));
        }
        let outer = self.ranges.len();
        let mut terms = Vec::new();
        self.for_each(&binder.qualifiers, &mut |analysis| {
            for formula in &binder.body {
                let mut term = analysis.meaning(formula)?;
                for _ in outer..analysis.ranges.len() {
                    term = Meaning::Number(analysis.growth(&term)?.summed()?);
                }
                terms.push(term);
            }
            Some(())
        })?;
        self.sum(&terms)
    }

    /// Reads a sum from a fixed number up to a n + b, whose body depends only on the name of its range.
    ///
    /// The body is then a sequence by itself, and its partial sums have an order that is higher by at most 1.
    fn partial_sums(&mut self, binder: &Binder<Resolved>) -> Option<Growth> {
        let ([Qualifier { names, tree }], [body]) = (&binder.qualifiers[..], &binder.body[..]) else {
            return None;
        };
        let ([name], Form::Range(ends)) = (&names[..], &tree.form) else { return None };
        if !self.ranges.is_empty()
            || !self.is_fixed(&ends[0])
            || self.is_fixed(&ends[1])
            || !self.is_fixed(body)
        {
            return None;
        }
        self.attempt(|analysis| {
            let low = analysis.integer_of(&ends[0])?;
            let high = analysis.affine_of(&ends[1])?;
            let outer = std::mem::take(&mut analysis.from);
            analysis.names.push((name.clone(), Meaning::Index(Affine::N.into())));
            let growth = analysis.growth_of(body)?;
            analysis.names.pop();
            let settled = std::mem::replace(&mut analysis.from, outer);
            analysis.require(high, low.max(settled.try_into().ok()?))?;
            Some(match growth {
                Growth::Polynomial(degree) => Growth::Polynomial(degree.saturating_add(1)),
                other => Growth::Recurrent(other.order().saturating_add(1)),
            })
        })
    }

    pub fn product_over_range(&mut self, binder: &Binder<Resolved>) -> Option<Meaning> {
        if let Some(weights) = self.attempt(|analysis| analysis.over_edges(binder)) {
            return Some(weights);
        }
        if let Some(number) = self.attempt(|analysis| analysis.product_of_numbers(binder)) {
            return Some(number);
        }
        let factor = &mut |analysis: &mut Self, formula: &Formula| {
            let part = analysis.meaning(formula)?;
            analysis.factors(&[part])
        };
        self.weave(&binder.qualifiers, &binder.body, factor).map(Meaning::Factors)
    }

    /// Reads a product of numbers. Over an open range they must be fixed, and then it is a power.
    fn product_of_numbers(&mut self, binder: &Binder<Resolved>) -> Option<Meaning> {
        let outer = self.ranges.len();
        let mut growth = Growth::CONSTANT;
        self.for_each(&binder.qualifiers, &mut |analysis| {
            for formula in &binder.body {
                let factor = analysis.meaning(formula)?;
                growth = growth.times(match (&analysis.ranges[outer..], &factor) {
                    ([], _) => analysis.growth(&factor)?,
                    (&[[low, high]], Meaning::Fixed(base)) => {
                        analysis.geometric(base, high.plus(-1, low)?.shifted(1)?)?
                    }
                    _ => return None,
                });
            }
            Some(())
        })?;
        Some(Meaning::Number(growth))
    }

    /// Reads `Product((a, b) in Edges(G): …)`, whose body must depend only on whether a and b are equal.
    fn over_edges(&mut self, binder: &Binder<Resolved>) -> Option<Meaning> {
        let [Qualifier { names, tree }] = &binder.qualifiers[..] else { return None };
        let Form::Call(Resolved::Builtin(id, arguments)) = &tree.form else { return None };
        let (InProof::Edges, [graph], [_, _]) =
            (self.eval.library.row(*id).in_proof, &arguments[..], &names[..])
        else {
            return None;
        };
        let Meaning::Built(shape, _) = self.meaning(graph)? else { return None };
        // No name can be spelt with a back quote.
        let ends = [Place::of(&Var::named("`a"))?, Place::of(&Var::named("`b"))?];
        let known = self.names.len();
        self.names.extend(names.iter().cloned().zip(ends.clone().map(Meaning::Variable)));
        let parts = self.items(&binder.body)?;
        self.names.truncate(known);
        let weight = self.factors(&parts)?;
        let is_local = weight.places()?.into_iter().all(|place| ends.contains(place));
        (is_local && weight.named_values()?.is_empty()).then(|| Meaning::Weights(shape.weighted()))
    }
}

/// Returns the ranges and the body of a binder, or no ranges and the arguments.
fn parts(arguments: &[Formula]) -> (&[Qualifier<Resolved>], &[Formula]) {
    match Formula::binder(arguments) {
        Some(binder) => (&binder.qualifiers, &binder.body),
        None => (&[], arguments),
    }
}
