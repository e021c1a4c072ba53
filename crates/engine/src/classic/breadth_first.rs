//! Breadth-first search, with and without a history.
//!
//! Boards are stored in order of depth, so the store is also the queue. Each is tested as it is generated:
//! while depth `d` is being expanded, no solution is shorter than `d + 1`.

use taquin_state::internal::State;

use super::history::History;
use super::memory::Arena;
use super::run::{Outcome, Run};
use crate::{Move, StopReason};

/// Stores each board once.
pub(super) fn graph<S: State>(run: &mut Run, start: S) -> Outcome {
    let (grid, goal) = (run.grid, run.grid.goal::<S>());
    run.prove(1);
    let mut history = History::new(run, start)?;
    let mut index = 0;
    while index < history.states.len() {
        let (mut state, arrival) = (history.states[index].clone(), history.arrivals[index]);
        run.prove(arrival.depth() + 1);
        run.expand()?;
        let blank = grid.blank(&state);
        for step in grid.moves(blank, arrival.last()) {
            let target = grid.after(blank, step);
            state.swap(blank, target);
            run.statistics.generated += 1;
            if state == goal {
                return Ok([history.path_to(run, index), vec![step]].concat());
            }
            history.visit(run, &state, arrival.then(step))?;
            state.swap(blank, target);
        }
        index += 1;
    }
    Err(StopReason::DeadEnd)
}

/// Stores a board once for each path to it, and avoids only the move that undoes the last.
pub(super) fn tree<S: State>(run: &mut Run, start: S) -> Outcome {
    let (grid, goal) = (run.grid, run.grid.goal::<S>());
    run.prove(1);
    let mut states = Arena::of_states(run.job.solver);
    let mut parents: Arena<Option<(u32, Move)>> = Arena::new(run.job.solver);
    states.push(start)?;
    parents.push(None)?;
    run.statistics.stored = 1;
    let (mut level, mut length) = (0..1, 1);
    loop {
        run.prove(length);
        for index in level.clone() {
            run.expand()?;
            let blank = grid.blank(&states[index]);
            for step in grid.moves(blank, parents[index].map(|(_, last)| last)) {
                let mut child = states[index].clone();
                child.swap(blank, grid.after(blank, step));
                run.statistics.generated += 1;
                if child == goal {
                    let ancestry = std::iter::successors(Some((index, step)), |&(index, _)| parents[index]);
                    let mut moves: Vec<Move> = ancestry.map(|(_, step)| step).collect();
                    moves.reverse();
                    return Ok(moves);
                }
                states.push(child)?;
                parents.push(Some((index, step)))?;
                run.statistics.stored += 1;
            }
        }
        (level, length) = (level.end..states.len(), length + 1);
    }
}
