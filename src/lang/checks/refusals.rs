//! Finds what would run to a value that was not meant, and refuses it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::{Domain, Expr, Node, Operand, Quantity, Var};
use crate::lang::errors::{ErrorKind, EvalError, Misreading, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::scope::{Formula, Resolved};
use crate::lang::signature::{Kind, Takes};
use crate::lang::value::{Expression, Name, Notes, Value};
use crate::notation::{excerpt, is_short};
use crate::syntax::{Form, Span, Spanned, Syntax};

fn refusal(misreading: Misreading, span: Span) -> EvalError {
    ErrorKind::Misread(misreading).at(span)
}

/// These are the places where a formula uses `k` in each of its two meanings.
#[derive(Default)]
struct UsesOfK {
    as_variable: Option<Span>,
    as_number: Option<Span>,
}

impl Evaluator<'_> {
    /// Refuses `Chromatic(G) = k (k - 1)`, which would hide a function with one that ignores its argument.
    pub(in crate::lang) fn refuse_equation(
        &self,
        name: &Spanned,
        parameters: &[Name],
        body: &Syntax,
    ) -> Result<()> {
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
        let mut checked = Ok(());
        formula.walk(&mut |part| {
            if checked.is_ok() {
                checked = self.refuse_part(part);
            }
        });
        checked?;
        self.refuse_k_both_ways(formula)
    }

    /// Refuses one expression that has `k` as a variable and as a number.
    fn refuse_k_both_ways(&self, formula: &Formula) -> Result<()> {
        let mut uses = UsesOfK::default();
        self.note_k(formula, &mut uses)?;
        match uses.as_variable.and(uses.as_number) {
            Some(span) => Err(refusal(Misreading::KBothWays, span)),
            None => Ok(()),
        }
    }

    fn refuse_part(&self, part: &Formula) -> Result<()> {
        match &part.form {
            Form::Comparison(..) if self.has_j_and_k(part) => Err(refusal(Misreading::KBesideJ, part.span)),
            Form::Product(factors) => {
                if let Some(call) = factors.windows(2).find(|pair| self.reads_as_scale(&pair[0], &pair[1])) {
                    let name = excerpt(self.text(call[0].span)).into();
                    return Err(refusal(Misreading::NotAScale(name), part.span));
                }
                factors.iter().try_for_each(|factor| self.refuse_clue_of_values(factor))
            }
            _ => Ok(()),
        }
    }

    fn note_k(&self, part: &Formula, uses: &mut UsesOfK) -> Result<()> {
        let is_k = |operand: &&Formula| match &operand.form {
            Form::Name(name) => &**name == "k" && !self.is_quoted(operand),
            form => matches!(form, Form::K),
        };
        let operands = match &part.form {
            Form::Delta(operands) => Some(&operands[..]),
            _ => self.operands_of(part),
        };
        if let Some(k) = operands.and_then(|operands| operands.iter().find(is_k)) {
            uses.as_variable.get_or_insert(k.span);
        }
        let mut parts = Vec::new();
        match &part.form {
            Form::Call(Resolved::Builtin(id, arguments)) if self.library.row(*id).kind != Kind::Symbolic => {
                // Each argument is an expression by itself.
                return arguments.iter().try_for_each(|argument| self.refuse_k_both_ways(argument));
            }
            Form::Call(Resolved::Builtin(id, _))
                if self.library.row(*id).signature.takes == Takes::WalksOrFile => {}
            Form::Call(call) => parts.extend(call.arguments()),
            Form::Delta(_) | Form::Braces(_) => {}
            _ => part.for_each_part(|inner| parts.push(inner)),
        }
        if !matches!(part.form, Form::Call(_))
            && let Some(k) = parts.iter().find(|inner| matches!(inner.form, Form::K))
        {
            uses.as_number.get_or_insert(k.span);
        }
        parts.into_iter().try_for_each(|inner| self.note_k(inner, uses))
    }

    fn has_j_and_k(&self, comparison: &Formula) -> bool {
        let mut parts = Vec::new();
        self.compared_parts(comparison, &mut parts);
        let is_j = |part: &&Formula| {
            part.as_name().is_some_and(|name| &**name == "j" && self.scope.get(name).is_none())
                && !self.is_quoted(part)
        };
        parts.iter().any(is_j) && parts.iter().any(|part| matches!(part.form, Form::K))
    }

    /// Tells whether two factors are `Months(cat)`: an expression's name, and then one item or value in brackets.
    fn reads_as_scale(&self, name: &Formula, item: &Formula) -> bool {
        let is_item = match &item.form {
            Form::Name(name) => {
                self.scope.is_declared_value(name)
                    || matches!(self.lexicon.value(name), None | Some(Value::Variable(_)))
            }
            Form::Sigma(_) | Form::Indexed(..) => true,
            Form::Local(_) | Form::Int(_) => false,
            _ => return false,
        };
        let between = self.source.text().get(name.span.end..item.span.start).unwrap_or("*");
        if !between.trim().is_empty() || !self.text(item.span).starts_with('(') {
            return false;
        }
        let Some(name) = name.as_name() else { return false };
        match self.lexicon.category(name) {
            Some(_) => is_item || item.as_name().is_none(),
            None => is_item && self.lexicon.value(name).is_some_and(|value| value.is_condition()),
        }
    }

    /// Refuses `Ada < Ben` as a factor or a definition: it compares declared values alone, and so says nothing.
    pub(in crate::lang) fn refuse_clue_of_values(&self, clue: &Formula) -> Result<()> {
        let Form::Comparison(..) = clue.form else { return Ok(()) };
        let mut parts = Vec::new();
        self.compared_parts(clue, &mut parts);
        let is_value =
            |part: &&Formula| part.as_name().is_some_and(|name| self.scope.is_declared_value(name));
        let is_constant = |part: &&Formula| is_value(part) || matches!(part.form, Form::Int(_));
        if parts.iter().any(is_value) && parts.iter().all(is_constant) {
            return Err(refusal(Misreading::OnlyValues, clue.span));
        }
        Ok(())
    }

    /// Looks at what is about to be summed, counted or solved. `vars` are sorted.
    pub(in crate::lang) fn refuse_problem(
        &self,
        expression: &Expression,
        vars: &[Var],
        domain: &Domain,
        span: Span,
    ) -> Result<()> {
        let notes = expression.notes();
        let expr = expression.expr();
        let found = self
            .value_as_clue(expression, &expr, vars)
            .or_else(|| self.shared_item(&notes))
            .or_else(|| scale_of_other_length(&notes, domain))
            .or_else(|| self.twins(vars))
            .or_else(|| word_of_letters(&expr, vars));
        found.map_or(Ok(()), |misreading| Err(refusal(misreading, span)))
    }

    /// Finds a declared value among the clues, as in `Ages Bob`.
    fn value_as_clue(&self, expression: &Expression, expr: &Expr, vars: &[Var]) -> Option<Misreading> {
        let has_names = !self.scope.declaration().names.is_empty();
        if !has_names || vars.is_empty() || !expr.factors().iter().any(Expr::is_arithmetic) {
            return None;
        }
        let mut names = expression.clues().into_iter().filter_map(|clue| clue.name);
        names.any(|name| self.scope.is_declared_value(&name)).then_some(Misreading::OnlyValues)
    }

    fn shared_item(&self, notes: &Notes) -> Option<Misreading> {
        let mut owners = FxHashMap::default();
        for category in &notes.categories {
            for item in category.items.iter().filter_map(Operand::as_var) {
                let other = owners.insert(item, category);
                if other.is_some_and(|other| other.title != category.title || other.items != category.items) {
                    return Some(Misreading::SharedItem { item: self.printer().plain_name(item) });
                }
            }
        }
        None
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
}

fn scale_of_other_length(notes: &Notes, domain: &Domain) -> Option<Misreading> {
    let k = domain.size()?;
    let mut scales = notes.categories.iter().filter_map(|category| category.scale.as_ref());
    let scale = scales.find(|scale| k != scale.numbers.len().into())?;
    Some(Misreading::ScaleOfOtherLength { name: excerpt(&scale.name).into(), length: scale.numbers.len() })
}

/// Finds `TO` in arithmetic beside `T` and `O`.
fn word_of_letters(expr: &Expr, vars: &[Var]) -> Option<Misreading> {
    let is_word =
        |name: &str| !is_short(name) && name.split_inclusive(|_| true).all(|letter| has_named(vars, letter));
    if !vars.iter().any(|var| matches!(var, Var::Named(name) if is_word(name))) {
        return None;
    }
    let mut found = None;
    expr.walk(&mut |part| {
        if let Node::Quantity(Quantity::Value(Var::Named(name))) = part.node()
            && is_word(name)
        {
            found.get_or_insert(Misreading::Word(excerpt(name).into()));
        }
    });
    found
}

fn has_named(sorted: &[Var], name: &str) -> bool {
    sorted.binary_search(&Var::named(name)).is_ok()
}
