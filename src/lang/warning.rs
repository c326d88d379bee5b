//! Input that is legal, but probably not what was meant.

use super::names::Name;
use super::spelling::did_you_mean;
use super::walk_faults::WalkSlip;
use crate::document::Diagnostic;
use crate::graph::Ambiguity;
use crate::notation::excerpt;
use crate::syntax::{Source, Span};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Warning {
    #[error(transparent)]
    Slip(Slip),
    #[error(transparent)]
    Walk(WalkSlip),
    #[error("{method} does not apply, since no factor is {wanted}")]
    MethodDeclined { method: &'static str, wanted: &'static str },
    #[error("there is no solution, so the picture has no colours")]
    Uncoloured,
    #[error("this puzzle has {0}")]
    NotOneSolution(&'static str),
    #[error("`{}` is new here, so it is {role} of its own", excerpt(name))]
    NearMiss { name: Name, role: &'static str, known: Name },
    #[error("no variable can take the value {value}, so it never matches")]
    Unreachable { value: String, range: String },
    #[error("the scale `{}` has {length} numbers, which is not one for each value", excerpt(name))]
    ScaleOfOtherLength { name: Name, length: usize },
    #[error("{absent} is listed but not in the expression, while {left_out} is in it but not listed")]
    ListMismatch { absent: String, left_out: String },
    #[error("{followers} still {} `{name}`", if *several { "use" } else { "uses" })]
    StillUsed { name: Name, followers: String, several: bool },
    #[error("after this, {names} can no longer be used: {reason}")]
    Breaks { names: String, reason: String },
    #[error("{names} {} a variable `{}`, which is not this one", if *several { "have" } else { "has" }, excerpt(variable))]
    HidesVariable { names: String, variable: Name, several: bool },
    #[error("this saves a session, though its name ends like a script's")]
    SessionAsScript,
    #[error("this multiplies `{}` by {number}", name.trim_matches('`'))]
    LooksLikeCall { name: String, number: String },
    #[error("{file}:{doubt}")]
    AmbiguousGraph { file: String, doubt: Ambiguity },
    #[error("{names} {} already defined as something else", if *several { "are vertices, but" } else { "is a vertex, but" })]
    HiddenVertices { names: String, several: bool },
}

impl Warning {
    pub fn diagnostic(&self, source: &Source, span: Span) -> Diagnostic {
        let hint = match self {
            Self::Slip(slip) => slip.hint(),
            Self::Walk(slip) => slip.hint(),
            Self::MethodDeclined { .. } => "the sum is multiplied out instead".into(),
            Self::Uncoloured => "declare more values, or use  :solve  to see what clashes".into(),
            Self::NotOneSolution(_) => "the answer page says so. To see why, use  :solve".into(),
            Self::NearMiss { known, .. } => did_you_mean(known),
            Self::Unreachable { range, .. } => format!("the values are {range}"),
            Self::ScaleOfOtherLength { length, .. } => format!("write  Values {length}"),
            Self::ListMismatch { .. } => "check the list, or leave it out to take every variable".into(),
            Self::AmbiguousGraph { file, doubt } => doubt.hint(file),
            Self::HiddenVertices { .. } => {
                "the graph is right, but to name such a vertex in a δ you must  :forget  the definition"
                    .into()
            }
            Self::Breaks { .. } => "change that too, or type  :undo  and choose another name".into(),
            Self::HidesVariable { .. } => {
                "such a result is still right, but cannot be typed back in. Choose another name".into()
            }
            Self::LooksLikeCall { name, number } => {
                format!("for its value at k = {number}, write  At({name}, {number})")
            }
            Self::SessionAsScript => {
                "end a session's name in .ekds. For a script, write  :export FILE.ekd".into()
            }
            Self::StillUsed { .. } => "define it again, or type  :undo".into(),
        };
        Diagnostic { labels: vec![source.label(span, "")], ..Diagnostic::new(self).with_hint(hint) }
    }
}

/// Each `mend` is valid input.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Slip {
    #[error("this δ has only the variable `{variable}` and no set, so it is always 1")]
    LoneVariable { variable: String, mend: String },
    #[error("`{variable}` is read as a variable, since δ takes no subscript")]
    Subscript { variable: String, mend: String },
    #[error("this `d` starts another δ, which has only one variable and so is always 1")]
    VariableAsDelta { mend: String },
    #[error("this `d` is a variable of the δ before it")]
    DeltaAsVariable { mend: String },
    #[error("this has only the variable `{variable}`, so it is always 1")]
    LoneDistinct { variable: String, mend: String },
    #[error("this `k` is the number of values, and not the expression's variable `k`")]
    AmbiguousK { mend: String },
    #[error("this relates values and no variable, so it always holds or never does")]
    OnlyValues { mend: String },
    #[error("{} has no variable, so it always holds or never does", clue.as_ref().map_or("a factor".into(), |name| format!("`{}`", excerpt(name))))]
    ConstantClue { clue: Option<Name> },
    #[error("this starts a definition of `{name}`, and not the other side of an equation")]
    Equation { name: String, mend: String },
    #[error("this line is a statement of its own, and not part of the definition above")]
    LeadingMinus,
    #[error("this defines a function `{0}` of your own, and is not an equation")]
    FunctionForEquation(String),
    #[error("this factor multiplies, and is not part of what is divided by")]
    BesideDivisor,
    #[error("`{word}` does not join what stands on its two sides")]
    InfixLogic { word: String, function: &'static str },
    #[error("`k` stays a symbol here, and a symbol never equals {0}")]
    KIsNoNumber(String),
    #[error("this `k` is the number of values, and not a variable")]
    KAsUnknown,
    #[error("`{0}` is a category and no scale, so this is a new variable")]
    IndexedCategory(String),
    #[error("`{plain}` and `{indexed}` are two different variables")]
    Twins { plain: String, indexed: String },
    #[error("`{0}` is a variable of its own, which has nothing to do with its letters")]
    Word(String),
}

impl Slip {
    pub fn hint(&self) -> String {
        match self {
            Self::LoneVariable { mend, .. } => {
                format!("put spaces between variables, or give a set, as in  {mend}")
            }
            Self::Subscript { mend, .. } => format!("write  {mend}"),
            Self::VariableAsDelta { mend } => format!("for a variable named d, write  {mend}"),
            Self::DeltaAsVariable { mend } => format!("for two deltas, write  {mend}"),
            Self::LoneDistinct { mend, .. } => format!("put commas between variables, as in  {mend}"),
            Self::AmbiguousK { mend } => format!("to list the variable, put it in braces, as in  {mend}"),
            Self::OnlyValues { mend } => format!("a clue is about a variable, as in  {mend}"),
            Self::ConstantClue { .. } => "a clue is about a variable, as in  δ a {1}".into(),
            Self::Equation { mend, .. } => format!("to check an equation, write  {mend}"),
            Self::FunctionForEquation(_) => {
                "to have ekd's function back, type  :undo.  To compare, write  A == B".into()
            }
            Self::BesideDivisor => {
                "to divide by it too, write  A / (B C).  To multiply, write  A / B * C".into()
            }
            Self::InfixLogic { function, .. } => format!("write  {function}(A, B)"),
            Self::KIsNoNumber(n) => format!("to ask about the declared values, write  Equal(k, {n})"),
            Self::KAsUnknown => "choose another letter, or write  `k`".into(),
            Self::IndexedCategory(_) => "to say who has an item, write  Cat == Ada".into(),
            Self::Twins { indexed, .. } => format!("write them all one way, such as  {indexed}"),
            Self::Word(_) => "for digits write  10 a + b  and for a product  a b".into(),
            Self::LeadingMinus => "to go on with the definition, indent this line".into(),
        }
    }
}
