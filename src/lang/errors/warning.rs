//! Results that are right, but may surprise.

use num_bigint::BigInt;

use super::spelling::did_you_mean;
use crate::document::Diagnostic;
use crate::graph_files::Ambiguity;
use crate::lang::value::Name;
use crate::notation::{excerpt, quote_if_needed};
use crate::syntax::{FormulaError, Source, Span};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Warning {
    #[error("this δ has one variable and no set, so it is always 1")]
    LoneVariable,
    #[error("this is a loop, so the graph has no colourings")]
    Loop,
    #[error("this is decided with k = {0}, and not for every k")]
    NumberForK(BigInt),
    #[error("{caller} still calls the built-in `{function}`, and not this one")]
    HidesCalled { function: &'static str, caller: String },
    #[error("{product} was defined before {clue}, and so does not have it")]
    NotInRange { product: String, clue: String },
    #[error("{method} does not apply, since no factor is {wanted}")]
    MethodDeclined { method: &'static str, wanted: &'static str },
    #[error("there is no solution, so the picture has no colours")]
    Uncoloured,
    #[error("this puzzle has {0}")]
    NotOneSolution(&'static str),
    #[error("`{}` is new here, so it is {role} of its own", excerpt(name))]
    NearMiss { name: Name, role: &'static str, known: Name },
    #[error("these are separate variables, and not the name `{}`", excerpt(.0))]
    SplitName(Name),
    #[error("no variable can take the value {value}, so it never matches")]
    Unreachable { value: String, range: String },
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
    #[error("{file}:{doubt}")]
    AmbiguousGraph { file: String, doubt: Ambiguity },
    #[error("{names} {} already defined as something else", if *several { "are vertices, but" } else { "is a vertex, but" })]
    HiddenVertices { names: String, several: bool },
    #[error("this formula stays text: {reason}")]
    NotTypeset { formula: String, reason: FormulaError },
}

impl Warning {
    pub fn diagnostic(&self, source: &Source, span: Span) -> Diagnostic {
        let hint = match self {
            Self::LoneVariable => "add a variable or a set, as in  δ a b  or  δ a {1}".into(),
            Self::Loop => "no vertex differs from itself. Check whether it is typed twice".into(),
            Self::NumberForK(_) => {
                "k is the number of declared values here. To leave it open, write  Values k".into()
            }
            Self::HidesCalled { .. } => "to have it call yours, enter its definition again".into(),
            Self::NotInRange { product, .. } => {
                format!("to take it in, enter the definition of {product} again")
            }
            Self::MethodDeclined { .. } => "the sum is multiplied out instead".into(),
            Self::Uncoloured => "declare more values, or use  :solve  to see what clashes".into(),
            Self::NotOneSolution(_) => "the answer page says so. To see why, use  :solve".into(),
            Self::NearMiss { known, .. } => did_you_mean(known),
            Self::SplitName(name) => format!("put it in back quotes:  `{}`", excerpt(name)),
            Self::Unreachable { range, .. } => format!("the values are {range}"),
            Self::ListMismatch { .. } => "check the list, or leave it out to take every variable".into(),
            Self::AmbiguousGraph { file, doubt } => doubt.hint(file),
            Self::HiddenVertices { .. } => {
                "the graph is right. To name such a vertex in a δ, write  δ(Free(a), b)".into()
            }
            Self::Breaks { .. } => "change that too, or type  :undo  and choose another name".into(),
            Self::HidesVariable { variable, .. } => {
                format!("that variable is now written  Free({})", excerpt(&quote_if_needed(variable)))
            }
            Self::SessionAsScript => {
                "end a session's name in .ekds. For a script, write  :export FILE.ekd".into()
            }
            Self::NotTypeset { reason: FormulaError::Comment, .. } => {
                "for a per cent sign, write  \\%".into()
            }
            Self::NotTypeset { .. } => {
                "write ekd's notation or LaTeX mathematics. For a plain dollar sign, write  \\$".into()
            }
            Self::StillUsed { .. } => "define it again, or type  :undo".into(),
        };
        Diagnostic { labels: vec![source.label(span, "")], ..Diagnostic::new(self).with_hint(hint) }
    }
}
