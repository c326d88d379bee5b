//! A puzzle that is being made, which belongs to no session.

use std::sync::Arc;

use crate::algebra::{Domain, Expr, Node, Operand, Var};
use crate::lang::{Category, Clue, Expression, Notes, Problem, Style};
use crate::syntax::Span;

pub struct Draft {
    pub story: Option<String>,
    pub domain: Domain,
    pub vars: Vec<Var>,
    /// Each rule is a title, perhaps empty, and k variables that all differ.
    pub rules: Vec<(String, Vec<Var>)>,
    /// The puzzle speaks of these categories, most of which are among its rules.
    pub categories: Vec<Category>,
    pub clues: Vec<Clue>,
}

impl Draft {
    /// Returns the product of its rules and clues. An error in it is shown at `span`.
    pub fn problem(&self, span: Span) -> Problem {
        let mut factors = Vec::new();
        for (title, vars) in &self.rules {
            let name = (!title.is_empty()).then(|| title.as_str().into());
            factors.push(
                Clue { name, description: None, expr: all_different(vars), has_graph: false }.to_factor(),
            );
        }
        factors.extend(self.clues.iter().map(Clue::to_factor));
        let notes =
            Notes { categories: self.categories.iter().cloned().map(Arc::new).collect(), ..Notes::default() };
        let expression = Expression::group(factors).noted(notes, Style::Written);
        let mut over = self.vars.clone();
        over.sort_unstable();
        Problem {
            expr: expression.expr(),
            expression,
            over,
            left_out: Vec::new(),
            domain: self.domain.clone(),
            span,
        }
    }
}

pub fn all_different(vars: &[Var]) -> Expr {
    Expr::new(Node::Distinct(vars.iter().cloned().map(Operand::Var).collect()))
}
