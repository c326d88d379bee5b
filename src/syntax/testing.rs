//! Math trees for tests, from the way that they are typed.

use super::Span;
use super::transcribe::{Layout, Transcriber};
use crate::budget::Budget;
use crate::document::Math;

pub fn math(text: &str) -> Math {
    marked_math(text, &[])
}

/// With a mark on the first occurrence of each part.
pub fn marked_math(text: &str, parts: &[&str]) -> Math {
    let span = |part: &&str| text.find(part).map(|start| Span { start, end: start + part.len() }).unwrap();
    let marks: Vec<Span> = parts.iter().map(span).collect();
    let written = super::parse::formula(text, &super::vocabulary::NoNames, &Budget::unlimited()).unwrap();
    let layout_of = &|function: &str| match function {
        "SumOver" => Layout::Sum,
        "Chromatic" => Layout::Chromatic,
        "Graph" => Layout::Graph,
        _ => Layout::Call,
    };
    Transcriber { marks: &marks, layout_of, ..Transcriber::PLAIN }.syntax(&written)
}
