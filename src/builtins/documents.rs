//! Notes, LaTeX, and what `:export` asks the session to write.

use super::{figures, graphs, puzzles};
use crate::document::{Block, List, Outcome, Piece, Placed};
use crate::lang::{
    At, Chapter, Command, ErrorKind, Evaluator, Export, HandoutFormat, HandoutOptions, InHandout, Invocation,
    MANY, Request, Result, Warning,
};
use crate::render;
use crate::syntax::ArgumentShape::{Expressions, FileFirst, Text};
use crate::syntax::{self, NoteKind};

pub const CHAPTER: Chapter = Chapter { title: "Notes and handouts", commands: COMMANDS, functions: &[] };

const COMMANDS: &[Command] = &[
    Command {
        name: "note",
        usage: ":note TEXT",
        about: "Adds a line of Markdown for replays and exports: a paragraph, a # heading, or an item after - or 1. \
                Between dollar signs goes mathematics, in ekd's notation or in LaTeX.",
        example: ":note # Colouring a triangle\n:note The **last** corner has $k - 2$ choices.\n:note - There are $\\binom{3}{2}$ edges.",
        shape: Text,
        options: &[],
        arity: 1..=1,
        in_handout: InHandout::Note,
        run: note,
    },
    Command {
        name: "latex",
        usage: ":latex E",
        about: "Writes an expression in LaTeX.",
        example: ":latex (1 - δ a b) δ b {1, 2}",
        shape: Expressions,
        options: &[],
        arity: 1..=1,
        in_handout: InHandout::Housekeeping,
        run: latex,
    },
    Command {
        name: "export",
        usage: ":export FILE, E, k, input = no, answers = no",
        about: "Writes the session as .ekd, .ipynb, .md, .tex or .html: without input a handout, without answers a worksheet. \
                With E, writes a puzzle to print as .html or .tex, its picture as .svg, a graph as .g6 or .dot, or clauses for a SAT solver as .cnf. \
                A call of Table, Group or Roots goes to .csv, .md or .tex, and a plot of Roots to .svg. \
                Several puzzles, by their names or as scripts in quotes, make a booklet.",
        example: ":count Distinct(a, b, c), 3\n:export sheet.html, answers = no\n:export triangle.svg, Distinct(a, b, c)",
        shape: FileFirst,
        options: &[("input", &["yes", "no"]), ("answers", &["yes", "no"])],
        arity: 1..=MANY,
        in_handout: InHandout::Omitted,
        run: export,
    },
];

fn note(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let text = invocation.text().unwrap_or_default();
    let (kind, words) = syntax::note(&text);
    let words = eval.prose(words);
    let block = match kind {
        NoteKind::Paragraph => Block::Prose(words),
        NoteKind::Heading(_) => Block::Heading(words),
        NoteKind::Item(marker) => Block::List(List { marker, items: vec![words] }),
    };
    eval.say(Outcome::Message(vec![block]));
    Ok(())
}

fn latex(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let written = &invocation.arguments[0];
    let formula = eval.resolve(written)?;
    let value = eval.shown(&formula)?;
    let Piece::Math(math) = eval.piece(&value).at(written.span)? else {
        let usage = invocation.command.usage;
        return Err(ErrorKind::Usage { problem: "an expression belongs here", usage }.at(written.span));
    };
    eval.say(Outcome::Message(vec![Block::Line(vec![Piece::Text(
        render::latex::formula(&math, eval.budget).at(written.span)?,
    )])]));
    Ok(())
}

fn export(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let span = invocation.arguments[0].span;
    let misuse = |problem, usage| Err(ErrorKind::Usage { problem, usage }.at(span));
    let Some(path) = invocation.text() else {
        return misuse("a file's name is missing", invocation.command.usage);
    };
    let wants = |option| invocation.word(option).map(|word| word != Some("no"));
    let handout = HandoutOptions { input: wants("input")?, answers: wants("answers")? };
    let extension = path.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase());
    let export = match (&*extension, invocation.arguments.get(1)) {
        _ if let Some(text) = figures::figure(eval, invocation, &extension)? => Export::Text(text),
        ("csv", _) | ("md" | "markdown", Some(_)) => {
            return misuse(
                "such a file is written from a call of `Table`, `Group` or `Roots`",
                figures::TABLE_USAGE,
            );
        }
        ("ekd", None) if invocation.options.is_empty() => Export::Script,
        ("ekd", None) => return misuse("a script takes no options", ":export lesson.ekd"),
        ("ipynb", None) if invocation.options.is_empty() => Export::Jupyter,
        ("ipynb", None) => return misuse("a notebook takes no options", ":export lesson.ipynb"),
        ("md" | "markdown", None) => Export::Handout(HandoutFormat::Markdown, handout),
        ("tex", None) => Export::Handout(HandoutFormat::Latex, handout),
        ("html" | "htm", None) => Export::Handout(HandoutFormat::Html, handout),
        ("html" | "htm" | "tex", Some(written)) => {
            let sheets = puzzles::sheets(eval, &invocation.arguments[1..], handout.answers)?;
            let write = if extension == "tex" { render::latex::sheets } else { render::html::sheets };
            Export::Text(write(&sheets, eval.budget).at(written.span)?)
        }
        ("cnf", Some(written)) => {
            let problem = eval.problem(written, &invocation.arguments[2..])?;
            let clauses = eval.clauses(&problem).at(written.span)?;
            Export::Text(render::dimacs(&clauses, eval.budget).at(written.span)?)
        }
        ("cnf", None) => return misuse("a CNF file needs an expression", ":export puzzle.cnf, E"),
        ("svg", Some(written)) => {
            let problem = eval.problem(written, &invocation.arguments[2..])?;
            let mut vars = [problem.over, problem.left_out].concat();
            vars.sort_unstable();
            let subject = crate::lang::Subject { expr: problem.expr, vars };
            let naming = Placed(eval.lexicon, problem.expression.notes().places);
            let mut drawn = graphs::picture(&subject, &naming, eval.budget).at(written.span)?;
            if handout.answers
                && !graphs::colour(&mut drawn, &subject, &problem.domain, eval.lexicon, eval.budget)
                    .at(written.span)?
            {
                eval.warn(Warning::Uncoloured, written.span);
            }
            Export::Text(render::svg(&drawn))
        }
        ("svg", None) => return misuse("a picture needs an expression", ":export graph.svg, E"),
        ("g6" | "dot" | "gv", _) if invocation.arguments.len() != 2 => {
            return misuse("a graph file is written from one graph", ":export graph.g6, G");
        }
        ("g6", Some(written)) => Export::Text(eval.read(written, graphs::graph6)?),
        ("dot" | "gv", Some(written)) => Export::Text(eval.read(written, graphs::dot)?),
        ("pdf", _) => {
            return misuse(
                "a PDF is made from another file, by a browser or by pdflatex",
                ":export lesson.tex",
            );
        }
        (_, None) if extension.contains(' ') => {
            return misuse("a comma belongs after the file's name", ":export puzzle.html, E");
        }
        ("ekds", _) => return misuse("a session is saved, not exported", ":save lesson.ekds"),
        (_, None) => {
            return misuse(
                "the file's name must end in .ekd, .ipynb, .md, .tex or .html",
                ":export lesson.html",
            );
        }
        (_, Some(_)) => {
            return misuse(
                "an expression is exported to a file that ends in .html, .tex, .svg, .cnf, .g6 or .dot",
                ":export puzzle.html, E",
            );
        }
    };
    eval.done.request = Some((Request::Export(path, export.into()), span));
    Ok(())
}
