//! The textbook searches and heuristics, on every size and goal.

mod grid;
mod heuristics;
mod ida;
mod run;

use std::sync::OnceLock;

use ahash::RandomState;
use taquin_state::internal::State;

use self::grid::Grid;
use self::heuristics::{Chosen, Estimate, Task, Unavailable, WalkingTables};
use self::run::{Outcome, Run};
use crate::job::Job;
use crate::{Algorithm, Board, Solution, SolveError, Solver};

/// What this module adds to the crate's public API.
pub(crate) mod api {
    pub use super::heuristics::Heuristic;
}

/// Fixed keys: the keys hashed are boards that a search reached, which nobody can choose.
const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);

/// What a solver keeps between calls.
#[derive(Default)]
pub(crate) struct Cache {
    grid: OnceLock<Grid>,
    /// The tile with each label.
    tiles: OnceLock<Vec<u16>>,
    walking: OnceLock<WalkingTables>,
}

impl Solver {
    fn grid(&self) -> &Grid {
        self.classic().grid.get_or_init(|| Grid::new(self.frame()))
    }

    /// The board that a state of the canonical frame stands for.
    fn board_of(&self, state: &impl State) -> Board {
        let (frame, size) = (self.frame(), self.size());
        let tiles = self.classic().tiles.get_or_init(|| {
            let mut tiles = vec![0; size.cells()];
            self.goal().tiles().iter().for_each(|&tile| tiles[frame.label(tile).index()] = tile.number());
            tiles
        });
        let numbers = size.iter().map(|cell| tiles[usize::from(state.get(frame.cell(cell).index()))]);
        Board::new(size, numbers).expect("a state is a permutation")
    }
}

struct Informed<'r, 'a> {
    run: &'r mut Run<'a>,
}

impl Task for Informed<'_, '_> {
    type Output = Outcome;

    fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> Outcome {
        ida::search(self.run, start, estimate)
    }
}

pub(crate) fn solve(job: &Job, algorithm: Algorithm) -> Result<Solution, SolveError> {
    if algorithm != Algorithm::Ida {
        return Err(SolveError::Unsupported("this search is not built yet".into()));
    }
    let mut run = Run::new(job);
    let outcome = match Chosen::new(job.solver, job.options, &job.watch) {
        Ok(chosen) => chosen.run(job.solver, job.board, Informed { run: &mut run }),
        Err(Unavailable::NoTables) => return Err(heuristics::no_tables(job.solver)),
        Err(Unavailable::Stopped(reason)) => Err(reason),
    };
    run.finish(outcome)
}
