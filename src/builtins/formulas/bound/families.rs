//! The rules for families of graphs, and for the sums over them.

use num_traits::ToPrimitive;

use super::affine::Affine;
use super::analysis::{Analysis, Grounds};
use super::growth::Growth;
use super::meaning::Meaning;
use super::shape::{Palette, Shape};
use super::weave::{Place, Weave};
use crate::algebra::{Domain, Poly};
use crate::lang::{Formula, InProof};
use crate::sorting::Sort;
use crate::syntax::Form;

impl Analysis<'_, '_> {
    /// Reads a size that grows with n, and moves `from` up to where it is at least `least`.
    fn size(&mut self, formula: &Formula, least: i64) -> Option<Affine> {
        let size = self.affine_of(formula).filter(|size| size.slope > 0 && !size.moves())?;
        self.require(size, least)?;
        Some(size)
    }

    /// Reads two sizes of which one grows, and returns the other.
    fn fixed_size(&mut self, [first, second]: [&Formula; 2]) -> Option<usize> {
        let [fixed, growing] = if self.is_fixed(first) { [first, second] } else { [second, first] };
        self.size(growing, 2)?;
        self.integer_of(fixed)?.try_into().ok()
    }

    pub fn path(&mut self, length: &Formula) -> Option<Meaning> {
        let length = self.size(length, 2)?;
        Some(Meaning::Built(Shape::band(1, false), Weave::path(1, length)))
    }

    pub fn cycle(&mut self, length: &Formula) -> Option<Meaning> {
        let length = self.size(length, 3)?;
        Some(Meaning::Built(Shape::band(1, true), Weave::ring(1, length)))
    }

    pub fn wheel(&mut self, size: &Formula) -> Option<Meaning> {
        let size = self.size(size, 4)?;
        let spoke = Weave::factor(vec![Place::sigma(Affine::number(1)?), Place::sigma(Affine::index(0)?)]);
        let weave = spoke.repeated([Affine::number(2)?, size])?.times(Weave::ring(2, size)?);
        Some(Meaning::Built(Shape::band(1, true).joined(1), Some(weave)))
    }

    pub fn grid(&mut self, sizes: [&Formula; 2]) -> Option<Meaning> {
        Some(Meaning::Built(Shape::grid(self.fixed_size(sizes)?)?, None))
    }

    pub fn bipartite(&mut self, sizes: [&Formula; 2]) -> Option<Meaning> {
        Some(Meaning::Built(Shape::band(0, false).joined(self.fixed_size(sizes)?), None))
    }

    /// Reads a union, a join or a product. Only in a union may both graphs grow.
    pub fn combined(&mut self, role: InProof, graphs: [&Formula; 2]) -> Option<Meaning> {
        let mut parts = [self.meaning(graphs[0])?, self.meaning(graphs[1])?];
        parts.sort_on(|part| matches!(part, Meaning::Fixed(_)));
        let is_built = parts.iter().all(|part| matches!(part, Meaning::Built(..) | Meaning::Fixed(_)));
        let [growing, other] = parts;
        let shape = self.graph_shape(growing)?;
        let shape = match (role, other) {
            (InProof::Union, Meaning::Fixed(_)) => shape,
            (InProof::Union, other) => shape.beside(self.graph_shape(other)?),
            (_, Meaning::Fixed(value)) => {
                let graph = self.read(&value, |value, eval| value.graph(eval))?;
                if role == InProof::Join { shape.joined(graph.order()) } else { shape.boxed(&graph)? }
            }
            _ => return None,
        };
        Some(if is_built { Meaning::Built(shape, None) } else { Meaning::Graph(shape) })
    }

    fn graph_shape(&mut self, graph: Meaning) -> Option<Shape> {
        match graph {
            Meaning::Built(shape, _) | Meaning::Graph(shape) => Some(shape),
            Meaning::Factors(weave) | Meaning::Edited(weave) => self.shape_of(&weave),
            _ => None,
        }
    }

    fn shape_of(&mut self, weave: &Weave) -> Option<Shape> {
        let (shape, from) = weave.shape()?;
        self.from = self.from.max(from);
        Some(shape)
    }

    pub fn edited(&mut self, graph: &Formula, vertices: &[Formula]) -> Option<Meaning> {
        let weave = match self.meaning(graph)? {
            Meaning::Edited(weave) => weave,
            other => self.factors(&[other])?,
        };
        let places = vertices.iter().map(|vertex| self.vertex(vertex)).collect::<Option<_>>()?;
        self.ranges.is_empty().then(|| Meaning::Edited(weave.times(Weave::factor(places))))
    }

    pub fn colourings(&mut self, arguments: &[Formula]) -> Option<Meaning> {
        let graph = match arguments {
            [only] if !matches!(only.form, Form::Binder(_) | Form::Sum(_)) => self.meaning(only)?,
            [Formula { form: Form::Sum(_), .. }] => return None,
            _ => self.walks(arguments)?,
        };
        self.count(graph, &Domain::Symbolic)
    }

    /// Reads `E` or `E, k`. A list of variables leaves others in the result, so nothing is proved with one.
    pub fn total(&mut self, subject: &Formula, rest: &[Formula]) -> Option<Meaning> {
        let subject = self.meaning(subject)?;
        let domain = match rest {
            [] => self.eval.scope.domain().clone(),
            [k] => match self.meaning(k)? {
                Meaning::Fixed(k) => match self.read(&k, |k, eval| k.polynomial(eval))? {
                    k if k == Poly::k() => Domain::Symbolic,
                    k => Domain::UpTo(k.as_int()?),
                },
                k => return self.total_at(&subject, &k),
            },
            _ => return None,
        };
        self.count(subject, &domain)
    }

    /// Reads the sum of a fixed product for a k that grows. Beyond the values that it names, that is a polynomial in k.
    fn total_at(&mut self, subject: &Meaning, k: &Meaning) -> Option<Meaning> {
        let Meaning::Fixed(value) = subject else { return None };
        // A k in a weight would be one more power of it.
        let expr = self.read(value, |value, eval| value.expression(eval))?.expr();
        let mut holds_k = false;
        expr.walk(&mut |part| holds_k |= part.as_poly().is_some_and(Poly::holds_k));
        let weave = Weave::of_value(value).filter(|_| !holds_k)?;
        let largest = weave.named_values()?.last().copied().unwrap_or(0);
        self.require(self.position(k)?.as_affine()?, largest.max(1))?;
        Some(Meaning::Number(Growth::Polynomial(weave.places()?.len() as u64)))
    }

    pub fn tutte(&mut self, graph: &Formula, point: [&Formula; 2]) -> Option<Meaning> {
        for coordinate in point {
            self.growth_of(coordinate)?;
        }
        let Meaning::Built(shape, _) = self.meaning(graph)? else { return None };
        self.count(Meaning::Weights(shape.weighted()), &Domain::Symbolic)
    }

    /// Returns the sum of a family over all its variables.
    fn count(&mut self, family: Meaning, domain: &Domain) -> Option<Meaning> {
        if !self.ranges.is_empty() {
            return None;
        }
        let size = match domain.size() {
            Some(size) => Some(size.to_usize()?),
            None => None,
        };
        let mut named = 0;
        let shape = match family {
            Meaning::Built(shape, _) | Meaning::Graph(shape) | Meaning::Weights(shape) => shape,
            Meaning::Factors(weave) | Meaning::Edited(weave) => {
                let possible = domain.nameable();
                named = match weave.named_values() {
                    Some(values) => values.iter().filter(|value| possible.contains(**value)).count(),
                    None => size?,
                };
                self.shape_of(&weave)?
            }
            _ => return None,
        };
        let order = shape.order(Palette { named, free: size.map(|size| size - named) })?.max(1);
        self.counts.push((order, if shape.is_ring() { Grounds::Ring } else { Grounds::Strip }));
        Some(Meaning::Number(Growth::Recurrent(order)))
    }
}
