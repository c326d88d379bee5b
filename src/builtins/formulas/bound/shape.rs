//! Families of fixed width, and the bound that their transfer matrices put on the order of a recurrence.
//!
//! `docs/internals/proofs.md` proves the bounds.

use crate::graph::Graph;

/// A slice or a set of hubs has no more vertices than this.
const WIDEST: usize = 16;
/// The count of a slice's colourings is given up after so many steps.
const MOST_STEPS: usize = 200_000;

/// A shape is some bands side by side, and some hubs, each of which meets every slice of a band in the same way.
#[derive(Debug, Clone)]
pub struct Shape {
    bands: Vec<Band>,
    hubs: usize,
    /// Where each hub came from a join, the hubs just take colours away, and there are so many cases of how many.
    cases: Option<u64>,
}

/// A band is copies of one slice in a row or in a ring. Only neighbouring copies meet.
#[derive(Debug, Clone)]
struct Band {
    slice: Slice,
    is_ring: bool,
}

#[derive(Debug, Clone)]
struct Slice {
    width: usize,
    /// Each slice has at least these edges.
    edges: Vec<[usize; 2]>,
}

/// A palette says which colours the weights treat alike.
#[derive(Debug, Clone, Copy)]
pub struct Palette {
    /// So many colours are each treated in their own way.
    pub named: usize,
    /// So many others are interchangeable. `None` stands for any number.
    pub free: Option<usize>,
}

impl Shape {
    pub fn band(width: usize, is_ring: bool) -> Self {
        let band = Band { slice: Slice { width, edges: Vec::new() }, is_ring };
        Self { bands: vec![band], hubs: 0, cases: Some(1) }
    }

    /// Returns the grid with so many rows.
    pub fn grid(rows: usize) -> Option<Self> {
        let edges = (1..rows.min(WIDEST)).map(|row| [row - 1, row]).collect();
        let band = Band { slice: Slice { width: rows, edges }, is_ring: false };
        (rows <= WIDEST).then(|| Self { bands: vec![band], hubs: 0, cases: Some(1) })
    }

    pub fn with_hubs(self, hubs: usize) -> Self {
        Self { hubs: self.hubs + hubs, cases: self.cases.filter(|_| hubs == 0), ..self }
    }

    pub fn is_ring(&self) -> bool {
        self.bands.iter().any(|band| band.is_ring)
    }

    pub fn beside(mut self, mut other: Self) -> Self {
        self.bands.append(&mut other.bands);
        let cases = self.cases.zip(other.cases).map(|(ours, theirs)| ours.saturating_mul(theirs));
        Self { bands: self.bands, hubs: self.hubs.saturating_add(other.hubs), cases }
    }

    /// Returns its join with a graph of so many vertices.
    pub fn joined(self, vertices: usize) -> Self {
        let cases = self.cases.map(|cases| cases.saturating_mul(vertices.max(1) as u64));
        Self { hubs: self.hubs.saturating_add(vertices), cases, ..self }
    }

    /// Returns its Cartesian product with a graph.
    pub fn boxed(mut self, graph: &Graph) -> Option<Self> {
        let copies = graph.vertices.len();
        for Band { slice, .. } in &mut self.bands {
            let width = slice.width.checked_mul(copies).filter(|width| *width <= WIDEST)?;
            let mut edges = Vec::new();
            for copy in 0..copies {
                edges.extend(slice.edges.iter().map(|edge| edge.map(|end| end * copies + copy)));
            }
            for vertex in 0..slice.width {
                edges.extend(graph.edges.iter().map(|edge| edge.map(|end| vertex * copies + end)));
            }
            *slice = Slice { width, edges };
        }
        Some(Self {
            hubs: self.hubs.saturating_mul(copies),
            cases: self.cases.filter(|_| self.hubs == 0),
            ..self
        })
    }

    /// Returns the same family where the ends of an edge may have one colour.
    pub fn weighted(mut self) -> Self {
        for band in &mut self.bands {
            band.slice.edges.clear();
        }
        Self { cases: self.cases.filter(|_| self.hubs == 0), ..self }
    }

    /// Returns a bound on the order of the recurrence that its sum over all colourings obeys.
    pub fn order(&self, palette: Palette) -> Option<u64> {
        if let Some(cases) = self.cases {
            return self.order_of_bands(palette)?.checked_mul(cases);
        }
        let mut order = 0u64;
        for (used, patterns) in
            (Slice { width: self.hubs, edges: Vec::new() }).patterns(palette)?.iter().enumerate()
        {
            let left = Palette {
                named: palette.named + used,
                free: palette.free.map(|free| free.saturating_sub(used)),
            };
            if *patterns > 0 {
                order = order.checked_add(self.order_of_bands(left)?.checked_mul(*patterns)?)?;
            }
        }
        Some(order)
    }

    fn order_of_bands(&self, palette: Palette) -> Option<u64> {
        let mut product = 1u64;
        for band in &self.bands {
            let patterns = band.slice.patterns(palette)?;
            let each = |used| if band.is_ring { irreducible_parts(used) } else { 1 };
            product = product
                .checked_mul(patterns.iter().enumerate().map(|(used, count)| count * each(used)).sum())?;
        }
        Some(product)
    }
}

impl Slice {
    /// Counts its proper colourings up to a swap of free colours, by how many free colours they use.
    fn patterns(&self, palette: Palette) -> Option<Vec<u64>> {
        if self.width > WIDEST {
            return None;
        }
        let mut counts = vec![0; self.width + 1];
        let mut open = vec![(Vec::new(), 0)];
        let mut steps = 0;
        while let Some((colours, used)) = open.pop() {
            let vertex = colours.len();
            if vertex == self.width {
                counts[used] += 1;
                continue;
            }
            let taken = palette.named.saturating_add(used);
            let choices = taken.saturating_add(usize::from(palette.free.is_none_or(|free| used < free)));
            steps = choices.saturating_add(steps);
            if steps > MOST_STEPS {
                return None;
            }
            for colour in 0..choices {
                let clashes =
                    |&[a, b]: &[usize; 2]| a.max(b) == vertex && colours.get(a.min(b)) == Some(&colour);
                if !self.edges.iter().any(clashes) {
                    open.push(([&colours[..], &[colour]].concat(), used + usize::from(colour == taken)));
                }
            }
        }
        Some(counts)
    }
}

/// Returns a bound on the number of irreducible parts of the action of all swaps of colours on lists of so many
/// different ones.
///
/// By Young's rule it is the number of involutions of a subset of the list, which obeys this recurrence.
fn irreducible_parts(length: usize) -> u64 {
    let mut before = 0;
    let mut parts = 1;
    for shorter in 0..length as u64 {
        let next = 2 * parts + shorter * before;
        before = parts;
        parts = next;
    }
    parts
}
