//! `:mark`, replies that are kept in a session, and lessons that show no answer.

mod common;

use common::{Folder, in_repository, refusal};
use serde_json::Value;

const SHEET: &str = r#"G = Graph(a-b-c-a)
Key = Chromatic(G)
:exercise "Find the chromatic polynomial of this graph.", Key, marks = 3
:exercise "How many derangements of four things are there?", 9, marks = 2
"#;
const RIGHT: &str = "Q1. k (k - 1) (k - 2)\nQ2. 24 - 24 + 12 - 4 + 1 = 9\n";

fn with_sheet() -> Folder {
    let folder = Folder::new();
    folder.write("sheet.ekd", SHEET);
    folder
}

fn records(folder: &Folder, script: &str) -> Vec<Value> {
    let shown = folder.output(&["--json"], script);
    let records = shown.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    records.filter(|record| record["kind"] == "marks").collect()
}

/// Returns the verdicts of each file that a script marks.
fn verdicts(folder: &Folder, script: &str) -> Vec<String> {
    let of_file = |record: &Value| {
        let questions = record["questions"].as_array().unwrap().iter();
        questions.map(|question| question["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    records(folder, script).iter().map(of_file).collect()
}

#[test]
fn a_class_gets_a_table_and_a_gradebook() {
    let folder = Folder::new();
    let [sheet, class] = ["sessions/sheet.ekd", "sessions/class"].map(in_repository);
    let shown = folder.output(&[&sheet, "-e", &format!(":mark \"{class}\", to = marks.csv")], "");
    insta::assert_snapshot!(shown + &folder.read("marks.csv").replace('\r', ""));
}

#[test]
fn an_exercise_keeps_the_names_and_values_that_it_was_set_with() {
    let folder = Folder::new();
    folder.write("a.txt", "Q1. 6\nQ2. 12\nQ3. 8\n");
    let asked = ":exercise \"Count the colourings of $G$.\", Count(G)";
    let sheet = format!(
        "Values 3\nG = Graph(a-b-c-a)\n{asked}\nG = Graph(a-b-c)\n{asked}\nValues 4\n:undo\n:undo\n:reset\n\
         Values 2\nG = Graph(a, b, c)\n{asked}\n:forget G\nValues 7\n"
    );
    assert_eq!(verdicts(&folder, &format!("{sheet}:mark a.txt\n:save s.ekds")), ["right right right"]);
    folder.output(&["--session", "outer.ekds"], ":load s.ekds");
    assert_eq!(verdicts(&folder, ":load outer.ekds\n:mark a.txt"), ["right right right"]);
}

#[test]
fn a_sheet_that_is_set_again_takes_its_own_place() {
    let folder = with_sheet();
    folder.write("a.txt", RIGHT);
    let extra = ":exercise \"One more.\", 1";
    let script = format!(":run sheet.ekd\n{extra}\n:run ./sheet.ekd\n:mark a.txt");
    assert_eq!(verdicts(&folder, &script), ["right right missing"]);

    folder.output(&["--session", "s.ekds", "sheet.ekd"], "");
    folder.write("sheet.ekd", ":exercise \"Mended.\", k^3");
    folder.output(&["--session", "s.ekds", "sheet.ekd", "-e", extra, "-e", extra], "");
    let script = format!("{SHEET}:load s.ekds\n:mark a.txt\n:export w.md, answers = no\n:undo\n:mark a.txt");
    assert_eq!(verdicts(&folder, &script), ["wrong wrong", "right right"]);
    let worksheet = folder.read("w.md");
    assert!(
        worksheet.contains("**1.** Mended. (1 mark)") && worksheet.contains("**2.** One more."),
        "{worksheet}"
    );
    assert_eq!(worksheet.matches("One more").count(), 1);
}

#[test]
fn a_lesson_of_an_earlier_release_can_be_marked() {
    let folder = Folder::new();
    folder.write("a.txt", "Q1. k (k + v)^2\nQ2. 124\n");
    let script = format!(":load \"{}\"\n:mark a.txt", in_repository("sessions/potts.ekds"));
    assert_eq!(verdicts(&folder, &script), ["right wrong"]);
}

/// Marks each text against one sheet, and compares the verdicts.
fn assert_verdicts(sheet: &str, cases: &[(&str, &str)]) {
    let folder = Folder::new();
    for (i, (text, _)) in cases.iter().enumerate() {
        folder.write(&format!("class/{i:02}.txt"), text);
    }
    let found = verdicts(&folder, &format!("{sheet}\n:mark class"));
    assert_eq!(found.len(), cases.len());
    let wrong: Vec<_> = cases.iter().zip(&found).filter(|((_, wanted), found)| wanted != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn words_that_may_change_the_end_leave_it_to_the_teacher() {
    assert_verdicts(
        ":exercise \"How many of 1 to 100 have no factor 2, 3 or 5?\", 26",
        &[
            ("100-74=26\nFinal answer 74", "unsure"),
            ("100-74=26\nbut 1 does not count so there are 25 such integers", "unsure"),
            ("26\nActually I forgot 1, so 27", "unsure"),
            ("100-74 = 26 are divisible, so 74 are not", "unsure"),
            ("100-74 = 26 (so 74)", "unsure"),
            ("26\nEdit: it is actually 27 I think", "unsure"),
            ("$100-74=26$. Hence the answer is 25 integers.", "unsure"),
            ("2^5 - 6 = 26, times 3! for the colours", "unsure"),
            ("100 - 74\n= 26, so the total = 27", "unsure"),
            ("The answer is 26, since 50+33+20-16-10-6+3 = 74", "unsure"),
            ("26, as 100 - 26 = 74", "unsure"),
            ("26!", "unsure"),
            ("100 - 74 = 26 (no wait, 27)", "unsure"),
            ("There are 26 primes", "unsure"),
            ("The answer is not 26", "unsure"),
            ("There are 26 or 27 of them", "unsure"),
            ("26\nThe answer is twenty-seven", "unsure"),
            ("100 - 74 = 26, so there are nine", "unsure"),
            ("100 - 74 = 26. Twenty-five in all.", "unsure"),
            ("100 - 74 = 26\nThat is wrong.", "unsure"),
            ("26\n\nNow double it", "unsure"),
            ("100 - 74 = 26 (oops)", "unsure"),
            ("There are three primes.\n100 - 74 = 26", "right"),
            ("Half are even, and 100 - 74 = 26", "right"),
            ("100 - 74 = 26, since there are three primes", "right"),
            ("100 - 74 = 26\nNo two of the primes share a factor.", "right"),
            ("There are 26.", "right"),
            ("The count for 100 is 26", "right"),
            ("There are 26 such integers between 1 and 100", "right"),
            ("26 are left after removing the multiples of 2, 3 and 5", "unsure"),
            ("100-74 = 26 by Theorem 3\nSo there are 26 such numbers.\nPage 1 of 2", "right"),
            ("100-74 = 26 (we take away 74, as 74 have a factor)", "right"),
            ("100 - 74   74 have a factor\n= 26   since 100 is 74 + 26", "right"),
            ("There are 74 with a factor.\n100 - 74 = 26", "right"),
            ("There are 25.", "wrong"),
            ("100 - 75 = 25, by step 26", "wrong"),
        ],
    );
}

#[test]
fn the_right_number_for_another_case_is_left_to_the_teacher() {
    assert_verdicts(
        ":exercise \"How many derangements of 5 things are there?\", 44",
        &[
            ("D(5) = 53, D(6) = 44", "unsure"),
            ("D_5 = 9\nD_6 = 44", "unsure"),
            ("!5 = 9\n!6 = 44", "unsure"),
            ("D(3) = 2, D(4) = 9, D(5) = 44", "right"),
            ("D_4 = 9\nD_5 = 44", "right"),
        ],
    );
}

#[test]
fn an_answer_is_found_under_its_own_number() {
    assert_verdicts(
        ":exercise \"One?\", 10\n:exercise \"Two?\", 20\n:exercise \"Three?\", 30",
        &[
            ("Q3. 30 when k = 3\nQ1. k = 3", "unsure missing right"),
            ("1.10\n3.30", "unsure missing unsure"),
            ("2. So\n   1. 5 + 5 = 10\n   2. 10 + 10 = 20\n3. 30", "missing right right"),
            (
                "\\begin{enumerate}\\setcounter{enumi}{1}\n\\item $20$\n\\end{enumerate}",
                "missing right missing",
            ),
            ("\\begin{enumerate}[start=3]\n\\item $30$\n\\end{enumerate}", "missing missing right"),
            ("1. $5 + 6 = 11$ % $= 10$\n2. $10 + 10 = 20$\n% $= 21$", "wrong right missing"),
        ],
    );
}

#[test]
fn mistakes_in_asking_are_errors() {
    assert!(refusal(":mark \"class\"").contains(":run sheet.ekd"));
    assert!(refusal(&format!("{SHEET}:mark \"class\"")).contains("class"));
    assert!(refusal(&format!("{SHEET}:mark \"class\", to = marks.xlsx")).contains(".csv"));
    for marks in ["-1", "1/2", "k", "10^20"] {
        assert!(refusal(&format!(":exercise \"Why?\", 1, marks = {marks}")).contains("marks"), "{marks}");
    }
}

#[test]
fn what_is_no_text_goes_to_the_teacher_and_is_not_kept() {
    let folder = with_sheet();
    folder.write("class/=Ada_1_assignsubmission_file/answers.txt", RIGHT);
    folder.write("class/ben.docx", b"PK\x03\x04SECRET");
    folder.write("class/cho.jpg", b"\xff\xd8\xff\xe0SECRET");
    folder.write("class/dee.txt", "1".repeat(17 << 20));
    folder.write("class/eve.ekds", b"\x89EKDS\r\n\x1a\x03\0\0\0SECRET");
    folder.write("class/grades.txt", "Ada has SECRET troubles\n");
    folder.write("class/__MACOSX/ada.txt", RIGHT);
    let script = ":run sheet.ekd\n:mark class, to = class/marked/\n:mark class, to = class/marks.csv\n\
        :mark class, to = class/marks.csv\n:export s.ekd\n:export s.md\n";
    let ran = folder.run(&["--session", "s.ekds"], script);
    assert_eq!((ran.code, &*ran.err), (0, ""));
    insta::assert_snapshot!(folder.read("class/marks.csv").replace('\r', ""));
    assert!(!String::from_utf8_lossy(&std::fs::read(folder.path("s.ekds")).unwrap()).contains("SECRET"));
    assert!(!(folder.read("s.ekd") + &folder.read("s.md")).contains("class"));
    std::fs::remove_dir_all(folder.path("class")).unwrap();
    assert!(folder.output(&["--replay", "s.ekds"], "").contains("checked only in part"));
}

#[test]
fn a_file_that_hangs_stops_nothing() {
    let folder = with_sheet();
    folder.write("class/a.txt", "Q2. Sum(i in 1..9999, j in 1..9999: Mod(i j, 7)) = 9\n");
    folder.write("class/b.txt", RIGHT);
    let found = verdicts(&folder, ":run sheet.ekd\n:mark class");
    assert_eq!(found[1..], ["right right"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_in_the_folder_is_not_waited_for() {
    let folder = with_sheet();
    folder.write("class/a.txt", RIGHT);
    assert!(std::process::Command::new("mkfifo").arg(folder.path("class/b.txt")).status().unwrap().success());
    assert_eq!(verdicts(&folder, ":run sheet.ekd\n:mark class"), ["right right", "unsure unsure"]);
}

#[test]
fn a_marked_page_gives_no_answer_away_and_destroys_nothing() {
    let folder = Folder::new();
    folder.write("class/a.txt", "Q1. 987650 + 4 = 987653\n");
    let script =
        ":exercise \"How many?\", 987654, hint = \"SECRET\", remark = \"SECRET\"\n:mark class, to = out/";
    folder.output(&[], script);
    let page = folder.read("out/a.txt.marked.html");
    assert!(page.contains("987653") && !page.contains("987654") && !page.contains("SECRET"), "{page}");
    folder.write("out/a.txt.marked.html", "See me.");
    folder.output(&[], script);
    assert_eq!(folder.read("out/a.txt.marked.html.displaced-1"), "See me.");
}

#[test]
fn a_stepped_lesson_is_scored_taken_up_again_and_handed_in() {
    let folder = with_sheet();
    folder.output(&["--session", "sheet.ekds", "sheet.ekd"], "");
    let saved = std::fs::read(folder.path("sheet.ekds")).unwrap();
    for lesson in ["sheet.ekd", "sheet.ekds"] {
        let own = format!("{lesson}-mine.ekds");
        let step = |replies| folder.output(&["--step", lesson, "--session", &own], replies);
        assert!(
            step("k^3\nk (k - 1) (k - 2)\n8\nquit\n")
                .contains("Score: 3 of 5 marks, with 1 right and 1 wrong.")
        );
        let mark = format!(":run sheet.ekd\n:mark {own}");
        assert_eq!(verdicts(&folder, &mark), ["right wrong"]);
        let again = step("9\n");
        assert!(again.contains("Your last reply was 8") && again.contains("Score: 5 of 5"), "{again}");
        assert_eq!(records(&folder, &mark)[0]["total"], 5);
        let replayed = folder.output(&["--replay", &own], "");
        assert!(
            replayed.contains("answer 1> k^3  (wrong)") && replayed.matches("Key =").count() < 2,
            "{replayed}"
        );
        folder.output(&["--session", &own], ":export e.ekd\n:export e.md");
        assert!(!(folder.read("e.ekd") + &folder.read("e.md")).contains("answer 1"));
    }
    assert_eq!(folder.run(&["--step", "sheet.ekds", "--session", "./sheet.ekds"], "9\n").code, 2);
    assert_eq!(std::fs::read(folder.path("sheet.ekds")).unwrap(), saved);
}

#[test]
fn replies_are_judged_afresh() {
    let folder = with_sheet();
    folder.write("class/.keep", "");
    folder.write("easy.ekd", SHEET.replace("a-b-c-a", "a-b").replace(", 9,", ", 1,"));
    let step = |lesson, own, replies| folder.output(&["--step", lesson, "--session", own], replies);
    assert!(step("easy.ekd", "class/forged.ekds", "k (k - 1)\n1\n").contains("Score: 5 of 5"));
    step("sheet.ekd", "class/peeked.ekds", "skip\nskip\n");
    step("sheet.ekd", "class/peeked.ekds", "k (k - 1) (k - 2)\nquit\n");
    step("sheet.ekd", "class/stuck.ekds", "Key\nquit\n");
    assert_eq!(
        verdicts(&folder, ":run sheet.ekd\n:mark class\n:save s.ekds"),
        ["wrong wrong", "unsure unsure", "wrong missing"]
    );
    assert!(folder.output(&["--replay", "s.ekds"], "").contains("Every result is as it was"));
}

#[test]
fn students_see_what_a_question_needs_and_no_answer() {
    // Each number that starts with 77 gives an answer away, and each that starts with 55 is needed.
    let lesson = r#"A = 7701 k
:exercise "A question.", 2 A
Half = 7702 k
"It is 7703."
P = 2 Half  // Twice 7702.
Print Factor(P)
Slip = 7704
:exercise "Find the polynomial $P$.", P, Slip, "No."
N = 5501
Key = 7705
Key = Mod(N, 2) + 7706
:undo
:redo
:exercise "Is that odd?", Key
E = (k + 5502)^2
:exercise "Multiply out $E$.", Expand(E)
F(n) = 7707 n
7700 + 8
Last = _
:exercise "And now?", F(2) + Last
"#;
    let folder = Folder::new();
    folder.write("l.ekd", lesson);
    let exports =
        ":run l.ekd\n:export a.md, answers = no\n:export b.md, answers = no, input = no\n:export all.md";
    folder.output(&["--session", "l.ekds"], exports);
    let mut seen = vec![folder.read("a.md"), folder.read("b.md")];
    for arguments in [&["--step", "l.ekd"][..], &["--step", "l.ekds"], &["--step", "-e", ":run l.ekd"]] {
        seen.push(folder.output(arguments, ":show A\n:names\n"));
    }
    for text in seen {
        assert!(!text.contains("770") && text.contains("5501") && text.contains("5502"), "{text}");
    }
    assert!(folder.read("all.md").contains("7705"));
}
