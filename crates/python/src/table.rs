//! An additive table's file, for `taquin.Table`.

use std::path::PathBuf;

use pyo3::prelude::*;
use taquin_engine::{Store, StoredTable, Tile};

use crate::board::PyBoard;
use crate::convert::numbers;
use crate::errors::invalid;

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

    fn for_goal(&self, goal: &PyBoard) -> Option<Self> {
        self.0.for_goal(&goal.0).map(PyTable)
    }

    fn goal(&self) -> PyBoard {
        PyBoard(self.0.goal().clone())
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
