//! Equal lines, each with the rule that leads to the next.

use super::math::Math;
use super::piece::Piece;
use super::table::Table;

/// The marks in a line show where the step after it applies.
#[derive(Debug, Clone, PartialEq)]
pub struct Derivation {
    pub start: Math,
    pub steps: Vec<Step>,
    pub result: Math,
    /// False where steps were left out.
    pub complete: bool,
    /// A sentence to go beside the result.
    pub remark: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    /// From 1. It jumps where steps were left out.
    pub number: usize,
    pub rule: String,
    /// What it says after the name of its rule, if anything.
    pub detail: Vec<Piece>,
    /// The line that the rule applies to, where that is not the one above because steps were left out.
    pub before: Option<Math>,
    pub after: Math,
    /// The figures that `after` is read from.
    pub table: Option<Table>,
    /// The same step as single applications, where it is several and they are few.
    pub opened: Option<Derivation>,
}

/// One of the rows in which every format sets a derivation.
pub enum Row<'a> {
    /// A line, with the step that applies to it. Without one, its marks are not shown.
    Line(&'a Math, Option<&'a Step>),
    /// Says which steps were left out.
    Gap(String),
    Table(&'a Table),
}

impl Derivation {
    /// One that has not taken a step yet.
    pub fn from(start: Math) -> Self {
        Self { result: start.clone(), start, steps: Vec::new(), complete: true, remark: None }
    }

    /// The line that the last step leads to.
    #[cfg_attr(not(feature = "terminal"), allow(dead_code))]
    pub fn last_line(&self) -> &Math {
        self.steps.last().map_or(&self.start, |step| &step.after)
    }

    /// Adds a step that applies at the marks of `before`. That replaces the last line, unless steps were left out.
    pub fn push(&mut self, before: Math, mut step: Step) {
        if step.number == self.steps.last().map_or(0, |last| last.number) + 1 {
            *self.steps.last_mut().map_or(&mut self.start, |last| &mut last.after) = before;
        } else {
            step.before = Some(before);
        }
        self.steps.push(step);
    }

    /// As it stands after so many of its steps.
    #[cfg(feature = "terminal")]
    pub fn up_to(&self, steps: usize) -> Self {
        let mut part = Self { steps: self.steps[..steps].to_vec(), ..Self::from(self.start.clone()) };
        part.result = part.last_line().clone();
        part
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        let (mut rows, mut current, mut done) = (Vec::new(), &self.start, 0);
        for step in &self.steps {
            if let Some(before) = &step.before {
                rows.push(Row::Line(current, None));
                rows.extend(match step.number.saturating_sub(done).saturating_sub(1) {
                    0 => None,
                    1 => Some(Row::Gap(format!("step {} left out", done + 1))),
                    _ => Some(Row::Gap(format!("steps {} to {} left out", done + 1, step.number - 1))),
                });
                current = before;
            }
            rows.push(Row::Line(current, Some(step)));
            rows.extend(step.table.as_ref().map(Row::Table));
            (current, done) = (&step.after, step.number);
        }
        rows.push(Row::Line(current, None));
        if !current.reads_as(&self.result) {
            rows.extend((!self.complete).then(|| Row::Gap("steps left out".into())));
            rows.push(Row::Line(&self.result, None));
        }
        rows
    }
}

impl Step {
    pub fn new(number: usize, rule: impl Into<String>, after: Math) -> Self {
        Self { number, rule: rule.into(), detail: Vec::new(), before: None, after, table: None, opened: None }
    }

    /// The number with `after_number` behind it, the rule's name, and what the step says besides.
    pub fn label(&self, after_number: &str) -> Vec<Piece> {
        let colon = if self.detail.is_empty() { "" } else { ": " };
        [&[format!("{}{after_number} {}{colon}", self.number, self.rule).into()], &self.detail[..]].concat()
    }
}
