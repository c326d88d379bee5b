//! Writes definitions and computed results as input that ekd accepts.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::algebra::Var;
use crate::budget::{Budget, Stop, with_stack};
use crate::builtins::LIBRARY;
use crate::document::math::Summand;
use crate::document::{Bare, Diagnostic, Math, Naming, Printer, Stripped};
use crate::lang::{
    Bound, Clue, Computed, Definition, Done, Formula, Lambda, Name, Nowhere, Presentation, State, World,
    evaluate,
};
use crate::notation::quote_if_needed;
use crate::session::mentions::mentions_last_result;
use crate::session::shape::{definitions, have_same_shape, results_in};
use crate::syntax::{Call, Form, Reader, Syntax, Transcriber, lexemes};

/// What may be spent on trying a statement out, apart from what its length needs.
const STEPS_FOR_A_TRIAL: u64 = 500_000;
const STEPS_FOR_A_BYTE: u64 = 200;
/// Well within the brackets that input may nest, which a result can exceed once names are unfolded in it.
const DEEPEST_WRITTEN: u32 = 400;

pub struct InputWriter<'a> {
    pub budget: &'a Budget,
    /// The names that the session ever defines, and those of the pieces.
    taken: FxHashSet<Name>,
    /// Definitions of the pieces that lay too deep, which must go before the statement in hand.
    pub pieces: Vec<String>,
}

impl<'a> InputWriter<'a> {
    pub fn new(taken: FxHashSet<Name>, budget: &'a Budget) -> Self {
        Self { budget, taken, pieces: Vec::new() }
    }

    /// Returns a statement that makes this very definition after `state`, if there is one.
    /// It keeps the typed body where that still gives the same.
    pub fn defined(&mut self, definition: &Definition, state: &State) -> Option<String> {
        self.as_typed(definition, state).or_else(|| self.transcribed(definition, state))
    }

    /// Returns the definition as it was typed, if that gives the same after `state`.
    pub fn as_typed(&self, definition: &Definition, state: &State) -> Option<String> {
        let typed = described(definition, &definition.source);
        if mentions_last_result(&definition.source) {
            return None;
        }
        let done = self.trial(&typed, state, &mut Nowhere)?.ok()?;
        let [made] = definitions(done.effect.as_ref())[..] else { return None };
        let mut results = results_in(made).into_iter().zip(results_in(definition));
        let is_same = have_same_shape(made, definition)
            && results.all(|(ours, theirs)| ours.expr == theirs.expr && ours.vars == theirs.vars);
        is_same.then_some(typed)
    }

    /// Returns a definition of each named clue of a result, and the product of all its clues.
    pub fn clues(&mut self, clues: &[Clue]) -> (Vec<String>, String) {
        let mut statements = Vec::new();
        let mut factors = Vec::new();
        for clue in clues {
            let value = Computed::new(clue.expr.clone(), clue.expr.variables());
            let value = self.written(&value, &self.hiding(&value.vars));
            let value = self.shallow(&value, 0).text();
            match &clue.name {
                Some(name) => {
                    let name = quote_if_needed(name);
                    statements.push(format!("{name} = {value}{}", comment(clue.description.as_deref())));
                    factors.push(name.into_owned());
                }
                None => factors.push(format!("({value})")),
            }
        }
        (statements, factors.join(" * "))
    }

    /// Returns the definition as it was read, in today's notation, unless that is refused.
    fn transcribed(&mut self, definition: &Definition, state: &State) -> Option<String> {
        let body = match definition.function() {
            Some(function) if function.refusal.is_some() => return None,
            Some(function) => self.formula(&function.body, state, true),
            None => self.formula(&definition.body, state, false),
        };
        let pieces = self.pieces.len();
        let statement = described(definition, &self.shallow(&body, 0).text());
        let is_accepted = self.pieces.len() > pieces
            || !matches!(self.trial(&statement, state, &mut Nowhere), Some(Err(_)));
        is_accepted.then_some(statement)
    }

    /// Returns a definition of the name as the value that it has in `state`, with no other name in it.
    pub fn defined_as_value(
        &mut self,
        definition: &Definition,
        state: &State,
        before: &State,
    ) -> Option<String> {
        let value =
            run_alone(&quote_if_needed(&definition.name), state, &mut Nowhere, self.budget).ok()?.result?;
        let body = self.frozen(&value, before, false);
        Some(described(definition, &self.shallow(&body, 0).text()))
    }

    /// Returns a function's body, with what `_` stood for in its place.
    pub fn with_result(&mut self, body: &str, function: &Lambda) -> String {
        let Some(result) = &function.last_result else { return body.into() };
        let result = self.written(result, &self.hiding(&result.vars));
        let result = self.shallow(&result, 0).text();
        let (mut written, mut from) = (String::new(), 0);
        for (_, word) in lexemes(body, 0).filter(|(_, word)| mentions_last_result(&body[word.range()])) {
            if !body[..word.start].ends_with('δ') {
                written += &format!("{}({result})", &body[from..word.start]);
                from = word.end;
            }
        }
        written + &body[from..]
    }

    /// Returns a statement that shows the result.
    pub fn shown(&mut self, result: &Computed, state: &State) -> String {
        let math = match result.presentation {
            Presentation::Plain | Presentation::ValidFrom(_) => {
                self.written(result, &Stripped(state.scope()))
            }
            _ => self.frozen(result, state, false),
        };
        self.shallow(&math, 0).text()
    }

    /// Returns a call that computes the result, so that no later definition changes it.
    /// One that `is_for_later` is worked out when other names may be in force.
    pub fn frozen(&self, result: &Computed, state: &State, is_for_later: bool) -> Math {
        let stripped = Stripped(state.scope());
        let hidden = self.hiding(&result.vars);
        let naming: &dyn Naming = if is_for_later { &hidden } else { &stripped };
        let printer = Printer { naming, budget: self.budget };
        let whole = self.written(result, naming);
        let call = |function| Math::call(&printer.function(function), vec![whole.clone()]);
        match result.presentation {
            Presentation::Factored => return call("Factor"),
            Presentation::Bare => return call("GetExpression"),
            _ if result.vars.is_empty() => return call("GetExpression"),
            _ => {}
        }
        // `GetExpression` always gives the value, but shows σ's and numbers for the user's names.
        let wanted = self.written(result, &Bare).text();
        let gives_it = |candidate: &Math| match self.trial(&candidate.text(), state, &mut Nowhere) {
            Some(Ok(Done { result: Some(given), .. })) => self.written(&given, &Bare).text() == wanted,
            _ => false,
        };
        let mut candidates = as_walks(result, printer).into_iter().chain([call("Expand"), call("Simplify")]);
        candidates.find(gives_it).unwrap_or_else(|| call("GetExpression"))
    }

    fn hiding<'b>(&'b self, vars: &'b [Var]) -> AllHidden<'b> {
        AllHidden { taken: &self.taken, vars }
    }

    /// Returns a spelling of one of ekd's functions that no definition hides.
    pub fn function(&self, usual: &str) -> Arc<str> {
        Printer { naming: &self.hiding(&[]), budget: self.budget }.function(usual)
    }

    /// Runs a statement without applying it. Returns `None` where it takes too long to tell.
    pub fn trial(
        &self,
        statement: &str,
        state: &State,
        world: &mut dyn World,
    ) -> Option<Result<Done, Diagnostic>> {
        let budget = self.budget.allowing(STEPS_FOR_A_TRIAL + STEPS_FOR_A_BYTE * statement.len() as u64);
        match run_alone(statement, state, world, &budget) {
            Err(error) if error.message.contains(&Stop::OutOfSteps.to_string()) => None,
            ran => Some(ran),
        }
    }

    /// Returns a body, with each result in place of the call that computed it.
    fn formula(&self, body: &Formula, state: &State, is_function: bool) -> Math {
        Transcriber::PLAIN.tree(body, &|_, call| self.call(call, state, is_function))
    }

    fn call(&self, call: &Bound, state: &State, is_function: bool) -> Math {
        let called = |name: &str, arguments| {
            Transcriber::PLAIN.call(name, arguments, &|_, call| self.call(call, state, is_function))
        };
        match call {
            Bound::Computed(result) if is_function => {
                Math::Bracketed(self.written(result, &self.hiding(&result.vars)).into())
            }
            Bound::Computed(result) => self.frozen(result, state, false),
            Bound::Symbolic(function, arguments) => {
                called(&self.function(LIBRARY.symbolic_name(*function)), arguments)
            }
            Bound::Call(name, arguments) => called(&quote_if_needed(name), arguments),
            Bound::Variable(var) => {
                vertex(var, Printer { naming: &self.hiding(std::slice::from_ref(var)), budget: self.budget })
            }
            Bound::Function(function) => self.formula(&function.body, state, true),
            Bound::Postponed(postponed) => {
                let form = Form::Call(Call::Function(postponed.call.clone().into()));
                Transcriber::PLAIN.syntax(&Syntax { form, span: postponed.call.name.span })
            }
        }
    }

    /// Returns the result with all its variables. A budget that runs out here fails the export later.
    fn written(&self, result: &Computed, naming: &dyn Naming) -> Math {
        let printer = Printer { naming, budget: self.budget };
        printer.math(&result.with_lone_variables()).unwrap_or(Math::integer(0))
    }

    /// The same formula inside `level` brackets, with a name for each piece of it that would lie too deep.
    fn shallow(&mut self, math: &Math, level: u32) -> Math {
        if level >= DEEPEST_WRITTEN && matches!(math, Math::Bracketed(_) | Math::Call(_)) {
            return self.piece(math);
        }
        let mut part = |part: &Math, brackets: u32| with_stack(|| self.shallow(part, level + brackets));
        match math {
            Math::Sum(terms) => Math::Sum(
                terms.iter().map(|term| Summand { math: part(&term.math, 0), ..term.clone() }).collect(),
            ),
            Math::Product(factors) => Math::Product(factors.iter().map(|factor| part(factor, 0)).collect()),
            Math::Power(pair) => Math::power(part(&pair[0], 0), pair[1].clone()),
            Math::Bracketed(inner) => Math::Bracketed(Arc::new(part(inner, 1))),
            Math::Call(call) => {
                Math::call(&call.function, call.arguments.iter().map(|inner| part(inner, 1)).collect())
            }
            _ => math.clone(),
        }
    }

    /// Defines the formula under a new name, and returns that.
    fn piece(&mut self, math: &Math) -> Math {
        let body = self.shallow(math, 0);
        let mut names = (self.taken.len()..).map(|n| format!("DeepPiece{n}"));
        let name = names.find(|name| self.taken.insert(name.as_str().into())).unwrap_or_default();
        self.pieces.push(format!("{name} = {body}  // Part of a result that is too deep to write whole."));
        Math::name(&name)
    }
}

/// Writes each named variable as `Free(b)`, which no later definition and no parameter can hide.
/// It avoids the spellings of functions that the session ever defines.
struct AllHidden<'a> {
    taken: &'a FxHashSet<Name>,
    /// In order. Any other name is that of a value.
    vars: &'a [Var],
}

impl Naming for AllHidden<'_> {
    fn variable(&self, _: &Var) -> Option<&str> {
        None
    }

    fn value(&self, _: i64) -> Option<&str> {
        None
    }

    fn hides(&self, function: &str) -> bool {
        self.taken.contains(function)
    }

    fn hides_variable(&self, var: &Var, _: &Budget) -> bool {
        !matches!(var, Var::Sigma(_)) && self.vars.binary_search(var).is_ok()
    }
}

/// Returns the statement that gives a definition this body, with its description.
pub fn described(definition: &Definition, body: &str) -> String {
    definition.statement(body) + &comment(definition.description.as_deref())
}

fn comment(description: Option<&str>) -> String {
    match description {
        Some(text) if text.contains('\n') => format!("  /* {} */", text.replace("*/", "* /")),
        Some(text) => format!("  // {text}"),
        None => String::new(),
    }
}

/// Runs a text that must be one statement, without applying it.
pub fn run_alone(
    text: &str,
    state: &State,
    world: &mut dyn World,
    budget: &Budget,
) -> Result<Done, Diagnostic> {
    let mut reader = Reader::whole(text);
    let words = LIBRARY.with(state.scope());
    match (reader.next(&words), reader.next(&words)) {
        (Some(clause), None) => evaluate(&LIBRARY, &clause, reader.source(), state, budget, world).1,
        _ => Err(Diagnostic::new("this is not one statement")),
    }
}

fn vertex(var: &Var, printer: Printer) -> Math {
    match printer.naming.hides_variable(var, printer.budget) {
        true => Math::call(&printer.function("Free"), vec![printer.variable(var)]),
        false => printer.variable(var),
    }
}

/// Returns `Graph(c, a-b)`, where the result is a product of edges.
fn as_walks(result: &Computed, printer: Printer) -> Option<Math> {
    let written = result.expr.variables();
    let lone = result.vars.iter().filter(|var| written.binary_search(var).is_err());
    let mut walks: Vec<Math> = lone.map(|var| vertex(var, printer)).collect();
    for factor in result.expr.factors().iter().filter(|_| !written.is_empty()) {
        let [from, to] = factor.as_edge()?.each_ref().map(|end| vertex(end, printer).text());
        walks.push(Math::Verbatim(format!("{from}-{to}").into()));
    }
    Some(Math::call(&printer.function("Graph"), walks))
}
