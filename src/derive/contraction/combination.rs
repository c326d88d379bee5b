//! A line: terms that are each a coefficient times some sums and some brackets of further terms.

use super::factored::Factored;
use super::graph_sum::GraphSum;
use crate::algebra::{Domain, Expr, Place, Sign};
use crate::derive::detail::Detail;
use crate::derive::parts::positions;
use crate::derive::rule::Rule;

#[derive(Clone)]
pub struct Combination(pub Vec<GraphTerm>);

#[derive(Clone)]
pub struct GraphTerm {
    pub coefficient: Factored,
    pub sums: Vec<GraphSum>,
    /// Each has several terms, which a rule has put in the place of one sum.
    pub brackets: Vec<Combination>,
}

/// What a rule puts in the place of one sum, wherever that stands.
#[derive(Clone)]
pub struct Substitution {
    pub rule: Rule,
    pub detail: Detail,
    pub old: GraphSum,
    /// Seen from the sum.
    pub marks: Vec<Place>,
    pub new: Vec<GraphTerm>,
}

impl GraphTerm {
    pub fn new(coefficient: Factored, sums: impl IntoIterator<Item = GraphSum>) -> Self {
        let is_one = |sum: &GraphSum| sum.written(&Domain::Symbolic).is_empty();
        let sums = sums
            .into_iter()
            .filter(|sum| !coefficient.is_zero() && (sum.is_open() || !is_one(sum)))
            .collect();
        Self { coefficient, sums, brackets: Vec::new() }
    }

    pub fn of(sign: Sign, sum: GraphSum) -> Self {
        Self::new(Factored::unit(sign), [sum])
    }

    /// Tells whether it is its coefficient and nothing more.
    pub fn is_worked_out(&self) -> bool {
        self.sums.is_empty() && self.brackets.is_empty()
    }

    fn times(&self, other: &Self) -> Self {
        let sums = self.sums.iter().chain(&other.sums).cloned();
        let mut product = Self::new(self.coefficient.times(&other.coefficient), sums);
        if !product.coefficient.is_zero() {
            product.brackets = [&self.brackets[..], &other.brackets].concat();
        }
        product
    }

    /// Multiplies it by each of the factors. One with several terms stays in brackets, unless only a sign would stand
    /// before them.
    pub fn with_factors(mut self, factors: Vec<Combination>) -> Vec<Self> {
        for factor in factors {
            match &factor.0[..] {
                [] => return Vec::new(),
                [only] => self = self.times(only),
                _ if self.coefficient.is_zero() => {}
                _ => self.brackets.push(factor),
            }
        }
        if self.sums.is_empty() && self.brackets.len() == 1 && self.coefficient.factors().is_empty() {
            let bracket = self.brackets.remove(0);
            return bracket.0.iter().map(|term| self.times(term)).collect();
        }
        vec![self]
    }

    /// Returns the factors of its coefficient and of so many of its sums.
    fn factors(&self, sums: usize, over: &Domain) -> Vec<Expr> {
        let sums = self.sums[..sums].iter().flat_map(|sum| sum.written(over));
        self.coefficient.factors().into_iter().chain(sums).collect()
    }
}

impl Substitution {
    pub fn new(rule: Rule, old: &GraphSum, new: Vec<GraphTerm>) -> Self {
        Self { rule, detail: Detail::None, old: old.clone(), marks: vec![Place::default()], new }
    }

    pub fn saying(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    pub fn marking(self, marks: Vec<Place>) -> Self {
        Self { marks, ..self }
    }
}

impl Combination {
    pub fn written(&self, over: &Domain) -> Expr {
        Expr::signed_sum(self.0.iter().map(|term| {
            let mut factors = term.factors(term.sums.len(), over);
            factors.extend(term.brackets.iter().map(|bracket| bracket.written(over)));
            (term.coefficient.sign, Expr::product(factors))
        }))
    }

    /// Returns every sum, from the left.
    pub fn sums(&self) -> Vec<&GraphSum> {
        let mut found = Vec::new();
        for term in &self.0 {
            found.extend(&term.sums);
            found.extend(term.brackets.iter().flat_map(Self::sums));
        }
        found
    }

    /// Returns the sums that are still to be carried out, each once.
    pub fn open_sums(&self) -> Vec<&GraphSum> {
        let mut found = Vec::new();
        for sum in self.sums() {
            if sum.is_open() && !found.contains(&sum) {
                found.push(sum);
            }
        }
        found
    }

    /// Tells whether the sum stands somewhere with only a minus sign before it.
    pub fn subtracts(&self, sum: &GraphSum) -> bool {
        self.0.iter().any(|term| match (&term.sums[..], &term.brackets[..]) {
            ([only], []) => only == sum && term.coefficient == Factored::unit(Sign::Minus),
            (_, brackets) => brackets.iter().any(|bracket| bracket.subtracts(sum)),
        })
    }

    /// Returns the line with the new terms in the place of the old sum.
    pub fn substituted(&self, found: &Substitution) -> Self {
        let mut terms = Vec::new();
        for term in &self.0 {
            let mut factors = Vec::from_iter(term.brackets.iter().map(|bracket| bracket.substituted(found)));
            for sum in &term.sums {
                let unchanged = || vec![GraphTerm::of(Sign::Plus, sum.clone())];
                factors.push(Self(if found.old == *sum { found.new.clone() } else { unchanged() }));
            }
            terms.extend(GraphTerm::new(term.coefficient.clone(), []).with_factors(factors));
        }
        Self(terms)
    }

    /// Returns the line with all its brackets opened.
    pub fn distributed(&self) -> Self {
        let mut terms = Vec::new();
        for term in &self.0 {
            let mut products = vec![GraphTerm::new(term.coefficient.clone(), term.sums.clone())];
            for bracket in term.brackets.iter().map(Self::distributed) {
                let earlier = std::mem::take(&mut products);
                for product in &earlier {
                    products.extend(bracket.0.iter().map(|next| product.times(next)));
                }
            }
            terms.extend(products);
        }
        Self(terms)
    }

    /// Returns the path in the written line to a term.
    pub fn path_to_term(&self, t: usize) -> Vec<usize> {
        let is_sum = self.0.len() > 1 || self.0[t].coefficient.sign == Sign::Minus;
        if is_sum { vec![t] } else { Vec::new() }
    }

    fn path_to_factor(&self, t: usize, factor: usize, over: &Domain) -> Vec<usize> {
        let term = &self.0[t];
        let mut path = self.path_to_term(t);
        if term.factors(term.sums.len(), over).len() + term.brackets.len() > 1 {
            path.push(factor);
        }
        path
    }

    pub fn path_to_bracket(&self, t: usize, b: usize, over: &Domain) -> Vec<usize> {
        let term = &self.0[t];
        self.path_to_factor(t, term.factors(term.sums.len(), over).len() + b, over)
    }

    /// Returns what the substitution marks in the written line.
    pub fn places(&self, found: &Substitution, over: &Domain) -> Vec<Place> {
        let below =
            |path: &[usize], mark: &Place| Place { path: [path, &mark.path].concat(), ..mark.clone() };
        let mut places = Vec::new();
        for (t, term) in self.0.iter().enumerate() {
            for s in positions(&term.sums, |sum| *sum == found.old) {
                let path = self.path_to_factor(t, term.factors(s, over).len(), over);
                places.extend(found.marks.iter().map(|mark| below(&path, mark)));
            }
            for (b, bracket) in term.brackets.iter().enumerate() {
                let path = self.path_to_bracket(t, b, over);
                places.extend(bracket.places(found, over).iter().map(|mark| below(&path, mark)));
            }
        }
        places
    }
}
