//! `:verify`: a typed chain, the chains in a file, or those in many files with a score for each.

use super::line::Desk;
use super::{chain, folder};
use crate::budget::{Budget, Stop};
use crate::document::{Diagnostic, Finding, Outcome, Score, Verification};
use crate::lang::{
    At, Change, Effect, ErrorKind, Evaluation, Invocation, Library, Nowhere, Result, Scope, State, World,
    evaluate,
};
use crate::notation::{excerpt, lines_listed, normalize};
use crate::syntax::{self, Clause, Form, Passage, Setting, Source, Span, Syntax};

const LARGEST_FILE: usize = 16 << 20;
/// What one line of one of several files may take, so that it cannot hold up the rest.
const STEPS_FOR_A_LINE: u64 = 200_000_000;
/// How the files of Word and its like start, and PDF and RTF.
const SIGNATURES: [&str; 3] = ["PK\x03", "%PDF", "{\\rtf"];
const USAGE: &str = ":verify A = B = C   or   :verify \"homework.txt\"";

pub fn verify(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let span = invocation.arguments[0].span;
    let is_quoted = invocation.text().is_some_and(|text| text.len() < span.range().len());
    if !is_quoted && eval.text(span).contains(['=', '\n']) {
        return typed(eval, span);
    }
    let (mut files, mut is_many) = (Vec::new(), invocation.arguments.len() > 1);
    for Syntax { form, span } in &invocation.arguments {
        let Form::Text(path) = form else {
            return Err(ErrorKind::Usage { problem: "a file's name belongs here", usage: USAGE }.at(*span));
        };
        let path = if is_quoted { path } else { path.split(" //").next().unwrap_or(path).trim_end() };
        match folder::files(eval, path, *span)? {
            Some(found) if found.is_empty() => return Err(ErrorKind::NoFiles(path.into()).at(*span)),
            Some(found) => {
                is_many = true;
                files.extend(found);
            }
            None => files.push(path.to_owned()),
        }
    }
    match &files[..] {
        [path] if !is_many => one_file(eval, path, is_quoted, span),
        _ => many_files(eval, &files, span),
    }
}

fn typed(eval: &mut Evaluation, span: Span) -> Result<()> {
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

fn one_file(eval: &mut Evaluation, path: &str, is_quoted: bool, span: Span) -> Result<()> {
    let bytes = eval.world.read(path).map_err(|error| match is_quoted || path.contains(['.', '/']) {
        true => ErrorKind::Unreadable(path.into(), error).at(span),
        false => {
            ErrorKind::Usage { problem: "there is no `=` here, and no such file", usage: USAGE }.at(span)
        }
    })?;
    let (marked, problem) = file(eval, &bytes, None).at(span)?;
    match problem {
        Some(problem) => Err(ErrorKind::Told(marked.refusal(path, problem)).at(span)),
        None => {
            marked.tell(Some(path), false, eval);
            Ok(())
        }
    }
}

fn many_files(eval: &mut Evaluation, paths: &[String], span: Span) -> Result<()> {
    let mut scores = Vec::new();
    for (path, done) in paths.iter().zip(0..) {
        eval.budget.progress("checking files", done, paths.len() as u64);
        let (marked, problem) = match eval.world.read(path) {
            Ok(bytes) => file(eval, &bytes, Some(STEPS_FOR_A_LINE)).at(span)?,
            Err(_) => (Marked::default(), Some(Problem::Unreadable)),
        };
        scores.push(Score { problem: problem.map(Problem::words), ..marked.score(path) });
        match problem {
            Some(problem) => eval.say(Outcome::Warning(Diagnostic {
                file: Some(path.clone()),
                ..marked.refusal(path, problem)
            })),
            None => marked.tell(Some(path), true, eval),
        }
    }
    eval.say(Outcome::Scores(scores));
    Ok(())
}

/// Why nothing in a file is checked.
#[derive(Clone, Copy)]
enum Problem {
    Unreadable,
    TooLarge,
    NotText,
    NoChain,
}

impl Problem {
    fn words(self) -> &'static str {
        match self {
            Self::Unreadable => "cannot be read",
            Self::TooLarge => "is larger than the limit of 16 MiB",
            Self::NotText => "is not plain text",
            Self::NoChain => "holds no chain of equations",
        }
    }

    fn hint(self) -> Option<&'static str> {
        match self {
            Self::Unreadable | Self::TooLarge => None,
            Self::NotText => Some("save it as plain text, in UTF-8"),
            Self::NoChain => {
                Some("a chain is  A = B = C  on one line or several.  Name = E  alone is a definition")
            }
        }
    }
}

/// A file can read no other.
fn file(
    eval: &Evaluation,
    bytes: &[u8],
    steps: Option<u64>,
) -> std::result::Result<(Marked, Option<Problem>), Stop> {
    if bytes.len() > LARGEST_FILE {
        return Ok((Marked::default(), Some(Problem::TooLarge)));
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if SIGNATURES.iter().any(|start| text.starts_with(start)) || text.matches('\0').count() > text.len() / 100
    {
        return Ok((Marked::default(), Some(Problem::NotText)));
    }
    let mut source = Source::default();
    source.push(&text);
    let marker = Marker { library: eval.library, state: eval.state, steps, budget: eval.budget };
    let marked =
        marker.mark(&source, Span { start: 0, end: source.text().len() }, Setting::Page, &mut Nowhere)?;
    let problem = marked.chains.is_empty().then_some(Problem::NoChain);
    Ok((marked, problem))
}

struct Marker<'a> {
    library: &'static Library,
    /// The session's names, which the text may use and cannot change.
    state: &'a State,
    steps: Option<u64>,
    budget: &'a Budget,
}

#[derive(Default)]
struct Marked {
    chains: Vec<Verification>,
    /// Why a line was not checked.
    faults: Vec<Diagnostic>,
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
                    let mut desk = Desk { library, state, source, world, warnings: &mut marked.warnings };
                    let (chain, faults) = chain::judge(&mut desk, chain, self.steps, self.budget)?;
                    marked.chains.push(chain);
                    marked.faults.extend(faults);
                }
                Passage::Unlinked(span) => {
                    let fault = Diagnostic::new("no `=` links this to another line, so it is not checked");
                    let fault = fault.with_hint("start each line of a chain but the first with  =");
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
        ran?.effect.into_iter().for_each(|effect| state.apply(effect));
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
    fn score(&self, path: &str) -> Score {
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

    /// Says that nothing in a file is checked, at the first line that may be why.
    fn refusal(&self, path: &str, problem: Problem) -> Diagnostic {
        let refusal = Diagnostic::new(format!("{path} {}", problem.words()));
        match self.faults.first() {
            Some(fault) => Diagnostic {
                message: format!("{}: {}", refusal.message, fault.message),
                file: Some(path.into()),
                ..fault.clone()
            },
            None => Diagnostic { hint: problem.hint().map(String::from), ..refusal },
        }
    }

    fn tell(mut self, path: Option<&str>, is_among_files: bool, eval: &mut Evaluation) {
        let file = path.map(String::from);
        let (chains, holding) = (self.chains.len(), self.chains.iter().filter(|chain| chain.holds()).count());
        let mut diagnostics: Vec<Diagnostic> = self.faults.into_iter().chain(self.warnings).collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.labels.first().map(|label| label.line));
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
