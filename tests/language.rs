mod common;

use common::{Folder, in_repository, shown};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (script, wanted) in cases {
        assert_eq!(shown(script), *wanted, "{script}");
    }
}

#[test]
fn arithmetic() {
    check(&[
        ("2^2^3 - -2^2", "260"),
        ("3(4)(5) * -1", "-60"),
        (&format!("{} + 1 - 10^12345", "9".repeat(12345)), "0"),
        ("k(k-1)²", "k^3 - 2 k^2 + k"),
        ("Values 3; k + 1", "k + 1"),
        ("F = Factor(3 k^2 - 3); F; F + 3", "3 (k - 1) (k + 1)\n3 k^2"),
        ("5; A = _; 6; A ans", "5\n6\n30"),
        ("Or = 2; Or(3); P = OR(δ a b, δ b c); P", "6\nor(δ a b, δ b c)"),
    ]);
}

#[test]
fn where_statements_end() {
    check(&[
        ("A = 2 B = 3 C = 4\nA B C", "24"),
        ("A = 2\n  // why\n  + 1\nA", "3"),
        ("A = 2\n* 5\nA", "10"),
        ("A = 2 +\n\n3 /* over\nlines */\nA", "5"),
        ("\tA = 2\r\tB = 3\r\tA B", "6"),
        ("A = 2\n  Print A “and”, 'more'", "2 and more"),
        ("Print(\"n\", 1 + 1); Print;", "n 2\n"),
        (":count δ a b,\n3\n  4", "  3 solutions\n4"),
    ]);
}

#[test]
fn deltas_and_their_operands() {
    check(&[
        ("d a b d c d", "δ a b δ c d"),
        ("d d a", "δ d a"),
        ("δ a b d c", "δ a b d c"),
        ("delta a b delta b c", "δ a b δ b c"),
        ("δ Delta Ann", "δ `Delta` Ann"),
        ("δ a b NextTo(a, b) k", "δ a b * NextTo(a, b) k"),
        ("δ WA OR * (1 - δ a b)", "δ WA OR * (1 - δ a b)"),
        ("S = {1..9}; δ a b S ∖ {2..8}", "δ a b {1..9}∖{2..8}"),
        ("δ(σ₁, s2, `s3`, `a``b`, {2})", "δ σ1 σ2 `s3` `a``b` {2}"),
        (
            "S = {1, 2}; δ a (S ∪ {3}) ∖ {1} (k - 1); Expand(_)",
            "δ a {1, 2, 3}∖{1} (k - 1)\n(k - 1) δ a {2, 3}",
        ),
        ("Distinct(`_`, `ans`)", "Distinct(`_`, `ans`)"),
        ("Or = 2; GetExpression(OR(δ a b, δ b c))", "or(δ a b, δ b c)"),
        ("Row = σ1-σ3; Distinct(Row, x9..x10)", "Distinct(σ1, σ2, σ3, x9, x10)"),
        ("Pets = {Cat, Dog}; SumOver(Distinct(Pets), Pets, 3)", "6"),
    ]);
}

#[test]
fn definitions_are_live() {
    check(&[
        ("A = 1; B = A + 1; C = B B; A = 2; C", "9"),
        ("A = 1; P = A; P = P + A; A = 5; P", "10"),
        ("P = δ x {Ann}; x = s4; Ann = 2; GetExpression(P)", "δ σ4 {2}"),
        ("P = Expand(δ x {Ann}); Values Bo, Ann; SumOver(P δ x {2})", "1"),
        ("C = δ a {1}; F = GetExpression(C δ b {1}); C = 0; Count(Without(F, C), 3)", "3"),
        ("G = Distinct(a, b) (1 - δ c b); Count(Without(G, 1 - δ b c), 3)", "18"),
        ("A = δ a {1}; B = δ b {1}; Count(Without(A B δ c {1}, {A, B}), 3)", "9"),
        ("A = 1; A = 2; :undo\n7; :redo\nA; :reset\n:undo\nA", "7\n2\n2"),
        ("One = 1; Values Ann, Bo; δ a {1}; Ann = 2; δ a {1}", "δ a {Ann}\nδ a {One}"),
    ]);
}

#[test]
fn a_redefinition_that_fits_its_uses_gets_no_warning() {
    check(&[
        (
            "P = δ Cat {Ada}; R = Expand(P); Values Ada, Ben; Cat = s1; GetExpression(P R)",
            "δ σ1 {1} δ σ1 {1}",
        ),
        ("P = δ a Men; Men = {1}; P", "δ a {1}"),
        ("N = 2; P = k^N; N = N + 1; P", "k^3"),
    ]);
}

#[test]
fn a_value_that_no_variable_can_take_gets_one_warning_wherever_it_is_written() {
    for statement in [
        "C = Not(δ a {4})",
        "C = Distinct(a, 4)",
        "Print δ a {4}",
        ":trace δ a {4}",
        ":simplify δ a {4}",
        "Expand(δ a {4})",
        "C = Simplify(δ a {4})",
        "Equal(δ a {4}, 0)",
        ":count δ a {4}",
    ] {
        let out = shown(&format!("Values 3; {statement}"));
        assert_eq!(out.matches("can take the value 4").count(), 1, "{statement}\n{out}");
    }
}

#[test]
fn a_printed_polynomial_has_its_coefficients() {
    let out = Folder::new().output(&["--json"], "Print k^2 - 1");
    assert_eq!(out.trim(), r#"{"kind":"value","text":"k^2 - 1","coefficients":["-1","0","1"]}"#);
}

#[test]
fn long_chains_of_names_need_no_deep_stack() {
    let product: String = (1..3000).map(|i| format!("P = P (1 - δ σ{i} σ{})\n", i + 1)).collect();
    assert_eq!(shown(&format!("P = 1\n{product}Count(P, 2)")), "2");
    let sums: String = (0..3000).map(|i| format!("A{} = A{i} + δ a b\n", i + 1)).collect();
    assert_eq!(shown(&format!("A0 = 0\n{sums}A0 = 1\nExpand(A3000)")), "1 + 3000 δ a b");
}

#[test]
fn errors_name_the_place_the_cause_and_the_mend() {
    let scripts = [
        "Clue = δ Love {Cindy, Justina)",
        "A = (1 - δ a b\nB = 2",
        "1 000",
        ".5",
        "a -> b",
        "δ 李明 😈",
        "δ a 1",
        "Print \"open",
        "1 +",
        "Ada = 1; δ Cat Ada",
        "Clue = δ a b; δ b c Clue",
        "Clue1 = δ a b; P = Cleu1",
        "Pets = Distinct(Hamster, Dog); δ Hamstre {1}",
        "P = δ Cat Dog; Cat = 3; P",
        "A = 1; B = A; C = B; A = C",
        "x = δ x y",
        "k = 3",
        "s1 = 3",
        "Values Ada, 2",
        "Values Ada, Ben; Count(δ a {Adda})",
        "Values 3; δ a {4}",
        "SumOver(δ a b, {a, c}, 2)",
        "Sumovr(δ a b)",
        "Xor(δ a b)",
        ":solve δ a b",
        ":sovle δ a b",
        ":solutions δ a b, 2, limt = 1",
        "help",
        "Distinct(σ6-σ1)",
        "9^9^9",
        "Cat = s1; Teal = s2; δ Cta Tea",
        "C = δ a b; P = 2 C; :forget C\nP",
        "Values Ada Ben Cho",
        "Distinct(a b c)",
        "δ a {Ada Ben}",
        "Count(δ a b, k = 3)",
        "P = SumOver(Path(2)); P(3)",
        "P = δ Cat Dog; Q = δ Eel Dog; Values Cat, Eel",
        "C = δ a b; P = 2 C; C = {1}",
        "R = Expand(δ Cat Dog); Cat = 3",
    ];
    insta::assert_snapshot!(scripts.map(|script| format!("> {script}\n{}\n\n", shown(script))).concat());
}

#[test]
fn solutions_and_names_as_shown() {
    let start = "Values Ada, Ben, Cho\nPets = Distinct(Cat, Dog, Eel)\n\"Ada keeps the cat.\"\nA = δ Cat {Ada}\n\
                 B = Before(Dog, Cat); // The dog lives left of the cat.\nP = Pets A\n";
    let scripts = [
        ":solve P",
        ":solve P B",
        ":solutions P",
        ":solutions Pets, limit = 1",
        ":list",
        ":show P A",
        "P; :history",
    ];
    insta::assert_snapshot!(
        scripts.map(|script| format!("> {script}\n{}\n\n", shown(&format!("{start}{script}")))).concat()
    );
}

#[test]
fn shipped_scripts_run() {
    for name in ["train", "family", "fortune", "zebra", "redundancy"] {
        let ran = Folder::new().run(&[&in_repository(&format!("sessions/{name}.ekd"))], "");
        assert_eq!((ran.code, ran.err.as_str()), (0, ""));
        insta::assert_snapshot!(name, ran.out);
    }
}
