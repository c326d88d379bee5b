//! Hands a [`Session`] to the page's worker. Structured values cross as JSON.

mod typing;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use ekd::{Error, Event, FrontEnd, Limits, Monitor, Progress, Session};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = ekdHost)]
    fn event(json: &str, bytes: &[u8]);
    #[wasm_bindgen(js_namespace = ekdHost)]
    fn progress(task: &str, done: f64, total: f64);
    #[wasm_bindgen(js_namespace = ekdHost)]
    fn panicked(message: &str);
}

struct Browser;

impl Monitor for Browser {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }

    fn progress(&self, _: Duration, news: Option<Progress<'_>>) {
        if let Some(news) = news {
            progress(news.task, news.done as f64, news.total as f64);
        }
    }
}

fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}

fn message(error: Error) -> String {
    error.to_string()
}

fn emit(mut happened: Event) {
    if let Event::Begin { input, colours, .. } = &mut happened {
        typing::count_in_units(input, colours);
    }
    event(&json(&happened), happened.bytes());
}

#[wasm_bindgen]
pub fn hand_in_name(student: &str) -> String {
    ekd::hand_in_name(student)
}

#[wasm_bindgen]
pub struct Core(Session);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn open(saved: Vec<u8>, name: &str) -> Result<Self, String> {
        std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
        let mut page = FrontEnd::default();
        page.keys = typing::KEYS;
        page.keeps_going = true;
        page.edits = true;
        page.tutors = true;
        let session = Session::in_memory(saved, name).map_err(message)?;
        Ok(Self(session.limited(Limits::default(), Arc::new(Browser)).shown_in(page)))
    }

    pub fn add_file(&self, name: &str, bytes: Vec<u8>) {
        self.0.add_file(name, bytes);
    }

    pub fn recall(&self) {
        self.0.recall(&mut emit);
    }

    pub fn enter(&mut self, text: &str) {
        self.0.enter(text, &mut emit);
    }

    pub fn run_file(&mut self, name: &str) -> Result<(), String> {
        self.0.enter_file(name, &mut emit).map_err(|error| match error.hint() {
            Some(hint) => format!("{error}; {hint}"),
            None => message(error),
        })
    }

    pub fn revise(&mut self, from: usize, steps: &str) -> Result<(), String> {
        let steps: Vec<_> = serde_json::from_str(steps).map_err(|error| error.to_string())?;
        self.0.revise(from, &steps, &mut emit).map_err(message)
    }

    pub fn set_title(&mut self, title: &str) {
        self.0.set_title(title);
    }

    pub fn hand_in(&self) -> Result<Vec<u8>, String> {
        self.0.hand_in().map_err(message)
    }

    pub fn set_aside(&mut self, statements: usize) {
        self.0.set_aside(statements);
    }

    pub fn aside(&mut self, text: &str) -> String {
        json(self.0.aside(text))
    }

    pub fn reply(&mut self, statements: usize, text: &str) -> String {
        json(self.0.reply(statements, text, &mut emit))
    }

    pub fn download(&mut self, command: &str, is_aside: bool) -> Result<Vec<u8>, String> {
        self.0.download(command, is_aside).map_err(message)
    }

    pub fn assistance(&self, before: &str, after: &str) -> String {
        json(typing::assistance(&self.0, before, after))
    }

    pub fn offers(&self, before: &str) -> String {
        json(typing::offers(&self.0, before))
    }

    pub fn wants_another_line(&self, text: &str) -> bool {
        self.0.wants_another_line(text)
    }

    /// Returns the first of `stem`, `stem2`, `stem3`, … that is not defined.
    pub fn unused_name(&self, stem: &str) -> String {
        let taken: BTreeSet<&str> = self.0.names().collect();
        let mut names = [stem.to_owned()].into_iter().chain((2u64..).map(|n| format!("{stem}{n}")));
        names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
    }

    pub fn puzzle(&self, statements: usize, name: &str) -> String {
        json(self.0.puzzle(statements, name))
    }
}
