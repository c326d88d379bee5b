//! Each kind of block as HTML.

use super::plot::plot;
use super::{latex, mathml};
use crate::budget::Stop;
use crate::document::{
    Block, Derivation, JudgedLine, List, Marker, Markup, Math, Piece, Row, Table, TableKind, Verdict,
};
use crate::render::typeset::{Atlas, Output, Setting, columns, escape_markup as escape};

/// A table with more characters than this in a row is set smaller.
const WIDE: usize = 70;

pub fn block(out: &mut Output, block: &Block) -> Result<(), Stop> {
    let displayed =
        |out: &mut Output, math| out.within("<div class=\"formula\">", "</div>", |out| formula(out, math));
    match block {
        Block::Heading(said) => out.within("<h3>", "</h3>", |out| pieces(out, said)),
        Block::Prose(said) => out.within("<p>", "</p>", |out| pieces(out, said)),
        Block::Line(said) => out.within("<p class=\"line\">", "</p>", |out| pieces(out, said)),
        Block::Math(math) => displayed(out, math.clone()),
        Block::Equalities(sides) => displayed(out, Math::equation(sides.clone())),
        Block::Code(text) => out.put(format!("<pre>{}</pre>", escape(text))),
        Block::Table(whole) => columns::parts(whole).iter().try_for_each(|part| table(out, part)),
        Block::Chain(lines) => chain(out, lines),
        Block::List(items) => list(out, items),
        Block::Plot(points) => out.put(plot(points)),
        Block::Derivation(steps) => derivation(out, steps, false),
    }
}

pub fn formula(out: &mut Output, math: Math) -> Result<(), Stop> {
    mathml::formula(out, &math, Setting { shows_marks: true, atlas: Some(&Atlas::default()) })
}

pub fn pieces(out: &mut Output, pieces: &[Piece]) -> Result<(), Stop> {
    pieces.iter().try_for_each(|piece| match piece {
        Piece::Text(text) => out.put(escape(text)),
        Piece::Math(math) => formula(out, math.clone()),
        Piece::Code(text) => out.put(format!("<code>{}</code>", escape(text))),
        Piece::Latex(formula) => out.put(latex::formula(formula)),
        Piece::Styled(markup, inside) => styled(out, markup, inside),
    })
}

fn styled(out: &mut Output, markup: &Markup, inside: &[Piece]) -> Result<(), Stop> {
    let (open, close) = match markup {
        Markup::Emphasis => ("<em>".into(), "</em>"),
        Markup::Strong => ("<strong>".into(), "</strong>"),
        Markup::Link(address) => (
            format!("<a href=\"{}\" target=\"_blank\" rel=\"noopener noreferrer\">", escape(address)),
            "</a>",
        ),
        Markup::Display => ("<span class=\"display\">".into(), "</span>"),
    };
    out.within(&open, close, |out| pieces(out, inside))
}

fn list(out: &mut Output, list: &List) -> Result<(), Stop> {
    let (open, close) = match list.marker {
        Marker::Bullet => ("<ul class=\"items\">".into(), "</ul>"),
        Marker::Number(first) => (format!("<ol class=\"items\" start=\"{first}\">"), "</ol>"),
        Marker::Quote => ("<blockquote>".into(), "</blockquote>"),
    };
    let [before, after] = if list.marker == Marker::Quote { ["<p>", "</p>"] } else { ["<li>", "</li>"] };
    out.within(&open, close, |out| {
        out.joined(&list.items, "\n", |out, item| out.within(before, after, |out| pieces(out, item)))
    })
}

/// With `opens`, a step that stands for several has them folded away beneath it.
pub fn derivation(out: &mut Output, derivation: &Derivation, opens: bool) -> Result<(), Stop> {
    let atlas = Atlas::default();
    steps(out, derivation, opens, &atlas)?;
    atlas.key().map_or(Ok(()), |key| out.put(format!("<p class=\"key\">{key}</p>")))
}

/// Writes a derivation or the details of one of its steps, which draw their graphs from the same atlas.
fn steps(out: &mut Output, derivation: &Derivation, opens: bool, atlas: &Atlas) -> Result<(), Stop> {
    out.put("<div class=\"derivation\">\n")?;
    for (i, row) in derivation.rows().into_iter().enumerate() {
        match row {
            Row::Table(figures) => table(out, figures)?,
            Row::Gap(text) => out.put(format!("<div class=\"gap\">⋮ {text}</div>\n"))?,
            Row::Line(math, step) => {
                let sign = if i > 0 { "<math><mo>=</mo></math>" } else { "" };
                out.put(format!("<div class=\"step\"><div>{sign}</div><div>"))?;
                mathml::formula(out, math, Setting { shows_marks: step.is_some(), atlas: Some(atlas) })?;
                let label = step.map(|step| step.label(".")).unwrap_or_default();
                out.within("</div><div class=\"rule\">", "</div></div>\n", |out| pieces(out, &label))?;
                if let Some(step) = step.filter(|_| opens)
                    && let Some(opened) = &step.opened
                {
                    let open = format!(
                        "<details class=\"opened\"><summary>Step {} in detail</summary>",
                        step.number
                    );
                    out.within(&open, "</details>\n", |out| steps(out, opened, true, atlas))?;
                }
            }
        }
    }
    out.put("</div>")?;
    derivation
        .remark
        .iter()
        .try_for_each(|remark| out.put(format!("<p class=\"remark\">{}</p>", escape(remark))))
}

fn chain(out: &mut Output, lines: &[JudgedLine]) -> Result<(), Stop> {
    let atlas = Atlas::default();
    out.put("<div class=\"derivation\">\n")?;
    for (i, line) in lines.iter().enumerate() {
        let sign = if i > 0 { "<math><mo>=</mo></math>" } else { "" };
        let verdict = match line.verdict {
            Verdict::Given => "",
            Verdict::Holds => " holds",
            Verdict::Fails => " fails",
            Verdict::Unchecked => " unchecked",
        };
        out.put(format!("<div class=\"step{verdict}\"><div>{sign}</div><div>"))?;
        mathml::formula(
            out,
            &line.math,
            Setting { shows_marks: line.verdict == Verdict::Fails, atlas: Some(&atlas) },
        )?;
        out.put(format!("</div><div class=\"rule\">{} ", line.verdict.sign()))?;
        pieces(out, &line.label)?;
        out.put("</div></div>\n")?;
        if !line.note.is_empty() {
            out.within("<p class=\"remark\">", "</p>\n", |out| pieces(out, &line.note))?;
        }
    }
    out.put("</div>")
}

fn table(out: &mut Output, table: &Table) -> Result<(), Stop> {
    let kind = match table.kind {
        TableKind::Ruled => "ruled",
        TableKind::List => "list",
        TableKind::Figures => "figures",
        TableKind::Records => "records",
    };
    let is_wide = table.kind != TableKind::List && columns::widths(table).iter().sum::<usize>() > WIDE;
    out.put(format!("<div class=\"table\"><table class=\"{kind}{}\">", if is_wide { " wide" } else { "" }))?;
    if !table.header.is_empty() {
        let cells: String = table.header.iter().map(|title| format!("<th>{}</th>", escape(title))).collect();
        out.put(format!("<thead><tr>{cells}</tr></thead>"))?;
    }
    for row in &table.rows {
        out.put("\n<tr>")?;
        for (i, cell) in row.iter().enumerate() {
            let [open, close] =
                if i == 0 && table.kind == TableKind::Ruled { ["<th>", "</th>"] } else { ["<td>", "</td>"] };
            out.within(open, close, |out| match cell {
                Piece::Text(text) => out.put(escape(&columns::cell(text, table.kind))),
                other => pieces(out, std::slice::from_ref(other)),
            })?;
        }
        out.put("</tr>")?;
    }
    out.put("\n</table></div>")
}
