use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{ArgGroup, ColorChoice, CommandFactory, Parser, ValueHint};
use clap_complete::Shell;

/// A REPL for the algebra of extended Kronecker deltas: chromatic polynomials and logic puzzles.
///
/// With no script, ekd opens its prompt, or reads a script from standard input where that is no terminal.
/// Type :help at the prompt.
#[derive(Parser)]
#[command(name = "ekd", version, group = ArgGroup::new("steppable").args(["files", "execute"]).multiple(true))]
pub struct Arguments {
    /// Scripts to run, in order
    #[arg(value_name = "FILE.ekd", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,

    /// Run this text, after the scripts
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    pub execute: Vec<String>,

    /// Stay at the prompt afterwards
    #[arg(short, long)]
    pub interactive: bool,

    /// Open or create this session, and keep it saved
    #[arg(long, value_name = "FILE.ekds", value_hint = ValueHint::FilePath)]
    pub session: Option<PathBuf>,

    /// Carry on with the last interactive session
    #[arg(long, conflicts_with = "session")]
    pub resume: bool,

    /// Run a saved session again, and compare with what it recorded
    #[arg(long, value_name = "FILE.ekds", value_hint = ValueHint::FilePath, group = "steppable")]
    #[arg(conflicts_with_all = ["files", "execute", "interactive", "resume"])]
    pub replay: Option<PathBuf>,

    /// In a replay or a script, wait for Enter before each result and each step, and ask the exercises.
    /// The replies are kept in the --session file
    #[arg(long, requires = "steppable", conflicts_with = "json")]
    pub step: bool,

    /// Print each result, error and warning as one line of JSON
    #[arg(long)]
    pub json: bool,

    /// Write ekd's own signs in ASCII
    #[arg(long)]
    pub ascii: bool,

    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,

    /// Stop any statement that takes longer
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,

    /// Stop any statement that needs more memory [default: 4096, or less on a small machine or container]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory: Option<u32>,

    /// How many threads to count with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// Go on after an error in a script. The exit status is still 1
    #[arg(long)]
    pub keep_going: bool,

    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<Shell>,

    /// Print the manual page, in roff
    #[arg(long, exclusive = true)]
    pub man: bool,
}

impl Arguments {
    /// Reads the program's arguments, and exits where they are wrong. `--step F.ekds` is a stepped replay.
    pub fn read(given: Vec<std::ffi::OsString>) -> Self {
        let mut arguments = Self::parse_from(given);
        if let [file] = &arguments.files[..]
            && file.extension().is_some_and(|extension| extension == "ekds")
            && arguments.step
            && arguments.execute.is_empty()
            && !(arguments.interactive || arguments.resume)
        {
            arguments.replay = arguments.files.pop();
        }
        if let (Some(lesson), Some(own)) = (&arguments.replay, &arguments.session) {
            let refuse = |why: &str| Self::command().error(ErrorKind::ArgumentConflict, why).exit();
            if !arguments.step {
                refuse("--replay takes --session only with --step, to keep the replies in");
            }
            if lesson.canonicalize().is_ok_and(|lesson| own.canonicalize().is_ok_and(|own| own == lesson)) {
                refuse("the replies need a file of their own, such as --session mine.ekds");
            }
        }
        arguments
    }

    /// Whether statements come from standard input, after any scripts.
    pub fn reads_input(&self) -> bool {
        self.replay.is_none() && (self.interactive || (self.files.is_empty() && self.execute.is_empty()))
    }

    pub fn prompts(&self) -> bool {
        self.reads_input() && io::stdin().is_terminal()
    }

    /// The completions or the manual page, if either was asked for.
    pub fn description(&self) -> Option<Vec<u8>> {
        let mut text = Vec::new();
        match self.completions {
            Some(shell) => clap_complete::generate(shell, &mut Self::command(), "ekd", &mut text),
            None if self.man => clap_mangen::Man::new(Self::command()).render(&mut text).ok()?,
            None => return None,
        }
        Some(text)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number above 0, such as 2 or 0.5")
}
