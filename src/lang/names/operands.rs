//! The places where a name need not be defined: δ's operands, sets and lists of variables.

use num_traits::ToPrimitive;

use super::{Bound, Formula, Lowering, Object, Symbolic};
use crate::algebra::{
    self, Comparison, Ekd, Expr, Limit, Node, Operand, Relation, SetFormula, Sign, ValueSet, Var, try_map,
};
use crate::graph::{Graph, NoGraph};
use crate::lang::error::{At, ErrorKind, Result};
use crate::lang::graph_faults::GraphError;
use crate::notation::quote_if_needed;
use crate::syntax::{Form, Span};

impl<'a> Lowering<'a> {
    /// The variable that a σ or a name stands for, if it stands for one.
    fn as_variable(&mut self, formula: &'a Formula) -> Result<Option<Var>> {
        Ok(match &formula.form {
            Form::Sigma(n) => Some(Var::Sigma(*n)),
            Form::K => Some(Var::named("k")),
            Form::Local(_) | Form::Indexed(..) | Form::Call(Bound::Variable(_)) => {
                match self.apart(|apart| apart.object(formula))?.0 {
                    Object::Variable(var) => Some(var),
                    _ => None,
                }
            }
            Form::Name(name) => match self.lookup(name) {
                None => Some(Var::Named(name.clone())),
                Some(definition) => match self.meaning(definition, formula.span)?.object {
                    Object::Variable(var) => Some(var),
                    _ => None,
                },
            },
            _ => None,
        })
    }

    /// `x[i, j]`. A name that stands for a list gives a member of it, and a parameter the variable that it was given.
    pub(super) fn indexed(&mut self, name: &'a Formula, written: &'a [Formula]) -> Result<Var> {
        let (Form::Name(spelt) | Form::Local(spelt), Some(first)) = (&name.form, written.first()) else {
            return Err(ErrorKind::Usage { problem: "a name and its indices belong here", usage: "x[1, 2]" }
                .at(name.span));
        };
        let index = |index: &'a Formula| {
            self.integer(index, "an index")?.to_i64().ok_or_else(|| ErrorKind::HugeValue.at(index.span))
        };
        let indices = try_map(written, index)?;
        if let Form::Name(_) = name.form
            && let Some(scale) = self.scale(spelt, name.span)?
            && !matches!(indices[..], [number] if scale.numbers.contains(&number))
        {
            return Err(ErrorKind::NotOnScale(scale).at(first.span));
        }
        let meaning = match &name.form {
            Form::Local(_) => self.environment.get(spelt).map(|local| local.object.clone()),
            _ => {
                // Finding out what any other definition means could lead back here.
                let list = self.lookup(spelt).filter(|definition| may_be_a_list(&definition.body));
                list.map(|list| self.meaning(list, name.span)).transpose()?.map(|meaning| meaning.object)
            }
        };
        let (name, indices) = match (meaning, &name.form) {
            (Some(Object::Variables(vars)), _) => {
                let place = usize::try_from(indices[0])
                    .ok()
                    .and_then(|i| i.checked_sub(1))
                    .filter(|_| indices.len() == 1);
                let fault =
                    || ErrorKind::NoSuchMember { list: spelt.clone(), length: vars.len() }.at(first.span);
                return place.and_then(|place| vars.get(place)).cloned().ok_or_else(fault);
            }
            (Some(Object::Variable(Var::Named(given))), Form::Local(_)) => (given, indices),
            (Some(Object::Variable(Var::Indexed(row))), Form::Local(_)) => {
                (row.name.clone(), [&row.indices[..], &indices].concat())
            }
            _ => (spelt.clone(), indices),
        };
        match (&*name, &indices[..]) {
            ("σ" | "s", &[n]) => n
                .try_into()
                .map(Var::Sigma)
                .map_err(|_| ErrorKind::TooSmall("the number of a σ", 0).at(first.span)),
            _ => Ok(Var::indexed(name, indices)),
        }
    }

    /// A product of `1 - δ`, with its lone vertices.
    pub fn graph(&mut self, formula: &'a Formula) -> Result<Graph> {
        let (subject, _) = self.apart(|apart| apart.comparing(false, |inside| inside.subject(formula)))?;
        let fault = match Graph::of_product(&subject.expr, subject.vars, self.budget).at(formula.span)? {
            Ok(graph) => return Ok(graph),
            Err(NoGraph::Loop) => GraphError::Loop,
            Err(NoGraph::Factor(factor)) => {
                GraphError::NoEdgeFactor(self.printer().expr(&factor).at(formula.span)?)
            }
        };
        Err(ErrorKind::Graph(fault).at(formula.span))
    }

    pub(super) fn delta(&mut self, operands: &'a [Formula], span: Span) -> Result<Expr> {
        let (mut ekd, mut written) = (Ekd::new([], None), None);
        for (i, operand) in operands.iter().enumerate() {
            let is_last = i + 1 == operands.len() && i > 0;
            if let Some(var) = self.as_variable(operand)? {
                ekd.vars.push(var);
            } else if is_last && matches!(operand.form, Form::Braces(_) | Form::Sets(..)) {
                let formula = self.set(operand)?;
                (ekd.set, written) = match formula.rest.is_empty() {
                    true => (Some(formula.first), None),
                    false => (Some(formula.work_out()), Some(Box::new(formula))),
                };
            } else {
                match self.object(operand)? {
                    Object::Set(set) if is_last => ekd.set = Some(set),
                    Object::Variable(var) => ekd.vars.push(var),
                    Object::Variables(vars) => ekd.vars.extend(vars.iter().cloned()),
                    other => return Err(self.not_an_operand(&ekd, operand, &other).at(operand.span)),
                }
            }
        }
        if ekd.vars.is_empty() {
            return Err(ErrorKind::NoVariables.at(span));
        }
        Ok(Expr::new(Node::Delta(ekd, written)))
    }

    fn not_an_operand(&self, so_far: &Ekd, operand: &Formula, object: &Object) -> ErrorKind {
        let printer = self.printer();
        let mut before: Vec<String> =
            so_far.vars.iter().take(6).map(|var| printer.variable(var).text()).collect();
        before.extend(before.is_empty().then(|| "a".into()));
        let shown = match (&operand.form, object) {
            (Form::Name(name) | Form::Local(name), _) => quote_if_needed(name).into_owned(),
            (_, Object::Expr(expr)) if expr.size() == 1 => printer.expr(expr).unwrap_or_default(),
            _ => "…".into(),
        };
        ErrorKind::NotAnOperand {
            delta: format!("δ {}", before.join(" ")),
            operand: shown,
            kind: object.kind(),
        }
    }

    pub(super) fn set(&mut self, formula: &'a Formula) -> Result<SetFormula> {
        let (first, rest) = match &formula.form {
            Form::Sets(first, rest) => (&**first, rest.as_slice()),
            _ => (formula, &[][..]),
        };
        let rest = rest.iter().map(|(op, set)| Ok((*op, self.plain_set(set)?))).collect::<Result<_>>()?;
        Ok(SetFormula { first: self.plain_set(first)?, rest })
    }

    fn plain_set(&mut self, formula: &'a Formula) -> Result<ValueSet> {
        let members = match &formula.form {
            Form::Braces(members) => members.as_slice(),
            Form::Range(_) => std::slice::from_ref(formula),
            _ => match self.object(formula)? {
                Object::Set(set) => return Ok(set),
                other => return Err(other.in_place_of("a set", formula).at(formula.span)),
            },
        };
        let (mut ranges, mut symbols) = (smallvec::SmallVec::<[_; 4]>::new(), Vec::new());
        for member in members {
            match &member.form {
                Form::Name(name) if self.lookup(name).is_none() => symbols.push(name.clone()),
                Form::Call(Bound::Variable(Var::Named(name))) => symbols.push(name.clone()),
                Form::Range(ends) => match (self.value(&ends[0])?, self.value(&ends[1])?) {
                    (low, high) if low > high => return Err(ErrorKind::BackwardRange.at(member.span)),
                    range => ranges.push(range),
                },
                Form::Name(_) | Form::Sigma(_) | Form::Local(_) | Form::Indexed(..) => {
                    match self.object(member)? {
                        Object::Set(set) => {
                            ranges.extend_from_slice(set.ranges());
                            symbols.extend_from_slice(set.symbols());
                        }
                        // An undefined name that was passed to a function is a value where the function puts it in a set.
                        Object::Variable(Var::Named(name)) if matches!(member.form, Form::Local(_)) => {
                            symbols.push(name)
                        }
                        Object::Variable(_) => return Err(ErrorKind::VariableInSet.at(member.span)),
                        _ => ranges.push(self.value(member).map(|value| (value, value))?),
                    }
                }
                _ => {
                    self.check_commas(member)?;
                    ranges.push(self.value(member).map(|value| (value, value))?);
                }
            }
        }
        Ok(ValueSet::new(ranges, symbols))
    }

    pub fn value(&mut self, formula: &'a Formula) -> Result<i64> {
        self.integer(formula, "a value")?.to_i64().ok_or_else(|| ErrorKind::HugeValue.at(formula.span))
    }

    /// The two ends of `σ1..σ6` or `σ1-σ6`.
    pub(super) fn ends(&mut self, formula: &'a Formula) -> Result<Option<(Var, Var)>> {
        let (low, high) = match &formula.form {
            Form::Range(ends) => (&ends[0], &ends[1]),
            Form::Sum(terms) if let [(Sign::Plus, low), (Sign::Minus, high)] = terms.as_slice() => {
                (low, high)
            }
            _ => return Ok(None),
        };
        let Some(low) = self.as_variable(low)? else { return Ok(None) };
        Ok(self.as_variable(high)?.map(|high| (low, high)))
    }

    /// Whether braces or a range must be a list of variables wherever they stand, because they hold a σ or an index.
    pub(super) fn lists_variables(&mut self, formula: &'a Formula) -> Result<bool> {
        let Form::Braces(members) = &formula.form else {
            // Any other difference of variables is one of their values.
            let is_dashed = |ends: &[(Sign, Formula)]| {
                ends.iter().all(|(_, end)| matches!(end.form, Form::Sigma(_) | Form::Name(_)))
            };
            return Ok(match &formula.form {
                Form::Range(_) => {
                    matches!(self.ends(formula)?, Some((Var::Sigma(_), Var::Sigma(_)) | (Var::Indexed(_), _)))
                }
                Form::Sum(ends) => {
                    ends.len() == 2
                        && is_dashed(ends)
                        && matches!(self.ends(formula)?, Some((Var::Sigma(_), Var::Sigma(_))))
                }
                _ => false,
            });
        };
        for member in members {
            if matches!(self.as_variable(member)?, Some(Var::Sigma(_) | Var::Indexed(_)))
                || self.lists_variables(member)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn variables(&mut self, formula: &'a Formula) -> Result<Vec<Var>> {
        let mut operands = Vec::new();
        self.operands(formula, &mut operands)?;
        let var = |operand| match operand {
            Operand::Var(var) => Ok(var),
            Operand::Value(_) => Err(ErrorKind::ValueAmongVariables.at(formula.span)),
        };
        operands.into_iter().map(var).collect()
    }

    /// In a list, `a b c` is three items without their commas, unless it can be a product.
    pub fn check_commas(&mut self, item: &'a Formula) -> Result<()> {
        let Form::Product(parts) = &item.form else { return Ok(()) };
        if parts.iter().all(|part| matches!(part.form, Form::Name(_) | Form::Sigma(_))) {
            for part in parts {
                if self.as_variable(part)?.is_some() {
                    return Err(ErrorKind::NoCommas.at(item.span));
                }
            }
        }
        Ok(())
    }

    pub(super) fn operands(&mut self, formula: &'a Formula, found: &mut Vec<Operand>) -> Result<()> {
        let span = formula.span;
        if let Some(var) = self.as_variable(formula)? {
            found.push(Operand::Var(var));
        } else if let Some((low, high)) = self.ends(formula)? {
            found.extend(range(&low, &high).map_err(|fault| fault.at(span))?.into_iter().map(Operand::Var));
        } else if let Form::Braces(members) = &formula.form {
            members.iter().try_for_each(|member| self.operands(member, found))?;
        } else {
            self.check_commas(formula)?;
            match self.apart(|apart| apart.object(formula))?.0 {
                Object::Variable(var) => found.push(Operand::Var(var)),
                Object::Variables(vars) => found.extend(vars.iter().cloned().map(Operand::Var)),
                // `Pets = {Cat, Dog}` could be either until it is used.
                Object::Set(set) if set.ranges().is_empty() => {
                    found.extend(set.symbols().iter().map(|name| Operand::Var(Var::Named(name.clone()))));
                }
                Object::Expr(expr) if expr.is_arithmetic() => {
                    found.push(Operand::Value(self.value(formula)?))
                }
                other => return Err(other.in_place_of("a variable", formula).at(span)),
            }
        }
        self.budget.tick().at(span)?;
        Limit::VARIABLES.check(found.len()).at(span)
    }

    /// `Distinct`, or one of the relations.
    pub(super) fn relation(&mut self, function: Symbolic, arguments: &'a [Formula]) -> Result<Expr> {
        let (relation, arguments) = match (function, arguments) {
            (Symbolic::Before, _) => (Some(Relation::Before), arguments),
            (Symbolic::NextTo, _) => (Some(Relation::NextTo), arguments),
            (Symbolic::Between, _) => (Some(Relation::Between), arguments),
            (Symbolic::Either, _) => (Some(Relation::Either), arguments),
            (Symbolic::Pairs, _) => (Some(Relation::Pairs), arguments),
            (Symbolic::Offset, [pair @ .., n]) => (Some(Relation::Offset(self.value(n)?)), pair),
            (Symbolic::Apart, [pair @ .., n]) => (Some(Relation::Apart(self.value(n)?)), pair),
            _ => (None, arguments),
        };
        let (mut operands, mut quantities) = (Vec::with_capacity(arguments.len()), Vec::new());
        self.each(arguments, |inside, argument| {
            let before = operands.len();
            if let Err(fault) = inside.operands(argument, &mut operands) {
                let may_be_one = relation.is_none()
                    && matches!(*fault.kind, ErrorKind::Wanted { .. } | ErrorKind::Undefined(_));
                let read = |inside: &mut Self| inside.comparing(true, |side| side.expr(argument));
                let quantity = may_be_one.then(|| inside.deeply(read).ok()).flatten();
                quantities.push(quantity.filter(Expr::is_quantity).ok_or(fault)?);
                Limit::PAIRS.check(quantities.len().pow(2) / 2).at(argument.span)?;
            }
            let is_one = relation.is_none() || operands.len() == before + 1;
            if is_one { Ok(()) } else { Err(ErrorKind::ListForVariable.at(argument.span)) }
        })?;
        if !quantities.is_empty() {
            let span = arguments[0].span.to(arguments[arguments.len() - 1].span);
            return self.all_differ(operands, quantities).at(span);
        }
        Ok(Expr::new(match relation {
            Some(relation) => Node::Relation(relation, operands),
            None if operands.is_empty() => return Ok(Expr::one()),
            None => Node::Distinct(operands),
        }))
    }

    /// `Distinct(a + 1, b + 2, c)`, as `!=` for each pair.
    fn all_differ(&self, operands: Vec<Operand>, mut sides: Vec<Expr>) -> algebra::Result<Expr> {
        sides.extend(operands.into_iter().map(|operand| match operand {
            Operand::Var(var) => Expr::value_of(var),
            Operand::Value(value) => Expr::int(value),
        }));
        if let [only] = &sides[..] {
            let lone =
                only.variables().into_iter().map(|var| Expr::new(Node::Distinct(vec![Operand::Var(var)])));
            return Ok(Expr::product(lone));
        }
        let size: u64 = sides.iter().map(|side| u64::from(side.size())).sum();
        Limit::PARTS.check(size.saturating_mul(sides.len() as u64))?;
        let pairs = sides.iter().enumerate().flat_map(|(i, a)| sides[i + 1..].iter().map(move |b| (a, b)));
        let differ =
            |(a, b): (&Expr, &Expr)| Expr::compare(Comparison::Unequal, a.clone(), b.clone(), self.budget);
        Ok(Expr::product(pairs.map(differ).collect::<algebra::Result<Vec<_>>>()?))
    }
}

fn may_be_a_list(body: &Formula) -> bool {
    matches!(
        body.form,
        Form::Braces(_)
            | Form::Range(_)
            | Form::Sum(_)
            | Form::Name(_)
            | Form::Call(Bound::Call(..) | Bound::Symbolic(Symbolic::Vertices, _))
    )
}

/// `σ1..σ6`, or likewise `x1..x6` or `x[2,1]..x[2,6]`.
fn range(low: &Var, high: &Var) -> std::result::Result<Vec<Var>, ErrorKind> {
    fn split(var: &Var) -> Option<(&str, u64)> {
        let Var::Named(name) = var else { return None };
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number: u64 = name[stem.len()..].parse().ok()?;
        (format!("{stem}{number}") == **name).then_some((stem, number))
    }
    let numbered = |first: i128, last: i128, var: &dyn Fn(i128) -> Var| {
        Limit::VARIABLES.check(u128::try_from(last - first).map_err(|_| ErrorKind::BackwardRange)?)?;
        Ok((first..=last).map(var).collect())
    };
    match (low, high) {
        (&Var::Sigma(first), &Var::Sigma(last)) => {
            numbered(first.into(), last.into(), &|n| Var::Sigma(n as u64))
        }
        (Var::Indexed(low), Var::Indexed(high))
            if let ([row @ .., first], [same @ .., last]) = (&low.indices[..], &high.indices[..])
                && (&low.name, row) == (&high.name, same) =>
        {
            let var = |n| Var::indexed(low.name.clone(), row.iter().copied().chain([n as i64]));
            numbered((*first).into(), (*last).into(), &var)
        }
        _ => {
            let ends = split(low).zip(split(high)).filter(|(low, high)| low.0 == high.0);
            let ((stem, first), (_, last)) = ends.ok_or(ErrorKind::NoRange)?;
            numbered(first.into(), last.into(), &|n| Var::named(&format!("{stem}{n}")))
        }
    }
}
