//! Keeps users' text from acting as anything but text.

/// The characters of a text, with a visible stand-in for each that a reader would obey or reject.
pub fn legible(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| match c {
        '\n' => c,
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    })
}

/// Text for HTML and SVG.
pub fn escape_markup(text: &str) -> String {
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
