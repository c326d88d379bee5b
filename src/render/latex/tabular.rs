//! One table, for a paper to take in.

use super::text::Dialect;
use crate::budget::{Budget, Stop};
use crate::document::Piece;
use crate::render::typeset::{Output, Setting};

const START: &str = r"% \input this into a paper that loads amsmath and amssymb. By itself it makes a page.
\ifdefined\section\else
  \documentclass{article}\usepackage{amsmath,amssymb}\begin{document}\def\ekdalone{\end{document}}
\fi
{\renewcommand\arraystretch{1.3}%
";
const END: &str = "\\csname ekdalone\\endcsname\n";

/// Columns of numbers are aligned to the right.
pub fn tabular(header: &[Piece], rows: &[Vec<Piece>], budget: &Budget) -> Result<String, Stop> {
    let is_number = |cell: &Piece| matches!(cell, Piece::Math(math) if math.is_number());
    let alignment = |column: usize| if rows.iter().all(|row| is_number(&row[column])) { 'r' } else { 'l' };
    let columns: String = (0..header.len()).map(alignment).collect();
    Output::of(budget, |out| {
        out.put(format!("{START}\\begin{{tabular}}{{{columns}}}\n\\hline\n"))?;
        row(out, header)?;
        out.put("\\hline\n")?;
        for cells in rows {
            row(out, cells)?;
        }
        out.put(format!("\\hline\n\\end{{tabular}}}}\n{END}"))
    })
}

fn row(out: &mut Output, cells: &[Piece]) -> Result<(), Stop> {
    out.joined(cells, " & ", |out, cell| match cell {
        Piece::Math(math) => {
            out.within("$", "$", |out| Dialect::Anywhere.write(out, math, Setting::default()))
        }
        // The braces keep a first `[` or `*` from the end of the row above.
        other => out.put(format!("{{{}}}", Dialect::Anywhere.escape(&other.text()))),
    })?;
    out.put(" \\\\\n")
}
