//! The prompt, through a real terminal.
#![cfg(unix)]

mod common;

use common::{Folder, in_repository};
use rexpect::session::{PtySession, spawn_command};

fn open(folder: &Folder, arguments: &[&str]) -> PtySession {
    let mut command = folder.command(arguments);
    command.env("NO_COLOR", "1");
    let mut terminal = spawn_command(command, Some(30_000)).unwrap();
    terminal.exp_string("ekd> ").unwrap();
    terminal
}

fn exchange(terminal: &mut PtySession, typed: &str, wanted: &str) {
    terminal.send_line(typed).unwrap();
    terminal.exp_string(wanted).unwrap();
}

#[test]
fn paste_save_quit_load_and_carry_on() {
    let folder = Folder::new();
    let mut terminal = open(&folder, &[]);
    let script = std::fs::read_to_string(in_repository("sessions/train.ekd")).unwrap();
    exchange(&mut terminal, &format!("\x1b[200~Oops\n{script}\x1b[201~"), "This is the only solution.");
    exchange(&mut terminal, "Big = (1000 +\n234)\nBig * 2", "2468");
    exchange(&mut terminal, ":save day1.ekds", "Saved");
    terminal.send_line(":quit").unwrap();
    terminal.exp_eof().unwrap();

    let mut terminal = open(&folder, &[]);
    exchange(&mut terminal, ":load day1.ekds", "Loaded");
    exchange(&mut terminal, "Clue4 = 1", "Puzzle follows the new Clue4.");
    exchange(&mut terminal, ":count Puzzle", "2 solutions");
    terminal.send_control('d').unwrap();
    terminal.exp_eof().unwrap();
}
