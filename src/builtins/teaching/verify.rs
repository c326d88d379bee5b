//! `:verify`: marks the chains in a text.

use super::checker::Checker;
use super::ration::Ration;
use crate::budget::Stop;
use crate::document::{Diagnostic, Finding, Outcome, Score, Verification};
use crate::lang::{At, ErrorKind, Evaluator, Nowhere, Result};
use crate::notation::lines_listed;
use crate::sorting::Sort;
use crate::syntax::{self, Passage, Phrase, Setting, Source, Span};

pub const USAGE: &str = ":verify A = B = C   or   :verify \"homework.txt\"";

/// Checks the chains that stand in the statement itself.
pub fn typed(eval: &mut Evaluator, span: Span) -> Result<()> {
    let before = eval.source.text()[..span.start].trim_end_matches([' ', '\t']);
    let (start, setting) = match before.ends_with('\n') {
        true => (before.len(), Setting::Page),
        false => (span.start, Setting::Inline),
    };
    let ration = Ration::new(eval.budget, None);
    let checker = Checker::new(eval.library, eval.state, eval.world, &ration);
    let marked = mark(checker, eval.source, Span { start, ..span }, setting).at(span)?;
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

/// Marks the text of a file, which can read no other file. `steps` bounds the work for all its lines.
pub fn mark_text(eval: &Evaluator, text: &str, steps: Option<u64>) -> std::result::Result<Marked, Stop> {
    let mut source = Source::default();
    source.push(text);
    let whole = Span { start: 0, end: source.text().len() };
    mark(
        Checker::new(eval.library, eval.state, &mut Nowhere, &Ration::new(eval.budget, steps)),
        &source,
        whole,
        Setting::Page,
    )
}

#[derive(Default)]
pub struct Marked {
    pub chains: Vec<Verification>,
    /// Each of these says why a line was not checked.
    pub faults: Vec<Diagnostic>,
    /// These lines are among those, and are in no chain.
    loose: Vec<usize>,
    warnings: Vec<Diagnostic>,
    prose: Vec<usize>,
    /// These lines define a name or state a condition, and so have no step to check.
    assumed: Vec<usize>,
}

fn mark(
    mut checker: Checker,
    source: &Source,
    within: Span,
    setting: Setting,
) -> std::result::Result<Marked, Stop> {
    let work = syntax::work(
        source,
        within,
        setting,
        &checker.library.with(checker.given.scope()),
        checker.ration.budget,
    )?;
    let mut marked = Marked { prose: work.prose, assumed: work.conditions, ..Marked::default() };
    for (question, passage) in work.passages {
        match passage {
            Passage::Declaration(declaration) => {
                if let Err(fault) = checker.declare(&declaration)? {
                    marked.loose.push(declaration.line());
                    marked.faults.push(fault);
                }
            }
            Passage::Chain(chain) => match checker.chain(&chain)? {
                Some(mut judged) => {
                    let question = question.map(|question| question.label);
                    marked.chains.push(Verification { question, ..judged.verification });
                    marked.faults.append(&mut judged.faults);
                }
                None => marked.assumed.push(chain.sides[0].line()),
            },
            Passage::Lone(formula) if formula.is_algebra() => {
                marked.loose.push(formula.line());
                marked.faults.push(unlinked(&formula));
            }
            Passage::Lone(formula) => marked.prose.push(formula.line()),
            Passage::Statement(_) | Passage::Mention(_) | Passage::Words(_) | Passage::Revision(_) => {}
        }
    }
    Ok(Marked { warnings: checker.warnings, ..marked })
}

fn unlinked(formula: &Phrase) -> Diagnostic {
    let hint = match formula.mentions("==") {
        true => "`==` compares two sides, and is 1 or 0. To claim that they are equal, write a single  =",
        false => "start each line of a chain but the first with  =",
    };
    let fault = Diagnostic::new("no `=` links this to another line, so it is not checked").with_hint(hint);
    Diagnostic { labels: vec![formula.label()], ..fault }
}

fn in_order(mut lines: Vec<usize>) -> Vec<usize> {
    lines.sort_unstable();
    lines.dedup();
    lines
}

impl Marked {
    pub fn score(&self, path: &str) -> Score {
        let links = || self.chains.iter().flat_map(|chain| &chain.links);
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
        let chains = self.chains.len();
        let holding = self.chains.iter().filter(|chain| chain.holds()).count();
        let mut diagnostics: Vec<Diagnostic> = self.faults.into_iter().chain(self.warnings).collect();
        diagnostics.sort_on(|diagnostic| diagnostic.labels.first().map(|label| label.line));
        for diagnostic in diagnostics {
            eval.say(Outcome::Warning(Diagnostic { file: file.clone(), ..diagnostic }));
        }
        let lines = |what: &str, lines: Vec<usize>| {
            (!lines.is_empty()).then(|| format!("{what}: {}.", lines_listed(&in_order(lines))))
        };
        let closing = [
            (chains > 1 && !is_among_files)
                .then(|| format!("Every step holds in {holding} of {chains} chains.")),
            lines("In no chain, and not checked", self.loose),
            lines("Read as a definition or a condition", self.assumed).filter(|_| path.is_some()),
            lines("Read as words", self.prose).filter(|_| path.is_some()),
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
