//! The evaluator, and the rows of the library that it calls. Each refers to the other, so they share a file.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::errors::{Result, Warning};
use super::frame::{Call, Frame, Member, Memo};
use super::proof::InProof;
use super::question::{Goal, InHandout, Wording};
use super::request::{Done, World};
use super::rows::RowStream;
use super::scope::{Change, Declaration, Definition, Effect, Scope, State};
use super::signature::{Kind, Signature};
use super::value::{Name, Value};
use crate::algebra::Expr;
use crate::budget::Budget;
use crate::document::Outcome;
use crate::syntax::{ArgumentShape, Layout, Source, Span, Syntax};

/// An evaluator runs one statement. It borrows the state, and gathers in `done` what it wants shown and changed.
pub struct Evaluator<'a> {
    pub library: &'static Library,
    pub state: &'a State,
    pub scope: &'a Scope,
    pub lexicon: &'a Lexicon<'a>,
    pub source: &'a Source,
    /// The span is that of the whole statement.
    pub span: Span,
    pub budget: &'a Budget,
    pub world: &'a mut dyn World,
    pub warnings: Vec<(Warning, Span)>,
    pub done: Done,
    pub(super) frame: Frame,
    pub(super) memo: Memo,
    pub(super) table: RowStream,
    /// These definitions are read as if they were already in force.
    pub(super) supposed: &'a [Arc<Definition>],
}

/// A lexicon has every word with a meaning: the library's and the user's.
#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    pub library: &'static Library,
    pub scope: &'a Scope,
    /// Within a statement, its budget bounds the work of finding what a name stands for.
    pub budget: Option<&'a Budget>,
}

/// The library holds the commands and functions. One row drives dispatch, help, completion, the reference and handouts.
pub struct Library(pub &'static [Chapter]);

/// A chapter holds the rows on one subject.
pub struct Chapter {
    pub title: &'static str,
    pub commands: &'static [Command],
    pub functions: &'static [Function],
}

/// A sequence makes members one at a time, since there may be too many to hold.
pub trait Sequence {
    fn next(&mut self, eval: &mut Evaluator) -> Result<Option<Member>>;
}

/// These members need no file and no budget.
pub struct Listed<I>(pub I);

impl<I: Iterator<Item = Member>> Sequence for Listed<I> {
    fn next(&mut self, _: &mut Evaluator) -> Result<Option<Member>> {
        Ok(self.0.next())
    }
}

pub struct Command {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// The example is a script that runs by itself.
    pub example: &'static str,
    pub shape: ArgumentShape,
    /// Each option has its name, and the words that it can be set to, if it takes words.
    pub options: &'static [(&'static str, &'static [&'static str])],
    pub arity: RangeInclusive<usize>,
    pub in_handout: InHandout,
    /// It is given as many arguments as the arity allows.
    pub run: fn(&mut Evaluator, &Invocation) -> Result<()>,
}

/// An invocation is a command with its arguments, as they were typed.
pub struct Invocation {
    pub command: &'static Command,
    pub arguments: Vec<Syntax>,
    pub options: Vec<(&'static str, Syntax)>,
}

pub struct Function {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// The example is a script that runs by itself.
    pub example: &'static str,
    pub signature: Signature,
    pub kind: Kind,
    pub run: Body<Value>,
    /// This runs instead where the call is a whole statement, and shows more than a value.
    pub show: Option<Body<()>>,
    /// This runs instead where the call is a binder's range, and makes the members one at a time.
    pub stream: Option<Body<Box<dyn Sequence>>>,
    pub trace: Tracing,
    pub layout: Layout,
    /// Where the call is the answer to an exercise, a reply must be in this form.
    pub goal: Option<Goal>,
    /// Without a wording, a handout asks for the call to be worked out.
    pub wording: Option<Wording>,
    pub in_proof: InProof,
}

/// A body is the code of a function. It is given arguments that fit the signature.
pub type Body<T> = fn(&mut Evaluator, &Call) -> Result<T>;

/// This says what `:trace` and `:verify` make of a call. They work on its arguments as they were typed.
#[derive(Clone, Copy)]
pub enum Tracing {
    /// The derivation starts from the call's value.
    Value,
    /// The call is a count, which goes as a sum does.
    Count(Tracer),
    Own(Tracer),
    /// The call is a sum, which takes a method. `unworked` gives it as a line of a derivation holds it.
    Sum {
        trace: Tracer,
        unworked: fn(&mut Evaluator, &[Syntax]) -> Result<Option<Expr>>,
    },
}

pub type Tracer = fn(&mut Evaluator, &Invocation, &[Syntax]) -> Result<()>;

impl Function {
    /// A row takes from this what it does not say itself.
    pub const USUAL: Self = Self {
        name: "",
        usage: "",
        about: "",
        example: "",
        signature: Signature::values(1),
        kind: Kind::Computes,
        run: |_, call| Ok(call[0].value.clone()),
        show: None,
        stream: None,
        trace: Tracing::Value,
        layout: Layout::Call,
        goal: None,
        wording: None,
        in_proof: InProof::Unknown,
    };
}

impl<'a> Evaluator<'a> {
    /// Makes an evaluator for the statement at `span`, and hands it to `run`.
    pub fn scoped<T>(
        library: &'static Library,
        state: &State,
        source: &Source,
        span: Span,
        budget: &Budget,
        world: &mut dyn World,
        run: impl FnOnce(&mut Evaluator) -> T,
    ) -> T {
        let lexicon = Lexicon { library, scope: state.scope(), budget: Some(budget) };
        run(&mut Evaluator::new(&lexicon, state, source, span, budget, world))
    }

    pub(super) fn new(
        lexicon: &'a Lexicon<'a>,
        state: &'a State,
        source: &'a Source,
        span: Span,
        budget: &'a Budget,
        world: &'a mut dyn World,
    ) -> Self {
        Self {
            library: lexicon.library,
            state,
            scope: lexicon.scope,
            lexicon,
            source,
            span,
            budget,
            world,
            warnings: Vec::new(),
            done: Done::default(),
            frame: Frame::default(),
            memo: Memo::default(),
            table: RowStream::default(),
            supposed: &[],
        }
    }

    /// Returns a part of the statement's text.
    pub fn text(&self, span: Span) -> &'a str {
        &self.source.text()[span.range()]
    }

    /// Returns a part of the text in hand, which is a function's while one runs.
    pub fn spelling(&self, span: Span) -> &str {
        let source = self.frame.function.as_ref().map_or(self.source, |function| &function.source);
        source.text().get(span.range()).unwrap_or_default()
    }

    /// Tells whether the formula in hand is that of a definition in force, and not one that was typed just now.
    pub fn is_in_definition(&self) -> bool {
        self.frame.is_in_definition
    }

    pub fn say(&mut self, outcome: Outcome) {
        self.done.outcomes.push(outcome);
    }

    /// Warns once. A warning from inside a function is shown at the call.
    pub fn warn(&mut self, warning: Warning, span: Span) {
        if self.warnings.iter().all(|(earlier, _)| *earlier != warning) {
            self.warnings.push((warning, self.frame.call_site.unwrap_or(span)));
        }
    }

    pub fn change(&mut self, names: Vec<(Name, Option<Arc<Definition>>)>, declaration: Option<Declaration>) {
        let label = self.text(self.span).into();
        self.done.effect = Some(Effect::Change(Change::new(label, names, declaration)));
    }
}
