//! A table that is ready for look-ups.

use super::abstraction::{Abstraction, Moves, Placement};
use super::ranking::Ranking;
use crate::FileError;
use crate::storage::contents::Contents;

pub struct NonAdditiveTable {
    abstraction: Abstraction,
    ranking: Ranking,
    moves: Moves,
    width: usize,
    pub contents: Contents,
}

impl NonAdditiveTable {
    pub fn new(abstraction: Abstraction, contents: Contents) -> Result<Self, FileError> {
        if contents.len() as u64 != abstraction.bytes() {
            return Err(FileError::Damaged("its length does not suit its name".into()));
        }
        let (ranking, moves) = (Ranking::new(&abstraction), Moves::new(&abstraction));
        Ok(NonAdditiveTable { width: abstraction.field_width(), abstraction, ranking, moves, contents })
    }

    #[inline]
    pub fn rank(&self, placement: &Placement) -> u32 {
        self.ranking.rank(placement)
    }

    #[inline]
    fn entry(&self, rank: u32, blank: usize) -> u16 {
        let index = rank as usize * self.width + blank;
        let bit = |byte: usize| {
            u16::from(self.contents.byte(index / 64 * 16 + byte + index % 64 / 8) >> (index % 8) & 1)
        };
        bit(0) | bit(8) << 1
    }

    /// The distance of a board that is one move from a board at distance `before`.
    #[inline]
    pub fn distance_after(&self, before: u16, rank: u32, blank: usize) -> u16 {
        (before + (self.entry(rank, blank) + 3 - before % 3) % 3).saturating_sub(1)
    }

    /// The distance of a board that can reach the goal, by walking there; `None` if the table is corrupt.
    pub fn distance(&self, mut placement: Placement, mut blank: usize) -> Option<u16> {
        // No abstract puzzle that fits in a table is this deep.
        for distance in 0..1 << 12 {
            let (rank, mut nearer) = (self.rank(&placement), None);
            let entry = self.entry(rank, blank);
            if self.abstraction.is_goal(&placement, blank) {
                return (entry == 1).then_some(distance);
            }
            let wanted = *[3, 1, 2].get(usize::from(entry).checked_sub(1)?)?;
            let taken = placement.iter().fold(0, |taken, cells| taken | cells);
            self.moves.each(&placement, taken, blank, |moved, blank| {
                if self.entry(moved.map_or(rank, |moved| self.rank(moved)), blank) == wanted {
                    nearer = Some((*moved.unwrap_or(&placement), blank));
                }
            });
            (placement, blank) = nearer?;
        }
        None
    }
}
