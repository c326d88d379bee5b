//! Writes a row of glyphs with its marks.

use super::glyphs::Glyph;

/// Where a row of glyphs stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Line,
    Script,
    /// A script of a glyph that is marked already.
    ScriptInMark,
}

impl Glyph<'_> {
    pub fn level_of_scripts(&self) -> Level {
        if self.is_marked { Level::ScriptInMark } else { Level::Script }
    }
}

/// Writes glyphs, and wraps each marked run that does not lie in a mark already.
///
/// A run on the line starts with `strut`, which is as deep as a subscript, so that the underlines are level.
pub fn write_runs(
    glyphs: &[Glyph],
    level: Level,
    strut: &str,
    write: impl Fn(&Glyph) -> String,
    mark: impl Fn(String) -> String,
) -> String {
    let run = |run: &[Glyph]| {
        let written: String = run.iter().map(&write).collect();
        match level {
            Level::Line if run[0].is_marked => mark(format!("{strut}{written}")),
            Level::Script if run[0].is_marked => mark(written),
            _ => written,
        }
    };
    glyphs.chunk_by(|a, b| a.is_marked == b.is_marked).map(run).collect()
}
