//! The JSON of `--json`. Programs rely on it, so fields are only ever added.

use serde::{Serialize, Serializer};

use super::gradebook;
use super::layout::layout;
use super::text::Screen;
use crate::algebra::Powers;
use crate::document::{
    Coefficients, Diagnostic, Ending, Factors, Finding, JudgedLine, Link, Math, Outcome, Piece, Score,
    Solutions, Step, ValueView,
};

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum JsonRecord<'a> {
    Value {
        text: &'a str,
        #[serde(flatten)]
        coefficients: Option<CoefficientsRecord<'a>>,
        #[serde(flatten)]
        factors: Option<FactorsRecord<'a>>,
    },
    Derivation {
        start: String,
        steps: Vec<StepRecord<'a>>,
        result: String,
        complete: bool,
    },
    Count {
        solutions: String,
        sum: String,
    },
    Roots {
        roots: Vec<RootRecord<'a>>,
    },
    Formula {
        index: &'a str,
        from: u64,
        proved: bool,
        checked: u64,
        recurrence: Vec<String>,
        starts: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        closed: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        generating: Option<String>,
    },
    Explanation {
        grade: &'a str,
        steps: Vec<DeductionRecord<'a>>,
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
    Verification {
        holds: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        heading: Option<&'a str>,
        start: String,
        links: Vec<LinkRecord<'a>>,
    },
    Error(DiagnosticRecord<'a>),
    Warning(DiagnosticRecord<'a>),
    Message {
        text: &'a str,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        files: Vec<ScoreRecord<'a>>,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum CoefficientsRecord<'a> {
    Coefficients(&'a [String]),
    Terms(Vec<TermRecord<'a>>),
}

#[derive(Serialize)]
struct TermRecord<'a> {
    #[serde(serialize_with = "as_exponents")]
    powers: &'a Powers,
    coefficient: &'a str,
}

impl<'a> CoefficientsRecord<'a> {
    fn of(coefficients: &'a Coefficients) -> Self {
        match coefficients {
            Coefficients::InK(all) => Self::Coefficients(all),
            Coefficients::OfTerms(terms) => Self::Terms(
                terms.iter().map(|(powers, coefficient)| TermRecord { powers, coefficient }).collect(),
            ),
        }
    }
}

#[derive(Serialize)]
struct FactorsRecord<'a> {
    content: &'a str,
    factors: Vec<FactorRecord<'a>>,
}

#[derive(Serialize)]
struct FactorRecord<'a> {
    text: String,
    #[serde(flatten)]
    coefficients: CoefficientsRecord<'a>,
    multiplicity: usize,
}

impl<'a> FactorsRecord<'a> {
    fn of(factors: &'a Factors) -> Self {
        let records = factors.powers.iter().map(|factor| FactorRecord {
            text: factor.math.text(),
            coefficients: CoefficientsRecord::of(&factor.coefficients),
            multiplicity: factor.multiplicity,
        });
        Self { content: &factors.content, factors: records.collect() }
    }
}

fn as_exponents<S: Serializer>(powers: &&Powers, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(powers.factors().iter().map(|(symbol, exponent)| (symbol.name(), exponent)))
}

#[derive(Serialize)]
struct StepRecord<'a> {
    rule: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    expr: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    substeps: Vec<Self>,
}

impl<'a> StepRecord<'a> {
    fn of(step: &'a Step) -> Self {
        let substeps = step.opened.iter().flat_map(|opened| &opened.steps).map(Self::of).collect();
        let detail = (!step.detail.is_empty()).then(|| step.detail.iter().map(Piece::text).collect());
        Self { rule: &step.rule, detail, expr: step.after.text(), substeps }
    }
}

#[derive(Serialize)]
struct RootRecord<'a> {
    re: &'a str,
    im: String,
    multiplicity: usize,
}

#[derive(Serialize)]
struct DeductionRecord<'a> {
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
    expr: String,
    solutions: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct DiagnosticRecord<'a> {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

#[derive(Serialize)]
struct LinkRecord<'a> {
    holds: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    expr: String,
    #[serde(flatten)]
    finding: FindingRecord<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum FindingRecord<'a> {
    Holds {
        #[serde(skip_serializing_if = "Option::is_none")]
        rule: Option<&'a str>,
    },
    HoldsAt {
        k: &'a str,
    },
    HoldsFor {
        proved: bool,
        from: u64,
        checked: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        k: Option<&'a str>,
    },
    Fails {
        #[serde(skip_serializing_if = "Option::is_none")]
        n: Option<u64>,
        #[serde(serialize_with = "as_map")]
        at: &'a [(String, i64)],
        k: &'a str,
        left: &'a str,
        right: &'a str,
        marked: Vec<String>,
        #[serde(skip_serializing_if = "String::is_empty")]
        advice: String,
    },
    Mends {
        mends: bool,
    },
    Unchecked {
        error: &'a str,
    },
}

fn as_map<S: Serializer>(pairs: &&[(String, i64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

#[derive(Serialize)]
struct ScoreRecord<'a> {
    file: &'a str,
    holds: bool,
    chains: usize,
    steps: usize,
    holding: usize,
    wrong: &'a [usize],
    unchecked: &'a [usize],
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<&'a str>,
}

struct SolutionRecord<'a>(&'a [String], &'a [i64]);

impl Serialize for SolutionRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

fn value(value: &ValueView) -> String {
    let text = value.math.text();
    if let Some(items) = &value.items {
        let items: Vec<String> = items.iter().map(self::value).collect();
        return format!(r#"{{"kind":"value","text":{},"items":[{}]}}"#, written(&text), items.join(","));
    }
    if let Some(parts) = &value.quotient {
        let [numerator, denominator] = parts.each_ref().map(self::value);
        let parts = format!(r#""numerator":{numerator},"denominator":{denominator}"#);
        return format!(r#"{{"kind":"value","text":{},{parts}}}"#, written(&text));
    }
    written(&JsonRecord::Value {
        text: &text,
        coefficients: value.coefficients.as_ref().map(CoefficientsRecord::of),
        factors: value.factors.as_ref().map(FactorsRecord::of),
    })
}

/// One record, or one on a line for each row of a table or a gradebook, with no line feed at the end.
/// The parts of a long listing of solutions join up to one record.
pub fn json(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Value(shown) => value(shown),
        Outcome::Printed { pieces, coefficients } => {
            let text: String = pieces.iter().map(Piece::text).collect();
            written(&JsonRecord::Value {
                text: &text,
                coefficients: coefficients.as_ref().map(CoefficientsRecord::of),
                factors: None,
            })
        }
        Outcome::Derivation(derivation, _) => written(&JsonRecord::Derivation {
            start: derivation.start.text(),
            steps: derivation.steps.iter().map(StepRecord::of).collect(),
            result: derivation.result.text(),
            complete: derivation.complete,
        }),
        Outcome::Count { solutions, sum } => {
            written(&JsonRecord::Count { solutions: solutions.text(), sum: sum.text() })
        }
        Outcome::Solutions(part) => solutions(part),
        Outcome::Rows(part) => {
            let row = |row: &Vec<ValueView>| {
                let cells: Vec<String> = row.iter().map(value).collect();
                [r#"{"kind":"row","cells":["#, &cells.join(","), "]}"].concat()
            };
            part.rows.iter().map(row).collect::<Vec<_>>().join("\n")
        }
        Outcome::Roots(found) => {
            let records = found.iter().flat_map(|root| {
                let record = |im| RootRecord { re: &root.re, im, multiplicity: root.multiplicity };
                root.imaginary_parts().into_iter().map(record)
            });
            written(&JsonRecord::Roots { roots: records.collect() })
        }
        Outcome::Formula(found) => written(&JsonRecord::Formula {
            index: &found.index,
            from: found.from,
            proved: found.is_proved,
            checked: found.checked_to,
            recurrence: found.coefficients.iter().map(Math::text).collect(),
            starts: found.starts.iter().map(Math::text).collect(),
            closed: found.closed.as_ref().map(Math::text),
            generating: found.series.as_ref().map(Math::text),
        }),
        Outcome::Explanation(explanation) => {
            let steps = explanation.steps[explanation.told..].iter().map(|step| DeductionRecord {
                clues: &step.clues,
                uses: &step.uses,
                gives: &step.gives,
                text: step.passages.join("\n"),
            });
            written(&JsonRecord::Explanation { grade: explanation.grade, steps: steps.collect() })
        }
        Outcome::Puzzle { grade, script } => written(&JsonRecord::Puzzle { grade, script }),
        Outcome::Minimization(found) => written(&JsonRecord::Minimize {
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
        Outcome::Suggestions(found) => written(&JsonRecord::Suggestions {
            solutions: &found.solutions,
            clues: found
                .clues
                .iter()
                .map(|c| Suggested { expr: c.expr.text(), solutions: &c.solutions, text: &c.text })
                .collect(),
            complete: found.tried_all,
        }),
        Outcome::Verification(chain) => written(&JsonRecord::Verification {
            holds: chain.holds(),
            file: chain.file.as_deref(),
            line: chain.file.as_ref().map(|_| chain.line),
            question: chain.question.as_deref(),
            heading: chain.heading.as_deref(),
            start: chain.lines.first().map(|first| first.math.text()).unwrap_or_default(),
            links: chain
                .links
                .iter()
                .zip(chain.lines.iter().skip(1))
                .map(|judged| link(judged, chain.file.is_some()))
                .collect(),
        }),
        Outcome::Message(_) | Outcome::Exercise(_) | Outcome::Scores(_) => {
            let scores = if let Outcome::Scores(scores) = outcome { &scores[..] } else { &[] };
            let screen = Screen { columns: 1000, ..Screen::PIPE };
            let text = screen.text(screen.blocks(&layout(outcome)));
            let lines: Vec<&str> = text.lines().map(|line| line.strip_prefix("  ").unwrap_or(line)).collect();
            written(&JsonRecord::Message {
                text: &lines.join("\n"),
                files: scores.iter().map(score).collect(),
            })
        }
        Outcome::Marks(book) => {
            Vec::from_iter(gradebook::records(book).map(|record| written(&record))).join("\n")
        }
        Outcome::Warning(warning) => written(&JsonRecord::Warning(problem(warning))),
        Outcome::Error(error) => written(&JsonRecord::Error(problem(error))),
        Outcome::Recorded { json, .. } => json.clone(),
    }
}

/// A typed chain has no line numbers, since a replay would count them from another place.
fn link<'a>((link, line): (&'a Link, &JudgedLine), is_in_file: bool) -> LinkRecord<'a> {
    let finding = match &link.finding {
        Finding::Holds(rule) => FindingRecord::Holds { rule: *rule },
        Finding::HoldsAt(k) => FindingRecord::HoldsAt { k },
        Finding::HoldsFor(extent) => FindingRecord::HoldsFor {
            proved: extent.is_proved,
            from: extent.from,
            checked: extent.checked_to,
            k: extent.k.as_deref(),
        },
        Finding::Fails(case) => FindingRecord::Fails {
            n: case.n,
            at: &case.at,
            k: &case.k,
            left: &case.values[0],
            right: &case.values[1],
            marked: line.math.marked_parts().iter().map(|part| part.text()).collect(),
            advice: line.label.iter().map(Piece::text).collect(),
        },
        Finding::Mends => FindingRecord::Mends { mends: true },
        Finding::Unchecked(error) => FindingRecord::Unchecked { error },
    };
    LinkRecord { holds: link.holds(), line: is_in_file.then_some(link.line), expr: line.math.text(), finding }
}

fn score(score: &Score) -> ScoreRecord<'_> {
    let Score { file, chains, steps, holding, wrong, unchecked, problem } = score;
    let (chains, steps, holding, problem) = (*chains, *steps, *holding, *problem);
    ScoreRecord { file, holds: score.holds(), chains, steps, holding, wrong, unchecked, problem }
}

pub(super) fn written(value: &impl Serialize) -> String {
    // Strings, numbers and maps with string keys always serialize.
    serde_json::to_string(value).unwrap_or_default()
}

fn problem(diagnostic: &Diagnostic) -> DiagnosticRecord<'_> {
    let place = diagnostic.labels.first();
    let hint = diagnostic.hint.as_ref().map(|hint| format!("\nhint: {hint}"));
    DiagnosticRecord {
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
        text.push_str(&written(&SolutionRecord(&part.legend.variables, row)));
    }
    match &part.ending {
        Ending::Continues => text,
        Ending::Complete => text + r#"],"complete":true}"#,
        Ending::More => text + r#"],"complete":false}"#,
        Ending::Clash { clues, rules } => {
            format!(r#"{text}],"complete":true,"clash":{},"rules":{}}}"#, written(clues), written(rules))
        }
    }
}
