//! What a law proposes for one sum, product or call. Many edits of one node cost no more than its length.

use smallvec::SmallVec;

use super::shape::call;
use crate::algebra::{Expr, Node, Result, Sign};
use crate::derive::detail::Detail;
use crate::derive::rewrite::{Rewrite, signed_terms, with_child};
use crate::derive::rule::Rule;

/// One edit of the whole node, or any number that each mark other children.
pub type Edits = Result<Vec<Edit>>;

pub struct Edit {
    pub rule: Rule,
    detail: Detail,
    /// Children, ascending.
    marked: Vec<usize>,
    effect: Effect,
}

enum Effect {
    Whole(Expr),
    /// This takes the place of the first marked child, and the others go.
    Marked(Option<(Sign, Expr)>),
}

impl Edit {
    fn new(rule: Rule, marked: Vec<usize>, effect: Effect) -> Self {
        Self { rule, detail: Detail::None, marked, effect }
    }

    pub fn whole(rule: Rule, new: Expr) -> Self {
        Self::new(rule, Vec::new(), Effect::Whole(new))
    }

    pub fn terms(rule: Rule, marked: Vec<usize>, new: Option<(Sign, Expr)>) -> Self {
        Self::new(rule, marked, Effect::Marked(new))
    }

    pub fn parts(rule: Rule, marked: Vec<usize>, new: Expr) -> Self {
        Self::terms(rule, marked, Some((Sign::Plus, new)))
    }

    pub fn removal(rule: Rule, marked: Vec<usize>) -> Self {
        Self::terms(rule, marked, None)
    }

    /// Another expression for one child, which keeps its sign.
    pub fn child(rule: Rule, parent: &Expr, at: usize, new: Expr) -> Self {
        Self::terms(rule, vec![at], Some((sign_of(parent, at), new)))
    }

    pub fn marking(self, marked: Vec<usize>) -> Self {
        Self { marked, ..self }
    }

    pub fn saying(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }
}

impl From<Rewrite> for Edit {
    fn from(rewrite: Rewrite) -> Self {
        Self::whole(rewrite.rule, rewrite.new).marking(rewrite.place.children).saying(rewrite.detail)
    }
}

/// The answer of a law that applies at most once to a node.
pub fn at_most(edit: Option<impl Into<Edit>>) -> Edits {
    Ok(edit.map(Into::into).into_iter().collect())
}

fn sign_of(parent: &Expr, at: usize) -> Sign {
    if let Node::Sum(terms) = parent.node() { terms[at].0 } else { Sign::Plus }
}

/// A node under repair. Its children keep their numbers, while some go and others open into several.
pub struct Draft<'a> {
    node: &'a Expr,
    slots: Vec<SmallVec<[(Sign, Expr); 1]>>,
    whole: Option<Expr>,
}

impl<'a> Draft<'a> {
    pub fn new(node: &'a Expr) -> Self {
        let children = node.node().children().enumerate();
        Self {
            node,
            slots: children.map(|(i, child)| [(sign_of(node, i), child.clone())].into()).collect(),
            whole: None,
        }
    }

    pub fn apply(&mut self, edit: &Edit) {
        match &edit.effect {
            Effect::Whole(new) => self.whole = Some(new.clone()),
            Effect::Marked(new) => {
                edit.marked.iter().for_each(|&slot| self.slots[slot].clear());
                new.iter().for_each(|(sign, new)| self.fill(edit.marked[0], *sign, new));
            }
        }
    }

    pub fn replace(&mut self, slot: usize, new: &Expr) {
        self.fill(slot, sign_of(self.node, slot), new);
    }

    fn fill(&mut self, slot: usize, sign: Sign, new: &Expr) {
        self.slots[slot] = match (self.node.node(), sign) {
            (Node::Sum(_), Sign::Plus) => signed_terms(sign, new).into(),
            (Node::Product(_), _) => new.factors().iter().map(|factor| (sign, factor.clone())).collect(),
            _ => [(sign, new.clone())].into(),
        };
    }

    /// How many children come from the slots before this one.
    fn position(&self, slot: usize) -> usize {
        self.slots[..slot].iter().map(SmallVec::len).sum()
    }

    pub fn expr(&self) -> Expr {
        let terms = self.slots.iter().flatten().cloned();
        let parts = terms.clone().map(|(_, part)| part);
        match (&self.whole, self.node.node()) {
            (Some(whole), _) => whole.clone(),
            (_, Node::Sum(_)) => Expr::signed_sum(terms),
            (_, Node::Logic(connective, _)) => call(*connective, parts.collect()),
            (_, Node::Power(..)) => with_child(self.node, 0, Expr::product(parts)),
            _ => Expr::product(parts),
        }
    }
}

/// The edits, which have one rule, as one rewrite that opens into one for each.
pub fn as_rewrite(node: &Expr, edits: &[Edit]) -> Option<Rewrite> {
    let (mut draft, mut singles, mut marked) = (Draft::new(node), Vec::new(), Vec::new());
    for edit in edits {
        let places = match edit.effect {
            Effect::Whole(_) => edit.marked.clone(),
            Effect::Marked(_) if draft.slots.len() == 1 => Vec::new(),
            Effect::Marked(_) => edit.marked.iter().map(|&slot| draft.position(slot)).collect(),
        };
        draft.apply(edit);
        marked.extend(&edit.marked);
        singles.push(Rewrite::new(edit.rule, draft.expr()).marking(places).saying(edit.detail.clone()));
        // With one child left the node is gone, and the other edits have no place.
        if draft.position(draft.slots.len()) <= 1 {
            break;
        }
    }
    marked.sort_unstable();
    let detail = singles.iter().map(|single| single.detail.clone()).reduce(|all, own| all.and(&own))?;
    Some(Rewrite::repeated(singles, marked)?.saying(detail))
}
