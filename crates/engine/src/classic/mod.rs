//! The textbook searches and heuristics, on every size and goal.

mod best_first;
mod breadth_first;
mod bucket_queue;
mod census;
mod grid;
mod heuristics;
mod hill;
mod history;
mod ida;
mod memory;
pub(crate) mod refusal;
mod run;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use ahash::RandomState;
use taquin_state::internal::State;

use self::best_first::{Order, QueueOperation};
use self::grid::{Grid, with_state};
use self::heuristics::{Chosen, Estimate, Manhattan, Task, Unavailable, WalkingTables};
pub(crate) use self::memory::Lease;
use self::run::{Outcome, Run};
use crate::job::Job;
use crate::{Algorithm, Board, Move, Options, Solution, SolveError, Solver, Statistics, StopReason};

/// What this module adds to the crate's public API.
pub(crate) mod api {
    pub use super::census::CensusError;
    pub use super::heuristics::Heuristic;

    /// For the queue's benchmark; not part of the stable API.
    #[doc(hidden)]
    pub mod queue_bench {
        pub use crate::classic::best_first::QueueOperation;
        pub use crate::classic::bucket_queue::BucketQueue;
        pub use crate::classic::queue_operations;
    }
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
    /// The bytes that running searches hold.
    pool: Arc<AtomicU64>,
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

/// A search that a heuristic guides.
struct Informed<'r, 'a> {
    run: &'r mut Run<'a>,
    algorithm: Algorithm,
}

impl Task for Informed<'_, '_> {
    type Output = Outcome;

    fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> Outcome {
        let order = match self.algorithm {
            Algorithm::AStar => Order::weighted(self.run.job.options.weight.unwrap_or(1.0)),
            Algorithm::Greedy => Order::Greedy,
            Algorithm::Hill => return hill::search(self.run, start, estimate),
            _ => return ida::search(self.run, start, estimate),
        };
        best_first::search(self.run, start, estimate, order, |_| ())
    }
}

pub(crate) fn solve(job: &Job, algorithm: Algorithm) -> Result<Solution, SolveError> {
    refusal::check(job.options, algorithm)?;
    let mut run = Run::new(job);
    let outcome = match algorithm {
        _ if job.board == job.solver.goal() => Ok(Vec::new()),
        Algorithm::Bfs => with_state!(job.solver, job.board, |start| breadth_first::graph(&mut run, start)),
        Algorithm::BfsTree => {
            with_state!(job.solver, job.board, |start| breadth_first::tree(&mut run, start))
        }
        _ => match Chosen::new(job.solver, job.options, &job.watch) {
            Ok(chosen) => chosen.run(job.solver, job.board, Informed { run: &mut run, algorithm }),
            Err(Unavailable::NoTables) => return Err(heuristics::no_tables(job.solver)),
            Err(Unavailable::Stopped(reason)) => Err(reason),
        },
    };
    run.finish(outcome)
}

struct Enumerate<'r, 'a> {
    run: &'r mut Run<'a>,
    length: usize,
    visit: &'r mut dyn FnMut(&[Move]) -> ControlFlow<()>,
}

impl Task for Enumerate<'_, '_> {
    type Output = Result<(), StopReason>;

    fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> Self::Output {
        let (frame, memo) = (self.run.job.solver.frame(), estimate.start(&start));
        let mut found = |mut moves: Vec<Move>| {
            moves.iter_mut().for_each(|step| *step = frame.leave(*step));
            (self.visit)(&moves)
        };
        ida::iteration(self.run, start, estimate, memo, self.length, &mut found).map(drop)
    }
}

/// Visits every solution of `length` moves, which the same job has proven to be the least, and above 0.
pub(crate) fn each_solution(
    job: &Job,
    length: usize,
    visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
) -> Result<Statistics, StopReason> {
    let chosen =
        Chosen::new(job.solver, job.options, &job.watch).map_err(|unavailable| match unavailable {
            Unavailable::NoTables => StopReason::DeadEnd,
            Unavailable::Stopped(reason) => reason,
        })?;
    let mut run = Run::new(job);
    run.prove(length);
    chosen.run(job.solver, job.board, Enumerate { run: &mut run, length, visit })?;
    Ok(run.statistics)
}

/// The pushes and pops of A* with Manhattan distance on a board.
pub fn queue_operations(solver: &Solver, board: &Board) -> Result<Vec<QueueOperation>, SolveError> {
    let options = Options::new();
    let job = Job::new(solver, board, &options)?;
    let (mut run, mut operations) = (Run::new(&job), Vec::new());
    let (estimate, record) = (Manhattan(solver.grid()), |operation| operations.push(operation));
    let outcome = with_state!(solver, board, |start| best_first::search(
        &mut run,
        start,
        &estimate,
        Order::Exact,
        record
    ));
    run.finish(outcome).map(|_| operations)
}
