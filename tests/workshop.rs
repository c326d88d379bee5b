mod common;

use common::{Folder, in_repository, shown};
use serde_json::{Value, json};

fn puzzle(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("sessions/{name}.ekd")))
        .unwrap()
        .replace(":solve Puzzle", "")
}

fn record(script: &str) -> Value {
    serde_json::from_str(&ekd::Session::new().run(script).last().unwrap().to_json()).unwrap()
}

#[test]
fn the_fortune_puzzle_loses_nine_clues_in_three_ways() {
    let found = record(&(puzzle("fortune") + ":minimize Puzzle"));
    let length = |list: &Value| list.as_array().unwrap().len();
    assert_eq!(
        (length(&found["redundant"]), length(&found["greedy"]), &found["proved"]),
        (16, 7, &json!(true))
    );
    assert_eq!(found["largest"].as_array().unwrap().iter().map(length).collect::<Vec<_>>(), [9, 9, 9]);
    insta::assert_snapshot!(shown(
        &(puzzle("fortune") + ":minimize Puzzle\n:minimize Puzzle, why = Constraint21")
    ));
}

#[test]
fn minimizing_keeps_every_solution_and_the_clues_that_it_is_told_to() {
    let start = "Values 3; A = δ a {1, 2}; B = 1 - δ a {3}; C = 1 - δ a b; ";
    assert_eq!(record(&format!("{start}:minimize A B C"))["largest"].as_array().unwrap().len(), 2);
    assert_eq!(record(&format!("{start}:minimize A B C, keep = {{A}}"))["largest"], json!([["B"]]));
}

#[test]
fn suggestions_leave_as_many_solutions_as_they_say() {
    let start = "Values 5; P = Distinct(a, b, c, e, f) Distinct(p, q, r, t, u) Before(a, p); ";
    let clues = record(&format!("{start}:suggest P"))["clues"].as_array().unwrap().clone();
    assert!(clues.len() > 2);
    for clue in clues {
        assert_eq!(
            shown(&format!("{start}Count(P * ({}))", clue["expr"].as_str().unwrap())),
            clue["solutions"].as_str().unwrap()
        );
    }
}

#[test]
fn a_guess_is_checked_and_nothing_else_is_told() {
    let guesses = ["δ zebra Japanese", "δ zebra {1}"]
        .map(|guess| shown(&format!("{}:check Puzzle, {guess}", puzzle("zebra"))));
    insta::assert_snapshot!(format!("{}\n{}", guesses.join("\n"), shown(":check 1 - δ a b, δ a {1}, 2")));
}

#[test]
fn a_printed_sheet_keeps_text_as_text_and_can_leave_out_the_answer() {
    let folder = Folder::new();
    let script = puzzle("train") + "Clue2 = δ Seat74D {Harry} // <b>74D</b> \\input{x}\n";
    folder.output(
        &[],
        &(script + ":export a.html, Puzzle\n:export b.html, Puzzle, answers = no\n:export a.tex, Puzzle"),
    );
    assert!(folder.read("a.html").contains("&lt;b&gt;74D") && !folder.read("a.tex").contains("\\input{x}"));
    assert!(
        folder.read("a.html").matches("Seat95C").count() > folder.read("b.html").matches("Seat95C").count()
    );
}

#[test]
fn unnamed_rules_that_clash_are_called_rules() {
    assert!(
        shown(":solve Distinct(a, b, c) Distinct(a, b, e) Distinct(a, c, e), 3").contains("3 rules clash")
    );
}
