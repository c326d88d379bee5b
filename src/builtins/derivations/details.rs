//! Puts into words what a step says after the name of its rule.

use crate::algebra::{self, Domain, Expr, Poly, Sign, Var, try_map};
use crate::derive::{Detail, Grounds, Verdict};
use crate::document::{Math, Piece, Printer};
use crate::lang::filled;
use crate::syntax::{self, NoNames, Transcriber};

/// A longer list would hide the line that it belongs to.
const MOST_LISTED: usize = 6;
/// A reader needs the order of colouring to check a count, so it may be longer.
const MOST_IN_ORDER: usize = 16;

type Phrase = Vec<Piece>;

/// Empty where there is nothing to say, or too much.
pub fn in_words(detail: &Detail, printer: Printer) -> algebra::Result<Phrase> {
    Ok(match detail {
        Detail::None => Vec::new(),
        Detail::Words(words) => {
            syntax::ProseReader { words: &NoNames, transcriber: Transcriber::PLAIN, budget: printer.budget }
                .read(words)
        }
        Detail::Function(name) => vec![(*name).into()],
        Detail::Shared(var) => filled("both have {}", &[printer.variable(var)]),
        Detail::SummedOut(vars) if vars.len() > MOST_LISTED => Vec::new(),
        Detail::SummedOut(vars) => Vec::from_iter(vars.iter().map(|var| vec![printer.variable(var).into()]))
            .join(&Piece::from(", then ")),
        Detail::Renamed([new, old]) => filled("{} becomes {}", &[old, new].map(|var| vertex(var, printer))),
        Detail::Collected { renaming, coefficients } => {
            let mut said = Vec::from_iter((!renaming.is_empty()).then(|| isomorphism(renaming, printer)));
            if let Some([terms, total]) = coefficients {
                said.push(filled("{} is {}", &[printer.math(terms)?, printer.math(total)?]));
            }
            said.join(&Piece::from("; "))
        }
        Detail::Edge(ends) => edge(ends, printer),
        Detail::EdgeAfterMinus(ends) => {
            [edge(ends, printer), vec!["; the minus changes both signs".into()]].concat()
        }
        Detail::Choices(order, domain) => choices(order, domain, printer)?,
        Detail::ChoicesInTurn(order, domain) => {
            let mut said = choices(order, domain, printer)?;
            if !said.is_empty() {
                said.push(", taken away in that order".into());
            }
            said
        }
        Detail::Formula(formula, n, domain) => {
            let mut said = in_words(&Detail::Words(formula), printer)?;
            said.extend(filled(", where {} is {}", &[Math::name("n"), Math::integer(*n)]));
            if let Some(k) = domain.size() {
                said.extend(filled(" and {} is {}", &[Math::name("k"), Math::integer(k)]));
            }
            said
        }
        Detail::SubsetSize(size) => vec![format!("size {size}").into()],
        Detail::Grounds(grounds) => resting_on(grounds, printer)?,
        Detail::Roots(exponent, roots) => {
            let k = Math::name("k");
            let power = if *exponent == 1 { k } else { Math::power(k, Math::integer(*exponent)) };
            let roots = try_map(roots, |root| printer.fraction(root).map(|root| vec![Piece::from(root)]))?;
            [filled("it is 0 where {} is ", &[power]), roots.join(&Piece::from(" or "))].concat()
        }
        Detail::Unreached(factors) => {
            let factors = Vec::from_iter(factors.iter().cloned().map(Expr::poly));
            [vec!["school methods do not reach ".into()], listed(first_few(&factors, printer)?)].concat()
        }
    })
}

/// A walk writes σ7 as 7.
fn vertex(var: &Var, printer: Printer) -> Math {
    match printer.variable(var) {
        Math::Sigma(n) => Math::integer(n),
        named => named,
    }
}

fn edge(ends: &[Var; 2], printer: Printer) -> Phrase {
    filled("{}-{}", &ends.each_ref().map(|end| vertex(end, printer)))
}

/// `a, b and c`.
fn listed(mut items: Vec<Phrase>) -> Phrase {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { [items.join(&Piece::from(", ")), last].join(&Piece::from(" and ")) }
}

/// Returns the first parts, and then how many more there are.
fn first_few(parts: &[Expr], printer: Printer) -> algebra::Result<Vec<Phrase>> {
    let (named, others) = parts.split_at(parts.len().min(MOST_LISTED));
    let mut items = try_map(named, |part| printer.math(part).map(|math| vec![math.into()]))?;
    if !others.is_empty() {
        items.push(vec![format!("{} more", others.len()).into()]);
    }
    Ok(items)
}

/// Returns `a and b`, or `vertices 1 and 2`.
fn vertices<'a>(vars: impl Iterator<Item = &'a Var>, printer: Printer) -> Phrase {
    let names: Vec<Math> = vars.map(|var| vertex(var, printer)).collect();
    let mut said = match names[..] {
        [Math::Number(_)] => vec!["vertex ".into()],
        [Math::Number(_), ..] => vec!["vertices ".into()],
        _ => Phrase::new(),
    };
    said.extend(listed(names.into_iter().map(|name| vec![name.into()]).collect()));
    said
}

/// Returns `in the second, rename a as b and c as e`.
fn isomorphism(pairs: &[[Var; 2]], printer: Printer) -> Phrase {
    let renamed = |[new, old]: &[Var; 2]| filled("{} as {}", &[old, new].map(|var| vertex(var, printer)));
    [vec!["in the second, rename ".into()], listed(pairs.iter().map(renamed).collect())].concat()
}

/// Returns `k choices for a, then k - 1 each for c and e`. Where that would be long, it gives only the order.
fn choices(order: &[(Var, usize)], domain: &Domain, printer: Printer) -> algebra::Result<Phrase> {
    let runs: Vec<_> = order.chunk_by(|a, b| a.1 == b.1).collect();
    if runs.len() > MOST_LISTED {
        let all = order.iter().map(|(var, _)| var);
        return Ok(if order.len() > MOST_IN_ORDER { Phrase::new() } else { vertices(all, printer) });
    }
    let mut said = Phrase::new();
    for (i, run) in runs.iter().enumerate() {
        let number = match (domain.size(), run[0].1) {
            (Some(k), taken) => Math::integer((k - taken).max(0.into())),
            (None, 0) => printer.math(&Expr::poly(Poly::k()))?,
            (None, taken) => Math::sum([(Sign::Plus, Math::name("k")), (Sign::Minus, Math::integer(taken))]),
        };
        let (joint, noun) = match i {
            0 if number == Math::integer(1) => ("", " choice"),
            0 => ("", " choices"),
            _ if i + 1 == runs.len() => (", then ", ""),
            _ => (", ", ""),
        };
        let each = if run.len() > 1 { " each" } else { "" };
        said.extend(filled(&format!("{joint}{{}}{noun}{each} for "), &[number]));
        if run.len() > MOST_IN_ORDER {
            said.push(format!("{} vertices", run.len()).into());
        } else {
            said.extend(vertices(run.iter().map(|(var, _)| var), printer));
        }
    }
    Ok(said)
}

fn resting_on(grounds: &Grounds, printer: Printer) -> algebra::Result<Phrase> {
    let list = |parts: &[Expr], last: Option<&str>| -> algebra::Result<Phrase> {
        let mut items = first_few(parts, printer)?;
        items.extend(last.map(|words| vec![words.into()]));
        Ok(listed(items))
    };
    let between = |before: &str, middle: &Phrase, after: &str| {
        [&[before.into()], &middle[..], &[after.into()]].concat()
    };
    let holding = list(&grounds.holding, grounds.declared.then_some("the declared values"))?;
    let failing = list(&grounds.failing, None)?;
    let fail = if grounds.failing.len() == 1 { " is false" } else { " are false" };
    let only_where = |so: &str| between("it matters only where ", &failing, &format!("{fail}{so}"));
    let cases = match grounds.verdict {
        Verdict::Covered => between("adds nothing to ", &failing, ""),
        Verdict::Follows => only_where(", and there it is true"),
        Verdict::RuledOut => only_where(", and there it is false"),
        Verdict::Given => only_where(""),
    };
    Ok(match grounds.verdict {
        _ if holding.is_empty() => cases,
        _ if !failing.is_empty() => [cases, between(", given ", &holding, "")].concat(),
        Verdict::Follows => between("follows from ", &holding, ""),
        Verdict::RuledOut => between("ruled out by ", &holding, ""),
        Verdict::Covered | Verdict::Given => between("given ", &holding, ""),
    })
}
