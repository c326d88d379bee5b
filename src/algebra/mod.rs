//! The algebra of EKDs. It knows nothing of syntax, definitions, files or colours.

mod arithmetic;
mod cases;
mod comparison;
mod connective;
mod decimals;
mod disjoint;
mod domain;
mod ekd;
mod error;
mod evaluate;
mod expand;
mod expansion;
mod expr;
mod factor;
mod flat;
mod fraction;
mod lists;
mod operand;
mod place;
mod poly;
mod product;
mod relation;
mod scale;
mod set;
mod sign;
mod surd;
mod term;
#[cfg(test)]
pub mod testing;
mod unfold;
mod variable;
mod word;

pub use arithmetic::polynomial;
pub use comparison::Comparison;
pub use connective::Connective;
pub use decimals::shared_places;
pub use disjoint::DisjointSets;
pub use domain::Domain;
pub use ekd::Ekd;
pub use error::{Limit, MathError, Result, unless_out_of_steps, unless_too_large};
pub use expand::{expand, unfold};
pub use expansion::Expansion;
pub use expr::{Expr, Node, Quantity, unfold_reading};
pub use factor::{
    Factorization, factor_rank, factorization, remove_linear_factors, root_bits, school_factorization,
    split_in_powers, squarefree_parts,
};
pub use flat::{FlatSum, FlatTerms};
pub use fraction::Fraction;
pub use lists::try_map;
pub use operand::Operand;
pub use place::Place;
pub use poly::{Dense, Poly, Powers, Symbol, binomial};
pub use relation::{Link, Relation};
pub use scale::{NamedScale, ScaleKind, Time, decimal_numeral};
pub use set::{SetFormula, SetOp, ValueSet};
pub use sign::Sign;
pub use surd::Surd;
pub use term::Term;
pub use variable::Var;
pub use word::members;
