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

const TYPESET: &str = r#":note # Sets and $k$ colours
:note A path has $k (k - 1)^(n - 1)$ colourings, and $Chromatic(a-b-c-a)$ has fewer. They cost $5 or $6.
Values 3
Men = {1, 2}
"Never, since $δ a b$ says that they are equal."
F = d a b Before(a, b)
Count(δ a b Men, 3)
:trace δ a Men (1 - δ a {3})
:method Cycle(4), k
:solve Distinct(a, b, c) Before(b, a) Before(a, c)
SumOver(δ a b, {a, b}, k)
Print "Ways:" 6 * 7
"#;

#[test]
fn whole_documents() {
    let after = |text: String, start: &str| text[text.find(start).unwrap()..].to_owned();
    insta::assert_snapshot!("handout_html", after(exported(TYPESET, "a.html", ", input = no"), "<body>"));
    insta::assert_snapshot!(
        "handout_latex",
        after(exported(TYPESET, "a.tex", ", input = no"), r"\begin{document}")
    );
    insta::assert_snapshot!("session_markdown", exported(TYPESET, "a.md", ""));
    insta::assert_snapshot!("worksheet_markdown", exported(TYPESET, "a.md", ", input = no, answers = no"));
}

#[test]
fn a_loaded_session_is_typeset_as_it_was() {
    let folder = Folder::new();
    folder.output(&[], &format!("{TYPESET}:export before.tex, input = no\n:save a.ekds"));
    folder.output(&[], ":load a.ekds\n:export after.tex, input = no");
    assert_eq!(folder.read("after.tex"), folder.read("before.tex"));
}

#[test]
fn the_text_of_a_first_version_session_is_typeset_with_its_marks() {
    let page = exported(&format!(":load {}", common::in_repository("tests/formats/v1.ekds")), "a.html", "");
    assert!(page.contains("<mrow class=\"mark\">") && !page.contains("<mtext>δ"), "{page}");
}

#[test]
fn a_worksheet_keeps_the_method_that_was_asked_for() {
    let script = ":trace SumOver(1 - δ a b), method = subsets\n:trace SumOver(1 - δ a b), method = contract";
    let sheet = exported(script, "a.md", ", input = no, answers = no");
    let questions: Vec<_> = sheet.lines().filter(|line| line.starts_with("**")).collect();
    assert!(questions[0].starts_with("**1.**") && questions[0].ends_with("by inclusion and exclusion."));
    assert!(questions[1].starts_with("**2.**") && questions[1].ends_with("by deletion and contraction."));
}

#[test]
fn typesetting_stops_at_the_memory_limit() {
    // The long name makes each use a kilobyte of LaTeX, though the expression shares it.
    let script =
        format!("A = δ `{}` b\nB = A + A + A + A\nC = B B B B B B B B\nE = C^2 + C^3", "%".repeat(200));
    let script = script + &"\nE = E^2 + E^3".repeat(12);
    let ran = Folder::new().run(&["--memory", "80"], &format!("{script}\n:latex E"));
    assert!(ran.code == 1 && ran.err.contains("memory limit"), "{}", ran.err);
}

#[test]
fn each_graph_of_a_derivation_is_drawn_with_its_chosen_edge() {
    for script in [":trace Chromatic(a-b-c-a), edge = a-b", ":trace SumOver(Cycle(3), 3), method = contract"]
    {
        let (page, latex) = (exported(script, "a.html", ""), exported(script, "a.tex", ""));
        // The triangle, then the path and the edge, then the edge again.
        assert_eq!(
            [page.matches("<svg class=\"graph\"").count(), latex.matches("\\begin{tikzpicture}").count()],
            [4, 4]
        );
        assert_eq!(
            [page.matches("<path class=\"chosen\"").count(), latex.matches("\\draw[chosen]").count()],
            [1, 1]
        );
    }
}

#[test]
fn a_last_argument_is_set_as_a_variable_only_where_it_is_one() {
    let handout =
        |script: &str| exported(&format!("E = 1 - δ a b\nm = 4\n{script}"), "out.md", ", input = no");
    for unknown in ["F(n) = SumOver(E, n)", "F(n) = SumOver(E, a, n)", "F(p, q) = SumOver(E, p - q)"] {
        let page = handout(unknown);
        assert!(page.contains("\\mathrm{SumOver}(E,") && !page.contains("\\sum"), "{page}");
    }
    assert!(!handout("SumOver(p, q) = p + q\nX = SumOver(m, 2)").contains("\\sum"));
    assert!(handout("X = SumOver(E, a)").contains("\\sum\\limits_{a}E"));
    assert!(handout("F(n) = SumOver(E, a, n + 1)").contains("\\sum\\limits_{a=1}^{n + 1}E"));
    for asked in ["Count(E, m)", ":count E, m", ":solve E, k = m", ":trace Solve(E, m)"] {
        assert!(handout(asked).contains("$E$ for $k = m$"), "{asked}");
    }
    assert!(handout("Count(E, a, m)").contains("$E$ over $a$ for $k = m$"));
    assert!(handout("Count(E, a)").contains("$E$ over $a$."));
}

#[test]
fn an_export_names_the_engine_that_its_letters_need() {
    for note in ["Иван", "Ελένη", "שרה", "猫"] {
        let document = exported(&format!(":note {note}"), "out.tex", "");
        assert!(document.starts_with("% !TeX program = lualatex") && document.contains(note), "{document}");
        assert!(exported(&format!(":note {note}"), "out.md", "").contains("--pdf-engine=lualatex"));
    }
    let latin = ":note Łódź, “£5”, δ ≠ σ₁ ✓";
    assert!(!exported(latin, "out.tex", "").contains("lualatex"));
    let markdown = exported(latin, "out.md", "");
    assert!(markdown.contains("\\ekdsign{03B4}{\\ensuremath{\\delta}}") && !markdown.contains("lualatex"));
    assert_eq!(exported(":note Łódź", "out.md", ""), "Łódź\n");
}

#[test]
fn each_mark_of_a_grid_stands_under_its_item() {
    let page = exported(":explain Distinct(Cat, `A dog`, Eel) δ Cat {2} δ Eel {1}, 3", "out.md", "");
    for row in ["|  | Ado | Cat | Eel |", "| 1 | ✗ | ✗ | ● |", "| 2 | ✗ | ● | ✗ |", "| 3 | ● | ✗ | ✗ |"]
    {
        assert!(page.contains(row), "{page}");
    }
}

#[test]
fn a_notebook_has_notes_as_markdown_and_folds_the_answers() {
    let folder = Folder::new();
    folder.write("g.txt", "1 2\n2 3\n");
    let lesson = ":note # Paths\n:note - <b> costs $k^2$\n:note - $5 more\nG = Graph(\"g.txt\")\nCount(G, 3)\n\
                  Key = 12\n:exercise \"How many?\", Key\n:export a.ipynb\n";
    folder.output(&[], lesson);
    let notebook: serde_json::Value = serde_json::from_str(&folder.read("a.ipynb")).unwrap();
    assert_eq!(notebook["metadata"]["kernelspec"]["name"], "ekd");
    let cell = |cell: &serde_json::Value| {
        let source: String =
            cell["source"].as_array().unwrap().iter().filter_map(|line| line.as_str()).collect();
        format!("{} {}: {source}", cell["cell_type"], cell["metadata"])
    };
    let cells: Vec<String> = notebook["cells"].as_array().unwrap().iter().map(cell).collect();
    assert_eq!(
        cells,
        [
            "\"markdown\" {}: # Paths\n\n- &lt;b&gt; costs $k^{2}$\n- <span>\\$</span>5 more",
            "\"code\" {}: G = Graph(σ1-σ2, σ2-σ3)\nCount(G, 3)",
            "\"code\" {\"jupyter\":{\"source_hidden\":true}}: // Run this cell. It is folded because it holds an answer.\nKey = 12\n:exercise \"How many?\", Key",
        ]
    );
}
