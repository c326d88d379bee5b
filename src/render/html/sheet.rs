//! Puzzles to print.

use super::blocks::{block, pieces};
use super::page::titled_page;
use crate::budget::{Budget, Stop};
use crate::document::{Grid, Group, Sheet, Square};
use crate::render::typeset::{Output, escape_markup as escape};

/// Each puzzle on a page of its own, and then the answers.
pub fn sheets(sheets: &[Sheet], budget: &Budget) -> Result<String, Stop> {
    let title = if let [only] = sheets { &only.title } else { "Puzzles" };
    titled_page(title, budget, |out| {
        sheets.iter().try_for_each(|shown| {
            out.within("<section class=\"sheet\">", "</section>\n", |out| sheet(out, shown))
        })?;
        for (at, Sheet { title, answer, .. }) in
            sheets.iter().enumerate().filter(|(_, sheet)| !sheet.answer.is_empty())
        {
            let heading =
                if sheets.len() == 1 { "Answer".into() } else { format!("Answer to {}", escape(title)) };
            let open = format!(
                "<section class=\"answer{}\"><h2>{heading}</h2>\n",
                if at == 0 { " first" } else { "" }
            );
            out.within(&open, "</section>\n", |out| out.joined(answer, "", block))?;
        }
        Ok(())
    })
}

fn sheet(out: &mut Output, sheet: &Sheet) -> Result<(), Stop> {
    let grade = sheet.grade.map(|grade| format!(" <small>{grade}</small>")).unwrap_or_default();
    out.put(format!("<h1>{}{grade}</h1>\n", escape(&sheet.title)))?;
    out.joined(&sheet.introduction(), "\n", block)?;
    if !sheet.clues.is_empty() {
        out.put("\n<ol>\n")?;
        sheet.clues.chunks(1).try_for_each(|clue| out.within("<li>", "</li>\n", |out| pieces(out, clue)))?;
        out.put("</ol>")?;
    }
    sheet.square.iter().try_for_each(|shown| out.put(square(shown)))?;
    sheet.grids().iter().try_for_each(|shown| out.put(format!("\n{}", grid(shown, sheet.cell_size(shown)))))
}

fn square(square: &Square) -> String {
    let mut text = format!("\n<table class=\"square\" style=\"--cell: {:.2}mm\">", square.cell_size());
    for (row, cells) in square.cells.iter().enumerate() {
        text += "\n<tr>";
        for (column, cell) in cells.iter().enumerate() {
            let sides = ["top", "right", "bottom", "left"].into_iter().zip(square.outline(row, column));
            let bold: Vec<&str> = sides.filter_map(|(side, is_bold)| is_bold.then_some(side)).collect();
            text += &match cell {
                Some(cell) => format!("<td class=\"cell {}\">{}</td>", bold.join(" "), escape(&cell.given)),
                None => "<td></td>".into(),
            };
        }
        text += "</tr>";
    }
    text + "</table>"
}

fn grid(grid: &Grid, cell: f64) -> String {
    let class = |at: usize| if at == 0 { " class=\"first\"" } else { "" };
    let title = |group: &Group| {
        format!("<th colspan=\"{}\" class=\"title\">{}</th>", group.items.len(), escape(&group.title))
    };
    let label = |(at, item): (usize, &String)| format!("<th{}><span>{}</span></th>", class(at), escape(item));
    let titles: String = grid.columns.iter().map(title).collect();
    let labels: String =
        grid.columns.iter().flat_map(|group| group.items.iter().enumerate().map(label)).collect();
    let mut text = format!(
        "<div class=\"grid\"><table style=\"--cell: {cell:.2}mm\">\n\
         <thead><tr><th colspan=\"2\" rowspan=\"2\" class=\"title\"></th>{titles}</tr>\n<tr>{labels}</tr></thead>\n"
    );
    for (band, crossed) in &grid.bands {
        let places = grid.columns[..*crossed].iter().flat_map(|group| 0..group.items.len());
        let cells: String = places.map(|at| format!("<td{}></td>", class(at))).collect();
        let mut title = format!(
            "<th rowspan=\"{}\" class=\"title\"><span>{}</span></th>",
            band.items.len(),
            escape(&band.title)
        );
        text += "<tbody>";
        for item in &band.items {
            text += &format!("<tr>{}<th>{}</th>{cells}</tr>\n", std::mem::take(&mut title), escape(item));
        }
        text += "</tbody>\n";
    }
    text + "</table></div>"
}
