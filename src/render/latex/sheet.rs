//! Puzzles to print.

use super::blocks::{block, escape, pieces};
use super::page::page;
use crate::budget::{Budget, Stop};
use crate::document::{Grid, Sheet, Square};
use crate::render::typeset::Output;

/// The room for an item's name, and for a category's, in millimetres.
const LABEL: f64 = 26.0;
const TITLE: f64 = 6.0;

/// Each puzzle on a page of its own, and then the answers.
pub fn sheets(sheets: &[Sheet], budget: &Budget) -> Result<String, Stop> {
    page(budget, |out| {
        out.joined(sheets, "\n\n\\newpage\n", sheet)?;
        for (at, Sheet { title, answer, .. }) in
            sheets.iter().enumerate().filter(|(_, sheet)| !sheet.answer.is_empty())
        {
            let heading =
                if sheets.len() == 1 { "Answer".into() } else { format!("Answer to {}", escape(title)) };
            let turn = if at == 0 { "\\newpage" } else { "" };
            out.put(format!("\n\n{turn}\\subsection*{{\\textcolor{{ekdink}}{{{heading}}}}}\n\n"))?;
            out.joined(answer, "\n\n", block)?;
        }
        Ok(())
    })
}

fn sheet(out: &mut Output, sheet: &Sheet) -> Result<(), Stop> {
    let grade = sheet
        .grade
        .map(|grade| format!("\\hfill{{\\normalfont\\large\\itshape {grade}}}"))
        .unwrap_or_default();
    out.put(format!("\\ekdtitle{{{}{grade}}}\n\n", escape(&sheet.title)))?;
    out.joined(&sheet.introduction(), "\n\n", block)?;
    if !sheet.clues.is_empty() {
        out.put("\n\n\\begin{enumerate}\\raggedright\\itemsep=0pt\\parskip=1pt\n")?;
        sheet.clues.chunks(1).try_for_each(|clue| out.within("\\item{}", "\n", |out| pieces(out, clue)))?;
        out.put("\\end{enumerate}")?;
    }
    sheet.square.iter().try_for_each(|shown| out.put(square(shown)))?;
    sheet.grids().iter().try_for_each(|shown| out.put(format!("\n\n{}", grid(shown, sheet.cell_size(shown)))))
}

fn square(square: &Square) -> String {
    let (side, mut thin, mut bold) = (square.cell_size(), String::new(), String::new());
    for (y, cells) in square.cells.iter().enumerate() {
        for (x, cell) in cells.iter().enumerate().filter_map(|(x, cell)| Some((x, cell.as_ref()?))) {
            let given = format!("\\ekdfit{{{:.2}mm}}{{\\Large{{}}{}}}", side - 1.0, escape(&cell.given));
            thin +=
                &format!("\\draw[gray] ({x},{y}) rectangle +(1,1); \\node at ({x}.5,{y}.5) {{{given}}};\n");
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
            let sides = corners.windows(2).zip(square.outline(y, x)).filter(|(_, is_bold)| *is_bold);
            bold.extend(sides.map(|(ends, _)| {
                format!("\\draw[very thick,line cap=rect] {:?} -- {:?};\n", ends[0], ends[1])
            }));
        }
    }
    format!(
        "\n\n\\begin{{center}}\\begin{{tikzpicture}}[x={side:.2}mm,y=-{side:.2}mm]\n{thin}{bold}\\end{{tikzpicture}}\\end{{center}}"
    )
}

/// The origin is the top left corner of the cells.
fn grid(grid: &Grid, cell: f64) -> String {
    let put = |x: f64, y: f64, what: String| format!("\\put({x:.2},{y:.2}){{{what}}}\n");
    let fitted = |text: &str, room: f64| format!("\\ekdfit{{{room:.2}mm}}{{{}}}", escape(text));
    let turned = |text: String| format!("\\rotatebox{{90}}{{{text}}}");
    let label = |x, y, side: &str, text: String| put(x, y, format!("\\makebox(0,0){side}{{{text}}}"));
    let (mut drawn, mut right, mut top) = (String::new(), 0.0, 0.0);
    for group in &grid.columns {
        let width = cell * group.items.len() as f64;
        drawn += &label(
            right + width / 2.0,
            LABEL + TITLE / 2.0,
            "",
            format!("\\bfseries{}", fitted(&group.title, width - 1.0)),
        );
        for item in &group.items {
            drawn += &label(right + cell / 2.0, 1.0, "[b]", turned(fitted(item, LABEL - 2.0)));
            right += cell;
        }
    }
    for (band, crossed) in &grid.bands {
        let (rows, mut left) = (band.items.len(), 0.0);
        let height = cell * rows as f64;
        let title = turned(format!("\\bfseries{}", fitted(&band.title, height - 1.0)));
        drawn += &label(-LABEL - TITLE / 2.0, top - height / 2.0, "", title);
        for item in &band.items {
            drawn += &label(-1.0, top - cell / 2.0, "[r]", fitted(item, LABEL - 2.0));
            top -= cell;
        }
        for columns in grid.columns[..*crossed].iter().map(|group| group.items.len()) {
            let width = cell * columns as f64;
            drawn += &format!(
                "\\linethickness{{.2pt}}\\multiput({left:.2},{top:.2})({cell:.3},0){{{columns}}}{{\\line(0,1){{{height:.2}}}}}\n\
                 \\multiput({left:.2},{top:.2})(0,{cell:.3}){{{rows}}}{{\\line(1,0){{{width:.2}}}}}\\linethickness{{1pt}}\n\
                 \\multiput({left:.2},{top:.2})({width:.2},0){{2}}{{\\line(0,1){{{height:.2}}}}}\n\
                 \\multiput({left:.2},{top:.2})(0,{height:.2}){{2}}{{\\line(1,0){{{width:.2}}}}}\n"
            );
            left += width;
        }
    }
    let margin = LABEL + TITLE;
    format!(
        "\\begin{{center}}\\unitlength=1mm\\fontsize{{{0:.1}}}{{{0:.1}}}\\selectfont\n\
         \\begin{{picture}}({1:.2},{2:.2})(-{margin},{top:.2})\n{drawn}\\end{{picture}}\n\\end{{center}}",
        (2.2 * cell).min(9.0),
        right + margin,
        margin - top,
    )
}
