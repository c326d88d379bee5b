//! The prompt, through a real terminal.
#![cfg(unix)]

mod common;

use common::{Folder, in_repository};
use rexpect::session::{PtySession, spawn_command};

/// The shell gives the window a size, which rexpect does not.
fn open(folder: &Folder) -> PtySession {
    let mut command = std::process::Command::new("/bin/sh");
    command.args(["-c", "stty rows 24 cols 80 && exec \"$0\"", env!("CARGO_BIN_EXE_ekd")]);
    command.current_dir(folder.path("")).env_clear().env("HOME", folder.path(""));
    command.envs([("PATH", "/bin:/usr/bin"), ("TERM", "xterm"), ("NO_COLOR", "1")]);
    let mut terminal = spawn_command(command, Some(30_000)).unwrap();
    terminal.exp_string("ekd> ").unwrap();
    terminal
}

fn exchange(terminal: &mut PtySession, typed: &str, wanted: &str) {
    terminal.send_line(typed).unwrap();
    // rexpect reads each byte as one character.
    terminal.exp_string(&wanted.bytes().map(char::from).collect::<String>()).unwrap();
}

#[test]
fn paste_save_quit_load_and_carry_on() {
    let folder = Folder::new();
    let mut terminal = open(&folder);
    let script = std::fs::read_to_string(in_repository("sessions/train.ekd")).unwrap();
    exchange(&mut terminal, &format!("\x1b[200~Oops\n{script}\x1b[201~"), "This is the only solution.");
    exchange(&mut terminal, "Big = (1000 +\n234)\nBig * 2", "2468");
    exchange(&mut terminal, ":save day1.ekds", "Saved");
    terminal.send_line(":quit").unwrap();
    terminal.exp_eof().unwrap();

    let mut terminal = open(&folder);
    exchange(&mut terminal, ":load day1.ekds", "Loaded");
    exchange(&mut terminal, "Clue4 = 1", "Puzzle follows the new Clue4.");
    exchange(&mut terminal, ":count Puzzle", "2 solutions");
    terminal.send_control('d').unwrap();
    terminal.exp_eof().unwrap();
}

#[test]
fn tab_completes_and_history_outlasts_the_run() {
    let folder = Folder::new();
    folder.write("my lesson.ekd", "Quetzal = 111 * 111");
    let mut terminal = open(&folder);
    exchange(&mut terminal, ":ru\t my\t\nQuet\t + 1", "12322");
    exchange(&mut terminal, "Expand(\\del\t \\sigma2\t b * d b c)", "δ σ2 b c");
    exchange(&mut terminal, "1111 * 1111", "1234321");
    exchange(&mut terminal, "7 * 1001", "7007");
    terminal.send_control('d').unwrap();
    terminal.exp_eof().unwrap();

    let mut terminal = open(&folder);
    exchange(&mut terminal, "\x1b[A", "7007");
    exchange(&mut terminal, "\x121111", "1234321");
}

#[test]
fn two_empty_lines_end_an_open_bracket() {
    let folder = Folder::new();
    let mut terminal = open(&folder);
    exchange(&mut terminal, "(1000 +\n\n234) * 2", "2468");
    exchange(&mut terminal, "(1 + 2\n\n", "error");
    exchange(&mut terminal, "Oops", "\n  │ Oops");
}

#[test]
fn ctrl_c_stops_the_computation_and_the_rest_of_a_paste() {
    let folder = Folder::new();
    let mut terminal = open(&folder);
    exchange(&mut terminal, "A = 6006\nExpand(Distinct(s1..s12))\nA = 1", "Ctrl-C stops it");
    terminal.send_control('c').unwrap();
    terminal.exp_string("ekd> ").unwrap();
    exchange(&mut terminal, "A + 1", "6007");
}

#[test]
fn long_output_waits_for_more() {
    let folder = Folder::new();
    let mut terminal = open(&folder);
    terminal.send_line(":solutions Distinct(a, b, c, e, f), 5").unwrap();
    let page = terminal.exp_string(":more all").unwrap();
    assert!(page.contains(" 48  ") && !page.contains(" 49  "), "{page}");
    exchange(&mut terminal, ":more", " 49  ");
    exchange(&mut terminal, ":more all", "120  5  4  3  2  1");
    exchange(&mut terminal, ":more", "no more to show");
}

#[test]
fn the_tutorial_judges_by_meaning_and_keeps_to_itself() {
    let dialogue = [
        ("d b a", "Right."),
        ("d a b", "Take it from 1"),
        ("hint", "Start with 1 -"),
        ("Distinct(a, b)", "Right."),
        ("d a b", "Yours allows a = 1, b = 1"),
        ("Low = d a b (1 - d b {1})", "Right."),
        ("Low = 0", "Not yet."),
        ("Expand(High * Low)", "δ a b c {2}"),
        ("k (k - 1) (k - 2)", "Right."),
        ("d Pisces {Cindy, Justina, Rowena, Nelson}", "Right."),
        (":trace C19", "Not yet."),
        (":trace C19 * C19a", "empty set"),
        ("skip", "δ Dog Tea"),
        (":solve Pets Drinks Clue1 Clue2 Clue3", "Is every factor in?"),
        (":solve Drinks Pets Clue4 Clue3 Clue2 Clue1", "That is the whole tutorial."),
    ];
    let answers: String = dialogue.iter().map(|(answer, _)| format!("{answer}\n")).collect();
    let out = Folder::new().output(&[], &format!("Low = 4321\n:tutorial\n{answers}Low\n"));
    for (reply, (answer, wanted)) in out.split("tutorial> ").skip(1).zip(dialogue) {
        assert!(reply.starts_with(answer) && reply.contains(wanted), "{reply}");
    }
    assert!(out.contains("That is the whole tutorial.") && out.ends_with("\n4321\n"), "{out}");
}

#[test]
fn quitting_the_tutorial_returns_to_the_prompt() {
    let folder = Folder::new();
    let mut terminal = open(&folder);
    exchange(&mut terminal, "A = 2002\n:tutorial\nA = d a b\nquit\nA + 1", "2003");
}
