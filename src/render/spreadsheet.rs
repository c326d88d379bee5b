//! CSV that a spreadsheet opens without taking any of it for a formula.

use crate::document::{Math, Piece, Table};

/// Excel takes a file for UTF-8 only if it starts with this.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> csv::Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    for row in rows {
        writer.write_record(row)?;
    }
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Keeps a spreadsheet from taking a user's text for a formula.
pub fn as_text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// Writes a table. It has a byte order mark only where it needs one, since some programs read that as text.
pub fn table(table: &Table) -> csv::Result<String> {
    let header = table.header.iter().map(|title| as_text(title)).collect();
    let rows = table.rows.iter().map(|row| row.iter().map(cell).collect());
    let text = csv([header].into_iter().chain(rows))?;
    Ok(if text.is_ascii() { text } else { [BYTE_ORDER_MARK, &text].concat() })
}

/// Mathematics that starts with a minus sign goes in brackets, unless it is a number. So it still reads back.
fn cell(piece: &Piece) -> String {
    match piece {
        Piece::Math(math) if math.is_number() => math.text(),
        Piece::Math(math) if math.text().starts_with('-') => Math::Bracketed(math.clone().into()).text(),
        other => as_text(&other.text()),
    }
}
