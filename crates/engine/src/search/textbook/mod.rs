//! The textbook searches, with any heuristic, on every size and goal.

mod arena;
mod best_first;
mod breadth_first;
mod bucket_queue;
mod closed_list;
mod hill_climbing;
mod ida;
mod run;
mod trace;
mod transpositions;

use taquin_state::{Board, Move, State, Unpacked};

pub(crate) use self::best_first::Order;
pub use self::best_first::QueueOperation;
pub use self::bucket_queue::BucketQueue;
pub(crate) use self::ida::Iteration;
use self::run::Found;
pub(crate) use self::run::Run;
pub use self::trace::Expansion;
pub(crate) use self::trace::ExpansionCallback;
pub(crate) use self::transpositions::Transpositions;
use crate::error::{StopReason, Stopped};
use crate::geometry::with_state;
use crate::heuristics::{Estimate, HeuristicChoice, LinearConflict, Manhattan, WithEstimate};
use crate::names::{Algorithm, HeuristicKind};
use crate::search::context::{Context, Visit};
use crate::solution::{Solution, Statistics};

#[derive(Clone)]
pub(crate) enum Settings {
    Informed(Informed, HeuristicChoice),
    BreadthFirst,
    /// Without a closed list.
    BreadthFirstTree,
}

/// A search that a heuristic guides.
#[derive(Clone, Copy)]
pub(crate) enum Informed {
    Ida,
    BestFirst(Order),
    HillClimbing { restarts: u32, seed: u64 },
}

impl Informed {
    fn algorithm(self) -> Algorithm {
        match self {
            Informed::Ida => Algorithm::Ida,
            Informed::BestFirst(Order::Greedy) => Algorithm::Greedy,
            Informed::BestFirst(_) => Algorithm::AStar,
            Informed::HillClimbing { .. } => Algorithm::Hill,
        }
    }
}

pub(crate) fn solve(
    context: &Context,
    board: &Board,
    settings: &Settings,
    on_expansion: Option<&ExpansionCallback>,
) -> Result<Solution, Stopped> {
    let Context { runtime, tables, goal, .. } = context;
    let mut run = match settings {
        Settings::Informed(search, heuristic) => {
            Run::new(context, board, search.algorithm(), Some(heuristic))
        }
        Settings::BreadthFirst => Run::new(context, board, Algorithm::Bfs, None),
        Settings::BreadthFirstTree => Run::new(context, board, Algorithm::BfsTree, None),
    };
    if let Some(callback) = on_expansion {
        run.trace(callback);
    }
    let found = match settings {
        _ if goal.cells.is_met_by(board) => Ok(Vec::new()),
        // The npm package names no algorithm or heuristic, and the others would add a fifth to its download.
        _ if cfg!(taquin_small) => {
            run.record.heuristic = Some(HeuristicKind::Conflict);
            ida::search(&mut run, Unpacked::pack(goal.labels(board)), &LinearConflict(goal.geometry()))
        }
        Settings::BreadthFirst => {
            with_state!(goal.labels(board), |start| breadth_first::graph(&mut run, start))
        }
        Settings::BreadthFirstTree => {
            with_state!(goal.labels(board), |start| breadth_first::tree(&mut run, start))
        }
        Settings::Informed(search, heuristic) => {
            heuristic.load(goal, tables, runtime, board).and_then(|heuristic| {
                (run.record.heuristic, run.record.tables) =
                    (heuristic.choice.kind(), heuristic.tables_read(goal));
                heuristic.run(goal, board, Solve { run: &mut run, search: *search })
            })
        }
    };
    run.finish(found)
}

struct Solve<'r, 'a> {
    run: &'r mut Run<'a>,
    search: Informed,
}

impl WithEstimate for Solve<'_, '_> {
    type Output = Found;

    fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> Found {
        match self.search {
            Informed::Ida => ida::search(self.run, start, estimate),
            Informed::BestFirst(order) => best_first::search(self.run, start, estimate, order, |_| ()),
            Informed::HillClimbing { restarts, seed } => {
                hill_climbing::search(self.run, start, estimate, restarts, seed)
            }
        }
    }
}

/// Visits every solution of `length` moves, which is proven to be the least, and above 0.
pub(crate) fn each_solution(
    context: &Context,
    board: &Board,
    heuristic: &HeuristicChoice,
    length: usize,
    visit: &mut Visit,
) -> Result<Statistics, StopReason> {
    let mut run = Run::new(context, board, Algorithm::Ida, Some(heuristic));
    run.prove(length);
    let list = List { run: &mut run, length, visit };
    heuristic.load(&context.goal, &context.tables, &context.runtime, board)?.run(
        &context.goal,
        board,
        list,
    )?;
    Ok(run.statistics)
}

struct List<'r, 'a, 'v> {
    run: &'r mut Run<'a>,
    length: usize,
    visit: &'r mut Visit<'v>,
}

impl WithEstimate for List<'_, '_, '_> {
    type Output = Result<(), StopReason>;

    fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> Self::Output {
        let goal = &self.run.context.goal;
        let memo = estimate.start(&start);
        let mut found = |moves: Vec<Move>| (self.visit)(&goal.original_moves(&moves));
        Iteration::<S, E>::new(self.run, start, estimate, memo, self.length, ())
            .finish(self.run, &mut found)
            .map(drop)
    }
}

/// The pushes and pops of A* with Manhattan distance on a board.
pub(crate) fn queue_operations(context: &Context, board: &Board) -> Result<Vec<QueueOperation>, Stopped> {
    let mut run = Run::new(context, board, Algorithm::AStar, None);
    let mut operations = Vec::new();
    let estimate = Manhattan(context.goal.geometry());
    let record = |operation| operations.push(operation);
    let labels = context.goal.labels(board);
    let found =
        with_state!(labels, |start| best_first::search(&mut run, start, &estimate, Order::Exact, record));
    run.finish(found).map(|_| operations)
}
