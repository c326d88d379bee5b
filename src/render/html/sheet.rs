//! A puzzle to print.

use super::blocks::{block, pieces};
use super::page::page;
use crate::budget::{Budget, Stop};
use crate::document::{Grid, Group, Sheet};
use crate::render::typeset::escape_markup as escape;

pub fn sheet(sheet: &Sheet, budget: &Budget) -> Result<String, Stop> {
    page(Some(&[sheet.title.as_str().into()]), budget, |out| {
        out.joined(&sheet.introduction(), "\n", block)?;
        if !sheet.clues.is_empty() {
            out.put("\n<h2>Clues</h2>\n<ol>\n")?;
            sheet
                .clues
                .chunks(1)
                .try_for_each(|clue| out.within("<li>", "</li>\n", |out| pieces(out, clue)))?;
            out.put("</ol>")?;
        }
        sheet.grids().iter().try_for_each(|shown| out.put(format!("\n{}", grid(shown))))?;
        if sheet.answer.is_empty() {
            return Ok(());
        }
        let open = "\n<section class=\"answer\"><h2>Answer</h2>\n";
        out.within(open, "</section>", |out| out.joined(&sheet.answer, "", block))
    })
}

fn grid(grid: &Grid) -> String {
    let class = |at: usize| if at == 0 { " class=\"first\"" } else { "" };
    let title = |group: &Group| {
        format!("<th colspan=\"{}\" class=\"title\">{}</th>", group.items.len(), escape(&group.title))
    };
    let label = |(at, item): (usize, &String)| format!("<th{}><span>{}</span></th>", class(at), escape(item));
    let titles: String = grid.columns.iter().map(title).collect();
    let labels: String =
        grid.columns.iter().flat_map(|group| group.items.iter().enumerate().map(label)).collect();
    let mut text = format!(
        "<div class=\"grid\"><table style=\"--cell: {:.2}mm\">\n\
         <thead><tr><th colspan=\"2\" rowspan=\"2\" class=\"title\"></th>{titles}</tr>\n<tr>{labels}</tr></thead>\n",
        grid.cell_size()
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
