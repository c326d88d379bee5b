//! Making lists, and looking into them.

use std::cmp::Ordering;

use crate::algebra::{Fraction, Limit, MathError, Surd};
use crate::lang::{
    Argument, At, Brackets, Call, Chapter, ErrorKind, Evaluator, Function, Kind, Result, Signature, Takes,
    Value,
};
use crate::syntax::Layout;

pub const CHAPTER: Chapter = Chapter { title: "Lists", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "List",
        usage: "List(i in 1..n, …: E)",
        about: "The list of E for each value of the names. A condition may stand among the ranges.",
        example: "List(i in 1..10, Mod(i, 3) != 0: i^2)",
        signature: Signature::BINDER,
        kind: Kind::Symbolic,
        run: list,
        layout: Layout::Variables,
        ..Function::USUAL
    },
    Function {
        name: "Length",
        usage: "Length(L)",
        about: "How many items a list, a set or a category holds.",
        example: "Length([2, 2, 3])\nLength(Edges(Petersen()))",
        kind: Kind::Symbolic,
        run: length,
        ..Function::USUAL
    },
    Function {
        name: "Position",
        usage: "Position(L, X)",
        about: "Where X first stands in the list L, counting from 1. It is 0 where L does not hold X.",
        example: "Position([5, 7, 9], 9)",
        signature: Signature::values(2),
        kind: Kind::Symbolic,
        run: position,
        ..Function::USUAL
    },
    Function {
        name: "Max",
        usage: "Max(a, b, …)  Max(L)  Max(i in 1..n: E)",
        about: "The largest of some numbers.",
        example: "Max(1, 8, 3)\nMax(c in Coefficients((k - 1)^6): Abs(c))",
        signature: Signature::items(Takes::Values),
        kind: Kind::Symbolic,
        run: |eval, call| extreme(eval, call, Ordering::Greater),
        ..Function::USUAL
    },
    Function {
        name: "Min",
        usage: "Min(a, b, …)  Min(L)  Min(i in 1..n: E)",
        about: "The least of some numbers.",
        example: "Min([4, 2, 9])\nMin(n in 1..5, Count(Petersen(), n) > 0: n)",
        signature: Signature::items(Takes::Values),
        kind: Kind::Symbolic,
        run: |eval, call| extreme(eval, call, Ordering::Less),
        ..Function::USUAL
    },
];

fn list(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let mut items = Vec::new();
    let mut size = 0;
    call.for_each(eval, |eval, argument| {
        let item = argument.item(eval)?;
        size += item.size();
        items.push(item);
        Limit::PARTS.check(size).at(argument.span())
    })?;
    Value::list(items).at(call.span)
}

fn length(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    match &call[0].value {
        Value::Set(set) => Ok(Value::integer(set.len())),
        _ => Ok(Value::integer(call[0].items(eval)?.len())),
    }
}

fn position(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let items = call[0].items(eval)?;
    let sought = match call[1].value {
        Value::Number(0..) if items.iter().all(|item| matches!(item, Value::Variable(_))) => {
            Value::Variable(call[1].vertex(eval)?)
        }
        _ => call[1].settled(eval)?.canonical(eval.budget).at(call[1].span())?,
    };
    for (item, position) in items.iter().zip(1..) {
        eval.budget.tick().at(call.span)?;
        if item.canonical(eval.budget).at(call.span)? == sought || is_reversed_edge(item, &sought) {
            return Ok(Value::Number(position));
        }
    }
    Ok(Value::Number(0))
}

/// Tells whether an item is an edge, and the other value has its ends the other way round.
fn is_reversed_edge(item: &Value, other: &Value) -> bool {
    let (Some(edge), Some(other)) = (item.as_list(), other.as_list()) else { return false };
    edge.brackets() == Brackets::Curly
        && edge.items().len() == 2
        && edge.items().iter().eq(other.items().iter().rev())
}

/// Returns the number that stands in the order `wanted` to all the others.
fn extreme(eval: &mut Evaluator, call: &Call, wanted: Ordering) -> Result<Value> {
    let mut best: Option<Surd> = None;
    call.for_each(eval, |eval, argument| {
        for number in numbers(eval, argument)? {
            let is_better = match &best {
                Some(best) => number.compare(best, eval.budget).at(argument.span())? == wanted,
                None => true,
            };
            if is_better {
                best = Some(number);
            }
        }
        Ok(())
    })?;
    let nothing = ErrorKind::Usage {
        problem: "there are no numbers to choose from",
        usage: "Max(0, L)  to allow for that",
    };
    best.map(Value::surd).ok_or_else(|| nothing.at(call.span))
}

/// Returns the number that an argument is, those that it lists, or the ends of a set.
fn numbers(eval: &Evaluator, argument: &Argument) -> Result<Vec<Surd>> {
    match &argument.value {
        Value::Set(set) if set.symbols().is_empty() => Ok(set
            .ranges()
            .iter()
            .flat_map(|&(low, high)| [low, high])
            .map(|end| Fraction::int(end).into())
            .collect()),
        Value::List(list) => argument.members(list.items()).map(|member| number(eval, &member)).collect(),
        _ => Ok(vec![number(eval, argument)?]),
    }
}

fn number(eval: &Evaluator, argument: &Argument) -> Result<Surd> {
    let number = argument.surd(eval)?;
    if !number.is_number() {
        return Err(MathError::NotANumber("telling which is larger")).at(argument.span());
    }
    Ok(number)
}
