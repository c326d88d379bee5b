//! Help with typing, with places in UTF-16 units as a browser counts them.

use serde::Serialize;

use crate::assist::{self, Highlight};
use crate::lang::Scope;

/// A part of the input has its start, its end and its kind.
#[derive(Debug, Serialize)]
pub struct Coloured(usize, usize, Highlight);

#[derive(Debug, Serialize)]
pub struct Assistance {
    colours: Vec<Coloured>,
    hint: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Offers {
    from: usize,
    /// Each option has a label, and what it puts in.
    options: Vec<(String, String)>,
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn colours(text: &str, cursor: Option<usize>, scope: &Scope) -> Vec<Coloured> {
    let mut byte = 0;
    let mut unit = 0;
    let mut reach = |to: usize| {
        unit += units(&text[std::mem::replace(&mut byte, to)..to]);
        unit
    };
    let parts = assist::highlight(text, cursor, scope).into_iter();
    parts.map(|(part, kind)| Coloured(reach(part.start), reach(part.end), kind)).collect()
}

pub fn assistance(before: &str, after: &str, scope: &Scope) -> Assistance {
    Assistance {
        colours: colours(&[before, after].concat(), Some(before.len()), scope),
        hint: after.is_empty().then(|| assist::hint(before, scope)).flatten(),
    }
}

pub fn offers(before: &str, scope: &Scope, list: &dyn Fn(&str) -> Vec<String>) -> Offers {
    let (start, offers) = assist::complete(before, scope, list);
    let options = offers.into_iter().map(|offer| (offer.label, offer.replacement)).collect();
    Offers { from: units(&before[..start]), options }
}
