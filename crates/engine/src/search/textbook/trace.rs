//! What a traced search says about each board that it expands.

use std::ops::ControlFlow;
use std::sync::Arc;

use taquin_state::{Board, Move};

pub(crate) type ExpansionCallback = Arc<dyn Fn(&Expansion) -> ControlFlow<()> + Send + Sync>;

/// A board that a textbook search is about to expand, from [`Options::on_expansion`](crate::Options::on_expansion).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion {
    pub(super) number: u64,
    pub(super) board: Board,
    pub(super) node: Traced,
}

/// What each search knows about its node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Traced {
    /// In the canonical frame, until they are part of an [`Expansion`].
    pub moves: Vec<Move>,
    pub g: usize,
    pub h: usize,
    pub f: usize,
    pub frontier: usize,
    pub bound: Option<usize>,
}

impl Traced {
    /// For a search without a heuristic.
    pub fn uninformed(moves: Vec<Move>, frontier: usize) -> Self {
        Traced { g: moves.len(), h: 0, f: moves.len(), moves, frontier, bound: None }
    }
}

impl Expansion {
    /// Its place among the search's expansions, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The shortest way to it from the start that the search knows.
    pub fn moves(&self) -> &[Move] {
        &self.node.moves
    }

    /// The depth at which it was generated.
    pub fn g(&self) -> usize {
        self.node.g
    }

    /// The heuristic's value; 0 in breadth-first search.
    pub fn h(&self) -> usize {
        self.node.h
    }

    /// What the search orders or cuts by: `g + h`, with any weight on `h` and rounded down, or `h` alone in
    /// greedy search and hill climbing.
    pub fn f(&self) -> usize {
        self.node.f
    }

    /// The other boards that wait in the open list. In IDA*, the moves still to be tried along the path.
    pub fn frontier(&self) -> usize {
        self.node.frontier
    }

    /// In IDA*, the iteration's bound.
    pub fn bound(&self) -> Option<usize> {
        self.node.bound
    }
}
