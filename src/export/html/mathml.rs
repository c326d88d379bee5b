//! Formulas as MathML.

use std::ops::Range;

use crate::export::escape_markup as escape;
use crate::export::math::{Atom, Symbol, phrases, write_runs};

/// Browsers break no line inside `<math>`, so each phrase is one of its own.
pub fn formula(text: &str, marks: &[Range<usize>], sets: &[String]) -> String {
    let phrases = phrases(text, marks, sets);
    phrases
        .iter()
        .map(|phrase| format!("<math>{}</math>", row(phrase, false)))
        .collect::<Vec<_>>()
        .join("<wbr>")
}

fn row(atoms: &[Atom], in_mark: bool) -> String {
    write_runs(atoms, in_mark, atom, |run| format!("<mrow class=\"mark\">{run}</mrow>"))
}

fn atom(atom: &Atom) -> String {
    let base = match &atom.symbol {
        Symbol::Number(digits) => format!("<mn>{digits}</mn>"),
        Symbol::Name(name) if name.chars().count() == 1 => format!("<mi>{}</mi>", escape(name)),
        Symbol::Name(name) => format!("<mi class=\"name\">{}</mi>", escape(name)),
        Symbol::Function(name) => format!("<mi>{}</mi>", escape(name)),
        Symbol::Text(text) => format!("<mtext>{}</mtext>", escape(text)),
        Symbol::Infix(sign) => format!("<mo lspace=\".22em\" rspace=\".22em\">{sign}</mo>"),
        Symbol::Sign(',') => "<mo lspace=\"0\" rspace=\".2em\">,</mo>".into(),
        Symbol::Sign(sign) => format!("<mo stretchy=\"false\" lspace=\"0\" rspace=\"0\">{sign}</mo>"),
        Symbol::Gap => "<mspace width=\".2em\"></mspace>".into(),
    };
    let [below, above] = [&atom.below, &atom.above].map(|script| row(script, atom.marked));
    match (below.is_empty(), above.is_empty()) {
        (true, true) => base,
        (false, true) => format!("<msub>{base}<mrow>{below}</mrow></msub>"),
        (true, false) => format!("<msup>{base}<mrow>{above}</mrow></msup>"),
        (false, false) => format!("<msubsup>{base}<mrow>{below}</mrow><mrow>{above}</mrow></msubsup>"),
    }
}
