//! The beams of one solve, each wider than the one before.
//!
//! Where they are to fill a time limit, each gets ten times the time of the last, so good answers come early and
//! nine tenths of the time go to the best one. Otherwise each gets twice the boards, so a run on one thread repeats.

use std::time::Duration;

use taquin_state::Board;

use super::beam::{Attempt, Budget, Direction, shortest_run, suits_sparse_beam};
use super::incumbent::Incumbent;
use crate::members;
use crate::runtime::Deadline;

/// The boards that the first beam expands: a millisecond's work.
const FIRST_BOARDS: u64 = 4096;
/// A beam of this many takes half a minute and 400 MB. Wider ones seldom find more.
const MOST_BOARDS: u64 = FIRST_BOARDS << 15;
/// Where no proof is due and no time limit given, the last beam has this many: all take some seconds.
const MOST_BOARDS_WITHOUT_PROOF: u64 = FIRST_BOARDS << 10;
/// A shorter beam may end early without having been as wide as it can be.
const TELLING_TIME: Duration = Duration::from_millis(10);
/// With no more tiles to place than this, the sparse beam needs no help.
const FEW_HOMES: usize = 10;

pub(super) struct Beams {
    pub runs: u32,
    seed: u64,
    pace: Pace,
}

enum Pace {
    Spent,
    Doubling {
        most_boards: u64,
    },
    ByClock {
        /// The least time of the next beam.
        least: Duration,
        /// A beam that is cut short leaves the rest to the constructive solver, which takes this long.
        reserve: Duration,
        /// The beams that could not get wide enough to use their time.
        idle_runs: u32,
    },
}

impl Beams {
    pub const NONE: Beams = Beams { runs: 0, seed: 0, pace: Pace::Spent };

    /// Where no proof is due, the incumbent has just got its first solution.
    pub fn new(best: &Incumbent, is_proof_due: bool, seed: u64) -> Self {
        let deadline = &best.context.runtime.deadline;
        let pace = if is_proof_due {
            Pace::Doubling { most_boards: MOST_BOARDS }
        } else if deadline.remaining().is_some() {
            Pace::ByClock {
                least: shortest_run(best.lower_bound()),
                reserve: deadline.elapsed(),
                idle_runs: 0,
            }
        } else {
            Pace::Doubling { most_boards: MOST_BOARDS_WITHOUT_PROOF }
        };
        Beams { runs: 0, seed, pace }
    }

    /// What the next beam may spend, unless there is none.
    pub fn next(&self, deadline: &Deadline) -> Option<Budget> {
        match self.pace {
            Pace::Spent => None,
            Pace::Doubling { most_boards } => {
                Some(FIRST_BOARDS << self.runs).filter(|&boards| boards <= most_boards).map(Budget::Boards)
            }
            Pace::ByClock { least, reserve, .. } => {
                let usable = deadline.remaining().filter(|&usable| usable >= reserve + reserve / 4)?;
                let mut time = usable - usable / 50;
                while time / 10 >= least {
                    time /= 10;
                }
                Some(Budget::Time(time))
            }
        }
    }

    /// For a search that has no beams of its own.
    pub async fn run_smallest(best: &Incumbent) {
        Beams::new(best, true, 0).run(best, Budget::Boards(FIRST_BOARDS)).await;
    }

    /// The boards of all doubling beams, once the next has run.
    pub fn boards_with_next(&self) -> f64 {
        ((FIRST_BOARDS << (self.runs + 1)) - FIRST_BOARDS) as f64
    }

    /// Runs the next beam, for a shorter solution than the incumbent's. Returns what it did spend.
    pub async fn run(&mut self, best: &Incumbent, budget: Budget) -> Budget {
        let clock = &best.context.runtime.deadline;
        let started = clock.elapsed();
        let usable = clock.remaining().unwrap_or_default();
        let (reserve, is_backwards) = match self.pace {
            // A beam that could not get wider would find the same again, so the next starts from the other end.
            Pace::ByClock { reserve, idle_runs, .. } => (reserve, idle_runs == 1),
            // One that misses a shortest solution tends to at many widths, but the two ends fail independently.
            _ => (Duration::ZERO, self.runs % 2 == 1),
        };
        let direction = if is_backwards { Direction::Backwards } else { Direction::Forwards };
        let mut attempt = Attempt::new(best, budget, reserve, self.seed.wrapping_add(self.runs.into()));
        self.runs += 1;
        search(&mut attempt, best, direction).await;

        let (Budget::Time(time), Pace::ByClock { least, idle_runs, .. }) = (budget, &mut self.pace) else {
            return budget;
        };
        let taken = clock.elapsed() - started;
        *least = time.saturating_mul(2);
        *idle_runs += u32::from(taken < time / 4 && time > TELLING_TIME);
        if *idle_runs == 2 || (time > usable / 2 && taken > time / 2) {
            self.pace = Pace::Spent;
        }
        Budget::Time(taken)
    }
}

/// The learned score is for boards on which every tile counts, and the sparse beam for those on which few do.
/// Where about half do, either may win.
async fn search(attempt: &mut Attempt<'_>, best: &Incumbent, direction: Direction) {
    let Incumbent { context, board, .. } = best;
    let keep = |attempt: &mut Attempt, found: Option<Vec<_>>| {
        best.count(std::mem::take(&mut attempt.statistics));
        found.into_iter().for_each(|moves| best.offer(moves));
    };
    let member: Board;
    let mut end = &context.goal.board;
    let goal = context.goal.colouring.as_ref().map(|goal| goal.without_implied_colour());
    if let Some(goal) = &goal {
        member = members::nearby(goal, board);
        if suits_sparse_beam(goal) {
            let is_alone = goal.homes() <= FEW_HOMES || 3 * goal.homes() < goal.size.cells();
            attempt.budget = attempt.budget.share(if is_alone { 1 } else { 2 });
            if is_alone {
                // They take little time, and the sparse beam may not finish on a giant board.
                let found = attempt.solve_narrowly(board, &member, goal).await;
                keep(attempt, found);
            }
            let found = attempt.solve_sparse(context.goal.geometry(), goal, board, &member).await;
            keep(attempt, found);
            if is_alone {
                return;
            }
        }
        // The way to the member may meet the goal well before its end.
        attempt.bound *= 2;
        end = &member;
    }
    let found = attempt.solve(board, end, goal.as_ref(), direction).await;
    keep(attempt, found);
}
