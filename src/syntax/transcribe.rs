//! Builds the math tree of what was typed.

use std::sync::Arc;

use super::{Applied, Call, Form, Qualifier, Span, Syntax, Tree};
use crate::algebra::Sign;
use crate::document::math::{
    Binder, Binding, Chain, Delta, LastArgument, Math, Operator, Summand, Summation, Walks,
};
use crate::notation::quote_if_needed;

/// What a name stands for, as far as that changes how it is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    /// An undefined name is one too.
    Variable,
    Set,
    /// Numbers too.
    Expression,
    Function,
}

/// How a call is shown, and what it is as the last argument of a sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A plain call that gives a number or an expression.
    Call,
    /// A plain call that gives variables.
    Variables,
    /// A plain call that may give either.
    Open,
    Root,
    Sum,
    Chromatic,
    Graph,
    /// The other arguments change nothing that a formula shows.
    FirstArgument,
}

#[derive(Clone, Copy)]
pub struct Transcriber<'a> {
    pub kind_of: &'a dyn Fn(&str) -> NameKind,
    pub layout_of: &'a dyn Fn(&str) -> Layout,
    /// The parts that lie within one of these are marked.
    pub marks: &'a [Span],
}

impl Transcriber<'_> {
    /// For text in which no name is known.
    pub const PLAIN: Transcriber<'static> =
        Transcriber { kind_of: &|_| NameKind::Variable, layout_of: &|_| Layout::Open, marks: &[] };

    pub fn syntax(&self, written: &Syntax) -> Math {
        self.tree(written, &Self::typed_call)
    }

    fn typed_call(&self, call: &Call) -> Math {
        match call {
            Call::Function(applied) => self.applied(applied),
            Call::Touching(pair) => self.touching(pair, &Self::typed_call),
            Call::LastResult => Math::Verbatim("ans".into()),
        }
    }

    /// `call` transcribes whatever stands for a call in this kind of tree.
    pub fn tree<C>(&self, whole: &Tree<C>, call: &dyn Fn(&Self, &C) -> Math) -> Math {
        if self.covers(whole.span.start, whole.span.end) {
            return Self { marks: &[], ..*self }.tree(whole, call).marked_if(true);
        }
        let part = |part: &Tree<C>| self.tree(part, call);
        match &whole.form {
            Form::Int(n) => Math::integer(n),
            Form::Decimal(digits, places) => Math::decimal(digits, *places),
            Form::Time(time) => Math::integer(time),
            Form::K => Math::name("k"),
            Form::Sigma(n) => Math::Sigma(*n),
            // This variable must not look like the number of values.
            Form::Name(name) if &**name == "k" => Math::Verbatim("`k`".into()),
            Form::Name(name) | Form::Local(name) => Math::Name(name.clone()),
            Form::Indexed(name, indices) => {
                let indices = indices.iter().map(part);
                match &name.form {
                    Form::Name(name) | Form::Local(name) => Math::indexed(name.clone(), indices.collect()),
                    _ => Math::Member(Arc::new([
                        part(name).held_as(Binding::Atom),
                        Math::List(indices.collect()),
                    ])),
                }
            }
            Form::Quotient(pair) => Math::infix(
                part(&pair[0]).held_as(Binding::Product),
                Operator::Over,
                part(&pair[1]).held_as(Binding::Factor),
            ),
            Form::Factorial(n) => Math::Factorial(part(n).held_as(Binding::Atom).into()),
            Form::Comparison(first, rest) => {
                Math::comparison(part(first), rest.iter().map(|(how, side)| (*how, part(side))))
            }
            Form::Binder(binder) => self.binder("", binder, call),
            Form::Text(text) => Math::Text(text.clone()),
            Form::Sum(terms) => {
                let summand = |(sign, term): &(Sign, Tree<C>)| Summand {
                    sign: *sign,
                    math: part(term).held_as(Binding::Product),
                    is_marked: self.covers(term.span.start.saturating_sub(1), term.span.end),
                };
                Math::Sum(terms.iter().map(summand).collect())
            }
            Form::Product(factors) => Math::product(factors.iter().map(part)),
            Form::Power(pair) => Math::power(part(&pair[0]), part(&pair[1])),
            Form::Delta(operands) => {
                let has_set = matches!(&operands[..], [_, .., last] if self.is_set(last));
                let operand = |operand: &Tree<C>| match &operand.form {
                    Form::Name(name) if !self.covers(operand.span.start, operand.span.end) => {
                        Math::Name(name.clone())
                    }
                    _ => part(operand),
                };
                let mut variables: Vec<Math> = operands.iter().map(operand).collect();
                let set = variables.pop_if(|_| has_set);
                Math::Delta(Arc::new(Delta { variables, set }))
            }
            Form::Braces(members) => Math::Braces(members.iter().map(part).collect()),
            Form::List(items) => Math::SquareBrackets(items.iter().map(part).collect()),
            Form::Range(ends) => Math::Range(Arc::new([part(&ends[0]), part(&ends[1])])),
            Form::Sets(first, rest) => {
                let rest =
                    rest.iter().map(|(op, set)| (Operator::Set(*op), part(set).held_as(Binding::Atom)));
                Math::Chain(Arc::new(Chain { first: part(first), rest: rest.collect() }))
            }
            Form::Call(inner) => call(self, inner),
        }
    }

    /// A number in brackets stays on what it touches, since it may be an argument. Anything else is a factor.
    pub fn touching<C>(&self, [factor, bracket]: &[Tree<C>; 2], call: &dyn Fn(&Self, &C) -> Math) -> Math {
        let (left, right) = (self.tree(factor, call), self.tree(bracket, call));
        match bracket.is_integer() {
            true => Math::call(&left.held_as(Binding::Atom).text(), vec![right]),
            false => Math::product([left, right]),
        }
    }

    /// A call by the function's name alone.
    pub fn call<C>(&self, function: &str, arguments: &[Tree<C>], call: &dyn Fn(&Self, &C) -> Math) -> Math {
        match Tree::binder(arguments) {
            Some(binder) => self.binder(function, binder, call),
            None => {
                Math::call(function, arguments.iter().map(|argument| self.tree(argument, call)).collect())
            }
        }
    }

    fn binder<C>(&self, function: &str, binder: &super::Binder<C>, call: &dyn Fn(&Self, &C) -> Math) -> Math {
        let qualifier = |Qualifier { names, tree }: &Qualifier<C>| {
            let names = match &names[..] {
                [] => return self.tree(tree, call),
                [only] => Math::Name(only.clone()),
                several => {
                    Math::Bracketed(Math::List(several.iter().cloned().map(Math::Name).collect()).into())
                }
            };
            Math::infix(names, Operator::In, self.tree(tree, call))
        };
        Math::Binder(Arc::new(Binder {
            function: function.into(),
            qualifiers: binder.qualifiers.iter().map(qualifier).collect(),
            body: binder.body.iter().map(|part| self.tree(part, call)).collect(),
        }))
    }

    fn covers(&self, start: usize, end: usize) -> bool {
        self.marks.iter().any(|mark| mark.start <= start && end <= mark.end)
    }

    fn is_set<C>(&self, operand: &Tree<C>) -> bool {
        match &operand.form {
            Form::Name(name) => (self.kind_of)(name) == NameKind::Set,
            form => matches!(form, Form::Braces(_) | Form::Sets(..)),
        }
    }

    fn applied(&self, Applied { name, arguments }: &Applied) -> Math {
        let layout = (self.layout_of)(&name.text);
        let all = |parts: &[Syntax]| parts.iter().map(|part| self.syntax(part)).collect();
        let walks = || {
            Some(Arc::new(Walks {
                function: name.text.clone(),
                walks: self.walks(arguments)?,
                places: Vec::new(),
            }))
        };
        let last = arguments.iter().skip(1).next_back().map(|last| self.last_argument(last));
        match &arguments[..] {
            [body, rest @ ..] if layout == Layout::Sum && last != Some(LastArgument::Unknown) => {
                let (variables, k) = match rest {
                    [variables @ .., k] if last == Some(LastArgument::NumberOfValues) => {
                        (variables, Some(self.syntax(k)))
                    }
                    _ => (rest, None),
                };
                let (function, body) = (name.text.clone(), self.syntax(body));
                Math::Summation(Arc::new(Summation { function, body, variables: all(variables), k }))
            }
            [first, ..] if layout == Layout::FirstArgument => self.syntax(first),
            [radicand] if layout == Layout::Root => {
                Math::root(&quote_if_needed(&name.text), self.syntax(radicand))
            }
            _ if layout == Layout::Chromatic
                && let Some(walks) = walks() =>
            {
                Math::Chromatic(walks)
            }
            _ if layout == Layout::Graph
                && let Some(walks) = walks() =>
            {
                Math::Graph(walks)
            }
            _ => self.call(&quote_if_needed(&name.text), arguments, &Self::typed_call),
        }
    }

    pub fn last_argument(&self, written: &Syntax) -> LastArgument {
        use LastArgument::{NumberOfValues, Unknown, Variables};
        match &written.form {
            Form::Name(name) if (self.kind_of)(name) == NameKind::Expression => NumberOfValues,
            Form::Name(_)
            | Form::Sigma(_)
            | Form::Indexed(..)
            | Form::Braces(_)
            | Form::List(_)
            | Form::Range(_) => Variables,
            // A dash between two variables makes a list.
            Form::Sum(terms) if let [(Sign::Plus, first), (Sign::Minus, last)] = &terms[..] => {
                match self.last_argument(first) {
                    Unknown => self.last_argument(last),
                    known => known,
                }
            }
            Form::Call(Call::Function(applied)) => match (self.layout_of)(&applied.name.text) {
                Layout::Variables => Variables,
                Layout::Open => Unknown,
                _ => NumberOfValues,
            },
            Form::K
            | Form::Int(_)
            | Form::Decimal(..)
            | Form::Sum(_)
            | Form::Product(_)
            | Form::Power(_)
            | Form::Quotient(_)
            | Form::Factorial(_) => NumberOfValues,
            _ => Unknown,
        }
    }

    /// The vertices of each argument, where all are walks. One lone name is more likely a graph's.
    fn walks(&self, arguments: &[Syntax]) -> Option<Vec<Vec<Math>>> {
        let vertex = |written: &Syntax| {
            let is_vertex = match &written.form {
                Form::Name(name) => (self.kind_of)(name) == NameKind::Variable,
                form => matches!(form, Form::K | Form::Int(_) | Form::Sigma(_)) || is_fixed(written),
            };
            is_vertex.then(|| self.syntax(written))
        };
        let walk = |written: &Syntax| match &written.form {
            Form::Sum(steps) => {
                let is_step = |i, sign| (sign == Sign::Plus) == (i == 0);
                steps
                    .iter()
                    .enumerate()
                    .map(|(i, (sign, to))| vertex(to).filter(|_| is_step(i, *sign)))
                    .collect()
            }
            _ => Some(vec![vertex(written)?]),
        };
        let walks: Vec<Vec<Math>> = arguments.iter().map(walk).collect::<Option<_>>()?;
        (walks.iter().map(Vec::len).sum::<usize>() > 1).then_some(walks)
    }
}

/// Whether it is an indexed variable whose indices are plain numbers.
fn is_fixed(written: &Syntax) -> bool {
    matches!(&written.form, Form::Indexed(_, indices) if indices.iter().all(|index| matches!(index.form, Form::Int(_))))
}
