//! The boards that an iteration of IDA* has met, as far as they fit (Reinefeld and Marsland, 1994).
//!
//! Where tiles are alike, the blank has countless ways to the same board, and no automaton knows them.

use taquin_state::State;

use super::closed_list::HASHER;
use super::run::Run;
use crate::runtime::Reservation;

/// A larger table misses the cache more often than it spares a node.
const MOST_BYTES: u64 = 16 << 20;

/// A board takes the place of any other with its hash.
pub(super) struct Transpositions<S> {
    slots: Vec<Option<(S, u32)>>,
    /// 1 if a board is searched again at the same depth, which keeps every shortest solution.
    leeway: u32,
    _memory: Reservation,
}

impl<S: State> Transpositions<S> {
    /// For an iteration of about so many nodes. It is smaller if memory is short.
    pub fn new(run: &Run, nodes: u64, keeps_ties: bool) -> Self {
        let (mut memory, cells) = (run.reservation(), run.geometry.cells() as u64);
        let on_heap = if std::mem::needs_drop::<S>() { 2 * cells + 16 } else { 0 };
        let slot_bytes = size_of::<Option<(S, u32)>>() as u64 + on_heap;
        let mut slots = (nodes / 2).clamp(1, MOST_BYTES / slot_bytes).next_power_of_two();
        while slots > 1 && memory.grow(slots * slot_bytes).is_err() {
            slots /= 2;
        }
        Transpositions { slots: vec![None; slots as usize], leeway: keeps_ties.into(), _memory: memory }
    }

    /// Whether IDA* has to search below this board.
    #[inline]
    pub fn admits(&mut self, state: &S, depth: u32) -> bool {
        let index = HASHER.hash_one(state) as usize & (self.slots.len() - 1);
        match &mut self.slots[index] {
            Some((known, least)) if known == state && *least + self.leeway <= depth => false,
            slot => {
                *slot = Some((state.clone(), depth));
                true
            }
        }
    }
}
