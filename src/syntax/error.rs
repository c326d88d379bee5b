use super::ambiguity::Ambiguity;
use super::{Source, Span};
use crate::algebra::MathError;
use crate::document::Diagnostic;
use crate::notation::excerpt;

#[derive(Debug)]
pub struct SyntaxError {
    pub fault: Box<SyntaxErrorKind>,
    pub span: Span,
}

#[derive(Debug, thiserror::Error)]
pub enum SyntaxErrorKind {
    #[error("`{}` has no meaning here", .0.escape_debug())]
    Stray(char),
    #[error("ekd has no arrows")]
    Arrow,
    #[error("a decimal point needs a digit before it, and a number has only one")]
    Point,
    #[error("this {0} is never closed")]
    Unterminated(&'static str, &'static str),
    #[error("this `{opener}` is never closed")]
    Unclosed {
        opener: char,
        /// It was cut off by `Name =` on the same line.
        before_name: bool,
    },
    #[error("this `{0}` closes nothing")]
    Unopened(String),
    #[error("this {} opens with `{opener}` but closes with `{found}`", if *opener == '{' { "set" } else { "bracket" })]
    Mismatched { opener: char, found: char, opened: Span, mended: String },
    #[error("ekd has no `for` loops")]
    Loop,
    #[error("square brackets hold a list, or go straight after a name and hold its indices")]
    Unindexed,
    #[error("a range here needs a colon, and then an expression")]
    NoColon,
    #[error("this bracket holds a colon, but is no call of a function")]
    NoBinder,
    #[error("a range belongs here")]
    NoRange,
    #[error("`{}` is listed twice", excerpt(.0))]
    Repeated(String),
    #[error("the parameters of a function are plain names")]
    NotAParameter,
    #[error("too deeply nested: the limit is {0} brackets")]
    TooDeep(usize),
    #[error("too many powers of powers: the limit is {0}")]
    TowerTooHigh(usize),
    #[error("two numbers stand side by side")]
    TwoNumbers(String, String),
    #[error("this cannot stand straight after a time")]
    AfterTime,
    #[error("a colon in this bracket is not that of a time")]
    NoTime,
    #[error("this is no range of numbered names")]
    NoClueRange,
    #[error("a range of clues cannot stand in a function")]
    CluesInFunction,
    #[error("there is no clue `{}`", excerpt(.0))]
    MissingClue(String),
    #[error("a number cannot be a variable of δ")]
    NumberOperand { delta: String, number: String },
    #[error("δ needs at least one variable")]
    NoOperands,
    #[error("nothing stands before this `=`")]
    LeadingEquals,
    #[error("a name cannot be empty")]
    EmptyName,
    #[error("`{}` was not expected here", excerpt(.0))]
    Unexpected(String),
    #[error("the statement ends after `{}`", excerpt(.0))]
    CutShort(String),
    #[error(transparent)]
    Ambiguous(Ambiguity),
    #[error(transparent)]
    Math(MathError),
}

impl Ambiguity {
    pub(super) fn at(self, span: Span) -> SyntaxError {
        SyntaxErrorKind::Ambiguous(self).at(span)
    }
}

impl SyntaxErrorKind {
    pub fn at(self, span: Span) -> SyntaxError {
        SyntaxError { fault: Box::new(self), span }
    }

    pub(super) fn stray(text: &str, span: Span) -> Self {
        let mut chars = text[span.start..].chars();
        match (chars.next().unwrap_or_default(), chars.next()) {
            ('/', Some('*')) => Self::Unterminated("comment", "*/"),
            ('"' | '“' | '”' | '„', _) => Self::Unterminated("string", "\""),
            ('\'' | '‘' | '’', _) if text[..span.start].ends_with(char::is_alphanumeric) => {
                Self::Stray('\'')
            }
            ('\'' | '‘' | '’', _) => Self::Unterminated("string", "'"),
            ('`', _) => Self::Unterminated("back quote", "`"),
            ('.', Some('0'..='9')) => Self::Point,
            ('→' | '↔', _) => Self::Arrow,
            (other, _) => Self::Stray(other),
        }
    }

    fn hint(&self) -> Option<String> {
        Some(match self {
            Self::Ambiguous(ambiguity) => ambiguity.hint(),
            Self::Arrow => "an edge has no direction, and is written as in  Graph(a-b).  For logic, write  Implies(A, B)".into(),
            Self::Stray('¬' | '~') => "write  Not(A)  or  a != b".into(),
            Self::Stray('√') => "write  Sqrt(2)".into(),
            Self::Stray('%') => "for the remainder of a by n, write  Mod(a, n)".into(),
            Self::Stray('∈') => "write  δ a {1, 2}  or, for a range,  Sum(i in 1..n: i^2)".into(),
            Self::Loop => "for a list write  List(i in 1..5: i^2)  and otherwise the same with Table, Sum, Product, And or Or".into(),
            Self::Unindexed => "use ( ) to group, and { } for a set, as in  δ a {1, 2}.  An index has no space before it, as in  x[i]".into(),
            Self::NoColon | Self::NoRange => "write  Sum(i in 1..n: i^2)  with any conditions after the range, as in  Table(i in 1..9, i != 5: i^2)".into(),
            Self::NoBinder => "write  Sum(i in 1..n: i^2).  Is the function's name defined as something else?".into(),
            Self::NotAParameter => "for cases, write  F(n) = If(n == 0, 1, n F(n - 1))  and to compare,  A == B".into(),
            Self::Stray('∂' | 'ẟ' | '𝛿') => "the delta is δ, which you can also type as  d  or  delta".into(),
            Self::Stray('\0' | '\u{fffd}') => "is this a text file? Save it as UTF-8".into(),
            Self::Stray('.') => "a file's name goes in quotes, as in  Graph(\"map.dot\")  or straight after its command, as in  :export sheet.html, E.  Any other name with a dot goes in back quotes".into(),
            Self::Stray(_) => "remove it. To have it in a name, put the name in back quotes, as in `St. John's`".into(),
            Self::Point => "write  0.25  for a quarter, and  1..5  for a range".into(),
            Self::Unterminated(_, closer) => format!("end it with  {closer}"),
            Self::Unclosed { opener: '(', before_name: true } => {
                "a name with = starts a new statement. To compare, write  n == 0.  Give an argument without its name, as in  Count(E, 3)".into()
            }
            Self::Unclosed { opener, .. } => format!("add the missing `{}`", closer(*opener)),
            Self::Unopened(_) => "remove it, or add the bracket that it should close".into(),
            Self::Mismatched { mended, .. } if mended.len() < 120 && !mended.contains('\n') => format!("write  {mended}"),
            Self::Mismatched { opener, .. } => format!("close it with `{}`", closer(*opener)),
            Self::TooDeep(_) => "give the inner parts names".into(),
            Self::TwoNumbers(a, b) => {
                let (a, b) = (excerpt(a), excerpt(b));
                format!("write  {a}{b}  for one number,  {a} * {b}  for a product, or  {a}, {b}  in a list")
            }
            Self::AfterTime | Self::NoTime => {
                "times are on a clock of 24 hours, with two digits for the minutes and commas between them:  Scale(9:05, 13:30)".into()
            }
            Self::NoClueRange => "the ends differ only in their numbers, and the lower comes first:  Product(Clue1..Clue9)".into(),
            Self::CluesInFunction => "name the product first, as in  Clues = Product(Clue1..Clue9)  and use that name".into(),
            Self::MissingClue(_) => "define it first, or write one Product for the clues before it and one for those after".into(),
            Self::NumberOperand { delta, number } => {
                let (delta, number) = (excerpt(delta), excerpt(number));
                format!("for the value write  {delta} {{{number}}}  and to multiply write  {delta} * {number}")
            }
            Self::LeadingEquals => {
                "to check a chain line by line, type  :verify A  with no = on that line, and end with an empty one".into()
            }
            Self::NoOperands => "write  δ a b  or  δ a {1, 2}".into(),
            Self::Unexpected(token) if token == "=" => {
                "only a name or a function can be defined. To compare, write  A == B  and to check a derivation,  :verify A = B".into()
            }
            Self::Unexpected(token) if token == ":" => {
                "a colon ends a range, as in  Sum(i in 1..n: i).  A function is  F(n) = …  and a command starts its own line".into()
            }
            Self::Unexpected(token) if token == "!" => "write  Not(A)  or  a != b.  A factorial is  n!".into(),
            Self::Unexpected(token) if token == "," => {
                "commas go in a set or between a function's arguments. Is a function's name misspelt or redefined?".into()
            }
            Self::Unexpected(token) if token == "\\" => "for δ type  d  and for σ1 type  s1".into(),
            Self::Unexpected(token) if token == "*" => "a factor is missing before it. For a power, write  k^2".into(),
            Self::Unexpected(token) if token.starts_with(':') => "a command starts its own line".into(),
            Self::Unexpected(_) => "something is missing before it, such as a comma or a factor".into(),
            Self::CutShort(token) if token == "=" => "add what should follow it. To compare, write  A == B".into(),
            Self::CutShort(_) => "add what should follow it".into(),
            Self::TowerTooHigh(_) | Self::EmptyName | Self::Repeated(_) | Self::Math(_) => return None,
        })
    }
}

pub(super) fn closer(opener: char) -> char {
    match opener {
        '{' => '}',
        '[' => ']',
        _ => ')',
    }
}

impl SyntaxError {
    pub fn diagnostic(&self, source: &Source) -> Diagnostic {
        let labels = match &*self.fault {
            SyntaxErrorKind::Mismatched { opener, opened, .. } => vec![
                source.label(self.span, format!("expected `{}`", closer(*opener))),
                source.label(*opened, "opens here"),
            ],
            SyntaxErrorKind::Unclosed { .. } | SyntaxErrorKind::Unterminated(..) => {
                vec![source.label(self.span, "opens here")]
            }
            _ => vec![source.label(self.span, "")],
        };
        Diagnostic { labels, hint: self.fault.hint(), ..Diagnostic::new(&self.fault) }
    }
}
