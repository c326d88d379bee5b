//! A REPL for the algebra of extended Kronecker deltas.
#![allow(dead_code, unused_imports)]

mod algebra;
mod budget;
mod notation;
mod outcome;
mod render;
