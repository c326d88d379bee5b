//! Builds the math tree of an expression, with the user's names.

use std::sync::{Arc, LazyLock};

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};
use rustc_hash::FxHashMap;

use super::naming::{Naming, function_spelling};
use super::tree::{Binding, Chain, Delta, Math, Operator, Summand, Summation, Walks};
use crate::algebra::{
    Domain, Ekd, Expr, Node, Operand, Place, Poly, Powers, Quantity, Result, SetFormula, Sign, Symbol,
    ValueSet, Var, unfold_reading,
};
use crate::budget::Budget;
use crate::notation::{back_quoted, is_short};

/// The longest run of values that is written one by one rather than as `low..high`.
const LONGEST_LISTED_RUN: u64 = 5;
/// Values that have names are listed for longer, since `Ada..Zoe` hides who is meant.
const LONGEST_NAMED_RUN: u64 = 30;

static K: LazyLock<Math> = LazyLock::new(|| Math::name("k"));

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub naming: &'a dyn Naming,
    pub budget: &'a Budget,
}

impl Printer<'_> {
    pub fn math(&self, expr: &Expr) -> Result<Math> {
        self.marked(expr, &[])
    }

    pub fn marked(&self, expr: &Expr, places: &[Place]) -> Result<Math> {
        let marks = Marks(places.iter().map(|place| (&place.path[..], &place.children[..])).collect());
        let mut builder = TreeBuilder::new(*self, false);
        let mut math = builder.part(expr, &marks)?;
        if builder.has_k && builder.has_lookalike {
            builder = TreeBuilder::new(*self, true);
            math = builder.part(expr, &marks)?;
        }
        // The tree shares what its text will repeat, so the text is asked for here, where it can be refused.
        self.budget.reserve(builder.bytes)?;
        Ok(math)
    }

    /// Returns the notation, for a sentence or a script.
    pub fn expr(&self, expr: &Expr) -> Result<String> {
        Ok(self.math(expr)?.text())
    }

    pub fn decimal(&self, n: &BigInt) -> Result<String> {
        self.budget.spend((n.bits() / 16) as usize)?;
        // A machine word is written several times as fast.
        Ok(n.to_i64().map_or_else(|| n.to_string(), |n| n.to_string()))
    }

    pub fn variable(&self, var: &Var) -> Math {
        match (self.naming.variable(var), var) {
            (Some(name), _) => Math::name(name),
            (None, Var::Named(name)) => Math::Name(name.clone()),
            (None, Var::Sigma(n)) => Math::Sigma(*n),
            (None, Var::Indexed(indexed))
                if let Some(scale) = self.naming.scale(&indexed.name)
                    && let Some(number) = scale.number_of(var)
                    && !scale.has_names() =>
            {
                Math::indexed(indexed.name.clone(), vec![self.on_scale(&scale, number)])
            }
            (None, Var::Indexed(var)) => {
                Math::indexed(var.name.clone(), var.indices.iter().map(Math::integer).collect())
            }
        }
    }

    /// Returns a variable as an expression must have it, which is `Free(b)` where a definition hides it.
    pub(super) fn unhidden(&self, var: &Var) -> Math {
        match self.naming.hides_variable(var) {
            true => Math::call(&self.function("Free"), vec![self.variable(var)]),
            false => self.variable(var),
        }
    }

    /// Returns a variable as an item of a list, where `k` would be the number of values.
    pub fn listed_variable(&self, var: &Var) -> Math {
        match self.unhidden(var) {
            Math::Name(name) if &*name == "k" => quoted(&name),
            other => other,
        }
    }

    /// Returns a variable's name with no quotes around it.
    pub fn plain_name(&self, var: &Var) -> String {
        match self.variable(var) {
            Math::Name(name) => name.to_string(),
            other => other.text(),
        }
    }

    pub fn variables(&self, vars: &[Var]) -> Math {
        Math::Braces(vars.iter().map(|var| self.unhidden(var)).collect())
    }

    pub fn value(&self, value: i64) -> Math {
        self.naming.value(value).map_or_else(|| Math::integer(value), Math::name)
    }

    pub fn operand(&self, operand: &Operand) -> Math {
        match operand {
            Operand::Var(var) => self.variable(var),
            Operand::Value(value) => self.value(*value),
        }
    }

    pub fn set(&self, set: &ValueSet) -> Math {
        Math::Braces(self.members(set))
    }

    /// Returns what stands between a set's braces.
    pub fn members(&self, set: &ValueSet) -> Arc<[Math]> {
        let mut members = Vec::new();
        for &(low, high) in set.ranges() {
            let are_named = [low, high].iter().all(|&end| self.naming.value(end).is_some());
            if high.abs_diff(low) < if are_named { LONGEST_NAMED_RUN } else { LONGEST_LISTED_RUN } {
                members.extend((low..=high).map(|value| self.value(value)));
            } else {
                members.push(Math::Range(Arc::new([low, high].map(Math::integer))));
            }
        }
        for name in set.symbols() {
            members.push(self.listed_variable(&Var::Named(name.clone())));
        }
        members.into()
    }

    pub fn function(&self, usual: &str) -> Arc<str> {
        function_spelling(usual, self.naming).into()
    }
}

/// What is left of each [`Place`] on the way down to it: a path, and the children at its end.
struct Marks<'a>(Vec<(&'a [usize], &'a [usize])>);

impl Marks<'_> {
    fn enter(&self, child: usize) -> Self {
        let below = self.0.iter().filter(|(path, _)| path.first() == Some(&child));
        Self(below.map(|&(path, children)| (&path[1..], children)).collect())
    }

    fn cover_whole(&self) -> bool {
        self.0.iter().any(|(path, children)| path.is_empty() && children.is_empty())
    }

    fn cover(&self, child: usize) -> bool {
        self.0.iter().any(|(path, children)| path.is_empty() && children.binary_search(&child).is_ok())
    }
}

struct TreeBuilder<'a> {
    printer: Printer<'a>,
    /// The δ's and numbers that the expression shares, each with its bytes.
    shared: FxHashMap<usize, (Math, usize)>,
    /// The rough length of the text.
    bytes: usize,
    /// This tells whether it has met the number k, and a variable that is refused beside that unless it is in back
    /// quotes.
    has_k: bool,
    has_lookalike: bool,
    quotes_lookalikes: bool,
}

impl<'a> TreeBuilder<'a> {
    fn new(printer: Printer<'a>, quotes_lookalikes: bool) -> Self {
        Self {
            printer,
            shared: FxHashMap::default(),
            bytes: 0,
            has_k: false,
            has_lookalike: false,
            quotes_lookalikes,
        }
    }

    /// Writes a variable, in back quotes where it has the name `lookalike` and stands beside the number k.
    fn variable(&mut self, var: &Var, lookalike: &str) -> Math {
        match self.printer.unhidden(var) {
            Math::Name(name) if *name == *lookalike => {
                self.has_lookalike = true;
                if self.quotes_lookalikes { quoted(&name) } else { Math::Name(name) }
            }
            other => other,
        }
    }

    /// Writes the operands. Values go by their names only beside a variable, since `Before(Ada, Ben)` is refused.
    fn operands(&mut self, operands: &[Operand]) -> Vec<Math> {
        let has_variable = operands.iter().any(|operand| operand.as_var().is_some());
        let written = operands.iter().map(|operand| match operand {
            Operand::Var(var) => self.variable(var, "k"),
            Operand::Value(value) if has_variable => self.printer.value(*value),
            Operand::Value(value) => Math::integer(value),
        });
        written.collect()
    }

    fn part(&mut self, expr: &Expr, marks: &Marks) -> Result<Math> {
        self.printer.budget.tick()?;
        if expr.depth() > 1 {
            return Ok(self.node(expr.node(), marks)?.marked_if(marks.cover_whole()));
        }
        let identity = expr.shared_identity().filter(|_| marks.0.is_empty());
        let (math, bytes) = match identity.and_then(|identity| self.shared.get(&identity)) {
            Some(earlier) => earlier.clone(),
            None => {
                let math = self.node(expr.node(), marks)?.marked_if(marks.cover_whole());
                let built = (math.clone(), bytes_in(&math));
                self.shared.extend(identity.map(|identity| (identity, built.clone())));
                built
            }
        };
        self.bytes = self.bytes.saturating_add(bytes);
        Ok(math)
    }

    fn child(&mut self, i: usize, expr: &Expr, position: Binding, marks: &Marks) -> Result<Math> {
        if marks.0.is_empty() {
            return Ok(self.part(expr, marks)?.held_as(position));
        }
        Ok(self.part(expr, &marks.enter(i))?.held_as(position).marked_if(marks.cover(i)))
    }

    fn children(
        &mut self,
        parts: &[Expr],
        position: fn(&Expr) -> Binding,
        marks: &Marks,
    ) -> Result<Vec<Math>> {
        let mut children = Vec::with_capacity(parts.len());
        for (i, part) in parts.iter().enumerate() {
            children.push(self.child(i, part, position(part), marks)?);
        }
        Ok(children)
    }

    fn node(&mut self, node: &Node, marks: &Marks) -> Result<Math> {
        let printer = self.printer;
        Ok(match node {
            Node::Poly(poly) => self.poly(poly)?,
            Node::Delta(ekd, formula) => self.delta(ekd, formula.as_deref(), marks.cover(0)),
            Node::Reading(scale, of) if printer.naming.has_scale(scale) => match scale.denominator() {
                1 => printer.reading(scale, of),
                one => Math::product([Math::integer(one), printer.reading(scale, of)]),
            },
            // The name no longer stands for that scale.
            Node::Reading(scale, of) => self.node(unfold_reading(scale, of).node(), marks)?,
            Node::Sum(terms) => {
                let mut summands = Vec::with_capacity(terms.len());
                for (i, (sign, term)) in terms.iter().enumerate() {
                    let leads = i == 0 && *sign == Sign::Plus && term.as_poly().is_some();
                    let position = if leads { Binding::Sum } else { Binding::Product };
                    let math = self.part(term, &marks.enter(i))?.held_as(position);
                    summands.push(Summand { sign: *sign, math, is_marked: marks.cover(i) });
                }
                Math::Sum(summands.into())
            }
            Node::Product(factors) => {
                // A coefficient such as `2 k` needs no brackets among factors.
                let position = |factor: &Expr| {
                    if factor.as_poly().is_some() { Binding::Product } else { Binding::Factor }
                };
                Math::Product(self.children(factors, position, marks)?.into())
            }
            Node::Power(base, exponent) => {
                Math::power(self.child(0, base, Binding::Atom, marks)?, self.magnitude(exponent)?)
            }
            Node::Distinct(operands) => match &self.operands(operands)[..] {
                [Math::Name(name)] if !is_short(name) => {
                    Math::Delta(Arc::new(Delta { variables: vec![Math::Name(name.clone())], set: None }))
                }
                operands => Math::call(&printer.function("Distinct"), operands.to_vec()),
            },
            Node::Relation(relation, operands) => {
                let mut arguments = self.operands(operands);
                arguments.extend(relation.written_distance().map(Math::integer));
                Math::call(&printer.function(relation.name()), arguments)
            }
            Node::Logic(connective, parts) => Math::call(
                &printer.function(connective.name()),
                self.children(parts, |_| Binding::Comparison, marks)?,
            ),
            Node::Compare(how, sides)
                if (marks.0.is_empty() || marks.cover_whole())
                    && let Some([left, right]) = printer.sides_on_scale(sides) =>
            {
                Math::comparison(left, [(*how, right)])
            }
            Node::Compare(how, [left, right]) => Math::comparison(
                self.child(0, left, Binding::Sum, marks)?,
                [(*how, self.child(1, right, Binding::Sum, marks)?)],
            ),
            Node::Quantity(Quantity::Value(var)) => match self.variable(var, "j") {
                Math::Name(name) if &*name == "k" => quoted(&name),
                other => other,
            },
            Node::Quantity(Quantity::Abs(inner)) => {
                Math::call(&printer.function("Abs"), vec![self.child(0, inner, Binding::Comparison, marks)?])
            }
            Node::Quantity(Quantity::Mod(inner, modulus)) => Math::call(
                &printer.function("Mod"),
                vec![self.child(0, inner, Binding::Comparison, marks)?, self.magnitude(modulus)?],
            ),
            Node::Chromatic(walks) => Math::Chromatic(self.walks("Chromatic", walks, marks)),
            // The polynomial at a number for k reads best as the sum over the graph.
            Node::SumOver(body, _, domain)
                if let (Node::Chromatic(walks), Some(k)) = (body.node(), domain.size()) =>
            {
                Math::Summation(Arc::new(Summation {
                    function: printer.function("SumOver"),
                    body: Math::Graph(self.walks("Graph", walks, &marks.enter(0))),
                    variables: Vec::new(),
                    k: Some(self.magnitude(&k)?),
                }))
            }
            Node::SumOver(body, vars, domain) => Math::Summation(Arc::new(Summation {
                function: printer.function("SumOver"),
                body: self.child(0, body, Binding::Comparison, marks)?,
                variables: vec![printer.variables(vars)],
                k: match &**domain {
                    Domain::Symbolic => Some(K.clone()),
                    Domain::UpTo(k) => Some(self.magnitude(k)?),
                    // A scale can only be the declared values, which are the default.
                    Domain::Scale(_) => None,
                },
            })),
        })
    }

    /// Writes the walks of a graph. A σ with no name goes by its number, unless a vertex has a defined name, which
    /// could be a number too.
    fn walks(&self, function: &str, walks: &[Vec<Var>], marks: &Marks) -> Arc<Walks> {
        let printer = self.printer;
        let is_hidden = |var: &Var| printer.naming.hides_variable(var);
        let has_hidden = walks.iter().flatten().any(is_hidden);
        let mut positions = 0..;
        let mut written = Vec::with_capacity(walks.len());
        for walk in walks {
            let vertices = walk.iter().enumerate().map(|(i, var)| {
                let is_exposed = walk.len() == 1 || (i == 0 && walks.len() == 1);
                let math = match printer.variable(var) {
                    Math::Sigma(n) if !has_hidden => Math::integer(n),
                    Math::Name(_) if !is_exposed => printer.variable(var),
                    _ => printer.unhidden(var),
                };
                math.marked_if(positions.next().is_some_and(|at| marks.cover(at)))
            });
            written.push(vertices.collect());
        }
        let places: Option<_> = walks.iter().flatten().map(|var| printer.naming.place(var)).collect();
        Arc::new(Walks {
            function: printer.function(function),
            walks: written,
            places: places.unwrap_or_default(),
        })
    }

    fn magnitude(&self, n: &BigInt) -> Result<Math> {
        Ok(Math::Number(self.printer.decimal(n)?.trim_start_matches('-').into()))
    }

    fn poly(&mut self, poly: &Poly) -> Result<Math> {
        self.has_k |= poly.holds_k();
        let mut terms = Vec::new();
        for (powers, n) in poly.terms() {
            let size = if n.magnitude().is_one() { None } else { Some(self.magnitude(n)?) };
            terms.push((if n.is_negative() { Sign::Minus } else { Sign::Plus }, monomial(size, &powers)));
        }
        Ok(Math::sum_or_term(terms))
    }

    fn delta(&mut self, ekd: &Ekd, formula: Option<&SetFormula>, is_set_marked: bool) -> Math {
        let printer = self.printer;
        let set = match formula {
            Some(SetFormula { first, rest }) => {
                let rest = rest.iter().map(|(op, set)| (Operator::Set(*op), printer.set(set))).collect();
                Some(Math::Chain(Arc::new(Chain { first: printer.set(first), rest })))
            }
            None => ekd.set.as_ref().map(|set| printer.set(set)),
        };
        let variables = ekd.vars.iter().map(|var| self.variable(var, "k")).collect();
        Math::Delta(Arc::new(Delta { variables, set: set.map(|set| set.marked_if(is_set_marked)) }))
    }
}

/// Returns a term of a polynomial, without its sign. It has no `size` where that is 1.
pub fn monomial(size: Option<Math>, powers: &Powers) -> Math {
    let power = |(symbol, exponent): &(Symbol, usize)| {
        let base = match symbol {
            Symbol::K => K.clone(),
            Symbol::Named(name) => Math::Name(name.clone()),
        };
        if *exponent == 1 { base } else { Math::power(base, Math::integer(exponent)) }
    };
    match (size, powers.factors()) {
        (size, []) => size.unwrap_or_else(|| Math::integer(1)),
        (None, [only]) => power(only),
        (size, all) => Math::product(size.into_iter().chain(all.iter().map(power))),
    }
}

fn quoted(name: &str) -> Math {
    Math::Verbatim(back_quoted(name).into())
}

fn bytes_in(math: &Math) -> usize {
    let mut bytes = 0;
    math.walk(&mut |part| {
        bytes += if let Math::Name(text) | Math::Number(text) = part { text.len() } else { 2 }
    });
    bytes
}
