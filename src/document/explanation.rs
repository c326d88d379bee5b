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
    /// What it gives, as the names of two items and whether they go together.
    pub pairs: Vec<(String, String, bool)>,
    /// What it adds to the grid: a row, a column, and whether they go together.
    pub marks: Vec<(usize, usize, bool)>,
}

/// A row for each value, and a column for each variable.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LogicGrid {
    pub values: Vec<String>,
    pub categories: Vec<Vec<String>>,
}
