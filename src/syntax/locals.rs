//! Which names are bound at each point of a statement: a function's parameters, and those of the binders that are open.

use std::sync::Arc;

#[derive(Default)]
pub struct Locals {
    names: Vec<Arc<str>>,
    binders: Vec<OpenBinder>,
    depth: usize,
}

struct OpenBinder {
    /// In brackets.
    depth: usize,
    /// How many names were bound around it.
    outer: usize,
    /// A name is not bound within its own range. `None` after the colon.
    waiting: Option<Vec<Arc<str>>>,
}

impl Locals {
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|bound| **bound == *name)
    }

    /// How many brackets are open.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// They are bound at once outside a binder, and else when their range ends.
    pub fn bind(&mut self, names: &[Arc<str>]) {
        let waiting = self.binders.last_mut().and_then(|binder| binder.waiting.as_mut());
        waiting.unwrap_or(&mut self.names).extend_from_slice(names);
    }

    pub fn open(&mut self, is_binder: bool) {
        self.depth += 1;
        if is_binder {
            self.binders.push(OpenBinder {
                depth: self.depth,
                outer: self.names.len(),
                waiting: Some(Vec::new()),
            });
        }
    }

    pub fn close(&mut self) {
        if let Some(binder) = self.binders.pop_if(|binder| binder.depth == self.depth) {
            self.names.truncate(binder.outer);
        }
        self.depth = self.depth.saturating_sub(1);
    }

    /// Passes a comma or a colon, and says whether a range or a condition comes next.
    pub fn separate(&mut self, is_colon: bool) -> bool {
        let Some(binder) = self.binders.last_mut().filter(|binder| binder.depth == self.depth) else {
            return false;
        };
        binder.waiting.iter_mut().for_each(|waiting| self.names.append(waiting));
        binder.waiting.take_if(|_| is_colon);
        binder.waiting.is_some()
    }
}
