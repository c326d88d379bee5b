//! The roots of a polynomial, in decimal.

/// A real root, or one above the real axis, which stands for its conjugate too.
#[derive(Debug, Clone, PartialEq)]
pub struct Root {
    pub re: String,
    /// `None` for a real root.
    pub im: Option<String>,
    pub multiplicity: usize,
}

impl Root {
    /// Its own imaginary part, and then its conjugate's if that is another.
    pub fn imaginary_parts(&self) -> Vec<String> {
        self.im.as_ref().map_or(vec!["0".into()], |im| vec![im.clone(), format!("-{im}")])
    }
}
