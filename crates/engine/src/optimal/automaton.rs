//! The automaton that prunes duplicate move strings (Taylor and Korf, 1993).
//!
//! It refuses a string only if the string holds a stretch that has a twin: a shorter one, or an
//! equally long one that is earlier in the order U, L, R, D, with the same effect from the same cell.
//! The first of a board's shortest solutions holds no such stretch, so every automaton accepts it.

use crate::{Move, Size};

/// A state's successor for each move, or `PRUNED`. State `c` starts a string with the blank in cell `c`.
pub(super) type Transitions = Vec<[u32; 4]>;
pub(super) const PRUNED: u32 = u32::MAX;

/// A move out of a state, with the place and number of the edges that follow it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub(super) struct Edge(u32);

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

/// Every edge is a legal move from the cell where the edges that lead to it leave the blank.
/// The kernel's memory safety rests on that, so it is checked whatever the transitions' source.
pub(super) struct Automaton {
    /// Each state's edges in a run, and four spare ones at the end. A run has its last move first, so
    /// that a search with a stack tries the moves in the order that decides between twins.
    edges: Vec<Edge>,
    starts: Vec<Edge>,
}

impl Automaton {
    /// `None` if the transitions are not an automaton for this size. States come after one that leads to them.
    pub fn new(size: Size, transitions: &[[u32; 4]]) -> Option<Self> {
        let mut entries = Vec::with_capacity(transitions.len());
        let mut offset = 0;
        for row in transitions {
            let count = row.iter().filter(|&&next| next != PRUNED).count();
            entries.push(((offset << Edge::COUNT_BITS | count) << Edge::STEP_BITS) as u32);
            offset = Some(offset + count).filter(|&offset| offset <= Edge::MAX_OFFSET)?;
        }
        let mut blanks: Vec<_> = size.iter().map(Some).collect();
        let starts = entries.get(..blanks.len())?.iter().copied().map(Edge).collect();
        blanks.resize(transitions.len(), None);
        let mut edges = Vec::with_capacity(offset + 4);
        for (state, row) in transitions.iter().enumerate() {
            let blank = blanks[state]?;
            for (step, &next) in Move::ALL.into_iter().zip(row).rev().filter(|&(_, &next)| next != PRUNED) {
                let cell = size.neighbour(blank, step)?;
                (*blanks.get_mut(next as usize)?.get_or_insert(cell) == cell).then_some(())?;
                edges.push(Edge(entries[next as usize] | (4 * blank.index() + step as usize) as u32));
            }
        }
        edges.extend([Edge::default(); 4]);
        Some(Automaton { edges, starts })
    }

    pub fn from_bytes(size: Size, bytes: &[u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks::<16>() else { return None };
        let row =
            |bytes: &[u8; 16]| std::array::from_fn(|step| u32::from_le_bytes(bytes.as_chunks().0[step]));
        Self::new(size, &rows.iter().map(row).collect::<Transitions>())
    }

    pub fn to_bytes(transitions: &[[u32; 4]]) -> Vec<u8> {
        transitions.iter().flatten().flat_map(|next| next.to_le_bytes()).collect()
    }

    /// What stands in for the edge before a string's first move.
    pub fn start(&self, blank: usize) -> Edge {
        self.starts[blank]
    }

    /// The moves that may follow an edge.
    pub fn after(&self, edge: Edge) -> &[Edge] {
        &self.edges[edge.offset()..][..edge.count()]
    }

    /// Four edges can be read from the offset of any of this automaton's edges.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }
}
