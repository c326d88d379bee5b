//! Lets other threads run during a computation, and Ctrl-C stop it.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ekd::{Calculator, Limits, Monitor, Process};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::raised;

/// A look at the signals waits for the interpreter, which a busy thread may hold for 5 ms.
pub const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

thread_local! {
    /// Only a thread that came from Python has this. The threads that help it are told by the watch.
    static NEXT_LOOK: Cell<Option<Duration>> = const { Cell::new(None) };
}

#[derive(Default)]
pub struct Watch {
    is_stopped: AtomicBool,
    /// Python code raised this during the computation.
    exception: Mutex<Option<PyErr>>,
}

impl Watch {
    /// Does work without holding the interpreter. An exception that stopped it goes before its result.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        self.is_stopped.store(false, Relaxed);
        NEXT_LOOK.set(Some(self.now() + BETWEEN_LOOKS));
        let result = py.detach(work);
        self.exception.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(result), Err)
    }

    /// Runs Python code from within the work, unless that is stopping. An exception stops the work.
    pub fn call_back(&self, code: impl FnOnce(Python<'_>) -> PyResult<()>) {
        if !self.is_stopped.load(Relaxed)
            && let Some(Err(exception)) = Python::try_attach(code)
        {
            *self.exception.lock().unwrap_or_else(PoisonError::into_inner) = Some(exception);
            self.is_stopped.store(true, Relaxed);
        }
    }
}

impl Monitor for Watch {
    fn now(&self) -> Duration {
        Process.now()
    }

    fn interrupted(&self) -> bool {
        if NEXT_LOOK.get().is_some_and(|due| self.now() >= due) {
            self.call_back(|py| py.check_signals());
            NEXT_LOOK.set(Some(self.now() + BETWEEN_LOOKS));
        }
        self.is_stopped.load(Relaxed)
    }

    fn memory_in_use(&self) -> usize {
        Process.memory_in_use()
    }
}

/// Returns the usual limits, with any that are given in seconds, MiB and threads.
pub fn limits(timeout: Option<f64>, memory: Option<usize>, threads: Option<usize>) -> PyResult<Limits> {
    if timeout.is_some_and(|seconds| seconds.is_nan() || seconds <= 0.0)
        || [memory, threads].contains(&Some(0))
    {
        return Err(PyValueError::new_err("a limit must be above 0. For the usual one, leave it out"));
    }
    let mut limits = Limits::usual();
    limits.time = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limits.memory = memory.map(|mib| mib.saturating_mul(1 << 20)).or(limits.memory);
    limits.threads = threads;
    Ok(limits)
}

/// Works out one polynomial.
pub fn calculate(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(&Calculator) -> Result<ekd::Polynomial, ekd::Error> + Send,
) -> PyResult<ekd::Polynomial> {
    let watch = Arc::new(Watch::default());
    let calculator = Calculator::limited(limits(timeout, None, None)?, watch.clone());
    watch.run(py, || work(&calculator))?.map_err(|error| raised(py, &error))
}
