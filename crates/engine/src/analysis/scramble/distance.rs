//! A board at an exact distance, where the boards are too many to list.
//!
//! A board is returned only with a proof: the solver's, or a walk of that length whose every move
//! raised the Manhattan distance, a lower bound.

use std::ops::RangeInclusive;

use taquin_state::{Board, Move};

use super::error::ScrambleError;
use super::rng::SeededRng;
use crate::error::{SolveError, StopReason};
use crate::runtime::Deadline;
use crate::search::{Context, Method};

// These constants shape the boards that a seed gives, so they must not change.
/// Any board of this many cells can be solved.
const SOLVABLE_CELLS: usize = 16;
/// A board of any size can be solved if it is this near the goal.
const SOLVABLE_DISTANCE: usize = 40;
/// The most extra pairs of moves in one walk.
const MAX_DETOUR: usize = 12;
/// After this many boards, any that is in the range will do.
const PATIENCE: usize = 32;

/// How many boards the solver measures before the search gives up.
const MAX_PROOFS: usize = 100_000;
/// How many moves an outward walk tries without getting farther than before.
const MAX_STALL: usize = 4_000_000;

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
) -> Result<(Board, usize), ScrambleError> {
    if let Some(limit) = farthest(&context.goal.board).filter(|&limit| distance > limit) {
        Err(ScrambleError::TooFar { distance, limit })
    } else if context.goal.board.size().cells() <= SOLVABLE_CELLS
        || distance <= SOLVABLE_DISTANCE
        || context.goal.colouring.is_some()
    {
        approach(context, exact, distance, range, rng)
    } else {
        walk_outwards(&context.goal.board, distance, range, rng, &context.runtime.deadline)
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
    range: &RangeInclusive<usize>,
    rng: &mut SeededRng,
) -> Result<(Board, usize), ScrambleError> {
    let (mut board, mut reached, mut closest, mut failures) = (context.goal.board.clone(), 0, 0, 0);
    let miss = |length: usize| length.abs_diff(distance);
    let mut reason = StopReason::DeadEnd;
    for proofs in 0..MAX_PROOFS {
        if reached == distance || (proofs >= PATIENCE && range.contains(&reached)) {
            return Ok((board, reached));
        }
        if let Err(stop) = context.runtime.deadline.check() {
            reason = stop;
            break;
        }
        // Every walk leaves the distance with the right parity. Detours lead out of local maxima.
        let steps = miss(reached) + 2 * rng.below(1 + failures.min(MAX_DETOUR));
        let candidate = walk(&board, steps, rng);
        let length = match exact.solve(context, &candidate) {
            Ok(solution) => solution.len(),
            Err(SolveError::Stopped(stopped)) => {
                reason = stopped.reason;
                break;
            }
            Err(error) => return Err(ScrambleError::Solve(error)),
        };
        failures = if miss(length) < miss(reached) { 0 } else { failures + 1 };
        if miss(length) <= miss(reached) || (miss(length) == miss(reached) + 2 && rng.below(64) == 0) {
            (board, reached) = (candidate, length);
        }
        if miss(length) < miss(closest) {
            closest = length;
        }
    }
    make_do((board, reached), range, closest, reason)
}

/// Ends a search that cannot go on: with the board in hand, if its distance is in the range.
fn make_do(
    (board, reached): (Board, usize),
    range: &RangeInclusive<usize>,
    closest: usize,
    reason: StopReason,
) -> Result<(Board, usize), ScrambleError> {
    let distance = closest.clamp(*range.start(), *range.end());
    if range.contains(&reached) {
        Ok((board, reached))
    } else {
        Err(ScrambleError::NotFound { distance, closest, reason })
    }
}

/// A random walk that never undoes its last move.
fn walk(start: &Board, steps: usize, rng: &mut SeededRng) -> Board {
    let (mut board, mut last) = (start.clone(), None);
    for _ in 0..steps {
        let mut choices = Move::ALL.to_vec();
        choices.retain(|&step| {
            Some(step.opposite()) != last && board.size().neighbour(board.blank(), step).is_some()
        });
        last = rng.pick(&choices);
        last.and_then(|step| board.slide(step));
    }
    board
}

/// A walk whose every move takes a tile farther from home. From a dead end it retreats, the farther
/// the longer it has been stuck.
fn walk_outwards(
    goal: &Board,
    distance: usize,
    range: &RangeInclusive<usize>,
    rng: &mut SeededRng,
    deadline: &Deadline,
) -> Result<(Board, usize), ScrambleError> {
    let (size, homes) = (goal.size(), goal.positions());
    let (mut board, mut path, mut choices) = (goal.clone(), Vec::<Move>::new(), Vec::new());
    let (mut closest, mut stalled, mut turns) = (0, 0, 0_u32);
    while path.len() < distance {
        turns = turns.wrapping_add(1);
        let verdict = match stalled {
            MAX_STALL.. => Err(StopReason::DeadEnd),
            _ if turns.is_multiple_of(4096) => deadline.check(),
            _ => Ok(()),
        };
        if let Err(reason) = verdict {
            return make_do((board, path.len()), range, closest, reason);
        }
        choices.clear();
        choices.extend(Move::ALL.into_iter().filter(|&step| {
            size.neighbour(board.blank(), step).is_some_and(|cell| {
                let home = homes[board.tiles()[cell.index()].index()];
                size.distance(board.blank(), home) > size.distance(cell, home)
            })
        }));
        if let Some(step) = rng.pick(&choices) {
            board.slide(step);
            path.push(step);
        } else {
            let reach = 2 + stalled.isqrt() / 4;
            let retreat = 1 + rng.below(reach).min(rng.below(reach));
            for step in path.drain(path.len().saturating_sub(retreat)..).rev() {
                board.slide(step.opposite());
            }
        }
        stalled = if path.len() > closest { 0 } else { stalled + 1 };
        closest = closest.max(path.len());
    }
    Ok((board, distance))
}
