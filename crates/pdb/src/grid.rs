//! Sets of cells as the bits of a `u64`.

use taquin_state::Size;

/// The cells of a set, lowest first.
pub(crate) fn cells_of(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// How many cells of a set come before `cell`.
#[inline]
pub(crate) fn count_before(set: u64, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// The geometry of a board of at most 64 cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    cols: usize,
    all: u64,
    first_column: u64,
    black: u64,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let set = |member: fn(usize, usize) -> bool| {
            let cells = (0..size.cells()).filter(|cell| member(cell / size.cols(), cell % size.cols()));
            cells.map(|cell| 1 << cell).sum()
        };
        Grid {
            cols: size.cols(),
            all: set(|_, _| true),
            first_column: set(|_, col| col == 0),
            black: set(|row, col| (row + col) % 2 == 1),
        }
    }

    /// The cells next to a cell of `set`.
    #[inline]
    pub fn around(&self, set: u64) -> u64 {
        let sideways = (set << 1) & !self.first_column | (set & !self.first_column) >> 1;
        (sideways | set << self.cols | set >> self.cols) & self.all
    }

    /// The free cells that the blank can reach from `cell` without moving an occupied one.
    #[inline]
    pub fn region(&self, occupied: u64, cell: usize) -> u64 {
        let mut region = 1 << cell;
        loop {
            let grown = region | self.around(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The free regions, in the order of their lowest cells.
    #[inline]
    pub fn regions(&self, occupied: u64) -> impl Iterator<Item = u64> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, cells_of(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// Each `(from, to)` by which an occupied cell's tile can slide into `region`.
    pub fn slides(&self, occupied: u64, region: u64) -> impl Iterator<Item = (usize, usize)> + Clone {
        cells_of(occupied & self.around(region))
            .flat_map(move |from| cells_of(self.around(1 << from) & region).map(move |to| (from, to)))
    }

    /// Flips with every slide, so it gives the lowest bit of a distance.
    #[inline]
    pub fn parity(&self, occupied: u64) -> usize {
        (occupied & self.black).count_ones() as usize % 2
    }
}
