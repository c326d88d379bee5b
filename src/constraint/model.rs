//! An expression compiled into a flat product over numbered variables.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::comparison::compared;
use super::factor::Factor;
use super::ids::{IdList, VarId};
use super::total::{Addend, Total};
use crate::algebra::{
    Comparison, Connective, Domain, Ekd, Expr, Limit, Link, MathError, Node, Operand, Poly, Quantity,
    Relation, Result, Sign, ValueSet, Var, expand, try_map, unfold,
};
use crate::budget::Budget;
use crate::graph::edge_ends;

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
    pub factors: Vec<Factor>,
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

    /// Returns the same sum of another product.
    pub fn with_factors(&self, factors: impl IntoIterator<Item = Factor>) -> Self {
        let mut flat = Vec::new();
        for factor in factors {
            factor.flatten_into(&mut flat);
        }
        Self { vars: self.vars.clone(), factors: flat, ..*self }
    }

    /// Returns the model that is 1 where this one is not 0.
    pub fn indicator(self) -> Result<Self> {
        Ok(Self { factors: indicators(self.factors)?, ..self })
    }

    pub fn is_boolean(&self) -> bool {
        self.factors.iter().all(Factor::is_boolean)
    }

    /// Tells whether a coefficient has a symbol other than k.
    pub fn has_symbols(&self) -> bool {
        self.factors.iter().any(|factor| factor.find_coefficient(&Poly::has_symbols).is_some())
    }

    /// Tells whether its sum is a number, provided that k is one.
    pub fn is_numeric(&self) -> bool {
        self.is_closed() && !self.has_symbols()
    }

    /// Tells whether every variable is summed.
    pub fn is_closed(&self) -> bool {
        self.summed == self.vars.len()
    }

    pub fn size(&self) -> usize {
        self.vars.len() + self.factors.iter().map(Factor::size).sum::<usize>()
    }
}

/// Returns factors whose product is 1 where that of the given ones is not 0.
pub fn indicators(factors: Vec<Factor>) -> Result<Vec<Factor>> {
    let mut flat = Vec::with_capacity(factors.len());
    for factor in factors {
        factor.indicator()?.flatten_into(&mut flat);
    }
    Ok(flat)
}

/// Returns factors that all hold just where `expr` is not 0. They number the variables as `vars` does.
pub fn conditions(expr: &Expr, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Vec<Factor>> {
    Ok(Model::compile(expr, vars, domain, budget)?.indicator()?.factors)
}

/// A compiler turns expressions into factors, and numbers their variables as it meets them.
pub struct Compiler<'a> {
    pub vars: Vec<Var>,
    ids: FxHashMap<Var, VarId>,
    domain: &'a Domain,
    nameable: ValueSet,
    is_in_comparison: bool,
    budget: &'a Budget,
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

    pub fn factors(&mut self, expr: &Expr) -> Result<Vec<Factor>> {
        let mut factors = Vec::with_capacity(expr.factors().len());
        for factor in expr.factors() {
            self.compile(factor)?.flatten_into(&mut factors);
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

    fn compile(&mut self, expr: &Expr) -> Result<Factor> {
        self.budget.tick()?;
        Ok(match expr.node() {
            Node::Poly(poly) => Factor::number(self.domain.fix_k(poly.clone(), self.budget)?),
            Node::Delta(ekd, _) => self.delta(ekd)?,
            Node::Sum(_) if let Some([a, b]) = edge_ends(expr) => {
                Factor::same(self.id(a)?, self.id(b)?).negated()
            }
            Node::Sum(terms) => {
                Factor::sum(try_map(terms, |(sign, term)| self.compile(term).map(|term| (*sign, term)))?)
            }
            Node::Product(_) => Factor::product(self.factors(expr)?),
            Node::Power(base, exponent) => self.compile(base)?.power(exponent),
            Node::Distinct(operands) => self.distinct(operands)?,
            Node::Logic(connective, parts) => self.logic(*connective, parts)?,
            Node::Relation(relation, operands) => self.relation(*relation, operands)?,
            Node::Compare(how, [left, right]) => self.comparison(*how, left, right)?,
            Node::Quantity(_) | Node::Reading(..) | Node::Chromatic(_) => {
                self.compile(&unfold(expr, self.domain, self.budget)?)?
            }
            Node::SumOver(body, vars, over) => {
                let over = if **over == Domain::Symbolic { self.domain } else { over };
                // Only the steps of a derivation hold such a sum, and those are small enough to multiply out.
                let sum = expand(body, over, self.budget)?.sum_over(vars, over, self.budget)?;
                self.compile(&sum.to_expr(self.budget)?)?
            }
        })
    }

    fn delta(&mut self, ekd: &Ekd) -> Result<Factor> {
        let first = self.id(&ekd.vars[0])?;
        match (&ekd.vars[1..], &ekd.set) {
            (_, Some(set)) if !set.symbols().is_empty() => {
                Err(MathError::UnknownValue(set.symbols()[0].clone()))
            }
            ([], Some(set)) => Ok(self.within(first, set)),
            ([second], None) => Ok(Factor::same(first, self.id(second)?)),
            (others, set) => {
                let joined = self.declare(others)?.into_iter().map(|other| Factor::same(first, other));
                Ok(Factor::all(joined.chain(set.iter().map(|set| self.within(first, set)))))
            }
        }
    }

    fn within(&self, var: VarId, set: &ValueSet) -> Factor {
        Factor::within(var, set.intersect(&self.nameable))
    }

    fn distinct(&mut self, operands: &[Operand]) -> Result<Factor> {
        let mut vars = IdList::with_capacity(operands.len());
        let mut values = Vec::new();
        for operand in operands {
            match operand {
                Operand::Var(var) => vars.push(self.id(var)?),
                Operand::Value(value) => values.push(*value),
            }
        }
        if values.is_empty() {
            return Ok(Factor::distinct(vars));
        }
        let taken = ValueSet::of(values.iter().copied());
        let mut parts = vec![Factor::Truth(taken.len() == values.len() as u128)];
        for &var in &vars {
            self.budget.spend(values.len())?;
            parts.push(self.within(var, &taken).negated());
        }
        parts.push(Factor::distinct(vars));
        Ok(Factor::all(parts))
    }

    fn logic(&mut self, connective: Connective, parts: &[Expr]) -> Result<Factor> {
        let mut truths = try_map(parts, |part| match self.is_in_comparison && !part.is_boolean() {
            true => self.comparison(Comparison::Unequal, part, &Expr::zero()),
            false => self.compile(part)?.indicator(),
        })?;
        Ok(match connective {
            Connective::Not => Factor::any(truths).negated(),
            Connective::And => Factor::all(truths),
            Connective::Or => Factor::any(truths),
            Connective::Xor | Connective::ExactlyOne => Factor::One(truths),
            Connective::Iff => Factor::One(truths).negated(),
            Connective::Implies => {
                let conclusion = truths.pop();
                Factor::any(truths.into_iter().map(Factor::negated).chain(conclusion))
            }
        })
    }

    fn relation(&mut self, relation: Relation, operands: &[Operand]) -> Result<Factor> {
        if relation.is_ordered() && *self.domain == Domain::Symbolic {
            return Err(MathError::NeedsNumber(relation.name()));
        }
        let definition = relation.definition();
        let operands = try_map(operands, |operand| match operand {
            Operand::Var(var) => self.id(var).map(|id| Total::of(Addend::Value(id))),
            Operand::Value(value) => Ok(Total::number((*value).into())),
        })?;
        // Each link is a comparison, so `Before(a, b)` and `a < b` give the same factor.
        let link = |link: &Link| {
            let (how, i, j, shift) = match *link {
                Link::Same(i, j) => (Comparison::Equal, i, j, 0),
                Link::Less(i, j) => (Comparison::Less, i, j, 0),
                Link::Plus(i, j) => (Comparison::Equal, i, j, definition.distance),
            };
            let difference = Total::sum([operands[i].clone(), operands[j].clone().negated()]);
            compared(how, difference.plus(shift), self.domain, self.budget)
        };
        let guard = definition.guard.map(|(i, j)| link(&Link::Same(i, j))).transpose()?.map(Factor::negated);
        let cases = Factor::any(try_map(definition.cases, |case| try_map(case, link).map(Factor::all))?);
        Ok(Factor::all(guard.into_iter().chain([cases])))
    }

    fn comparison(&mut self, how: Comparison, left: &Expr, right: &Expr) -> Result<Factor> {
        if *self.domain == Domain::Symbolic {
            return Err(MathError::NeedsNumber(Comparison::NAME));
        }
        let outer = std::mem::replace(&mut self.is_in_comparison, true);
        let total = self.total(&Expr::signed_sum([(Sign::Plus, left.clone()), (Sign::Minus, right.clone())]));
        self.is_in_comparison = outer;
        compared(how, total?, self.domain, self.budget)
    }

    fn total(&mut self, expr: &Expr) -> Result<Total<Factor>> {
        self.budget.tick()?;
        let total = match expr.node() {
            Node::Poly(poly) => {
                Total::number(self.domain.fix_k(poly.clone(), self.budget)?.number(Comparison::NAME)?)
            }
            Node::Sum(terms) => Total::sum(try_map(terms, |(sign, term)| {
                self.total(term).map(|term| if *sign == Sign::Minus { term.negated() } else { term })
            })?),
            Node::Product(factors) => {
                let factors = try_map(factors, |factor| self.total(factor))?;
                check_bits(factors.iter().map(|factor| self.bits(factor)).sum())?;
                Total::product(factors)
            }
            Node::Reading(..) => return self.total(&unfold(expr, self.domain, self.budget)?),
            Node::Power(base, exponent) => self.power(base, exponent)?,
            Node::Quantity(Quantity::Value(var)) => Total::of(Addend::Value(self.id(var)?)),
            Node::Quantity(Quantity::Abs(inner)) => Total::of(Addend::Abs(self.total(inner)?)),
            Node::Quantity(Quantity::Mod(inner, n)) => Total::of(Addend::Mod(self.total(inner)?, n.clone())),
            Node::Delta(..)
            | Node::Distinct(_)
            | Node::Logic(..)
            | Node::Relation(..)
            | Node::Compare(..) => Total::of(Addend::Truth(self.compile(expr)?)),
            Node::SumOver(..) | Node::Chromatic(_) => unreachable!("no step of a derivation compares a sum"),
        };
        self.budget.spend(expr.size() as usize)?;
        check_bits(self.bits(&total))?;
        Ok(total.worked_out())
    }

    fn power(&mut self, base: &Expr, exponent: &BigInt) -> Result<Total<Factor>> {
        let base = self.total(base)?;
        // Of a larger exponent only the parity matters: the base is at most 1 in size, or else is refused.
        let small = exponent.to_u32().unwrap_or(u32::MAX - u32::from(!exponent.bit(0)));
        Ok(if exponent.is_zero() { Total::number(1.into()) } else { Total::of(Addend::Power(base, small)) })
    }

    fn bits(&self, total: &Total<Factor>) -> f64 {
        let ranges = self.nameable.ranges();
        let ends = ranges.first().zip(ranges.last()).map(|(first, last)| [first.0, last.1]);
        total.bits(ends.into_iter().flatten().map(|end| (end as f64).abs()).fold(1.0, f64::max).log2())
    }
}

fn check_bits(bits: f64) -> Result<()> {
    COMPARED_DIGITS.check((bits * std::f64::consts::LOG10_2) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::testing::{assignments, value, variables};

    /// Returns the relation on variables, and again with each of them in turn replaced by each value.
    fn calls(relation: Relation, values: &[i64]) -> Vec<Expr> {
        let vars =
            Vec::from_iter(variables().into_iter().take(relation.definition().arity).map(Operand::Var));
        let mut lists = vec![vars.clone()];
        for at in 0..vars.len() {
            for &value in values {
                let mut operands = vars.clone();
                operands[at] = Operand::Value(value);
                lists.push(operands);
            }
        }
        lists.into_iter().map(|operands| Expr::new(Node::Relation(relation, operands))).collect()
    }

    #[test]
    fn each_relation_compiles_to_its_truth_function() {
        let values = [i64::MIN, 0, 1, i64::MAX];
        let domain = Domain::Scale(ValueSet::of(values));
        let budget = Budget::unlimited();
        for relation in [i64::MIN, -1, 0, i64::MAX].into_iter().flat_map(Relation::all) {
            for call in calls(relation, &values) {
                let vars = call.variables();
                let factor = Factor::all(conditions(&call, &vars, &domain, &budget).unwrap());
                assert!(!factor.has_comparison(), "{call:?} is {factor:?}");
                for at in assignments(&vars, &domain) {
                    let holds = factor.holds(&|atom| atom.holds_where(|id| at[&vars[id]]), &budget).unwrap();
                    assert_eq!(holds, !value(&call, &at, &domain).is_zero(), "{call:?} at {at:?}");
                }
            }
        }
    }

    #[test]
    fn before_and_less_are_one_factor() {
        let vars = variables();
        let compiled =
            |expr: &Expr| conditions(expr, &vars, &Domain::up_to(4), &Budget::unlimited()).unwrap();
        let before = compiled(&calls(Relation::Before, &[])[0]);
        let [a, b] = [0, 1].map(|at| Expr::value_of(vars[at].clone()));
        assert_eq!(compiled(&Expr::new(Node::Compare(Comparison::Less, [a.clone(), b.clone()]))), before);
        assert_eq!(compiled(&Expr::new(Node::Compare(Comparison::Greater, [b, a]))), before);
    }
}
