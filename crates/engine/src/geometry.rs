//! The board as the searches see it: in the goal's canonical frame, where each tile is labelled with
//! its home cell, so the goal is `0, 1, 2, ...` and the blank's label is `home`. Where many boards meet the goal,
//! the labels are colours.

use std::sync::Arc;

use taquin_pdb::internal::Frame;
use taquin_state::{Move, Size, State};

use crate::colouring::Colouring;

/// Evaluates an expression with some labels packed into the smallest state that holds it.
macro_rules! with_state {
    ($labels:expr, |$state:ident| $body:expr) => {{
        #[allow(unused_imports, reason = "the caller may have `State` in scope")]
        use taquin_state::{Packed, State, Unpacked};
        let labels = $labels;
        if labels.len() <= Packed::<u64>::CAPACITY && !cfg!(feature = "compact") {
            let $state = Packed::<u64>::pack(labels);
            $body
        } else if labels.len() <= Packed::<u128>::CAPACITY {
            let $state = Packed::<u128>::pack(labels);
            $body
        } else {
            let $state = Unpacked::pack(labels);
            $body
        }
    }};
}
pub(crate) use with_state;

pub(crate) struct Geometry {
    pub size: Size,
    pub home: usize,
    pub colouring: Option<Arc<Colouring>>,
    /// The row and column of each cell.
    places: Vec<[u8; 2]>,
    /// For each cell, bit `step` is set if that move stays on the board.
    exits: Vec<u8>,
    strides: [isize; 4],
}

/// A set of moves, taken in the order of [`Move::ALL`].
#[derive(Clone, Copy)]
pub(crate) struct MoveSet(u8);

impl MoveSet {
    pub const NONE: MoveSet = MoveSet(0);

    /// The set without its other moves.
    #[inline]
    pub fn only(self, step: Move) -> MoveSet {
        MoveSet(self.0 & 1 << step as u8)
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let step = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(step)
    }
}

impl Geometry {
    pub fn new(frame: &Frame, colouring: Option<Arc<Colouring>>) -> Self {
        let size = frame.size();
        let places = size.iter().map(|cell| size.row_col(cell)).map(|(row, col)| [row as u8, col as u8]);
        let exits = size.iter().map(|cell| {
            Move::ALL.iter().map(|&step| u8::from(size.neighbour(cell, step).is_some()) << step as u8).sum()
        });
        let strides = Move::ALL.map(|step| step.offset().0 * size.cols() as isize + step.offset().1);
        Geometry {
            size,
            home: frame.home().index(),
            colouring,
            places: places.collect(),
            exits: exits.collect(),
            strides,
        }
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.places.len()
    }

    /// The row (axis 0) or column (axis 1) of a cell.
    #[inline]
    pub fn line(&self, axis: usize, cell: usize) -> usize {
        self.places[cell][axis].into()
    }

    /// The axis along which two neighbouring cells differ.
    #[inline]
    pub fn axis(&self, a: usize, b: usize) -> usize {
        usize::from(a.abs_diff(b) == 1)
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        let (a, b) = (self.places[a], self.places[b]);
        u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1]))
    }

    /// The blank's legal moves, but for the one that undoes `last`.
    #[inline]
    pub fn moves(&self, blank: usize, last: Option<Move>) -> MoveSet {
        MoveSet(self.exits[blank] & !last.map_or(0, |step| 1 << step.opposite() as u8))
    }

    /// Where a legal move takes the blank.
    #[inline]
    pub fn after(&self, blank: usize, step: Move) -> usize {
        blank.wrapping_add_signed(self.strides[step as usize])
    }

    /// For [`is_goal`](Self::is_goal).
    pub fn goal_state<S: State>(&self) -> S {
        S::pack((0..self.cells()).map(|cell| cell as u16))
    }

    #[inline]
    pub fn is_goal<S: State>(&self, state: &S, goal_state: &S) -> bool {
        self.colouring.as_ref().map_or_else(|| state == goal_state, |colouring| colouring.is_met(state))
    }

    #[inline]
    pub fn blank(&self, state: &impl State) -> usize {
        (0..self.cells()).position(|cell| usize::from(state.get(cell)) == self.home).unwrap_or(self.home)
    }

    /// The cell and the home of every tile, without the blank.
    #[inline]
    pub fn tiles(&self, state: &impl State) -> impl Iterator<Item = (usize, usize)> {
        (0..self.cells()).map(|cell| (cell, state.get(cell).into())).filter(|&(_, home)| home != self.home)
    }
}
