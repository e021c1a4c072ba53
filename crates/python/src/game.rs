//! The engine's game. `taquin.Game` documents it.

use std::sync::Arc;

use pyo3::prelude::*;
use taquin_engine::{Game, Notation, Tile};
use taquin_report::steps::Hint;

use crate::board::PyBoard;
use crate::call::Call;
use crate::convert::{self, letters};
use crate::engine::{Engine, Local};
use crate::errors::{invalid, unsolved};
use crate::results::shaped;

#[pyclass(name = "Game", module = "taquin._native")]
pub struct PyGame {
    game: Game,
    engine: Py<Engine>,
    /// The solver that `game` holds.
    local: Arc<Local>,
}

#[pymethods]
impl PyGame {
    #[new]
    fn new(engine: Py<Engine>, board: &PyBoard) -> PyResult<Self> {
        let local = engine.get().local()?;
        Ok(PyGame { game: Game::new(&local.solver, board.0.clone()).map_err(unsolved)?, engine, local })
    }

    fn board(&self) -> PyBoard {
        PyBoard(self.game.board().clone())
    }

    fn moves(&self) -> String {
        letters(self.game.moves())
    }

    fn play(&mut self, moves: &str, notation: &str) -> PyResult<()> {
        let moves = convert::moves(moves, notation, self.game.board())?;
        self.game.board().after(&moves).map_err(invalid)?;
        for step in moves {
            self.game.slide(step);
        }
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    fn slide(&mut self, tile: &Bound<'_, PyAny>) -> PyResult<usize> {
        let board = self.game.board();
        if !board.has_names() {
            let tile = u16::try_from(tile.extract::<i64>()?);
            return Ok(tile.map_or(0, |tile| self.game.slide_tile(Tile::new(tile))));
        }
        let name = tile.str()?.to_string();
        if !board.tiles().iter().any(|&tile| !tile.is_blank() && board.name(tile).to_string() == name) {
            return Ok(0);
        }
        let moves = match Notation::Numbers.read(&name, board) {
            Err(error) if error.illegal_move().is_some() => return Ok(0),
            moves => moves.map_err(invalid)?,
        };
        let cell = board.after(&moves).map_err(invalid)?.blank();
        Ok(self.game.slide_cell(cell))
    }

    fn undo(&mut self) -> bool {
        self.game.undo()
    }

    fn redo(&mut self) -> bool {
        self.game.redo()
    }

    fn restart(&mut self) {
        self.game.restart();
    }

    fn hint<'py>(&mut self, py: Python<'py>, call: &Call) -> PyResult<Bound<'py, PyAny>> {
        if !self.game.is_proven() {
            self.leave_inherited_solver()?;
            self.engine
                .get()
                .run(py, call, |_, options, _| self.game.hint_with(options))?
                .map_err(unsolved)?;
        }
        shaped(py, &Hint::of(&self.game, false))
    }
}

impl PyGame {
    /// After a fork, plays the game again on a solver of this process.
    fn leave_inherited_solver(&mut self) -> PyResult<()> {
        if self.local.is_inherited() {
            let local = self.engine.get().local()?;
            let mut game = Game::new(&local.solver, self.game.start().clone()).map_err(unsolved)?;
            for &step in self.game.moves() {
                game.slide(step);
            }
            (self.game, self.local) = (game, local);
        }
        Ok(())
    }
}
