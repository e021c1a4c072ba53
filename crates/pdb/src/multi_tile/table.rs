//! A multi-tile table that is ready for look-ups.

use super::abstraction::{Abstraction, field};
use super::ranking::Ranking;
use crate::FileError;
use crate::storage::buffer::Buffer;

/// No abstract puzzle of 16 cells is this deep.
const MAX_DISTANCE: u8 = u8::MAX;

pub struct MultiTileTable {
    pub abstraction: Abstraction,
    pub ranking: Ranking,
    pub bytes: Buffer,
}

impl MultiTileTable {
    pub fn new(abstraction: Abstraction, bytes: Buffer) -> Result<Self, FileError> {
        if bytes.len() as u64 != abstraction.bytes() {
            return Err(FileError::Damaged("its length does not suit its name".into()));
        }
        Ok(MultiTileTable { ranking: abstraction.ranking(), abstraction, bytes })
    }

    /// The distance of a vertex from the target, by walking there; `None` if the table is corrupt.
    pub fn distance(&self, mut line: usize, mut string: u64) -> Option<u8> {
        let abstraction = &self.abstraction;
        let target = (abstraction.home_row, abstraction.goal());
        for distance in 0..MAX_DISTANCE {
            if (line, string) == target {
                return Some(distance);
            }
            let nearer = field(&self.bytes, abstraction.section(line).address(self.ranking.rank(string)));
            let next = abstraction.lines.crossing(line).nth(nearer.trailing_zeros() as usize)?;
            string = abstraction.lines.turn(line, next).apply(string);
            line = next;
        }
        None
    }
}
