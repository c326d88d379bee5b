//! How a name is written, so that a row that is unlike the others can be told.

use super::text::value;

/// A style has one bit for each sort of thing that names are made of.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style(u32);

impl Style {
    pub const WHOLE_NUMBER: Self = Self(1);
    pub const OTHER_NUMBER: Self = Self(2);
    pub const WORD: Self = Self(4);
    pub const DIGIT: Self = Self(8);
    pub const THREE_WORDS: Self = Self(16);
    /// Each of these has one of the further bits.
    const SIGNS: &str = "!\"#$%()*,/:;<=>?@[]{|}";

    pub fn of(name: &str) -> Self {
        match value(name) {
            Some(x) if x >= 0.0 && x.fract() == 0.0 => return Self::WHOLE_NUMBER,
            Some(_) => return Self::OTHER_NUMBER,
            None => {}
        }
        let mut style = Self::WORD;
        for c in name.chars().filter(|c| !c.is_alphabetic()) {
            if c.is_ascii_digit() {
                style = style.with(Self::DIGIT);
            } else if let Some(sign) = Self::SIGNS.find(c) {
                style = style.with(Self(32 << sign));
            }
        }
        if name.split_whitespace().nth(2).is_some() { style.with(Self::THREE_WORDS) } else { style }
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, other: Self) -> bool {
        self.with(other) == self
    }
}
