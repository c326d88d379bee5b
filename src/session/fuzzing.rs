//! What the targets in `fuzz/` run. None of it may panic, whatever the bytes, and none writes a user's file.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::store::Blob;
use super::{Entry, Replay, Role, Script, Session};
use crate::budget::{Limits, Monitor, Progress, STACK_NEEDED};
use crate::document::Outcome;
use crate::lang::{Export, HandoutFormat, HandoutOptions, Scope};
use crate::render::{Screen, json};
use crate::syntax::Reader;

/// This clock moves on each time it is read, so that every run stops at the same place.
#[derive(Default)]
struct Ticking(AtomicU64);

impl Monitor for Ticking {
    fn now(&self) -> Duration {
        Duration::from_micros(self.0.fetch_add(100, Relaxed))
    }

    fn interrupted(&self) -> bool {
        false
    }

    fn memory_in_use(&self) -> usize {
        0
    }

    fn progress(&self, _: Duration, _: Option<Progress<'_>>) {}
}

fn limited(session: Session) -> Session {
    let limits = Limits { time: Some(Duration::from_millis(20)), memory: Some(100 << 20), threads: Some(1) };
    session.limited(limits, Arc::new(Ticking::default()))
}

fn render(outcome: &Outcome) {
    for screen in [Screen::PIPE, Screen { columns: 20, wraps_values: true, ascii: true, color: false }] {
        assert!(!screen.text(screen.lines(outcome)).contains(|c: char| c.is_control() && c != '\n'));
    }
    json(outcome);
}

fn replay(log: Vec<Entry>) {
    let replay = Replay::of(log, Path::new("f"), &limited(Session::default()), true);
    stacker::maybe_grow(STACK_NEEDED, 4 * STACK_NEEDED, || {
        replay.take(40).flat_map(|scene| scene.outcomes).for_each(|shown| render(&shown))
    });
}

fn entry(input: &str) -> Entry {
    Entry::new(input.into())
}

/// Fuzzes the lexer, the reader and the grammar, and whatever parses is run.
pub fn script(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let statements = |reader: &mut Reader| {
        std::iter::from_fn(|| reader.next(&crate::builtins::LIBRARY.with(&Scope::default())))
            .map(|clause| clause.tokens)
            .collect::<Vec<_>>()
    };
    let mut arriving = Reader::default();
    let mut found = Vec::new();
    for piece in text.split_inclusive([' ', '\r', '(', '.']) {
        arriving.push(piece);
        found.extend(statements(&mut arriving));
    }
    arriving.finish();
    found.extend(statements(&mut arriving));
    assert_eq!(found, statements(&mut Reader::whole(&text)), "a pipe reads otherwise than a file");
    replay(text.split("\n\n").map(entry).collect());
}

/// Fuzzes the session reader, and all that is done with what it returns.
pub fn session(bytes: &[u8]) {
    let Ok((session, _)) = limited(Session::default()).read_bytes(bytes.into(), Path::new("f")) else {
        return;
    };
    for outcomes in session.log().iter().flat_map(|entry| entry.outcomes(&session.budget())) {
        outcomes.iter().for_each(render);
    }
    export(&session);
    // Entries that only carry their effects leave the file's own definitions in force.
    let mut probing: Vec<Entry> =
        session.log().iter().map(|entry| Entry { role: Role::Load, ..entry.clone() }).collect();
    probing.extend(
        session.scope().names().take(5).map(|name| entry(&format!(":show `{name}`; :solve `{name}`, 3"))),
    );
    replay(probing);
    replay(session.log.into_entries());
}

/// Fuzzes the graph readers. The first byte picks the format.
pub fn graph(bytes: &[u8]) {
    let Some((first, content)) = bytes.split_first() else { return };
    let extensions =
        ["txt", "csv", "tsv", "col", "g6", "s6", "dot", "gr", "lst", "mat", "mtx", "gml", "graphml"];
    let name = format!("g.{}", extensions[usize::from(first & 0x0f) % extensions.len()]);
    let choice = if first & 0x80 == 0 { "" } else { ", 2" };
    replay(vec![Entry {
        files: vec![(name.as_str().into(), Blob::new(content.into()))],
        ..entry(&format!("G = Graph(\"{name}\"{choice})"))
    }]);
}

/// Fuzzes the readers of written working and of paper notation. The first byte picks the format.
pub fn working(bytes: &[u8]) {
    let Some((first, content)) = bytes.split_first() else { return };
    let extensions = ["txt", "tex", "md"];
    let name = format!("work.{}", extensions[usize::from(*first) % extensions.len()]);
    replay(vec![
        entry("Symbols x; G = Cycle(4); P = k (k - 1)"),
        Entry {
            files: vec![(name.as_str().into(), Blob::new(content.into()))],
            ..entry(&format!(":verify \"{name}\""))
        },
    ]);
}

/// Fuzzes the reader of notes, and each format that a note is written in.
pub fn note(bytes: &[u8]) {
    let lines = String::from_utf8_lossy(bytes);
    let script: String = lines.lines().map(|line| format!(":note {line}\n")).collect();
    let mut session = limited(Session::default());
    let mut shown = Vec::new();
    session.run(&mut Script::text(&script).keeping_going(true), &mut shown);
    shown.iter().for_each(render);
    export(&session);
}

fn export(session: &Session) {
    let options = HandoutOptions { input: true, answers: true };
    let formats = [HandoutFormat::Html, HandoutFormat::Latex, HandoutFormat::Markdown];
    let handouts = formats.map(|format| Export::Handout(format, options));
    stacker::maybe_grow(STACK_NEEDED, 4 * STACK_NEEDED, || {
        for export in [Export::Script, Export::Jupyter].iter().chain(&handouts) {
            let _ = session.exported(export, &session.budget());
        }
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::algebra::testing::seeded;

    /// Makes programs that are nearly always well formed, which random bytes seldom are.
    fn programs() -> impl Strategy<Value = String> {
        let leaves = [
            "0", "1", "3", "k", "i", "p", "a", "σ2", "x[i]", "x[1,2]", "G", "S", "δ a p", "1..2", "{1, i}",
            "{a, p}", "_",
        ];
        let shapes = [
            "@ + @",
            "@ - @",
            "(@) (@)",
            "(@) / (@)",
            "(@)^(@)",
            "(@)!",
            "(@ == @)",
            "(@ < @ <= @)",
            "x[@]",
            "δ(@, @)",
            "{@, @}",
            "F(@)",
            "H(@, @)",
            "If(@, @, @)",
            "Mod(@, @)",
            "Abs(@)",
            "Sum(i in @: @)",
            "Product(i in 1..2, @: @)",
            "Or(p in @: @)",
            "Distinct(i in @: @)",
            "Graph(i in @: @ - @)",
            "Sum((i, p) in Edges(@): @)",
            "Vertices(@)",
            "Count(@, @)",
            "Table(i in @: @)",
        ];
        prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(4, 24, 3, move |part| {
            (prop::sample::select(shapes.to_vec()), [part.clone(), part.clone(), part]).prop_map(
                |(shape, parts)| {
                    parts.iter().fold(shape.to_owned(), |text, part| text.replacen('@', part, 1))
                },
            )
        })
    }

    proptest! {
        #![proptest_config(seeded(300))]
        #[test]
        fn programs_never_panic(f in programs(), h in programs(), shown in programs()) {
            let script = format!("G = Cycle(3); S = {{1, 2}}; 2\n\nF(p) = {f}\n\nH(i, p) = {h}\n\nP = {shown}\n\nP\n\nH(1, a)\n\n{shown}");
            super::script(script.as_bytes());
        }
    }

    #[test]
    fn seeds_and_past_findings_pass() {
        let targets = [
            ("script", super::script as fn(&[u8])),
            ("session", super::session),
            ("graph", super::graph),
            ("working", super::working),
            ("note", super::note),
        ];
        for (name, target) in targets {
            let folder = format!("{}/tests/fuzzed/{name}", env!("CARGO_MANIFEST_DIR"));
            std::fs::read_dir(folder)
                .unwrap()
                .for_each(|file| target(&std::fs::read(file.unwrap().path()).unwrap()));
        }
    }
}
