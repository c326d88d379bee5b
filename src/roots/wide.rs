//! Complex numbers with the precision of `f64`, and an exponent that does not overflow.

use std::ops::{Add, Mul, Neg, Sub};

/// The bits in one step of [`Wide::scale`]. Steps this large are seldom needed, which keeps the arithmetic quick.
const STEP: i64 = 128;
const UP: f64 = f64::from_bits(((1023 + STEP) as u64) << 52);
const DOWN: f64 = 1.0 / UP;

/// (re + im i) 2^(STEP scale). The larger part is 0, or between [`DOWN`] and [`UP`].
#[derive(Debug, Clone, Copy)]
pub struct Wide {
    re: f64,
    im: f64,
    scale: i64,
}

impl Wide {
    pub const ZERO: Self = Self { re: 0.0, im: 0.0, scale: i64::MIN / 4 };
    pub const ONE: Self = Self { re: 1.0, im: 0.0, scale: 0 };

    /// (re + im i) 2^exponent, for finite parts.
    pub fn new(re: f64, im: f64, exponent: i64) -> Self {
        let rest = 2f64.powi(exponent.rem_euclid(STEP) as i32);
        Self::normal(re * rest, im * rest, exponent.div_euclid(STEP))
    }

    pub fn polar(log2_size: f64, angle: f64) -> Self {
        let size = (log2_size - log2_size.floor()).exp2();
        Self::new(size * angle.cos(), size * angle.sin(), log2_size.floor() as i64)
    }

    #[inline]
    fn normal(re: f64, im: f64, scale: i64) -> Self {
        match re.abs().max(im.abs()) {
            DOWN..UP => Self { re, im, scale },
            0.0 => Self::ZERO,
            ..DOWN => Self::normal(re * UP, im * UP, scale - 1),
            _ => Self::normal(re * DOWN, im * DOWN, scale + 1),
        }
    }

    pub fn is_zero(self) -> bool {
        self.re == 0.0 && self.im == 0.0
    }

    /// `None` for 0.
    #[inline]
    pub fn inverse(self) -> Option<Self> {
        let norm = self.re * self.re + self.im * self.im;
        (norm > 0.0).then(|| Self::normal(self.re / norm, -self.im / norm, -self.scale))
    }

    /// A real number within a factor of √2 of its modulus.
    #[inline]
    pub fn rough_size(self) -> Self {
        Self { re: self.re.abs().max(self.im.abs()), im: 0.0, scale: self.scale }
    }

    /// Of its modulus.
    pub fn log2(self) -> f64 {
        (self.re * self.re + self.im * self.im).log2() / 2.0 + self.scale as f64 * STEP as f64
    }

    /// Its two parts in units of 2^exponent, which is near its own size. It is not 0.
    pub fn in_units(self, exponent: i64) -> [f64; 2] {
        [self.re, self.im].map(|part| part * 2f64.powi((self.scale * STEP - exponent) as i32))
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (high, low) = if self.scale < other.scale { (other, self) } else { (self, other) };
        let factor = match high.scale.abs_diff(low.scale) {
            0 => 1.0,
            1 => DOWN,
            2 => DOWN * DOWN,
            _ => return high,
        };
        Self::normal(high.re + low.re * factor, high.im + low.im * factor, high.scale)
    }
}

impl Neg for Wide {
    type Output = Self;

    fn neg(self) -> Self {
        Self { re: -self.re, im: -self.im, scale: self.scale }
    }
}

impl Sub for Wide {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let (re, im) = (self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re);
        Self::normal(re, im, self.scale + other.scale)
    }
}
