//! Applies rewrites one after another, as coarse steps or as the fine ones that they are made of.

use super::parts::flatten;
use super::rewrite::Rewrite;
use super::rule::Rule;
use super::trace::{Grain, LONGEST_LINE, Omitted, Trace, TraceStep, Window};
use super::written::gathered;
use crate::algebra::{Domain, Expr, Node, Result, expand, unfold};
use crate::budget::Budget;
use crate::count;

/// So many parts are rewritten past the window, only to say how many steps are left.
const COUNTING_EFFORT: usize = 200_000;
/// A step holds its substeps where its line has at most so many parts.
const LONGEST_OPENED_LINE: u32 = 200;
const MOST_SUBSTEPS_OF_A_STEP: usize = 60;
const MOST_SUBSTEPS_IN_ALL: usize = 300;

pub struct Tracer<'a> {
    start: Expr,
    line: Expr,
    window: Window,
    steps: Vec<TraceStep>,
    /// The number of steps since the last that was kept.
    skipped: usize,
    too_long: bool,
    /// A step also puts its result in order, which would otherwise be a step of its own.
    orders_at_once: bool,
    effort_left: usize,
    substeps_left: usize,
    pub domain: &'a Domain,
    pub budget: &'a Budget,
}

impl<'a> Tracer<'a> {
    pub fn new(expr: &Expr, domain: &'a Domain, window: Window, budget: &'a Budget) -> Result<Self> {
        let start = flatten(expr, budget)?;
        let too_long = start.size() > LONGEST_LINE;
        let line = if too_long { start.clone() } else { gathered(&start) };
        Ok(Self {
            start,
            line,
            window,
            steps: Vec::new(),
            skipped: 0,
            too_long,
            orders_at_once: false,
            effort_left: COUNTING_EFFORT,
            substeps_left: MOST_SUBSTEPS_IN_ALL,
            domain,
            budget,
        })
    }

    /// Lifts the limit on effort, for a method whose result only the steps can give.
    pub fn never_giving_up(self) -> Self {
        Self { effort_left: usize::MAX, ..self }
    }

    pub fn ordering_at_once(self) -> Self {
        Self { orders_at_once: self.window.grain == Grain::Coarse, ..self }
    }

    pub fn line(&self) -> &Expr {
        &self.line
    }

    pub fn grain(&self) -> Grain {
        self.window.grain
    }

    /// Returns whether there is still a point in taking steps.
    pub fn is_open(&self) -> bool {
        !self.too_long && self.effort_left > 0
    }

    fn keeps_next(&self) -> bool {
        let is_early = self.steps.is_empty() && self.skipped + 1 < self.window.from;
        !is_early && self.steps.len() < self.window.steps
    }

    /// Takes a step that is the same at any grain.
    pub fn apply(&mut self, rewrite: Rewrite) -> Result<()> {
        self.record(rewrite, Vec::new())
    }

    /// Takes a coarse step. `open` takes the fine ones that it stands for, and may leave its result out of
    /// order.
    pub fn apply_opening(
        &mut self,
        rewrite: Rewrite,
        open: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.is_open() {
            return Ok(());
        }
        let after = rewrite.apply(&self.line);
        let open = |fine: &mut Self| {
            open(fine)?;
            fine.put_in_order(after)
        };
        if self.window.grain == Grain::Fine {
            return open(self);
        }
        let mut substeps = Vec::new();
        if self.keeps_next() && self.substeps_left > 0 && self.line.size() <= LONGEST_OPENED_LINE {
            let mut fine = Self {
                start: self.line.clone(),
                line: self.line.clone(),
                window: Window { from: 1, steps: MOST_SUBSTEPS_OF_A_STEP, grain: Grain::Fine },
                steps: Vec::new(),
                skipped: 0,
                effort_left: 1,
                ..*self
            };
            open(&mut fine)?;
            self.substeps_left = self.substeps_left.saturating_sub(fine.steps.len());
            if fine.is_open() && fine.steps.len() > 1 {
                substeps = fine.steps;
            }
        }
        self.record(rewrite, substeps)
    }

    /// Takes one step that applies one rule at several places.
    pub fn apply_all(&mut self, rewrites: Vec<Rewrite>) -> Result<()> {
        let before = self.line.clone();
        let Some(together) = Rewrite::together(&rewrites, &before) else { return Ok(()) };
        self.apply_opening(together, |fine| {
            for (i, rewrite) in rewrites.iter().enumerate() {
                if fine.is_open() {
                    fine.apply(rewrite.clone().after(&rewrites[..i], &before, &fine.line))?;
                }
            }
            Ok(())
        })
    }

    /// Applies what `next` finds until it finds nothing.
    pub fn work(&mut self, mut next: impl FnMut(&Expr) -> Result<Option<Rewrite>>) -> Result<()> {
        while self.is_open()
            && let Some(rewrite) = next(&self.line)?
        {
            self.apply(rewrite)?;
        }
        Ok(())
    }

    pub fn put_in_order(&mut self, line: Expr) -> Result<()> {
        self.apply(Rewrite::new(Rule::PutInOrder, line))
    }

    fn record(&mut self, rewrite: Rewrite, substeps: Vec<TraceStep>) -> Result<()> {
        if !self.is_open() {
            return Ok(());
        }
        let after = rewrite.apply(&self.line);
        self.budget.spend(after.size() as usize)?;
        if after.size() > LONGEST_LINE {
            self.too_long = true;
            return Ok(());
        }
        let before = std::mem::replace(&mut self.line, after.clone());
        if gathered(&before) == gathered(&after) {
            return Ok(());
        }
        if self.orders_at_once && rewrite.rule == Rule::PutInOrder && self.steps.len() + self.skipped > 0 {
            if let Some(last) = self.steps.last_mut().filter(|_| self.skipped == 0) {
                last.after = after;
                last.substeps.clear();
            }
            return Ok(());
        }
        if self.steps.len() >= self.window.steps {
            self.effort_left = self.effort_left.saturating_sub(after.size() as usize);
        }
        if self.keeps_next() {
            let places = rewrite.places();
            let Rewrite { rule, detail, .. } = rewrite;
            let skipped = std::mem::take(&mut self.skipped);
            self.steps.push(TraceStep { rule, detail, places, before, after, skipped, substeps });
        } else {
            self.skipped += 1;
        }
        Ok(())
    }

    /// Returns the last line multiplied out. If the steps were given up, it is computed without them.
    pub fn value(&self) -> Result<Expr> {
        let rest = if self.is_open() { &self.line } else { &self.start };
        let (sum, k) = match rest.node() {
            Node::SumOver(graph, _, k) if matches!(graph.node(), Node::Chromatic(_)) => (graph, Some(&**k)),
            _ => (rest, None),
        };
        let sum =
            if let Node::Chromatic(_) = sum.node() { &unfold(sum, self.domain, self.budget)? } else { sum };
        let value = match sum.node() {
            Node::SumOver(body, vars, over) => count::sum(body, vars, k.unwrap_or(over), self.budget)?,
            _ => expand(sum, self.domain, self.budget)?,
        };
        value.to_expr(self.budget)
    }

    /// Puts the last line in order.
    pub fn finish(self) -> Result<Trace> {
        let result = self.value()?;
        self.finish_with(result)
    }

    pub fn finish_with(mut self, result: Expr) -> Result<Trace> {
        self.put_in_order(result.clone())?;
        let omitted = match self.skipped {
            0 if self.line == result => Omitted::Nothing,
            steps if self.line == result => Omitted::Steps(steps),
            steps if self.too_long => Omitted::TooLong(steps),
            steps => Omitted::MoreThan(steps),
        };
        Ok(Trace { steps: self.steps, result, omitted, subsets: Vec::new(), declined: None })
    }
}
