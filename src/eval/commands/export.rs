//! Notes, LaTeX, and what `:export` asks the session to write.

use std::path::Path;

use super::Invocation;
use crate::eval::error::{At, Fault, Result, Warning};
use crate::eval::{Evaluation, Request, picture};
use crate::export::{Clauses, Picture, Sheet, latex_formula};
use crate::outcome::{Block, Outcome, Piece};

pub enum Export {
    Script,
    Text(String),
    Markdown(Handout),
    Latex(Handout),
    Html(Handout),
    Picture(Picture),
    HtmlSheet(Sheet),
    LatexSheet(Sheet),
    Dimacs(Clauses),
}

/// What a document shows of each statement.
#[derive(Clone, Copy)]
pub struct Handout {
    pub input: bool,
    pub answers: bool,
}

/// The level and the words of a note that is a heading.
pub fn heading(note: &str) -> Option<(usize, &str)> {
    let words = note.trim_start_matches('#');
    (words.len() < note.len() && !words.trim().is_empty()).then(|| (note.len() - words.len(), words.trim()))
}

pub fn note(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let text = invocation.text().unwrap_or_default();
    let block = heading(&text).map_or(Block::text(&*text), |(_, words)| Block::Heading(words.into()));
    eval.say(Outcome::Message(vec![block]));
    Ok(())
}

pub fn latex(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let written = &invocation.arguments[0];
    let formula = eval.formula(written)?;
    let Piece::Math(text) = eval.piece(&formula)? else {
        let usage = invocation.command.usage;
        return Err(Fault::Usage { problem: "an expression belongs here", usage }.at(written.span));
    };
    eval.say(Outcome::Message(vec![Block::Line(vec![Piece::Text(latex_formula(&text))])]));
    Ok(())
}

pub fn export(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let span = invocation.arguments[0].span;
    let misuse = |problem, usage| Err(Fault::Usage { problem, usage }.at(span));
    let Some(path) = invocation.text() else {
        return misuse("a file's name is missing", invocation.command.usage);
    };
    let wants = |option| invocation.word(option).map(|word| word != Some("no"));
    let handout = Handout { input: wants("input")?, answers: wants("answers")? };
    let extension = Path::new(&*path).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let export = match (&*extension, invocation.arguments.get(1)) {
        ("ekd", None) if invocation.options.is_empty() => Export::Script,
        ("ekd", None) => return misuse("a script takes no options", ":export lesson.ekd"),
        ("md" | "markdown", None) => Export::Markdown(handout),
        ("tex", None) => Export::Latex(handout),
        ("html" | "htm", None) => Export::Html(handout),
        ("html" | "htm" | "tex", Some(written)) => {
            let problem = eval.problem(written, &invocation.arguments[2..])?;
            let sheet = eval.sheet(&problem, handout.answers)?;
            if extension == "tex" { Export::LatexSheet(sheet) } else { Export::HtmlSheet(sheet) }
        }
        ("cnf", Some(written)) => {
            let problem = eval.problem(written, &invocation.arguments[2..])?;
            Export::Dimacs(eval.clauses(&problem).at(written.span)?)
        }
        ("cnf", None) => return misuse("a CNF file needs an expression", ":export puzzle.cnf, E"),
        ("svg", _) if invocation.arguments.len() > 2 => {
            return misuse("a picture takes k from the declared values", ":export graph.svg, E");
        }
        ("svg", Some(written)) => {
            let subject = eval.subject(written)?;
            let mut drawn = picture::picture(&subject, eval.scope, eval.budget).at(written.span)?;
            if handout.answers
                && !picture::colour(&mut drawn, &subject, eval.scope, eval.budget).at(written.span)?
            {
                eval.warn(Warning::Uncoloured, written.span);
            }
            Export::Picture(drawn)
        }
        ("svg", None) => return misuse("a picture needs an expression", ":export graph.svg, E"),
        ("ekds", _) => return misuse("a session is saved, not exported", ":save lesson.ekds"),
        (_, None) => {
            return misuse("the file's name must end in .ekd, .md, .tex or .html", ":export lesson.html");
        }
        (_, Some(_)) => {
            return misuse(
                "an expression is exported to a file that ends in .html, .tex, .svg or .cnf",
                ":export puzzle.html, E",
            );
        }
    };
    eval.done.request = Some((Request::Export(path, export.into()), span));
    Ok(())
}
