//! Writes expressions as text. Whatever it writes is valid input with the same value.

mod names;
mod printer;

pub use names::{
    Bare, Naming, Stripped, excerpt, is_ignored, is_name_char, is_name_start, normalize, quote_if_needed,
    sigma_number,
};
pub use printer::Printer;
