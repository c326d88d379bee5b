//! Writes outcomes to a stream. A long expansion goes out as its text is made, so that is never held whole.

use std::ops::ControlFlow;

use super::json::{json, written};
use super::text::{Screen, harmless};
use crate::algebra::FlatSum;
use crate::document::math::text_in_parts;
use crate::document::{Ending, Math, Outcome, Shown, ValueView};

/// Writes an outcome's JSON, and a line feed where its last record is complete.
pub fn write_json(
    outcome: &Outcome,
    ascii: bool,
    mut write: impl FnMut(&str) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if let Some(sum) = expansion(outcome) {
        let inside_quotes = |text: &str| {
            let quoted = escaped(written(&text), ascii);
            quoted[1..quoted.len() - 1].to_owned()
        };
        write(r#"{"kind":"value","text":""#)?;
        text_in_parts(sum, inside_quotes, &mut write)?;
        return write("\"}\n");
    }
    let mut record = escaped(json(outcome), ascii);
    let continues = matches!(outcome, Outcome::Solutions(part) if part.ending == Ending::Continues);
    record.extend((!continues && !record.is_empty()).then_some('\n'));
    write(&record)
}

pub fn write_text(
    outcome: &Outcome,
    screen: Screen,
    mut write: impl FnMut(&str) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Some(sum) = expansion(outcome).filter(|_| !screen.wraps_values && !screen.ascii) else {
        return write(&screen.text(screen.lines(outcome)));
    };
    text_in_parts(sum, |text| harmless(text).into(), &mut write)?;
    write("\n")
}

fn expansion(outcome: &Outcome) -> Option<&FlatSum<Math>> {
    match outcome {
        Outcome::Value(ValueView { math: Shown::Expansion(sum), .. }) => Some(sum),
        _ => None,
    }
}

/// Returns the same JSON with escapes for the control codes that JSON allows bare, or for all that is not ASCII.
fn escaped(json: String, ascii: bool) -> String {
    // In UTF-8, DEL and the C1 controls start with these bytes. Looking for them first is much quicker.
    let may_act = json.bytes().fold(false, |found, byte| found | (byte == 0x7f) | (byte == 0xc2));
    if !ascii && !may_act {
        return json;
    }
    let mut text = String::with_capacity(json.len());
    for c in json.chars() {
        if (c.is_control() && c != '\n') || (ascii && !c.is_ascii()) {
            text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            text.push(c);
        }
    }
    text
}
