//! Runs a saved session again and compares. It is given the recorded files and can reach no others.

use std::path::Path;
use std::sync::Arc;

use super::difference::{Comparison, Rerun};
use super::mentions::mentions_last_result;
use super::recording::Recording;
use super::run::show;
use super::store::Kept;
use super::{Entry, Host, Role, Script, Session, Status, StoreError};
use crate::builtins::LIBRARY;
use crate::document::{Block, Diagnostic, Exercise, Label, Outcome, Piece};
use crate::lang::{Effect, evaluate};
use crate::notation::counted;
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
    pub fn exercise(&self) -> Option<&Exercise> {
        self.outcomes
            .iter()
            .find_map(|outcome| if let Outcome::Exercise(set) = outcome { Some(set) } else { None })
    }

    pub fn is_heading(&self) -> bool {
        matches!(&self.outcomes[..], [Outcome::Message(blocks)] if matches!(blocks[..], [Block::Heading(_)]))
    }

    /// The statement as if it were typed at the prompt. A note or an exercise is shown only as its text.
    pub fn echo(&self) -> Option<Outcome> {
        let line = |(line, lead): (&str, &str)| Block::Line(vec![Piece::Code(format!("{lead}{line}"))]);
        let leads = ["ekd> "].into_iter().chain(std::iter::repeat("     "));
        (!LIBRARY.is_shown_without_input(&self.input))
            .then(|| Outcome::Message(self.input.lines().zip(leads).map(line).collect()))
    }
}

/// One of the sessions that were loaded into one another, as far as it has been run again.
struct Level {
    inherited: u32,
    session: Session,
    /// False where `_` may not be what it was, and the file does not say what that was.
    knows_last_result: bool,
}

pub struct Replay {
    recorded: std::iter::Zip<std::vec::IntoIter<Entry>, std::ops::RangeFrom<usize>>,
    /// The outermost session, and each that is on its way to being loaded into the one before.
    levels: Vec<Level>,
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
        let (saved, damage) = like.read(path)?;
        Ok((Self::of(saved.log.into_entries(), path, like, is_watched), damage))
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
        let inner =
            self.levels.split_off(self.levels.partition_point(|level| level.inherited <= entry.inherited));
        if self.levels.last().is_none_or(|level| level.inherited < entry.inherited) {
            let session = self.blank.blank();
            self.levels.push(Level { inherited: entry.inherited, session, knows_last_result: true });
        }
        let (level, mut rerun) = (self.levels.last_mut()?, Rerun::default());
        let problem = match entry.role {
            Role::Statement => level.check(&entry, self.is_watched, &mut rerun).err(),
            Role::Run => None,
            Role::Load => {
                level.take_loaded_result(&entry, inner.first());
                None
            }
        };
        // What could not be run again still leaves its names, so that one failure does not cause more.
        let session = &mut level.session;
        if let (true, Some(effect)) = (rerun.effects.is_empty(), entry.effect) {
            session.state.apply(effect.clone());
            rerun.effects.push(effect);
        }
        let mut scene = Scene {
            input: entry.input.clone(),
            outcomes: rerun.outcomes,
            status: Status::Succeeded,
            level: entry.inherited,
            effects: rerun.effects,
        };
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

impl Level {
    /// Runs a statement again. The error says how it differs.
    fn check(&mut self, entry: &Entry, is_watched: bool, rerun: &mut Rerun) -> Result<(), Diagnostic> {
        let fails =
            |error: Diagnostic| Diagnostic { message: format!("now fails: {}", error.message), ..error };
        let stopped = |stop| fails(StoreError::from(stop).diagnostic());
        let is_checkable = self.knows_last_result || !mentions_last_result(&entry.input);
        let ran = if is_checkable { self.session.run_again(entry, is_watched, rerun) } else { Ok(()) };
        let budget = &self.session.budget();
        let shown = entry.outcomes(budget).map_err(stopped)?;
        let comparison =
            Comparison { recorded: entry, shown: &shown, domain: self.session.scope().domain(), budget };
        if !is_checkable || (ran.is_err() && comparison.promises_nothing() && budget.check().is_ok()) {
            rerun.outcomes = shown.to_vec();
            self.follow(entry);
            return Ok(());
        }
        if let Err(error) = ran {
            self.follow(entry);
            return Err(fails(error));
        }
        let difference = comparison.difference(rerun).map_err(stopped)?;
        if comparison.is_across_releases() {
            // Later statements were run on the recorded forms, so they are run again on those.
            if rerun.result.is_some() {
                self.knows_last_result = entry.result.is_some() || !comparison.changes_form(rerun);
            }
            if let (Some(Effect::Change(_)), [Effect::Change(_)]) = (&entry.effect, &rerun.effects[..]) {
                self.session.state.apply(Effect::Undo);
                rerun.effects.clear();
            }
            self.follow(entry);
        } else {
            self.knows_last_result |= rerun.result.is_some();
        }
        difference.map_or(Ok(()), |difference| Err(Diagnostic::new(difference)))
    }

    /// Makes `_` what the entry recorded, if it did.
    fn follow(&mut self, entry: &Entry) {
        self.knows_last_result |= entry.result.is_some();
        self.session.conclude(entry.result.clone(), self.session.state.caption.clone());
    }

    /// A file saved in version 1 does not say what `_` was after a `:load`, but the loaded statements may.
    fn take_loaded_result(&mut self, entry: &Entry, loaded: Option<&Level>) {
        let result = entry.result.clone().or_else(|| loaded?.session.last_result());
        if result.is_some() || (entry.release.format == 1 && loaded.is_none()) {
            self.knows_last_result =
                entry.result.is_some() || loaded.is_some_and(|loaded| loaded.knows_last_result);
        }
        let caption = entry.caption.clone().or_else(|| loaded?.session.state.caption.clone());
        self.session.conclude(result, caption);
    }
}

impl Session {
    /// Evaluates and applies. A request, such as to save or export, is never carried out.
    fn run_again(&mut self, entry: &Entry, is_watched: bool, rerun: &mut Rerun) -> Result<(), Diagnostic> {
        let (mut reader, budget) = (Reader::whole(&entry.input), self.budget());
        self.prepare_for(&entry.input, &budget).map_err(StoreError::from)?;
        while let Some(clause) = reader.next(&self.words()) {
            let mut world = Recording::new(entry, is_watched);
            let (_, ran) = evaluate(&LIBRARY, &clause, reader.source(), &self.state, &budget, &mut world);
            let done = if world.streamed.0.is_some() { Default::default() } else { ran? };
            rerun.outcomes.extend(done.outcomes.into_iter().chain(world.streamed.0));
            rerun.effects.extend(done.effect.clone());
            rerun.result = done.result.clone();
            done.effect.into_iter().for_each(|effect| self.state.apply(effect));
            done.meaning.into_iter().for_each(|(name, meaning)| self.state.remember(&name, meaning));
            self.conclude(done.result.map(Kept::Live), done.caption);
        }
        Ok(())
    }

    /// Runs a script one statement at a time. Each scene's input has the comments that come before it.
    pub fn scenes(&mut self, mut script: Script) -> impl Iterator<Item = Scene> {
        let (mut from, mut status) = (0, Status::Succeeded);
        std::iter::from_fn(move || {
            let clause = script.reader.next(&self.words()).filter(|_| !status.stops(script.keeps_going))?;
            let (logged, mut outcomes) = (self.log().len(), Vec::new());
            status = self.statement(&clause, &script, &mut outcomes);
            let is_note = LIBRARY.is_shown_without_input(&script.reader.source().text()[clause.span.range()]);
            let start = if is_note { clause.span.start } else { from.min(clause.span.start) };
            from = clause.comment.map_or(clause.span.end, |comment| comment.end.max(clause.span.end));
            let input = script.reader.source().text()[start..from].trim_start_matches(';').trim().into();
            let own = self.log()[logged..].iter().filter(|entry| entry.inherited == 0);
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
    use crate::session::store::Release;
    use crate::session::testing::run;

    /// Replays a session whose inputs were changed after it ran, as `release` would have recorded it.
    fn forged_by(release: Release, script: &str, inputs: &[&str]) -> String {
        let (mut session, mut shown) = (Session::default(), Vec::new());
        run(&mut session, script);
        let mut log = session.log().to_vec();
        log.iter_mut().for_each(|entry| entry.release = release);
        log.iter_mut().zip(inputs).for_each(|(entry, input)| entry.input = (*input).into());
        Replay::of(log, Path::new("f.ekds"), &session, false).play(&mut shown);
        shown.iter().map(|outcome| Screen::PIPE.text(Screen::PIPE.lines(outcome))).collect()
    }

    fn forged(script: &str, inputs: &[&str]) -> String {
        forged_by(Release::this(), script, inputs)
    }

    #[test]
    fn another_release_is_held_only_to_what_was_promised() {
        let earlier = Release { format: 1, version: [0, 1, 0] };
        let improved = [
            (":trace δ a {1} δ a {1, 2}; _", ":trace δ a {1}"),
            (":simplify Not(δ a b) δ c e; _ + 1", ":expand Not(δ a b) δ c e"),
            ("S = GetExpression(Not(δ a b)); S", "S = Simplify(1 - δ a b)"),
            ("Not(δ a b); _", "Simplify(1 - δ a b)"),
            (":generate size = 3, categories = 2, seed = 1", ":generate size = 3, categories = 2, seed = 2"),
        ];
        for (script, now) in improved {
            let replayed = forged_by(earlier, script, &[now]);
            assert!(replayed.contains("Every result is as it was"), "{replayed}");
            assert!(forged(script, &[now]).contains("statement 1 differs"), "{script}");
        }
        let broken = [
            (":trace δ a {1} δ a {1, 2}", ":trace δ a {2}"),
            ("S = Simplify(δ a b)", "S = Simplify(1 - δ a b)"),
            ("Count(Simplify(δ a b), 3)", "Count(Simplify(δ a b), 4)"),
            (":count δ a b, 3", ":count δ a b, 4"),
            (":solve δ a {1}, 2", ":solve δ a {2}, 2"),
        ];
        for (script, now) in broken {
            assert!(forged_by(earlier, script, &[now]).contains("statement 1 differs"), "{script}");
        }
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
        let shown =
            forged("A = 1; B = 2; C = 3", &[":save other.ekds", ":run f.ekds", "Print \"\x1b]0;x\x07\""]);
        assert!(!shown.contains(['\x1b', '\x07']), "{shown}");
        // This session has no files, so a request that was carried out would fail.
        assert!(!shown.contains("no files"), "{shown}");
    }
}
