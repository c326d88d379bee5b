//! Reads ekd's notation into the one stream of atoms that LaTeX and MathML are both written from.

use std::ops::Range;

use crate::notation::{normalize, sigma_number};
use crate::syntax::{Lexeme, Span, lexemes};

/// Brackets around no more bytes than this stay on one line.
const LONGEST_UNBROKEN: usize = 44;
/// A longer δ is written on the line, where it can break.
const LONGEST_SCRIPTS: usize = 72;
const DIGITS_UNBROKEN: usize = 20;

#[derive(Debug, Clone, PartialEq)]
pub struct Atom {
    pub symbol: Symbol,
    pub below: Vec<Atom>,
    pub above: Vec<Atom>,
    pub marked: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Symbol {
    Number(String),
    Name(String),
    Function(String),
    Text(String),
    Infix(char),
    /// A bracket, a comma, dots or a leading sign.
    Sign(char),
    /// Between two factors.
    Gap,
}

/// Atoms that stay on one line.
pub type Phrase = Vec<Atom>;

/// `sets` are the names that stand for sets, which go above a δ.
pub fn phrases(text: &str, marks: &[Range<usize>], sets: &[String]) -> Vec<Phrase> {
    use Lexeme::*;
    let is_shown = |(lexeme, _): &(Lexeme, Span)| !matches!(lexeme, LineEnd | Comment | BlockComment);
    let tokens: Vec<_> = lexemes(text, 0).filter(is_shown).collect();
    let (mut closers, mut open) = (vec![None; tokens.len()], Vec::new());
    for (i, (lexeme, _)) in tokens.iter().enumerate() {
        match lexeme {
            Open | OpenBrace => open.push(i),
            Close | CloseBrace => open.pop().into_iter().for_each(|opener| closers[opener] = Some(i)),
            _ => {}
        }
    }
    Setter { text, marks, sets, tokens: &tokens, closers: &closers }.set(0..tokens.len(), false)
}

struct Setter<'a> {
    text: &'a str,
    marks: &'a [Range<usize>],
    sets: &'a [String],
    tokens: &'a [(Lexeme, Span)],
    /// For each opening bracket, the token that closes it.
    closers: &'a [Option<usize>],
}

impl Setter<'_> {
    /// Scripts hold no scripts of their own but a σ's, so this recurses only once.
    fn set(&self, range: Range<usize>, in_script: bool) -> Vec<Phrase> {
        use Lexeme::*;
        let (mut phrases, mut phrase) = (Vec::new(), Phrase::new());
        let (mut i, mut unbroken_to, mut after_operand) = (range.start, 0, false);
        while i < range.end {
            let lexeme = self.tokens[i].0;
            let (mut atom, mut next) = (self.atom(i, after_operand), i + 1);
            if !in_script && let Some((delta, end)) = self.delta(i) {
                (atom, next) = (delta, end);
            } else if let (Some((exponent, end)), false, Some(base)) =
                (self.exponent(i), in_script, phrase.last_mut().filter(|base| base.above.is_empty()))
            {
                (base.above, i) = (exponent, end);
                continue;
            }
            let starts_operand = matches!(lexeme, Int | Name | QuotedName | Text | Delta | Open | OpenBrace);
            let is_gap = after_operand && starts_operand;
            if is_gap {
                let marked = atom.marked && self.is_marked(self.tokens[i].1.start.saturating_sub(1));
                phrase.push(Atom::new(Symbol::Gap, marked));
            }
            let after_comma = i > range.start && self.tokens[i - 1].0 == Comma;
            if i >= unbroken_to && (is_gap || after_comma || matches!(atom.symbol, Symbol::Infix(_))) {
                phrases.push(std::mem::take(&mut phrase));
            }
            if let Some(closer) =
                self.closers[i].filter(|&closer| self.length(i..closer + 1) <= LONGEST_UNBROKEN)
            {
                unbroken_to = unbroken_to.max(closer + 1);
            }
            after_operand = !matches!(atom.symbol, Symbol::Function(_) | Symbol::Infix(_) | Symbol::Sign(_))
                || matches!(lexeme, Close | CloseBrace);
            match &atom.symbol {
                Symbol::Number(digits) if digits.len() > DIGITS_UNBROKEN => {
                    for (n, run) in digits.as_bytes().chunks(DIGITS_UNBROKEN).enumerate() {
                        phrases.extend((n > 0).then(|| std::mem::take(&mut phrase)));
                        phrase.push(Atom::new(
                            Symbol::Number(String::from_utf8_lossy(run).into()),
                            atom.marked,
                        ));
                    }
                }
                _ => phrase.push(atom),
            }
            i = next;
        }
        phrases.push(phrase);
        phrases.retain(|phrase| !phrase.is_empty());
        phrases
    }

    fn atom(&self, i: usize, after_operand: bool) -> Atom {
        use Lexeme::*;
        let ((lexeme, span), word) = (self.tokens[i], self.word(i));
        let marked = self.is_marked(span.start);
        let signed = |sign| if after_operand { Symbol::Infix(sign) } else { Symbol::Sign(sign) };
        let is_called = matches!(self.tokens.get(i + 1), Some((Open, next)) if next.start == span.end);
        let symbol = match lexeme {
            Name if let Some(n) = sigma_number(&normalize(word)) => {
                let below = vec![Atom::new(Symbol::Number(n.to_string()), marked)];
                return Atom { below, ..Atom::new(Symbol::Name("σ".into()), marked) };
            }
            Name if is_called && word.chars().count() > 1 => Symbol::Function(word.into()),
            Name | Delta => Symbol::Name(word.into()),
            QuotedName => Symbol::Name(word[1..word.len() - 1].replace("``", "`")),
            Int => Symbol::Number(word.chars().filter(char::is_ascii_digit).collect()),
            Plus => signed('+'),
            Minus => signed('−'),
            Times => Symbol::Infix('⋅'),
            Intersect => Symbol::Infix('∩'),
            Unite => Symbol::Infix('∪'),
            Subtract => Symbol::Infix('∖'),
            Equals => Symbol::Infix('='),
            Dots => Symbol::Sign('…'),
            Comma | Open | Close | OpenBrace | CloseBrace => Symbol::Sign(word.chars().next().unwrap_or(',')),
            _ => Symbol::Text(word.into()),
        };
        Atom::new(symbol, marked)
    }

    /// The δ that starts at token `i`, with its variables below and its set above, and the token after it.
    fn delta(&self, i: usize) -> Option<(Atom, usize)> {
        let is_name = |i| self.lexeme(i).is_some_and(Lexeme::is_name);
        let is_spelt = |i| self.word(i).eq_ignore_ascii_case("delta");
        let is_short = self.word(i) == "d" && is_name(i + 1);
        if !(self.tokens[i].0 == Lexeme::Delta || is_spelt(i) || is_short) {
            return None;
        }
        let closer = self.closers.get(i + 1).copied().flatten();
        let closer = closer.filter(|_| self.lexeme(i + 1) == Some(Lexeme::Open));
        let (mut variables, mut at) = (Vec::new(), i + 1 + usize::from(closer.is_some()));
        while is_name(at) && !is_spelt(at) && !self.sets.iter().any(|set| set == self.word(at)) {
            let starts_another = is_short && variables.len() > 1 && self.word(at) == "d" && is_name(at + 1);
            if starts_another || variables.len() > LONGEST_SCRIPTS {
                break;
            }
            variables.push(at);
            at += 1 + usize::from(closer.is_some() && self.lexeme(at + 1) == Some(Lexeme::Comma));
        }
        let set = at..self.end_of_set(at);
        let end = closer.map_or(set.end, |closer| closer + 1);
        let fits = self.length(i..at).max(self.length(set.clone())) <= LONGEST_SCRIPTS;
        if variables.is_empty() || !fits || closer.is_some_and(|closer| closer != set.end) {
            return None;
        }
        let marked = self.is_marked(self.tokens[i].1.start);
        let listed = |&at: &usize| [Atom::new(Symbol::Sign(','), marked), self.atom(at, false)];
        let below = variables.iter().flat_map(listed).skip(1).collect();
        let above = self.set(set, true).concat();
        let mut delta = Atom { symbol: Symbol::Name("δ".into()), below, above, marked };
        delta.below.iter_mut().for_each(|atom| atom.marked = marked);
        Some((delta, end))
    }

    fn end_of_set(&self, start: usize) -> usize {
        let one = |at: usize| match self.lexeme(at)? {
            Lexeme::OpenBrace => Some(self.closers[at]? + 1),
            Lexeme::Open if at > start => Some(self.closers[at]? + 1),
            lexeme if lexeme.is_name() => self.sets.iter().any(|set| set == self.word(at)).then_some(at + 1),
            _ => None,
        };
        let another =
            |&end: &usize| self.lexeme(end).filter(|l| l.is_set_operator()).and_then(|_| one(end + 1));
        std::iter::successors(one(start), another).last().unwrap_or(start)
    }

    /// The exponent that starts at token `i`, and the token after it.
    fn exponent(&self, i: usize) -> Option<(Vec<Atom>, usize)> {
        let inner = match (self.tokens[i].0, self.lexeme(i + 1)) {
            (Lexeme::Superscript, _) => {
                let digit = |c| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c).map(|n| n.to_string());
                let number = Symbol::Number(self.word(i).chars().filter_map(digit).collect());
                return Some((vec![Atom::new(number, self.is_marked(self.tokens[i].1.start))], i + 1));
            }
            (Lexeme::Caret, Some(Lexeme::Open)) => i + 1..self.closers[i + 1]? + 1,
            (Lexeme::Caret, Some(Lexeme::Int | Lexeme::Name)) => i + 1..i + 2,
            _ => return None,
        };
        Some((self.set(inner.clone(), true).concat(), inner.end))
    }

    fn lexeme(&self, i: usize) -> Option<Lexeme> {
        self.tokens.get(i).map(|(lexeme, _)| *lexeme)
    }

    fn word(&self, i: usize) -> &str {
        &self.text[self.tokens[i].1.range()]
    }

    fn length(&self, tokens: Range<usize>) -> usize {
        if tokens.is_empty() {
            0
        } else {
            self.tokens[tokens.end - 1].1.end - self.tokens[tokens.start].1.start
        }
    }

    fn is_marked(&self, byte: usize) -> bool {
        self.marks
            .get(self.marks.partition_point(|mark| mark.end <= byte))
            .is_some_and(|mark| mark.start <= byte)
    }
}

impl Atom {
    fn new(symbol: Symbol, marked: bool) -> Self {
        Self { symbol, below: Vec::new(), above: Vec::new(), marked }
    }
}

/// Writes atoms, and wraps each marked run that does not lie in a mark already.
pub fn write_runs(
    atoms: &[Atom],
    in_mark: bool,
    write: impl Fn(&Atom) -> String,
    mark: impl Fn(String) -> String,
) -> String {
    let run = |run: &[Atom]| {
        let written = run.iter().map(&write).collect();
        if run[0].marked && !in_mark { mark(written) } else { written }
    };
    atoms.chunk_by(|a, b| a.marked == b.marked).map(run).collect()
}

/// Whether a table's cell holds a polynomial in k, which is better set as a formula.
pub fn is_polynomial(cell: &str) -> bool {
    let is_part = |(lexeme, span): (Lexeme, Span)| {
        matches!(lexeme, Lexeme::Int | Lexeme::Plus | Lexeme::Minus | Lexeme::Caret)
            || &cell[span.range()] == "k"
    };
    !cell.trim().is_empty() && lexemes(cell, 0).all(is_part)
}
