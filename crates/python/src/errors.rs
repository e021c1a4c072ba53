//! The engine's errors as the package's exceptions, with their messages unchanged.

use pyo3::import_exception;
use pyo3::prelude::*;
use taquin_engine::error::ParseError;
use taquin_engine::{Board, ErrorKind, Goal, Solution, SolveError, StopReason};
use taquin_report::answer;

use crate::board::PyBoard;
use crate::goal::PyGoal;
use crate::results;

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
    match error.kind() {
        ErrorKind::Unsolvable => UnsolvableError::new_err(error.to_string()),
        ErrorKind::Stopped => stopped(error, 0),
        _ => invalid(error),
    }
}

/// For a call that has no use for an answer without its proof.
pub fn unproven(py: Python<'_>, reason: &StopReason, best: &Solution, board: &Board, goal: &Goal) -> PyErr {
    with_best(py, stopped(answer::stopped(reason, best), best.lower_bound()), best, board, goal)
}

/// Gives an exception that ended a search the attribute `best`.
pub fn with_best(py: Python<'_>, error: PyErr, best: &Solution, board: &Board, goal: &Goal) -> PyErr {
    let attach = || {
        let fields = results::solution(py, board, best)?;
        fields.set_item("board", PyBoard(board.clone()))?;
        fields.set_item("goal", PyGoal::new(goal, board.size())?)?;
        let solution = py.import("taquin._results")?.call_method("Solution", (), Some(&fields))?;
        error.value(py).setattr("best", solution)
    };
    // The exception matters more than its attribute.
    let _ = attach();
    error
}
