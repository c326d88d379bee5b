//! Splits text into rows of cells: at spaces, or as spreadsheets and data frames write CSV and TSV.

use std::cmp::Reverse;
use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use rustc_hash::FxHashMap;

use super::text::{fields, is_number, line_ends, lines, named_columns, opens_attributes, trim};
use crate::budget::Budget;
use crate::graph_files::error::{FormatError, Result};

/// What may stand between the cells of CSV. Of two that fit alike the later wins, since names hold the earlier more often.
pub const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];

/// What may be drawn between the ends of an edge.
const LINKS: [&str; 9] = ["-", "--", "->", "<-", "<->", "–", "—", "→", "↔"];

/// How many rows are tried with each separator.
const SAMPLE: usize = 200;

fn best_separator(text: &str, budget: &Budget) -> u8 {
    let present: Vec<u8> = SEPARATORS.into_iter().filter(|&c| text.contains(c)).map(|c| c as u8).collect();
    if let [only] = present[..] {
        return only;
    }
    // One that cannot be parsed may still be the right one, and its fault must be reported.
    let fit = |&separator: &u8| Table::parse(text, separator, SAMPLE, budget).map(|table| table.fit());
    let fits: Vec<_> = present.iter().map(|separator| (fit(separator).ok(), *separator)).collect();
    fits.into_iter().max_by_key(|(fit, _)| fit.unwrap_or((false, 1, Reverse(0)))).map_or(b',', |best| best.1)
}

#[derive(Default)]
pub struct Table {
    /// The fields of all the rows, trimmed.
    cells: StringRecord,
    pub rows: Vec<Record>,
    pub is_spaced: bool,
    /// Whether each field of a spaced table was in quotes.
    is_quoted: Vec<bool>,
}

pub struct Record {
    cells: Range<usize>,
    pub line: usize,
}

impl Record {
    pub fn width(&self) -> usize {
        self.cells.len()
    }
}

impl Table {
    /// Splits each line at white space. The link in `a -> b` is no field, and nor are NetworkX's attributes.
    pub fn spaced(text: &str, budget: &Budget) -> Result<Self> {
        let mut table = Self { is_spaced: true, ..Self::default() };
        let mut row = Vec::new();
        for (written, line) in lines(text) {
            budget.spend(1 + written.len() / 8)?;
            for field in fields(written, char::is_whitespace, line) {
                let field = field?;
                if row.len() >= 2 && opens_attributes(field.text) {
                    break;
                }
                row.push(field);
            }
            if let [_, link, _, weights @ ..] = &row[..]
                && !link.is_quoted
                && LINKS.contains(&link.text)
                && weights.iter().all(|field| is_number(field.text))
            {
                row.remove(1);
            }
            let first = table.cells.len();
            for field in row.drain(..) {
                table.cells.push_field(trim(field.text));
                table.is_quoted.push(field.is_quoted);
            }
            table.rows.push(Record { cells: first..table.cells.len(), line });
        }
        Ok(table)
    }

    /// Splits CSV at the separator that fits its rows.
    pub fn delimited(text: &str, prefers_tabs: bool, budget: &Budget) -> Result<Self> {
        let (text, separator) = match text.strip_prefix("sep=") {
            // Excel's way to name the separator.
            Some(rest) if let [separator, b'\n', ..] = rest.as_bytes() => (&rest[1..], *separator),
            _ if prefers_tabs && text.contains('\t') => (text, b'\t'),
            _ => (text, best_separator(text, budget)),
        };
        Self::parse(text, separator, usize::MAX, budget)
    }

    fn parse(text: &str, separator: u8, most_rows: usize, budget: &Budget) -> Result<Self> {
        let text = tightened(text, separator.into());
        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        let mut table = Self::default();
        let mut record = StringRecord::new();
        let mut start = 0;
        let mut line = 1;
        while table.rows.len() < most_rows
            && reader.read_record(&mut record).map_err(|_| FormatError::NotText.on(line))?
        {
            budget.spend(record.len())?;
            let end = reader.position().byte() as usize;
            let written = text.get(start..end).unwrap_or_default();
            let row = written.trim_start_matches('\n');
            line += written.len() - row.len();
            check_quotes(&record, row, line)?;
            let first = table.cells.len();
            table.cells.extend(record.iter().map(trim).map(without_curly_quotes));
            table.rows.push(Record { cells: first..table.cells.len(), line });
            start = end;
            line += line_ends(row);
        }
        Ok(table)
    }

    pub fn fields(&self, row: &Record) -> impl Iterator<Item = &str> + Clone {
        row.cells.clone().map(|cell| &self.cells[cell])
    }

    pub fn pick(&self, row: &Record, columns: [usize; 2]) -> [&str; 2] {
        columns.map(|column| row.cells.clone().nth(column).map_or("", |cell| &self.cells[cell]))
    }

    /// Returns those of a spaced row's fields in these columns that are not in quotes.
    pub fn unquoted(&self, row: &Record, columns: [usize; 2]) -> impl Iterator<Item = &str> {
        let cells = columns.map(|column| row.cells.clone().nth(column)).into_iter().flatten();
        cells.filter(|&cell| !self.is_quoted[cell]).map(|cell| &self.cells[cell])
    }

    /// The columns in which a row has something.
    pub fn filled(&self, row: &Record) -> impl Iterator<Item = usize> {
        self.fields(row).enumerate().filter(|(_, field)| !field.is_empty()).map(|(column, _)| column)
    }

    /// Returns the places of the rows that name the ends of an edge, with the columns that they name.
    pub fn named_headers(&self) -> impl Iterator<Item = (usize, [usize; 2])> {
        self.rows.iter().enumerate().filter_map(|(at, row)| Some((at, named_columns(self.fields(row))?)))
    }

    /// The right separator finds the header, splits most rows and splits them alike, and leaves no quotes.
    fn fit(&self) -> (bool, usize, Reverse<usize>) {
        let mut widths = FxHashMap::<usize, usize>::default();
        for row in self.rows.iter().filter(|row| row.cells.len() > 1) {
            *widths.entry(row.cells.len()).or_default() += 1;
        }
        let split = widths.values().sum::<usize>() + widths.values().max().unwrap_or(&0);
        let quotes = self.cells.iter().filter(|cell| cell.contains('"')).count();
        (self.named_headers().next().is_some(), split, Reverse(quotes))
    }
}

fn without_curly_quotes(cell: &str) -> &str {
    let inner = cell.strip_prefix('“').and_then(|rest| rest.strip_suffix('”'));
    inner.unwrap_or(cell)
}

/// Ends in a line feed, and has no space before an opening quote, which would make the quote plain text.
fn tightened(text: &str, separator: char) -> String {
    let mut tight = String::with_capacity(text.len() + 1);
    for (i, piece) in text.split('"').enumerate() {
        let bare = piece.trim_end_matches(' ');
        let opens = i % 2 == 0 && (bare.ends_with([separator, '\n']) || (i == 0 && bare.is_empty()));
        tight.extend([if opens { bare } else { piece }, "\""]);
    }
    tight.pop();
    tight + "\n"
}

/// The parser lets a stray quote swallow the rows after it. A field of several lines is sound only if it
/// is written just as a writer would have quoted it.
fn check_quotes(record: &StringRecord, mut written: &str, mut line: usize) -> Result<()> {
    for field in record.iter().filter(|field| field.contains('\n')) {
        let quoted = format!("\"{}\"", field.replace('"', "\"\""));
        written = written.split_once(&quoted).ok_or(FormatError::unclosed("\"").on(line))?.1;
        line += line_ends(field);
    }
    Ok(())
}
