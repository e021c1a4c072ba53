//! `taquin.GoalSet`, and boards together with their goals.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use taquin_engine::{Board, GoalSet, Puzzle, Size};
use taquin_state::internal::GoalSpec;

use crate::board::PyBoard;
use crate::convert;
use crate::errors::{invalid, unreadable};

/// A goal that many boards meet: "top-row", "top-rows:K", "fringe", or a board with ? cells or alike tiles.
///
/// A name needs a `size`. A goal set never changes, and can be hashed and pickled.
#[pyclass(name = "GoalSet", module = "taquin", frozen, eq, hash, from_py_object)]
#[derive(Clone)]
pub struct PyGoalSet {
    /// Its `?` cells hold tiles of its own choice, so each board needs `spec` to get its own set.
    set: GoalSet,
    spec: GoalSpec,
}

impl PartialEq for PyGoalSet {
    fn eq(&self, other: &Self) -> bool {
        self.set == other.set
    }
}

impl Hash for PyGoalSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.set.hash(state);
    }
}

impl PyGoalSet {
    /// It is made from the set's text, so that it is the same after a pickle.
    fn of(set: &GoalSet) -> PyResult<Self> {
        let spec = GoalSpec::from_text(&set.to_string(), None).map_err(invalid)?;
        Ok(PyGoalSet { set: spec.at_size(set.size()).map_err(invalid)?, spec })
    }
}

#[pymethods]
impl PyGoalSet {
    #[new]
    #[pyo3(signature = (goal, size=None))]
    fn new(goal: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let size = size.map(convert::size).transpose()?;
        let spec = spec(goal, size)?;
        let size = size.or(spec.size()).ok_or_else(|| invalid("a goal's name needs size=(rows, cols)"))?;
        PyGoalSet::of(&spec.at_size(size).map_err(invalid)?)
    }

    /// (rows, cols).
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.set.size().rows(), self.set.size().cols())
    }

    /// Whether a board meets the goal.
    fn is_met_by(&self, board: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (board, goal) = puzzle(board, Some(self.spec.clone()), Some(self.set.size()))?;
        Ok(goal.is_met_by(&board))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.set.to_string(),))
    }

    fn __str__(&self) -> String {
        self.set.to_string()
    }

    fn __repr__(&self) -> String {
        format!("GoalSet('{}')", self.set)
    }
}

/// A goal as Python holds it: a board, unless many meet it.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub enum PyGoal {
    Board(PyBoard),
    Set(PyGoalSet),
}

impl PyGoal {
    pub fn new(set: &GoalSet) -> PyResult<Self> {
        if set.is_one_board() {
            Ok(PyGoal::Board(PyBoard(set.board().clone())))
        } else {
            PyGoalSet::of(set).map(PyGoal::Set)
        }
    }

    pub fn spec(&self) -> PyResult<GoalSpec> {
        match self {
            PyGoal::Board(PyBoard(board)) if board.has_names() => {
                GoalSpec::from_text(&board.to_string(), None).map_err(invalid)
            }
            PyGoal::Board(PyBoard(board)) => Ok(GoalSpec::One(board.clone().into())),
            PyGoal::Set(goal) => Ok(goal.spec.clone()),
        }
    }

    /// The goal with the tiles of a board, and the board with its numbers.
    pub fn for_board(&self, board: &PyBoard) -> PyResult<(Board, GoalSet)> {
        self.spec()?.for_board(board.0.clone()).map_err(unreadable)
    }

    /// The goal with tiles of its own choice.
    pub fn set(&self) -> PyResult<GoalSet> {
        match self {
            PyGoal::Board(PyBoard(board)) => self.spec()?.at_size(board.size()).map_err(invalid),
            PyGoal::Set(goal) => Ok(goal.set.clone()),
        }
    }
}

/// `size` shapes a flat list. Read without it, a goal of another size gets the engine's own message later.
pub fn spec(value: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<GoalSpec> {
    if let Ok(text) = value.cast::<PyString>() {
        return GoalSpec::from_text_for(&text.to_string_lossy(), size).map_err(unreadable);
    } else if let Ok(board) = value.cast::<PyBoard>() {
        return PyGoal::Board(board.get().clone()).spec();
    } else if let Ok(goal) = value.cast::<PyGoalSet>() {
        return Ok(goal.get().spec.clone());
    }
    let board = convert::board(value, size).or_else(|error| convert::board(value, None).map_err(|_| error));
    board.map(|board| GoalSpec::One(board.into())).or_else(|error| {
        let spec = convert::as_text(value).and_then(|text| GoalSpec::from_text_for(&text, size).ok());
        spec.filter(|spec| matches!(spec, GoalSpec::Words(_))).ok_or(error)
    })
}

/// The same, for the board in `board`.
pub fn spec_for(goal: &Bound<'_, PyAny>, board: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<GoalSpec> {
    let shown = || match board.cast::<PyString>() {
        Ok(text) => Puzzle::size_in(&text.to_string_lossy()),
        Err(_) => convert::board(board, None)
            .ok()
            .map(|board| board.size())
            .or_else(|| Puzzle::size_in(&convert::as_text(board)?)),
    };
    spec(goal, size.or_else(shown))
}

/// A board and its goal: the one given, or else the one in the board's text, or else the default.
pub fn puzzle(
    value: &Bound<'_, PyAny>,
    goal: Option<GoalSpec>,
    size: Option<Size>,
) -> PyResult<(Board, GoalSet)> {
    let text = match value.cast::<PyString>() {
        Ok(text) => text.to_string_lossy().into_owned(),
        Err(_) => match convert::board(value, size) {
            Ok(board) => return goal.unwrap_or_default().for_board(board).map_err(unreadable),
            // Only a goal of letters, repeated tiles or `?` makes such a list a board.
            Err(error) => {
                convert::as_text(value).filter(|_| matches!(goal, Some(GoalSpec::Words(_)))).ok_or(error)?
            }
        },
    };
    let (puzzle, warnings) = Puzzle::with_goal_spec(&text, size, goal).map_err(unreadable)?;
    for warning in warnings {
        if warning.overrules_goal() {
            convert::warn(value.py(), "the text has another goal, which is overruled")?;
        } else {
            convert::warn(value.py(), &warning.to_string())?;
        }
    }
    let goal = puzzle.goal_set();
    Ok((puzzle.into_board(), goal))
}

/// A goal of any form, at this size.
#[pyfunction]
pub fn read_goal(goal: &Bound<'_, PyAny>, size: &Bound<'_, PyAny>) -> PyResult<PyGoal> {
    let size = convert::size(size)?;
    PyGoal::new(&spec(goal, Some(size))?.at_size(size).map_err(invalid)?)
}

/// The same, where only one board may meet it.
#[pyfunction]
pub fn goal_board(goal: &Bound<'_, PyAny>, size: &Bound<'_, PyAny>) -> PyResult<PyBoard> {
    match read_goal(goal, size)? {
        PyGoal::Board(board) => Ok(board),
        PyGoal::Set(goal) => {
            Err(invalid(format!("many boards meet the goal {}, but an additive table needs one", goal.set)))
        }
    }
}

#[pyfunction]
pub fn read_puzzle(
    board: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
) -> PyResult<(PyBoard, PyGoal)> {
    let size = size.map(convert::size).transpose()?;
    let goal = goal.map(|goal| spec_for(goal, board, size)).transpose()?;
    let (board, goal) = puzzle(board, goal, size)?;
    Ok((PyBoard(board), PyGoal::new(&goal)?))
}

#[pyfunction]
pub fn why_unsolvable(board: &PyBoard, goal: PyGoal) -> PyResult<Option<String>> {
    let (board, goal) = goal.for_board(board)?;
    Ok(goal.why_unsolvable(&board).map(|reason| reason.to_string()))
}
