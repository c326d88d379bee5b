//! Text that people write with more than one meaning. Each is refused, with a way to say each meaning.

use crate::notation::back_quoted;

#[derive(Debug, thiserror::Error)]
pub enum Ambiguity {
    #[error("this δ has the one variable `{name}` and no set")]
    LoneOperand { name: String, indices: Option<Vec<String>> },
    #[error("this `d` could be a variable, or a δ with one variable and no set")]
    LoneAfterD(String),
    /// The text is that of the two deltas.
    #[error("this `d` could be a variable, or start another δ")]
    InnerD(String),
    #[error("a subscript of δ is two or more variables, and nothing follows it")]
    Subscript,
    #[error("`{0}` is no operator in ekd")]
    OperatorWord(String),
    #[error("`{0}` is a polynomial, so this could be its value or a product")]
    CallOrProduct(String),
    #[error("your `{0}` hides the function of that name, so this could be a call or a product")]
    HiddenFunction(&'static str),
    #[error("this factor could multiply or divide")]
    BesideDivisor,
    #[error("`//` starts a comment, and does not divide")]
    FloorDivision,
    #[error("`{first},{second}` could be one number or two")]
    Thousands { first: String, second: String },
    /// The text is that of the whole equation, or of an example where that is long.
    #[error("only a name or a function can be defined, and this is an equation")]
    Equation(String),
    #[error("this line could go on with the definition above, or stand by itself")]
    LeadingMinus,
    #[error("`({remark})` could be a remark on `{name}`, or the parameter of a function")]
    Remark { name: String, remark: String, number: String },
}

impl Ambiguity {
    pub fn hint(&self) -> String {
        match self {
            Self::LoneOperand { name, indices: Some(indices) } => {
                format!(
                    "for several variables write  δ {}  and for one, which gives 1,  δ({name})",
                    indices.join(" ")
                )
            }
            Self::LoneOperand { name, indices: None } => {
                format!(
                    "add another variable, or a set as in  δ {name} {{1}}.  For the δ that is always 1, write  δ({name})"
                )
            }
            Self::LoneAfterD(name) => format!(
                "for a variable d write  d * {name}  or, among others,  δ a b d {name}.  For a δ, write  δ {name} {{1}}"
            ),
            Self::InnerD(two) => format!("for two deltas write  {two}  and for one, list each variable once"),
            Self::Subscript => "write  δ_ij  or  δ_{Cat, Dog}  or, with a set,  δ i j {1}".into(),
            Self::OperatorWord(word) => {
                format!("write  {}  or, for a variable of that name,  {}", operator(word), back_quoted(word))
            }
            Self::CallOrProduct(name) => {
                format!("for its value write  At({name}, …)  and to multiply,  {name} * (…)")
            }
            Self::HiddenFunction(name) => {
                format!("for the function write  {}(…)  and to multiply,  {name} * (…)", name.to_uppercase())
            }
            Self::BesideDivisor => "to divide by it write  A / (B C)  and to multiply,  A / B * C".into(),
            Self::FloorDivision => {
                "to divide and round down, write  Floor(a / n).  For a comment, put two spaces before the //"
                    .into()
            }
            Self::Thousands { first, second } => {
                format!("for one number write  {first}{second}  and for two,  {first}, {second}")
            }
            Self::Equation(equation) => {
                format!("to compare, write  A == B  and to check it,  :verify {equation}")
            }
            Self::Remark { name, remark, number } => format!(
                "for a value write  {name} = {number}  on a line of its own, or name them all in order:  Values {name}, ….  \
                 For a function, write  {name}({remark}) = {number}"
            ),
            Self::LeadingMinus => "to go on, indent this line. Otherwise put an empty line before it".into(),
        }
    }
}

/// How ekd says what an operator word does.
fn operator(word: &str) -> &'static str {
    match word.to_ascii_lowercase().as_str() {
        "and" => "And(A, B)",
        "or" => "Or(A, B)",
        "xor" => "Xor(A, B)",
        "nand" => "Not(And(A, B))",
        "nor" => "Not(Or(A, B))",
        "not" => "Not(A)",
        "iff" => "Iff(A, B)",
        "is" | "equals" => "a == b",
        "mod" => "Mod(a, n)",
        "abs" => "Abs(a)",
        "div" | "over" => "a / b",
        "plus" => "a + b",
        "minus" => "a - b",
        "times" => "a * b",
        "choose" => "Binomial(n, r)",
        "else" => "If(c, A, B)",
        _ => "Implies(A, B)",
    }
}
