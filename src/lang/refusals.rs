//! Finds what would run to a value that was not meant, and refuses it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::{ErrorKind, EvalError, Result};
use super::evaluation::Evaluation;
use super::misreading::Misreading;
use super::names::{Bound, Definition, Formula, Name, Object, Symbolic};
use crate::algebra::{Domain, Expr, Node, Operand, Quantity, Var};
use crate::notation::{excerpt, is_short};
use crate::syntax::{Form, Span, Spanned, Syntax};

fn refusal(misreading: Misreading, span: Span) -> EvalError {
    ErrorKind::Misread(misreading).at(span)
}

/// Where a formula uses `k` in each of its two meanings.
#[derive(Default)]
struct UsesOfK {
    as_variable: Option<Span>,
    as_number: Option<Span>,
}

impl Evaluation<'_> {
    /// Refuses `Chromatic(G) = k (k - 1)`, which would hide a function with one that ignores its argument.
    pub(super) fn refuse_equation(&self, name: &Spanned, parameters: &[Name], body: &Syntax) -> Result<()> {
        let mut used = FxHashSet::default();
        let mut holds_k = false;
        body.visit(&mut |part| match &part.form {
            Form::Local(name) => drop(used.insert(name)),
            form => holds_k |= matches!(form, Form::K),
        });
        let mut ignored = parameters.iter().filter(|parameter| !used.contains(parameter));
        match self.library.function(&name.text) {
            Some(function) if ignored.any(|parameter| holds_k || self.scope.get(parameter).is_some()) => {
                Err(refusal(Misreading::FunctionForEquation(function.name.into()), name.span))
            }
            _ => Ok(()),
        }
    }

    /// Looks at each part of a formula as it was typed.
    pub(super) fn refuse_misreadings(&self, formula: &Formula) -> Result<()> {
        let mut fault = None;
        let mut uses = UsesOfK::default();
        formula.walk(&mut |part| {
            self.note_k(part, &mut uses);
            if fault.is_none() {
                fault = self.misreading(part).map(|misreading| refusal(misreading, part.span));
            }
        });
        match (fault, uses.as_variable.and(uses.as_number)) {
            (Some(fault), _) => Err(fault),
            (None, Some(span)) => Err(refusal(Misreading::KBothWays, span)),
            (None, None) => Ok(()),
        }
    }

    fn misreading(&self, part: &Formula) -> Option<Misreading> {
        match &part.form {
            Form::Comparison(..) => self.has_j_and_k(part).then_some(Misreading::KBesideJ),
            Form::Indexed(name, _) => {
                let category = self.definition_of(name).filter(|it| it.is_category() && !it.is_scale())?;
                Some(Misreading::IndexedCategory(excerpt(&category.name).into()))
            }
            Form::Product(factors) => {
                let call = factors.windows(2).find(|pair| self.reads_as_scale(&pair[0], &pair[1]))?;
                Some(Misreading::NotAScale(excerpt(self.text(call[0].span)).into()))
            }
            Form::Call(Bound::Symbolic(Symbolic::Distinct, operands))
                if let [only] = &operands[..]
                    && let Some(name) = self.plain_undefined(only) =>
            {
                (!is_short(name)).then(|| Misreading::LoneDistinct(excerpt(name).into()))
            }
            Form::Call(Bound::Symbolic(function, operands))
                if function.takes_variables() && *function != Symbolic::Category =>
            {
                self.relates_only_values(*function, operands).then_some(Misreading::OnlyValues)
            }
            _ => None,
        }
    }

    fn note_k(&self, part: &Formula, uses: &mut UsesOfK) {
        let is_k = |operand: &&Formula| match &operand.form {
            Form::Name(name) => &**name == "k" && !self.is_quoted(operand),
            form => matches!(form, Form::K),
        };
        match &part.form {
            Form::Delta(operands) => {
                uses.as_variable = uses.as_variable.or(operands.iter().find(is_k).map(|k| k.span));
            }
            Form::Call(Bound::Symbolic(function, operands)) if function.takes_variables() => {
                uses.as_variable = uses.as_variable.or(operands.iter().find(is_k).map(|k| k.span));
            }
            Form::Braces(_) | Form::Call(_) => {}
            _ => part.for_each_part(|inner| {
                if let Form::K = inner.form {
                    uses.as_number.get_or_insert(inner.span);
                }
            }),
        }
    }

    fn is_quoted(&self, name: &Formula) -> bool {
        self.text(name.span).contains('`')
    }

    /// The name, if the formula is an undefined one without back quotes.
    fn plain_undefined<'f>(&self, formula: &'f Formula) -> Option<&'f Name> {
        formula.as_name().filter(|name| self.scope.get(name).is_none() && !self.is_quoted(formula))
    }

    fn definition_of(&self, formula: &Formula) -> Option<&Definition> {
        self.scope.get(formula.as_name()?).map(|definition| &**definition)
    }

    fn object_of(&self, formula: &Formula) -> Option<Object> {
        self.scope.object(formula.as_name()?, self.budget)
    }

    fn has_j_and_k(&self, comparison: &Formula) -> bool {
        let mut has_j = false;
        let mut has_k = false;
        comparison.walk(&mut |part| {
            has_j |=
                part.as_name().is_some_and(|name| &**name == "j") && self.plain_undefined(part).is_some();
            has_k |= matches!(part.form, Form::K);
        });
        has_j && has_k
    }

    /// Whether two factors are `Months(cat)`: an expression's name, and then one item or value in brackets.
    fn reads_as_scale(&self, name: &Formula, item: &Formula) -> bool {
        let is_plain = matches!(
            item.form,
            Form::Name(_) | Form::Sigma(_) | Form::Local(_) | Form::Indexed(..) | Form::Int(_)
        );
        let between = self.source.text().get(name.span.end..item.span.start).unwrap_or("*");
        if !is_plain || !between.trim().is_empty() || !self.text(item.span).starts_with('(') {
            return false;
        }
        let Some(definition) = self.definition_of(name) else { return false };
        let is_item = match self.object_of(item) {
            Some(Object::Expr(_)) => self.is_named_value(item),
            _ => !matches!(item.form, Form::Int(_) | Form::Local(_)),
        };
        match self.object_of(name) {
            Some(Object::Expr(_)) if definition.is_category() => is_item || item.as_name().is_none(),
            Some(Object::Expr(expr)) => is_item && !expr.is_arithmetic(),
            _ => false,
        }
    }

    fn is_named_value(&self, formula: &Formula) -> bool {
        formula.as_name().is_some_and(|name| self.scope.is_declared_value(name))
    }

    /// With bare numbers alone, it is someone trying the function out.
    fn relates_only_values(&self, function: Symbolic, operands: &[Formula]) -> bool {
        let related = match (function, operands) {
            (Symbolic::Offset | Symbolic::Apart, [pair @ .., _]) => pair,
            _ => operands,
        };
        let is_value = |operand: &Formula| {
            matches!(operand.form, Form::Int(_))
                || matches!(self.object_of(operand), Some(Object::Expr(expr)) if expr.is_arithmetic())
        };
        related.iter().all(is_value) && related.iter().any(|operand| operand.as_name().is_some())
    }

    /// Looks at what is about to be summed, counted or solved. `vars` are sorted.
    pub(super) fn refuse_problem(
        &self,
        formula: &Formula,
        expr: &Expr,
        vars: &[Var],
        domain: &Domain,
    ) -> Result<()> {
        if let Some(span) = self.clue_of_values(formula, expr, vars)? {
            return Err(refusal(Misreading::OnlyValues, span));
        }
        let found = self.shared_item(formula)?.or_else(|| self.twins(vars));
        match found.or_else(|| self.odd_part(expr, vars, domain)) {
            Some(misreading) => Err(refusal(misreading, formula.span)),
            None => Ok(()),
        }
    }

    /// Finds a clue such as `Ada < Ben`, which has a declared value and no variable, in a product with variables.
    fn clue_of_values(&self, product: &Formula, expr: &Expr, vars: &[Var]) -> Result<Option<Span>> {
        let has_names = !self.scope.declaration().names.is_empty();
        if !has_names || vars.is_empty() || expr.factors().iter().all(has_variable) {
            return Ok(None);
        }
        let mut waiting = vec![(product, None)];
        let mut seen = FxHashSet::default();
        while let Some((factor, place)) = waiting.pop() {
            let span = place.unwrap_or(factor.span);
            match &factor.form {
                Form::Product(factors) => waiting.extend(factors.iter().map(|factor| (factor, place))),
                _ if self.is_named_value(factor) => return Ok(Some(span)),
                Form::Name(name) if seen.insert(name) => {
                    let steps = self.scope.get(name).into_iter().flat_map(|definition| definition.lineage());
                    waiting.extend(
                        steps.filter(|step| !step.is_category()).map(|step| (&step.body, Some(span))),
                    );
                }
                Form::Comparison(..) | Form::Sum(_) | Form::Call(Bound::Symbolic(Symbolic::Logic(_), _))
                    if factor.mentions().iter().any(|name| self.scope.is_declared_value(name))
                        && !has_variable(&self.lowering().expr(factor)?) =>
                {
                    return Ok(Some(span));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn shared_item(&self, formula: &Formula) -> Result<Option<Misreading>> {
        let categories = self.lowering().categories(formula)?;
        let mut owners = FxHashMap::default();
        for category in &categories {
            for item in category.items.iter().filter_map(Operand::as_var) {
                let other = owners.insert(item, category);
                if other.is_some_and(|other| other.title != category.title || other.items != category.items) {
                    return Ok(Some(Misreading::SharedItem { item: self.printer().plain_name(item) }));
                }
            }
        }
        Ok(None)
    }

    /// Finds `q1` beside `q[1]`.
    fn twins(&self, vars: &[Var]) -> Option<Misreading> {
        if !vars.iter().any(|var| matches!(var, Var::Named(_))) {
            return None;
        }
        vars.iter().find_map(|var| {
            let Var::Indexed(indexed) = var else { return None };
            let plain = indexed.indices.iter().fold(indexed.name.to_string(), |name, i| format!("{name}{i}"));
            has_named(vars, &plain)
                .then(|| Misreading::Twins { plain, indexed: self.printer().variable(var).text() })
        })
    }

    /// Finds `TO` in arithmetic beside `T` and `O`, or a scale that does not fit the values.
    fn odd_part(&self, expr: &Expr, vars: &[Var], domain: &Domain) -> Option<Misreading> {
        let mut found = None;
        expr.walk(&mut |part| match part.node() {
            _ if found.is_some() => {}
            Node::Quantity(Quantity::Value(Var::Named(name)))
                if !is_short(name)
                    && name.split_inclusive(|_| true).all(|letter| has_named(vars, letter)) =>
            {
                found = Some(Misreading::Word(excerpt(name).into()));
            }
            Node::Sum(_) if let Some((scale, _)) = part.node().as_reading() => {
                let length = scale.numbers.len();
                if domain.size().is_some_and(|k| k != length.into()) && self.scope.is_scale(&scale.name) {
                    found =
                        Some(Misreading::ScaleOfOtherLength { name: excerpt(&scale.name).into(), length });
                }
            }
            _ => {}
        });
        found
    }
}

fn has_named(sorted: &[Var], name: &str) -> bool {
    sorted.binary_search(&Var::named(name)).is_ok()
}

fn has_variable(expr: &Expr) -> bool {
    match expr.node() {
        Node::Delta(..) | Node::Quantity(Quantity::Value(_)) => true,
        Node::Distinct(operands) | Node::Relation(_, operands) => {
            operands.iter().any(|operand| matches!(operand, Operand::Var(_)))
        }
        _ => !expr.is_arithmetic() && expr.node().children().any(has_variable),
    }
}
