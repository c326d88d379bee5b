//! Shortens long output, and holds the rest for `:more`. A block is laid out only when it is reached.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use crate::budget::Monitor;
use crate::document::{Block, Derivation, Outcome, Piece, Table};
use crate::render::{Line, Screen, layout};
use crate::session::Host;
use crate::terminal::console::Console;

const SCREENS_IN_A_PAGE: usize = 2;
const SHORTEST_PAGE: usize = 48;
const LONGEST_PORTION: usize = 2000;
/// A listing can be endless, so it is stopped once this many of its rows wait unseen.
const MOST_HELD: usize = 100_000;

#[derive(Default)]
pub struct Overflow {
    held: VecDeque<Held>,
    /// The rows left on the page, while a listing arrives in parts.
    listing_room: Option<usize>,
    stopped_a_listing: bool,
}

/// Output that has yet to be shown, at each stage on its way to the screen.
enum Held {
    Outcome(Outcome),
    Block(Block),
    Line(Line),
}

impl Overflow {
    pub fn show(&mut self, outcome: &Outcome, console: &mut Console) -> ControlFlow<()> {
        let Some(page) = page_length(console) else { return console.show(outcome) };
        let is_new = self.listing_room.is_none();
        let earlier = if is_new { std::mem::take(&mut self.held) } else { VecDeque::new() };
        self.held.push_back(Held::Outcome(outcome.clone()));
        let room = self.print(self.listing_room.unwrap_or(page), console)?;
        self.listing_room = Some(room);
        if let Some((found, things)) = outcome.listed_so_far() {
            if found < MOST_HELD {
                return ControlFlow::Continue(());
            }
            self.end_listing(console)?;
            self.stopped_a_listing = true;
            let advice = "To list them all, run it with ekd -e and send the output to a file.";
            console.show(&Outcome::message(format!("Stopped after {found} {things}. {advice}")))?;
            return ControlFlow::Break(());
        }
        self.end_listing(console)?;
        if self.held.is_empty() {
            self.held = earlier;
        }
        ControlFlow::Continue(())
    }

    /// Says that no further part will come.
    pub fn end_listing(&mut self, console: &mut Console) -> ControlFlow<()> {
        self.listing_room.take().map_or(ControlFlow::Continue(()), |_| self.offer_more(console))
    }

    /// Whether `show` has broken off a listing since this was last asked.
    pub fn stopped_a_listing(&mut self) -> bool {
        std::mem::take(&mut self.stopped_a_listing)
    }

    pub fn show_more(&mut self, all: bool, console: &mut Console) -> ControlFlow<()> {
        if self.held.is_empty() {
            return console.show_more(all);
        }
        let page = page_length(console).unwrap_or(SHORTEST_PAGE);
        self.print(if all { usize::MAX } else { page }, console)?;
        self.offer_more(console)
    }

    fn offer_more(&self, console: &mut Console) -> ControlFlow<()> {
        if self.held.is_empty() {
            return ControlFlow::Continue(());
        }
        console.show(&Outcome::Message(vec![Block::Prose(vec![
            Piece::Text("… ".into()),
            Piece::Code(":more ".into()),
            Piece::Text("shows the next part, and ".into()),
            Piece::Code(":more all ".into()),
            Piece::Text("the rest.".into()),
        ])]))
    }

    /// Prints about `room` rows, and returns the room that is left.
    fn print(&mut self, mut room: usize, console: &mut Console) -> ControlFlow<(), usize> {
        let screen = console.screen(false);
        while room > 0 && !self.held.is_empty() && !console.watch.interrupted() {
            // Even `:more all` goes in portions, so that Ctrl-C can stop it.
            let portion = room.min(LONGEST_PORTION);
            let lines = take(&mut self.held, portion, &screen);
            room = room.saturating_sub(if self.held.is_empty() { height(&lines, &screen) } else { portion });
            console.watch.clear_progress();
            console.print(&screen.text(lines))?;
        }
        ControlFlow::Continue(room)
    }
}

/// `None` where output is for a program, which wants all of it.
fn page_length(console: &Console) -> Option<usize> {
    console.rows().filter(|_| !console.manner.json).map(|rows| (SCREENS_IN_A_PAGE * rows).max(SHORTEST_PAGE))
}

/// The first lines of what is held, to fill about `room` rows.
fn take(held: &mut VecDeque<Held>, room: usize, screen: &Screen) -> Vec<Line> {
    let (mut lines, mut used) = (Vec::new(), 0);
    while used < room
        && let Some(next) = held.pop_front()
    {
        let mut fresh = match next {
            Held::Outcome(outcome) => {
                layout(&outcome).into_iter().rev().for_each(|block| held.push_front(Held::Block(block)));
                continue;
            }
            Held::Line(line) => {
                let (first, rest) = line.split_at_column((room - used) * screen.columns);
                rest.into_iter().for_each(|rest| held.push_front(Held::Line(rest)));
                vec![first]
            }
            Held::Block(block) => {
                lines.extend((used > 0 && matches!(block, Block::Heading(_))).then(Line::default));
                let used_before = used;
                // A small block is better whole, though it runs over.
                let (first, rest) = split(block, (room - used).max(room / 3), screen);
                used = if rest.is_empty() { used } else { room };
                rest.into_iter().rev().for_each(|block| held.push_front(Held::Block(block)));
                let mut fresh = screen.blocks(&[first]);
                if height(&fresh, screen) > room + room / 2 {
                    fresh.drain(..).rev().for_each(|line| held.push_front(Held::Line(line)));
                    used = used_before;
                }
                fresh
            }
        };
        used += height(&fresh, screen);
        lines.append(&mut fresh);
    }
    lines
}

fn height(lines: &[Line], screen: &Screen) -> usize {
    lines.iter().map(|line| line.width().div_ceil(screen.columns).max(1)).sum()
}

/// A start that takes about `room` rows, and what follows it.
fn split(block: Block, room: usize, screen: &Screen) -> (Block, Vec<Block>) {
    match block {
        Block::Table(mut table) if table.rows.len() > room => {
            let rest = Table {
                rows: table.rows.split_off(room),
                header: table.header.clone(),
                least_widths: table.least_widths.clone(),
                ..table
            };
            (Block::Table(table), vec![Block::Table(rest)])
        }
        Block::Derivation(derivation) => split_derivation(derivation, room, screen),
        whole => (whole, Vec::new()),
    }
}

/// Cuts between steps. The rest starts from the line that the first part ends on.
fn split_derivation(mut whole: Derivation, room: usize, screen: &Screen) -> (Block, Vec<Block>) {
    let mut used = 0;
    let overflows = whole.steps.iter().enumerate().position(|(i, step)| {
        used += step.after.text().len() / screen.columns + 2;
        // The note about steps left out needs the step before it.
        used > room && i > 0 && step.before.is_none()
    });
    let Some(at) = overflows else { return (Block::Derivation(whole), Vec::new()) };
    let first = whole.up_to(at);
    let rest = Derivation { start: first.result.clone(), steps: whole.steps.split_off(at), ..whole };
    (Block::Derivation(first), vec![Block::Derivation(rest)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Math, Step};
    use crate::syntax::testing::math;

    fn pages(block: Block) -> Vec<String> {
        let screen = Screen { wraps_values: true, ..Screen::PIPE };
        let mut held = VecDeque::from([Held::Block(block)]);
        let pages: Vec<_> =
            std::iter::from_fn(|| (!held.is_empty()).then(|| screen.text(take(&mut held, 20, &screen))))
                .collect();
        assert!(pages.len() > 1 && pages.iter().all(|page| page.lines().count() <= 30), "{pages:#?}");
        pages
    }

    #[test]
    fn the_pages_hold_everything_once() {
        let terms: Vec<_> = (0..900).map(|i| format!("δ a{i} b")).collect();
        let rows = terms.iter().map(|term| vec![term.clone()]);
        for (block, text) in [
            (Block::Math(math(&terms.join(" + "))), terms.join("+")),
            (Block::Math(math(&"7".repeat(9000))), "7".repeat(9000)),
            (Block::Code(terms.join("\n")), terms.concat()),
            (Block::list(rows), terms.concat()),
        ] {
            assert_eq!(pages(block).concat().replace([' ', '\n'], ""), text.replace(' ', ""));
        }
    }

    #[test]
    fn a_derivation_is_cut_between_steps() {
        let mut whole = Derivation::from(Math::name("x0"));
        whole.steps =
            (1..=15).map(|number| Step::new(number, "one", Math::name(&format!("x{number}")))).collect();
        whole.result = Math::name("x15");
        let pages = pages(Block::Derivation(whole));
        assert!(pages[0].ends_with("10 one\n  = x10\n") && pages[1].starts_with("    x10\n    11 one"));
    }
}
