//! The places where a name need not be defined: δ's operands, sets and lists of variables.

use num_traits::ToPrimitive;

use super::{Formula, Lowering, Object, Symbolic};
use crate::algebra::{Ekd, Expr, Limit, Node, Operand, Relation, SetFormula, Sign, ValueSet, Var, try_map};
use crate::document::Printer;
use crate::lang::error::{At, ErrorKind, Result};
use crate::notation::quote_if_needed;
use crate::syntax::{Form, Span};

impl<'a> Lowering<'a> {
    /// The variable that a σ or a name stands for, if it stands for one.
    fn as_variable(&mut self, formula: &Formula) -> Result<Option<Var>> {
        Ok(match &formula.form {
            Form::Sigma(n) => Some(Var::Sigma(*n)),
            Form::K => Some(Var::named("k")),
            Form::Name(name) => match self.lookup(name) {
                None => Some(Var::Named(name.clone())),
                Some(definition) => match self.meaning(definition, formula.span)?.object {
                    Object::Variable(var) => Some(var),
                    _ => None,
                },
            },
            _ => None,
        })
    }

    pub(super) fn delta(&mut self, operands: &'a [Formula], span: Span) -> Result<Expr> {
        let (mut ekd, mut written) = (Ekd::new([], None), None);
        for (i, operand) in operands.iter().enumerate() {
            let is_last = i + 1 == operands.len() && i > 0;
            if let Some(var) = self.as_variable(operand)? {
                ekd.vars.push(var);
            } else if is_last && matches!(operand.form, Form::Braces(_) | Form::Sets(..)) {
                let formula = self.set(operand)?;
                (ekd.set, written) = match formula.rest.is_empty() {
                    true => (Some(formula.first), None),
                    false => (Some(formula.work_out()), Some(Box::new(formula))),
                };
            } else {
                match self.object(operand)? {
                    Object::Set(set) if is_last => ekd.set = Some(set),
                    Object::Variables(vars) => ekd.vars.extend(vars.iter().cloned()),
                    other => return Err(self.not_an_operand(&ekd, operand, &other).at(operand.span)),
                }
            }
        }
        if ekd.vars.is_empty() {
            return Err(ErrorKind::NoVariables.at(span));
        }
        Ok(Expr::new(Node::Delta(ekd, written)))
    }

    fn not_an_operand(&self, so_far: &Ekd, operand: &Formula, object: &Object) -> ErrorKind {
        let printer = Printer { naming: self.scope, budget: self.budget };
        let mut before: Vec<String> =
            so_far.vars.iter().take(6).map(|var| printer.variable(var).text()).collect();
        before.extend(before.is_empty().then(|| "a".into()));
        let shown = match (operand.as_name(), object) {
            (Some(name), _) => quote_if_needed(name).into_owned(),
            (None, Object::Expr(expr)) if expr.size() == 1 => printer.expr(expr).unwrap_or_default(),
            _ => "…".into(),
        };
        ErrorKind::NotAnOperand {
            delta: format!("δ {}", before.join(" ")),
            operand: shown,
            kind: object.kind(),
        }
    }

    pub(super) fn set(&mut self, formula: &'a Formula) -> Result<SetFormula> {
        let (first, rest) = match &formula.form {
            Form::Sets(first, rest) => (&**first, rest.as_slice()),
            _ => (formula, &[][..]),
        };
        let rest = rest.iter().map(|(op, set)| Ok((*op, self.plain_set(set)?))).collect::<Result<_>>()?;
        Ok(SetFormula { first: self.plain_set(first)?, rest })
    }

    fn plain_set(&mut self, formula: &'a Formula) -> Result<ValueSet> {
        let members = match &formula.form {
            Form::Braces(members) => members.as_slice(),
            Form::Range(_) => std::slice::from_ref(formula),
            _ => match self.object(formula)? {
                Object::Set(set) => return Ok(set),
                other => return Err(other.in_place_of("a set", formula).at(formula.span)),
            },
        };
        let (mut ranges, mut symbols) = (smallvec::SmallVec::<[_; 4]>::new(), Vec::new());
        for member in members {
            match &member.form {
                Form::Name(name) if self.lookup(name).is_none() => symbols.push(name.clone()),
                Form::Range(ends) => match (self.value(&ends[0])?, self.value(&ends[1])?) {
                    (low, high) if low > high => return Err(ErrorKind::BackwardRange.at(member.span)),
                    range => ranges.push(range),
                },
                Form::Name(_) | Form::Sigma(_) => match self.object(member)? {
                    Object::Set(set) => {
                        ranges.extend_from_slice(set.ranges());
                        symbols.extend_from_slice(set.symbols());
                    }
                    Object::Variable(_) => return Err(ErrorKind::VariableInSet.at(member.span)),
                    _ => ranges.push(self.value(member).map(|value| (value, value))?),
                },
                _ => {
                    self.check_commas(member)?;
                    ranges.push(self.value(member).map(|value| (value, value))?);
                }
            }
        }
        Ok(ValueSet::new(ranges, symbols))
    }

    pub fn value(&mut self, formula: &'a Formula) -> Result<i64> {
        self.integer(formula, "a value")?.to_i64().ok_or_else(|| ErrorKind::HugeValue.at(formula.span))
    }

    /// The two ends of `σ1..σ6` or `σ1-σ6`.
    fn ends(&mut self, formula: &Formula) -> Result<Option<(Var, Var)>> {
        let (low, high) = match &formula.form {
            Form::Range(ends) => (&ends[0], &ends[1]),
            Form::Sum(terms) if let [(Sign::Plus, low), (Sign::Minus, high)] = terms.as_slice() => {
                (low, high)
            }
            _ => return Ok(None),
        };
        let Some(low) = self.as_variable(low)? else { return Ok(None) };
        Ok(self.as_variable(high)?.map(|high| (low, high)))
    }

    /// Whether braces or a range must be a list of variables wherever they stand, because they hold a σ.
    pub(super) fn lists_variables(&mut self, formula: &Formula) -> Result<bool> {
        let Form::Braces(members) = &formula.form else {
            return Ok(matches!(self.ends(formula)?, Some((Var::Sigma(_), Var::Sigma(_)))));
        };
        for member in members {
            if matches!(self.as_variable(member)?, Some(Var::Sigma(_))) || self.lists_variables(member)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn variables(&mut self, formula: &'a Formula) -> Result<Vec<Var>> {
        let mut operands = Vec::new();
        self.operands(formula, &mut operands)?;
        let var = |operand| match operand {
            Operand::Var(var) => Ok(var),
            Operand::Value(_) => Err(ErrorKind::ValueAmongVariables.at(formula.span)),
        };
        operands.into_iter().map(var).collect()
    }

    /// In a list, `a b c` is three items without their commas, unless it can be a product.
    pub fn check_commas(&mut self, item: &Formula) -> Result<()> {
        let Form::Product(parts) = &item.form else { return Ok(()) };
        if parts.iter().all(|part| matches!(part.form, Form::Name(_) | Form::Sigma(_))) {
            for part in parts {
                if self.as_variable(part)?.is_some() {
                    return Err(ErrorKind::NoCommas.at(item.span));
                }
            }
        }
        Ok(())
    }

    fn operands(&mut self, formula: &'a Formula, found: &mut Vec<Operand>) -> Result<()> {
        let span = formula.span;
        if let Some(var) = self.as_variable(formula)? {
            found.push(Operand::Var(var));
        } else if let Some((low, high)) = self.ends(formula)? {
            found.extend(range(&low, &high).map_err(|fault| fault.at(span))?.map(Operand::Var));
        } else if let Form::Braces(members) = &formula.form {
            members.iter().try_for_each(|member| self.operands(member, found))?;
        } else {
            self.check_commas(formula)?;
            match self.deeply(|deep| deep.object(formula))? {
                Object::Variables(vars) => found.extend(vars.iter().cloned().map(Operand::Var)),
                // `Pets = {Cat, Dog}` could be either until it is used.
                Object::Set(set) if set.ranges().is_empty() => {
                    found.extend(set.symbols().iter().map(|name| Operand::Var(Var::Named(name.clone()))));
                }
                Object::Expr(expr) if expr.is_arithmetic() => {
                    found.push(Operand::Value(self.value(formula)?))
                }
                other => return Err(other.in_place_of("a variable", formula).at(span)),
            }
        }
        self.budget.tick().at(span)?;
        Limit::VARIABLES.check(found.len()).at(span)
    }

    pub(super) fn symbolic(&mut self, function: Symbolic, arguments: &'a [Formula]) -> Result<Expr> {
        let (relation, arguments) = match (function, arguments) {
            (Symbolic::Logic(connective), _) => {
                let parts = try_map(arguments, |part| self.expr(part))?;
                return Ok(Expr::new(Node::Logic(connective, parts)));
            }
            (Symbolic::Before, _) => (Some(Relation::Before), arguments),
            (Symbolic::NextTo, _) => (Some(Relation::NextTo), arguments),
            (Symbolic::Between, _) => (Some(Relation::Between), arguments),
            (Symbolic::Either, _) => (Some(Relation::Either), arguments),
            (Symbolic::Pairs, _) => (Some(Relation::Pairs), arguments),
            (Symbolic::Offset, [pair @ .., n]) => (Some(Relation::Offset(self.value(n)?)), pair),
            (Symbolic::Apart, [pair @ .., n]) => (Some(Relation::Apart(self.value(n)?)), pair),
            _ => (None, arguments),
        };
        let mut operands = Vec::with_capacity(arguments.len());
        for (i, argument) in arguments.iter().enumerate() {
            self.operands(argument, &mut operands)?;
            if relation.is_some() && operands.len() != i + 1 {
                return Err(ErrorKind::ListForVariable.at(argument.span));
            }
        }
        Ok(Expr::new(match relation {
            Some(relation) => Node::Relation(relation, operands),
            None => Node::Distinct(operands),
        }))
    }
}

/// `σ1..σ6`, or likewise `x1..x6`.
fn range(low: &Var, high: &Var) -> std::result::Result<impl Iterator<Item = Var>, ErrorKind> {
    fn split(var: &Var) -> Option<(Option<&str>, u64)> {
        match var {
            Var::Sigma(n) => Some((None, *n)),
            Var::Named(name) => {
                let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
                let number: u64 = name[stem.len()..].parse().ok()?;
                (format!("{stem}{number}") == **name).then_some((Some(stem), number))
            }
        }
    }
    let ends = split(low).zip(split(high)).filter(|(low, high)| low.0 == high.0);
    let ((stem, first), (_, last)) = ends.ok_or(ErrorKind::NoRange)?;
    Limit::VARIABLES.check(last.checked_sub(first).ok_or(ErrorKind::BackwardRange)?)?;
    Ok((first..=last).map(move |n| stem.map_or(Var::Sigma(n), |stem| Var::named(&format!("{stem}{n}")))))
}
