//! A sum or a product under repair. Parts keep their numbers, so a change costs no more than what it changes.

use smallvec::SmallVec;

use super::{Facts, Site, Work};
use crate::algebra::{Expr, Node, Result, Sign};
use crate::derive::rewrite::{Rewrite, signed_terms};
use crate::derive::{Detail, Rule};

type Slot = SmallVec<[(Sign, Expr); 1]>;

pub struct Slots<'w, 'b> {
    pub work: &'w mut Work<'b>,
    site: &'w Site<'w>,
    parts: Parts,
    /// It has shrunk to one part, so it is no longer a sum or a product, and this pass is over for it.
    collapsed: bool,
    count: usize,
}

#[derive(Clone)]
struct Parts {
    is_sum: bool,
    /// A slot is empty once its part has gone, and holds several once its part has been opened up.
    slots: Vec<Slot>,
}

impl Parts {
    fn expr(&self) -> Expr {
        let parts = self.slots.iter().flatten().cloned();
        if self.is_sum { Expr::signed_sum(parts) } else { Expr::product(parts.map(|(_, factor)| factor)) }
    }

    fn position(&self, slot: usize) -> usize {
        self.slots[..slot].iter().map(Slot::len).sum()
    }

    fn opened(&self, (sign, part): (Sign, Expr)) -> Slot {
        match (self.is_sum, sign) {
            (true, Sign::Plus) => signed_terms(sign, &part).into(),
            (true, Sign::Minus) => [(sign, part)].into(),
            (false, _) => part.factors().iter().map(|factor| (sign, factor.clone())).collect(),
        }
    }
}

impl<'w, 'b> Slots<'w, 'b> {
    pub fn new(work: &'w mut Work<'b>, expr: &Expr, site: &'w Site<'w>) -> Self {
        let (is_sum, slots): (_, Vec<Slot>) = match expr.node() {
            Node::Sum(terms) => (true, terms.iter().map(|term| [term.clone()].into()).collect()),
            _ => (false, expr.factors().iter().map(|factor| [(Sign::Plus, factor.clone())].into()).collect()),
        };
        Self { work, site, count: slots.len(), parts: Parts { is_sum, slots }, collapsed: false }
    }

    pub fn expr(&self) -> Expr {
        self.parts.expr()
    }

    /// The part in a slot, if there is just one and work may go on.
    pub fn term(&self, slot: usize) -> Option<&(Sign, Expr)> {
        match &self.parts.slots[slot][..] {
            [only] if !self.collapsed => Some(only),
            _ => None,
        }
    }

    pub fn get(&self, slot: usize) -> Option<&Expr> {
        self.term(slot).map(|(_, part)| part)
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Expr)> {
        (0..self.parts.slots.len()).filter_map(|slot| Some((slot, self.get(slot)?)))
    }

    /// The slots whose parts are of some kind.
    pub fn holding(&self, wanted: impl Fn(&Expr) -> bool) -> Vec<usize> {
        self.iter().filter(|(_, part)| wanted(part)).map(|(slot, _)| slot).collect()
    }

    fn fill(&mut self, slot: usize, new: Option<(Sign, Expr)>) {
        let new = new.map(|part| self.parts.opened(part)).unwrap_or_default();
        self.count = self.count + new.len() - self.parts.slots[slot].len();
        self.parts.slots[slot] = new;
    }

    /// One step, in which `new` goes into the first marked slot and the others are emptied.
    pub fn replace(&mut self, rule: Rule, marked: &[usize], new: Option<(Sign, Expr)>) -> Result<()> {
        self.replace_saying(rule, Detail::None, marked, new)
    }

    pub fn replace_saying(
        &mut self,
        rule: Rule,
        detail: Detail,
        marked: &[usize],
        mut new: Option<(Sign, Expr)>,
    ) -> Result<()> {
        if self.collapsed {
            return Ok(());
        }
        let before = self.work.log.wants_next().then(|| self.parts.clone());
        marked.iter().for_each(|&slot| self.fill(slot, new.take()));
        self.collapsed = self.count <= 1;
        let after = &self.parts;
        self.work.step(self.site, || {
            let before = before.as_ref().unwrap_or(after);
            let mut children: Vec<_> = marked.iter().map(|&slot| before.position(slot)).collect();
            children.sort_unstable();
            (before.expr(), Rewrite::new(rule, after.expr()).marking(children).saying(detail))
        })
    }

    /// One pass over the part in a slot.
    pub fn visit(&mut self, slot: usize, facts: &Facts) -> Result<()> {
        let Some((sign, part)) = self.term(slot).cloned() else { return Ok(()) };
        let parts = &self.parts;
        let put = |part| {
            let mut with = parts.clone();
            with.slots[slot] = [(sign, part)].into();
            (with.expr(), parts.position(slot))
        };
        let new = self.work.visit(&part, facts, &Site::Within(self.site, &put))?;
        self.fill(slot, Some((sign, new)));
        Ok(())
    }
}
