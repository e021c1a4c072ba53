//! A board at an exact distance, where the boards are too many to list.
//!
//! A board is returned only with a proof: the solver's, or a walk of that length whose every move
//! raised the Manhattan distance, a lower bound.
//!
//! Random walks give natural boards, whose proofs soon grow out of reach. Outward ones give easy boards at any distance.
//! So a walk is random for its first part, the *core*, which shrinks bit by bit as the distance grows beyond reach.

use std::ops::RangeInclusive;

use taquin_pdb::internal::complete;
use taquin_state::Board;

use super::rng::SeededRng;
use super::walk::{self, Walk};
use crate::error::{SolveError, StopReason};
use crate::goal_frame::GoalFrame;
use crate::search::{Context, Method, Schedule};

// These constants shape the boards that a seed gives, so they must not change.
/// A board of any size can be solved if it is this near the goal.
const SOLVABLE_DISTANCE: usize = 40;
/// The same with additive tables, which go up to this many cells.
const SOLVABLE_WITH_TABLES: usize = 50;
const MOST_CELLS_WITH_TABLES: usize = 25;
/// The most extra pairs of moves in one walk.
const MAX_DETOUR: usize = 12;
/// After this many boards, any that is in the range will do.
const PATIENCE: usize = 32;

/// How many boards the solver measures before the search gives up.
const MAX_PROOFS: usize = 100_000;
/// How many moves an outward walk tries without getting farther than before: from the goal, and from a core.
const MAX_STALL: usize = 4_000_000;
const MAX_STALL_FROM_CORE: usize = 10_000;

/// The most moves that a board needs when the blank's home is a corner, by its sides (Korf, 2008).
const RADII: [((usize, usize), usize); 6] =
    [((2, 6), 80), ((2, 7), 108), ((2, 8), 140), ((3, 4), 53), ((3, 5), 84), ((4, 4), 80)];

/// A board at `distance`, or else at another of `range`, with its distance.
pub(crate) fn find(
    context: &Context,
    exact: &Method,
    distance: usize,
    range: &RangeInclusive<usize>,
    rng: &mut SeededRng,
) -> Result<(Board, usize), SolveError> {
    let goal = &context.goal;
    if let Some(limit) = farthest(&goal.board).filter(|&limit| distance > limit) {
        return Err(SolveError::TooFar { distance, limit });
    }
    let mut core = core(goal, distance);
    while core > 0 || goal.colouring.is_some() {
        match approach(context, exact, distance, core, range, rng) {
            // The nearer the goal an outward walk starts, the farther it gets.
            Err(SolveError::NotFound { reason: StopReason::DeadEnd, .. })
                if (1..distance).contains(&core) =>
            {
                core /= 2
            }
            found => return found,
        }
    }
    let mut walk = Walk::from(&goal.board);
    match walk.outwards(distance, &walk::homes(goal), MAX_STALL, rng, &context.runtime.deadline) {
        Ok(()) => Ok((walk.board, distance)),
        Err(reason) => make_do((walk.board, walk.path.len()), range, walk.longest, reason),
    }
}

/// How much of the distance is walked at random.
fn core(goal: &GoalFrame, distance: usize) -> usize {
    let has_tables = goal.colouring.is_none() && goal.board.size().cells() <= MOST_CELLS_WITH_TABLES;
    let reach = if has_tables { SOLVABLE_WITH_TABLES } else { SOLVABLE_DISTANCE };
    // Where few tiles have a home of their own, hardly any move is outward.
    let is_sparse = 2 * walk::homes(goal).iter().flatten().count() < goal.board.size().cells();
    if goal.proves_by_default() || is_sparse || distance <= reach {
        distance
    } else {
        reach.saturating_sub((distance - reach) / 2)
    }
}

/// A bound on any board's distance: it can go by way of a goal with the blank in the nearest corner.
fn farthest(goal: &Board) -> Option<usize> {
    let (rows, cols) = (goal.size().rows(), goal.size().cols());
    let (row, col) = goal.size().row_col(goal.blank());
    let (_, radius) = RADII.into_iter().find(|&(sides, _)| sides == (rows.min(cols), rows.max(cols)))?;
    Some(radius + row.min(rows - 1 - row) + col.min(cols - 1 - col))
}

/// Walks from the best board so far, and keeps the end of the walk unless it is further off the mark.
fn approach(
    context: &Context,
    exact: &Method,
    distance: usize,
    core: usize,
    range: &RangeInclusive<usize>,
    rng: &mut SeededRng,
) -> Result<(Board, usize), SolveError> {
    let deadline = &context.runtime.deadline;
    let homes = walk::homes(&context.goal);
    let miss = |length: usize| length.abs_diff(distance);
    let mut board = context.goal.board.clone();
    // A shortest solution of that board.
    let mut plan = Vec::new();
    let mut closest = 0;
    let mut failures = 0;
    let mut reason = StopReason::DeadEnd;
    for proofs in 0..MAX_PROOFS {
        let reached = plan.len();
        if reached == distance || (proofs >= PATIENCE && range.contains(&reached)) {
            return Ok((board, reached));
        }
        let mut walk = Walk::from(&board);
        if (core..distance).contains(&reached) {
            if failures > PATIENCE && core > 0 {
                break;
            }
            // Each step that is not outward makes the proof several times larger.
            walk.at_random(failures.min(1), rng);
            let patience = if reached == 0 { MAX_STALL } else { MAX_STALL_FROM_CORE };
            if walk.outwards(miss(reached), &homes, patience, rng, deadline).is_err() && core > 0 {
                failures += 1;
                continue;
            }
        } else {
            // Detours lead out of local maxima, and come in pairs to keep the parity.
            let detour = 2 * rng.below(1 + failures.min(MAX_DETOUR));
            walk.at_random(reached.abs_diff(if reached < core { core } else { distance }) + detour, rng);
        }
        // A longer board would be dropped, so it need not be measured. Beyond the core there is no way back.
        let longest = if core < distance { distance } else { distance + miss(reached) + 2 };
        let mut schedule = Schedule::new(context.clone(), &walk.board, exact.clone());
        schedule.best.want_at_most(longest);
        let back = walk.path.iter().rev().map(|step| step.opposite());
        schedule.offer(back.chain(plan.iter().copied()).collect::<Vec<_>>());
        if let Err(stop) = deadline.check().and_then(|()| complete(schedule.run(u64::MAX))) {
            reason = stop;
            break;
        }
        let solution = schedule.best.answer(None);
        let length = if solution.len() <= longest { solution.len() } else { usize::MAX };
        failures = if miss(length) < miss(reached) { 0 } else { failures + 1 };
        if miss(length) <= miss(reached) || (miss(length) == miss(reached) + 2 && rng.below(64) == 0) {
            (board, plan) = (walk.board, solution.moves().to_vec());
        }
        if miss(length) < miss(closest) {
            closest = length;
        }
    }
    make_do((board, plan.len()), range, closest, reason)
}

/// Ends a search that cannot go on: with the board in hand, if its distance is in the range.
fn make_do(
    (board, reached): (Board, usize),
    range: &RangeInclusive<usize>,
    closest: usize,
    reason: StopReason,
) -> Result<(Board, usize), SolveError> {
    let distance = closest.clamp(*range.start(), *range.end());
    if range.contains(&reached) {
        Ok((board, reached))
    } else {
        Err(SolveError::NotFound { distance, closest, reason })
    }
}
