//! Turns a text in LaTeX or Markdown into the rows that it prints, each with the number of its line.

use super::commands::{HEADINGS, PLAIN, SILENT, argument, command, is_among, rewritten};
use super::formula::formula_in_latex;
use crate::syntax::paper::Row;

/// The delimiters of mathematics, and whether each sets it on lines of its own.
const DELIMITERS: [(&str, &str, bool); 4] =
    [("$$", "$$", true), ("$", "$", false), ("\\[", "\\]", true), ("\\(", "\\)", false)];
const DISPLAYS: &str =
    "align alignat aligned array displaymath eqnarray equation flalign gather gathered math multline split";
const QUESTIONS: [&str; 3] = ["exercise", "problem", "question"];
/// A row of an alignment that starts with `&` goes on from the one above, and is indented so.
const HANGING: &str = "        ";
const MOST_MACROS: usize = 100;
const LONGEST_MACRO: usize = 200;

/// `text` starts on the line of this `number`.
pub fn rows(text: &str, number: usize) -> Vec<Row> {
    let is_latex = text.contains("\\begin{") || (text.contains('$') && text.lines().any(starts_comment));
    let uncommented = if is_latex { without_comments(text) } else { without_front_matter(text) };
    let (preamble, body) = uncommented.split_once("\\begin{document}").unwrap_or(("", &uncommented));
    let body = expanded(body.split("\\end{document}").next().unwrap_or(body), preamble);
    let mut printer = Printer {
        rest: &body,
        number: number + preamble.matches('\n').count(),
        lines_passed: 0,
        is_document: !preamble.is_empty(),
        line: String::new(),
        rows: Vec::new(),
        lists: Vec::new(),
        items: 0,
        questions: 0,
        unclosed: Vec::new(),
    };
    printer.all();
    printer.rows
}

/// Blanks the block of settings that a Markdown file may start with.
fn without_front_matter(text: &str) -> String {
    let block = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    match block.filter(|(settings, _)| settings.split(' ').next().is_some_and(|key| key.ends_with(':'))) {
        Some((settings, body)) => "\n".repeat(settings.lines().count() + 2) + body,
        None => text.into(),
    }
}

/// Parts the cells of a table's row. A row of figures is no working, and nor is a comment in HTML, so they give none.
fn without_cells(line: &str) -> Option<String> {
    let said = line.trim();
    let cells = said.strip_prefix("| ").and_then(|row| row.strip_suffix(" |"));
    match cells {
        Some(cells) if let Some(step) = cells.strip_prefix("= |") => {
            Some(format!("= {}", step.replace(" | ", "; ")))
        }
        Some(cells) if cells.contains('=') || cells.starts_with('|') => {
            Some(cells.trim_start_matches([' ', '|']).replace(" | ", "; "))
        }
        Some(_) => None,
        None if !said.contains('=') && (said.starts_with("<!--") || said.matches(" & ").count() > 2) => None,
        None => Some(line.into()),
    }
}

/// Tells whether a line has a `%` that cannot be a percentage or a remainder.
fn starts_comment(line: &str) -> bool {
    line.split_once('%').is_some_and(|(before, _)| {
        let before = before.trim_end_matches([' ', '\t', '.', ',']);
        before.is_empty() || (before.ends_with('$') && !line.starts_with(&format!("{before}%")))
    })
}

fn without_comments(text: &str) -> String {
    let uncommented = |line: &'_ str| {
        let comment = line.match_indices('%').find(|(at, _)| !line[..*at].ends_with('\\'));
        line[..comment.map_or(line.len(), |(at, _)| at)].to_owned()
    };
    text.split('\n').map(uncommented).collect::<Vec<_>>().join("\n")
}

/// Puts in the macros of the preamble that take no argument.
fn expanded(body: &str, preamble: &str) -> String {
    let definitions = preamble.split("newcommand").skip(1).filter_map(|definition| {
        let (name, rest) = argument(definition, '{', '}').or_else(|| command(definition))?;
        let (meaning, _) = argument(rest, '{', '}')?;
        let is_short = meaning.len() <= LONGEST_MACRO && !meaning.contains('\n');
        let name = name.trim_start_matches('\\');
        (is_short && !is_among(PLAIN, name)).then_some((name, meaning))
    });
    let macros: Vec<(&str, &str)> = definitions.take(MOST_MACROS).collect();
    rewritten(body, |name, rest| {
        let (_, meaning) = macros.iter().find(|(known, _)| *known == name)?;
        Some((format!("{meaning} "), rest))
    })
}

struct Printer<'a> {
    rest: &'a str,
    number: usize,
    /// Mathematics in the row so far has run over so many line ends.
    lines_passed: usize,
    /// In a whole document, all mathematics has delimiters.
    is_document: bool,
    line: String,
    rows: Vec<Row>,
    /// Each list that is open has its count so far, if it is numbered.
    lists: Vec<Option<usize>>,
    /// This is the number of the last item in an outermost list.
    items: usize,
    questions: usize,
    /// None of these delimiters comes later in the text.
    unclosed: Vec<String>,
}

impl Printer<'_> {
    fn all(&mut self) {
        while let Some(at) = self.rest.find(['\n', '$', '\\']) {
            self.put_text(&self.rest[..at]);
            self.rest = &self.rest[at..];
            if let Some(rest) = self.rest.strip_prefix('\n') {
                self.end_row();
                self.number += 1 + std::mem::take(&mut self.lines_passed);
                self.rest = rest;
            } else if !self.mathematics() {
                self.text_command();
            }
        }
        self.put_text(self.rest);
        self.end_row();
    }

    /// In a document, braces only group.
    fn put_text(&mut self, text: &str) {
        self.line.extend(text.chars().filter(|c| !(self.is_document && "{}".contains(*c))));
    }

    fn end_row(&mut self) {
        let line = std::mem::take(&mut self.line);
        let is_on_used_line = self.rows.last().is_some_and(|row| row.number == self.number);
        if !(line.trim().is_empty() && is_on_used_line) {
            self.rows.push(match without_cells(&line) {
                Some(line) => Row::new(self.number, &printed(&line)),
                None => Row::filler(self.number),
            });
        }
    }

    fn break_row(&mut self) {
        if !self.line.trim().is_empty() {
            self.end_row();
        }
        self.line.clear();
    }

    /// Reads the mathematics that starts here, if any does. Outside a document, a `$` needs a partner on its line.
    fn mathematics(&mut self) -> bool {
        let environment = self.rest.strip_prefix("\\begin").and_then(|rest| argument(rest, '{', '}'));
        let (inside, close, is_display) = match environment {
            Some((name, rest)) if is_among(DISPLAYS, name.trim_end_matches('*')) => {
                (without_columns(name, rest), format!("\\end{{{name}}}"), true)
            }
            _ => match DELIMITERS.iter().find(|(open, ..)| self.rest.starts_with(open)) {
                Some((open, close, is_display)) => (&self.rest[open.len()..], (*close).into(), *is_display),
                None => return false,
            },
        };
        if self.unclosed.contains(&close) {
            return false;
        }
        let Some((formula, _)) = inside.split_once(&close) else {
            self.unclosed.push(close);
            return false;
        };
        let may_span_lines = is_display || self.is_document || close != "$";
        if formula.contains('\n') && !may_span_lines {
            return false;
        }
        self.rest = &inside[formula.len() + close.len()..];
        let ends_argument = self.is_document && self.rest.starts_with("}{");
        let first_number = self.number + std::mem::take(&mut self.lines_passed);
        let last_number = first_number + formula.matches('\n').count();
        for (i, (offset, row)) in aligned_rows(formula).into_iter().enumerate() {
            if i > 0 {
                self.break_row();
            }
            if self.line.trim().is_empty() {
                self.number = first_number + offset;
            } else if is_display {
                self.line += " : ";
            }
            self.line += &if row.contains('\\') { formula_in_latex(&row) } else { row };
        }
        if is_display {
            self.break_row();
            self.rest = self.rest.trim_start_matches(' ');
            self.rows.push(Row::filler(last_number));
        }
        if ends_argument {
            self.line += "; ";
        }
        // A row has the number of the line where it starts.
        self.lines_passed += last_number - self.number;
        if is_display {
            self.number += std::mem::take(&mut self.lines_passed);
        }
        true
    }

    /// Reads a backslash or a dollar sign outside mathematics.
    fn text_command(&mut self) {
        if let Some(rest) = self.rest.strip_prefix("\\\\") {
            self.rest = argument(rest, '[', ']').map_or(rest, |(_, after)| after);
            return self.break_row();
        }
        let Some((name, rest)) = command(self.rest) else {
            self.line += &self.rest[..1];
            self.rest = &self.rest[1..];
            return;
        };
        let braced = argument(rest, '{', '}');
        let is_only_text = |text: &str| !text.contains(['$', '\\']);
        self.rest = match (name, braced) {
            ("begin", Some((environment, rest))) => self.begin(environment, rest),
            ("end", Some((environment, rest))) => {
                self.lists.pop_if(|_| matches!(environment, "enumerate" | "itemize"));
                rest
            }
            ("footnote", _) => {
                self.line += "; ";
                rest
            }
            // This is a step of a derivation in ekd's own export. Its label comes last.
            ("ekdstep", Some((link, rest))) => {
                self.line += link;
                rest
            }
            ("setcounter" | "addtocounter", Some((counter, rest))) => self.counter(name, counter, rest),
            ("item", _) => self.item(rest),
            ("question", _) => self.question(rest),
            (_, Some((_, rest))) if is_among(SILENT, name) => rest,
            (_, Some((title, rest))) if HEADINGS.contains(&name) && is_only_text(title) => {
                self.break_row();
                self.line += title;
                self.break_row();
                rest
            }
            (_, Some((text, rest))) if (self.is_document || is_among(PLAIN, name)) && is_only_text(text) => {
                self.line += text;
                rest
            }
            _ if self.is_document => rest,
            _ => {
                self.line += &self.rest[..self.rest.len() - rest.len()];
                rest
            }
        };
        if self.line.trim().is_empty() && self.rows.last().is_none_or(|row| row.number != self.number) {
            self.rows.push(Row::filler(self.number));
        }
    }

    fn begin<'t>(&mut self, environment: &str, rest: &'t str) -> &'t str {
        match environment {
            "enumerate" => {
                let mut options = argument(rest, '[', ']').map_or("", |(options, _)| options).split(',');
                let before_first = options.find_map(|option| match option.trim().split_once('=') {
                    Some((key, first)) if key.trim() == "start" => {
                        first.trim().parse::<usize>().ok()?.checked_sub(1)
                    }
                    _ => option.trim().starts_with("resume").then_some(self.items),
                });
                self.lists.push(Some(before_first.unwrap_or(0)));
            }
            "itemize" => self.lists.push(None),
            "tabular" | "longtable" => return argument(rest, '{', '}').map_or(rest, |(_, after)| after),
            _ if QUESTIONS.contains(&environment.trim_end_matches('*')) => return self.question(rest),
            _ => {}
        }
        argument(rest, '[', ']').map_or(rest, |(_, after)| after)
    }

    /// Follows `\setcounter` and `\addtocounter`, where they number questions.
    fn counter<'t>(&mut self, command: &str, counter: &str, rest: &'t str) -> &'t str {
        let Some((number, rest)) = argument(rest, '{', '}') else { return rest };
        let count = match (counter, self.lists.first_mut()) {
            ("enumi", Some(Some(count))) => count,
            _ if QUESTIONS.contains(&counter) => &mut self.questions,
            _ => return rest,
        };
        let from = if command == "setcounter" { 0 } else { *count };
        *count = from.saturating_add_signed(number.trim().parse().unwrap_or(0));
        rest
    }

    /// Starts a question, which has the number in braces after it or else the next one.
    fn question<'t>(&mut self, rest: &'t str) -> &'t str {
        let given = argument(rest, '{', '}').and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
        let (number, rest) = given.unwrap_or((self.questions.saturating_add(1), rest));
        self.questions = number;
        self.break_row();
        self.line = format!("Question {number}. ");
        argument(rest, '[', ']').map_or(rest, |(_, after)| after)
    }

    fn item<'t>(&mut self, rest: &'t str) -> &'t str {
        self.break_row();
        if let Some((label, rest)) = argument(rest, '[', ']') {
            self.line = format!("{}. ", label.trim_matches(['(', ')', '.']));
            return rest;
        }
        self.line = match &mut self.lists[..] {
            [Some(count)] => {
                *count = count.saturating_add(1);
                self.items = *count;
                format!("{count}. ")
            }
            _ => "• ".into(),
        };
        rest
    }
}

/// Skips the argument that gives an environment's columns.
fn without_columns<'t>(environment: &str, rest: &'t str) -> &'t str {
    let has_columns = environment.starts_with("array") || environment.starts_with("alignat");
    argument(rest, '{', '}').filter(|_| has_columns).map_or(rest, |(_, after)| after)
}

/// Splits mathematics at each `\\`, and before each line that starts with `=`. Each row has its offset in lines.
fn aligned_rows(formula: &str) -> Vec<(usize, String)> {
    let bare = rewritten(formula, |name, rest| match (name, argument(rest, '{', '}')) {
        ("begin" | "end", Some((environment, rest))) if is_among(DISPLAYS, environment) => {
            Some((String::new(), without_columns(environment, rest)))
        }
        ("intertext", Some((text, rest))) => Some((format!("\\\\{}\\\\", text.replace('$', "")), rest)),
        _ => None,
    });
    let mut rows: Vec<(usize, String)> = Vec::new();
    let mut offset = 0;
    for (i, row) in bare.split("\\\\").enumerate() {
        let row = argument(row, '[', ']').filter(|_| i > 0).map_or(row, |(_, after)| after);
        let mut is_begun = false;
        for line in row.split('\n') {
            let cells = line.trim().strip_prefix('&');
            let is_link = cells.unwrap_or(line).trim_start().starts_with('=');
            let text = line.trim().replacen('&', " ", 1).replace('&', "   ");
            match rows.last_mut() {
                _ if text.trim().is_empty() => {}
                Some((_, open)) if is_begun && !is_link => *open += &format!(" {text}"),
                Some(_) if cells.is_some() && !is_link => rows.push((offset, format!("{HANGING}{text}"))),
                _ => rows.push((offset, text.trim().into())),
            }
            is_begun |= !line.trim().is_empty();
            offset += 1;
        }
        offset -= 1;
    }
    rows
}

/// Returns what a line outside all delimiters prints. Where it holds commands, it is bare mathematics.
fn printed(line: &str) -> String {
    let has_command = line.match_indices('\\').any(|(at, _)| command(&line[at..]).is_some());
    match line.split_once("&=") {
        Some((left, right)) => printed(&format!("{left} ={}", right.replace('&', "   "))),
        None if has_command => formula_in_latex(line),
        None => line.into(),
    }
}
