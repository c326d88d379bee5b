//! A value that is kept: in a definition, or as the last result.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::{Clue, Clues, Expression, Fractional, Name, Notes, Quotient, Style, Subject, Value};
use crate::algebra::{self, Expr, Symbol, Var};
use crate::budget::Budget;

/// A constant holds only what a session file stores of a value, so it is the same after the file is opened.
#[derive(Debug)]
pub struct Constant {
    value: Value,
    names: OnceLock<FreeNames>,
}

/// A snapshot is all that is stored of an expression.
pub struct Snapshot {
    pub expr: Expr,
    pub unwritten: Vec<Var>,
    pub valid_from: Option<i64>,
    pub has_graph: bool,
    pub style: Style,
    /// It has clues only where it is a group of them.
    pub clues: Option<Clues>,
}

/// These are the names that a constant holds, which a later definition may give a meaning to.
#[derive(Debug, Default)]
pub struct FreeNames {
    /// Variables, and values in sets, go by these names.
    pub undefined: Vec<Name>,
    /// Its coefficients have these symbols, and mean something only while the names are symbols.
    pub symbols: Vec<Name>,
}

impl Constant {
    pub fn new(value: &Value) -> algebra::Result<Arc<Self>> {
        Ok(Self::of_stored(storable(value)?))
    }

    /// Makes a constant of a value whose expressions are all made from snapshots.
    pub fn of_stored(value: Value) -> Arc<Self> {
        Arc::new(Self { value, names: OnceLock::new() })
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Returns each expression that it holds, with its variables. A number or a graph is one too.
    pub fn subjects(&self, budget: &Budget) -> algebra::Result<Vec<Subject>> {
        let mut subjects = Vec::new();
        let mut waiting = vec![&self.value];
        while let Some(value) = waiting.pop() {
            match (value.as_list(), value.to_expression(budget)?) {
                (Some(list), _) => waiting.extend(list.items().iter().rev()),
                _ if let Value::Fractional(fractional) = value => {
                    subjects.append(&mut algebra::try_map(&fractional.parts(), Expression::subject)?)
                }
                (_, Some(expression)) => subjects.push(expression.subject()?),
                (None, None) => subjects.extend(
                    value.as_variable().map(|var| Subject { expr: Expr::value_of(var), vars: Vec::new() }),
                ),
            }
        }
        Ok(subjects)
    }

    pub fn free_names(&self) -> &FreeNames {
        self.names.get_or_init(|| {
            let mut found = Finder::default();
            found.value(&self.value);
            FreeNames { undefined: Vec::from_iter(found.undefined), symbols: Vec::from_iter(found.symbols) }
        })
    }
}

fn storable(value: &Value) -> algebra::Result<Value> {
    Ok(match value {
        Value::Expression(expression) => Expression::from(expression.snapshot()).into(),
        Value::List(list) => Value::List(list.try_map(storable)?),
        _ if let Some(quotient) = value.as_quotient() => {
            let numerator = quotient.numerator.snapshot().into();
            Fractional::Quotient(Quotient { numerator, ..quotient.clone() }).into()
        }
        other => other.clone(),
    })
}

impl Expression {
    pub fn snapshot(&self) -> Snapshot {
        let Notes { unwritten, valid_from, has_graph, .. } = self.notes();
        let style = match self.style() {
            Style::Written | Style::Category => Style::Result,
            other => other,
        };
        let clues = self.is_group().then(|| self.clues());
        Snapshot { expr: self.expr(), unwritten, valid_from, has_graph, style, clues }
    }
}

impl From<Snapshot> for Expression {
    fn from(Snapshot { expr, unwritten, valid_from, has_graph, style, clues }: Snapshot) -> Self {
        let whole = match clues {
            Some(clues) => Self::group_of(clues.iter().map(Clue::to_factor).collect(), expr),
            None => expr.into(),
        };
        whole.noted(Notes { unwritten, valid_from, has_graph, ..Notes::default() }, style)
    }
}

#[derive(Default)]
struct Finder {
    undefined: BTreeSet<Name>,
    symbols: BTreeSet<Name>,
}

impl Finder {
    fn value(&mut self, value: &Value) {
        match value {
            Value::Expression(expression) => {
                let expr = expression.expr();
                self.variables(&expr.variables());
                self.variables(&expression.notes().unwritten);
                expr.walk(&mut |part| self.part(part));
            }
            Value::Fractional(fractional) => {
                for part in fractional.parts() {
                    self.value(&part.into());
                }
            }
            Value::Graph(graph) => self.variables(&graph.vertices),
            Value::Variable(Var::Named(name)) | Value::Undefined(name) => {
                self.undefined.insert(name.clone());
            }
            Value::Set(set) => self.undefined.extend(set.symbols().iter().cloned()),
            Value::List(list) => {
                for item in list.items().iter() {
                    self.value(item);
                }
            }
            Value::Number(_) | Value::Variable(_) | Value::Text(_) => {}
        }
    }

    fn variables(&mut self, vars: &[Var]) {
        for var in vars {
            if let Var::Named(name) = var {
                self.undefined.insert(name.clone());
            }
        }
    }

    fn part(&mut self, part: &Expr) {
        if let Some(set) = part.as_delta().and_then(|ekd| ekd.set.as_ref()) {
            self.undefined.extend(set.symbols().iter().cloned());
        }
        for symbol in
            part.as_poly().filter(|poly| poly.has_symbols()).into_iter().flat_map(|poly| poly.symbols())
        {
            if let Symbol::Named(name) = symbol {
                self.symbols.insert(name);
            }
        }
    }
}
