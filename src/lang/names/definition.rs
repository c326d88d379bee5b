use std::sync::{Arc, OnceLock};

use num_traits::ToPrimitive;

use crate::algebra::{Connective, Domain, Expr, Node, Operand, Poly, Sign, Symbol, Var};
use crate::document::Diagnostic;
use crate::notation::quote_if_needed;
use crate::syntax::{Applied, Form, Source, Span, Tree};

pub type Name = Arc<str>;

/// An expression that keeps the names it uses. Every function that computes has done so, or is [`Postponed`].
pub type Formula = Tree<Bound>;

#[derive(Debug, Clone)]
pub enum Bound {
    Symbolic(Symbolic, Vec<Formula>),
    Computed(Arc<Computed>),
    /// A variable that was computed, which no name can hide.
    Variable(Var),
    /// A call of one of the user's functions.
    Call(Name, Vec<Formula>),
    /// The whole body of a function's definition.
    Function(Arc<Lambda>),
    Postponed(Box<Postponed>),
}

/// A call that computes, and waits for bound names or for an `If`. No definition but a function's holds one.
#[derive(Debug, Clone)]
pub struct Postponed {
    pub call: Applied,
    pub mentions: Vec<Name>,
}

/// A function that the user defined.
#[derive(Debug)]
pub struct Lambda {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Formula,
    /// Why it cannot be called, where an earlier release stored a text that is now refused.
    pub refusal: Option<Diagnostic>,
    /// The statement that defined it, in which the body's places lie.
    pub source: Source,
    /// The names in that statement that were defined, each with its role. They decide how it reads.
    pub words: Vec<(Name, WordRole)>,
    /// What `_` in it stands for.
    pub last_result: Option<Arc<Computed>>,
}

/// What a bracket after a defined name does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordRole {
    /// It multiplies.
    Factor,
    Function,
    /// It is a call where it touches the name, and else multiplies.
    Scale,
}

impl Lambda {
    /// As in `F(a, b)`.
    pub fn head(&self) -> String {
        let parameters: Vec<_> = self.parameters.iter().map(|name| quote_if_needed(name)).collect();
        format!("{}({})", quote_if_needed(&self.name), parameters.join(", "))
    }
}

/// The functions that stay symbolic.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbolic {
    Distinct,
    Category,
    Scale,
    Logic(Connective),
    Before,
    NextTo,
    Offset,
    Apart,
    Between,
    Either,
    Pairs,
    Without,
    Sum,
    Product,
    If,
    Mod,
    Abs,
    Vertices,
    Edges,
}

impl Symbolic {
    /// Whether an undefined name among its arguments is a variable.
    pub fn takes_variables(self) -> bool {
        use Symbolic::*;
        match self {
            Distinct | Category | Before | NextTo | Offset | Apart | Between | Either | Pairs => true,
            Logic(_) | Scale | Without | Sum | Product | If | Mod | Abs | Vertices | Edges => false,
        }
    }

    pub fn takes_binder(self) -> bool {
        use Connective::{And, ExactlyOne, Or};
        matches!(self, Self::Sum | Self::Product | Self::Distinct | Self::Logic(And | Or | ExactlyOne))
    }
}

/// What a function computed.
#[derive(Debug)]
pub struct Computed {
    pub expr: Expr,
    /// In order. They include those that cancelled.
    pub vars: Vec<Var>,
    pub presentation: Presentation,
    /// Only where it was asked to remember them.
    pub clues: Option<Vec<Clue>>,
    symbols: OnceLock<Vec<Name>>,
    coefficient_symbols: OnceLock<Vec<Name>>,
}

/// A factor of a product, by name if it has one.
#[derive(Debug, Clone)]
pub struct Clue {
    pub name: Option<Name>,
    pub description: Option<Arc<str>>,
    pub expr: Expr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presentation {
    Plain,
    /// With σ's and numbers for names.
    Bare,
    /// As it stands, though it could be multiplied out.
    Factored,
    /// A sum in k that holds from this k upward.
    ValidFrom(i64),
    /// With a factor for each lone vertex.
    Graph,
}

impl Computed {
    pub fn new(expr: Expr, vars: Vec<Var>) -> Self {
        let (symbols, coefficient_symbols) = Default::default();
        Self { expr, vars, presentation: Presentation::Plain, clues: None, symbols, coefficient_symbols }
    }

    pub fn presented(self, presentation: Presentation) -> Self {
        Self { presentation, ..self }
    }

    /// The same value with every variable written in it: one that is not gets the factor `Distinct(a)`, which is 1.
    pub fn with_lone_variables(&self) -> Expr {
        let written = self.expr.variables();
        let lone = self.vars.iter().filter(|var| written.binary_search(var).is_err());
        let lone = Vec::from_iter(lone.map(|var| Expr::new(Node::Distinct(vec![Operand::Var(var.clone())]))));
        if lone.is_empty() || self.expr == Expr::zero() {
            return self.expr.clone();
        }
        let factors = self.expr.factors().iter().filter(|factor| **factor != Expr::one());
        Expr::product(factors.cloned().chain(lone))
    }

    /// Spares a search of a long result, by looking at what it was computed from.
    pub fn with_symbols_of(self, source: &Expr) -> Self {
        if coefficient_symbols_in(source).is_empty() {
            self.coefficient_symbols.get_or_init(Vec::new);
        }
        Self { symbols: symbols_in(source).into(), ..self }
    }

    /// The values in it that are known only by name, and perhaps some that cancelled.
    pub fn symbols(&self) -> &[Name] {
        self.symbols.get_or_init(|| symbols_in(&self.expr))
    }

    /// The symbols in its coefficients, k aside. It has a meaning only while those names are symbols.
    pub fn coefficient_symbols(&self) -> &[Name] {
        self.coefficient_symbols.get_or_init(|| coefficient_symbols_in(&self.expr))
    }
}

fn coefficient_symbols_in(expr: &Expr) -> Vec<Name> {
    let mut symbols = std::collections::BTreeSet::new();
    expr.walk(&mut |part| {
        if let Some(poly) = part.as_poly().filter(|poly| poly.has_symbols()) {
            symbols.extend(poly.symbols());
        }
    });
    symbols.into_iter().filter(|symbol| *symbol != Symbol::K).map(|symbol| symbol.name().into()).collect()
}

fn symbols_in(expr: &Expr) -> Vec<Name> {
    let mut symbols = std::collections::BTreeSet::new();
    expr.walk(&mut |part| {
        symbols.extend(part.as_delta().and_then(|ekd| ekd.set.as_ref()).iter().flat_map(|set| set.symbols()));
    });
    symbols.into_iter().cloned().collect()
}

#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    pub body: Formula,
    /// What the name meant before, where the body uses it: `P = P * Clue4`.
    pub earlier: Option<Arc<Definition>>,
    /// The body as it was typed.
    pub source: Arc<str>,
    pub description: Option<Arc<str>>,
    /// Later definitions have higher numbers.
    pub serial: u64,
}

/// A body that is just a σ or a number, so that its name can stand for it in output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alias {
    Sigma(u64),
    Int(i64),
}

impl Definition {
    /// What `Symbols` makes of a name: it stands for the polynomial that is just that symbol.
    pub fn of_symbol(name: Name, span: Span, serial: u64) -> Self {
        let itself = Computed::new(Expr::poly(Poly::symbol(Symbol::Named(name.clone()))), Vec::new());
        let body = Formula { form: Form::Call(Bound::Computed(itself.into())), span };
        Self { source: quote_if_needed(&name).into(), name, body, earlier: None, description: None, serial }
    }

    pub fn is_symbol(&self) -> bool {
        let Form::Call(Bound::Computed(computed)) = &self.body.form else { return false };
        computed.expr.as_poly().and_then(Poly::as_symbol).is_some_and(|symbol| *symbol.name() == *self.name)
    }

    /// The statement that defines it, given the text of its body.
    pub fn statement(&self, body: &str) -> String {
        if self.is_symbol() {
            format!("Symbols {}", self.head())
        } else {
            format!("{} = {body}", self.head())
        }
    }

    /// This definition and those that it builds on, latest first.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |definition| definition.earlier.as_deref())
    }

    pub fn function(&self) -> Option<&Lambda> {
        match &self.body.form {
            Form::Call(Bound::Function(function)) => Some(function),
            _ => None,
        }
    }

    pub fn is_scale(&self) -> bool {
        matches!(self.body.form, Form::Call(Bound::Symbolic(Symbolic::Scale, _)))
    }

    pub fn is_category(&self) -> bool {
        matches!(self.body.form, Form::Call(Bound::Symbolic(Symbolic::Category | Symbolic::Scale, _)))
    }

    pub fn role(&self) -> WordRole {
        match self.function() {
            Some(_) => WordRole::Function,
            None if self.is_scale() => WordRole::Scale,
            None => WordRole::Factor,
        }
    }

    /// What stands before its `=`.
    pub fn head(&self) -> String {
        self.function().map_or_else(|| quote_if_needed(&self.name).into_owned(), Lambda::head)
    }

    pub fn alias(&self) -> Option<Alias> {
        match &self.body.form {
            Form::Sigma(n) => Some(Alias::Sigma(*n)),
            Form::Int(n) => n.to_i64().map(Alias::Int),
            Form::Sum(terms) => match terms.as_slice() {
                [(Sign::Minus, Tree { form: Form::Int(n), .. })] => (-n).to_i64().map(Alias::Int),
                _ => None,
            },
            _ => None,
        }
    }
}

/// A product built line by line is a chain too long to drop by recursion.
impl Drop for Definition {
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut definition) = next.and_then(Arc::into_inner) {
            next = definition.earlier.take();
        }
    }
}

impl Formula {
    /// Visits this formula and each of its parts, the arguments of calls that have not computed included.
    #[inline]
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if !matches!(self.form, Form::Name(_) | Form::Sigma(_) | Form::Int(_)) {
            self.walk_parts(visit);
        }
    }

    fn walk_parts<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match &self.form {
            Form::Call(Bound::Symbolic(_, arguments) | Bound::Call(_, arguments)) => {
                arguments.iter().for_each(|part| part.walk(visit))
            }
            Form::Call(Bound::Function(function)) => function.body.walk(visit),
            _ => self.for_each_part(|part| part.walk(visit)),
        }
    }

    pub fn as_name(&self) -> Option<&Name> {
        match &self.form {
            Form::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn uses(&self, name: &Name) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= part.own_mentions().contains(name));
        found
    }

    /// Each name that it uses, as often as it does.
    pub fn mentions(&self) -> Vec<&Name> {
        let mut names = Vec::new();
        self.walk(&mut |part| names.extend(part.own_mentions()));
        names
    }

    /// The names that it uses, those of its parts aside.
    pub(super) fn own_mentions(&self) -> &[Name] {
        match &self.form {
            Form::Name(name) | Form::Call(Bound::Call(name, _)) => std::slice::from_ref(name),
            Form::Call(Bound::Postponed(postponed)) => &postponed.mentions,
            Form::Call(Bound::Computed(computed)) => computed.coefficient_symbols(),
            _ => &[],
        }
    }
}

/// What `Values` declared.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Declaration {
    pub domain: Domain,
    /// Of the values 1, 2, …, where they were given names.
    pub names: Vec<Name>,
}
