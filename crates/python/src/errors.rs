//! The engine's errors as the package's exceptions, with their messages unchanged.

use pyo3::{PyErr, import_exception};
use taquin_engine::{ParseError, SolveError};

import_exception!(taquin._errors, InvalidError);
import_exception!(taquin._errors, StoppedError);
import_exception!(taquin._errors, UnsolvableError);

pub fn invalid(cause: impl ToString) -> PyErr {
    InvalidError::new_err(cause.to_string())
}

pub fn unreadable(error: ParseError) -> PyErr {
    if error.needs_size() { invalid(format!("{error}; give size=(rows, cols)")) } else { invalid(error) }
}

pub fn stopped(cause: impl ToString, lower_bound: usize) -> PyErr {
    StoppedError::new_err((cause.to_string(), lower_bound))
}

pub fn unsolved(error: SolveError) -> PyErr {
    match &error {
        SolveError::Unsolvable(_) => UnsolvableError::new_err(error.to_string()),
        SolveError::Stopped(search) => stopped(&error, search.lower_bound()),
        _ => invalid(error),
    }
}
