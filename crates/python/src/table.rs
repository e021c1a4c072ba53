//! An additive table's file, for `taquin.Table`.

use std::path::PathBuf;

use pyo3::prelude::*;
use taquin_engine::Tile;
use taquin_engine::tables::{Store, StoredTable};

use crate::board::PyBoard;
use crate::convert::numbers;
use crate::errors::invalid;
use crate::goal::PyGoal;

#[pyclass(name = "Table", module = "taquin._native", frozen)]
pub struct PyTable(pub StoredTable);

#[pymethods]
impl PyTable {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        StoredTable::open(&path)
            .map(PyTable)
            .map_err(|error| invalid(format!("cannot use {path:?}: {error}")))
    }

    fn for_goal(&self, goal: &PyGoal) -> PyResult<Option<Self>> {
        let many =
            || invalid(format!("many boards meet the goal {}, but an additive table needs one", goal.goal));
        Ok(self.0.for_goal(&goal.one_board().ok_or_else(many)?.0).map(PyTable))
    }

    fn goal(&self) -> PyResult<PyGoal> {
        PyGoal::new(&self.0.goal().into(), self.0.goal().size())
    }

    fn tiles(&self) -> Vec<u16> {
        numbers(&self.0.tiles())
    }

    fn other_groups(&self) -> Vec<Vec<u16>> {
        self.0.other_groups().iter().map(|group| numbers(group)).collect()
    }

    fn index(&self, board: &PyBoard) -> Option<u64> {
        self.0.index(&board.0)
    }

    fn placement(&self, index: u64) -> Option<Vec<Option<u16>>> {
        Some(self.0.placement(index)?.into_iter().map(|cell| cell.map(Tile::number)).collect())
    }
}

/// The additive tables of a directory, or of the default one.
#[pyfunction]
pub fn table_paths(directory: Option<PathBuf>) -> PyResult<Vec<PathBuf>> {
    let Some(directory) = directory.or_else(Store::default_directory) else { return Ok(Vec::new()) };
    let files = Store::new(directory).list()?;
    Ok(files.iter().filter(|file| file.pattern().is_some()).map(|file| file.path().to_owned()).collect())
}
