//! The one change that would make a wrong line equal to the line above.
//!
//! A line is linear in each of its terms and factors: changing one by Q changes the line by Q times its cofactor.
//! So each is tried against the difference of the two expansions, and the likeliest slip that fits is taken.

use std::ops::Range;

use super::graphs::{graphs_in, splits};
use super::part::Part;
use crate::algebra::{
    Domain, Expansion, Expr, Node, Poly, Powers, Result, Sign, Term, expand, factorization, try_map,
};
use crate::budget::Budget;
use crate::count::{RoleOfK, chromatic_polynomial};
use crate::sorting::Sort;

/// A difference of more terms than this tells a reader nothing.
const MOST_TERMS_TOLD: usize = 4;
const MOST_TERMS_TRIED: usize = 32;

pub struct Mend {
    pub fault: Fault,
    /// These are the places to look at. There are none where a term or a factor is missing from the whole line.
    pub places: Vec<Range<usize>>,
}

pub enum Fault {
    /// The term should have this sign.
    WrongSign(Sign),
    /// The term, with its sign, should be this.
    WrongTerm(Expr),
    WrongPart(Expr),
    WrongFactor(Expr),
    /// A sum or a graph should have this value.
    WrongValue(Expr),
    ExtraTerm,
    ExtraFactor,
    MissingTerm(Expr),
    MissingFactor(Expr),
    /// No one change will do. This must be added.
    Short(Expr),
}

/// The slips, likeliest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slip {
    Sign,
    LinearFactor,
    Coefficient,
    Graph,
    Miscopied,
    Exponent,
    Extra,
    Term,
    DroppedTerm,
    DroppedFactor,
    Factor,
    Value,
}

pub fn mend(
    above: &Part,
    line: &Part,
    domain: &Domain,
    role: RoleOfK,
    budget: &Budget,
) -> Result<Option<Mend>> {
    let written = expand(&line.value, domain, budget)?;
    let mut wanted = expand(&above.value, domain, budget)?;
    if role == RoleOfK::Number && written.terms().all(|(_, coefficient)| !coefficient.holds_k()) {
        let fixed =
            wanted.terms().map(|(term, poly)| Ok((term.clone(), domain.fix_k(poly.clone(), budget)?)));
        wanted = collected(fixed.collect::<Result<Vec<_>>>()?);
    }
    let mut lack = wanted.clone();
    lack.add_all(Sign::Minus, written, budget)?;
    let mut search = Search { lack, sources: Vec::new(), carried: Vec::new(), best: None, domain, budget };
    search.gather_sources(above, line)?;
    search.gather_carried(above, line)?;
    search.terms(line, &Expansion::constant(Poly::one()), None)?;
    match search.best.take() {
        Some((_, mend)) => Ok(Some(mend)),
        None => search.in_all(line, &wanted),
    }
}

struct Search<'a> {
    /// The line above, less this one.
    lack: Expansion,
    /// The factors that the line above offers, each with its expansion.
    sources: Vec<(Expr, Expansion)>,
    /// The places of the terms that are equal to a term above. A fault within one is the last to be believed.
    carried: Vec<Range<usize>>,
    /// The likeliest mend so far, ranked by whether it lies within a carried term, and then by its slip.
    best: Option<((bool, Slip), Mend)>,
    domain: &'a Domain,
    budget: &'a Budget,
}

impl Search<'_> {
    fn gather_sources(&mut self, above: &Part, line: &Part) -> Result<()> {
        let mut factors = Vec::new();
        above.walk(&mut |part| {
            if part.factors().len() > 1 {
                factors.extend(part.factors());
            }
        });
        for factor in factors
            .into_iter()
            .filter(|factor| factor.value.as_poly().is_none_or(|p| p.degree() > 0))
            .take(MOST_TERMS_TRIED)
        {
            self.sources.push((factor.form.clone(), self.expanded(factor)?));
        }
        if !graphs_in(&line.form).is_empty() {
            for graph in graphs_in(&above.form).iter().flat_map(splits).flat_map(|split| split.graphs) {
                let value = Expansion::constant(chromatic_polynomial(&graph.graph(), self.budget)?);
                self.sources.push((Expr::new(Node::Chromatic(graph.0)), value));
            }
        }
        Ok(())
    }

    fn gather_carried(&mut self, above: &Part, line: &Part) -> Result<()> {
        let earlier = try_map(&above.terms(), |(_, term)| self.expanded(term))?;
        for (_, term) in line.terms() {
            self.budget.spend(earlier.len())?;
            if earlier.contains(&self.expanded(term)?) {
                self.carried.push(term.place.clone());
            }
        }
        Ok(())
    }

    fn offer(&mut self, slip: Slip, fault: Fault, place: Option<&Range<usize>>) {
        let lies_within = |term: &Range<usize>| {
            place.is_some_and(|place| place != term && term.start <= place.start && place.end <= term.end)
        };
        let rank = (self.carried.iter().any(lies_within), slip);
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
            self.best = Some((rank, Mend { fault, places: place.into_iter().cloned().collect() }));
        }
    }

    /// Tries a change to each term. `bracket` is where the sum stands, unless it is the whole line.
    fn terms(&mut self, sum: &Part, cofactor: &Expansion, bracket: Option<&Range<usize>>) -> Result<()> {
        let terms = sum.terms();
        let change = self.change(cofactor)?;
        for &(sign, part) in &terms {
            let signed = self
                .times(cofactor, &Expansion::constant(Poly::int(if sign == Sign::Plus { 1 } else { -1 })))?;
            let term = self.sum(&Expansion::default(), sign, &self.expanded(part)?)?;
            let place = Some(&part.place);
            let without = self.sum(&self.lack, Sign::Plus, &self.times(cofactor, &term)?)?;
            if self.sum(&without, Sign::Plus, &self.times(cofactor, &term)?)?.len() == 0 {
                self.offer(Slip::Sign, Fault::WrongSign(sign.times(Sign::Minus)), place);
            } else if without.len() == 0 && terms.len() > 1 {
                self.offer(Slip::Extra, Fault::ExtraTerm, place);
            } else if let Some(change) = &change {
                let right = self.sum(&term, Sign::Plus, change)?;
                let is_plain =
                    part.factors().iter().all(|factor| !factor.is_sum() && factor.form == factor.value);
                if is_plain
                    && let Some(old) = monomial(&term)
                    && let Some(new) = monomial(&right)
                {
                    let is_negative = right.terms().all(|(_, coefficient)| coefficient.leads_negative());
                    let fault = match (sign, is_negative) {
                        (Sign::Plus, false) => Fault::WrongPart(right.to_expr(self.budget)?),
                        _ => Fault::WrongTerm(right.to_expr(self.budget)?),
                    };
                    self.offer(if old == new { Slip::Coefficient } else { Slip::Term }, fault, place);
                }
            }
            self.factors(part, &signed, (bracket.is_some() || terms.len() > 1).then_some(&part.place))?;
        }
        let is_open = terms.len() > 1 || (sum.form == sum.value && monomial(&self.expanded(sum)?).is_some());
        if let Some(change) = change.filter(|change| monomial(change).is_some() && is_open) {
            self.offer(Slip::DroppedTerm, Fault::MissingTerm(change.to_expr(self.budget)?), bracket);
        }
        Ok(())
    }

    /// Tries a change to each factor. `term` is where the product stands, unless it is the whole line.
    fn factors(&mut self, product: &Part, cofactor: &Expansion, term: Option<&Range<usize>>) -> Result<()> {
        let parts = product.factors();
        let one = Expansion::constant(Poly::one());
        let values = parts.iter().map(|part| self.expanded(part)).collect::<Result<Vec<_>>>()?;
        let product_without = |search: &Self, left_out: usize| {
            let mut others = values.iter().enumerate().filter(|(i, _)| *i != left_out);
            others.try_fold(cofactor.clone(), |all, (_, value)| search.times(&all, value))
        };
        for (i, (part, value)) in parts.iter().zip(&values).enumerate() {
            let cofactor = product_without(self, i)?;
            let place = Some(&part.place);
            let is_graph = matches!(part.form.node(), Node::Chromatic(_));
            if parts.len() > 1 && self.fits(&cofactor, value, &one)? {
                self.offer(Slip::Extra, Fault::ExtraFactor, place);
            }
            let kind = std::mem::discriminant(part.form.node());
            if (is_graph || parts.len() > 1)
                && let Some(source) =
                    self.source(&cofactor, value, |form| std::mem::discriminant(form.node()) == kind)?
            {
                self.offer(
                    if is_graph { Slip::Graph } else { Slip::Miscopied },
                    Fault::WrongFactor(source),
                    place,
                );
            }
            let is_worked_out = part.form == part.value;
            if (parts.len() > 1 || !is_worked_out || matches!(part.form.node(), Node::Power(..)))
                && let Some((old, new)) = self.changed_polynomial(&cofactor, value)?
                && (term.is_none() || new.degree() <= old.degree() + 1)
            {
                let right = factorization(&new, self.budget)?.expr();
                let is_power = |expr: &Expr| matches!(expr.node(), Node::Power(..));
                let (slip, fault) = match (old.degree(), new.degree()) {
                    _ if !is_worked_out => (Slip::Value, Fault::WrongValue(right)),
                    (1, 1) if part.is_sum() => (Slip::LinearFactor, Fault::WrongFactor(Expr::poly(new))),
                    _ if is_power(&part.form) && is_power(&right) => {
                        (Slip::Exponent, Fault::WrongPart(right))
                    }
                    _ if parts.len() == 1 => (Slip::Value, Fault::WrongPart(right)),
                    _ => (Slip::Factor, Fault::WrongFactor(right)),
                };
                self.offer(slip, fault, place);
            }
            if part.is_sum() {
                self.terms(part, &cofactor, place)?;
            }
        }
        if product.is_sum()
            || (parts.len() == 1 && product.value.as_poly().is_some_and(|poly| poly.degree() == 0))
        {
            return Ok(());
        }
        let whole = product_without(self, parts.len())?;
        let missing = match self.changed_polynomial(&whole, &one)? {
            Some((_, new)) if new.degree() > 0 || term.is_none() => {
                Some(factorization(&new, self.budget)?.expr())
            }
            _ => self.source(&whole, &one, |_| true)?,
        };
        if let Some(missing) = missing {
            self.offer(Slip::DroppedFactor, Fault::MissingFactor(missing), term);
        }
        Ok(())
    }

    /// Returns the first of the sources that would do in place of a factor.
    fn source(
        &self,
        cofactor: &Expansion,
        old: &Expansion,
        suits: impl Fn(&Expr) -> bool,
    ) -> Result<Option<Expr>> {
        for (form, value) in self.sources.iter().filter(|(form, _)| suits(form)) {
            if self.fits(cofactor, old, value)? {
                return Ok(Some(form.clone()));
            }
        }
        Ok(None)
    }

    fn fits(&self, cofactor: &Expansion, old: &Expansion, new: &Expansion) -> Result<bool> {
        Ok(self.times(cofactor, &self.sum(new, Sign::Minus, old)?)? == self.lack)
    }

    /// Returns a factor that is a polynomial, and the one that would do in its place.
    fn changed_polynomial(&self, cofactor: &Expansion, old: &Expansion) -> Result<Option<(Poly, Poly)>> {
        let Some(poly) = old.as_poly() else { return Ok(None) };
        let Some(change) = self.change(cofactor)? else { return Ok(None) };
        Ok(self.sum(old, Sign::Plus, &change)?.as_poly().filter(|new| !new.is_zero()).map(|new| (poly, new)))
    }

    /// Returns what must be added to a part with this cofactor. Unless that is a polynomial, only one term is
    /// looked for.
    fn change(&self, cofactor: &Expansion) -> Result<Option<Expansion>> {
        if let Some(divisor) = cofactor.as_poly() {
            let mut quotient = Expansion::default();
            for (term, poly) in self.lack.terms() {
                let Some(part) = poly.divided_exactly(&divisor, self.budget)? else { return Ok(None) };
                quotient.add(term.clone(), part);
            }
            return Ok(Some(quotient));
        }
        if self.lack.len() > MOST_TERMS_TRIED {
            return Ok(None);
        }
        // Of the terms that would do, the one with the fewest conditions is the one to name.
        let mut terms: Vec<(&Term, &Poly)> = self.lack.terms().collect();
        terms.sort_on(|(term, _)| {
            (term.ekds().map(|ekd| ekd.vars.len()).sum::<usize>(), term.ekds().cloned().collect::<Vec<_>>())
        });
        for term in [&Term::one()].into_iter().chain(terms.iter().map(|(term, _)| *term)) {
            let unit = self.times(cofactor, &collected([(term.clone(), Poly::one())]))?;
            if let Some((first, wanted)) = terms.first()
                && let Some((_, found)) = unit.terms().find(|(other, _)| other == first)
                && let Some(times) = wanted.divided_exactly(found, self.budget)?
                && self.times(&unit, &Expansion::constant(times.clone()))? == self.lack
            {
                return Ok(Some(collected([(term.clone(), times)])));
            }
        }
        Ok(None)
    }

    /// Marks the whole line, or the terms that the difference touches, where no one change will do.
    fn in_all(&self, line: &Part, wanted: &Expansion) -> Result<Option<Mend>> {
        if !line.is_sum()
            && monomials(wanted).count() <= MOST_TERMS_TOLD
            && line.parts.iter().all(|p| !p.is_sum())
        {
            let fault = Fault::WrongPart(wanted.to_expr(self.budget)?);
            return Ok(Some(Mend { fault, places: vec![line.place.clone()] }));
        }
        let lacking: Vec<_> = monomials(&self.lack).collect();
        if !(1..=MOST_TERMS_TOLD).contains(&lacking.len()) {
            return Ok(None);
        }
        let mut places = Vec::new();
        for (_, part) in line.terms() {
            if monomial(&self.expanded(part)?).is_some_and(|found| lacking.contains(&found)) {
                places.push(part.place.clone());
            }
        }
        Ok(Some(Mend { fault: Fault::Short(self.lack.to_expr(self.budget)?), places }))
    }

    fn expanded(&self, part: &Part) -> Result<Expansion> {
        expand(&part.value, self.domain, self.budget)
    }

    fn times(&self, a: &Expansion, b: &Expansion) -> Result<Expansion> {
        a.times(b, self.budget)
    }

    fn sum(&self, a: &Expansion, sign: Sign, b: &Expansion) -> Result<Expansion> {
        self.budget.spend(a.len())?;
        let mut sum = a.clone();
        sum.add_all(sign, b.clone(), self.budget)?;
        Ok(sum)
    }
}

fn collected(terms: impl IntoIterator<Item = (Term, Poly)>) -> Expansion {
    let mut sum = Expansion::default();
    sum.extend(terms);
    sum
}

/// Returns each product of EKDs with all the powers that it comes with.
fn monomials(sum: &Expansion) -> impl Iterator<Item = (&Term, Powers)> {
    sum.terms().flat_map(|(term, poly)| poly.terms().map(move |(powers, _)| (term, powers)))
}

fn monomial(sum: &Expansion) -> Option<(&Term, Powers)> {
    let mut all = monomials(sum);
    all.next().filter(|_| all.next().is_none())
}
