//! A puzzle to print.

use super::{block, escape, page, pieces};
use crate::export::sheet::{Grid, Group, Sheet};

pub fn html_sheet(sheet: &Sheet) -> String {
    let mut body = vec![format!("<h1>{}</h1>", escape(&sheet.title))];
    body.extend(sheet.introduction().iter().map(block));
    if !sheet.clues.is_empty() {
        let clues: String =
            sheet.clues.chunks(1).map(|clue| format!("<li>{}</li>\n", pieces(clue))).collect();
        body.push(format!("<h2>Clues</h2>\n<ol>\n{clues}</ol>"));
    }
    body.extend(sheet.grids().iter().map(grid));
    if !sheet.answer.is_empty() {
        let answer: String = sheet.answer.iter().map(block).collect();
        body.push(format!("<section class=\"answer\"><h2>Answer</h2>\n{answer}</section>"));
    }
    page(&sheet.title, &body.join("\n"))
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
