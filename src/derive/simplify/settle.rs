//! The laws that rest on other parts of the line. Each says which.

use super::context::{Claims, Context, Support};
use super::shape::{arguments, as_before, denied, negated, not, truth_of, with_set};
use crate::algebra::{Connective, Ekd, Expr, Node, Relation};
use crate::derive::detail::Detail;
use crate::derive::grounds::{Grounds, Verdict};
use crate::derive::parts::constant;
use crate::derive::rewrite::{Rewrite, Rewrites};
use crate::derive::rule::Rule;
use crate::sorting::Sort;

/// Replaces a relation or a comparison that is settled by its own operands, or by the declared values.
pub fn evident(expr: &Expr, context: &mut Context) -> Rewrites {
    let operands = match expr.node() {
        Node::Distinct(operands) | Node::Relation(_, operands) => &operands[..],
        Node::Compare(..) => &[],
        _ => return Ok(Vec::new()),
    };
    let Some(truth) = Context::knowing(context.declared.clone(), context.budget).truth(expr) else {
        return Ok(Vec::new());
    };
    let has_repeat = expr.variables().len() < operands.iter().filter_map(|operand| operand.as_var()).count();
    let rewrite = |rule| Rewrite::new(rule, constant(truth));
    Ok(vec![match Context::knowing(None, context.budget).truth(expr) {
        Some(false) if has_repeat => rewrite(Rule::Irreflexivity),
        Some(_) => rewrite(Rule::KnownTruth),
        None if matches!(expr.node(), Node::Distinct(_)) && !truth => {
            rewrite(Rule::DeclaredValues).saying(Detail::Words("there are too few for all to differ"))
        }
        None => rewrite(Rule::DeclaredValues),
    }])
}

/// Leaves EKDs and calls of `Distinct` that the others imply, since it is shorter to let those absorb the
/// others.
pub fn weak_conditions(expr: &Expr, context: &mut Context) -> Rewrites {
    let is_product = matches!(expr.node(), Node::Product(_));
    settle(expr, context, |part| !is_product || !matches!(part.node(), Node::Delta(..) | Node::Distinct(_)))
}

pub fn strong_conditions(expr: &Expr, context: &mut Context) -> Rewrites {
    let is_strong = |part: &Expr| matches!(part.node(), Node::Delta(..) | Node::Distinct(_));
    let Node::Product(factors) = expr.node() else { return Ok(Vec::new()) };
    if factors.iter().any(is_strong) { settle(expr, context, is_strong) } else { Ok(Vec::new()) }
}

/// Replaces each child of `parent` that the context and the other children settle.
fn settle(parent: &Expr, context: &mut Context, may_go: impl Fn(&Expr) -> bool) -> Rewrites {
    let can_settle = match parent.node() {
        Node::Sum(_) | Node::Power(..) => !context.is_blank(),
        node => matches!(node, Node::Product(_) | Node::Logic(..)),
    };
    if !can_settle || parent.is_arithmetic() || negated(parent).is_some() {
        return Ok(Vec::new());
    }
    let children: Vec<&Expr> = parent.node().children().collect();
    context.inside(parent, |context, claims| {
        let mut settled = Vec::new();
        // From the right, since a reader takes the earlier parts as given.
        for (at, &part) in children.iter().enumerate().rev().filter(|(_, part)| !part.is_arithmetic()) {
            context.budget.spend(part.size() as usize)?;
            context.withdraw(&claims[at]);
            let finding = context.truth(part).map(|truth| Finding { parent, at, part, truth, claims });
            match finding {
                Some(finding) if finding.decides() => return Ok(vec![finding.rewrite(context)]),
                Some(finding) if finding.gives_value() && may_go(part) => {
                    let reasons = finding.support(context).claims.len();
                    settled.push((finding, reasons));
                }
                _ => {}
            }
            context.restore(&claims[at]);
        }
        if arguments(parent, Connective::Implies).is_some() {
            settled.truncate(1);
        }
        // Those with the simplest reasons go first, and whatever a step rests on outlasts it.
        settled.sort_on(|(_, reasons)| *reasons);
        let mut rewrites = Vec::new();
        let mut relied_on = Vec::new();
        for (finding, _) in settled {
            let own = &claims[finding.at];
            context.withdraw(own);
            if context.truth(finding.part) == Some(finding.truth)
                && !relied_on.iter().any(|claim| own.contains(claim))
            {
                relied_on.extend(finding.support(context).claims);
                rewrites.push(finding.rewrite(context));
            } else {
                context.restore(own);
            }
        }
        rewrites.sort_on(|rewrite| rewrite.place.children[0]);
        // Once all factors or alternatives but one have gone, so has their parent, and the last has no place.
        if matches!(parent.node(), Node::Product(_) | Node::Logic(Connective::And | Connective::Or, _)) {
            rewrites.truncate(children.len().max(2) - 1);
        }
        Ok(rewrites)
    })
}

/// A child whose truth is known.
struct Finding<'a> {
    parent: &'a Expr,
    at: usize,
    part: &'a Expr,
    truth: bool,
    /// The claims of all the children.
    claims: &'a [Claims],
}

impl Finding<'_> {
    fn connective(&self) -> Option<Connective> {
        match self.parent.node() {
            Node::Product(_) => Some(Connective::And),
            Node::Logic(connective, _) => Some(*connective),
            _ => None,
        }
    }

    /// Returns whether that settles the parent too.
    fn decides(&self) -> bool {
        match self.connective() {
            Some(Connective::And) => !self.truth,
            Some(Connective::Or) => self.truth,
            Some(Connective::Implies) => self.truth == (self.at == 1),
            _ => false,
        }
    }

    /// Returns whether its truth is all that the parent needs of it.
    fn gives_value(&self) -> bool {
        !self.truth || self.part.is_boolean() || matches!(self.parent.node(), Node::Logic(..))
    }

    fn support(&self, context: &mut Context) -> Support {
        context.support(|context| context.truth(self.part) == Some(self.truth))
    }

    fn rewrite(&self, context: &mut Context) -> Rewrite {
        let support = self.support(context);
        let uses_siblings = support.claims.last().is_some_and(|&last| last >= self.claims[0].start);
        let mut grounds =
            grounds(context, &support, if self.truth { Verdict::Follows } else { Verdict::RuledOut });
        let law_of_order = self.law_of_order(&grounds);
        let has_alternatives = !grounds.failing.is_empty();
        let named = |rule| law_of_order.unwrap_or(rule);
        let plain = match self.truth {
            _ if support.claims.is_empty() && support.declared => Rule::DeclaredValues,
            _ if has_alternatives => Rule::Absorption,
            true if arguments(self.part, Connective::Or).is_some() => Rule::Absorption,
            true => Rule::Absorb,
            false => Rule::Contradiction,
        };
        let whole = |rule, new| Rewrite::new(rule, new).marking(vec![self.at]);
        let rewrite = match (self.connective(), self.truth, self.parent.node()) {
            (Some(Connective::And), true, _) => Rewrite::removal(named(plain), vec![self.at]),
            (Some(Connective::And), false, _) => whole(named(plain), Expr::zero()),
            (Some(Connective::Or), true, _) => {
                whole(named(if uses_siblings { Rule::ExcludedMiddle } else { Rule::Absorption }), Expr::one())
            }
            (Some(Connective::Or), false, _) if has_alternatives => {
                grounds.verdict = Verdict::Covered;
                Rewrite::removal(Rule::Absorption, vec![self.at])
            }
            (Some(Connective::Or), false, _) => Rewrite::removal(Rule::DisjunctiveSyllogism, vec![self.at]),
            (Some(Connective::Implies), ..) if self.decides() => whole(named(Rule::Implication), Expr::one()),
            (Some(Connective::Implies), true, Node::Logic(_, parts)) => {
                grounds.verdict = Verdict::Given;
                whole(Rule::ModusPonens, truth_of(&parts[1]))
            }
            (Some(Connective::Implies), false, Node::Logic(_, parts)) if !uses_siblings => {
                whole(Rule::ModusTollens, not(&parts[0]))
            }
            _ => Rewrite::of_child(named(plain), self.parent, self.at, constant(self.truth)),
        };
        rewrite.saying(if support.claims.is_empty() { Detail::None } else { Detail::Grounds(grounds) })
    }

    /// Returns the law of equality or of order that leads from the grounds to the part, if one does.
    fn law_of_order(&self, grounds: &Grounds) -> Option<Rule> {
        let is_before = |part: &Expr| {
            matches!(part.node(), Node::Relation(Relation::Before, _))
                || matches!(as_before(part), Some((_, true)))
        };
        let is_order =
            |part: &Expr| is_before(part) || matches!(part.node(), Node::Relation(Relation::Offset(_), _));
        let is_link = |part: &Expr| is_order(part) || part.as_delta().is_some_and(|ekd| ekd.set.is_none());
        let (link, holds) = negated(self.part).map_or((self.part, self.truth), |inner| (inner, !self.truth));
        let denials: Vec<&Expr> =
            grounds.holding.iter().filter_map(negated).chain(&grounds.failing).collect();
        match (&grounds.holding[..], denials.len()) {
            _ if grounds.declared || !is_link(link) => None,
            ([only], 0) if !holds && is_order(link) && is_order(only) => {
                (is_before(link) && is_before(only)).then_some(Rule::Asymmetry)
            }
            (chain @ [_, _, ..], 0) => chain.iter().all(is_link).then_some(Rule::Transitivity),
            (_, 2) if holds && grounds.holding.len() + grounds.failing.len() == 2 => {
                (denials.iter().all(|part| is_link(part)) && denials.iter().any(|part| is_order(part)))
                    .then_some(Rule::Trichotomy)
            }
            _ => None,
        }
    }
}

fn grounds(context: &Context, support: &Support, verdict: Verdict) -> Grounds {
    let parts = |holds| {
        let claims = support.claims.iter().map(|&number| context.claim(number));
        claims.filter(|claim| claim.holds == holds).map(|claim| claim.part.clone()).collect()
    };
    Grounds { verdict, holding: parts(true), failing: parts(false), declared: support.declared }
}

/// Names what `answer` needs to come out as it does now.
fn given<T: PartialEq>(context: &mut Context, answer: impl Fn(&Context) -> T) -> Detail {
    if !context.explains {
        return Detail::None;
    }
    let wanted = answer(context);
    let support = context.support(|context| answer(context) == wanted);
    Detail::Grounds(grounds(context, &support, Verdict::Given))
}

/// Writes `1 - δ a b` as `1 - δ b {1}` where a is 1.
pub fn known_value(expr: &Expr, context: &mut Context) -> Rewrites {
    let Some(ekd) = denied(expr).filter(|ekd| ekd.vars.len() > 1 && !context.is_blank()) else {
        return Ok(Vec::new());
    };
    let restated = |context: &Context| {
        let values: Vec<_> = ekd.vars.iter().map(|var| context.known(var).single_value().cloned()).collect();
        let value = values.iter().flatten().next()?;
        let agree = values.iter().flatten().all(|other| other == value)
            && ekd.set.iter().all(|set| value.is_subset(set));
        let open =
            ekd.vars.iter().zip(&values).filter(|(_, value)| value.is_none()).map(|(var, _)| var.clone());
        Some(Ekd::new(open, Some(value.clone()))).filter(|new| agree && !new.vars.is_empty())
    };
    let Some(new) = restated(context) else { return Ok(Vec::new()) };
    Ok(vec![Rewrite::new(Rule::KnownValue, Expr::delta(new).complement()).saying(given(context, restated))])
}

/// Takes from the set of a factor the values that other parts rule out.
pub fn narrow_sets(expr: &Expr, context: &mut Context) -> Rewrites {
    let has_choice =
        |factor: &Expr| factor.as_delta().and_then(|ekd| ekd.set.as_ref()).is_some_and(|set| set.len() > 1);
    if expr.factors().len() < 2 || !expr.factors().iter().any(has_choice) {
        return Ok(Vec::new());
    }
    context.inside(expr, |context, claims| {
        let mut rewrites = Vec::new();
        for (at, factor) in expr.factors().iter().enumerate().filter(|(_, factor)| has_choice(factor)) {
            let Some(ekd @ Ekd { set: Some(set), .. }) = factor.as_delta() else { continue };
            context.budget.spend(ekd.vars.len())?;
            context.withdraw(&claims[at]);
            let left = |context: &Context| {
                ekd.vars.iter().fold(set.clone(), |set, var| context.known(var).allowed(&set))
            };
            match left(context) {
                same if same == *set => context.restore(&claims[at]),
                smaller => rewrites.push(
                    Rewrite::of_children(Rule::SubtractSets, vec![at], with_set(ekd, Some(smaller)))
                        .saying(given(context, left)),
                ),
            }
        }
        Ok(rewrites)
    })
}
