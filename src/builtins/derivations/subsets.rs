//! The table of inclusion and exclusion, and the names that it gives the events.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::algebra::{Domain, Expr, Node, Result, Var, try_map};
use crate::derive::{SubsetKind, SubsetRow};
use crate::document::{Math, Piece, Printer, Table, TableKind};
use crate::lang::filled;
use crate::notation::joined;

/// An example with more characters than this would crowd out the figures.
const LONGEST_EXAMPLE: usize = 34;
/// Of more events than this, the legend gives the first and the last.
const MOST_IN_A_LEGEND: usize = 12;

/// A tabulator writes the subsets of one sum.
pub struct Tabulator<'a> {
    pub printer: Printer<'a>,
    pub vars: &'a [Var],
    pub over: &'a Domain,
    /// These are the names in the input, each with the expression that it stands for.
    pub names: &'a [(Math, Expr)],
}

impl Tabulator<'_> {
    /// Returns a row for each kind of subset, or for each size where the kinds are not known.
    ///
    /// Events that are too long for a row get letters. The phrase says what those stand for, where no rows do.
    pub fn table(&self, rows: &[SubsetRow]) -> Result<(Table, Vec<Piece>)> {
        let printer = self.printer;
        let kinds = Vec::from_iter(rows.iter().filter_map(|row| row.kind.as_ref()));
        let mut examples = try_map(&kinds, |kind| self.example(kind))?;
        let mut meanings = None;
        let mut legend = Vec::new();
        if examples.iter().any(is_too_long) {
            examples = kinds.iter().map(|kind| lettered(kind)).collect();
            meanings = self.meanings(&kinds)?;
            if meanings.is_none() {
                legend = self.legend(&kinds)?;
            }
        }
        let events = rows.last().map_or(0, |row| row.size);
        let are_alike =
            events > 2 && !kinds.is_empty() && rows.windows(2).all(|pair| pair[0].size < pair[1].size);
        let gives = self.what_each_gives(&kinds)?;
        let mut cells: Vec<Vec<Piece>> = Vec::new();
        for (i, row) in rows.iter().enumerate() {
            let subsets = Math::integer(&row.subsets);
            let mut line = vec![Math::integer(row.size).into()];
            match examples.get(i).zip(gives.get(i)) {
                None => line.push(subsets.into()),
                Some((example, each)) if are_alike => {
                    let ways = Math::call(
                        &printer.function("Binomial"),
                        [events, row.size].map(Math::integer).into(),
                    );
                    line.extend([
                        example.clone(),
                        Math::product([vec![ways], factors(each)].concat()).into(),
                    ]);
                }
                Some((example, each)) => {
                    line.extend([subsets.into(), example.clone()]);
                    line.extend(meanings.as_ref().map(|meanings| meanings[i].clone()));
                    line.push(each.clone().into());
                }
            }
            line.push(printer.math(&row.contribution)?.into());
            cells.push(line);
        }
        let header: &[&str] = if kinds.is_empty() {
            &["size", "subsets", "together"]
        } else if are_alike {
            &["size", "such as", "subsets × each gives", "together"]
        } else if meanings.is_some() {
            &["size", "subsets", "such as", "that is", "each gives", "together"]
        } else {
            &["size", "subsets", "such as", "each gives", "together"]
        };
        Ok((Table::new(TableKind::Ruled, header.iter().map(|&title| title.into()).collect(), cells), legend))
    }

    /// Writes the sums as `3!` or `2^4` where all are the ways to arrange, or to choose among, what is left.
    fn what_each_gives(&self, kinds: &[&SubsetKind]) -> Result<Vec<Math>> {
        let count = self.vars.len();
        let values = self.over.size().and_then(|size| size.to_usize());
        let arrangements = |size: usize| {
            let left = count.checked_sub(size)?;
            Some(((1..=left).product::<BigInt>(), Math::Factorial(Math::integer(left).into())))
        };
        let choices = |size: usize| {
            let left = values?.checked_sub(size)?;
            let power = BigInt::from(left).pow(count.try_into().ok().filter(|&count| count > 1)?);
            Some((power, Math::power(Math::integer(left), Math::integer(count))))
        };
        let free = |size: usize| {
            let left = count.checked_sub(size).filter(|_| count > 1)?;
            let power = BigInt::from(values?).pow(left.try_into().ok()?);
            Some((power, Math::power(Math::integer(values?), Math::integer(left))))
        };
        let patterns: [&dyn Fn(usize) -> Option<(BigInt, Math)>; 3] = [&arrangements, &choices, &free];
        for pattern in patterns {
            let fitted = |kind: &&SubsetKind| {
                let (value, math) = pattern(kind.events.len())?;
                (kind.each == Expr::int(value)).then_some(math)
            };
            if let Some(all) = kinds.iter().map(fitted).collect() {
                return Ok(all);
            }
        }
        try_map(kinds, |kind| self.printer.math(&kind.each))
    }

    /// Writes a subset by the user's names, as walks, in words, or as the product of its events.
    fn example(&self, kind: &SubsetKind) -> Result<Piece> {
        let events = || kind.events.iter().map(|(_, event)| event);
        let name =
            |event: &Expr| self.names.iter().find(|(_, expr)| expr == event).map(|(name, _)| name.clone());
        if let Some(names) = events().map(name).collect() {
            return Ok(together(kind, names));
        }
        if let Some(walks) = &kind.walks
            && let Math::Chromatic(graph) = self.printer.math(&Expr::new(Node::Chromatic(walks.clone())))?
        {
            let walk = |walk: &Vec<Math>| Vec::from_iter(walk.iter().map(Math::text)).join("-");
            return Ok(Vec::from_iter(graph.walks.iter().map(walk)).join(", ").into());
        }
        if let Some(values) = events().map(|event| self.missed_value(event)).collect::<Option<Vec<_>>>() {
            let mut words = Vec::from_iter(values.iter().map(|&value| self.printer.value(value).text()));
            if words.len() > 4 && values.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
                words.splice(2..words.len() - 1, ["…".into()]);
            }
            return Ok(format!("no variable is {}", joined(words, "or")).into());
        }
        Ok(together(kind, events().map(|event| self.printer.math(event)).collect::<Result<_>>()?))
    }

    /// Returns the value, if the event is that each of several variables that are summed differs from it.
    fn missed_value(&self, event: &Expr) -> Option<i64> {
        let value_in = |factor: &Expr| {
            let ekd = factor.as_complement()?.as_delta().filter(|ekd| ekd.vars.len() == 1)?;
            ekd.set.as_ref().filter(|set| set.is_single())?.ints().next()
        };
        let first = value_in(&event.factors()[0])?;
        let vars = event.variables();
        let has_all =
            vars.len() > 1 && vars.len() == self.vars.len() && vars.iter().all(|var| self.vars.contains(var));
        (has_all && event.factors().iter().all(|factor| value_in(factor) == Some(first))).then_some(first)
    }

    /// Returns the event for each row of size 1, if those rows have all the events and room for them.
    fn meanings(&self, kinds: &[&SubsetKind]) -> Result<Option<Vec<Piece>>> {
        let meanings = try_map(kinds, |kind| match &kind.events[..] {
            [(_, event)] => self.printer.math(event).map(Piece::from),
            _ => Ok("".into()),
        })?;
        let explained = kinds.iter().filter(|kind| kind.events.len() == 1).count();
        let has_all = kinds.last().is_some_and(|all| all.events.len() == explained);
        Ok((has_all && !meanings.iter().any(is_too_long)).then_some(meanings))
    }

    /// Says what each letter stands for.
    fn legend(&self, kinds: &[&SubsetKind]) -> Result<Vec<Piece>> {
        let events: BTreeMap<_, _> =
            kinds.iter().flat_map(|kind| &kind.events).map(|(i, event)| (*i, event)).collect();
        let is_cut = events.len() > MOST_IN_A_LEGEND;
        let mut legend = Vec::new();
        for (position, (&i, event)) in events.iter().enumerate() {
            let is_last = position + 1 == events.len();
            let sentence = match position {
                0 => "{} is {}",
                _ if is_last && is_cut => ", and so on until {} is {}",
                _ if is_last => " and {} is {}",
                _ if is_cut => continue,
                _ => ", {} is {}",
            };
            legend.extend(filled(sentence, &[letter(i), self.printer.math(event)?]));
        }
        Ok(legend)
    }
}

fn letter(position: usize) -> Math {
    Math::indexed("A".into(), vec![Math::integer(position + 1)])
}

fn lettered(kind: &SubsetKind) -> Piece {
    together(kind, kind.events.iter().map(|(i, _)| letter(*i)).collect())
}

pub fn factors(math: &Math) -> Vec<Math> {
    if let Math::Product(all) = math { all.to_vec() } else { vec![math.clone()] }
}

fn is_too_long(example: &Piece) -> bool {
    example.text().chars().count() > LONGEST_EXAMPLE
}

/// Writes the events of a subset side by side. A long run of neighbours is cut to its ends.
fn together(kind: &SubsetKind, events: Vec<Math>) -> Piece {
    let whole = Piece::from(Math::product(events.iter().flat_map(factors)));
    let is_run = kind.events.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
    match &events[..] {
        [] => "none".into(),
        [only] => only.clone().into(),
        [first, _, _, .., last] if is_run && is_too_long(&whole) => {
            let [first, last] = [first, last].map(|end| Math::product(factors(end)).text());
            format!("{first} … {last}").into()
        }
        _ => whole,
    }
}
