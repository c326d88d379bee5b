//! Splits CSV and TSV into cells, as spreadsheets and data frames write them.

use std::cmp::Reverse;
use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};
use rustc_hash::FxHashMap;

use super::text::{line_ends, named_columns, trim};
use crate::budget::Budget;
use crate::graph::error::{FormatError, Result};

/// How many rows are tried with each separator.
const SAMPLE: usize = 200;

/// Where several fit alike the comma loses, since names and numbers often hold one.
fn best_separator(text: &str, budget: &Budget) -> u8 {
    let present: Vec<u8> = b",;\t".iter().copied().filter(|byte| text.as_bytes().contains(byte)).collect();
    if let [only] = present[..] {
        return only;
    }
    // One that cannot be parsed may still be the right one, and its fault must be reported.
    let fit = |&separator: &u8| Table::parse(text, separator, SAMPLE, budget).map(|table| table.fit());
    let fits: Vec<_> = present.iter().map(|separator| (fit(separator).ok(), *separator)).collect();
    fits.into_iter().max_by_key(|(fit, _)| fit.unwrap_or((false, 1, Reverse(0)))).map_or(b',', |best| best.1)
}

pub struct Table {
    /// The fields of all the rows, trimmed.
    cells: StringRecord,
    pub rows: Vec<Record>,
}

pub struct Record {
    cells: Range<usize>,
    pub line: usize,
}

impl Table {
    pub fn new(text: &str, prefers_tabs: bool, budget: &Budget) -> Result<Self> {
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
        let (mut table, mut record) =
            (Self { cells: StringRecord::new(), rows: Vec::new() }, StringRecord::new());
        let (mut start, mut line) = (0, 1);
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
            table.cells.extend(record.iter().map(trim));
            table.rows.push(Record { cells: first..table.cells.len(), line });
            (start, line) = (end, line + line_ends(row));
        }
        Ok(table)
    }

    pub fn fields(&self, row: &Record) -> impl Iterator<Item = &str> + Clone {
        row.cells.clone().map(|cell| &self.cells[cell])
    }

    pub fn pick(&self, row: &Record, columns: [usize; 2]) -> [&str; 2] {
        columns.map(|column| row.cells.clone().nth(column).map_or("", |cell| &self.cells[cell]))
    }

    /// The columns in which a row has something.
    pub fn filled(&self, row: &Record) -> impl Iterator<Item = usize> {
        self.fields(row).enumerate().filter(|(_, field)| !field.is_empty()).map(|(column, _)| column)
    }

    pub fn named_header(&self) -> Option<(usize, [usize; 2])> {
        self.rows.iter().enumerate().find_map(|(at, row)| Some((at, named_columns(self.fields(row))?)))
    }

    /// The right separator finds the header, splits most rows and splits them alike, and leaves no quotes.
    fn fit(&self) -> (bool, usize, Reverse<usize>) {
        let mut widths = FxHashMap::<usize, usize>::default();
        for row in self.rows.iter().filter(|row| row.cells.len() > 1) {
            *widths.entry(row.cells.len()).or_default() += 1;
        }
        let split = widths.values().sum::<usize>() + widths.values().max().unwrap_or(&0);
        let quotes = self.cells.iter().filter(|cell| cell.contains('"')).count();
        (self.named_header().is_some(), split, Reverse(quotes))
    }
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
