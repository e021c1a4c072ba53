//! Every shortest solution of a board.
//!
//! The length is proven first. One more iteration then runs at that length, refusing only a move that
//! undoes the last: duplicate pruning would lose solutions. It walks a tree, so none comes twice.

use taquin_pdb::internal::complete;
use taquin_state::Move;

use crate::error::StopReason;
use crate::search::{Schedule, Visit};
use crate::solution::Solution;

/// How [`Solver::each_solution`](crate::Solver::each_solution) ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enumeration {
    solution: Solution,
    count: u64,
    is_wanted: bool,
    stop_reason: Option<StopReason>,
}

impl Enumeration {
    /// The answer of the proof that came before the list, with the work of both.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// How many solutions were visited.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the search ran to its end: no limit stopped it, and the callback did not break.
    pub fn is_complete(&self) -> bool {
        self.is_wanted && self.stop_reason.is_none()
    }

    /// The limit that stopped the proof or the list, if one did.
    pub fn stop_reason(&self) -> Option<&StopReason> {
        self.stop_reason.as_ref()
    }
}

/// The schedule's method is one that proves lengths.
pub(crate) fn each_solution(mut schedule: Schedule, visit: &mut Visit) -> Enumeration {
    let mut count = 0;
    let mut is_wanted = true;
    let mut counted = |moves: &[Move]| {
        let flow = visit(moves);
        count += 1;
        is_wanted = flow.is_continue();
        flow
    };
    let stop_reason = complete(schedule.run(u64::MAX)).and_then(|()| schedule.list(&mut counted)).err();
    let solution = complete(schedule.answer(stop_reason.clone()));
    Enumeration { solution, count, is_wanted, stop_reason }
}
