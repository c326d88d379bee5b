//! What the evaluator holds while it works: the bound names, the arguments of a call, and what it has worked out.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::scope::{Definition, Formula, Lambda, Resolved};
use super::value::{Name, Value};
use crate::algebra::Var;
use crate::document::Math;
use crate::syntax::{Binder, Span};

/// The remembered calls are dropped once they have this many parts in all.
const MOST_REMEMBERED: u64 = 4_000_000;

/// A frame says where the formula in hand lies: in the statement, in a definition or in a function.
#[derive(Default)]
pub struct Frame {
    /// The latest stands last, and hides any earlier one of its name.
    pub locals: Vec<Local>,
    pub function: Option<Arc<Lambda>>,
    /// In this definition's body, its own name means the earlier one.
    pub definition: Option<Arc<Definition>>,
    /// This tells whether a definition in force led here. Nothing computes then.
    pub is_in_definition: bool,
    /// This is the place in the statement of the outermost call of a function.
    pub call_site: Option<Span>,
    pub calls: usize,
    /// This many of those calls lie on the stack, above the nearest definition.
    pub stacked: usize,
    /// This counts the different names that were unfolded on the way here.
    pub names: usize,
}

#[derive(Clone)]
pub struct Local {
    pub name: Name,
    pub member: Member,
}

/// A member is a value from a range, perhaps with what a table should show for it.
#[derive(Clone)]
pub struct Member {
    pub value: Value,
    pub label: Option<Math>,
}

/// An argument is a value, with the formula that gave it.
pub struct Argument<'f> {
    pub value: Value,
    pub formula: &'f Formula,
}

/// A call is what the body of a built-in function is given.
pub struct Call<'f> {
    /// There are none where the call has a binder or walks.
    pub arguments: Vec<Argument<'f>>,
    pub binder: Option<&'f Binder<Resolved>>,
    pub walks: Option<Vec<Vec<Var>>>,
    /// The title is the name whose whole definition this call is.
    pub title: Option<Name>,
    pub span: Span,
}

/// This is a call of one of the user's functions, with its arguments worked out.
pub struct UserCall {
    pub function: Arc<Lambda>,
    pub values: Vec<Value>,
    /// It lies within this many calls, counting itself.
    pub depth: usize,
    pub span: Span,
    /// This is the place in the statement of the outermost call.
    pub site: Span,
}

/// This says whether the calls on the stack are being given up, and for which one.
#[derive(Default)]
pub enum Unwinding {
    #[default]
    No,
    Begun,
    ToRun(UserCall),
}

type CallKey = (*const Lambda, Vec<Value>);

/// The memo holds what one statement has worked out already.
#[derive(Default)]
pub struct Memo {
    /// These are the values of definitions that the scope has no cache for.
    pub definitions: FxHashMap<*const Definition, Value>,
    calls: FxHashMap<CallKey, Value>,
    size: u64,
    /// Other calls were given up for these, which are therefore never dropped.
    kept: FxHashMap<CallKey, Value>,
    pub unwinding: Unwinding,
}

impl Frame {
    /// Tells whether a binder or a function has bound any name.
    pub fn is_bound(&self) -> bool {
        !self.locals.is_empty()
    }

    pub fn local(&self, name: &str) -> Option<&Value> {
        self.locals.iter().rfind(|local| *local.name == *name).map(|local| &local.member.value)
    }
}

impl From<Value> for Member {
    fn from(value: Value) -> Self {
        Self { value, label: None }
    }
}

impl Argument<'_> {
    pub fn span(&self) -> Span {
        self.formula.span
    }
}

impl<'f> Index<usize> for Call<'f> {
    type Output = Argument<'f>;

    fn index(&self, position: usize) -> &Argument<'f> {
        &self.arguments[position]
    }
}

impl UserCall {
    pub fn key(self) -> CallKey {
        (Arc::as_ptr(&self.function), self.values)
    }
}

impl Memo {
    pub fn recall(&self, call: &CallKey) -> Option<&Value> {
        self.calls.get(call).or_else(|| self.kept.get(call))
    }

    pub fn keep(&mut self, call: CallKey, result: Value) {
        self.kept.insert(call, result);
    }

    pub fn remember(&mut self, call: CallKey, result: &Value) {
        let size = call.1.iter().map(Value::size).fold(result.size(), u64::saturating_add);
        self.size = self.size.saturating_add(size);
        if self.size > MOST_REMEMBERED {
            self.calls.clear();
            self.size = size;
        }
        self.calls.insert(call, result.clone());
    }
}
