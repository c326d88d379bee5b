//! A whole page.

use super::blocks::{block, formula, pieces};
use crate::budget::{Budget, Stop};
use crate::document::{Block, Equation, Handout, Item, Piece};
use crate::render::svg::svg;
use crate::render::typeset::{Output, escape_markup as escape};

pub const STYLE: &str = include_str!("style.css");

pub fn handout(handout: &Handout, budget: &Budget) -> Result<String, Stop> {
    let name = handout
        .title
        .as_ref()
        .map_or("ekd".into(), |title| title.iter().map(Piece::text).collect::<String>());
    titled_page(&name, budget, |out| {
        handout.title.iter().try_for_each(|title| out.within("<h1>", "</h1>\n", |out| pieces(out, title)))?;
        if handout.is_worksheet {
            out.put("<p class=\"pupil\"><span>Name</span><span>Date</span></p>\n")?;
        }
        out.joined(&handout.items, "\n", item)
    })
}

/// One definition, as a handout sets it.
pub fn definition(shown: &Equation, budget: &Budget) -> Result<String, Stop> {
    Output::of(budget, |out| equation(out, shown))
}

pub fn titled_page(
    name: &str,
    budget: &Budget,
    body: impl FnOnce(&mut Output) -> Result<(), Stop>,
) -> Result<String, Stop> {
    Output::of(budget, |out| {
        out.put(format!(
            "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n",
            escape(name),
        ))?;
        body(out)?;
        out.put("\n</body>\n</html>\n")
    })
}

fn item(out: &mut Output, item: &Item) -> Result<(), Stop> {
    match item {
        Item::Heading(1, said) => out.within("<h2>", "</h2>", |out| pieces(out, said)),
        Item::Heading(_, said) => out.within("<h3>", "</h3>", |out| pieces(out, said)),
        Item::Input(text) => block(out, &Block::Code(text.clone())),
        Item::Equation(shown) => equation(out, shown),
        Item::Question(number, asked) => {
            let lead = number.map_or("▸".into(), |number| format!("{number}."));
            out.within(&format!("<p class=\"question\"><b>{lead}</b> "), "</p>", |out| pieces(out, asked))
        }
        Item::Said(said) => out.within("<p class=\"said\">", "</p>", |out| pieces(out, said)),
        Item::Block(shown) => block(out, shown),
        Item::Room(lines) => out.put(format!("<div class=\"room\">{}</div>", "<div></div>".repeat(*lines))),
    }
}

fn equation(out: &mut Output, Equation { math, description, picture }: &Equation) -> Result<(), Stop> {
    out.within("<div class=\"definition\"><div>", "</div>", |out| formula(out, math.clone()))?;
    if !description.is_empty() {
        out.within("<div class=\"description\">", "</div>", |out| pieces(out, description))?;
    }
    out.put("</div>")?;
    picture.iter().try_for_each(|picture| out.put(format!("<figure>{}</figure>", svg(picture))))
}
