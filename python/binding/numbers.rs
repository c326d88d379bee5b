//! Exact numbers, to and from Python.

use ekd::{BigInt, Rational};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyInt, PyType};
use pyo3::{IntoPyObjectExt, intern};

use crate::errors::raised;

/// Returns an `int` or a `Fraction`.
pub fn to_python<'py>(py: Python<'py>, number: &Rational) -> PyResult<Bound<'py, PyAny>> {
    let numerator = whole_to_python(py, number.numerator())?;
    if i8::try_from(number.denominator()) == Ok(1) {
        return Ok(numerator);
    }
    fraction_type(py)?.call1((numerator, whole_to_python(py, number.denominator())?))
}

/// Reads a whole or rational number of any library. Returns `None` for anything else.
pub fn from_python(object: &Bound<'_, PyAny>) -> PyResult<Option<Rational>> {
    static RATIONAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = object.py();
    if object.is_instance_of::<PyInt>() {
        return Ok(Some(whole_from_python(object)?.into()));
    }
    if !object.is_instance(RATIONAL.import(py, "numbers", "Rational")?)? {
        return Ok(None);
    }
    let part = |name| {
        let part = object.getattr(name)?;
        // Sage has methods where others have attributes.
        let is_method = part.is_callable() && !part.hasattr(intern!(py, "__index__"))?;
        whole_from_python(&if is_method { part.call0()? } else { part })
    };
    Rational::new(part("numerator")?, part("denominator")?).map(Some).map_err(|error| raised(py, &error))
}

pub fn fraction_type(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    FRACTION.import(py, "fractions", "Fraction")
}

fn whole_to_python<'py>(py: Python<'py>, whole: &BigInt) -> PyResult<Bound<'py, PyAny>> {
    if let Ok(small) = i64::try_from(whole) {
        return small.into_bound_py_any(py);
    }
    let bytes = PyBytes::new(py, &whole.to_signed_bytes_le());
    let signed = [("signed", true)].into_py_dict(py)?;
    py.get_type::<PyInt>().call_method("from_bytes", (bytes, "little"), Some(&signed))
}

fn whole_from_python(object: &Bound<'_, PyAny>) -> PyResult<BigInt> {
    if let Ok(small) = object.extract::<i64>() {
        return Ok(small.into());
    }
    let whole = object.call_method0("__index__")?;
    let length = whole.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    let signed = [("signed", true)].into_py_dict(object.py())?;
    let bytes = whole.call_method("to_bytes", (length, "little"), Some(&signed))?;
    Ok(BigInt::from_signed_bytes_le(bytes.cast::<PyBytes>()?.as_bytes()))
}
