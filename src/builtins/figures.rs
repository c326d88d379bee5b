//! One table or one plot, as a file of its own.

use crate::document::{Block, Diagnostic, Handout, Item, Math, Outcome, Piece, Root, Rows, Table, TableKind};
use crate::lang::{At, ErrorKind, EvalError, Evaluator, Invocation, Result};
use crate::render;
use crate::syntax::{Span, Syntax, Tree};

pub const TABLE_USAGE: &str = ":export squares.csv, Table(n in 1..5: n^2)";
const PLOT_USAGE: &str = ":export roots.svg, Roots(k^3 - 1)";

fn misuse(problem: &'static str, usage: &'static str, span: Span) -> EvalError {
    ErrorKind::Usage { problem, usage }.at(span)
}

/// Returns the text of the file, if what `:export` is given is a call of `Table`, `Group` or `Roots`.
pub fn figure(eval: &mut Evaluator, invocation: &Invocation, extension: &str) -> Result<Option<String>> {
    let [file, written, rest @ ..] = &invocation.arguments[..] else { return Ok(None) };
    let Some((function, arguments)) = eval.as_call(written)? else { return Ok(None) };
    let is_table = matches!(extension, "csv" | "md" | "markdown" | "tex");
    match function.name {
        "Table" | "Group" if !is_table => {
            return Err(misuse(
                "a table is exported to a file that ends in .csv, .md or .tex",
                TABLE_USAGE,
                file.span,
            ));
        }
        "Roots" if !is_table && extension != "svg" => {
            let problem = "roots are exported as a plot to .svg, or as a table to .csv, .md or .tex";
            return Err(misuse(problem, PLOT_USAGE, file.span));
        }
        "Table" | "Group" | "Roots" => {}
        _ => return Ok(None),
    }
    if let Some(extra) = rest.first().or(invocation.options.first().map(|(_, option)| option)) {
        return Err(misuse("a table or a plot is exported alone, with no options", TABLE_USAGE, extra.span));
    }
    let span = written.span;
    let table = match eval.outcome_of(written)? {
        Some(Outcome::Rows(rows)) => of_rows(rows),
        Some(Outcome::Roots(roots)) if is_table => of_roots(&roots),
        other => return plot(other, span).map(Some),
    };
    let text = match extension {
        "csv" => render::spreadsheet::table(&table)
            .map_err(|cause| ErrorKind::Told(Diagnostic::new(cause)).at(span))?,
        "tex" => {
            render::latex::tabular(&titles(eval, &table, arguments), &table.rows, eval.budget).at(span)?
        }
        _ => {
            let page = Handout { items: vec![Item::Block(Block::Table(table))], ..Handout::default() };
            render::markdown(&page, eval.budget).at(span)?
        }
    };
    Ok(Some(text))
}

fn plot(outcome: Option<Outcome>, span: Span) -> Result<String> {
    match outcome.and_then(|outcome| render::layout(&outcome).pop()) {
        Some(Block::Plot(points)) => Ok(render::html::plot_file(&points)),
        _ => Err(misuse(
            "there is no plot where there are no roots, or one is beyond 10^300",
            PLOT_USAGE,
            span,
        )),
    }
}

/// A string stands in its cell without its quotes.
fn of_rows(Rows { header, rows, .. }: Rows) -> Table {
    let cell = |math| if let Math::Text(text) = math { Piece::from(&*text) } else { Piece::Math(math) };
    let rows = rows.into_iter().map(|row| Vec::from_iter(row.into_iter().map(|view| cell(view.math.tree()))));
    Table::new(TableKind::Records, header, rows)
}

/// Each of a conjugate pair has a row of its own.
fn of_roots(roots: &[Root]) -> Table {
    let mut rows = Vec::new();
    for root in roots {
        for im in root.imaginary_parts() {
            rows.push(vec![Math::integer(&root.re), Math::integer(im), Math::integer(root.multiplicity)]);
        }
    }
    Table::new(TableKind::Records, ["re", "im", "multiplicity"].map(String::from).into(), rows)
}

/// Returns the titles of the columns, as mathematics where they are a bound name or a formula of the call.
fn titles(eval: &Evaluator, table: &Table, arguments: &[Syntax]) -> Vec<Piece> {
    let mut formulas = Vec::new();
    if let Some(binder) = Tree::binder(arguments) {
        formulas.extend(binder.qualifiers.iter().flat_map(|range| &range.names).cloned().map(Math::Name));
        formulas.extend(binder.body.iter().map(|column| eval.as_typed(column)));
    }
    let title = |text: &String| match formulas.iter().find(|math| math.text().eq_ignore_ascii_case(text)) {
        Some(math) => Piece::Math(math.clone()),
        None => Piece::from(text.as_str()),
    };
    table.header.iter().map(title).collect()
}
