//! Dealing random boards.

use std::time::Duration;

use taquin_state::Board;

use crate::analysis::scramble::{self, Layer, ScrambleError, SeededRng};
use crate::options::Options;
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
    goal: Board,
    rng: SeededRng,
    layer: Option<Layer>,
}

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

impl Scrambler {
    /// A scrambler whose boards depend on the goal and the seed alone.
    pub fn new(goal: &Board, seed: u64) -> Self {
        Scrambler { goal: goal.clone(), rng: SeededRng::new(seed), layer: None }
    }

    /// The next board. Each that can reach the goal is equally likely, the goal itself included.
    pub fn board(&mut self) -> Board {
        let mut numbers: Vec<u16> = (0..self.goal.size().cells()).map(|number| number as u16).collect();
        for last in (1..numbers.len()).rev() {
            numbers.swap(last, self.rng.below(last + 1));
        }
        let board = arranged(&self.goal, &numbers);
        if board.can_reach(&self.goal) {
            return board;
        }
        // Exchanging two fixed tiles pairs each unsolvable board with one solvable board.
        let cells = board.positions();
        numbers.swap(cells[1].index(), cells[2].index());
        arranged(&self.goal, &numbers)
    }

    /// The next board whose shortest solution is proven to be exactly `distance` single-tile moves.
    ///
    /// Up to 10 cells each such board is equally likely; larger ones come from random walks. Above
    /// 16 cells and 40 moves, each move of the walk takes a tile farther from home, which is the proof.
    ///
    /// Of `options`, only the cancel token and the time limit count; without one, the limit is a minute.
    pub fn board_at_distance(
        &mut self,
        solver: &Solver,
        distance: usize,
        options: &Options,
    ) -> Result<Board, ScrambleError> {
        if solver.goal() != &self.goal {
            return Err(ScrambleError::OtherGoal);
        }
        if self.goal.size().cells() <= Layer::MAX_CELLS {
            let layer = match self.layer.take() {
                Some(layer) if layer.distance() == distance => layer,
                _ => Layer::at(&self.goal, distance)?,
            };
            return Ok(self.layer.insert(layer).pick(&self.goal, &mut self.rng));
        }
        let method = solver.method(&Options::new().optimal(true)).map_err(ScrambleError::Solve)?;
        let context = solver.context(options, options.time_limit);
        let context = context.silent_within(options.time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
        scramble::find(&context, &method, distance, &mut self.rng)
    }
}

fn arranged(goal: &Board, numbers: &[u16]) -> Board {
    Board::new(goal.size(), numbers.iter().copied()).expect("exchanges keep a permutation")
}
