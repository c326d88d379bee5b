mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::Folder;
use serde_json::{Value, json};

#[test]
fn files_run_before_texts_and_paths_follow_the_script() {
    let folder = Folder::new();
    folder.write("lesson/main.ekd", ":run my part.ekd // beside this file\nB = A + 1");
    folder.write("lesson/my part.ekd", "A = 6");
    assert_eq!(folder.output(&["-e", "-A B", "lesson/main.ekd"], ""), "-42\n");
    folder.write("loop.ekd", ":run loop.ekd");
    assert!(folder.run(&["loop.ekd"], "").err.contains("loop.ekd runs itself"));
}

#[test]
fn a_script_stops_at_its_first_error_unless_told_to_go_on() {
    let script = "A = 1\nA = (2\nB = 3\nA + B";
    let (stopped, went_on) = (Folder::new().run(&[], script), Folder::new().run(&["--keep-going"], script));
    assert_eq!((stopped.code, stopped.out.as_str()), (1, ""));
    assert_eq!((went_on.code, went_on.out.as_str()), (1, "4\n"));
    assert_eq!(Folder::new().run(&["--timeout", "soon"], "").code, 2);
}

#[test]
fn a_pipe_is_answered_as_it_arrives() {
    let folder = Folder::new();
    let mut child = folder.command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (question, answer) in [("6 * 7;", "42"), ("1\n+ 1\n\n", "2"), (":count δ a b, 2\n", "  2 solutions")]
    {
        input.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    let mut command = folder.command(&["-e", "Iterate(1, σ1-σ40, 9)"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr.len()), (Some(0), 0));
}

#[test]
fn json_records() {
    let script = "k - 1\n:count δ a {1} + δ b {1}, 2\n:solve δ `a b` σ2 {2}, 2\nA = δ a {1}; B = δ a {2}\n:solve A B, 2\n  Oops";
    let out = Folder::new().run(&["--json"], script).out;
    let records: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let message = "`Oops` is not defined\nhint: define it first, with  Oops = …";
    assert_eq!(
        records,
        [
            json!({"kind": "value", "text": "k - 1", "coefficients": ["-1", "1"]}),
            json!({"kind": "count", "solutions": "3", "sum": "4"}),
            json!({"kind": "solutions", "solutions": [{"a b": 2, "σ2": 2}], "complete": true}),
            json!({"kind": "solutions", "solutions": [], "complete": true, "clash": ["A", "B"], "rules": []}),
            json!({"kind": "error", "message": message, "line": 6, "column": 3}),
        ]
    );
}

#[test]
fn a_streamed_listing_is_one_record() {
    let record: Value =
        serde_json::from_str(&Folder::new().output(&["--json"], "Iterate(1, σ1-σ7, 3)")).unwrap();
    assert_eq!((record["solutions"].as_array().unwrap().len(), &record["complete"]), (2187, &json!(true)));
}

#[test]
fn limits_stop_one_statement_and_change_nothing() {
    for limit in [["--timeout", "0.2"], ["--memory", "10"]] {
        let ran = Folder::new()
            .run(&[limit[0], limit[1], "--keep-going"], "A = 5\nA = Expand(Distinct(σ1-σ30))\nA");
        assert_eq!((ran.code, ran.out.as_str()), (1, "5\n"));
        assert!(ran.err.contains(limit[0]), "{}", ran.err);
    }
}

#[test]
fn output_is_plain_unless_asked_and_never_obeys_users_text() {
    let folder = Folder::new();
    assert!(
        folder
            .output(&["--ascii"], ":trace δ σ1 {1, 2} (1 - δ σ1 {2})\n:solve Distinct(a, b), 2\n:help")
            .is_ascii()
    );
    assert!(folder.output(&["--color", "always"], ":help").contains('\x1b'));
    assert_eq!(folder.output(&[], "Print \"\x1b[2J\u{9b}\""), "\u{fffd}[2J\u{fffd}\n");
}

#[test]
fn completions_and_the_manual_page_know_every_flag() {
    let folder = Folder::new();
    let help = folder.output(&["--help"], "");
    let (bash, man) =
        (folder.output(&["--completions", "bash"], ""), folder.output(&["--man"], "").replace('\\', ""));
    let flags: Vec<&str> = help.split_whitespace().filter(|word| word.starts_with("--")).collect();
    assert!(
        flags.len() > 10 && flags.iter().all(|flag| bash.contains(flag) && man.contains(flag)),
        "{flags:?}"
    );
}

#[test]
fn json_escapes_whatever_a_name_holds() {
    for expression in ["δ a b", "δ a `\"`", "δ a `\\`", "δ a `\t`"] {
        let record: Value = serde_json::from_str(&Folder::new().output(&["--json"], expression)).unwrap();
        assert_eq!(record, json!({"kind": "value", "text": expression}));
    }
}

#[test]
fn a_long_expansion_is_the_same_text_however_it_is_written_out() {
    let expansion = "Expand(Distinct(σ1..σ6, `\"`, é))";
    let plain = Folder::new().output(&[], expansion);
    assert!(plain.len() > 1 << 16);
    assert_eq!(plain, Folder::new().output(&[], &format!("Print {expansion}")));
    for flags in [&["--json"][..], &["--json", "--ascii"]] {
        let record = Folder::new().output(flags, expansion);
        assert_eq!(record.is_ascii(), flags.contains(&"--ascii"));
        let record: Value = serde_json::from_str(&record).unwrap();
        assert_eq!(record, json!({"kind": "value", "text": plain.trim_end()}));
    }
}

#[cfg(target_os = "linux")]
mod process {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    const ENDLESS: &str = "Terms(Grid(30, 30))";

    /// Starts ekd, and waits for the first line that it prints.
    fn started(folder: &Folder, arguments: &[&str], input: &str) -> Child {
        let mut command = folder.command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        child
    }

    #[track_caller]
    fn assert_ends_by_ctrl_c(mut child: Child) {
        // Waiting would close standard input, which is another way to end.
        let _input = child.stdin.take();
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    }

    #[test]
    fn ctrl_c_ends_a_script_by_its_signal_and_keeps_what_was_answered() {
        let script = format!("A = 7; A; {ENDLESS}; A = 8;");
        for (arguments, input) in [
            (&["-e", &script][..], ""),
            (&["--keep-going", "-e", &script, "-e", "A = 9"], ""),
            (&["--keep-going"], &script),
            (&[], "A = 7; A;"),
            (&["first.ekd", "pipe"], ""),
            (&["-e", "A = 7; A; :run pipe"], ""),
            (&["-e", "A = 7; A; Graph(\"pipe\")"], ""),
            (&["-e", "A = 7; A; Graph(\"/dev/stdin\")"], "a b\n"),
        ] {
            let folder = Folder::new();
            folder.write("first.ekd", "A = 7; A");
            assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
            assert_ends_by_ctrl_c(started(&folder, &[&["--session", "s.ekds"], arguments].concat(), input));
            assert_eq!(folder.output(&["--session", "s.ekds"], "A"), "7\n", "{arguments:?}");
        }
    }

    #[test]
    fn ctrl_c_ends_a_replay_by_its_signal() {
        let folder = Folder::new();
        // The replay prints more than a pipe holds, so it cannot end before it is read.
        folder.output(&["--session", "s.ekds"], &"10^2000\n".repeat(200));
        let mut child = started(&folder, &["--replay", "s.ekds"], "");
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        std::io::copy(child.stdout.as_mut().unwrap(), &mut std::io::sink()).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    }

    #[test]
    fn the_time_limit_reaches_a_wait_on_a_pipe() {
        let folder = Folder::new();
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        let ran = folder.run(&["--timeout", "0.1"], "Graph(\"pipe\")");
        assert!(ran.code == 1 && ran.err.contains("allow longer with  --timeout"), "{}", ran.err);
        assert_eq!(folder.output(&["-e", "SumOver(Graph(\"/dev/stdin\"), 3)"], "a b\n"), "6\n");
    }

    #[test]
    fn the_default_memory_limit_heeds_the_data_limit() {
        let line = "ulimit -d 117760 && exec \"$0\" -e 'Expand(Distinct(σ1-σ30))'";
        let done = Command::new("/bin/sh").args(["-c", line, env!("CARGO_BIN_EXE_ekd")]).output().unwrap();
        let error = String::from_utf8(done.stderr).unwrap();
        assert!(done.status.code() == Some(1) && error.contains("memory limit of 17 MiB"), "{error}");
    }

    #[test]
    fn it_starts_under_a_data_limit_that_the_allocator_nearly_fills() {
        for kib in [150_000, 1_100_000] {
            let line = format!("ulimit -d {kib} && exec \"$0\" -e 'Count(Cycle(5), 3)'");
            let done =
                Command::new("/bin/sh").args(["-c", &line, env!("CARGO_BIN_EXE_ekd")]).output().unwrap();
            assert_eq!(done.stdout, b"30\n");
        }
    }
}
