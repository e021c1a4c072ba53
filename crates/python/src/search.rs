//! An optimal search whose work units run elsewhere. `taquin/_cluster.py` carries them to and fro.

use pyo3::prelude::*;
use taquin_engine::{SplitSearch, WorkResult, WorkUnit};

use crate::board::PyBoard;
use crate::call::{Call, Running};
use crate::engine::{Engine, Found};
use crate::errors::{invalid, unsolved};

#[pyclass(module = "taquin._native")]
pub struct Search {
    running: Running,
    search: SplitSearch,
}

#[pymethods]
impl Search {
    #[new]
    fn new(py: Python<'_>, engine: &Engine, board: &PyBoard, call: &Call) -> PyResult<Self> {
        let running = call.begin(py, engine.local()?);
        let search = running.run(py, |solver, options, _| solver.split_search(&board.0, options))?;
        Ok(Search { running, search: search.map_err(unsolved)? })
    }

    /// Merges results, and hands out the work that is not out yet as at most `count` units.
    fn advance(&mut self, py: Python<'_>, results: Vec<Vec<u8>>, count: usize) -> PyResult<Vec<Vec<u8>>> {
        self.running.run(py, |_, _, _| {
            for bytes in results {
                WorkResult::from_bytes(&bytes)
                    .and_then(|result| self.search.merge(result))
                    .map_err(invalid)?;
            }
            Ok(self.search.split(count).map_err(unsolved)?.iter().map(WorkUnit::to_bytes).collect())
        })?
    }

    fn solution(&self) -> Option<Found> {
        self.search.solution().map(Found::from)
    }

    /// Ends the search, which saves its checkpoint.
    fn abandon(&mut self, py: Python<'_>) {
        self.running.cancel.cancel();
        drop(py.detach(|| self.search.split(1)));
    }
}
