use std::sync::Arc;

use crate::eval::{Effect, State};
use crate::outcome::Outcome;

/// One statement that succeeded.
#[derive(Debug, Clone)]
pub struct Entry {
    /// As it was typed, with its comment.
    pub input: Arc<str>,
    pub role: Role,
    /// How many `:load`s brought it here. Such an entry is history only: at most a replay uses its effect.
    pub inherited: u32,
    pub outcomes: Vec<Outcome>,
    pub effect: Option<Effect>,
    /// Each file that it read, by the name that it gave.
    pub files: Vec<(Arc<str>, Arc<[u8]>)>,
}

impl Entry {
    pub fn apply_to(&self, state: &mut State) {
        if let (Some(effect), 0) = (&self.effect, self.inherited) {
            state.apply(effect.clone());
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It gives the same result whenever it is run in the same state.
    Statement,
    /// A `:run`. The script's statements follow as entries of their own.
    Run,
    /// A `:load`. What it inherited comes before it, and its effect holds the names.
    Load,
}
