//! The boards that a search has reached, each stored once, in the order in which they came.
//!
//! A board keeps its depth and its last move instead of a pointer: undoing the move gives its parent,
//! which is stored at a smaller depth. The hash table holds only indices, so it can be dropped and rebuilt
//! when it is full, and two tables never exist at once.

use hashbrown::HashTable;
use taquin_state::internal::State;

use super::HASHER;
use super::memory::{Arena, Lease};
use super::run::Run;
use crate::{Move, StopReason};

/// How a board was reached: its depth, above two bits for the last move.
#[derive(Clone, Copy)]
pub(super) struct Arrival(u32);

impl Arrival {
    const START: Arrival = Arrival(0);

    #[inline]
    pub fn depth(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline]
    pub fn last(self) -> Option<Move> {
        (self.depth() > 0).then(|| Move::ALL[self.0 as usize % 4])
    }

    #[inline]
    pub fn then(self, step: Move) -> Arrival {
        Arrival((self.0 & !3).saturating_add(4) & !3 | step as u32)
    }
}

pub(super) struct History<S> {
    pub states: Arena<S>,
    pub arrivals: Arena<Arrival>,
    indices: HashTable<u32>,
    lease: Lease,
}

impl<S: State> History<S> {
    /// A history whose board 0 is `start`.
    pub fn new(run: &mut Run, start: S) -> Result<Self, StopReason> {
        let solver = run.job.solver;
        let mut history = History {
            states: Arena::of_states(solver),
            arrivals: Arena::new(solver),
            indices: HashTable::new(),
            lease: Lease::new(solver),
        };
        history.insert(run, start, Arrival::START)?;
        Ok(history)
    }

    #[inline]
    pub fn find(&self, state: &S) -> Option<u32> {
        self.indices.find(HASHER.hash_one(state), |&index| self.states[index] == *state).copied()
    }

    /// Stores a board that is not here yet, and returns its index.
    #[inline]
    pub fn insert(&mut self, run: &mut Run, state: S, arrival: Arrival) -> Result<u32, StopReason> {
        if self.indices.len() == self.indices.capacity() {
            self.grow(run)?;
        }
        self.arrivals.push(arrival)?;
        let index = self.states.push(state)?;
        self.enter(index);
        run.statistics.stored += 1;
        Ok(index)
    }

    #[inline]
    fn enter(&mut self, index: u32) {
        let hash = |&index: &u32| HASHER.hash_one(&self.states[index]);
        self.indices.insert_unique(hash(&index), index, hash);
    }

    #[cold]
    fn grow(&mut self, run: &mut Run) -> Result<(), StopReason> {
        let capacity = (2 * self.indices.capacity()).max(7 << 5);
        // The table fills seven slots in eight, and a slot is an index and a control byte.
        self.lease.take((capacity - self.indices.capacity()) / 7 * 8 * (size_of::<u32>() + 1))?;
        self.indices = HashTable::new();
        self.indices.try_reserve(capacity, |_| 0).map_err(|_| StopReason::MemoryLimit)?;
        for index in 0..self.states.len() {
            run.check_at(index.into())?;
            self.enter(index);
        }
        Ok(())
    }

    /// The moves from the start to a stored board.
    pub fn path_to(&self, run: &Run, mut index: u32) -> Vec<Move> {
        let mut state = self.states[index].clone();
        let (mut blank, mut moves) = (run.grid.blank(&state), Vec::new());
        while let Some(step) = self.arrivals[index].last() {
            moves.push(step);
            let before = run.grid.after(blank, step.opposite());
            state.swap(std::mem::replace(&mut blank, before), before);
            index = self.find(&state).expect("a board's parent is stored");
        }
        moves.reverse();
        moves
    }
}
