//! An expression compiled into a flat product over numbered variables.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::comparison::compared;
use super::formula::Formula;
use super::ids::{IdList, VarId};
use super::total::{Term, Total};
use crate::algebra::{
    Comparison, Connective, Domain, Ekd, Expr, Limit, MathError, Node, Operand, Poly, Quantity, Relation,
    Result, Sign, ValueSet, Var, expand, try_map, unfold,
};
use crate::budget::Budget;

/// It bounds the time of one evaluation, which does not poll the budget.
const COMPARED_DIGITS: Limit =
    Limit { most: 10_000, unit: "digits in a side of a comparison with variables" };

/// A product to be summed over some of its variables.
///
/// Its sets hold only values of the domain, and k stands in a coefficient only where the domain is symbolic.
#[derive(Debug, Clone)]
pub struct Model<'a> {
    pub vars: Vec<Var>,
    /// The variables numbered below this are summed. The others remain in the result.
    pub summed: usize,
    pub factors: Vec<Formula>,
    pub domain: &'a Domain,
}

impl<'a> Model<'a> {
    pub fn compile(expr: &Expr, over: &[Var], domain: &'a Domain, budget: &Budget) -> Result<Self> {
        let mut compiler = Compiler::new(domain, budget);
        compiler.declare(over)?;
        let summed = compiler.vars.len();
        let factors = compiler.factors(expr)?;
        Ok(Self { vars: compiler.vars, summed, factors, domain })
    }

    /// The same sum of another product.
    pub fn with_factors(&self, factors: impl IntoIterator<Item = Formula>) -> Self {
        let mut flat = Vec::new();
        factors.into_iter().for_each(|factor| factor.flatten_into(&mut flat));
        Self { vars: self.vars.clone(), factors: flat, ..*self }
    }

    /// The model that is 1 where this one is not 0.
    pub fn indicator(self) -> Result<Self> {
        Ok(Self { factors: indicators(self.factors)?, ..self })
    }

    pub fn is_boolean(&self) -> bool {
        self.factors.iter().all(Formula::is_boolean)
    }

    /// Whether a coefficient has a symbol other than k.
    pub fn has_symbols(&self) -> bool {
        self.factors.iter().any(|factor| factor.find_coefficient(&Poly::has_symbols).is_some())
    }

    /// Whether its sum is a number, provided that k is one.
    pub fn is_numeric(&self) -> bool {
        self.is_closed() && !self.has_symbols()
    }

    /// Whether every variable is summed.
    pub fn is_closed(&self) -> bool {
        self.summed == self.vars.len()
    }

    pub fn size(&self) -> usize {
        self.vars.len() + self.factors.iter().map(Formula::size).sum::<usize>()
    }
}

/// Factors whose product is 1 where that of the given ones is not 0.
pub fn indicators(factors: Vec<Formula>) -> Result<Vec<Formula>> {
    let mut flat = Vec::with_capacity(factors.len());
    for factor in factors {
        factor.indicator()?.flatten_into(&mut flat);
    }
    Ok(flat)
}

/// Formulas that all hold just where `expr` is not 0. They number the variables as `vars` does.
pub fn conditions(expr: &Expr, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Vec<Formula>> {
    Ok(Model::compile(expr, vars, domain, budget)?.indicator()?.factors)
}

/// Turns expressions into formulas, and numbers their variables as it meets them.
pub struct Compiler<'a> {
    pub vars: Vec<Var>,
    ids: FxHashMap<Var, VarId>,
    domain: &'a Domain,
    nameable: ValueSet,
    is_in_comparison: bool,
    budget: &'a Budget,
}

#[derive(Clone, Copy)]
enum NumberedOperand {
    Var(VarId),
    Value(i64),
}

impl<'a> Compiler<'a> {
    pub fn new(domain: &'a Domain, budget: &'a Budget) -> Self {
        Self {
            vars: Vec::new(),
            ids: FxHashMap::default(),
            domain,
            nameable: domain.nameable(),
            is_in_comparison: false,
            budget,
        }
    }

    pub fn declare(&mut self, vars: &[Var]) -> Result<Vec<VarId>> {
        self.ids.reserve(vars.len());
        self.vars.reserve(vars.len());
        try_map(vars, |var| self.id(var))
    }

    pub fn factors(&mut self, expr: &Expr) -> Result<Vec<Formula>> {
        let mut factors = Vec::with_capacity(expr.factors().len());
        for factor in expr.factors() {
            self.formula(factor)?.flatten_into(&mut factors);
        }
        Ok(factors)
    }

    fn id(&mut self, var: &Var) -> Result<VarId> {
        self.budget.tick()?;
        Ok(self.ids.get(var).copied().unwrap_or_else(|| {
            self.ids.insert(var.clone(), self.vars.len());
            self.vars.push(var.clone());
            self.vars.len() - 1
        }))
    }

    fn formula(&mut self, expr: &Expr) -> Result<Formula> {
        self.budget.tick()?;
        Ok(match expr.node() {
            Node::Poly(poly) => Formula::number(self.domain.fix_k(poly.clone(), self.budget)?),
            Node::Delta(ekd, _) => self.delta(ekd)?,
            Node::Sum(_) if let Some([a, b]) = expr.as_edge() => {
                Formula::same(self.id(a)?, self.id(b)?).negated()
            }
            Node::Sum(terms) => {
                Formula::sum(try_map(terms, |(sign, term)| self.formula(term).map(|term| (*sign, term)))?)
            }
            Node::Product(_) => Formula::product(self.factors(expr)?),
            Node::Power(base, exponent) => self.formula(base)?.power(exponent),
            Node::Distinct(operands) => self.distinct(operands)?,
            Node::Logic(connective, parts) => self.logic(*connective, parts)?,
            Node::Relation(relation, operands) => self.relation(*relation, operands)?,
            Node::Compare(how, [left, right]) => self.comparison(*how, left, right)?,
            Node::Quantity(_) | Node::Chromatic(_) => {
                self.formula(&unfold(expr, self.domain, self.budget)?)?
            }
            Node::SumOver(body, vars, over) => {
                let over = if **over == Domain::Symbolic { self.domain } else { over };
                // Only the steps of a derivation hold such a sum, and those are small enough to multiply out.
                let sum = expand(body, over, self.budget)?.sum_over(vars, over, self.budget)?;
                self.formula(&sum.to_expr(self.budget)?)?
            }
        })
    }

    fn delta(&mut self, ekd: &Ekd) -> Result<Formula> {
        let first = self.id(&ekd.vars[0])?;
        match (&ekd.vars[1..], &ekd.set) {
            (_, Some(set)) if !set.symbols().is_empty() => {
                Err(MathError::UnknownValue(set.symbols()[0].clone()))
            }
            ([], Some(set)) => Ok(self.within(first, set)),
            ([second], None) => Ok(Formula::same(first, self.id(second)?)),
            (others, set) => {
                let joined = self.declare(others)?.into_iter().map(|other| Formula::same(first, other));
                Ok(Formula::all(joined.chain(set.iter().map(|set| self.within(first, set)))))
            }
        }
    }

    fn within(&self, var: VarId, set: &ValueSet) -> Formula {
        Formula::within(var, set.intersect(&self.nameable))
    }

    fn arguments(&mut self, operands: &[Operand]) -> Result<Vec<NumberedOperand>> {
        let argument = |operand: &Operand| match operand {
            Operand::Var(var) => self.id(var).map(NumberedOperand::Var),
            Operand::Value(value) => Ok(NumberedOperand::Value(*value)),
        };
        try_map(operands, argument)
    }

    fn distinct(&mut self, operands: &[Operand]) -> Result<Formula> {
        let (mut vars, mut values) = (IdList::with_capacity(operands.len()), Vec::new());
        for argument in self.arguments(operands)? {
            match argument {
                NumberedOperand::Var(var) => vars.push(var),
                NumberedOperand::Value(value) => values.push(value),
            }
        }
        if values.is_empty() {
            return Ok(Formula::distinct(vars));
        }
        let taken = ValueSet::of(values.iter().copied());
        let mut parts = vec![Formula::Truth(taken.len() == values.len() as u128)];
        for &var in &vars {
            self.budget.spend(values.len())?;
            parts.push(self.within(var, &taken).negated());
        }
        parts.push(Formula::distinct(vars));
        Ok(Formula::all(parts))
    }

    fn logic(&mut self, connective: Connective, parts: &[Expr]) -> Result<Formula> {
        let mut truths = try_map(parts, |part| match self.is_in_comparison && !part.is_boolean() {
            true => self.comparison(Comparison::Unequal, part, &Expr::zero()),
            false => self.formula(part)?.indicator(),
        })?;
        Ok(match connective {
            Connective::Not => Formula::any(truths).negated(),
            Connective::And => Formula::all(truths),
            Connective::Or => Formula::any(truths),
            Connective::Xor | Connective::ExactlyOne => Formula::One(truths),
            Connective::Iff => Formula::One(truths).negated(),
            Connective::Implies => {
                let conclusion = truths.pop();
                Formula::any(truths.into_iter().map(Formula::negated).chain(conclusion))
            }
        })
    }

    fn relation(&mut self, relation: Relation, operands: &[Operand]) -> Result<Formula> {
        if relation.is_ordered() && *self.domain == Domain::Symbolic {
            return Err(MathError::NeedsNumber(relation.name()));
        }
        let arguments = self.arguments(operands)?;
        let same = |a, b| self.offset(a, b, 0);
        let apart = |a, b, by| Formula::any([self.offset(a, b, by), self.offset(b, a, by)]);
        let rising = |a, b, c| Formula::all([self.before(a, b), self.before(b, c)]);
        let both = |a, x, b, y| Formula::all([same(a, x), same(b, y)]);
        Ok(match (relation, arguments.as_slice()) {
            (Relation::Before, &[a, b]) => self.before(a, b),
            (Relation::NextTo, &[a, b]) => apart(a, b, 1),
            (Relation::Offset(by), &[a, b]) => self.offset(a, b, by),
            (Relation::Apart(by), &[a, b]) if by >= 0 => apart(a, b, by),
            (Relation::Between, &[a, b, c]) => Formula::any([rising(a, b, c), rising(c, b, a)]),
            (Relation::Either, &[a, x, y]) => {
                Formula::all([same(x, y).negated(), Formula::any([same(a, x), same(a, y)])])
            }
            (Relation::Pairs, &[a, b, x, y]) => {
                Formula::all([same(a, b).negated(), Formula::any([both(a, x, b, y), both(a, y, b, x)])])
            }
            // With a negative distance, or the wrong number of operands.
            (
                Relation::Before
                | Relation::NextTo
                | Relation::Offset(_)
                | Relation::Apart(_)
                | Relation::Between
                | Relation::Either
                | Relation::Pairs,
                _,
            ) => Formula::Truth(false),
        })
    }

    fn comparison(&mut self, how: Comparison, left: &Expr, right: &Expr) -> Result<Formula> {
        if *self.domain == Domain::Symbolic {
            return Err(MathError::NeedsNumber(Comparison::NAME));
        }
        let outer = std::mem::replace(&mut self.is_in_comparison, true);
        let total = self.total(&Expr::signed_sum([(Sign::Plus, left.clone()), (Sign::Minus, right.clone())]));
        self.is_in_comparison = outer;
        compared(how, total?, self.domain, self.budget)
    }

    fn total(&mut self, expr: &Expr) -> Result<Total<Formula>> {
        self.budget.tick()?;
        let total = match expr.node() {
            Node::Poly(poly) => {
                Total::number(self.domain.fix_k(poly.clone(), self.budget)?.number(Comparison::NAME)?)
            }
            Node::Sum(terms) => Total::sum(try_map(terms, |(sign, term)| {
                self.total(term)
                    .map(|term| if *sign == Sign::Minus { term.times(&(-1).into()) } else { term })
            })?),
            Node::Product(factors) => {
                let factors = try_map(factors, |factor| self.total(factor))?;
                check_bits(factors.iter().map(|factor| self.bits(factor)).sum())?;
                Total::product(factors)
            }
            Node::Power(base, exponent) => self.power(base, exponent)?,
            Node::Quantity(Quantity::Value(var)) => Total::of(Term::Value(self.id(var)?)),
            Node::Quantity(Quantity::Abs(inner)) => Total::of(Term::Abs(self.total(inner)?)),
            Node::Quantity(Quantity::Mod(inner, n)) => Total::of(Term::Mod(self.total(inner)?, n.clone())),
            Node::Delta(..)
            | Node::Distinct(_)
            | Node::Logic(..)
            | Node::Relation(..)
            | Node::Compare(..) => Total::of(Term::Truth(self.formula(expr)?)),
            Node::SumOver(..) | Node::Chromatic(_) => unreachable!("no step of a derivation compares a sum"),
        };
        self.budget.spend(expr.size() as usize)?;
        check_bits(self.bits(&total))?;
        Ok(total.worked_out())
    }

    fn power(&mut self, base: &Expr, exponent: &BigInt) -> Result<Total<Formula>> {
        let base = self.total(base)?;
        // Of a larger exponent only the parity matters: the base is at most 1 in size, or else is refused.
        let small = exponent.to_u32().unwrap_or(u32::MAX - u32::from(!exponent.bit(0)));
        Ok(if exponent.is_zero() { Total::number(1.into()) } else { Total::of(Term::Power(base, small)) })
    }

    fn bits(&self, total: &Total<Formula>) -> f64 {
        let ranges = self.nameable.ranges();
        let ends = ranges.first().zip(ranges.last()).map(|(first, last)| [first.0, last.1]);
        total.bits(ends.into_iter().flatten().map(|end| (end as f64).abs()).fold(1.0, f64::max).log2())
    }

    fn before(&self, a: NumberedOperand, b: NumberedOperand) -> Formula {
        let up_to = |var, high: Option<i64>| {
            self.within(var, &ValueSet::new(high.map(|high| (i64::MIN, high)), Vec::new()))
        };
        match (a, b) {
            (NumberedOperand::Var(a), NumberedOperand::Var(b)) => Formula::before(a, b),
            (NumberedOperand::Var(a), NumberedOperand::Value(b)) => up_to(a, b.checked_sub(1)),
            (NumberedOperand::Value(a), NumberedOperand::Var(b)) => up_to(b, Some(a)).negated(),
            (NumberedOperand::Value(a), NumberedOperand::Value(b)) => Formula::Truth(a < b),
        }
    }

    fn offset(&self, a: NumberedOperand, b: NumberedOperand, by: i64) -> Formula {
        match (a, b) {
            (NumberedOperand::Var(a), NumberedOperand::Var(b)) => Formula::offset(a, b, by),
            (NumberedOperand::Var(a), NumberedOperand::Value(b)) => {
                self.within(a, &ValueSet::of(b.checked_sub(by)))
            }
            (NumberedOperand::Value(a), NumberedOperand::Var(b)) => {
                self.within(b, &ValueSet::of(a.checked_add(by)))
            }
            (NumberedOperand::Value(a), NumberedOperand::Value(b)) => {
                Formula::Truth(a.checked_add(by) == Some(b))
            }
        }
    }
}

fn check_bits(bits: f64) -> Result<()> {
    COMPARED_DIGITS.check((bits * std::f64::consts::LOG10_2) as u64)
}
