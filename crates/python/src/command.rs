//! The `taquin` command, for the wheel's script.

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command and gives its exit code. It takes over the process: its signals, and perhaps its end.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| taquin_cli::run(arguments))
}
