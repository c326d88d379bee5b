//! Conditions that read as on paper, but are about other things here.

use rustc_hash::FxHashSet;

use super::evaluation::Evaluation;
use super::names::Formula;
use super::warning::Slip;
use crate::algebra::{Comparison, Expr, Node, Quantity, Var};
use crate::notation::excerpt;
use crate::syntax::{Clause, Form, Lexeme, Span, is_list};

impl Evaluation<'_> {
    /// Warns of `A or B`, which is a product with a variable `or`, or with `Or(B)`.
    pub fn check_connectives(&mut self, clause: &Clause) {
        for (at, around) in clause.tokens.windows(3).enumerate() {
            let [(before, _), (Lexeme::Name, span), (after, next)] = *around else { continue };
            let word = self.text(span);
            let Some(function) =
                ["And", "Or", "Xor"].into_iter().find(|name| name.eq_ignore_ascii_case(word))
            else {
                continue;
            };
            let is_operand = |lexeme: Lexeme| lexeme.is_name() || lexeme == Lexeme::Int;
            let is_called = after == Lexeme::Open
                && ((word == function && span.end == next.start)
                    || is_list(&clause.tokens[at + 3..]) != Some(false));
            // After a name, `OR` may be Oregon.
            if (before.closes() || (is_operand(before) && word.starts_with(char::is_lowercase)))
                && (is_operand(after) || matches!(after, Lexeme::Open | Lexeme::Delta))
                && !is_called
                && !crate::notation::is_keyword(self.text(around[0].1))
                && self.scope.get(word).is_none()
            {
                self.slip(Slip::InfixLogic { word: word.into(), function }, span);
            }
        }
    }

    /// What is odd about k in a comparison.
    pub(super) fn k_slip(&self, comparison: &Formula) -> Option<Slip> {
        let Form::Comparison(first, rest) = &comparison.form else { return None };
        if let [(Comparison::Equal | Comparison::Unequal, second)] = &rest[..]
            && let (Form::K, Form::Int(n)) | (Form::Int(n), Form::K) = (&first.form, &second.form)
        {
            return self.scope.domain().size().map(|_| Slip::KIsNoNumber(excerpt(&n.to_string()).into()));
        }
        // After j, a k is nearly always the next unknown.
        let (mut has_j, mut has_k) = (false, false);
        comparison.walk(&mut |part| match &part.form {
            Form::Name(name) => has_j |= &**name == "j" && self.scope.get(name).is_none(),
            form => has_k |= matches!(form, Form::K),
        });
        (has_j && has_k).then_some(Slip::KAsUnknown)
    }

    /// `Pets[Bob]`, as if a category were a scale.
    pub(super) fn index_slip(&self, name: &Formula) -> Option<Slip> {
        let definition = self.scope.get(name.as_name()?)?;
        (definition.is_category() && !definition.is_scale())
            .then(|| Slip::IndexedCategory(excerpt(&definition.name).into()))
    }

    /// Warns of a variable that looks like another, or like some others side by side. `vars` are sorted.
    pub(super) fn check_variables(&mut self, expr: &Expr, vars: &[Var], span: Span) {
        let has = |name: &str| vars.binary_search(&Var::named(name)).is_ok();
        if !vars.iter().any(|var| matches!(var, Var::Named(_))) {
            return;
        }
        let twin = vars.iter().find_map(|var| {
            let Var::Indexed(indexed) = var else { return None };
            let plain = indexed.indices.iter().fold(indexed.name.to_string(), |name, i| format!("{name}{i}"));
            has(&plain).then(|| Slip::Twins { plain, indexed: self.printer().variable(var).text() })
        });
        let (mut word, mut seen) = (None, FxHashSet::default());
        expr.walk(&mut |part| {
            if let Node::Quantity(Quantity::Value(Var::Named(name))) = part.node()
                && word.is_none()
                && seen.insert(name)
                && name.chars().count() > 1
                && name.split_inclusive(|_| true).all(has)
            {
                word = Some(Slip::Word(excerpt(name).into()));
            }
        });
        twin.into_iter().chain(word).for_each(|slip| self.slip(slip, span));
    }
}
