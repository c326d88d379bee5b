//! Expressions: shared, immutable, n-ary, and free of names.
//!
//! Whoever makes one from a user's input holds it to [`Limit::DEPTH`] and [`Limit::PARTS`], so
//! algorithms may recurse, and may walk it as a tree.
//!
//! [`Limit::DEPTH`]: super::Limit::DEPTH
//! [`Limit::PARTS`]: super::Limit::PARTS

use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, OnceLock};

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::{
    Comparison, Connective, Domain, Ekd, FlatSum, NamedScale, Operand, Poly, Relation, SetFormula, Sign,
    ValueSet, Var,
};

/// A shorter sum is a tree from the start.
const FEWEST_FLAT_TERMS: usize = 200;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Expr(Arc<MeasuredNode>);

/// A node keeps its measures, so that checking a limit needs no walk.
struct MeasuredNode {
    size: u32,
    depth: u16,
    arithmetic: bool,
    quantity: bool,
    storage: Storage,
}

enum Storage {
    Tree(Node),
    /// Most long sums are only shown, so the tree is made when it is first asked for.
    Flat(Box<(FlatSum<Expr>, OnceLock<Node>)>),
}

impl MeasuredNode {
    #[inline]
    fn node(&self) -> &Node {
        match &self.storage {
            Storage::Tree(node) => node,
            Storage::Flat(flat) => flat.1.get_or_init(|| tree_of(&flat.0)),
        }
    }
}

fn tree_of(sum: &FlatSum<Expr>) -> Node {
    Node::Sum(sum.terms().map(|(sign, factors)| (sign, Expr::product(factors.cloned()))).collect())
}

impl PartialEq for MeasuredNode {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.node() == other.node()
    }
}

impl Eq for MeasuredNode {}

impl Hash for MeasuredNode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.node().hash(state);
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Node {
    Poly(Poly),
    /// The formula, if any, is how the EKD's set is written until a step works it out.
    Delta(Ekd, Option<Box<SetFormula>>),
    /// `-x` is a sum of one term.
    Sum(Vec<(Sign, Expr)>),
    Product(Vec<Expr>),
    /// The exponent is at least 0.
    Power(Expr, BigInt),
    Distinct(Vec<Operand>),
    Logic(Connective, Vec<Expr>),
    Relation(Relation, Vec<Operand>),
    /// This is 1 where the left side compares so with the right. [`Expr::compare`] makes one.
    Compare(Comparison, [Expr; 2]),
    Quantity(Quantity),
    /// This is `Price(x)`, the number of a scale that goes with the operand. The scale's variables are its own too.
    Reading(Arc<NamedScale>, Operand),
    /// This sum is not yet carried out. Only the steps of a derivation hold one.
    SumOver(Expr, Vec<Var>, Box<Domain>),
    /// This is the chromatic polynomial of a graph, with its walks as they are to be written. A lone vertex is a walk
    /// of one. Only the steps of a derivation hold one.
    Chromatic(Vec<Vec<Var>>),
}

/// A quantity is a number that depends on variables, and stands only inside a comparison.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Quantity {
    Value(Var),
    Abs(Expr),
    /// The remainder is never negative. The modulus is positive.
    Mod(Expr, BigInt),
}

impl Expr {
    pub fn new(node: Node) -> Self {
        let own = match &node {
            Node::Delta(ekd, _) => ekd.vars.len(),
            Node::Distinct(operands) | Node::Relation(_, operands) => operands.len(),
            // Limits go by the sum that it stands for.
            Node::Reading(scale, _) => 1 + 4 * scale.numbers.len(),
            Node::Chromatic(walks) => walks.iter().map(Vec::len).sum(),
            _ => 1,
        };
        let mut size = u32::try_from(own).unwrap_or(u32::MAX);
        let mut depth = 0;
        let mut arithmetic =
            matches!(node, Node::Poly(_) | Node::Sum(_) | Node::Product(_) | Node::Power(..));
        let mut quantity = matches!(node, Node::Quantity(_));
        node.children().for_each(|child| {
            size = size.saturating_add(child.0.size);
            depth = child.0.depth.max(depth);
            arithmetic &= child.0.arithmetic;
            quantity |= child.0.quantity;
        });
        quantity &= !matches!(node, Node::Compare(..));
        let depth = depth.saturating_add(1);
        Self(Arc::new(MeasuredNode { size, depth, arithmetic, quantity, storage: Storage::Tree(node) }))
    }

    /// Returns the sum of an expansion's terms. Each is a product of δ's, perhaps after a polynomial.
    pub fn flat(sum: FlatSum<Self>) -> Self {
        if sum.len() < FEWEST_FLAT_TERMS {
            return Self::signed_sum(
                sum.terms().map(|(sign, factors)| (sign, Self::product(factors.cloned()))),
            );
        }
        let products = sum.terms().filter(|(_, factors)| factors.len() > 1).count() as u64;
        let size = 1 + products + sum.total(|factor| factor.size().into());
        Self(Arc::new(MeasuredNode {
            size: u32::try_from(size).unwrap_or(u32::MAX),
            depth: if products > 0 { 3 } else { 2 },
            arithmetic: false,
            quantity: false,
            storage: Storage::Flat(Box::new((sum, OnceLock::new()))),
        }))
    }

    pub fn as_flat(&self) -> Option<&FlatSum<Self>> {
        match &self.0.storage {
            Storage::Tree(_) => None,
            Storage::Flat(flat) => Some(&flat.0),
        }
    }

    pub fn poly(poly: Poly) -> Self {
        if poly.is_one() { Self::one() } else { Self::new(Node::Poly(poly)) }
    }

    pub fn int(n: impl Into<BigInt>) -> Self {
        Self::poly(Poly::int(n))
    }

    pub fn zero() -> Self {
        Self::int(0)
    }

    pub fn one() -> Self {
        static ONE: LazyLock<Expr> = LazyLock::new(|| Expr::new(Node::Poly(Poly::one())));
        ONE.clone()
    }

    pub fn delta(ekd: Ekd) -> Self {
        Self::new(Node::Delta(ekd, None))
    }

    /// Returns `δ var {…}`.
    pub fn within(var: Var, set: ValueSet) -> Self {
        Self::delta(Ekd::new([var], Some(set)))
    }

    /// Returns 1 where the two are equal.
    pub fn same(a: &Operand, b: &Operand) -> Self {
        match (a, b) {
            (Operand::Var(a), Operand::Var(b)) => Self::delta(Ekd::new([a.clone(), b.clone()], None)),
            (Operand::Var(var), Operand::Value(value)) | (Operand::Value(value), Operand::Var(var)) => {
                Self::within(var.clone(), ValueSet::of([*value]))
            }
            (Operand::Value(a), Operand::Value(b)) => Self::int(u8::from(a == b)),
        }
    }

    /// Returns `Distinct(var)`, which is 1 and has that variable.
    pub fn lone(var: Var) -> Self {
        Self::new(Node::Distinct(vec![Operand::Var(var)]))
    }

    pub fn value_of(var: Var) -> Self {
        Self::new(Node::Quantity(Quantity::Value(var)))
    }

    pub fn abs(self) -> Self {
        Self::new(Node::Quantity(Quantity::Abs(self)))
    }

    /// Returns `Mod(self, modulus)`. The modulus must be positive.
    pub fn modulo(self, modulus: BigInt) -> Self {
        Self::new(Node::Quantity(Quantity::Mod(self, modulus)))
    }

    /// Returns `1 - self`.
    pub fn complement(self) -> Self {
        Self::signed_sum([(Sign::Plus, Self::one()), (Sign::Minus, self)])
    }

    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        Self::signed_sum(terms.into_iter().map(|term| (Sign::Plus, term)))
    }

    /// Returns the sum of the terms. No terms give 0, and one gives itself. Sums among the terms keep their brackets.
    pub fn signed_sum(terms: impl IntoIterator<Item = (Sign, Self)>) -> Self {
        let terms: Vec<_> = terms.into_iter().collect();
        match terms.as_slice() {
            [] => Self::zero(),
            [(Sign::Plus, only)] => only.clone(),
            _ => Self::new(Node::Sum(terms)),
        }
    }

    /// Returns the product of the factors. No factors give 1, and one gives itself. Products among the factors keep
    /// their brackets.
    pub fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        let factors: Vec<_> = factors.into_iter().collect();
        match factors.as_slice() {
            [] => Self::one(),
            [only] => only.clone(),
            _ => Self::new(Node::Product(factors)),
        }
    }

    #[inline]
    pub fn node(&self) -> &Node {
        self.0.node()
    }

    /// Returns the node of all but a flat sum, for a question that no sum answers.
    fn unless_flat(&self) -> Option<&Node> {
        match &self.0.storage {
            Storage::Tree(node) => Some(node),
            Storage::Flat(_) => None,
        }
    }

    pub fn is_product(&self) -> bool {
        matches!(self.unless_flat(), Some(Node::Product(_)))
    }

    /// Returns a number that all clones of this expression share while it lives, or `None` if it has no clone.
    pub fn shared_identity(&self) -> Option<usize> {
        (Arc::strong_count(&self.0) > 1).then(|| Arc::as_ptr(&self.0).addr())
    }

    /// Returns the number of parts, counting a shared one each time that it occurs.
    pub fn size(&self) -> u32 {
        self.0.size
    }

    pub fn depth(&self) -> u32 {
        self.0.depth.into()
    }

    /// Tells whether it is made of numbers, k and symbols alone.
    pub fn is_arithmetic(&self) -> bool {
        self.0.arithmetic
    }

    /// Tells whether it has a [`Quantity`] that is not inside a comparison.
    pub fn is_quantity(&self) -> bool {
        self.0.quantity
    }

    /// Returns the factors of a product, or else the expression itself.
    pub fn factors(&self) -> &[Self] {
        match self.unless_flat() {
            Some(Node::Product(factors)) => factors,
            _ => std::slice::from_ref(self),
        }
    }

    /// Returns what is multiplied in it, within all products, powers and minus signs.
    pub fn bases(&self) -> Vec<&Self> {
        match self.node() {
            Node::Product(_) | Node::Power(..) => self.node().children().flat_map(Self::bases).collect(),
            Node::Sum(terms) if terms.len() == 1 => terms[0].1.bases(),
            _ => vec![self],
        }
    }

    pub fn as_poly(&self) -> Option<&Poly> {
        match self.unless_flat()? {
            Node::Poly(poly) => Some(poly),
            _ => None,
        }
    }

    pub fn as_delta(&self) -> Option<&Ekd> {
        match self.unless_flat()? {
            Node::Delta(ekd, _) => Some(ekd),
            _ => None,
        }
    }

    /// Returns `x`, if this is `1 - x`.
    pub fn as_complement(&self) -> Option<&Self> {
        let Node::Sum(terms) = self.node() else { return None };
        match terms.as_slice() {
            [(Sign::Plus, one), (Sign::Minus, x)] if one.as_poly().is_some_and(Poly::is_one) => Some(x),
            _ => None,
        }
    }

    /// Visits this expression and then each of its parts.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if self.0.depth > 1 {
            for child in self.node().children() {
                child.walk(visit);
            }
        }
    }

    /// Returns every variable that is written in it, in order.
    pub fn variables(&self) -> Vec<Var> {
        if let Some(sum) = self.as_flat() {
            return Self::product(sum.factors().iter().cloned()).variables();
        }
        let mut found = FxHashSet::with_capacity_and_hasher(self.size().min(48) as usize, Default::default());
        let mut scales = FxHashSet::default();
        self.walk(&mut |part| match part.node() {
            Node::Delta(ekd, _) => found.extend(&ekd.vars),
            Node::Quantity(Quantity::Value(var)) => found.extend([var]),
            Node::Reading(scale, of) => {
                found.extend(of.as_var());
                scales.insert(scale);
            }
            node => found.extend(node.operands().iter().filter_map(Operand::as_var)),
        });
        let mut vars: Vec<Var> = found.into_iter().cloned().collect();
        vars.extend(scales.into_iter().flat_map(|scale| scale.variables()));
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// Returns the same expression with each variable replaced. Those that a sum or a graph binds are replaced too.
    pub fn map_variables(&self, rename: &impl Fn(&Var) -> Var) -> Self {
        let each = |vars: &Vec<Var>| vars.iter().map(rename).collect();
        let operand = |operand: &Operand| match operand {
            Operand::Var(var) => Operand::Var(rename(var)),
            Operand::Value(value) => Operand::Value(*value),
        };
        Self::new(match self.node() {
            _ if self.is_arithmetic() => return self.clone(),
            Node::Delta(ekd, formula) => {
                Node::Delta(Ekd::new(ekd.vars.iter().map(rename), ekd.set.clone()), formula.clone())
            }
            Node::Distinct(operands) => Node::Distinct(operands.iter().map(operand).collect()),
            Node::Relation(relation, operands) => {
                Node::Relation(*relation, operands.iter().map(operand).collect())
            }
            Node::Reading(scale, of) if scale.variables().all(|var| rename(&var) == var) => {
                Node::Reading(scale.clone(), operand(of))
            }
            // With other variables, it no longer reads that scale.
            Node::Reading(scale, of) => return unfold_reading(scale, of).map_variables(rename),
            Node::Quantity(Quantity::Value(var)) => Node::Quantity(Quantity::Value(rename(var))),
            Node::SumOver(body, vars, over) => {
                Node::SumOver(body.map_variables(rename), each(vars), over.clone())
            }
            Node::Chromatic(walks) => Node::Chromatic(walks.iter().map(each).collect()),
            other => other.map(|part| part.map_variables(rename)),
        })
    }

    /// Tells whether its form alone shows that it is always 0 or 1.
    pub fn is_boolean(&self) -> bool {
        match self.node() {
            Node::Poly(poly) => poly.is_zero() || poly.is_one(),
            Node::Delta(..)
            | Node::Distinct(_)
            | Node::Logic(..)
            | Node::Relation(..)
            | Node::Compare(..) => true,
            Node::Product(_) | Node::Power(..) => self.node().children().all(Self::is_boolean),
            Node::Sum(_) => self.as_complement().is_some_and(Self::is_boolean),
            Node::Quantity(_) | Node::Reading(..) | Node::SumOver(..) | Node::Chromatic(_) => false,
        }
    }
}

impl std::fmt::Debug for Expr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.node().fmt(f)
    }
}

impl Node {
    /// Tells whether this node itself reads values as numbers.
    pub fn is_ordered(&self) -> bool {
        match self {
            Self::Relation(relation, _) => relation.is_ordered(),
            node => matches!(node, Self::Quantity(Quantity::Value(_))),
        }
    }

    /// Returns the operands of a `Distinct`, a relation or a reading. Other nodes have none.
    pub fn operands(&self) -> &[Operand] {
        match self {
            Self::Distinct(operands) | Self::Relation(_, operands) => operands,
            Self::Reading(_, of) => std::slice::from_ref(of),
            _ => &[],
        }
    }

    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        let (terms, plain): (&[(Sign, Expr)], &[Expr]) = match self {
            Self::Sum(terms) => (terms, &[]),
            Self::Product(parts) | Self::Logic(_, parts) => (&[], parts),
            Self::Power(part, _)
            | Self::SumOver(part, ..)
            | Self::Quantity(Quantity::Abs(part) | Quantity::Mod(part, _)) => {
                (&[], std::slice::from_ref(part))
            }
            Self::Compare(_, sides) => (&[], sides),
            Self::Poly(_)
            | Self::Delta(..)
            | Self::Distinct(_)
            | Self::Relation(..)
            | Self::Quantity(Quantity::Value(_))
            | Self::Reading(..)
            | Self::Chromatic(_) => (&[], &[]),
        };
        terms.iter().map(|(_, term)| term).chain(plain)
    }

    /// Returns the same node with each child replaced.
    pub fn map(&self, mut change: impl FnMut(&Expr) -> Expr) -> Self {
        let Ok(node) = self.try_map(|child| Ok::<_, Infallible>(change(child)));
        node
    }

    /// Does as [`Node::map`] does, and stops at the first error.
    pub fn try_map<E>(&self, mut change: impl FnMut(&Expr) -> Result<Expr, E>) -> Result<Self, E> {
        Ok(match self {
            Self::Sum(terms) => Self::Sum(
                terms.iter().map(|(sign, term)| Ok((*sign, change(term)?))).collect::<Result<_, E>>()?,
            ),
            Self::Product(parts) => Self::Product(parts.iter().map(change).collect::<Result<_, E>>()?),
            Self::Logic(how, parts) => Self::Logic(*how, parts.iter().map(change).collect::<Result<_, E>>()?),
            Self::Power(base, exponent) => Self::Power(change(base)?, exponent.clone()),
            Self::Compare(how, [left, right]) => Self::Compare(*how, [change(left)?, change(right)?]),
            Self::Quantity(Quantity::Abs(inner)) => Self::Quantity(Quantity::Abs(change(inner)?)),
            Self::Quantity(Quantity::Mod(inner, n)) => {
                Self::Quantity(Quantity::Mod(change(inner)?, n.clone()))
            }
            Self::SumOver(body, vars, domain) => Self::SumOver(change(body)?, vars.clone(), domain.clone()),
            Self::Poly(_)
            | Self::Delta(..)
            | Self::Distinct(_)
            | Self::Relation(..)
            | Self::Quantity(Quantity::Value(_))
            | Self::Reading(..)
            | Self::Chromatic(_) => self.clone(),
        })
    }
}

impl NamedScale {
    /// Returns `Price(x)`.
    pub fn reading(&self, of: &Operand) -> Expr {
        Expr::new(Node::Reading(Arc::new(self.clone()), of.clone()))
    }
}

/// Writes `Price(x)` as `4 δ x Price[4] + 6 δ x Price[6] + 8 δ x Price[8]`.
pub fn unfold_reading(scale: &NamedScale, of: &Operand) -> Expr {
    let term = |&number: &i64| {
        Expr::product([Expr::int(number), Expr::same(of, &Operand::Var(scale.variable(number)))])
    };
    Expr::sum(scale.numbers.iter().map(term))
}
