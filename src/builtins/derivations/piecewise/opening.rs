//! Opens a call into what it stands for: the terms of a binder, the body of a function, or a formula.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::line::{integer, place, product, quotient, retyped, sum};
use crate::algebra::Sign;
use crate::derive::Rule;
use crate::lang::{Evaluator, Formula, Function, InProof, Resolved, Result, Takes};
use crate::syntax::{Applied, Call, Form, Span, Spanned, Syntax, Tree};

/// A range with more members is not written out.
pub const MOST_TERMS: usize = 30;
/// A factorial or a binomial coefficient with more factors is not written out.
const MOST_FACTORS: usize = 12;

/// Returns the rule that opens a call, and what it gives. A name may be captured in that, so the caller must check it.
pub fn opened(eval: &mut Evaluator, call: &Syntax) -> Result<Option<(Rule, Syntax)>> {
    let Form::Call(Call::Function(applied)) = &call.form else { return Ok(None) };
    let Some((function, arguments)) = eval.as_call(call)? else {
        return Ok(body(eval, applied, call.span)?.map(|body| (Rule::Unfold, body)));
    };
    Ok(match arguments {
        [_] if Tree::binder(arguments).is_some() => {
            written_out(eval, function, call)?.map(|all| (Rule::WriteOut, all))
        }
        [polynomial, value] if function.in_proof == InProof::Substitution => {
            let mut result = polynomial.clone();
            put_for_k(&mut result, value);
            Some((Rule::Substitute, result))
        }
        [top, Tree { form: Form::Int(r), .. }] if function.name == "Binomial" && !top.is_integer() => {
            r.to_usize().and_then(|r| choices_of(top, r)).map(|formula| (Rule::Unfold, formula))
        }
        _ => branch(eval, call)?.map(|taken| (Rule::Unfold, taken)),
    })
}

/// Writes `Binomial(k, 3)` as `k (k - 1) (k - 2) / 3!`.
fn choices_of(top: &Syntax, count: usize) -> Option<Syntax> {
    let span = top.span;
    let less = |i: usize| sum(vec![(Sign::Plus, top.clone()), (Sign::Minus, integer(i.into(), span))], span);
    let factors = || [top.clone()].into_iter().chain((1..count).map(less)).collect();
    let orders = Syntax { form: Form::Factorial(integer(count.into(), span).into()), span };
    (2..=MOST_FACTORS).contains(&count).then(|| quotient(product(factors(), span), orders))
}

/// Writes `4!` or `Binomial(6, 2)` by its definition.
pub fn by_definition(eval: &Evaluator, part: &Syntax) -> Result<Option<Syntax>> {
    let falling = |n: &BigInt, count: &BigInt| {
        let count = count.to_usize().filter(|count| (2..=MOST_FACTORS).contains(count))?;
        Some(product((0..count).map(|i| integer(n - i, part.span)).collect(), part.span))
    };
    Ok(match (&part.form, eval.as_call(part)?) {
        (Form::Factorial(of), _) if let Form::Int(n) = &of.form => falling(n, n),
        (_, Some((function, [Tree { form: Form::Int(n), .. }, Tree { form: Form::Int(r), .. }])))
            if function.name == "Binomial" =>
        {
            falling(n, r).zip(falling(r, r)).map(|(above, below)| quotient(above, below))
        }
        _ => None,
    })
}

/// Returns the side of an `If` that is taken.
fn branch(eval: &mut Evaluator, part: &Syntax) -> Result<Option<Syntax>> {
    let Some((function, [condition, then, otherwise])) = eval.as_call(part)? else { return Ok(None) };
    if function.signature.takes != Takes::Branches {
        return Ok(None);
    }
    let truth = eval.read(condition, |truth, eval| truth.as_integer(eval))?;
    Ok(truth.map(|truth| if truth == BigInt::ZERO { otherwise.clone() } else { then.clone() }))
}

/// Returns the body of the user's function with the arguments put in. Of a definition by cases, that is one case.
fn body(eval: &mut Evaluator, applied: &Applied, span: Span) -> Result<Option<Syntax>> {
    let Some(function) = eval.scope.get(&applied.name.text).and_then(|definition| definition.function())
    else {
        return Ok(None);
    };
    let Some(mut body) = function.body.as_ref().ok().and_then(|body| unresolved(eval, body)) else {
        return Ok(None);
    };
    place(&mut body, span);
    bind(
        &mut body,
        &Vec::from_iter(function.parameters.iter().cloned().zip(applied.arguments.iter().cloned())),
    );
    while let Some(taken) = branch(eval, &body)? {
        body = taken;
    }
    Ok(Some(body))
}

/// Returns a formula as it was typed, unless it keeps a value that has no name.
fn unresolved(eval: &Evaluator, formula: &Formula) -> Option<Syntax> {
    let all = |parts: &[Formula]| parts.iter().map(|part| unresolved(eval, part)).collect::<Option<Vec<_>>>();
    let typed = |call: &Resolved, span| {
        let text = match call {
            Resolved::Builtin(id, _) => eval.printer().function(eval.library.row(*id).name),
            Resolved::User(name, _) => name.clone(),
            Resolved::Touching(pair) => return Some(Call::Touching(all(&pair[..])?.try_into().ok()?)),
            Resolved::Constant(_) | Resolved::Function(_) => return None,
        };
        Some(Call::Function(Box::new(Applied {
            name: Spanned { text, span },
            arguments: all(call.arguments())?,
        })))
    };
    formula.map_calls(&mut |call, span| typed(call, span).ok_or(())).ok()
}

/// Returns a call with a binder as a sum, a product or a call of its terms.
fn written_out(eval: &mut Evaluator, function: &Function, call: &Syntax) -> Result<Option<Syntax>> {
    let span = call.span;
    let resolved = eval.resolve(call)?;
    let (Form::Call(Call::Function(applied)), Form::Call(resolved)) = (&call.form, &resolved.form) else {
        return Ok(None);
    };
    let Some((typed, binder)) = Tree::binder(&applied.arguments).zip(Tree::binder(resolved.arguments()))
    else {
        return Ok(None);
    };
    let mut terms = Vec::new();
    eval.for_each(&binder.qualifiers, &mut |eval| {
        if terms.len() > MOST_TERMS {
            return Ok(());
        }
        let mut values = Vec::new();
        for local in eval.locals() {
            let math = local.member.label.clone().or_else(|| eval.math(&local.member.value).ok());
            let value = math.and_then(|math| retyped(eval, &math, span));
            values.extend(value.map(|value| (local.name.clone(), value)));
        }
        for mut term in typed.body.iter().cloned() {
            bind(&mut term, &values);
            terms.push(term);
        }
        Ok(())
    })?;
    Ok((terms.len() <= MOST_TERMS).then(|| match function.in_proof {
        InProof::Sum => sum(terms.into_iter().map(|term| (Sign::Plus, term)).collect(), span),
        InProof::Product => product(terms, span),
        _ if function.name == "List" => Syntax { form: Form::List(terms), span },
        _ => {
            let listed = Applied { name: applied.name.clone(), arguments: terms };
            Syntax { form: Form::Call(Call::Function(Box::new(listed))), span }
        }
    }))
}

/// Puts the values in for the bound names, except where an inner binder takes a name over.
fn bind(whole: &mut Syntax, values: &[(Arc<str>, Syntax)]) {
    match &mut whole.form {
        Form::Local(name) if let Some((_, value)) = values.iter().rfind(|(bound, _)| bound == name) => {
            *whole = value.clone();
        }
        Form::Binder(binder) => {
            let mut values = values.to_vec();
            for qualifier in &mut binder.qualifiers {
                bind(&mut qualifier.tree, &values);
                values.retain(|(bound, _)| !qualifier.names.contains(bound));
            }
            for part in &mut binder.body {
                bind(part, &values);
            }
        }
        _ => {
            for part in whole.children_mut() {
                bind(part, values);
            }
        }
    }
    // A number multiplies the bracket that it touches.
    if let Form::Call(Call::Touching(pair)) = &whole.form
        && pair[0].is_integer()
    {
        whole.form = Form::Product(pair.to_vec());
    }
}

fn put_for_k(whole: &mut Syntax, value: &Syntax) {
    if matches!(whole.form, Form::K) {
        *whole = value.clone();
        return;
    }
    for part in whole.children_mut() {
        put_for_k(part, value);
    }
}
