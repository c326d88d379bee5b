//! A whole document, for pdfLaTeX, LuaLaTeX or XeLaTeX.

mod sheet;
mod text;

use std::ops::Range;

pub use sheet::latex_sheet;
pub use text::Setting;

use super::derivation::{Row, reason, rows};
use super::math::is_polynomial;
use super::{Document, Item, table};
use crate::outcome::{Block, Derivation, Piece, Table, TableKind};

/// TeX holds a whole paragraph in a memory of fixed size, so a longer text or formula is cut.
const LONGEST_PARAGRAPH: usize = 8_000;
/// A table with more characters than this in a row is set smaller.
const WIDE: usize = 72;
/// The characters in one row of the rule beside a step.
const RULE_WIDTH: usize = 30;

pub fn latex(document: &Document) -> String {
    let mut body: Vec<String> =
        document.title.iter().map(|title| format!("\\ekdtitle{{{}}}", escape(title))).collect();
    body.extend(document.is_worksheet.then(|| "\\ekdpupil".into()));
    body.extend(document.items.iter().map(item));
    page(if body.is_empty() { "\\null".into() } else { body.join("\n\n") })
}

/// An expression, to paste between dollar signs.
pub fn latex_formula(text: &str) -> String {
    Setting::Anywhere.formula(text, &[], &[])
}

fn page(body: String) -> String {
    format!("{}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n", include_str!("preamble.tex"))
}

/// The start of a text, and a word on the rest.
fn cut(text: &str) -> (&str, String) {
    let (start, rest) = text.split_at(text.floor_char_boundary(LONGEST_PARAGRAPH));
    let more = format!(" \\ldots{{}} ({} more characters)", rest.chars().count());
    (start, if rest.is_empty() { String::new() } else { more })
}

fn escape(text: &str) -> String {
    let (start, more) = cut(text);
    Setting::Handout.escape(start) + &more
}

fn formula(text: &str, marks: &[Range<usize>], sets: &[String]) -> String {
    let (start, more) = cut(text);
    format!("\\({}\\){more}", Setting::Handout.formula(start, marks, sets))
}

fn item(item: &Item) -> String {
    match item {
        Item::Heading(1, text) => format!("\\section*{{\\textcolor{{ekdink}}{{{}}}}}", escape(text)),
        Item::Heading(_, text) => format!("\\subsection*{{\\textcolor{{ekdink}}{{{}}}}}", escape(text)),
        Item::Input(text) => format!("\\ekdinput{{{}}}", lines(text)),
        Item::Definition(definition) => format!(
            "\\ekddefinition{{{}}}{{{}}}",
            formula(&definition.equation, &[], &definition.sets),
            definition.description.as_deref().map(|text| format!("{{}}{}", escape(text))).unwrap_or_default()
        ),
        Item::Question(asked) => format!("\\ekdquestion{{{}}}", pieces(asked)),
        Item::Block(shown) => block(shown),
        Item::Room(lines) => "\\ekdline".repeat(*lines) + "\\medskip",
    }
}

fn block(block: &Block) -> String {
    let displayed = |text: &str| format!("\\ekdformula{{{}}}", formula(text, &[], &[]));
    match block {
        Block::Heading(text) => format!("\\subsubsection*{{{}}}", escape(text)),
        Block::Prose(said) if said.iter().all(|piece| matches!(piece, Piece::Text(_))) => pieces(said),
        Block::Prose(said) | Block::Line(said) => format!("{{\\raggedright\\strut {}\\par}}", pieces(said)),
        Block::Math(text) => displayed(text),
        Block::Equalities(sides) => displayed(&sides.join(" = ")),
        Block::Code(text) => format!("\\ekdformula{{\\small\\ttfamily {}}}", lines(text)),
        Block::Table(whole) => table::parts(whole).iter().map(grid).collect::<Vec<_>>().join("\n\n"),
        Block::Derivation(steps) => derivation(steps),
    }
}

fn lines(text: &str) -> String {
    let line = |line| format!("\\strut {}", escape(line).replace("  ", " \\ "));
    text.lines().map(line).collect::<Vec<_>>().join("\\par\\vspace{-\\parskip}\n")
}

fn pieces(pieces: &[Piece]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => escape(text),
        Piece::Math(text) => formula(text, &[], &[]),
        Piece::Code(text) => format!("\\texttt{{{}}}", escape(text)),
    };
    pieces.iter().map(piece).collect()
}

fn derivation(derivation: &Derivation) -> String {
    let row = |(i, row): (usize, Row)| match row {
        Row::Gap(text) => format!("\\ekdstep{{\\vdots}}{{\\textit{{{text}}}}}{{}}"),
        Row::Line { text, marks, step } => {
            let (sign, line) = (if i > 0 { "=" } else { "" }, formula(text, marks, &[]));
            let reason = step.map(reason).unwrap_or_default();
            // The rule takes no height of its own, so a long one needs room below a short line.
            let rule_rows = reason.chars().count().div_ceil(RULE_WIDTH);
            let extra = rule_rows.saturating_sub(1 + text.len() / (4 * RULE_WIDTH)).min(40);
            let room = if extra > 0 { format!("\\vspace{{{}pt}}", 9 * extra) } else { String::new() };
            format!("\\ekdstep{{{sign}}}{{{line}}}{{{}}}{room}", escape(&reason))
        }
    };
    let below = derivation.remark.iter().map(Block::text).chain(derivation.appendix.clone());
    let rows = rows(derivation).into_iter().enumerate().map(row);
    rows.chain(below.map(|shown| block(&shown))).collect::<Vec<_>>().join("\n\n")
}

fn grid(table: &Table) -> String {
    let widths = table::widths(table);
    let total: usize = widths.iter().sum();
    let is_ruled = table.kind == TableKind::Ruled;
    // Columns of a given width line up with their header after a single run of TeX.
    let column = |(i, width): (usize, &usize)| {
        format!(
            ">{{\\ragged{}\\arraybackslash}}p{{\\dimexpr{:.3}\\linewidth-2\\tabcolsep}}",
            if i > 0 && table.kind == TableKind::Figures { "left" } else { "right" },
            0.95 * *width as f64 / total.max(WIDE) as f64
        )
    };
    let (bar, rule) = if is_ruled { ("|", "\\hline") } else { ("", "") };
    let columns = widths.iter().enumerate().map(column).collect::<Vec<String>>().join(bar);
    let row = |cells: &[String], is_header: bool| {
        let cell = |(i, text): (usize, &String)| match is_header || (i == 0 && is_ruled) {
            true => format!("\\textbf{{{}}}", escape(text)),
            false if is_polynomial(text) => formula(text, &[], &[]),
            false => escape(text.trim()),
        };
        cells.iter().enumerate().map(cell).collect::<Vec<_>>().join(" & ")
    };
    let head = if table.header.is_empty() {
        String::new()
    } else {
        row(&table.header, true) + " \\\\\\hline\\endhead\n"
    };
    let body: String = table.rows.iter().map(|cells| format!("{} \\\\{rule}\n", row(cells, false))).collect();
    let size = if total > WIDE { "\\footnotesize\\tabcolsep=3pt" } else { "" };
    format!("{{{size}\n\\begin{{longtable}}{{{bar}{columns}{bar}}}{rule}\n{head}{body}\\end{{longtable}}}}")
}
