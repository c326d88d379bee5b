//! Applies rewrites one after another, and keeps the steps that the window asks for.

use super::rewrite::{Found, Rewrite, flatten};
use super::{Derivation, Omitted, Rule, Step, Window, sweep};
use crate::algebra::{Domain, Expr, Result};
use crate::budget::Budget;

/// The most parts that a line may have: some screens of text. It also bounds the cost of a step.
pub const LONGEST_LINE: u32 = 4000;
/// How many parts are rewritten past the window, only to say how many steps are left.
const COUNTING_EFFORT: usize = 200_000;

/// Counts all steps, and holds those in the window.
pub struct Log {
    window: Window,
    steps: Vec<Step>,
    /// Steps taken since the last that was kept.
    unkept: usize,
    too_long: bool,
}

impl Log {
    pub fn new(window: Window) -> Self {
        Self { window, steps: Vec::new(), unkept: 0, too_long: false }
    }

    fn is_full(&self) -> bool {
        self.steps.len() >= self.window.steps
    }

    pub fn wants_next(&self) -> bool {
        let early = self.steps.is_empty() && self.unkept + 1 < self.window.from;
        !early && !self.is_full()
    }

    pub fn keep(&mut self, step: Step) {
        self.steps.push(Step { skipped: std::mem::take(&mut self.unkept), ..step });
    }

    pub fn skip(&mut self) {
        self.unkept += 1;
    }

    pub fn close(self, result: Expr) -> Derivation {
        let omitted = match self.unkept {
            steps if self.too_long => Omitted::TooLong(steps),
            0 => Omitted::Nothing,
            steps => Omitted::Steps(steps),
        };
        Derivation { steps: self.steps, result, omitted, table: Vec::new() }
    }
}

pub struct Board<'a> {
    start: Expr,
    line: Expr,
    log: Log,
    effort_past_window: usize,
    domain: &'a Domain,
    budget: &'a Budget,
}

impl<'a> Board<'a> {
    pub fn new(expr: &Expr, domain: &'a Domain, window: Window, budget: &'a Budget) -> Result<Self> {
        let start = flatten(expr, budget)?;
        let log = Log { too_long: start.size() > LONGEST_LINE, ..Log::new(window) };
        Ok(Self { line: start.clone(), start, log, effort_past_window: 0, domain, budget })
    }

    pub fn line(&self) -> &Expr {
        &self.line
    }

    /// Whether there is still a point in taking steps.
    pub fn is_open(&self) -> bool {
        !self.log.too_long && self.effort_past_window < COUNTING_EFFORT
    }

    /// Gives up on steps, because the next line would be too long.
    pub fn overflow(&mut self) {
        self.log.too_long = true;
    }

    pub fn apply(&mut self, rewrite: Rewrite) -> Result<()> {
        if !self.is_open() {
            return Ok(());
        }
        let after = rewrite.apply(&self.line);
        self.budget.spend(after.size() as usize)?;
        if after.size() > LONGEST_LINE {
            self.overflow();
            return Ok(());
        }
        if self.log.is_full() {
            self.effort_past_window += after.size() as usize;
        }
        let before = std::mem::replace(&mut self.line, after.clone());
        if self.log.wants_next() {
            self.log.keep(rewrite.into_step(before, after));
        } else {
            self.log.skip();
        }
        Ok(())
    }

    /// Applies what `next` finds until it finds nothing.
    pub fn work(&mut self, mut next: impl FnMut(&Expr) -> Found) -> Result<()> {
        while self.is_open()
            && let Some(rewrite) = next(&self.line)?
        {
            self.apply(rewrite)?;
        }
        Ok(())
    }

    /// Puts the last line in order. If the steps were given up, the result is computed without them.
    pub fn finish(self) -> Result<Derivation> {
        let rest = if self.is_open() { &self.line } else { &self.start };
        let result = sweep::evaluate(rest, self.domain, self.budget)?.to_expr(self.budget)?;
        self.finish_with(result)
    }

    pub fn finish_with(mut self, result: Expr) -> Result<Derivation> {
        if self.line == result {
            self.log.too_long = false;
        } else if self.is_open() {
            self.apply(Rewrite::new(Rule::PutInOrder, result.clone()))?;
        } else if !self.log.too_long {
            let omitted = Omitted::MoreThan(self.log.unkept);
            return Ok(Derivation { omitted, ..self.log.close(result) });
        }
        Ok(self.log.close(result))
    }
}
