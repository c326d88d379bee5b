//! Runs a saved session again and compares. It is given the recorded files and can reach no others.

use std::path::Path;
use std::sync::Arc;

use super::difference::difference;
use super::recording::Recording;
use super::requests::counted;
use super::run::show;
use super::{Entry, Host, Role, Script, Session, Status, StoreError};
use crate::eval::{Effect, evaluate};
use crate::outcome::{Block, Diagnostic, Label, Outcome, Piece};
use crate::syntax::Reader;

/// One statement of a replay, or of a script that is being stepped through.
pub struct Scene {
    pub input: Arc<str>,
    pub outcomes: Vec<Outcome>,
    pub status: Status,
    /// As in [`Entry::inherited`]: which of the sessions that were loaded into one another it belongs to.
    level: u32,
    effects: Vec<Effect>,
}

impl Scene {
    /// The statement as if it were typed at the prompt. A note is shown only as its text.
    pub fn echo(&self) -> Option<Outcome> {
        let line = |(line, lead): (&str, &str)| Block::Line(vec![Piece::Code(format!("{lead}{line}"))]);
        let leads = ["ekd> "].into_iter().chain(std::iter::repeat("     "));
        (!is_note(&self.input)).then(|| Outcome::Message(self.input.lines().zip(leads).map(line).collect()))
    }
}

fn is_note(input: &str) -> bool {
    input.get(..5).is_some_and(|start| start.eq_ignore_ascii_case(":note"))
}

pub struct Replay {
    recorded: std::iter::Zip<std::vec::IntoIter<Entry>, std::ops::RangeFrom<usize>>,
    /// The outermost session, and each that is on its way to being loaded into the one before.
    levels: Vec<(u32, Session)>,
    blank: Session,
    file: String,
    is_watched: bool,
    played: usize,
    differing: usize,
}

impl Replay {
    /// `is_watched` asks for results as the prompt shows them.
    pub fn open(
        path: &Path,
        like: &Session,
        is_watched: bool,
    ) -> Result<(Self, Option<Diagnostic>), StoreError> {
        let (saved, damage) = Session::read(path)?;
        Ok((Self::of(saved.log, path, like, is_watched), damage))
    }

    pub(super) fn of(log: Vec<Entry>, path: &Path, like: &Session, is_watched: bool) -> Self {
        let (recorded, file) = (log.into_iter().zip(1..), path.display().to_string());
        Self { recorded, levels: Vec::new(), blank: like.blank(), file, is_watched, played: 0, differing: 0 }
    }

    pub fn play(mut self, host: &mut dyn Host) -> Status {
        let mut status = Status::Succeeded;
        while !status.stops(true)
            && let Some(scene) = self.next()
        {
            status = status
                .then(scene.status)
                .then(show(scene.echo().as_slice(), host))
                .then(show(&scene.outcomes, host));
        }
        if status.stops(true) { status } else { status.then(show(&[self.verdict()], host)) }
    }

    pub fn verdict(&self) -> Outcome {
        let (played, file) = (counted(self.played, "statement"), &self.file);
        match self.differing {
            0 => {
                Outcome::message(format!("Replayed {played} of {file}. Every result is as it was recorded."))
            }
            n => Outcome::Error(Diagnostic::new(format!("{file} replays differently in {n} of {played}"))),
        }
    }
}

impl Iterator for Replay {
    type Item = Scene;

    fn next(&mut self) -> Option<Scene> {
        let (entry, number) = self.recorded.next()?;
        self.levels.retain(|(level, _)| *level <= entry.inherited);
        if self.levels.last().is_none_or(|(level, _)| *level < entry.inherited) {
            self.levels.push((entry.inherited, self.blank.blank()));
        }
        let (_, session) = self.levels.last_mut()?;
        let mut scene = Scene {
            input: entry.input.clone(),
            outcomes: Vec::new(),
            status: Status::Succeeded,
            level: entry.inherited,
            effects: Vec::new(),
        };
        let problem = match entry.role {
            Role::Statement => match session.run_again(&entry, self.is_watched, &mut scene) {
                Ok(()) => difference(&entry, &scene.outcomes, scene.effects.last()).map(Diagnostic::new),
                Err(error) => Some(Diagnostic { message: format!("now fails: {}", error.message), ..error }),
            },
            Role::Run | Role::Load => None,
        };
        // What could not be run again still leaves its names, so that one failure does not cause more.
        if let (true, Some(effect)) = (scene.effects.is_empty(), entry.effect) {
            session.state.apply(effect.clone());
            scene.effects.push(effect);
        }
        self.played += 1;
        if let Some(problem) = problem {
            let source = entry.input.lines().next().unwrap_or_default().to_owned();
            let labels = vec![Label { line: number, range: 0..source.len(), source, text: String::new() }];
            let message = format!("statement {number} {}", problem.message);
            scene.outcomes.push(Outcome::Error(Diagnostic {
                message,
                labels,
                file: Some(self.file.clone()),
                ..problem
            }));
            scene.status = session.failure();
            self.differing += 1;
        }
        Some(scene)
    }
}

impl Session {
    /// Evaluates and applies. A request, such as to save or export, is never carried out.
    fn run_again(&mut self, entry: &Entry, is_watched: bool, scene: &mut Scene) -> Result<(), Diagnostic> {
        let mut reader = Reader::whole(&entry.input);
        while let Some(clause) = reader.next(self.scope()) {
            let mut world = Recording::new(entry, is_watched);
            let (_, ran) = evaluate(&clause, reader.source(), &self.state, &self.budget(), &mut world);
            let done = if world.streamed.is_some() { Default::default() } else { ran? };
            scene.outcomes.extend(done.outcomes.into_iter().chain(world.streamed));
            scene.effects.extend(done.effect.clone());
            done.effect.into_iter().for_each(|effect| self.state.apply(effect));
            done.meaning.into_iter().for_each(|(name, meaning)| self.state.remember(&name, meaning));
            self.state.conclude(done.result, done.caption);
        }
        Ok(())
    }

    /// Runs a script one statement at a time. Each scene's input has the comments that come before it.
    pub fn scenes(&mut self, mut script: Script) -> impl Iterator<Item = Scene> {
        let (mut from, mut status) = (0, Status::Succeeded);
        std::iter::from_fn(move || {
            let clause = script.reader.next(self.scope()).filter(|_| !status.stops(script.keeps_going))?;
            let (logged, mut outcomes) = (self.log.len(), Vec::new());
            status = self.statement(&clause, &script, &mut outcomes);
            let is_note = is_note(&script.reader.source().text()[clause.span.range()]);
            let start = if is_note { clause.span.start } else { from.min(clause.span.start) };
            from = clause.comment.map_or(clause.span.end, |comment| comment.end.max(clause.span.end));
            let input = script.reader.source().text()[start..from].trim_start_matches(';').trim().into();
            let own = self.log[logged..].iter().filter(|entry| entry.inherited == 0);
            Some(Scene {
                input,
                outcomes,
                status,
                level: 0,
                effects: own.filter_map(|entry| entry.effect.clone()).collect(),
            })
        })
    }

    /// A session to try things in, with the names as these scenes left them.
    pub fn after(&self, scenes: &[Scene]) -> Self {
        let (mut scratch, level) = (self.blank(), scenes.last().map_or(0, |scene| scene.level));
        let start = scenes.iter().rposition(|scene| scene.level < level).map_or(0, |before| before + 1);
        let own = scenes[start..].iter().filter(|scene| scene.level == level);
        own.flat_map(|scene| &scene.effects).for_each(|effect| scratch.state.apply(effect.clone()));
        scratch
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Screen;
    use crate::session::testing::run;

    /// Replays a session whose inputs were changed after it ran, in a folder that must stay as it is.
    fn forged(script: &str, inputs: &[&str]) -> String {
        let (folder, mut session) = (tempfile::tempdir().unwrap(), Session::default());
        let (path, mut shown) = (folder.path().join("f.ekds"), Vec::new());
        run(&mut session, script);
        for (entry, input) in session.log.iter_mut().zip(inputs) {
            entry.input = input.replace("HERE", folder.path().to_str().unwrap()).into();
        }
        session.save(&path).unwrap();
        Replay::open(&path, &session, false).unwrap().0.play(&mut shown);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
        let text: String =
            shown.iter().map(|outcome| Screen::PIPE.text(Screen::PIPE.lines(outcome))).collect();
        text.replace(&format!("{}/", folder.path().display()), "")
    }

    #[test]
    fn differences_are_shown_where_they_lie() {
        let script = "N = Count(δ a b, 3)\n10^40 + 1\n:solve δ a {1}, 2\nM = 1\nM";
        insta::assert_snapshot!(forged(
            script,
            &["N = Count(δ a b, 4)", "10^40 + 2", ":solve δ a {2}, 2", "M = Oops"]
        ));
    }

    #[test]
    fn a_forged_session_touches_no_file_and_sends_no_codes() {
        let shown = forged(
            "A = 1; B = 2; C = 3",
            &[":save HERE/other.ekds", ":run HERE/f.ekds", "Print \"\x1b]0;x\x07\""],
        );
        assert!(!shown.contains(['\x1b', '\x07']), "{shown}");
    }
}
