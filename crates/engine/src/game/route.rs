//! What a search found, kept true in constant time for each move that the player makes.
//!
//! A route stays a way to the goal, because a move that leaves it can be taken back. A bound stays
//! proven, because a move changes the distance to the goal by one.

use std::sync::Arc;

use taquin_state::Move;

/// Moves from some earlier board to the current one, without those that cancel.
#[derive(Clone, Debug, Default)]
struct Trail(Vec<Move>);

impl Trail {
    fn follow(&mut self, step: Move) {
        if self.0.pop_if(|last| *last == step.opposite()).is_none() {
            self.0.push(step);
        }
    }

    fn len(&self) -> usize {
        self.0.len()
    }
}

/// A way to the goal: back along the detour, then the rest of a solution.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    solution: Arc<[Move]>,
    /// How much of the solution the player had followed where the detour began.
    done: usize,
    detour: Trail,
    /// How much of the detour a search has failed to improve on.
    confirmed: usize,
}

impl Route {
    pub fn new(solution: Arc<[Move]>) -> Self {
        Route { solution, ..Route::default() }
    }

    pub fn follow(&mut self, step: Move) {
        let on_course = self.detour.len() == 0;
        if on_course && self.solution.get(self.done) == Some(&step) {
            self.done += 1;
        } else if on_course && self.solution[..self.done].last() == Some(&step.opposite()) {
            self.done -= 1;
        } else {
            self.detour.follow(step);
            self.confirmed = self.confirmed.min(self.detour.len());
        }
    }

    pub fn len(&self) -> usize {
        self.detour.len() + self.solution.len() - self.done
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let back = self.detour.0.iter().rev().map(|step| step.opposite());
        back.chain(self.solution[self.done..].iter().copied())
    }

    /// Whether the player is off the route that the last search left.
    pub fn is_left(&self) -> bool {
        self.detour.len() > self.confirmed
    }

    /// Notes that a search of the current board found nothing shorter.
    pub fn confirm(&mut self) {
        self.confirmed = self.detour.len();
    }
}

/// A lower bound that was proven for an earlier board.
#[derive(Clone, Debug)]
pub(super) struct Bound {
    proven: usize,
    since: Trail,
}

impl Bound {
    pub fn new(proven: usize) -> Self {
        Bound { proven, since: Trail::default() }
    }

    pub fn follow(&mut self, step: Move) {
        self.since.follow(step);
    }

    /// Whether all the moves since have been taken back.
    pub fn is_current(&self) -> bool {
        self.since.len() == 0
    }

    pub fn value(&self) -> usize {
        self.proven.saturating_sub(self.since.len())
    }
}
