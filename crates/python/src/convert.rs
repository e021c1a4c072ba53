//! Python values as the engine's types.
//!
//! Text goes through the library's reader. Lists and arrays already have their shape, so nothing in them
//! is taken for an index or a size line.

use std::ffi::CString;
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PySequence, PyString};
use taquin_engine::{Board, Goal, Metric, Move, Notation, Size, Tile};
use taquin_report::steps::{TileName, tile_name};

use crate::board::PyBoard;
use crate::errors::invalid;
use crate::goal::{self, PyGoal};
use crate::results::shaped;

/// A board that needs no goal, and has none but the default.
pub fn board(value: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Board> {
    let board = if let Ok(board) = value.cast::<PyBoard>() {
        board.get().0.clone()
    } else if let Ok(goal) = value.cast::<PyGoal>() {
        goal.get().one_board().ok_or_else(|| invalid("many boards meet this goal; its `board` is one"))?.0
    } else if let Ok(text) = value.cast::<PyString>() {
        let puzzle = goal::read_text(value.py(), &text.to_cow()?, size, None)?;
        let size = puzzle.board().size();
        if puzzle.has_own_goal() && puzzle.goal().at(size) != Goal::default().at(size) {
            return Err(invalid(
                "the text holds a goal too, which a Board cannot keep; give it to taquin.solve",
            ));
        }
        puzzle.board().clone()
    } else if let Some(items) = items(value, Size::MAX_SIDE * Size::MAX_SIDE)? {
        from_items(&items, size)?
    } else {
        let kind = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!("a board is text, a list or an array, not {kind}")));
    };
    match size {
        Some(size) if size != board.size() => {
            Err(invalid(format!("the board is {}, not {size}", board.size())))
        }
        _ => Ok(board),
    }
}

/// A list of letters, repeated numbers or `?` as text for the reader. `None` if an item is not one cell.
pub fn as_text(value: &Bound<'_, PyAny>) -> Option<String> {
    let cell = |item: &Bound<'_, PyAny>| {
        let Ok(text) = item.cast::<PyString>() else { return tile(item).ok().map(|tile| tile.to_string()) };
        let text = text.to_string_lossy();
        let is_cell = !text.contains(|c: char| !c.is_alphanumeric() && !"?_-*.".contains(c));
        if text.trim().is_empty() { Some("_".to_owned()) } else { is_cell.then(|| text.into_owned()) }
    };
    let row =
        |cells: &[Bound<'_, PyAny>]| Some(cells.iter().map(cell).collect::<Option<Vec<_>>>()?.join(" "));
    let outer = items(value, Size::MAX_SIDE * Size::MAX_SIDE).ok()??;
    let nested = || {
        let rows = outer.iter().map(|item| row(&items(item, Size::MAX_SIDE).ok()??));
        Some(rows.collect::<Option<Vec<_>>>()?.join("/"))
    };
    nested().or_else(|| row(&outer))
}

pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message)?, 1)
}

/// The items of a sequence or an array; `None` for anything else.
fn items<'py>(value: &Bound<'py, PyAny>, most: usize) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let tolist = intern!(value.py(), "tolist");
    if value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
    {
        return Ok(None);
    }
    let is_array = !value.is_instance_of::<PySequence>();
    if is_array && !value.hasattr(tolist)? {
        return Ok(None);
    }
    match value.len() {
        Ok(count) if count > most => {
            Err(invalid(format!("{count} items are too many: the largest board is 256x256")))
        }
        Ok(_) if is_array => value.call_method0(tolist)?.extract().map(Some),
        Ok(_) => value.extract().map(Some),
        // An array's scalar.
        Err(_) => Ok(None),
    }
}

fn from_items(outer: &[Bound<'_, PyAny>], size: Option<Size>) -> PyResult<Board> {
    let row = |item| items(item, Size::MAX_SIDE);
    let Some(cols) = outer.first().map(row).transpose()?.flatten().map(|first| first.len()) else {
        let side = outer.len().isqrt();
        let square = Size::square(side).ok().filter(|square| square.cells() == outer.len());
        let size = size.or(square).ok_or_else(|| {
            invalid(format!("{} tiles do not make a square board; give size=(rows, cols)", outer.len()))
        })?;
        return Board::new(size, outer.iter().map(tile).collect::<PyResult<Vec<_>>>()?).map_err(invalid);
    };
    let size = Size::new(outer.len(), cols).map_err(invalid)?;
    let mut tiles = Vec::with_capacity(size.cells());
    for (number, item) in (1..).zip(outer) {
        let row = row(item)?.ok_or_else(|| invalid(format!("row {number} is not a list of tiles")))?;
        if row.len() != cols {
            return Err(invalid(format!("row {number} has {} tiles, but row 1 has {cols}", row.len())));
        }
        for item in &row {
            tiles.push(tile(item)?);
        }
    }
    Board::new(size, tiles).map_err(invalid)
}

/// Whole floats count, because `numpy.loadtxt` gives them.
fn tile(item: &Bound<'_, PyAny>) -> PyResult<u16> {
    let whole = || item.extract::<f64>().ok().filter(|&number| f64::from(number as u16) == number);
    match item.extract().ok().or_else(|| whole().map(|number| number as u16)) {
        Some(number) => Ok(number),
        None => {
            let shown: String = item.repr()?.to_string_lossy().chars().take(40).collect();
            Err(invalid(format!("{shown} is not a tile")))
        }
    }
}

/// `4`, `"3x4"` or `(3, 4)`.
pub fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    match value.extract::<[usize; 2]>() {
        Ok([rows, cols]) => Size::new(rows, cols).map_err(invalid),
        Err(_) => value.str()?.to_string_lossy().parse().map_err(invalid),
    }
}

/// Bytes, or text such as `"2GiB"`.
pub fn memory(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    let bytes = value.str()?.to_string_lossy().parse::<bytesize::ByteSize>().ok().map(|size| size.as_u64());
    let bytes = bytes.filter(|&bytes| bytes >= 1 << 10);
    bytes.ok_or_else(|| invalid("memory must be at least 1024 bytes, or text such as '2GiB'"))
}

/// Infinity is no limit.
pub fn time_limit(seconds: f64) -> PyResult<Duration> {
    if seconds >= 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err(invalid(format!("time_limit must be at least 0 seconds, not {seconds}")))
    }
}

/// The choice that has this name.
pub fn named<T: Copy>(what: &str, name: &str, all: &[T], name_of: fn(T) -> &'static str) -> PyResult<T> {
    all.iter().copied().find(|&choice| name_of(choice) == name).ok_or_else(|| {
        let names: Vec<&str> = all.iter().copied().map(name_of).collect();
        invalid(format!("{what} must be one of {}, not {name:?}", names.join(", ")))
    })
}

pub fn metric_name(metric: Metric) -> &'static str {
    if metric == Metric::Multi { "multi" } else { "single" }
}

pub fn metric(name: &str) -> PyResult<Metric> {
    named("metric", name, &[Metric::Single, Metric::Multi], metric_name)
}

pub fn numbers(tiles: &[Tile]) -> Vec<u16> {
    tiles.iter().map(|tile| tile.number()).collect()
}

#[derive(Clone)]
pub struct Name(pub TileName);

impl<'py> IntoPyObject<'py> for Name {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        shaped(py, &self.0)
    }
}

pub fn names(board: &Board, tiles: &[Tile]) -> Vec<Name> {
    tiles.iter().map(|&tile| Name(tile_name(board, tile))).collect()
}

pub fn notation(name: &str) -> PyResult<Notation> {
    named("notation", name, Notation::ALL, Notation::name)
}

pub fn moves(text: &str, notation_name: &str, board: &Board) -> PyResult<Vec<Move>> {
    notation(notation_name)?.read(text, board).map_err(invalid)
}

pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}
