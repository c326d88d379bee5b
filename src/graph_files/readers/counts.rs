//! Whether the first line of a file may give the graph's size, as it does in contest problems.

/// What the lines below the first hold.
pub struct Tally {
    pub vertices: usize,
    /// The largest number that is an end of an edge.
    pub largest: Option<u64>,
    pub edges: usize,
    /// How many edges come before any other row. Queries may follow them.
    pub first_run: usize,
}

impl Tally {
    /// Tells whether the fields may be `n`, `n m`, `m n` or `n n m`, for n vertices and m edges.
    pub fn may_be_given_by<'a>(&self, fields: impl Iterator<Item = &'a str>) -> bool {
        let numbers: Option<Vec<u64>> = fields.take(3).map(|field| field.parse().ok()).collect();
        let Some(numbers) = numbers.filter(|_| self.edges > 0) else { return false };
        let edges = self.edges as u64;
        let has_room = |n: u64| n >= self.largest.unwrap_or(self.vertices as u64);
        let is_order = |n: u64| has_room(n) || n == self.vertices as u64;
        let is_size =
            |m: u64| m > 0 && (m == edges || m.saturating_mul(2) == edges || m == self.first_run as u64);
        match numbers[..] {
            [n] => is_order(n) || (n > 1 && n == edges),
            [n, columns, m] if n == columns && is_order(n) && is_size(m) => true,
            [n, m, ..] if is_order(n) && is_size(m) => true,
            [m, n, ..] if m == edges && m >= n && has_room(n) => true,
            // A count of edges that is wrong still shows, if it is too large for a vertex or misses by one query.
            [n, m, ..] => has_room(n) && edges >= n && (m > n || m == edges - 1),
            [] => false,
        }
    }
}
