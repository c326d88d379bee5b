//! The marks of a class for other programs: as CSV for a spreadsheet, and as records of JSON.

use serde::Serialize;

use super::spreadsheet::{self, BYTE_ORDER_MARK, as_text};
use crate::document::{Answer, Gradebook, Paper, Piece};

const CSV_START: &str = "\"file\",\"Q1 (";

/// Writes a row for each file. What a person has yet to decide is empty, and so is a total that depends on it.
pub fn csv(book: &Gradebook) -> csv::Result<String> {
    let mut header = vec!["file".to_owned()];
    header.extend((1..).zip(&book.worth).map(|(number, marks)| format!("Q{number} ({marks})")));
    header.extend(["total".into(), "to judge".into()]);
    let mut rows = vec![header];
    for paper in &book.papers {
        let mut row = vec![as_text(&paper.name)];
        for (answer, &most) in paper.answers.iter().zip(&book.worth) {
            row.push(answer.grade.marks(most).map(|marks| marks.to_string()).unwrap_or_default());
        }
        row.push(if paper.is_decided() { paper.total(&book.worth).to_string() } else { String::new() });
        row.push(to_judge(paper));
        rows.push(row);
    }
    Ok([BYTE_ORDER_MARK, &spreadsheet::csv(rows)?].concat())
}

/// Tells whether a file is a gradebook that ekd wrote, even if a spreadsheet has saved it since.
pub fn is_csv(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes);
    [CSV_START, "file,Q1 (", "file;Q1 ("].iter().any(|start| bytes.starts_with(start.as_bytes()))
}

fn to_judge(paper: &Paper) -> String {
    if let Some(remark) = paper.remark() {
        return format!("The file {remark}.");
    }
    let note = |(number, answer): (usize, &Answer)| {
        let line = answer.line.map(|line| format!(", line {line}")).unwrap_or_default();
        format!("Q{number}{line}: {}.", reason(answer))
    };
    paper.unsure().map(note).collect::<Vec<_>>().join(" ")
}

fn reason(answer: &Answer) -> String {
    answer.reason.iter().map(Piece::text).collect()
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "marks")]
pub struct MarksRecord<'a> {
    file: &'a str,
    total: u64,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'a str>,
    questions: Vec<QuestionRecord>,
}

#[derive(Serialize)]
struct QuestionRecord {
    number: usize,
    verdict: &'static str,
    marks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "String::is_empty")]
    reason: String,
}

pub fn records(book: &Gradebook) -> impl Iterator<Item = MarksRecord<'_>> {
    let question = |(number, (answer, &most)): (usize, (&Answer, &u32))| QuestionRecord {
        number,
        verdict: answer.grade.word(),
        marks: answer.grade.marks(most),
        line: answer.line,
        reason: reason(answer),
    };
    book.papers.iter().map(move |paper| MarksRecord {
        file: &paper.path,
        total: paper.total(&book.worth),
        complete: paper.is_decided(),
        problem: paper.problem,
        questions: (1..).zip(paper.answers.iter().zip(&book.worth)).map(question).collect(),
    })
}
