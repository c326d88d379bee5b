//! The factors of a model: expressions over numbered variables, built from six kinds of test.

use num_bigint::BigInt;
use num_traits::Zero;
use smallvec::smallvec;

use super::ids::{IdList, VarId};
use super::total::{Addend, Total};
use crate::algebra::{
    Comparison, Connective, Ekd, Expr, Node, Operand, Poly, Relation, Result, Sign, ValueSet, Var,
};
use crate::budget::Budget;

/// A test of some variables. Only a comparison may name one twice. `S` is how a set of values is held.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Atom<S = ValueSet> {
    Within(VarId, S),
    Same(VarId, VarId),
    /// The variables all differ. There are two or more, ascending. `1 - δ a b` is the case of two.
    Distinct(IdList),
    Before(VarId, VarId),
    /// The second variable is the first plus this much.
    Offset(VarId, VarId, i64),
    /// The total compares so with 0. Its conditions have no arithmetic but that of other comparisons.
    Compare(Comparison, Box<Total<Factor<S>>>),
}

/// A factor of a model, or a part of one. The parts of `Not`, `All`, `Any` and `One` are always 0 or 1.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Factor<S = ValueSet> {
    Truth(bool),
    Atom(Atom<S>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    One(Vec<Self>),
    NonZero(Box<Self>),
    Number(Poly),
    Sum(Vec<(Sign, Self)>),
    Product(Vec<Self>),
    Power(Box<Self>, BigInt),
}

/// These constructors work out whatever is constant.
impl<S> Factor<S> {
    pub fn number(poly: Poly) -> Self {
        if poly.is_zero() || poly.is_one() { Self::Truth(poly.is_one()) } else { Self::Number(poly) }
    }

    pub fn same(a: VarId, b: VarId) -> Self {
        if a == b { Self::Truth(true) } else { Self::Atom(Atom::Same(a.min(b), a.max(b))) }
    }

    pub fn distinct(mut vars: IdList) -> Self {
        vars.sort_unstable();
        let repeats = vars.windows(2).any(|pair| pair[0] == pair[1]);
        if repeats || vars.len() < 2 { Self::Truth(!repeats) } else { Self::Atom(Atom::Distinct(vars)) }
    }

    pub fn before(a: VarId, b: VarId) -> Self {
        if a == b { Self::Truth(false) } else { Self::Atom(Atom::Before(a, b)) }
    }

    pub fn offset(a: VarId, b: VarId, by: i64) -> Self {
        match by {
            0 => Self::same(a, b),
            _ if a == b => Self::Truth(false),
            _ => Self::Atom(Atom::Offset(a, b, by)),
        }
    }

    pub fn compare(how: Comparison, total: Total<Self>) -> Self {
        match total.terms.is_empty() {
            true => Self::Truth(how.holds(total.constant.cmp(&BigInt::zero()))),
            false => Self::Atom(Atom::Compare(how, Box::new(total))),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Truth(truth) => Self::Truth(!truth),
            Self::Atom(Atom::Same(a, b)) => Self::Atom(Atom::Distinct(smallvec![a, b])),
            Self::Atom(Atom::Distinct(vars)) if vars.len() == 2 => Self::same(vars[0], vars[1]),
            Self::Atom(Atom::Compare(how, total)) => Self::Atom(Atom::Compare(how.opposite(), total)),
            Self::Not(inner) => *inner,
            Self::Any(parts) => Self::all(parts.into_iter().map(Self::negated)),
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(parts, true)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(parts, false)
    }

    fn junction(parts: impl IntoIterator<Item = Self>, neutral: bool) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Self::Truth(truth) if truth == neutral => {}
                Self::Truth(_) => return part,
                Self::All(inner) if neutral => kept.extend(inner),
                Self::Any(inner) if !neutral => kept.extend(inner),
                _ => kept.push(part),
            }
        }
        match kept.len() {
            0 | 1 => kept.pop().unwrap_or(Self::Truth(neutral)),
            _ if neutral => Self::All(kept),
            _ => Self::Any(kept),
        }
    }

    pub fn sum(mut terms: Vec<(Sign, Self)>) -> Self {
        terms.retain(|(_, term)| !matches!(term, Self::Truth(false)));
        let Some((sign, last)) = terms.pop() else { return Self::Truth(false) };
        match (terms.as_slice(), sign) {
            ([], Sign::Plus) => last,
            ([], Sign::Minus) => Self::product(vec![Self::Number(Poly::int(-1)), last]),
            ([(Sign::Plus, Self::Truth(true))], Sign::Minus) if last.is_boolean() => last.negated(),
            _ => {
                terms.push((sign, last));
                Self::Sum(terms)
            }
        }
    }

    pub fn product(factors: Vec<Self>) -> Self {
        if factors.iter().all(Self::is_boolean) { Self::all(factors) } else { Self::Product(factors) }
    }

    pub fn power(self, exponent: &BigInt) -> Self {
        match self {
            _ if exponent.is_zero() => Self::Truth(true),
            base if base.is_boolean() => base,
            base => Self::Power(Box::new(base), exponent.clone()),
        }
    }

    /// Returns the factor that is 1 where this is not 0.
    pub fn indicator(self) -> Result<Self> {
        if let Some(poly) = self.find_coefficient(&|poly| poly.degree() > 0) {
            poly.truth_number()?;
        }
        Ok(self.nonzero())
    }

    fn nonzero(self) -> Self {
        match self {
            Self::Number(_) => Self::Truth(true),
            Self::Product(factors) => Self::all(factors.into_iter().map(Self::nonzero)),
            Self::Power(base, _) => base.nonzero(),
            Self::Sum(terms) if terms.iter().all(|(sign, t)| *sign == Sign::Plus && t.is_nonnegative()) => {
                Self::any(terms.into_iter().map(|(_, term)| term.nonzero()))
            }
            Self::Sum(_) => Self::NonZero(Box::new(self)),
            boolean => boolean,
        }
    }

    /// Returns the same factor with other variables and sets.
    pub fn map<T>(&self, var: &impl Fn(VarId) -> VarId, set: &impl Fn(&S) -> T) -> Factor<T> {
        let map = |part: &Self| part.map(var, set);
        match self {
            Self::Truth(truth) => Factor::Truth(*truth),
            Self::Atom(Atom::Within(a, values)) => Factor::Atom(Atom::Within(var(*a), set(values))),
            Self::Atom(Atom::Same(a, b)) => Factor::same(var(*a), var(*b)),
            Self::Atom(Atom::Distinct(vars)) => Factor::distinct(vars.iter().map(|&a| var(a)).collect()),
            Self::Atom(Atom::Before(a, b)) => Factor::before(var(*a), var(*b)),
            Self::Atom(Atom::Offset(a, b, by)) => Factor::offset(var(*a), var(*b), *by),
            Self::Atom(Atom::Compare(how, total)) => Factor::compare(*how, total.map(var, &map)),
            Self::Not(inner) => map(inner).negated(),
            Self::All(parts) => Factor::all(parts.iter().map(map)),
            Self::Any(parts) => Factor::any(parts.iter().map(map)),
            Self::One(parts) => Factor::One(parts.iter().map(map).collect()),
            Self::NonZero(inner) => map(inner).nonzero(),
            Self::Number(poly) => Factor::Number(poly.clone()),
            Self::Sum(terms) => Factor::sum(terms.iter().map(|(sign, term)| (*sign, map(term))).collect()),
            Self::Product(factors) => Factor::product(factors.iter().map(map).collect()),
            Self::Power(base, exponent) => map(base).power(exponent),
        }
    }

    /// Appends its factors, which are not products themselves.
    pub fn flatten_into(self, factors: &mut Vec<Self>) {
        match self {
            Self::Truth(true) => {}
            Self::All(parts) | Self::Product(parts) => {
                for part in parts {
                    part.flatten_into(factors);
                }
            }
            other => factors.push(other),
        }
    }
}

/// These functions tell what a factor is made of.
impl<S> Factor<S> {
    /// Tells whether it only asks which variables are equal, so that values are interchangeable.
    pub fn is_symmetric(&self) -> bool {
        let mut is_symmetric = true;
        self.for_each_atom(&mut |atom| is_symmetric &= matches!(atom, Atom::Same(..) | Atom::Distinct(_)));
        is_symmetric
    }

    pub fn is_boolean(&self) -> bool {
        !matches!(self, Self::Number(_) | Self::Sum(_) | Self::Product(_) | Self::Power(..))
    }

    fn is_nonnegative(&self) -> bool {
        match self {
            Self::Number(poly) => !poly.leads_negative(),
            Self::Sum(terms) => terms.iter().all(|(sign, term)| *sign == Sign::Plus && term.is_nonnegative()),
            _ => self.is_boolean() || self.parts().all(Self::is_nonnegative),
        }
    }

    pub fn holds_k(&self) -> bool {
        self.find_coefficient(&Poly::holds_k).is_some()
    }

    /// Returns the first coefficient that passes the test, among those that its value is made of.
    pub fn find_coefficient(&self, test: &impl Fn(&Poly) -> bool) -> Option<&Poly> {
        match self {
            Self::Number(poly) => Some(poly).filter(|poly| test(poly)),
            _ if self.is_boolean() => None,
            _ => self.parts().find_map(|part| part.find_coefficient(test)),
        }
    }

    pub fn as_distinct(&self) -> Option<&[VarId]> {
        match self {
            Self::Atom(Atom::Distinct(vars)) => Some(vars),
            _ => None,
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let (terms, plain): (&[(Sign, Self)], &[Self]) = match self {
            Self::Sum(terms) => (terms, &[]),
            Self::All(parts) | Self::Any(parts) | Self::One(parts) | Self::Product(parts) => (&[], parts),
            Self::Not(part) | Self::NonZero(part) | Self::Power(part, _) => (&[], std::slice::from_ref(part)),
            Self::Truth(_) | Self::Atom(_) | Self::Number(_) => (&[], &[]),
        };
        terms.iter().map(|(_, term)| term).chain(plain)
    }

    pub fn for_each_atom<'a>(&'a self, visit: &mut impl FnMut(&'a Atom<S>)) {
        match self {
            Self::Atom(atom) => visit(atom),
            _ => {
                for part in self.parts() {
                    part.for_each_atom(visit);
                }
            }
        }
    }

    /// Visits each atom, and also those in the conditions of a comparison.
    pub fn for_each_inner_atom<'a>(&'a self, visit: &mut dyn FnMut(&'a Atom<S>)) {
        self.for_each_atom(&mut |atom| {
            visit(atom);
            if let Atom::Compare(_, total) = atom {
                total.walk(&mut |term| {
                    if let Addend::Truth(condition) = term {
                        condition.for_each_inner_atom(visit);
                    }
                });
            }
        });
    }

    /// Returns the factor's scope: its variables, ascending.
    pub fn scope(&self) -> IdList {
        let mut scope = IdList::new();
        self.for_each_atom(&mut |atom| atom.push_variables(&mut scope));
        scope.sort_unstable();
        scope.dedup();
        scope
    }

    /// Returns the steps that one evaluation takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Atom(Atom::Distinct(vars)) => vars.len(),
            Self::Atom(Atom::Compare(_, total)) => {
                1 + total.terms.iter().map(|(_, term)| term.size()).sum::<usize>()
            }
            _ => 1 + self.parts().map(Self::size).sum::<usize>(),
        }
    }

    /// Tells whether it reads values as numbers, so that no two are interchangeable.
    pub fn is_ordered(&self) -> bool {
        match self {
            Self::Atom(Atom::Before(..) | Atom::Offset(..) | Atom::Compare(..)) => true,
            Self::Atom(Atom::Within(..) | Atom::Same(..) | Atom::Distinct(_)) => false,
            _ => self.parts().any(Self::is_ordered),
        }
    }

    pub fn has_comparison(&self) -> bool {
        matches!(self, Self::Atom(Atom::Compare(..))) || self.parts().any(Self::has_comparison)
    }

    /// Returns its value, given that of each atom.
    pub fn value(&self, test: &impl Fn(&Atom<S>) -> bool, budget: &Budget) -> Result<Poly> {
        match self {
            Self::Number(poly) => Ok(poly.clone()),
            Self::Sum(terms) => terms.iter().try_fold(Poly::zero(), |mut total, (sign, term)| {
                match sign {
                    Sign::Plus => total += &term.value(test, budget)?,
                    Sign::Minus => total -= &term.value(test, budget)?,
                }
                Ok(total)
            }),
            Self::Product(factors) => factors
                .iter()
                .try_fold(Poly::one(), |product, factor| product.times(&factor.value(test, budget)?, budget)),
            Self::Power(base, exponent) => base.value(test, budget)?.pow(exponent, budget),
            _ => Ok(Poly::int(u8::from(self.holds(test, budget)?))),
        }
    }

    /// Tells whether its value is not 0.
    pub fn holds(&self, test: &impl Fn(&Atom<S>) -> bool, budget: &Budget) -> Result<bool> {
        let how_many = |parts: &[Self]| -> Result<usize> {
            parts.iter().map(|part| part.holds(test, budget).map(usize::from)).sum()
        };
        Ok(match self {
            Self::Truth(truth) => *truth,
            Self::Atom(atom) => test(atom),
            Self::Not(inner) => !inner.holds(test, budget)?,
            Self::All(parts) => how_many(parts)? == parts.len(),
            Self::Any(parts) => how_many(parts)? > 0,
            Self::One(parts) => how_many(parts)? == 1,
            Self::NonZero(inner) => inner.holds(test, budget)?,
            _ => !self.value(test, budget)?.is_zero(),
        })
    }
}

impl<S> Atom<S> {
    /// Appends its variables, in no order and perhaps with repeats.
    pub fn push_variables(&self, vars: &mut IdList) {
        match self {
            Self::Within(a, _) => vars.push(*a),
            Self::Same(a, b) | Self::Before(a, b) | Self::Offset(a, b, _) => vars.extend([*a, *b]),
            Self::Distinct(all) => vars.extend_from_slice(all),
            Self::Compare(_, total) => {
                for (_, term) in &total.terms {
                    term.push_variables(vars);
                }
            }
        }
    }
}

impl<S> Addend<Factor<S>> {
    /// Appends its variables, in no order and perhaps with repeats.
    pub fn push_variables(&self, vars: &mut IdList) {
        self.walk(&mut |term| match term {
            Addend::Truth(condition) => vars.extend(condition.scope()),
            _ => vars.extend(term.as_value()),
        });
    }

    /// Returns the steps that one evaluation takes.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.walk(&mut |term| size += if let Addend::Truth(condition) = term { condition.size() } else { 2 });
        size
    }
}

impl<S> Total<Factor<S>> {
    /// Returns its exact value, given that of each variable and the truth of each atom.
    pub fn at(&self, value: &dyn Fn(VarId) -> i64, test: &dyn Fn(&Atom<S>) -> bool) -> BigInt {
        // Only arithmetic spends or fails, and these conditions have none.
        self.value(value, &|condition| condition.holds(&test, &Budget::unlimited()) == Ok(true))
    }
}

impl Atom {
    /// Returns its truth, given the value of each variable.
    pub fn holds_where(&self, value: impl Fn(VarId) -> i64) -> bool {
        match *self {
            Self::Within(a, ref set) => set.contains(value(a)),
            Self::Same(a, b) => value(a) == value(b),
            Self::Distinct(ref vars) => {
                (0..vars.len()).all(|at| vars[..at].iter().all(|&other| value(other) != value(vars[at])))
            }
            Self::Before(a, b) => value(a) < value(b),
            Self::Offset(a, b, by) => value(a).checked_add(by) == Some(value(b)),
            Self::Compare(how, ref total) => {
                let value: &dyn Fn(VarId) -> i64 = &value;
                how.holds(total.at(value, &|atom| atom.holds_where(value)).cmp(&BigInt::ZERO))
            }
        }
    }
}

impl Factor {
    pub fn within(var: VarId, set: ValueSet) -> Self {
        if set.is_empty() { Self::Truth(false) } else { Self::Atom(Atom::Within(var, set)) }
    }

    pub fn renamed(&self, var: &impl Fn(VarId) -> VarId) -> Self {
        self.map(var, &ValueSet::clone)
    }

    pub fn to_expr(&self, vars: &[Var]) -> Expr {
        let operands = |ids: &[VarId]| ids.iter().map(|&id| Operand::Var(vars[id].clone())).collect();
        let related =
            |relation, a: &VarId, b: &VarId| Expr::new(Node::Relation(relation, operands(&[*a, *b])));
        let parts = || self.parts().map(|part| part.to_expr(vars));
        let logic = |connective| Expr::new(Node::Logic(connective, parts().collect()));
        match self {
            Self::Truth(truth) => Expr::int(u8::from(*truth)),
            Self::Atom(Atom::Within(a, set)) => Expr::within(vars[*a].clone(), set.clone()),
            Self::Atom(Atom::Same(a, b)) => Expr::delta(Ekd::new([vars[*a].clone(), vars[*b].clone()], None)),
            Self::Atom(Atom::Distinct(ids)) => Expr::new(Node::Distinct(operands(ids))),
            Self::Atom(Atom::Before(a, b)) => related(Relation::Before, a, b),
            Self::Atom(Atom::Offset(a, b, by)) => related(Relation::Offset(*by), a, b),
            Self::Atom(Atom::Compare(how, total)) => Expr::new(Node::Compare(
                *how,
                [total.to_expr(vars, &|part| part.to_expr(vars)), Expr::zero()],
            )),
            Self::Not(inner) => inner.to_expr(vars).complement(),
            Self::All(_) | Self::Product(_) => Expr::product(parts()),
            Self::Any(_) => logic(Connective::Or),
            Self::One(_) => logic(Connective::ExactlyOne),
            Self::NonZero(_) => logic(Connective::And),
            Self::Number(poly) => Expr::poly(poly.clone()),
            Self::Sum(terms) => Expr::signed_sum(terms.iter().map(|(sign, t)| (*sign, t.to_expr(vars)))),
            Self::Power(base, exponent) => Expr::new(Node::Power(base.to_expr(vars), exponent.clone())),
        }
    }
}
