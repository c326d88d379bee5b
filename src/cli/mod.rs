//! The command line.

mod arguments;
mod memory;

use std::io::{self, BufRead, IsTerminal};
use std::process::ExitCode;

use clap::{ColorChoice, Parser};

use crate::budget::Limits;
use crate::console::{Console, Manner, Watch};
use crate::eval::STACK_NEEDED;
use crate::outcome::{Diagnostic, Outcome};
use crate::repl;
use crate::session::{Host, Script, Session, Status};
use arguments::Arguments;

/// Runs `ekd` with the process's arguments and streams.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let color = match arguments.color {
        ColorChoice::Auto => None,
        chosen => Some(chosen == ColorChoice::Always),
    };
    let mut console =
        Console::new(Manner { json: arguments.json, ascii: arguments.ascii, color }, Watch::install());
    let ran = stacker::grow(4 * STACK_NEEDED, || run(&arguments, &mut console));
    console.watch.clear_progress();
    let mut status = ran.unwrap_or_else(|error| fail(error, &mut console));
    if let Some(error) = console.failure.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        console.manner.json = false;
        status = fail(Diagnostic::new(format!("cannot write the results: {error}")), &mut console);
    }
    ExitCode::from(u8::from(status.has_failed()))
}

fn fail(error: Diagnostic, console: &mut Console) -> Status {
    let _ = console.show(&Outcome::Error(error));
    Status::Failed
}

fn run(arguments: &Arguments, console: &mut Console) -> Result<Status, Diagnostic> {
    let (session, damage) = match &arguments.session {
        Some(path) => Session::attach(path).map_err(|error| error.diagnostic())?,
        None => Default::default(),
    };
    let _ = damage.map(|warning| console.show(&Outcome::Warning(warning)));
    let limits = Limits {
        time: arguments.timeout,
        memory: Some(
            arguments.memory.map_or_else(memory::default_limit, |mib| (mib as usize).saturating_mul(1 << 20)),
        ),
        threads: arguments.threads.map(usize::from),
    };
    // The process is about to end, which frees a large session much faster than dropping it would.
    let mut session = std::mem::ManuallyDrop::new(session.limited(limits, console.watch.clone()));
    let mut status = Status::Succeeded;
    let files = arguments.files.iter().map(|path| Script::file(path));
    for script in files.chain(arguments.execute.iter().map(|text| Ok(Script::text(text)))) {
        status = status.then(match script {
            Ok(script) => session.run(&mut script.keeping_going(arguments.keep_going), console),
            Err(error) => fail(Diagnostic::new(error), console),
        });
        if status.stops(arguments.keep_going) {
            break;
        }
    }
    let has_scripts = !arguments.files.is_empty() || !arguments.execute.is_empty();
    Ok(match io::stdin().is_terminal() {
        _ if matches!(status, Status::Quit { .. }) || (has_scripts && !arguments.interactive) => status,
        true => repl::prompt(&mut session, console).map(|()| Status::Succeeded)?,
        false if status.stops(arguments.keep_going) => status,
        false => status.then(run_standard_input(&mut session, arguments.keep_going, console)?),
    })
}

/// Runs each statement as soon as it has arrived, so that another program can talk to ekd.
fn run_standard_input(
    session: &mut Session,
    keeps_going: bool,
    console: &mut Console,
) -> Result<Status, Diagnostic> {
    let (mut input, mut decoder) = (io::stdin().lock(), encoding_rs::UTF_8.new_decoder());
    let (mut script, mut status) = (Script::default().keeping_going(keeps_going), Status::Succeeded);
    loop {
        let bytes = console.watch.while_idle(|| input.fill_buf());
        let bytes = bytes.map_err(|error| Diagnostic::new(format!("cannot read standard input: {error}")))?;
        let at_end = bytes.is_empty();
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let (_, used, _) = decoder.decode_to_string(bytes, &mut text, at_end);
        input.consume(used);
        script.reader.push(&text);
        if at_end {
            script.reader.finish();
        }
        status = status.then(session.run(&mut script, console));
        if at_end || status.stops(keeps_going) {
            return Ok(status);
        }
    }
}
