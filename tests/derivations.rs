//! Derivations as they appear on a screen of 80 columns.

use std::process::Command;

fn shown(arguments: &[&str]) -> String {
    let output =
        Command::new(env!("CARGO_BIN_EXE_ekd")).args(arguments).env_remove("COLUMNS").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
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
    a_search: ["-e", "Values 3\nP = Distinct(a, b, c) δ c {1}\n:trace Solve(P)"],
}
