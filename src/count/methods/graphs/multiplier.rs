//! What a sweep multiplies a row by: a small number, or a short polynomial in a placeholder t.

use smallvec::{SmallVec, smallvec};

use crate::count::methods::transfer::{Link, Move, RisingLink};

/// An edge is `apart + (together - apart) t^rise δ`.
#[derive(Clone, Copy)]
pub struct EdgeWeight {
    pub apart: i32,
    pub together: i32,
    pub rise: u32,
}

impl EdgeWeight {
    pub const DIFFER: Self = Self { apart: 1, together: 0, rise: 0 };

    /// Whether it is 0 where its ends are equal.
    pub fn separates(self) -> bool {
        self.together == 0 && self.rise == 0
    }

    /// The most by which it can make a multiplier grow.
    pub fn size(self) -> f64 {
        let other = f64::from(self.together) - if self.rise == 0 { 0.0 } else { f64::from(self.apart) };
        (f64::from(self.apart).abs() + other.abs()).max(1.0)
    }
}

pub trait Multiplier: Clone {
    type Move: Move;

    fn number(n: i32) -> Self;
    /// What the edge is worth where its ends are equal.
    fn together(edge: EdgeWeight) -> Self;
    fn is_zero(&self) -> bool;
    fn times(&self, other: &Self) -> Self;
    fn add_multiple(&mut self, other: &Self, times: i32);
    /// Divides by t.
    fn lower(&mut self);
    /// The links that multiply state `from` by `constant + linear · x`.
    fn links(from: u32, constant: &Self, linear: &Self, add: impl FnMut(Self::Move));
}

/// Where no edge rises, t is 1.
impl Multiplier for i32 {
    type Move = Link;

    fn number(n: i32) -> Self {
        n
    }

    fn together(edge: EdgeWeight) -> Self {
        edge.together
    }

    fn is_zero(&self) -> bool {
        *self == 0
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn add_multiple(&mut self, other: &Self, times: i32) {
        *self += other * times;
    }

    fn lower(&mut self) {}

    #[inline]
    fn links(from: u32, &constant: &Self, &linear: &Self, mut add: impl FnMut(Link)) {
        if constant != 0 || linear != 0 {
            add(Link { from, constant, linear });
        }
    }
}

/// Each power of t with its coefficient, which is not 0.
#[derive(Clone, Default)]
pub struct PowersOfT(SmallVec<[(u32, i32); 4]>);

impl PowersOfT {
    fn add(&mut self, rise: u32, n: i32) {
        match self.0.iter().position(|&(own, _)| own == rise) {
            Some(at) if self.0[at].1 == -n => drop(self.0.swap_remove(at)),
            Some(at) => self.0[at].1 += n,
            None => self.0.extend((n != 0).then_some((rise, n))),
        }
    }
}

impl Multiplier for PowersOfT {
    type Move = RisingLink;

    fn number(n: i32) -> Self {
        Self(if n == 0 { SmallVec::new() } else { smallvec![(0, n)] })
    }

    fn together(edge: EdgeWeight) -> Self {
        let mut weight = Self::number(edge.apart);
        weight.add(edge.rise, edge.together - edge.apart);
        weight
    }

    fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for &(rise, n) in &self.0 {
            other.0.iter().for_each(|&(more, times)| product.add(rise + more, n * times));
        }
        product
    }

    fn add_multiple(&mut self, other: &Self, times: i32) {
        other.0.iter().for_each(|&(rise, n)| self.add(rise, n * times));
    }

    fn lower(&mut self) {
        self.0.iter_mut().for_each(|(rise, _)| *rise -= 1);
    }

    fn links(from: u32, constant: &Self, linear: &Self, add: impl FnMut(RisingLink)) {
        let link = |rise, constant, linear| RisingLink { link: Link { from, constant, linear }, rise };
        let constants = constant.0.iter().map(|&(rise, n)| link(rise, n, 0));
        constants.chain(linear.0.iter().map(|&(rise, n)| link(rise, 0, n))).for_each(add);
    }
}
