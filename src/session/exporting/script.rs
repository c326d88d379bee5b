//! A script that rebuilds the session and needs no other file.
//!
//! Statements are written as they were typed. A `:load` becomes the definitions that it left, so that
//! one `:undo` of the session may be many in the script.

use rustc_hash::FxHashSet;

use super::typed::{Typed, classify, find_outside, tokens};
use crate::algebra::{Domain, SetOp, Sign, Var};
use crate::budget::{Budget, Stop};
use crate::eval::{Bound, Computed, Definition, Effect, Formula, Presentation, Scope, State, evaluate};
use crate::notation::{Bare, Printer, quote_if_needed};
use crate::outcome::Block;
use crate::render::layout;
use crate::session::recording::Recording;
use crate::session::{Entry, Role};
use crate::syntax::{Form, Lexeme, Reader};

pub fn script(log: &[Entry], last_result: Option<&Computed>, budget: &Budget) -> Result<String, Stop> {
    let (mut state, mut lines) = (State::default(), Vec::<String>::new());
    // For each change that can be undone or redone, how many the script makes of it.
    let (mut done, mut undone) = (Vec::new(), Vec::new());
    // After a `:load`, `_` means what no statement of the script has computed.
    let mut last_is_lost = false;
    for entry in log {
        budget.spend(entry.input.len())?;
        let typed = classify(&entry.input);
        if entry.inherited > 0 || entry.role == Role::Run {
            lines.push(if let Typed::Note(_) = typed {
                entry.input.to_string()
            } else {
                commented(&entry.input)
            });
            continue;
        }
        let input = without_files(entry, &state, budget);
        entry.apply_to(&mut state);
        let needs_lost = last_is_lost && uses_last_result(&input);
        let value = || match entry.outcomes.first().map(layout).unwrap_or_default().first() {
            Some(Block::Math(text)) => Some(text.to_string()),
            Some(Block::Equalities(sides)) => sides.first().map(ToString::to_string),
            _ => None,
        };
        let mut changes = 1;
        match (&entry.effect, &typed) {
            (Some(Effect::Undo), _) => step(&mut done, &mut undone, ":undo", &mut lines),
            (Some(Effect::Redo), _) => step(&mut undone, &mut done, ":redo", &mut lines),
            _ if entry.role == Role::Load => {
                lines.push(commented(&entry.input));
                let statements = rebuilt(state.scope(), budget)?;
                changes = statements.iter().filter(|line| !line.starts_with("//")).count();
                lines.extend(statements);
                last_is_lost = true;
            }
            (Some(Effect::Change(change)), Typed::Definition { .. }) if needs_lost => {
                lines.extend(change.names.iter().flat_map(|(_, new)| new).map(|new| defined(new, budget)));
            }
            (Some(Effect::Change(_)), Typed::Values(_)) if needs_lost => {
                lines.push(declared(state.scope(), budget))
            }
            (None, _) if needs_lost => lines.push(value().unwrap_or_else(|| commented(&input))),
            (_, Typed::Note(_)) => lines.push(input),
            _ => lines.push(set_apart(input)),
        }
        if let Some(Effect::Change(_)) = entry.effect {
            done.push(changes);
            undone.clear();
        }
        last_is_lost &= !(matches!(typed, Typed::Expression(_)) && value().is_some());
    }
    lines.extend(last_result.filter(|_| last_is_lost).map(|result| computed(result, budget)));
    Ok(lines.iter().flat_map(|line| [line, "\n"]).collect())
}

fn step(from: &mut Vec<usize>, to: &mut Vec<usize>, command: &str, lines: &mut Vec<String>) {
    let changes = from.pop();
    lines.extend(vec![command.to_owned(); changes.unwrap_or(0)]);
    to.extend(changes);
}

fn commented(input: &str) -> String {
    input.lines().map(|line| format!("// {line}")).collect::<Vec<_>>().join("\n")
}

/// Keeps a statement from running on from the line before, or into the next.
fn set_apart(input: String) -> String {
    let tokens = tokens(&input);
    let before = if matches!(tokens.first(), Some((Lexeme::Plus, _))) { ";" } else { "" };
    let after = if matches!(tokens.last(), Some((Lexeme::Comma, _))) { "\n;" } else { "" };
    format!("{before}{input}{after}")
}

fn uses_last_result(input: &str) -> bool {
    let is_it = |word: &str| word == "_" || word.eq_ignore_ascii_case("ans");
    !matches!(classify(input), Typed::Note(_))
        && tokens(input).iter().any(|(_, span)| is_it(&input[span.range()]))
}

/// The statement with each call that read a file replaced by its result.
fn without_files(entry: &Entry, state: &State, budget: &Budget) -> String {
    let tokens = if entry.files.is_empty() { Vec::new() } else { tokens(&entry.input) };
    let (mut written, mut from) = (String::new(), 0);
    for (i, three) in tokens.windows(3).enumerate() {
        if let [(Lexeme::Name, name), (Lexeme::Open, _), (Lexeme::Text | Lexeme::Name, _)] = three
            && name.start >= from
            && entry.input[name.range()].eq_ignore_ascii_case("graph")
            && let Some(close) = find_outside(&tokens[i + 2..], Lexeme::Close)
            && let mut reader = Reader::whole(&entry.input[name.start..close.end])
            && let Some(call) = reader.next(state.scope())
            && let (_, Ok(done)) =
                evaluate(&call, reader.source(), state, budget, &mut Recording::new(entry, false))
            && let Some(result) = done.result
        {
            written += &format!("{}({})", &entry.input[from..name.start], computed(&result, budget));
            from = close.end;
        }
    }
    written + &entry.input[from..]
}

/// Statements that leave just these names, each after those that it uses.
fn rebuilt(scope: &Scope, budget: &Budget) -> Result<Vec<String>, Stop> {
    let mut lines = vec![":reset".to_owned()];
    lines.extend((*scope.domain() != Domain::Symbolic).then(|| declared(scope, budget)));
    let mut seen = FxHashSet::default();
    for (name, number) in scope.declaration().names.iter().zip(1u64..) {
        match scope.get(name) {
            Some(found) if *found.source == number.to_string() && found.description.is_none() => {
                seen.insert(name);
            }
            _ => lines.push(format!(":forget {}", quote_if_needed(name))),
        }
    }
    // The names of numbers and σ's go first, since their order decides which of them is shown.
    let (literals, others): (Vec<_>, Vec<_>) =
        scope.definitions().into_iter().partition(|d| d.literal().is_some());
    let mut waiting: Vec<_> =
        literals.into_iter().chain(others).rev().map(|definition| (definition, false)).collect();
    while let Some((definition, is_ready)) = waiting.pop() {
        budget.spend(definition.source.len())?;
        if is_ready {
            let is_sound = scope.object(&definition.name, budget).is_some();
            let steps: Vec<_> = definition.lineage().map(|step| defined(step, budget)).collect();
            lines.extend(steps.into_iter().rev().map(|line| if is_sound { line } else { commented(&line) }));
        } else if seen.insert(&definition.name) {
            waiting.push((definition, true));
            let used: Vec<_> = scope.uses(&definition.name).filter_map(|name| scope.get(name)).collect();
            waiting.extend(used.into_iter().rev().map(|used| (used, false)));
        }
    }
    Ok(lines)
}

fn declared(scope: &Scope, budget: &Budget) -> String {
    let names: Vec<_> = scope.declaration().names.iter().map(|name| quote_if_needed(name)).collect();
    match scope.domain() {
        Domain::Symbolic => "Values k".into(),
        Domain::UpTo(k) if names.is_empty() => format!("Values {k}"),
        Domain::UpTo(_) => format!("Values {}", names.join(", ")),
        Domain::Scale(set) => format!("Values {}", Printer { naming: &Bare, budget }.set(set)),
    }
}

fn defined(definition: &Definition, budget: &Budget) -> String {
    let mut has_computed = false;
    definition.body.walk(&mut |part| has_computed |= matches!(part.form, Form::Call(Bound::Computed(_))));
    let body = if has_computed { formula(&definition.body, budget) } else { definition.source.to_string() };
    let comment = match &definition.description {
        Some(text) if text.contains('\n') => format!("  /* {text} */"),
        Some(text) => format!("  // {text}"),
        None => String::new(),
    };
    format!("{} = {body}{comment}", quote_if_needed(&definition.name))
}

/// A definition's body, with each result in place of the call that computed it.
fn formula(whole: &Formula, budget: &Budget) -> String {
    let part = |part: &Formula| match part.form {
        Form::Sum(_) | Form::Product(_) | Form::Power(_) | Form::Call(Bound::Computed(_)) => {
            format!("({})", formula(part, budget))
        }
        _ => formula(part, budget),
    };
    let list =
        |parts: &[Formula]| parts.iter().map(|part| formula(part, budget)).collect::<Vec<_>>().join(", ");
    match &whole.form {
        Form::Int(n) => n.to_string(),
        Form::K => "k".into(),
        Form::Sigma(n) => format!("σ{n}"),
        Form::Name(name) => quote_if_needed(name).into(),
        Form::Text(text) => format!("“{text}”"),
        Form::Sum(terms) => {
            let term = |(sign, term): &(Sign, Formula)| {
                format!(" {} {}", if *sign == Sign::Plus { '+' } else { '-' }, part(term))
            };
            terms.iter().map(term).collect::<String>().trim_start_matches([' ', '+']).into()
        }
        Form::Product(factors) => factors.iter().map(part).collect::<Vec<_>>().join(" * "),
        Form::Power(pair) => format!("({})^{}", formula(&pair[0], budget), part(&pair[1])),
        Form::Delta(operands) => format!("δ({})", list(operands)),
        Form::Braces(members) => format!("{{{}}}", list(members)),
        Form::Range(ends) => format!("{}..{}", part(&ends[0]), part(&ends[1])),
        Form::Sets(first, rest) => {
            rest.iter().fold(format!("({}", part(first)), |written, (op, set)| {
                let sign = match op {
                    SetOp::Intersect => '∩',
                    SetOp::Unite => '∪',
                    SetOp::Subtract => '∖',
                };
                format!("{written} {sign} {}", part(set))
            }) + ")"
        }
        Form::Call(Bound::Computed(result)) => computed(result, budget),
        Form::Call(Bound::Symbolic(function, arguments)) => {
            format!("{}({})", function.name(), list(arguments))
        }
    }
}

/// Input with the result's value and variables. A budget that runs out here fails the export later.
fn computed(result: &Computed, budget: &Budget) -> String {
    let printer = Printer { naming: &Bare, budget };
    let mut text = printer.expr(&result.expr).unwrap_or_default();
    let written: FxHashSet<Var> = result.expr.variables().into_iter().collect();
    let unwritten = result.vars.iter().filter(|var| !written.contains(var));
    let lone: String = unwritten.map(|var| format!(" * δ {}", printer.variable(var))).collect();
    if !lone.is_empty() {
        text = format!("({text}){lone}");
    }
    match result.presentation {
        Presentation::Bare => format!("GetExpression({text})"),
        Presentation::Factored => format!("Factor({text})"),
        Presentation::Plain | Presentation::ValidFrom(_) => text,
    }
}
