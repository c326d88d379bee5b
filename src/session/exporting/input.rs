//! Writes definitions and computed results as input that ekd accepts.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::{self, Domain, Expr, Var};
use crate::budget::{Budget, Stop, with_stack};
use crate::builtins::LIBRARY;
use crate::derive;
use crate::document::math::Summand;
use crate::document::{Diagnostic, Math, Naming, Printer, Stripped};
use crate::graph::{self, Graph, GraphFactors};
use crate::lang::{
    Brackets, Clue, Constant, Definition, Done, Failure, Formula, Lexicon, Name, Nowhere, Resolved, State,
    Style, Subject, Value, World, evaluate, uses_last_result, value_math,
};
use crate::notation::{back_quoted, quote_if_needed};
use crate::session::definitions::{definitions, have_same_shape, results_in};
use crate::syntax::{Reader, Transcriber};

/// Trying a statement out may take this many steps, apart from what its length needs.
const STEPS_FOR_A_TRIAL: u64 = 500_000;
const STEPS_FOR_A_BYTE: u64 = 200;
/// This is well within the brackets that input may nest, which a result can exceed once names are unfolded in it.
const DEEPEST_WRITTEN: u32 = 400;

/// This says what stands for some calls in a function's body, by where the first argument of each starts.
pub type Replacements = FxHashMap<usize, String>;

pub struct InputWriter<'a> {
    pub budget: &'a Budget,
    /// These are the names that the session ever defines, and those of the pieces.
    taken: FxHashSet<Name>,
    /// These define the pieces that lay too deep, and must go before the statement in hand.
    pub pieces: Vec<String>,
}

impl<'a> InputWriter<'a> {
    pub fn new(taken: FxHashSet<Name>, budget: &'a Budget) -> Self {
        Self { budget, taken, pieces: Vec::new() }
    }

    /// Returns a statement that makes this very definition after `state`, if there is one.
    /// It keeps the typed body where that still gives the same.
    pub fn defined(&mut self, definition: &Definition, state: &State) -> Option<String> {
        self.as_typed(definition, state)
            .or_else(|| self.transcribed(definition, state, &Replacements::default()))
    }

    /// Returns the definition as it was typed, if that gives the same after `state`.
    pub fn as_typed(&self, definition: &Definition, state: &State) -> Option<String> {
        let typed = described(definition, &definition.source);
        if uses_last_result(&definition.source) {
            return None;
        }
        let done = self.trial(&typed, state, &mut Nowhere)?.ok()?;
        let [made] = definitions(done.effect.as_ref())[..] else { return None };
        let is_same = have_same_shape(made, definition)
            && results_in(made, self.budget) == results_in(definition, self.budget);
        is_same.then_some(typed)
    }

    /// Returns a definition of each named clue of a result, and the product of all its clues.
    pub fn clues(&mut self, clues: &[Clue]) -> (Vec<String>, String) {
        let mut statements = Vec::new();
        let mut factors = Vec::new();
        for clue in clues {
            let value = self.unhideable(&clue.expr.clone().into());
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
    pub fn transcribed(
        &mut self,
        definition: &Definition,
        state: &State,
        replacements: &Replacements,
    ) -> Option<String> {
        let is_symbol = |name: &Name| state.scope().get(name).is_some_and(|found| found.is_symbol());
        let lacks_symbol = |part: &Formula| {
            part.as_constant().is_some_and(|kept| !kept.free_names().symbols.iter().all(is_symbol))
        };
        if !definition.is_symbol() && definition.body.any(lacks_symbol) {
            return None;
        }
        let body = match definition.function() {
            Some(function) => self.formula(function.body.as_ref().ok()?, state, Some(replacements)),
            None => self.body(&definition.body, state),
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
        let lexicon = Lexicon { budget: Some(self.budget), ..LIBRARY.with(state.scope()) };
        let value = Constant::new(&lexicon.value(&definition.name)?).ok()?;
        let body = self.frozen(value.value(), before, false);
        Some(described(definition, &self.shallow(&body, 0).text()))
    }

    /// Returns a statement that shows the result.
    pub fn shown(&mut self, result: &Value, state: &State) -> String {
        let math = match result {
            Value::Expression(expression) if expression.style() != Style::Result => {
                self.frozen(result, state, false)
            }
            Value::Graph(_) | Value::List(_) => self.frozen(result, state, false),
            _ => self.written(result, &Stripped(&LIBRARY.with(state.scope()))),
        };
        self.shallow(&math, 0).text()
    }

    /// Returns a call that computes the result, so that no later definition changes it.
    /// One that `is_for_later` is worked out when other names may be in force.
    pub fn frozen(&self, result: &Value, state: &State, is_for_later: bool) -> Math {
        if let Value::List(list) = result {
            let is_alias = |name: &Name| state.scope().get(name).is_some_and(|found| found.alias().is_some());
            let item = |item: &Value| match item {
                Value::Number(n) => Math::integer(n),
                // Such a name may yet be a value, which `Free` would make a variable.
                Value::Undefined(name) if !is_for_later && (!self.taken.contains(name) || is_alias(name)) => {
                    Math::Name(name.clone())
                }
                other => self.frozen(other, state, is_for_later),
            };
            let items = list.items().iter().map(item).collect();
            return if list.brackets() == Brackets::Curly {
                Math::Braces(items)
            } else {
                Math::SquareBrackets(items)
            };
        }
        let Some((subject, style)) = self.subject(result).filter(|(subject, _)| !subject.expr.is_quantity())
        else {
            return self.unhideable(result);
        };
        let lexicon = LIBRARY.with(state.scope());
        let stripped = Stripped(&lexicon);
        let hidden = self.hiding(&subject.vars);
        let naming: &dyn Naming = if is_for_later { &hidden } else { &stripped };
        let printer = Printer { naming, budget: self.budget };
        let whole = self.written(result, naming);
        let call = |function| Math::call(&printer.function(function), vec![whole.clone()]);
        // `GetExpression` always gives the value, but shows σ's and numbers for the user's names.
        let leaves_alone = |function: fn(&Expr, &Domain, &Budget) -> algebra::Result<Expr>| {
            let budget = self.budget.allowing(STEPS_FOR_A_TRIAL);
            function(&subject.expr, state.scope().domain(), &budget).is_ok_and(|expr| expr == subject.expr)
        };
        let factors = GraphFactors::of(&subject.expr);
        match style {
            Style::Factored => call("Factor"),
            Style::Bare => call("GetExpression"),
            _ if subject.vars.is_empty() => call("GetExpression"),
            _ if let Value::Graph(graph) = result => as_walks(graph, printer),
            Style::Graph
                if factors.others.is_empty()
                    && let Ok(graph) = factors.graph(subject.vars.clone(), self.budget) =>
            {
                as_walks(&graph, printer)
            }
            _ if leaves_alone(graph::expanded) => call("Expand"),
            _ if leaves_alone(derive::simplify) => call("Simplify"),
            _ => call("GetExpression"),
        }
    }

    fn subject(&self, value: &Value) -> Option<(Subject, Style)> {
        let expression = value.to_expression(self.budget).ok()??;
        Some((expression.subject().ok()?, expression.style()))
    }

    /// Writes a value so that no definition and no parameter can hide its variables.
    fn unhideable(&self, value: &Value) -> Math {
        let mut vars = FxHashSet::default();
        value.gather_variables(&mut vars);
        let mut vars = Vec::from_iter(vars);
        vars.sort_unstable();
        self.written(value, &self.hiding(&vars))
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
    ) -> Option<Result<Done, Failure>> {
        let budget = self.budget.allowing(STEPS_FOR_A_TRIAL + STEPS_FOR_A_BYTE * statement.len() as u64);
        match run_alone(statement, state, world, &budget) {
            Err(Failure { stop: Some(Stop::OutOfSteps), .. }) => None,
            ran => Some(ran),
        }
    }

    /// Returns the body of a definition that is no function, as it would be typed after `state`.
    pub fn body(&self, body: &Formula, state: &State) -> Math {
        self.formula(body, state, None)
    }

    /// Returns a body, with each result in place of the call that computed it. Only a function has replacements.
    fn formula(&self, body: &Formula, state: &State, replacements: Option<&Replacements>) -> Math {
        Transcriber::PLAIN.tree(body, &|_, call| self.call(call, state, replacements))
    }

    fn call(&self, call: &Resolved, state: &State, replacements: Option<&Replacements>) -> Math {
        let inner = &|_: &Transcriber, call: &Resolved| self.call(call, state, replacements);
        match call {
            Resolved::Constant(kept) if replacements.is_some() && kept.value().as_variable().is_none() => {
                Math::Bracketed(self.unhideable(kept.value()).into())
            }
            Resolved::Constant(kept) => self.frozen(kept.value(), state, false),
            Resolved::Builtin(_, arguments)
                if let Some(first) = arguments.first()
                    && let Some(text) = replacements.and_then(|all| all.get(&first.span.start)) =>
            {
                Math::Verbatim(text.as_str().into())
            }
            Resolved::Builtin(id, arguments) => {
                Transcriber::PLAIN.call(&self.function(LIBRARY.row(*id).name), arguments, inner)
            }
            Resolved::User(name, arguments) => {
                Transcriber::PLAIN.call(&quote_if_needed(name), arguments, inner)
            }
            Resolved::Touching(pair) => Transcriber::PLAIN.touching(pair, inner),
            Resolved::Function(function) => Math::Name(function.name.clone()),
        }
    }

    /// Returns the result with all its variables. A budget that runs out here fails the export later.
    fn written(&self, result: &Value, naming: &dyn Naming) -> Math {
        let printer = Printer { naming, budget: self.budget };
        let math = match self.subject(result) {
            Some((subject, _)) => printer.math(&subject.with_lone_variables()),
            None => value_math(result, printer),
        };
        math.unwrap_or(Math::integer(0))
    }

    /// Returns the same formula inside `level` brackets, with a name for each piece of it that would lie too deep.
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

/// This naming writes each named variable as `Free(b)`, which no later definition and no parameter can hide.
/// It avoids the spellings of functions that the session ever defines.
struct AllHidden<'a> {
    taken: &'a FxHashSet<Name>,
    /// The variables are in order. Any other name is that of a value.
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

    fn hides_variable(&self, var: &Var) -> bool {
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
pub fn run_alone(text: &str, state: &State, world: &mut dyn World, budget: &Budget) -> Result<Done, Failure> {
    let mut reader = Reader::whole(text);
    let words = LIBRARY.with(state.scope());
    match (reader.next(&words), reader.next(&words)) {
        (Some(clause), None) => evaluate(&LIBRARY, &clause, reader.source(), state, budget, world).1,
        _ => Err(Failure { diagnostic: Diagnostic::new("this is not one statement").into(), stop: None }),
    }
}

/// Returns `Graph(c, a-b)`.
fn as_walks(graph: &Graph, printer: Printer) -> Math {
    let joined: FxHashSet<&usize> = graph.edges.iter().flatten().collect();
    let lone = graph.vertices.iter().enumerate().filter(|(place, _)| !joined.contains(place));
    let mut walks: Vec<Math> = lone.map(|(_, vertex)| printer.listed_variable(vertex)).collect();
    // The last vertex of a graph with no edges could be taken for the name of a graph or for an edge.
    if let (true, Some(Math::Name(name))) = (graph.edges.is_empty(), walks.last().cloned()) {
        walks.pop();
        walks.push(Math::Verbatim(back_quoted(&name).into()));
    }
    for &edge in &graph.edges {
        let [from, to] = graph.ends(edge).map(|end| printer.listed_variable(end).text());
        walks.push(Math::Verbatim(format!("{from}-{to}").into()));
    }
    let mut arguments = vec![Math::call(&printer.function("Graph"), walks)];
    for vertex in &graph.vertices {
        let Some([x, y]) = graph.places.as_ref().and_then(|places| places.get(vertex)) else {
            return arguments.swap_remove(0);
        };
        let place = [printer.listed_variable(vertex), Math::integer(x), Math::integer(y)];
        arguments.push(Math::SquareBrackets(place.into()));
    }
    Math::call(&printer.function("Drawn"), arguments)
}
