//! Breadth-first search, with and without a closed list.
//!
//! Boards are stored in order of depth, so the store is also the queue. Each is tested as it is generated:
//! while depth `d` is being expanded, no solution is shorter than `d + 1`.

use super::arena::Arena;
use super::closed_list::ClosedList;
use super::run::{Found, Run};
use super::trace::Traced;
use crate::error::StopReason;
use taquin_state::{Move, State};

/// Stores each board once.
pub(super) fn graph<S: State>(run: &mut Run, start: S) -> Found {
    let geometry = run.geometry;
    let goal: S = geometry.goal_state();
    run.prove(1);
    let mut closed = ClosedList::new(run, start)?;
    let mut index = 0;
    while index < closed.states.len() {
        let (mut state, arrival) = (closed.states[index].clone(), closed.arrivals[index]);
        run.prove(arrival.depth() + 1);
        let waiting = (closed.states.len() - index - 1) as usize;
        run.expand(|run| Traced::uninformed(closed.path_to(run, index), waiting))?;
        let blank = geometry.blank(&state);
        for step in geometry.moves(blank, arrival.last()) {
            let target = geometry.after(blank, step);
            state.swap(blank, target);
            run.statistics.generated += 1;
            if geometry.is_goal(&state, &goal) {
                return Ok([closed.path_to(run, index), vec![step]].concat());
            }
            closed.visit(run, &state, arrival.then(step))?;
            state.swap(blank, target);
        }
        index += 1;
    }
    Err(StopReason::DeadEnd)
}

/// A board's parent, and the move from it.
type Parent = Option<(u32, Move)>;

/// Stores a board once for each path to it, and avoids only the move that undoes the last.
pub(super) fn tree<S: State>(run: &mut Run, start: S) -> Found {
    let geometry = run.geometry;
    let goal: S = geometry.goal_state();
    run.prove(1);
    let mut states = Arena::of_states(run.reservation(), geometry.cells());
    let mut parents: Arena<Parent> = Arena::new(run.reservation());
    states.push(start)?;
    parents.push(None)?;
    run.statistics.stored = 1;
    let (mut level, mut length) = (0..1, 1);
    loop {
        run.prove(length);
        for index in level.clone() {
            let waiting = (states.len() - index - 1) as usize;
            run.expand(|_| Traced::uninformed(path(&parents, parents[index]), waiting))?;
            let blank = geometry.blank(&states[index]);
            for step in geometry.moves(blank, parents[index].map(|(_, last)| last)) {
                let mut child = states[index].clone();
                child.swap(blank, geometry.after(blank, step));
                run.statistics.generated += 1;
                if geometry.is_goal(&child, &goal) {
                    return Ok(path(&parents, Some((index, step))));
                }
                states.push(child)?;
                parents.push(Some((index, step)))?;
                run.statistics.stored += 1;
            }
        }
        (level, length) = (level.end..states.len(), length + 1);
    }
}

fn path(parents: &Arena<Parent>, last: Parent) -> Vec<Move> {
    let ancestry = std::iter::successors(last, |&(index, _)| parents[index]);
    let mut moves: Vec<Move> = ancestry.map(|(_, step)| step).collect();
    moves.reverse();
    moves
}
