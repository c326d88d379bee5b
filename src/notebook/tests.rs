use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Event, Notebook};
use crate::budget::Monitor;

struct StoppedClock;

impl Monitor for StoppedClock {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

/// What a page keeps of a notebook.
#[derive(Default)]
struct Page {
    saved: Vec<u8>,
    events: Vec<Value>,
}

impl Page {
    fn open(&self) -> Notebook {
        Notebook::open(self.saved.clone(), "f.ekds", Arc::new(StoppedClock)).unwrap()
    }

    fn hear(&mut self, event: Event) {
        if let Event::End { starts_file, saved, .. } = &event {
            self.saved.truncate(if *starts_file { 0 } else { usize::MAX });
            self.saved.extend(saved);
        }
        self.events.push(serde_json::to_value(event).unwrap());
    }

    /// Each input is run by a new engine, as after Stop.
    fn enter(&mut self, text: &str) {
        self.open().enter(text, &mut |event| self.hear(event));
    }

    fn all(&self, kind: &str, field: &str) -> Vec<Value> {
        self.events.iter().filter(|event| event["type"] == kind).map(|event| event[field].clone()).collect()
    }
}

#[test]
fn what_the_cells_save_is_a_session_even_after_damage() {
    let mut page = Page::default();
    page.enter("A = 6; Oops; B = A + 1");
    page.saved.extend(b"half a frame");
    page.enter("C = A B");
    assert_eq!(page.all("end", "statements"), [1, 1, 2, 3]);
    assert_eq!(crate::Session::from_bytes(&page.saved).unwrap().run("Expand(C)")[0].to_string(), "42");
}

#[test]
fn a_script_that_runs_another_gives_a_cell_for_each_statement() {
    let mut page = Page::default();
    let mut notebook = page.open();
    notebook.add_file("in/a.ekd", b"// Six.\nA = 6\n:export ../b.md".into());
    notebook.enter(":run ./in/a.ekd", &mut |event| page.hear(event));
    assert_eq!(page.all("begin", "preamble"), ["", "Six.", ""]);
    assert_eq!(
        (page.all("definition", "name"), page.all("file", "name")),
        (vec![json!("A")], vec![json!("b.md")])
    );
    assert_eq!(page.all("end", "statements").len(), 3);
}

#[test]
fn an_endless_listing_stops_and_the_script_goes_on() {
    let mut page = Page::default();
    page.enter("Iterate(Path(40), 3); 6 * 7");
    let texts = page.all("output", "text");
    assert!(texts[texts.len() - 2].as_str().unwrap().contains("Stopped after 5000"));
    assert_eq!(texts.last().unwrap(), "42");
}

#[test]
fn an_aside_sees_the_names_as_they_were_and_changes_nothing() {
    let mut page = Page::default();
    page.enter("A = 1; A = 2");
    let mut notebook = page.open();
    notebook.set_aside(1);
    assert_eq!(notebook.aside("B = 3; A")[0].text, "1");
    assert_eq!(notebook.download(":export a.ekd", false).unwrap(), b"A = 1\nA = 2\n");
    assert_eq!((notebook.unused_name("A"), notebook.unused_name("B")), ("A2".into(), "B".into()));
}

#[test]
fn a_puzzle_comes_with_a_grid_whose_items_can_be_typed() {
    let mut page = Page::default();
    page.enter("Values 2; R = Distinct(`St. John`, σ2); C = δ σ2 {1}; P = R C");
    let puzzles = page.all("definition", "puzzle");
    assert!(puzzles[0].is_null() && puzzles[1].is_null());
    let written =
        |items: &Value| Vec::from_iter(items.as_array().unwrap().iter().map(|item| item["written"].clone()));
    assert_eq!(written(&puzzles[2]["columns"][0]), ["`St. John`", "σ2"]);
    assert_eq!(written(&puzzles[2]["bands"][0][0]), ["{1}", "{2}"]);
}
