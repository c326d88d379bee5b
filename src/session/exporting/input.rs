//! Writes definitions and computed results as input that ekd accepts.

use rustc_hash::FxHashSet;

use crate::algebra::{Expr, Node, SetOp, Sign, Var};
use crate::budget::Budget;
use crate::eval::{Bound, Computed, Definition, Formula, Name, Presentation};
use crate::notation::{Bare, Printer, quote_if_needed};
use crate::syntax::Form;

/// Well within the brackets that input may nest, which a result can exceed once names are unfolded in it.
const DEEPEST_WRITTEN: u32 = 400;

pub struct InputWriter<'a> {
    budget: &'a Budget,
    /// The names that a piece must not take.
    taken: FxHashSet<Name>,
    /// Definitions of the pieces that lay too deep, which must go before the statement in hand.
    pub pieces: Vec<String>,
}

impl<'a> InputWriter<'a> {
    pub fn new(taken: FxHashSet<Name>, budget: &'a Budget) -> Self {
        Self { budget, taken, pieces: Vec::new() }
    }

    pub fn defined(&mut self, definition: &Definition) -> String {
        let mut has_computed = false;
        definition.body.walk(&mut |part| has_computed |= matches!(part.form, Form::Call(Bound::Computed(_))));
        let body =
            if has_computed { self.formula(&definition.body, 0) } else { definition.source.to_string() };
        let comment = match &definition.description {
            Some(text) if text.contains('\n') => format!("  /* {text} */"),
            Some(text) => format!("  // {text}"),
            None => String::new(),
        };
        format!("{} = {body}{comment}", quote_if_needed(&definition.name))
    }

    /// A definition's body inside `level` brackets, with each result in place of the call that computed it.
    fn formula(&mut self, whole: &Formula, level: u32) -> String {
        match &whole.form {
            Form::Int(n) => n.to_string(),
            Form::K => "k".into(),
            Form::Sigma(n) => format!("σ{n}"),
            Form::Name(name) => quote_if_needed(name).into(),
            Form::Text(text) => format!("“{text}”"),
            Form::Sum(terms) => sum(terms.iter().map(|(sign, term)| match term.form {
                Form::Product(_) | Form::Power(_) => (*sign, self.formula(term, level)),
                _ => (*sign, self.part(term, level)),
            })),
            Form::Product(factors) => {
                factors.iter().map(|factor| self.part(factor, level)).collect::<Vec<_>>().join(" * ")
            }
            Form::Power(pair) => {
                format!("({})^{}", self.formula(&pair[0], level + 1), self.part(&pair[1], level))
            }
            Form::Delta(operands) => format!("δ({})", self.list(operands, level)),
            Form::Braces(members) => format!("{{{}}}", self.list(members, level)),
            Form::Range(ends) => format!("{}..{}", self.part(&ends[0], level), self.part(&ends[1], level)),
            Form::Sets(first, rest) => {
                rest.iter().fold(format!("({}", self.part(first, level + 1)), |written, (op, set)| {
                    let sign = match op {
                        SetOp::Intersect => '∩',
                        SetOp::Unite => '∪',
                        SetOp::Subtract => '∖',
                    };
                    format!("{written} {sign} {}", self.part(set, level + 1))
                }) + ")"
            }
            Form::Call(Bound::Computed(result)) => self.computed(result, level),
            Form::Call(Bound::Symbolic(function, arguments)) => {
                format!("{}({})", function.name(), self.list(arguments, level))
            }
        }
    }

    fn part(&mut self, part: &Formula, level: u32) -> String {
        match part.form {
            Form::Sum(_) | Form::Product(_) | Form::Power(_) | Form::Call(Bound::Computed(_)) => {
                format!("({})", self.formula(part, level + 1))
            }
            _ => self.formula(part, level),
        }
    }

    fn list(&mut self, parts: &[Formula], level: u32) -> String {
        parts.iter().map(|part| self.formula(part, level + 1)).collect::<Vec<_>>().join(", ")
    }

    /// Input with the result's value and variables. A budget that runs out here fails the export later.
    pub fn computed(&mut self, result: &Computed, level: u32) -> String {
        let printer = Printer { naming: &Bare, budget: self.budget };
        let mut text = self.expr(&result.expr, level);
        let written: FxHashSet<Var> = result.expr.variables().into_iter().collect();
        let unwritten = result.vars.iter().filter(|var| !written.contains(var));
        let lone: String = unwritten.map(|var| format!(" * δ {}", printer.variable(var))).collect();
        if !lone.is_empty() {
            text = format!("({text}){lone}");
        }
        match result.presentation {
            Presentation::Bare => format!("GetExpression({text})"),
            Presentation::Factored => format!("Factor({text})"),
            Presentation::Plain | Presentation::ValidFrom(_) => text,
        }
    }

    fn expr(&mut self, expr: &Expr, level: u32) -> String {
        if level >= DEEPEST_WRITTEN && expr.depth() > 1 {
            return self.piece(expr);
        }
        let mut inner = |part: &Expr| self.expr(part, level + 1);
        match expr.node() {
            _ if level + expr.depth() <= DEEPEST_WRITTEN => None,
            Node::Sum(terms) => {
                Some(sum(terms.iter().map(|(sign, term)| (*sign, format!("({})", inner(term))))))
            }
            Node::Product(factors) => Some(
                factors.iter().map(|factor| format!("({})", inner(factor))).collect::<Vec<_>>().join(" * "),
            ),
            Node::Power(base, exponent) => Some(format!("({})^{exponent}", inner(base))),
            Node::Logic(connective, parts) => Some(format!(
                "{}({})",
                connective.name(),
                parts.iter().map(inner).collect::<Vec<_>>().join(", ")
            )),
            _ => None,
        }
        .unwrap_or_else(|| Printer { naming: &Bare, budget: self.budget }.expr(expr).unwrap_or_default())
    }

    /// Defines the expression under a new name, and returns that.
    fn piece(&mut self, expr: &Expr) -> String {
        let body = self.expr(expr, 0);
        let mut names = (self.taken.len()..).map(|n| format!("DeepPiece{n}"));
        let name = names.find(|name| self.taken.insert(name.as_str().into())).unwrap_or_default();
        self.pieces.push(format!("{name} = {body}  // Part of a result that is too deep to write whole."));
        name
    }
}

fn sum(terms: impl Iterator<Item = (Sign, String)>) -> String {
    let signed = terms.map(|(sign, term)| format!(" {} {term}", if sign == Sign::Plus { '+' } else { '-' }));
    signed.collect::<String>().trim_start_matches([' ', '+']).into()
}
