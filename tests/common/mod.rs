//! Runs the built program in a scratch folder.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Returns a file's text, without the line by which ekd knows its own exports.
    pub fn read(&self, name: &str) -> String {
        let text = std::fs::read_to_string(self.path(name)).unwrap();
        text.split_inclusive('\n').filter(|line| !line.contains("Written by ekd. Checksum")).collect()
    }

    /// The folder is also its home, so it never sees the user's own history or autosaves.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ekd"));
        command.args(arguments).current_dir(self.0.path()).env("HOME", self.0.path()).env("TERM", "xterm");
        for name in ["XDG_STATE_HOME", "XDG_DATA_HOME", "COLUMNS", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Ran {
        let mut command = self.command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let done = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
    }

    /// What a script that must succeed prints.
    #[track_caller]
    pub fn output(&self, arguments: &[&str], input: &str) -> String {
        let ran = self.run(arguments, input);
        assert_eq!(ran.code, 0, "{input}\n{}{}", ran.out, ran.err);
        ran.out
    }
}

pub fn in_repository(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).display().to_string()
}

/// Every outcome of a script, as the command line would print it.
pub fn shown(script: &str) -> String {
    ekd::Session::new().run(script).iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// The JSON records of a script that is run in a session of its own.
pub fn outcomes(script: &str) -> Vec<serde_json::Value> {
    let outcomes = ekd::Session::new().run(script);
    outcomes.iter().map(|outcome| serde_json::from_str(&outcome.to_json()).unwrap()).collect()
}

/// The text of the last value, where nothing was refused.
#[track_caller]
pub fn value(script: &str) -> String {
    let records = outcomes(script);
    assert!(records.iter().all(|record| record["kind"] != "error"), "{script}: {records:?}");
    records.iter().rfind(|record| record["kind"] != "warning").unwrap()["text"].as_str().unwrap().into()
}

/// The message of the error that a script ends in.
#[track_caller]
pub fn refusal(script: &str) -> String {
    let last = outcomes(script).pop().unwrap();
    assert_eq!(last["kind"], "error", "{script}: {last}");
    last["message"].as_str().unwrap().into()
}
