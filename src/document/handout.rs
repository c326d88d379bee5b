//! A session as pages to read or to fill in.

use super::block::Block;
use super::math::Math;
use super::picture::Picture;
use super::piece::Piece;

#[derive(Debug, Default)]
pub struct Handout {
    pub title: Option<Vec<Piece>>,
    /// A worksheet has a line for the pupil's name.
    pub is_worksheet: bool,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub enum Item {
    /// The level is 1 or 2.
    Heading(usize, Vec<Piece>),
    /// A statement as it was typed.
    Input(String),
    Equation(Equation),
    /// What a statement asks, in words, and its number if it has one.
    Question(Option<usize>, Vec<Piece>),
    Block(Block),
    /// A sentence that is part of an answer.
    Said(Vec<Piece>),
    /// So many ruled lines to work on.
    Room(usize),
}

/// A definition, as a handout shows it.
#[derive(Debug)]
pub struct Equation {
    pub math: Math,
    pub description: Vec<Piece>,
    pub picture: Option<Picture>,
}
