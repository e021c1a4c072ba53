//! An optimal search whose work units run elsewhere. `taquin/_cluster.py` carries them to and fro.

use pyo3::prelude::*;
use taquin_engine::search::SplitSearch;
use taquin_engine::{Board, WorkResult, WorkUnit};

use crate::board::PyBoard;
use crate::call::{Call, Running};
use crate::engine::Engine;
use crate::errors::unsolved;
use crate::results::{self, Fields};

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
            self.search.split(count)
        })?;
        Ok(units.map_err(unsolved)?.iter().map(WorkUnit::to_bytes).collect())
    }

    fn solution<'py>(&self, py: Python<'py>) -> PyResult<Option<Fields<'py>>> {
        self.search.solution().map(|solution| results::solution(py, &self.board, &solution)).transpose()
    }

    /// Ends the search, which saves its checkpoint.
    fn abandon(&mut self, py: Python<'_>) {
        self.running.cancel.cancel();
        drop(py.detach(|| self.search.split(1)));
    }
}
