//! One change to an expression, and the shapes in which rules read and write terms.

use super::detail::Detail;
use super::rule::Rule;
use super::trace::TraceStep;
use crate::algebra::{Expr, Node, Place, Poly, Result, Sign};
use crate::budget::Budget;

/// A rule that applies: the part at `place.path` becomes `new`.
#[derive(Clone)]
pub struct Rewrite {
    pub rule: Rule,
    pub detail: Detail,
    pub place: Place,
    pub new: Expr,
    /// What is marked, seen from that part, where the cause is smaller than the change.
    causes: Vec<Place>,
    /// The applications at that part, one after another, where it takes several.
    singles: Vec<Rewrite>,
}

/// The answer to "does this rule apply?"
pub type Found = Result<Option<Rewrite>>;

/// Returns from the function with the rewrite, if there is one.
macro_rules! offer {
    ($rewrite:expr) => {
        if let Some(rewrite) = $rewrite {
            return Ok(Some(rewrite));
        }
    };
}
pub(super) use offer;

impl Rewrite {
    pub fn new(rule: Rule, new: Expr) -> Self {
        Self {
            rule,
            detail: Detail::None,
            place: Place::default(),
            new,
            causes: Vec::new(),
            singles: Vec::new(),
        }
    }

    /// One rule applied again and again to one part, of which it touches the `marked` children.
    pub fn repeated(mut singles: Vec<Self>, marked: Vec<usize>) -> Option<Self> {
        if singles.len() <= 1 {
            return singles.pop();
        }
        let last = singles.last()?;
        let all = Self::new(last.rule, last.new.clone()).marking(marked);
        Some(Self { singles, ..all })
    }

    /// One rule at several places in `whole`, none inside another, listed from the left.
    pub fn together(rewrites: &[Self], whole: &Expr) -> Option<Self> {
        let first = rewrites.first()?;
        // From the right, since a rewrite moves only the parts that follow it.
        let new = rewrites.iter().rev().fold(whole.clone(), |line, rewrite| rewrite.apply(&line));
        let detail = rewrites[1..].iter().fold(first.detail.clone(), |detail, next| detail.and(&next.detail));
        let all = Self::new(first.rule, new).saying(detail);
        Some(all.pointing_at(rewrites.iter().flat_map(Self::places).collect()))
    }

    /// Puts `new` in the place of the first of the `marked` factors, and drops the others.
    pub fn of_factors(rule: Rule, factors: &[Expr], marked: Vec<usize>, new: Option<Expr>) -> Self {
        let new = new.iter().flat_map(Expr::factors).cloned();
        Self::new(rule, Expr::product(replaced(factors, &marked, new))).marking(marked)
    }

    /// Puts `new` in the place of the first of the `marked` terms, and drops the others.
    pub fn of_terms(rule: Rule, terms: &[(Sign, Expr)], marked: Vec<usize>, new: Vec<(Sign, Expr)>) -> Self {
        Self::new(rule, Expr::signed_sum(replaced(terms, &marked, new))).marking(marked)
    }

    pub fn marking(mut self, children: Vec<usize>) -> Self {
        self.place.children = children;
        self
    }

    pub fn pointing_at(self, causes: Vec<Place>) -> Self {
        Self { causes, ..self }
    }

    pub fn places(&self) -> Vec<Place> {
        let from_root =
            |cause: &Place| Place { path: [&self.place.path[..], &cause.path].concat(), ..cause.clone() };
        if self.causes.is_empty() {
            vec![self.place.clone()]
        } else {
            self.causes.iter().map(from_root).collect()
        }
    }

    pub fn into_step(self, before: Expr, after: Expr) -> TraceStep {
        let places = self.places();
        TraceStep {
            rule: self.rule,
            detail: self.detail,
            places,
            before,
            after,
            skipped: 0,
            substeps: Vec::new(),
        }
    }

    pub fn into_singles(self) -> Vec<Self> {
        if self.singles.is_empty() {
            return vec![self];
        }
        self.singles.into_iter().map(|single| single.below(&self.place.path)).collect()
    }

    /// The same rewrite in `now`, which is `before` with changes to the left of its place.
    pub fn moved<'a>(mut self, mut before: &'a Expr, mut now: &'a Expr) -> Self {
        for at in &mut self.place.path {
            let [old, new] = [before, now].map(|parent| parent.node().children().collect::<Vec<_>>());
            let moved = *at + new.len() - old.len();
            (before, now, *at) = (old[*at], new[moved], moved);
        }
        self
    }

    /// The same rewrite, where its expression is only the first `leading` factors of a product.
    pub fn followed_by(mut self, leading: usize, others: &[Expr]) -> Self {
        if others.is_empty() {
            return self;
        }
        if leading == 1 {
            return self.inside(0);
        }
        if self.place.path.is_empty() {
            self.new = Expr::product(self.new.factors().iter().chain(others).cloned());
            self.singles =
                self.singles.into_iter().map(|single| single.followed_by(leading, others)).collect();
            if self.place.children.is_empty() {
                self.place.children.extend(0..leading);
            }
        }
        self
    }

    pub fn saying(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// The same rewrite, seen from the parent.
    pub fn inside(self, child: usize) -> Self {
        self.below(&[child])
    }

    /// The same rewrite, seen from where `path` starts.
    pub fn below(mut self, path: &[usize]) -> Self {
        self.place.path.splice(..0, path.iter().copied());
        self
    }

    /// The whole expression afterwards.
    pub fn apply(&self, whole: &Expr) -> Expr {
        self.apply_below(whole, &self.place.path)
    }

    fn apply_below(&self, expr: &Expr, path: &[usize]) -> Expr {
        let Some((&at, below)) = path.split_first() else { return self.new.clone() };
        let Some(child) = expr.node().children().nth(at) else { return expr.clone() };
        let new = self.apply_below(child, below);
        // Rules that make terms write them with their final signs. Others leave that to a step of its own.
        let makes_terms = matches!(self.rule, Rule::Distribute | Rule::SplitSum);
        match expr.node() {
            Node::Product(factors) => Expr::product(replaced(factors, &[at], new.factors().iter().cloned())),
            Node::Sum(terms) if terms[at].0 == Sign::Plus || (makes_terms && below.is_empty()) => {
                Expr::signed_sum(replaced(terms, &[at], signed_terms(terms[at].0, &new)))
            }
            _ => with_child(expr, at, new),
        }
    }
}

fn replaced<T: Clone>(parts: &[T], marked: &[usize], new: impl IntoIterator<Item = T>) -> Vec<T> {
    let first = marked.first().copied().unwrap_or(0);
    let later = parts.iter().enumerate().skip(first).filter(|(i, _)| marked.binary_search(i).is_err());
    parts[..first].iter().cloned().chain(new).chain(later.map(|(_, part)| part.clone())).collect()
}

/// The part at the end of a path, if the expression has one there.
pub fn part_at<'a>(expr: &'a Expr, path: &[usize]) -> Option<&'a Expr> {
    path.iter().try_fold(expr, |part, &at| part.node().children().nth(at))
}

pub fn with_child(parent: &Expr, at: usize, new: Expr) -> Expr {
    let mut positions = 0..;
    map_children(parent, |child| if positions.next() == Some(at) { new.clone() } else { child.clone() })
}

pub fn map_children(parent: &Expr, mut change: impl FnMut(&Expr) -> Expr) -> Expr {
    let Ok(node) = parent.node().try_map(|child| Ok::<_, std::convert::Infallible>(change(child)));
    Expr::new(node)
}

/// The terms of `sign` times a sum. Anything else is one term.
pub fn signed_terms(sign: Sign, expr: &Expr) -> Vec<(Sign, Expr)> {
    match expr.node() {
        Node::Sum(terms) => terms.iter().map(|(own, term)| (sign.times(*own), term.clone())).collect(),
        _ => vec![(sign, expr.clone())],
    }
}

/// Without the brackets that mean nothing: around a product in a product, or a sum after a plus sign.
pub fn flatten(expr: &Expr, budget: &Budget) -> Result<Expr> {
    budget.tick()?;
    if expr.depth() <= 2 {
        return Ok(expr.clone());
    }
    Ok(match expr.node().try_map(|child| flatten(child, budget))? {
        Node::Product(factors) => Expr::product(factors.iter().flat_map(Expr::factors).cloned()),
        Node::Sum(terms) => Expr::signed_sum(terms.into_iter().flat_map(|(sign, term)| match sign {
            Sign::Plus => signed_terms(sign, &term),
            Sign::Minus => vec![(sign, term)],
        })),
        node => Expr::new(node),
    })
}

/// A term, read as a coefficient with its sign and the other factors.
#[derive(Clone)]
pub struct Monomial {
    pub coefficient: Poly,
    pub factors: Vec<Expr>,
}

impl Monomial {
    pub fn read(sign: Sign, term: &Expr, budget: &Budget) -> Result<Self> {
        let mut coefficient = if sign == Sign::Plus { Poly::one() } else { -Poly::one() };
        let mut factors = Vec::new();
        for factor in term.factors() {
            match factor.as_poly() {
                Some(poly) => coefficient = coefficient.times(poly, budget)?,
                None => factors.push(factor.clone()),
            }
        }
        Ok(Self { coefficient, factors })
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let coefficient = self.coefficient.times(&other.coefficient, budget)?;
        Ok(Self { coefficient, factors: [&self.factors[..], &other.factors].concat() })
    }

    pub fn written(self) -> (Sign, Expr) {
        let (sign, size) = match self.coefficient.leads_negative() {
            true => (Sign::Minus, -self.coefficient),
            false => (Sign::Plus, self.coefficient),
        };
        let size = (!size.is_one()).then(|| Expr::poly(size));
        (sign, Expr::product(size.into_iter().chain(self.factors)))
    }
}
