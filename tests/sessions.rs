mod common;

use common::{Folder, in_repository};

const PROBE: &str =
    "_\n:list\nSeat; Men; Row; P; Frozen; Big; Poly; Factored; Without(Frozen, Clue)\nClue = 1\n:count P\n";

fn script() -> String {
    std::fs::read_to_string(in_repository("tests/formats/v1.ekd")).unwrap()
}

/// What the probe prints straight after the script.
fn probed(folder: &Folder) -> String {
    let before = folder.output(&[], &script());
    folder.output(&[], &(script() + PROBE))[before.len()..].into()
}

#[test]
fn a_loaded_session_gives_the_same_results() {
    let folder = Folder::new();
    folder.output(&[], &(script() + ":save “my work.ekds”"));
    assert_eq!(folder.output(&[], &format!(":load my work.ekds\n{PROBE}")), probed(&folder));
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let folder = Folder::new();
    folder.write("old.ekds", std::fs::read(in_repository("tests/formats/v1.ekds")).unwrap());
    assert_eq!(folder.output(&[], &format!(":load old.ekds\n{PROBE}")), probed(&folder));
    assert_eq!(folder.output(&["--session", "old.ekds"], ":redo\nUndone\n:undo\n:undo\nGone"), "2\n1\n");
}

#[test]
fn a_load_is_one_step_for_undo_and_does_not_double_the_history() {
    let folder = Folder::new();
    assert_eq!(
        folder.output(&[], "A = 1\n:save f.ekds\nA = 2; B = 3\n:load f.ekds\nA\n:undo\nA B"),
        "1\n6\n"
    );
    let history = folder.output(&[], &format!("A = 1\n{}:history", ":save f.ekds\n:load f.ekds\n".repeat(5)));
    assert_eq!(history.lines().count(), 6);
}

#[test]
fn other_files_are_left_alone() {
    let folder = Folder::new();
    folder.write("notes.txt", "mine");
    folder.write("new.ekds", b"\x89EKDS\r\n\x1a\x09\0\0\0");
    for (name, complaint) in [("notes.txt", "not a saved session"), ("new.ekds", "version 9")] {
        let before = std::fs::read(folder.path(name)).unwrap();
        for ran in [folder.run(&["--session", name], ""), folder.run(&[], &format!(":save {name}"))] {
            assert!(ran.code == 1 && ran.err.contains(complaint), "{}", ran.err);
        }
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), before);
    }
}

#[test]
fn every_cut_and_every_flipped_byte_is_noticed() {
    let folder = Folder::new();
    let mut session = ekd::Session::new();
    session.run("A = δ a b\nB = Expand(A A)\nB");
    session.save(folder.path("good.ekds")).unwrap();
    let good = std::fs::read(folder.path("good.ekds")).unwrap();
    for at in 0..good.len() {
        let mut flipped = good.clone();
        flipped[at] ^= 1 << (at % 8);
        for bad in [&good[..at], &flipped] {
            folder.write("bad.ekds", bad);
            let error = ekd::Session::open(folder.path("bad.ekds")).err().unwrap();
            assert!(error.to_string().contains("bad.ekds"));
        }
    }
}

#[test]
fn a_damaged_file_gives_what_it_can_and_is_kept() {
    let folder = Folder::new();
    folder.output(&["--session", "f.ekds"], "A = 1\nB = 2");
    let whole = std::fs::read(folder.path("f.ekds")).unwrap();
    folder.write("f.ekds", &whole[..whole.len() - 1]);
    let ran = folder.run(&["--session", "f.ekds"], "C = A + 5");
    assert!(ran.code == 0 && ran.err.contains("f.ekds.damaged-"), "{}", ran.err);
    let again = folder.run(&["--session", "f.ekds"], "C");
    assert_eq!((again.out.as_str(), again.err.as_str()), ("6\n", ""));
}

#[test]
fn a_session_given_as_a_script_says_how_to_open_it() {
    let folder = Folder::new();
    folder.output(&["--session", "work.ekds"], "A = 1");
    let ran = folder.run(&["work.ekds"], "");
    assert_eq!(ran.code, 1);
    assert!(ran.err.contains("saved session") && ran.err.contains(":load"), "{}", ran.err);
}
