//! What a multi-tile table holds, and where.
//!
//! Giving several tiles one colour maps every solution to a solution of the abstract puzzle, so a
//! distance there never overestimates. A table is for one abstraction and one target: the goal's row
//! vertex. It holds no distances. Each vertex has a *field* with one bit for each cell of its line,
//! set if the crossing line there is a step nearer the target; every other step is one further. One
//! read thus gives the values of all of a vertex's children.
//!
//! The table has a section for each line, rows first. A section has the field of each string, by rank,
//! padded to a multiple of 64 fields. A field is a byte, or in lines of up to four cells half a byte,
//! the low half first. This layout is version 1, and frozen.

use super::lines::{Lines, string};
use super::ranking::{Ranking, arrangements};

/// A puzzle in which tiles of one colour are alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Abstraction {
    pub lines: Lines,
    /// The row of the blank in the goal. Its column makes no difference to the target.
    pub home_row: usize,
    /// The colour, from 1 to 7, of each of the goal's tiles in reading order.
    pub colours: Vec<u8>,
}

/// The place of one line's fields in a table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Section {
    /// In half bytes.
    start: u32,
    /// 1 if a field is a whole byte, otherwise 0.
    wide: u32,
}

impl Section {
    /// Where a field starts, in half bytes.
    #[inline]
    pub fn address(self, rank: u32) -> u32 {
        self.start + (rank << self.wide)
    }

    pub fn field_bits(self) -> usize {
        4 << self.wide
    }
}

/// The field at an address; its neighbour may follow in the high half.
#[inline]
pub fn field(bytes: &[u8], address: u32) -> u8 {
    bytes[address as usize / 2] >> (address % 2 * 4)
}

impl Abstraction {
    /// The table's name in the store.
    pub fn name(&self) -> String {
        let Lines { rows, cols } = self.lines;
        let colours: String = self.colours.iter().map(u8::to_string).collect();
        format!("multi-v1-{rows}x{cols}-row{}-{colours}", self.home_row)
    }

    /// The target's string.
    pub fn goal(&self) -> u64 {
        string(self.colours.iter().copied())
    }

    pub fn ranking(&self) -> Ranking {
        Ranking::new(&self.colours)
    }

    /// The fields in a section, with the padding.
    pub fn fields(&self) -> u64 {
        arrangements(&self.colours).next_multiple_of(64)
    }

    fn is_wide(&self, line: usize) -> bool {
        self.lines.crossing(line).len() > 4
    }

    /// The bytes that the sections before `line` take.
    fn bytes_before(&self, line: usize) -> u64 {
        let halves: u64 = (0..line).map(|line| 1 + u64::from(self.is_wide(line))).sum();
        halves * self.fields() / 2
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_before(self.lines.count())
    }

    /// The table must be smaller than 2 GiB.
    pub fn section(&self, line: usize) -> Section {
        Section { start: (2 * self.bytes_before(line)) as u32, wide: u32::from(self.is_wide(line)) }
    }

    /// The abstract boards; building visits each at most once.
    pub fn boards(&self) -> u64 {
        arrangements(&self.colours) * (self.lines.rows * self.lines.cols) as u64
    }
}
