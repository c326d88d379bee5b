//! The command line.

mod arguments;

use std::ffi::OsString;
use std::io::{self, BufRead};
use std::path::Path;

use clap::ColorChoice;

use crate::budget::{Limits, Monitor};
use crate::document::{Diagnostic, Outcome};
use crate::notation::Decoder;
use crate::session::{Host, Replay, Scenes, Script, Session, Status, StoreError};
use crate::system::{self, STACK, disk};
use crate::terminal::autosave::Autosaves;
use crate::terminal::console::{Console, Manner, Watch};
use crate::terminal::prompt;
use arguments::Arguments;

/// Runs `ekd` on the process's streams, and returns its exit status. The first argument is the program's name.
pub fn main(arguments: Vec<OsString>) -> u8 {
    system::allow_stack(STACK);
    stacker::maybe_grow(STACK * 3 / 4, STACK, || start(&Arguments::read(arguments)))
}

fn start(arguments: &Arguments) -> u8 {
    let color = match arguments.color {
        ColorChoice::Auto => None,
        chosen => Some(chosen == ColorChoice::Always),
    };
    let mut console = Console::new(
        Manner { json: arguments.json, ascii: arguments.ascii, color },
        Watch::install(arguments.prompts() || arguments.step),
        prompt::tutor,
    );
    let ran = run(arguments, &mut console);
    console.watch.clear_progress();
    let mut status = ran.unwrap_or_else(|error| fail(error, &mut console));
    console.watch.outlet().flush();
    let failure = console.watch.outlet().failure.take();
    if let Some(error) = failure.filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        console.manner.json = false;
        status = fail(Diagnostic::new(format!("cannot write the results: {error}")), &mut console);
    }
    if status == Status::Interrupted || console.watch.interrupted() {
        console.watch.end_by_signal();
    }
    status.has_failed().into()
}

fn fail(error: Diagnostic, console: &mut Console) -> Status {
    let _ = console.show(&Outcome::Error(error));
    Status::Failed
}

fn warn(warning: Option<Diagnostic>, console: &mut Console) {
    let _ = warning.map(|warning| console.show(&Outcome::Warning(warning)));
}

fn run(arguments: &Arguments, console: &mut Console) -> Result<Status, Diagnostic> {
    if let Some(text) = arguments.description() {
        let _ = console.print(&String::from_utf8_lossy(&text));
        return Ok(Status::Succeeded);
    }
    let (reads_input, prompts) = (arguments.reads_input(), arguments.prompts());
    let memory = arguments.memory.map(|mib| (mib as usize).saturating_mul(1 << 20));
    let memory = memory.or_else(|| Limits::usual().memory);
    let limits = Limits { time: arguments.timeout, memory, threads: arguments.threads.map(usize::from) };
    let blank = disk::session().limited(limits, console.watch.clone());
    let (session, warning) = open(arguments, prompts, blank)?;
    warn(warning, console);
    // The process is about to end, which frees a large session much faster than dropping it would.
    let mut session = std::mem::ManuallyDrop::new(session);
    if let Some(path) = &arguments.replay {
        return replay(path, arguments, &mut session, console);
    }
    let status = run_scripts(arguments, &mut session, console)?;
    let status = match prompts {
        _ if !reads_input || matches!(status, Status::Quit { .. }) => status,
        true => prompt::prompt(&mut session, console).map(|()| Status::Succeeded)?,
        false if status.stops(arguments.keep_going) => status,
        false => status.then(run_standard_input(&mut session, arguments.keep_going, console)?),
    };
    Ok(status.then(session.close(console)))
}

/// A prompt is always saved somewhere. Where that cannot be, it still opens, with a warning.
fn open(
    arguments: &Arguments,
    prompts: bool,
    blank: Session,
) -> Result<(Session, Option<Diagnostic>), StoreError> {
    match &arguments.session {
        Some(path) => {
            let opened = disk::attach(&blank, path)?;
            // Without this note, only `--resume` is the poorer.
            let _ = prompts.then(|| Autosaves::locate().map(|autosaves| autosaves.point_to(path)));
            Ok(opened)
        }
        None if arguments.resume => Autosaves::locate()?.resume(&blank),
        None if prompts => Ok(match Autosaves::locate().and_then(|autosaves| autosaves.start(&blank)) {
            Ok(session) => (session, None),
            Err(error) => {
                let warning = Diagnostic::new(format!("this session is not being saved: {error}"));
                (blank, Some(warning.with_hint("use  :save  or start ekd with  --session FILE")))
            }
        }),
        None => Ok((blank, None)),
    }
}

/// Replays a file, which stays as it is. The replies to a stepped lesson go into `own`.
fn replay(
    path: &Path,
    arguments: &Arguments,
    own: &mut Session,
    console: &mut Console,
) -> Result<Status, Diagnostic> {
    let opened = console.watch.while_idle(|| Replay::open(path, own, arguments.step));
    let (mut replay, damage) = opened.map_err(|error| error.diagnostic())?;
    // What is lost from a damaged file cannot be said to replay the same.
    let status = if damage.is_some() { Status::Failed } else { Status::Succeeded };
    warn(damage, console);
    if !arguments.step {
        return Ok(status.then(replay.play(console)));
    }
    let file = arguments.session.as_deref();
    let status = status.then(prompt::step_through(&mut |_| replay.next(), own, file, console)?);
    if replay.has_gaps() {
        let _ = console.show(&replay.verdict());
    }
    Ok(status.then(own.close(console)))
}

fn run_scripts(
    arguments: &Arguments,
    session: &mut Session,
    console: &mut Console,
) -> Result<Status, Diagnostic> {
    let mut status = Status::Succeeded;
    let (watch, blank) = (console.watch.clone(), session.blank());
    let files = arguments.files.iter().map(|path| watch.while_idle(|| blank.script(path)));
    for script in files.chain(arguments.execute.iter().map(|text| Ok(Script::text(text)))) {
        status = status.then(match script.map(|script| script.keeping_going(arguments.keep_going)) {
            Ok(script) if arguments.step => {
                let mut scenes = Scenes::new(script, session);
                prompt::step_through(
                    &mut |own| scenes.next(own),
                    session,
                    arguments.session.as_deref(),
                    console,
                )?
            }
            Ok(mut script) => session.run(&mut script, console),
            Err(error) => fail(error, console),
        });
        if watch.interrupted() {
            status = status.then(Status::Interrupted);
        }
        if status.stops(arguments.keep_going) {
            break;
        }
    }
    Ok(status)
}

/// Runs each statement as soon as it has arrived, so that another program can talk to ekd.
fn run_standard_input(
    session: &mut Session,
    keeps_going: bool,
    console: &mut Console,
) -> Result<Status, Diagnostic> {
    let mut decoder = Decoder::default();
    let (mut script, mut status) = (Script::default().keeping_going(keeps_going), Status::Succeeded);
    loop {
        let mut input = io::stdin().lock();
        let bytes = console.watch.while_idle(|| input.fill_buf());
        let bytes = bytes.map_err(|error| Diagnostic::new(format!("cannot read standard input: {error}")))?;
        let (bytes, at_end) = (through_first_command(bytes), bytes.is_empty());
        let (mut text, used) = (String::new(), bytes.len());
        let decoded = decoder.push(bytes, at_end, &mut text);
        input.consume(used);
        drop(input);
        script.reader.push(&text);
        if at_end && decoded.is_ok() {
            script.reader.finish();
        }
        status = status.then(session.run(&mut script, console));
        if status.stops(keeps_going) {
            return Ok(status);
        }
        if let Err(error) = decoded {
            return Ok(status.then(fail(error.into(), console)));
        }
        if at_end {
            return Ok(status);
        }
    }
}

/// A command such as `:tutorial` reads the lines after it itself, so they must stay unread until it has run.
fn through_first_command(bytes: &[u8]) -> &[u8] {
    let command = bytes.iter().position(|&byte| byte == b':').unwrap_or(bytes.len());
    bytes[command..].iter().position(|&byte| byte == b'\n').map_or(bytes, |end| &bytes[..=command + end])
}
