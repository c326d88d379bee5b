//! Polynomials and their quotients.

use std::hash::{DefaultHasher, Hash, Hasher};

use ekd::Calculator;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyTuple};

use crate::errors::raised;
use crate::numbers;
use crate::watch::calculate;

type Object<'py> = Bound<'py, PyAny>;
type Operation = fn(&Calculator, &ekd::Polynomial, &ekd::Polynomial) -> Result<ekd::Polynomial, ekd::Error>;

/// A polynomial with exact coefficients. Call it for its value, as in `p(3)` or `t(x=1, y=2)`.
///
/// SymPy takes it as `sympify(p)`, and Sage as `p._sage_()` or in a ring, as `ZZ["k"](p)`.
#[pyclass(frozen, module = "ekd")]
pub struct Polynomial(pub ekd::Polynomial);

#[pymethods]
impl Polynomial {
    #[new]
    fn new(symbols: Vec<String>, terms: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut exact = Vec::new();
        for (exponents, coefficient) in terms {
            let number = numbers::from_python(&coefficient)?;
            let number =
                number.ok_or_else(|| PyTypeError::new_err("a coefficient is an int or a Fraction"))?;
            exact.push((exponents.extract()?, number));
        }
        ekd::Polynomial::from_terms(&symbols, &exact).map(Self).map_err(|error| raised(terms.py(), &error))
    }

    /// The names of its symbols, in the order in which a call takes their values.
    #[getter]
    fn symbols<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.symbols())
    }

    /// The coefficients of a polynomial in one symbol, from the lowest degree up.
    #[getter]
    fn coefficients<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let several = || PyValueError::new_err("this polynomial is in several symbols. Use its terms");
        self.0
            .coefficients()
            .ok_or_else(several)?
            .iter()
            .map(|number| numbers::to_python(py, number))
            .collect()
    }

    /// The coefficient of each term, under its exponents of the symbols.
    #[getter]
    fn terms<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let terms = PyDict::new(py);
        for (exponents, coefficient) in self.0.terms() {
            terms.set_item(PyTuple::new(py, exponents)?, numbers::to_python(py, &coefficient)?)?;
        }
        Ok(terms)
    }

    /// The highest degree of a term.
    #[getter]
    fn degree(&self) -> usize {
        self.0.degree()
    }

    /// At a float it works exactly and rounds once, so that large coefficients do not cancel to noise.
    #[pyo3(signature = (*values, **named))]
    fn __call__<'py>(
        &self,
        values: &Bound<'py, PyTuple>,
        named: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Object<'py>> {
        let py = values.py();
        let symbols = self.0.symbols();
        let given: Vec<(String, Object)> = match named {
            None if values.len() == symbols.len() => {
                symbols.iter().map(|&name| name.to_owned()).zip(values).collect()
            }
            Some(named) if values.is_empty() => named.items().extract()?,
            _ => {
                let all = symbols.join(", ");
                return Err(PyTypeError::new_err(format!(
                    "give one value for each of ({all}), or name each value"
                )));
            }
        };
        let mut exact = Vec::new();
        for (name, value) in &given {
            if !symbols.contains(&name.as_str()) {
                let all = symbols.join(", ");
                return Err(PyTypeError::new_err(format!(
                    "this is a polynomial in ({all}), and not in {name}"
                )));
            }
            exact.push((name.as_str(), argument(value)?));
        }
        let result = calculate(py, None, |calculator| calculator.at(&self.0, &exact))?;
        let Some(number) = result.as_number().filter(|_| result.symbols().is_empty()) else {
            return Self(result).into_bound_py_any(py);
        };
        let number = numbers::to_python(py, &number)?;
        let has_float = given.iter().any(|(_, value)| value.is_instance_of::<PyFloat>());
        if has_float { number.call_method0("__float__") } else { Ok(number) }
    }

    fn __add__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combined(other, Calculator::sum)
    }

    fn __radd__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combined(other, Calculator::sum)
    }

    fn __sub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combined(other, Calculator::difference)
    }

    fn __rsub__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combined(other, |calculator, own, other| calculator.difference(other, own))
    }

    fn __mul__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combined(other, Calculator::product)
    }

    fn __rmul__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        self.combined(other, Calculator::product)
    }

    /// Only a number can divide it. For a quotient of polynomials, divide in a session.
    fn __truediv__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        let py = other.py();
        let Some(divisor) = numbers::from_python(other)? else {
            return Ok(py.NotImplemented().into_bound(py));
        };
        self.__mul__(&numbers::fraction_type(py)?.call1((1, numbers::to_python(py, &divisor)?))?)
    }

    fn __neg__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.__rsub__(&0.into_bound_py_any(py)?)
    }

    fn __pow__(&self, py: Python<'_>, exponent: i64, modulus: Option<&Object<'_>>) -> PyResult<Self> {
        let exponent = u64::try_from(exponent).ok().filter(|_| modulus.is_none());
        let exponent =
            exponent.ok_or_else(|| PyValueError::new_err("give an exponent from 0 up, and no modulus"))?;
        calculate(py, None, |calculator| calculator.power(&self.0, exponent)).map(Self)
    }

    fn __eq__<'py>(&self, other: &Object<'py>) -> PyResult<Object<'py>> {
        let py = other.py();
        operand(other)?
            .map_or(Ok(py.NotImplemented().into_bound(py)), |other| (self.0 == other).into_bound_py_any(py))
    }

    /// A constant has the hash of the number that it equals.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        if let Some(number) = self.0.as_number() {
            return numbers::to_python(py, &number)?.hash();
        }
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        Ok(hasher.finish() as isize)
    }

    fn __bool__(&self) -> bool {
        self.0.as_number().is_none_or(|number| number.numerator().bits() > 0)
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.symbols(py)?, self.terms(py)?).into_pyobject(py)
    }

    fn _repr_latex_(&self) -> String {
        format!("${}$", self.0.to_latex())
    }

    /// SymPy's `latex` calls this.
    fn _latex(&self, _printer: &Object<'_>) -> String {
        self.0.to_latex()
    }

    fn _sympy_<'py>(own: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        own.py().import("ekd._libraries")?.call_method1("to_sympy", (own,))
    }

    fn _sage_<'py>(own: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        own.py().import("ekd._libraries")?.call_method1("to_sage", (own,))
    }

    /// Sage calls this to put it in a ring of polynomials.
    fn _polynomial_<'py>(own: &Bound<'py, Self>, ring: &Object<'py>) -> PyResult<Object<'py>> {
        ring.call1((Self::_sage_(own)?,))
    }

    /// Sage calls this to put it in its symbolic ring.
    fn _symbolic_<'py>(own: &Bound<'py, Self>, ring: &Object<'py>) -> PyResult<Object<'py>> {
        Self::_polynomial_(own, ring)
    }
}

impl Polynomial {
    fn combined<'py>(&self, other: &Object<'py>, operation: Operation) -> PyResult<Object<'py>> {
        let py = other.py();
        let Some(other) = operand(other)? else { return Ok(py.NotImplemented().into_bound(py)) };
        Self(calculate(py, None, |calculator| operation(calculator, &self.0, &other))?).into_bound_py_any(py)
    }
}

/// Reads a polynomial or an exact number.
fn operand(object: &Object<'_>) -> PyResult<Option<ekd::Polynomial>> {
    if let Ok(polynomial) = object.cast::<Polynomial>() {
        return Ok(Some(polynomial.get().0.clone()));
    }
    numbers::from_python(object)?
        .map(TryInto::try_into)
        .transpose()
        .map_err(|error| raised(object.py(), &error))
}

/// Reads what a polynomial is called with.
fn argument(value: &Object<'_>) -> PyResult<ekd::Polynomial> {
    let is_float = value.is_instance_of::<PyFloat>();
    let exact = if is_float { &numbers::fraction_type(value.py())?.call1((value,))? } else { value };
    let others = "For anything else, hand the polynomial to SymPy or Sage first";
    operand(exact)?.ok_or_else(|| {
        PyTypeError::new_err(format!("give an int, a Fraction, a float or an ekd.Polynomial. {others}"))
    })
}

/// A quotient of two polynomials. SymPy takes it as `sympify(q)`, and Sage as `q._sage_()`.
#[pyclass(frozen, eq, hash, module = "ekd")]
#[derive(PartialEq, Hash)]
pub struct Quotient(pub ekd::Polynomial, pub ekd::Polynomial);

#[pymethods]
impl Quotient {
    #[new]
    fn new(numerator: &Polynomial, denominator: &Polynomial) -> Self {
        Self(numerator.0.clone(), denominator.0.clone())
    }

    #[getter]
    fn numerator(&self) -> Polynomial {
        Polynomial(self.0.clone())
    }

    #[getter]
    fn denominator(&self) -> Polynomial {
        Polynomial(self.1.clone())
    }

    fn __getnewargs__(&self) -> (Polynomial, Polynomial) {
        (self.numerator(), self.denominator())
    }

    fn __repr__(&self) -> String {
        format!("({}) / ({})", self.0, self.1)
    }

    fn _repr_latex_(&self) -> String {
        format!("$\\dfrac{{{}}}{{{}}}$", self.0.to_latex(), self.1.to_latex())
    }

    fn _sympy_<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Polynomial::_sympy_(&Bound::new(py, self.numerator())?)?
            .div(Polynomial::_sympy_(&Bound::new(py, self.denominator())?)?)
    }

    fn _sage_<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        py.import("ekd._libraries")?.call_method1("quotient_to_sage", (self.numerator(), self.denominator()))
    }
}
