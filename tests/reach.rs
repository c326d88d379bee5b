//! Easy questions of a size at which a careless method would never end, each held against a formula.

mod common;

use common::{Folder, shown};

fn assert_holds(claims: &[&str]) {
    for claim in claims {
        assert_eq!(shown(claim).trim(), "1", "{claim}");
    }
}

#[test]
fn long_lists_of_conditions() {
    assert_holds(&[
        "Count(ExactlyOne(i in 1..2000: δ σ[i] {1}), 3) == 2000 * 2^1999",
        "SumOver(Sum(i in 1..3000: δ σ[i] σ[i + 1]), k) == 3000 k^3000",
        "Count(Product(i in 1..5000: 1 - δ a {2 i}) δ a {1..9000}, 10000) == 4500",
        "Equal(SumOver(Path(2000)), k (k - 1)^1999)",
    ]);
}

#[test]
fn differences_among_many_values() {
    assert_holds(&[
        "Count(NextTo(a, b), 20000) == 2 * 19999",
        // A middle value with both neighbours has 4 ways, and each end has 1.
        "Count(NextTo(a, b) NextTo(b, c), 10000) == 4 * 9998 + 2",
        "Count(Offset(b, a, 7) Apart(b, c, 5), 10000) == 9993 + 9988",
    ]);
}

#[test]
fn arithmetic_on_many_values() {
    // Only 30, 40, 50 and 20, 48, 52 and 24, 45, 51 are right triangles of this perimeter.
    assert_holds(&["Count((a + b + c == 120) (a^2 + b^2 == c^2) (a < b), 120) == 3"]);
    let listed = shown("Values 20000; :solutions (a + b == 20000) (a - b == 2)");
    assert!(listed.contains("10001") && listed.contains("9999"), "{listed}");
}

#[test]
fn sums_that_only_need_to_be_large_enough() {
    assert_holds(&[
        "Count(And(c in 1..9: Or(i in 1..25: δ x[i] {c})), 9) == Sum(j in 0..9: (-1)^j Binomial(9, j) (9 - j)^25)",
        "Count(Product(c in 1..6: Sum(i in 1..12: δ x[i] {c}) >= 2), 6) == 12! / 2^6",
    ]);
}

#[test]
fn spanning_trees() {
    // Cayley's formula, and OEIS A007341.
    assert_holds(&[
        "Tutte(Complete(40), 1, 1) == 40^38",
        "Tutte(Grid(6, 6), 1, 1) == 32565539635200",
        "Tutte(Union(Cycle(2000), Cycle(3)), 1, 1) == 6000",
    ]);
}

#[test]
fn many_factors_are_taken_out_at_once() {
    assert_holds(&["Equal(Without(Complete(150), Complete(149)), Graph(i in 1..149: i-150))"]);
}

#[test]
fn dense_graphs() {
    assert_holds(&[
        // A colour class is one vertex, or two that are neighbours on the path.
        "Chromatic(Complement(Path(70))) == Sum(j in 0..35: Binomial(70 - j, j) Falling(k, 70 - j))",
        "B = Bipartite(18, 18)\nChromatic(Delete(B, σ1, σ19)) == Chromatic(B) + Chromatic(Contract(B, σ1, σ19))",
    ]);
}

#[test]
fn a_heavy_weight_is_linear() {
    assert_holds(&[
        "F(w) = SumOver(Distinct(σ1..σ14) Product(i in 1..14: 1 - δ σ[i] {i, i + 1}) (1 + w δ σ1 {5}), 20)\n\
                    F(10^30) == F(0) + 10^30 (F(1) - F(0))",
    ]);
}

#[test]
fn a_chain_that_needs_four_colours_has_a_clash() {
    // Hajós's construction on copies of K4 gives a sparse graph with no short proof by backtracking.
    let mut edges = vec![(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
    for n in (5..80).step_by(3) {
        let (a, b) = edges.remove(n * 7 % edges.len());
        edges.extend([(a, n + 1), (a, n + 2), (b, n), (n, n + 1), (n, n + 2), (n + 1, n + 2)]);
    }
    let graph = edges.iter().map(|(a, b)| format!("{a}-{b}")).collect::<Vec<_>>().join(", ");
    let solved = ekd::Session::new().run(&format!(":solve Graph({graph}), 3")).remove(0).to_json();
    let solved: serde_json::Value = serde_json::from_str(&solved).unwrap();
    assert_eq!(solved["solutions"].as_array().unwrap().len(), 0);
    let needed = solved["clash"][0].as_str().unwrap();
    assert_holds(&[&format!(
        "G = Graph({graph})\nAnd(Count(G, 3) == 0, Count(Without(G, {needed}), 3) > 0) == 1"
    )]);
}

#[test]
fn graphs_by_number_follow_a_file_that_changes() {
    let folder = Folder::new();
    folder.write("g.g6", ">>graph6<<Bw\r\n\r\nBg\r\nC~\r\n");
    let count = |i: usize| format!("Count(Graph(\"g.g6\", {i}), 4)\n");
    let script = [1, 2, 3, 1].map(count).concat() + ":export g.g6, Path(2)\n" + &count(1);
    assert_eq!(
        folder.output(&[], &script).lines().filter_map(|line| line.parse().ok()).collect::<Vec<u32>>(),
        [24, 36, 24, 24, 12]
    );
    assert!(folder.run(&[], &(count(1) + &count(2))).err.contains("holds 1 graph"));
}

#[test]
fn the_method_of_a_count_that_is_written_out_is_shown() {
    assert!(common::shown(":method Count(a b == c, 5000)").contains("substitution"));
}
