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

/// Each command that writes text, with `@` for a number that changes what it writes.
const EXPORTS: [(&str, &str); 11] = [
    ("f.ekd", "A = @\n:export f.ekd"),
    ("f.md", "A = @\n:export f.md"),
    ("f.tex", "A = @\n:export f.tex"),
    ("f.html", "A = @\n:export f.html"),
    ("f.svg", "Values 3\n:export f.svg, Path(@)"),
    ("f.dot", ":export f.dot, Path(@)"),
    ("f.cnf", ":export f.cnf, Path(@), 3"),
    ("f.g6", ":export f.g6, Path(@)"),
    ("f.ekd", ":generate size = 3, categories = 2, seed = @, to = f.ekd"),
    ("f.tex", ":generate size = 3, categories = 2, seed = @, to = f.tex"),
    ("f.HTM", ":generate size = 3, categories = 2, seed = @, to = f.HTM"),
];

#[test]
fn an_export_keeps_a_file_that_ekd_did_not_write_or_that_was_edited() {
    for (name, command) in EXPORTS {
        let folder = Folder::new();
        let bytes = |name: &str| fs::read(folder.path(name)).unwrap();
        let edits: [fn(Vec<u8>) -> Vec<u8>; 3] = [
            |_| b"Three years of work.\n".to_vec(),
            |old| [&old[..], b"More.\n"].concat(),
            |old| [b"?", &old[1..]].concat(),
        ];
        folder.write(name, "");
        for (edit, number) in edits.iter().zip(1..) {
            let edited = edit(bytes(name));
            folder.write(name, &edited);
            let ran = folder.run(&[], &command.replace('@', "3"));
            let kept = format!("{name}.displaced-{number}");
            assert!(ran.code == 0 && ran.err.contains(&kept), "{command}: {}", ran.err);
            assert_eq!(bytes(&kept), edited);
            assert_ne!(bytes(name), edited);
        }
    }
}

#[test]
fn an_unedited_export_is_replaced_without_litter() {
    for (name, command) in EXPORTS {
        let folder = Folder::new();
        let [first, second, third] = ["2", "3", "4"].map(|number| command.replace('@', number));
        folder.output(&[], &format!("{first}\n{second}"));
        // graph6 has no comments, so a later run knows only the very text that it would write.
        folder.output(&[], if name == "f.g6" { &second } else { &third });
        assert_eq!(names_in(&folder), [name]);
    }
}

#[test]
fn a_save_keeps_a_session_unless_it_continues_it() {
    let folder = Folder::new();
    folder.output(&[], "A = 1; Count(δ a b, 3)\n:save f.ekds\nB = 2\n:save f.ekds");
    folder.output(&[], "Z = 1\n:load f.ekds\nC = 3\n:save f.ekds\n:load f.ekds\n:reset\n:save f.ekds");
    folder.output(&["--session", "own.ekds"], ":load f.ekds\nD = 4");
    folder.output(&["--session", "own.ekds"], ":save f.ekds");
    assert_eq!(names_in(&folder), ["f.ekds", "own.ekds"]);

    let ran = folder.run(&[], "D = 5\n:save f.ekds");
    assert!(ran.code == 0 && ran.err.contains("f.ekds.displaced-1"), "{}", ran.err);
    assert_eq!(folder.output(&[], ":load f.ekds\nD\n:load f.ekds.displaced-1\nD"), "5\n4\n");

    let told = ekd::Session::new().save(folder.path("f.ekds")).unwrap();
    assert!(told[0].is_warning() && told[0].to_string().contains("f.ekds.displaced-2"));
}

#[test]
fn a_save_keeps_what_was_added_or_damaged_since_the_load() {
    let folder = Folder::new();
    folder.output(&[], "A = 1\n:save g.ekds");
    let mut open = Open::new(&folder);
    open.ask(":load g.ekds");
    folder.output(&["--session", "g.ekds"], "Theirs = 7");
    assert!(open.ask(":save g.ekds").contains("g.ekds.displaced-1"));
    let whole = fs::read(folder.path("g.ekds")).unwrap();
    folder.write("g.ekds", &whole[..whole.len() - 1]);
    assert!(open.ask(":load g.ekds\n:save g.ekds").contains("g.ekds.displaced-2"));
    open.leave();
}
