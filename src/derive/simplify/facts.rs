//! What the factors around a part say about the variables.

use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::{Connective, Ekd, Expr, Node, Operand, Relation, Sign, ValueSet, Var};

/// The most variables that are compared pair by pair.
const MOST_COMPARED: usize = 40;
/// The most combinations of values that are tried on a relation.
const MOST_TRIED: u128 = 256;

/// What is known of variables that are known to be equal.
#[derive(Clone, Default)]
struct Class {
    others: usize,
    within: Option<ValueSet>,
    outside: ValueSet,
    /// The calls of `Distinct` that it is in, by number.
    distinct_in: FxHashSet<usize>,
}

/// Each product adds a layer to the facts of the products around it.
#[derive(Default)]
pub struct Facts<'a> {
    pub declared: Option<&'a ValueSet>,
    outer: Option<&'a Facts<'a>>,
    leaders: FxHashMap<Var, Var>,
    classes: FxHashMap<Var, Class>,
    /// Tidy EKDs that are 0.
    denied: FxHashSet<Ekd>,
    distinct_calls: usize,
}

impl<'a> Facts<'a> {
    pub fn new(declared: Option<&'a ValueSet>) -> Self {
        Self { declared, ..Self::default() }
    }

    pub fn layer(&'a self) -> Self {
        Self { outer: Some(self), distinct_calls: self.distinct_calls, ..Self::new(self.declared) }
    }

    fn layers(&self) -> impl Iterator<Item = &Facts<'a>> {
        std::iter::successors(Some(self), |facts| facts.outer)
    }

    /// The variable that stands for all that are known to equal `var`.
    pub fn leader<'v>(&'v self, mut var: &'v Var) -> &'v Var {
        while let Some(next) = self.layers().find_map(|facts| facts.leaders.get(var)) {
            var = next;
        }
        var
    }

    fn class(&self, var: &Var) -> Option<&Class> {
        let leader = self.leader(var);
        self.layers().find_map(|facts| facts.classes.get(leader))
    }

    fn class_mut(&mut self, var: &Var) -> &mut Class {
        let (leader, outer) = (self.leader(var).clone(), self.outer);
        let inherited =
            |leader: &Var| outer.and_then(|facts| facts.class(leader)).cloned().unwrap_or_default();
        self.classes.entry(leader).or_insert_with_key(inherited)
    }

    /// The values that a variable can still take, where they can be listed.
    pub fn possible(&self, var: &Var) -> Option<ValueSet> {
        let Some(class) = self.class(var) else { return self.declared.cloned() };
        Some(class.within.as_ref().or(self.declared)?.subtract(&class.outside))
    }

    pub fn single_value(&self, var: &Var) -> Option<ValueSet> {
        self.possible(var).filter(ValueSet::is_single)
    }

    pub fn all_equal(&self, vars: &[Var]) -> bool {
        vars.iter().all(|var| self.leader(var) == self.leader(&vars[0]))
    }

    pub fn assume(&mut self, ekd: &Ekd) {
        ekd.vars.windows(2).for_each(|pair| self.unite(&pair[0], &pair[1]));
        self.class_mut(&ekd.vars[0]).narrow(ekd.set.as_ref());
    }

    fn unite(&mut self, a: &Var, b: &Var) {
        let mut pair = [self.leader(a).clone(), self.leader(b).clone()];
        if pair[0] == pair[1] {
            return;
        }
        pair.sort_by_key(|var| self.class(var).map_or(0, |class| class.others + 1));
        let [smaller, larger] = pair;
        let joining = std::mem::take(self.class_mut(&smaller));
        let class = self.class_mut(&larger);
        class.others += joining.others + 1;
        class.narrow(joining.within.as_ref());
        class.outside = class.outside.unite(&joining.outside);
        class.distinct_in.extend(joining.distinct_in);
        self.leaders.insert(smaller, larger);
    }

    pub fn deny(&mut self, ekd: &Ekd) {
        match &ekd.set {
            Some(set) if self.all_equal(&ekd.vars) => self.rule_out(&ekd.vars[0], set),
            _ => self.denied.extend([ekd.clone().tidy(), self.by_leaders(ekd)]),
        }
    }

    fn rule_out(&mut self, var: &Var, set: &ValueSet) {
        let class = self.class_mut(var);
        class.outside = class.outside.unite(set);
    }

    pub fn assume_distinct(&mut self, operands: &[Operand]) {
        self.distinct_calls += 1;
        let call = self.distinct_calls;
        let singles = operands.iter().filter_map(|operand| self.range(operand).filter(ValueSet::is_single));
        let singles: Vec<_> = singles.collect();
        let ranges = singles.iter().flat_map(ValueSet::ranges).copied();
        let taken = ValueSet::new(ranges, singles.iter().flat_map(ValueSet::symbols).cloned().collect());
        for var in operands.iter().filter_map(Operand::as_var) {
            self.class_mut(var).distinct_in.insert(call);
            if operands.len() <= MOST_TRIED as usize && self.single_value(var).is_none() {
                self.rule_out(var, &taken);
            }
        }
    }

    fn by_leaders(&self, ekd: &Ekd) -> Ekd {
        Ekd::new(ekd.vars.iter().map(|var| self.leader(var).clone()), ekd.set.clone()).tidy()
    }

    fn is_denied(&self, ekd: &Ekd) -> bool {
        let mut layers = self.layers().filter(|facts| !facts.denied.is_empty()).peekable();
        layers.peek().is_some() && {
            let forms = [ekd.clone().tidy(), self.by_leaders(ekd)];
            layers.any(|facts| forms.iter().any(|form| facts.denied.contains(form)))
        }
    }

    fn said_to_differ(&self, a: &Var, b: &Var) -> bool {
        let share_a_call = || {
            let classes = self.class(a).zip(self.class(b));
            classes.is_some_and(|(a, b)| !a.distinct_in.is_disjoint(&b.distinct_in))
        };
        self.leader(a) != self.leader(b)
            && (share_a_call() || self.is_denied(&Ekd::new([a.clone(), b.clone()], None)))
    }

    fn range(&self, operand: &Operand) -> Option<ValueSet> {
        match operand {
            Operand::Var(var) => self.possible(var),
            Operand::Value(value) => Some(ValueSet::of([*value])),
        }
    }

    /// The value that the expression is sure to have.
    pub fn value(&self, expr: &Expr) -> Option<i64> {
        match expr.node() {
            Node::Poly(poly) => poly.as_int()?.to_i64(),
            Node::Delta(ekd, _) => self.holds(ekd).map(i64::from),
            Node::Sum(terms) => terms.iter().try_fold(0i64, |total, (sign, term)| match sign {
                Sign::Plus => total.checked_add(self.value(term)?),
                Sign::Minus => total.checked_sub(self.value(term)?),
            }),
            Node::Product(factors) => {
                let values: Vec<_> = factors.iter().map(|factor| self.value(factor)).collect();
                let product =
                    || values.iter().try_fold(1i64, |product, value| product.checked_mul((*value)?));
                if values.contains(&Some(0)) { Some(0) } else { product() }
            }
            Node::Power(base, exponent) => self.value(base)?.checked_pow(exponent.to_u32()?),
            Node::Distinct(operands) => self.all_differ(operands).map(i64::from),
            Node::Logic(connective, parts) => self.connects(*connective, parts).map(i64::from),
            Node::Relation(relation, operands) => self.relates(*relation, operands).map(i64::from),
            Node::SumOver(..) | Node::Chromatic(_) => None,
        }
    }

    pub fn truth(&self, expr: &Expr) -> Option<bool> {
        self.value(expr).map(|value| value != 0)
    }

    fn holds(&self, ekd: &Ekd) -> Option<bool> {
        let mut shared = Class { within: ekd.set.clone(), ..Class::default() };
        ekd.vars.iter().for_each(|var| shared.narrow(self.possible(var).as_ref()));
        let ruled_out = |set: &ValueSet| {
            set.is_empty()
                || ekd.vars.iter().filter_map(|var| self.class(var)).any(|c| set.is_subset(&c.outside))
        };
        let differ =
            || pairs(&ekd.vars[..ekd.vars.len().min(MOST_COMPARED)]).any(|(a, b)| self.said_to_differ(a, b));
        if shared.within.as_ref().is_some_and(ruled_out) || self.is_denied(ekd) || differ() {
            return Some(false);
        }
        let equal = self.all_equal(&ekd.vars) || ekd.vars.iter().all(|var| self.single_value(var).is_some());
        let inside = |set| self.possible(&ekd.vars[0]).is_some_and(|possible| possible.is_subset(set));
        (equal && ekd.set.as_ref().is_none_or(inside)).then_some(true)
    }

    fn all_differ(&self, operands: &[Operand]) -> Option<bool> {
        let (mut leaders, mut values) = (FxHashSet::default(), FxHashSet::default());
        let repeats = operands.iter().any(|operand| {
            operand.as_var().is_some_and(|var| !leaders.insert(self.leader(var)))
                || self.range(operand).filter(ValueSet::is_single).is_some_and(|value| !values.insert(value))
        });
        if repeats || self.declared.is_some_and(|all| all.len() < leaders.len() as u128) {
            return Some(false);
        }
        let differ = |(a, b)| self.value(&Expr::same(a, b)) == Some(0);
        (values.len() == operands.len() || operands.len() <= MOST_COMPARED && pairs(operands).all(differ))
            .then_some(true)
    }

    fn connects(&self, connective: Connective, parts: &[Expr]) -> Option<bool> {
        let truths: Vec<_> = parts.iter().map(|part| self.truth(part)).collect();
        let count = |wanted| truths.iter().filter(|&&truth| truth == wanted).count();
        match (connective, &truths[..]) {
            _ if count(None) == 0 => {
                Some(connective.holds(&truths.iter().flatten().copied().collect::<Vec<_>>()))
            }
            (Connective::And, _) if count(Some(false)) > 0 => Some(false),
            (Connective::Or, _) if count(Some(true)) > 0 => Some(true),
            (Connective::Implies, [Some(false), _] | [_, Some(true)]) => Some(true),
            (Connective::ExactlyOne, _) if count(Some(true)) > 1 => Some(false),
            _ => None,
        }
    }

    fn relates(&self, relation: Relation, operands: &[Operand]) -> Option<bool> {
        let listed = |operand| self.range(operand).filter(|range| range.symbols().is_empty());
        let ranges = operands.iter().map(listed).collect::<Option<Vec<_>>>()?;
        ranges
            .iter()
            .try_fold(1, |all, range| range.len().checked_mul(all).filter(|&all| all <= MOST_TRIED))?;
        let cases = ranges.iter().fold(vec![Vec::new()], |cases, range| {
            cases
                .iter()
                .flat_map(|case| range.ints().map(move |value| [case, &[value][..]].concat()))
                .collect()
        });
        let mut truths = cases.iter().map(|case| relation.holds(case));
        let first = truths.next()?;
        truths.all(|truth| truth == first).then_some(first)
    }
}

impl Class {
    fn narrow(&mut self, set: Option<&ValueSet>) {
        if let Some(set) = set {
            self.within = Some(self.within.as_ref().map_or_else(|| set.clone(), |ours| ours.intersect(set)));
        }
    }
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(move |(i, a)| items[..i].iter().map(move |b| (a, b)))
}
