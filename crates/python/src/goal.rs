//! `taquin.Goal`, and boards together with their goals.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyString;
use taquin_engine::input::read_goal;
use taquin_engine::{Board, Goal, Puzzle, Size};
use taquin_report::steps::{TileName, tile_name};

use crate::board::PyBoard;
use crate::convert::{self, Name};
use crate::errors::{invalid, unreadable};

/// What a solution must reach: "blank-last", "blank-first", "snail", "top-row", "top-rows:K", "fringe", or a
/// board, which may have letters, repeated tiles and "?" for any tile. One board or many may meet it.
///
/// A name needs a `size`. A goal never changes, and can be hashed and pickled. It equals a `Board` if no other
/// board meets it.
#[pyclass(name = "Goal", module = "taquin", frozen, from_py_object)]
#[derive(Clone)]
pub struct PyGoal {
    /// Cell by cell.
    pub goal: Goal,
    /// A board that meets it.
    pub example: Board,
    /// As it was given, since each board says which tiles its names and `?` cells stand for.
    text: String,
}

impl PyGoal {
    pub fn new(goal: &Goal, size: Size) -> PyResult<Self> {
        let goal = goal.at(size).map_err(invalid)?;
        Ok(PyGoal { example: goal.board(size).map_err(invalid)?, text: goal.to_string(), goal })
    }

    pub fn one_board(&self) -> Option<PyBoard> {
        self.goal.is_one_board(self.example.size()).then(|| PyBoard(self.example.clone()))
    }
}

#[pymethods]
impl PyGoal {
    #[new]
    #[pyo3(signature = (goal, size=None))]
    fn read(goal: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let size = size.map(convert::size).transpose()?;
        if let Ok(goal) = goal.cast::<PyGoal>() {
            goal.get().goal.board(size.unwrap_or(goal.get().example.size())).map_err(invalid)?;
            return Ok(goal.get().clone());
        }
        let text = text_of(goal)?;
        let goal = read_goal(&text, size).map_err(unreadable)?;
        let size = size.or(goal.size()).ok_or_else(|| invalid("a goal's name needs size=(rows, cols)"))?;
        Ok(PyGoal { text, ..PyGoal::new(&goal, size)? })
    }

    /// (rows, cols).
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.example.size().rows(), self.example.size().cols())
    }

    /// A board that meets the goal.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.example.clone())
    }

    /// As `Board.tiles`, with "?" in each cell that does not count.
    #[getter]
    fn tiles(&self) -> Vec<Name> {
        let size = self.example.size();
        let name = |(cell, &tile)| {
            if self.goal.counts(size, cell) {
                Name(tile_name(&self.example, tile))
            } else {
                Name(TileName::Word("?".into()))
            }
        };
        size.iter().zip(self.example.tiles()).map(name).collect()
    }

    /// The rows, as nested lists.
    fn tolist(&self) -> Vec<Vec<Name>> {
        self.tiles().chunks(self.example.size().cols()).map(<[Name]>::to_vec).collect()
    }

    /// Whether a board meets the goal.
    fn is_met_by(&self, board: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (board, goal) = puzzle(board, Given::Goal(self), Some(self.example.size()))?;
        Ok(goal.is_met_by(&board))
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> bool {
        match other.cast::<PyGoal>() {
            Ok(other) => self.__str__() == other.get().__str__(),
            Err(_) => {
                other.cast::<PyBoard>().is_ok_and(|board| self.one_board().as_ref() == Some(board.get()))
            }
        }
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        match self.one_board() {
            Some(board) => board.hash(&mut hasher),
            None => self.__str__().hash(&mut hasher),
        }
        hasher.finish()
    }

    /// A board says which tiles the text stands for: alone, the 0 of `0 1/? ?` would be the blank.
    #[staticmethod]
    fn _beside(py: Python<'_>, board: &str, text: String) -> PyResult<Self> {
        let puzzle = read_text(py, board, None, Some(&text))?;
        Ok(PyGoal { text, ..PyGoal::new(puzzle.goal(), puzzle.board().size())? })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, String))> {
        Ok((py.get_type::<Self>().getattr("_beside")?, (self.example.to_string(), self.text.clone())))
    }

    fn __str__(&self) -> String {
        self.goal.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Goal('{}')", self.goal)
    }
}

/// A goal of any form, as text for the reader.
fn text_of(goal: &Bound<'_, PyAny>) -> PyResult<String> {
    if goal.is_instance_of::<PyString>() || goal.is_instance_of::<PyBoard>() {
        return Ok(goal.str()?.to_cow()?.into_owned());
    }
    // The error of a list that cannot be text is that of a board.
    convert::as_text(goal).map_or_else(|| convert::board(goal, None).map(|board| board.to_string()), Ok)
}

/// The caller's goal.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    None,
    Goal(&'a PyGoal),
    Text(&'a str),
}

impl<'a> From<Option<&'a PyGoal>> for Given<'a> {
    fn from(goal: Option<&'a PyGoal>) -> Self {
        goal.map_or(Given::None, Given::Goal)
    }
}

/// A board and its goal: the one given, or else the one in the board's text, or else the default.
pub fn puzzle(value: &Bound<'_, PyAny>, given: Given, size: Option<Size>) -> PyResult<(Board, Goal)> {
    let text = match value.cast::<PyString>() {
        Ok(text) => text.to_cow()?.into_owned(),
        Err(_) => match (convert::board(value, size), given) {
            (Ok(board), Given::None) if !board.has_names() => return Ok((board, Goal::default())),
            (Ok(board), Given::Goal(goal)) if !board.has_names() && !goal.example.has_names() => {
                goal.goal.board(board.size()).map_err(invalid)?;
                return Ok((board, goal.goal.clone()));
            }
            (Ok(board), _) => board.to_string(),
            (Err(error), Given::None) => return Err(error),
            // Its goal may make it a board. Under a key, nothing in it is taken for an index.
            (Err(error), _) => format!("{{\"board\": \"{}\"}}", convert::as_text(value).ok_or(error)?),
        },
    };
    let goal = match given {
        Given::None => None,
        Given::Goal(goal) => Some(goal.text.as_str()),
        Given::Text(text) => Some(text),
    };
    let puzzle = read_text(value.py(), &text, size, goal)?;
    Ok((puzzle.board().clone(), puzzle.goal().clone()))
}

/// The reader's warnings become Python's.
pub fn read_text(py: Python<'_>, text: &str, size: Option<Size>, goal: Option<&str>) -> PyResult<Puzzle> {
    let (puzzle, warnings) = Puzzle::from_text(text, size, goal).map_err(unreadable)?;
    warnings.iter().try_for_each(|warning| convert::warn(py, &warning.to_string()))?;
    Ok(puzzle)
}

#[pyfunction]
pub fn read_puzzle(
    board: &Bound<'_, PyAny>,
    goal: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
) -> PyResult<(PyBoard, PyGoal)> {
    let size = size.map(convert::size).transpose()?;
    let known = goal.and_then(|goal| goal.cast::<PyGoal>().ok()).map(Bound::get);
    let text = goal.filter(|_| known.is_none()).map(text_of).transpose()?;
    let (board, goal) = puzzle(board, text.as_deref().map_or(known.into(), Given::Text), size)?;
    let goal = PyGoal::new(&goal, board.size())?;
    Ok((PyBoard(board), goal))
}

/// The two were read together.
#[pyfunction]
pub fn why_unsolvable(board: &PyBoard, goal: &PyGoal) -> Option<String> {
    board.0.why_unsolvable(&goal.goal).map(|reason| reason.to_string())
}
