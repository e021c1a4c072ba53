//! The boards that a search has reached, each stored once, in the order in which they came.
//!
//! A board keeps its depth and its last move instead of a pointer: undoing the move gives its parent,
//! which is stored at a smaller depth. The hash table holds only indices, and comes in shards that grow
//! one at a time, so growth costs neither a peak of memory nor a long pause.

use ahash::RandomState;
use hashbrown::HashTable;

use super::arena::Arena;
use super::run::Run;
use crate::error::StopReason;
use crate::runtime::Reservation;
use taquin_state::{Move, State};

/// Fixed keys: the keys hashed are boards that a search reached, which nobody can choose.
pub(super) const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);
const SHARDS: usize = 64;
const BATCH: usize = 128;

/// Uses bits that a table does not: it takes the highest seven and the lowest few.
#[inline]
fn shard(hash: u64) -> usize {
    (hash >> 48) as usize % SHARDS
}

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

pub(super) struct ClosedList<S> {
    pub states: Arena<S>,
    pub arrivals: Arena<Arrival>,
    shards: [HashTable<u32>; SHARDS],
    memory: Reservation,
}

impl<S: State> ClosedList<S> {
    /// A list whose board 0 is `start`.
    pub fn new(run: &mut Run, start: S) -> Result<Self, StopReason> {
        let mut closed = ClosedList {
            states: Arena::of_states(run.reservation(), run.geometry.cells()),
            arrivals: Arena::new(run.reservation()),
            shards: [const { HashTable::new() }; SHARDS],
            memory: run.reservation(),
        };
        closed.visit(run, &start, Arrival::START)?;
        Ok(closed)
    }

    #[inline]
    fn find(&self, hash: u64, state: &S) -> Option<u32> {
        self.shards[shard(hash)].find(hash, |&index| self.states[index] == *state).copied()
    }

    /// Stores a board unless it is known. Returns its index, and whether it is new.
    #[inline]
    pub fn visit(&mut self, run: &mut Run, state: &S, arrival: Arrival) -> Result<(u32, bool), StopReason> {
        let hash = HASHER.hash_one(state);
        if let Some(index) = self.find(hash, state) {
            return Ok((index, false));
        }
        if self.shards[shard(hash)].len() == self.shards[shard(hash)].capacity() {
            self.grow(shard(hash))?;
        }
        self.arrivals.push(arrival)?;
        let index = self.states.push(state.clone())?;
        self.shards[shard(hash)].insert_unique(hash, index, |&index| HASHER.hash_one(&self.states[index]));
        run.statistics.stored += 1;
        Ok((index, true))
    }

    #[cold]
    fn grow(&mut self, shard: usize) -> Result<(), StopReason> {
        let old = self.shards[shard].capacity();
        let capacity = (2 * old).max(14);
        // A table fills seven slots in eight, and a slot is an index and a control byte.
        let bytes = |capacity: usize| (capacity / 7 * 8 * (size_of::<u32>() + 1)) as u64;
        self.memory.grow(bytes(capacity))?;
        let (mut table, hash) = (HashTable::new(), |&index: &u32| HASHER.hash_one(&self.states[index]));
        table.try_reserve(capacity, hash).map_err(|_| StopReason::MemoryLimit)?;
        // Hashing a batch before inserting it lets the cache misses overlap.
        let (mut indices, mut batch) = (self.shards[shard].iter(), Vec::with_capacity(BATCH));
        while indices.len() > 0 {
            batch.extend(indices.by_ref().take(BATCH).map(|&index| (index, 0)));
            batch.iter_mut().for_each(|(index, hashed)| *hashed = hash(index));
            for (index, hashed) in batch.drain(..) {
                table.insert_unique(hashed, index, hash);
            }
        }
        self.shards[shard] = table;
        self.memory.shrink(bytes(old));
        Ok(())
    }

    /// The moves from the start to a stored board.
    pub fn path_to(&self, run: &Run, mut index: u32) -> Vec<Move> {
        let mut state = self.states[index].clone();
        let (mut blank, mut moves) = (run.geometry.blank(&state), Vec::new());
        while let Some(step) = self.arrivals[index].last() {
            moves.push(step);
            let before = run.geometry.after(blank, step.opposite());
            state.swap(std::mem::replace(&mut blank, before), before);
            index = self.find(HASHER.hash_one(&state), &state).expect("a board's parent is stored");
        }
        moves.reverse();
        moves
    }
}
