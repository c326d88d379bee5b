//! The stored types of format version 1.
//!
//! bincode writes fields and variants by position, so nothing here may ever be changed or reordered.
//! Trees are stored flat, children before their parent, so that reading them never recurses.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Two's complement, lowest byte first.
pub type Integer = Vec<u8>;

/// Definitions and computed results are each numbered from 0 through the whole file.
pub type Index = u32;

#[derive(Serialize, Deserialize)]
pub struct Frame<'a> {
    #[serde(borrow)]
    pub input: Text<'a>,
    pub role: Role,
    pub inherited: u32,
    /// Those that no earlier frame holds.
    pub computed: Vec<Computed<'a>>,
    pub definitions: Vec<Definition<'a>>,
    pub effect: Option<Effect<'a>>,
    /// The new meaning of `_`, if it has one.
    pub result: Option<Index>,
    pub caption: Option<Text<'a>>,
    pub outcomes: Vec<Outcome<'a>>,
    pub files: Vec<(Text<'a>, Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
pub enum Role {
    Statement,
    Run,
    Load,
}

#[derive(Serialize, Deserialize)]
pub enum Effect<'a> {
    Change {
        #[serde(borrow)]
        names: Vec<(Text<'a>, Option<Index>)>,
        declaration: Option<(Domain<'a>, Vec<Text<'a>>)>,
    },
    Undo,
    Redo,
    /// For the puzzle with this checksum.
    Hint(u32),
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

/// A part of a definition's body. A number says how many parts before it are its children.
#[derive(Serialize, Deserialize)]
pub enum Form<'a> {
    Int(Integer),
    K,
    Sigma(u64),
    Name(#[serde(borrow)] Text<'a>),
    Text(Text<'a>),
    /// For each term, whether it is subtracted.
    Sum(Vec<bool>),
    Product(u32),
    Power,
    Delta(u32),
    Braces(u32),
    Range,
    /// The operators, one of `&|\` each, between one more set than that.
    Sets(Vec<char>),
    /// By the function's name.
    Function(Text<'a>, u32),
    Computed(Index),
}

#[derive(Serialize, Deserialize)]
pub struct Computed<'a> {
    #[serde(borrow)]
    pub expr: Vec<Part<'a>>,
    pub vars: Vec<Var<'a>>,
    pub presentation: Presentation,
    pub clues: Option<Vec<Clue<'a>>>,
}

#[derive(Serialize, Deserialize)]
pub enum Presentation {
    Plain,
    Bare,
    Factored,
    ValidFrom(i64),
}

#[derive(Serialize, Deserialize)]
pub struct Clue<'a> {
    #[serde(borrow)]
    pub name: Option<Text<'a>>,
    pub description: Option<Text<'a>>,
    pub expr: Vec<Part<'a>>,
}

#[derive(Serialize, Deserialize)]
pub enum Var<'a> {
    Sigma(u64),
    Named(#[serde(borrow)] Text<'a>),
}

#[derive(Serialize, Deserialize)]
pub enum Operand<'a> {
    Var(#[serde(borrow)] Var<'a>),
    Value(i64),
}

/// A part of a computed expression.
#[derive(Serialize, Deserialize)]
pub enum Part<'a> {
    /// Lowest degree first.
    Poly(Vec<Integer>),
    /// The variables, then no set, or a set and any more with their operators.
    Delta(#[serde(borrow)] Vec<Var<'a>>, Option<Set<'a>>, Vec<(char, Set<'a>)>),
    Sum(Vec<bool>),
    Product(u32),
    Power(Integer),
    Logic(Text<'a>, u32),
    /// `Distinct` or a relation, by name, with its distance or else 0.
    Relation(Text<'a>, Vec<Operand<'a>>, i64),
}

#[derive(Serialize, Deserialize)]
pub struct Outcome<'a> {
    /// What `--json` prints for it, which a replay compares.
    #[serde(borrow)]
    pub json: Text<'a>,
    pub blocks: Vec<Block<'a>>,
}

#[derive(Serialize, Deserialize)]
pub enum Block<'a> {
    Heading(#[serde(borrow)] Text<'a>),
    Prose(Vec<Piece<'a>>),
    Line(Vec<Piece<'a>>),
    Math(Text<'a>),
    Equalities(Vec<Text<'a>>),
    Code(Text<'a>),
    Table {
        kind: TableKind,
        header: Vec<Text<'a>>,
        rows: Vec<Vec<Text<'a>>>,
    },
    Derivation {
        start: Text<'a>,
        steps: Vec<Step<'a>>,
        result: Text<'a>,
        complete: bool,
        remark: Option<Text<'a>>,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Piece<'a> {
    Text(#[serde(borrow)] Text<'a>),
    Math(Text<'a>),
    Code(Text<'a>),
}

#[derive(Serialize, Deserialize)]
pub enum TableKind {
    Ruled,
    List,
    Figures,
}

#[derive(Serialize, Deserialize)]
pub struct Step<'a> {
    pub number: u64,
    #[serde(borrow)]
    pub rule: Text<'a>,
    pub detail: Option<Text<'a>>,
    pub before: Option<Text<'a>>,
    pub marks: Vec<(u64, u64)>,
    pub expr: Text<'a>,
}
