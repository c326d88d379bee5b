//! Puts a chain that was written on paper into ekd's notation, given the names in force.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::Signed;

use crate::budget::Budget;
use crate::builtins::formulas;
use crate::lang::{Evaluator, Library, Name, Nowhere, Scope, State};
use crate::syntax::{
    self, Call, Chain, Context, Doubt, Form, Lexeme, Outline, Phrase, Reading, Source, Span, Statement,
    Syntax, Token, Translation,
};

/// This is what the names of someone's working stand for.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub library: &'static Library,
    /// These are the session's.
    pub given: &'a Scope,
    /// This has the writer's own too.
    pub state: &'a State,
    /// The text of the exercise shows how it spells its variables.
    pub question: &'a str,
}

pub struct Translated {
    pub translation: Translation,
    /// There is one for each side.
    pub readings: Vec<Reading>,
    /// The chain may put this number of values for k.
    pub k: Option<BigInt>,
    letters: Vec<(String, String)>,
}

impl Names<'_> {
    pub fn translate(&self, chain: &Chain, budget: &Budget) -> Translated {
        let mut letters = Vec::new();
        let named =
            chain.heading.iter().chain(&chain.sides).find_map(|side| syntax::named_letter(&side.tokens));
        let mut letter = named.map(|token| token.text().to_owned()).filter(|letter| self.is_free(letter));
        if letter.as_deref() != Some("x") && self.is_free("x") && is_x_times(&chain.sides) {
            letters.push(("x".into(), "*".into()));
        }
        if letter.is_none() && !chain.sides.iter().any(|side| side.mentions("k")) {
            letter = self.only_free_letter(&self.with_letters(chain, letters.clone(), budget), budget);
        }
        // In an identity of its own, an n is a whole number. The answer to an exercise has no such n.
        let is_alone = |letter: &str| {
            chain
                .sides
                .iter()
                .flat_map(|side| &side.tokens)
                .all(|token| !token.lexeme.is_name() || token.is(letter))
        };
        letter.take_if(|letter| {
            ["n", "m"].contains(&letter.as_str()) && self.question.is_empty() && is_alone(letter)
        });
        let letter = letter.unwrap_or_else(|| "k".into());
        let holds_k = |side: &Phrase| !side.is_numeric();
        let may_need_k = chain.sides.iter().any(holds_k) && !chain.sides.iter().all(holds_k);
        let mut k = None;
        let mut doubted = Vec::new();
        for condition in &chain.conditions {
            let is_k = condition.letter == letter || condition.letter == "k";
            let value = format!("({})", condition.value);
            match condition.value.is_positive() {
                _ if !condition.is_certain && !is_k => doubted.push(&condition.letter),
                _ if is_k && !may_need_k && !(condition.is_certain && condition.value.is_positive()) => {}
                true if is_k => k = k.or(Some(condition.value.clone())),
                false if is_k => letters.extend([(letter.clone(), value.clone()), ("k".into(), value)]),
                _ => letters.push((condition.letter.clone(), value)),
            }
        }
        if letter != "k" {
            letters.push((letter, "k".into()));
        } else if k.is_none() && self.is_k_the_index(chain, budget) {
            letters.push((letter, "n".into()));
        }
        let mut translated = Translated { k, ..self.with_letters(chain, letters, budget) };
        for (side, reading) in chain.sides.iter().zip(&mut translated.readings) {
            let is_doubted =
                |token: &&Token| doubted.iter().any(|letter| token.text().rsplit('_').next() == Some(letter));
            reading
                .doubts
                .extend(side.tokens.iter().find(is_doubted).map(|token| (Doubt::Condition, token.clone())));
        }
        translated
    }

    /// Translates the statement by which a chain defines its name as one of its sides.
    pub fn definition(
        &self,
        chain: &Chain,
        side: &Phrase,
        budget: &Budget,
    ) -> Option<(Translation, Reading)> {
        let name = chain.name.as_ref()?;
        let letters = self.translate(chain, budget).letters;
        let mut translation = Translation::default();
        let reading = self
            .with_context(chain, &letters, budget, |context| translation.add_definition(name, side, context));
        Some((translation, reading))
    }

    fn is_free(&self, letter: &str) -> bool {
        self.state.scope().get(letter).is_none()
    }

    fn with_letters(&self, chain: &Chain, letters: Vec<(String, String)>, budget: &Budget) -> Translated {
        let mut translation = Translation::default();
        let readings = self.with_context(chain, &letters, budget, |context| {
            chain.sides.iter().map(|side| translation.add(side, context)).collect()
        });
        Translated { translation, readings, k: None, letters }
    }

    fn with_context<T>(
        &self,
        chain: &Chain,
        letters: &[(String, String)],
        budget: &Budget,
        run: impl FnOnce(Context) -> T,
    ) -> T {
        let is_in_chain =
            |name: &str| !name.contains('_') && chain.sides.iter().any(|side| side.has_operand(name));
        let is_in_use = |name: &str| {
            self.state.scope().knows(name)
                || syntax::names(self.question).any(|known| *known == *name)
                || is_in_chain(name)
        };
        run(Context {
            words: &self.library.with(self.state.scope()),
            is_given: &|name| self.given.get(name).is_some(),
            is_in_use: &is_in_use,
            graph: &|text| self.outline(text, budget),
            letters,
            edge: chain.edge.as_deref(),
        })
    }

    fn evaluating<T>(&self, source: &Source, budget: &Budget, run: impl FnOnce(&mut Evaluator) -> T) -> T {
        Evaluator::scoped(self.library, self.state, source, Span::default(), budget, &mut Nowhere, run)
    }

    fn outline(&self, text: &str, budget: &Budget) -> Option<Outline> {
        let mut source = Source::default();
        source.push(text);
        self.evaluating(&source, budget, |eval| {
            let formula = eval.resolve(&syntax::formula(text, eval.lexicon, budget)?).ok()?;
            let graph = eval.argument(&formula).ok()?.graph(eval).ok()?;
            let vertices =
                graph.vertices.iter().map(|vertex| eval.printer().listed_variable(vertex).text()).collect();
            Some(Outline { vertices, edges: graph.edges.clone() })
        })
    }

    /// Tells whether k stands in an exponent or a range, as it does in an induction on k.
    fn is_k_the_index(&self, chain: &Chain, budget: &Budget) -> bool {
        let mut tokens = chain.sides.iter().flat_map(|side| &side.tokens);
        let is_plain = tokens.clone().all(|token| {
            !token.lexeme.is_name()
                || token.is("k")
                || (token.is_letter() && !token.is("n") && !token.text().starts_with(char::is_uppercase))
                || token.is("_")
        });
        let may_be = is_plain && self.is_free("n") && self.state.scope().domain().size().is_none();
        if !(may_be && tokens.any(|token| matches!(token.lexeme, Lexeme::Caret | Lexeme::Factorial))) {
            return false;
        }
        let trial = self.with_letters(chain, vec![("k".into(), "n".into())], budget);
        let source = &trial.translation.source;
        self.evaluating(source, budget, |eval| {
            trial.readings.iter().any(|reading| {
                match syntax::parse(&reading.clause, source.text(), eval.lexicon, budget) {
                    Ok(Statement::Show(written)) => formulas::sizes_in(eval, &written).contains("n"),
                    _ => false,
                }
            })
        })
    }

    /// Returns the one small letter that stands where k could, and nowhere that only a whole number can.
    fn only_free_letter(&self, chain: &Translated, budget: &Budget) -> Option<String> {
        let source = &chain.translation.source;
        let mut free = BTreeSet::new();
        let mut whole = BTreeSet::new();
        self.evaluating(source, budget, |eval| {
            for reading in &chain.readings {
                if let Ok(Statement::Show(written)) =
                    syntax::parse(&reading.clause, source.text(), eval.lexicon, budget)
                {
                    whole.append(&mut formulas::sizes_in(eval, &written));
                    gather_letters(eval, &written, &mut free, &mut whole);
                }
            }
        });
        // An e is Euler's number or an edge.
        let is_letter = |name: &&Name| {
            name.chars().count() == 1 && name.starts_with(char::is_lowercase) && &***name != "e"
        };
        let mut letters = free.difference(&whole).filter(is_letter).filter(|name| self.is_free(name));
        letters.next().filter(|_| letters.next().is_none()).map(|letter| letter.to_string())
    }
}

/// Adds the names that are factors and terms to `free`, and an n or an m that a function is given to `whole`.
fn gather_letters(eval: &Evaluator, part: &Syntax, free: &mut BTreeSet<Name>, whole: &mut BTreeSet<Name>) {
    match &part.form {
        Form::Name(name) => drop(free.insert(name.clone())),
        Form::Sum(_)
        | Form::Product(_)
        | Form::Quotient(_)
        | Form::Power(_)
        | Form::Call(Call::Touching(_)) => {}
        Form::Call(Call::Function(applied))
            if applied.name.text.chars().count() == 1 && eval.scope.get(&applied.name.text).is_none() =>
        {
            free.insert(applied.name.text.clone());
        }
        _ => return whole.extend(formulas::usual_index(eval, part)),
    }
    for child in part.children() {
        gather_letters(eval, child, free, whole);
    }
}

/// Tells whether every x stands between two factors, and before a number or with a space on both sides.
fn is_x_times(sides: &[Phrase]) -> bool {
    let is_between = |side: &Phrase, at: usize| match &side.tokens[at.saturating_sub(1)..] {
        [before, x, after, ..] if at > 0 && before.ends_operand() && after.starts_operand() => {
            let is_operand = before.lexeme == Lexeme::Name && !before.is("k");
            !is_operand && (after.lexeme == Lexeme::Int || (x.gap > 0 && after.gap > 0))
        }
        _ => false,
    };
    sides.iter().all(|side| (0..side.tokens.len()).all(|at| !side.tokens[at].is("x") || is_between(side, at)))
}
