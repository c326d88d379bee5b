//! The values of a session, to and from Python.

use ekd::Value;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyComplex, PyDict, PyFloat, PyList, PyRange, PyString, PyTuple};

use crate::errors::raised;
use crate::graphs::{Graph, is_graph};
use crate::numbers;
use crate::polynomials::{Polynomial, Quotient};

/// A value that Python has no type for, such as a product of δ's. `str` gives it in ekd's notation.
#[pyclass(frozen, eq, module = "ekd")]
#[derive(PartialEq)]
pub struct Expression(ekd::Expression);

#[pymethods]
impl Expression {
    /// One that is made from its text, as for another process, cannot go back into a session.
    #[new]
    fn new(text: String) -> Self {
        Self(ekd::Expression::of_text(text))
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_string(),)
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

pub fn to_python(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    match value {
        Value::Number(number) => numbers::to_python(py, &number),
        Value::Polynomial(polynomial) => Polynomial(polynomial).into_bound_py_any(py),
        Value::Quotient(numerator, denominator) => Quotient(numerator, denominator).into_bound_py_any(py),
        Value::Graph(graph) => Graph(graph).into_bound_py_any(py),
        Value::List(items) => items
            .into_iter()
            .map(|item| to_python(py, item))
            .collect::<PyResult<Vec<_>>>()?
            .into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Solution(values) => {
            let solution = PyDict::new(py);
            for (variable, value) in values {
                solution.set_item(variable, to_python(py, value)?)?;
            }
            Ok(solution.into_any())
        }
        Value::Root(re, im) => Ok(PyComplex::from_doubles(py, re, im).into_any()),
        Value::Expression(expression) => Expression(expression).into_bound_py_any(py),
        _ => Err(PyValueError::new_err("Python has no type for this value")),
    }
}

/// Reads a value that lies within so many lists.
pub fn from_python(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    if let Some(number) = numbers::from_python(object)? {
        Ok(Value::Number(number))
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(Value::Text(text.to_str()?.into()))
    } else if let Ok(polynomial) = object.cast::<Polynomial>() {
        Ok(Value::Polynomial(polynomial.get().0.clone()))
    } else if let Ok(quotient) = object.cast::<Quotient>() {
        Ok(Value::Quotient(quotient.get().0.clone(), quotient.get().1.clone()))
    } else if let Ok(expression) = object.cast::<Expression>() {
        Ok(Value::Expression(expression.get().0.clone()))
    } else if is_graph(object)? || holds_edges(object) {
        Ok(Value::Graph(Graph::new(object, None)?.0))
    } else if object.is_instance_of::<PyList>()
        || object.is_instance_of::<PyTuple>()
        || object.is_instance_of::<PyRange>()
    {
        Value::check_list(object.len()?, depth + 1).map_err(|error| raised(object.py(), &error))?;
        object
            .try_iter()?
            .map(|item| from_python(&item?, depth + 1))
            .collect::<PyResult<_>>()
            .map(Value::List)
    } else if object.is_instance_of::<PyFloat>() {
        Err(PyTypeError::new_err(format!(
            "{object} is a float, and ekd is exact. Give Fraction(\"{object}\")"
        )))
    } else {
        let kind = object.get_type().name()?;
        let known =
            "Give a number, a string, a list, a graph, ekd.Graph(edges) or ekd.Polynomial(symbols, terms)";
        Err(PyTypeError::new_err(format!("ekd has no value of type {kind}. {known}")))
    }
}

/// A list of edges has only tuples of two. A list of lists stays a list.
fn holds_edges(object: &Bound<'_, PyAny>) -> bool {
    let is_pair = |item: Bound<'_, PyAny>| item.cast::<PyTuple>().is_ok_and(|tuple| tuple.len() == 2);
    object.cast::<PyList>().is_ok_and(|list| !list.is_empty() && list.iter().all(is_pair))
}
