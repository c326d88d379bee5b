//! A whole document.

use super::blocks::{block, formula, lines, pieces};
use super::{engine, tikz};
use crate::budget::{Budget, Stop};
use crate::document::{Handout, Item};
use crate::render::typeset::{Atlas, Output};

pub fn handout(handout: &Handout, budget: &Budget) -> Result<String, Stop> {
    page(budget, |out| {
        match &handout.title {
            Some(title) => out.within("\\ekdtitle{", "}\n\n", |out| pieces(out, title))?,
            // TeX makes no file of an empty document.
            None if handout.items.is_empty() => out.put("\\null")?,
            None => {}
        }
        out.put(if handout.is_worksheet { "\\ekdpupil\n\n" } else { "" })?;
        out.joined(&handout.items, "\n\n", item)
    })
}

pub fn page(budget: &Budget, body: impl FnOnce(&mut Output) -> Result<(), Stop>) -> Result<String, Stop> {
    let body = Output::of(budget, body)?;
    Output::of(budget, |out| {
        out.put(engine::document_head(&body))?;
        out.put(include_str!("preamble.tex"))?;
        out.within("\n\\begin{document}\n\n", "\n\n\\end{document}\n", |out| out.put(&body))
    })
}

fn item(out: &mut Output, item: &Item) -> Result<(), Stop> {
    match item {
        Item::Heading(1, said) => {
            out.within("\\section*{\\textcolor{ekdink}{", "}}", |out| pieces(out, said))
        }
        Item::Heading(_, said) => {
            out.within("\\subsection*{\\textcolor{ekdink}{", "}}", |out| pieces(out, said))
        }
        Item::Input(text) => out.put(format!("\\ekdinput{{{}}}", lines(text))),
        Item::Equation(equation) => {
            out.within("\\ekddefinition{", "}", |out| formula(out, &equation.math))?;
            let open = if equation.description.is_empty() { "{" } else { "{{}" };
            out.within(open, "}", |out| pieces(out, &equation.description))?;
            let drawing =
                equation.picture.as_ref().and_then(|picture| Atlas::default().draw(&picture.walks(), false));
            drawing
                .iter()
                .try_for_each(|drawing| out.put(format!("\n\\ekdfigure{{{}}}", tikz::drawing(drawing))))
        }
        Item::Question(number, asked) => {
            let number = number.map(|number| format!("[{number}.]")).unwrap_or_default();
            out.within(&format!("\\ekdquestion{number}{{"), "}", |out| pieces(out, asked))
        }
        Item::Said(said) => out.within("\\ekdformula{", "}", |out| pieces(out, said)),
        Item::Block(shown) => block(out, shown),
        Item::Room(lines) => out.put("\\ekdline".repeat(*lines) + "\\medskip"),
    }
}
