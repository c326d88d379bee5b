//! Sets the math tree as glyphs with scripts, which LaTeX and MathML are both written from.

use std::borrow::Cow;
use std::convert::Infallible;

use super::drawing::{Atlas, Drawing};
use crate::algebra::Sign;
use crate::budget::with_stack;
use crate::document::math::{Binder, Binding, Delta, Math, Operator, Summand, Summation, Walks};

/// A product or a bracket of no more parts than this stays on one line.
const MOST_UNBROKEN: usize = 16;
/// Anything longer is written on the line, where it can break, and not as a script.
const MOST_IN_A_SCRIPT: usize = 14;
/// A quotient with more parts than this, or more characters in a side, is written on the line, where it can break.
const MOST_IN_A_FRACTION: usize = 60;
const DIGITS_UNBROKEN: usize = 20;

#[derive(Debug)]
pub struct Glyph<'a> {
    pub symbol: Symbol<'a>,
    pub below: Vec<Glyph<'a>>,
    pub above: Vec<Glyph<'a>>,
    pub is_marked: bool,
}

#[derive(Debug)]
pub enum Symbol<'a> {
    Number(Cow<'a, str>),
    Name(&'a str),
    Function(&'a str),
    Text(Cow<'a, str>),
    Infix(char),
    /// A bracket, a comma, dots, a leading sign, or the dash in a walk.
    Sign(char),
    /// A bracket around drawings.
    Tall(char),
    /// The space between two factors.
    Gap,
    /// ∑ or ∏, whose scripts go straight under and over it.
    Large(char),
    Drawing(Drawing),
    /// The first row stands over the second.
    Fraction([Vec<Glyph<'a>>; 2]),
    Root(Vec<Glyph<'a>>),
}

/// How to set a formula.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    pub shows_marks: bool,
    /// Where the vertices of graphs go. Without it, a graph is written as its walks.
    pub atlas: Option<&'a Atlas>,
}

impl Setting<'_> {
    /// Hands over one phrase at a time. A line may break between two phrases, and nowhere else.
    pub fn phrases<'a, E>(
        self,
        math: &'a Math,
        mut emit: impl FnMut(&[Glyph<'a>]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut setter =
            Setter { setting: self, phrase: Vec::new(), is_marked: false, unbroken: 0, emit: &mut emit };
        setter.unbroken = usize::from(math.is_within(MOST_UNBROKEN / 2));
        setter.math(math)?;
        setter.unbroken = 0;
        setter.may_break()
    }
}

struct Setter<'a, 's, E> {
    setting: Setting<'s>,
    phrase: Vec<Glyph<'a>>,
    is_marked: bool,
    /// How many of the parts that are being set must stay on one line.
    unbroken: usize,
    emit: &'s mut dyn FnMut(&[Glyph<'a>]) -> Result<(), E>,
}

impl<'a, E> Setter<'a, '_, E> {
    fn push(&mut self, symbol: Symbol<'a>) {
        self.scripted(symbol, Vec::new(), Vec::new());
    }

    fn scripted(&mut self, symbol: Symbol<'a>, below: Vec<Glyph<'a>>, above: Vec<Glyph<'a>>) {
        self.phrase.push(Glyph { symbol, below, above, is_marked: self.is_marked });
    }

    fn may_break(&mut self) -> Result<(), E> {
        if self.unbroken == 0 && !self.phrase.is_empty() {
            (self.emit)(&self.phrase)?;
            self.phrase.clear();
        }
        Ok(())
    }

    fn marking<T>(&mut self, is_marked: bool, set: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.is_marked;
        self.is_marked |= is_marked && self.setting.shows_marks;
        let result = set(self);
        self.is_marked = outer;
        result
    }

    /// The glyphs of a script, with commas between its items.
    fn script(&self, items: impl IntoIterator<Item = &'a Math>) -> Vec<Glyph<'a>> {
        let emit = &mut |_: &[Glyph<'a>]| Ok::<(), Infallible>(());
        let mut setter = Setter {
            setting: self.setting,
            phrase: Vec::new(),
            is_marked: self.is_marked,
            unbroken: 1,
            emit,
        };
        let Ok(()) = setter.list(items);
        setter.phrase
    }

    fn unbracketed(&mut self, math: &'a Math) -> Vec<Glyph<'a>> {
        let bare = if let Math::Bracketed(inner) = math.unmarked() { inner } else { math };
        self.marking(math.is_marked(), |setter| setter.script([bare]))
    }

    fn math(&mut self, math: &'a Math) -> Result<(), E> {
        match math {
            Math::Number(digits) => return self.number(digits),
            Math::Name(name) if let Some((letter, index)) = subscripted(name) => {
                let is_number = index.starts_with(|c: char| c.is_ascii_digit());
                let below =
                    self.plain(if is_number { Symbol::Number(index.into()) } else { Symbol::Name(index) });
                self.scripted(Symbol::Name(letter), vec![below], Vec::new());
            }
            Math::Name(name) => self.push(Symbol::Name(name)),
            Math::Sigma(n) => {
                let below = vec![self.plain(Symbol::Number(n.to_string().into()))];
                self.scripted(Symbol::Name("σ"), below, Vec::new());
            }
            Math::Indexed(variable) => {
                let below = with_stack(|| self.script(&variable.arguments));
                self.scripted(Symbol::Name(&variable.function), below, Vec::new());
            }
            Math::Factorial(n) => {
                self.math(n)?;
                self.push(Symbol::Sign('!'));
            }
            Math::Binder(binder) => return self.binder(binder, math),
            Math::Text(text) => self.push(Symbol::Text(format!("“{text}”").into())),
            Math::Verbatim(text) => self.push(Symbol::Text((**text).into())),
            Math::Sum(terms) => return self.sum(terms),
            Math::Product(factors) => return self.together(math, |setter| setter.product(factors)),
            Math::Power(pair) => return self.power(&pair[0], &pair[1]),
            Math::Bracketed(inner) if self.setting.atlas.is_some() && holds_graph(inner) => {
                self.push(Symbol::Tall('('));
                with_stack(|| self.math(inner))?;
                self.push(Symbol::Tall(')'));
            }
            Math::Bracketed(inner) => return self.fenced(['(', ')'], math, |setter| setter.math(inner)),
            Math::Delta(delta) => return self.delta(delta, math),
            Math::List(items) => return self.list(&items[..]),
            Math::Braces(members) => {
                return self.fenced(['{', '}'], math, |setter| setter.list(&members[..]));
            }
            Math::SquareBrackets(items) => {
                return self.fenced(['[', ']'], math, |setter| setter.list(&items[..]));
            }
            Math::Member(pair) => {
                self.math(&pair[0])?;
                return self.fenced(['[', ']'], &pair[1], |setter| setter.math(&pair[1]));
            }
            Math::Range(ends) => {
                self.math(&ends[0])?;
                self.ellipsis();
                return self.math(&ends[1]);
            }
            Math::Chain(chain)
                if let [(Operator::Over, below)] = &chain.rest[..]
                    && fits_a_fraction(math)
                    && !is_contraction(&chain.first, below) =>
            {
                let rows = [&chain.first, below].map(|row| with_stack(|| self.unbracketed(row)));
                self.push(Symbol::Fraction(rows));
            }
            Math::Root(call) => self.push(Symbol::Root(with_stack(|| self.script(&call.arguments)))),
            Math::Chain(chain) => {
                match (large_sign(&chain.first), &chain.rest[..]) {
                    (Some(_), [(Operator::Over, _)]) => self.bracketed(&chain.first)?,
                    _ => self.math(&chain.first)?,
                }
                for (operator, operand) in &chain.rest {
                    self.may_break()?;
                    self.push(Symbol::Infix(operator.sign()));
                    self.math(operand)?;
                }
            }
            Math::Call(call) => return self.call(&call.function, &call.arguments, math),
            Math::Summation(sum) => return self.summation(sum, math),
            Math::Chromatic(graph) if let Some(drawing) = self.drawing(graph) => {
                self.push(Symbol::Drawing(drawing))
            }
            Math::Chromatic(graph) | Math::Graph(graph) => return self.walks(graph, math),
            Math::Marked(inner) => return self.marking(true, |setter| setter.math(inner)),
        }
        Ok(())
    }

    fn plain(&self, symbol: Symbol<'a>) -> Glyph<'a> {
        Glyph { symbol, below: Vec::new(), above: Vec::new(), is_marked: self.is_marked }
    }

    fn ellipsis(&mut self) {
        [',', '…', ','].into_iter().for_each(|sign| self.push(Symbol::Sign(sign)));
    }

    fn number(&mut self, digits: &'a str) -> Result<(), E> {
        for (i, run) in digits.as_bytes().chunks(DIGITS_UNBROKEN).enumerate() {
            if i > 0 {
                self.may_break()?;
            }
            self.push(Symbol::Number(String::from_utf8_lossy(run)));
        }
        Ok(())
    }

    fn fenced(
        &mut self,
        [open, close]: [char; 2],
        whole: &Math,
        inside: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.push(Symbol::Sign(open));
        self.together(whole, inside)?;
        self.push(Symbol::Sign(close));
        Ok(())
    }

    /// Keeps what it sets on one line, if `whole` is short.
    fn together(&mut self, whole: &Math, set: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let is_short = usize::from(whole.is_within(MOST_UNBROKEN));
        self.unbroken += is_short;
        with_stack(|| set(self))?;
        self.unbroken -= is_short;
        Ok(())
    }

    fn list(&mut self, items: impl IntoIterator<Item = &'a Math>) -> Result<(), E> {
        for (i, item) in items.into_iter().enumerate() {
            if i > 0 {
                self.push(Symbol::Sign(','));
                self.may_break()?;
            }
            self.math(item)?;
        }
        Ok(())
    }

    fn call(
        &mut self,
        function: &'a str,
        arguments: impl IntoIterator<Item = &'a Math>,
        whole: &Math,
    ) -> Result<(), E> {
        self.push(if function.chars().count() > 1 {
            Symbol::Function(function)
        } else {
            Symbol::Name(function)
        });
        self.fenced(['(', ')'], whole, |setter| setter.list(arguments))
    }

    fn sum(&mut self, terms: &'a [Summand]) -> Result<(), E> {
        for (i, term) in terms.iter().enumerate() {
            // The 1 of `1 - X` does not end a line.
            if i > 1 || (i == 1 && !matches!(terms[0].math.unmarked(), Math::Number(_))) {
                self.may_break()?;
            }
            self.marking(term.is_marked, |setter| {
                match (term.sign, i) {
                    (Sign::Plus, 0) => {}
                    (Sign::Minus, 0) => setter.push(Symbol::Sign('−')),
                    (Sign::Plus, _) => setter.push(Symbol::Infix('+')),
                    (Sign::Minus, _) => setter.push(Symbol::Infix('−')),
                }
                setter.math(&term.math)
            })?;
        }
        Ok(())
    }

    fn product(&mut self, factors: &'a [Math]) -> Result<(), E> {
        for (i, factor) in factors.iter().enumerate() {
            if let Some(before) = factors[..i].last() {
                let is_number = matches!(factor.leading_atom(), Math::Number(_));
                let between = if is_number { Symbol::Infix('⋅') } else { Symbol::Gap };
                self.marking(before.is_marked() && factor.is_marked(), |setter| setter.push(between));
                // A coefficient stays with what it multiplies.
                if !matches!(before.unmarked(), Math::Number(_)) {
                    self.may_break()?;
                }
            }
            // A Σ reaches to the end of its term.
            match large_sign(factor) {
                Some(_) if i + 1 < factors.len() => self.bracketed(factor)?,
                _ => self.math(factor)?,
            }
        }
        Ok(())
    }

    fn bracketed(&mut self, inner: &'a Math) -> Result<(), E> {
        self.fenced(['(', ')'], inner, |setter| setter.math(inner))
    }

    fn power(&mut self, base: &'a Math, exponent: &'a Math) -> Result<(), E> {
        match large_sign(base) {
            Some(_) => self.bracketed(base)?,
            _ => self.math(base)?,
        }
        let above = self.unbracketed(exponent);
        self.phrase.last_mut().into_iter().zip([above]).for_each(|(last, above)| last.above = above);
        Ok(())
    }

    /// The variables go below the δ, and the set above it.
    fn delta(&mut self, delta: &'a Delta, whole: &Math) -> Result<(), E> {
        let Delta { variables, set } = delta;
        if variables.len() > MOST_IN_A_SCRIPT || !set.iter().all(|set| set.is_within(MOST_IN_A_SCRIPT)) {
            return self.call("δ", variables.iter().chain(set), whole);
        }
        self.scripted(Symbol::Name("δ"), self.script(variables), self.script(set));
        Ok(())
    }

    fn summation(&mut self, sum: &'a Summation, whole: &Math) -> Result<(), E> {
        // A graph's colourings at a known k are its drawing too, with that k below.
        if let (Math::Graph(graph), [], Some(k @ Math::Number(_))) = (&sum.body, &sum.variables[..], &sum.k)
            && let Some(drawing) = self.drawing(graph)
        {
            let below = [Symbol::Name("k"), Symbol::Sign('=')].map(|symbol| self.plain(symbol));
            self.scripted(
                Symbol::Drawing(drawing),
                below.into_iter().chain(self.script([k])).collect(),
                Vec::new(),
            );
            return Ok(());
        }
        let listed = |list: &'a Math| match list {
            Math::Braces(variables) => &variables[..],
            _ => std::slice::from_ref(list),
        };
        let variables: Vec<&Math> = sum.variables.iter().flat_map(listed).collect();
        let follows =
            |pair: &[&Math]| matches!(pair, [Math::Sigma(a), Math::Sigma(b)] if a.checked_add(1) == Some(*b));
        let run = match variables[..] {
            [Math::Sum(ends)] if let [first, last] = &ends[..] => Some([&first.math, &last.math]),
            [first, _, _, .., last] if variables.windows(2).all(follows) => Some([first, last]),
            _ => None,
        };
        let mut below = match run {
            Some([first, last]) => {
                let dots = [',', '…', ','].map(|sign| self.plain(Symbol::Sign(sign)));
                self.script([first]).into_iter().chain(dots).chain(self.script([last])).collect()
            }
            None if variables.len() <= MOST_IN_A_SCRIPT
                && variables.is_empty() == sum.variables.is_empty() =>
            {
                self.script(variables)
            }
            None => {
                return self.call(
                    &sum.function,
                    [&sum.body].into_iter().chain(&sum.variables).chain(&sum.k),
                    whole,
                );
            }
        };
        let mut above = self.script(&sum.k);
        if !below.is_empty() && sum.k.is_some() {
            below.extend([Symbol::Sign('='), Symbol::Number("1".into())].map(|symbol| self.plain(symbol)));
        } else if let Some(Math::Name(k)) = &sum.k
            && &**k == "k"
        {
            above.clear();
        } else if sum.k.is_some() {
            below.push(self.plain(Symbol::Number("1".into())));
        }
        self.scripted(Symbol::Large('∑'), below, above);
        self.summand(&sum.body)
    }

    fn summand(&mut self, body: &'a Math) -> Result<(), E> {
        if body.binding() <= Binding::Sum { self.bracketed(body) } else { with_stack(|| self.math(body)) }
    }

    fn binder(&mut self, binder: &'a Binder, whole: &Math) -> Result<(), E> {
        let (Some(sign), [body]) = (large_sign(whole), &binder.body[..]) else {
            self.push(Symbol::Function(&binder.function));
            return self.fenced(['(', ')'], whole, |setter| {
                setter.list(&binder.qualifiers)?;
                setter.push(Symbol::Infix(':'));
                setter.may_break()?;
                setter.list(&binder.body)
            });
        };
        let is_range = |qualifier: &Math| matches!(qualifier, Math::Chain(chain) if matches!(chain.rest[..], [(Operator::In, _)]));
        // Each range has a sign of its own, with its conditions under it.
        for group in binder.qualifiers.chunk_by(|_, next| !is_range(next)) {
            let (mut below, above) = match &group[0] {
                Math::Chain(chain) if let [(Operator::In, Math::Range(ends))] = &chain.rest[..] => {
                    let from = self.script([&chain.first]).into_iter().chain([self.plain(Symbol::Sign('='))]);
                    (from.chain(self.script([&ends[0]])).collect(), self.script([&ends[1]]))
                }
                range => (self.script([range]), Vec::new()),
            };
            if group.len() > 1 {
                below.push(self.plain(Symbol::Sign(',')));
                below.extend(self.script(&group[1..]));
            }
            self.scripted(Symbol::Large(sign), below, above);
        }
        self.summand(body)
    }

    fn drawing(&self, graph: &Walks) -> Option<Drawing> {
        self.setting.atlas?.draw(graph, self.setting.shows_marks)
    }

    fn walks(&mut self, graph: &'a Walks, whole: &Math) -> Result<(), E> {
        self.push(Symbol::Function(&graph.function));
        self.fenced(['(', ')'], whole, |setter| {
            for (i, walk) in graph.walks.iter().enumerate() {
                for (j, vertex) in walk.iter().enumerate() {
                    match walk[..j].last() {
                        Some(before) => setter.marking(before.is_marked() && vertex.is_marked(), |setter| {
                            setter.push(Symbol::Sign('–'));
                        }),
                        None if i > 0 => setter.push(Symbol::Sign(',')),
                        None => {}
                    }
                    if i + j > 0 && j.is_multiple_of(MOST_UNBROKEN) {
                        setter.may_break()?;
                    }
                    setter.math(vertex)?;
                }
            }
            Ok(())
        })
    }
}

fn fits_a_fraction(quotient: &Math) -> bool {
    let mut fits = quotient.is_within(MOST_IN_A_FRACTION);
    quotient.for_each_part(|side| fits = fits && side.text().len() <= MOST_IN_A_FRACTION);
    fits
}

/// Tells whether a quotient looks like `G / e`, which is an edge contracted and no fraction.
fn is_contraction(graph: &Math, edge: &Math) -> bool {
    matches!([graph, edge], [Math::Name(graph), Math::Name(edge)]
        if graph.starts_with(char::is_uppercase) && edge.starts_with(char::is_lowercase) && &**edge != "k")
}

/// Tells whether a graph is one of its terms, or a factor of one.
fn holds_graph(math: &Math) -> bool {
    match math.unmarked() {
        Math::Chromatic(_) => true,
        Math::Summation(sum) => matches!(sum.body, Math::Graph(_)),
        Math::Sum(terms) => terms.iter().any(|term| holds_graph(&term.math)),
        Math::Product(factors) => factors.iter().any(holds_graph),
        _ => false,
    }
}

/// The sign that a formula starts with, where that reaches over all that follows it.
fn large_sign(math: &Math) -> Option<char> {
    match math.unmarked() {
        Math::Summation(_) => Some('∑'),
        Math::Binder(binder) if binder.function.eq_ignore_ascii_case("Sum") => Some('∑'),
        Math::Binder(binder) if binder.function.eq_ignore_ascii_case("Product") => Some('∏'),
        _ => None,
    }
}

/// The letter and the index of a name such as `C_4` or `K_n`.
pub fn subscripted(name: &str) -> Option<(&str, &str)> {
    let is_letter = |part: &str| matches!(part.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    name.split_once('_')
        .filter(|&(letter, index)| is_letter(letter) && (is_letter(index) || is_number(index)))
}
