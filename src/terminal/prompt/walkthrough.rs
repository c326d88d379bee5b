//! `:explain` at a terminal: one step for each key, with the grid filling in.

use std::ops::ControlFlow;

use super::pager::{Key, Pager};
use crate::document::Explanation;
use crate::render::explanation_so_far;
use crate::terminal::console::Console;

const KEYS: &str = "  Enter next   b back   a all   q stop ";

pub fn walk_through(explanation: &Explanation, mut pager: Pager, console: &mut Console) -> ControlFlow<()> {
    let (mut shown, all) = (1, explanation.steps.len());
    loop {
        let lines = console.screen(false).blocks(&explanation_so_far(explanation, shown, true));
        pager.show(lines, console)?;
        if shown == all {
            return ControlFlow::Continue(());
        }
        shown = match pager.wait(KEYS, console) {
            Key::Next => shown + 1,
            Key::Back => (shown - 1).max(1),
            Key::All => all,
            Key::Prompt | Key::Stop => return ControlFlow::Continue(()),
        };
    }
}
