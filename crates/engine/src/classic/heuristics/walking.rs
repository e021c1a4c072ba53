//! Walking distance (Takahashi).
//!
//! Forget the columns: keep only how many tiles of each home row stand in each row, and let any tile
//! of a neighbouring row trade places with the blank. The distance in that puzzle bounds the vertical
//! moves, its twin for the columns bounds the horizontal ones, and the two add up.
//!
//! The small puzzle is searched outwards from its goal until a table is full. A position beyond the
//! table is farther than the last complete level and no nearer than its Manhattan distance along the
//! axis, which has the same parity; so the estimate is admissible and consistent at every size.

use ahash::RandomState;
use hashbrown::HashMap;
use taquin_state::internal::State;

use super::{Estimate, Grid};

/// The most positions in a table: about 4 MB, and enough for all of a 4x4 board's 24,964.
const CAPACITY: usize = 114_000;

/// For each line and each home line, a bit field that counts the tiles.
type Counts = u128;

struct Table {
    lines: usize,
    bits: usize,
    distances: HashMap<Counts, u8, RandomState>,
    /// No position that is missing from the table is nearer than this.
    horizon: u32,
}

impl Table {
    /// The table for `lines` lines of `width` cells, if their counts fit a key.
    fn new(lines: usize, width: usize, home: usize) -> Option<Self> {
        let bits = width.ilog2() as usize + 1;
        if lines * lines * bits > Counts::BITS as usize {
            return None;
        }
        let mut table =
            Table { lines, bits, distances: HashMap::with_hasher(crate::classic::HASHER), horizon: 0 };
        let goal =
            (0..lines).map(|line| table.one(line, line) * (width - usize::from(line == home)) as Counts);
        let mut level = vec![(goal.sum(), home)];
        table.distances.insert(level[0].0, 0);
        while !level.is_empty() && table.horizon < u8::MAX.into() {
            table.horizon += 1;
            level = table.next_level(&level).unwrap_or_default();
        }
        Some(table)
    }

    /// Enters the positions at the horizon's distance; `None` if they do not all fit.
    fn next_level(&mut self, level: &[(Counts, usize)]) -> Option<Vec<(Counts, usize)>> {
        let (mut next, lines) = (Vec::new(), self.lines);
        for &(counts, blank) in level {
            for line in [blank.wrapping_sub(1), blank + 1].into_iter().filter(|&line| line < lines) {
                for home in 0..lines {
                    if counts & (self.one(line, home) * ((1 << self.bits) - 1)) == 0 {
                        continue;
                    }
                    if self.distances.len() == CAPACITY {
                        return None;
                    }
                    let child = counts - self.one(line, home) + self.one(blank, home);
                    if self.distances.try_insert(child, self.horizon as u8).is_ok() {
                        next.push((child, line));
                    }
                }
            }
        }
        Some(next)
    }

    #[inline]
    fn one(&self, line: usize, home: usize) -> Counts {
        1 << ((line * self.lines + home) * self.bits)
    }
}

/// The tables for the rows and for the columns.
pub(crate) struct WalkingTables([Option<Table>; 2]);

impl WalkingTables {
    pub fn new(grid: &Grid) -> Self {
        let sides = [grid.size.rows(), grid.size.cols()];
        WalkingTables([0, 1].map(|axis| Table::new(sides[axis], sides[1 - axis], grid.line(axis, grid.home))))
    }
}

pub(crate) struct Walking<'a> {
    pub grid: &'a Grid,
    pub tables: &'a WalkingTables,
}

impl Walking<'_> {
    #[inline]
    fn along(&self, axis: usize, state: &impl State) -> u32 {
        let grid = self.grid;
        let lines = || grid.tiles(state).map(|(cell, home)| (grid.line(axis, cell), grid.line(axis, home)));
        let manhattan = || lines().map(|(line, home)| line.abs_diff(home) as u32).sum();
        let Some(table) = &self.tables.0[axis] else { return manhattan() };
        let counts: Counts = lines().map(|(line, home)| table.one(line, home)).sum();
        table.distances.get(&counts).map_or_else(
            || {
                let least = manhattan();
                least + table.horizon.saturating_sub(least).next_multiple_of(2)
            },
            |&distance| distance.into(),
        )
    }
}

impl Estimate for Walking<'_> {
    type Memo = [u32; 2];

    fn start(&self, state: &impl State) -> [u32; 2] {
        [0, 1].map(|axis| self.along(axis, state))
    }

    #[inline]
    fn advance(&self, mut memo: [u32; 2], after: &impl State, from: usize, to: usize) -> [u32; 2] {
        let axis = self.grid.axis(from, to);
        memo[axis] = if self.tables.0[axis].is_some() {
            self.along(axis, after)
        } else {
            super::Manhattan(self.grid).advance(memo[axis], after, from, to)
        };
        memo
    }

    #[inline]
    fn value(memo: [u32; 2]) -> u32 {
        memo[0] + memo[1]
    }
}
