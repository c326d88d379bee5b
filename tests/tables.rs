//! Tables and plots as files of their own, and tables of graphs that come through a pipe.

mod common;

use common::{Folder, refusal};

fn exported(file: &str, subject: &str) -> String {
    let folder = Folder::new();
    folder.output(&["-e", &format!(":export {file}, {subject}")], "");
    folder.read(file)
}

fn records(subject: &str) -> Vec<Vec<String>> {
    let text = exported("table.csv", subject);
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn a_table_is_csv_with_a_row_for_each_combination() {
    assert_eq!(
        exported("t.csv", "Table(n in 1..2: n^2, 1 - n)"),
        "\"n\",\"n^2\",\"1 - n\"\r\n1,1,0\r\n2,4,-1\r\n"
    );
    let long = records("Table(n in 1..2500: -n)");
    assert_eq!(long.len(), 2501);
    assert_eq!(long[2500], ["2500", "-2500"]);
    assert_eq!(records("Table(n in 1..0: n)"), [["n", "n"]]);
    assert_eq!(
        records("Group(n in 1..5: Mod(n, 2))"),
        [["Mod(n, 2)", "how many", "first n"], ["0", "2", "2"], ["1", "3", "1"]]
    );
    assert_eq!(records("Roots(k^2 + 1)")[1..], [["0", "1.000000000", "1"], ["0", "-1.000000000", "1"]]);
}

#[test]
fn no_cell_is_a_formula_to_a_spreadsheet() {
    let rows = records(r#"Table(x in ["=1+1", "-5", "@a, b", -5, -1/2, -k + 1, [1, 2]]: -1)"#);
    let cells = Vec::from_iter(rows.iter().map(|row| &row[0]));
    assert_eq!(cells, ["x", "'=1+1", "'-5", "'@a, b", "-5", "-1/2", "(-k + 1)", "[1, 2]"]);
    assert_eq!(rows[0][1], "'-1");
    assert!(exported("t.csv", "Table(n in 1..1: σ1)").starts_with('\u{feff}'));
}

#[test]
fn a_table_or_a_plot_is_a_file_for_a_paper() {
    let table = r#"Table(n in 1..2: (k - 1)^n / 2, "[50%]")"#;
    insta::assert_snapshot!([exported("t.tex", table), exported("t.md", table)].concat());
    let plot = exported("roots.svg", "Roots(k^5 - 1)");
    assert!(plot.starts_with("<svg") && plot.contains("xmlns=\"http://www.w3.org/2000/svg\""));
    assert_eq!(plot.matches("<circle").count(), 5);
}

#[test]
fn what_does_not_fit_its_file_is_refused() {
    for (arguments, wanted) in [
        ("t.svg, Table(n in 1..2: n)", "ends in .csv, .md or .tex"),
        ("t.html, Roots(k)", "as a plot to .svg"),
        ("t.svg, Roots(5)", "there is no plot"),
        ("t.csv", "a call of `Table`"),
        ("t.csv, Cycle(3)", "a call of `Table`"),
        ("t.md, 1 + 1", "a call of `Table`"),
        ("t.csv, Table(n in 1..2: n), 3", "exported alone"),
        ("t.tex, Table(n in 1..2: n), input = no", "exported alone"),
    ] {
        let error = refusal(&format!(":export {arguments}"));
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_table_that_fails_writes_and_shows_nothing() {
    let folder = Folder::new();
    let ran = folder.run(&["-e", ":export t.csv, Table(n in 1..3: 1 / (3 - n))"], "");
    assert_eq!((ran.code, ran.out.as_str()), (1, ""));
    assert!(!folder.path("t.csv").exists());
}

#[cfg(target_os = "linux")]
mod piped {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    use super::Folder;

    const PIPE: &str = r#"Graphs("/dev/stdin", "g6")"#;

    #[test]
    fn the_first_row_comes_while_the_pipe_is_open() {
        // The second graph has no row, so no later row can bring the first out.
        let table = format!("Table(G in {PIPE}, Length(Edges(G)) > 0: Count(G, 3))");
        for format in [&[][..], &["--json"]] {
            let folder = Folder::new();
            let mut command = folder.command(&[format, &["-e", &table]].concat());
            let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let mut producer = child.stdin.take().unwrap();
            let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
            producer.write_all(b"Bw\nB?\nB").unwrap();
            assert!(lines.by_ref().find(|line| line.contains("Bw")).unwrap().contains('6'));
            producer.write_all(b"W").unwrap();
            drop(producer);
            assert!(lines.last().unwrap().contains("12"));
            assert!(child.wait().unwrap().success());
        }
    }

    #[test]
    fn a_bad_line_is_an_error_with_its_number_after_the_rows_before_it() {
        let table = format!("Table(G in {PIPE}: Count(G, 3))");
        let ran = Folder::new().run(&["-e", &table], "Bw\r\n\r\nBW\r\nB w\r\nB?\r\n");
        assert_eq!((ran.code, ran.out.lines().count()), (1, 3));
        assert!(ran.err.contains("/dev/stdin:4") || ran.err.contains("line 4"), "{}", ran.err);
    }

    #[test]
    fn a_short_pipe_can_be_read_twice_and_its_session_replays() {
        let folder = Folder::new();
        let pairs = format!("Sum(G in {PIPE}, H in {PIPE}: Isomorphic(G, H))");
        assert_eq!(folder.output(&["--session", "s.ekds", "-e", &pairs], "Bw\nBW\nBg\n"), "5\n");
        folder.output(&["--replay", "s.ekds"], "");
    }

    #[test]
    fn a_pipe_may_be_larger_than_the_memory_but_is_then_read_only_once() {
        let input = format!("Bw{}\n", " ".repeat(50_000)).repeat(400);
        let count = format!("Sum(G in {PIPE}: 1)");
        assert_eq!(Folder::new().output(&["--memory", "16", "-e", &count], &input), "400\n");
        let twice = Folder::new().run(&["-e", &format!("{count} + {count}")], &input);
        assert!(twice.err.contains("read already"), "{}", twice.err);
    }
}
