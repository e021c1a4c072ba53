//! Dealing random boards.

use std::ops::RangeInclusive;
use std::time::Duration;

use taquin_state::{Board, Goal};

use crate::analysis::scramble::{self, Layer, SeededRng};
use crate::error::{SolveError, StopReason};
use crate::options::Options;
use crate::runtime::Runtime;
use crate::solver::Solver;

/// Deals boards that can reach a goal.
///
/// ```
/// use taquin_engine::{Goal, Options, Scrambler, Size, Solver};
///
/// let solver = Solver::builder(Size::square(3)?).goal(Goal::Snail).build()?;
/// let mut scrambler = Scrambler::new(solver.goal(), 7);
/// assert!(scrambler.board().can_reach(solver.goal()));
///
/// let board = scrambler.board_at_distance(&solver, 12, &Options::new())?;
/// assert_eq!(solver.solve(&board)?.len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scrambler {
    goal: Goal,
    /// A board that meets the goal.
    example: Board,
    rng: SeededRng,
    layers: Vec<Layer>,
}

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);
/// No board is this far from its goal.
const WIDEST_RANGE: usize = 1 << 30;

impl Scrambler {
    /// A scrambler whose boards depend on the goal and the seed alone, and have the goal's names.
    ///
    /// The goal needs a size, as those of [`Solver::goal`] and [`Goal::at`] have, or is a board.
    ///
    /// # Panics
    /// If the goal is only a name.
    pub fn new(goal: impl Into<Goal>, seed: u64) -> Self {
        let goal = goal.into();
        let size = goal.size().expect("a goal's name has no size; give it one with Goal::at");
        let example = goal.board(size).expect("the goal has this size");
        Scrambler { goal, example, rng: SeededRng::new(seed), layers: Vec::new() }
    }

    /// The next board. Each that can reach the goal is equally likely, the goal itself included.
    pub fn board(&mut self) -> Board {
        let mut numbers: Vec<u16> = (0..self.example.size().cells()).map(|number| number as u16).collect();
        for last in (1..numbers.len()).rev() {
            numbers.swap(last, self.rng.below(last + 1));
        }
        let board = arranged(&self.example, &numbers);
        if board.can_reach(&self.goal) {
            return board;
        }
        // Exchanging two fixed tiles pairs each unsolvable board with one solvable board.
        let cells = board.positions();
        numbers.swap(cells[1].index(), cells[2].index());
        arranged(&self.example, &numbers)
    }

    /// The next board whose shortest solution is proven to be exactly `distance` single-tile moves.
    ///
    /// Up to 10 cells each such board is equally likely; larger ones come from random walks. Where a
    /// proof would be out of reach, ever more of the walk takes tiles farther from home, which makes the board easier.
    ///
    /// Of `options`, only the cancel token and the time limit count; without one, the limit is a minute.
    pub fn board_at_distance(
        &mut self,
        solver: &Solver,
        distance: usize,
        options: &Options,
    ) -> Result<Board, SolveError> {
        Ok(self.board_in_range(solver, distance..=distance, options)?.0)
    }

    /// The next board whose proven distance lies in a range, with that distance.
    ///
    /// Each distance of the range that the goal has is aimed at equally often, as in
    /// [`board_at_distance`](Self::board_at_distance). Where one is hard to hit, another of the range will do.
    ///
    /// ```
    /// use taquin_engine::{Options, Scrambler, Size, Solver};
    ///
    /// let solver = Solver::builder(Size::square(4)?).build()?;
    /// let (board, distance) = Scrambler::new(solver.goal(), 7).board_in_range(&solver, 20..=30, &Options::new())?;
    /// assert!((20..=30).contains(&distance) && solver.solve(&board)?.len() == distance);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board_in_range(
        &mut self,
        solver: &Solver,
        distances: RangeInclusive<usize>,
        options: &Options,
    ) -> Result<(Board, usize), SolveError> {
        let (least, mut most) = (*distances.start(), *distances.end());
        if solver.goal() != &self.goal {
            return Err(SolveError::Unsupported("the solver and the scrambler have different goals".into()));
        } else if least > most {
            return Err(SolveError::Unsupported(format!(
                "no distance is at least {least} and at most {most}"
            )));
        }
        let limit = options.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let context = solver.context(options, Some(limit)).silent();
        loop {
            // One distance draws no number, so a seed gives the boards that it always did.
            let aim = if least < most {
                least + self.rng.below((most - least).min(WIDEST_RANGE) + 1)
            } else {
                least
            };
            let found = if self.example.size().cells() <= Layer::MAX_CELLS
                && self.goal.is_one_board(self.example.size())
            {
                self.pick_from_layer(aim, &context.runtime).map(|board| (board, aim))
            } else {
                let method = solver.method(&Options::new().optimal(true))?;
                scramble::find(&context, &method, aim, &distances, &mut self.rng)
            };
            most = match found {
                Err(
                    SolveError::TooFar { limit: reach, .. }
                    | SolveError::NotFound { closest: reach, reason: StopReason::DeadEnd, .. },
                ) if aim > least => reach.clamp(least, aim - 1),
                found => return found,
            };
        }
    }

    fn pick_from_layer(&mut self, distance: usize, runtime: &Runtime) -> Result<Board, SolveError> {
        let known = self.layers.iter().position(|layer| layer.distance() == distance);
        if known.is_none() {
            self.layers.push(Layer::at(&self.example, distance, runtime)?);
        }
        Ok(self.layers[known.unwrap_or(self.layers.len() - 1)]
            .pick(&self.example, &mut self.rng)
            .with_names_of(&self.example))
    }
}

fn arranged(goal: &Board, numbers: &[u16]) -> Board {
    Board::new(goal.size(), numbers.iter().copied())
        .expect("exchanges keep a permutation")
        .with_names_of(goal)
}
