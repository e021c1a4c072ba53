//! A pruning automaton, as the kernels read it. `taquin_pdb::pruning` builds its transitions.

use taquin_pdb::internal::Buffer;
use taquin_pdb::pruning::PRUNED;
use taquin_state::{Move, Size};

/// A state: the moves that it allows, and where their successors are. The state 0 allows none.
///
/// A set of moves has a bit for each, with the last of `Move::ALL` lowest. So a search with a stack
/// tries the moves in the order that decides between duplicates.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub(crate) struct State(pub u32);

impl State {
    /// The set of moves takes these lowest bits.
    pub const MOVE_BITS: u32 = 4;
    const MAX_OFFSET: usize = (1 << (32 - Self::MOVE_BITS)) - 1;

    /// The bit of a move, and the move of a bit.
    pub const FLIP: u32 = 3;
}

/// An automaton that refuses duplicate move strings.
///
/// A state allows only legal moves from the cell where the moves that lead to it leave the blank.
/// The kernel's memory safety rests on that, so it is checked whatever the transitions' source.
pub struct Automaton {
    size: Size,
    /// Each state's successors in a run, in the order of their bits.
    successors: Buffer,
    starts: Vec<State>,
}

impl Automaton {
    /// `None` if the payload is not an automaton for this size. States come after one that leads to them.
    pub fn from_bytes(size: Size, payload: &[u8]) -> Option<Self> {
        let (rows, []) = payload.as_chunks::<16>() else { return None };
        let transitions = rows.iter().map(|row| -> [u32; 4] {
            std::array::from_fn(|step| u32::from_le_bytes(row.as_chunks().0[step]))
        });
        let mut states = Vec::with_capacity(transitions.len());
        let mut offset = 0;
        for row in transitions.clone() {
            let moves = row.iter().fold(0, |moves, &next| moves << 1 | u32::from(next != PRUNED));
            states.push(State((offset as u32) << State::MOVE_BITS | moves));
            offset =
                Some(offset + moves.count_ones() as usize).filter(|&offset| offset <= State::MAX_OFFSET)?;
        }
        let mut blanks: Vec<_> = size.iter().map(Some).collect();
        let starts = states.get(..blanks.len())?.to_vec();
        blanks.resize(transitions.len(), None);
        let mut successors = Buffer::for_look_ups(size_of::<State>() * offset).ok()?;
        let mut places = successors.as_chunks_mut().0.iter_mut();
        for (state, row) in transitions.enumerate() {
            let blank = blanks[state]?;
            for (step, next) in Move::ALL.into_iter().zip(row).rev().filter(|&(_, next)| next != PRUNED) {
                let cell = size.neighbour(blank, step)?;
                if *blanks.get_mut(next as usize)?.get_or_insert(cell) != cell {
                    return None;
                }
                *places.next()? = states[next as usize].0.to_ne_bytes();
            }
        }
        Some(Automaton { size, successors, starts })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The state before a string's first move.
    pub(crate) fn start(&self, blank: usize) -> State {
        self.starts[blank]
    }

    /// `None` if the move is illegal or pruned.
    pub(crate) fn after(&self, state: State, step: Move) -> Option<State> {
        let bit = 1 << (step as u32 ^ State::FLIP);
        let place = (state.0 >> State::MOVE_BITS) + (state.0 & (bit - 1)).count_ones();
        (state.0 & bit != 0).then(|| State(u32::from_ne_bytes(self.successors()[place as usize])))
    }

    pub(crate) fn successors(&self) -> &[[u8; 4]] {
        self.successors.as_chunks().0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use taquin_pdb::internal::{Pauses, Reader, Unmonitored, complete, read_payload};
    use taquin_state::Cell;
    use taquin_state::{Packed, State as _};

    use super::*;

    fn build(size: Size, length: usize) -> Vec<u8> {
        taquin_pdb::internal::complete(taquin_pdb::pruning::build(size, length, &Unmonitored))
            .unwrap()
            .to_vec()
    }

    /// The boards at each depth, and the strings that it took to reach them.
    fn explore(size: Size, length: usize, start: usize, depth: usize) -> (Vec<usize>, usize) {
        let automaton = Automaton::from_bytes(size, &build(size, length)).unwrap();
        let solved = Packed::<u128>::pack(0..size.cells() as u16);
        let mut seen: HashSet<Packed<u128>> = [solved].into_iter().collect();
        let mut level = vec![(solved, Cell::new(start as u16), automaton.start(start))];
        let mut counts = Vec::new();
        for _ in 0..depth {
            let mut children = Vec::new();
            for (board, blank, state) in level {
                for step in Move::ALL {
                    let Some(next) = automaton.after(state, step) else { continue };
                    let (mut board, cell) = (board, size.neighbour(blank, step).unwrap());
                    board.swap(blank.index(), cell.index());
                    children.push((board, cell, next));
                }
            }
            level = children;
            counts.push(level.iter().filter(|(board, ..)| seen.insert(*board)).count());
        }
        (counts, level.len())
    }

    #[test]
    fn no_board_is_lost_or_reached_late() {
        for (rows, cols, length, depth) in
            [(2, 2, 8, 9), (3, 2, 12, 22), (3, 3, 10, 18), (4, 4, 13, 15), (5, 5, 9, 12)]
        {
            let size = Size::new(rows, cols).unwrap();
            for start in [0, cols + 1] {
                let (pruned, plain) = (explore(size, length, start, depth), explore(size, 2, start, depth));
                assert_eq!(pruned.0, plain.0, "{size} from {start}");
                assert!(pruned.1 < plain.1, "{size} from {start}");
            }
        }
    }

    #[test]
    fn within_its_length_each_board_is_reached_once() {
        // The published number of 15-puzzles at 1 to 12 moves from the goal (Korf and Schultze, 2005).
        let (counts, strings) = explore(Size::square(4).unwrap(), 12, 0, 12);
        assert_eq!(counts, [2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808]);
        assert_eq!(strings, 7808);
    }

    #[test]
    fn an_automaton_of_format_version_1_opens_and_means_the_same() {
        let (size, file) = (Size::new(3, 2).unwrap(), include_bytes!("../fixtures/3x2-pruning-8.taquin"));
        let file = Reader::from_bytes(file[..].into()).unwrap();
        let stored = &complete(read_payload(&file, Pauses::NEVER)).unwrap()[..];
        assert!(Automaton::from_bytes(size, stored).is_some());
        assert_eq!(stored, build(size, 8));
    }

    #[test]
    fn transitions_that_leave_the_board_or_lose_the_blank_are_refused() {
        let size = Size::square(3).unwrap();
        let sound = build(size, 6);
        for (step, next) in [(Move::Up, 1u32), (Move::Right, 3), (Move::Right, 1 << 20)] {
            let mut forged = sound.clone();
            forged[4 * step as usize..][..4].copy_from_slice(&next.to_le_bytes());
            assert!(Automaton::from_bytes(size, &forged).is_none());
        }
        assert!(Automaton::from_bytes(size, &sound[..4 * 16]).is_none());
    }
}
