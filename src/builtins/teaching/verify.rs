//! `:verify`: marks the chains in a text.

use super::chain;
use super::line::LineReader;
use crate::budget::{Budget, Stop};
use crate::document::{Diagnostic, Finding, Outcome, Score, Verification};
use crate::lang::{
    At, Change, Effect, ErrorKind, Evaluator, Library, Nowhere, Result, Scope, State, World, evaluate,
};
use crate::notation::{excerpt, lines_listed, normalize};
use crate::sorting::Sort;
use crate::syntax::{self, Clause, Passage, Setting, Source, Span};

pub const USAGE: &str = ":verify A = B = C   or   :verify \"homework.txt\"";

/// Checks the chains that stand in the statement itself.
pub fn typed(eval: &mut Evaluator, span: Span) -> Result<()> {
    let before = eval.source.text()[..span.start].trim_end_matches([' ', '\t']);
    let (start, setting) = match before.ends_with('\n') {
        true => (before.len(), Setting::Page),
        false => (span.start, Setting::Inline),
    };
    let marker = Marker { library: eval.library, state: eval.state, steps: None, budget: eval.budget };
    let marked = marker.mark(eval.source, Span { start, ..span }, setting, eval.world).at(span)?;
    match marked.faults.first() {
        Some(fault) if setting == Setting::Inline => Err(ErrorKind::Told(fault.clone()).at(span)),
        None if marked.chains.is_empty() => {
            Err(ErrorKind::Usage { problem: "there is no equation here to check", usage: USAGE }.at(span))
        }
        _ => {
            marked.tell(None, false, eval);
            Ok(())
        }
    }
}

/// Marks the text of a file, which can read no other file. `steps` bounds the work for each line.
pub fn mark_text(eval: &Evaluator, text: &str, steps: Option<u64>) -> std::result::Result<Marked, Stop> {
    let mut source = Source::default();
    source.push(text);
    let marker = Marker { library: eval.library, state: eval.state, steps, budget: eval.budget };
    marker.mark(&source, Span { start: 0, end: source.text().len() }, Setting::Page, &mut Nowhere)
}

struct Marker<'a> {
    library: &'static Library,
    /// The session's names, which the text may use and cannot change.
    state: &'a State,
    steps: Option<u64>,
    budget: &'a Budget,
}

#[derive(Default)]
pub struct Marked {
    pub chains: Vec<Verification>,
    /// Why a line was not checked.
    pub faults: Vec<Diagnostic>,
    /// The lines among those that are in no chain.
    loose: Vec<usize>,
    warnings: Vec<Diagnostic>,
    prose: Vec<usize>,
}

impl Marker<'_> {
    fn mark(
        &self,
        source: &Source,
        within: Span,
        setting: Setting,
        world: &mut dyn World,
    ) -> std::result::Result<Marked, Stop> {
        let work =
            syntax::work(source, within, setting, &self.library.with(self.state.scope()), self.budget)?;
        let (mut marked, mut own) = (Marked { prose: work.prose, ..Marked::default() }, None);
        for passage in &work.passages {
            match passage {
                Passage::Statement(clause) | Passage::Naming(clause) => {
                    let state = own.get_or_insert_with(|| self.copy_of_state());
                    if let Passage::Statement(_) = passage {
                        marked.warnings.extend(redefinition(clause, source, state.scope()));
                    }
                    if let Err(fault) = self.run(clause, source, state, world, &mut marked.warnings) {
                        self.budget.check()?;
                        marked.loose.push(source.line_at(clause.span.start));
                        marked.faults.push(fault);
                    }
                }
                Passage::Chain(chain) => {
                    let (library, state) = (self.library, own.as_ref().unwrap_or(self.state));
                    let mut line_reader =
                        LineReader { library, state, source, world, warnings: &mut marked.warnings };
                    let (chain, faults) = chain::judge(&mut line_reader, chain, self.steps, self.budget)?;
                    marked.chains.push(chain);
                    marked.faults.extend(faults);
                }
                Passage::Unlinked(span) => {
                    let fault = Diagnostic::new("no `=` links this to another line, so it is not checked");
                    let fault = fault.with_hint(if source.text()[span.range()].contains("==") {
                        "`==` compares two sides, and is 1 or 0. To claim that they are equal, write a single  ="
                    } else {
                        "start each line of a chain but the first with  ="
                    });
                    marked.loose.push(source.line_at(span.start));
                    marked.faults.push(Diagnostic { labels: vec![source.label(*span, "")], ..fault });
                }
            }
        }
        Ok(marked)
    }

    fn copy_of_state(&self) -> State {
        let mut state = State::default();
        state.apply(Effect::Change(Change::between("".into(), &Scope::default(), self.state.scope())));
        state.last_result = self.state.last_result.clone();
        state
    }

    fn run(
        &self,
        clause: &Clause,
        source: &Source,
        state: &mut State,
        world: &mut dyn World,
        warnings: &mut Vec<Diagnostic>,
    ) -> std::result::Result<(), Diagnostic> {
        let rationed = self.steps.map(|steps| self.budget.allowing(steps));
        let (warned, ran) =
            evaluate(self.library, clause, source, state, rationed.as_ref().unwrap_or(self.budget), world);
        warnings.extend(warned);
        if let Some(effect) = ran.map_err(|failure| *failure.diagnostic)?.effect {
            state.apply(effect);
        }
        Ok(())
    }
}

/// Warns where `P = E` gives P another meaning, since it may have been meant as a step.
fn redefinition(clause: &Clause, source: &Source, scope: &Scope) -> Option<Diagnostic> {
    let (text, span) = (source.text(), clause.defines()?);
    let (name, body) = (&text[span.range()], clause.tokens.get(2..)?);
    let old = scope.get(&normalize(name))?;
    let builds_on_it = body.iter().any(|(_, word)| text[word.range()] == *name);
    let is_new = !builds_on_it && *old.source != text[body.first()?.1.to(clause.span).range()];
    let warning = Diagnostic::new(format!("this defines `{}` again, and is not checked", excerpt(name)));
    let warning = warning.with_hint("to have it checked as an equation, put the name on the right");
    is_new.then(|| Diagnostic { labels: vec![source.label(span, "")], ..warning })
}

impl Marked {
    pub fn score(&self, path: &str) -> Score {
        let links = || self.chains.iter().flat_map(|chain| &chain.links);
        let in_order = |mut lines: Vec<usize>| {
            lines.sort_unstable();
            lines.dedup();
            lines
        };
        let wrong = links().filter(|link| matches!(link.finding, Finding::Fails(_))).map(|link| link.line);
        Score {
            file: path.into(),
            chains: self.chains.len(),
            steps: links().count(),
            holding: self.chains.iter().map(Verification::holding).sum(),
            wrong: in_order(wrong.collect()),
            unchecked: in_order(
                self.faults.iter().filter_map(|fault| Some(fault.labels.first()?.line)).collect(),
            ),
            problem: None,
        }
    }

    pub fn tell(mut self, path: Option<&str>, is_among_files: bool, eval: &mut Evaluator) {
        let file = path.map(String::from);
        let (chains, holding) = (self.chains.len(), self.chains.iter().filter(|chain| chain.holds()).count());
        let mut diagnostics: Vec<Diagnostic> = self.faults.into_iter().chain(self.warnings).collect();
        diagnostics.sort_on(|diagnostic| diagnostic.labels.first().map(|label| label.line));
        for diagnostic in diagnostics {
            eval.say(Outcome::Warning(Diagnostic { file: file.clone(), ..diagnostic }));
        }
        let lines = |what: &str, lines: &[usize]| {
            (!lines.is_empty()).then(|| format!("{what}: {}.", lines_listed(lines)))
        };
        let closing = [
            (chains > 1 && !is_among_files)
                .then(|| format!("Every step holds in {holding} of {chains} chains.")),
            lines("In no chain, and not checked", &self.loose),
            lines("Read as words", &self.prose).filter(|_| path.is_some()),
        ];
        if let Some(last) = self.chains.last_mut() {
            last.closing = closing.into_iter().flatten().collect();
        }
        for chain in self.chains {
            let is_titled = chains > 1 || is_among_files;
            eval.say(Outcome::Verification(Verification { file: file.clone(), is_titled, ..chain }));
        }
    }
}
