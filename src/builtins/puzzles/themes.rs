//! Themes: puzzles with no clues yet, and with more items than one puzzle needs.

use super::draft::Draft;
use crate::algebra::{Domain, Operand, ValueSet, Var};
use crate::lang::{At, Category, ErrorKind, Evaluator, Problem, Result};
use crate::notation::in_words;
use crate::puzzle::Random;
use crate::sorting::Sort;

pub const THEMES: [&str; 4] = [
    include_str!("../../../themes/tower.ekd"),
    include_str!("../../../themes/race.ekd"),
    include_str!("../../../themes/recitals.ekd"),
    include_str!("../../../themes/allotments.ekd"),
];
pub const LARGEST_SIZE: usize = 8;
pub const MOST_CATEGORIES: usize = 6;

/// A cut says how many values and categories to keep, where not all.
#[derive(Clone, Copy, Default)]
pub struct Cut {
    pub size: Option<usize>,
    pub categories: Option<usize>,
}

/// Returns a smaller theme. It keeps the first values and numbers, the first category, those that its
/// story opens with, and others at random. A sentence of the story goes with a category that it speaks of.
pub fn cut_down(eval: &Evaluator, theme: &Problem, cut: Cut, random: &mut Random) -> Result<Draft> {
    let factors = eval.factors(theme)?;
    let span = theme.span;
    let book = eval.phrasebook(theme, &factors.categories)?;
    let values = theme.domain.listed("generating").at(span)?;
    let ruled: usize = factors.categories.iter().map(|(_, vars)| vars.len()).sum();
    if !factors.clues.is_empty() || ruled != theme.over.len() || ruled == 0 {
        let problem = "only a product of separate categories, with no clues, can be made smaller";
        return Err(ErrorKind::Usage { problem, usage: ":generate P, level = hard, seed = 7" }.at(span));
    }
    let within = |option, wanted: Option<usize>, all: usize| match wanted {
        Some(wanted) if wanted > all => {
            Err(ErrorKind::BadOption(option, format!("at most {all} for this puzzle")).at(span))
        }
        _ => Ok(wanted.unwrap_or(all)),
    };
    let size = within("size", cut.size, values.len())?;
    let story = eval.story(theme).unwrap_or_default();
    let sentences = sentences(&story);
    let title = |at: usize| &factors.categories[at].0;
    let mut kept = [vec![0], random.shuffled(1..factors.categories.len())].concat();
    kept[1..].sort_on(|&at| !sentences.first().is_some_and(|opening| speaks_of(opening, title(at))));
    let left_out = kept.split_off(within("categories", cut.categories, kept.len())?);
    let is_true = |sentence: &&str| !left_out.iter().any(|&at| speaks_of(sentence, title(at)));
    let story: String = sentences.into_iter().filter(is_true).collect();
    let story = recounted(&story, values.len(), size);
    let story = Some(story.trim_end().to_owned()).filter(|story| !story.is_empty());
    kept.sort_unstable();
    let first_values: Vec<Operand> = values[..size].iter().copied().map(Operand::Value).collect();
    let of_values =
        book.home(&first_values[0]).map(|home| Category { items: first_values.clone(), ..home.clone() });
    let mut categories = Vec::from_iter(of_values);
    let mut rules = Vec::new();
    for (title, vars) in kept.into_iter().map(|at| &factors.categories[at]) {
        let home = book.home(&Operand::Var(vars[0].clone()));
        let all: Vec<Var> = home
            .map_or(vars.clone(), |home| home.items.iter().filter_map(Operand::as_var).cloned().collect());
        let scale = home.and_then(|home| home.scale.as_ref()).map(|scale| scale.first(size));
        let vars: Vec<Var> = match &scale {
            Some(scale) => scale.variables().collect(),
            None => {
                let mut places = random.shuffled(0..all.len());
                places.truncate(size);
                places.sort_unstable();
                places.into_iter().map(|at| all[at].clone()).collect()
            }
        };
        if let Some(home) = home {
            categories.push(Category {
                items: vars.iter().cloned().map(Operand::Var).collect(),
                scale,
                ..home.clone()
            });
        }
        rules.push((title.clone(), vars));
    }
    let domain = match theme.domain {
        Domain::Scale(_) => Domain::Scale(ValueSet::of(values[..size].iter().copied())),
        _ => Domain::up_to(size),
    };
    let vars = rules.iter().flat_map(|(_, vars)| vars.clone()).collect();
    Ok(Draft { story, domain, vars, rules, categories, clues: Vec::new() })
}

/// Splits a story into sentences, each with the spaces after it.
fn sentences(story: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (space, _) in story.match_indices(' ') {
        let last = story[start..space].rsplit(' ').next().unwrap_or_default();
        let is_title = ["Mr.", "Mrs.", "Ms.", "Dr.", "St."].contains(&last);
        if last.ends_with(['.', '!', '?']) && !is_title && !story[space + 1..].starts_with(char::is_lowercase)
        {
            sentences.push(&story[start..=space]);
            start = space + 1;
        }
    }
    sentences.push(&story[start..]);
    sentences
}

/// Changes a story's count of things, as in "six bakers" or "six local women". A measure, as in "six years", stays.
fn recounted(story: &str, was: usize, size: usize) -> String {
    const MEASURES: [&str; 9] =
        ["years", "weeks", "days", "hours", "minutes", "times", "miles", "metres", "pounds"];
    let words: Vec<&str> = story.split(' ').collect();
    let counts_things = |at: usize| {
        let following =
            words[at + 1..].iter().take(2).map(|word| word.trim_end_matches(|c: char| !c.is_alphabetic()));
        let mut plurals =
            following.filter(|word| ["s", "men", "people", "children"].iter().any(|end| word.ends_with(end)));
        plurals.next().is_some_and(|plural| !MEASURES.contains(&plural)) && words[at + 1] != "o'clock"
    };
    let [old, new] = [was, size].map(|n| in_words(n as i128));
    let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
    let spellings = [(capital(&old), capital(&new)), (was.to_string(), size.to_string()), (old, new)];
    let recount = |at: usize| {
        let spelling = spellings.iter().find(|(old, _)| old == words[at] && counts_things(at));
        spelling.map_or(words[at], |(_, new)| new)
    };
    (0..words.len()).map(recount).collect::<Vec<_>>().join(" ")
}

/// Tells whether a sentence has the title of a category in it, in the singular or the plural.
fn speaks_of(sentence: &str, title: &str) -> bool {
    let stems = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(|word| stem(&word.to_lowercase()).to_owned()).collect()
    };
    let title = stems(title);
    !title.is_empty() && stems(sentence).windows(title.len()).any(|words| words == title)
}

/// Returns what a noun shares with its plural.
fn stem(noun: &str) -> &str {
    let stem = ["ies", "es", "s", "ie", "e", "y"].into_iter().find_map(|ending| noun.strip_suffix(ending));
    let stem = stem.filter(|stem| stem.len() > 1).unwrap_or(noun);
    stem.strip_suffix('s').unwrap_or(stem)
}
