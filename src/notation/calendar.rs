//! The names of months and days.

const MONTHS: &str = "january february march april may june july august september october november december";
const DAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const SHORTEST_NAME: usize = 3;

/// Tells whether the names are all months, or all days, and one is not the next after the one before it.
pub fn skips_in_calendar<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    places(names)
        .is_some_and(|(places, length)| places.windows(2).any(|pair| (pair[0] + 1) % length != pair[1]))
}

/// Tells whether the names are all months, or all days, and one has another place in the list than in the calendar.
pub fn differs_from_calendar<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    places(names).is_some_and(|(places, _)| places.iter().zip(0..).any(|(&place, own)| place != own))
}

/// Returns the places of the names in the year or in the week, and its length.
fn places<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<(Vec<usize>, usize)> {
    [MONTHS, DAYS].iter().find_map(|calendar| {
        let place = |name: &str| {
            let start = name.to_lowercase();
            calendar.split(' ').position(|whole| start.len() >= SHORTEST_NAME && whole.starts_with(&start))
        };
        Some((names.clone().map(place).collect::<Option<_>>()?, calendar.split(' ').count()))
    })
}
