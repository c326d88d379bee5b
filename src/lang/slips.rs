//! Notation from paper that is legal here too, but means something else.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::evaluation::Evaluation;
use super::names::{Bound, Clue, Formula, Lowering, Name, Object, Symbolic};
use super::warning::{Slip, Warning};
use crate::algebra::{Expr, Node, Operand, Var};
use crate::notation::{excerpt, quote_if_needed};
use crate::syntax::{Clause, Form, Lexeme, Span, Spanned, Syntax, lexemes};

/// A program's output may hold the same slip thousands of times.
const MOST_WARNINGS: usize = 5;
/// In characters. A longer name is a word, and not indices run together.
const LONGEST_INDICES: usize = 12;

impl Evaluation<'_> {
    pub(super) fn slip(&mut self, slip: Slip, span: Span) {
        // The left side of an equation has lost its last name, so what else seems wrong with it is not.
        let is_cut_short = matches!(self.warnings.last(), Some((Warning::Slip(Slip::Equation { .. }), _)));
        if self.warnings.len() < MOST_WARNINGS && !is_cut_short {
            self.warn(Warning::Slip(slip), span);
        }
    }

    /// Warns where a statement ends sooner than it would on paper.
    pub fn check_layout(&mut self, clause: &Clause) {
        let text = self.source.text();
        let is_keyword = |word: &str| crate::notation::is_keyword(word) && self.scope.get(word).is_none();
        let Some(&(first, at)) = clause.tokens.first() else { return };
        if clause.defines().is_some()
            || matches!(first, Lexeme::Command | Lexeme::Text)
            || is_keyword(self.text(at))
        {
            return;
        }
        if first == Lexeme::Minus && clause.is_under_definition && text[at.end..].starts_with(' ') {
            self.slip(Slip::LeadingMinus, at);
        }
        if let Some(cut) = clause.cut_by {
            let goes_on = |(lexeme, _): &(Lexeme, Span)| {
                !matches!(lexeme, Lexeme::LineEnd | Lexeme::Semicolon | Lexeme::Comment)
            };
            let last = lexemes(text, cut.end).take(100).take_while(goes_on).last();
            let whole = last.filter(|(lexeme, _)| !lexeme.wants_more());
            let equation = whole.and_then(|(_, last)| unabridged(self.text(clause.span.to(last))));
            let name = excerpt(self.text(cut).trim_end_matches('=').trim_end().trim_matches('`')).into();
            self.slip(Slip::Equation { name, mend: format!(":verify {}", equation.unwrap_or("A = B")) }, cut);
        }
    }

    /// Warns of `Chromatic(G) = k (k - 1)`, which hides a function with one that ignores its argument.
    pub fn check_head(&mut self, name: &Spanned, parameters: &[Name], body: &Syntax) {
        let mut used = FxHashSet::default();
        body.visit(&mut |part| {
            used.extend(if let Form::Local(name) = &part.form { Some(name) } else { None })
        });
        if self.library.function(&name.text).is_some()
            && !parameters.iter().all(|parameter| used.contains(parameter))
        {
            self.slip(Slip::FunctionForEquation(name.text.to_string()), name.span);
        }
    }

    /// Warns of a δ or a function whose operands are not the variables that they look like.
    pub fn check_operands(&mut self, formula: &Formula) {
        let mut previous = None;
        formula.walk(&mut |part| match &part.form {
            Form::Delta(operands) => {
                let before = previous.replace(part.span);
                if let Some((slip, span)) = self.delta_slip(operands, self.unbracketed(part.span), before) {
                    self.slip(slip, span);
                }
            }
            Form::Comparison(..) if let Some(slip) = self.k_slip(part) => self.slip(slip, part.span),
            Form::Indexed(name, _) if let Some(slip) = self.index_slip(name) => self.slip(slip, part.span),
            Form::Quotient(pair) if let Some(factor) = self.beside_divisor(pair) => {
                self.slip(Slip::BesideDivisor, factor)
            }
            Form::Call(Bound::Symbolic(function, operands)) if function.takes_variables() => {
                if let Some(slip) = self.relation_slip(*function, operands, part.span) {
                    self.slip(slip, part.span);
                }
            }
            _ => {}
        });
    }

    /// The `c` of `a / b c`, which on paper would divide too.
    fn beside_divisor(&self, [above, below]: &[Formula; 2]) -> Option<Span> {
        let Form::Product(factors) = &above.form else { return None };
        let follows = |factor: &&Formula| {
            let before = self.source.text().get(..factor.span.start).unwrap_or_default().trim_end();
            factor.span.start > below.span.start && !before.ends_with(['*', '·', '×', '⋅'])
        };
        factors.iter().find(follows).map(|factor| factor.span)
    }

    fn unbracketed(&self, span: Span) -> Span {
        let text = self.text(span);
        let Some(inner) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else { return span };
        let start = span.end - 1 - inner.trim_start().len();
        self.unbracketed(Span { start, end: start + inner.trim().len() })
    }

    /// `before` is the δ that was written last before this one.
    fn delta_slip(&self, operands: &[Formula], span: Span, before: Option<Span>) -> Option<(Slip, Span)> {
        let (first, whole) = (operands.first()?, self.text(span));
        let name = self.text(first.span);
        // As in `δ_ij`, `δ_i j` and LaTeX's `δ_{ij}`.
        if name.starts_with('_') && whole.starts_with("δ_") {
            let mend = format!("δ {}", self.indices(whole.trim_start_matches('δ'), operands).join(" "));
            return Some((Slip::Subscript { variable: excerpt(name).into(), mend }, span));
        }
        if let [only] = operands {
            if !self.is_variable(only) {
                return None;
            }
            let joined = before.filter(|before| {
                before.end < span.start
                    && self.source.text()[before.end..span.start].trim().is_empty()
                    && self.text(*before).starts_with("d ")
                    && !self.text(*before).ends_with(['}', ')'])
            });
            if let Some(joined) = joined.filter(|_| whole.starts_with("d ")) {
                let mend = format!("δ{}", unabridged(&self.text(joined.to(span))[1..]).unwrap_or(" a b d e"));
                return Some((Slip::VariableAsDelta { mend }, span));
            }
            let mend = match self.run_together(only) {
                Some(indices) => format!("δ {}", indices.join(" ")),
                None => format!("δ {} {{1}}", unabridged(name).unwrap_or("a")),
            };
            return Some((
                Slip::LoneVariable { variable: excerpt(name.trim_matches('`')).into(), mend },
                span,
            ));
        }
        // In `δ a b d b c`, it is the repeated variable that gives the `d` away.
        let inner =
            operands.get(2..operands.len() - 2)?.iter().find(|operand| self.text(operand.span) == "d")?;
        let mut seen = FxHashSet::default();
        if whole.contains('(') || operands.iter().all(|operand| seen.insert(self.text(operand.span))) {
            return None;
        }
        let text = self.source.text();
        let mend = format!("{}δ{}", &text[span.start..inner.span.start], &text[inner.span.end..span.end]);
        Some((Slip::DeltaAsVariable { mend: unabridged(&mend).unwrap_or("δ a b δ b c").into() }, inner.span))
    }

    /// The variables that a subscript was meant to list.
    fn indices(&self, subscript: &str, operands: &[Formula]) -> Vec<String> {
        let names = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.map(String::from).collect()
        };
        let written = match operands {
            [first, .., Formula { form: Form::Braces(_), .. }] if self.text(first.span) != "_" => {
                subscript.split('{').next().unwrap_or(subscript)
            }
            _ => subscript,
        };
        let indices = match names(written).as_slice() {
            [word] => split_indices(word),
            words => Some(words.to_vec()),
        };
        let is_fit =
            |index: &String| index.starts_with(char::is_alphabetic) && self.scope.get(index).is_none();
        let indices =
            indices.filter(|all| (2..=LONGEST_INDICES).contains(&all.len()) && all.iter().all(is_fit));
        indices.unwrap_or_else(|| vec!["i".into(), "j".into()])
    }

    /// The variables in a new name such as `ij`.
    fn run_together(&self, operand: &Formula) -> Option<Vec<String>> {
        let name = operand.as_name().filter(|name| !self.scope.knows(name))?;
        split_indices(name).filter(|_| !self.text(operand.span).starts_with('`'))
    }

    fn relation_slip(&self, function: Symbolic, operands: &[Formula], span: Span) -> Option<Slip> {
        let related = match (function, operands) {
            (Symbolic::Distinct, [only]) => {
                let mend = format!("Distinct({})", self.run_together(only)?.join(", "));
                return Some(Slip::LoneDistinct { variable: self.text(only.span).into(), mend });
            }
            (Symbolic::Offset | Symbolic::Apart, [pair @ .., _]) => pair,
            _ => operands,
        };
        let is_value = |operand: &Formula| match &operand.form {
            Form::Int(_) => true,
            Form::Name(_) => {
                matches!(self.defined_as(operand), Some(Object::Expr(expr)) if expr.is_arithmetic())
            }
            _ => false,
        };
        // With bare numbers, it is someone trying the function out.
        if !related.iter().all(is_value) || related.iter().all(|operand| operand.as_name().is_none()) {
            return None;
        }
        let (text, first) = (self.source.text(), related.first()?.span);
        let mend = format!("{}a{}", &text[span.start..first.start], &text[first.end..span.end]);
        Some(Slip::OnlyValues { mend: unabridged(&mend).unwrap_or("Before(a, 2)").into() })
    }

    fn defined_as(&self, operand: &Formula) -> Option<Object> {
        let definition = self.scope.get(operand.as_name()?)?;
        Lowering::of_names(self.scope, self.budget)
            .meaning(definition, operand.span)
            .ok()
            .map(|meaning| meaning.object)
    }

    fn is_variable(&self, operand: &Formula) -> bool {
        match &operand.form {
            Form::Sigma(_) | Form::K => true,
            Form::Name(name) if self.scope.get(name).is_none() => true,
            _ => matches!(self.defined_as(operand), Some(Object::Variable(_))),
        }
    }

    /// Warns where the last argument is `k`, and a variable `k` is among those that are not `listed`.
    pub fn check_last_argument(&mut self, arguments: &[Syntax], listed: &[Var], unlisted: &[Var]) {
        let Some(Syntax { form: Form::K, span }) = arguments.last() else { return };
        // After a list in braces, which is how a sum is printed, it can only be the number.
        let follows_list = matches!(arguments, [.., Syntax { form: Form::Braces(_), .. }, _]);
        if !follows_list && unlisted.contains(&Var::named("k")) {
            let earlier = listed.iter().filter(|_| listed.len() <= LONGEST_INDICES);
            let names: String = earlier.map(|var| self.printer().variable(var).text() + ", ").collect();
            self.slip(Slip::AmbiguousK { mend: format!("{{{names}k}}") }, *span);
        }
    }

    /// Warns of each suspect clue that has no variable, in a product that has some.
    pub fn check_clues(&mut self, product: &Formula, expr: &Expr, is_suspect: fn(&Clue) -> bool) {
        let is_explained =
            |(warning, _): &(Warning, Span)| matches!(warning, Warning::Slip(Slip::OnlyValues { .. }));
        if expr.factors().iter().all(has_variable)
            || !has_variable(expr)
            || self.warnings.iter().any(is_explained)
        {
            return;
        }
        let clues = self.lowering().clues(product).unwrap_or_default();
        for clue in clues.into_iter().filter(|clue| is_suspect(clue) && !has_variable(&clue.expr)) {
            let mut span = product.span;
            product.for_each_part(|factor| {
                if clue.name.is_some() && factor.as_name() == clue.name.as_ref() {
                    span = factor.span;
                }
            });
            self.slip(Slip::ConstantClue { clue: clue.name }, span);
        }
    }
}

fn has_variable(expr: &Expr) -> bool {
    match expr.node() {
        Node::Delta(..) | Node::Quantity(_) => true,
        Node::Distinct(operands) | Node::Relation(_, operands) => {
            operands.iter().any(|operand| matches!(operand, Operand::Var(_)))
        }
        _ => !expr.is_arithmetic() && expr.node().children().any(has_variable),
    }
}

/// Reads `ij`, `ᵢⱼ` or `σ1σ2` as two or more indices, each a letter with perhaps a number. A word such as `Cat` is none.
fn split_indices(name: &str) -> Option<Vec<String>> {
    let mut indices: Vec<String> = Vec::new();
    for (count, c) in name.nfkc().enumerate() {
        match indices.last_mut() {
            _ if count == LONGEST_INDICES => return None,
            Some(index) if c.is_ascii_digit() => index.push(c),
            _ if c.is_lowercase() && quote_if_needed(c.encode_utf8(&mut [0; 4])).chars().count() == 1 => {
                indices.push(c.into())
            }
            _ => return None,
        }
    }
    (indices.len() > 1).then_some(indices)
}

/// The text, if it is short enough to quote whole.
fn unabridged(text: &str) -> Option<&str> {
    (excerpt(text) == text).then_some(text)
}
