//! The command itself: what it is asked, and what it says.

use super::bound::{Bound, Grounds};
use super::index::{General, sizes_in, undefined_names, usual_index};
use super::search::{Found, Search, Standing, search};
use super::writing::Writer;
use crate::algebra::{self, Comparison};
use crate::document::{Block, GeneralFormula, Math, Outcome, Piece};
use crate::lang::{At, Chapter, Command, ErrorKind, Evaluator, InHandout, Invocation, Name, Result, filled};
use crate::notation::{counted, listing};
use crate::sequence::{Outline, Terms};
use crate::syntax::{self, ArgumentShape, Reader, Statement, Syntax};

const USAGE: &str = ":formula E, from = 3";
/// Where nothing fits, so many terms are shown.
const TERMS_SHOWN: usize = 8;
/// No search starts above this n.
const LATEST_FROM: u64 = 1_000_000;

pub const CHAPTER: Chapter = Chapter {
    title: "Formulas for every n",
    commands: &[Command {
        name: "formula",
        usage: USAGE,
        about: "Gives E for every value of its one undefined name, which stands for a whole number: as a recurrence, a \
                generating function and, where there is one, a closed form. It says whether that is proved or only fitted.",
        example: ":formula Chromatic(Cycle(n))\n:formula Sum(i in 1..n: i^2), from = 0",
        shape: ArgumentShape::Expressions,
        options: &[("from", &[])],
        arity: 1..=1,
        in_handout: InHandout::Asks(|question| question.says("Find a general formula for {}.")),
        run: formula,
    }],
    functions: &[],
};

fn formula(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let from = match invocation.option("from") {
        Some(written) => match eval.read(written, |from, eval| from.size(eval, "`from`", 0))? as u64 {
            from if from <= LATEST_FROM => Some(from),
            _ => return Err(ErrorKind::BadOption("from", format!("at most {LATEST_FROM}")).at(written.span)),
        },
        None => None,
    };
    let index = index(eval, &invocation.arguments[0])?;
    let written = with_index_bound(eval, &index)?;
    let general = General { formula: eval.resolve(&written)?, index };
    let search = search(eval, &general, from)?;
    let writer = Writer { printer: eval.printer(), index: &general.index };
    let outcome = match &search.found {
        Some(found) => Outcome::Formula(report(eval, writer, &search, found).at(eval.span)?),
        None => Outcome::Message(failure(writer, &search).at(eval.span)?),
    };
    eval.say(outcome);
    Ok(())
}

/// Returns the name that stands for a whole number. Other undefined names are variables, as they are anywhere.
fn index(eval: &Evaluator, written: &Syntax) -> Result<Name> {
    let mut names = sizes_in(eval, written);
    if names.is_empty() {
        if let Some(usual) = usual_index(eval, written) {
            return Ok(usual);
        }
        names = undefined_names(eval, written);
    }
    let names = Vec::from_iter(names);
    match &names[..] {
        [only] => Ok(only.clone()),
        [] => {
            let mut is_n_defined = false;
            written.visit(&mut |part| {
                is_n_defined |= matches!(&part.form, syntax::Form::Name(name) if &**name == "n")
            });
            Err(ErrorKind::NoIndex { is_n_defined }.at(written.span))
        }
        _ => Err(ErrorKind::SeveralIndices(listing(&names)).at(written.span)),
    }
}

/// Reads the statement again with the index as a bound name, so that `n(n + 1)` is a product.
fn with_index_bound(eval: &Evaluator, index: &Name) -> Result<Syntax> {
    let mut clause = Reader::whole(eval.text(eval.span)).next(eval.lexicon).unwrap_or_default();
    for span in clause.tokens.iter_mut().map(|(_, span)| span).chain([&mut clause.span]) {
        span.start += eval.span.start;
        span.end += eval.span.start;
    }
    let statement = syntax::parse_bound(
        &clause,
        eval.source.text(),
        eval.lexicon,
        std::slice::from_ref(index),
        eval.budget,
    );
    let arguments =
        match statement.map_err(|error| ErrorKind::Told(error.diagnostic(eval.source)).at(eval.span))? {
            Statement::Command(_, arguments) => arguments,
            _ => Vec::new(),
        };
    let written =
        arguments.into_iter().find(|argument| argument.option.is_none()).map(|argument| argument.value);
    written
        .ok_or_else(|| ErrorKind::Usage { problem: "an expression belongs here", usage: USAGE }.at(eval.span))
}

fn report(
    eval: &Evaluator,
    writer: Writer,
    search: &Search,
    found: &Found,
) -> algebra::Result<GeneralFormula> {
    let recurrence = &found.recurrence;
    let is_proved = matches!(found.standing, Standing::Proved(_));
    let closed = writer.closed_form(recurrence)?;
    let law = writer.law(recurrence)?;
    let range = Math::comparison(writer.n(), [(Comparison::AtLeast, Math::integer(recurrence.from))]);
    let reach = if is_proved { "for every {}" } else { "for {}, as far as it was checked" };
    let mut blocks = Vec::from_iter(closed.clone().map(|closed| Block::Equalities(vec![closed])));
    let mut rows: Vec<Vec<Piece>> = Vec::new();
    if closed.is_some() {
        blocks.push(Block::Prose(filled(reach, &[range])));
    }
    let first = Math::comparison(
        writer.n(),
        [(Comparison::AtLeast, Math::integer(recurrence.from + recurrence.order() as u64))],
    );
    rows.push(vec!["recurrence".into(), law.into()]);
    if closed.is_none() {
        rows.push(vec!["holds for".into(), first.into()]);
    }
    for (position, start) in recurrence.starts.iter().enumerate() {
        let label = if position == 0 { "starts" } else { "" };
        rows.push(vec![label.into(), writer.term(recurrence.from + position as u64, start)?.into()]);
    }
    let series = writer.generating_function(recurrence, &|name| eval.scope.get(name).is_none())?;
    if let Some(series) = &series {
        rows.push(vec!["generated by".into(), series.clone().into()]);
    }
    blocks.push(Block::list(rows));
    blocks.push(Block::text(standing(writer.index, search, found)));
    Ok(GeneralFormula {
        index: writer.index.to_string(),
        from: recurrence.from,
        is_proved,
        checked_to: search.terms.end() - 1,
        coefficients: algebra::try_map(&recurrence.coefficients, |c| writer.factored(c))?,
        starts: algebra::try_map(&recurrence.starts, |start| writer.factored(start))?,
        closed,
        series,
        blocks,
    })
}

/// Gives the proof, or says that there is none.
fn standing(index: &Name, search: &Search, found: &Found) -> String {
    let from = found.recurrence.from;
    match found.standing {
        Standing::Proved(bound) => {
            let start = bound.from.max(from);
            let settled = if start > from { format!(" from {index} = {start} on") } else { String::new() };
            let fitted = counted((search.terms.end() - start) as usize, "term");
            let there = if start > from { " from there" } else { "" };
            format!(
                "Proved: {} obeys a recurrence of order at most {}{settled}, and this one fits {fitted} in a row{there}.",
                subject(index, bound),
                bound.order
            )
        }
        Standing::Fitted(last) => {
            let checked = search.terms.end() - 1;
            let last = last.max(from);
            format!(
                "This is only fitted on {index} = {from} to {last}, and checked to {checked}. {}",
                no_proof(search)
            )
        }
    }
}

fn subject(index: &Name, bound: Bound) -> String {
    match bound.grounds {
        Grounds::Polynomial => format!("a polynomial in {index} of degree at most {}", bound.order - 1),
        Grounds::Powers => format!("an expression with these powers and polynomials in {index}"),
        Grounds::Strip => "a strip of this width".into(),
        Grounds::Ring => "a ring of this width".into(),
        Grounds::Combination => "this arithmetic on families of fixed width".into(),
    }
}

fn no_proof(search: &Search) -> String {
    match search.bound {
        Some(bound) => format!(
            "A proof would need over {} terms, which is too much work.",
            bound.terms_needed(search.terms.first())
        ),
        None => "ekd has no proof of it.".into(),
    }
}

/// Says what was tried, where nothing fits.
fn failure(writer: Writer, Search { terms, is_cut_short, .. }: &Search) -> algebra::Result<Vec<Block>> {
    let index = writer.index;
    let range = format!("{index} = {} to {}", terms.first(), terms.end() - 1);
    let mut text = format!("No formula was found. {}", tried(index, terms, &range));
    if *is_cut_short {
        text.push_str(&format!(" The term for {index} = {} is too much work.", terms.end()));
    }
    let mut rows = Vec::new();
    for (n, value) in (terms.first()..).zip(terms.values()).take(TERMS_SHOWN) {
        let term = writer.term(n, value)?;
        if !term.is_within(100) {
            break;
        }
        rows.push(vec![Piece::from(if rows.is_empty() { "starts" } else { "" }), term.into()]);
    }
    Ok(vec![Block::text(text), Block::list(rows)])
}

fn tried(index: &Name, terms: &Terms, range: &str) -> String {
    let usable = terms.values().len().saturating_sub(super::search::SPARE_TERMS);
    if usable < 2 {
        return format!("The terms for {range} are too few to fit a recurrence and check it.");
    }
    let mut text = format!(
        "The terms for {range} obey no linear recurrence with constant coefficients of order up to {}",
        usable / 2
    );
    let highest = |order| {
        let mut degrees = (1..=Outline::HIGHEST_DEGREE).rev();
        degrees.find(|&degree| Outline { order, degree, skipped: 0 }.terms_to_fit() <= usable)
    };
    let orders = (1..=Outline::HIGHEST_ORDER_WITH_N).filter_map(|order| Some((order, highest(order)?)));
    if let Some(((_, most), (order, least))) = orders.clone().next().zip(orders.last()) {
        text.push_str(&format!(", and none of order up to {order} whose coefficients are polynomials in {index} of degree up to {least}"));
        if most > least {
            text.push_str(&format!(" ({most} for order 1)"));
        }
    }
    text + "."
}
