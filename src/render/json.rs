//! The JSON of `--json`. Programs rely on it, so fields are only ever added.

use serde::{Serialize, Serializer};

use super::{Screen, layout};
use crate::outcome::{Diagnostic, Ending, Outcome, Piece, Solutions};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Record<'a> {
    Value {
        text: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        coefficients: Option<&'a [String]>,
    },
    Derivation {
        start: &'a str,
        steps: Vec<Step<'a>>,
        result: &'a str,
        complete: bool,
    },
    Count {
        solutions: &'a str,
        sum: &'a str,
    },
    Explanation {
        grade: &'a str,
        steps: Vec<Deduction<'a>>,
    },
    Puzzle {
        grade: &'a str,
        script: &'a str,
    },
    Minimize {
        redundant: Vec<&'a str>,
        greedy: Vec<&'a str>,
        largest: Vec<Vec<&'a str>>,
        proved: bool,
        complete: bool,
        needed: Vec<Needed<'a>>,
        untried: &'a [String],
        solutions: Option<&'a str>,
    },
    Suggestions {
        solutions: &'a str,
        clues: Vec<Suggested<'a>>,
        complete: bool,
    },
    Error(Problem<'a>),
    Warning(Problem<'a>),
    Message {
        text: &'a str,
    },
}

#[derive(Serialize)]
struct Step<'a> {
    rule: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'a str>,
    expr: &'a str,
}

#[derive(Serialize)]
struct Deduction<'a> {
    clues: &'a [String],
    uses: &'a [String],
    gives: &'a [String],
    text: String,
}

#[derive(Serialize)]
struct Needed<'a> {
    clue: &'a str,
    solutions: Option<&'a str>,
}

#[derive(Serialize)]
struct Suggested<'a> {
    expr: &'a str,
    solutions: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct Problem<'a> {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

struct Solution<'a>(&'a [String], &'a [i64]);

impl Serialize for Solution<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

/// One record, with no line feed. The parts of a long listing of solutions join up to one record.
pub fn json(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Value(value) if value.coefficients.is_none() && !needs_escapes(&value.text) => {
            // An expansion runs to megabytes, so it is copied once, with room for the line feed.
            let parts = [r#"{"kind":"value","text":""#, &value.text, r#""}"#];
            let mut record = String::with_capacity(parts.iter().map(|part| part.len()).sum::<usize>() + 1);
            record.extend(parts);
            record
        }
        Outcome::Value(value) => {
            written(&Record::Value { text: &value.text, coefficients: value.coefficients.as_deref() })
        }
        Outcome::Printed { pieces, coefficients } => {
            let text: String = pieces.iter().map(Piece::as_str).collect();
            written(&Record::Value { text: &text, coefficients: coefficients.as_deref() })
        }
        Outcome::Derivation(derivation) => {
            let steps = derivation.steps.iter();
            written(&Record::Derivation {
                start: &derivation.start,
                steps: steps
                    .map(|s| Step { rule: &s.rule, detail: s.detail.as_deref(), expr: &s.expr })
                    .collect(),
                result: &derivation.result,
                complete: derivation.complete,
            })
        }
        Outcome::Count { solutions, sum } => written(&Record::Count { solutions, sum }),
        Outcome::Solutions(part) => solutions(part),
        Outcome::Explanation(explanation) => {
            let steps = explanation.steps[explanation.told..].iter().map(|step| Deduction {
                clues: &step.clues,
                uses: &step.uses,
                gives: &step.gives,
                text: step.passages.join("\n"),
            });
            written(&Record::Explanation { grade: explanation.grade, steps: steps.collect() })
        }
        Outcome::Puzzle { grade, script } => written(&Record::Puzzle { grade, script }),
        Outcome::Minimization(found) => written(&Record::Minimize {
            redundant: found.names(|_| true),
            greedy: found.names(|spare| spare.is_greedy),
            largest: found.largest(),
            proved: found.proved,
            complete: found.proved && !found.has_more,
            needed: found
                .needed
                .iter()
                .map(|(clue, left)| Needed { clue, solutions: left.as_deref() })
                .collect(),
            untried: &found.untried,
            solutions: found.solutions.as_deref(),
        }),
        Outcome::Suggestions(found) => written(&Record::Suggestions {
            solutions: &found.solutions,
            clues: found
                .clues
                .iter()
                .map(|c| Suggested { expr: &c.expr, solutions: &c.solutions, text: &c.text })
                .collect(),
            complete: found.tried_all,
        }),
        Outcome::Message(_) => {
            let screen = Screen { columns: 1000, ..Screen::PIPE };
            let text = screen.text(screen.blocks(layout(outcome)));
            let lines: Vec<&str> = text.lines().map(|line| line.strip_prefix("  ").unwrap_or(line)).collect();
            written(&Record::Message { text: &lines.join("\n") })
        }
        Outcome::Warning(warning) => written(&Record::Warning(problem(warning))),
        Outcome::Error(error) => written(&Record::Error(problem(error))),
        Outcome::Recorded { json, .. } => json.clone(),
    }
}

fn needs_escapes(text: &str) -> bool {
    text.bytes().fold(false, |found, byte| found | (byte < b' ') | (byte == b'"') | (byte == b'\\'))
}

fn written(value: &impl Serialize) -> String {
    // Strings, numbers and maps with string keys always serialize.
    serde_json::to_string(value).unwrap_or_default()
}

fn problem(diagnostic: &Diagnostic) -> Problem<'_> {
    let place = diagnostic.labels.first();
    let hint = diagnostic.hint.as_ref().map(|hint| format!("\nhint: {hint}"));
    Problem {
        message: diagnostic.message.clone() + &hint.unwrap_or_default(),
        file: diagnostic.file.as_deref(),
        line: place.map(|label| label.line),
        column: place.map(|label| label.column()),
    }
}

fn solutions(part: &Solutions) -> String {
    let mut text =
        String::from(if part.shown_before == 0 { r#"{"kind":"solutions","solutions":["# } else { "" });
    for (i, row) in part.rows.iter().enumerate() {
        text.push_str(if part.shown_before + i > 0 { "," } else { "" });
        text.push_str(&written(&Solution(&part.legend.variables, row)));
    }
    match &part.ending {
        Ending::Continues => text,
        Ending::Complete => text + r#"],"complete":true}"#,
        Ending::More => text + r#"],"complete":false}"#,
        Ending::Clash(clues) => format!(r#"{text}],"complete":true,"clash":{}}}"#, written(clues)),
    }
}

/// The same JSON with escapes for the control codes that JSON allows bare, or for all that is not ASCII.
pub fn escaped(json: String, ascii: bool) -> String {
    // In UTF-8, DEL and the C1 controls start with these bytes. Looking for them first is much quicker.
    let may_act = json.bytes().fold(false, |found, byte| found | (byte == 0x7f) | (byte == 0xc2));
    if !ascii && !may_act {
        return json;
    }
    let mut text = String::with_capacity(json.len());
    for c in json.chars() {
        if c.is_control() || (ascii && !c.is_ascii()) {
            text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            text.push(c);
        }
    }
    text
}
