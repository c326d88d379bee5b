//! Defines a name or a function.

use std::sync::Arc;

use super::errors::{At, ErrorKind, Result};
use super::evaluator::Evaluator;
use super::frame::Frame;
use super::scope::{Definition, Formula, Lambda, Resolved};
use super::value::{Name, Value};
use crate::document::Outcome;
use crate::notation::{excerpt, listing, sigma_number};
use crate::syntax::{self, Call, Form, Span, Spanned, Syntax};

impl Evaluator<'_> {
    pub(super) fn check_definable(&self, name: &Spanned) -> Result<()> {
        let is_quoted = self.text(name.span).starts_with('`');
        let meaning = match &*name.text {
            "k" => "the number of values",
            "_" => "the last result",
            text if !is_quoted && sigma_number(text).is_some() => "a variable",
            _ => return Ok(()),
        };
        Err(ErrorKind::Reserved(name.text.clone(), meaning).at(name.span))
    }

    pub(super) fn define(&mut self, name: &Spanned, written: &Syntax, comment: Option<&str>) -> Result<()> {
        self.check_definable(name)?;
        let body = self.formula(written)?;
        self.refuse_clue_of_values(&body)?;
        let uses_itself = body.uses(&name.text);
        let earlier = self.scope.get(&name.text).filter(|_| uses_itself).cloned();
        if earlier.as_ref().is_some_and(|earlier| earlier.is_symbol()) {
            let problem = "a symbol cannot be defined by itself";
            return Err(
                ErrorKind::Usage { problem, usage: "At(P, v, v + 1)  to substitute for it" }.at(written.span)
            );
        }
        let definition = self.definition(&name.text, body, earlier, written.span, comment)?;
        let value = self.body_of(&definition, Frame::default())?;
        if uses_itself && definition.earlier.is_none() {
            return Err(ErrorKind::Cycle(vec![name.text.clone(); 2]).at(written.span));
        }
        if let (Value::Expression(expression), None) = (&value, definition.body.as_constant()) {
            for part in expression.unnamed_parts() {
                self.check_values(&part, self.scope.domain(), written.span);
            }
        }
        if value.is_condition() {
            self.check_ranges(&name.text);
        }
        self.done.value = Some((name.text.clone(), value));
        self.install(definition);
        Ok(())
    }

    /// Defines a name by a formula of values alone. The statement's text has that at `span`, and is not read.
    pub(super) fn define_as(&mut self, name: &Name, body: Formula, span: Span) -> Result<()> {
        let definition = self.definition(name, body, None, span, None)?;
        let value = self.body_of(&definition, Frame::default())?;
        self.done.value = Some((name.clone(), value));
        self.install(definition);
        Ok(())
    }

    pub(super) fn define_function(
        &mut self,
        name: &Spanned,
        parameters: &[Name],
        written: &Syntax,
        comment: Option<&str>,
    ) -> Result<()> {
        self.check_definable(name)?;
        self.refuse_equation(name, parameters, written)?;
        self.check_body(&name.text, written)?;
        let text = self.text(self.span);
        let mut reads_last = false;
        written.visit(&mut |part| reads_last |= matches!(part.form, Form::Call(Call::LastResult)));
        let last_result = self.state.last_result.clone().filter(|_| reads_last);
        let with_role = |word: Name| self.lexicon.role(&word).map(|role| (word, role));
        let words = syntax::names(text).filter_map(with_role).collect();
        let function = Lambda::read(self.library, text, words, last_result, self.budget);
        self.budget.check().at(self.span)?;
        let misuse = ErrorKind::Usage { problem: "this is no function", usage: "F(n) = n^2" };
        let function =
            function.filter(|function| function.body.is_ok()).ok_or_else(|| misuse.at(name.span))?;
        let body = Formula { form: Form::Call(Resolved::Function(function.into())), span: written.span };
        let definition = self.definition(&name.text, body, None, written.span, comment)?;
        self.install(definition);
        Ok(())
    }

    /// Makes a definition, unless it would come back to its own name. Functions may call one another.
    fn definition(
        &self,
        name: &Name,
        body: Formula,
        earlier: Option<Arc<Definition>>,
        span: Span,
        comment: Option<&str>,
    ) -> Result<Arc<Definition>> {
        let definition = Definition {
            name: name.clone(),
            body,
            earlier,
            source: self.text(span).into(),
            description: comment.map(Arc::from).or_else(|| self.state.caption.clone()),
            serial: self.scope.next_serial(),
        };
        let is_recursion = |chain: &[Name]| {
            definition.function().is_some()
                && chain.iter().all(|link| link == name || self.scope.function(link).is_some())
        };
        match self.scope.cycle(name, &definition.body) {
            Some(chain) if !is_recursion(&chain) => Err(ErrorKind::Cycle(chain).at(span)),
            _ => Ok(definition.into()),
        }
    }

    fn install(&mut self, definition: Arc<Definition>) {
        let name = definition.name.clone();
        self.check_readers(std::slice::from_ref(&definition));
        if definition.function().is_some()
            || self.done.value.as_ref().is_some_and(|(_, value)| value.is_scale())
        {
            self.check_callers(&name);
        }
        if self.world.is_interactive() && self.scope.get(&name).is_some_and(|old| !old.is_symbol()) {
            let followers = self.scope.followers(&name);
            let verb = if followers.len() == 1 { "follows" } else { "follow" };
            if !followers.is_empty() {
                self.say(Outcome::message(format!(
                    "{} {verb} the new {}.",
                    listing(&followers),
                    excerpt(&name)
                )));
            }
        }
        self.change(vec![(name, Some(definition))], None);
    }
}
