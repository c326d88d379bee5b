//! Says why there is no solution.

use super::factors::Factors;
use super::solutions::STEPS_FOR_AN_EXTRA;
use crate::algebra::{self, Domain, Expr};
use crate::builtins::wording::Phrasebook;
use crate::document::{Block, Ending, Solutions};
use crate::lang::{Clue, Evaluator};
use crate::solve;

/// A longer clash is of no use to read.
const MOST_SHOWN: usize = 200;

/// Clues or rules that take part in a clash.
struct Culprits<'a> {
    factors: Vec<&'a Clue>,
    /// Whether it is known that none can be left out.
    is_minimal: bool,
}

impl Evaluator<'_> {
    /// Names a minimal set of clues that clash under all the rules, and then the rules that those clues need for it.
    pub(super) fn name_clash(
        &self,
        puzzle: &Factors,
        domain: &Domain,
        book: &Phrasebook,
        found: &mut Solutions,
    ) -> algebra::Result<()> {
        let clues = self.culprits(&puzzle.clues, &Vec::from_iter(&puzzle.rules), domain)?;
        let rules = self.culprits(&puzzle.rules, &clues.factors, domain)?;
        let remarks = &mut found.remarks;
        if clues.factors.is_empty() {
            remarks.push(Block::text(verdict(&rules, "rule", "")));
        } else {
            let (given, heading) = match rules.factors.len() {
                0 => ("", None),
                1 => (" under the rule below", Some("The rule:")),
                _ => (" under the rules below", Some("The rules:")),
            };
            remarks.push(Block::text(verdict(&clues, "clue", given)));
            remarks.extend(self.listed(&clues.factors, book)?);
            remarks.extend(heading.map(Block::text));
        }
        remarks.extend(self.listed(&rules.factors, book)?);
        let names = |among: &Culprits| algebra::try_map(&among.factors, |clue| self.clue_name(clue));
        found.ending = Ending::Clash { clues: names(&clues)?, rules: names(&rules)? };
        Ok(())
    }

    /// Returns as few of the suspects as have no solution together with the `fixed` factors.
    fn culprits<'c>(
        &self,
        suspects: &'c [Clue],
        fixed: &[&Clue],
        domain: &Domain,
    ) -> algebra::Result<Culprits<'c>> {
        if suspects.is_empty() {
            return Ok(Culprits { factors: Vec::new(), is_minimal: true });
        }
        let fixed: Vec<Expr> = fixed.iter().map(|clue| clue.expr.clone()).collect();
        let optional: Vec<Expr> = suspects.iter().map(|clue| clue.expr.clone()).collect();
        let clash = solve::clash(&fixed, &optional, domain, &self.budget.allowing(STEPS_FOR_AN_EXTRA))?;
        let factors = clash.factors.iter().map(|&place| &suspects[place]).collect();
        Ok(Culprits { factors, is_minimal: clash.is_minimal })
    }

    fn listed(&self, factors: &[&Clue], book: &Phrasebook) -> algebra::Result<Vec<Block>> {
        let mut blocks = Vec::new();
        if !factors.is_empty() {
            blocks.push(Block::Table(self.clue_table(book, factors.iter().copied().take(MOST_SHOWN))?));
        }
        if factors.len() > MOST_SHOWN {
            blocks.push(Block::text(format!("This list leaves out {} more.", factors.len() - MOST_SHOWN)));
        }
        Ok(blocks)
    }
}

/// `given` says what else the clash needs.
fn verdict(culprits: &Culprits, noun: &str, given: &str) -> String {
    let reason = match culprits.factors.len() {
        0 => return "There is no solution.".into(),
        1 => format!("This {noun} cannot hold{given}"),
        n if !culprits.is_minimal => {
            format!("These {n} {noun}s clash{given}, and the search for fewer was cut short")
        }
        2 => format!("These two {noun}s clash{given}"),
        n => format!("These {n} {noun}s clash{given}, though any {} of them can hold", n - 1),
    };
    format!("There is no solution. {reason}:")
}
