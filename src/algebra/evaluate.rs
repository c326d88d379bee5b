//! Works out the parts of an expression that have no variable left, and makes comparisons.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{
    Comparison, Domain, Ekd, Expr, MathError, Node, Operand, Poly, Quantity, Result, Sign, ValueSet, Var,
    unfold_reading,
};
use crate::budget::Budget;

impl Expr {
    /// Returns 1 where the sides compare so, and else 0. It is a number or an EKD where it can be.
    pub fn compare(how: Comparison, left: Self, right: Self, budget: &Budget) -> Result<Self> {
        let plain = |side: &Self| match side.node() {
            Node::Poly(_) => Ok(side.clone()),
            _ if side.is_arithmetic() || side.variables().is_empty() => {
                ConstantFolder { known: None, domain: &Domain::Symbolic, budget }.value(side)
            }
            _ => Ok(side.clone()),
        };
        let a = plain(&left)?;
        let b = plain(&right)?;
        let is_equation = matches!(how, Comparison::Equal | Comparison::Unequal);
        if let Some(truth) = compared(how, &a, &b) {
            return Ok(truth);
        }
        if is_equation && let Some((a, b)) = a.as_poly().zip(b.as_poly()) {
            return Ok(truth((a == b) == (how == Comparison::Equal)));
        }
        Ok(match a.as_operand().zip(b.as_operand()) {
            Some((a, b)) if how == Comparison::Equal => Self::same(&a, &b),
            Some((a, b)) if how == Comparison::Unequal => Self::same(&a, &b).complement(),
            _ => Self::new(Node::Compare(how, [left, right])),
        })
    }

    /// Returns it as an operand, if it is the value of a variable or a number that could be one.
    pub fn as_operand(&self) -> Option<Operand> {
        match self.node() {
            Node::Quantity(Quantity::Value(var)) => Some(Operand::Var(var.clone())),
            _ => number(self)?.to_i64().map(Operand::Value),
        }
    }

    /// Returns what is left where the variable has that value.
    pub fn given(&self, var: &Var, value: i64, budget: &Budget) -> Result<Self> {
        ConstantFolder { known: Some((var, value)), domain: &Domain::Symbolic, budget }.value(self)
    }
}

fn number(expr: &Expr) -> Option<BigInt> {
    expr.as_poly()?.as_int()
}

fn truth(holds: bool) -> Expr {
    Expr::int(u8::from(holds))
}

fn compared(how: Comparison, left: &Expr, right: &Expr) -> Option<Expr> {
    Some(truth(how.holds(number(left)?.cmp(&number(right)?))))
}

/// A constant folder works out the parts of an expression that have no variable left.
pub struct ConstantFolder<'a> {
    /// This value is put in place of this variable.
    pub known: Option<(&'a Var, i64)>,
    pub domain: &'a Domain,
    pub budget: &'a Budget,
}

impl ConstantFolder<'_> {
    /// Returns what is left of the expression. The numbers in each sum and product become one.
    pub fn value(&self, expr: &Expr) -> Result<Expr> {
        self.budget.tick()?;
        let node = expr.node().try_map(|part| self.value(part))?;
        Ok(self.worked_out(&node)?.unwrap_or_else(|| Expr::new(node)))
    }

    /// Returns something simpler for a node whose children are worked out.
    fn worked_out(&self, node: &Node) -> Result<Option<Expr>> {
        Ok(match node {
            Node::Poly(poly) => Some(Expr::poly(self.domain.fix_k(poly.clone(), self.budget)?)),
            Node::Delta(ekd, _) => self.delta(ekd)?,
            Node::Sum(terms) => Some(sum(terms)),
            Node::Product(factors) => Some(self.product(factors)?),
            Node::Power(base, exponent) => {
                base.as_poly().map(|base| base.pow(exponent, self.budget)).transpose()?.map(Expr::poly)
            }
            Node::Distinct(operands) => Some(self.call(operands, Node::Distinct, |values| {
                ValueSet::of(values.iter().copied()).len() == values.len() as u128
            })),
            Node::Relation(relation, operands) => {
                Some(self.call(operands, |all| Node::Relation(*relation, all), |all| relation.holds(all)))
            }
            Node::Logic(connective, parts) => {
                let truths = parts.iter().map(|part| Some(!number(part)?.is_zero()));
                truths.collect::<Option<Vec<_>>>().map(|truths| truth(connective.holds(&truths)))
            }
            Node::Compare(how, [left, right]) => compared(*how, left, right),
            Node::Quantity(Quantity::Value(var)) => self.value_of(var).map(Expr::int),
            Node::Quantity(Quantity::Abs(inner)) => number(inner).map(|n| Expr::int(n.abs())),
            Node::Quantity(Quantity::Mod(inner, modulus)) => {
                number(inner).map(|n| Expr::int(n.mod_floor(modulus)))
            }
            Node::Reading(scale, of) => Some(self.value(&unfold_reading(scale, of))?),
            Node::SumOver(..) | Node::Chromatic(_) => unreachable!("no step of a derivation compares a sum"),
        })
    }

    fn value_of(&self, var: &Var) -> Option<i64> {
        self.known.filter(|(known, _)| *known == var).map(|(_, value)| value)
    }

    fn delta(&self, ekd: &Ekd) -> Result<Option<Expr>> {
        let Some((var, value)) = self.known.filter(|(var, _)| ekd.vars.contains(var)) else {
            return Ok(None);
        };
        if let Some(name) = ekd.set.iter().flat_map(ValueSet::symbols).next() {
            return Err(MathError::UnknownValue(name.clone()));
        }
        let fits = ekd.set.as_ref().is_none_or(|set| set.contains(value));
        let rest = Ekd::new(ekd.vars.iter().filter(|&v| v != var).cloned(), Some(ValueSet::of([value])));
        Ok(Some(if fits && !rest.vars.is_empty() { Expr::delta(rest) } else { truth(fits) }))
    }

    fn product(&self, factors: &[Expr]) -> Result<Expr> {
        let mut polys = factors.iter().filter_map(Expr::as_poly);
        let scale = polys.try_fold(Poly::one(), |scale, poly| scale.times(poly, self.budget))?;
        let others = factors.iter().filter(|factor| factor.as_poly().is_none() && !scale.is_zero());
        let others: Vec<Expr> = others.cloned().collect();
        Ok(Expr::product((!scale.is_one()).then(|| Expr::poly(scale)).into_iter().chain(others)))
    }

    fn call(
        &self,
        operands: &[Operand],
        node: impl FnOnce(Vec<Operand>) -> Node,
        holds: impl FnOnce(&[i64]) -> bool,
    ) -> Expr {
        let value = |operand: &Operand| match operand {
            Operand::Var(var) => self.value_of(var),
            Operand::Value(value) => Some(*value),
        };
        match operands.iter().map(value).collect::<Option<Vec<_>>>() {
            Some(values) => truth(holds(&values)),
            None => {
                let filled = |operand| value(operand).map_or_else(|| operand.clone(), Operand::Value);
                Expr::new(node(operands.iter().map(filled).collect()))
            }
        }
    }
}

fn sum(terms: &[(Sign, Expr)]) -> Expr {
    let mut total = Poly::zero();
    let mut others = Vec::new();
    for (sign, term) in terms {
        match (term.as_poly(), sign) {
            (Some(poly), Sign::Plus) => total += poly,
            (Some(poly), Sign::Minus) => total -= poly,
            (None, _) => others.push((*sign, term.clone())),
        }
    }
    if !total.is_zero() {
        others.push((Sign::Plus, Expr::poly(total)));
    }
    Expr::signed_sum(others)
}
