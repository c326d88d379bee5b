//! What a function's row tells a proof for every n.

/// This says what a function does to arguments that depend on n. `docs/internals/proofs.md` has the theorem for each case.
///
/// A row must say no more than is true of it, since `:formula` says "proved" on its word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InProof {
    /// Nothing is known, so a formula that calls it with n is only fitted.
    Unknown,
    /// It gives a number or a polynomial back, perhaps in another form.
    Same,
    /// It is a polynomial in its first argument, whose degree is the second.
    OfDegree,
    /// It puts its last argument for a symbol in its first.
    Substitution,
    Remainder,
    /// It adds up the body of its binder.
    Sum,
    /// It multiplies the body of its binder.
    Product,
    /// It is 1 where none of its arguments is 0.
    Conjunction,
    /// It depends only on which of its arguments are 0.
    Connective,
    /// It depends only on which of its operands are equal.
    Equalities,
    /// It depends only on the values of its operands.
    Relation,
    /// It is the path through σ1 to σn.
    Path,
    /// It is the ring of σ1 to σn.
    Cycle,
    /// It joins σ1 to the ring of σ2 to σn.
    Wheel,
    Grid,
    Bipartite,
    /// It is the graph of its walks.
    Walks,
    Union,
    Join,
    /// It is the Cartesian product.
    Box,
    /// It changes a graph only at the vertices that it is given.
    Edit,
    Edges,
    /// It sums a graph over all its vertices, for every k.
    Colourings,
    /// It sums `E, vars, k`, or the same with 1 for each value that is not 0.
    Total,
    Tutte,
}
