//! Runs a saved session again and compares. It is given the recorded files and can reach no others.

use std::path::Path;
use std::sync::Arc;

use super::corrections::{correction, is_from_faulty_release, misreading};
use super::difference::{Agreement, Comparison, MAY_IMPROVE, Rerun, computed};
use super::mentions::mentions_last_result;
use super::recording::Recording;
use super::run::show;
use super::shape::{define_alike, definitions};
use super::state::apply_checked;
use super::store::Kept;
use super::tally::{Finding, Tally};
use super::{Entry, Host, Role, Script, Session, Status, StoreError};
use crate::budget::{Budget, Stop};
use crate::builtins::LIBRARY;
use crate::document::{Block, Diagnostic, Ending, Exercise, Label, Outcome, Piece};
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
    /// False once a definition is refused that the file holds only as text.
    knows_names: bool,
}

pub struct Replay {
    recorded: std::iter::Zip<std::vec::IntoIter<Entry>, std::ops::RangeFrom<usize>>,
    /// The outermost session, and each that is on its way to being loaded into the one before.
    levels: Vec<Level>,
    blank: Session,
    file: String,
    is_watched: bool,
    tally: Tally,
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
        Self { recorded, levels: Vec::new(), blank: like.blank(), file, is_watched, tally: Tally::default() }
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

    /// Whether some result so far was not checked, or only in part.
    pub fn has_gaps(&self) -> bool {
        self.tally.gaps().is_some()
    }

    pub fn verdict(&self) -> Outcome {
        let played = counted(self.tally.played, "statement");
        let replayed = format!("Replayed {played} of {}.", self.file);
        match (self.tally.differing, self.tally.gaps()) {
            (0, None) => Outcome::message(format!("{replayed} Every result is as it was recorded.")),
            (0, Some(gaps)) => {
                Outcome::message(format!("{replayed} {gaps}. The rest is as it was recorded."))
            }
            (differing, gaps) => {
                let gaps = gaps.map(|gaps| format!(", and {gaps}")).unwrap_or_default();
                let message = format!("{} replays differently in {differing} of {played}{gaps}", self.file);
                Outcome::Error(Diagnostic::new(message))
            }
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
            self.levels.push(Level {
                inherited: entry.inherited,
                session,
                knows_last_result: true,
                knows_names: true,
            });
        }
        let (level, mut rerun) = (self.levels.last_mut()?, Rerun::default());
        let checked = match entry.role {
            Role::Statement => level.check(&entry, self.is_watched, &mut rerun),
            Role::Run => Ok(Finding::Same),
            Role::Load => {
                level.take_loaded_result(&entry, inner.first());
                Ok(Finding::Same)
            }
        };
        // What could not be run again still leaves its names, so that one failure does not cause more.
        let session = &mut level.session;
        if let (true, Some(effect)) = (rerun.effects.is_empty(), entry.effect) {
            let budget = session.budget();
            apply_checked(&mut session.state, effect.clone(), &budget);
            rerun.effects.push(effect);
        }
        let mut scene = Scene {
            input: entry.input.clone(),
            outcomes: rerun.outcomes,
            status: Status::Succeeded,
            level: entry.inherited,
            effects: rerun.effects,
        };
        self.tally.played += 1;
        if let Ok(finding) = &checked {
            self.tally.add(finding);
            scene.outcomes.extend(finding.remark().map(Outcome::message));
        }
        if let Err(problem) = checked {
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
            self.tally.differing += 1;
        }
        Some(scene)
    }
}

impl Level {
    /// Runs a statement again. The error says how it differs.
    fn check(&mut self, entry: &Entry, is_watched: bool, rerun: &mut Rerun) -> Result<Finding, Diagnostic> {
        let fails =
            |error: Diagnostic| Diagnostic { message: format!("now fails: {}", error.message), ..error };
        let stopped = |stop| fails(StoreError::from(stop).diagnostic());
        let budget = &self.session.budget();
        let shown = entry.outcomes(budget).map_err(stopped)?;
        if !self.knows_last_result && mentions_last_result(&entry.input) {
            self.use_record(entry, &shown, rerun);
            return Ok(Finding::Unchecked("the file does not hold the last result that it used"));
        }
        let ran = self.session.run_again(entry, is_watched, rerun, budget);
        let domain = &self.session.scope().domain().clone();
        // The memory of a statement that was stopped is free again, so only its error tells of that.
        let out_of_memory = self.session.limits.memory.map(|limit| Stop::OutOfMemory(limit).to_string());
        let ran_out = ran
            .as_ref()
            .err()
            .zip(out_of_memory)
            .is_some_and(|(error, words)| error.message.contains(&words));
        let was_stopped = ran_out || budget.check().is_err();
        let budget = &self.session.budget();
        let comparison = Comparison { recorded: entry, shown: &shown, domain, budget };
        if let Err(error) = ran {
            if was_stopped || !(is_from_faulty_release(entry) || comparison.promises_nothing()) {
                self.follow(entry);
                return Err(fails(error));
            }
            let finding = match is_from_faulty_release(entry) {
                true => Finding::Refused(error.message),
                false => Finding::Unchecked(MAY_IMPROVE),
            };
            self.knows_names &= entry.inherited == 0 || entry.effect.is_some() || !shown.is_empty();
            self.use_record(entry, &shown, rerun);
            return Ok(finding);
        }
        let agreement = comparison.agreement(rerun).map_err(stopped)?;
        let fault = if comparison.is_across_releases() {
            self.reconcile(&comparison, &agreement, rerun)
        } else {
            self.knows_last_result |= rerun.result.is_some();
            None
        };
        if let Some(fault) = fault {
            self.use_record(entry, &shown, rerun);
            return Ok(Finding::Corrected(fault));
        }
        match agreement {
            Agreement::Same | Agreement::Unchecked(_) if let Some(gap) = rerun.gap => {
                Ok(Finding::SameInPart(gap))
            }
            Agreement::Same => Ok(Finding::Same),
            Agreement::Unchecked(why) => Ok(Finding::Unchecked(why)),
            Agreement::Differs(_) if !self.knows_names => {
                self.use_record(entry, &shown, rerun);
                Ok(Finding::Unchecked("the file does not hold a definition that is now refused"))
            }
            Agreement::Differs(difference) => Err(Diagnostic::new(difference.words)),
        }
    }

    /// Goes on from what another release recorded, since its later statements were run on those forms.
    /// Returns the fault of that release, where one is why the statement now gives something else.
    fn reconcile(
        &mut self,
        comparison: &Comparison,
        agreement: &Agreement,
        rerun: &mut Rerun,
    ) -> Option<&'static str> {
        let Comparison { recorded: entry, budget, .. } = *comparison;
        if rerun.result.is_some() {
            self.knows_last_result = entry.result.is_some() || !comparison.changes_form(rerun);
        }
        let is_read_otherwise =
            entry.effect.is_some() && !define_alike(entry.effect.as_ref(), rerun.effects.last());
        // A definition that came out the same stays, along with what is known of its meaning.
        let is_as_recorded = !is_read_otherwise
            && entry.files.is_empty()
            && matches!(agreement, Agreement::Same)
            && computed(entry.effect.as_ref()) == computed(rerun.effects.last())
            && !definitions(entry.effect.as_ref()).is_empty();
        if !is_as_recorded {
            self.take_back(entry, rerun);
        }
        self.follow(entry);
        match agreement {
            Agreement::Differs(difference) => correction(entry, difference, self.session.scope(), budget),
            _ if is_read_otherwise => misreading(entry, self.session.scope(), budget),
            _ => None,
        }
    }

    /// Takes back the changes that running a statement again made, where the file holds the recorded one.
    fn take_back(&mut self, entry: &Entry, rerun: &mut Rerun) {
        if let Some(Effect::Change(_)) = entry.effect {
            while rerun.effects.pop_if(|effect| matches!(effect, Effect::Change(_))).is_some() {
                self.session.state.apply(Effect::Undo);
            }
        }
    }

    /// Shows a statement as it was recorded, and goes on from there.
    fn use_record(&mut self, entry: &Entry, shown: &[Outcome], rerun: &mut Rerun) {
        rerun.outcomes = shown.to_vec();
        self.take_back(entry, rerun);
        // Version 1 stored few results.
        self.knows_last_result &= entry.release.format > 1 || shown.is_empty();
        self.follow(entry);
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
    fn run_again(
        &mut self,
        entry: &Entry,
        is_watched: bool,
        rerun: &mut Rerun,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        let mut reader = Reader::whole(&entry.input);
        self.prepare_for(&entry.input, budget).map_err(StoreError::from)?;
        while let Some(clause) = reader.next(&self.words()) {
            let mut world = Recording::new(entry, is_watched);
            let (_, ran) = evaluate(&LIBRARY, &clause, reader.source(), &self.state, budget, &mut world);
            let is_cut = match &world.streamed.0 {
                Some(Outcome::Rows(rows)) => rows.ending == Ending::More,
                other => other.is_some(),
            };
            if is_cut {
                rerun.gap = Some("the rest of the listing");
            } else if world.lacks_file {
                rerun.gap = Some("the files with no working");
            }
            let done = if is_cut { Default::default() } else { ran? };
            rerun.outcomes.extend(done.outcomes.into_iter().chain(world.streamed.0));
            rerun.effects.extend(done.effect.clone());
            rerun.result = done.result.clone();
            done.effect.into_iter().for_each(|effect| self.state.apply(effect));
            if let Some((name, value)) = done.value {
                self.state.remember(&name, value);
            }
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
        ];
        let [first, second] = [1, 2].map(|seed| format!(":generate size = 3, categories = 2, seed = {seed}"));
        assert!(forged_by(earlier, &first, &[&second]).contains("1 result was not checked"));
        assert!(forged(&first, &[&second]).contains("statement 1 differs"));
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
            ("Print \"a\", 6 * 7", "Print \"a\", 6 * 8"),
            ("Chromatic(Cycle(4))", "Chromatic(Cycle(5))"),
            ("Table(i in 1..2: i k)", "Table(i in 1..2: k^i)"),
            ("Equal(k, k)", "Equal(k, k^2)"),
            (":verify 1 = 2 = 2", ":verify 1 = 1 = 2"),
        ];
        for (script, now) in broken {
            assert!(forged_by(earlier, script, &[now]).contains("statement 1 differs"), "{script}");
        }
    }

    #[test]
    fn a_listing_that_was_recorded_in_part_is_not_called_checked() {
        let replayed = forged("Table(i in 1..1001: i)\nTable(i in 1..1000: i)", &[]);
        assert!(replayed.contains("1 result was checked only in part"), "{replayed}");
    }

    #[test]
    fn only_a_faulty_release_may_have_accepted_what_is_refused() {
        let later = Release { format: 2, version: [0, 3, 99] };
        assert!(forged_by(later, "1", &["Oops"]).contains("statement 1 now fails"));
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
