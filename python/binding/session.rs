//! A session, and what its statements show.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::thread;

use ekd::Limits;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::errors::{class, raised, warn};
use crate::values;
use crate::watch::{BETWEEN_LOOKS, Watch, limits};

/// Named values, and the statements that made them. `session["G"]` gets a name's value, or gives it one.
///
/// Each statement may take `timeout` seconds, `memory` MiB and so many `threads`.
#[pyclass(frozen, mapping, module = "ekd")]
pub struct Session {
    session: Mutex<ekd::Session>,
    pub watch: Arc<Watch>,
}

#[pymethods]
impl Session {
    #[new]
    #[pyo3(signature = (*, timeout = None, memory = None, threads = None))]
    fn new(timeout: Option<f64>, memory: Option<usize>, threads: Option<usize>) -> PyResult<Self> {
        Ok(Self::of(ekd::Session::new(), limits(timeout, memory, threads)?))
    }

    /// Reads a saved session. Nothing is computed again.
    #[staticmethod]
    #[pyo3(signature = (path, *, timeout = None, memory = None, threads = None))]
    fn open(
        py: Python<'_>,
        path: PathBuf,
        timeout: Option<f64>,
        memory: Option<usize>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let session = py.detach(|| ekd::Session::open(path)).map_err(|error| raised(py, &error))?;
        Ok(Self::of(session, limits(timeout, memory, threads)?))
    }

    /// Runs statements, and returns all that they show. The first that fails raises `Error`.
    fn run<'py>(&self, py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
        let shown = self.attempt(py, |session| {
            let shown = session.run(text);
            shown.iter().find_map(ekd::Outcome::to_error).map_or(Ok(shown), Err)
        })?;
        outcomes(py, shown)
    }

    /// Runs statements, and returns the value of the last: an `int`, a `Fraction`, a `Polynomial`, a list and so on.
    fn eval<'py>(&self, py: Python<'py>, text: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (value, warnings) = self.attempt(py, |session| session.eval(text))?;
        warn(py, &warnings)?;
        value.map(|value| values::to_python(py, value)).transpose()
    }

    /// Writes the session to a file, for `open` or the ekd command. Returns what there is to say of that.
    fn save<'py>(&self, py: Python<'py>, path: PathBuf) -> PyResult<Bound<'py, PyAny>> {
        let told = self.attempt(py, |session| session.save(path))?;
        warn(py, &told)?;
        outcomes(py, told)
    }

    /// The names that are defined, in alphabetical order.
    fn keys(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let mut names: Vec<String> = self.lock(py)?.names().map(String::from).collect();
        names.sort_unstable();
        Ok(names)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.keys(py)?.into_pyobject(py)?.try_iter()
    }

    fn __contains__(&self, py: Python<'_>, name: &str) -> PyResult<bool> {
        Ok(self.lock(py)?.names().any(|defined| defined == name))
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let value = self.attempt(py, |session| session.value(name))?;
        values::to_python(py, value.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?)
    }

    fn __setitem__(&self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let given = values::from_python(value, 0)?;
        warn(value.py(), &self.attempt(value.py(), |session| session.define(name, &given))?)
    }
}

impl Session {
    pub fn of(session: ekd::Session, limits: Limits) -> Self {
        let watch = Arc::new(Watch::default());
        Self { session: Mutex::new(session.limited(limits, watch.clone())), watch }
    }

    /// Waits until no other thread is using the session. Ctrl-C ends the wait.
    fn lock(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, ekd::Session>> {
        loop {
            match self.session.try_lock() {
                Ok(session) => return Ok(session),
                // A statement takes effect whole or not at all, so the session is sound after a panic.
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => py.detach(|| thread::sleep(BETWEEN_LOOKS / 50)),
            }
            py.check_signals()?;
        }
    }

    /// Does work in the session, while other threads run.
    pub fn work<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut ekd::Session) -> T + Send,
    ) -> PyResult<T> {
        let session = &mut *self.lock(py)?;
        self.watch.run(py, || work(session))
    }

    fn attempt<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut ekd::Session) -> Result<T, ekd::Error> + Send,
    ) -> PyResult<T> {
        self.work(py, work)?.map_err(|error| raised(py, &error))
    }
}

fn outcomes(py: Python<'_>, shown: Vec<ekd::Outcome>) -> PyResult<Bound<'_, PyAny>> {
    class(py, "Outcomes")?.call1((Vec::from_iter(shown.into_iter().map(Outcome)),))
}

/// One result, message or warning.
#[pyclass(frozen, module = "ekd")]
pub struct Outcome(ekd::Outcome);

#[pymethods]
impl Outcome {
    /// It is as the ekd command prints it.
    #[getter]
    fn text(&self) -> String {
        self.0.to_string()
    }

    /// It is as `ekd --json` prints it. A table has a line for each row.
    #[getter]
    fn json(&self) -> String {
        self.0.to_json()
    }

    /// It is typeset as HTML with MathML, and brings its own styles.
    #[getter]
    fn html(&self) -> String {
        ekd::embedded(&self.0.to_html(), &self.text())
    }

    #[getter]
    fn is_warning(&self) -> bool {
        self.0.is_warning()
    }

    fn __repr__(&self) -> String {
        self.text()
    }

    fn _repr_html_(&self) -> String {
        self.html()
    }
}
