//! A product of δ's with no sets is a partition of the variables. One of up to 16 fits in a word.

pub const MOST_VARIABLES: usize = 16;
/// The lowest bit of each variable's four.
const LANES: u64 = 0x1111_1111_1111_1111;
const PLACE_BITS: usize = 5;
/// Marks a variable that is not the first of its block.
const FOLLOWS: u128 = 16;

/// A term as a partition. Each variable has four bits that name the least variable of its block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedTerm(u64);

impl PackedTerm {
    /// Every variable alone: the term 1.
    pub const FINEST: Self = Self(0xfedc_ba98_7654_3210);

    fn leader(self, var: usize) -> u64 {
        self.0 >> (4 * var) & 15
    }

    /// The lowest bit of each lane that names this leader.
    fn led_by(self, leader: u64) -> u64 {
        let differs = self.0 ^ (leader * LANES);
        let differs = differs | differs >> 2;
        !(differs | differs >> 1) & LANES
    }

    /// The product with `δ a b`.
    pub fn joining(self, a: usize, b: usize) -> Self {
        let (a, b) = (self.leader(a), self.leader(b));
        Self(self.0 ^ (self.led_by(a.max(b)) * (a ^ b)))
    }

    /// Pairs that make this partition when they are joined.
    pub fn links(self) -> impl Iterator<Item = (usize, usize)> {
        (0..MOST_VARIABLES)
            .map(move |var| (self.leader(var) as usize, var))
            .filter(|(leader, var)| leader != var)
    }

    pub fn spelling(self) -> Spelling {
        let followers = LANES & !Self(self.0 ^ Self::FINEST.0).led_by(0);
        let (mut waiting, mut leaders) = (followers, 0);
        while waiting != 0 {
            leaders |= 1 << (4 * self.leader(take_lane(&mut waiting)));
        }
        let (mut spelt, mut length) = (u128::from(followers.count_ones()), 0);
        while leaders != 0 {
            let leader = take_lane(&mut leaders);
            let mut members = self.led_by(leader as u64) & followers;
            (spelt, length) = (spelt << PLACE_BITS | (leader as u128 + 1), length + 1);
            while members != 0 {
                (spelt, length) =
                    (spelt << PLACE_BITS | FOLLOWS | take_lane(&mut members) as u128, length + 1);
            }
        }
        Spelling(spelt << (PLACE_BITS * (MOST_VARIABLES - length) + Spelling::SPARE_BITS))
    }
}

fn take_lane(lanes: &mut u64) -> usize {
    let lowest = lanes.trailing_zeros() as usize / 4;
    *lanes &= *lanes - 1;
    lowest
}

/// A term as it is written: its number of conditions, its variables δ by δ, and a tag of the caller's.
/// Spellings are in the order in which terms are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelling(u128);

impl Spelling {
    const SPARE_BITS: usize = 44;

    /// A tag has room for more than the number of partitions of 16.
    pub fn tagged(self, tag: usize) -> Self {
        Self(self.0 | tag as u128)
    }

    pub fn tag(self) -> usize {
        (self.0 & ((1 << Self::SPARE_BITS) - 1)) as usize
    }

    /// The variables of each δ, a bit for each.
    pub fn blocks(self) -> impl Iterator<Item = u16> {
        let mut places = self.0 >> Self::SPARE_BITS << (128 - PLACE_BITS * MOST_VARIABLES);
        let first = |places: u128| places >> (128 - PLACE_BITS);
        std::iter::from_fn(move || {
            let mut block = 1 << first(places).checked_sub(1)?;
            places <<= PLACE_BITS;
            while first(places) >= FOLLOWS {
                block |= 1 << (first(places) - FOLLOWS);
                places <<= PLACE_BITS;
            }
            Some(block)
        })
    }
}
