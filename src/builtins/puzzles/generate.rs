//! `:generate`: a new puzzle, as a script that is complete in itself.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::algebra::{self, Domain, Expr, Operand, Var};
use crate::budget::Budget;
use crate::document::{Bare, Naming, Outcome, Printer};
use crate::lang::{At, Clue, ErrorKind, Evaluation, Export, Invocation, Request, Result};
use crate::notation::quote_if_needed;
use crate::puzzle::{
    self, Grade, GridLayout, LARGEST_SIZE, MOST_CATEGORIES, Phrasing, Puzzle, Random, Scenario,
};
use crate::solve::Solver;
use crate::syntax::Form;

/// A puzzle that waits for its clues.
struct Draft {
    puzzle: Puzzle,
    setting: Option<String>,
    /// Of each value and each variable that has one.
    names: Names,
    /// Of the rules.
    titles: Vec<String>,
    own_clues: Vec<Clue>,
    phrasing: Phrasing,
    has_order: bool,
}

struct Names(Vec<(Operand, String)>);

impl Names {
    fn of(&self, item: &Operand) -> Option<&str> {
        self.0.iter().find(|(named, _)| named == item).map(|(_, name)| name.as_str())
    }
}

impl Naming for Names {
    fn variable(&self, var: &Var) -> Option<&str> {
        self.of(&Operand::Var(var.clone()))
    }

    fn value(&self, value: i64) -> Option<&str> {
        self.of(&Operand::Value(value))
    }

    fn hides(&self, function: &str) -> bool {
        self.0.iter().any(|(_, name)| name == function)
    }
}

pub fn generate(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let level = invocation.word("level")?;
    let grade = Grade::ALL.into_iter().find(|grade| Some(grade.name()) == level);
    let seed =
        invocation.option("seed").map(|seed| eval.integer(seed, "the seed")).transpose()?.unwrap_or(1.into());
    let mut random =
        Random(seed.iter_u64_digits().fold(seed.sign() as u64, |mixed, digit| mixed.rotate_left(32) ^ digit));
    let draft = if invocation.arguments.is_empty() {
        themed(eval, invocation, &mut random)?
    } else {
        given(eval, invocation)?
    };
    let request = puzzle::PuzzleRequest { grade, seed: random.0, has_order: draft.has_order };
    let made = puzzle::generate(&draft.puzzle, request, eval.budget).at(eval.span)?;
    let made = made.ok_or_else(|| ErrorKind::NoSuchPuzzle(level.unwrap_or("such")).at(eval.span))?;
    let heading = format!("Grade: {}. Seed: {seed}.", made.grade.name());
    let script = draft.script(&made, &heading, eval.budget).at(eval.span)?;
    let outcome = Outcome::Puzzle { grade: made.grade.name(), script: script.clone() };
    match invocation.option("to") {
        Some(to) if let Form::Text(path) = &to.form => {
            eval.done.request = Some((Request::Export(path.clone(), Export::Text(script).into()), to.span))
        }
        Some(to) => return Err(ErrorKind::BadOption("to", "a file's name".into()).at(to.span)),
        None => {}
    }
    eval.say(outcome);
    Ok(())
}

fn themed(eval: &mut Evaluation, invocation: &Invocation, random: &mut Random) -> Result<Draft> {
    let mut number = |option, usual, allowed: RangeInclusive<usize>| {
        let Some(written) = invocation.option(option) else { return Ok(usual) };
        let number =
            usize::try_from(eval.integer(written, option)?).ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| {
            ErrorKind::BadOption(option, format!("from {} to {}", allowed.start(), allowed.end()))
                .at(written.span)
        })
    };
    let (size, categories) =
        (number("size", 5, 2..=LARGEST_SIZE)?, number("categories", 4, 1..=MOST_CATEGORIES)?);
    let Scenario { setting, values, categories, phrasing } = Scenario::draw(size, categories, random);
    let vars: Vec<Var> = (1..=(size * categories.len()) as u64).map(Var::Sigma).collect();
    let items = (1..=size as i64).map(Operand::Value).chain(vars.iter().cloned().map(Operand::Var));
    let names =
        values.iter().chain(categories.iter().flat_map(|(_, items)| items)).map(|name| name.to_string());
    Ok(Draft {
        names: Names(items.zip(names).collect()),
        puzzle: Puzzle {
            rules: vars.chunks(size).map(<[Var]>::to_vec).collect(),
            vars,
            domain: Domain::up_to(size),
            clues: Vec::new(),
        },
        setting: Some(setting),
        titles: categories.iter().map(|(title, _)| title.to_string()).collect(),
        own_clues: Vec::new(),
        phrasing,
        has_order: true,
    })
}

fn given(eval: &mut Evaluation, invocation: &Invocation) -> Result<Draft> {
    if let Some(option) = invocation.option("size").or(invocation.option("categories")) {
        let problem = "a puzzle that is given has its own size and categories";
        return Err(
            ErrorKind::Usage { problem, usage: ":generate P, level = hard, seed = 7" }.at(option.span)
        );
    }
    let problem = eval.posed(invocation)?;
    let (factors, span) = (eval.factors(&problem)?, problem.span);
    let puzzle = factors.puzzle(&problem);
    let layout = GridLayout::new(&puzzle).at(span)?;
    let mut solver = Solver::new(&problem.expr, &puzzle.vars, &puzzle.domain, eval.budget).at(span)?;
    if !solver.is_satisfiable(eval.budget).at(span)? {
        return Err(ErrorKind::Unsolvable.at(span));
    }
    let (names, are_numbers): (Vec<String>, Vec<bool>) = eval.names_of(&layout).into_iter().unzip();
    // Values such as people have no order, unless the puzzle's own clues give them one.
    let mut has_order = are_numbers[..layout.k()].iter().all(|&is_number| is_number);
    problem.expr.walk(&mut |part| has_order |= part.node().is_ordered());
    let defined = |item: &Operand| match item {
        Operand::Var(var) => eval.scope.variable(var),
        Operand::Value(value) => eval.scope.value(*value),
    };
    Ok(Draft {
        names: Names(
            layout.items.iter().filter_map(|item| Some((item.clone(), defined(item)?.into()))).collect(),
        ),
        setting: None,
        titles: factors.categories.into_iter().map(|(title, _)| title).collect(),
        own_clues: factors.clues,
        phrasing: Phrasing::plain(&names, |item| are_numbers[item]),
        has_order,
        puzzle,
    })
}

impl Draft {
    fn script(&self, made: &puzzle::Generated, heading: &str, budget: &Budget) -> algebra::Result<String> {
        let (printer, bare) = (Printer { naming: &self.names, budget }, Printer { naming: &Bare, budget });
        let mut lines: Vec<String> = self
            .setting
            .iter()
            .map(String::as_str)
            .chain([heading])
            .map(|line| format!("// {line}"))
            .collect();
        let (values, vars) = made.layout.items.split_at(made.layout.k());
        let definitions = |items: &[Operand]| {
            let definition = |item: &Operand| {
                let literal = match item {
                    Operand::Var(var) => bare.variable(var).text(),
                    Operand::Value(value) => value.to_string(),
                };
                Some(format!("{} = {literal}", quote_if_needed(self.names.of(item)?)))
            };
            items.iter().filter_map(definition).collect::<Vec<_>>().join("; ")
        };
        match (
            &self.puzzle.domain,
            values.iter().map(|value| self.names.of(value).map(quote_if_needed)).collect::<Option<Vec<_>>>(),
        ) {
            (Domain::UpTo(_), Some(names)) if names.len() > 1 => {
                lines.push(format!("Values {}", names.join(", ")))
            }
            (Domain::UpTo(k), _) => lines.extend([format!("Values {k}"), definitions(values)]),
            (scale, _) => {
                lines.extend([format!("Values {}", bare.set(&scale.nameable())), definitions(values)])
            }
        }
        lines.extend(vars.chunks(values.len()).map(definitions));
        lines.retain(|line| !line.is_empty());

        let variables = vars.iter().filter_map(Operand::as_var).map(|var| bare.variable(var).text());
        let mut taken: FxHashSet<String> =
            self.names.0.iter().map(|(_, name)| name.clone()).chain(variables).collect();
        taken.insert("Puzzle".into());
        let mut factors = Vec::new();
        let mut define = |wanted: Option<&str>, stem: &str, expr: &Expr, comment: Option<&str>| {
            let numbered = (1..).map(|n| format!("{stem}{n}"));
            let wanted =
                wanted.filter(|name| !name.is_empty()).map(|name| quote_if_needed(name).into_owned());
            let name = wanted
                .into_iter()
                .chain(numbered)
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default();
            let comment =
                comment.map_or(String::new(), |comment| format!("  // {}", comment.replace('\n', " ")));
            let line = printer.expr(expr).map(|body| format!("{name} = {body}{comment}"));
            factors.push(name);
            line
        };
        for (title, rule) in self.titles.iter().zip(self.puzzle.rules_expr().factors()) {
            lines.push(define(Some(title), "Rule", rule, None)?);
        }
        lines.push(String::new());
        for clue in &self.own_clues {
            lines.push(define(clue.name.as_deref(), "Clue", &clue.expr, clue.description.as_deref())?);
        }
        for &clue in &made.clues {
            lines.push(define(None, "Clue", &clue.expr(&made.layout), Some(&self.phrasing.sentence(clue)))?);
        }
        let product: Vec<String> = factors.chunks(8).map(|some| some.join(" ")).collect();
        lines.push(format!(
            "\nPuzzle = {};\n",
            if product.is_empty() { "1".into() } else { product.join(" *\n    ") }
        ));
        Ok(lines.join("\n"))
    }
}
