//! `taquin.Board`, and what needs no solver.

use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use taquin_engine::Board;
use taquin_play::Picture;

use crate::convert::{self, Name};
use crate::errors::invalid;
use crate::goal::{self, PyGoal};
use crate::results;

/// An arrangement of tiles, from text, a nested or flat list, or an array; 0 is the blank.
///
/// `size` shapes a flat list that is not square. A board of letters or repeated tiles needs a `goal` with the
/// same tiles. A board never changes, and can be hashed and pickled.
#[pyclass(name = "Board", module = "taquin", frozen, eq, hash, from_py_object)]
#[derive(Clone)]
pub struct PyBoard(pub Board);

impl PyBoard {
    /// The text of a board with names. Python sees only those, and so cannot tell alike tiles apart.
    fn named_text(&self) -> Option<String> {
        self.0.has_names().then(|| self.0.to_string())
    }
}

impl PartialEq for PyBoard {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.named_text().is_some_and(|text| Some(text) == other.named_text())
    }
}

impl Hash for PyBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.named_text() {
            Some(text) => text.hash(state),
            None => self.0.hash(state),
        }
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board, size=None, goal=None))]
    fn new(
        board: &Bound<'_, PyAny>,
        size: Option<&Bound<'_, PyAny>>,
        goal: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        if goal.is_some() {
            return goal::read_puzzle(board, goal, size).map(|(board, _)| board);
        }
        convert::board(board, size.map(convert::size).transpose()?).map(PyBoard)
    }

    /// (rows, cols).
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().cols())
    }

    /// The tiles in reading order: numbers, or on a board of letters strings, with "_" for the blank.
    #[getter]
    fn tiles(&self) -> Vec<Name> {
        convert::names(&self.0, self.0.tiles())
    }

    /// The rows, as nested lists.
    fn tolist(&self) -> Vec<Vec<Name>> {
        self.0.rows().map(|row| convert::names(&self.0, row)).collect()
    }

    /// The board after some moves, written in the notation "blank", "tile" or "numbers".
    #[pyo3(signature = (moves, notation="blank"))]
    fn after(&self, moves: &str, notation: &str) -> PyResult<Self> {
        self.0.after(&convert::moves(moves, notation, &self.0)?).map(PyBoard).map_err(invalid)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a board cannot become an array without a copy"));
        }
        py.import("numpy")?.call_method1("array", (self.tolist(), dtype))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let arguments = match self.named_text() {
            Some(text) => (&text, py.None(), &text).into_pyobject(py)?,
            None => (self.tolist(),).into_pyobject(py)?,
        };
        Ok((py.get_type::<Self>(), arguments))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0)
    }

    fn _repr_svg_(&self) -> String {
        Picture::new(&self.0).to_string()
    }
}

/// Rewrites moves of the blank.
#[pyfunction]
pub fn write_moves(board: &PyBoard, moves: &str, notation: &str, counts: bool) -> PyResult<String> {
    let moves = convert::moves(moves, "blank", &board.0)?;
    let notation = convert::notation(notation)?;
    if counts { notation.write_counted(&moves, &board.0) } else { notation.write(&moves, &board.0) }
        .map_err(invalid)
}

/// Animated, unless there are too many moves for that.
#[pyfunction]
pub fn svg(board: &Bound<'_, PyAny>, goal: &PyGoal, moves: &str) -> PyResult<String> {
    let (board, goal) = goal::puzzle(board, Some(goal).into(), None)?;
    let still = Picture::new(&board).goal(goal).map_err(invalid)?;
    let moves = convert::moves(moves, "blank", &board)?;
    Ok(still.clone().moves(&moves).unwrap_or(still).to_string())
}

#[pyfunction]
pub fn steps<'py>(
    py: Python<'py>,
    board: &PyBoard,
    moves: &str,
    metric: &str,
) -> PyResult<Bound<'py, PyAny>> {
    results::steps(py, &board.0, &convert::moves(moves, "blank", &board.0)?, convert::metric(metric)?)
}

#[pyfunction]
pub fn sheet(board: &PyBoard, moves: &str, metric: &str) -> PyResult<String> {
    let picture =
        Picture::new(&board.0).moves(&convert::moves(moves, "blank", &board.0)?).map_err(invalid)?;
    Ok(picture.sheet(convert::metric(metric)?).map_err(invalid)?.to_string())
}
