//! Users' text and formulas in LaTeX.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::export::legible;
use crate::export::math::{Atom, Symbol, phrases, write_runs};

const SYMBOLS: &str = "α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda \
    μ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta \
    Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega ∩ cap ∪ cup ∖ setminus ⋅ cdot … ldots ≠ neq ≤ leq \
    ≥ geq → to ⇒ Rightarrow ∈ in ∉ notin ∅ emptyset ∑ sum ∏ prod ∞ infty ✓ checkmark";
/// A longer word may break anywhere.
const LONGEST_WORD: usize = 30;

/// Where the LaTeX will stand.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    /// After ekd's preamble.
    Handout,
    /// In any document that loads amsmath.
    Anywhere,
}

fn command(c: char) -> Option<&'static str> {
    let (_, after) = SYMBOLS.split_once(c).filter(|_| !c.is_ascii())?;
    after.split_whitespace().next()
}

impl Setting {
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
                _ if c.is_ascii() || self == Self::Anywhere => escaped.push(c),
                _ => escaped += &format!("\\ekdchar{{{:04X}}}{{{c}}}", c as u32),
            }
        }
        escaped
    }

    /// What goes between the dollar signs.
    pub fn formula(self, text: &str, marks: &[Range<usize>], sets: &[String]) -> String {
        let phrases: Vec<_> =
            phrases(text, marks, sets).iter().map(|phrase| self.row(phrase, false)).collect();
        phrases.join(if self == Self::Handout { "\\allowbreak\n" } else { "" }).trim().into()
    }

    fn row(self, atoms: &[Atom], in_mark: bool) -> String {
        let command = if self == Self::Handout { "ekdmark" } else { "underline" };
        // The empty group keeps the space around a sign that starts the run.
        write_runs(atoms, in_mark, |atom| self.atom(atom), |run| format!("\\{command}{{{{}}{run}}}"))
    }

    fn atom(self, atom: &Atom) -> String {
        let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric());
        let sign = |c: char| match c {
            '−' => "-".into(),
            '{' | '}' => format!("\\{c}"),
            _ => command(c).map_or(c.into(), |name| format!("\\{name} ")),
        };
        let mut written = match &atom.symbol {
            Symbol::Number(digits) => digits.clone(),
            Symbol::Name(name) if is_plain(name) && name.len() == 1 => name.clone(),
            Symbol::Name(name) if is_plain(name) => format!("\\mathit{{{name}}}"),
            Symbol::Name(name) => match name.parse().ok().and_then(command) {
                Some(letter) if atom.below.is_empty() => format!("\\{letter} "),
                Some(letter) => format!("\\{letter}"),
                None => format!("\\textit{{{}}}", self.escape(name)),
            },
            Symbol::Function(name) if is_plain(name) => format!("\\mathrm{{{name}}}"),
            Symbol::Function(text) | Symbol::Text(text) => format!("\\text{{{}}}", self.escape(text)),
            Symbol::Infix(c) => format!(" {} ", sign(*c).trim_end()),
            Symbol::Sign(c) => sign(*c),
            Symbol::Gap => "\\,".into(),
        };
        for (place, script) in [('_', &atom.below), ('^', &atom.above)] {
            if !script.is_empty() {
                written += &format!("{place}{{{}}}", self.row(script, atom.marked));
            }
        }
        written
    }
}
