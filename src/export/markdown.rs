//! Markdown with tables and `$` formulas.

use std::ops::Range;

use super::derivation::{Row, reason, rows};
use super::latex::Setting;
use super::math::is_polynomial;
use super::{Document, Item, legible};
use crate::outcome::{Block, Derivation, Piece, Table, TableKind};

pub fn markdown(document: &Document) -> String {
    let mut parts: Vec<String> = document.title.iter().map(|title| format!("# {}", escape(title))).collect();
    parts.extend(document.items.iter().map(item));
    parts.join("\n\n") + "\n"
}

fn item(item: &Item) -> String {
    match item {
        Item::Heading(level, text) => format!("{} {}", "#".repeat(level + 1), escape(text)),
        Item::Input(text) => fenced(text),
        Item::Definition(definition) => {
            let description = definition.description.as_ref().map(|text| format!(" — {}", escape(text)));
            formula(&definition.equation, &[], &definition.sets) + &description.unwrap_or_default()
        }
        Item::Question(asked) => pieces(asked),
        Item::Block(shown) => block(shown),
        Item::Room(lines) => vec!["&nbsp;"; *lines].join("\n\n") + "\n\n---",
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("#### {}", escape(text)),
        Block::Prose(said) | Block::Line(said) => pieces(said),
        Block::Math(text) => formula(text, &[], &[]),
        Block::Equalities(sides) => formula(&sides.join(" = "), &[], &[]),
        Block::Code(text) => fenced(text),
        Block::Table(table) => grid(table),
        Block::Derivation(steps) => derivation(steps),
    }
}

fn escape(text: &str) -> String {
    // Until the first letter, a sign could start a list or a rule.
    let (mut escaped, mut at_start) = (String::new(), true);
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

/// More back quotes than any run of them in the text.
fn fence(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn fenced(text: &str) -> String {
    format!("{0}ekd\n{1}\n{0}", fence(text, 3), legible(text).collect::<String>())
}

fn code(text: &str) -> String {
    format!("{0} {1} {0}", fence(text, 1), legible(text).collect::<String>().replace('\n', " "))
}

/// Viewers differ on escapes inside a formula, so one that would need any is shown as code.
fn formula(text: &str, marks: &[Range<usize>], sets: &[String]) -> String {
    let latex = Setting::Anywhere.formula(text, marks, sets);
    let latex = latex.replace("\\{", "\\lbrace ").replace("\\}", "\\rbrace ").replace("\\,", "\\thinspace ");
    if latex.contains("\\text") { code(text) } else { format!("${}$", latex.trim_end()) }
}

fn pieces(pieces: &[Piece]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => escape(text),
        Piece::Math(text) => formula(text, &[], &[]),
        Piece::Code(text) => code(text),
    };
    pieces.iter().map(piece).collect::<String>().trim().into()
}

fn derivation(derivation: &Derivation) -> String {
    let row = |(i, row): (usize, Row)| match row {
        Row::Gap(text) => format!("| ⋮ | *{text}* | |"),
        Row::Line { text, marks, step } => format!(
            "| {} | {} | {} |",
            if i > 0 { "=" } else { "" },
            // A bar would end the cell, even in code.
            if text.contains('|') { escape(text) } else { formula(text, marks, &[]) },
            escape(&step.map(reason).unwrap_or_default())
        ),
    };
    let rows: Vec<_> = rows(derivation).into_iter().enumerate().map(row).collect();
    let steps = format!("| | expression | rule |\n| --- | --- | --- |\n{}", rows.join("\n"));
    let below = derivation.remark.iter().map(Block::text).chain(derivation.appendix.clone());
    [steps].into_iter().chain(below.map(|shown| block(&shown))).collect::<Vec<_>>().join("\n\n")
}

fn grid(table: &Table) -> String {
    let columns = table.rows.iter().chain([&table.header]).map(Vec::len).max().unwrap_or(0);
    let is_figures = table.kind == TableKind::Figures;
    let row = |cells: &Vec<String>| {
        let cell = |i| match cells.get(i).map_or("", |cell: &String| cell.trim()) {
            text if text.contains('k') && is_polynomial(text) => formula(text, &[], &[]),
            text => escape(text),
        };
        format!("| {} |", (0..columns).map(cell).collect::<Vec<_>>().join(" | "))
    };
    let rule: String = (0..columns).map(|i| if is_figures && i > 0 { " ---: |" } else { " --- |" }).collect();
    [row(&table.header), format!("|{rule}")]
        .into_iter()
        .chain(table.rows.iter().map(row))
        .collect::<Vec<_>>()
        .join("\n")
}
