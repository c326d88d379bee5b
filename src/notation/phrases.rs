//! The words that an author gives a category: strings with places for its items.

use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct Phrases {
    /// How to speak of whoever has an item, to say that someone has it, and to say that they do not. Any may be
    /// missing from the end. `{}` is the item.
    pub of_items: Vec<Arc<str>>,
    /// With `{low}` and `{high}`.
    pub less: Option<Arc<str>>,
    /// With `{n}` too, and perhaps the `{s}` of a plural.
    pub offset: Option<Arc<str>>,
    /// With `{one}` and `{other}`.
    pub next_to: Option<Arc<str>>,
}

#[derive(Debug, thiserror::Error)]
pub enum PhraseError {
    #[error("this phrase does not have the places of any kind of phrase")]
    NoKind,
    #[error("the category has such a phrase already")]
    Repeated,
}

impl PhraseError {
    pub fn hint(&self) -> &'static str {
        match self {
            Self::NoKind => {
                "write  \"the {} owner\"  for an item, and for a comparison  \"{high} is older than {low}\"  or  \
                 \"{high} is {n} year{s} older than {low}\"  or  \"{one} sits by {other}\""
            }
            Self::Repeated => {
                "give one of each comparison, and for the items at most three, such as  \"the {} owner\", \
                 \"keeps the {}\", \"does not keep the {}\""
            }
        }
    }
}

impl Phrases {
    /// A phrase's kind is told by its places.
    pub fn add(&mut self, phrase: Arc<str>) -> Result<(), PhraseError> {
        let mut places: Vec<&str> = phrase.split(['{', '}']).skip(1).step_by(2).collect();
        places.sort_unstable();
        places.dedup();
        let slot = match places[..] {
            [""] if self.of_items.len() == 3 => return Err(PhraseError::Repeated),
            [""] => {
                self.of_items.push(phrase);
                return Ok(());
            }
            ["high", "low"] => &mut self.less,
            ["high", "low", "n"] | ["high", "low", "n", "s"] => &mut self.offset,
            ["one", "other"] => &mut self.next_to,
            _ => return Err(PhraseError::NoKind),
        };
        slot.replace(phrase).map_or(Ok(()), |_| Err(PhraseError::Repeated))
    }

    pub fn comparisons(&self) -> impl Iterator<Item = &Arc<str>> {
        [&self.less, &self.offset, &self.next_to].into_iter().flatten()
    }
}

/// The phrase with words in its places. What is put in is not searched for places again.
pub fn fill(phrase: &str, places: &[(&str, &str)]) -> String {
    let piece = |(i, piece): (usize, &str)| match i % 2 {
        0 => piece.to_owned(),
        _ => places.iter().filter(|(place, _)| *place == piece).map(|(_, words)| *words).collect(),
    };
    phrase.split(['{', '}']).enumerate().map(piece).collect()
}
