//! Statements that parse, but would run to a value that was not meant. Each is refused, with a way to say each meaning.

#[derive(Debug, thiserror::Error)]
pub enum Misreading {
    #[error("this has only the variable `{0}`, so it is always 1")]
    LoneDistinct(String),
    #[error("`k` is both a variable and the number of values here")]
    KBothWays,
    #[error("this `k` could be the variable, or the number of values")]
    KLast,
    #[error("beside `j`, this `k` could be a variable, or the number of values")]
    KBesideJ,
    #[error("this relates values and no variable, so it always holds or never does")]
    OnlyValues,
    #[error("this is an equation about `{0}`, or else a function of your own that ignores its argument")]
    FunctionForEquation(String),
    #[error("`{0}` is a polynomial, so this could be its value or a product")]
    CallOrProduct(String),
    #[error("`{0}` is no function and no scale, so it gives no number for what is in the brackets")]
    NotAScale(String),
    #[error("`{0}` is a category and no scale, so it takes no index")]
    IndexedCategory(String),
    #[error("`{item}` is whoever has it here, which cannot be compared with a place on `{scale}`")]
    BesideNames { scale: String, item: String },
    #[error("`{0}` is a scale of times, and this number could be hours or minutes")]
    NumberForTime(String),
    #[error("this number could be a place on `{0}`, or one in the calendar")]
    NumberForDate(String),
    #[error("`{0}` is a scale of names, whose places cannot be compared with another scale")]
    NamesBesideScale(String),
    #[error("`{0}` skips part of the calendar, so a gap could count its items or those of the calendar")]
    GapInCalendar(String),
    #[error("this could be a range of variables, or a difference")]
    RangeOrDifference,
    #[error("`{item}` is in two categories, where it would be one variable")]
    SharedItem { item: String },
    #[error("the scale `{name}` has {length} items, which is not one for each value")]
    ScaleOfOtherLength { name: String, length: usize },
    #[error("`{plain}` and `{indexed}` would be two different variables")]
    Twins { plain: String, indexed: String },
    #[error("`{0}` would be a variable of its own, which has nothing to do with its letters")]
    Word(String),
    #[error("this polynomial holds only from k = {0}, the largest value named")]
    BelowValidity(i64),
    #[error("this is not a graph: `+`, `-` and `×` do not combine graphs")]
    GraphArithmetic,
}

impl Misreading {
    pub fn hint(&self) -> String {
        match self {
            Self::LoneDistinct(name) => {
                format!("put commas between variables, as in  Distinct(a, b, c).  For the one variable, write  δ({name})")
            }
            Self::KBothWays => "choose another letter for the variable, or write it in back quotes, as  `k`".into(),
            Self::KLast => {
                "for the variable write  SumOver(E, {k})  and for the number, list the variables first:  SumOver(E, {i, j, k}, k)"
                    .into()
            }
            Self::KBesideJ => "for two variables write  j + `k`  and for the number of values,  `j` + k".into(),
            Self::OnlyValues => {
                "a clue is about a variable, as in  Before(Cat, Ben).  To put people in order, give them a scale, as in  Age(Ada) < Age(Ben)"
                    .into()
            }
            Self::FunctionForEquation(_) => {
                "to compare, write  A == B  or  :verify A = B.  For a function, choose another name".into()
            }
            Self::CallOrProduct(name) => {
                format!("for its value write  At({name}, …)  and to multiply,  {name} * (…)")
            }
            Self::NotAScale(name) => {
                format!("for items in order, define it as  {name} = Scale(…).  To multiply, write  {name} * (…)")
            }
            Self::BesideNames { scale, item } => format!("for the place that goes with it, write  {scale}({item})"),
            Self::NumberForTime(_) => "write a time with a colon, as in  9:30  and a gap in minutes, as in  + 30".into(),
            Self::NumberForDate(_) => "write the name of the month or the day, as the scale has it".into(),
            Self::GapInCalendar(_) | Self::NamesBesideScale(_) => {
                "give the scale the numbers that you mean, as in  Scale(3, 4, 6, 7)".into()
            }
            Self::RangeOrDifference => "for the range write  x[1]..x[5]  and for the difference,  -x[5] + x[1]".into(),
            Self::IndexedCategory(_) => "to say who has an item, write  Cat == Ada".into(),
            Self::SharedItem { .. } => {
                "give each its own name, as in  RedHair  and  RedPaint.  For rules that do share a variable, write  Distinct(…)"
                    .into()
            }
            Self::ScaleOfOtherLength { length, .. } => format!("write  Values {length}"),
            Self::Twins { indexed, .. } => format!("write them all one way, such as  {indexed}  or rename one"),
            Self::Word(_) => "for digits write  10 a + b  and for a product  a b.  Otherwise rename it".into(),
            Self::BelowValidity(_) => "to count with fewer values, give their number, as in  SumOver(E, 2)".into(),
            Self::GraphArithmetic => {
                "write  Union(G, H)  Join(G, H)  Box(G, H)  or  Delete(G, a, b).  To add up any expression, write  SumOver(E, k)"
                    .into()
            }
        }
    }
}
