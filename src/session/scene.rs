//! A script or a replay, one statement at a time, as `--step` and the tutorial go through it.

use std::sync::Arc;

use super::{Script, Session, Status};
use crate::document::{Block, Exercise, Outcome, Piece};
use crate::lang::Effect;

/// A scene is one statement with what it showed.
pub struct Scene {
    pub input: Arc<str>,
    pub outcomes: Vec<Outcome>,
    pub status: Status,
    pub(super) shows_input: bool,
    /// The level says how many `:load`s brought the statement into the session.
    pub(super) level: u32,
    pub(super) effects: Vec<Effect>,
}

impl Scene {
    pub fn exercise(&self) -> Option<&Exercise> {
        self.outcomes.iter().find_map(|outcome| match outcome {
            Outcome::Exercise(exercise) => Some(exercise),
            _ => None,
        })
    }

    pub fn is_heading(&self) -> bool {
        matches!(&self.outcomes[..], [Outcome::Message(blocks)] if matches!(blocks[..], [Block::Heading(_)]))
    }

    /// Returns the statement as if it were typed at the prompt. A note or an exercise is shown only as its text.
    pub fn echo(&self) -> Option<Outcome> {
        let mut lines = Vec::new();
        for line in self.input.lines() {
            let prompt = if lines.is_empty() { "ekd> " } else { "     " };
            lines.push(Block::Line(vec![Piece::Code(format!("{prompt}{line}"))]));
        }
        self.shows_input.then_some(Outcome::Message(lines))
    }
}

impl Session {
    /// Runs a script one statement at a time. Each scene's input has the comments that come before it.
    pub fn scenes(&mut self, mut script: Script) -> impl Iterator<Item = Scene> {
        let mut end = 0;
        let mut status = Status::Succeeded;
        std::iter::from_fn(move || {
            if status.stops(script.keeps_going) {
                return None;
            }
            let clause = script.reader.next(&self.words())?;
            let logged = self.log().len();
            let mut outcomes = Vec::new();
            status = self.statement(&clause, &script, &mut outcomes);
            let own: Vec<_> = self.log()[logged..].iter().filter(|entry| entry.inherited == 0).collect();
            let shows_input = own.first().is_none_or(|entry| entry.facts.kind.shows_input());
            let start = if shows_input { end.min(clause.span.start) } else { clause.span.start };
            end = clause.comment.map_or(clause.span.end, |comment| comment.end.max(clause.span.end));
            let input = script.reader.source().text()[start..end].trim_start_matches(';').trim().into();
            let effects = own.iter().filter_map(|entry| entry.effect.clone()).collect();
            Some(Scene { input, outcomes, status, shows_input, level: 0, effects })
        })
    }

    /// Returns a session to try things in, with the names as these scenes left them.
    pub fn after(&self, scenes: &[Scene]) -> Self {
        let level = scenes.last().map_or(0, |scene| scene.level);
        let start = scenes.iter().rposition(|scene| scene.level < level).map_or(0, |before| before + 1);
        let mut scratch = self.blank();
        for scene in scenes[start..].iter().filter(|scene| scene.level == level) {
            for effect in &scene.effects {
                scratch.state.apply(effect.clone());
            }
        }
        scratch
    }
}
