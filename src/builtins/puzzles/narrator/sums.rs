//! The reasons that a sum or a count gives.

use crate::puzzle::{Fact, GridItem, GridLayout, OpenBounds, Summand, Tally};
use crate::sorting::Sort;

pub struct SumInWords<'a> {
    pub tally: &'a Tally,
    pub layout: &'a GridLayout,
    pub name: &'a dyn Fn(GridItem) -> String,
    /// What its clue is called.
    pub clue: String,
}

impl SumInWords<'_> {
    fn multiple(&self, coefficient: i128, item: GridItem) -> String {
        if coefficient.abs() == 1 {
            (self.name)(item)
        } else {
            format!("{} {}", coefficient.abs(), (self.name)(item))
        }
    }

    /// Returns a sum with weights, with the known values filled in, each other variable once, and the heaviest first.
    pub fn collected(&self, known: &[Fact]) -> Option<String> {
        let (sign, mut total) = match self.tally.total {
            [Some(least), Some(_)] => ("=", least),
            [Some(least), None] => ("≥", least),
            [None, most] => ("≤", most?),
        };
        let mut terms = self.tally.terms.clone();
        terms.sort_on(|(coefficient, _)| -coefficient.abs());
        let mut sides: [Vec<String>; 2] = Default::default();
        for &(coefficient, summand) in &terms {
            let Summand::Value(item) = summand else { return None };
            match known.iter().find(|fact| fact.same && fact.b == item && fact.a < self.layout.k()) {
                Some(placing) => total -= coefficient * i128::from(self.layout.number(placing.a)),
                None => sides[usize::from(coefficient < 0)].push(self.multiple(coefficient, item)),
            }
        }
        if total != 0 {
            sides[usize::from(total > 0)].push(total.abs().to_string());
        }
        let [left, right] = sides.map(|side| if side.is_empty() { "0".into() } else { side.join(" + ") });
        terms.first().filter(|(heaviest, _)| heaviest.abs() > 1).map(|_| format!("{left} {sign} {right}"))
    }

    /// Says why a term has too little room for what is `found`, or with no term, why the clue is broken.
    pub fn room(&self, term: Option<usize>, [low, high]: OpenBounds, found: &[Fact]) -> String {
        let Self { tally, layout, clue, .. } = self;
        let is_count = tally.terms.iter().all(|term| matches!(term, (1, Summand::Holds(..))));
        match term.map(|term| tally.terms[term]) {
            None => {
                let over = low.zip(tally.total[1]).map(|(low, most)| low - most).filter(|&gap| gap > 0);
                match (is_count, over.or(high.zip(tally.total[0]).map(|(high, least)| least - high))) {
                    (true, _) => {
                        format!("too {} hold for {clue}", if over.is_some() { "many" } else { "few" })
                    }
                    (false, Some(gap)) => {
                        format!("the values that are left put {clue} out by at least {gap}")
                    }
                    (false, None) => format!("nothing can meet {clue}"),
                }
            }
            Some((_, Summand::Holds(..))) if !is_count => format!("the rest of {clue} leaves no choice"),
            Some((_, Summand::Holds(..))) if high == Some(0) => format!("{clue} allows no more"),
            Some((_, Summand::Holds(..))) if tally.total[0] == Some(1) => {
                format!("there is one way left to meet {clue}")
            }
            Some((_, Summand::Holds(..))) => format!("{clue} needs all that are left"),
            Some((coefficient, Summand::Value(item))) => {
                let [low, high] =
                    if coefficient < 0 { [high, low].map(|end| end.map(|n| -n)) } else { [low, high] };
                let is_crossed = |value: &GridItem| {
                    found.iter().any(|&fact| fact == Fact::ABSURD || fact.same != (fact.a == *value))
                };
                let crossed = (0..layout.k())
                    .filter(is_crossed)
                    .map(|value| coefficient.abs() * i128::from(layout.number(value)));
                let crossed: Vec<i128> = crossed.collect();
                let binding = (
                    low.filter(|low| crossed.iter().any(|n| n < low)),
                    high.filter(|high| crossed.iter().any(|n| n > high)),
                );
                let range = match binding {
                    _ if let Some(exact) = low.filter(|_| low == high) => exact.to_string(),
                    (Some(low), Some(high)) => format!("from {low} to {high}"),
                    (Some(low), None) => format!("at least {low}"),
                    (None, _) => format!("at most {}", high.unwrap_or_default()),
                };
                format!("the other terms need {} to be {range}", self.multiple(coefficient, item))
            }
        }
    }
}
