//! Joins rows into chains. Each `=` ends up in a chain or a condition.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::clauses::{Clause, Sentence, has_link, sentence};
use super::draft::{Draft, Standing};
use super::names::Names;
use super::numbering::{Counts, Outline, are_listed, is_dashed_equation, numbering};
use super::passage::{Chain, Condition, Mention, Passage, Question, Work};
use super::{markup, printed};
use crate::budget::{Budget, Stop};
use crate::syntax::lexer::Lexeme;
use crate::syntax::paper::{self, Doubt, Phrase, Row, Token};
use crate::syntax::source::Source;
use crate::syntax::span::Span;
use crate::syntax::vocabulary::Vocabulary;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// On the line of a command, `Name = E` is a claim.
    Inline,
    /// In a file, or under a command, it is a definition.
    Page,
}

/// Reads the working in a part of a source. `given` has the names that it cannot define again.
pub fn work(
    source: &Source,
    within: Span,
    setting: Setting,
    given: &dyn Vocabulary,
    budget: &Budget,
) -> Result<Work, Stop> {
    let mut rows = markup::rows(&source.text()[within.range()], source.line_at(within.start));
    let before = source.text()[..within.start].rsplit('\n').next().unwrap_or_default();
    if let Some(first) = rows.first_mut().filter(|_| !before.is_empty()) {
        first.put_after(before);
    }
    let rows = printed::without_layout(rows);
    let mut joiner = Joiner {
        names: Names { given, own: FxHashSet::default() },
        setting,
        outline: Outline::default(),
        work: Work::default(),
        question: None,
        named: FxHashSet::default(),
        draft: None,
        asides: Vec::new(),
        conditions: Vec::new(),
        edge: None,
        is_after_blank: true,
    };
    let is_listed = |at: usize| rows[at.saturating_sub(1)..rows.len().min(at + 2)].windows(2).any(are_listed);
    let bullets: Vec<bool> = (0..rows.len()).map(is_listed).collect();
    for (row, has_bullet) in rows.into_iter().zip(bullets) {
        budget.spend(row.said().len())?;
        joiner.take(row, has_bullet);
    }
    joiner.close();
    joiner.work.conditions.dedup();
    Ok(joiner.work)
}

struct Joiner<'a> {
    names: Names<'a>,
    setting: Setting,
    outline: Outline,
    work: Work,
    question: Option<Question>,
    /// These names were given under this question. Another question may give them again.
    named: FxHashSet<Arc<str>>,
    draft: Option<Draft>,
    /// The equations and formulas among the words of the draft come after it.
    asides: Vec<Draft>,
    /// These wait for the next chain.
    conditions: Vec<Condition>,
    edge: Option<String>,
    is_after_blank: bool,
}

impl Joiner<'_> {
    fn take(&mut self, mut row: Row, has_bullet: bool) {
        if row.is_filler {
            return;
        }
        let is_rule = row.said().len() > 2 && row.said().trim_matches(['=', '-', '_', '`', '*']).is_empty();
        if is_rule || row.said().is_empty() {
            self.is_after_blank = true;
            return;
        }
        let mut doubt = self.take_numbering(&mut row, has_bullet);
        let number = row.number;
        let tokens = paper::tokens(&Rc::new(row), &self.names);
        if self.declares(&tokens) {
            self.declare(&tokens);
        } else if tokens.first().is_some_and(|first| first.lexeme == Lexeme::Equals) {
            self.take_tokens(&tokens, doubt, number);
        } else {
            let is_one_sentence = |stop: &Token, next: &Token| {
                !(stop.is(".") && next.gap > 0 && next.text().starts_with(char::is_uppercase))
            };
            for sentence in tokens.chunk_by(is_one_sentence) {
                self.take_tokens(sentence, doubt.take(), number);
            }
        }
        self.is_after_blank = false;
    }

    /// Skips a row's numbering, and starts its question. It returns the doubt where that may be mathematics.
    fn take_numbering(&mut self, row: &mut Row, has_bullet: bool) -> Option<Doubt> {
        let is_indented_under_draft = row.indent() > 0 && self.open_side().is_some();
        if row.is_printed || (is_indented_under_draft && !row.said().contains('=') && self.wants_more()) {
            return None;
        }
        if has_bullet || (row.said().starts_with("* ") && !is_indented_under_draft) {
            row.skip(row.said().find(char::is_whitespace).unwrap_or_default());
            self.is_after_blank |= !self.wants_more();
        }
        let Some(found) = numbering(row.said()) else {
            return is_dashed_equation(row).then_some(Doubt::Bullet);
        };
        let (label, rest) = row.said().split_at(found.length);
        let is_sentence_end =
            rest.is_empty() && label.ends_with('.') && (self.outline.numbers_lines() || self.wants_more());
        if is_sentence_end && matches!(found.counts, Counts::Question(_)) {
            return None;
        }
        let is_link = rest.trim_start().starts_with('=');
        let may_be_factor = label.starts_with('(') && label.contains(|c: char| c.is_ascii_digit());
        let label = label.trim().to_owned();
        let counts = self.outline.follow(found.counts, row.indent(), is_link);
        row.skip(found.length);
        self.is_after_blank |= !is_link && !self.open_side().is_some_and(|side| side.tokens.is_empty());
        match counts {
            Counts::TitledQuestion(number) | Counts::Question(number) => {
                self.start_question(label, Some(number))
            }
            Counts::Part => self.start_question(label, self.question.as_ref().and_then(|asked| asked.number)),
            Counts::Line => {}
        }
        may_be_factor.then_some(Doubt::Numbering).filter(|_| row.said().starts_with('('))
    }

    fn start_question(&mut self, label: String, number: Option<usize>) {
        self.close();
        if number != self.question.as_ref().and_then(|asked| asked.number) {
            self.conditions.clear();
            self.edge = None;
        }
        self.named.clear();
        self.question = Some(Question { label, number });
    }

    /// Returns the side that the row above ends in.
    fn open_side(&self) -> Option<&Phrase> {
        self.draft.as_ref().filter(|draft| draft.is_fresh)?.sides.last()
    }

    fn wants_more(&self) -> bool {
        self.open_side().is_some_and(|side| {
            side.tokens.last().is_none_or(|last| last.lexeme.wants_more()) || side.depth > 0
        })
    }

    fn take_tokens(&mut self, tokens: &[Token], doubt: Option<Doubt>, number: usize) {
        let depth = self.open_side().filter(|_| !self.is_after_blank).map_or(0, |side| side.depth);
        let is_link = tokens[0].lexeme == Lexeme::Equals;
        let Sentence { clauses: mut found, ends_in_revision } =
            sentence(tokens, if is_link { 0 } else { depth }, &self.names);
        if ends_in_revision {
            self.push(Passage::Revision(number));
        }
        let goes_on = self.goes_on(&found, &tokens[0]);
        if let (Some(doubt), Some(first)) = (doubt, found.first_mut().filter(|_| !goes_on)) {
            first.sides[0].doubt(doubt, &tokens[0]);
        }
        if let Some(cause) =
            found.iter().find(|clause| clause.is_assumption()).map(|clause| clause.sides[0].place.clone())
        {
            for side in found.iter_mut().filter_map(|clause| clause.sides.last_mut()) {
                side.doubt(Doubt::Assumption, &cause);
            }
        }
        let has_equation = has_link(&found);
        if !has_equation && !goes_on {
            return self.take_sentence(found, number);
        }
        let mut is_taken = false;
        let mut is_continued = false;
        let mut conditions = Vec::new();
        let count = found.len();
        found.retain(|clause| (clause.is_first && goes_on) || !self.take_condition(clause, &mut conditions));
        if found.len() < count {
            self.work.conditions.push(number);
        }
        for clause in found {
            let is_link = clause.sides[0].tokens.is_empty() && clause.heading.is_none();
            if (clause.is_first && goes_on) || (is_link && !is_taken) {
                self.extend(clause.sides);
                is_continued = true;
            } else if clause.sides.len() == 1 {
                self.mention(clause);
                continue;
            } else if is_continued {
                self.asides.push(Draft::of(clause, Standing::Alone));
            } else {
                self.start(clause, !conditions.is_empty());
            }
            is_taken = true;
        }
        if self.draft.is_none() {
            self.push(Passage::Words(number));
        }
        // A sentence that has ended may have nothing to do with the next chain.
        let has_ended = tokens.last().is_some_and(|last| last.is("."));
        let introduces = tokens.last().is_some_and(|last| last.is(":") || last.is(","))
            || (self.draft.is_none() && !has_ended);
        self.place_conditions(conditions, is_taken, introduces);
    }

    /// Tells whether a row that does not start with `=` is more of the side above it.
    fn goes_on(&self, found: &[Clause], first: &Token) -> bool {
        let (Some(side), Some(clause)) = (self.open_side(), found.first().filter(|clause| clause.is_first))
        else {
            return false;
        };
        let Some(last) = side.tokens.last() else { return !clause.sides[0].tokens.is_empty() };
        let is_formula = clause.sides.len() == 1;
        let is_further_in = first.row.indent() > side.place.row.indent();
        let is_sentence = self
            .draft
            .as_ref()
            .is_some_and(|draft| draft.sides.len() == 1 && draft.standing != Standing::Alone);
        match first.lexeme {
            _ if self.is_after_blank || first.lexeme == Lexeme::Equals => false,
            _ if last.lexeme.wants_more() => true,
            _ if side.depth > 0 => is_formula || is_further_in,
            Lexeme::Plus | Lexeme::Times => true,
            _ if is_sentence
                || (is_formula && !clause.is_closed && !first.row.is_printed && first.gap < 1) =>
            {
                false
            }
            Lexeme::Minus => is_formula || is_further_in,
            _ if first.row.is_printed => is_further_in && side.place.row.is_printed,
            _ => is_formula && is_further_in && clause.is_closed && !side.place.row.follows_command,
        }
    }

    /// Adds a row's sides to the draft. An `=` at the end of one row and at the start of the next is one `=`.
    fn extend(&mut self, mut sides: Vec<Phrase>) {
        let first = sides.remove(0);
        let conditions = self.take_conditions();
        let Some(draft) = &mut self.draft else {
            sides.insert(0, first);
            self.draft = Some(Draft { conditions, ..Draft::new(sides, Standing::Alone) });
            return;
        };
        if first.tokens.is_empty() {
            let is_doubled = draft.sides.len() > 1 && !sides.is_empty();
            draft.sides.pop_if(|last| is_doubled && last.tokens.is_empty());
        } else if let Some(last) = draft.sides.last_mut() {
            last.append(first);
        }
        if let (Some(rival), Some(next)) = (draft.rival.take(), sides.first_mut()) {
            next.doubt(Doubt::Antecedent, &rival);
        }
        draft.sides.append(&mut sides);
        draft.is_fresh = true;
        // A condition between two lines of a chain is about that chain.
        draft.conditions.extend(conditions);
    }

    /// Starts a chain, unless the clause has the left side of the draft again.
    fn start(&mut self, mut clause: Clause, has_condition: bool) {
        let left = clause.heading.as_ref().unwrap_or(&clause.sides[0]);
        let builds_on_name = matches!(&left.tokens[..], [name] if clause.sides[1].mentions(name.text()));
        let is_again = self.draft.as_ref().is_some_and(|draft| {
            draft.sides.len() > 1 && draft.heading.as_ref().unwrap_or(&draft.sides[0]).reads_as(left)
        });
        let is_new_case = has_condition || self.conditions.iter().any(|condition| condition.is_certain);
        if is_again && !builds_on_name && !is_new_case {
            clause.sides[0].tokens.clear();
            return self.extend(clause.sides);
        }
        self.close();
        let conditions = self.take_conditions();
        self.draft = Some(Draft { conditions, ..Draft::of(clause, Standing::Alone) });
    }

    /// Hands over the conditions that wait. One on n may be meant for the later chains of the question too.
    fn take_conditions(&mut self) -> Vec<Condition> {
        let taken = std::mem::take(&mut self.conditions);
        let on_index = taken.iter().rfind(|condition| ["n", "m"].contains(&condition.letter.as_str()));
        self.conditions
            .extend(on_index.map(|condition| Condition { is_certain: false, ..condition.clone() }));
        taken
    }

    /// Takes a row with no `=`. The formula that it ends in may start a chain.
    fn take_sentence(&mut self, mut found: Vec<Clause>, number: usize) {
        // What follows a formula that starts the row is its reason.
        let has_reason = found
            .first()
            .is_some_and(|first| first.is_first && first.is_closed && first.sides[0].is_algebra());
        let reasons = if has_reason { found.split_off(1) } else { Vec::new() };
        let count = found.len();
        // In "8, 9" neither is what the sentence states.
        let is_listed = found.iter().rev().nth(1).is_some_and(|clause| {
            clause.is_closed && (clause.sides[0].is_numeric() || clause.sides[0].is_algebra())
        });
        let ends_remark = count > 1 && found[count - 2..].iter().all(|clause| clause.is_remark);
        let is_numeral = |clause: &Clause| clause.sides[0].is_numeric();
        let last =
            found.pop_if(|clause| clause.is_closed || (count == 1 && clause.is_first && is_numeral(clause)));
        for clause in found {
            self.mention(clause);
        }
        let standing = match &last {
            Some(clause) if clause.is_first => Standing::Alone,
            Some(clause) if clause.is_introduced && !is_listed && !ends_remark => Standing::Stated,
            _ => Standing::Mentioned,
        };
        if standing != Standing::Alone {
            self.work.prose.push(number);
            for condition in &mut self.conditions {
                condition.is_certain = false;
            }
        }
        let is_under_chain = !self.is_after_blank
            && self.draft.as_ref().is_some_and(|draft| {
                draft.sides.len() > 1 || (draft.standing == Standing::Alone && draft.sides[0].is_algebra())
            });
        match (last, &mut self.draft) {
            (Some(clause), Some(draft)) if is_under_chain && standing != Standing::Alone => {
                draft.is_fresh = false;
                draft.rival = Some(clause.sides[0].place.clone());
                self.asides.push(Draft::of(clause, standing));
            }
            (Some(mut clause), _) => {
                if is_listed {
                    let cause = clause.sides[0].place.clone();
                    clause.sides[0].doubt(Doubt::Antecedent, &cause);
                }
                self.close();
                let conditions = self.conditions.clone();
                self.draft = Some(Draft { conditions, ..Draft::of(clause, standing) });
            }
            (None, Some(draft)) => {
                draft.is_fresh &= draft.sides.last().is_some_and(|side| side.tokens.is_empty())
            }
            (None, None) => self.push(Passage::Words(number)),
        }
        for clause in reasons {
            self.mention(clause);
        }
    }

    fn mention(&mut self, clause: Clause) {
        self.asides.push(Draft::of(clause, Standing::Mentioned));
    }

    /// Takes `k = 3` among words, and `e = ab`.
    fn take_condition(&mut self, clause: &Clause, conditions: &mut Vec<Condition>) -> bool {
        let [left, right] = &clause.sides[..] else { return false };
        let [letter] = &left.tokens[..] else { return false };
        if !letter.is_letter()
            || !letter.text().starts_with(char::is_lowercase)
            || self.names.is_defined(letter.text())
        {
            return false;
        }
        if letter.is("e") && !right.tokens.is_empty() && !right.is_numeric() {
            self.edge = Some(right.text());
            return true;
        }
        let is_among_words = !clause.is_first
            || (self.setting == Setting::Page && ["k", "λ", "n", "m"].contains(&letter.text()));
        let value =
            right.text().replace(' ', "").replace(['−', '–'], "-").parse().ok().filter(|_| is_among_words);
        conditions.extend(value.clone().map(|value| Condition {
            letter: letter.text().into(),
            value,
            is_certain: true,
        }));
        value.is_some()
    }

    /// Gives a row's conditions to its own chain. On a row of their own they are for the next, and perhaps the last.
    fn place_conditions(&mut self, mut conditions: Vec<Condition>, has_chain: bool, introduces: bool) {
        let Some(draft) = self.draft.as_mut().filter(|_| has_chain || !introduces) else {
            if let Some(draft) = &mut self.draft {
                draft.is_fresh = false;
            }
            for condition in &mut conditions {
                condition.is_certain = introduces;
            }
            return self.conditions.append(&mut conditions);
        };
        if !has_chain {
            draft.is_fresh = false;
            for condition in &mut conditions {
                condition.is_certain = false;
            }
            self.conditions.extend_from_slice(&conditions);
        }
        draft.conditions.splice(..0, conditions);
    }

    fn declares(&self, tokens: &[Token]) -> bool {
        let [keyword, first, rest @ ..] = tokens else { return false };
        let is_sentence = first.lexeme == Lexeme::Name && rest.first().is_some_and(Token::starts_operand);
        ["values", "symbols"].iter().any(|word| keyword.text().eq_ignore_ascii_case(word))
            && !(is_sentence || first.lexeme == Lexeme::Equals || self.names.is_defined(keyword.text()))
    }

    fn declare(&mut self, tokens: &[Token]) {
        self.close();
        let end =
            tokens.iter().position(|token| [";", "//", "#"].contains(&token.text())).unwrap_or(tokens.len());
        let kept: Vec<Token> =
            tokens[..end].iter().filter(|token| !token.is(":") && !token.is(".")).cloned().collect();
        self.names.own.extend(kept[1..].iter().filter(|token| token.lexeme.is_name()).map(Token::name));
        self.push(Passage::Declaration(Phrase::of(&kept)));
    }

    fn push(&mut self, passage: Passage) {
        self.work.passages.push((self.question.clone(), passage));
    }

    fn close(&mut self) {
        if let Some(draft) = self.draft.take() {
            self.finish(draft, false);
        }
        for draft in std::mem::take(&mut self.asides) {
            self.finish(draft, true);
        }
    }

    fn finish(&mut self, draft: Draft, is_aside: bool) {
        let Draft { mut heading, mut sides, conditions, standing, is_remark, is_introduced, .. } = draft;
        if sides.len() == 1 {
            let only = sides.remove(0);
            return self.push(match standing {
                Standing::Alone => Passage::Lone(only),
                Standing::Stated => Passage::Statement(only),
                Standing::Mentioned => {
                    Passage::Mention(Mention { formula: only, is_remark, is_stated: is_introduced })
                }
            });
        }
        if standing != Standing::Alone {
            let line = sides[0].line();
            self.work.prose.pop_if(|last| *last == line);
        }
        let has_goal = sides.len() > 2 && !self.names.is_defined("RHS");
        sides.pop_if(|last| has_goal && last.text() == "RHS");
        let first = heading.as_ref().unwrap_or(&sides[0]);
        let name = self.new_name(first, &sides[1..]).filter(|_| !is_aside);
        if heading.is_some() || name.is_some() {
            sides.remove(0);
        } else if (sides.len() > 2 || self.setting == Setting::Page) && paper::is_heading(&sides, &self.names)
        {
            heading = Some(sides.remove(0));
        }
        if let Some(name) = &name {
            heading = None;
            self.names.own.insert(name.name());
            self.named.insert(name.name());
        }
        let edge = self.edge.clone();
        self.push(Passage::Chain(Chain { name, heading, sides, conditions, edge, is_aside, is_remark }));
    }

    /// Returns the name before the first `=`, if the chain gives it a meaning and makes no claim about it.
    fn new_name(&self, first: &Phrase, rest: &[Phrase]) -> Option<Token> {
        let [token] = &first.tokens[..] else { return None };
        let name = token.name();
        let builds_on_it = rest[0].mentions(token.text());
        let is_new = match self.names.own.contains(&name) {
            true => builds_on_it || !self.named.contains(&name),
            false => !builds_on_it && !self.names.given.is_defined(&name),
        };
        let is_alias = matches!(&rest[0].tokens[..], [other] if other.is_letter() && !other.is("k") && !self.names.is_defined(other.text()));
        let is_claim = self.setting == Setting::Inline && rest.len() == 1;
        let is_nameable = token.lexeme.is_name()
            && !token.is("k")
            && !paper::is_polynomial(token, &self.names)
            && first.doubts.is_empty();
        (is_nameable && is_new && !is_alias && !is_claim && !rest[0].tokens.is_empty()).then(|| token.clone())
    }
}
