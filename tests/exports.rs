//! What `:export` writes.

mod common;

use common::Folder;

const LESSON: &str = r#":note # Pets
Values Ada, Ben, Cho
My_clue = δ Cat {Ada, Ben} // <script> \input{secret} 100% [a](b)
Ring = Distinct(a, b) Distinct(b, c) Distinct(c, e) Distinct(e, f) Distinct(f, a)
:list
:trace My_clue (1 - δ Cat {Cho})
Print "Colourings:" Count(Ring, 7)
"#;

fn exported(script: &str, file: &str, rest: &str) -> String {
    let folder = Folder::new();
    folder.output(&[], &format!("{script}\n:export {file}{rest}"));
    folder.read(file)
}

#[test]
fn users_text_stays_text() {
    assert!(exported(LESSON, "a.html", "").contains(r"&lt;script&gt; \input{secret} 100%"));
    assert!(exported(LESSON, "a.tex", "").contains(r"\textbackslash{}input\{secret\} 100\%"));
    assert!(exported(LESSON, "a.md", "").contains(r"&lt;script&gt; \\input\{secret} 100% \[a\](b)"));
}

#[test]
fn a_handout_has_no_input_and_a_worksheet_no_answers() {
    let [whole, handout, worksheet] =
        ["", ", input = no", ", answers = no"].map(|options| exported(LESSON, "a.html", options));
    assert!(whole.contains("<title>Pets</title>") && whole.contains(":trace") && !whole.contains(":list"));
    assert!(handout.contains("7770") && handout.contains("class=\"mark\"") && !handout.contains(":trace"));
    assert!(worksheet.contains(":trace") && worksheet.contains("<svg") && !worksheet.contains("7770"));
}

#[test]
fn latex_has_variables_below_and_the_set_above() {
    let latex = common::shown(":latex (1 - δ s1 Cat)^2 δ b {1, 2}");
    assert_eq!(latex, r"(1 - \delta_{\sigma_{1},\mathit{Cat}})^{2}\,\delta_{b}^{\{1,2\}}");
}

#[test]
fn a_picture_draws_only_differences_as_edges() {
    let picture = exported("Values 3", "a.svg", ", Distinct(a, b, c) δ c e");
    let lines = |class| picture.lines().find(|line| line.contains(class)).unwrap().matches('M').count();
    assert_eq!([lines("\"edges\""), lines("\"ties\""), picture.matches("<circle").count()], [3, 2, 3]);
}

#[test]
fn a_script_rebuilds_loads_runs_and_undos_anywhere() {
    let folder = Folder::new();
    let saved = "Values Ada, Ben\nA = δ a b\nP = A // Both.\nP = P δ b {Ben}\nA = 1 - δ a b\nN = Count(P, k) + 1\n6 * 7";
    folder.output(&[], &format!("{saved}\n:save old.ekds"));
    folder.write("part.ekd", "Q = 5");
    let probe = "\n:show P\nN\nM\nQ\n:solve P";
    let work = "Z = 1\n:load old.ekds\n:undo\n:redo\nM = _ + 1\n:run part.ekd";
    let wanted = folder.output(&[], &format!("{work}\n:export new.ekd{probe}"));
    let rebuilt = Folder::new().output(&[], &(folder.read("new.ekd") + probe));
    // The script ends by showing the loaded last result, which is how it sets `_`.
    assert_eq!(rebuilt, format!("42\n{wanted}"));
}

#[test]
fn a_saved_session_is_never_overwritten() {
    let folder = Folder::new();
    let ran = folder.run(&[], "A = 6\n:save a.md\n:export a.md");
    assert!(ran.code == 1 && ran.err.contains("a.md is a saved session"), "{}", ran.err);
    assert_eq!(folder.output(&[], ":load a.md\nA"), "6\n");
}
