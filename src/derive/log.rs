//! Counts all steps, and holds those in the window.

use super::trace::{Omitted, Trace, TraceStep, Window};
use crate::algebra::Expr;

/// The most parts that a line may have: some screens of text. It also bounds the cost of a step.
pub const LONGEST_LINE: u32 = 4000;

pub struct StepLog {
    window: Window,
    steps: Vec<TraceStep>,
    /// Steps taken since the last that was kept.
    unkept: usize,
}

impl StepLog {
    pub fn new(window: Window) -> Self {
        Self { window, steps: Vec::new(), unkept: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.steps.len() >= self.window.steps
    }

    pub fn wants_next(&self) -> bool {
        let early = self.steps.is_empty() && self.unkept + 1 < self.window.from;
        !early && !self.is_full()
    }

    pub fn keep(&mut self, step: TraceStep) {
        self.steps.push(TraceStep { skipped: std::mem::take(&mut self.unkept), ..step });
    }

    pub fn skip(&mut self) {
        self.unkept += 1;
    }

    pub fn unkept(&self) -> usize {
        self.unkept
    }

    pub fn close(self, result: Expr) -> Trace {
        let omitted = if self.unkept == 0 { Omitted::Nothing } else { Omitted::Steps(self.unkept) };
        Trace { steps: self.steps, result, omitted, subsets: Vec::new(), declined: None }
    }
}
