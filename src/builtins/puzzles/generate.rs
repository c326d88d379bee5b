//! `:generate`: new puzzles, as scripts or as a booklet.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::aside::with_script;
use super::draft::Draft;
use super::script::ScriptWriter;
use super::themes::{Cut, LARGEST_SIZE, MOST_CATEGORIES, THEMES, cut_down};
use super::workshop::intended;
use crate::algebra::{Expr, NamedScale};
use crate::document::{Outcome, Sheet};
use crate::lang::{At, Clue, ErrorKind, Evaluator, Export, Invocation, Problem, Request, Result};
use crate::notation::{counted, joined, skips_in_calendar};
use crate::puzzle::{self, ClueKind, Grade, GridLayout, PuzzleRequest, Random};
use crate::render;
use crate::solve::Solver;
use crate::syntax::{Form, Syntax};

const MOST_IN_A_BOOKLET: usize = 200;
/// This many tries go into finding a puzzle that the booklet does not have yet.
const TRIES: usize = 20;

/// An order says what kind of puzzle is wanted.
#[derive(Clone)]
struct Order<'a> {
    /// Without a puzzle to start from, a built-in theme is used.
    given: Option<&'a Problem>,
    cut: Option<Cut>,
    grade: Option<Grade>,
    may_guess: bool,
    kinds: Vec<ClueKind>,
    answer: Expr,
    seed: &'a BigInt,
    is_booklet: bool,
}

struct NewPuzzle {
    grade: Grade,
    clues: FxHashSet<Expr>,
    form: Written,
}

enum Written {
    Script(String),
    Sheet(Box<Sheet>),
}

pub fn generate(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let level = invocation.word("level")?;
    let grade = Grade::ALL.into_iter().find(|grade| Some(grade.name()) == level);
    let may_guess = invocation.word("guess")? != Some("no");
    if let Some(option) = invocation.option("guess").filter(|_| !may_guess && grade == Some(Grade::Fiendish))
    {
        let problem = "a fiendish puzzle needs a supposition";
        return Err(ErrorKind::Usage { problem, usage: ":generate level = hard, guess = no" }.at(option.span));
    }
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
    let given = if invocation.arguments.is_empty() { None } else { Some(eval.posed(invocation)?) };
    let cut = cut(eval, invocation)?;
    let answer = match &given {
        Some(problem) if cut.is_none() => {
            intended(eval, invocation, &eval.factors(problem)?.puzzle(problem))?
        }
        _ if let Some(written) = invocation.option("answer") => {
            let problem = "an answer needs a puzzle at its own size";
            let usage = ":generate P, answer = δ Cat {Ada}";
            return Err(ErrorKind::Usage { problem, usage }.at(written.span));
        }
        _ => None,
    };
    let answer = answer.map_or(Expr::one(), |(facts, _)| facts);
    let order = Order {
        given: given.as_ref(),
        cut,
        grade,
        may_guess,
        kinds: kinds(invocation)?,
        answer,
        seed: &seed,
        is_booklet,
    };
    let made = several(eval, &order, count, &mut random)?;
    if is_booklet {
        eval.say(Outcome::message(summary(&made)));
    }
    let mut text = String::new();
    let mut sheets = Vec::new();
    for (NewPuzzle { grade, form, .. }, number) in made.into_iter().zip(1..) {
        match form {
            Written::Sheet(sheet) => sheets.push(Sheet { title: format!("Puzzle {number}"), ..*sheet }),
            Written::Script(script) => {
                text.clone_from(&script);
                eval.say(Outcome::Puzzle { grade: grade.name(), script });
            }
        }
    }
    if let Some((Syntax { form: Form::Text(path), span }, format)) = target {
        if let Some(write) = format {
            text = write(&sheets, eval.budget).at(eval.span)?;
        }
        eval.done.request = Some((Request::Export(path.clone(), Export::Text(text).into()), *span));
    }
    Ok(())
}

/// Makes so many puzzles, no two of them with the same clues.
fn several(eval: &mut Evaluator, order: &Order, count: usize, random: &mut Random) -> Result<Vec<NewPuzzle>> {
    let no_such_puzzle = || ErrorKind::NoSuchPuzzle(order.grade.map_or("such", Grade::name));
    let mut made: Vec<NewPuzzle> = Vec::new();
    'places: for place in 0..count {
        // A booklet with no level rises from easy to hard, as far as its theme allows.
        let rising = (order.grade.is_none() && count > 1).then(|| Grade::ALL[place * 3 / count]);
        for tried in 0..TRIES {
            let grade = rising.filter(|_| tried == 0).or(order.grade);
            match another(eval, &Order { grade, ..order.clone() }, random)? {
                Some(new) if made.iter().all(|earlier| earlier.clues != new.clues) => {
                    made.push(new);
                    continue 'places;
                }
                None if rising.is_none() => return Err(no_such_puzzle().at(eval.span)),
                _ => {}
            }
        }
        let fault = if place > 0 { ErrorKind::NoMorePuzzles(place) } else { no_such_puzzle() };
        return Err(fault.at(eval.span));
    }
    Ok(made)
}

fn summary(made: &[NewPuzzle]) -> String {
    let mut grades = Vec::new();
    for grade in Grade::ALL {
        let count = made.iter().filter(|puzzle| puzzle.grade == grade).count();
        if count > 0 {
            grades.push(format!("{count} {}", grade.name()));
        }
    }
    format!("Made {}: {}.", counted(made.len(), "puzzle"), joined(grades, "and"))
}

type WriteSheets = fn(&[Sheet], &crate::budget::Budget) -> std::result::Result<String, crate::budget::Stop>;

/// Returns the option `to`, and how to write a booklet if it names one.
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

fn cut(eval: &mut Evaluator, invocation: &Invocation) -> Result<Option<Cut>> {
    let size = number(eval, invocation, "size", 2..=LARGEST_SIZE)?;
    let categories = number(eval, invocation, "categories", 1..=MOST_CATEGORIES)?;
    Ok(match invocation.arguments.is_empty() {
        true => Some(Cut { size: size.or(Some(5)), categories: categories.or(Some(4)) }),
        false => size.or(categories).map(|_| Cut { size, categories }),
    })
}

/// Makes one puzzle from the one that is given, or else from a built-in theme.
fn another(eval: &mut Evaluator, order: &Order, random: &mut Random) -> Result<Option<NewPuzzle>> {
    match order.given {
        Some(problem) => from_base(eval, problem, order, random),
        None => {
            let theme = THEMES[random.below(THEMES.len())];
            with_script(eval, theme, eval.span, |eval, theme| from_base(eval, theme, order, random))
        }
    }
}

fn from_base(
    eval: &mut Evaluator,
    base: &Problem,
    order: &Order,
    random: &mut Random,
) -> Result<Option<NewPuzzle>> {
    let made = match order.cut {
        Some(cut) => {
            let smaller = cut_down(eval, base, cut, random)?;
            with_clues(eval, &smaller.problem(base.span), smaller.story, order, random)?
        }
        None => with_clues(eval, base, eval.story(base), order, random)?,
    };
    let Some((draft, grade)) = made else { return Ok(None) };
    let form = if order.is_booklet {
        let sheet = eval.booklet_sheet(&draft.problem(base.span))?;
        Written::Sheet(Box::new(Sheet { description: draft.story, ..sheet }))
    } else {
        let heading = format!("Grade: {}. Seed: {}.", grade.name(), order.seed);
        let writer = ScriptWriter { draft: &draft, naming: eval.lexicon };
        Written::Script(writer.script(&heading, eval.budget).at(base.span)?)
    };
    Ok(Some(NewPuzzle { grade, clues: draft.clues.into_iter().map(|clue| clue.expr).collect(), form }))
}

/// Adds clues until the puzzle has one solution. Returns `None` where it cannot have the grade that is wanted.
fn with_clues(
    eval: &Evaluator,
    problem: &Problem,
    story: Option<String>,
    order: &Order,
    random: &mut Random,
) -> Result<Option<(Draft, Grade)>> {
    let span = problem.span;
    let budget = eval.budget;
    let factors = eval.factors(problem)?;
    let puzzle = factors.puzzle(problem);
    let book = eval.phrasebook(problem, &factors.categories)?;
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
    let &Order { grade, may_guess, ref kinds, ref answer, .. } = order;
    // "Two months after" has no one meaning where the months are March, April and June.
    let has_gaps = book.categories.iter().any(|category| {
        let names: Vec<String> = category.items.iter().map(|item| book.name(item)).collect();
        let is_ordered = category.scale.is_some() || (has_order && category.is_of_values());
        is_ordered && skips_in_calendar(names.iter().map(String::as_str))
    });
    let kinds: Vec<ClueKind> =
        kinds.iter().copied().filter(|&kind| !(has_gaps && kind == ClueKind::Offset)).collect();
    let kinds = &kinds;
    let request =
        PuzzleRequest { grade, may_guess, seed: random.word(), kinds, has_order, scales: &scales, answer };
    let Some(made) = puzzle::generate(&puzzle, request, budget).at(span)? else { return Ok(None) };
    let mut clues = factors.clues;
    for expr in made.clues {
        clues.push(Clue { name: None, description: None, expr, has_graph: false });
    }
    for clue in &mut clues {
        clue.description = book.said(clue).map(Into::into);
    }
    let draft = Draft {
        story,
        domain: puzzle.domain,
        vars: puzzle.vars,
        rules: factors.categories,
        categories: book.categories,
        clues,
    };
    Ok(Some((draft, made.grade)))
}
