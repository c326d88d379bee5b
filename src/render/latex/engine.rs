//! Which TeX engine a text needs, and what a document must then say before its body.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::text::stand_in;

/// The letters and signs that pdfLaTeX has in each Latin Modern font, but for the gaps below.
const LATIN: [RangeInclusive<char>; 3] = ['\0'..='\u{7f}', '\u{a0}'..='ž', 'Ș'..='ț'];
const GAPS_IN_LATIN: &str = "ĦħĲĳĸĿŀŉŦŧ";
const PUNCTUATION: &str = "–—‘’‚“”„†‡•‰‹›€№←↑↓";
/// Hebrew and Arabic.
const RIGHT_TO_LEFT: RangeInclusive<char> = '\u{590}'..='\u{6ff}';

const LUALATEX_DOCUMENT: &str =
    "% !TeX program = lualatex\n% pdfLaTeX cannot set the letters in this document.\n";
const LUALATEX_MARKDOWN: &str =
    "---\n# pdfLaTeX cannot set the letters in this document: use pandoc --pdf-engine=lualatex\n";
const LATIN_FONTS: &str = "\\usepackage{iftex}
\\ifPDFTeX\\usepackage[T1]{fontenc}\\usepackage{lmodern}\\else\\usepackage{fontspec}\\fi
\\tracinglostchars=3
";
/// Defines `\ekdsign{code}{LaTeX}`, which gives a character its look under any engine.
const SIGNS: &str = "\\ifdefined\\DeclareUnicodeCharacter\\let\\ekdsign\\DeclareUnicodeCharacter\\else
\\def\\ekdsign#1#2{\\begingroup\\lccode126=\"#1 \\lowercase{\\endgroup\\protected\\def~}{#2}\\catcode\"#1=13 }\\fi
";

/// So many characters of code fit across Pandoc's page.
const LONGEST_SAFE_LINE: usize = 65;

/// Returns what to tell the user of an exported text, where pdfLaTeX cannot set it.
pub fn advice(exported: &str) -> Option<&'static str> {
    if exported.starts_with(LUALATEX_DOCUMENT) {
        Some("pdfLaTeX cannot set its letters, so compile it with  lualatex")
    } else if exported.starts_with(LUALATEX_MARKDOWN) {
        Some("pdfLaTeX cannot set its letters, so for a PDF use  pandoc --pdf-engine=lualatex")
    } else {
        None
    }
}

/// Returns the start of a LaTeX document with this body, up to its fonts.
pub fn document_head(body: &str) -> String {
    let class = "\\documentclass[11pt]{article}\n";
    match lualatex_fonts(body) {
        Some(fonts) => format!("{LUALATEX_DOCUMENT}{class}{fonts}"),
        None => format!("{class}{LATIN_FONTS}"),
    }
}

/// Returns the metadata that Pandoc needs to make a PDF of this Markdown, if it needs any.
pub fn front_matter(markdown: &str) -> Option<String> {
    let (opening, mut latex) = match lualatex_fonts(markdown) {
        Some(fonts) => (LUALATEX_MARKDOWN, fonts),
        None => ("---\n", declared_signs(markdown).unwrap_or_default()),
    };
    if may_overrun(markdown) {
        latex += include_str!("line-breaks.tex");
    }
    if latex.is_empty() {
        return None;
    }
    let indented: String = latex.lines().map(|line| format!("  {line}\n")).collect();
    Some(format!(
        "{opening}geometry: margin=22mm\nheader-includes: |\n  ```{{=latex}}\n{indented}  ```\n---\n\n"
    ))
}

/// Whether a long line is code or holds a product, neither of which LaTeX breaks by itself.
fn may_overrun(markdown: &str) -> bool {
    let mut is_code = false;
    markdown.lines().any(|line| {
        is_code ^= line.starts_with("```");
        line.len() > LONGEST_SAFE_LINE && (is_code || line.contains("\\ "))
    })
}

fn is_in_pdflatex(c: char) -> bool {
    (LATIN.iter().any(|range| range.contains(&c)) && !GAPS_IN_LATIN.contains(c)) || PUNCTUATION.contains(c)
}

/// Returns the lines that load fonts under LuaLaTeX, unless pdfLaTeX can set the text.
fn lualatex_fonts(text: &str) -> Option<String> {
    if text.chars().all(|c| c.is_ascii() || is_in_pdflatex(c) || stand_in(c).is_some()) {
        return None;
    }
    let mut fonts = String::from(include_str!("fonts.tex"));
    if text.chars().any(|c| RIGHT_TO_LEFT.contains(&c)) {
        fonts += include_str!("right-to-left.tex");
    }
    Some(fonts)
}

/// Returns the lines that teach LaTeX the signs in the text, if it has any that LaTeX lacks.
fn declared_signs(text: &str) -> Option<String> {
    let signs: BTreeSet<char> = text.chars().filter(|&c| !c.is_ascii() && !is_in_pdflatex(c)).collect();
    if signs.is_empty() {
        return None;
    }
    let mut lines = String::from(SIGNS);
    for sign in signs {
        lines += &format!("\\ekdsign{{{:04X}}}{{{}}}\n", sign as u32, stand_in(sign)?);
    }
    Some(lines)
}
