//! A graph keeps the places that its author gave it, in every drawing.

mod common;

use common::{Folder, refusal, value};

/// No layout of ekd's own would cross two edges of a ring.
const BOW: &str = "G = Drawn(Graph(a-b-c-e-a), [a, 9, 2], [b, 0, 8], [c, 7, 6], [e, 3, 0])\n";
const FROM_THE_LEFT: &str = "beca";
const FROM_THE_TOP: &str = "bcae";

/// Returns the labels of each drawing in a page, each with its x and y.
fn drawings(page: &str) -> Vec<Vec<(String, [f64; 2])>> {
    let label = |text: &str| {
        let number =
            |name: &str| text.split(name).nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
        (text.split(['>', '<']).nth(1).unwrap().to_owned(), [number(" x=\""), number(" y=\"")])
    };
    let drawing = |svg: &str| svg.split("</svg>").next().unwrap().split("<text").skip(1).map(label).collect();
    page.split("<svg").skip(1).map(drawing).collect()
}

fn order(drawing: &[(String, [f64; 2])], axis: usize) -> String {
    let mut labels = drawing.to_vec();
    labels.sort_by(|a, b| a.1[axis].total_cmp(&b.1[axis]));
    labels.into_iter().map(|(name, _)| name).collect()
}

/// Asserts that the page has so many drawings at least, and that each has its vertices in the order of the bow.
#[track_caller]
fn assert_bows(page: &str, least: usize) {
    let drawings = drawings(page);
    assert!(drawings.len() >= least, "{} drawings", drawings.len());
    for drawing in drawings {
        for (axis, all) in [FROM_THE_LEFT, FROM_THE_TOP].into_iter().enumerate() {
            let found = order(&drawing, axis);
            assert_eq!(found, all.replace(|name| !found.contains(name), ""));
        }
    }
}

fn exported(script: &str, file: &str) -> String {
    let folder = Folder::new();
    folder.output(&["-e", script], "");
    folder.read(file)
}

#[test]
fn pictures_and_derivations_use_the_places() {
    assert_bows(&exported(&format!("{BOW}:trace Chromatic(G)\n:export G.html"), "G.html"), 8);
    assert_bows(&exported(&format!("{BOW}:trace 2 Chromatic(G)\n:export G.html"), "G.html"), 8);
    for graph in [
        "G",
        "Delete(G, a)",
        "Contract(G, a, b)",
        "Complement(G)",
        "Components(G)[1]",
        "Simple(G (1 - δ a c))",
    ] {
        assert_bows(&exported(&format!("{BOW}:export G.svg, {graph}"), "G.svg"), 1);
    }
}

#[test]
fn latex_draws_the_places_and_a_handout_does_not_list_them() {
    let page = exported(&format!("{BOW}:export G.tex, input = no"), "G.tex");
    let node = |line: &str| {
        let (place, name) = line.split_once(" at (")?.1.split_once(") {")?;
        let (x, y) = place.split_once(',')?;
        Some((name[..1].to_owned(), [x.parse().ok()?, y.parse().ok()?]))
    };
    let drawing = Vec::from_iter(page.lines().filter_map(node));
    assert_eq!([order(&drawing, 0), order(&drawing, 1)], [FROM_THE_LEFT, FROM_THE_TOP]);
    assert!(!page.contains("Drawn"));
}

#[test]
fn two_graphs_in_one_line_each_keep_their_own_places() {
    let script = "G = Drawn(Graph(a-b-c), [a, 0, 0], [b, 1, 0], [c, 2, 0])
        H = Drawn(G, [a, 3, 0])
        :trace Chromatic(G) + Chromatic(H)
        :export G.html";
    let mut orders =
        Vec::from_iter(drawings(&exported(script, "G.html")).iter().map(|drawing| order(drawing, 0)));
    orders.dedup();
    assert_eq!(orders, ["abc", "bca", "abc", "bca"]);
}

#[test]
fn a_session_and_its_script_keep_the_places() {
    let folder = Folder::new();
    folder.output(&["--session", "G.ekds", "-e", &format!("{BOW}:trace Chromatic(G)")], "");
    folder.output(&["--session", "G.ekds", "-e", ":trace Chromatic(Delete(G, a, b))\n:export G.html"], "");
    assert_bows(&folder.read("G.html"), 9);
    folder.output(&["-e", ":load G.ekds\n:export G.ekd"], "");
    folder.output(&["G.ekd", "-e", ":export G.svg, G"], "");
    assert_bows(&folder.read("G.svg"), 1);
}

#[test]
fn an_edge_goes_around_a_vertex_that_is_in_its_way() {
    let row = "Drawn(Cycle(3), List(i in 1..3: [i, i, 0]))";
    let picture = exported(&format!(":export G.svg, {row}"), "G.svg");
    assert_eq!(picture.lines().find(|line| line.contains("edges")).unwrap().matches('Q').count(), 1);
}

#[test]
fn nothing_but_drawings_depends_on_places() {
    let plain = "G = Graph(a-b-c-e-a)\n";
    for statement in
        ["G", "Chromatic(G)", "Edges(G)", ":trace Chromatic(G)", "Group(H in [G, Graph(a-b-c-e-a)]: H)"]
    {
        assert_eq!(
            common::shown(&format!("{BOW}{statement}")),
            common::shown(&format!("{plain}{statement}"))
        );
    }
    assert_eq!(value(&format!("{BOW}Equal(G, Graph(a-b-c-e-a))")), "1");
    assert_eq!(value(&format!("{BOW}Position([Graph(a-b-c-e-a)], G)")), "1");
}

#[test]
fn each_vertex_needs_one_place_of_its_own() {
    for (places, wanted) in [
        ("[a, 0, 0]", "`b` has no place"),
        ("[a, 0, 0], [b, 0, 0]", "`a` and `b` are in the same place"),
        ("[a, 0, 0], [a, 1, 0]", "`a` has a place already"),
        ("[a, 0, 0], [c, 1, 0]", "has no vertex `c`"),
        ("[a, 0, 0], [b, 0.5, 0]", "a whole number"),
        ("[a, 0, 0], [b, 10^10, 0]", "a whole number"),
        ("[a, 0, 0], [b, 1]", "a place belongs here"),
        ("a, 0, 0", "a place belongs here"),
    ] {
        let error = refusal(&format!("Drawn(Graph(a-b), {places})"));
        assert!(error.contains(wanted), "{error}");
    }
}
