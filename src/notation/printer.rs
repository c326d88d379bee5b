use std::fmt::Write;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use rustc_hash::FxHashMap;

use super::{Naming, quote_if_needed};
use crate::algebra::{
    Domain, Ekd, Expr, Node, Operand, Place, Poly, Relation, Result, SetFormula, SetOp, Sign, ValueSet, Var,
};
use crate::budget::Budget;

/// The longest run of values that is written one by one rather than as `low..high`.
const LONGEST_LISTED_RUN: u64 = 5;
/// Values that have names are listed for longer, since `Ada..Zoe` hides who is meant.
const LONGEST_NAMED_RUN: u64 = 30;

/// Growing a long text by doubling costs more in fresh pages than writing it does.
const USUAL_BYTES_FOR_A_PART: usize = 6;
const MOST_PARTS_RESERVED: u32 = 1 << 22;

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub naming: &'a dyn Naming,
    pub budget: &'a Budget,
}

impl Printer<'_> {
    pub fn expr(&self, expr: &Expr) -> Result<String> {
        let mut writer = Writer::new(*self);
        writer.text.reserve(USUAL_BYTES_FOR_A_PART * expr.size().min(MOST_PARTS_RESERVED) as usize);
        writer.part(expr, Binding::Sum, None)?;
        Ok(writer.text)
    }

    /// The text, and the byte ranges in it that show the place.
    pub fn marked(&self, expr: &Expr, place: &Place) -> Result<(String, Vec<Range<usize>>)> {
        let mut writer = Writer::new(*self);
        writer.part(expr, Binding::Sum, Some(Target { path: &place.path, children: &place.children }))?;
        Ok((writer.text, writer.marks))
    }

    pub fn variable(&self, var: &Var) -> String {
        let mut writer = Writer::new(*self);
        writer.variable(var);
        writer.text
    }

    pub fn value(&self, value: i64) -> String {
        let mut writer = Writer::new(*self);
        writer.value(value);
        writer.text
    }

    pub fn set(&self, set: &ValueSet) -> String {
        let mut writer = Writer::new(*self);
        writer.set(set);
        writer.text
    }
}

/// How tightly a piece of text holds together. A piece gets brackets where its position asks for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    /// Starts with a minus sign, or has several terms.
    Sum,
    Product,
    /// A power or a δ: one factor, but no base for `^`.
    Factor,
    Atom,
}

/// What is left of a [`Place`] on the way down to it.
#[derive(Clone, Copy)]
struct Target<'a> {
    path: &'a [usize],
    children: &'a [usize],
}

impl Target<'_> {
    fn enter(self, child: usize) -> Option<Self> {
        let (first, path) = self.path.split_first()?;
        (*first == child).then_some(Self { path, ..self })
    }

    fn marks(self, child: usize) -> bool {
        self.path.is_empty() && self.children.binary_search(&child).is_ok()
    }
}

struct Writer<'a> {
    printer: Printer<'a>,
    text: String,
    marks: Vec<Range<usize>>,
    /// The text of each shared δ or number. An expansion repeats a few of them endlessly.
    written: FxHashMap<usize, Box<str>>,
}

impl<'a> Writer<'a> {
    fn new(printer: Printer<'a>) -> Self {
        Self { printer, text: String::new(), marks: Vec::new(), written: FxHashMap::default() }
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn display(&mut self, shown: impl std::fmt::Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{shown}");
    }

    fn part(&mut self, expr: &Expr, position: Binding, target: Option<Target>) -> Result<()> {
        self.printer.budget.tick()?;
        let start = self.text.len();
        let bracketed = binding(expr) < position;
        if bracketed {
            self.push("(");
        }
        self.node(expr.node(), target)?;
        if bracketed {
            self.push(")");
        }
        if target.is_some_and(|target| target.path.is_empty() && target.children.is_empty()) {
            self.marks.push(start..self.text.len());
        }
        Ok(())
    }

    /// Writes child `i`. A mark on it starts at `start`, or runs on from a mark on the child before.
    fn child(
        &mut self,
        i: usize,
        expr: &Expr,
        position: Binding,
        start: usize,
        at: Option<Target>,
    ) -> Result<()> {
        self.part(expr, position, at.and_then(|target| target.enter(i)))?;
        let marked = |i| at.is_some_and(|target| target.marks(i));
        if marked(i) {
            let earlier = (i > 0 && marked(i - 1)).then(|| self.marks.pop()).flatten();
            self.marks.push(earlier.map_or(start, |mark| mark.start)..self.text.len());
        }
        Ok(())
    }

    fn node(&mut self, node: &Node, target: Option<Target>) -> Result<()> {
        match node {
            Node::Poly(poly) => self.poly(poly)?,
            Node::Delta(ekd, formula) => self.delta(ekd, formula.as_deref(), target),
            Node::Sum(terms) => {
                for (i, (sign, term)) in terms.iter().enumerate() {
                    let start = self.text.len() + usize::from(i > 0);
                    self.sign(*sign, i == 0);
                    let leads = i == 0 && *sign == Sign::Plus && term.as_poly().is_some();
                    self.child(i, term, if leads { Binding::Sum } else { Binding::Product }, start, target)?;
                }
            }
            Node::Product(factors) => {
                for (i, factor) in factors.iter().enumerate() {
                    if i > 0 {
                        if needs_star(&factors[i - 1], factor) {
                            self.push(" *");
                        }
                        self.push(" ");
                    }
                    match factor.shared_identity().filter(|_| target.is_none() && factor.depth() == 1) {
                        Some(identity) => self.shared_factor(factor, identity)?,
                        None => self.child(i, factor, factor_position(factor), self.text.len(), target)?,
                    }
                }
            }
            Node::Power(base, exponent) => {
                self.child(0, base, Binding::Atom, self.text.len(), target)?;
                self.push("^");
                self.number(exponent)?;
            }
            Node::Distinct(operands) => self.call("Distinct", operands, None),
            Node::Relation(relation, operands) => {
                let distance = match relation {
                    Relation::Offset(n) | Relation::Apart(n) => Some(*n),
                    _ => None,
                };
                self.call(relation.name(), operands, distance);
            }
            Node::Logic(connective, parts) => {
                self.open(connective.name());
                for (i, part) in parts.iter().enumerate() {
                    self.comma(i);
                    self.child(i, part, Binding::Sum, self.text.len(), target)?;
                }
                self.push(")");
            }
            Node::SumOver(body, vars, domain) => {
                self.open("SumOver");
                self.child(0, body, Binding::Sum, self.text.len(), target)?;
                self.scope(vars, domain)?;
            }
        }
        Ok(())
    }

    fn shared_factor(&mut self, factor: &Expr, identity: usize) -> Result<()> {
        let start = self.text.len();
        if let Some(earlier) = self.written.get(&identity) {
            self.printer.budget.spend(earlier.len() / 64)?;
            self.text.push_str(earlier);
        } else {
            self.part(factor, factor_position(factor), None)?;
            self.written.insert(identity, self.text[start..].into());
        }
        Ok(())
    }

    fn sign(&mut self, sign: Sign, first: bool) {
        self.push(match (sign, first) {
            (Sign::Plus, true) => "",
            (Sign::Minus, true) => "-",
            (Sign::Plus, false) => " + ",
            (Sign::Minus, false) => " - ",
        });
    }

    fn comma(&mut self, i: usize) {
        self.push(if i > 0 { ", " } else { "" });
    }

    fn number(&mut self, n: &BigInt) -> Result<()> {
        self.printer.budget.spend((n.bits() / 16) as usize)?;
        self.display(n.magnitude());
        Ok(())
    }

    fn poly(&mut self, poly: &Poly) -> Result<()> {
        if poly.is_zero() {
            self.push("0");
        }
        for (degree, coefficient) in
            poly.coefficients().iter().enumerate().rev().filter(|(_, c)| !c.is_zero())
        {
            self.sign(
                if coefficient.is_negative() { Sign::Minus } else { Sign::Plus },
                degree == poly.degree(),
            );
            if degree == 0 || !coefficient.magnitude().is_one() {
                self.number(coefficient)?;
                self.push(if degree > 0 { " " } else { "" });
            }
            match degree {
                0 => {}
                1 => self.push("k"),
                _ => self.display(format_args!("k^{degree}")),
            }
        }
        Ok(())
    }

    fn delta(&mut self, ekd: &Ekd, formula: Option<&SetFormula>, target: Option<Target>) {
        self.push("δ");
        for var in &ekd.vars {
            self.push(" ");
            self.variable(var);
        }
        let set_start = self.text.len() + 1;
        if let Some(first) = formula.map(|formula| &formula.first).or(ekd.set.as_ref()) {
            self.push(" ");
            self.set(first);
        }
        for (op, set) in formula.iter().flat_map(|formula| &formula.rest) {
            self.push(match op {
                SetOp::Intersect => "∩",
                SetOp::Unite => "∪",
                SetOp::Subtract => "∖",
            });
            self.set(set);
        }
        if ekd.set.is_some() && target.is_some_and(|target| target.marks(0)) {
            self.marks.push(set_start..self.text.len());
        }
    }

    fn variable(&mut self, var: &Var) {
        match (self.printer.naming.variable(var), var) {
            (Some(name), _) => self.push(&quote_if_needed(name)),
            (None, Var::Named(name)) => self.push(&quote_if_needed(name)),
            (None, Var::Sigma(n)) => self.display(format_args!("σ{n}")),
        }
    }

    fn value(&mut self, value: i64) {
        match self.printer.naming.value(value) {
            Some(name) => self.push(&quote_if_needed(name)),
            None => self.display(value),
        }
    }

    fn set(&mut self, set: &ValueSet) {
        self.push("{");
        for (i, &(low, high)) in set.ranges().iter().enumerate() {
            self.comma(i);
            let named = [low, high].iter().all(|&end| self.printer.naming.value(end).is_some());
            if high.abs_diff(low) < if named { LONGEST_NAMED_RUN } else { LONGEST_LISTED_RUN } {
                for (j, value) in (low..=high).enumerate() {
                    self.comma(j);
                    self.value(value);
                }
            } else {
                self.display(format_args!("{low}..{high}"));
            }
        }
        for (i, name) in set.symbols().iter().enumerate() {
            self.comma(set.ranges().len() + i);
            self.push(&quote_if_needed(name));
        }
        self.push("}");
    }

    /// Function names ignore case, so another spelling reaches one that a definition hides.
    fn open(&mut self, function: &str) {
        let naming = self.printer.naming;
        if naming.hides(function) {
            let lower = function.to_lowercase();
            self.push(&if naming.hides(&lower) { function.to_uppercase() } else { lower });
        } else {
            self.push(function);
        }
        self.push("(");
    }

    fn call(&mut self, function: &str, operands: &[Operand], distance: Option<i64>) {
        self.open(function);
        for (i, operand) in operands.iter().enumerate() {
            self.comma(i);
            match operand {
                Operand::Var(var) => self.variable(var),
                Operand::Value(value) => self.value(*value),
            }
        }
        if let Some(distance) = distance {
            self.display(format_args!(", {distance}"));
        }
        self.push(")");
    }

    fn scope(&mut self, vars: &[Var], domain: &Domain) -> Result<()> {
        self.push(", {");
        for (i, var) in vars.iter().enumerate() {
            self.comma(i);
            self.variable(var);
        }
        self.push("}");
        match domain {
            Domain::Symbolic => self.push(", k"),
            Domain::UpTo(k) => {
                self.push(", ");
                self.number(k)?;
            }
            // A scale can only be the declared values, which are the default.
            Domain::Scale(_) => {}
        }
        self.push(")");
        Ok(())
    }
}

fn binding(expr: &Expr) -> Binding {
    match expr.node() {
        Node::Poly(poly) => {
            let terms = poly.coefficients().iter().filter(|c| !c.is_zero()).count();
            match poly.degree() {
                _ if terms > 1 || poly.leads_negative() => Binding::Sum,
                0 => Binding::Atom,
                _ if !poly.coefficients().last().is_some_and(One::is_one) => Binding::Product,
                1 => Binding::Atom,
                _ => Binding::Factor,
            }
        }
        Node::Sum(_) => Binding::Sum,
        Node::Product(_) => Binding::Product,
        Node::Delta(..) | Node::Power(..) => Binding::Factor,
        Node::Distinct(_) | Node::Logic(..) | Node::Relation(..) | Node::SumOver(..) => Binding::Atom,
    }
}

/// A coefficient such as `2 k` needs no brackets among factors.
fn factor_position(factor: &Expr) -> Binding {
    if factor.as_poly().is_some() { Binding::Product } else { Binding::Factor }
}

/// Side by side, a number could join the one before it, and a name could become an operand of a δ.
fn needs_star(left: &Expr, right: &Expr) -> bool {
    let (first, position) = match right.node() {
        Node::Delta(..) => return false,
        Node::Power(base, _) => (base, Binding::Atom),
        _ => (right, factor_position(right)),
    };
    if first.as_delta().is_some() || binding(first) < position {
        return false;
    }
    let is_digit = |poly: &Poly| poly.degree() == 0 || !poly.coefficients().last().is_some_and(One::is_one);
    first.as_poly().is_some_and(is_digit) || left.as_delta().is_some_and(|ekd| ekd.set.is_none())
}
