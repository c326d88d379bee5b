//! Finds what can be done next in each part of a line. A part waits until its own parts are worked out.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Path, integer, is_plain, is_ratio, product, retyped, sum};
use super::{fractions, likeness, opening};
use crate::algebra::Sign;
use crate::derive::Rule;
use crate::document::Math;
use crate::lang::{At, Evaluator, Result, Takes, Tracing, Value};
use crate::syntax::{Call, Form, Syntax, Tree};

/// A move is one application of a rule.
pub struct Move {
    pub rule: Rule,
    /// This is the name of the function that it concerns, if any.
    pub function: Option<String>,
    pub path: Path,
    /// These terms of the part are marked. With none, the whole part is.
    pub terms: Vec<usize>,
    pub result: Syntax,
}

impl Move {
    fn new(rule: Rule, path: &[usize], result: Syntax) -> Self {
        Self { rule, function: None, path: path.to_vec(), terms: Vec::new(), result }
    }

    pub fn marked_paths(&self) -> Vec<Path> {
        if self.terms.is_empty() {
            return vec![self.path.clone()];
        }
        self.terms.iter().map(|&term| [&self.path[..], &[term]].concat()).collect()
    }
}

/// A finder remembers values by the text of their parts, since most parts stay for several lines.
#[derive(Default)]
pub struct Finder {
    values: FxHashMap<String, Value>,
    /// These are the texts of values as ekd writes them, in which nothing is left to do.
    finished: FxHashSet<String>,
    /// These functions were unfolded in earlier steps. One of the user's is evaluated when it comes up again.
    pub unfolded: FxHashSet<String>,
}

pub fn is_number_like(value: &Value) -> bool {
    let is_constant = matches!(value, Value::Fractional(fractional) if fractional.is_constant());
    is_constant || value.is_arithmetic()
}

impl Finder {
    pub fn value(&mut self, eval: &mut Evaluator, part: &Syntax) -> Result<Value> {
        let text = eval.as_typed(part).text();
        if let Some(value) = self.values.get(&text) {
            return Ok(value.clone());
        }
        let value = eval.read(part, |argument, eval| argument.settled(eval))?;
        self.values.insert(text, value.clone());
        Ok(value)
    }

    /// Returns the moves that are due, from the left. None lies inside another.
    pub fn due(&mut self, eval: &mut Evaluator, line: &Syntax) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        self.gather(eval, line, &mut Vec::new(), &mut moves)?;
        if let [last] = &moves[..]
            && last.path.is_empty()
            && is_ratio(line)
            && matches!(last.rule, Rule::MultiplyOut | Rule::PutInOrder)
        {
            return Ok(Vec::from_iter(moves.pop().and_then(|last| ending(eval, line, last))));
        }
        if let [only] = &mut moves[..]
            && only.path.is_empty()
            && let Some(definition) = opening::by_definition(eval, line)?
        {
            only.rule = Rule::Unfold;
            only.result = definition;
        }
        Ok(moves)
    }

    fn gather(
        &mut self,
        eval: &mut Evaluator,
        part: &Syntax,
        path: &mut Path,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        let typed = eval.as_typed(part);
        if matches!(part.form, Form::Decimal(..)) || self.finished.contains(&typed.text()) {
            return Ok(());
        }
        if let Some(found) = by_likeness(eval, part, &typed, path) {
            moves.push(found);
            return Ok(());
        }
        let earlier = moves.len();
        let combined = fractions::combined(eval, part);
        for (i, inner) in operands(eval, part)?.into_iter().enumerate() {
            let waiting = moves.len();
            path.push(i);
            self.gather(eval, inner, path, moves)?;
            path.pop();
            // Fractions are combined while they are factored, and are added or cancelled before they are reduced.
            // A factor is multiplied out with its product, and a function takes a polynomial as it is.
            let is_kept = |found: &Move| match &part.form {
                _ if combined.is_some() && found.rule == Rule::MultiplyOut => true,
                _ if matches!(combined, Some((Rule::Cancel | Rule::ChangeSigns, _))) => {
                    found.path.len() == path.len() + 1 && found.rule != Rule::Divide
                }
                _ if is_multiplicative(part) => {
                    let needs_no_order =
                        found.rule == Rule::PutInOrder && !matches!(part.form, Form::Quotient(_));
                    (found.rule == Rule::MultiplyOut || needs_no_order) && found.path.len() == path.len() + 1
                }
                Form::Sum(_) => found.rule == Rule::LowestTerms && combined.is_some() && !has_letters(&typed),
                Form::Call(_) => matches!(found.rule, Rule::MultiplyOut | Rule::LikeTerms) && is_plain(inner),
                _ => false,
            };
            if moves[waiting..].iter().all(is_kept) {
                moves.truncate(waiting);
            }
        }
        if moves.len() == earlier
            && let Some((rule, result)) = self.rewritten(eval, part, &typed, combined)?
        {
            let function = match &part.form {
                Form::Call(Call::Function(applied)) if matches!(rule, Rule::Unfold | Rule::Evaluate) => {
                    Some(applied.name.text.to_string())
                }
                _ => None,
            };
            moves.push(Move { function, ..Move::new(rule, path, result) });
        }
        Ok(())
    }

    /// Returns the rule for a part whose operands are worked out, and what it gives.
    fn rewritten(
        &mut self,
        eval: &mut Evaluator,
        part: &Syntax,
        typed: &Math,
        combined: Option<(Rule, Syntax)>,
    ) -> Result<Option<(Rule, Syntax)>> {
        let value = self.value(eval, part)?;
        let is_listed = value.as_list().is_some_and(|list| list.items().iter().all(is_number_like));
        let makes_list = is_listed && matches!(part.form, Form::Call(_));
        if !is_number_like(&value) && !makes_list {
            return Ok(None);
        }
        let math = eval.math(&value).at(part.span)?;
        if math.reads_as(typed) {
            return Ok(None);
        }
        if let Some(found) = combined.or_else(|| with_one_number(part).filter(|_| has_letters(typed))) {
            return Ok(Some(found));
        }
        if matches!(part.form, Form::Product(_) | Form::Power(_))
            && has_letters(typed)
            && let Some(joined) = likeness::joined_powers(eval, part)
        {
            return Ok(Some((Rule::Exponents, joined)));
        }
        if let Some(opened) = self.opened(eval, part, &value)? {
            return Ok(Some(opened));
        }
        let rule = match &part.form {
            Form::Name(_) | Form::Call(Call::LastResult) => Rule::UnfoldNames,
            Form::Quotient(_) if fractions::is_reduced(eval, part) => Rule::MultiplyOut,
            Form::Quotient(_) if value.is_arithmetic() => Rule::Divide,
            Form::Quotient(_) => Rule::LowestTerms,
            Form::Power(_) if !value.is_arithmetic() => Rule::Power,
            _ if is_multiplicative(part) && has_letters(typed) => Rule::MultiplyOut,
            Form::Sum(terms) if has_letters(typed) => sum_rule(terms, &math),
            Form::Sum(terms) if terms.len() > 1 => Rule::Arithmetic,
            Form::Sum(_) => Rule::RemoveBrackets,
            Form::Product(_) => Rule::Multiply,
            Form::Power(_) => Rule::Power,
            Form::Factorial(_) => Rule::Factorial,
            _ => Rule::Evaluate,
        };
        self.finished.insert(math.text());
        Ok(retyped(eval, &math, part.span).map(|result| (rule, result)))
    }

    /// Opens a call, if what a reader then sees has the same value.
    fn opened(
        &mut self,
        eval: &mut Evaluator,
        call: &Syntax,
        value: &Value,
    ) -> Result<Option<(Rule, Syntax)>> {
        if let Form::Call(Call::Function(applied)) = &call.form
            && self.unfolded.contains(&*applied.name.text)
            && eval.as_call(call)?.is_none()
        {
            return Ok(None);
        }
        let Ok(Some((rule, result))) = opening::opened(eval, call) else { return Ok(None) };
        let Some(result) = retyped(eval, &eval.as_typed(&result), call.span) else { return Ok(None) };
        let Ok(found) = self.value(eval, &result) else { return Ok(None) };
        let canonical = |value: &Value| value.canonical(eval.budget).at(call.span);
        Ok((canonical(&found)? == canonical(value)?).then_some((rule, result)))
    }
}

/// Returns the move for a line that is worked out but for its form. It ends factored, unless it is half as long
/// when it is `expanded`.
fn ending(eval: &mut Evaluator, line: &Syntax, expanded: Move) -> Option<Move> {
    let factored = fractions::factored_further(eval, line);
    let length = |part: &Syntax| eval.as_typed(part).text().len();
    if 2 * length(&expanded.result) <= length(factored.as_ref().unwrap_or(line)) {
        return Some(expanded);
    }
    factored.map(|result| Move::new(Rule::Factor, &[], result))
}

/// Tells whether some terms of a sum in the line cancel, perhaps once its brackets are opened.
pub fn has_cancelling_terms(eval: &Evaluator, line: &Syntax) -> bool {
    let mut found = false;
    line.visit(&mut |part| {
        if let Form::Sum(terms) = &part.form {
            let opened = likeness::without_brackets(terms);
            found |= !likeness::cancelling(eval, opened.as_ref().unwrap_or(terms)).is_empty();
        }
    });
    found
}

/// Returns the move that spares a sum or a quotient the work on its parts.
fn by_likeness(eval: &Evaluator, part: &Syntax, typed: &Math, path: &[usize]) -> Option<Move> {
    if let Form::Quotient(sides) = &part.form {
        return Some(Move::new(
            Rule::Cancel,
            path,
            likeness::without_shared_factors(eval, sides, part.span)?,
        ));
    }
    let Form::Sum(terms) = &part.form else { return None };
    let gone = likeness::cancelling(eval, terms);
    if !gone.is_empty() {
        let kept = (0..terms.len()).filter(|i| !gone.contains(i)).map(|i| terms[i].clone());
        let result = sum(kept.collect(), part.span);
        return Some(Move { terms: gone, ..Move::new(Rule::Cancel, path, result) });
    }
    let is_polynomial = is_plain(part) && has_letters(typed) && is_worked_out(part);
    match likeness::without_brackets(terms) {
        Some(opened) if is_polynomial || !likeness::cancelling(eval, &opened).is_empty() => {
            Some(Move::new(Rule::RemoveBrackets, path, sum(opened, part.span)))
        }
        None if is_polynomial => {
            Some(Move::new(Rule::CommonFactor, path, likeness::common_factor(eval, terms, part.span)?))
        }
        _ => None,
    }
}

/// Tells whether every exponent is a number above 1, and no product has a factor of 0 or 1.
fn is_worked_out(whole: &Syntax) -> bool {
    let is_above_one = |part: &Syntax| matches!(&part.form, Form::Int(n) if *n > BigInt::one());
    let mut found = true;
    whole.visit(&mut |part| match &part.form {
        Form::Power(pair) => found &= is_above_one(&pair[1]),
        Form::Product(_) => found &= with_one_number(part).is_none(),
        _ => {}
    });
    found
}

/// Tells whether it is a product, a power or a quotient, perhaps after a minus sign.
fn is_multiplicative(part: &Syntax) -> bool {
    match &part.form {
        Form::Sum(terms) => matches!(&terms[..], [(_, only)] if is_multiplicative(only)),
        form => matches!(form, Form::Product(_) | Form::Power(_) | Form::Quotient(_)),
    }
}

/// Multiplies the numbers in a product that has other factors too, unless there is just a coefficient.
fn with_one_number(part: &Syntax) -> Option<(Rule, Syntax)> {
    let Form::Product(factors) = &part.form else { return None };
    let mut number = BigInt::one();
    let mut others = Vec::new();
    for factor in factors {
        match &factor.form {
            Form::Int(n) => number *= n,
            Form::Sum(terms) if let [(Sign::Minus, Tree { form: Form::Int(n), .. })] = &terms[..] => {
                number *= -n
            }
            _ => others.push(factor.clone()),
        }
    }
    let numbers = factors.len() - others.len();
    if numbers == 0 || (numbers == 1 && number > BigInt::one() && factors[0].is_integer()) {
        return None;
    }
    if number.is_zero() {
        return Some((Rule::Zero, integer(number, part.span)));
    }
    let sign = if number.is_negative() { Sign::Minus } else { Sign::Plus };
    if !number.abs().is_one() {
        others.insert(0, integer(number.abs(), part.span));
    }
    Some((Rule::Multiply, sum(vec![(sign, product(others, part.span))], part.span)))
}

/// Names what turns a sum of polynomials into its total.
fn sum_rule(terms: &[(Sign, Syntax)], total: &Math) -> Rule {
    let is_zero = |term: &Syntax| matches!(&term.form, Form::Int(n) if n.is_zero());
    let inner_terms = |term: &Syntax| if let Form::Sum(inner) = &term.form { inner.len() } else { 1 };
    let written: usize =
        terms.iter().filter(|(_, term)| !is_zero(term)).map(|(_, term)| inner_terms(term)).sum();
    let left = if let Math::Sum(terms) = total { terms.len() } else { 1 };
    if written != left {
        Rule::LikeTerms
    } else if terms.iter().any(|(_, term)| is_zero(term)) {
        Rule::Zero
    } else if terms.iter().any(|(_, term)| matches!(term.form, Form::Sum(_))) {
        Rule::RemoveBrackets
    } else {
        Rule::PutInOrder
    }
}

/// Returns the parts that are worked out before the whole is.
fn operands<'a>(eval: &Evaluator, whole: &'a Syntax) -> Result<Vec<&'a Syntax>> {
    let has_operands = match (&whole.form, eval.as_call(whole)?) {
        (_, Some((function, arguments))) => {
            function.signature.takes == Takes::Values
                && matches!(function.trace, Tracing::Value)
                && Tree::binder(arguments).is_none()
        }
        (Form::Call(call), None) => matches!(call, Call::Function(_)),
        (Form::Sum(_) | Form::Product(_) | Form::Quotient(_) | Form::Power(_), _) => true,
        (form, _) => matches!(form, Form::Factorial(_) | Form::List(_) | Form::Comparison(..)),
    };
    // An edge such as a-b may stand among the arguments of a call, and has no value of its own.
    let is_edge = |part: &&Syntax| match (&whole.form, &part.form) {
        (Form::Call(_), Form::Sum(ends)) => ends.iter().any(|(_, end)| match &end.form {
            Form::Name(name) => eval.scope.get(name).is_none(),
            form => matches!(form, Form::Sigma(_)),
        }),
        _ => false,
    };
    let parts = whole.children();
    Ok(if has_operands && !parts.iter().any(is_edge) { parts } else { Vec::new() })
}

/// Tells whether k or a symbol stands in it.
fn has_letters(math: &Math) -> bool {
    let mut found = false;
    math.walk(&mut |part| found |= matches!(part, Math::Name(_)));
    found
}
