//! The values still open to each variable, and what they imply for a factor.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::bits::{Bits, ValueList};
use super::bounds::Bounds;
use super::factor::{Atom, Factor};
use super::ids::{IdList, VarId};
use super::total::{Addend, Total};
use crate::algebra::{Comparison, Sign};

/// The most values that are tried one by one in a factor with arithmetic.
const MOST_PROBES: usize = 64;

pub struct Domains<B> {
    /// The domain of each variable. No domain is ever empty.
    pub of: Vec<B>,
    pub scale: ValueList,
}

impl<B: Bits> Domains<B> {
    pub fn none(&self) -> B {
        B::none(self.scale.len())
    }

    pub fn single(&self, value: usize) -> B {
        let mut set = self.none();
        set.flip(value);
        set
    }

    /// Returns the atom's truth, or `None` where it may still turn out either way. With all its variables fixed, an
    /// atom is decided.
    pub fn test(&self, atom: &Atom<B>) -> Option<bool> {
        let decided = |always: bool, possible: bool| (always || !possible).then_some(always);
        let equal = |a: &B, b: &B| decided(a == b && a.is_single(), a.meets(b));
        match atom {
            Atom::Within(a, set) => decided(self.of[*a].is_subset(set), self.of[*a].meets(set)),
            Atom::Same(a, b) => equal(&self.of[*a], &self.of[*b]),
            Atom::Distinct(vars) => {
                let (_, _, verdict) = self.survey(vars.iter());
                verdict
            }
            Atom::Before(a, b) => {
                let a = &self.of[*a];
                let b = &self.of[*b];
                decided(a.highest() < b.lowest(), a.lowest() < b.highest())
            }
            Atom::Offset(a, b, by) => {
                let possible = self.scale.moved(&self.of[*a], *by, true).meets(&self.of[*b]);
                decided(possible && self.of[*a].is_single() && self.of[*b].is_single(), possible)
            }
            Atom::Compare(how, total) => match self.total_bounds(total) {
                Some(bounds) => bounds.verdict(*how),
                None => self.compares_exactly(*how, total),
            },
        }
    }

    /// Decides a comparison whose numbers are too large for [`Bounds`]. It waits until every variable is fixed.
    fn compares_exactly(&self, how: Comparison, total: &Total<Factor<B>>) -> Option<bool> {
        let mut vars = IdList::new();
        for (_, term) in &total.terms {
            term.push_variables(&mut vars);
        }
        let value = |var: VarId| self.scale.numbers[self.of[var].lowest()];
        let is_fixed = vars.iter().all(|&var| self.of[var].is_single());
        is_fixed
            .then(|| how.holds(total.at(&value, &|atom| self.test(atom) == Some(true)).cmp(&BigInt::ZERO)))
    }

    pub fn total_bounds(&self, total: &Total<Factor<B>>) -> Option<Bounds> {
        let add =
            |sum: Bounds, (c, term): &(BigInt, _)| sum.plus(self.term_bounds(term)?.scaled(c.to_i128()?)?);
        total.terms.iter().try_fold(Bounds::of(&total.constant)?, add)
    }

    pub fn term_bounds(&self, term: &Addend<Factor<B>>) -> Option<Bounds> {
        match term {
            Addend::Value(var) => {
                let number = |value: usize| self.scale.numbers[value].into();
                Some(Bounds { low: number(self.of[*var].lowest()), high: number(self.of[*var].highest()) })
            }
            Addend::Truth(condition) => self.bounds(condition),
            Addend::Product(factors) => {
                factors.iter().try_fold(Bounds::point(1), |all, factor| all.times(self.total_bounds(factor)?))
            }
            Addend::Power(base, exponent) => self.total_bounds(base)?.pow(*exponent),
            Addend::Abs(inner) => self.total_bounds(inner)?.abs(),
            Addend::Mod(inner, modulus) => Some(self.total_bounds(inner)?.modulo(modulus.to_i128()?)),
        }
    }

    /// Returns the values of `var` less those for which `verdict` is false, found by halving its domain. Each look uses
    /// up one of the `probes`, and without any it keeps what is left.
    pub fn sift(&mut self, var: VarId, verdict: &impl Fn(&Self) -> Option<bool>, probes: &mut usize) -> B {
        let domain = self.of[var].clone();
        let Some(left) = probes.checked_sub(1) else { return domain };
        *probes = left;
        match verdict(self) {
            Some(false) => self.none(),
            None if !domain.is_single() => {
                let lower = B::range(self.scale.len(), 0, domain.lowest().midpoint(domain.highest()) + 1);
                let halves = [domain.clone().and(&lower), domain.clone().minus(&lower)];
                let [low, high] = halves.map(|half| {
                    self.of[var] = half;
                    self.sift(var, verdict, probes)
                });
                self.of[var] = domain;
                low.or(&high)
            }
            _ => domain,
        }
    }

    /// Returns the values that the variables can take, those that they have taken, and whether they all differ.
    fn survey<'a>(&self, vars: impl Iterator<Item = &'a VarId>) -> (B, B, Option<bool>) {
        let mut open = self.none();
        let mut taken = self.none();
        let mut verdict = Some(true);
        for domain in vars.map(|&var| &self.of[var]) {
            if domain.is_single() && domain.meets(&taken) {
                return (open, taken, Some(false));
            } else if domain.is_single() {
                taken = taken.or(domain);
            }
            verdict = verdict.filter(|_| !domain.meets(&open));
            open = open.or(domain);
        }
        (open, taken, verdict)
    }

    /// Tells whether the factor is not 0, where that is plain already.
    pub fn truth(&self, factor: &Factor<B>) -> Option<bool> {
        match factor {
            Factor::Truth(truth) => Some(*truth),
            Factor::Atom(atom) => self.test(atom),
            Factor::Not(inner) => self.truth(inner).map(|truth| !truth),
            Factor::All(parts) | Factor::Any(parts) => {
                let neutral = matches!(factor, Factor::All(_));
                let mut verdict = Some(neutral);
                for part in parts {
                    match self.truth(part) {
                        Some(truth) if truth != neutral => return Some(truth),
                        Some(_) => {}
                        None => verdict = None,
                    }
                }
                verdict
            }
            Factor::One(parts) => {
                let tally = |(sure, open), part| match self.truth(part) {
                    Some(truth) => (sure + usize::from(truth), open),
                    None => (sure, true),
                };
                let (sure, open) = parts.iter().fold((0, false), tally);
                (sure > 1 || !open).then_some(sure == 1)
            }
            Factor::NonZero(inner) => self.truth(inner),
            _ => self.bounds(factor)?.verdict(Comparison::Unequal),
        }
    }

    /// Returns the least and the most that the factor can be, where those are numbers that fit.
    pub fn bounds(&self, factor: &Factor<B>) -> Option<Bounds> {
        match factor {
            Factor::Number(poly) => Bounds::of(&poly.as_int()?),
            Factor::Sum(terms) => terms.iter().try_fold(Bounds::point(0), |sum, (sign, term)| match sign {
                Sign::Plus => sum.plus(self.bounds(term)?),
                Sign::Minus => sum.minus(self.bounds(term)?),
            }),
            Factor::Product(factors) => {
                factors.iter().try_fold(Bounds::point(1), |all, factor| all.times(self.bounds(factor)?))
            }
            Factor::Power(base, exponent) => self.bounds(base)?.pow(exponent.to_u32()?),
            _ => Some(self.truth(factor).map_or(Bounds { low: 0, high: 1 }, Bounds::point)),
        }
    }

    /// Returns the values of `var` with which the factor may still have the wanted truth.
    pub fn support(&mut self, factor: &Factor<B>, wanted: bool, var: VarId) -> B {
        match factor {
            Factor::Atom(atom @ Atom::Compare(..)) => {
                self.sift(var, &|domains| domains.test(atom).map(|truth| truth == wanted), &mut {
                    MOST_PROBES
                })
            }
            Factor::Atom(atom) => self.atom_support(atom, wanted, var),
            Factor::Not(inner) => self.support(inner, !wanted, var),
            Factor::All(parts) | Factor::Any(parts) if wanted == matches!(factor, Factor::All(_)) => {
                parts.iter().fold(self.of[var].clone(), |all, part| all.and(&self.support(part, wanted, var)))
            }
            Factor::All(parts) | Factor::Any(parts) => {
                parts.iter().fold(self.none(), |any, part| any.or(&self.support(part, wanted, var)))
            }
            Factor::One(parts) => {
                // The values with which one part, and two, may hold and must hold.
                let [mut may, mut may_twice, mut must, mut must_twice] = [(); 4].map(|()| self.none());
                for part in parts {
                    let possible = self.support(part, true, var);
                    let certain = self.of[var].clone().minus(&self.support(part, false, var));
                    may_twice = may_twice.or(&may.clone().and(&possible));
                    must_twice = must_twice.or(&must.clone().and(&certain));
                    may = may.or(&possible);
                    must = must.or(&certain);
                }
                if wanted {
                    may.minus(&must_twice)
                } else {
                    self.of[var].clone().minus(&must.minus(&may_twice))
                }
            }
            _ if self.of[var].len() > MOST_PROBES => {
                self.all_unless(self.truth(factor) == Some(!wanted), var)
            }
            _ => {
                let domain = self.of[var].clone();
                let mut support = self.none();
                for value in domain.values() {
                    self.of[var] = self.single(value);
                    if self.truth(factor) != Some(!wanted) {
                        support.flip(value);
                    }
                }
                self.of[var] = domain;
                support
            }
        }
    }

    fn all_unless(&self, impossible: bool, var: VarId) -> B {
        if impossible { self.none() } else { self.of[var].clone() }
    }

    fn atom_support(&self, atom: &Atom<B>, wanted: bool, var: VarId) -> B {
        let domain = self.of[var].clone();
        let k = self.scale.len();
        let matching = |domain: B, other: &B, partners: &B| match wanted {
            true => domain.and(partners),
            false if other.is_single() => domain.minus(partners),
            false => domain,
        };
        match *atom {
            Atom::Within(a, ref set) if a == var && wanted => domain.and(set),
            Atom::Within(a, ref set) if a == var => domain.minus(set),
            Atom::Same(a, b) if a == var || b == var => {
                let other = &self.of[if a == var { b } else { a }];
                matching(domain, other, other)
            }
            Atom::Offset(a, b, by) if a == var || b == var => {
                let other = &self.of[if a == var { b } else { a }];
                matching(domain, other, &self.scale.moved(other, by, b == var))
            }
            Atom::Before(a, b) if a == var || b == var => domain.and(&match (a == var, wanted) {
                (true, true) => B::range(k, 0, self.of[b].highest()),
                (true, false) => B::range(k, self.of[b].lowest(), k),
                (false, true) => B::range(k, self.of[a].lowest() + 1, k),
                (false, false) => B::range(k, 0, self.of[a].highest() + 1),
            }),
            Atom::Distinct(ref vars) if vars.contains(&var) => {
                match (self.survey(vars.iter().filter(|&&other| other != var)), wanted) {
                    ((_, _, Some(false)), true) => self.none(),
                    ((_, taken, _), true) => domain.minus(&taken),
                    ((open, _, Some(true)), false) => domain.and(&open),
                    (_, false) => domain,
                }
            }
            _ => self.all_unless(self.test(atom) == Some(!wanted), var),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::Relation;

    #[test]
    fn orders_and_offsets_keep_just_the_values_that_their_truth_functions_allow() {
        let offsets = [-2, 1, 2].map(|by| (Relation::Offset(by), Factor::offset(0, 1, by)));
        for (relation, factor) in offsets.into_iter().chain([(Relation::Before, Factor::before(0, 1))]) {
            for numbers in [[1, 2, 3, 4], [0, 2, 4, 6], [-1, 0, 2, 3]] {
                for pair in (1..16u64).flat_map(|a| (1..16).map(move |b| [a, b])) {
                    let mut domains = Domains { of: pair.to_vec(), scale: ValueList::new(numbers.to_vec()) };
                    for wanted in [true, false] {
                        let mut supported = [0u64; 2];
                        for (a, b) in pair[0].values().flat_map(|a| pair[1].values().map(move |b| (a, b))) {
                            if relation.holds(&[numbers[a], numbers[b]]) == wanted {
                                supported[0] |= 1 << a;
                                supported[1] |= 1 << b;
                            }
                        }
                        let kept = [0, 1].map(|var| domains.support(&factor, wanted, var));
                        assert_eq!(
                            kept, supported,
                            "{relation:?} is {wanted} on {numbers:?} within {pair:?}"
                        );
                    }
                }
            }
        }
    }
}
