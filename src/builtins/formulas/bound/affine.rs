//! Whole numbers of the form `a n + b i + … + c`, and the ranges that the names in them run through.

/// Binders whose ranges depend on n lie no deeper within one another than this.
const DEEPEST: usize = 3;
/// No coefficient is larger than this, so that the arithmetic on them cannot overflow.
const LARGEST: i64 = 1 << 20;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Affine {
    pub constant: i64,
    /// This multiplies n.
    pub slope: i64,
    /// These multiply the names of the open ranges, outermost first.
    pub strides: [i64; DEEPEST],
}

impl Affine {
    pub const N: Self = Self { constant: 0, slope: 1, strides: [0; DEEPEST] };

    pub fn number(constant: i64) -> Option<Self> {
        Self { constant, ..Self::default() }.checked()
    }

    /// Returns the name of the range at this depth.
    pub fn index(depth: usize) -> Option<Self> {
        let mut index = Self::default();
        *index.strides.get_mut(depth)? = 1;
        Some(index)
    }

    fn checked(self) -> Option<Self> {
        let mut all = self.strides.iter().chain([&self.constant, &self.slope]);
        all.all(|coefficient| (-LARGEST..=LARGEST).contains(coefficient)).then_some(self)
    }

    /// Returns this plus a multiple of the other.
    pub fn plus(mut self, times: i64, other: Self) -> Option<Self> {
        self.constant += times * other.constant;
        self.slope += times * other.slope;
        for (stride, more) in self.strides.iter_mut().zip(other.strides) {
            *stride += times * more;
        }
        self.checked()
    }

    pub fn times(self, factor: i64) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    pub fn shifted(self, by: i64) -> Option<Self> {
        self.plus(1, Self::number(by)?)
    }

    /// Tells whether it holds the name of a range.
    pub fn moves(self) -> bool {
        self.strides != [0; DEEPEST]
    }

    pub fn as_number(self) -> Option<i64> {
        (self.slope == 0 && !self.moves()).then_some(self.constant)
    }

    /// Returns an n from which it is never negative, wherever the names are in these ranges.
    pub fn is_natural_from(mut self, ranges: &[[Self; 2]]) -> Option<u64> {
        for (depth, [low, high]) in ranges.iter().enumerate().rev() {
            let stride = std::mem::take(&mut self.strides[depth]);
            self = self.plus(stride, if stride > 0 { *low } else { *high })?;
        }
        match self {
            _ if self.slope < 0 || self.moves() => None,
            _ if self.constant >= 0 => Some(0),
            _ if self.slope == 0 => None,
            _ => Some(self.constant.unsigned_abs().div_ceil(self.slope.unsigned_abs())),
        }
    }
}

/// A position is an index of a variable: an affine number, plus perhaps `Mod(a, m)` of two more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub plain: Affine,
    pub remainder: Option<[Affine; 2]>,
}

impl From<Affine> for Position {
    fn from(plain: Affine) -> Self {
        Self { plain, remainder: None }
    }
}

impl Position {
    pub fn as_affine(self) -> Option<Affine> {
        self.remainder.is_none().then_some(self.plain)
    }

    pub fn as_number(self) -> Option<i64> {
        self.as_affine()?.as_number()
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        if self.remainder.is_some() && other.remainder.is_some() {
            return None;
        }
        Some(Self { plain: self.plain.plus(1, other.plain)?, remainder: self.remainder.or(other.remainder) })
    }

    pub fn times(self, factor: i64) -> Option<Self> {
        let remainder = match self.remainder {
            None => None,
            Some([dividend, modulus]) if factor > 0 => {
                Some([dividend.times(factor)?, modulus.times(factor)?])
            }
            Some(_) => return None,
        };
        Some(Self { plain: self.plain.times(factor)?, remainder })
    }

    /// Returns the affine numbers in it.
    pub fn parts(self) -> impl Iterator<Item = Affine> {
        [self.plain].into_iter().chain(self.remainder.into_iter().flatten())
    }

    pub fn moves(self) -> bool {
        self.parts().any(Affine::moves)
    }

    /// Returns the step that it takes with the outermost range, if it takes one step forward or none, and has no other.
    pub fn stride(self) -> Option<i64> {
        let moving = match self.remainder {
            None => self.plain,
            Some([dividend, modulus]) if !self.plain.moves() && !modulus.moves() => dividend,
            Some(_) => return None,
        };
        let [stride, inner @ ..] = moving.strides;
        (stride >= 0 && inner == [0; DEEPEST - 1]).then_some(stride)
    }
}
