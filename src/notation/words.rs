//! Lists and counts in English.

use super::names::excerpt;

/// `A`, `A and B`, `A, B and C`, or the first few of very many.
pub fn listing(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 12;
    let mut shown: Vec<String> =
        names.iter().take(MOST).map(|name| excerpt(name.as_ref()).into_owned()).collect();
    shown.extend((names.len() > MOST).then(|| format!("{} more", names.len() - MOST)));
    joined(shown, "and")
}

/// `A`, `A or B`, `A, B or C`, and so on.
pub fn joined(mut words: Vec<String>, conjunction: &str) -> String {
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// `line 3`, `lines 3 and 5`.
pub fn lines_listed(numbers: &[usize]) -> String {
    let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
    format!("line{} {}", if numbers.len() == 1 { "" } else { "s" }, listing(&numbers))
}

/// `1 name`, `2 names`.
pub fn counted(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// A small number as a word, and any other in figures.
pub fn in_words(n: i128) -> String {
    const WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    (1..).zip(WORDS).find(|(number, _)| *number == n).map_or_else(|| n.to_string(), |(_, word)| word.into())
}
