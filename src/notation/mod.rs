//! How text is encoded, how names are spelt, and how they are put into sentences.

mod calendar;
mod encoding;
mod margins;
mod names;
mod phrases;
mod words;

pub use calendar::{differs_from_calendar, skips_in_calendar};
#[cfg(feature = "terminal")]
pub use encoding::Decoder;
pub use encoding::{NotText, decode};
pub use margins::{ELISION, Margins, UNDERLINE, WIDE_GAP};
pub use names::{
    KEYWORDS, back_quoted, excerpt, is_ignored, is_infix_word, is_keyword, is_name_char, is_name_start,
    is_operator_word, is_short, normalize, quote_if_needed, sigma_number,
};
pub use phrases::{PhraseError, Phrases, fill, is_indefinite_article};
pub use words::{counted, in_words, joined, lines_listed, listing};
