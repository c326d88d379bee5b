//! A REPL for the algebra of extended Kronecker deltas.
#![allow(dead_code, unused_imports)]

mod algebra;
mod budget;
mod count;
mod derive;
mod eval;
mod notation;
mod outcome;
mod render;
mod syntax;
