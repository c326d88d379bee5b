//! Evaluates δ's and sets, and reads an argument as variables.

use crate::algebra::{Ekd, Expr, Limit, Node, Operand, SetFormula, ValueSet, Var};
use crate::lang::errors::{At, ErrorKind, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Argument;
use crate::lang::scope::Formula;
use crate::lang::value::{Brackets, Value};
use crate::notation::quote_if_needed;
use crate::syntax::{Form, Span};

/// An error quotes no more of a δ's variables than this.
const MOST_QUOTED: usize = 6;

impl Evaluator<'_> {
    pub(super) fn delta(&mut self, operands: &[Formula], span: Span) -> Result<Value> {
        let mut ekd = Ekd::new([], None);
        let mut written = None;
        for (position, operand) in operands.iter().enumerate() {
            let may_be_set = position > 0 && position + 1 == operands.len();
            if may_be_set && matches!(operand.form, Form::Braces(_) | Form::Sets(..)) {
                let formula = self.set_formula(operand)?;
                ekd.set = Some(formula.work_out());
                written = (!formula.rest.is_empty()).then(|| Box::new(formula));
                continue;
            }
            let operand = self.argument(operand)?;
            match &operand.value {
                _ if let Some(var) = operand.as_variable() => ekd.vars.push(var),
                Value::Set(set) if may_be_set => ekd.set = Some(set.clone()),
                Value::List(list) if may_be_set && (list.could_be_set() || list.holds_numbers()) => {
                    ekd.set = Some(operand.set(self)?)
                }
                Value::List(_) => ekd.vars.extend(operand.variables(self)?),
                _ if let Some(vars) = operand.as_sigma_range()? => ekd.vars.extend(vars),
                _ => return Err(self.not_an_operand(&ekd, &operand).at(operand.span())),
            }
        }
        if ekd.vars.is_empty() {
            return Err(ErrorKind::NoVariables.at(span));
        }
        Ok(Expr::new(Node::Delta(ekd, written)).into())
    }

    fn not_an_operand(&self, so_far: &Ekd, operand: &Argument) -> ErrorKind {
        let printer = self.printer();
        let before: Vec<String> =
            so_far.vars.iter().take(MOST_QUOTED).map(|var| printer.variable(var).text()).collect();
        let before = if before.is_empty() { "a".into() } else { before.join(" ") };
        let shown = match (&operand.formula.form, &operand.value) {
            (Form::Name(name) | Form::Local(name), _) => quote_if_needed(name).into_owned(),
            (_, Value::Number(n)) => n.to_string(),
            _ => "…".into(),
        };
        ErrorKind::NotAnOperand { delta: format!("δ {before}"), operand: shown, kind: operand.value.kind() }
    }

    /// Evaluates sets with operators between them, and leaves the operators to be worked out.
    pub(super) fn set_formula(&mut self, formula: &Formula) -> Result<SetFormula> {
        let (first, steps) = match &formula.form {
            Form::Sets(first, steps) => (&**first, steps.as_slice()),
            _ => (formula, &[][..]),
        };
        let first = self.argument(first)?.set(self)?;
        let mut rest = Vec::with_capacity(steps.len());
        for (operator, set) in steps {
            rest.push((*operator, self.argument(set)?.set(self)?));
        }
        Ok(SetFormula { first, rest })
    }
}

impl Argument<'_> {
    /// Converts to a variable, if it is one. Where a variable is wanted, `k` is one too.
    pub fn as_variable(&self) -> Option<Var> {
        match self.formula.form {
            Form::K => Some(Var::named("k")),
            _ => self.value.as_variable(),
        }
    }

    /// Converts to a set. A name in braces is a value there, whether it is undefined or was passed to a function.
    pub fn set(&self, eval: &Evaluator) -> Result<ValueSet> {
        let list = match &self.value {
            Value::Set(set) => return Ok(set.clone()),
            Value::List(list) if list.brackets() == Brackets::Curly || list.holds_numbers() => list,
            _ => return Err(self.misplaced("a set")),
        };
        let mut ranges = Vec::new();
        let mut names = Vec::new();
        for member in self.members(list.items()) {
            match &member.value {
                Value::Undefined(name) | Value::Variable(Var::Named(name)) => names.push(name.clone()),
                Value::Variable(_) => return Err(ErrorKind::VariableInSet.at(member.span())),
                Value::Set(_) | Value::List(_) => {
                    let set = member.set(eval)?;
                    ranges.extend_from_slice(set.ranges());
                    names.extend_from_slice(set.symbols());
                }
                _ => {
                    let value = member.small_integer(eval, "a value")?;
                    ranges.push((value, value));
                }
            }
        }
        Ok(ValueSet::new(ranges, names))
    }

    /// Pairs each item of this list with its own formula where the list is typed out, and else with the list's.
    pub fn members<'s>(&'s self, items: &'s [Value]) -> impl Iterator<Item = Argument<'s>> {
        let typed = match &self.formula.form {
            Form::Braces(typed) | Form::List(typed) if typed.len() == items.len() => &typed[..],
            _ => &[],
        };
        let member = move |(position, value): (usize, &Value)| Argument {
            value: value.clone(),
            formula: typed.get(position).unwrap_or(self.formula),
        };
        items.iter().enumerate().map(member)
    }

    pub fn variables(&self, eval: &Evaluator) -> Result<Vec<Var>> {
        let mut operands = Vec::new();
        self.push_operands(eval, &mut operands)?;
        let variable = |operand| match operand {
            Operand::Var(var) => Ok(var),
            Operand::Value(_) => Err(ErrorKind::ValueAmongVariables.at(self.span())),
        };
        operands.into_iter().map(variable).collect()
    }

    /// Adds the variable or the value that this is, or all that it lists.
    pub fn push_operands(&self, eval: &Evaluator, found: &mut Vec<Operand>) -> Result<()> {
        match &self.value {
            _ if let Some(var) = self.as_variable() => found.push(Operand::Var(var)),
            Value::List(list) => {
                for member in self.members(list.items()) {
                    member.push_operands(eval, found)?;
                }
            }
            Value::Set(set) => {
                Limit::LISTED_VALUES.check(set.len()).at(self.span())?;
                found.extend(set.symbols().iter().map(|name| Operand::Var(Var::Named(name.clone()))));
                found.extend(set.ints().map(Operand::Value));
            }
            value if value.is_arithmetic() || value.is_fractional() => {
                found.push(Operand::Value(self.small_integer(eval, "a value")?))
            }
            _ if let Some(vars) = self.as_dashed_range()? => found.extend(vars.into_iter().map(Operand::Var)),
            _ => {
                self.refuse_missing_commas(eval)?;
                return Err(self.misplaced("a variable"));
            }
        }
        eval.budget.tick().at(self.span())?;
        Limit::VARIABLES.check(found.len()).at(self.span())
    }

    /// Refuses `a b c` in a list, which is three items without their commas unless it can be a product.
    pub fn refuse_missing_commas(&self, eval: &Evaluator) -> Result<()> {
        let Form::Product(parts) = &self.formula.form else { return Ok(()) };
        let are_names = parts.iter().all(|part| matches!(part.form, Form::Name(_) | Form::Sigma(_)));
        let is_juxtaposed =
            !eval.is_in_definition() && !eval.spelling(self.span()).contains(['*', '·', '×', '⋅']);
        match &self.value {
            Value::Expression(product) if are_names && is_juxtaposed && product.is_quantity() => {
                Err(ErrorKind::NoCommas.at(self.span()))
            }
            _ => Ok(()),
        }
    }
}
