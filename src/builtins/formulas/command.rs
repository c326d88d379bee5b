//! The command itself: what it is asked, and what it says.

use super::bound::{Bound, Grounds};
use super::index::{General, sizes_in, undefined_names, usual_index};
use super::search::{Found, SPARE_TERMS, Search, Standing, search};
use super::writing::{Series, Writer};
use crate::algebra::{self, Comparison, Fraction};
use crate::document::{Block, GeneralFormula, Math, Outcome, Piece};
use crate::lang::{At, Chapter, Command, ErrorKind, Evaluator, InHandout, Invocation, Name, Result, filled};
use crate::notation::{counted, listing};
use crate::sequence::{Outline, Terms};
use crate::syntax::{self, ArgumentShape, Form, Reader, Statement, Syntax};

const USAGE: &str = ":formula E, from = 3";
/// Where nothing fits, so many terms are shown.
const TERMS_SHOWN: usize = 8;
/// They stop at one that has more bits than this, where each coefficient counts for 20 more.
const LONGEST_TERM_SHOWN: u64 = 400;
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
            written
                .visit(&mut |part| is_n_defined |= matches!(&part.form, Form::Name(name) if &**name == "n"));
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
    let series = writer.generating_function(recurrence, &|name| eval.scope.get(name).is_none())?;
    let at_least = |least: u64| Math::comparison(writer.n(), [(Comparison::AtLeast, Math::integer(least))]);
    let mut blocks = Vec::new();
    let mut rows = labelled("recurrence", [writer.law(recurrence)?]);
    match &closed {
        Some(closed) => {
            let reach = if is_proved { "for every {}" } else { "for {}, as far as it was checked" };
            blocks.push(Block::Equalities(vec![closed.clone()]));
            blocks.push(Block::Prose(filled(reach, &[at_least(recurrence.from)])));
        }
        None => rows.extend(labelled("for", [at_least(recurrence.from + recurrence.order() as u64)])),
    }
    rows.extend(labelled("starts", writer.terms(recurrence.from, &recurrence.starts)?));
    rows.extend(labelled("generated by", series.iter().flat_map(Series::lines)));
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
        series: series.as_ref().map(Series::quotient),
        blocks,
    })
}

/// Returns a row for each formula, with the label before the first.
fn labelled(label: &str, formulas: impl IntoIterator<Item = Math>) -> Vec<Vec<Piece>> {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels.zip(formulas).map(|(label, formula)| vec![label.into(), formula.into()]).collect()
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
            let range = if last > from { format!("{from} to {last}") } else { from.to_string() };
            format!(
                "This is only fitted on {index} = {range}, and checked to {checked}. {}",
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
    let small = terms.values().iter().take(TERMS_SHOWN).take_while(|term| is_short(term)).count();
    let starts = labelled("starts", writer.terms(terms.first(), &terms.values()[..small])?);
    Ok(vec![Block::text(text), Block::list(starts)])
}

fn is_short(term: &Fraction) -> bool {
    let coefficients = term.numerator().terms().chain(term.denominator().terms());
    coefficients.map(|(_, coefficient)| coefficient.bits() + 20).sum::<u64>() <= LONGEST_TERM_SHOWN
}

fn tried(index: &Name, terms: &Terms, range: &str) -> String {
    let usable = terms.values().len().saturating_sub(SPARE_TERMS);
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
    let mut orders = (1..=Outline::HIGHEST_ORDER_WITH_N).filter_map(|order| Some((order, highest(order)?)));
    if let Some(((_, most), (order, least))) = orders.clone().next().zip(orders.next_back()) {
        text.push_str(&format!(", and none of order up to {order} whose coefficients are polynomials in {index} of degree up to {least}"));
        if most > least {
            text.push_str(&format!(" ({most} for order 1)"));
        }
    }
    text + "."
}
