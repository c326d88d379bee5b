use super::functions::{at_distance, distinct, logic, relation};
use super::without::without;
use crate::algebra::{Connective, Relation};
use crate::lang::{Chapter, Function, InProof, Kind, MANY, Signature, Takes};
use crate::syntax::Layout;

pub const CHAPTER: Chapter = Chapter { title: "Conditions", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "Distinct",
        usage: "Distinct(a, b, …)  Distinct(i in 1..n: x[i])",
        about: "1 where all differ: the product of 1 - δ over every pair. Arithmetic on variables may stand among them.",
        example: "Expand(Distinct(a, b, c))\nCount(Distinct(a, b + 1, c + 2), 3)",
        signature: Signature::items(Takes::Operands),
        kind: Kind::Symbolic,
        run: distinct,
        in_proof: InProof::Equalities,
        ..Function::USUAL
    },
    Function {
        name: "Not",
        usage: "Not(A)",
        about: "1 where A is 0, and 0 elsewhere.",
        example: "Expand(Not(δ a b))",
        signature: Signature::values(1),
        kind: Kind::Symbolic,
        run: |eval, call| logic(eval, call, Connective::Not),
        in_proof: InProof::Connective,
        ..Function::USUAL
    },
    Function {
        name: "And",
        usage: "And(A, …)  And(i in 1..n: A)",
        about: "1 where none is 0. It makes several factors one clue.",
        example: "Count(And(δ a b, δ b {1}), 3)",
        signature: Signature::items(Takes::Values),
        kind: Kind::Symbolic,
        run: |eval, call| logic(eval, call, Connective::And),
        in_proof: InProof::Conjunction,
        ..Function::USUAL
    },
    Function {
        name: "Or",
        usage: "Or(A, …)  Or(i in 1..n: A)",
        about: "1 where at least one is not 0. Unlike +, it counts an overlap once.",
        example: "Expand(Or(δ a {1}, δ b {2}))",
        signature: Signature::items(Takes::Values),
        kind: Kind::Symbolic,
        run: |eval, call| logic(eval, call, Connective::Or),
        in_proof: InProof::Connective,
        ..Function::USUAL
    },
    Function {
        name: "Xor",
        usage: "Xor(A, B)",
        about: "1 where just one of the two is not 0.",
        example: "Expand(Xor(δ a b, δ a c))",
        signature: Signature::values(2),
        kind: Kind::Symbolic,
        run: |eval, call| logic(eval, call, Connective::Xor),
        in_proof: InProof::Connective,
        ..Function::USUAL
    },
    Function {
        name: "Implies",
        usage: "Implies(A, B)",
        about: "1 unless A holds and B does not.",
        example: "Count(Implies(δ a {1}, δ b {2}), 3)",
        signature: Signature::values(2),
        kind: Kind::Symbolic,
        run: |eval, call| logic(eval, call, Connective::Implies),
        in_proof: InProof::Connective,
        ..Function::USUAL
    },
    Function {
        name: "Iff",
        usage: "Iff(A, B)",
        about: "1 where both hold or neither does.",
        example: "Count(Iff(δ a {1}, δ b {1}), 3)",
        signature: Signature::values(2),
        kind: Kind::Symbolic,
        run: |eval, call| logic(eval, call, Connective::Iff),
        in_proof: InProof::Connective,
        ..Function::USUAL
    },
    Function {
        name: "ExactlyOne",
        usage: "ExactlyOne(A, …)  ExactlyOne(i in 1..n: A)",
        about: "1 where exactly one is not 0.",
        example: "Count(ExactlyOne(δ a {1}, δ b {1}, δ c {1}), 3)",
        signature: Signature::items(Takes::Values),
        kind: Kind::Symbolic,
        run: |eval, call| logic(eval, call, Connective::ExactlyOne),
        in_proof: InProof::Connective,
        ..Function::USUAL
    },
    Function {
        usage: "Before(a, b)",
        about: "1 where a < b.",
        example: "Values 3\nExpand(Before(a, b))",
        run: |eval, call| relation(eval, call, Relation::Before, &call.arguments),
        in_proof: InProof::Relation,
        ..related(Relation::Before)
    },
    Function {
        usage: "NextTo(a, b)",
        about: "1 where a and b are one apart.",
        example: "Values 3\nExpand(NextTo(Fox, Horse))",
        run: |eval, call| relation(eval, call, Relation::NextTo, &call.arguments),
        in_proof: InProof::Relation,
        ..related(Relation::NextTo)
    },
    Function {
        usage: "Offset(a, b, n)",
        about: "1 where b = a + n, in the units of the scale.",
        example: "Values 1990, 1994, 1998\n:solutions Offset(Ada, Ben, 4)",
        run: |eval, call| at_distance(eval, call, Relation::Offset),
        in_proof: InProof::Relation,
        ..related(Relation::Offset(0))
    },
    Function {
        usage: "Apart(a, b, n)",
        about: "1 where a and b are n apart, either way round.",
        example: "Count(Apart(a, b, 2), 5)",
        run: |eval, call| at_distance(eval, call, Relation::Apart),
        in_proof: InProof::Relation,
        ..related(Relation::Apart(0))
    },
    Function {
        usage: "Between(a, b, c)",
        about: "1 where b lies strictly between a and c, either way round.",
        example: "Iterate(Between(a, b, c), 3)",
        run: |eval, call| relation(eval, call, Relation::Between, &call.arguments),
        in_proof: InProof::Relation,
        ..related(Relation::Between)
    },
    Function {
        usage: "Either(a, x, y)",
        about: "1 where x and y differ and a is one of them.",
        example: "Expand(Either(Cat, Tea, Milk))",
        run: |eval, call| relation(eval, call, Relation::Either, &call.arguments),
        in_proof: InProof::Equalities,
        ..related(Relation::Either)
    },
    Function {
        usage: "Pairs(a, b, x, y)",
        about: "1 where a and b differ, one is x and the other is y.",
        example: "Count(Pairs(Cat, Dog, Tea, Milk), 3)",
        run: |eval, call| relation(eval, call, Relation::Pairs, &call.arguments),
        in_proof: InProof::Equalities,
        ..related(Relation::Pairs)
    },
    Function {
        name: "Without",
        usage: "Without(P, Clue, …)",
        about: "The product P less those clues or factors, over the same variables.",
        example: "First = δ a {1}\nP = First (1 - δ a b)\nCount(Without(P, First), 3)",
        signature: Signature::of(Takes::Values, 1..=MANY),
        kind: Kind::Symbolic,
        run: without,
        ..Function::USUAL
    },
    Function {
        name: "Free",
        usage: "Free(b)",
        about: "The name b as if it were not defined: a variable, or in a set a value. ekd writes it where a definition hides one.",
        example: "b = 1\nCount(a + Free(b) == 4, 3)",
        signature: Signature::of(Takes::Name, 1..=1),
        kind: Kind::Symbolic,
        layout: Layout::Variables,
        ..Function::USUAL
    },
];

/// Returns the part of a relation's row that follows from its definition.
const fn related(relation: Relation) -> Function {
    let definition = relation.definition();
    Function {
        name: definition.name,
        signature: Signature::operands(definition.arity + definition.takes_distance as usize),
        kind: Kind::Symbolic,
        ..Function::USUAL
    }
}
