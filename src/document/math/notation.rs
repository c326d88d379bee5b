//! Writes the math tree in ekd's own notation. Whatever it writes is valid input with the same value.

use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use super::tree::{Delta, Math, Operator, Summand, Walks};
use crate::algebra::Sign;
use crate::budget::with_stack;
use crate::notation::{back_quoted, is_operator_word, is_short, quote_if_needed};

/// A formula's text, with what is needed to lay it out.
#[derive(Debug, Default)]
pub struct Written {
    pub text: String,
    /// Ascending bytes of the text.
    pub marks: Vec<Range<usize>>,
    pub breaks: Vec<Break>,
}

/// A space at which a line may end.
#[derive(Debug, Clone, Copy)]
pub struct Break {
    pub at: usize,
    pub penalty: Penalty,
}

/// A penalty says what a break would part. The least comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Penalty {
    /// Terms or factors. The number is twice the depth in brackets, and one more for factors.
    Parts(u32),
    Words,
}

impl Math {
    /// The notation, without marks.
    pub fn text(&self) -> String {
        NotationWriter::default().finish(self).text
    }

    /// Returns the notation of a factor with what parts it from a δ after it, and the length of its own.
    pub(super) fn text_before_delta(&self) -> (String, usize) {
        let mut writer = NotationWriter::default();
        writer.math(self);
        let own = writer.end();
        writer.times(self, &Math::Delta(Arc::new(Delta { variables: Vec::new(), set: None })));
        (writer.out.text, own)
    }

    /// With `ascii`, δ and σ are spelt out.
    pub fn written(&self, ascii: bool) -> Written {
        NotationWriter { ascii, is_laid_out: true, ..NotationWriter::default() }.finish(self)
    }

    /// Whether a reader would see the same in both, marks aside.
    pub fn reads_as(&self, other: &Self) -> bool {
        self == other || self.text() == other.text()
    }
}

impl fmt::Display for Math {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}

#[derive(Default)]
struct NotationWriter {
    out: Written,
    ascii: bool,
    /// Whether marks and breaks are wanted.
    is_laid_out: bool,
    depth: u32,
    /// Whether a name may be a variable that stands for its value.
    is_comparing: bool,
}

impl NotationWriter {
    fn finish(mut self, math: &Math) -> Written {
        self.math(math);
        self.out
    }

    fn push(&mut self, text: &str) {
        self.out.text.push_str(text);
    }

    fn end(&self) -> usize {
        self.out.text.len()
    }

    fn space(&mut self, penalty: Penalty) {
        if self.is_laid_out {
            self.out.breaks.push(Break { at: self.end(), penalty });
        }
        self.out.text.push(' ');
    }

    fn between_terms(&self) -> Penalty {
        Penalty::Parts(2 * self.depth)
    }

    fn between_factors(&self) -> Penalty {
        Penalty::Parts(2 * self.depth + 1)
    }

    /// Marks from `start` to here, which takes in any marks that lie within.
    fn mark(&mut self, start: usize) {
        if self.is_laid_out {
            let marks = &mut self.out.marks;
            let within = marks.partition_point(|mark| mark.end <= start);
            let start = marks.get(within).map_or(start, |first| first.start.min(start));
            marks.truncate(within);
            marks.push(start..self.out.text.len());
        }
    }

    /// Writes items with something between them. A mark runs on from one item to the next.
    fn row(&mut self, items: &[Math], between: impl Fn(&mut Self, &Math, &Math)) {
        let mut earlier: Option<(&Math, usize)> = None;
        for item in items {
            if let Some((before, _)) = earlier {
                between(self, before, item);
            }
            let start = self.end();
            self.math(item);
            if let Some((_, start)) = earlier.filter(|(before, _)| before.is_marked() && item.is_marked()) {
                self.mark(start);
            }
            earlier = Some((item, start));
        }
    }

    fn math(&mut self, math: &Math) {
        match math {
            Math::Number(text) | Math::Verbatim(text) => self.push(text),
            Math::Name(name) => self.push(&quote_if_needed(name)),
            Math::Sigma(n) => {
                // Writing to a string cannot fail.
                let _ = write!(self.out.text, "{}{n}", if self.ascii { 's' } else { 'σ' });
            }
            Math::Indexed(variable) => {
                self.push(&quote_if_needed(&variable.function));
                self.push("[");
                with_stack(|| self.row(&variable.arguments, |writer, _, _| writer.push(",")));
                self.push("]");
            }
            Math::Factorial(n) => {
                self.math(n);
                self.push("!");
            }
            Math::Binder(binder) => self.bracketed(&binder.function, |writer| {
                writer.row(&binder.qualifiers, Self::comma);
                writer.push(":");
                writer.space(writer.between_terms());
                writer.row(&binder.body, Self::comma);
            }),
            Math::Text(text) if text.contains('"') => self.push(&format!("“{text}”")),
            Math::Text(text) => self.push(&format!("\"{text}\"")),
            Math::Sum(terms) => self.sum(terms),
            Math::Product(factors) => self.row(factors, Self::times),
            Math::Power(pair) => self.row(&pair[..], |writer, _, _| writer.push("^")),
            Math::Range(ends) => self.row(&ends[..], |writer, _, _| writer.push("..")),
            Math::Bracketed(inner) => self.bracketed("", |writer| writer.math(inner)),
            Math::Delta(delta) => self.delta(delta),
            Math::List(items) => self.row(items, Self::comma),
            Math::Braces(members) => {
                self.push("{");
                self.row(members, |writer, _, _| {
                    writer.push(",");
                    writer.space(Penalty::Words);
                });
                self.push("}");
            }
            Math::SquareBrackets(items) => {
                self.push("[");
                with_stack(|| self.row(items, Self::comma));
                self.push("]");
            }
            Math::Member(pair) => {
                with_stack(|| self.row(&pair[..], |writer, _, _| writer.push("[")));
                self.push("]");
            }
            Math::Chain(chain)
                if let (Math::Number(above), [(Operator::Over, Math::Number(below))]) =
                    (&chain.first, &chain.rest[..]) =>
            {
                self.push(above);
                self.push("/");
                self.push(below);
            }
            Math::Chain(chain) => {
                let was_comparing = self.is_comparing;
                self.is_comparing |= matches!(chain.rest.first(), Some((Operator::Compare(_), _)));
                self.math(&chain.first);
                for (operator, operand) in &chain.rest {
                    self.operator(*operator);
                    self.math(operand);
                }
                self.is_comparing = was_comparing;
            }
            Math::Call(call) | Math::Root(call) => {
                self.bracketed(&call.function, |writer| writer.row(&call.arguments, Self::comma))
            }
            Math::Summation(sum) => self.bracketed(&sum.function, |writer| {
                writer.math(&sum.body);
                for argument in sum.variables.iter().chain(&sum.k) {
                    writer.comma(&sum.body, argument);
                    writer.math(argument);
                }
            }),
            Math::Chromatic(graph) | Math::Graph(graph) => self.walks(graph),
            Math::Marked(inner) => {
                let start = self.end();
                self.math(inner);
                self.mark(start);
            }
        }
    }

    fn bracketed(&mut self, function: &str, inside: impl FnOnce(&mut Self)) {
        self.push(function);
        self.push("(");
        self.depth += 1;
        with_stack(|| inside(self));
        self.depth -= 1;
        self.push(")");
    }

    fn comma(&mut self, _: &Math, next: &Math) {
        self.push(",");
        self.space(if let Math::Braces(_) = next { self.between_terms() } else { self.between_factors() });
    }

    fn operator(&mut self, operator: Operator) {
        let is_spaced = !matches!(operator, Operator::Set(_));
        if is_spaced {
            self.space(self.between_terms());
        }
        match operator {
            Operator::Compare(how) => self.push(how.notation()),
            Operator::In => self.push("in"),
            Operator::Set(_) | Operator::Equals | Operator::Over => self.out.text.push(operator.sign()),
        }
        if is_spaced {
            self.space(Penalty::Words);
        }
    }

    fn sum(&mut self, terms: &[Summand]) {
        let mut mark_from = None;
        for (i, term) in terms.iter().enumerate() {
            if i > 0 {
                self.space(self.between_terms());
            }
            mark_from = term.is_marked.then(|| mark_from.unwrap_or(self.end()));
            self.push(sign_before(term.sign, i == 0));
            self.math(&term.math);
            mark_from.into_iter().for_each(|start| self.mark(start));
        }
    }

    /// Side by side, a number could join the one before it, and a name could become an operand of a δ.
    fn times(&mut self, left: &Math, right: &Math) {
        let (needs_star, is_monomial) = match right.leading_atom() {
            Math::Delta(_) | Math::Bracketed(_) => (false, false),
            // A term such as `Binomial(4, 2) 2!` is written as in a textbook.
            Math::Number(_)
                if matches!(
                    (left.unmarked(), right.unmarked()),
                    (Math::Call(_), Math::Factorial(_) | Math::Power(_))
                ) =>
            {
                (false, false)
            }
            Math::Number(_) | Math::Braces(_) => (true, false),
            Math::Name(_) => (takes_operands(left), matches!(left.unmarked(), Math::Number(_))),
            _ => (takes_operands(left), false),
        };
        self.space(if is_monomial { Penalty::Words } else { self.between_factors() });
        if needs_star || self.would_bind(left, right) {
            self.push("* ");
        }
    }

    /// Whether the name that ends a factor would read as a δ, an operator or a function before the next factor.
    fn would_bind(&self, left: &Math, right: &Math) -> bool {
        match left.unmarked() {
            Math::Product(factors) => factors.last().is_some_and(|last| self.would_bind(last, right)),
            Math::Delta(delta) => {
                let last = delta.variables.last().map(Math::unmarked);
                delta.set.is_none() && matches!(last, Some(Math::Name(name)) if is_operator_word(name))
            }
            Math::Name(name) if &**name == "d" => !matches!(right.leading_atom(), Math::Delta(_)),
            Math::Name(name) if self.is_comparing && !is_short(name) => {
                is_operator_word(name) || matches!(right.leading_atom(), Math::Bracketed(_))
            }
            _ => false,
        }
    }

    fn delta(&mut self, delta: &Delta) {
        let sign = if self.ascii { "delta" } else { "δ" };
        let operands = delta.variables.iter().chain(&delta.set);
        if !needs_brackets(delta) {
            self.push(sign);
            for operand in operands {
                self.space(Penalty::Words);
                self.math(operand);
            }
        } else {
            self.bracketed(sign, |writer| writer.row(&operands.cloned().collect::<Vec<_>>(), Self::comma));
        }
    }

    fn walks(&mut self, graph: &Walks) {
        self.bracketed(&graph.function, |writer| {
            for (i, walk) in graph.walks.iter().enumerate() {
                if i > 0 {
                    writer.push(",");
                    writer.space(writer.between_factors());
                }
                match &walk[..] {
                    [lone] if i + 1 == graph.walks.len() => writer.last_vertex(lone, &graph.walks[..i]),
                    _ => writer.row(walk, |writer, _, _| writer.push("-")),
                }
            }
        });
    }

    /// Writes a last vertex on its own so that it cannot be a number of colours, a graph's name or an edge.
    fn last_vertex(&mut self, vertex: &Math, others: &[Vec<Math>]) {
        let has_edges = others.iter().any(|walk| walk.len() > 1);
        let has_numbers = others.iter().flatten().any(|other| matches!(other.unmarked(), Math::Number(_)));
        let is_letter = |name: &str| name.chars().count() == 1 && name.starts_with(char::is_lowercase);
        let explicit = match vertex.unmarked() {
            Math::Number(n) if (n.len() > 1 && !has_edges) || !(has_numbers || others.is_empty()) => {
                format!("{}{n}", if self.ascii { 's' } else { 'σ' })
            }
            Math::Name(name) if &**name == "k" || !(has_edges || is_letter(name)) => back_quoted(name),
            _ => return self.math(vertex),
        };
        self.math(&Math::Verbatim(explicit.into()).marked_if(vertex.is_marked()));
    }
}

pub fn sign_before(sign: Sign, is_first: bool) -> &'static str {
    match (sign, is_first) {
        (Sign::Plus, true) => "",
        (Sign::Minus, true) => "-",
        (Sign::Plus, false) => "+ ",
        (Sign::Minus, false) => "- ",
    }
}

/// Whether a δ would be refused, or read otherwise, with its operands side by side.
fn needs_brackets(delta: &Delta) -> bool {
    let variables = || delta.variables.iter().map(Math::unmarked);
    let is_d = |variable: &Math| matches!(variable, Math::Name(name) if &**name == "d");
    let has_repeat = || variables().enumerate().any(|(i, a)| variables().take(i).any(|b| a == b));
    match &delta.variables[..] {
        [only] if delta.set.is_none() && matches!(only.unmarked(), Math::Name(name) if !is_short(name)) => {
            true
        }
        _ if variables().skip(2).any(is_d) && has_repeat() => true,
        _ => !variables().all(|variable| {
            matches!(variable, Math::Name(_) | Math::Sigma(_) | Math::Indexed(_) | Math::Verbatim(_))
        }),
    }
}

/// Whether a factor ends in a δ that a name after it would belong to.
fn takes_operands(factor: &Math) -> bool {
    match factor.unmarked() {
        Math::Product(factors) => factors.last().is_some_and(takes_operands),
        Math::Delta(delta) => match delta.set.as_ref().map(Math::unmarked) {
            Some(Math::Chain(sets)) => matches!(sets.first, Math::Name(_)),
            set => !matches!(set, Some(Math::Braces(_))),
        },
        _ => false,
    }
}
