//! The tables of the walking distance, by breadth-first search from the goal until they are full.
//! They are small and quick to build, so they are never stored.

use ahash::RandomState;
use hashbrown::HashMap;
use taquin_state::{Cell, Size};

/// The most positions in a table: about 4 MB, and enough for all of a 4x4 board's 24,964.
const CAPACITY: usize = 114_000;

/// For each line and each home line, a bit field that counts the tiles.
type Counts = u128;

pub(crate) struct AxisTable {
    lines: usize,
    bits: usize,
    pub distances: HashMap<Counts, u8, RandomState>,
    /// No position that is missing from the table is nearer than this.
    pub horizon: u32,
}

impl AxisTable {
    /// The table for `lines` lines of `width` cells, if their counts fit a key.
    fn new(lines: usize, width: usize, home: usize) -> Option<Self> {
        let bits = width.ilog2() as usize + 1;
        if lines * lines * bits > Counts::BITS as usize {
            return None;
        }
        let mut table = AxisTable {
            lines,
            bits,
            distances: HashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4)),
            horizon: 0,
        };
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

    /// The counts of one tile from the line `home` that stands in `line`.
    #[inline]
    pub fn one(&self, line: usize, home: usize) -> Counts {
        1 << ((line * self.lines + home) * self.bits)
    }
}

/// The tables for the rows and for the columns.
pub(crate) struct WalkingTables(pub [Option<AxisTable>; 2]);

impl WalkingTables {
    pub(super) fn new(size: Size, home: Cell) -> Self {
        let (row, col) = size.row_col(home);
        WalkingTables([
            AxisTable::new(size.rows(), size.cols(), row),
            AxisTable::new(size.cols(), size.rows(), col),
        ])
    }
}
