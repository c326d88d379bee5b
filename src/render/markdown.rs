//! Markdown with tables and `$` formulas.

use super::latex::{Dialect, front_matter};
use super::typeset::{Output, Setting, columns, legible};
use crate::budget::{Budget, Stop};
use crate::document::{
    Block, Derivation, Handout, Item, JudgedLine, List, Marker, Markup, Math, Piece, Row, Table, TableKind,
    Verdict,
};

pub fn markdown(handout: &Handout, budget: &Budget) -> Result<String, Stop> {
    let mut text = Output::of(budget, |out| {
        handout.title.iter().try_for_each(|title| out.within("# ", "\n\n", |out| pieces(out, title)))?;
        out.joined(&handout.items, "\n\n", item)?;
        out.put("\n")
    })?;
    text.insert_str(0, &front_matter(&text).unwrap_or_default());
    Ok(text)
}

/// Writes the words of one note, for a cell of a Jupyter notebook.
pub fn markdown_line(words: &[Piece], budget: &Budget) -> Result<String, Stop> {
    Output::of(budget, |out| pieces_in(out, words, Container::Notebook))
}

fn item(out: &mut Output, item: &Item) -> Result<(), Stop> {
    match item {
        Item::Heading(level, said) => {
            out.within(&format!("{} ", "#".repeat(level + 1)), "", |out| pieces(out, said))
        }
        Item::Input(text) => out.put(fenced(text)),
        Item::Equation(equation) => {
            formula(out, &equation.math, Container::Paragraph, false)?;
            out.put(if equation.description.is_empty() { "" } else { " — " })?;
            pieces(out, &equation.description)
        }
        Item::Question(number, asked) => {
            number.iter().try_for_each(|number| out.put(format!("**{number}.** ")))?;
            pieces(out, asked)
        }
        Item::Said(said) => pieces(out, said),
        Item::Block(shown) => block(out, shown),
        Item::Room(lines) => out.put(vec!["&nbsp;"; *lines].join("\n\n") + "\n\n---"),
    }
}

fn block(out: &mut Output, block: &Block) -> Result<(), Stop> {
    match block {
        Block::Heading(said) => out.within("#### ", "", |out| pieces(out, said)),
        Block::Prose(said) | Block::Line(said) => pieces(out, said),
        Block::Math(math) => formula(out, math, Container::Paragraph, false),
        Block::Equalities(sides) => formula(out, &Math::equation(sides.clone()), Container::Paragraph, false),
        Block::Code(text) => out.put(fenced(text)),
        Block::Table(shown) => table(out, shown),
        Block::Chain(lines) => chain(out, lines),
        Block::List(items) => list(out, items),
        Block::Plot(_) => Ok(()),
        Block::Derivation(steps) => derivation(out, steps),
    }
}

fn escape(text: &str) -> String {
    escape_from(text, true)
}

/// At the start of a line, a sign before the first letter could begin a list or a rule.
fn escape_from(text: &str, mut at_start: bool) -> String {
    let mut escaped = String::new();
    for c in legible(text) {
        match c {
            '\n' => escaped.push(' '),
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '$' | '#' | '~' | '^' | '{' => {
                escaped.extend(['\\', c])
            }
            '-' | '+' | '=' | '.' | ')' | ':' if at_start => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
        at_start &= c.is_ascii_digit() || c.is_whitespace();
    }
    escaped
}

/// Returns more back quotes than any run of them in the text.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn fenced(text: &str) -> String {
    format!("{0}ekd\n{1}\n{0}", fence(text, 3), legible(text).collect::<String>())
}

fn code(text: &str) -> String {
    format!("{0} {1} {0}", fence(text, 1), legible(text).collect::<String>().replace('\n', " "))
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    Paragraph,
    /// A bar ends a cell, even in code.
    Cell,
    /// Jupyter looks for formulas after it has taken the escapes away, but not across elements.
    Notebook,
}

/// Viewers differ on escapes inside a formula, so one that would need any is shown in ekd's notation.
fn formula(out: &mut Output, math: &Math, container: Container, shows_marks: bool) -> Result<(), Stop> {
    if !is_plain(math) {
        let text = math.text();
        return out.put(if container == Container::Cell && text.contains('|') {
            escape(&text)
        } else {
            code(&text)
        });
    }
    out.put("$")?;
    Dialect::Markdown.write(out, math, Setting { shows_marks, atlas: None })?;
    out.put("$")
}

fn is_plain(math: &Math) -> bool {
    let mut is_plain = true;
    math.walk(&mut |part| match part {
        Math::Name(name) if super::typeset::subscripted(name).is_some() => {}
        Math::Name(text) | Math::Verbatim(text) => is_plain &= is_plain_word(text),
        Math::Call(call) => is_plain &= is_plain_word(&call.function),
        Math::Summation(sum) => is_plain &= is_plain_word(&sum.function),
        Math::Chromatic(graph) | Math::Graph(graph) => is_plain &= is_plain_word(&graph.function),
        Math::Text(_) => is_plain = false,
        _ => {}
    });
    is_plain
}

fn is_plain_word(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ') || Dialect::is_letter(text)
}

fn pieces(out: &mut Output, pieces: &[Piece]) -> Result<(), Stop> {
    pieces_in(out, pieces, Container::Paragraph)
}

fn pieces_in(out: &mut Output, pieces: &[Piece], container: Container) -> Result<(), Stop> {
    for (i, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Text(text) => {
                let text = if i == 0 { text.trim_start() } else { text };
                // A dollar sign with a digit straight after it closes no formula.
                let is_after_formula = matches!(pieces[..i], [.., Piece::Math(_) | Piece::Latex(_)]);
                if is_after_formula && text.starts_with(|c: char| c.is_ascii_digit()) {
                    out.put(" ")?;
                }
                let escaped = escape_from(if i + 1 == pieces.len() { text.trim_end() } else { text }, i == 0);
                out.put(match container {
                    Container::Notebook => escaped.replace("\\$", "<span>\\$</span>"),
                    _ => escaped,
                })?;
            }
            Piece::Math(math) => formula(out, math, container, false)?,
            Piece::Code(text) => out.put(code(text))?,
            Piece::Latex(latex) => out.put(format!("${}$", Dialect::Markdown.rewrite(latex)))?,
            Piece::Styled(markup, inside) => styled(out, markup, inside, container)?,
        }
    }
    Ok(())
}

fn styled(out: &mut Output, markup: &Markup, inside: &[Piece], container: Container) -> Result<(), Stop> {
    let [open, close] = match markup {
        Markup::Emphasis => ["*", "*"],
        Markup::Strong => ["**", "**"],
        Markup::Link(address) => {
            // After an exclamation mark, a link would be an image, which a viewer fetches.
            if out.text.ends_with('!') {
                out.text.insert(out.text.len() - 1, '\\');
            }
            ["[", &format!("]({})", destination(address))]
        }
        Markup::Display if matches!(inside, [Piece::Math(math)] if !is_plain(math)) => ["", ""],
        Markup::Display => ["$", "$"],
    };
    out.within(open, close, |out| pieces_in(out, inside, container))
}

/// Returns an address with nothing in it that could end a link.
fn destination(address: &str) -> String {
    let mut encoded = String::new();
    for byte in address.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~:/?#@!&'*+,;=%".contains(&byte) {
            encoded.push(byte.into());
        } else {
            encoded += &format!("%{byte:02X}");
        }
    }
    encoded
}

fn list(out: &mut Output, list: &List) -> Result<(), Stop> {
    let between = if list.marker == Marker::Quote { "\n>\n" } else { "\n" };
    out.joined(list.items.iter().enumerate(), between, |out, (i, item)| {
        out.put(list.marker.after(i).text())?;
        pieces(out, item)
    })
}

fn derivation(out: &mut Output, derivation: &Derivation) -> Result<(), Stop> {
    const HEADER: &str = "| | expression | rule |\n| - | ------------ | ----- |";
    out.put(HEADER)?;
    for (i, row) in derivation.rows().into_iter().enumerate() {
        match row {
            Row::Table(figures) => out.within("\n\n", &format!("\n\n{HEADER}"), |out| table(out, figures))?,
            Row::Gap(text) => out.put(format!("\n| ⋮ | *{text}* | |"))?,
            Row::Line(math, step) => {
                out.put(if i > 0 { "\n| = | " } else { "\n| | " })?;
                formula(out, math, Container::Cell, step.is_some())?;
                let label = step.map(|step| step.label(".")).unwrap_or_default();
                out.within(" | ", " |", |out| pieces_in(out, &label, Container::Cell))?;
            }
        }
    }
    derivation.remark.iter().try_for_each(|remark| out.put(format!("\n\n{}", escape(remark))))
}

fn chain(out: &mut Output, lines: &[JudgedLine]) -> Result<(), Stop> {
    out.put("| | expression | verdict |\n| - | ------------ | ----- |")?;
    for (i, line) in lines.iter().enumerate() {
        out.put(if i > 0 { "\n| = | " } else { "\n| | " })?;
        formula(out, &line.math, Container::Cell, line.verdict == Verdict::Fails)?;
        let [label, note] =
            [&line.label, &line.note].map(|said| said.iter().map(Piece::text).collect::<String>());
        let stop = if label.is_empty() || note.is_empty() { "" } else { ". " };
        out.put(format!(" | {} |", escape(format!("{} {label}{stop}{note}", line.verdict.sign()).trim())))?;
    }
    Ok(())
}

fn table(out: &mut Output, table: &Table) -> Result<(), Stop> {
    let header: Vec<Piece> = table.header.iter().cloned().map(Piece::Text).collect();
    let columns = table.rows.iter().chain([&header]).map(Vec::len).max().unwrap_or(0);
    let row = |out: &mut Output, cells: &[Piece]| {
        out.within("| ", " |", |out| {
            out.joined(0..columns, " | ", |out, i| match cells.get(i) {
                Some(Piece::Math(math)) => formula(out, math, Container::Cell, true),
                Some(other) => out.put(escape(other.text().trim())),
                None => Ok(()),
            })
        })
    };
    row(out, &header)?;
    let is_figures = table.kind == TableKind::Figures;
    out.put("\n|")?;
    // Pandoc shares out the page by the lengths of these rules.
    for (i, width) in columns::widths(table).into_iter().enumerate() {
        let alignment = if is_figures && i > 0 { ":" } else { "" };
        out.put(format!(" {}{alignment} |", "-".repeat(width)))?;
    }
    table.rows.iter().try_for_each(|cells| out.put("\n").and_then(|()| row(out, cells)))
}
