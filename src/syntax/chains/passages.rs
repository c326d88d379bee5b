//! Joins rows into chains and definitions. Each row ends up in one of those, or is listed as words.

use rustc_hash::FxHashMap;

use super::numbering::is_of_a_line;
use super::rows::{Row, Rows};
use super::words::{Reasoned, Token, Words, depth_after, has_equals, is_common};
use crate::budget::{Budget, Stop};
use crate::syntax::lexer::Lexeme;
use crate::syntax::reader::Clause;
use crate::syntax::source::Source;
use crate::syntax::span::Span;
use crate::syntax::vocabulary::Vocabulary;

/// All that a text holds, in order.
#[derive(Default)]
pub struct Work {
    pub passages: Vec<Passage>,
    /// The numbers of the lines that were read as words alone.
    pub prose: Vec<usize>,
}

pub enum Passage {
    /// A definition, or `Values`.
    Statement(Clause),
    /// A definition that gives a name to the first line of the chain after it.
    Naming(Clause),
    Chain(Chain),
    /// A formula that no `=` links to another.
    Unlinked(Span),
}

pub struct Chain {
    /// The number of its question, as it was typed.
    pub question: Option<Span>,
    /// Two or more. One with no tokens stands for the empty side of the `=` at its span.
    pub lines: Vec<Clause>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// On the line of a command, where `Name = E` is a claim.
    Inline,
    /// In a file, or under a command, where it is a definition.
    Page,
}

pub fn work(
    source: &Source,
    within: Span,
    setting: Setting,
    vocabulary: &dyn Vocabulary,
    budget: &Budget,
) -> Result<Work, Stop> {
    let mut joiner = Joiner {
        source,
        words: Words::new(source.text(), vocabulary),
        setting,
        work: Work::default(),
        draft: None,
        question: None,
        heads: FxHashMap::default(),
        side_chains: Vec::new(),
    };
    let mut rows = Rows::new(source, within);
    while let Some(mut row) = rows.next(joiner.draft.as_ref().is_some_and(|draft| draft.depth > 0)) {
        while joiner.declares(&row.tokens)
            && matches!(row.tokens.last(), Some((Lexeme::Comma, _)))
            && let Some(more) = rows.next(false)
        {
            row.tokens.extend(more.tokens);
        }
        budget.spend(row.tokens.len())?;
        joiner.take(&row);
    }
    joiner.close();
    joiner.work.prose.sort_unstable();
    joiner.work.prose.dedup();
    Ok(joiner.work)
}

/// How surely a row with no `=` of its own starts a chain.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    /// The first line of a derivation that ekd printed.
    Printed,
    Formula,
    /// A formula in a sentence.
    Mention,
    Prose,
}

/// The chain that is being read.
struct Draft {
    lines: Vec<Clause>,
    question: Option<Span>,
    opening: Opening,
    /// The brackets that are open in its last line.
    depth: usize,
    /// The columns where its first line and its last line start.
    columns: [usize; 2],
}

impl Draft {
    /// An `=` at the end of one row and at the start of the next is one `=`.
    fn extend(&mut self, tokens: &[Token], column: impl Fn(usize) -> usize) {
        let mut start = None;
        for token @ &(lexeme, span) in tokens {
            let is_first = self.lines.len() == 1;
            self.depth = depth_after(self.depth, token);
            match self.lines.last_mut() {
                Some(last) if lexeme != Lexeme::Equals => {
                    if last.tokens.is_empty() {
                        (last.span, start) = (span, Some(span.start));
                    }
                    last.span.end = span.end;
                    last.tokens.push(*token);
                }
                Some(last) if last.tokens.is_empty() && !is_first => {}
                _ => self.lines.push(Clause { span, ..Clause::default() }),
            }
        }
        self.columns[1] = start.map_or(self.columns[1], column);
    }

    fn last(&self) -> &[Token] {
        self.lines.last().map_or(&[], |line| &line.tokens)
    }
}

struct Joiner<'a> {
    source: &'a Source,
    words: Words<'a>,
    setting: Setting,
    work: Work,
    draft: Option<Draft>,
    question: Option<Span>,
    /// The names that were given to a chain, each with its question. Another question may give one again.
    heads: FxHashMap<&'a str, Option<Span>>,
    /// The equations in the reasons of the draft, which come after it.
    side_chains: Vec<Draft>,
}

impl Joiner<'_> {
    fn take(&mut self, row: &Row) {
        if row.is_printed && !self.declares(&row.tokens) {
            return self.take_printed(row);
        }
        let tokens = self.words.without_asides(&row.tokens);
        let starts_link = matches!(tokens[..], [(Lexeme::Equals, _), ..]);
        if starts_link || self.goes_on(row, &tokens) {
            let mut draft = self.draft.take().unwrap_or_else(|| self.draft(&tokens, Opening::Formula));
            let Reasoned { formula, reason, .. } = self.words.reasoned(&tokens, draft.depth);
            draft.extend(formula, |at| self.column(at));
            self.draft = Some(draft);
            return self.reason(reason);
        }
        if let Some(number) =
            row.numbering.filter(|number| !is_of_a_line(&self.source.text()[number.range()]))
        {
            self.close();
            self.question = Some(number);
        }
        if self.declares(&tokens) {
            return self.declare(&tokens);
        }
        let Some(first) = tokens.first() else { return };
        let (opening, Reasoned { formula, reason, .. }) = self.opening(&tokens);
        // Words between the lines of a chain leave it whole, even if they mention a formula.
        let is_between = match (&self.draft, opening) {
            (Some(draft), _) if draft.lines.len() == 1 && draft.opening != Opening::Formula => false,
            (Some(_), Opening::Prose) => true,
            (Some(_), Opening::Mention) => !row.is_after_blank,
            _ => false,
        };
        if is_between {
            return self.work.prose.push(self.source.line_at(first.1.start));
        }
        self.close();
        let mut draft = self.draft(formula, opening);
        draft.extend(formula, |at| self.column(at));
        if self.follows_command(row) {
            draft.columns = [usize::MAX, 0];
        }
        if let [name @ (Lexeme::Name, _), (Lexeme::Equals, _), ..] = formula {
            self.words.pending = Some(self.words.spelt(name)).filter(|name| !is_common(name));
        }
        self.draft = Some(draft);
        self.reason(reason);
    }

    /// A printed line goes on in rows that hang from it.
    fn take_printed(&mut self, row: &Row) {
        let Some(&(first, at)) = row.tokens.first() else { return };
        let hangs =
            |draft: &Draft| draft.opening == Opening::Printed && self.column(at.start) > draft.columns[1];
        if first != Lexeme::Equals && !self.draft.as_ref().is_some_and(hangs) {
            self.close();
        }
        let mut draft = self.draft.take().unwrap_or_else(|| self.draft(&row.tokens, Opening::Printed));
        draft.extend(&row.tokens, |at| self.column(at));
        if self.follows_command(row) {
            draft.columns = [usize::MAX, 0];
        }
        self.draft = Some(draft);
    }

    fn follows_command(&self, row: &Row) -> bool {
        self.setting == Setting::Inline && row.start > 0 && !self.source.text()[..row.start].ends_with('\n')
    }

    fn draft(&self, tokens: &[Token], opening: Opening) -> Draft {
        let span = tokens.first().map_or(Span::default(), |(_, span)| *span);
        let lines = vec![Clause { span, ..Clause::default() }];
        Draft { lines, question: self.question, opening, depth: 0, columns: [self.column(span.start); 2] }
    }

    fn column(&self, at: usize) -> usize {
        let before = self.source.text()[..at].rsplit('\n').next().unwrap_or_default();
        before.chars().fold(0, |column, c| if c == '\t' { column / 8 * 8 + 8 } else { column + 1 })
    }

    /// Whether a row that does not start with `=` is more of the draft's last line.
    fn goes_on(&self, row: &Row, tokens: &[Token]) -> bool {
        let (Some(draft), Some(&(first, at))) = (&self.draft, tokens.first()) else { return false };
        let is_lone = draft.lines.len() == 1;
        if (is_lone && draft.opening == Opening::Prose) || self.words.starts_sentence(tokens) {
            return false;
        }
        let Some((last, _)) = draft.last().last() else { return true };
        let is_plain = row.numbering.is_none() && !row.is_after_blank;
        if !is_plain
            || (is_lone && !self.words.is_mathematics(draft.last()) && draft.depth == 0 && !row.leads_on)
        {
            return false;
        }
        let (column, [head, line]) = (self.column(at.start), draft.columns);
        let is_equation = has_equals(self.words.reasoned(tokens, draft.depth).formula);
        let is_definition = matches!(&draft.lines[..], [name, _] if name.tokens.len() == 1);
        match first {
            _ if last.wants_more() => true,
            Lexeme::Plus | Lexeme::Minus | Lexeme::Times if self.words.starts_sentence(&tokens[1..]) => false,
            _ if draft.depth > 0 => !is_equation || column > line,
            _ if is_lone && draft.opening == Opening::Mention => false,
            Lexeme::Plus => true,
            Lexeme::Minus if row.leads_on && column == head && !is_lone && column == line => false,
            Lexeme::Minus | Lexeme::Times => !is_equation || column > head,
            _ if is_equation || (is_lone && !self.words.is_mathematics(draft.last())) => false,
            _ if self.words.is_word(tokens) || first == Lexeme::Stray => false,
            _ if is_definition && head != usize::MAX && line > head && !row.leads_on => column > head,
            _ => column > line || (column == line && column != head && !is_definition),
        }
    }

    /// The formula in a row that starts afresh.
    fn opening<'t>(&self, tokens: &'t [Token]) -> (Opening, Reasoned<'t>) {
        let whole = |opening| (opening, Reasoned { formula: tokens, reason: &[], is_run_on: false });
        let words = &self.words;
        let is_let = words.spelt(&tokens[0]).eq_ignore_ascii_case("let") && !words.is_mathematics(tokens);
        let is_field = matches!(tokens, [_, (Lexeme::Equals, _), ..]) && words.is_word(&tokens[2..]);
        let is_remark = words.is_word(tokens) && !matches!(tokens, [_, (Lexeme::Equals, _), ..]) && !is_let;
        if tokens[0].0 == Lexeme::Command
            || (is_field && words.is_free(tokens))
            || (is_remark && has_equals(tokens) && words.only_sets_letters(tokens))
        {
            let end = tokens.iter().position(|(lexeme, _)| *lexeme == Lexeme::Equals).unwrap_or(tokens.len());
            return (Opening::Prose, Reasoned { formula: &tokens[..end], reason: &[], is_run_on: false });
        }
        // In "Expand (A) (B)" the verb is an order, and no call.
        let is_order = matches!(tokens, [(_, verb), (Lexeme::Open, bracket), ..] if verb.end < bracket.start)
            && ["expand", "simplify", "factor"].contains(&&*words.spelt(&tokens[0]).to_lowercase());
        let mut rest = &tokens[usize::from(is_order)..];
        while let Some(start) = words.lead_in(rest) {
            let found = words.reasoned(&rest[start..], 0);
            let is_alone = rest.len() - start == tokens.len() && !found.is_run_on;
            match found.formula {
                [] => break,
                formula if has_equals(formula) => return (Opening::Formula, found),
                _ if has_equals(found.reason) && !words.only_sets_letters(found.reason) => {
                    rest = found.reason
                }
                _ => return (if is_alone { Opening::Formula } else { Opening::Mention }, found),
            }
        }
        let is_english = (0..tokens.len()).any(|at| words.starts_sentence(&tokens[at..]));
        let is_formula = has_equals(tokens) || (words.is_mathematics(tokens) && !is_english);
        whole(if is_formula { Opening::Formula } else { Opening::Prose })
    }

    /// An equation among the words after a formula is a claim too.
    fn reason(&mut self, mut tokens: &[Token]) {
        while has_equals(tokens) && !self.words.only_sets_letters(tokens) {
            let (_, Reasoned { formula, reason, .. }) = self.opening(tokens);
            let mut draft = self.draft(formula, Opening::Prose);
            draft.extend(formula, |_| 0);
            self.side_chains.push(draft);
            tokens = reason;
        }
    }

    fn declares(&self, tokens: &[Token]) -> bool {
        let [keyword, rest @ ..] = tokens else { return false };
        let is_sentence = matches!(rest, [(Lexeme::Name, _), (Lexeme::Name | Lexeme::Int, _), ..]);
        ["values", "symbols"].iter().any(|word| self.words.spelt(keyword).eq_ignore_ascii_case(word))
            && !(rest.is_empty() || is_sentence || self.words.is_defined(keyword))
    }

    fn declare(&mut self, tokens: &[Token]) {
        self.close();
        let is_kept = |token: &&Token| ![":", "=", "."].contains(&self.words.spelt(token));
        let tokens: Vec<Token> = tokens.iter().filter(is_kept).copied().collect();
        tokens[1..].iter().filter(|(lexeme, _)| lexeme.is_name()).for_each(|name| self.words.define(name));
        self.work.passages.push(Passage::Statement(clause(tokens)));
    }

    fn close(&mut self) {
        self.words.pending = None;
        let drafts: Vec<Draft> = self.draft.take().into_iter().chain(self.side_chains.drain(..)).collect();
        drafts.into_iter().for_each(|draft| self.finish(draft));
    }

    fn finish(&mut self, Draft { mut lines, question, mut opening, .. }: Draft) {
        let is_goal = |line: &mut Clause| matches!(&line.tokens[..], [name] if self.words.spelt(name) == "RHS" && !self.words.is_defined(name));
        if lines.len() > 2 {
            lines.pop_if(is_goal);
        }
        if lines.len() > 1 && self.is_title(&lines[0].tokens, lines.len() > 2) {
            lines.remove(0);
            opening = Opening::Formula;
        } else if let [name, body, more @ ..] = &lines[..]
            && let [token] = name.tokens[..]
            && !(opening == Opening::Printed && self.words.is_defined(&token) && self.is_alone(name))
            && self.defines(&token, body, !more.is_empty(), question)
        {
            let equals = (Lexeme::Equals, Span { start: token.1.end, end: body.span.start });
            let definition = clause([&[token, equals], &body.tokens[..]].concat());
            self.work
                .passages
                .push(if more.is_empty() { Passage::Statement } else { Passage::Naming }(definition));
            if self.words.spelt(&token) != "k" {
                self.words.define(&token);
            }
            if more.is_empty() {
                self.heads.remove(self.words.spelt(&token));
                return;
            }
            self.heads.insert(self.words.spelt(&token), question);
            lines.remove(0);
        }
        match &lines[..] {
            [only]
                if matches!(opening, Opening::Formula | Opening::Printed)
                    && self.words.is_mathematics(&only.tokens) =>
            {
                self.work.passages.push(Passage::Unlinked(only.span));
            }
            [only] => self.work.prose.push(self.source.line_at(only.span.start)),
            _ => self.work.passages.push(Passage::Chain(Chain { question, lines })),
        }
    }

    /// Whether nothing follows it on its line.
    fn is_alone(&self, line: &Clause) -> bool {
        self.source.text()[line.span.end..].trim_start_matches(' ').starts_with('\n')
    }

    /// Whether a name before an `=` is being defined, and is not the first line of a claim.
    fn defines(&self, name: &Token, body: &Clause, goes_on: bool, question: Option<Span>) -> bool {
        let is_free = name.0 == Lexeme::QuotedName || self.words.is_free(&[*name]);
        let was_head = self.heads.get(self.words.spelt(name)).map(|earlier| *earlier == question);
        match (goes_on, self.setting) {
            _ if body.tokens.is_empty() || !name.0.is_name() => false,
            // A word such as `Answer` or `LHS` names each chain anew.
            (true, _) if was_head.is_some() && is_common(self.words.spelt(name)) => true,
            (true, _) => (is_free && !self.words.is_defined(name)) || was_head == Some(false),
            (false, Setting::Inline) => false,
            (false, Setting::Page) if self.words.spelt(name) == "k" => {
                matches!(body.tokens[..], [(Lexeme::Int, _)])
            }
            (false, Setting::Page) => was_head != Some(true),
        }
    }

    /// Whether a first line only names what is being worked out, as `P(G, k)` and `P(G, 3)` do.
    fn is_title(&self, tokens: &[Token], goes_on: bool) -> bool {
        let [name, (Lexeme::Open, _), arguments @ .., (Lexeme::Close, _)] = tokens else { return false };
        // `P(G, 3) = 12` alone is a claim. With no comma before it, a number may be a factor.
        let arguments = match arguments {
            [graph @ .., (Lexeme::Comma, _), (Lexeme::Int, _)] if goes_on => graph,
            all => all,
        };
        self.words.is_free(tokens)
            && self.words.spelt(name).chars().count() <= 3
            && arguments.iter().all(|(lexeme, _)| matches!(lexeme, Lexeme::Name | Lexeme::Comma))
    }
}

fn clause(tokens: Vec<Token>) -> Clause {
    let span = tokens.first().zip(tokens.last()).map(|(first, last)| first.1.to(last.1)).unwrap_or_default();
    Clause { tokens, span, ..Clause::default() }
}
