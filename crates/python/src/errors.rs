//! The engine's errors as the package's exceptions, with their messages unchanged.

use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use taquin_engine::{Board, Goal, ParseError, Solution, SolveError};

use crate::board::PyBoard;
use crate::engine::Found;
use crate::goal::PyGoal;

import_exception!(taquin._errors, InvalidError);
import_exception!(taquin._errors, StoppedError);
import_exception!(taquin._errors, UnsolvableError);

pub fn invalid(cause: impl ToString) -> PyErr {
    InvalidError::new_err(cause.to_string())
}

pub fn unreadable(error: ParseError) -> PyErr {
    if error.needs_size() {
        invalid(format!("{error}; give size=(rows, cols)"))
    } else if error.needs_goal() {
        invalid(format!("{error}; give it as goal="))
    } else {
        invalid(error)
    }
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

/// As [`unsolved`], with the best solution of a search that was stopped.
pub fn unsolved_board(py: Python<'_>, error: SolveError, board: &Board, goal: &Goal) -> PyErr {
    match &error {
        SolveError::Stopped(search) => {
            with_best(py, stopped(&error, search.lower_bound()), search.best().cloned(), board, goal)
        }
        _ => unsolved(error),
    }
}

/// Gives an exception that ended a search the attribute `best`.
pub fn with_best(py: Python<'_>, error: PyErr, best: Option<Solution>, board: &Board, goal: &Goal) -> PyErr {
    let attach = |best: Solution| {
        let fields: Bound<PyDict> = Found::from(best).into_pyobject(py)?;
        fields.set_item("board", PyBoard(board.clone()))?;
        fields.set_item("goal", PyGoal::new(goal, board.size())?)?;
        let solution = py.import("taquin._results")?.call_method("Solution", (), Some(&fields))?;
        error.value(py).setattr("best", solution)
    };
    // The exception matters more than its attribute.
    let _ = best.map(attach);
    error
}
