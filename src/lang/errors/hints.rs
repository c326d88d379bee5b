//! Errors as the user sees them: the place, the cause and the mend.

use super::error::{ErrorKind, EvalError};
use super::spelling::{did_you_mean, nearest};
use crate::algebra::MathError;
use crate::budget::Stop;
use crate::document::Diagnostic;
use crate::graph_files::Format;
use crate::lang::evaluator::Lexicon;
use crate::lang::scope::Scope;
use crate::lang::signature::TakesBinder;
use crate::notation::{excerpt, joined, listing, quote_if_needed};
use crate::syntax::Source;

impl EvalError {
    pub fn diagnostic(&self, source: &Source, words: Lexicon) -> Diagnostic {
        if let ErrorKind::Told(told) = &*self.kind {
            return told.clone();
        }
        let message = match &self.within {
            Some(name) => format!("in `{}`: {}", excerpt(name), self.kind),
            None => self.kind.to_string(),
        };
        let hint = match &*self.kind {
            ErrorKind::Undefined(name) if let Some(within) = &self.within => {
                let shown = quote_if_needed(name);
                let is_call = words.scope.function(within).is_some();
                Some(match nearest(name, words.scope.names().map(|name| &**name)).filter(|_| is_call) {
                    Some(known) => did_you_mean(known),
                    None if is_call => {
                        format!("make it a parameter, or define it with  {} = …", excerpt(&shown))
                    }
                    None => format!("define it again, with  {} = …", excerpt(&shown)),
                })
            }
            ErrorKind::Undefined(_)
                if starts_walk(source.text().get(self.span.end..).unwrap_or_default()) =>
            {
                Some("for a graph, write  Graph(a-b-c-a)".into())
            }
            fault => fault.hint(words),
        };
        let mut labels = vec![source.label(self.span, "")];
        labels.extend(self.context.as_ref().and_then(|context| context.place.clone()));
        let bindings = self.context.as_ref().and_then(|context| context.bindings.as_ref());
        let message = match bindings.filter(|bindings| !bindings.is_empty()) {
            Some(bindings) => format!("{message} (where {bindings})"),
            None => message,
        };
        Diagnostic { labels, hint, ..Diagnostic::new(message) }
    }
}

impl ErrorKind {
    fn hint(&self, Lexicon { library, scope, .. }: Lexicon) -> Option<String> {
        let functions = || library.functions().map(|function| function.name);
        let names = || scope.names().map(|name| &**name);
        Some(match self {
            Self::Math(error) => return math_hint(error, scope),
            Self::Undefined(name) => undefined_hint(name, library.with(scope)),
            Self::NoSuchFunction(name) if matches!(&**name, "range" | "enumerate" | "zip" | "map" | "list") => {
                "a range is  1..5  and takes in both ends, as in  Table(i in 1..5: i^2)".into()
            }
            Self::NoSuchFunction(name) if name.eq_ignore_ascii_case("factorial") => "write  n!".into(),
            Self::NoSuchFunction(name) if name.to_lowercase().starts_with("chrom") => {
                "the chromatic polynomial of G is  Chromatic(G)".into()
            }
            Self::NoSuchFunction(name) if matches!(&**name, "n" | "m") => number_hint(name),
            Self::UndefinedNumber(name) => number_hint(name),
            Self::OpenCondition(name) if name == "n" => number_hint(name),
            Self::NoSuchFunction(name) if name.chars().all(char::is_lowercase) && name.chars().count() == 1 => {
                format!("the number of colours is k. For another unknown, first write  Symbols {name}  and for a function,  {name}(n) = …")
            }
            Self::NoSuchFunction(name) => {
                match (library.command(name), nearest(name, functions().chain(names()))) {
                    (_, Some(known)) => did_you_mean(known),
                    (Some(command), _) => format!("it is a command. Write  {}", command.usage),
                    (None, None) => "type  :help functions  for a list".into(),
                }
            }
            Self::NoSuchCommand(name) => {
                match (library.function(name), nearest(name, library.commands().map(|c| c.name))) {
                    (Some(function), _) => format!("it is a function. Write  {}", function.usage),
                    (None, Some(known)) => format!("did you mean `:{known}`?"),
                    (None, None) => "type  :help  for a list".into(),
                }
            }
            Self::NoSuchTopic(_, known) => known.map_or("type  :help  for a list".into(), did_you_mean),
            Self::NoSuchOption(_, usage) | Self::Usage { usage, .. } => format!("write  {usage}"),
            Self::Wanted { kind: "a function", .. } => "give it its arguments in round brackets, as in  F(3).  A variable needs another name".into(),
            Self::Wanted { wanted: "a range", .. } => {
                "write  1..n  or  {2, 3, 5}  or  Vertices(G)  or  Edges(G)".into()
            }
            Self::Wanted { wanted: "a list", kind: "an expression", .. } => "a graph's lists are  Vertices(G)  and  Edges(G).  For an indexed variable, choose a name that is not defined".into(),
            Self::Wanted { wanted: "a list", .. } => {
                "a list is  [2, 2, 3]  or  Vertices(G).  For an indexed variable, choose a name that is not defined".into()
            }
            Self::Wanted { kind: "a variable", .. } => {
                "variables go after a δ or in a comparison, as in  δ a b  or  δ a {1}  or  a + b == 5".into()
            }
            Self::Wanted { kind: "arithmetic on variables", .. } => {
                "compare it with something, as in  a + b == 5.  Or is a name in it misspelt?".into()
            }
            Self::Wanted { kind: "a list", .. } => {
                "take one item, as in  L[1]  or run through them, as in  Sum(x in L: x)".into()
            }
            Self::NotAFunction(name) => format!("to multiply, write  {} * (…)", excerpt(&quote_if_needed(name))),
            Self::Arity { head, .. } => format!("write  {}", excerpt(head)),
            Self::Runaway => "give the function a case that ends it, as in  F(n) = If(n == 0, 1, n F(n - 1))".into(),
            Self::NowComputes => "enter that definition again, and it will keep the result".into(),
            Self::StrayBinder => {
                let takers = library.functions().filter(|function| function.signature.binder != TakesBinder::Never);
                format!("those that do are {}", joined(takers.map(|function| function.name.into()).collect(), "and"))
            }
            Self::NoBinder("Sum") => "write  Sum(i in 1..n: i^2)  or, for a list,  Sum(x in L: x).  To sum over the values of variables, write  SumOver(E)".into(),
            Self::NoBinder(function) => format!("write  {function}(i in 1..n: i^2)"),
            Self::OpenCondition(_) => "is it misspelt? For a condition on variables, write  Implies(A, B)  or multiply by it. To compare two graphs, write  Equal(G, H)".into(),
            Self::Wanted { kind: "a string", wanted: "an expression", .. } => "to read a graph from a file, write  Graph(\"edges.csv\")".into(),
            Self::Wanted { kind: "a set", .. } => "a set goes last in a δ, as in  δ a {1, 2}".into(),
            Self::NotAnOperand { delta, operand, kind } => match *kind {
                "a number" => format!(
                    "for the value write  {delta} {{{operand}}}  and to multiply write  {delta} * {operand}"
                ),
                "a set" => format!("a set comes after the variables, as in  {delta} {operand}"),
                _ => format!("to multiply, write  {delta} * {operand}"),
            },
            Self::WrongLength { .. } => "each value goes with one of them. Mend the list, or the  Values  line".into(),
            Self::Phrase(fault) => fault.hint().into(),
            Self::NotAReading(name) => {
                let name = quote_if_needed(name);
                format!("write  {0}(Cat)  for the number that goes with Cat, and  {0}[4]  for whoever has 4. To multiply, write  {0} * (…)", excerpt(&name))
            }
            Self::NotOnScale { items, .. } => format!("it has {}", listing(items)),
            Self::NoMorePuzzles(_) => "the clues that it has are kept in each. Start from its categories alone, add values or categories, or ask for fewer".into(),
            Self::NoSuchAnswer => "to see what clashes, multiply the two and use  :solve".into(),
            Self::Unsolvable => "use  :solve  to see which clues clash".into(),
            Self::NoSuchPuzzle(_) => "try another level. A harder one needs more values, categories or kinds of clue, and fewer clues to start from".into(),
            Self::NoVariables => "write  δ(a, b)  or  δ(a, {1, 2})".into(),
            Self::VariableInSet => "to say that a equals b, write  δ a b".into(),
            Self::NoCommas => "put commas between them. A name with a space goes in back quotes".into(),
            Self::NoRange => "write  σ1-σ6  or  x1..x6  or list them, as in  {a, b, c}".into(),
            Self::BackwardRange => "put the lower end first".into(),
            Self::NotWhole("an index") => "write  x[1]  or bind the name, as in  Product(i in 1..3: δ x[i] {i})".into(),
            Self::NotWhole(_) => "k and other symbols stay open, even where values are declared. Write the number, or for every size use an undefined name in  :formula E".into(),
            Self::FractionForWhole("an exponent") => "for the root of a number, write  Sqrt(m)".into(),
            Self::FractionForWhole(_) => "count in smaller units, such as cents, or round it down with  Floor(…)".into(),
            Self::NeedsWholeCoefficients("a value with a square root") => "round it first, as in  Decimal(X, 20)  or use a symbol in place of the root".into(),
Self::QuotientForPolynomial => "multiply it by its denominator first".into(),
Self::NeedsWholeCoefficients(_) => "multiply it by its denominator first, and divide the result".into(),
            Self::NoSuchMember(_) => "the last item of a list L is  L[Length(L)]".into(),
Self::TooManyIndices(_) => "give one index for each level of lists".into(),
Self::NotPolynomial => "sum them out first, with  SumOver(…)".into(),
            Self::NotASymbol => "write k, or a name from  Symbols v, w".into(),
            Self::LostSymbol(name) => {
                let name = quote_if_needed(name);
                format!("type  Symbols {0}  again. To put a number for it, write  At(P, {0}, 2)", excerpt(&name))
            }
            Self::NoSuchClue(_) => "type  :show  and the product's name to see what it is made of".into(),
            Self::NotInPuzzle(_) => "check its spelling. A value goes in braces, as in  δ Cat {Ada}".into(),
            Self::NotAMark => "multiply facts such as  δ Cat {Ada}  and  (1 - δ Dog Tea)".into(),
            Self::Cycle(_) => {
                "definitions are live. To use what a name means now, write  GetExpression(Name)".into()
            }
            Self::Reserved(name, _) if &**name == "k" => {
                "to say how many values there are, write  Values 3".into()
            }
            Self::Reserved(..) => "choose another name. To name a variable, write  Seat = s7".into(),
            Self::Unreadable(_, cause) if let Some(stop) = cause.get_ref().and_then(|c| c.downcast_ref::<Stop>()) => {
                return math_hint(&stop.clone().into(), scope);
            }
            Self::Unreadable(file, _) if file == "-" => "standard input is  \"/dev/stdin\"".into(),
            Self::Unreadable(..) => "a path starts from the folder of the script that names it".into(),
            Self::Malformed { file, flaw, .. } => flaw.hint(file),
            Self::NoSuchGraphFormat(_) => format!("the formats are {}", Format::names()),
            Self::WhichGraph { file, count: 1 } => format!("write  Graph(\"{file}\")"),
            Self::WhichGraph { file, count } => {
                format!("choose one from 1 to {count}, as in  Graph(\"{file}\", 1)  or take them all, as in  Table(G in Graphs(\"{file}\"): Chromatic(G))")
            }
            Self::MergedVertex(name) => format!("type  :forget {}  first", excerpt(&quote_if_needed(name))),
            Self::Graph(error) => error.hint(),
            Self::Walk(error) => error.hint(),
            Self::Misread(misreading) => misreading.hint(),
            Self::Refused(refusal) => format!("define the function again: {}", refusal.hint.as_deref()?),
            Self::NoIndex { is_n_defined: true } => "n is defined. Use another name, or first type  :forget n".into(),
            Self::NoIndex { .. } => "write  :formula Chromatic(Cycle(n))".into(),
            Self::SeveralIndices(_) => "give each of the others a number, as in  m = 3.  An unknown that is no size comes from  Symbols v".into(),
            Self::MixedValues => "write  Values Ada, Ben, Cho  or  Values 1990, 1994, 1998".into(),
            _ => return None,
        })
    }
}

/// Tells whether the text after a name is `-b-c`.
fn starts_walk(rest: &str) -> bool {
    let stops = rest.split(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or_default();
    stops.starts_with('-')
        && stops.split('-').filter(|stop| stop.starts_with(char::is_alphabetic)).count() > 1
}

/// Returns the hint for an undefined name that stands for a whole number.
fn number_hint(name: &str) -> String {
    format!("define it first, with  {name} = 5.  For a result that holds for every {name}, write  :formula E")
}

fn undefined_hint(name: &str, Lexicon { library, scope, .. }: Lexicon) -> String {
    let shown = quote_if_needed(name);
    let shown = excerpt(&shown);
    match (nearest(name, scope.names().map(|name| &**name)), library.function(name), library.command(name)) {
        _ if matches!(name, "for" | "in" | "while") => {
            "to run through values, write  Table(i in 1..5: i^2)".into()
        }
        _ if matches!(name, "def" | "function" | "lambda" | "return") => "a function is  F(n) = n^2".into(),
        _ if matches!(name, "and" | "or" | "not") => "write  And(A, B)  or  Or(A, B)  or  Not(A)".into(),
        (Some(known), ..) => did_you_mean(known),
        (None, Some(function), _) => format!("it is a function. Write  {}", function.usage),
        _ if name == "Σ" => "to sum, write  SumOver(E)".into(),
        (None, None, Some(command)) if name.len() > 1 => {
            format!("commands start with a colon. Write  {}", command.usage)
        }
        _ if matches!(name, "n" | "m") => number_hint(name),
        _ if scope.has_seen(name) => {
            format!("a variable goes after a δ, as in  δ {shown} {{1}}")
        }
        _ if name.chars().all(char::is_lowercase) && name.chars().count() == 1 => {
            format!("define it first, with  {shown} = …  or  Symbols {shown}")
        }
        _ => format!("define it first, with  {shown} = …"),
    }
}

fn math_hint(error: &MathError, scope: &Scope) -> Option<String> {
    Some(match error {
        MathError::Stopped(Stop::Interrupted | Stop::OutOfSteps) | MathError::TooLarge(_) => return None,
        MathError::Stopped(Stop::OutOfTime(_)) => "allow longer with  --timeout SECONDS".into(),
        MathError::Stopped(Stop::OutOfMemory(_)) => "allow more with  --memory MIB".into(),
        MathError::NeedsNumber(_) => {
            "declare the values first, as in  Values 5  or  Values Ada, Ben, Cho".into()
        }
        MathError::DivisionByZero | MathError::NegativeRoot => return None,
        MathError::NotANumber(_) => "put a number in first, as in  At(P, 3)  or  At(P, v, 3)".into(),
        MathError::TwoRoots => "keep to one root in each value, or round, as in  Decimal(Sqrt(2), 20)".into(),
        MathError::RootBesideVariables => {
            "in a comparison, square both sides. In a sum, weigh by a symbol v, and then write  At(P, v, Sqrt(m))".into()
        }
        MathError::DividedByVariables => {
            "multiply the other side instead, as in  a == 2 b.  To drop a clue, write  Without(P, Clue)"
                .into()
        }
        MathError::UnknownSign => "multiply both sides by the denominator".into(),
        MathError::HasSymbol(_, name) => {
            format!("write a number in place of `{}`, or add the weights up with  SumOver(…)", excerpt(name))
        }
        MathError::UnknownValue(name) => match nearest(name, scope.names().map(|name| &**name)) {
            Some(known) => did_you_mean(known),
            None => format!(
                "list it in  Values  or give it a number, as in  {} = 1",
                excerpt(&quote_if_needed(name))
            ),
        },
    })
}
