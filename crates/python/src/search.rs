//! An optimal search whose work units run elsewhere. `taquin/_cluster.py` carries them to and fro.

use pyo3::prelude::*;
use taquin_engine::{Board, SplitSearch, WorkError, WorkResult, WorkUnit};

use crate::board::PyBoard;
use crate::call::{Call, Running};
use crate::engine::{Engine, Found};
use crate::errors::{invalid, unsolved, unsolved_board};

#[pyclass(module = "taquin._native")]
pub struct Search {
    running: Running,
    search: SplitSearch,
    board: Board,
}

#[pymethods]
impl Search {
    #[new]
    fn new(py: Python<'_>, engine: &Engine, board: &PyBoard, call: &Call) -> PyResult<Self> {
        let running = call.begin(py, engine.local()?);
        let search = running.run(py, |solver, options, _| solver.split_search(&board.0, options))?;
        Ok(Search { running, search: search.map_err(unsolved)?, board: board.0.clone() })
    }

    /// Merges results, and hands out the work that is not out yet as at most `count` units.
    fn advance(&mut self, py: Python<'_>, results: Vec<Vec<u8>>, count: usize) -> PyResult<Vec<Vec<u8>>> {
        let units = self.running.run(py, |_, _, _| {
            for bytes in results {
                self.search.merge(WorkResult::from_bytes(&bytes)?)?;
            }
            Ok::<_, WorkError>(self.search.split(count))
        })?;
        let units = units
            .map_err(invalid)?
            .map_err(|error| unsolved_board(py, error, &self.board, self.running.goal()))?;
        Ok(units.iter().map(WorkUnit::to_bytes).collect())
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
