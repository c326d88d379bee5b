//! Themes: puzzles with no clues yet, and with more items than one puzzle needs.

use super::draft::Draft;
use crate::algebra::{Domain, NamedScale, Operand, ValueSet, Var};
use crate::lang::{At, Category, ErrorKind, Evaluator, Problem, Result};
use crate::puzzle::Random;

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

/// Returns a smaller theme. It keeps the first values and numbers, the first category, and others at random.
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
    let mut kept = [vec![0], random.shuffled(1..factors.categories.len())].concat();
    kept.truncate(within("categories", cut.categories, kept.len())?);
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
        let scale = home.and_then(|home| home.scale.as_ref());
        let mut places =
            if scale.is_some() { Vec::from_iter(0..all.len()) } else { random.shuffled(0..all.len()) };
        places.truncate(size);
        places.sort_unstable();
        let vars: Vec<Var> = places.into_iter().map(|at| all[at].clone()).collect();
        if let Some(home) = home {
            categories.push(Category {
                items: vars.iter().cloned().map(Operand::Var).collect(),
                scale: scale
                    .map(|scale| NamedScale { numbers: scale.numbers[..size].into(), ..scale.clone() }),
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
    Ok(Draft { story: eval.story(theme), domain, vars, rules, categories, clues: Vec::new() })
}
