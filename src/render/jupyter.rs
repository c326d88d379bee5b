//! A notebook file for Jupyter, in its format 4.5.

use serde::Serialize;

/// This is the name under which the Python package installs its kernel.
const KERNEL: &str = "ekd";

pub enum Cell {
    Markdown(String),
    /// A cell that is folded shows what it gives, and not its source until that is clicked.
    Code {
        source: String,
        is_folded: bool,
    },
}

#[derive(Serialize)]
#[serde(tag = "cell_type", rename_all = "lowercase")]
enum CellRecord<'a> {
    Markdown { id: String, metadata: CellMetadata, source: Vec<&'a str> },
    Code { id: String, metadata: CellMetadata, source: Vec<&'a str>, execution_count: (), outputs: [(); 0] },
}

#[derive(Serialize)]
struct CellMetadata {
    #[serde(skip_serializing_if = "Option::is_none")]
    jupyter: Option<View>,
}

#[derive(Serialize)]
struct View {
    source_hidden: bool,
}

/// Writes a notebook whose cells have yet to be run, with a line for each.
pub fn notebook(cells: &[Cell]) -> String {
    let lines: Vec<String> = cells.iter().enumerate().map(line).collect();
    let kernel = format!(r#"{{"name": "{KERNEL}", "display_name": "{KERNEL}", "language": "{KERNEL}"}}"#);
    format!(
        "{{\"cells\": [\n{}\n],\n\"metadata\": {{\"kernelspec\": {kernel}}},\n\"nbformat\": 4, \"nbformat_minor\": 5}}\n",
        lines.join(",\n")
    )
}

fn line((place, cell): (usize, &Cell)) -> String {
    let id = format!("cell-{}", place + 1);
    let record = match cell {
        Cell::Markdown(source) => CellRecord::Markdown {
            id,
            metadata: CellMetadata { jupyter: None },
            source: source.split_inclusive('\n').collect(),
        },
        Cell::Code { source, is_folded } => CellRecord::Code {
            id,
            metadata: CellMetadata { jupyter: is_folded.then_some(View { source_hidden: true }) },
            source: source.split_inclusive('\n').collect(),
            execution_count: (),
            outputs: [],
        },
    };
    serde_json::to_string(&record).unwrap_or_default()
}
