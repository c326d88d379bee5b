//! What becomes of files that ekd writes, whatever else happens to them.
#![cfg(unix)]

mod common;

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Child, ChildStdout, Stdio};

use common::Folder;

/// Its text is too large to be kept in memory once it is saved.
const LARGE: &str = "Expand(Distinct(σ1..σ9))";

/// An ekd that works in `f.ekds`, and waits for statements.
struct Open(Child, BufReader<ChildStdout>);

impl Open {
    fn new(folder: &Folder) -> Self {
        let mut command = folder.command(&["--json", "--keep-going", "--session", "f.ekds"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self(child, answers)
    }

    /// All that the statements show.
    fn ask(&mut self, statements: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "{statements}\nEndOfAnswer;").unwrap();
        let lines = self.1.by_ref().lines().map(Result::unwrap);
        lines.take_while(|line| !line.contains("EndOfAnswer")).collect()
    }

    fn leave(mut self) {
        drop(self.0.stdin.take());
        self.0.wait().unwrap();
    }
}

fn names_in(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_removed_or_replaced_file_is_written_again() {
    let remove: fn(&Folder) = |folder| fs::remove_file(folder.path("f.ekds")).unwrap();
    let replace: fn(&Folder) = |folder| {
        fs::copy(folder.path("f.ekds"), folder.path("copy")).unwrap();
        fs::rename(folder.path("copy"), folder.path("f.ekds")).unwrap();
    };
    for disturb in [remove, replace] {
        let folder = Folder::new();
        let mut open = Open::new(&folder);
        open.ask(&format!("A = 1; {LARGE}"));
        disturb(&folder);
        assert_eq!(open.ask(":save f.ekds"), "");
        assert_eq!(folder.output(&[], ":load f.ekds\nA + Terms(_)"), "21148\n");
        disturb(&folder);
        assert_eq!(open.ask("B = 2"), "");
        assert_eq!(folder.output(&[], ":load f.ekds\nA + B"), "3\n");
        assert!(folder.run(&["--session", "f.ekds"], "").err.contains("open in another ekd"));
        disturb(&folder);
        open.leave();
        folder.output(&["--replay", "f.ekds"], "");
        assert_eq!(names_in(&folder), ["f.ekds"]);
    }
}

#[test]
fn another_session_put_in_its_place_is_kept() {
    for is_in_place in [false, true] {
        let folder = Folder::new();
        folder.output(&[], "Theirs = 7\n:save theirs");
        let mut open = Open::new(&folder);
        open.ask(&format!("A = 1; {LARGE}"));
        let (from, to) = (folder.path("theirs"), folder.path("f.ekds"));
        if is_in_place { fs::copy(from, to).map(drop) } else { fs::rename(from, to) }.unwrap();
        let said = open.ask("B = 2");
        assert!(said.contains("f.ekds.displaced-1") && said.contains("were lost") == is_in_place, "{said}");
        open.leave();
        assert_eq!(folder.output(&[], ":load f.ekds\nA + B\n:load f.ekds.displaced-1\nTheirs"), "3\n7\n");
    }
}

#[test]
fn a_file_of_another_kind_put_in_its_place_is_left_alone() {
    let folder = Folder::new();
    let mut open = Open::new(&folder);
    open.ask("A = 1");
    folder.write("f.ekds", "mine");
    assert_eq!(open.ask("B = 2\n:save f.ekds\n:save g.ekds").matches("not a saved session").count(), 2);
    open.leave();
    assert_eq!((folder.read("f.ekds"), folder.output(&[], ":load g.ekds\nA")), ("mine".into(), "1\n".into()));
}

/// Each way to write a file, as arguments.
const WRITERS: [(&str, &[&str]); 4] = [
    ("f.ekds", &["-e", ":save f.ekds"]),
    ("f.ekds", &["--session", "f.ekds", "-e", "A = 1"]),
    ("f.md", &["-e", ":export f.md"]),
    ("f.ekd", &["-e", ":generate size = 3, categories = 2, to = f.ekd"]),
];

#[test]
fn a_read_only_file_is_refused() {
    for (name, arguments) in WRITERS {
        let folder = Folder::new();
        folder.write(name, "");
        fs::set_permissions(folder.path(name), Permissions::from_mode(0o444)).unwrap();
        let ran = folder.run(arguments, "");
        assert!(ran.code == 1 && ran.err.contains("read-only"), "{arguments:?}: {}", ran.err);
        assert_eq!(folder.read(name), "");
    }
}

#[test]
fn links_are_followed_and_modes_are_ordinary() {
    for (name, arguments) in WRITERS {
        let folder = Folder::new();
        let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
        folder.write("inner/ordinary", "");
        symlink("inner/link", folder.path(name)).unwrap();
        symlink("target", folder.path("inner/link")).unwrap();
        folder.output(arguments, "");
        assert_eq!(mode("inner/target"), mode("inner/ordinary"), "{arguments:?}");
        fs::set_permissions(folder.path("inner/target"), Permissions::from_mode(0o640)).unwrap();
        folder.output(arguments, "");
        assert!(mode("inner/target") == 0o640 && folder.path(name).is_symlink(), "{arguments:?}");
    }
}

#[test]
fn what_a_killed_save_left_is_removed_but_not_a_save_under_way() {
    for (name, arguments) in WRITERS {
        let folder = Folder::new();
        folder.write(".ekd-killed.partial", "half");
        let under_way = fs::File::create(folder.path(".ekd-alive.partial")).unwrap();
        under_way.lock().unwrap();
        folder.output(arguments, "");
        assert_eq!(names_in(&folder), [".ekd-alive.partial", name]);
    }
}

#[test]
fn loading_and_saving_obey_the_limits() {
    let folder = Folder::new();
    folder.output(&[], &format!("A = 1; B = {LARGE}; B\n:save f.ekds"));
    let ran = folder.run(&["--timeout", "0.000001"], ":load f.ekds");
    assert!(ran.code == 1 && ran.err.contains("time limit"), "{}", ran.err);
    for command in [":save g.ekds", ":export g.ekd"] {
        let ran = folder.run(&["--timeout", "0.000001", "--session", "f.ekds"], command);
        assert!(ran.code == 1 && ran.err.contains("time limit"), "{}", ran.err);
    }
    assert_eq!(names_in(&folder), ["f.ekds"]);
    folder.output(&[], "Expand(Distinct(σ1..σ10))\n:save g.ekds");
    let ran = folder.run(&["--memory", "1"], ":load g.ekds\n:history");
    assert!(ran.code == 1 && ran.err.contains("memory limit"), "{}", ran.err);
}
