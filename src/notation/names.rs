//! What counts as a name, and how one is written.

use std::borrow::Cow;

use crate::algebra::Var;

/// What the user calls things.
pub trait Naming {
    fn variable(&self, var: &Var) -> Option<&str>;
    fn value(&self, value: i64) -> Option<&str>;
    /// Whether a definition hides the function that is spelt so.
    fn hides(&self, function: &str) -> bool;
}

/// σ's and numbers.
pub struct Bare;

impl Naming for Bare {
    fn variable(&self, _: &Var) -> Option<&str> {
        None
    }

    fn value(&self, _: i64) -> Option<&str> {
        None
    }

    fn hides(&self, _: &str) -> bool {
        false
    }
}

pub fn is_name_start(c: char) -> bool {
    c == '_' || (c != 'δ' && unicode_ident::is_xid_start(c))
}

pub fn is_name_char(c: char) -> bool {
    c != '·' && unicode_ident::is_xid_continue(c)
}

/// 7 for `σ7` or `s7`.
pub fn sigma_number(name: &str) -> Option<u64> {
    let digits = name.strip_prefix(['σ', 's'])?;
    digits.bytes().all(|b| b.is_ascii_digit()).then(|| digits.parse().ok())?
}

/// The name as it must be typed: in back quotes where it would otherwise read as something else.
pub fn quote_if_needed(name: &str) -> Cow<'_, str> {
    let mut chars = name.chars();
    let reserved = ["delta", "print", "values"].iter().any(|word| name.eq_ignore_ascii_case(word));
    let plain = chars.next().is_some_and(is_name_start) && chars.all(is_name_char);
    if plain && !reserved && sigma_number(name).is_none() {
        name.into()
    } else {
        format!("`{}`", name.replace('`', "``")).into()
    }
}
