//! Sessions of earlier releases, with statements that are now refused or read otherwise.

mod common;

use common::{Folder, in_repository};

/// What release 0.2 gave for each of these, after `slips.ekd`.
const PROBE: &str =
    "\nPrint Value, Half, Last, Six, Count(Joined, 3), Count(Lone, 2), Count(G), Count(Pets One)";
const PROBED: &str = "2 k^2 + 2 18 42 6 3 2 18 2";

fn with_slips() -> Folder {
    let folder = Folder::new();
    folder.write("old.ekds", std::fs::read(in_repository("tests/formats/slips.ekds")).unwrap());
    folder
}

#[test]
fn a_replay_names_what_is_refused_or_corrected() {
    let folder = with_slips();
    let replayed = folder.output(&["--replay", "old.ekds"], "");
    let lines = replayed.lines().filter(|line| line.starts_with("ekd> ") || line.contains("as recorded"));
    let remarks: Vec<_> = lines
        .map(|line| line.split(['.', ':']).nth(1).filter(|_| !line.starts_with("ekd>")).unwrap_or(line))
        .collect();
    insta::assert_snapshot!(remarks.join("\n"));
    assert!(
        replayed.contains("results were not checked") && !replayed.contains("Every result"),
        "{replayed}"
    );
    assert!(replayed.contains("ekd> P(3)\n3 k^2 + 3\n"), "{replayed}");

    folder.output(&[], ":load old.ekds\nLast + 1\n:save new.ekds");
    folder.output(&["--replay", "new.ekds"], "");
}

#[test]
fn the_names_are_as_recorded_however_the_session_is_opened() {
    let folder = with_slips();
    let exports =
        |name: &str| format!("\n:export {name}.ekd\n:export {name}.html\n:export {name}.md, answers = no");
    let loaded = folder.run(&[], &format!(":load old.ekds{}{PROBE}", exports("loaded")));
    let continued = folder.run(&["--session", "old.ekds"], &format!("{}{PROBE}", exports("continued")));
    for (name, ran) in [("loaded", loaded), ("continued", continued)] {
        assert_eq!(ran.out.lines().last(), Some(PROBED), "{}", ran.err);
        let script = folder.read(&format!("{name}.ekd"));
        assert_eq!(Folder::new().output(&[], &format!("{script}{PROBE}")).lines().last(), Some(PROBED));
        for text in [script, folder.read(&format!("{name}.md"))] {
            assert!(
                !["zebedee", "Zebedee", "987", "Private"].iter().any(|word| text.contains(word)),
                "{text}"
            );
        }
        assert!(!folder.read(&format!("{name}.html")).contains("Private"));
    }
}

#[test]
fn a_script_of_version_1_or_2_rebuilds_its_session() {
    for version in ["v1", "v2"] {
        let folder = Folder::new();
        folder.write(
            "old.ekds",
            std::fs::read(in_repository(&format!("tests/formats/{version}.ekds"))).unwrap(),
        );
        let ran = folder.run(&["--session", "old.ekds"], ":export old.ekd\n:list");
        assert_eq!(ran.err, "");
        assert!(folder.output(&["old.ekd", "-e", ":list"], "").ends_with(&ran.out));
    }
}

#[test]
fn a_limit_that_is_reached_is_no_refusal() {
    let ran = with_slips().run(&["--timeout", "0.000001", "--replay", "old.ekds"], "");
    assert!(ran.code == 1 && ran.err.contains("time limit"), "{}", ran.err);
}
