//! `:generate`: new puzzles, as scripts or as a booklet.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::aside::with_script;
use super::script::Draft;
use super::themes::{Cut, LARGEST_SIZE, MOST_CATEGORIES, THEMES, cut_down};
use super::workshop::intended;
use crate::algebra::{Expr, NamedScale};
use crate::document::{Block, Outcome, Sheet};
use crate::lang::{At, Clue, ErrorKind, Evaluator, Export, Invocation, Problem, Request, Result};
use crate::notation::{counted, joined};
use crate::puzzle::{self, ClueKind, Grade, GridLayout, PuzzleRequest, Random};
use crate::render;
use crate::solve::Solver;
use crate::syntax::{Form, Syntax};

const MOST_IN_A_BOOKLET: usize = 200;
/// Tries at a puzzle that the booklet does not have yet.
const TRIES: usize = 20;

#[derive(Clone)]
struct Order {
    grade: Option<Grade>,
    kinds: Vec<ClueKind>,
    answer: Expr,
    /// What the script's heading says after the grade.
    origin: String,
    /// All clues are named by their places, as a sheet numbers them.
    renumbers: bool,
}

struct Made {
    grade: Grade,
    script: String,
    clues: FxHashSet<Expr>,
}

pub fn generate(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let level = invocation.word("level")?;
    let grade = Grade::ALL.into_iter().find(|grade| Some(grade.name()) == level);
    let seed = invocation
        .option("seed")
        .map(|seed| eval.read(seed, |seed, eval| seed.integer(eval, "the seed")))
        .transpose()?
        .unwrap_or(1.into());
    let mixed = seed.iter_u64_digits().fold(seed.sign() as u64, |mixed, digit| mixed.rotate_left(32) ^ digit);
    // Each level has puzzles of its own.
    let mut random = Random(mixed ^ grade.map_or(0, |grade| (grade as u64 + 1) << 56));
    let count = number(eval, invocation, "count", 1..=MOST_IN_A_BOOKLET)?.unwrap_or(1);
    let target = target(invocation, count)?;
    let is_booklet = target.as_ref().is_some_and(|(_, format)| format.is_some());
    let (given, cut) = (given(eval, invocation)?, cut(eval, invocation)?);
    let answer = match &given {
        Some(problem) if cut.is_none() => {
            intended(eval, invocation, &eval.factors(problem)?.puzzle(problem))?
        }
        _ if let Some(written) = invocation.option("answer") => {
            let (problem, usage) =
                ("an answer needs a puzzle at its own size", ":generate P, answer = δ Cat {Ada}");
            return Err(ErrorKind::Usage { problem, usage }.at(written.span));
        }
        _ => None,
    };
    let answer = answer.map_or(Expr::one(), |(facts, _)| facts);
    let order = Order {
        grade,
        kinds: kinds(invocation)?,
        answer,
        origin: format!("Seed: {seed}."),
        renumbers: is_booklet,
    };
    let mut made: Vec<Made> = Vec::new();
    for place in 0..count {
        // A booklet with no level rises from easy to hard, as far as its theme allows.
        let rising = (grade.is_none() && count > 1).then(|| Grade::ALL[place * 3 / count]);
        let mut tries = (0..TRIES).map(|tried| {
            let order = Order { grade: rising.filter(|_| tried == 0).or(grade), ..order.clone() };
            another(eval, given.as_ref(), cut, &order, &mut random)
        });
        let found = tries.find(|tried| match tried {
            Ok(Some(new)) => made.iter().all(|earlier| earlier.clues != new.clues),
            Ok(None) => rising.is_none(),
            Err(_) => true,
        });
        let fault = match found {
            None if place > 0 => ErrorKind::NoMorePuzzles(place),
            _ => ErrorKind::NoSuchPuzzle(level.unwrap_or("such")),
        };
        made.push(found.transpose()?.flatten().ok_or_else(|| fault.at(eval.span))?);
    }
    if let Some((to, format)) = target {
        let text = match format {
            Some(write) => write(&sheets(eval, &made)?, eval.budget).at(eval.span)?,
            None => made[0].script.clone(),
        };
        let Form::Text(path) = &to.form else { return Ok(()) };
        eval.done.request = Some((Request::Export(path.clone(), Export::Text(text).into()), to.span));
    }
    if is_booklet {
        let of =
            |grade: Grade| Some(made.iter().filter(|made| made.grade == grade).count()).filter(|&n| n > 0);
        let grades =
            Grade::ALL.into_iter().filter_map(|grade| Some(format!("{} {}", of(grade)?, grade.name())));
        let said = format!("Made {}: {}.", counted(count, "puzzle"), joined(grades.collect(), "and"));
        eval.say(Outcome::Message(vec![Block::text(said)]));
    } else {
        made.into_iter()
            .for_each(|Made { grade, script, .. }| eval.say(Outcome::Puzzle { grade: grade.name(), script }));
    }
    Ok(())
}

type WriteSheets = fn(&[Sheet], &crate::budget::Budget) -> std::result::Result<String, crate::budget::Stop>;

/// The option `to`, and how to write a booklet if it names one.
fn target(invocation: &Invocation, count: usize) -> Result<Option<(&Syntax, Option<WriteSheets>)>> {
    let Some(to) = invocation.option("to") else { return Ok(None) };
    let Form::Text(path) = &to.form else {
        return Err(ErrorKind::BadOption("to", "a file's name".into()).at(to.span));
    };
    match path.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).as_deref() {
        Some("html" | "htm") => Ok(Some((to, Some(render::html::sheets)))),
        Some("tex") => Ok(Some((to, Some(render::latex::sheets)))),
        _ if count == 1 => Ok(Some((to, None))),
        _ => Err(ErrorKind::BadOption(
            "to",
            "a file that ends in .html or .tex, to hold several puzzles".into(),
        )
        .at(to.span)),
    }
}

fn number(
    eval: &mut Evaluator,
    invocation: &Invocation,
    option: &'static str,
    allowed: RangeInclusive<usize>,
) -> Result<Option<usize>> {
    let Some(written) = invocation.option(option) else { return Ok(None) };
    let number = usize::try_from(eval.read(written, |number, eval| number.integer(eval, option))?)
        .ok()
        .filter(|number| allowed.contains(number));
    let fault = || {
        ErrorKind::BadOption(option, format!("from {} to {}", allowed.start(), allowed.end()))
            .at(written.span)
    };
    number.map(Some).ok_or_else(fault)
}

fn kinds(invocation: &Invocation) -> Result<Vec<ClueKind>> {
    let Some(written) = invocation.option("kinds") else {
        return Ok(ClueKind::ALL.map(|(kind, ..)| kind).into());
    };
    let kind = |word: &Syntax| {
        let is_named = |name: &str| matches!(&word.form, Form::Name(given) | Form::Text(given) if given.eq_ignore_ascii_case(name));
        ClueKind::ALL.into_iter().find(|(_, name, _)| is_named(name)).map(|(kind, ..)| kind).ok_or_else(
            || {
                let names = ClueKind::ALL.map(|(_, name, _)| name).join(", ");
                ErrorKind::BadOption("kinds", format!("some of {{{names}}}")).at(word.span)
            },
        )
    };
    match &written.form {
        Form::Braces(words) if !words.is_empty() => words.iter().map(kind).collect(),
        _ => Ok(vec![kind(written)?]),
    }
}

fn given(eval: &mut Evaluator, invocation: &Invocation) -> Result<Option<Problem>> {
    (!invocation.arguments.is_empty()).then(|| eval.posed(invocation)).transpose()
}

fn cut(eval: &mut Evaluator, invocation: &Invocation) -> Result<Option<Cut>> {
    let size = number(eval, invocation, "size", 2..=LARGEST_SIZE)?;
    let categories = number(eval, invocation, "categories", 1..=MOST_CATEGORIES)?;
    Ok(match invocation.arguments.is_empty() {
        true => Some(Cut { size: size.or(Some(5)), categories: categories.or(Some(4)) }),
        false => size.or(categories).map(|_| Cut { size, categories }),
    })
}

/// One puzzle from the one that is given, or else from a built-in theme.
fn another(
    eval: &Evaluator,
    given: Option<&Problem>,
    cut: Option<Cut>,
    order: &Order,
    random: &mut Random,
) -> Result<Option<Made>> {
    let base = match (given, cut) {
        (Some(problem), None) => return with_clues(eval, problem, order, random),
        (Some(theme), Some(cut)) => cut_down(eval, theme, cut, random)?,
        (None, cut) => {
            let theme = THEMES[random.below(THEMES.len())];
            with_script(eval, theme, |eval, theme| cut_down(eval, theme, cut.unwrap_or_default(), random))?
        }
    };
    with_script(eval, &base, |eval, problem| with_clues(eval, problem, order, random))
}

fn with_clues(
    eval: &Evaluator,
    problem: &Problem,
    order: &Order,
    random: &mut Random,
) -> Result<Option<Made>> {
    let (factors, span, budget) = (eval.factors(problem)?, problem.span, eval.budget);
    let (puzzle, book) = (factors.puzzle(problem), eval.phrasebook(problem, &factors.categories)?);
    let layout = GridLayout::new(&puzzle).at(span)?;
    if !Solver::new(&problem.expr, &puzzle.vars, &puzzle.domain, budget)
        .and_then(|mut all| all.is_satisfiable(budget))
        .at(span)?
    {
        return Err(ErrorKind::Unsolvable.at(span));
    }
    // Values such as people have no order, unless the puzzle's own clues or phrases give them one.
    let values = &layout.items[..layout.k()];
    let mut has_order = match values.first().and_then(|value| book.home(value)) {
        Some(home) if !home.phrases.of_items.is_empty() || home.phrases.comparisons().next().is_some() => {
            home.phrases.comparisons().next().is_some()
        }
        _ => values.iter().all(|value| book.is_number(value)),
    };
    problem.expr.walk(&mut |part| has_order |= part.node().is_ordered());
    let scales: Vec<NamedScale> =
        book.categories.iter().filter_map(|category| category.scale.clone()).collect();
    let Order { grade, kinds, answer, .. } = order;
    let request =
        PuzzleRequest { grade: *grade, seed: random.word(), kinds, has_order, scales: &scales, answer };
    let Some(made) = puzzle::generate(&puzzle, request, budget).at(span)? else { return Ok(None) };
    let new =
        made.clues.into_iter().map(|expr| Clue { name: None, description: None, expr, has_graph: false });
    let worded = |clue: Clue| Clue {
        description: book.said(&clue).map(Into::into),
        name: clue.name.filter(|_| !order.renumbers),
        ..clue
    };
    let draft = Draft {
        naming: eval.lexicon,
        story: eval.story(problem),
        clues: factors.clues.into_iter().chain(new).map(worded).collect(),
        domain: puzzle.domain,
        vars: puzzle.vars,
        rules: factors.categories,
        categories: book.categories.clone(),
    };
    let script = draft.script(&format!("Grade: {}. {}", made.grade.name(), order.origin), budget).at(span)?;
    Ok(Some(Made {
        grade: made.grade,
        script,
        clues: draft.clues.into_iter().map(|clue| clue.expr).collect(),
    }))
}

fn sheets(eval: &Evaluator, made: &[Made]) -> Result<Vec<Sheet>> {
    let sheet = |(made, number): (&Made, usize)| {
        let sheet = with_script(eval, &made.script, |eval, problem| eval.booklet_sheet(problem))?;
        Ok(Sheet { title: format!("Puzzle {number}"), ..sheet })
    };
    made.iter().zip(1..).map(sheet).collect()
}
