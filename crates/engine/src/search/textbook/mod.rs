//! The textbook searches, with any heuristic, on every size and goal.

mod arena;
mod best_first;
mod breadth_first;
mod bucket_queue;
mod closed_list;
mod hill_climbing;
mod ida;
mod prover;
mod run;
mod trace;
mod transpositions;

use taquin_pdb::internal::complete;
use taquin_state::{Metric, State};

pub(crate) use self::best_first::Order;
pub use self::best_first::QueueOperation;
pub use self::bucket_queue::BucketQueue;
pub(crate) use self::prover::PlainProver;
use self::run::{Found, Run};
pub use self::trace::Expansion;
pub(crate) use self::trace::ExpansionCallback;
use crate::error::StopReason;
use crate::geometry::with_state;
use crate::heuristics::{Estimate, HeuristicChoice, Manhattan, WithEstimate};
use crate::search::context::Context;
use crate::search::incumbent::Incumbent;

/// A search that runs in one piece. IDA* is a [`PlainProver`].
#[derive(Clone, Copy)]
pub(crate) enum Textbook {
    BestFirst(Order),
    HillClimbing {
        restarts: u32,
        seed: u64,
    },
    BreadthFirst,
    /// Without a closed list.
    BreadthFirstTree,
}

impl Textbook {
    /// The board does not meet the goal. Breadth-first search takes no heuristic.
    pub fn solve(
        self,
        best: &Incumbent,
        heuristic: Option<&HeuristicChoice>,
        on_expansion: Option<&ExpansionCallback>,
    ) -> Result<(), StopReason> {
        let Context { runtime, tables, goal, .. } = &best.context;
        let mut run = Run::new(best, heuristic, on_expansion);
        let moves = match (self, heuristic) {
            (_, Some(heuristic)) => {
                let ready =
                    complete(heuristic.load(goal, tables, runtime, &best.board, Metric::Single, None))?;
                best.record(|record| ready.describe(record));
                ready.run(Informed { run: &mut run, search: self })
            }
            (Textbook::BreadthFirstTree, None) => {
                with_state!(goal.labels(&best.board), |start| breadth_first::tree(&mut run, start))
            }
            (_, None) => with_state!(goal.labels(&best.board), |start| breadth_first::graph(&mut run, start)),
        }?;
        run.offer(&moves);
        Ok(())
    }
}

struct Informed<'r, 'a> {
    run: &'r mut Run<'a>,
    search: Textbook,
}

impl WithEstimate<'_> for Informed<'_, '_> {
    type Output = Found;

    fn run<S: State, E: Estimate>(self, start: S, estimate: E) -> Found {
        match self.search {
            Textbook::BestFirst(order) => best_first::search(self.run, start, &estimate, order, |_| ()),
            Textbook::HillClimbing { restarts, seed } => {
                hill_climbing::search(self.run, start, &estimate, restarts, seed)
            }
            Textbook::BreadthFirst | Textbook::BreadthFirstTree => unreachable!("it is given no heuristic"),
        }
    }
}

/// The pushes and pops of A* with Manhattan distance on a board.
pub(crate) fn queue_operations(best: &Incumbent) -> Result<Vec<QueueOperation>, StopReason> {
    let goal = &best.context.goal;
    let mut run = Run::new(best, None, None);
    let mut operations = Vec::new();
    let estimate = Manhattan(goal.geometry());
    let record = |operation| operations.push(operation);
    let labels = goal.labels(&best.board);
    with_state!(labels, |start| best_first::search(&mut run, start, &estimate, Order::Exact, record))?;
    Ok(operations)
}
