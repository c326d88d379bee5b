use super::{Script, Session};
use crate::render::Screen;

/// Returns what a script shows, errors included.
pub fn run(session: &mut Session, text: &str) -> String {
    let mut shown = Vec::new();
    session.run(&mut Script::text(text), &mut shown);
    shown.iter().map(|outcome| Screen::PIPE.text(Screen::PIPE.lines(outcome))).collect()
}
