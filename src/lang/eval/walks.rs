//! Reads arguments that are walks in a graph, as in `Graph(a-b-c-a, c-e, f)`.

use std::collections::BTreeSet;

use num_traits::ToPrimitive;

use crate::algebra::{Limit, Sign, Var};
use crate::lang::errors::{At, ErrorKind, EvalError, Result, WalkError, Warning};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Argument;
use crate::lang::scope::{Formula, Resolved};
use crate::lang::signature::Takes;
use crate::lang::value::Value;
use crate::notation::{excerpt, listing};
use crate::syntax::{Form, Span};

fn fault(error: WalkError, span: Span) -> EvalError {
    ErrorKind::Walk(error).at(span)
}

impl Evaluator<'_> {
    /// Returns the value of a name, an index or a string, which takes no work to find.
    fn peek(&mut self, formula: &Formula) -> Option<Value> {
        let is_plain = matches!(
            formula.form,
            Form::Name(_)
                | Form::Local(_)
                | Form::Sigma(_)
                | Form::Indexed(..)
                | Form::Text(_)
                | Form::Call(Resolved::Constant(_))
        );
        is_plain.then(|| self.evaluate(formula).ok()).flatten()
    }

    pub fn is_quoted(&self, formula: &Formula) -> bool {
        self.spelling(formula.span).starts_with('`')
    }

    /// Tells whether the arguments are meant as walks, rightly typed or not.
    pub fn are_walks(&mut self, takes: Takes, arguments: &[Formula]) -> bool {
        if takes == Takes::WalksOrFile {
            return !matches!(self.peek(&arguments[0]), Some(Value::Text(_)));
        }
        let [only] = arguments else { return true };
        let mut parts = Vec::new();
        match &only.form {
            Form::Binder(_) => return true,
            Form::Sum(_) | Form::Product(_) => only.for_each_part(|part| parts.push(part)),
            _ => parts.push(only),
        }
        let mut variables = 0;
        let mut numbers = 0;
        for part in &parts {
            match self.peek(part) {
                Some(Value::Variable(_) | Value::Undefined(_)) => variables += 1,
                _ if self.is_quoted(part) && matches!(only.form, Form::Sum(_)) => variables += 1,
                Some(Value::Number(_)) => numbers += usize::from(parts.len() > 1),
                _ => numbers += usize::from(matches!(part.form, Form::Int(_) | Form::K)),
            }
        }
        match only.form {
            Form::Product(_) => variables == parts.len(),
            _ => variables > 0 || numbers == parts.len(),
        }
    }

    /// Returns the vertices of each walk, in order.
    pub fn walks(&mut self, arguments: &[Formula]) -> Result<Vec<Vec<Var>>> {
        let mut walks = Vec::new();
        let Some(binder) = Formula::binder(arguments) else {
            self.push_walks(arguments, &mut walks)?;
            if !self.frame.is_bound() {
                self.refuse_missing_dashes(arguments)?;
                self.refuse_lone_last(arguments, &walks)?;
            }
            return Ok(walks);
        };
        let mut stops = 0;
        self.for_each(&binder.qualifiers, &mut |eval| {
            let known = walks.len();
            eval.push_walks(&binder.body, &mut walks)?;
            stops += walks[known..].iter().map(Vec::len).sum::<usize>();
            Limit::PARTS.check(stops).at(arguments[0].span)
        })?;
        Ok(walks)
    }

    fn push_walks(&mut self, arguments: &[Formula], walks: &mut Vec<Vec<Var>>) -> Result<()> {
        let mut hidden = BTreeSet::new();
        for argument in arguments {
            let stops = self.stops(argument)?;
            let mut walk: Vec<Var> = Vec::with_capacity(stops.len());
            for (position, &stop) in stops.iter().enumerate() {
                let stop = self.stop(stop, &mut hidden)?;
                self.refuse_defined(&stop, &stops, position == 0 && arguments.len() == 1)?;
                let known = walk.len();
                match &stop.value {
                    Value::List(edges)
                        if stops.len() == 1 && edges.items().iter().all(|it| it.as_list().is_some()) =>
                    {
                        for edge in stop.members(edges.items()) {
                            walks.push(self.vertices(&edge)?);
                        }
                    }
                    _ => walk.append(&mut self.vertices(&stop)?),
                }
                if walk[known.saturating_sub(1)..].windows(2).any(|ends| ends[0] == ends[1]) {
                    self.warn(Warning::Loop, stops[position.saturating_sub(1)].span.to(stop.span()));
                }
            }
            if !walk.is_empty() {
                walks.push(walk);
            }
        }
        if !hidden.is_empty() {
            let hidden = Vec::from_iter(hidden);
            let span = arguments[0].span.to(arguments[arguments.len() - 1].span);
            self.warn(Warning::HiddenVertices { names: listing(&hidden), several: hidden.len() > 1 }, span);
        }
        Ok(())
    }

    /// Returns the parts of a walk between its dashes.
    fn stops<'f>(&self, walk: &'f Formula) -> Result<Vec<&'f Formula>> {
        let terms = match &walk.form {
            Form::Sum(terms) => terms.iter().map(|(sign, stop)| (*sign, stop)).collect(),
            _ => vec![(Sign::Plus, walk)],
        };
        let is_vertex =
            |part: &Formula| matches!(part.form, Form::Name(_) | Form::Sigma(_) | Form::Int(_) | Form::K);
        for (_, stop) in &terms {
            if matches!(&stop.form, Form::Product(parts) if parts.iter().all(is_vertex)) {
                return Err(fault(WalkError::SideBySide, stop.span));
            }
        }
        let stops: Vec<&Formula> = terms.iter().map(|(_, stop)| *stop).collect();
        if terms.iter().enumerate().all(|(position, (sign, _))| (*sign == Sign::Plus) == (position == 0)) {
            return Ok(stops);
        }
        let spelt: Vec<&str> = stops.iter().map(|stop| self.spelling(stop.span)).collect();
        Err(fault(WalkError::NotOneDash { mend: spelt.join("-") }, walk.span))
    }

    /// Evaluates a stop. A name that is defined as no vertex is the vertex of that name, and is added to `hidden`.
    fn stop<'f>(&mut self, formula: &'f Formula, hidden: &mut BTreeSet<String>) -> Result<Argument<'f>> {
        let Some(name) = formula.as_name().filter(|name| self.scope.get(name).is_some()) else {
            return self.argument(formula);
        };
        let is_quoted = self.is_quoted(formula);
        let value = match self.lexicon.value(name) {
            Some(value @ (Value::Variable(_) | Value::List(_))) => value,
            Some(number @ Value::Number(_)) if self.frame.is_bound() && !is_quoted => number,
            _ => {
                if !is_quoted {
                    hidden.insert(format!("`{}`", excerpt(name)));
                }
                Value::Undefined(name.clone())
            }
        };
        Ok(Argument { value, formula })
    }

    /// Converts a stop to its vertex, or a list to all of its vertices. A number n is σn.
    fn vertices(&self, stop: &Argument) -> Result<Vec<Var>> {
        let vertex = |stop: &Argument| {
            let numbered = || Ok(stop.as_integer(self)?.and_then(|n| n.to_u64()).map(Var::Sigma));
            let vertex: Option<Var> =
                stop.as_variable().map_or_else(numbered, |var| Ok::<_, EvalError>(Some(var)))?;
            vertex.ok_or_else(|| match &stop.formula.form {
                Form::Local(name) if stop.value.is_condition() => {
                    fault(WalkError::Expression(name.clone()), stop.span())
                }
                _ => fault(WalkError::NoVertex, stop.span()),
            })
        };
        match &stop.value {
            Value::List(list) => stop.members(list.items()).map(|member| vertex(&member)).collect(),
            _ => Ok(vec![vertex(stop)?]),
        }
    }

    /// Refuses a defined name that could mean its definition, as in `G - a` or `1-2-n`.
    fn refuse_defined(&self, stop: &Argument, stops: &[&Formula], starts_only_walk: bool) -> Result<()> {
        let Value::Undefined(name) = &stop.value else { return Ok(()) };
        let Some(defined) = self.lexicon.value(name).filter(|_| !self.is_quoted(stop.formula)) else {
            return Ok(());
        };
        let has_numbers = || stops.iter().any(|stop| matches!(stop.form, Form::Int(_)));
        let error = match defined {
            _ if defined.is_condition() && stops.len() == 1 => WalkError::Expression(name.clone()),
            _ if defined.is_condition() && starts_only_walk => WalkError::GraphLessVertex(name.clone()),
            Value::Number(_) if has_numbers() => WalkError::NumberOrName(name.clone()),
            _ => return Ok(()),
        };
        Err(fault(error, stop.span()))
    }

    /// Refuses `ab, bc` for `a-b, b-c`: every walk is one word of two characters, and the words share some.
    fn refuse_missing_dashes(&self, arguments: &[Formula]) -> Result<()> {
        let ends = |argument: &Formula| {
            let characters: Vec<char> = self.spelling(argument.span).chars().take(3).collect();
            <[char; 2]>::try_from(characters).ok()
        };
        let Some(pairs) = arguments.iter().map(ends).collect::<Option<Vec<_>>>() else { return Ok(()) };
        let are_edges = pairs.iter().all(|[a, b]| a.is_numeric() == b.is_numeric())
            && pairs.iter().flatten().collect::<BTreeSet<_>>().len() < 2 * pairs.len();
        if !are_edges {
            return Ok(());
        }
        let edges: Vec<String> = pairs.iter().map(|[a, b]| format!("{a}-{b}")).collect();
        let span = arguments[0].span.to(arguments[arguments.len() - 1].span);
        Err(fault(WalkError::NoDashes { mend: edges.join(", ") }, span))
    }

    /// Refuses a last vertex on its own that could be the name of a graph, or a number of colours.
    fn refuse_lone_last(&self, arguments: &[Formula], walks: &[Vec<Var>]) -> Result<()> {
        let (Some((last, others)), Some((lone, earlier))) = (arguments.split_last(), walks.split_last())
        else {
            return Ok(());
        };
        let could_be_colours = || {
            earlier.iter().flatten().all(|vertex| !matches!(vertex, Var::Sigma(_)))
                || earlier.iter().flatten().any(|vertex| lone.contains(vertex))
        };
        let error = match &last.form {
            Form::Name(name) if others.is_empty() => {
                let is_letter = name.chars().count() == 1 && name.starts_with(char::is_lowercase);
                if is_letter || self.is_quoted(last) || self.scope.get(name).is_some() {
                    return Ok(());
                }
                WalkError::OneVertex(name.clone())
            }
            Form::K if !others.is_empty() => WalkError::VertexOrColours("`k`".into()),
            Form::Int(n) if !others.is_empty() && could_be_colours() => {
                WalkError::VertexOrColours(format!("σ{n}"))
            }
            _ => return Ok(()),
        };
        Err(fault(error, last.span))
    }
}
