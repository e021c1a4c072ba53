//! `taquin.Board`, and what needs no solver.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use taquin_engine::{Board, Goal, Step};
use taquin_play::Picture;

use crate::convert;
use crate::errors::invalid;

/// An arrangement of tiles, from text, a nested or flat list, or an array; 0 is the blank.
///
/// `size` shapes a flat list that is not square. A board never changes, and can be hashed and pickled.
#[pyclass(name = "Board", module = "taquin", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Board);

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board, size=None))]
    fn new(board: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        convert::board(board, size.map(convert::size).transpose()?).map(PyBoard)
    }

    /// (rows, cols).
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().cols())
    }

    /// The tiles in reading order.
    #[getter]
    fn tiles(&self) -> Vec<u16> {
        convert::numbers(self.0.tiles())
    }

    /// The rows, as nested lists.
    fn tolist(&self) -> Vec<Vec<u16>> {
        self.0.rows().map(convert::numbers).collect()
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<Vec<u16>>,)) {
        (py.get_type::<Self>(), (self.tolist(),))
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

/// A goal, by name or as a board, at this size.
#[pyfunction]
pub fn goal_board(goal: &Bound<'_, PyAny>, size: &Bound<'_, PyAny>) -> PyResult<PyBoard> {
    convert::goal(goal, convert::size(size)?).map(PyBoard)
}

/// A board and its goal: the one given, or else the one in the board's text, or else the default.
#[pyfunction]
pub fn read_puzzle(
    board: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
) -> PyResult<(PyBoard, PyBoard)> {
    let py = board.py();
    let (board, own_goal) = convert::puzzle(board, size.map(convert::size).transpose()?)?;
    let own_goal = own_goal.map(|goal| goal.board(board.size())).transpose().map_err(invalid)?;
    let goal = match (goal, own_goal) {
        (Some(goal), own_goal) => {
            let goal = convert::goal(goal, board.size())?;
            if own_goal.is_some_and(|own_goal| own_goal != goal) {
                convert::warn(py, "the text has another goal, which is overruled")?;
            }
            goal
        }
        (None, Some(own_goal)) => own_goal,
        (None, None) => Goal::default().board(board.size()).map_err(invalid)?,
    };
    Ok((PyBoard(board), PyBoard(goal)))
}

#[pyfunction]
pub fn why_unsolvable(board: &PyBoard, goal: &PyBoard) -> Option<String> {
    board.0.why_unsolvable(&goal.0).map(|reason| reason.to_string())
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
pub fn svg(board: &PyBoard, goal: &PyBoard, moves: &str) -> PyResult<String> {
    let still = Picture::new(&board.0).goal(goal.0.clone()).map_err(invalid)?;
    let moves = convert::moves(moves, "blank", &board.0)?;
    Ok(still.clone().moves(&moves).unwrap_or(still).to_string())
}

/// The fields of `taquin.Step`.
#[derive(IntoPyObject)]
pub struct StepFields {
    text: String,
    tiles: Vec<u16>,
    direction: &'static str,
    board: PyBoard,
}

#[pyfunction]
pub fn steps(board: &PyBoard, moves: &str, metric: &str) -> PyResult<Vec<StepFields>> {
    let moves = convert::moves(moves, "blank", &board.0)?;
    let steps = board.0.steps(&moves, convert::metric(metric)?).map_err(invalid)?;
    let fields = |step: Step| StepFields {
        text: step.to_string(),
        tiles: convert::numbers(step.tiles()),
        direction: step.direction(),
        board: PyBoard(step.board().clone()),
    };
    Ok(steps.map(fields).collect())
}

#[pyfunction]
pub fn sheet(board: &PyBoard, moves: &str, metric: &str) -> PyResult<String> {
    let picture =
        Picture::new(&board.0).moves(&convert::moves(moves, "blank", &board.0)?).map_err(invalid)?;
    Ok(picture.sheet(convert::metric(metric)?).map_err(invalid)?.to_string())
}
