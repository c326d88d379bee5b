//! Variables `x[i, j]` as the cells of a square.

use std::collections::BTreeSet;

use crate::algebra::Var;

/// A square that would be emptier than this is no square.
const CELLS_PER_VARIABLE: usize = 10;

pub struct Cells {
    /// The i's and the j's, ascending.
    pub axes: [Vec<i64>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Row(i64),
    Column(i64),
}

impl Cells {
    /// Makes the layout where all are `x[i, j]` for one x, and fill a fair part of a rectangle.
    pub fn of(vars: &[Var]) -> Option<Self> {
        let Some(Var::Indexed(first)) = vars.first() else { return None };
        let is_cell =
            |var: &Var| matches!(var, Var::Indexed(var) if var.name == first.name && var.indices.len() == 2);
        if !vars.iter().all(is_cell) {
            return None;
        }
        let axes = [0, 1]
            .map(|axis| Vec::from_iter(BTreeSet::from_iter(vars.iter().map(|var| Self::indices(var)[axis]))));
        (axes[0].len().saturating_mul(axes[1].len()) <= CELLS_PER_VARIABLE * vars.len())
            .then_some(Self { axes })
    }

    /// Returns the i and j of a cell.
    pub fn indices(cell: &Var) -> [i64; 2] {
        match cell {
            Var::Indexed(var) => <[i64; 2]>::try_from(&*var.indices).unwrap_or_default(),
            _ => Default::default(),
        }
    }

    /// Returns a cell's row and column, counted from 0.
    pub fn place(&self, cell: &Var) -> [usize; 2] {
        [0, 1].map(|axis| self.axes[axis].partition_point(|&index| index < Self::indices(cell)[axis]))
    }

    /// Tells whether these cells are all those of a rectangle that is more than one row or column.
    pub fn fill_a_rectangle<'a>(cells: impl IntoIterator<Item = &'a Var>) -> bool {
        let all: Vec<[i64; 2]> = cells.into_iter().map(Self::indices).collect();
        let [height, width] = [0, 1].map(|axis| {
            let indices = all.iter().map(|cell| i128::from(cell[axis]));
            indices.clone().max().unwrap_or(0) - indices.min().unwrap_or(0) + 1
        });
        height > 1 && width > 1 && height.saturating_mul(width) == all.len() as i128
    }

    /// Returns the row or column that holds all these cells.
    pub fn line<'a>(cells: impl IntoIterator<Item = &'a Var>) -> Option<Line> {
        let all: Vec<[i64; 2]> = cells.into_iter().map(Self::indices).collect();
        let shared = |axis: usize| {
            all.first().map(|first| first[axis]).filter(|&index| all.iter().all(|cell| cell[axis] == index))
        };
        shared(0).map(Line::Row).or(shared(1).map(Line::Column))
    }
}
