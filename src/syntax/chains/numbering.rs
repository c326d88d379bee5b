//! The number of a question or a line: `1.`, `(a)`, `2b)`, `Q3:`, `Exercise 4`, or a bullet.

const QUESTIONS: [&str; 9] = ["question", "problem", "exercise", "task", "part", "ex", "no", "q", "#"];
const LINES: [&str; 2] = ["step", "line"];
const BULLETS: [char; 5] = ['•', '◦', '▪', '‣', '\u{f0b7}'];

/// The bytes that the numbering takes at the start of a line, which may number twice, as in `1. (a)`.
pub fn numbering(line: &str) -> usize {
    let mut end = 0;
    for _ in 0..2 {
        let rest = line[end..].trim_start();
        let after = rest.strip_prefix(BULLETS).or_else(|| titled(rest)).or_else(|| punctuated(rest));
        end = after.map_or(end, |after| line.len() - after.len());
    }
    end
}

/// Whether a numbering is that of a line within a question.
pub fn is_of_a_line(numbering: &str) -> bool {
    LINES.iter().any(|word| after_word(numbering, word).is_some())
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}

fn titled(text: &str) -> Option<&str> {
    QUESTIONS.iter().chain(&LINES).find_map(|word| {
        let rest = after_word(text, word)?;
        let spaced = rest.trim_start_matches([' ', '.', '#']);
        let is_apart = spaced.len() < rest.len() && word.len() > 2;
        let after = after_number(spaced).filter(|_| is_apart || spaced.starts_with(char::is_numeric))?;
        // `Q1 = …` and `Q1 Q2` are formulas, with names that look like numbering.
        let is_name = *word == "q" && !after.trim().is_empty();
        after.strip_prefix(['.', ')', ':']).or((!is_name && ends_word(after)).then_some(after))
    })
}

fn punctuated(text: &str) -> Option<&str> {
    match text.strip_prefix(['(', '[']) {
        // A bracket that touches the next is a factor.
        Some(inner) => after_number(inner)?.strip_prefix([')', ']']).filter(|after| ends_word(after)),
        None => after_number(text)?.strip_prefix(['.', ')', ':']).filter(|after| !after.starts_with('.')),
    }
}

fn ends_word(after: &str) -> bool {
    after.chars().next().is_none_or(char::is_whitespace)
}

/// What follows `12`, `1.2`, `1a`, `b` or `iv`.
fn after_number(text: &str) -> Option<&str> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut rest = text.get(digits(text)..).filter(|_| digits(text) <= 3)?;
    while let Some(part) = rest.strip_prefix('.').filter(|part| digits(part) > 0) {
        rest = &part[digits(part)..];
    }
    let (letters, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_counter = (letters.len() <= 1 && letters != "k") || letters.chars().all(|c| "ivx".contains(c));
    (is_counter && after.len() < text.len()).then_some(after)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_told_from_formulas() {
        for label in
            ["1.", "12)", "(a)", "b)", "1. (ii)", "2b.", "Q3:", "Question 4", "Problem #1.2:", "•", "#2"]
        {
            let line = format!("{label} k = k");
            assert_eq!(&line[..numbering(&line)], label);
        }
        for line in
            ["1 - δ a b", "(k) (k - 1)", "(2)(3)", "Q1 = k", "1.5 k", "Expand(P)", "1..3", "Parts = 2"]
        {
            assert_eq!(numbering(line), 0, "{line}");
        }
    }
}
