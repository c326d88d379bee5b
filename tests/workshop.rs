mod common;

use std::collections::HashSet;

use common::{Folder, in_repository, shown};
use proptest::prop_oneof;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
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

/// A factor that says that some of five variables all differ, or that one of them has a value.
#[derive(Debug, Clone)]
enum Condition {
    Differ(Vec<usize>),
    Is(usize, usize),
}

const VARIABLES: [&str; 5] = ["a", "b", "c", "e", "f"];

impl Condition {
    fn text(&self) -> String {
        match self {
            Self::Differ(vars) if let [a, b] = vars[..] => format!("1 - δ {} {}", VARIABLES[a], VARIABLES[b]),
            Self::Differ(vars) => {
                format!("Distinct({})", Vec::from_iter(vars.iter().map(|&var| VARIABLES[var])).join(", "))
            }
            Self::Is(var, value) => format!("δ {} {{{value}}}", VARIABLES[*var]),
        }
    }

    fn holds(&self, at: &[usize]) -> bool {
        match self {
            Self::Differ(vars) => {
                HashSet::<usize>::from_iter(vars.iter().map(|&var| at[var])).len() == vars.len()
            }
            Self::Is(var, value) => at[*var] == *value,
        }
    }
}

/// Returns the assignments that meet all the conditions, by trying each.
fn solutions(conditions: &[&Condition], k: usize) -> Vec<[usize; 5]> {
    let all = (0..k.pow(5)).map(|n| [0, 1, 2, 3, 4].map(|place| n / k.pow(place) % k + 1));
    all.filter(|at| conditions.iter().all(|condition| condition.holds(at))).collect()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// Holds `:solve`, `:check` and `:minimize` of a product against brute force. Returns whether it has a solution.
fn assert_true_verdicts(product: &str, conditions: &[Condition], k: usize) -> bool {
    let ask = |command: &str, rest: &str| record(&format!("Values {k}\n:{command} {product}{rest}"));
    let named = |text: &str| conditions.iter().find(|condition| condition.text() == text).unwrap();
    let all = solutions(&Vec::from_iter(conditions), k);
    let solved = ask("solve", "");
    assert_eq!(solved["solutions"] == json!([]), all.is_empty(), "{product}");
    if all.is_empty() {
        let clash = [texts(&solved["clash"]), texts(&solved["rules"])].concat();
        let clash: Vec<&Condition> = clash.into_iter().map(named).collect();
        assert!(solutions(&clash, k).is_empty(), "{product}: {solved}");
        for spare in 0..clash.len() {
            let rest = [&clash[..spare], &clash[spare + 1..]].concat();
            assert!(!solutions(&rest, k).is_empty(), "{product}: {solved}");
        }
    }
    let agreeing = all.iter().filter(|at| at[0] == at[1]).count();
    let verdict = match agreeing {
        _ if all.is_empty() => "The puzzle has no solution",
        0 => "No.",
        _ if agreeing == all.len() => "Yes.",
        _ => "The clues leave that open.",
    };
    assert!(ask("check", ", δ a b, {a, b}")["text"].as_str().unwrap().starts_with(verdict), "{product}");
    let minimized = ask("minimize", "");
    let alone = texts(&minimized["redundant"]).into_iter().map(|clue| vec![clue]);
    for removed in alone.chain(minimized["largest"].as_array().unwrap().iter().map(texts)) {
        let rest = conditions.iter().filter(|condition| !removed.contains(&&*condition.text()));
        assert_eq!(solutions(&Vec::from_iter(rest), k), all, "{product}: {minimized}");
    }
    !all.is_empty()
}

#[test]
fn clashes_guesses_and_spare_clues_agree_with_brute_force() {
    let group = |size| proptest::sample::subsequence(vec![0, 1, 2, 3, 4], size).prop_map(Condition::Differ);
    let condition = prop_oneof![
        8 => group(2),
        2 => group(3),
        1 => group(4),
        1 => (0..5usize, 1..3usize).prop_map(|(var, value)| Condition::Is(var, value)),
    ];
    let cases = (2..5usize, proptest::collection::vec(condition, 3..16));
    let mut runner = TestRunner::deterministic();
    let mut by_verdict = [0, 0];
    for _ in 0..200 {
        let (k, mut conditions) = cases.new_tree(&mut runner).unwrap().current();
        let mut seen = HashSet::new();
        conditions.retain(|condition| seen.insert(condition.text()));
        let product: String = conditions.iter().map(|condition| format!("({})", condition.text())).collect();
        by_verdict[usize::from(assert_true_verdicts(&product, &conditions, k))] += 1;

        conditions.retain(|condition| matches!(condition, Condition::Differ(ends) if ends.len() == 2));
        let edges = conditions.iter().map(|edge| edge.text().replace("1 - δ ", "").replace(' ', "-") + ", ");
        assert_true_verdicts(&format!("Graph({}a, b)", String::from_iter(edges)), &conditions, k);
    }
    assert!(by_verdict.iter().all(|&cases| cases > 40), "{by_verdict:?}");
}

#[test]
fn the_edges_of_a_graph_are_clues_however_it_is_reached() {
    let definitions = "G = Graph(a-b-c-a)\nH = G\nRing(n) = Graph(i in 1..n: x[i] - x[Mod(i, n) + 1])";
    for product in ["G δ a b", "H δ a b", "Ring(3) δ x[1] x[2]", "Graph(a-b-c-a) δ a b"] {
        let solved = record(&format!("{definitions}\n:solve {product}, 3"));
        assert_eq!(texts(&solved["clash"]).len(), 2, "{solved}");
        assert_eq!(solved["rules"], json!([]));
    }
    let solved = record(":solve Graph(a-b-c-a, b-x-y-c), 2");
    assert_eq!(texts(&solved["clash"]), ["1 - δ a b", "1 - δ b c", "1 - δ a c"]);
}

#[test]
fn a_clash_names_only_the_rules_that_it_needs() {
    let solved = record("R = Distinct(a, b, c)\nS = Distinct(x, y, z)\n:solve R S δ a x δ b x, 3");
    assert_eq!(texts(&solved["clash"]), ["δ a x", "δ b x"]);
    assert_eq!(texts(&solved["rules"]), ["R"]);
}
