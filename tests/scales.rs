//! Scales of names, times and decimals, and the rest of what an author writes.

mod common;

use common::{Folder, in_repository, refusal, shown, value};

const START: &str = r#"Values Ada, Ben, Cho
Pets = Category(owl, cat, dog, "the {} keeper", "keeps a {}", "does not keep a {}")
"#;

fn with_scale(items: &str) -> String {
    format!("{START}S = Scale({items})\n")
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn slips_in_the_names_of_items_are_pointed_out() {
    assert!(
        refusal(&format!("{}S(Ada) == May", with_scale("Jan, Feb, Mar"))).contains("it has Jan, Feb and Mar")
    );
    let ran =
        Folder::new().run(&[], &format!("{START}C = Category(fern, `aloe vera`, ivy)\nδ aloe vera {{Ada}}"));
    assert!(ran.err.contains("not the name `aloe vera`"), "{}", ran.err);
}

#[test]
fn a_gap_is_not_counted_where_months_are_left_out() {
    let gappy = with_scale("March, April, June");
    for clue in ["S(Ada) == S(Ben) + 1", "Abs(S(Ada) - S(Ben)) > 1"] {
        assert!(refusal(&format!("{gappy}{clue}")).contains("skips part of the calendar"), "{clue}");
    }
    assert_eq!(value(&format!("{gappy}Count(S (S(Ada) < S(Ben)))")), "3");
    assert_eq!(value(&format!("{}Count(S (S(Ada) == S(Ben) + 1))", with_scale("Nov, Dec, Jan"))), "2");
    for seed in 1..6 {
        let script = shown(&format!("{gappy}:generate Pets S, seed = {seed}"));
        assert!(script.contains("Clue1") && !script.contains(") + "), "{script}");
    }
}

#[test]
fn a_place_in_a_list_of_names_is_not_taken_for_another_number() {
    let spring = with_scale("Mar, Apr, May");
    for clue in ["S(Ada) == 4", "2 < S(Ada)"] {
        assert!(refusal(&format!("{spring}{clue}")).contains("one in the calendar"), "{clue}");
    }
    for other in ["Jan, Feb, Jun", "3, 4, 5", "9:00, 9:30, 10:00"] {
        let refused = refusal(&format!("{spring}T = Scale({other})\nT(Ada) < S(Ben)"));
        assert!(refused.contains("is a scale of names"), "{other}");
    }
    for items in ["Jan, Feb, Mar", "Gold, Silver, Bronze"] {
        assert_eq!(value(&format!("{}Count(S (S(Ada) < 3))", with_scale(items))), "4");
    }
}

#[test]
fn clues_count_as_the_items_compare_and_read_back_as_typed() {
    type Clue = (&'static str, fn(i64, i64) -> bool);
    let scales: [(&str, [i64; 3], &[Clue]); 3] = [
        (
            "Jan, Feb, Mar",
            [1, 2, 3],
            &[
                ("S(Ada) == S(Ben) + 1", |a, b| a == b + 1),
                ("S(Ada) < Mar", |a, _| a < 3),
                ("Feb <= S(Ben)", |_, b| b >= 2),
            ],
        ),
        (
            "9:00, 9:30, 13:05",
            [540, 570, 785],
            &[
                ("S(Ada) == S(Ben) + 30", |a, b| a == b + 30),
                ("S(Ada) < 13:05", |a, _| a < 785),
                ("δ S[9:30] {Ada}", |a, _| a == 570),
            ],
        ),
        (
            "1.5, 1.75, 3",
            [150, 175, 300],
            &[
                ("S(Ada) == S(Ben) + 0.25", |a, b| a == b + 25),
                ("S(Ada) == 2 S(Ben)", |a, b| a == 2 * b),
                ("Abs(S(Ada) - S(Ben)) > 1.25", |a, b| (a - b).abs() > 125),
                ("S(Ada) < 3", |a, _| a < 300),
                ("δ S[1.5] {Ben}", |_, b| b == 150),
            ],
        ),
    ];
    for (items, numbers, clues) in scales {
        let start = with_scale(items);
        for (clue, holds) in clues {
            let pairs = numbers.iter().flat_map(|&a| numbers.map(|b| (a, b)));
            let wanted = pairs.filter(|&(a, b)| a != b && holds(a, b)).count();
            assert_eq!(value(&format!("{start}Count(S * ({clue}))")), wanted.to_string(), "{clue}");
            assert_eq!(value(&format!("{start}{clue}")), *clue);
        }
    }
    assert_eq!(value(&format!("{}SumOver(S * S(Ada))", with_scale("0.5, 1.25, 2.25"))), "8");
}

#[test]
fn a_generated_script_has_its_scale_as_typed_and_one_solution() {
    for items in ["Jan, Feb, Mar", "09:00, 09:45, 13:05", "1.5, 1.69, 2"] {
        let folder = Folder::new();
        let script =
            format!("{}:generate Pets S, kinds = {{offset, before, same}}, to = p.ekd", with_scale(items));
        folder.output(&[], &script);
        assert!(folder.read("p.ekd").contains(&format!("Scale({items})")), "{items}");
        let solved = folder.output(&[], ":run p.ekd\n:solve Puzzle\n:export p.html, Puzzle");
        assert!(solved.contains("only solution"), "{solved}");
        for item in items.split(", ") {
            assert!(solved.contains(item) && folder.read("p.html").contains(item), "{solved}");
        }
    }
}

#[test]
fn a_grid_heads_its_columns_with_the_items_in_order() {
    for items in ["Jan, Feb, Mar", "9:00, 9:30, 10:00", "1.50, 1.69, 22.25"] {
        let said = one_line(&shown(&format!("{}:explain S * (S(Ada) < S(Ben) < S(Cho))", with_scale(items))));
        assert!(said.contains(&format!("│ {}", items.replace(',', ""))), "{said}");
    }
    assert_eq!(value(&format!("{}S[9:30]", with_scale("9:00, 9:30, 10:00"))), "S[9:30]");
}

#[test]
fn scales_are_saved_and_exported() {
    for (items, clue) in [
        ("Jan, Feb, Mar", "S(Ada) < Mar"),
        ("9:00, 9:30, 10:00", "S(Ada) < 9:30"),
        ("1.5, 1.75, 2", "S(Ada) < 1.75"),
    ] {
        let folder = Folder::new();
        let script =
            format!("{}Clue = {clue}\nKept = Expand(Clue)\nClue\n:export out.ekd", with_scale(items));
        folder.output(&["--session", "s.ekds"], &script);
        assert_eq!(folder.output(&["--session", "s.ekds"], "_").trim(), clue);
        let probe = "Count(S Clue)\nKept";
        let saved = folder.output(&["--session", "s.ekds"], probe);
        assert!(folder.output(&[], &format!(":run out.ekd\n{probe}")).ends_with(&saved), "{saved}");
    }
}

#[test]
fn a_colon_that_ends_a_range_is_no_time() {
    assert_eq!(value("Sum(i in 1..3:10 i)"), "60");
    assert_eq!(value("Sum(t in {9:00, 9:30}, t < 9:15: t + 0:01)"), "541");
}

#[test]
fn slips_with_scales_are_refused() {
    for (script, wanted) in [
        (with_scale("11:30, 12:00, 1:00"), "earliest to the latest"),
        (with_scale("9:00 am, 9:30 am, 10:00 am"), "after a time"),
        (with_scale("9:00, 9:5, 10:00"), "not that of a time"),
        (with_scale("9, 9:30, 10:00"), "no time"),
        (with_scale("Jan, 2, Mar"), "or else names"),
        (with_scale("1.5, 1.50, 2"), "twice"),
        (with_scale("1/3, 1, 2"), "nine places"),
        (with_scale("1.5, 2, 3") + "S[1.6]", "not on the scale"),
        (with_scale("9:00, 9:30, 10:00") + "S(Ada) < 10", "hours or minutes"),
        (with_scale("9:00, 9:30, 10:00") + "n = 5; S(Ada) < n + 5", "hours or minutes"),
        (with_scale("9:00, 9:30, 10:00") + "9.30 == S(Ada)", "hours or minutes"),
        (with_scale("9:00, 9:30, 10:00") + "S(Ada) == S(Ben) + 0.5", "hours or minutes"),
        (with_scale("9:00, 9:30, 10:00") + "T = Scale(9, 10, 11); S(Ada) == T(Ben)", "hours or minutes"),
        (with_scale("9:00, 9:30, 10:00") + "T = Scale(9, 9.5, 10); T(Ada) < S(Ben)", "hours or minutes"),
        (with_scale("Jan, Feb, Mar") + "S(Ada) == Jan + 1", "whoever has it"),
    ] {
        assert!(refusal(&script).contains(wanted), "{script}: {}", refusal(&script));
    }
}

#[test]
fn each_clue_is_read_beside_its_sentence() {
    for (items, clue, reading) in [
        ("1, 2, 3", "Either(Ada, owl, cat)", "Ada keeps either an owl or a cat."),
        ("1, 2, 3", "(1 - δ owl {Ada}) (1 - δ cat {Ada}) (1 - δ dog {Ada})", "an owl, a cat or a dog."),
        ("1.5, 1.75, 2, \"£{}\"", "S(Ada) == S(Ben) + 0.5", "is £0.50 higher for Ada than for Ben."),
        ("1.5, 1.75, 2", "S(Ada) + S(Ben) < 3.5", "add up to less than 3.50."),
        ("9:00, 9:30, 10:00", "S(Ada) == S(Ben) + 30", "is 30 minutes later for Ada than for Ben."),
        ("9:00, 9:30, 10:00", "9:30 > S(Ada)", "for Ada is before 9:30."),
        ("Jan, Feb, Mar", "S(Ada) > Jan", "for Ada is after Jan."),
    ] {
        for name in ["P", "C"] {
            let script = format!("{}C = {clue}  // My words.\nP = Pets S C\n:show {name}", with_scale(items));
            let said = one_line(&shown(&script));
            assert!(said.contains("“My words.”") && said.contains(reading), "{said}");
        }
    }
}

#[test]
fn a_range_of_clues_is_their_product() {
    let typed = std::fs::read_to_string(in_repository("sessions/fortune.ekd")).unwrap();
    let typed = typed.replace(":solve Puzzle", "");
    let short = format!(
        "{typed}Puzzle = UniqueSigns UniqueFortunes UniqueColors Product(Constraint1..Constraint24)\n"
    );
    let probe = "Constraint20 = 1 - δ Indigo {Cindy}\n:minimize Puzzle";
    assert_eq!(shown(&format!("{short}{probe}")), shown(&format!("{typed}{probe}")));
    assert!(refusal("C1 = δ a b; C3 = δ b c\nProduct(C1..C3)").starts_with("there is no clue `C2`"));
    assert!(refusal("C1 = δ a b; C2 = δ b c\nF(x) = x Product(C1..C2)").contains("name the product first"));
    assert!(refusal("C1 = δ a b; C2 = δ b c\nAnd(C1..C2)").contains("`Product`"));
    assert!(
        shown(&format!("{short}Constraint7b = δ Gold Job"))
            .contains("Puzzle was defined before Constraint7b")
    );
    for line in ["Cindy (F) = 1", "Cindy (F) = 1 Justina (F) = 2 Frank (M) = 3"] {
        assert!(refusal(line).contains("remark on `Cindy`"));
    }
}

#[test]
fn a_booklet_has_each_puzzle_with_its_title_and_story() {
    let folder = Folder::new();
    folder.write(
        "Two friends.ekd",
        "Values Al, Bo\nOnly = δ x {Al}\n\"Told in a file.\"\nPuzzle = Distinct(x, y) Only\n",
    );
    let script = format!(
        "{START}Clue7 = δ owl {{Ada}}; Clue3 = δ cat {{Ben}}; Other = δ dog {{Ben}}\n\"First story.\"\n\
         `The zoo` = Pets Clue7 Clue3\n\"Second story.\"\nFarm = Pets Other Clue7\n"
    );
    for file in ["book.html", "book.tex"] {
        folder.output(&[], &format!("{script}:export {file}, `The zoo`, Farm, \"Two friends.ekd\""));
        let book = folder.read(file);
        for wanted in ["The zoo", "First story.", "Farm", "Second story.", "Two friends", "Told in a file."] {
            assert!(book.contains(wanted), "{file} lacks {wanted}");
        }
        let book = book.to_lowercase();
        assert!(book.contains("clue 1") && !book.contains("clue 7"));
    }
    folder.output(&[], &format!("{script}:export blank.html, `The zoo`, Farm, answers = no"));
    assert!(!folder.read("blank.html").contains("Answer to"));
}

#[test]
fn a_story_speaks_only_of_the_categories_that_stay() {
    let theme = std::fs::read_to_string(in_repository("themes/bakers.ekd")).unwrap();
    for seed in 1..6 {
        let script = shown(&format!("{theme}:generate Puzzle, size = 3, categories = 2, seed = {seed}"));
        let script = one_line(&script);
        assert!(script.contains("each baker sold one cake."));
        for (category, words) in
            [("Price =", "two prices"), ("Age =", "in age"), ("Towns =", "different town")]
        {
            assert_eq!(script.contains(category), script.contains(words), "{script}");
        }
    }
}
