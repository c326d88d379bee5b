//! What a part of a formula is known to be, for every large enough n.

use super::affine::Position;
use super::growth::Growth;
use super::shape::Shape;
use super::weave::{Place, Weave};
use crate::lang::Value;

#[derive(Debug, Clone)]
pub enum Meaning {
    /// It does not depend on n.
    Fixed(Value),
    /// It is a whole number that can be an index or a size.
    Index(Position),
    Number(Growth),
    Variable(Place),
    Factors(Weave),
    /// It is a graph that is made of paths, rings and grids, so that its vertices and its components number a n + b.
    /// The weave is there where the names of its vertices are known.
    Built(Shape, Option<Weave>),
    /// It is any other graph.
    Graph(Shape),
    /// It is this product, but for changes at some places that do not move.
    Edited(Weave),
    /// It is a product over the edges of a graph, of a weight that depends on whether their ends are equal.
    Weights(Shape),
}
