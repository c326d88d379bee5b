//! Each kind of block as LaTeX, with the commands of the preamble.

use super::text::Dialect;
use super::tikz;
use crate::budget::Stop;
use crate::document::{
    Block, Derivation, JudgedLine, List, Marker, Markup, Math, Piece, Row, Table, TableKind, Verdict,
};
use crate::render::typeset::{Atlas, Level, Output, Setting, columns};

/// TeX holds a whole paragraph in a memory of fixed size, so a longer text or formula is cut.
const LONGEST_PARAGRAPH: usize = 8_000;
const MOST_PHRASES: usize = 1_500;
/// A table with more characters than this in a row is set smaller.
const WIDE: usize = 72;
/// The characters in one row of the rule beside a step, and in one row of its line.
const RULE_WIDTH: usize = 30;
const LINE_WIDTH: usize = 120;

pub fn escape(text: &str) -> String {
    let (start, rest) = text.split_at(text.floor_char_boundary(LONGEST_PARAGRAPH));
    let more = format!(" \\ldots{{}} ({} more characters)", rest.chars().count());
    Dialect::Handout.escape(start) + if rest.is_empty() { "" } else { &more }
}

pub fn formula(out: &mut Output, math: &Math) -> Result<(), Stop> {
    set(out, math, Setting { shows_marks: true, atlas: Some(&Atlas::default()) })
}

fn set(out: &mut Output, math: &Math, setting: Setting) -> Result<(), Stop> {
    let mut phrases = 0;
    out.put("\\(")?;
    // The error is `None` where the formula was cut.
    let written = setting.phrases(math, |phrase| {
        phrases += 1;
        if phrases > MOST_PHRASES {
            return Err(None);
        }
        out.put(if phrases > 1 { "\\allowbreak\n" } else { "" })?;
        Ok(out.put(Dialect::Handout.row(phrase, Level::Line))?)
    });
    match written {
        Ok(()) => out.put("\\)"),
        Err(None) => out.put("\\) \\ldots{} (the rest is too long to print)"),
        Err(Some(stop)) => Err(stop),
    }
}

pub fn block(out: &mut Output, block: &Block) -> Result<(), Stop> {
    match block {
        Block::Heading(said) => out.within("\\subsubsection*{", "}", |out| pieces(out, said)),
        Block::Prose(said) if !said.iter().any(is_long) => pieces(out, said),
        Block::Prose(said) | Block::Line(said) => {
            out.within("{\\raggedright\\strut ", "\\par}", |out| pieces(out, said))
        }
        Block::Math(math) => out.within("\\ekdformula{", "}", |out| formula(out, math)),
        Block::Equalities(sides) => {
            out.within("\\ekdformula{", "}", |out| formula(out, &Math::equation(sides.clone())))
        }
        Block::Code(text) => out.put(format!("\\ekdformula{{\\small\\ttfamily {}}}", lines(text))),
        Block::Table(whole) => out.joined(&columns::parts(whole), "\n\n", table),
        Block::Chain(lines) => chain(out, lines),
        Block::List(items) => list(out, items),
        Block::Plot(points) => out.put(format!("\\ekdformula{{{}}}", tikz::plot(points))),
        Block::Derivation(steps) => derivation(out, steps),
    }
}

/// Tells whether a piece would spoil a justified paragraph.
fn is_long(piece: &Piece) -> bool {
    match piece {
        Piece::Text(_) => false,
        Piece::Math(math) => !math.is_within(16),
        Piece::Code(_) | Piece::Styled(Markup::Link(_), _) => true,
        Piece::Latex(latex) => latex.is_long(),
        Piece::Styled(_, inside) => inside.iter().any(is_long),
    }
}

pub fn lines(text: &str) -> String {
    let line = |line| format!("\\strut {}", escape(line).replace("  ", " \\ "));
    text.lines().map(line).collect::<Vec<_>>().join("\\par\\vspace{-\\parskip}\n")
}

pub fn pieces(out: &mut Output, pieces: &[Piece]) -> Result<(), Stop> {
    pieces.iter().try_for_each(|piece| match piece {
        Piece::Text(text) => out.put(escape(text)),
        Piece::Math(math) => formula(out, math),
        Piece::Code(text) => out.put(format!("\\texttt{{{}}}", escape(text))),
        Piece::Latex(latex) => out.put(format!("\\({}\\)", Dialect::Handout.rewrite(latex))),
        Piece::Styled(markup, inside) => styled(out, markup, inside),
    })
}

/// A handout is made to be printed, so a link has its address after it.
fn styled(out: &mut Output, markup: &Markup, inside: &[Piece]) -> Result<(), Stop> {
    let open = match markup {
        Markup::Emphasis => "\\emph{",
        Markup::Strong => "\\textbf{",
        Markup::Link(_) => "\\textcolor{ekdink}{",
        Markup::Display => "\\ekddisplay{",
    };
    out.within(open, "}", |out| pieces(out, inside))?;
    out.put(escape(&markup.suffix(inside)))
}

fn list(out: &mut Output, list: &List) -> Result<(), Stop> {
    let environment = match list.marker {
        Marker::Bullet => "itemize",
        Marker::Number(_) => "enumerate",
        Marker::Quote => "quote",
    };
    out.put(format!("\\begin{{{environment}}}\\itemsep=0pt\n"))?;
    for (i, item) in list.items.iter().enumerate() {
        let label = match list.marker.after(i) {
            Marker::Number(number) => format!("[{number}.]"),
            Marker::Bullet | Marker::Quote => String::new(),
        };
        out.within(&format!("\\item{label} "), "\n", |out| pieces(out, item))?;
    }
    out.put(format!("\\end{{{environment}}}"))
}

fn derivation(out: &mut Output, derivation: &Derivation) -> Result<(), Stop> {
    let atlas = Atlas::default();
    out.joined(derivation.rows().into_iter().enumerate(), "\n\n", |out, (i, row)| match row {
        Row::Table(figures) => table(out, figures),
        Row::Gap(text) => out.put(format!("\\ekdstep{{\\vdots}}{{\\textit{{{text}}}}}{{}}")),
        Row::Line(math, step) => {
            out.put(if i > 0 { "\\ekdstep{=}{" } else { "\\ekdstep{}{" })?;
            set(out, math, Setting { shows_marks: step.is_some(), atlas: Some(&atlas) })?;
            let label = step.map(|step| step.label(".")).unwrap_or_default();
            // The rule takes no height of its own, so a long one needs room below a short line.
            let rule_rows =
                label.iter().map(|piece| piece.text().chars().count()).sum::<usize>().div_ceil(RULE_WIDTH);
            let extra = rule_rows.saturating_sub(1 + math.text().len() / LINE_WIDTH).min(40);
            let room = if extra > 0 { format!("\\vspace{{{}pt}}", 9 * extra) } else { String::new() };
            out.within("}{", &format!("}}{room}"), |out| pieces(out, &label))
        }
    })?;
    if let Some(key) = atlas.key() {
        out.put(format!("\n\n\\ekdformula{{\\footnotesize {key}}}"))?;
    }
    derivation.remark.iter().try_for_each(|remark| out.put(format!("\n\n\\ekdformula{{{}}}", escape(remark))))
}

/// The margin is too narrow for what is wrong with a line, so that goes under it.
fn chain(out: &mut Output, lines: &[JudgedLine]) -> Result<(), Stop> {
    let atlas = Atlas::default();
    out.joined(lines.iter().enumerate(), "\n\n", |out, (i, line)| {
        let fails = line.verdict == Verdict::Fails;
        out.put(if i > 0 { "\\ekdstep{=}{" } else { "\\ekdstep{}{" })?;
        set(out, &line.math, Setting { shows_marks: fails, atlas: Some(&atlas) })?;
        out.put(format!("}}{{{} ", if fails { "$\\times$".into() } else { escape(line.verdict.sign()) }))?;
        let (beside, under) = if fails { (&[][..], &line.label[..]) } else { (&line.label[..], &[][..]) };
        out.within("", "}", |out| pieces(out, beside))?;
        let mut notes = [under, &line.note].into_iter().filter(|said| !said.is_empty());
        notes.try_for_each(|said| {
            out.within("\n\n\\ekdformula{\\small\\color{ekdmark}", "}", |out| pieces(out, said))
        })
    })
}

fn table(out: &mut Output, table: &Table) -> Result<(), Stop> {
    let widths = columns::widths(table);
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
    let size = if total > WIDE { "\\footnotesize\\tabcolsep=3pt" } else { "" };
    out.put(format!("{{{size}\n\\begin{{longtable}}{{{bar}{columns}{bar}}}{rule}\n"))?;
    if !table.header.is_empty() {
        out.joined(&table.header, " & ", |out, title| out.put(format!("\\textbf{{{}}}", escape(title))))?;
        out.put(" \\\\\\hline\\endhead\n")?;
    }
    for row in &table.rows {
        out.joined(row.iter().enumerate(), " & ", |out, (i, cell)| match cell {
            Piece::Text(text) if i == 0 && is_ruled => out.put(format!("\\textbf{{{}}}", escape(text))),
            Piece::Text(text) => out.put(escape(&columns::cell(text, table.kind))),
            other => pieces(out, std::slice::from_ref(other)),
        })?;
        out.put(format!(" \\\\{rule}\n"))?;
    }
    out.put("\\end{longtable}}")
}
