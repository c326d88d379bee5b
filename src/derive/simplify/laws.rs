//! The laws, in the order in which a teacher tries them. None adds an EKD.

use super::context::Context;
use super::{logic, polynomial, sets, settle, sum, table};
use crate::algebra::{Expr, Node};
use crate::derive::rewrite::Rewrites;
use crate::derive::tidy;

/// A law looks at one node, and says how it applies there.
pub struct Law {
    pub rewrites: fn(&Expr, &mut Context) -> Rewrites,
    /// The law needs to know what the parts around the node say.
    pub reads_context: bool,
}

const fn by_form(rewrites: fn(&Expr, &mut Context) -> Rewrites) -> Law {
    Law { rewrites, reads_context: false }
}

const fn by_context(rewrites: fn(&Expr, &mut Context) -> Rewrites) -> Law {
    Law { rewrites, reads_context: true }
}

pub const LAWS: &[Law] = &[
    by_form(trivial),
    by_form(logic::constants),
    by_form(polynomial::powers),
    by_form(polynomial::coefficient),
    by_form(sets::trim),
    by_form(settle::evident),
    // The identities that a reader knows at sight go before anything changes their look.
    by_form(logic::double_negation),
    by_form(logic::idempotence),
    by_form(logic::excluded_middle),
    by_form(logic::exclusive_or),
    by_form(logic::associativity),
    by_form(logic::exportation),
    by_form(sum::like_terms),
    by_form(sum::complement_pair),
    by_form(sets::join_cases),
    by_context(settle::weak_conditions),
    by_form(logic::de_morgan),
    by_form(logic::implication),
    by_form(table::consensus),
    by_form(logic::distributive),
    by_form(logic::join_implications),
    by_form(logic::unfold),
    // Values spread through a product.
    by_form(sets::merge),
    by_context(settle::strong_conditions),
    by_form(sets::subtract),
    by_form(sets::join_denials),
    by_form(sets::other_values),
    by_context(settle::narrow_sets),
    by_context(settle::known_value),
    by_form(sets::same_single_value),
    // Sums become products.
    by_form(sum::remove_brackets),
    by_form(sum::combine_sets),
    by_form(table::definition),
    by_form(polynomial::collect_powers),
    by_form(sum::common_factor),
    by_form(sum::common_bracket),
    by_form(polynomial::multiply_out),
    by_form(polynomial::order_terms),
    by_form(polynomial::split),
    by_form(table::truth_table),
    by_form(polynomial::order_factors),
];

/// Applies the rules for 0, 1 and a single EKD, which multiplying out uses too.
fn trivial(expr: &Expr, _: &mut Context) -> Rewrites {
    Ok(Vec::from_iter(match expr.node() {
        Node::Delta(ekd, formula) => tidy::delta(ekd, formula.as_deref()),
        Node::Product(factors) => tidy::trivial_factor(factors),
        Node::Sum(terms) => tidy::zero_terms(terms),
        _ => None,
    }))
}

/// Returns whether laws apply to the children. Those of a sum that is not yet carried out have other variables.
pub fn is_entered(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Sum(_) | Node::Product(_) | Node::Power(..) | Node::Logic(..))
}
