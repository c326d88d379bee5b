use super::table;
use crate::lang::{Chapter, ErrorKind, Function, FunctionKind, MANY, Symbolic};

pub const CHAPTER: Chapter = Chapter { title: "Ranges and arithmetic", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "Sum",
        usage: "Sum(i in 1..n, …: E)",
        about: "The sum of E over the ranges. A condition may stand among them.",
        example: "Sum(i in 1..4, j in 1..4, i < j: i j)",
        arity: 1..=MANY,
        wording: None,
        kind: FunctionKind::Symbolic(Symbolic::Sum),
    },
    Function {
        name: "Product",
        usage: "Product(i in 1..n, …: E)",
        about: "The product of E over the ranges. A condition may stand among them.",
        example: "Product(i in 1..3: 1 - δ x[i] {i})",
        arity: 1..=MANY,
        wording: None,
        kind: FunctionKind::Symbolic(Symbolic::Product),
    },
    Function {
        name: "Table",
        usage: "Table(i in 1..n, …: A, B, …)",
        about: "A row for each value of the names, with a column for each expression. Rows are shown as they come.",
        example: "Table(n in 3..6: Chromatic(Cycle(n)), Count(Cycle(n), 3))",
        arity: 1..=MANY,
        wording: None,
        kind: FunctionKind::Shows {
            alone: table::show,
            within: |_, _, span| {
                let (problem, usage) =
                    ("a table is shown, and has no value", "Table(i in 1..5: i^2)  as a statement by itself");
                Err(ErrorKind::Usage { problem, usage }.at(span))
            },
        },
    },
    Function {
        name: "If",
        usage: "If(c, A, B)",
        about: "A where the number c is not 0, and else B. Only that side is worked out.",
        example: "F(n) = If(n < 2, n, F(n - 1) + F(n - 2))\nF(10)",
        arity: 3..=3,
        wording: None,
        kind: FunctionKind::Symbolic(Symbolic::If),
    },
    Function {
        name: "Mod",
        usage: "Mod(a, n)",
        about: "The remainder of a by n, which is never negative. In a comparison, a may have variables.",
        example: "Mod(-1, 5)\nCount(Mod(a + b, 2) == 0, 3)",
        arity: 2..=2,
        wording: None,
        kind: FunctionKind::Symbolic(Symbolic::Mod),
    },
    Function {
        name: "Abs",
        usage: "Abs(a)",
        about: "The size of a number. In a comparison, a may have variables.",
        example: "Count(Abs(a - b) >= 2, 4)",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Symbolic(Symbolic::Abs),
    },
];
