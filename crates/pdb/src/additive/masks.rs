//! Sets of cells as the bits of a `u64`.

use taquin_state::Size;

/// The cells of a set, lowest first.
#[doc(hidden)]
#[inline]
pub fn cells_of(mut set: u64) -> impl Iterator<Item = usize> + Clone {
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

/// The cells that come after one of two different cells and before the other.
#[inline]
pub(crate) fn between(one: usize, other: usize) -> u64 {
    (1 << one.max(other)) - (2 << one.min(other))
}

/// The geometry of a board of at most 64 cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Masks {
    cols: usize,
    all: u64,
    first_column: u64,
    black: u64,
}

impl Masks {
    pub fn new(size: Size) -> Self {
        let set = |member: fn(usize, usize) -> bool| {
            let cells = (0..size.cells()).filter(|cell| member(cell / size.cols(), cell % size.cols()));
            cells.map(|cell| 1 << cell).sum()
        };
        Masks {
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

    /// For each direction, the occupied cells whose tiles can slide into `region`, and how far they go
    /// in reading order. Horizontal slides come first, since their entries lie nearest.
    #[inline]
    pub fn movers(&self, occupied: u64, region: u64) -> [(u64, isize); 4] {
        [
            (occupied & (region << 1) & !self.first_column, -1),
            (occupied & (region & !self.first_column) >> 1, 1),
            (occupied & region << self.cols, -(self.cols as isize)),
            (occupied & region >> self.cols, self.cols as isize),
        ]
    }

    /// Each `(from, to)` by which an occupied cell's tile can slide into `region`.
    pub fn slides(&self, occupied: u64, region: u64) -> impl Iterator<Item = (usize, usize)> {
        let movers = self.movers(occupied, region).into_iter();
        movers.flat_map(|(cells, stride)| {
            cells_of(cells).map(move |from| (from, from.wrapping_add_signed(stride)))
        })
    }

    /// Flips with every slide, so it gives the lowest bit of a distance.
    #[inline]
    pub fn parity(&self, occupied: u64) -> usize {
        (occupied & self.black).count_ones() as usize % 2
    }
}
