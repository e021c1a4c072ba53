//! A node of the kernel's search.
//!
//! Its *slack* in a view is half of what the bound leaves after its depth and that view's sum.
//! A move keeps it or lowers it by one, and a node is cut once any slack is below the margin.

use taquin_state::Move;

use crate::automaton::Edge;
use crate::position::Position;

/// A node remembers this many moves from the kernel's root.
pub const REMEMBERED: usize = 32;
/// The slack of a view that is dropped. Its parts go stale, and are never read again.
pub(crate) const DROPPED: i8 = i8::MAX;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Node<const CELLS: usize, const PARTS: usize, const VIEWS: usize> {
    pub slack: [i8; VIEWS],
    pub depth: u16,
    pub edge: Edge,
    pub path: u64,
    pub labels: [u8; CELLS],
    pub parts: [u64; PARTS],
}

/// A node as the rest of the search sees it.
#[derive(Clone, Copy)]
pub struct Trace {
    /// The first [`REMEMBERED`] moves, two bits each from the lowest.
    pub path: u64,
    /// The number of moves from the root.
    pub depth: usize,
    /// The least of its views'.
    pub slack: i8,
}

impl Trace {
    /// As many of its first moves as it remembers.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        (0..self.depth.min(REMEMBERED)).map(move |place| Move::ALL[(self.path >> (2 * place)) as usize % 4])
    }
}

impl<const CELLS: usize, const PARTS: usize, const VIEWS: usize> Node<CELLS, PARTS, VIEWS> {
    /// The position's estimate is at most `remaining`.
    pub fn root(position: &Position, remaining: usize) -> Self {
        // No search with so much slack that the cap matters could ever end.
        let slack = |&total: &u16| ((remaining - usize::from(total)) / 2).min(DROPPED as usize - 2) as i8;
        Node {
            parts: std::array::from_fn(|part| position.parts()[part]),
            path: 0,
            edge: position.edge(),
            depth: 0,
            slack: std::array::from_fn(|view| position.totals().get(view).map_or(DROPPED, slack)),
            labels: std::array::from_fn(|cell| position.labels()[cell]),
        }
    }

    /// A view that is dropped may have lost one more unit of slack since.
    #[cfg(target_arch = "x86_64")]
    pub fn is_in_use(&self, view: usize) -> bool {
        self.slack[view] < DROPPED - 1
    }

    pub fn trace(&self) -> Trace {
        Trace { path: self.path, depth: self.depth.into(), slack: self.slack.into_iter().min().unwrap_or(0) }
    }
}
