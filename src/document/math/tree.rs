use std::sync::Arc;

use crate::algebra::{Comparison, SetOp, Sign};
use crate::graph::Coordinates;

/// A formula as it is shown. It holds its own brackets, so no renderer decides what it means.
#[derive(Debug, Clone, PartialEq)]
pub enum Math {
    /// Decimal digits, perhaps with a point, and with no sign.
    Number(Arc<str>),
    /// Without its back quotes.
    Name(Arc<str>),
    Sigma(u64),
    /// A name and its indices.
    Indexed(Arc<Call>),
    /// A string, without its quotes.
    Text(Arc<str>),
    Sum(Arc<[Summand]>),
    Product(Arc<[Math]>),
    Power(Arc<[Math; 2]>),
    Factorial(Arc<Math>),
    Bracketed(Arc<Math>),
    Delta(Arc<Delta>),
    /// Items with commas between them.
    List(Arc<[Math]>),
    /// A set, or a list of variables.
    Braces(Arc<[Math]>),
    /// A list that keeps its order and repeats.
    SquareBrackets(Arc<[Math]>),
    /// What is indexed, if that is more than a name, and the list of its indices.
    Member(Arc<[Math; 2]>),
    Range(Arc<[Math; 2]>),
    Chain(Arc<Chain>),
    Call(Arc<Call>),
    /// A call that is typeset as a square root.
    Root(Arc<Call>),
    Binder(Arc<Binder>),
    Summation(Arc<Summation>),
    /// The chromatic polynomial of a graph, which is drawn where pictures can be.
    Chromatic(Arc<Walks>),
    Graph(Arc<Walks>),
    /// The part that a step changes. Neighbours that are marked show as one mark.
    Marked(Arc<Math>),
    /// Input that has no structure to show.
    Verbatim(Arc<str>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Summand {
    pub sign: Sign,
    pub math: Math,
    /// Unlike a mark on `math`, this one takes in the sign.
    pub is_marked: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Delta {
    pub variables: Vec<Math>,
    pub set: Option<Math>,
}

/// Operands with operators between them, read from left to right.
#[derive(Debug, Clone, PartialEq)]
pub struct Chain {
    pub first: Math,
    pub rest: Vec<(Operator, Math)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Set(SetOp),
    Equals,
    Compare(Comparison),
    Over,
    /// Between bound names and their range.
    In,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    pub function: Arc<str>,
    pub arguments: Vec<Math>,
}

/// A call such as `Sum(i in 1..n: i^2)`.
#[derive(Debug, Clone, PartialEq)]
pub struct Binder {
    pub function: Arc<str>,
    /// The ranges and conditions.
    pub qualifiers: Vec<Math>,
    pub body: Vec<Math>,
}

/// A call of `SumOver`.
#[derive(Debug, Clone, PartialEq)]
pub struct Summation {
    /// As it must be spelt, where a definition hides the usual spelling.
    pub function: Arc<str>,
    pub body: Math,
    /// Variables or lists of them. With none, the sum is over all that the body has.
    pub variables: Vec<Math>,
    pub k: Option<Math>,
}

/// What the last argument of `E, vars, k` is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LastArgument {
    Variables,
    NumberOfValues,
    /// Only running the statement would tell, as with a bound name.
    Unknown,
}

/// A call whose arguments are walks in a graph. A mark on two neighbours in a walk is on their edge.
#[derive(Debug, Clone, PartialEq)]
pub struct Walks {
    pub function: Arc<str>,
    pub walks: Vec<Vec<Math>>,
    /// These are the places that an author gave, for each stop of each walk in turn. There may be none.
    pub places: Vec<Coordinates>,
}

/// How tightly a formula holds together. It needs brackets where its position asks for more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// A list, a range or an equation.
    Loose,
    Comparison,
    /// Several terms, or one with a minus sign.
    Sum,
    Product,
    /// A power, a δ or sets with operators: one factor, but no base for `^`.
    Factor,
    Atom,
}

impl Math {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into())
    }

    pub fn integer(n: impl ToString) -> Self {
        let digits = n.to_string();
        match digits.strip_prefix('-') {
            Some(digits) => Self::sum([(Sign::Minus, Self::Number(digits.into()))]),
            None => Self::Number(digits.into()),
        }
    }

    pub fn sum(terms: impl IntoIterator<Item = (Sign, Self)>) -> Self {
        let summand = |(sign, term): (_, Self)| Summand {
            sign,
            math: term.held_as(Binding::Product),
            is_marked: false,
        };
        Self::Sum(terms.into_iter().map(summand).collect())
    }

    /// Returns the sum, which is 0 for no terms, and the term itself for one that is added.
    pub fn sum_or_term(mut terms: Vec<(Sign, Self)>) -> Self {
        match terms[..] {
            [] => Self::integer(0),
            [(Sign::Plus, _)] => terms.remove(0).1,
            _ => Self::sum(terms),
        }
    }

    pub fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        Self::Product(factors.into_iter().map(|factor| factor.held_as(Binding::Factor)).collect())
    }

    pub fn power(base: Self, exponent: Self) -> Self {
        Self::Power(Arc::new([base, exponent].map(|part| part.held_as(Binding::Atom))))
    }

    pub fn call(function: &str, arguments: Vec<Self>) -> Self {
        Self::Call(Arc::new(Call { function: function.into(), arguments }))
    }

    pub fn indexed(name: Arc<str>, indices: Vec<Self>) -> Self {
        Self::Indexed(Arc::new(Call { function: name, arguments: indices }))
    }

    pub fn infix(first: Self, operator: Operator, second: Self) -> Self {
        Self::Chain(Arc::new(Chain { first, rest: vec![(operator, second)] }))
    }

    pub fn equation(sides: impl IntoIterator<Item = Self>) -> Self {
        // Typeset, `==` is `=` too.
        let is_comparison = |side: &Self| side.binding() == Binding::Comparison;
        let mut sides = sides
            .into_iter()
            .map(|side| if is_comparison(&side) { side.held_as(Binding::Sum) } else { side });
        let first = sides.next().unwrap_or(Self::List([].into()));
        Self::Chain(Arc::new(Chain { first, rest: sides.map(|side| (Operator::Equals, side)).collect() }))
    }

    /// The first side, and each further one with how the one before compares with it.
    pub fn comparison(first: Self, rest: impl IntoIterator<Item = (Comparison, Self)>) -> Self {
        let rest = rest.into_iter().map(|(how, side)| (Operator::Compare(how), side.held_as(Binding::Sum)));
        Self::Chain(Arc::new(Chain { first: first.held_as(Binding::Sum), rest: rest.collect() }))
    }

    pub fn marked_if(self, is_marked: bool) -> Self {
        if is_marked { Self::Marked(Arc::new(self)) } else { self }
    }

    pub fn is_marked(&self) -> bool {
        matches!(self, Self::Marked(_))
    }

    /// The formula inside any marks on it as a whole.
    pub fn unmarked(&self) -> &Self {
        match self {
            Self::Marked(inner) => inner.unmarked(),
            other => other,
        }
    }

    pub fn binding(&self) -> Binding {
        match self {
            Self::List(_) | Self::Range(_) => Binding::Loose,
            Self::Chain(chain) => match chain.rest.first() {
                Some((Operator::Set(_), _)) => Binding::Factor,
                Some((Operator::Compare(_), _)) => Binding::Comparison,
                Some((Operator::Over, _)) => Binding::Product,
                Some((Operator::Equals | Operator::In, _)) | None => Binding::Loose,
            },
            Self::Sum(_) => Binding::Sum,
            Self::Product(_) => Binding::Product,
            Self::Delta(_) | Self::Power(_) | Self::Factorial(_) => Binding::Factor,
            Self::Marked(inner) => inner.binding(),
            Self::Number(_)
            | Self::Name(_)
            | Self::Sigma(_)
            | Self::Text(_)
            | Self::Bracketed(_)
            | Self::Braces(_)
            | Self::SquareBrackets(_)
            | Self::Member(_)
            | Self::Indexed(_)
            | Self::Call(_)
            | Self::Root(_)
            | Self::Binder(_)
            | Self::Summation(_)
            | Self::Chromatic(_)
            | Self::Graph(_)
            | Self::Verbatim(_) => Binding::Atom,
        }
    }

    /// In brackets, if it would otherwise come apart in that position. A mark takes in the brackets.
    pub fn held_as(self, position: Binding) -> Self {
        match self {
            _ if self.binding() >= position => self,
            Self::Marked(inner) => Arc::unwrap_or_clone(inner).held_as(position).marked_if(true),
            _ => Self::Bracketed(Arc::new(self)),
        }
    }

    /// What a reader meets first in a factor.
    pub fn leading_atom(&self) -> &Self {
        match self.unmarked() {
            Self::Product(factors) if let [first, ..] = &factors[..] => first.leading_atom(),
            Self::Power(pair) => pair[0].leading_atom(),
            Self::Factorial(n) => n.leading_atom(),
            other => other,
        }
    }

    /// Visits the parts one level down, in the order in which they are written.
    pub fn for_each_part<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        match self {
            Self::Number(_) | Self::Name(_) | Self::Sigma(_) | Self::Text(_) | Self::Verbatim(_) => {}
            Self::Sum(terms) => terms.iter().for_each(|term| visit(&term.math)),
            Self::Product(parts) | Self::List(parts) | Self::Braces(parts) | Self::SquareBrackets(parts) => {
                parts.iter().for_each(visit)
            }
            Self::Power(pair) | Self::Range(pair) | Self::Member(pair) => pair.iter().for_each(visit),
            Self::Bracketed(inner) | Self::Marked(inner) | Self::Factorial(inner) => visit(inner),
            Self::Delta(delta) => delta.variables.iter().chain(&delta.set).for_each(visit),
            Self::Chain(chain) => {
                visit(&chain.first);
                chain.rest.iter().for_each(|(_, operand)| visit(operand));
            }
            Self::Call(call) | Self::Root(call) | Self::Indexed(call) => {
                call.arguments.iter().for_each(visit)
            }
            Self::Binder(binder) => binder.qualifiers.iter().chain(&binder.body).for_each(visit),
            Self::Summation(sum) => {
                [&sum.body].into_iter().chain(&sum.variables).chain(&sum.k).for_each(visit)
            }
            Self::Chromatic(graph) | Self::Graph(graph) => graph.walks.iter().flatten().for_each(visit),
        }
    }

    /// Visits this formula and then each of its parts.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_each_part(|part| part.walk(visit));
    }

    /// What each mark covers, without any sign.
    pub fn marked_parts(&self) -> Vec<&Self> {
        let mut parts = Vec::new();
        self.walk(&mut |part| match part {
            Self::Marked(inner) => parts.push(inner.unmarked()),
            Self::Sum(terms) => {
                parts.extend(terms.iter().filter(|term| term.is_marked).map(|term| &term.math))
            }
            _ => {}
        });
        parts
    }

    /// Whether it has no more than so many parts. It looks at little more than that many.
    pub fn is_within(&self, most_parts: usize) -> bool {
        fn count_down(math: &Math, left: &mut isize) {
            *left -= 1;
            if *left >= 0 {
                math.for_each_part(|part| count_down(part, left));
            }
        }
        let mut left = most_parts as isize;
        count_down(self, &mut left);
        left >= 0
    }
}

impl Operator {
    /// As it is typeset.
    pub fn sign(self) -> char {
        match self {
            Self::Set(SetOp::Intersect) => '∩',
            Self::Set(SetOp::Unite) => '∪',
            Self::Set(SetOp::Subtract) => '∖',
            Self::Equals | Self::Compare(Comparison::Equal) => '=',
            Self::Over => '/',
            Self::In => '∈',
            Self::Compare(Comparison::Unequal) => '≠',
            Self::Compare(Comparison::Less) => '<',
            Self::Compare(Comparison::AtMost) => '≤',
            Self::Compare(Comparison::Greater) => '>',
            Self::Compare(Comparison::AtLeast) => '≥',
        }
    }
}
