use super::{
    algebra, conditions, counting, derivations, documents, families, formulas, graphs, help, lists, names,
    numbers, polynomials, puzzles, sessions, teaching,
};
use crate::lang::Library;

/// In the order of `:help` and the reference.
pub static LIBRARY: Library = Library(&[
    conditions::CHAPTER,
    algebra::CHAPTER,
    numbers::CHAPTER,
    polynomials::CHAPTER,
    families::CHAPTER,
    lists::CHAPTER,
    derivations::CHAPTER,
    teaching::CHAPTER,
    counting::CHAPTER,
    graphs::CHAPTER,
    formulas::CHAPTER,
    puzzles::CHAPTER,
    names::CHAPTER,
    sessions::CHAPTER,
    documents::CHAPTER,
    help::CHAPTER,
]);
