//! A category whose items are in order, such as prices, times or months.

use std::sync::Arc;

use super::Var;
use crate::notation::{differs_from_calendar, skips_in_calendar};

/// This is a scale such as `Price = Scale(4, 6, 8)`, whose variables are `Price[4]`, `Price[6]` and `Price[8]`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct NamedScale {
    pub name: Arc<str>,
    /// Each item has a whole number, and the kind says what that counts.
    pub numbers: Vec<i64>,
    pub kind: ScaleKind,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum ScaleKind {
    Whole,
    /// Each item was typed with so many places. The numbers count the smallest of those, so 1.69 is 169.
    Decimals(Vec<u32>),
    /// The numbers count minutes. A padded time is written as `09:30`.
    Times {
        is_padded: bool,
    },
    /// The items are these variables, and the numbers are 1, 2, ….
    Names(Vec<Var>),
}

impl NamedScale {
    /// A message calls one by this name.
    pub const NAME: &str = "a scale";
    pub const MOST_PLACES: u32 = 9;

    pub fn whole(name: Arc<str>, numbers: Vec<i64>) -> Self {
        Self { name, numbers, kind: ScaleKind::Whole }
    }

    pub fn has_names(&self) -> bool {
        matches!(self.kind, ScaleKind::Names(_))
    }

    /// Returns how many digits of each number stand after the point.
    pub fn places(&self) -> u32 {
        match &self.kind {
            ScaleKind::Decimals(places) => places.iter().copied().max().unwrap_or(0),
            _ => 0,
        }
    }

    /// Returns the number that stands for 1.
    pub fn denominator(&self) -> i64 {
        10i64.pow(self.places())
    }

    /// Returns the variable of one of its numbers.
    pub fn variable(&self, number: i64) -> Var {
        match &self.kind {
            ScaleKind::Names(names) => names[number as usize - 1].clone(),
            _ => Var::indexed(self.name.clone(), [number]),
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = Var> {
        self.numbers.iter().map(|&number| self.variable(number))
    }

    /// Tells whether its items are months or days with some left out, so that a gap can be counted in two ways.
    pub fn skips_in_calendar(&self) -> bool {
        self.names().is_some_and(skips_in_calendar)
    }

    /// Tells whether its items are months or days that it numbers in another way than the calendar does.
    pub fn differs_from_calendar(&self) -> bool {
        self.names().is_some_and(differs_from_calendar)
    }

    fn names(&self) -> Option<impl Iterator<Item = &str> + Clone> {
        let ScaleKind::Names(items) = &self.kind else { return None };
        Some(items.iter().map(|item| if let Var::Named(name) = item { &**name } else { "" }))
    }

    /// Returns the number of one of its variables.
    pub fn number_of(&self, var: &Var) -> Option<i64> {
        self.numbers.iter().copied().find(|&number| self.variable(number) == *var)
    }

    /// Writes a number as the scale's items were typed. A scale of names has plain numbers.
    pub fn numeral(&self, number: i64) -> String {
        match &self.kind {
            ScaleKind::Decimals(places) if let Some(at) = self.numbers.iter().position(|&n| n == number) => {
                decimal_numeral((number / 10i64.pow(self.places() - places[at])).into(), places[at])
            }
            ScaleKind::Times { is_padded } if (0..Time::END).contains(&number) => {
                Time { minutes: number as u16, is_padded: *is_padded }.to_string()
            }
            _ => decimal_numeral(number.into(), self.places()),
        }
    }

    /// Returns the scale of its first few items.
    pub fn first(&self, count: usize) -> Self {
        let mut first = self.clone();
        first.numbers.truncate(count);
        match &mut first.kind {
            ScaleKind::Names(names) => names.truncate(count),
            ScaleKind::Decimals(places) => places.truncate(count),
            ScaleKind::Whole | ScaleKind::Times { .. } => {}
        }
        let finer = self.denominator() / first.denominator();
        for number in &mut first.numbers {
            *number /= finer;
        }
        first
    }

    /// Tells whether its kind fits its numbers, which one from a file may not.
    pub fn is_sound(&self) -> bool {
        match &self.kind {
            ScaleKind::Names(names) => self.numbers.iter().copied().eq(1..=names.len() as i64),
            ScaleKind::Decimals(places) => {
                places.len() == self.numbers.len() && self.places() <= Self::MOST_PLACES
            }
            ScaleKind::Whole | ScaleKind::Times { .. } => true,
        }
    }
}

/// A time such as `9:30` is a number of minutes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Time {
    pub minutes: u16,
    /// This tells whether its hour has a 0 in front.
    pub is_padded: bool,
}

impl Time {
    /// No time has so many minutes, since an hour has two digits at most.
    pub const END: i64 = 100 * 60;

    pub fn parse(text: &str) -> Option<Self> {
        let (hour, minute) = text.split_once(':')?;
        if hour.len() > 2 || minute.len() != 2 {
            return None;
        }
        let past = minute.parse::<u16>().ok().filter(|&past| past < 60)?;
        let is_padded = hour.len() == 2 && hour.starts_with('0');
        Some(Self { minutes: hour.parse::<u16>().ok()? * 60 + past, is_padded })
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let width = if self.is_padded { 2 } else { 1 };
        write!(out, "{:0width$}:{:02}", self.minutes / 60, self.minutes % 60)
    }
}

/// Writes a number with its last few digits after a point.
pub fn decimal_numeral(digits: i128, places: u32) -> String {
    if places == 0 {
        return digits.to_string();
    }
    let one = 10i128.pow(places);
    let sign = if digits < 0 { "-" } else { "" };
    format!("{sign}{}.{:02$}", digits.abs() / one, digits.abs() % one, places as usize)
}
