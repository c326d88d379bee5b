//! The last line of an export, by which ekd knows that it wrote the file and that nobody has edited it.

use std::path::Path;
use std::sync::Arc;

use crate::budget::Budget;
use crate::session::store::{Blob, ByteSource, Unreadable};

const WORDS: &str = "Written by ekd. Checksum ";
const DIGITS: usize = 8;

/// A seal holds what opens and closes a comment in a file's format.
pub struct Seal(&'static str, &'static str);

impl Seal {
    /// Returns `None` for a format with no comments.
    pub fn for_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "ekd" | "dot" | "gv" => Some(Self("// ", "\n")),
            "tex" => Some(Self("% ", "\n")),
            "cnf" => Some(Self("c ", "\n")),
            "md" | "markdown" | "html" | "htm" | "svg" => Some(Self("<!-- ", " -->\n")),
            _ => None,
        }
    }

    fn line(&self, checksum: u32) -> String {
        format!("{}{WORDS}{checksum:0DIGITS$x}{}", self.0, self.1)
    }

    pub fn add_to(&self, text: &mut String) {
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        text.push_str(&self.line(crc32fast::hash(text.as_bytes())));
    }

    /// Tells whether the file ends in a seal that fits all before it.
    pub fn is_unbroken(&self, file: &Arc<dyn ByteSource>, budget: &Budget) -> Result<bool, Unreadable> {
        let mut last = vec![0; self.line(0).len()];
        let Some(length) = file.size()?.checked_sub(last.len() as u64) else { return Ok(false) };
        file.read_at(length, &mut last)?;
        let digits = str::from_utf8(&last[self.0.len() + WORDS.len()..][..DIGITS]).unwrap_or_default();
        match u32::from_str_radix(digits, 16) {
            Ok(checksum) if self.line(checksum).as_bytes() == last => {
                starts_with(file, (length, checksum), budget)
            }
            _ => Ok(false),
        }
    }
}

/// Tells whether so many bytes at the file's start have that checksum.
pub fn starts_with(
    file: &Arc<dyn ByteSource>,
    digest: (u64, u32),
    budget: &Budget,
) -> Result<bool, Unreadable> {
    match Blob::at(file.clone(), 0, digest).verify(budget) {
        Err(Unreadable::Damaged) => Ok(false),
        verified => verified.map(|()| true),
    }
}
