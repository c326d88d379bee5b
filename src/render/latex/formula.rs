//! Formulas in LaTeX.

use super::text::{Dialect, command};
use super::tikz;
use crate::budget::{Budget, Stop};
use crate::document::Math;
use crate::render::typeset::{Glyph, Level, Output, Setting, Symbol, write_runs};

/// A formula to paste between dollar signs.
pub fn formula(math: &Math, budget: &Budget) -> Result<String, Stop> {
    Output::of(budget, |out| Dialect::Anywhere.write(out, math, Setting::default()))
}

impl Dialect {
    /// Whether a name is one letter that LaTeX has a command for.
    pub fn is_letter(name: &str) -> bool {
        name.parse().ok().and_then(command).is_some()
    }

    /// Writes what goes between the dollar signs, with no space at either end.
    pub fn write(self, out: &mut Output, math: &Math, setting: Setting) -> Result<(), Stop> {
        setting.phrases(math, |phrase| out.put(self.row(phrase, Level::Line)))?;
        out.text.truncate(out.text.trim_end().len());
        Ok(())
    }

    pub(super) fn row(self, glyphs: &[Glyph], level: Level) -> String {
        let (command, strut) =
            if self == Self::Handout { ("ekdmark", "\\ekdstrut ") } else { ("underline", "") };
        // The empty group keeps the space around a sign that starts the run.
        write_runs(glyphs, level, strut, |glyph| self.glyph(glyph), |run| format!("\\{command}{{{{}}{run}}}"))
    }

    fn glyph(self, glyph: &Glyph) -> String {
        let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric());
        let sign = |c: char| match c {
            '−' => "-".into(),
            '–' => "{-}".into(),
            '{' if self == Self::Markdown => "\\lbrace ".into(),
            '}' if self == Self::Markdown => "\\rbrace ".into(),
            '{' | '}' => format!("\\{c}"),
            _ => command(c).map_or(c.into(), |name| format!("\\{name} ")),
        };
        let mut written = match &glyph.symbol {
            // The colon of a time is no relation, and has no space around it.
            Symbol::Number(digits) => self.escape(digits).replace(':', "{:}"),
            Symbol::Name(name) if is_plain(name) && name.len() == 1 => (*name).into(),
            Symbol::Name(name) if is_plain(name) => format!("\\mathit{{{name}}}"),
            Symbol::Name(name) => match name.parse().ok().and_then(command) {
                Some(letter) if glyph.below.is_empty() => format!("\\{letter} "),
                Some(letter) => format!("\\{letter}"),
                None => format!("\\textit{{{}}}", self.escape(name)),
            },
            Symbol::Function(name) if is_plain(name) => format!("\\mathrm{{{name}}}"),
            Symbol::Function(text) => format!("\\text{{{}}}", self.escape(text)),
            Symbol::Text(text) => format!("\\text{{{}}}", self.escape(text)),
            Symbol::Infix(c) => format!(" {} ", sign(*c).trim_end()),
            Symbol::Sign(c) => sign(*c),
            Symbol::Tall(c) => format!("\\Bigg{c}"),
            Symbol::Gap if self == Self::Markdown => "\\ ".into(),
            Symbol::Gap => "\\,".into(),
            Symbol::Large(c) if glyph.below.is_empty() => sign(*c),
            Symbol::Large(c) => format!("{}\\limits", sign(*c).trim_end()),
            Symbol::Fraction(rows) => {
                let [above, below] = rows.each_ref().map(|row| self.row(row, glyph.level_of_scripts()));
                format!("\\frac{{{above}}}{{{below}}}")
            }
            Symbol::Root(row) => format!("\\sqrt{{{}}}", self.row(row, glyph.level_of_scripts())),
            Symbol::Drawing(drawing) => tikz::drawing(drawing),
        };
        for (place, script) in [('_', &glyph.below), ('^', &glyph.above)] {
            if !script.is_empty() {
                written += &format!("{place}{{{}}}", self.row(script, glyph.level_of_scripts()));
            }
        }
        written
    }
}
