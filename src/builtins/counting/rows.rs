use super::solutions::{self, HowMany};
use super::{commands, sums};
use crate::builtins::derivations;
use crate::count::METHOD_NAMES;
use crate::lang::{Chapter, Command, Function, InHandout, InProof, MANY, Signature, Tracing};
use crate::syntax::ArgumentShape::Expressions;
use crate::syntax::Layout;

pub const CHAPTER: Chapter =
    Chapter { title: "Counting and solving", commands: COMMANDS, functions: FUNCTIONS };

const COMMANDS: &[Command] = &[
    Command {
        name: "count",
        usage: ":count E, vars, k",
        about: "Counts the solutions. It gives the sum too, where that differs.",
        example: ":count δ a {1} + δ b {1}, 3",
        shape: Expressions,
        options: &[("vars", &[]), ("k", &[])],
        arity: 1..=MANY,
        in_handout: InHandout::Asks(|question| question.poses("Count the solutions of {}", ".")),
        run: commands::count,
    },
    Command {
        name: "method",
        usage: ":method E, vars, k, without = M",
        about: "Sums E, and says by which methods. One of them can be left out, to see what it saves.",
        example: ":method Wheel(20)",
        shape: Expressions,
        options: &[("vars", &[]), ("k", &[]), ("without", METHOD_NAMES)],
        arity: 1..=MANY,
        in_handout: InHandout::Asks(|question| question.poses("Find a method to sum {}", ".")),
        run: commands::method,
    },
    Command {
        name: "solve",
        usage: ":solve E, vars, k",
        about: "Shows the first solution as a table. It says whether that is the only one, or what is still open. \
                Where there is none, it names clues that clash, and the rules that the clash needs.",
        example: "Values Ada, Ben, Cho\nPets = Distinct(Cat, Dog, Eel)\n:solve Pets δ Cat {Ada} (1 - δ Eel {Ben})",
        shape: Expressions,
        options: &[("vars", &[]), ("k", &[])],
        arity: 1..=MANY,
        in_handout: InHandout::Asks(|question| question.poses("Solve {}", ".")),
        run: commands::solve,
    },
    Command {
        name: "solutions",
        usage: ":solutions E, vars, k, limit = n",
        about: "Lists the solutions in order. The limit is 1000 unless you give another, or all.",
        example: ":solutions Distinct(a, b, c), 3, limit = 4",
        shape: Expressions,
        options: &[("limit", &["all"]), ("vars", &[]), ("k", &[])],
        arity: 1..=MANY,
        in_handout: InHandout::Asks(|question| question.poses("List the solutions of {}", ".")),
        run: commands::solutions,
    },
];

const FUNCTIONS: &[Function] = &[
    Function {
        name: "SumOver",
        usage: "SumOver(E, vars, k)",
        about: "The sum of E over all values of vars. With no number for k, it is a polynomial in k.",
        example: "SumOver(Distinct(a, b, c))\nSumOver(Distinct(a, b, c), 4)\nSumOver((1 - δ a b) (1 - δ a c), a)",
        signature: Signature::PROBLEM,
        run: sums::sum_over,
        trace: Tracing::Sum { trace: derivations::trace_sum_over, unworked: sums::unworked },
        layout: Layout::Sum,
        in_proof: InProof::Total,
        ..Function::USUAL
    },
    Function {
        name: "Count",
        usage: "Count(E, vars, k)",
        about: "The number of solutions: the assignments where E is not 0.",
        example: "Count(δ a {1} + δ b {1}, 3)",
        signature: Signature::PROBLEM,
        run: sums::count,
        trace: Tracing::Count(derivations::trace_count),
        wording: Some(|question| question.poses("Count the solutions of {}", ".")),
        in_proof: InProof::Total,
        ..Function::USUAL
    },
    Function {
        name: "Solve",
        usage: "Solve(E, vars, k)",
        about: "The first solution, shown as :solve shows it. As a value, it is the product of δ's that says so.",
        example: "Solve(Distinct(a, b, c) Before(c, a) δ b {1}, 3)",
        signature: Signature::PROBLEM,
        run: |eval, call| solutions::as_value(eval, HowMany::First, call),
        show: Some(|eval, call| solutions::show(eval, HowMany::First, call)),
        trace: Tracing::Own(derivations::trace_search),
        wording: Some(|question| question.poses("Solve {}", ".")),
        ..Function::USUAL
    },
    Function {
        name: "Iterate",
        usage: "Iterate(E, vars, k)",
        about: "Every solution, in lexicographic order of vars, shown as it is found.",
        example: "Iterate(1 - δ a b, {a, b}, 3)",
        signature: Signature::PROBLEM,
        run: |eval, call| solutions::as_value(eval, HowMany::UpTo(usize::MAX), call),
        show: Some(|eval, call| solutions::show(eval, HowMany::UpTo(usize::MAX), call)),
        wording: Some(|question| question.poses("List the solutions of {}", ".")),
        ..Function::USUAL
    },
];
