//! The rows in which every format sets a derivation.

use std::ops::Range;

use crate::outcome::{Derivation, Step};

pub enum Row<'a> {
    /// A line, with the step that applies to it.
    Line { text: &'a str, marks: &'a [Range<usize>], step: Option<&'a Step> },
    /// Says which steps were left out.
    Gap(String),
}

pub fn rows(derivation: &Derivation) -> Vec<Row<'_>> {
    let unmarked = |text| Row::Line { text, marks: &[], step: None };
    let (mut rows, mut current, mut done) = (Vec::new(), &derivation.start, 0);
    for step in &derivation.steps {
        if let Some(before) = &step.before {
            rows.push(unmarked(current));
            rows.extend(match step.number.saturating_sub(done).saturating_sub(1) {
                0 => None,
                1 => Some(Row::Gap(format!("step {} left out", done + 1))),
                _ => Some(Row::Gap(format!("steps {} to {} left out", done + 1, step.number - 1))),
            });
            current = before;
        }
        rows.push(Row::Line { text: current, marks: &step.marks, step: Some(step) });
        (current, done) = (&step.expr, step.number);
    }
    rows.push(unmarked(current));
    if *current != derivation.result {
        rows.extend((!derivation.complete).then(|| Row::Gap("steps left out".into())));
        rows.push(unmarked(&derivation.result));
    }
    rows
}

pub fn reason(step: &Step) -> String {
    let detail = step.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    format!("{}. {}{detail}", step.number, step.rule)
}
