use std::sync::Arc;

use super::glossary::Glossary;
use super::marks::spread;
use super::worksheet::{room_for, unjudged, with_blanks};
use crate::budget::{Budget, Stop};
use crate::builtins::{LIBRARY, heading, illustration};
use crate::document::math::LastArgument;
use crate::document::{Block, Equation, Exercise, Handout, Item, Math, Outcome, Piece};
use crate::lang::{Definition, Effect, HandoutFormat, HandoutOptions, InHandout, Question, filled};
use crate::render::{self, layout};
use crate::syntax::{self, Argument, Call, Form, Statement, Syntax, Transcriber};

const ROOM_FOR_AN_EXERCISE: usize = 3;
const MOST_PICTURES: usize = 24;
/// Unfolding every name of a long session would take quadratic time.
const MOST_TRIED_FOR_PICTURES: usize = 500;

/// One statement of a session.
pub struct LoggedStatement<'a> {
    pub input: &'a str,
    pub origin: Origin<'a>,
    pub outcomes: &'a [Outcome],
    /// Whether the next statement takes it back.
    pub is_undone: bool,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// It was run in this session, and had this effect.
    Own(Option<&'a Effect>),
    /// It came with a `:load`.
    Loaded,
}

/// Is given a session's statements in order, and writes the handout.
pub struct HandoutEditor<'a> {
    handout: Handout,
    glossary: Glossary,
    format: HandoutFormat,
    options: HandoutOptions,
    budget: &'a Budget,
    /// A lone string, which describes the next statement if that is a definition.
    caption: Option<Arc<str>>,
    questions: usize,
    pictures_left: usize,
    tries_left: usize,
}

impl<'a> HandoutEditor<'a> {
    pub fn new(format: HandoutFormat, options: HandoutOptions, budget: &'a Budget) -> Self {
        Self {
            handout: Handout { is_worksheet: !options.answers, ..Handout::default() },
            glossary: Glossary::default(),
            format,
            options,
            budget,
            caption: None,
            questions: 0,
            pictures_left: if format == HandoutFormat::Markdown { 0 } else { MOST_PICTURES },
            tries_left: MOST_TRIED_FOR_PICTURES,
        }
    }

    pub fn add(&mut self, record: &LoggedStatement) -> Result<(), Stop> {
        self.budget.spend(record.input.len())?;
        let effect = match record.origin {
            Origin::Own(effect) => {
                self.glossary.loaded = None;
                effect
            }
            Origin::Loaded => {
                self.glossary.loaded.get_or_insert_default();
                None
            }
        };
        let parsed = syntax::statement(record.input, &self.glossary, self.budget);
        let restored = self.restored_by(effect);
        effect.into_iter().for_each(|effect| self.glossary.state.apply(effect.clone()));
        match parsed {
            Some((statement, comment)) => {
                self.statement(record, &statement, comment, &restored);
                self.glossary.learn(&statement);
            }
            None => {
                self.budget.check()?;
                self.end_caption();
                self.push(Item::Input(record.input.into()));
                self.answer(record.outcomes);
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<String, Stop> {
        self.end_caption();
        match self.format {
            HandoutFormat::Markdown => render::markdown(&self.handout, self.budget),
            HandoutFormat::Latex => render::latex::handout(&self.handout, self.budget),
            HandoutFormat::Html => render::html::handout(&self.handout, self.budget),
        }
    }

    /// The definitions that an `:undo` or a `:redo` brings back.
    fn restored_by(&self, effect: Option<&Effect>) -> Vec<Arc<Definition>> {
        let change = match effect {
            Some(Effect::Undo) => self.glossary.state.next_undo(),
            Some(Effect::Redo) => self.glossary.state.next_redo(),
            _ => None,
        };
        change.iter().flat_map(|change| &change.names).filter_map(|(_, new)| new.clone()).collect()
    }

    fn statement(
        &mut self,
        record: &LoggedStatement,
        statement: &Statement,
        comment: Option<String>,
        restored: &[Arc<Definition>],
    ) {
        let shows_input = self.options.input;
        let description = match statement {
            Statement::Define(..) | Statement::Function(..) => {
                comment.or_else(|| self.caption.take().as_deref().map(String::from))
            }
            _ => None,
        };
        self.end_caption();
        match statement {
            Statement::Define(..)
            | Statement::Function(..)
            | Statement::Values(_)
            | Statement::Symbols(_)
                if record.is_undone && !shows_input => {}
            Statement::Define(..) | Statement::Function(..) => {
                self.definition(statement, description.as_deref())
            }
            Statement::Show(Syntax { form: Form::Text(text), .. }) => self.caption = Some(text.clone()),
            Statement::Show(asked) => self.ask(record, self.expression_in_words(asked)),
            Statement::Values(_) | Statement::Symbols(_) if shows_input => {
                self.push(Item::Input(record.input.into()))
            }
            Statement::Values(values) => self.push(Item::Block(Block::Prose(self.values_in_words(values)))),
            Statement::Symbols(names) => {
                let names = Math::List(names.iter().map(|name| self.math(name)).collect());
                self.push(Item::Block(Block::Prose(filled("Coefficients are polynomials in {}.", &[names]))))
            }
            Statement::Print(_) => self.print(record),
            Statement::Command(name, arguments) => {
                match LIBRARY.command(&name.text).map(|row| row.in_handout) {
                    None | Some(InHandout::Omitted) => {}
                    Some(InHandout::Exercise) => self.exercise(record),
                    Some(InHandout::Note) => self.note(arguments),
                    Some(InHandout::Asks(wording)) => self.ask(record, wording(&self.question(arguments))),
                    Some(InHandout::Housekeeping) if shows_input => {
                        self.push(Item::Input(record.input.into()));
                        self.answer(record.outcomes);
                    }
                    Some(InHandout::Housekeeping) => {
                        restored.iter().for_each(|definition| self.restore(definition))
                    }
                }
            }
        }
    }

    fn push(&mut self, item: Item) {
        self.handout.items.push(item);
    }

    fn transcribing<T>(&self, read: impl FnOnce(Transcriber) -> T) -> T {
        read(Transcriber {
            kind_of: &|name| self.glossary.kind_of(name),
            layout_of: &|name| self.glossary.layout(name),
            marks: &[],
        })
    }

    fn math(&self, written: &Syntax) -> Math {
        self.transcribing(|transcriber| transcriber.syntax(written))
    }

    fn prose(&self, text: &str) -> Vec<Piece> {
        self.transcribing(|transcriber| syntax::prose(text, &self.glossary, transcriber, self.budget))
    }

    /// A caption that describes no definition is a paragraph.
    fn end_caption(&mut self) {
        if let Some(text) = self.caption.take() {
            self.push(Item::Block(Block::Prose(self.prose(&text))));
        }
    }

    fn note(&mut self, arguments: &[Argument]) {
        let [Argument { value: Syntax { form: Form::Text(text), .. }, .. }] = arguments else { return };
        match heading(text) {
            Some((_, words)) if self.handout.title.is_none() => self.handout.title = Some(self.prose(words)),
            Some((level, words)) => {
                self.push(Item::Heading(if level > 2 { 2 } else { 1 }, self.prose(words)))
            }
            None => self.push(Item::Block(Block::Prose(self.prose(text)))),
        }
    }

    fn definition(&mut self, statement: &Statement, description: Option<&str>) {
        if let Some((name, head, body)) = statement.definition() {
            self.define(name, [head, self.math(body)], description);
        }
    }

    fn define(&mut self, name: &Arc<str>, sides: [Math; 2], description: Option<&str>) {
        let mut picture = None;
        if self.glossary.loaded.is_none() && self.pictures_left > 0 && self.tries_left > 0 {
            picture = illustration(
                &LIBRARY.with(self.glossary.state.scope()),
                name,
                self.options.answers,
                self.budget,
            );
            self.tries_left -= 1;
            self.pictures_left -= usize::from(picture.is_some());
        }
        let math = Math::equation(sides);
        let description = description.map(|text| self.prose(text)).unwrap_or_default();
        self.push(Item::Equation(Equation { math, description, picture }));
    }

    fn restore(&mut self, definition: &Definition) {
        let (name, description) = (&definition.name, definition.description.as_deref());
        match syntax::statement(
            &format!("{} = {}", definition.head(), definition.source),
            &self.glossary,
            self.budget,
        ) {
            Some((statement, _)) => self.definition(&statement, description),
            None => self.define(
                name,
                [Math::Name(name.clone()), Math::Verbatim(definition.source.clone())],
                description,
            ),
        }
    }

    fn last_argument(&self, arguments: &[&Syntax]) -> LastArgument {
        match arguments {
            [Syntax { form: Form::Call(Call::Function(applied)), .. }] => {
                self.last_argument(&Vec::from_iter(&applied.arguments))
            }
            [.., last] => self.transcribing(|transcriber| transcriber.last_argument(last)),
            [] => LastArgument::Unknown,
        }
    }

    fn question(&self, given: &[Argument]) -> Question {
        let arguments = given.iter().filter(|argument| argument.option.is_none());
        let last = self.last_argument(&Vec::from_iter(arguments.map(|argument| &argument.value)));
        let mut question = Question { arguments: Vec::new(), options: Vec::new(), last };
        for Argument { option, value } in given {
            match option {
                Some(option) => question.options.push((option.text.clone(), self.math(value))),
                None => question.arguments.push(self.math(value)),
            }
        }
        question
    }

    fn expression_in_words(&self, asked: &Syntax) -> Vec<Piece> {
        let whole = self.math(asked);
        if let Form::Call(Call::Function(applied)) = &asked.form
            && let Some(wording) = LIBRARY.function(&applied.name.text).and_then(|row| row.wording)
        {
            // A graph's walks are one thing to ask about.
            let arguments = match whole {
                Math::Chromatic(_) => vec![whole],
                _ => applied.arguments.iter().map(|argument| self.math(argument)).collect(),
            };
            let last = self.last_argument(&[asked]);
            return wording(&Question { arguments, options: Vec::new(), last });
        }
        filled("Work out {}.", &[whole])
    }

    fn values_in_words(&self, values: &[Syntax]) -> Vec<Piece> {
        let values: Vec<Math> = values.iter().map(|value| self.math(value)).collect();
        let k = Math::name("k");
        match &values[..] {
            [only] if *only == k => filled("The number of values is {}.", &[k]),
            [size @ Math::Number(_)] => {
                filled("The number of values is {}.", &[Math::equation([k, size.clone()])])
            }
            _ => filled("The values are {}.", &[Math::List(values.into())]),
        }
    }

    fn ask(&mut self, record: &LoggedStatement, words: Vec<Piece>) {
        let is_worksheet = !self.options.answers;
        if is_worksheet || !self.options.input {
            self.questions += 1;
            self.push(Item::Question(is_worksheet.then_some(self.questions), words));
        }
        if self.options.input {
            self.push(Item::Input(record.input.into()));
        }
        self.answer(record.outcomes);
        if is_worksheet {
            self.handout.items.extend(record.outcomes.iter().flat_map(layout).filter_map(unjudged));
            self.handout.items.extend(record.outcomes.iter().flat_map(layout).next().as_ref().map(room_for));
        }
    }

    fn exercise(&mut self, record: &LoggedStatement) {
        for outcome in record.outcomes {
            let Outcome::Exercise(Exercise { question, answer, remark, .. }) = outcome else { continue };
            self.questions += 1;
            self.push(Item::Question((!self.options.answers).then_some(self.questions), question.clone()));
            if self.options.answers {
                self.push(Item::Block(Block::Math(answer.clone())));
                self.handout.items.extend((!remark.is_empty()).then(|| Item::Said(remark.clone())));
            } else {
                self.push(Item::Room(ROOM_FOR_AN_EXERCISE));
            }
        }
    }

    fn answer(&mut self, outcomes: &[Outcome]) {
        if !self.options.answers {
            return;
        }
        for block in outcomes.iter().flat_map(layout) {
            match block {
                Block::Prose(mut said) => {
                    // Advice ends in something to type, which a reader without the prompt cannot follow.
                    if !self.options.input && matches!(said[..], [.., Piece::Text(_), Piece::Code(_)]) {
                        said.truncate(said.len() - 2);
                    }
                    self.handout.items.extend((!said.is_empty()).then_some(Item::Said(said)));
                }
                Block::Table(table) => self.push(Item::Block(Block::Table(spread(&table).unwrap_or(table)))),
                other => self.push(Item::Block(other)),
            }
        }
    }

    fn print(&mut self, record: &LoggedStatement) {
        for block in record.outcomes.iter().flat_map(layout) {
            let Block::Line(pieces) = &block else { continue };
            if self.options.input && pieces.iter().any(|piece| matches!(piece, Piece::Math(_))) {
                self.push(Item::Input(record.input.into()));
            }
            self.push(if self.options.answers { Item::Block(block) } else { with_blanks(pieces) });
        }
    }
}
