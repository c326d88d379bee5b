//! The names of the rules, and what a step says besides.

use crate::algebra::Var;

macro_rules! rules {
    ($($rule:ident $name:literal $about:literal $example:literal)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Rule { $($rule),* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name),* }
            }

            /// One sentence.
            pub fn about(self) -> &'static str {
                match self { $(Self::$rule => $about),* }
            }

            /// A line of input in whose derivation the rule appears.
            pub fn example(self) -> &'static str {
                match self { $(Self::$rule => $example),* }
            }
        }
    };
}

rules! {
    Distribute "distribute"
        "Each term in a bracket is multiplied by what stands next to the bracket."
        ":trace δ a b (1 - δ c e)"
    Merge "merge"
        "Two EKDs that share a variable become one, with their variables united and their sets intersected."
        ":trace δ a b δ b c"
    WorkOutSet "work out a set"
        "Sets joined by operators become the one set that they stand for."
        ":trace δ a {1, 2} δ a {2, 3}"
    EmptySet "empty set"
        "An EKD with the empty set is 0, because no value is in that set."
        ":trace δ a {1} δ a {2}"
    SameSingleValue "same single value"
        "Variables that must take the same single value are equal, so their EKDs become one."
        ":trace δ a {1} δ b {1}"
    LoneVariable "lone variable"
        "An EKD with one variable and no set is 1, because a variable equals itself."
        ":trace δ a a (1 - δ a b)"
    Zero "zero"
        "A term of 0 adds nothing, and a factor of 0 makes its product 0."
        ":trace δ a {1} (1 - δ a {2})"
    One "one"
        "A factor of 1 changes nothing."
        ":trace δ a a (1 - δ a b)"
    LikeTerms "like terms"
        "Terms with the same EKDs become one, with their coefficients added."
        ":trace δ a b + δ b a"
    Arithmetic "arithmetic"
        "Numbers and polynomials in k are multiplied together."
        ":trace SumOver((1 - δ a b) (1 - δ b c)), method = contract"
    RemoveBrackets "remove brackets"
        "A bracket after a minus sign opens, and each term in it changes its sign."
        ":trace δ a b - (δ b c - δ a c)"
    Power "power"
        "A power is its base times the next lower power, and a power of 0 is 1."
        ":trace (1 + δ a b)^2"
    RepeatedFactor "repeated factor"
        "A factor that is always 0 or 1 counts once, however often it occurs."
        ":trace (1 - δ a b)^2"
    Unfold "unfold"
        "A function gives way to its definition."
        ":trace Distinct(a, b, c)"
    PutInOrder "put in order"
        "Variables, factors and terms take their usual order, which puts terms with fewer conditions first."
        ":trace δ b c + δ a b"
    MultiplyOut "multiply out"
        "The result so far is multiplied by the next factor, and tidied."
        ":expand Distinct(a, b, c)"
    ValueOfK "value of k"
        "In a sum over a known number of values, k is that number."
        ":trace SumOver(k δ a b, 3)"
    SplitSum "split the sum"
        "A sum over several terms is the total of the sums over each."
        ":trace SumOver(1 - δ a b)"
    SumOut "sum out a variable"
        "A summed variable leaves an EKD that it shares, counts the set of its own EKD, and gives k if it has none."
        ":trace SumOver(δ a b {1, 2})"
    DeleteAndContract "delete and contract"
        "The cases where two variables differ are all cases, less those where the two are one variable."
        ":trace SumOver(Distinct(a, b, c)), method = contract"
    CountChoices "count choices"
        "A summed variable has k choices if nothing restricts it, and k - 1 if it only has to differ from one other."
        ":trace SumOver((1 - δ a b) (1 - δ b c)), method = contract"
    IncludeAndExclude "include and exclude"
        "A product of factors 1 - δ is the sum over all subsets of those δ's, with a minus sign for odd sizes."
        ":trace SumOver(Distinct(a, b, c)), method = subsets"
    AddUpSubsets "add up subsets"
        "The sums for all subsets of one size are carried out and added."
        ":trace SumOver(Distinct(a, b, c)), method = subsets"
    JoinSets "join sets"
        "Cases that differ only in the values of one EKD become one case, with the sets united."
        ":trace Simplify(δ a {1} + δ a {2})"
    SubtractSets "subtract sets"
        "Values that are ruled out leave the set of values that are allowed."
        ":trace Simplify(δ a {1, 2, 3} (1 - δ a {3}))"
    Absorb "absorb"
        "A condition that the other factors already guarantee is 1."
        ":trace Simplify(δ a {1} δ b {2} (1 - δ a b))"
    Contradiction "contradiction"
        "A condition that the other factors rule out is 0."
        ":trace Simplify(δ a b δ b c (1 - δ a c))"
    DeclaredValues "use the declared values"
        "A variable takes one of the declared values, so ruling some out leaves the rest."
        "Values 3; :trace Simplify(1 - δ a {1})"
    ComplementPair "complement pair"
        "Equal multiples of A and of 1 - A add up to their coefficient."
        ":trace Simplify(2 δ a b + 2 (1 - δ a b))"
    CommonFactor "common factor"
        "What several terms share is written once, before a bracket."
        ":trace Simplify(δ a b δ c {1} + δ a b δ c {2})"
    KnownValue "known value"
        "A variable that has only one possible value gives way to that value."
        ":trace Simplify(δ a {1} (1 - δ a b))"
    KnownTruth "known truth"
        "An argument that is known to be true or false leaves its logic function, or settles it."
        ":trace Simplify(δ a {1} Or(δ a {2}, δ b c))"
}

/// What a step says after the name of its rule.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Detail {
    None,
    Shared(Var),
    SummedOut(Var),
    /// The first variable takes the place of the second.
    Contracted(Var, Var),
    Factor {
        number: usize,
        of: usize,
    },
    Function(&'static str),
    SubsetSize(usize),
}

impl Detail {
    pub fn text(&self, variable: &dyn Fn(&Var) -> String) -> Option<String> {
        Some(match self {
            Self::None => return None,
            Self::Shared(var) => format!("both have {}", variable(var)),
            Self::SummedOut(var) => variable(var),
            Self::Contracted(kept, gone) => format!("{} becomes {}", variable(gone), variable(kept)),
            Self::Factor { number, of } => format!("factor {number} of {of}"),
            Self::Function(name) => (*name).to_owned(),
            Self::SubsetSize(size) => format!("size {size}"),
        })
    }
}
