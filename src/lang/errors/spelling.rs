//! Which known name a misspelt one is meant to be.

const LONGEST_COMPARED: usize = 80;

/// Returns the known name that a misspelt one is closest to, if any is close.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest(name, known, (name.chars().count() / 3).min(3))
}

fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, most_edits: usize) -> Option<&'a str> {
    let comparable = |other: &&str| *other != name && other.len().abs_diff(name.len()) <= 4 * most_edits;
    let lower = Some(name).filter(|name| name.len() <= LONGEST_COMPARED)?.to_lowercase();
    let distances = known
        .into_iter()
        .filter(comparable)
        .map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other));
    distances.filter(|(edits, _)| *edits <= most_edits).min().map(|(_, other)| other)
}

/// Stricter than [`nearest`], since `Cat` and `Hat`, `Seat1` and `Seat2`, or `TeamA` and `TeamB` are no slips.
pub fn slip_of<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().count();
    let most_edits = if length <= 8 { 1 } else { 2 };
    // One letter more or less turns a short word into another, as with `Tea` and `Teal`.
    let sorted = |name: &str| {
        let mut letters: Vec<char> = name.to_lowercase().chars().collect();
        letters.sort_unstable();
        letters
    };
    let could_be =
        |other: &&str| length > 3 || other.chars().count() == length && sorted(other) == sorted(name);
    let first = name.chars().next()?;
    let same_start = |other: &&str| match other.chars().next() {
        Some(theirs) if theirs.is_ascii() && first.is_ascii() => theirs.eq_ignore_ascii_case(&first),
        theirs => theirs.is_some_and(|theirs| theirs.to_lowercase().eq(first.to_lowercase())),
    };
    let own = Vec::from_iter(stem_letters(name));
    let has_other_letters = |other: &&str| !stem_letters(other).eq(own.iter().copied());
    closest(name, known.filter(same_start).filter(has_other_letters).filter(could_be), most_edits)
}

/// Returns the letters of a name, but for the capitals and numbers at its end.
fn stem_letters(name: &str) -> impl Iterator<Item = char> {
    name.trim_end_matches(|c: char| c.is_numeric() || c.is_uppercase()).chars().filter(|c| !c.is_numeric())
}

pub fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}
