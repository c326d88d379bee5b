//! Runs of evenly spaced moves, which [running totals](super::totals) make all at once.
//!
//! From one state such a run reaches a stretch of a line. Only the two ends of each stretch are noted, and one pass
//! along the line adds them all up.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::algebra::Result;
use crate::budget::Budget;
use crate::sorting::Sort;

/// A shorter run is made move by move.
const SHORTEST: usize = 12;

/// One number for each sum. What a variable adds fits an `i64`, so these cannot overflow.
pub type Totals = SmallVec<[i128; 2]>;

/// What a variable can add to the sums, ascending, each with the number of its values that do.
pub type Moves = Vec<(Totals, u32)>;

pub struct Run {
    first: Totals,
    step: Totals,
    length: usize,
    pub copies: u32,
}

/// Returns the long runs, and the moves that are in none.
pub fn runs(mut moves: &[(Totals, u32)]) -> (Vec<Run>, Moves) {
    let mut runs = Vec::new();
    let mut others = Moves::new();
    let step =
        |pair: &[(Totals, u32)]| Totals::from_iter(pair[1].0.iter().zip(&pair[0].0).map(|(b, a)| b - a));
    while let [(first, copies), ..] = moves {
        let wanted = moves.get(..2).map(step).unwrap_or_default();
        let length =
            1 + moves.windows(2).take_while(|pair| pair[1].1 == *copies && step(pair) == wanted).count();
        if length >= SHORTEST {
            runs.push(Run { first: first.clone(), step: wanted, length, copies: *copies });
            moves = &moves[length..];
        } else {
            others.push(moves[0].clone());
            moves = &moves[1..];
        }
    }
    (runs, others)
}

impl Run {
    /// Visits the totals within the `windows` that it leads to from `before`, with the ways to reach each. The `judged`
    /// sums are left out, as 0.
    pub fn spread(
        &self,
        before: &FxHashMap<Totals, BigInt>,
        windows: &[[i128; 2]],
        judged: &[bool],
        budget: &Budget,
        visit: &mut dyn FnMut(&Totals, &BigInt) -> Result<()>,
    ) -> Result<()> {
        let kept = |totals: &Totals| {
            Totals::from_iter(totals.iter().zip(judged).map(|(&n, &is)| if is { 0 } else { n }))
        };
        let step = kept(&self.step);
        let along = |from: &Totals, times: i128| {
            Totals::from_iter(from.iter().zip(&step).map(|(n, by)| n + times * by))
        };
        // A line goes by its point that is nearest to 0 in the first sum that moves.
        let mut lines = FxHashMap::<Totals, Vec<(i128, BigInt)>>::default();
        for (totals, ways) in before {
            budget.spend(4 * totals.len())?;
            let start = Totals::from_iter(totals.iter().zip(&self.first).map(|(total, added)| total + added));
            let [from, to] = self.within(&start, windows);
            let start = kept(&start);
            match step.iter().position(|&by| by != 0) {
                _ if from >= to => {}
                None => visit(&start, &(ways * (to - from)))?,
                Some(lead) => {
                    let place = start[lead].div_euclid(step[lead]);
                    let ends = [(place + from, ways.clone()), (place + to, -ways)];
                    lines.entry(along(&start, -place)).or_default().extend(ends);
                }
            }
        }
        for (origin, mut ends) in lines {
            ends.sort_on(|(place, _)| *place);
            let mut ways = BigInt::ZERO;
            for pair in ends.windows(2) {
                ways += &pair[0].1;
                for place in (pair[0].0..pair[1].0).take_while(|_| !ways.is_zero()) {
                    visit(&along(&origin, place), &ways)?;
                }
            }
        }
        Ok(())
    }

    /// Returns the first of its moves that stays within the windows, and the one after the last.
    fn within(&self, start: &Totals, windows: &[[i128; 2]]) -> [i128; 2] {
        let mut from = 0;
        let mut to = self.length as i128;
        for ((&start, &step), &[low, high]) in start.iter().zip(&self.step).zip(windows) {
            let [least, most] =
                [low, high].map(|end| end.saturating_sub(start).clamp(i128::MIN / 2, i128::MAX / 2));
            let [least, most] = if step < 0 { [-most, -least] } else { [least, most] };
            if step != 0 {
                from = from.max(Integer::div_ceil(&least, &step.abs()));
                to = to.min(most.div_euclid(step.abs()) + 1);
            } else if least > 0 || most < 0 {
                return [0, 0];
            }
        }
        [from, to]
    }
}
