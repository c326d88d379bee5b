//! The commands that the session carries out. Here their arguments are only read.

use crate::lang::{Chapter, Command, ErrorKind, Evaluator, InHandout, Invocation, Request, Result};
use crate::syntax::ArgumentShape::{Expressions, FileFirst};
use std::sync::Arc;

pub const CHAPTER: Chapter = Chapter { title: "Sessions and files", commands: COMMANDS, functions: &[] };

const COMMANDS: &[Command] = &[
    Command {
        name: "history",
        usage: ":history n",
        about: "Lists the statements so far, or the last n.",
        example: "A = 6\nA * 7\n:history",
        shape: Expressions,
        options: &[],
        arity: 0..=1,
        in_handout: InHandout::Omitted,
        run: history,
    },
    Command {
        name: "save",
        usage: ":save FILE",
        about: "Saves the session, and names the files whose text it carries. Another session there is kept under a new name.",
        example: "A = 6\n:save lesson.ekds",
        shape: FileFirst,
        options: &[],
        arity: 1..=1,
        in_handout: InHandout::Omitted,
        run: save,
    },
    Command {
        name: "load",
        usage: ":load FILE",
        about: "Replaces the names with those of a saved session. Nothing is computed again.",
        example: "A = 6\n:save lesson.ekds\n:reset\n:load lesson.ekds\nA",
        shape: FileFirst,
        options: &[],
        arity: 1..=1,
        in_handout: InHandout::Housekeeping,
        run: load,
    },
    Command {
        name: "replay",
        usage: ":replay FILE",
        about: "Runs a saved session again, and shows where a result differs. Your own names stay as they are.",
        example: "6 * 7\n:save lesson.ekds\n:replay lesson.ekds",
        shape: FileFirst,
        options: &[],
        arity: 1..=1,
        in_handout: InHandout::Omitted,
        run: replay,
    },
    Command {
        name: "run",
        usage: ":run FILE",
        about: "Runs a script, up to its first error.",
        example: ":run sessions/train.ekd",
        shape: FileFirst,
        options: &[],
        arity: 1..=1,
        in_handout: InHandout::Omitted,
        run,
    },
];

fn on_file(
    eval: &mut Evaluator,
    invocation: &Invocation,
    request: impl FnOnce(Arc<str>) -> Request,
) -> Result<()> {
    let span = invocation.arguments[0].span;
    let missing =
        || ErrorKind::Usage { problem: "a file's name is missing", usage: invocation.command.usage }.at(span);
    eval.done.request =
        Some((request(invocation.text().filter(|path| !path.is_empty()).ok_or_else(missing)?), span));
    Ok(())
}

fn save(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    if invocation.text().is_some_and(|path| path.to_lowercase().ends_with(".ekd")) {
        eval.warn(crate::lang::Warning::SessionAsScript, invocation.arguments[0].span);
    }
    on_file(eval, invocation, Request::Save)
}

fn load(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    on_file(eval, invocation, Request::Load)
}

fn run(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    on_file(eval, invocation, Request::Run)
}

fn replay(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    on_file(eval, invocation, Request::Replay)
}

fn history(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let last = invocation
        .arguments
        .first()
        .map(|n| eval.read(n, |n, eval| n.size(eval, "the number of statements", 1)))
        .transpose()?;
    eval.done.request = Some((Request::History(last), eval.span));
    Ok(())
}
