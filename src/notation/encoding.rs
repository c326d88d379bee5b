//! Turns the bytes of a file into text.

use std::borrow::Cow;

use encoding_rs::DecoderResult;

/// The error for bytes that are not text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("this is not text in UTF-8")]
pub struct NotText {
    /// The line of the first such byte, counted from 1.
    pub line: usize,
    /// Its column, counted from 1 in characters.
    pub column: usize,
}

impl NotText {
    pub const HINT: &str = "save the file as plain text in UTF-8, or in UTF-16 with a byte order mark";
}

/// Reads UTF-8, or UTF-16 that starts with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let mut text = String::new();
    Decoder::default().push(bytes, true, &mut text)?;
    Ok(text.into())
}

/// Does what [`decode`] does, for bytes that arrive in parts.
pub struct Decoder {
    inner: encoding_rs::Decoder,
    /// The place of the next character.
    line: usize,
    column: usize,
    is_after_return: bool,
}

impl Default for Decoder {
    fn default() -> Self {
        Self { inner: encoding_rs::UTF_8.new_decoder(), line: 1, column: 1, is_after_return: false }
    }
}

impl Decoder {
    /// Appends the next part to `text`, as far as it is text.
    pub fn push(&mut self, bytes: &[u8], is_last: bool, text: &mut String) -> Result<(), NotText> {
        let start = text.len();
        text.reserve(self.inner.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or_default());
        let (result, _) = self.inner.decode_to_string_without_replacement(bytes, text, is_last);
        let null = text[start..].find('\0');
        if let Some(at) = null {
            text.truncate(start + at);
        }
        let is_text = result == DecoderResult::InputEmpty && null.is_none();
        if !(is_text && is_last) {
            self.pass(&text[start..]);
        }
        if is_text { Ok(()) } else { Err(NotText { line: self.line, column: self.column }) }
    }

    /// Moves the place past some text, whose lines may end in LF, CRLF or CR.
    fn pass(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '\n' if self.is_after_return => {}
                '\n' | '\r' => {
                    self.line += 1;
                    self.column = 1;
                }
                _ => self.column += 1,
            }
            self.is_after_return = c == '\r';
        }
    }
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
        assert_eq!(decode(b"a\r\nb\rc\nM\xfcller"), Err(NotText { line: 4, column: 2 }));
        assert_eq!(decode(b"a\0b\0"), Err(NotText { line: 1, column: 2 }));
        assert_eq!(decode(b"\xef\xbf\xbd\n\xc3"), Err(NotText { line: 2, column: 1 }));
    }

    #[test]
    fn parts_may_end_anywhere() {
        let (mut decoder, mut text) = (Decoder::default(), String::new());
        for byte in "δ\r\nσ".bytes() {
            decoder.push(&[byte], false, &mut text).unwrap();
        }
        assert_eq!(decoder.push(b"1\xfc", true, &mut text), Err(NotText { line: 2, column: 3 }));
        assert_eq!(text, "δ\r\nσ1");
    }
}
