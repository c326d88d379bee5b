mod common;

use common::{Folder, in_repository, shown};

fn fortune() -> String {
    std::fs::read_to_string(in_repository("sessions/fortune.ekd")).unwrap().replace(":solve Puzzle", "")
}

#[test]
fn the_fortune_puzzle_in_words() {
    insta::assert_snapshot!(shown(&(fortune() + ":explain Puzzle")));
}

#[test]
fn a_direct_clue_is_stated_directly() {
    let told = shown("Values A, B, C; R = Distinct(x, y, z); C1 = δ x {A}; C2 = δ z {B}; :explain R C1 C2");
    assert!(told.contains("z goes with B (C2)."), "{told}");
}

#[test]
fn several_solutions_or_none() {
    assert!(
        shown(":explain Distinct(a, b, c) δ a {2}, 3").contains("several solutions, which differ in b and c")
    );
    assert!(shown(":explain 1, 0").contains("Grade: easy"));
    assert!(shown(":explain δ a {1} δ a {2}, 3").contains("this puzzle has no solution"));
}

#[test]
fn hints_go_on_in_a_reopened_session_and_replay() {
    let folder = Folder::new();
    let hint = |script: &str| folder.output(&["--session", "f.ekds"], script);
    assert!(hint(&(fortune() + ":hint Puzzle")).starts_with("  1  "));
    assert!(hint(":hint Puzzle").starts_with("  2  "));
    assert!(hint("Constraint1 = 1\n:hint Puzzle").starts_with("  1  "));
    folder.output(&["--replay", "f.ekds"], "");
}

#[test]
fn a_generated_script_stands_alone_and_keeps_its_start() {
    let folder = Folder::new();
    let start = "Values 1990, 1994, 1998, 2002\nCat = s3\nPets = Distinct(Cat, Dog, `Sea Lion`, Eel)\n\
                 Mine = Before(Cat, Dog) // The cat came first.\n";
    folder.output(
        &[],
        &format!(
            "{start}:generate Pets Distinct(a, b, c, e) Mine, level = easy, seed = 3, to = my puzzle.ekd"
        ),
    );
    assert!(folder.read("my puzzle.ekd").contains("Mine = Before(Cat, Dog)  // The cat came first."));
    let checked = folder.output(&["my puzzle.ekd", "-e", ":count Puzzle; :explain Puzzle"], "");
    assert!(checked.starts_with("  1 solution\n") && checked.contains("Grade: easy"), "{checked}");
    assert!(shown(":generate size = 2, categories = 1, level = hard").contains("no hard puzzle"));
    assert!(shown(":generate size = 99").contains("`size` must be from 2 to 8"));
}

#[test]
fn hints_from_known_facts_lead_to_the_answer_and_name_a_wrong_fact() {
    let (mut session, mut known) = (ekd::Session::new(), String::from("1"));
    session.run(&fortune());
    for _ in 0..200 {
        let hint = session.run(&format!(":hint Puzzle, known = {known}")).remove(0).to_json();
        let hint: serde_json::Value = serde_json::from_str(&hint).unwrap();
        let Some(gives) = hint["steps"][0]["gives"].as_array() else { break };
        for fact in gives {
            let fact = format!(" ({})", fact.as_str().unwrap());
            assert!(!known.contains(&fact), "{fact} again");
            known += &fact;
        }
    }
    let mut said = |text: String| session.run(&text)[0].to_string();
    assert!(said(format!(":hint Puzzle, known = {known}")).contains("the puzzle is solved"));
    assert_eq!(said(format!("Count(Puzzle {known})")), "1");
    let wrong = said(":hint Puzzle, known = δ Pisces {Nelson} δ Love {Frank}".into());
    assert_eq!(wrong.trim(), "It is wrong to say that Love is Frank's.");
    assert!(said(":hint Puzzle, known = Before(Love, Job)".into()).contains("a grid can say"));
}

#[test]
fn every_given_of_a_sudoku_is_filled_in_and_none_is_deduced() {
    let sudoku = std::fs::read_to_string(in_repository("sessions/sudoku.ekd")).unwrap();
    let givens = "Sum(row in Start, cell in row: cell > 0)";
    assert!(shown(&format!("{sudoku}{givens}")).ends_with("30"));
    assert!(shown(&format!("{sudoku}:hint Puzzle")).contains("Fill in the 30 facts that are given outright"));
    let part = shown(&format!("{sudoku}:explain Puzzle, why = x[1, 3] == 4"));
    assert!(part.contains("the 30 facts that are given outright"), "{part}");
}

const LATIN_SQUARE: &str = "Values 4
Rows = Product(i in 1..4: Distinct(j in 1..4: x[i, j]))
Columns = Product(j in 1..4: Distinct(i in 1..4: x[i, j]))
";

#[test]
fn a_given_that_is_a_clue_of_its_own_is_not_deduced() {
    let told = shown(&format!(
        "{LATIN_SQUARE}Last = x[1, 4] == 4\n:explain Rows Columns (x[1, 1] == 1) (x[1, 2] == 2) (x[1, 3] == 3) Last"
    ));
    assert!(told.contains("r1c4 is 4 (Last)"), "{told}");
}

#[test]
fn a_diagonal_is_not_called_a_box() {
    let told = shown(&format!(
        "{LATIN_SQUARE}Diagonal = Distinct(i in 1..4: x[i, i])
:explain Rows Columns Diagonal (x[1, 2] == 1) (x[3, 3] != 1), why = x[4, 4] == 1"
    ));
    assert!(told.contains("the group of r1c1, r2c2, r3c3 and r4c4") && !told.contains("box"), "{told}");
}

#[test]
fn what_a_clue_settles_is_not_put_down_to_the_rules() {
    let why =
        |k: usize| shown(&format!("All = Distinct(σ1..σ6)\n:explain All δ σ1 {{1}}, {k}, why = σ1 != σ2"));
    assert!(why(6).contains("The rules alone settle that."));
    assert!(why(7).contains("That takes no step, given All."));
}

/// Returns the text of each step of an explanation.
fn steps(script: &str) -> Vec<String> {
    let told = ekd::Session::new().run(script).pop().unwrap().to_json();
    let told: serde_json::Value = serde_json::from_str(&told).unwrap();
    told["steps"].as_array().unwrap().iter().map(|step| step["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn two_comparisons_are_read_together_without_a_supposition() {
    let rules = "Values 5\nR = Distinct(a, b, c, e, f) Distinct(p, q, r, t, u) Distinct(v, w, x, y, z)\n";
    for (clues, fact, reason) in [
        ("Clue1 = Before(a, p); Clue2 = Before(p, v)", "a != v", "put a and v on opposite sides of p"),
        (
            "Clue1 = Offset(a, p, 1); Clue2 = Offset(a, v, 2)",
            "p != v",
            "put p and v at different distances from a",
        ),
        (
            "Clue1 = Offset(a, p, 1); Clue2 = Offset(b, v, 1)",
            "p != v",
            "the same gap from a to p as from b to v",
        ),
        ("Clue1 = Offset(a, p, 1); Clue2 = Offset(a, v, 1)", "p == v", "say the same of p as of v"),
        (
            "Clue1 = Before(a, p); Clue2 = Before(a, q)",
            "a != 4",
            "If a is 4, then p is 5 (clue 1), which leaves no room",
        ),
    ] {
        let told = steps(&format!("{rules}{clues}\n:explain R Clue1 Clue2, why = {fact}"));
        assert!(matches!(&told[..], [only] if only.contains(reason)), "{told:?}");
    }
}

#[test]
fn a_hard_puzzle_can_need_no_guess_and_has_one_grade_in_any_order() {
    let folder = Folder::new();
    folder.output(&[], ":generate size = 4, categories = 3, level = hard, guess = no, seed = 2, to = p.ekd");
    let script = folder.read("p.ekd");
    let product = script.rsplit_once("Puzzle =").unwrap().1.split(';').next().unwrap().replace('*', " ");
    let reversed: Vec<&str> = product.split_whitespace().rev().collect();
    for puzzle in ["Puzzle".into(), reversed.join(" ")] {
        let told = shown(&format!("{script}\n:explain {puzzle}"));
        assert!(told.contains("Grade: hard") && !told.contains("uppos"), "{told}");
    }
    assert!(shown(":generate level = fiendish, guess = no").contains("needs a supposition"));
}

#[test]
fn values_that_are_not_all_used_get_reasons() {
    let script = "Values 70..85
Names = Distinct(Ann, Bob, Cyd, Dee); Clubs = Distinct(Oak, Elm, Ash, Yew)
Match = And(c in {Oak, Elm, Ash, Yew}: Or(δ c Ann, δ c Bob, δ c Cyd, δ c Dee))
Clue1 = Oak == 78; Clue2 = Elm == Ash + 14; Clue3 = And(Ann < Yew, Yew < Oak, Ann == 71)
Clue4 = Bob > Oak; Clue5 = Cyd == Ann + 2
:explain Names Clubs Match Clue1 Clue2 Clue3 Clue4 Clue5";
    let told = steps(script).join(" ");
    assert!(!told.contains("every way to go on") && told.contains("one way left to meet Match"), "{told}");
}

#[test]
fn a_clue_that_refutes_a_mark_is_quoted() {
    let train = std::fs::read_to_string(in_repository("sessions/train.ekd")).unwrap();
    let told = shown(&format!("{train}\n:explain Puzzle, why = δ Seat74D {{Fred}}"));
    assert!(told.contains("1  Harry sits in 74D (clue 2).\n"), "{told}");
}

#[test]
fn a_long_run_of_values_is_given_by_its_ends() {
    let told = steps("Values 70..85; Clue1 = a >= b + 10; :explain Clue1").join(" ");
    assert!(told.contains("80 to 85") && told.contains("70 to 75"), "{told}");
}

#[test]
fn items_with_no_phrases_get_plain_ones() {
    let told = steps(
        "Values Ada, Ben; Pets = Category(Cat, Dog); Start = Scale(9:00, 9:30); Age = Scale(20, 30)
:explain Pets Start Age δ Cat {Ada} (Start(Ada) > Start(Ben)) (Age(Ada) > Age(Ben))",
    )
    .join(" ");
    assert!(told.contains("has the 9:30 start") && told.contains("has an age of 30"), "{told}");
    assert!(told.contains("Ada has Cat") && !told.contains("goes with"), "{told}");
}

#[test]
fn a_storys_count_follows_the_size() {
    let made = shown(
        "Values 4; Cakes = Category(a, b, c, e); Towns = Category(p, q, r, t)
\"Four years ago, four local bakers met. Four cakes were sold.\"
Puzzle = Cakes Towns;
:generate Puzzle, size = 3",
    );
    assert!(made.contains("Four years ago, three local bakers met. Three cakes were sold."), "{made}");
}

#[test]
fn hard_puzzles_have_short_steps_and_no_supposition() {
    for seed in 1..=6 {
        let made = ekd::Session::new()
            .run(&format!(":generate size = 4, categories = 3, level = hard, seed = {seed}"));
        let made: serde_json::Value = serde_json::from_str(&made[0].to_json()).unwrap();
        for step in steps(&format!("{}\n:explain Puzzle", made["script"].as_str().unwrap())) {
            assert!(!step.contains("Suppose") && step.split(' ').count() <= 100, "{step}");
        }
    }
}

#[test]
fn a_premise_gives_all_that_its_clue_rules_out() {
    let told = steps(
        "Values 5; R = Distinct(a, b, c, e, f) Distinct(p, q, r, t, u)
Clue1 = Offset(p, a, 3); Clue2 = Offset(q, a, 1)
:explain R Clue1 Clue2, why = q != 1",
    );
    assert!(told[0].starts_with("a is not 1, 2 or 3 (clue 1)"), "{told:?}");
}
