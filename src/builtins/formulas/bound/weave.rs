//! Products that repeat a pattern of factors along indexed variables, and the shape that they have.
//!
//! The indices are cut into segments of one length L, a multiple of n. The variables at the same distance from the
//! start of each segment make one column. Away from the ends of the segments every column has the same factors, so the
//! product is a band. `docs/internals/proofs.md` has the whole argument.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;

use super::affine::{Affine, Position};
use super::shape::Shape;
use crate::algebra::{Comparison, Expr, Node, Operand, Quantity, ValueSet, Var};
use crate::lang::{Name, Value};
use crate::sorting::Sort;

/// Weights that name more values than this are taken to treat each value in its own way.
const MOST_NAMED: usize = 16;
/// A range runs through no more segments than this.
const MOST_SEGMENTS: i64 = 16;

/// A place is a variable whose indices may depend on n and on the name of a range.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// A σ has no name.
    pub name: Option<Name>,
    pub indices: Vec<Position>,
}

/// A run is one factor, or one for each member of a range. Only its places differ from one member to the next.
#[derive(Debug, Clone)]
struct Run {
    range: Option<[Affine; 2]>,
    places: Vec<Place>,
}

/// A weave is a product of runs.
#[derive(Debug, Clone)]
pub struct Weave {
    runs: Vec<Run>,
    /// The factors treat all values but these alike. `None` says that they may tell any two apart.
    named: Option<BTreeSet<i64>>,
}

/// A track is the variables of one name that have the same place in each column.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Track<'a> {
    name: &'a Option<Name>,
    /// The index that varies is left out.
    indices: Vec<Option<i64>>,
    segment: i64,
    residue: i64,
}

/// An axis is the one index of a name that varies, with the step that it takes from one column to the next.
#[derive(Clone, Copy)]
struct Axis {
    position: usize,
    stride: i64,
}

type Axes<'a> = BTreeMap<(&'a Option<Name>, usize), Axis>;

impl Place {
    pub fn sigma(number: impl Into<Position>) -> Self {
        Self { name: None, indices: vec![number.into()] }
    }

    pub fn of(var: &Var) -> Option<Self> {
        Some(match var {
            Var::Sigma(number) => Self::sigma(Affine::number((*number).try_into().ok()?)?),
            Var::Named(name) => Self { name: Some(name.clone()), indices: Vec::new() },
            Var::Indexed(indexed) => {
                let indices = indexed.indices.iter().map(|index| Some(Affine::number(*index)?.into()));
                Self { name: Some(indexed.name.clone()), indices: indices.collect::<Option<_>>()? }
            }
        })
    }

    fn moves(&self) -> bool {
        self.indices.iter().any(|index| index.moves())
    }

    fn axis<'a>(&'a self, axes: &Axes<'a>) -> Option<Axis> {
        axes.get(&(&self.name, self.indices.len())).copied()
    }
}

impl Weave {
    /// Makes a factor that depends only on which of these variables are equal.
    pub fn factor(places: Vec<Place>) -> Self {
        Self { runs: vec![Run { range: None, places }], named: Some(BTreeSet::new()) }
    }

    pub fn empty() -> Self {
        Self { runs: Vec::new(), named: Some(BTreeSet::new()) }
    }

    /// Makes the path through σ`first` to σ`last`.
    pub fn path(first: i64, last: Affine) -> Option<Self> {
        let index = Affine::index(0)?;
        let edge = Self::factor(vec![Place::sigma(index), Place::sigma(index.shifted(1)?)]);
        edge.repeated([Affine::number(first)?, last.shifted(-1)?])
    }

    /// Makes the ring of σ`first` to σ`last`.
    pub fn ring(first: i64, last: Affine) -> Option<Self> {
        let closing = Self::factor(vec![Place::sigma(Affine::number(first)?), Place::sigma(last)]);
        Some(Self::path(first, last)?.times(closing))
    }

    /// Makes a factor of a value that does not depend on n.
    pub fn of_value(value: &Value) -> Option<Self> {
        let mut vars = Default::default();
        value.gather_variables(&mut vars);
        let mut weave = Self::factor(vars.iter().map(Place::of).collect::<Option<_>>()?);
        match value {
            Value::Set(set) => weave.name_set(set),
            Value::Expression(expression) => expression.expr().walk(&mut |part| weave.name_values_in(part)),
            Value::Number(_) | Value::Graph(_) | Value::Variable(_) | Value::Undefined(_) => {}
            _ if value.is_arithmetic() => {}
            _ => weave.named = None,
        }
        Some(weave)
    }

    fn name_values_in(&mut self, part: &Expr) {
        let is_variable = |side: &Expr| matches!(side.node(), Node::Quantity(Quantity::Value(_)));
        match part.node() {
            Node::Poly(_) | Node::Sum(_) | Node::Product(_) | Node::Power(..) | Node::Logic(..) => {}
            Node::Quantity(Quantity::Value(_)) => {}
            Node::Delta(ekd, _) => {
                if let Some(set) = &ekd.set {
                    self.name_set(set);
                }
            }
            Node::Distinct(operands) => {
                for value in operands.iter().filter_map(Operand::as_value) {
                    self.name(value);
                }
            }
            Node::Compare(Comparison::Equal | Comparison::Unequal, sides)
                if sides.iter().all(is_variable) => {}
            _ => self.named = None,
        }
    }

    fn name_set(&mut self, set: &ValueSet) {
        for value in set.ints().take(MOST_NAMED + 1) {
            self.name(value);
        }
    }

    /// Notes that the factors may treat this value in its own way.
    pub fn name(&mut self, value: i64) {
        if let Some(named) = &mut self.named {
            named.insert(value);
        }
        self.named.take_if(|named| named.len() > MOST_NAMED);
    }

    /// Notes that the factors may tell any two values apart.
    pub fn ordered(self) -> Self {
        Self { named: None, ..self }
    }

    /// Returns the values that the factors treat in their own way, unless they may treat all so.
    pub fn named_values(&self) -> Option<&BTreeSet<i64>> {
        self.named.as_ref()
    }

    pub fn times(mut self, mut other: Self) -> Self {
        self.runs.append(&mut other.runs);
        self.named = self.named.zip(other.named).map(|(ours, theirs)| &ours | &theirs);
        self
    }

    /// Returns every place, where no factor is repeated over a range.
    pub fn places(&self) -> Option<BTreeSet<&Place>> {
        let is_single = self.runs.iter().all(|run| run.range.is_none());
        is_single.then(|| self.runs.iter().flat_map(|run| &run.places).collect())
    }

    /// Returns one factor that is any function of these.
    pub fn merged(self) -> Option<Self> {
        let places = self.places()?.into_iter().cloned().collect();
        Some(Self { named: self.named, ..Self::factor(places) })
    }

    /// Returns the product over the outermost range. Its ends depend only on n.
    pub fn repeated(mut self, range: [Affine; 2]) -> Option<Self> {
        self.places()?;
        for run in &mut self.runs {
            run.range = Some(range);
        }
        Some(self)
    }

    /// Returns its shape, and an n from which it has that shape.
    pub fn shape(&self) -> Option<(Shape, u64)> {
        let axes = self.axes()?;
        let length = self.segment_length(&axes)?;
        let mut lookbacks = BTreeMap::<Track, i64>::new();
        let mut hubs = BTreeSet::new();
        let mut is_ring = false;
        let mut margins = Margins::default();
        for Run { range, places } in &self.runs {
            let mut segments_of_fixed = BTreeSet::new();
            for place in places.iter().filter(|place| !place.moves()) {
                let located = place.axis(&axes).map(|axis| locate(place, axis, length, 0));
                let Located { track, reach, .. } = match located {
                    Some(located) => located?,
                    None => {
                        segments_of_fixed.insert(0);
                        continue;
                    }
                };
                margins.fixed = margins.fixed.max(reach);
                segments_of_fixed.insert(track.segment);
                is_ring |= !(0..=1).contains(&track.segment) || place.has_remainder();
            }
            let Some([low, high]) = range else {
                is_ring |= segments_of_fixed.len() > 1;
                continue;
            };
            hubs.extend(places.iter().filter(|place| !place.moves()));
            margins.ends = margins.ends.max(low.constant.abs()).max(high.constant.abs());
            let segments = low.slope / length..high.slope / length;
            if !(1..=MOST_SEGMENTS).contains(&(segments.end - segments.start)) {
                return None;
            }
            for segment in segments {
                let moving = places.iter().filter(|place| place.moves());
                let located = moving.map(|place| locate(place, place.axis(&axes)?, length, segment));
                let located: Vec<Located> = located.collect::<Option<_>>()?;
                let last = located.iter().map(|one| one.column).max().unwrap_or(0);
                for Located { track, column, reach } in located {
                    margins.moving = margins.moving.max(reach);
                    is_ring |= track.segment != 0;
                    let lookback = lookbacks.entry(track).or_default();
                    *lookback = (last - column).max(*lookback);
                }
            }
            is_ring |= places.iter().any(Place::has_remainder);
        }
        let width = lookbacks.values().sum::<i64>().try_into().ok()?;
        let from = margins.least_length().unsigned_abs().div_ceil(length.unsigned_abs());
        Some((Shape::band(width, is_ring).with_hubs(hubs.len()), from))
    }

    /// Finds the axis of each name that has one. Every place of a name must vary along it, and at the same stride.
    fn axes(&self) -> Option<Axes<'_>> {
        let mut places: Vec<(&Place, bool)> = Vec::new();
        for run in &self.runs {
            places.extend(run.places.iter().map(|place| (place, run.range.is_some())));
        }
        // A place that moves decides the stride, so those come first.
        places.sort_on(|(place, _)| !place.moves());
        let mut axes = Axes::new();
        for (place, is_repeated) in places {
            let varying = place.indices.iter().enumerate().filter(|(_, index)| index.as_number().is_none());
            for (position, index) in varying {
                let stride = index.stride()?;
                let first = Axis { position, stride: stride.max(1) };
                let axis = axes.entry((&place.name, place.indices.len())).or_insert(first);
                if axis.position != position || (stride != 0 && (stride != axis.stride || !is_repeated)) {
                    return None;
                }
            }
        }
        Some(axes)
    }

    /// Returns L / n, the largest number such that each multiple of n in an index or a range is whole segments.
    fn segment_length(&self, axes: &Axes) -> Option<i64> {
        let mut length = 0;
        for run in &self.runs {
            for end in run.range.iter().flatten() {
                length = length.gcd(&end.slope);
            }
            for place in &run.places {
                let stride = place.axis(axes).map_or(1, |axis| axis.stride);
                for part in place.indices.iter().flat_map(|index| index.parts()) {
                    if part.slope % stride != 0 {
                        return None;
                    }
                    length = length.gcd(&(part.slope / stride));
                }
            }
        }
        Some(length.max(1))
    }
}

impl Place {
    fn has_remainder(&self) -> bool {
        self.indices.iter().any(|index| index.remainder.is_some())
    }
}

/// These say how far from the end of a segment anything irregular can lie, in columns.
#[derive(Default)]
struct Margins {
    /// This is the farthest for the end of a range.
    ends: i64,
    /// This is the farthest for a variable that does not move.
    fixed: i64,
    /// This is the farthest that a variable that moves lies from the column of its factor.
    moving: i64,
}

impl Margins {
    /// Returns a length at which the margins at the two ends have a whole slice between them.
    fn least_length(&self) -> i64 {
        let margin = (self.ends + 2 * self.moving).max(self.fixed) + 1;
        2 * margin + 2 * self.moving
    }
}

struct Located<'a> {
    track: Track<'a>,
    /// This is its column, less that of its factor.
    column: i64,
    /// The column is no larger than this, even where a remainder wraps round.
    reach: i64,
}

/// Finds a place where its range is in the middle of this segment. `length` is L / n.
fn locate(place: &Place, axis: Axis, length: i64, segment: i64) -> Option<Located<'_>> {
    let Position { plain, remainder } = place.indices[axis.position];
    let in_segments =
        |part: Affine| part.slope / axis.stride / length + if part.moves() { segment } else { 0 };
    let mut own_segment = in_segments(plain);
    let mut offset = plain.constant;
    let mut reach = offset.abs();
    if let Some([dividend, modulus]) = remainder {
        let period = Some(in_segments(modulus)).filter(|period| *period > 0)?;
        let (wraps, within) = in_segments(dividend).div_mod_floor(&period);
        own_segment += within;
        offset += dividend.constant - wraps * modulus.constant;
        reach += dividend.constant.abs() + (wraps.abs() + 2) * modulus.constant.abs();
    }
    let mut indices: Vec<Option<i64>> = place.indices.iter().map(|index| index.as_number()).collect();
    indices[axis.position] = None;
    let (column, residue) = offset.div_mod_floor(&axis.stride);
    let track = Track { name: &place.name, indices, segment: own_segment, residue };
    Some(Located { track, column, reach: Integer::div_ceil(&reach, &axis.stride) })
}
