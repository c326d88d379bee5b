//! Turns the bytes of a file into text.

use std::borrow::Cow;

/// The error for bytes that are not text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("this is not text in UTF-8")]
pub struct NotText {
    /// The line of the first such byte, counted from 1.
    pub line: usize,
}

impl NotText {
    pub const HINT: &str = "save the file as plain text in UTF-8, or in UTF-16 with a byte order mark";
}

/// Reads UTF-8, or UTF-16 that starts with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_fault = |c: char| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
    match text.find(is_fault) {
        Some(at) => Err(NotText { line: 1 + line_ends(&text[..at]) }),
        None => Ok(text),
    }
}

/// Counts the line ends of any system: LF, CRLF or CR.
fn line_ends(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_gives_the_encoding() {
        assert_eq!(decode(b"\xef\xbb\xbfM\xc3\xbc").unwrap(), "Mü");
        assert_eq!(decode(b"\xff\xfeM\0\xfc\0").unwrap(), "Mü");
        assert_eq!(decode(b"\xfe\xff\0M\0\xfc").unwrap(), "Mü");
    }

    #[test]
    fn other_bytes_are_refused_with_their_line() {
        assert_eq!(decode(b"a\r\nb\rc\nM\xfcller"), Err(NotText { line: 4 }));
        assert_eq!(decode(b"a\0b\0"), Err(NotText { line: 1 }));
    }
}
