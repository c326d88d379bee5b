//! Hands ekd's library to Python. `src/ekd/_native.pyi` has the types.

mod cells;
mod errors;
mod graphs;
mod numbers;
mod polynomials;
mod session;
mod values;
mod watch;

use pyo3::prelude::*;

// Counting makes many small allocations, which mimalloc serves faster than the system does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::cells::{Cells, Shown};
    #[pymodule_export]
    use crate::graphs::{Graph, chromatic, tutte};
    #[pymodule_export]
    use crate::polynomials::{Polynomial, Quotient};
    #[pymodule_export]
    use crate::session::{Outcome, Session};
    #[pymodule_export]
    use crate::values::Expression;

    /// Runs the ekd command in this process, and returns its exit status.
    #[pyfunction]
    fn run_program(arguments: Vec<OsString>) -> u8 {
        ekd::main(arguments)
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
