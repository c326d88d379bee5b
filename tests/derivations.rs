//! Derivations as they appear on a screen of 80 columns.

mod common;

use common::Folder;

fn shown(arguments: &[&str]) -> String {
    Folder::new().output(arguments, "")
}

fn record(script: &str) -> serde_json::Value {
    serde_json::from_str(shown(&["--json", "-e", script]).lines().last().unwrap()).unwrap()
}

macro_rules! derivations {
    ($($name:ident: $arguments:expr,)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(shown(&$arguments));
        }
    )*};
}

derivations! {
    a_redundant_clue: ["-e", "C19 = δ Pisces {Cindy, Nelson}\nC19a = 1 - δ Pisces {Frank}\n:trace C19 C19a"],
    in_ascii: ["--ascii", "-e", ":trace δ σ1 {1, 2} (1 - δ σ1 {2})"],
    a_window: ["-e", ":trace Distinct(a, b, c), from = 3, steps = 2"],
    one_factor_at_a_time: ["-e", ":expand Distinct(a, b, c)"],
    what_was_absorbed: ["-e", ":simplify δ a {1} δ b {2} (1 - δ a b)"],
    a_sum_term_by_term: ["-e", ":trace SumOver(1 - δ a b)"],
    a_sum_by_contraction: ["-e", ":trace SumOver(Distinct(a, b, c)), method = contract"],
    a_sum_by_subsets: ["-e", ":trace SumOver(Distinct(a, b, c)), method = subsets"],
    a_sum_in_full_detail: ["-e", ":trace SumOver(1 - δ a b), detail = full"],
    one_rule_at_several_places: ["-e", ":trace (δ a {1} + δ a {2})^2"],
    the_house: ["-e", ":trace Chromatic(a-b-c-e-a, a-r-b)"],
    the_house_from_its_roof: ["-e", "House = Graph(a-b-c-e-a, a-r-b)\n:trace Chromatic(House), edge = a-r"],
    the_house_in_three_colours: ["-e", ":trace SumOver(Graph(a-b-c-e-a, a-r-b), 3), method = contract"],
    a_map_by_sight: ["-e", ":trace Chromatic(w-n-q-e-v-u-w, u-n, u-q, u-e, t)"],
    three_houses_and_three_wells: ["-e", ":trace Chromatic(Bipartite(3, 3))"],
    without_short_cuts: ["-e", ":trace Chromatic(Bipartite(2, 3)), without = {cycle, add}"],
    a_ring: ["-e", ":trace Chromatic(Cycle(6))"],
    few_missing_edges: ["-e", ":trace Chromatic(a-b-c-e-f-g-a-c-f-a, b-e-g-b)"],
    separate_parts: ["-e", ":trace Chromatic(a-b-c-a, e-f-g-h-e, z)"],
    a_graph_with_one_colour_given: ["-e", ":trace SumOver(Graph(a-b-c-e-a) δ a {1}), method = contract"],
    derangements: ["-e", ":trace SumOver(Distinct(a, b, c) (1 - δ a {1}) (1 - δ b {2}) (1 - δ c {3}), 3), method = subsets"],
    surjections: ["-e", "Values 3;
        M1 = (1 - δ a {1}) (1 - δ b {1}) (1 - δ c {1}) (1 - δ e {1})
        M2 = (1 - δ a {2}) (1 - δ b {2}) (1 - δ c {2}) (1 - δ e {2})
        M3 = (1 - δ a {3}) (1 - δ b {3}) (1 - δ c {3}) (1 - δ e {3})
        :trace SumOver((1 - M1) (1 - M2) (1 - M3)), method = subsets"],
    surjections_written_with_or: ["-e", ":trace SumOver(Product(j in 1..3: Or(i in 1..4: δ f[i] {j})), 3), method = subsets"],
    long_events_get_letters: ["-e", ":trace Count(Product(p in [2, 3, 5]: Mod(n, p) != 0), 100), method = subsets"],
    a_union: ["-e", ":trace SumOver(Distinct(a, b, c) Or(a == 1, b == 2, c == 3), 3), method = subsets"],
    a_sum_over_a_range: ["-e", ":trace 3! Sum(j in 0..3: (-1)^j / j!)"],
    a_recursion: ["-e", "D(n) = If(n < 2, 1 - n, (n - 1) (D(n - 1) + D(n - 2)))\n:trace D(5)"],
    a_count_within_a_line: ["-e", ":trace Count(a != b, 3) / 3^2"],
    subsets_of_edges: ["-e", ":trace Chromatic(a-b-c-a, c-e), method = subsets"],
    a_power_factor_by_factor: ["-e", ":expand (δ a b + δ b c)^3"],
    a_colour_that_is_ruled_out: ["-e", ":trace SumOver(Distinct(a, b, 1), 3), method = contract"],
    a_ladder_keeps_its_coefficient_outside: ["-e", ":trace Chromatic(Grid(2, 4))"],
    surjections_for_every_k: ["-e", ":trace SumOver(Product(j in 1..3: Or(i in 1..4: δ f[i] {j}))), method = subsets"],
    fractions_in_k: ["-e", ":trace 1/k + 1/(k - 1)\n:trace 1/(k^2 - 1) - 1/(k + 1)\n:trace (1/k) / ((k + 1)/(k^2 - k))"],
    binomials_in_k: ["-e", ":trace Binomial(k, 2) + Binomial(k, 3)"],
    equal_terms_cancel_first: ["-e", ":trace Chromatic(Path(4)) - Chromatic(Cycle(4))\n:trace Sum(i in 1..3: 1/i - 1/(i + 1))\n:trace Chromatic(Cycle(4)) - Chromatic(Path(4))"],
    a_quotient_stays_factored: ["-e", ":trace Chromatic(Cycle(4)) / Chromatic(Path(4))\n:trace Product(i in 2..4: i / (i + 1))"],
    a_denominator_that_leads_with_a_minus: ["-e", ":trace 1/(1 - k) + 1/k"],
    a_sum_shows_the_choices_in_each_term: ["-e", ":trace SumOver(δ x {1, 2, 3} (1 - δ x y) δ y {3, 4}, 5)"],
    a_power_as_the_unknown: ["-e", ":trace Factor(k^4 - 5 k^2 + 4)\n:trace Factor(k^6 - 9 k^3 + 8)"],
    powers_of_fractions_and_short_products: ["-e", ":trace Binomial(k, 2)^2\n:trace Sum(i in 0..3: k^i) (k - 1)"],
    a_search: ["-e", "Values 3\nP = Distinct(a, b, c) δ c {1}\n:trace Solve(P)"],
}

#[test]
fn every_line_reads_back_whatever_the_vertices_are_called() {
    for (names, sum, wanted) in [
        (
            "Seat = s7",
            "Chromatic(Seat-d-k-`St. John's`-Seat-3-d, `ans`-delta-3)",
            "k (k - 1)^3 (k - 2) (k^2 - 3 k + 3)",
        ),
        ("Chromatic = 1; Graph = 2", "SumOver(Wheel(5), 4), method = contract", "72"),
    ] {
        let derivation = record(&format!("{names}\n:trace {sum}"));
        for step in derivation["steps"].as_array().unwrap() {
            let line = step["expr"].as_str().unwrap();
            assert_eq!(record(&format!("{names}\nEqual({line}, {wanted})"))["text"], "1", "{line}");
        }
    }
}

#[test]
fn every_line_of_a_derivation_by_parts_has_the_value() {
    let names =
        "N = 4; F(n) = If(n < 2, n, F(n - 1) + F(n - 2)); Twice(n) = Sum(i in 1..2: n); Fall(n) = n(n - 1)";
    for (input, wanted) in [
        ("Chromatic(Path(4)) - Chromatic(Cycle(3))", "k (k - 1) ((k - 1)^2 - (k - 2))"),
        ("Sum(j in 0..4: (-1)^j Binomial(4, j) (4 - j)!)", "9"),
        ("Product(i in 1..N: 1 - 1 / (i + 1))", "1/5"),
        ("Sum(i in 1..3: Sum(i in 1..i: Twice(i)))", "20"),
        ("Sum((a, b) in Edges(Path(3)): Count(a != b, 3))", "12"),
        ("(1/2) / (-3/4) - 4/6 + 0.5", "-5/6"),
        ("F(10) + Fall(N)", "67"),
        ("At(Chromatic(a-b-c-a), -1)", "-6"),
        ("Binomial(10, 3)", "120"),
        ("Binomial(k, 2) N", "2 k (k - 1)"),
        ("Count(δ a {1} + δ b {1}, 3)", "5"),
        ("Count(Or(δ a b, δ b c, 2 δ a c), 3), method = subsets, detail = full", "21"),
        ("Count(Or(a < b, b != c) Or(a == 1, c == 2), 2), method = subsets", "4"),
    ] {
        let derivation = record(&format!("{names}\n:trace {input}"));
        let steps = derivation["steps"].as_array().unwrap();
        assert!(steps.len() > 1, "{input}");
        for line in steps.iter().map(|step| step["expr"].as_str().unwrap()) {
            assert_eq!(record(&format!("{names}\nEqual({line}, {wanted})"))["text"], "1", "{input}: {line}");
        }
    }
}

#[test]
fn the_last_result_is_the_sum_whatever_the_method() {
    for method in ["expand", "contract", "subsets"] {
        assert_eq!(
            record(&format!(":trace Chromatic(a-b-c-a), method = {method}\n_"))["text"],
            "k^3 - 3 k^2 + 2 k"
        );
    }
}

#[test]
fn a_step_holds_its_single_applications() {
    let step = &record(":expand (1 - δ a b) (1 - δ b c)")["steps"][0];
    let substeps = step["substeps"].as_array().unwrap();
    assert_eq!(Vec::from_iter(substeps.iter().map(|step| &step["rule"])), ["distribute", "merge"]);
    assert_eq!(substeps[1]["expr"], step["expr"]);
}

#[test]
fn tables_and_substeps_are_saved_and_exported() {
    let folder = Folder::new();
    let script = ":trace Chromatic(a-b-c-a), method = subsets\n:expand Distinct(a, b, c)\n:save s.ekds\n:export first.html";
    folder.output(&["-e", script], "");
    folder.output(&["--replay", "s.ekds"], "");
    folder.output(&["-e", ":load s.ekds\n:export s.html\n:export s.md\n:export s.tex"], "");
    for file in ["first.html", "s.html", "s.md", "s.tex"] {
        assert!(folder.read(file).contains("each gives"), "{file}");
    }
}

#[test]
fn slips_in_walks_and_methods_name_the_mend() {
    let slips = [
        "Graph(a--b)",
        "Graph(a->b)",
        "Graph(a b c)",
        "Graph(a-(b-c))",
        "Chromatic(ab, bc, ca)",
        "Chromatic(a-b-b)",
        "Chromatic(House)",
        "Chromatic(a-b-c-a, 3)",
        "G = Cycle(3); Chromatic(G, 3)",
        "Values Ada, Ben; Chromatic(Ada-Ben)",
        ":trace Chromatic(a-b-c), edge = a-z",
        ":trace Chromatic(a-b-c), without = {cycles}",
        ":trace Chromatic(a-b-c), edge = a-b-c",
        ":trace Chromatic(a-b-c), edge = a-b, method = subsets",
        ":trace SumOver(δ a b), method = subsets",
        ":trace SumOver(1 - δ a {1}), method = contract",
    ];
    insta::assert_snapshot!(slips.map(|slip| Folder::new().run(&["-e", slip], "").err).concat());
}

#[test]
fn every_line_with_fractions_has_the_value_of_the_first() {
    let sides = ["1", "-2", "k", "(1 - k)", "(k^2 - 1)", "(2 k + 2)", "(k (k + 1))", "(k - 1)^2"];
    let fractions =
        Vec::from_iter((0..12).map(|i| format!("({} / {})", sides[i % 8], sides[(3 * i + i / 8 + 2) % 8])));
    let mut starts = Vec::new();
    for (i, first) in fractions.iter().enumerate() {
        for sign in ["+", "-", "*", "/"] {
            starts.push(format!("{first} {sign} {}", fractions[(5 * i + 1) % 12]));
        }
    }
    let traces = Vec::from_iter(starts.iter().map(|start| format!(":trace {start}")));
    let mut differences = Vec::new();
    for (start, derivation) in starts.iter().zip(common::outcomes(&traces.join("\n"))) {
        for step in derivation["steps"].as_array().unwrap() {
            assert_ne!(step["rule"], "evaluate", "{start}");
            differences.push(format!("({start}) - ({})", step["expr"].as_str().unwrap()));
        }
    }
    assert!(differences.len() > 3 * starts.len());
    for (difference, found) in differences.iter().zip(common::outcomes(&differences.join("\n"))) {
        assert_eq!(found["text"], "0", "{difference}");
    }
}

#[test]
fn parts_that_are_written_alike_keep_the_value_and_paste_into_verify() {
    let parts =
        ["k (k - 1)^2", "(k - 1)", "Chromatic(Path(3))", "Chromatic(Wheel(5))", "2 k^2", "(1 - k)", "3!"];
    let mut starts = Vec::new();
    for (i, first) in parts.iter().enumerate() {
        let [second, third] = [1, 3].map(|further| parts[(i + further) % parts.len()]);
        starts.push(format!("{first} - ({second} + {first}) + Binomial(k, 1) * {third}"));
        starts.push(format!("({first} + {second}) * {third} / ({second} * {third})"));
        starts.push(format!("-{first} / ({second}) - 2 ({third} / 2)"));
    }
    let folder = Folder::new();
    for start in starts {
        let trace = folder.output(&["-e", &format!(":trace {start}")], "");
        folder.write("steps.txt", &trace);
        let checked = folder.output(&["--json", "-e", ":verify \"steps.txt\""], "");
        let checked: serde_json::Value = serde_json::from_str(&checked).unwrap();
        assert_eq!(checked["holds"], true, "{trace}");
        assert_eq!(checked["links"].as_array().unwrap().len(), trace.matches("\n  = ").count(), "{trace}");
    }
}

#[test]
fn verify_names_the_last_steps_for_a_cycle_as_trace_does() {
    let derivation = record(":trace Chromatic(Cycle(5))");
    let steps = derivation["steps"].as_array().unwrap();
    let lines = Vec::from_iter(steps[steps.len() - 3..].iter().map(|step| step["expr"].as_str().unwrap()));
    let verdicts = shown(&["-e", &format!(":verify {}", lines.join(" = "))]);
    assert!(verdicts.contains("write in powers") && verdicts.contains("telescope"), "{verdicts}");
}

#[test]
fn a_marked_side_of_a_typeset_fraction_has_no_brackets() {
    let folder = Folder::new();
    folder.output(&["-e", ":trace (k + 1 + 1) / k\n:export steps.md, input = no"], "");
    assert!(!folder.read("steps.md").contains('('), "{}", folder.read("steps.md"));
}

#[test]
fn every_line_with_brackets_of_graphs_holds_and_verify_names_their_opening() {
    let folder = Folder::new();
    let trace = folder.output(&["-e", ":trace Chromatic(Grid(3, 3))"], "");
    folder.write("steps.txt", &trace);
    let verdicts = folder.output(&["-e", ":verify \"steps.txt\""], "");
    assert!(trace.contains("distribute") && verdicts.contains("distribute"), "{verdicts}");
    assert!(!verdicts.contains('✗'), "{verdicts}");
}
