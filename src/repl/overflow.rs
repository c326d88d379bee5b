//! Shortens long output, and holds the rest for `:more`. Only what is shown gets laid out.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use crate::budget::Monitor;
use crate::console::Console;
use crate::outcome::{Block, Derivation, Ending, Outcome, Piece, Table};
use crate::render::{Line, Screen, layout};
use crate::session::Host;

const SCREENS_IN_A_PAGE: usize = 2;
const SHORTEST_PAGE: usize = 48;
const LONGEST_PORTION: usize = 2000;
/// A listing can be endless, so it is stopped once this many solutions wait unseen.
const MOST_SOLUTIONS_HELD: usize = 100_000;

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
        if let Outcome::Solutions(part) = outcome
            && part.ending == Ending::Continues
        {
            let found = part.shown_before + part.rows.len();
            if found < MOST_SOLUTIONS_HELD {
                return ControlFlow::Continue(());
            }
            self.end_listing(console)?;
            self.stopped_a_listing = true;
            let advice = "To list them all, run it with ekd -e and send the output to a file.";
            console.show(&Outcome::message(format!("Stopped after {found} solutions. {advice}")))?;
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
            Held::Line(line) => vec![line],
            Held::Block(block) => {
                lines.extend((used > 0 && matches!(block, Block::Heading(_))).then(Line::default));
                // A small block is better whole, though it runs over.
                let (first, rest) = split(block, (room - used).max(room / 3), screen);
                used = if rest.is_empty() { used } else { room };
                rest.into_iter().rev().for_each(|block| held.push_front(Held::Block(block)));
                screen.blocks(vec![first])
            }
        };
        if fresh.len() > room + room / 2 {
            fresh.drain(room..).rev().for_each(|line| held.push_front(Held::Line(line)));
        }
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
    let bytes = room * screen.columns;
    let length = |pieces: &[Piece]| pieces.iter().map(|piece| piece.as_str().len()).sum::<usize>();
    match block {
        Block::Math(text) if text.len() > bytes => split_text(&text, bytes),
        Block::Line(pieces) | Block::Prose(pieces) if length(&pieces) > bytes => {
            split_text(&pieces.iter().map(Piece::as_str).collect::<String>(), bytes)
        }
        Block::Equalities(sides) if sides.iter().map(|side| side.len()).sum::<usize>() > bytes => {
            let (first, mut rest) = split(Block::Math(sides[0].clone()), room, screen);
            rest.extend(sides[1..].iter().map(|side| Block::Math(format!("= {side}").into())));
            (first, rest)
        }
        Block::Table(mut table) if table.rows.len() > room => {
            let rest = Table { rows: table.rows.split_off(room), header: table.header.clone(), ..table };
            (Block::Table(table), vec![Block::Table(rest)])
        }
        Block::Derivation(derivation) => split_derivation(derivation, room, screen),
        whole => (whole, Vec::new()),
    }
}

/// Cuts between terms where it can, else between factors, else between words.
fn split_text(text: &str, bytes: usize) -> (Block, Vec<Block>) {
    let start = &text[..text.floor_char_boundary(bytes)];
    let before = |marks: &[&str]| marks.iter().filter_map(|mark| start.rfind(mark)).max();
    let cuts = [before(&[" + ", " - "]), before(&[" (", " δ"]), before(&[" "])];
    let (first, rest) =
        text.split_at(cuts.into_iter().flatten().find(|&at| at > bytes / 2).unwrap_or(start.len()));
    (Block::Math(first.into()), vec![Block::Math(rest.trim_start().into())])
}

/// Cuts between steps. The rest starts from the line that the first part ends on.
fn split_derivation(mut whole: Derivation, room: usize, screen: &Screen) -> (Block, Vec<Block>) {
    let mut used = 0;
    let overflows = whole.steps.iter().enumerate().position(|(i, step)| {
        used += step.expr.len() / screen.columns + 2;
        // The note about steps left out needs the step before it.
        used > room && i > 0 && step.before.is_none()
    });
    let steps = overflows.map(|at| whole.steps.split_off(at));
    let last = whole.steps.last().map_or(&whole.start, |step| &step.expr).clone();
    let rest = match steps {
        Some(steps) => vec![Block::Derivation(Derivation { start: last.clone(), steps, ..whole })],
        None if whole.result.len() > room * screen.columns && whole.result != last => {
            let result = [Block::text("The result is"), Block::Math(whole.result.into())];
            result.into_iter().chain(whole.remark.map(Block::text)).chain(whole.appendix).collect()
        }
        None => return (Block::Derivation(whole), Vec::new()),
    };
    let first = Derivation { start: whole.start, steps: whole.steps, result: last, ..Derivation::default() };
    (Block::Derivation(first), rest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::{Step, TableKind};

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
        let rows = terms.iter().map(|term| vec![term.clone()]).collect();
        for (block, text) in [
            (Block::Math(terms.join(" + ").into()), terms.join("+")),
            (Block::Math("7".repeat(9000).into()), "7".repeat(9000)),
            (Block::Code(terms.join("\n")), terms.concat()),
            (Block::Table(Table { kind: TableKind::List, header: Vec::new(), rows }), terms.concat()),
        ] {
            assert_eq!(pages(block).concat().replace([' ', '\n'], ""), text.replace(' ', ""));
        }
    }

    #[test]
    fn a_derivation_is_cut_between_steps() {
        let step =
            |number| Step { number, rule: "one".into(), expr: format!("x{number}"), ..Step::default() };
        let steps = (1..=15).map(step).collect();
        let whole = Derivation { start: "x0".into(), steps, result: "x15".into(), ..Derivation::default() };
        let pages = pages(Block::Derivation(whole));
        assert!(pages[0].ends_with("10 one\n  = x10\n") && pages[1].starts_with("    x10\n    11 one"));
    }
}
