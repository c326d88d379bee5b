//! One page that needs no script, font or other file.

mod mathml;
mod sheet;

pub use sheet::html_sheet;

use super::derivation::{Row, reason, rows};
use super::math::is_polynomial;
use super::{Definition, Document, Item, escape_markup as escape, svg, table};
use crate::outcome::{Block, Derivation, Piece, Table, TableKind};

/// A table with more characters than this in a row is set smaller.
const WIDE: usize = 70;

pub fn html(document: &Document) -> String {
    let mut body: Vec<String> =
        document.title.iter().map(|title| format!("<h1>{}</h1>", escape(title))).collect();
    body.extend(
        document.is_worksheet.then(|| "<p class=\"pupil\"><span>Name</span><span>Date</span></p>".into()),
    );
    body.extend(document.items.iter().map(item));
    page(document.title.as_deref().unwrap_or("ekd"), &body.join("\n"))
}

fn page(title: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n",
        escape(title),
        include_str!("style.css")
    )
}

fn item(item: &Item) -> String {
    match item {
        Item::Heading(level, text) => format!("<h{0}>{1}</h{0}>", level + 1, escape(text)),
        Item::Input(text) => code(text),
        Item::Definition(defined) => definition(defined),
        Item::Question(asked) => format!("<p class=\"question\">{}</p>", pieces(asked)),
        Item::Block(shown) => block(shown),
        Item::Room(lines) => format!("<div class=\"room\">{}</div>", "<div></div>".repeat(*lines)),
    }
}

fn definition(Definition { equation, sets, description, picture }: &Definition) -> String {
    let description =
        description.as_ref().map(|text| format!("<div class=\"description\">{}</div>", escape(text)));
    format!(
        "<div class=\"definition\"><div>{}</div>{}</div>{}",
        mathml::formula(equation, &[], sets),
        description.unwrap_or_default(),
        picture.as_ref().map(|picture| format!("<figure>{}</figure>", svg(picture))).unwrap_or_default()
    )
}

fn block(block: &Block) -> String {
    let displayed = |text: &str| format!("<div class=\"formula\">{}</div>", formula(text));
    match block {
        Block::Heading(text) => format!("<h3>{}</h3>", escape(text)),
        Block::Prose(said) => format!("<p>{}</p>", pieces(said)),
        Block::Line(said) => format!("<p class=\"line\">{}</p>", pieces(said)),
        Block::Math(text) => displayed(text),
        Block::Equalities(sides) => displayed(&sides.join(" = ")),
        Block::Code(text) => code(text),
        Block::Table(whole) => table::parts(whole).iter().map(grid).collect(),
        Block::Derivation(steps) => derivation(steps),
    }
}

fn code(text: &str) -> String {
    format!("<pre>{}</pre>", escape(text))
}

fn formula(text: &str) -> String {
    mathml::formula(text, &[], &[])
}

fn pieces(pieces: &[Piece]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => escape(text),
        Piece::Math(text) => formula(text),
        Piece::Code(text) => format!("<code>{}</code>", escape(text)),
    };
    pieces.iter().map(piece).collect()
}

fn derivation(derivation: &Derivation) -> String {
    let row = |(i, row): (usize, Row)| match row {
        Row::Gap(text) => format!("<div class=\"gap\">⋮ {text}</div>\n"),
        Row::Line { text, marks, step } => format!(
            "<div class=\"step\"><div>{}</div><div>{}</div><div class=\"rule\">{}</div></div>\n",
            if i > 0 { "<math><mo>=</mo></math>" } else { "" },
            mathml::formula(text, marks, &[]),
            escape(&step.map(reason).unwrap_or_default())
        ),
    };
    let rows: String = rows(derivation).into_iter().enumerate().map(row).collect();
    let below: String = derivation
        .remark
        .iter()
        .map(Block::text)
        .chain(derivation.appendix.clone())
        .map(|b| block(&b))
        .collect();
    format!("<div class=\"derivation\">\n{rows}</div>{below}")
}

fn grid(table: &Table) -> String {
    let row = |cells: &[String], is_header: bool| {
        let cell = |(i, text): (usize, &String)| match is_header || (i == 0 && table.kind == TableKind::Ruled)
        {
            true => format!("<th>{}</th>", escape(text)),
            false if is_polynomial(text) => {
                format!("<td>{}</td>", formula(text))
            }
            false => format!("<td>{}</td>", escape(text.trim())),
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let kind = match table.kind {
        TableKind::Ruled => "ruled",
        TableKind::List => "list",
        TableKind::Figures => "figures",
    };
    let is_wide = table.kind != TableKind::List && table::widths(table).iter().sum::<usize>() > WIDE;
    let size = if is_wide { " wide" } else { "" };
    let head = if table.header.is_empty() {
        String::new()
    } else {
        format!("<thead>{}</thead>", row(&table.header, true))
    };
    let body: String = table.rows.iter().map(|cells| row(cells, false)).collect();
    format!("<div class=\"table\"><table class=\"{kind}{size}\">{head}\n{body}</table></div>")
}
