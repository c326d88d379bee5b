use serde_json::{Value, json};

use crate::{Event, FrontEnd, Ruling, Session};

/// This is what a page keeps of a notebook.
#[derive(Default)]
struct Page {
    saved: Vec<u8>,
    events: Vec<Value>,
}

impl Page {
    fn open(&self) -> Session {
        let page = FrontEnd {
            keys: &[("Shift-Enter", "Starts a new line.")],
            keeps_going: true,
            edits: true,
            tutors: true,
        };
        Session::in_memory(self.saved.clone(), "f.ekds").unwrap().shown_in(page)
    }

    fn hear(&mut self, event: Event) {
        if let Event::End { saved, .. } | Event::Saved { saved, .. } | Event::Revised { saved, .. } = &event {
            self.saved.truncate(if saved.starts_file { 0 } else { usize::MAX });
            self.saved.extend(&saved.bytes);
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
    assert_eq!(Session::from_bytes(&page.saved).unwrap().run("Expand(C)")[0].to_string(), "42");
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
    page.enter("Iterate(Path(12), 3); 6 * 7");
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
    assert!(
        notebook.download(":export a.ekd", false).unwrap().starts_with(b"A = 1\nA = 2\n// Written by ekd.")
    );
    assert!(notebook.names().eq(["A"]));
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

#[test]
fn a_statement_that_says_too_much_shows_its_start_and_end_and_gives_the_whole_as_a_file() {
    let mut page = Page::default();
    let mut whole = String::new();
    page.open().enter("Iterate(Path(12), 3)", &mut |event| {
        if let Event::File { bytes, .. } = &event {
            whole = String::from_utf8(bytes.clone()).unwrap();
        }
        page.hear(event);
    });
    let shown: String = page.all("output", "html").iter().filter_map(Value::as_str).collect();
    assert!(shown.len() < 2 * crate::notebook::MOST_BYTES_OF_HTML);
    assert_eq!(shown.matches("Part is left out").count(), 1);
    assert_eq!(whole.lines().filter(|line| line.trim().starts_with(char::is_numeric)).count(), 5000);
}

#[test]
fn no_wrong_reply_gives_a_number_away() {
    let mut page = Page::default();
    page.enter(":exercise \"How many?\", Count(Cycle(4), 3)");
    for text in ["k", "17", "δ a b", "k - k"] {
        let reply = page.open().reply(1, text, &mut |_| {}).unwrap();
        let said: String = reply.outputs.iter().map(|output| output.text.as_str()).collect();
        assert!(reply.ruling == Ruling::Wrong && !said.contains("18"), "{said}");
    }
}

#[test]
fn a_reply_is_judged_with_the_names_as_they_were_at_the_exercise() {
    let mut page = Page::default();
    page.enter("A = δ a b\n:exercise \"Say no.\", 1 - A, hint = \"Subtract.\"\nA = 0");
    assert_eq!(page.all("output", "kind"), ["exercise"]);
    let mut notebook = page.open();
    assert!(
        [0, 1, 3, 4].into_iter().all(|statements| notebook.reply(statements, "1", &mut |_| {}).is_none())
    );
    let mut reply = |text| {
        let reply = notebook.reply(2, text, &mut |_| {}).unwrap();
        (reply.ruling, reply.outputs.iter().map(|output| output.text.as_str()).collect::<String>())
    };
    assert!(matches!(reply("1"), (Ruling::Wrong, said) if !said.contains("Subtract.")));
    assert!(matches!(reply("A"), (Ruling::Wrong, said) if said.contains("Subtract.")));
    assert_eq!(reply(":reset").0, Ruling::Command);
    assert!(matches!(reply(":trace A A"), (Ruling::Command, said) if said.contains("δ a b")));
    assert_eq!(reply("1 - A").0, Ruling::Right);
}

#[test]
fn a_dropped_file_is_kept_when_it_is_written_over_and_must_be_text_to_run() {
    let mut page = Page::default();
    let mut notebook = page.open();
    notebook.add_file("mine.ekd", b"Mine = 7".into());
    notebook.enter(":export mine.ekd\n:export mine.ekd\n:run mine.ekd.displaced-1\nMine", &mut |event| {
        page.hear(event)
    });
    assert_eq!(page.all("file", "name"), ["mine.ekd.displaced-1", "mine.ekd", "mine.ekd"]);
    assert_eq!(page.all("output", "text").last().unwrap(), "7");
    notebook.add_file("old.ekd", b"1\nM\xfc".into());
    assert!(
        notebook
            .enter_file("old.ekd", &mut |_| {})
            .unwrap_err()
            .to_string()
            .starts_with("old.ekd:2: this is not text")
    );
}

#[test]
fn replies_are_saved_at_once_and_handed_in_for_marking() {
    let mut page = Page::default();
    page.enter(":exercise \"Six sevens?\", 42\n:exercise \"Six eights?\", 48, marks = 2");
    let mut notebook = page.open();
    for (statements, text) in [(1, "41"), (1, "42"), (1, "skip"), (2, "skip"), (2, "48")] {
        notebook.reply(statements, text, &mut |event| page.hear(event)).unwrap();
    }
    let mut notebook = page.open();
    let name = super::hand_in_name(" Ada/Lovelace ");
    let bytes = notebook.hand_in().unwrap();
    assert_eq!(name, "Ada Lovelace.ekds");
    notebook.add_file(&format!("class/{name}"), bytes);
    notebook.enter(":mark \"class\", to = marked/", &mut |event| page.hear(event));
    let shown = page.all("output", "text").iter().map(|text| text.as_str().unwrap()).collect::<String>();
    assert!(shown.contains("Ada Lovelace.ekds  ✓      ?      1 + ?"), "{shown}");
    assert_eq!(page.all("file", "name"), ["marked/Ada Lovelace.ekds.marked.html"]);
}

impl Page {
    /// Revises with steps as the page writes them, and forgets the earlier events.
    fn revise(&mut self, from: usize, steps: Value) {
        self.events.clear();
        let steps: Vec<_> = serde_json::from_value(steps).unwrap();
        self.open().revise(from, &steps, &mut |event| self.hear(event)).unwrap();
    }

    fn script(&self) -> String {
        String::from_utf8(self.open().download(":export s.ekd", false).unwrap()).unwrap()
    }
}

#[test]
fn a_statement_that_fails_after_a_revision_shows_its_error_and_can_come_back() {
    let mut page = Page::default();
    page.enter("G = Cycle(5); Count(G, 3); 6 * 7; :list");
    page.revise(0, json!([{"statement": 1, "text": "H = Cycle(4)"}, {"statement": 2}, {"statement": 3}, {"statement": 4}]));
    assert_eq!(page.all("end", "isHeld"), [true, false, true, true]);
    assert_eq!(page.all("end", "isInLesson"), [true, false, true, false]);
    assert_eq!(page.all("output", "kind")[0], "error");
    assert!(page.script().starts_with("H = Cycle(4)\n6 * 7\n//"), "{}", page.script());
    page.revise(1, json!([{"text": "G = H"}, {"text": "Count(G, 3)"}, {"statement": 2}]));
    assert_eq!(page.all("output", "text"), ["18", "42"]);
    assert_eq!(page.all("revised", "statements"), [4]);
}

#[test]
fn a_revision_saves_nothing_until_it_ends() {
    let mut notebook = Page::default().open();
    let mut events = Vec::new();
    let steps: Vec<_> = serde_json::from_value(json!([{"text": "A = 1"}, {"text": ":export a.md"}])).unwrap();
    notebook.revise(0, &steps, &mut |event| events.push(event)).unwrap();
    let last = events.pop().unwrap();
    assert!(events.iter().all(|event| event.bytes().is_empty()), "{events:?}");
    assert_eq!(Session::from_bytes(last.bytes()).unwrap().run("A")[0].to_string(), "1");
    assert!(notebook.revise(2, &[], &mut |_| {}).is_err());
}

#[test]
fn a_typed_edit_and_its_undo_are_revisions() {
    let mut page = Page::default();
    page.enter("A = 1; B = 2; Expand(A + B)\n:edit 2 B = 5\n:undo\n:edit 1");
    assert_eq!(page.all("revising", "from"), [1, 1]);
    assert_eq!(page.all("output", "text"), ["3", "6", "3"]);
    assert_eq!(page.all("edit", "statement"), [1]);
}

#[test]
fn replies_follow_their_exercises() {
    let mut page = Page::default();
    page.enter("G = Cycle(3)\n:exercise \"Colourings?\", Count(G, 3)\n:exercise \"Six eights?\", 48");
    for (statements, text) in [(2, "6"), (3, "48")] {
        page.open().reply(statements, text, &mut |event| page.hear(event)).unwrap();
    }
    let replies = |page: &Page| json!(["statements", "text", "ruling"].map(|field| page.all("reply", field)));
    page.revise(1, json!([{"statement": 3}, {"statement": 2}]));
    assert_eq!(replies(&page), json!([[2, 3], ["48", "6"], ["Right", "Right"]]));
    page.revise(0, json!([{"statement": 2}, {"statement": 3}]));
    assert_eq!(replies(&page), json!([[1], ["48"], ["Right"]]));
    page.revise(0, json!([{"text": "G = Cycle(4)"}, {"text": ":exercise \"Colourings?\", Count(G, 3)"}]));
    assert_eq!(replies(&page), json!([[2], ["6"], ["Wrong"]]));
    page.events.clear();
    page.open().recall(&mut |event| page.hear(event));
    assert_eq!(replies(&page), json!([[2], ["6"], ["Wrong"]]));
}

#[test]
fn an_aside_writes_no_file_and_says_so() {
    let mut notebook = Page::default().open();
    for command in [":save a.ekds", ":export a.md"] {
        assert!(notebook.aside(command)[0].text.contains("no file is written from here"), "{command}");
    }
    assert!(notebook.download(":export a.md", false).is_ok());
}

#[test]
fn a_title_heads_a_handout_once() {
    let mut page = Page::default();
    page.enter(":note # Week 1\nA = 1");
    let mut notebook = page.open();
    for (title, start) in [("", "# Week 1\n"), ("Week 1", "# Week 1\n"), ("Graphs", "# Graphs\n")] {
        notebook.set_title(title);
        let text = String::from_utf8(notebook.download(":export a.md", false).unwrap()).unwrap();
        assert!(text.starts_with(start) && text.matches("Week 1").count() == 1, "{text}");
    }
}

#[test]
fn the_keys_are_the_pages_own() {
    let mut page = Page::default();
    page.enter(":help keys");
    page.open().recall(&mut |event| page.hear(event));
    let shown = page.all("output", "text");
    assert!(shown.iter().all(|text| text.as_str().unwrap().contains("Shift-Enter")) && shown.len() == 2);
}

#[test]
fn a_file_that_is_written_anew_still_has_its_edits_to_undo_and_redo() {
    let mut page = Page::default();
    for input in ["A = 1\n:edit 1 A = 2\nB = 0", ":undo", ":undo", ":redo"] {
        page.saved.extend(if page.saved.is_empty() { "" } else { "half a frame" }.bytes());
        page.enter(input);
        page.enter("A");
    }
    let values = page.all("output", "text");
    assert_eq!(values.last().unwrap(), "2");
    assert_eq!(page.all("revised", "statements").len(), 3);
    assert!(values.contains(&json!("1")), "{values:?}");
}
