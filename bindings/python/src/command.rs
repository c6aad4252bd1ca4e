//! The `quartobase` command.

use std::{
    ffi::OsString,
    io::{self, Write},
    process::ExitCode,
};

use pyo3::prelude::*;

/// Runs the program, and gives its exit status. The first argument is its name.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let code = py.detach(|| quartobase::run_command_line_with(arguments));
    // A Rust program does this as it exits, and ignores a failure too.
    let _ = io::stdout().flush();
    (0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1)
}
