//! What a table holds, and where.
//!
//! An abstract board says where the blank is, and which cells hold each colour of tile; the other tiles are
//! invisible. Every board that meets the real goal becomes an abstract goal, so no distance overestimates.
//!
//! An entry's index is its placement's rank times the field width, plus the blank's cell. It holds 1 plus its
//! distance modulo 3, or 0 if it has none. A move changes a distance by at most one, so the parent's distance and
//! the child's entry give the child's. Each 64 entries take two little-endian words: their low bits, then their
//! high bits. This layout is version 1, and frozen.

use taquin_state::{Cell, Metric, Move, Size};

use super::ranking::binomial;
use crate::additive::masks::cells_of;

/// A larger board's tables would be weak, and their names too long.
pub const MAX_CELLS: usize = 49;
pub const MAX_COLOURS: usize = 8;

/// The cells of each colour, as bits.
pub type Placement = [u64; MAX_COLOURS];

/// Tiles that are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    /// The cells that must hold one.
    pub homes: u64,
    /// At least as many as it has homes. The others end in free cells.
    pub tiles: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Abstraction {
    pub size: Size,
    pub metric: Metric,
    pub colours: Vec<Colour>,
    /// The cells in which the goal allows anything.
    pub free: u64,
    /// The cell that the goal gives the blank, if any.
    pub blank: Option<Cell>,
}

impl Abstraction {
    /// The table's name in the store, which says all that its contents depend on.
    pub fn name(&self) -> String {
        let letter = |cell: Cell| {
            let colour = self.colours.iter().position(|colour| colour.homes >> cell.index() & 1 == 1);
            match colour {
                Some(colour) => char::from(b'a' + colour as u8),
                None if self.blank == Some(cell) => '0',
                None if self.free >> cell.index() & 1 == 1 => '_',
                None => 'x',
            }
        };
        let cells: String = self.size.iter().map(letter).collect();
        let counts: Vec<String> = self.colours.iter().map(|colour| colour.tiles.to_string()).collect();
        let metric = if self.metric == Metric::Multi { "multi" } else { "single" };
        format!("set-v1-{}-{metric}-{cells}-{}", self.size, counts.join("_"))
    }

    /// The ways to place each colour on the cells that those before it leave.
    pub(super) fn radices(&self) -> impl Iterator<Item = u64> {
        self.colours.iter().scan(self.size.cells(), |left, colour| {
            *left -= colour.tiles;
            Some(binomial(*left + colour.tiles, colour.tiles))
        })
    }

    pub fn placements(&self) -> u64 {
        self.radices().fold(1, u64::saturating_mul)
    }

    /// The entries of one placement: a power of two, so that they lie in one word.
    pub(super) fn field_width(&self) -> usize {
        self.size.cells().next_power_of_two()
    }

    /// The words of one bit for each entry.
    pub(super) fn words(&self) -> u64 {
        self.placements().saturating_mul(self.field_width() as u64).div_ceil(64)
    }

    pub fn bytes(&self) -> u64 {
        self.words() * 16
    }

    /// The builder also holds two frontiers, of one bit an entry.
    pub fn build_bytes(&self) -> u64 {
        2 * self.bytes()
    }

    /// The cells in which the blank may end, once the tiles have their places.
    pub(super) fn blank_goals(&self, placement: &Placement) -> u64 {
        match self.blank {
            Some(cell) => 1 << cell.index(),
            None => placement.iter().fold(self.free, |free, cells| free & !cells),
        }
    }

    pub(super) fn is_goal(&self, placement: &Placement, blank: usize) -> bool {
        let is_home = |(colour, cells): (&Colour, &u64)| cells & !self.free == colour.homes;
        self.colours.iter().zip(placement).all(is_home) && self.blank_goals(placement) >> blank & 1 == 1
    }

    /// Visits each placement that meets the goal.
    pub(super) fn each_goal(&self, visit: &mut impl FnMut(&Placement)) {
        let mut placement = Placement::default();
        placement.iter_mut().zip(&self.colours).for_each(|(cells, colour)| *cells = colour.homes);
        self.place_spares(placement, 0, self.free, visit);
    }

    /// Puts the tiles of `colour` that have no cell yet on `allowed` ones, and goes on with the next colour.
    fn place_spares(
        &self,
        placement: Placement,
        colour: usize,
        allowed: u64,
        visit: &mut impl FnMut(&Placement),
    ) {
        let Some(Colour { tiles, .. }) = self.colours.get(colour) else { return visit(&placement) };
        if placement[colour].count_ones() as usize == *tiles {
            let left = placement.iter().fold(self.free, |free, cells| free & !cells);
            return self.place_spares(placement, colour + 1, left, visit);
        }
        let missing = *tiles - placement[colour].count_ones() as usize;
        for cell in cells_of(allowed).take((allowed.count_ones() as usize + 1).saturating_sub(missing)) {
            let mut next = placement;
            next[colour] |= 1 << cell;
            self.place_spares(next, colour, allowed & u64::MAX << (cell + 1), visit);
        }
    }
}

/// The moves of an abstract board.
pub(super) struct Moves {
    /// For each cell and direction, the cells that the blank can reach in one move, the nearest first.
    lines: Vec<Vec<Vec<u8>>>,
}

impl Moves {
    pub fn new(Abstraction { size, metric, .. }: &Abstraction) -> Self {
        let reach = if *metric == Metric::Multi { usize::MAX } else { 1 };
        let line = |cell, step| -> Vec<u8> {
            let cells = std::iter::successors(size.neighbour(cell, step), |&cell| size.neighbour(cell, step));
            cells.take(reach).map(|cell| cell.index() as u8).collect()
        };
        let lines = |cell| {
            Move::ALL.into_iter().map(|step| line(cell, step)).filter(|line| !line.is_empty()).collect()
        };
        Moves { lines: size.iter().map(lines).collect() }
    }

    /// Visits the blank's cell after each move, with the placement if that changed. `taken` holds all its cells.
    #[inline]
    pub fn each(
        &self,
        placement: &Placement,
        taken: u64,
        blank: usize,
        mut visit: impl FnMut(Option<&Placement>, usize),
    ) {
        for line in &self.lines[blank] {
            let (mut moved, mut from) = (None, blank);
            for to in line.iter().copied().map(usize::from) {
                if taken >> to & 1 == 1 {
                    for cells in moved.get_or_insert(*placement) {
                        *cells ^= (*cells >> to & 1) * (1 << to | 1 << from);
                    }
                }
                visit(moved.as_ref(), to);
                from = to;
            }
        }
    }
}
