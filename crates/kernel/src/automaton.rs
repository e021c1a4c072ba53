//! A pruning automaton, as the kernels read it. `taquin_pdb::pruning` builds its transitions.

use taquin_pdb::pruning::PRUNED;
use taquin_state::{Move, Size};

/// A move out of a state, with the place and number of the edges that follow it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub(crate) struct Edge(u32);

impl Edge {
    const STEP_BITS: u32 = 7;
    const COUNT_BITS: u32 = 3;
    const MAX_OFFSET: usize = (1 << (32 - Self::STEP_BITS - Self::COUNT_BITS)) - 1;
    pub const STEPS: usize = 1 << Self::STEP_BITS;
    pub const COUNT_MASK: u32 = ((1 << Self::COUNT_BITS) - 1) << Self::STEP_BITS;

    #[cfg(target_arch = "x86_64")]
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Four times the blank's cell before the move, plus the move.
    #[inline(always)]
    pub fn step(self) -> usize {
        self.0 as usize % Self::STEPS
    }

    #[inline(always)]
    pub fn direction(self) -> Move {
        Move::ALL[self.0 as usize % 4]
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        ((self.0 & Self::COUNT_MASK) >> Self::STEP_BITS) as usize
    }

    #[inline(always)]
    pub fn offset(self) -> usize {
        (self.0 >> (Self::STEP_BITS + Self::COUNT_BITS)) as usize
    }
}

/// An automaton that refuses duplicate move strings.
///
/// Every edge is a legal move from the cell where the edges that lead to it leave the blank.
/// The kernel's memory safety rests on that, so it is checked whatever the transitions' source.
pub struct Automaton {
    size: Size,
    /// Each state's edges in a run, and four spare ones at the end. A run has its last move first, so
    /// that a search with a stack tries the moves in the order that decides between duplicates.
    edges: Vec<Edge>,
    starts: Vec<Edge>,
}

impl Automaton {
    /// `None` if the payload is not an automaton for this size. States come after one that leads to them.
    pub fn from_bytes(size: Size, payload: &[u8]) -> Option<Self> {
        let (rows, []) = payload.as_chunks::<16>() else { return None };
        if 4 * size.cells() > Edge::STEPS {
            return None;
        }
        let transitions = rows.iter().map(|row| -> [u32; 4] {
            std::array::from_fn(|step| u32::from_le_bytes(row.as_chunks().0[step]))
        });
        let mut entries = Vec::with_capacity(transitions.len());
        let mut offset = 0;
        for row in transitions.clone() {
            let count = row.iter().filter(|&&next| next != PRUNED).count();
            entries.push(((offset << Edge::COUNT_BITS | count) << Edge::STEP_BITS) as u32);
            offset = Some(offset + count).filter(|&offset| offset <= Edge::MAX_OFFSET)?;
        }
        let mut blanks: Vec<_> = size.iter().map(Some).collect();
        let starts = entries.get(..blanks.len())?.iter().copied().map(Edge).collect();
        blanks.resize(transitions.len(), None);
        let mut edges = Vec::with_capacity(offset + 4);
        for (state, row) in transitions.enumerate() {
            let blank = blanks[state]?;
            for (step, next) in Move::ALL.into_iter().zip(row).rev().filter(|&(_, next)| next != PRUNED) {
                let cell = size.neighbour(blank, step)?;
                if *blanks.get_mut(next as usize)?.get_or_insert(cell) != cell {
                    return None;
                }
                edges.push(Edge(entries[next as usize] | (4 * blank.index() + step as usize) as u32));
            }
        }
        edges.extend([Edge::default(); 4]);
        Some(Automaton { size, edges, starts })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// What stands in for the edge before a string's first move.
    pub(crate) fn start(&self, blank: usize) -> Edge {
        self.starts[blank]
    }

    /// The moves that may follow an edge.
    pub(crate) fn after(&self, edge: Edge) -> &[Edge] {
        &self.edges[edge.offset()..][..edge.count()]
    }

    /// Four edges can be read from the offset of any of this automaton's edges.
    pub(crate) fn edges(&self) -> &[Edge] {
        &self.edges
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use taquin_pdb::internal::{Reader, Unmonitored, read_payload};
    use taquin_state::Cell;
    use taquin_state::internal::{Packed25, State};

    use super::*;

    fn build(size: Size, length: usize) -> Vec<u8> {
        taquin_pdb::pruning::build(size, length, &Unmonitored).unwrap().to_vec()
    }

    /// The boards at each depth, and the strings that it took to reach them.
    fn explore(size: Size, length: usize, start: usize, depth: usize) -> (Vec<usize>, usize) {
        let automaton = Automaton::from_bytes(size, &build(size, length)).unwrap();
        let solved = Packed25::pack(0..size.cells() as u16);
        let mut seen: HashSet<Packed25> = [solved].into_iter().collect();
        let (mut level, mut counts) = (vec![(solved, automaton.start(start))], Vec::new());
        for _ in 0..depth {
            let children = level
                .iter()
                .flat_map(|&(board, edge)| automaton.after(edge).iter().map(move |&edge| (board, edge)));
            level = children.collect();
            for (board, edge) in &mut level {
                let blank = Cell::new(edge.step() as u16 / 4);
                board.swap(blank.index(), size.neighbour(blank, edge.direction()).unwrap().index());
            }
            counts.push(level.iter().filter(|(board, _)| seen.insert(*board)).count());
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
        let stored = &read_payload(&Reader::from_bytes(std::sync::Arc::new(file)).unwrap()).unwrap()[..];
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
