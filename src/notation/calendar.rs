//! The names of months and days.

const MONTHS: &str = "january february march april may june july august september october november december";
const DAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const SHORTEST_NAME: usize = 3;

/// Tells whether the names are all months, or all days, and one is not the next after the one before it.
pub fn skips_in_calendar<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    [MONTHS, DAYS].iter().any(|calendar| {
        let length = calendar.split(' ').count();
        let place = |name: &str| {
            let start = name.to_lowercase();
            calendar.split(' ').position(|whole| start.len() >= SHORTEST_NAME && whole.starts_with(&start))
        };
        let places: Option<Vec<usize>> = names.clone().map(place).collect();
        places.is_some_and(|places| places.windows(2).any(|pair| (pair[0] + 1) % length != pair[1]))
    })
}
