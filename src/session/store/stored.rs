//! The stored types of names and expressions.
//!
//! bincode writes fields and variants by position. So a released type only ever gains variants at its end,
//! and every earlier version is then read with the same types. Functions are stored by name.
//! Trees are stored flat, children before their parent, so that reading them never recurses.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// An integer is in two's complement, lowest byte first.
pub type Integer = Vec<u8>;

/// Definitions and attachments are each numbered from 0 through the whole file.
pub type Index = u32;

/// A head has all of a statement that opening needs.
#[derive(Serialize, Deserialize)]
pub struct Head<'a> {
    #[serde(borrow)]
    pub input: Text<'a>,
    pub role: Role,
    pub inherited: u32,
    /// These are the format version and the package version of the ekd that ran it.
    pub release: (u32, [u16; 3]),
    /// These are the length and checksum of each attachment that follows this head.
    pub attachments: Vec<(u64, u32)>,
    /// No earlier head holds these definitions.
    pub definitions: Vec<Definition<'a>>,
    pub effect: Option<Effect<'a>>,
    pub caption: Option<Text<'a>>,
    /// This attachment has the new meaning of `_`.
    pub result: Option<Index>,
    /// This attachment has what it showed.
    pub outcomes: Option<Index>,
    /// These attachments have the files that it read.
    pub files: Vec<(Text<'a>, Index)>,
}

#[derive(Serialize, Deserialize)]
pub enum Role {
    Statement,
    Run,
    Load,
    /// The head is no statement. It says what to do with this many frames that follow, which count only all together.
    Amendment(Amendment, u64),
}

/// A place counts statements from 0.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub enum Amendment {
    Edit { start: u64 },
    Undo,
    Redo,
    Other { start: u64, end: u64, changes: i64, is_undone: bool },
}

#[derive(Serialize, Deserialize)]
pub enum Effect<'a> {
    Change {
        #[serde(borrow)]
        names: Names<'a>,
        declaration: Option<Declaration<'a>>,
    },
    Undo,
    Redo,
    /// The hint was for the puzzle with this checksum.
    Hint(u32),
    /// The statement set an exercise, which has this source and place.
    Exercise(u32, u32),
    /// This is the change of a `:load` that brings exercises.
    Lesson {
        names: Names<'a>,
        declaration: Option<Declaration<'a>>,
        settings: Vec<Setting<'a>>,
    },
}

/// Each name comes with its definition, or none.
pub type Names<'a> = Vec<(Text<'a>, Option<Index>)>;

/// These are the values, and their names.
pub type Declaration<'a> = (Domain<'a>, Vec<Text<'a>>);

#[derive(Serialize, Deserialize)]
pub struct Setting<'a> {
    #[serde(borrow)]
    pub statement: Text<'a>,
    pub origin: (u32, u32),
    pub names: Names<'a>,
    pub is_whole: bool,
    pub declaration: Declaration<'a>,
}

#[derive(Serialize, Deserialize)]
pub enum Domain<'a> {
    Symbolic,
    UpTo(Integer),
    Scale(#[serde(borrow)] Set<'a>),
}

#[derive(Serialize, Deserialize)]
pub struct Set<'a> {
    pub ranges: Vec<(i64, i64)>,
    #[serde(borrow)]
    pub symbols: Vec<Text<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct Definition<'a> {
    #[serde(borrow)]
    pub name: Text<'a>,
    pub body: Vec<Form<'a>>,
    pub earlier: Option<Index>,
    pub source: Text<'a>,
    pub description: Option<Text<'a>>,
    pub serial: u64,
}

/// A form is a part of a definition's body. A number says how many parts before it are its children.
#[derive(Serialize, Deserialize)]
pub enum Form<'a> {
    Int(Integer),
    K,
    Sigma(u64),
    Name(#[serde(borrow)] Text<'a>),
    Text(Text<'a>),
    /// It says for each term whether it is subtracted.
    Sum(Vec<bool>),
    Product(u32),
    Power,
    Delta(u32),
    Braces(u32),
    Range,
    /// It has the operators, one of `&|\` each, between one more set than that.
    Sets(Vec<char>),
    /// It goes by the function's name.
    Function(Text<'a>, u32),
    /// It goes by its attachment.
    Computed(Index),
    Local(Text<'a>),
    /// Its children are a name, and then this many indices.
    Indexed(u32),
    Quotient,
    Factorial,
    /// It has the notation of each comparison, between one more side than that.
    Comparison(Vec<Text<'a>>),
    /// It has the names of each qualifier, and how many parts of the body follow those.
    Binder(Vec<Vec<Text<'a>>>, u32),
    Variable(Var<'a>),
    /// It calls a function that the user defined.
    Call(Text<'a>, u32),
    /// Such a function is read again from its definition, with the names that were defined then, each with its
    /// role. The attachment is what `_` in it stands for.
    Lambda(Text<'a>, Vec<(Text<'a>, WordRole)>, Option<Index>),
    List(u32),
    /// Its children are a factor, and a bracket that touches it.
    Touching,
    /// It has the digits, and how many of them follow the point.
    Decimal(Integer, u32),
    /// It has the minutes, and whether the hour has a 0 in front.
    Time(u16, bool),
}

#[derive(Serialize, Deserialize)]
pub enum WordRole {
    Factor,
    Function,
    Scale,
    Polynomial,
}

/// This is the start of a kept value. The [`Part`]s of each expression follow, and after each those of its clues.
///
/// From version 3 on, the presentation lists the value's items, and the other two fields are empty.
#[derive(Serialize, Deserialize)]
pub struct Computed<'a> {
    #[serde(borrow)]
    pub vars: Vec<Var<'a>>,
    pub presentation: Presentation<'a>,
    pub clues: Option<Vec<Clue<'a>>>,
}

#[derive(Serialize, Deserialize)]
pub enum Presentation<'a> {
    Plain,
    Bare,
    Factored,
    ValidFrom(i64),
    Graph,
    Items(#[serde(borrow)] Vec<Item<'a>>),
}

/// An item is a value, or a member of a list. A list stands after its items.
#[derive(Serialize, Deserialize)]
pub enum Item<'a> {
    Expression {
        #[serde(borrow)]
        unwritten: Vec<Var<'a>>,
        valid_from: Option<i64>,
        has_graph: bool,
        style: Style,
        /// Each clue comes with whether a graph went into it.
        clues: Option<Vec<(Clue<'a>, bool)>>,
    },
    Number(i64),
    /// The vertices are in order, and an edge gives the places of its ends among them.
    Graph {
        vertices: Vec<Var<'a>>,
        edges: Vec<[u32; 2]>,
    },
    Variable(Var<'a>),
    Undefined(Text<'a>),
    Set(Set<'a>),
    Text(Text<'a>),
    List {
        length: u32,
        is_curly: bool,
    },
    /// It stands after its numerator and its denominator.
    Quotient {
        is_factored: bool,
        decimal_places: Option<u32>,
    },
    /// `a + b √m` stands after the two parts of a, the two parts of b, and m.
    Surd,
    /// They stand after their graph.
    Places(Vec<(Var<'a>, [i32; 2])>),
}

#[derive(Serialize, Deserialize)]
pub enum Style {
    Result,
    Graph,
    Bare,
    Factored,
}

#[derive(Serialize, Deserialize)]
pub struct Clue<'a> {
    #[serde(borrow)]
    pub name: Option<Text<'a>>,
    pub description: Option<Text<'a>>,
}

#[derive(Serialize, Deserialize)]
pub enum Var<'a> {
    Sigma(u64),
    Named(#[serde(borrow)] Text<'a>),
    Indexed(Text<'a>, Vec<i64>),
}

#[derive(Serialize, Deserialize)]
pub enum Operand<'a> {
    Var(#[serde(borrow)] Var<'a>),
    Value(i64),
}

/// This is a part of a computed expression.
#[derive(Serialize, Deserialize)]
pub enum Part<'a> {
    /// The coefficients stand lowest degree first.
    Poly(Vec<Integer>),
    /// It has the variables, then no set, or a set and any more with their operators.
    Delta(#[serde(borrow)] Vec<Var<'a>>, Option<Set<'a>>, Vec<(char, Set<'a>)>),
    Sum(Vec<bool>),
    Product(u32),
    Power(Integer),
    Logic(Text<'a>, u32),
    /// It is `Distinct` or a relation, by name, with its distance or else 0.
    Relation(Text<'a>, Vec<Operand<'a>>, i64),
    /// It is the same as an earlier part of this result. Parts of this kind are not counted.
    Again(u32),
    /// It is a comparison of two parts, by its notation.
    Compare(Text<'a>),
    Value(Var<'a>),
    Abs,
    Mod(Integer),
    /// It is a polynomial with symbols. Each term has its coefficient, and each symbol's name and exponent.
    Terms(Vec<(Integer, Vec<(Text<'a>, u32)>)>),
    /// This is `Price(x)`: the scale's name, its numbers, its kind, and x.
    Reading(Text<'a>, Vec<i64>, ScaleKind<'a>, Operand<'a>),
}

#[derive(Serialize, Deserialize)]
pub enum ScaleKind<'a> {
    Whole,
    Decimals(Vec<u32>),
    Times { is_padded: bool },
    Names(#[serde(borrow)] Vec<Var<'a>>),
}

impl<'a> Text<'a> {
    pub fn of(text: &'a str) -> Self {
        Self(text.into())
    }

    pub fn all(texts: &'a [impl AsRef<str>]) -> Vec<Self> {
        texts.iter().map(|text| Self::of(text.as_ref())).collect()
    }

    pub fn owned<T: for<'t> From<&'t str>>(self) -> T {
        self.0.as_ref().into()
    }

    pub fn all_owned<T: for<'t> From<&'t str>>(texts: Vec<Self>) -> Vec<T> {
        texts.into_iter().map(Self::owned).collect()
    }
}
