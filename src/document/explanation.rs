use super::Block;

/// A puzzle solved as a person would.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    pub grade: &'static str,
    /// From the first.
    pub steps: Vec<Deduction>,
    /// How many of them an earlier hint has told.
    pub told: usize,
    pub is_hint: bool,
    pub grid: LogicGrid,
    /// Goes under the grid.
    pub remarks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Deduction {
    pub clues: Vec<String>,
    pub uses: Vec<String>,
    pub gives: Vec<String>,
    /// One passage, or for a supposition one for each link in its chain.
    pub passages: Vec<String>,
    /// What it gives, as two operands of δ and whether they go together.
    pub pairs: Vec<(String, String, bool)>,
    /// What it adds to the grid.
    pub marks: Vec<Mark>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub band: usize,
    pub row: usize,
    pub column: usize,
    pub tick: Tick,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Tick {
    Yes,
    No,
    Value(String),
}

/// The labels of a grid, in groups. With no columns there is no grid.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LogicGrid {
    pub columns: Vec<Vec<String>>,
    /// Each with how many of the groups of columns it crosses.
    pub bands: Vec<(Vec<String>, usize)>,
    /// Its cells are variables, which get values and not ticks.
    pub holds_values: bool,
}

impl Explanation {
    /// The cells of a band after so many steps, each with its mark and the number of the step that made it.
    pub fn cells(&self, band: usize, steps: usize) -> Vec<Vec<Option<(&Tick, usize)>>> {
        let (rows, crossed) = &self.grid.bands[band];
        let mut cells =
            vec![vec![None; self.grid.columns[..*crossed].iter().map(Vec::len).sum()]; rows.len()];
        for (step, number) in self.steps[..steps].iter().zip(1..) {
            for mark in step.marks.iter().filter(|mark| mark.band == band) {
                cells[mark.row][mark.column] = Some((&mark.tick, number));
            }
        }
        cells
    }
}
