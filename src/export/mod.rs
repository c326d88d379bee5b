//! Handouts and pictures: pure functions from plain data to the text of a file.

mod derivation;
mod dimacs;
mod html;
mod latex;
mod markdown;
mod math;
mod picture;
mod sheet;
mod table;

pub use dimacs::{Clauses, dimacs};
pub use html::{html, html_sheet};
pub use latex::{latex, latex_formula, latex_sheet};
pub use markdown::markdown;
pub use picture::{Picture, Tie, Vertex, svg};
pub use sheet::{Group, Sheet};

use crate::outcome::{Block, Piece};

#[derive(Debug, Default)]
pub struct Document {
    pub title: Option<String>,
    /// A worksheet has a line for the pupil's name.
    pub is_worksheet: bool,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub enum Item {
    /// The level is 1 or 2.
    Heading(usize, String),
    /// A statement as it was typed.
    Input(String),
    Definition(Definition),
    /// What a statement asks, in words.
    Question(Vec<Piece>),
    Block(Block),
    /// So many ruled lines to work on.
    Room(usize),
}

#[derive(Debug)]
pub struct Definition {
    /// `Name = E`, as it was typed.
    pub equation: String,
    /// The names in it that stand for sets.
    pub sets: Vec<String>,
    pub description: Option<String>,
    pub picture: Option<Picture>,
}

/// The characters of a text, with a visible stand-in for each that a reader would obey or reject.
fn legible(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        '\n' => c,
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    })
}

/// Text for HTML and SVG.
fn escape_markup(text: &str) -> String {
    let mut escaped = String::new();
    for c in legible(text) {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            _ => escaped.push(c),
        }
    }
    escaped
}
