//! Help with typing, with places in UTF-16 units as a browser counts them.

use ekd::{Highlight, Session};
use serde::Serialize;

/// A part of the input has its start, its end and its kind.
type Coloured = (usize, usize, Highlight);

#[derive(Serialize)]
pub struct Assistance {
    colours: Vec<Coloured>,
    hint: Option<String>,
}

#[derive(Serialize)]
pub struct Offers {
    from: usize,
    /// Each option has a label, and what it puts in.
    options: Vec<(String, String)>,
}

pub const KEYS: &[(&str, &str)] = &[
    ("Tab", "Completes a name, command, option or file. Where there is nothing to complete, it moves on."),
    ("\\delta Tab", "Types δ. Likewise \\sigma, \\cap, \\cup and \\setminus."),
    ("Enter", "Runs the input, or goes on to a new line if it is unfinished."),
    ("Shift-Enter", "Starts a new line."),
    ("Up, Down", "Move through the lines and the history. Text that is already typed narrows the search."),
    ("Escape", "Stops the computation, or leaves a cell that is being edited as it was."),
    ("Space, Left, Right", "Move through the slides of Present."),
];

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Changes the places of ascending parts of a text from bytes to units.
pub fn count_in_units(text: &str, colours: &mut [Coloured]) {
    let mut byte = 0;
    let mut unit = 0;
    for place in colours.iter_mut().flat_map(|(start, end, _)| [start, end]) {
        unit += units(&text[byte..*place]);
        byte = *place;
        *place = unit;
    }
}

/// Returns the help for the input on each side of the cursor.
pub fn assistance(session: &Session, before: &str, after: &str) -> Assistance {
    let text = [before, after].concat();
    let parts = session.highlight(&text, Some(before.len()));
    let mut colours: Vec<_> = parts.into_iter().map(|(bytes, kind)| (bytes.start, bytes.end, kind)).collect();
    count_in_units(&text, &mut colours);
    Assistance { colours, hint: after.is_empty().then(|| session.hint(before)).flatten() }
}

pub fn offers(session: &Session, before: &str) -> Offers {
    let (start, offers) = session.complete(before);
    let options = offers.into_iter().map(|offer| (offer.label, offer.replacement)).collect();
    Offers { from: units(&before[..start]), options }
}
