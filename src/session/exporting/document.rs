//! Chooses what a handout shows of each statement.

use super::typed::{Typed, classify, tokens};
use crate::budget::{Budget, Stop};
use crate::eval::{Effect, Handout, Object, State, heading};
use crate::export::{Definition, Document, Item};
use crate::notation::quote_if_needed;
use crate::outcome::{Block, Outcome, Piece, Table, TableKind};
use crate::render::layout;
use crate::session::{Entry, Role};

/// Commands that talk to the person at the prompt, and are no part of a lesson.
const CHATTER: [&str; 6] = ["help", "h", "?", "", "list", "tutorial"];
/// Commands whose output means nothing without their input.
const HOUSEKEEPING: [&str; 6] = ["undo", "redo", "forget", "reset", "show", "latex"];
const QUESTIONS: [(&str, &str); 10] = [
    ("expand", "Multiply out "),
    ("trace", "Work out, step by step: "),
    ("simplify", "Simplify "),
    ("count", "Count the solutions of "),
    ("solve", "Solve "),
    ("solutions", "List the solutions of "),
    ("minimize", "Find the clues that can go from "),
    ("explain", "Reason out the solution of "),
    ("hint", "Find the next step in "),
    ("suggest", "Suggest further clues for "),
];
const MOST_PICTURES: usize = 24;
/// Unfolding every name of a long session would take quadratic time.
const MOST_TRIED_FOR_PICTURES: usize = 500;
const BLANK: &str = "____________";

pub fn document(log: &[Entry], handout: Handout, pictures: bool, budget: &Budget) -> Result<Document, Stop> {
    let mut editor = Editor {
        document: Document { is_worksheet: !handout.answers, ..Document::default() },
        state: State::default(),
        handout,
        budget,
        pictures_left: if pictures { MOST_PICTURES } else { 0 },
        tries_left: MOST_TRIED_FOR_PICTURES,
    };
    let mut caption = None;
    for (i, entry) in log.iter().enumerate() {
        budget.spend(entry.input.len())?;
        let next = log.get(i + 1);
        match classify(&entry.input) {
            Typed::Caption(text)
                if next.is_some_and(|next| {
                    matches!(classify(&next.input), Typed::Definition { comment: None, .. })
                }) =>
            {
                caption = Some(text);
            }
            typed => editor.add(entry, &entry.outcomes(budget)?, typed, caption.take(), next),
        }
    }
    Ok(editor.document)
}

struct Editor<'a> {
    document: Document,
    /// The names as they were at the entry in hand.
    state: State,
    handout: Handout,
    budget: &'a Budget,
    pictures_left: usize,
    tries_left: usize,
}

impl Editor<'_> {
    fn push(&mut self, item: Item) {
        self.document.items.push(item);
    }

    fn add(
        &mut self,
        entry: &Entry,
        shown: &[Outcome],
        typed: Typed,
        caption: Option<&str>,
        next: Option<&Entry>,
    ) {
        let restored = match entry.effect {
            Some(Effect::Undo) => self.state.next_undo(),
            Some(Effect::Redo) => self.state.next_redo(),
            _ => None,
        };
        let restored: Vec<_> =
            restored.iter().flat_map(|change| &change.names).filter_map(|(_, new)| new.clone()).collect();
        entry.apply_to(&mut self.state);
        let is_undone = next.is_some_and(|next| matches!(next.effect, Some(Effect::Undo)));
        match typed {
            _ if entry.role == Role::Run => {}
            Typed::Definition { .. } | Typed::Values(_) if is_undone && !self.handout.input => {}
            Typed::Definition { equation, comment } => self.define(entry, equation, comment.or(caption)),
            Typed::Note(text) => self.note(text),
            Typed::Caption(text) => self.push(Item::Block(Block::text(text))),
            Typed::Command(name, _) if CHATTER.contains(&&*name) => {}
            Typed::Values(values) if !self.handout.input => self.push(Item::Block(declaration(values))),
            Typed::Command(name, _)
                if !self.handout.input && (HOUSEKEEPING.contains(&&*name) || entry.role == Role::Load) =>
            {
                for definition in restored {
                    let equation = format!("{} = {}", quote_if_needed(&definition.name), definition.source);
                    self.define(entry, &equation, definition.description.as_deref());
                }
            }
            typed => self.ask(entry, shown, &typed),
        }
    }

    fn note(&mut self, text: &str) {
        match heading(text) {
            Some((_, words)) if self.document.title.is_none() => self.document.title = Some(words.into()),
            Some((level, words)) => self.push(Item::Heading(if level > 2 { 2 } else { 1 }, words.into())),
            None => self.push(Item::Block(Block::text(text))),
        }
    }

    fn define(&mut self, entry: &Entry, equation: &str, description: Option<&str>) {
        let scope = self.state.scope();
        let is_set = |name: &&str| {
            scope.get(name).is_some_and(|found| found.source.len() < 1000)
                && matches!(scope.object(name, self.budget), Some(Object::Set(_)))
        };
        let names = tokens(equation).into_iter().skip(1).filter(|(lexeme, _)| lexeme.is_name());
        let sets = names.map(|(_, span)| &equation[span.range()]).filter(is_set).map(String::from).collect();
        let mut picture = None;
        if let (Some(Effect::Change(change)), 0, 1.., 1..) =
            (&entry.effect, entry.inherited, self.pictures_left, self.tries_left)
        {
            picture = change
                .names
                .first()
                .and_then(|(name, _)| scope.illustration(name, self.handout.answers, self.budget));
            self.tries_left -= 1;
            self.pictures_left -= usize::from(picture.is_some());
        }
        let description = description.map(String::from);
        self.push(Item::Definition(Definition { equation: equation.into(), sets, description, picture }));
    }

    fn ask(&mut self, entry: &Entry, shown: &[Outcome], typed: &Typed) {
        let blocks: Vec<Block> = shown.iter().flat_map(layout).collect();
        let is_prose = |block: &Block| matches!(block, Block::Line(pieces) if pieces.iter().all(|piece| matches!(piece, Piece::Text(_))));
        let asked = |lead: &str, subject: &str| {
            Item::Question(vec![Piece::Text(lead.into()), Piece::Math(subject.into())])
        };
        match typed {
            Typed::Print if !self.handout.input || blocks.iter().all(is_prose) => {}
            _ if self.handout.input => self.push(Item::Input(entry.input.to_string())),
            Typed::Expression(text) => self.push(asked("Work out ", text)),
            Typed::Check(puzzle, guess) => self.push(Item::Question(vec![
                Piece::Text("Decide whether ".into()),
                Piece::Math((*guess).into()),
                Piece::Text(" holds in the solutions of ".into()),
                Piece::Math((*puzzle).into()),
            ])),
            Typed::Command(name, subject) => {
                let lead = QUESTIONS.iter().find(|(command, _)| command == name);
                self.document.items.extend(lead.map(|(_, lead)| asked(lead, subject)));
            }
            _ => {}
        }
        match typed {
            _ if self.handout.answers => self.document.items.extend(blocks.into_iter().map(Item::Block)),
            Typed::Command(name, _) if HOUSEKEEPING.contains(&&**name) => {}
            _ => self
                .document
                .items
                .extend(blocks.first().map(|first| unanswered(first, matches!(typed, Typed::Print)))),
        }
    }
}

fn declaration(values: &str) -> Block {
    let (lead, math) = match values {
        "k" => ("The number of values is ", "k".into()),
        _ if values.bytes().all(|b| b.is_ascii_digit()) => {
            ("The number of values is ", format!("k = {values}"))
        }
        _ => ("The values are ", values.into()),
    };
    Block::Prose(vec![Piece::Text(lead.into()), Piece::Math(math), Piece::Text(".".into())])
}

/// What stands on a worksheet where a result was.
fn unanswered(result: &Block, is_printed: bool) -> Item {
    match result {
        Block::Line(pieces) if is_printed => {
            let blanked = |piece: &Piece| {
                if let Piece::Math(_) = piece { Piece::Text(BLANK.into()) } else { piece.clone() }
            };
            Item::Block(Block::Line(pieces.iter().map(blanked).collect()))
        }
        Block::Table(table) if table.kind == TableKind::Ruled && !table.header.is_empty() => {
            let mut rows = table.rows.clone();
            rows.iter_mut().flat_map(|row| row.iter_mut().skip(1)).for_each(String::clear);
            Item::Block(Block::Table(Table { rows, ..table.clone() }))
        }
        Block::Derivation(derivation) => Item::Room((derivation.steps.len() + 1).clamp(3, 12)),
        Block::Table(_) | Block::Heading(_) => Item::Room(5),
        _ => Item::Room(2),
    }
}
