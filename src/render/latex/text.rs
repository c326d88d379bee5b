//! Users' text in LaTeX.

use unicode_normalization::UnicodeNormalization;

use crate::render::typeset::legible;

const SYMBOLS: &str = "α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda \
    μ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta \
    Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega ∩ cap ∪ cup ∖ setminus ⋅ cdot … ldots ≠ neq ≤ leq \
    ≥ geq → to ⇒ Rightarrow ∈ in ∉ notin ∅ emptyset ∑ sum ∏ prod ∞ infty ± pm ✓ checkmark";
/// A longer word may break anywhere.
const LONGEST_WORD: usize = 30;

/// Where the LaTeX will stand.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// After ekd's preamble.
    Handout,
    /// In any document that loads amsmath.
    Anywhere,
    /// Between dollar signs in Markdown, where some viewers drop a backslash before a sign.
    Markdown,
}

pub fn command(c: char) -> Option<&'static str> {
    let (_, after) = SYMBOLS.split_once(c).filter(|_| !c.is_ascii())?;
    after.split_whitespace().next()
}

impl Dialect {
    pub fn escape(self, text: &str) -> String {
        let (mut escaped, mut word) = (String::new(), 0);
        let mut chars = legible(text).nfc().peekable();
        while let Some(c) = chars.next() {
            word = if c.is_whitespace() { 0 } else { word + 1 };
            if word > LONGEST_WORD && self == Self::Handout {
                escaped += "\\allowbreak{}";
            }
            match c {
                '\n' => escaped.push(' '),
                '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', c]),
                '\\' => escaped += "\\textbackslash{}",
                '^' => escaped += "\\textasciicircum{}",
                '~' => escaped += "\\textasciitilde{}",
                '`' => escaped += "\\textasciigrave{}",
                '"' => escaped += "\\textquotedbl{}",
                '<' => escaped += "\\textless{}",
                '>' => escaped += "\\textgreater{}",
                '|' => escaped += "\\textbar{}",
                // After `\\` these would be read as its options.
                '[' | ']' | '*' => escaped.extend(['{', c, '}']),
                '-' | ',' | '\'' if chars.peek() == Some(&c) => escaped.extend([c, '{', '}']),
                '−' => escaped += "\\ensuremath{-}",
                '₀'..='₉' => escaped += &format!("\\textsubscript{{{}}}", c as u32 - '₀' as u32),
                _ if let Some(name) = command(c) => escaped += &format!("\\ensuremath{{\\{name}}}"),
                _ if c.is_ascii() || self != Self::Handout => escaped.push(c),
                _ => escaped += &format!("\\ekdchar{{{:04X}}}{{{c}}}", c as u32),
            }
        }
        escaped
    }
}
