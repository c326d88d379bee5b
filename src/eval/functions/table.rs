use super::{Function, Kind, MANY, algebra};
use crate::algebra::Connective;
use crate::eval::names::Symbolic;
use crate::eval::solutions::HowMany;

pub static FUNCTIONS: &[Function] = &[
Function { name: "Distinct", usage: "Distinct(a, b, …)", about: "1 where all differ: the product of 1 - δ over every pair.", example: "Expand(Distinct(a, b, c))", arity: 1..=MANY, kind: Kind::Symbolic(Symbolic::Distinct) },
Function { name: "Not", usage: "Not(A)", about: "1 where A is 0, and 0 elsewhere.", example: "Expand(Not(δ a b))", arity: 1..=1, kind: Kind::Symbolic(Symbolic::Logic(Connective::Not)) },
Function { name: "And", usage: "And(A, …)", about: "1 where none is 0. It makes several factors one clue.", example: "Count(And(δ a b, δ b {1}), 3)", arity: 1..=MANY, kind: Kind::Symbolic(Symbolic::Logic(Connective::And)) },
Function { name: "Or", usage: "Or(A, …)", about: "1 where at least one is not 0. Unlike +, it counts an overlap once.", example: "Expand(Or(δ a {1}, δ b {2}))", arity: 1..=MANY, kind: Kind::Symbolic(Symbolic::Logic(Connective::Or)) },
Function { name: "Xor", usage: "Xor(A, B)", about: "1 where just one of the two is not 0.", example: "Expand(Xor(δ a b, δ a c))", arity: 2..=2, kind: Kind::Symbolic(Symbolic::Logic(Connective::Xor)) },
Function { name: "Implies", usage: "Implies(A, B)", about: "1 unless A holds and B does not.", example: "Count(Implies(δ a {1}, δ b {2}), 3)", arity: 2..=2, kind: Kind::Symbolic(Symbolic::Logic(Connective::Implies)) },
Function { name: "ExactlyOne", usage: "ExactlyOne(A, …)", about: "1 where exactly one is not 0.", example: "Count(ExactlyOne(δ a {1}, δ b {1}, δ c {1}), 3)", arity: 1..=MANY, kind: Kind::Symbolic(Symbolic::Logic(Connective::ExactlyOne)) },
Function { name: "Before", usage: "Before(a, b)", about: "1 where a < b.", example: "Values 3\nExpand(Before(a, b))", arity: 2..=2, kind: Kind::Symbolic(Symbolic::Before) },
Function { name: "NextTo", usage: "NextTo(a, b)", about: "1 where a and b are one apart.", example: "Values 3\nExpand(NextTo(Fox, Horse))", arity: 2..=2, kind: Kind::Symbolic(Symbolic::NextTo) },
Function { name: "Offset", usage: "Offset(a, b, n)", about: "1 where b = a + n, in the units of the scale.", example: "Values 1990, 1994, 1998\n:solutions Offset(Ada, Ben, 4)", arity: 3..=3, kind: Kind::Symbolic(Symbolic::Offset) },
Function { name: "Apart", usage: "Apart(a, b, n)", about: "1 where a and b are n apart, either way round.", example: "Count(Apart(a, b, 2), 5)", arity: 3..=3, kind: Kind::Symbolic(Symbolic::Apart) },
Function { name: "Between", usage: "Between(a, b, c)", about: "1 where b lies strictly between a and c, either way round.", example: "Iterate(Between(a, b, c), 3)", arity: 3..=3, kind: Kind::Symbolic(Symbolic::Between) },
Function { name: "Either", usage: "Either(a, x, y)", about: "1 where x and y differ and a is one of them.", example: "Expand(Either(Cat, Tea, Milk))", arity: 3..=3, kind: Kind::Symbolic(Symbolic::Either) },
Function { name: "Pairs", usage: "Pairs(a, b, x, y)", about: "1 where a and b differ, one is x and the other is y.", example: "Count(Pairs(Cat, Dog, Tea, Milk), 3)", arity: 4..=4, kind: Kind::Symbolic(Symbolic::Pairs) },
Function { name: "Without", usage: "Without(P, Clue, …)", about: "The product P less those clues or factors, over the same variables.", example: "First = δ a {1}\nP = First (1 - δ a b)\nCount(Without(P, First), 3)", arity: 1..=MANY, kind: Kind::Symbolic(Symbolic::Without) },
Function { name: "GetExpression", usage: "GetExpression(E)", about: "E as it is now, written with σ's and numbers. Later definitions do not change it.", example: "Ada = 1\nCat = s1\nGetExpression(δ Cat {Ada})", arity: 1..=1, kind: Kind::Computes(algebra::get_expression) },
Function { name: "Expand", usage: "Expand(E)", about: "E multiplied out, as a sum of products of EKDs with no shared variables.", example: "Expand((1 - δ a b) (1 - δ b c))", arity: 1..=1, kind: Kind::Computes(algebra::expand) },
Function { name: "Simplify", usage: "Simplify(E)", about: "E made shorter without multiplying it out.", example: "Simplify(δ a {1, 2, 3} (1 - δ a {3}))", arity: 1..=1, kind: Kind::Computes(algebra::simplify) },
Function { name: "Terms", usage: "Terms(E)", about: "The number of terms in the expansion of E.", example: "Terms(Distinct(σ1-σ5))", arity: 1..=1, kind: Kind::Computes(algebra::terms) },
Function { name: "Equal", usage: "Equal(A, B)", about: "1 if A and B are the same function: on the declared values, or else for every k.", example: "Equal(δ a {1, 2}, δ a {1} + δ a {2})", arity: 2..=2, kind: Kind::Computes(algebra::equal) },
Function { name: "SumOver", usage: "SumOver(E, vars, k)", about: "The sum of E over all values of vars. With no number for k, it is a polynomial in k.", example: "SumOver(Distinct(a, b, c))\nSumOver(Distinct(a, b, c), 4)\nSumOver((1 - δ a b) (1 - δ a c), a)", arity: 1..=MANY, kind: Kind::Computes(algebra::sum_over) },
Function { name: "Count", usage: "Count(E, vars, k)", about: "The number of solutions: the assignments where E is not 0.", example: "Count(δ a {1} + δ b {1}, 3)", arity: 1..=MANY, kind: Kind::Computes(algebra::count) },
Function { name: "Solve", usage: "Solve(E, vars, k)", about: "The first solution, shown as :solve shows it. As a value, it is the product of δ's that says so.", example: "Solve(Distinct(a, b, c) Before(c, a) δ b {1}, 3)", arity: 1..=MANY, kind: Kind::Solves(HowMany::First) },
Function { name: "Iterate", usage: "Iterate(E, vars, k)", about: "Every solution, in lexicographic order of vars, shown as it is found.", example: "Iterate(1 - δ a b, {a, b}, 3)", arity: 1..=MANY, kind: Kind::Solves(HowMany::UpTo(usize::MAX)) },
Function { name: "At", usage: "At(P, n)", about: "A polynomial in k at any integer.", example: "At(k (k - 1)^2, -1)", arity: 2..=2, kind: Kind::Computes(algebra::at) },
Function { name: "Factor", usage: "Factor(P)", about: "A polynomial in k with its content and every (k - n) pulled out.", example: "Factor(2 k^3 - 2 k)", arity: 1..=1, kind: Kind::Computes(algebra::factor) },
];
