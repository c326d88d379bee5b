//! The commands that the session carries out. Here their arguments are only read.

use std::sync::Arc;

use super::Invocation;
use crate::eval::error::{Fault, Result};
use crate::eval::{Evaluation, Request};

fn on_file(
    eval: &mut Evaluation,
    invocation: &Invocation,
    request: impl FnOnce(Arc<str>) -> Request,
) -> Result<()> {
    let span = invocation.arguments[0].span;
    let missing =
        || Fault::Usage { problem: "a file's name is missing", usage: invocation.command.usage }.at(span);
    eval.done.request =
        Some((request(invocation.text().filter(|path| !path.is_empty()).ok_or_else(missing)?), span));
    Ok(())
}

pub fn save(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    on_file(eval, invocation, Request::Save)
}

pub fn load(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    on_file(eval, invocation, Request::Load)
}

pub fn run(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    on_file(eval, invocation, Request::Run)
}

pub fn replay(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    on_file(eval, invocation, Request::Replay)
}

pub fn history(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let last =
        invocation.arguments.first().map(|n| eval.size(n, "the number of statements", 1)).transpose()?;
    eval.done.request = Some((Request::History(last), eval.span));
    Ok(())
}

pub fn more(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let all = match invocation.arguments.first() {
        None => false,
        Some(word) if eval.text(word.span).eq_ignore_ascii_case("all") => true,
        Some(other) => {
            let usage = invocation.command.usage;
            return Err(Fault::Usage { problem: "only the word all can follow :more", usage }.at(other.span));
        }
    };
    eval.done.request = Some((Request::More { all }, eval.span));
    Ok(())
}

pub fn tutorial(eval: &mut Evaluation, _: &Invocation) -> Result<()> {
    eval.done.request = Some((Request::Tutorial, eval.span));
    Ok(())
}

pub fn quit(eval: &mut Evaluation, _: &Invocation) -> Result<()> {
    eval.done.request = Some((Request::Quit, eval.span));
    Ok(())
}
