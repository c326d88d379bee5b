//! What can be wrong with a statement that parses, and how to mend it.

use super::lint::nearest;
use super::names::{Formula, Name, Object, Scope};
use super::{COMMANDS, FUNCTIONS, commands, functions};
use crate::algebra::MathError;
use crate::budget::Stop;
use crate::graph::{Doubt, Flaw, Format};
use crate::notation::{excerpt, quote_if_needed};
use crate::outcome::Diagnostic;
use crate::syntax::{Form, Source, Span};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error {
    pub fault: Box<Fault>,
    pub span: Span,
    /// The definition where the fault lies, if not in the statement itself.
    within: Option<Name>,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Math(#[from] MathError),
    #[error("`{}` is not defined", excerpt(.0))]
    Undefined(Name),
    #[error("there is no function `{}`", excerpt(.0))]
    NoSuchFunction(Name),
    #[error("there is no command `:{}`", excerpt(.0))]
    NoSuchCommand(Name),
    #[error("there is no help on `{}`", excerpt(.0))]
    NoSuchTopic(Name, Option<&'static str>),
    #[error("this command has no option `{}`", excerpt(.0))]
    NoSuchOption(Name, &'static str),
    #[error("`{0}` must be {1}")]
    BadOption(&'static str, String),
    #[error("{problem}")]
    Usage { problem: &'static str, usage: &'static str },
    #[error("{found} is {kind}, but {wanted} belongs here")]
    Wanted { wanted: &'static str, found: String, kind: &'static str },
    #[error("`{}` is {kind}, so it cannot be a variable of δ", excerpt(operand))]
    NotAnOperand { delta: String, operand: String, kind: &'static str },
    #[error("δ needs at least one variable")]
    NoVariables,
    #[error("a set holds values, and this is a variable")]
    VariableInSet,
    #[error("a list of variables cannot hold a value")]
    ValueAmongVariables,
    #[error("one variable or value belongs here, not a list")]
    ListForVariable,
    #[error("these names stand side by side in a list")]
    NoCommas,
    #[error("these are not the two ends of a range of variables")]
    NoRange,
    #[error("this range runs backwards")]
    BackwardRange,
    #[error("too large: values lie between -2^63 and 2^63")]
    HugeValue,
    #[error("{0} must be a whole number")]
    NotWhole(&'static str),
    #[error("{0} must be at least {1}")]
    TooSmall(&'static str, u64),
    #[error("an exponent cannot be negative")]
    NegativeExponent,
    #[error("this is not a polynomial in k: it still has variables")]
    NotPolynomial,
    #[error("{} is not among the clues or factors", .0.as_ref().map_or("this".into(), |name| format!("`{name}`")))]
    NoSuchClue(Option<Name>),
    #[error("`{}` is not a variable of the puzzle", excerpt(.0))]
    NotInPuzzle(String),
    #[error("this definition would be circular: {}", chain(.0))]
    Cycle(Vec<Name>),
    #[error("`{0}` is {1}, and cannot be defined")]
    Reserved(Name, &'static str),
    #[error("`{}` is listed twice", excerpt(.0))]
    Repeated(String),
    #[error("the values must be all names or all numbers")]
    MixedValues,
    #[error("this puzzle has no solution")]
    Unsolvable,
    #[error("no {0} puzzle without spare clues could be made")]
    NoSuchPuzzle(&'static str),
    #[error("there is no last result yet")]
    NoLastResult,
    #[error("cannot read {0}: {1}")]
    Unreadable(String, std::io::Error),
    #[error("{file}:{line}: {flaw}")]
    Malformed { file: String, line: usize, flaw: Flaw },
    #[error("{file} holds {count} graph{}", if *count == 1 { "" } else { "s" })]
    WhichGraph { file: String, count: usize },
    #[error("there is no graph format called `{}`", excerpt(.0))]
    NoSuchGraphFormat(String),
    #[error("the vertex `{}` is defined as a variable that is another vertex", excerpt(.0))]
    MergedVertex(Name),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Warning {
    #[error(transparent)]
    Slip(super::slips::Slip),
    #[error("there is no solution, so the picture has no colours")]
    Uncoloured,
    #[error("this puzzle has {0}")]
    NotOneSolution(&'static str),
    #[error("`{}` is new here, so it is {role} of its own", excerpt(name))]
    NearMiss { name: Name, role: &'static str, known: Name },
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
    #[error("this multiplies `{}` by {number}", excerpt(name))]
    LooksLikeCall { name: Name, number: String },
    #[error("{file}:{doubt}")]
    Doubtful { file: String, doubt: Doubt },
    #[error("{names} {} already defined as something else", if *several { "are vertices, but" } else { "is a vertex, but" })]
    HiddenVertices { names: String, several: bool },
}

impl Fault {
    pub fn at(self, span: Span) -> Error {
        Error { fault: Box::new(self), span, within: None }
    }

    pub fn wanted(wanted: &'static str, object: &Object, formula: &Formula) -> Self {
        let found = match &formula.form {
            Form::Name(name) => format!("`{}`", excerpt(name)),
            Form::Sigma(n) => format!("`σ{n}`"),
            _ => "this".into(),
        };
        Self::Wanted { wanted, found, kind: object.kind() }
    }

    fn hint(&self, scope: &Scope) -> Option<String> {
        let functions = || FUNCTIONS.iter().map(|function| function.name);
        let names = || scope.names().map(|name| &**name);
        Some(match self {
            Self::Math(error) => return math_hint(error, scope),
            Self::Undefined(name) => undefined_hint(name, scope),
            Self::NoSuchFunction(name) if name.to_lowercase().starts_with("chrom") => {
                "the chromatic polynomial of G is  SumOver(G, k)".into()
            }
            Self::NoSuchFunction(name) => {
                match (commands::find(name), nearest(name, functions().chain(names()))) {
                    (_, Some(known)) => did_you_mean(known),
                    (Some(command), _) => format!("it is a command. Write  {}", command.usage),
                    (None, None) => "type  :help functions  for a list".into(),
                }
            }
            Self::NoSuchCommand(name) => {
                match (functions::find(name), nearest(name, COMMANDS.iter().map(|c| c.name))) {
                    (Some(function), _) => format!("it is a function. Write  {}", function.usage),
                    (None, Some(known)) => format!("did you mean `:{known}`?"),
                    (None, None) => "type  :help  for a list".into(),
                }
            }
            Self::NoSuchTopic(_, known) => known.map_or("type  :help  for a list".into(), did_you_mean),
            Self::NoSuchOption(_, usage) | Self::Usage { usage, .. } => format!("write  {usage}"),
            Self::Wanted { kind: "a variable", .. } => {
                "variables go after a δ, as in  δ a b  or  δ a {1}".into()
            }
            Self::Wanted { kind: "a set", .. } => "a set goes last in a δ, as in  δ a {1, 2}".into(),
            Self::NotAnOperand { delta, operand, kind } => match *kind {
                "a number" => format!(
                    "for the value write  {delta} {{{operand}}}  and to multiply write  {delta} * {operand}"
                ),
                "a set" => format!("a set comes after the variables, as in  {delta} {operand}"),
                _ => format!("to multiply, write  {delta} * {operand}"),
            },
            Self::Unsolvable => "use  :solve  to see which clues clash".into(),
            Self::NoSuchPuzzle(_) => "try another level. A harder one needs more values or categories, and fewer clues to start from".into(),
            Self::NoVariables => "write  δ(a, b)  or  δ(a, {1, 2})".into(),
            Self::VariableInSet => "to say that a equals b, write  δ a b".into(),
            Self::NoCommas => "put commas between them. A name with a space goes in back quotes".into(),
            Self::NoRange => "write  σ1-σ6  or  x1..x6  or list them, as in  {a, b, c}".into(),
            Self::BackwardRange => "put the lower end first".into(),
            Self::NotWhole(_) => "k stays a symbol, even where values are declared. Write the number".into(),
            Self::NegativeExponent => "ekd has no fractions. Multiply the other terms instead".into(),
            Self::NotPolynomial => "sum them out first, with  SumOver(…)".into(),
            Self::NoSuchClue(_) => "type  :show  and the product's name to see what it is made of".into(),
            Self::NotInPuzzle(_) => "check its spelling. A value goes in braces, as in  δ Cat {Ada}".into(),
            Self::Cycle(_) => {
                "definitions are live. To use what a name means now, write  GetExpression(Name)".into()
            }
            Self::Reserved(name, _) if &**name == "k" => {
                "to say how many values there are, write  Values 3".into()
            }
            Self::Reserved(..) => "choose another name. To name a variable, write  Seat = s7".into(),
            Self::Unreadable(_, cause) if let Some(stop) = cause.get_ref().and_then(|c| c.downcast_ref::<Stop>()) => {
                return math_hint(&stop.clone().into(), scope);
            }
            Self::Unreadable(..) => "a path starts from the folder of the script that names it".into(),
            Self::Malformed { file, flaw, .. } => flaw.hint(file),
            Self::NoSuchGraphFormat(_) => format!("the formats are {}", Format::names()),
            Self::WhichGraph { file, count: 1 } => format!("write  Graph(\"{file}\")"),
            Self::WhichGraph { file, count } => {
                format!("choose one from 1 to {count}, as in  Graph(\"{file}\", 1)")
            }
            Self::MergedVertex(name) => format!("type  :forget {}  first", excerpt(&quote_if_needed(name))),
            Self::MixedValues => "write  Values Ada, Ben, Cho  or  Values 1990, 1994, 1998".into(),
            _ => return None,
        })
    }
}

fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

fn undefined_hint(name: &str, scope: &Scope) -> String {
    let shown = quote_if_needed(name);
    let shown = excerpt(&shown);
    match (nearest(name, scope.names().map(|name| &**name)), functions::find(name), commands::find(name)) {
        (Some(known), ..) => did_you_mean(known),
        (None, Some(function), _) => format!("it is a function. Write  {}", function.usage),
        _ if name == "Σ" => "to sum, write  SumOver(E)".into(),
        (None, None, Some(command)) if name.len() > 1 => {
            format!("commands start with a colon. Write  {}", command.usage)
        }
        _ if scope.has_seen(name) => format!("a variable goes after a δ, as in  δ {shown} {{1}}"),
        _ => format!("define it first, with  {shown} = …"),
    }
}

fn math_hint(error: &MathError, scope: &Scope) -> Option<String> {
    Some(match error {
        MathError::Stopped(Stop::Interrupted | Stop::OutOfSteps) | MathError::TooLarge(_) => return None,
        MathError::Stopped(Stop::OutOfTime(_)) => "allow longer with  --timeout SECONDS".into(),
        MathError::Stopped(Stop::OutOfMemory(_)) => "allow more with  --memory MIB".into(),
        MathError::NeedsNumber(_) => {
            "declare the values first, as in  Values 5  or  Values Ada, Ben, Cho".into()
        }
        MathError::UnknownValue(name) => match nearest(name, scope.names().map(|name| &**name)) {
            Some(known) => did_you_mean(known),
            None => format!(
                "list it in  Values  or give it a number, as in  {} = 1",
                excerpt(&quote_if_needed(name))
            ),
        },
    })
}

/// A very long chain shows its two ends.
fn chain(names: &[Name]) -> String {
    match names {
        [first @ .., _, _, _] if first.len() > 8 => {
            format!("{} → … → {}", chain(&first[..4]), chain(&names[first.len()..]))
        }
        _ => names.join(" → "),
    }
}

impl Error {
    /// Moves a fault that lies in a definition to where the name is used.
    pub fn inside(self, name: &Name, span: Span) -> Self {
        let is_stop = matches!(*self.fault, Fault::Math(MathError::Stopped(_)));
        Self { span, within: self.within.or_else(|| (!is_stop).then(|| name.clone())), fault: self.fault }
    }

    pub fn diagnostic(&self, source: &Source, scope: &Scope) -> Diagnostic {
        let message = match &self.within {
            Some(name) => format!("in `{}`: {}", excerpt(name), self.fault),
            None => self.fault.to_string(),
        };
        let hint = match &*self.fault {
            Fault::Undefined(name) if self.within.is_some() => {
                Some(format!("define it again, with  {} = …", excerpt(&quote_if_needed(name))))
            }
            fault => fault.hint(scope),
        };
        Diagnostic { labels: vec![source.label(self.span, "")], hint, ..Diagnostic::new(message) }
    }
}

impl Warning {
    pub fn diagnostic(&self, source: &Source, span: Span) -> Diagnostic {
        let hint = match self {
            Self::Slip(slip) => slip.hint(),
            Self::Uncoloured => "declare more values, or use  :solve  to see what clashes".into(),
            Self::NotOneSolution(_) => "the answer page says so. To see why, use  :solve".into(),
            Self::NearMiss { known, .. } => did_you_mean(known),
            Self::Unreachable { range, .. } => format!("the values are {range}"),
            Self::ListMismatch { .. } => "check the list, or leave it out to take every variable".into(),
            Self::Doubtful { file, doubt } => doubt.hint(file),
            Self::HiddenVertices { .. } => {
                "the graph is right, but to name such a vertex in a δ you must  :forget  the definition"
                    .into()
            }
            Self::Breaks { .. } => "change that too, or type  :undo  and choose another name".into(),
            Self::HidesVariable { .. } => {
                "such a result is still right, but cannot be typed back in. Choose another name".into()
            }
            Self::LooksLikeCall { name, number } => {
                format!(
                    "for its value at k = {number}, write  At({}, {number})",
                    excerpt(&quote_if_needed(name))
                )
            }
            Self::StillUsed { .. } => "define it again, or type  :undo".into(),
        };
        Diagnostic { labels: vec![source.label(span, "")], ..Diagnostic::new(self).with_hint(hint) }
    }
}

/// Gives a failure of the mathematics its place in the statement.
pub trait At<T> {
    fn at(self, span: Span) -> Result<T>;
}

impl<T, E: Into<MathError>> At<T> for std::result::Result<T, E> {
    fn at(self, span: Span) -> Result<T> {
        self.map_err(|error| Fault::Math(error.into()).at(span))
    }
}
