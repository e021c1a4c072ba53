//! Searching while the game goes on.
//!
//! A plan remembers the moves that led to its board, so the game can carry it over to wherever the
//! player has got to: back to where the two histories part, then forward along the new one.

use std::fmt;
use std::sync::Arc;

use taquin_state::{Metric, Move};

use super::plan::{Plan, Snapshot};
use super::route::{Bound, Route};
use super::state::Game;
use crate::error::{SolveError, StopReason};
use crate::options::Options;
use crate::search::with_solution;

/// A search of a game's board that can run on any thread while the player goes on.
///
/// ```
/// use std::{sync::mpsc, thread};
/// use taquin_engine::{Board, Game, Move, Options, Solver};
///
/// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let mut game = Game::new(&Solver::builder(board.size()).build()?, board)?;
///
/// let (sender, plans) = mpsc::channel();
/// let search = game.search().on_plan(move |plan| drop(sender.send(plan)));
/// thread::spawn(move || search.run(&Options::new()));
///
/// game.slide(Move::Up); // the player does not wait
/// for plan in plans {
///     game.adopt(&plan); // a front end would call `try_recv` once a frame
/// }
/// assert!(game.known_hint().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct HintSearch {
    snapshot: Arc<Snapshot>,
    on_plan: Option<Arc<dyn Fn(Plan) + Send + Sync>>,
}

impl HintSearch {
    /// Calls back, possibly from another thread, with each better plan as it is found, and with the last.
    pub fn on_plan(self, callback: impl Fn(Plan) + Send + Sync + 'static) -> Self {
        HintSearch { on_plan: Some(Arc::new(callback)), ..self }
    }

    /// Searches as [`Solver::solve_with`](crate::Solver::solve_with) does, always in the single-tile metric, and returns the best plan.
    /// If a limit or a dead end stops it without a solution, a quick search supplies one.
    ///
    /// # Errors
    /// If it is cancelled before it has a solution, or the options do not suit the board.
    pub fn run(&self, options: &Options) -> Result<Plan, SolveError> {
        let Snapshot { solver, board, .. } = &*self.snapshot;
        let (search, callers) = (self.clone(), options.on_progress.clone());
        let options = options.clone().metric(Metric::Single).on_progress(move |progress| {
            if let (Some(callback), Some(moves)) = (&search.on_plan, progress.best()) {
                callback(search.plan(moves, progress.lower_bound()));
            }
            if let Some(callback) = &callers {
                callback(progress);
            }
        });
        let plan = match solver.solve_with(board, &options) {
            Ok(solution) => self.plan(solution.moves(), solution.lower_bound()),
            Err(SolveError::Stopped(stopped)) if *stopped.reason() != StopReason::Cancelled => {
                let stopped = with_solution(&solver.context(&options, None), board, Metric::Single, stopped);
                self.plan(stopped.best().expect("it was given one").moves(), stopped.lower_bound())
            }
            Err(error) => return Err(error),
        };
        if let Some(callback) = &self.on_plan {
            callback(plan.clone());
        }
        Ok(plan)
    }

    fn plan(&self, moves: &[Move], lower_bound: usize) -> Plan {
        Plan { snapshot: self.snapshot.clone(), moves: moves.into(), lower_bound }
    }
}

impl Game {
    /// Prepares a search of the current board, to run here or on another thread.
    pub fn search(&self) -> HintSearch {
        HintSearch { snapshot: self.snapshot(), on_plan: None }
    }

    pub(super) fn snapshot(&self) -> Arc<Snapshot> {
        Arc::new(Snapshot {
            solver: self.solver.clone(),
            start: self.start.clone(),
            moves: self.moves().to_vec(),
            board: self.board.clone(),
        })
    }

    /// Takes in what a search found, whatever has been played or undone since it began.
    ///
    /// Returns whether the plan is now the game's. It is not if it is longer than the one in hand, or if
    /// it comes from a game with another start or goal.
    pub fn adopt(&mut self, plan: &Plan) -> bool {
        let then = &plan.snapshot;
        if then.start != self.start || then.solver.goal() != self.solver.goal() {
            return false;
        }
        let shared = then.moves.iter().zip(self.moves()).take_while(|(then, now)| then == now).count();
        let back = then.moves[shared..].iter().rev().map(|step| step.opposite());
        let (mut route, mut bound) = (Route::new(plan.moves.clone()), Bound::new(plan.lower_bound));
        for step in back.chain(self.moves()[shared..].iter().copied()) {
            route.follow(step);
            bound.follow(step);
        }
        if bound.value() >= self.bound.value() {
            self.bound = bound;
        }
        let adopted = self.moves_left().is_none_or(|in_hand| route.len() <= in_hand);
        if adopted {
            self.route = Some(route);
        }
        if let Some(route) = self.route.as_mut().filter(|_| then.board == self.board) {
            route.confirm();
        }
        adopted
    }
}

impl fmt::Debug for HintSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HintSearch").field("board", &self.snapshot.board).finish_non_exhaustive()
    }
}
