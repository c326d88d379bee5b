//! One application of one rule, and how any number of them change a line.
//!
//! The rewrites of one step are listed from the left, and none lies inside another. Several may change the children
//! of one part, one after another. All number the children as they were before the first.

use smallvec::{SmallVec, smallvec};

use super::detail::Detail;
use super::parts::{call, map_children, signed_terms};
use super::rule::Rule;
use crate::algebra::{Expr, Node, Place, Result, Sign};

/// A rewrite says how a rule changes the part at `place.path`.
#[derive(Clone)]
pub struct Rewrite {
    pub rule: Rule,
    pub detail: Detail,
    pub place: Place,
    effect: Effect,
    /// These places within the part are marked instead, where the cause is smaller than the change.
    causes: Vec<Place>,
}

#[derive(Clone)]
enum Effect {
    /// This takes the place of the part.
    Whole(Expr),
    /// This takes the place of the first marked child, and the other marked children go.
    Children(Option<(Sign, Expr)>),
}

/// A rule answers with all its applications, or with none where it does not apply.
pub type Rewrites = Result<Vec<Rewrite>>;

impl Rewrite {
    /// Replaces the whole part.
    pub fn new(rule: Rule, new: Expr) -> Self {
        Self {
            rule,
            detail: Detail::None,
            place: Place::default(),
            effect: Effect::Whole(new),
            causes: Vec::new(),
        }
    }

    /// Puts the term in the place of the first of the `marked` terms, and drops the others.
    pub fn of_terms(rule: Rule, marked: Vec<usize>, new: Option<(Sign, Expr)>) -> Self {
        let place = Place { path: Vec::new(), children: marked };
        Self { rule, detail: Detail::None, place, effect: Effect::Children(new), causes: Vec::new() }
    }

    /// Puts `new` in the place of the first of the `marked` children, and drops the others.
    pub fn of_children(rule: Rule, marked: Vec<usize>, new: Expr) -> Self {
        Self::of_terms(rule, marked, Some((Sign::Plus, new)))
    }

    /// Replaces one child, which keeps its sign.
    pub fn of_child(rule: Rule, parent: &Expr, at: usize, new: Expr) -> Self {
        Self::of_terms(rule, vec![at], Some((sign_of(parent, at), new)))
    }

    /// Drops the `marked` children.
    pub fn removal(rule: Rule, marked: Vec<usize>) -> Self {
        Self::of_terms(rule, marked, None)
    }

    /// Marks some children of a part that is replaced whole.
    pub fn marking(mut self, children: Vec<usize>) -> Self {
        self.place.children = children;
        self
    }

    pub fn pointing_at(self, causes: Vec<Place>) -> Self {
        Self { causes, ..self }
    }

    pub fn saying(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Returns the same rewrite, seen from the parent.
    pub fn inside(self, child: usize) -> Self {
        self.below(&[child])
    }

    /// Returns the same rewrite, seen from where `path` starts.
    pub fn below(mut self, path: &[usize]) -> Self {
        self.place.path.splice(..0, path.iter().copied());
        self
    }

    /// Returns the same rewrite, seen from a longer product whose first `leading` factors are its expression.
    pub fn in_leading_factors(self, leading: usize) -> Self {
        match self.effect {
            _ if leading == 1 => self.inside(0),
            Effect::Whole(new) if self.place.path.is_empty() => {
                let causes = if self.place.children.is_empty() { Vec::new() } else { vec![self.place] };
                Self::of_children(self.rule, (0..leading).collect(), new)
                    .saying(self.detail)
                    .pointing_at(causes)
            }
            _ => self,
        }
    }

    /// Returns the places to mark in the line.
    pub fn places(&self) -> Vec<Place> {
        if self.causes.is_empty() {
            return vec![self.place.clone()];
        }
        let from_root =
            |cause: &Place| Place { path: [&self.place.path[..], &cause.path].concat(), ..cause.clone() };
        self.causes.iter().map(from_root).collect()
    }

    /// Returns the line afterwards.
    pub fn apply(&self, line: &Expr) -> Expr {
        apply_all(std::slice::from_ref(self), line)
    }

    /// Joins the rewrites of one step into one of the whole line.
    pub fn together(rewrites: &[Self], line: &Expr) -> Option<Self> {
        let (first, later) = rewrites.split_first()?;
        let detail = later.iter().fold(first.detail.clone(), |detail, next| detail.and(&next.detail));
        let mut places: Vec<Place> = Vec::new();
        for place in rewrites.iter().flat_map(Self::places) {
            match places.last_mut() {
                Some(last) if last.path == place.path => last.children.extend(place.children),
                _ => places.push(place),
            }
        }
        for place in &mut places {
            place.children.sort_unstable();
            place.children.dedup();
        }
        Some(Self::new(first.rule, apply_all(rewrites, line)).saying(detail).pointing_at(places))
    }

    /// Returns the same rewrite in `now`, which the `earlier` rewrites of its step have made of `before`.
    pub fn after<'a>(mut self, earlier: &[Self], mut before: &'a Expr, mut now: &'a Expr) -> Self {
        let neighbours: Vec<_> = earlier.iter().filter(|other| other.place.path == self.place.path).collect();
        // All changes so far lie to the left of the path, so each child on it keeps its distance from the right.
        for at in &mut self.place.path {
            let old: Vec<_> = before.node().children().collect();
            let new: Vec<_> = now.node().children().collect();
            before = old[*at];
            *at = *at + new.len() - old.len();
            now = new[*at];
        }
        if !neighbours.is_empty() {
            let mut draft = Draft::new(before);
            for neighbour in neighbours {
                draft.apply(neighbour);
            }
            for child in &mut self.place.children {
                *child = draft.position(*child);
            }
        }
        self
    }
}

/// Returns the line after all the rewrites of a step. Any number cost no more than the length of the line.
pub fn apply_all(rewrites: &[Rewrite], line: &Expr) -> Expr {
    apply_at(rewrites, line, 0)
}

/// Applies rewrites whose paths all lead through `part`, which lies at this depth.
fn apply_at(rewrites: &[Rewrite], part: &Expr, depth: usize) -> Expr {
    let mut draft = Draft::new(part);
    let enter_same_child = |a: &Rewrite, b: &Rewrite| {
        a.place.path.len() > depth && a.place.path.get(depth) == b.place.path.get(depth)
    };
    for group in rewrites.chunk_by(enter_same_child) {
        let first = &group[0];
        match (&first.place.path[depth..], &first.effect) {
            ([], Effect::Whole(new)) => return new.clone(),
            ([], Effect::Children(_)) => draft.apply(first),
            (&[at, ref below @ ..], _) => {
                let Some((sign, child)) = draft.slots.get(at).and_then(|slot| slot.first()) else { continue };
                let new = apply_at(group, child, depth + 1);
                // Rules that make terms write them with their final signs. Others leave that to a step of its own.
                let makes_terms = matches!(first.rule, Rule::Distribute | Rule::SplitSum) && below.is_empty();
                if makes_terms && matches!(part.node(), Node::Sum(_)) {
                    draft.slots[at] = signed_terms(*sign, &new).into();
                } else {
                    draft.fill(at, *sign, &new);
                }
            }
        }
    }
    draft.finish()
}

/// Returns the part with other children, each in the place of an old one.
pub fn with_children(part: &Expr, children: impl Iterator<Item = Expr>) -> Expr {
    let mut draft = Draft::new(part);
    for (i, child) in children.enumerate() {
        draft.fill(i, sign_of(part, i), &child);
    }
    draft.finish()
}

fn sign_of(parent: &Expr, at: usize) -> Sign {
    if let Node::Sum(terms) = parent.node() { terms[at].0 } else { Sign::Plus }
}

/// A draft has a slot for each child of a part, which keeps its number while it empties or takes several
/// children.
struct Draft<'a> {
    part: &'a Expr,
    slots: Vec<SmallVec<[(Sign, Expr); 1]>>,
}

impl<'a> Draft<'a> {
    fn new(part: &'a Expr) -> Self {
        let children = part.node().children().enumerate();
        Self {
            part,
            slots: children.map(|(i, child)| smallvec![(sign_of(part, i), child.clone())]).collect(),
        }
    }

    fn apply(&mut self, rewrite: &Rewrite) {
        let Effect::Children(new) = &rewrite.effect else { return };
        for &slot in &rewrite.place.children {
            self.slots[slot].clear();
        }
        if let Some((sign, new)) = new {
            self.fill(rewrite.place.children[0], *sign, new);
        }
    }

    /// Puts `new` into a slot, without brackets that would mean nothing there.
    fn fill(&mut self, slot: usize, sign: Sign, new: &Expr) {
        self.slots[slot] = match (self.part.node(), sign) {
            (Node::Sum(_), Sign::Plus) => signed_terms(sign, new).into(),
            (Node::Product(_), _) => new.factors().iter().map(|factor| (sign, factor.clone())).collect(),
            _ => smallvec![(sign, new.clone())],
        };
    }

    /// Returns how many children come from the slots before this one.
    fn position(&self, slot: usize) -> usize {
        self.slots[..slot].iter().map(SmallVec::len).sum()
    }

    fn finish(self) -> Expr {
        let has_gaps = self.slots.iter().any(SmallVec::is_empty);
        let terms = self.slots.into_iter().flatten();
        if let Node::Sum(_) = self.part.node() {
            return Expr::signed_sum(terms);
        }
        let mut children = terms.map(|(_, child)| child);
        match self.part.node() {
            Node::Product(_) => Expr::product(children),
            Node::Logic(connective, _) if has_gaps => call(*connective, children.collect()),
            _ => map_children(self.part, |old| children.next().unwrap_or_else(|| old.clone())),
        }
    }
}
