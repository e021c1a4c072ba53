//! What a game knows of the way to the goal. "Proven" means that the plan is as short as the lower bound.

use std::sync::Arc;
use std::time::Duration;

use taquin_state::{Cell, Metric, Move, Tile};

use super::route::{Bound, Route};
use super::state::Game;
use crate::error::SolveError;
use crate::options::Options;
use crate::runtime::CancelToken;

/// How long a hint on a big board keeps its caller waiting, unless told otherwise.
const BIG_BOARD_LIMIT: Duration = Duration::from_millis(250);
/// A shorter limit is taken for the time of a frame. A longer one gains more from threads than from slices.
const FRAME_LIMIT: Duration = Duration::from_millis(100);

/// The next move of a game's plan. See [`Game`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    step: Move,
    tile: Tile,
    cell: Cell,
    moves_left: usize,
    proven: bool,
}

impl Hint {
    /// The move of the blank, for [`Game::slide`]. The tile goes the opposite way.
    pub fn step(&self) -> Move {
        self.step
    }

    /// The tile to slide.
    pub fn tile(&self) -> Tile {
        self.tile
    }

    /// Where that tile stands.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The length of the plan, this move included.
    pub fn moves_left(&self) -> usize {
        self.moves_left
    }

    /// Whether no solution is shorter than the plan.
    pub fn is_proven(&self) -> bool {
        self.proven
    }
}

impl Game {
    /// The next move towards the goal, or `None` at the goal.
    ///
    /// It searches only if [`needs_search`](Self::needs_search): for a shortest solution up to 16 cells,
    /// and beyond that for a quarter of a second. Following hints always ends at the goal.
    pub fn hint(&mut self) -> Result<Option<Hint>, SolveError> {
        self.hint_with(&Options::new())
    }

    /// Like [`hint`](Self::hint), with limits, cancellation or progress. A search that reaches a limit
    /// still gives a hint, which is then not proven.
    ///
    /// With a limit below 100 ms, the default search is a [`SlicedSolve`](crate::SlicedSolve) that the game
    /// keeps. Each call goes on with it, also after moves along the plan, so the hints improve until they are
    /// proven. Above 16 cells, and without [`Options::optimal`], they stop
    /// after two seconds of search, until the player leaves the plan.
    pub fn hint_with(&mut self, options: &Options) -> Result<Option<Hint>, SolveError> {
        let mut options = options.clone().metric(Metric::Single);
        let is_cancelled = options.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
        let is_frame =
            |limit: &Duration| *limit < FRAME_LIMIT && !is_cancelled && self.solver.can_slice(&options);
        if let Some(limit) = options.time_limit.filter(is_frame) {
            self.search_for(limit, &options)?;
        } else if self.needs_search() {
            if !self.is_small() && !options.optimal {
                options.time_limit.get_or_insert(BIG_BOARD_LIMIT);
            }
            let solution = self.solver.solve_with(&self.board, &options)?;
            let played = self.moves().to_vec();
            self.take_plan(&played, solution.moves().into(), solution.lower_bound());
        }
        Ok(self.known_hint())
    }

    /// Takes in the plan and the lower bound of a clone of this game, whatever either has played or undone since.
    /// So a clone can search on another thread while the player goes on.
    ///
    /// Returns whether the plan is now this game's. It is not if it is longer than the one in hand, or if the other
    /// game has none, or has another start or goal.
    ///
    /// ```
    /// use taquin_engine::{Board, Game, Move, Solver};
    ///
    /// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let mut game = Game::new(&Solver::builder(board.size()).build()?, board)?;
    ///
    /// let mut clone = game.clone();
    /// let search = std::thread::spawn(move || clone.hint().map(|_| clone));
    /// game.slide(Move::Up); // the player does not wait
    /// assert!(game.adopt(&search.join().expect("the search does not panic")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn adopt(&mut self, other: &Game) -> bool {
        let suits = other.route.is_some() && other.start == self.start && other.goal() == self.goal();
        suits && self.take_plan(other.moves(), other.planned_moves().collect(), other.lower_bound())
    }

    /// Carries a solution of the board after `played` over to where the player has got to: back to where the two
    /// histories part, then forward along the new one.
    pub(super) fn take_plan(&mut self, played: &[Move], solution: Arc<[Move]>, lower_bound: usize) -> bool {
        let shared = played.iter().zip(self.moves()).take_while(|(then, now)| then == now).count();
        let back = played[shared..].iter().rev().map(|step| step.opposite());
        let mut route = Route::new(solution);
        let mut bound = Bound::new(lower_bound);
        for step in back.chain(self.moves()[shared..].iter().copied()) {
            route.follow(step);
            bound.follow(step);
        }
        let is_current = bound.is_current();
        if bound.value() >= self.bound.value() {
            self.bound = bound;
        }
        let is_adopted = self.moves_left().is_none_or(|in_hand| route.len() <= in_hand);
        if is_adopted {
            self.route = Some(route);
        }
        if let Some(route) = self.route.as_mut().filter(|_| is_current) {
            route.confirm();
        }
        is_adopted
    }

    /// The next move of the plan, without a search. `None` at the goal, or if there is no plan yet.
    pub fn known_hint(&self) -> Option<Hint> {
        let step = self.planned_moves().next()?;
        let cell = self.board.size().neighbour(self.board.blank(), step)?;
        let tile = self.board.tiles()[cell.index()];
        Some(Hint { step, tile, cell, moves_left: self.moves_left()?, proven: self.is_proven() })
    }

    /// The moves of the plan, from the current board to the goal. Empty if there is no plan yet.
    pub fn planned_moves(&self) -> impl Iterator<Item = Move> {
        self.route.iter().flat_map(Route::moves)
    }

    /// The length of the plan in single-tile moves, or `None` if there is no plan yet.
    pub fn moves_left(&self) -> Option<usize> {
        self.route.as_ref().map(Route::len)
    }

    /// Proven: no solution of the current board is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.bound.value().max(self.estimate)
    }

    /// Whether [`moves_left`](Self::moves_left) is proven to be the fewest possible.
    pub fn is_proven(&self) -> bool {
        self.moves_left() == Some(self.lower_bound())
    }

    /// Whether the next [`hint`](Self::hint) would search: never while the plan is proven; otherwise
    /// always up to 16 cells, and beyond that if there is no plan or the player has left it.
    pub fn needs_search(&self) -> bool {
        !self.is_proven() && (self.is_small() || self.route.as_ref().is_none_or(Route::is_left))
    }

    pub(super) fn is_small(&self) -> bool {
        self.solver.proves_by_default()
    }
}
