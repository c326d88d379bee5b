//! ekd's errors and warnings, as Python's.

use pyo3::prelude::*;

/// Returns a class of `src/ekd/_results.py`.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("ekd._results")?.getattr(name)
}

pub fn raised(py: Python<'_>, error: &ekd::Error) -> PyErr {
    exception(py, error).map_or_else(|failure| failure, PyErr::from_value)
}

fn exception<'py>(py: Python<'py>, error: &ekd::Error) -> PyResult<Bound<'py, PyAny>> {
    let text = with_keywords(&ekd::Outcome::from(error.clone()).to_string());
    let exception = class(py, "Error")?.call1((text.trim_start_matches("error: "),))?;
    exception.setattr("message", error.message())?;
    exception.setattr("hint", error.hint().map(with_keywords))?;
    if let Some(place) = error.place() {
        exception.setattr("file", place.file)?;
        exception.setattr("line", place.line)?;
        exception.setattr("column", place.column)?;
    }
    Ok(exception)
}

/// The library's hints name the command's flags, for which Python has keywords.
fn with_keywords(text: &str) -> String {
    text.replace("--timeout SECONDS", "timeout=SECONDS").replace("--memory MIB", "Session(memory=MIB)")
}

/// Issues each outcome that is a warning.
pub fn warn(py: Python<'_>, outcomes: &[ekd::Outcome]) -> PyResult<()> {
    for warning in outcomes.iter().filter(|outcome| outcome.is_warning()) {
        let text = warning.to_string();
        let arguments = (text.trim_start_matches("warning: "), class(py, "EkdWarning")?);
        py.import("warnings")?.call_method1("warn", arguments)?;
    }
    Ok(())
}
