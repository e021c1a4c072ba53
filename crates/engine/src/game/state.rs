//! The board in play, and the plan that follows it.

use std::fmt;

use taquin_state::{Board, Cell, Goal, Move, Tile};

use super::history::History;
use super::paused::PausedHint;
use super::route::{Bound, Route};
use crate::error::SolveError;
use crate::solver::Solver;

/// A board in play, with undo, redo and hints.
///
/// Only [`hint`](Self::hint) and [`hint_with`](Self::hint_with) search. A front end that must not wait
/// gives `hint_with` a frame's time, or asks a clone on another thread and [`adopt`](Self::adopt)s its plan.
///
/// ```
/// use taquin_engine::{Board, Game, Solver, Tile};
///
/// let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
/// let solver = Solver::builder(board.size()).build()?;
/// let mut game = Game::new(&solver, board)?;
///
/// assert_eq!(game.slide_tile(Tile::new(4)), 2); // 7 slides with it
/// game.undo();
/// while let Some(hint) = game.hint()? {
///     println!("slide {}, {} moves left", hint.tile(), hint.moves_left());
///     game.slide(hint.step());
/// }
/// assert!(game.is_solved());
/// assert_eq!(game.moves().len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) solver: Solver,
    pub(super) start: Board,
    pub(super) board: Board,
    /// Each tile's goal cell, by its number, unless many boards meet the goal.
    homes: Option<Vec<Cell>>,
    /// The Manhattan distance, or without homes the cells that lack their tile. No solution is shorter.
    pub(super) estimate: usize,
    history: History,
    pub(super) route: Option<Route>,
    pub(super) bound: Bound,
    pub(super) paused: PausedHint,
}

impl Game {
    /// Starts a game towards the solver's goal. It does not search.
    ///
    /// # Errors
    /// If the board is unsolvable, or not of the solver's size.
    pub fn new(solver: &Solver, board: Board) -> Result<Game, SolveError> {
        solver.goal_frame().check_solvable(&board)?;
        let size = board.size();
        let goal = solver.goal();
        let homes = goal.is_one_board(size).then(|| solver.goal_frame().board.positions());
        let tiles = size.iter().zip(board.tiles().iter().copied());
        let estimate = match &homes {
            Some(homes) => tiles
                .filter(|(_, tile)| !tile.is_blank())
                .map(|(cell, tile)| size.distance(cell, homes[tile.index()]))
                .sum(),
            None => tiles
                .filter(|&(cell, tile)| {
                    goal.counts(size, cell)
                        && cell != solver.goal_frame().board.blank()
                        && !goal.is_home(size, tile, cell)
                })
                .count(),
        };
        let route = goal.is_met_by(&board).then(Route::default);
        Ok(Game {
            solver: solver.clone(),
            start: board.clone(),
            board,
            homes,
            estimate,
            history: History::default(),
            route,
            bound: Bound::new(0),
            paused: PausedHint::default(),
        })
    }

    /// The solver behind the hints.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board that the game began with.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// What the player must reach.
    pub fn goal(&self) -> &Goal {
        self.solver.goal()
    }

    /// Whether the board meets the goal.
    pub fn is_solved(&self) -> bool {
        self.estimate == 0 && self.solver.goal().is_met_by(&self.board)
    }

    /// The moves of the blank from the start to here, one for each tile slid, without those undone.
    pub fn moves(&self) -> &[Move] {
        self.history.moves()
    }

    /// Moves the blank and returns the tile that slid, or `None` at the board's edge.
    pub fn slide(&mut self, step: Move) -> Option<Tile> {
        let tile = self.advance(step)?;
        self.history.record(step, 1);
        Some(tile)
    }

    /// Slides the tile in `cell` towards the blank, with every tile between them, as one action.
    /// Returns how many tiles slid: 0 unless the cell is in the blank's row or column.
    pub fn slide_cell(&mut self, cell: Cell) -> usize {
        let size = self.board.size();
        if cell.index() >= size.cells() {
            return 0;
        }
        let ((row, col), (blank_row, blank_col)) = (size.row_col(cell), size.row_col(self.board.blank()));
        let direction = (row.cmp(&blank_row) as isize, col.cmp(&blank_col) as isize);
        let Some(step) = Move::ALL.into_iter().find(|step| step.offset() == direction) else {
            return 0;
        };
        let count = size.distance(cell, self.board.blank());
        self.advance_line(step, count);
        self.history.record(step, count);
        count
    }

    /// Like [`slide_cell`](Self::slide_cell), for the cell that holds `tile`.
    pub fn slide_tile(&mut self, tile: Tile) -> usize {
        let found = self.board.tiles().iter().position(|&other| other == tile);
        found.map_or(0, |index| self.slide_cell(Cell::new(index as u16)))
    }

    /// Takes back the last slide, of a tile or of a line. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.history.undo().map(|(step, count)| self.advance_line(step.opposite(), count)).is_some()
    }

    /// Plays the last undone slide again. Returns whether there was one; a new slide forgets them.
    pub fn redo(&mut self) -> bool {
        self.history.redo().map(|(step, count)| self.advance_line(step, count)).is_some()
    }

    /// Whether [`undo`](Self::undo) would do anything.
    pub fn can_undo(&self) -> bool {
        !self.moves().is_empty()
    }

    /// Whether [`redo`](Self::redo) would do anything.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Undoes every slide. [`redo`](Self::redo) then replays the game.
    pub fn restart(&mut self) {
        while self.undo() {}
    }

    fn advance_line(&mut self, step: Move, count: usize) {
        for _ in 0..count {
            self.advance(step);
        }
    }

    /// The one place where the board changes.
    fn advance(&mut self, step: Move) -> Option<Tile> {
        let (size, target) = (self.board.size(), self.board.blank());
        let tile = self.board.slide(step)?;
        let cost = |cell| match &self.homes {
            Some(homes) => size.distance(cell, homes[tile.index()]),
            None => usize::from(!self.solver.goal().is_home(size, tile, cell)),
        };
        self.estimate = self.estimate + cost(target) - cost(self.board.blank());
        self.bound.follow(step);
        if let Some(route) = &mut self.route {
            route.follow(step);
        }
        // The player may have found a way that the plan did not know.
        if self.is_solved() && self.route.as_ref().is_none_or(|route| route.len() > 0) {
            self.route = Some(Route::default());
        }
        Some(tile)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("board", &self.board)
            .field("moves", &self.moves().len())
            .field("moves_left", &self.route.as_ref().map(Route::len))
            .finish_non_exhaustive()
    }
}
