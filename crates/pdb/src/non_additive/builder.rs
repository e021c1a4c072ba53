//! Builds a table by breadth-first search from all of its goals, over a bit for each entry.
//!
//! The moves that shift no visible tile stay within a placement's field, and cost no ranking.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::abstraction::{Abstraction, Moves};
use super::ranking::Ranking;
use crate::additive::masks::cells_of;
use crate::monitor::{Interrupted, Monitor};
use crate::storage::buffer::Buffer;

/// The frontier's words in one piece of work.
const PIECE: usize = 64;
/// The same where whole words are merged.
const MERGE_PIECE: usize = 1 << 13;

/// The low and the high bits of 64 entries.
type Pair = [[u8; 8]; 2];

struct Search {
    ranking: Ranking,
    moves: Moves,
    width: usize,
    /// The entries that the frontier leads to, known ones included.
    next: Vec<AtomicU64>,
}

/// Builds a table's payload on the current rayon pool.
pub async fn build(abstraction: &Abstraction, monitor: &dyn Monitor) -> Result<Buffer, Interrupted> {
    let (words, pauses) = (abstraction.words() as usize, monitor.pauses());
    let mut table = Buffer::zeroed(abstraction.bytes() as usize)?;
    let mut frontier: Vec<u64> = zeros(words)?;
    let search = Search {
        ranking: Ranking::new(abstraction),
        moves: Moves::new(abstraction),
        width: abstraction.field_width(),
        next: zeros(words)?,
    };
    abstraction.each_goal(&mut |goal| search.mark(search.ranking.rank(goal), abstraction.blank_goals(goal)));

    let tiles: usize = abstraction.colours.iter().map(|colour| colour.tiles).sum();
    let entries = abstraction.placements() * (abstraction.size.cells() - tiles) as u64;
    let mut reached = 0;
    for code in [1, 2, 3].into_iter().cycle() {
        let pairs = table.as_chunks_mut().0.as_chunks_mut().0.chunks_mut(MERGE_PIECE);
        let pieces = pairs.zip(frontier.chunks_mut(MERGE_PIECE)).zip(search.next.chunks(MERGE_PIECE));
        let merge_piece = |((pairs, frontier), next)| merge(pairs, frontier, next, code);
        let new: u64 = pauses.map::<_, _, Vec<_>>(pieces.collect(), merge_piece).await.iter().sum();
        if new == 0 {
            break;
        }
        reached += new;
        monitor.advance(reached as f64 / entries as f64);
        let pieces =
            frontier.chunks(PIECE).enumerate().filter(|(_, words)| words.iter().any(|&word| word != 0));
        let expand = |(number, words)| monitor.check().map(|()| search.expand(number * PIECE, words));
        pauses.map::<_, _, Result<(), _>>(pieces.collect(), expand).await?;
    }
    Ok(table)
}

fn zeros<T: Default>(count: usize) -> Result<Vec<T>, Interrupted> {
    let mut zeros = Vec::new();
    zeros.try_reserve_exact(count).map_err(|_| Interrupted::OutOfMemory)?;
    zeros.resize_with(count, T::default);
    Ok(zeros)
}

/// Makes the entries that were reached for the first time the frontier, gives them `code`, and counts them.
fn merge(pairs: &mut [Pair], frontier: &mut [u64], next: &[AtomicU64], code: u64) -> u64 {
    let mut count = 0;
    for ((pair, new), next) in pairs.iter_mut().zip(frontier).zip(next) {
        let [low, high] = pair.map(u64::from_le_bytes);
        *new = next.load(Relaxed) & !(low | high);
        *pair = [low | (*new * (code & 1)), high | (*new * (code >> 1))].map(u64::to_le_bytes);
        count += u64::from(new.count_ones());
    }
    count
}

impl Search {
    #[inline]
    fn mark(&self, rank: u32, blanks: u64) {
        let first = rank as usize * self.width;
        let (word, bits) = (&self.next[first / 64], blanks << (first % 64));
        // Most are marked already, and a read is far cheaper than an atomic write.
        if word.load(Relaxed) & bits != bits {
            word.fetch_or(bits, Relaxed);
        }
    }

    /// Marks the neighbours of some of the frontier, which starts at word `first`.
    fn expand(&self, first: usize, frontier: &[u64]) {
        let (mut cursor, field) = (self.ranking.cursor(), u64::MAX >> (64 - self.width));
        let log_width = self.width.trailing_zeros();
        for (index, &word) in (first..).zip(frontier) {
            let mut rest = word;
            while rest != 0 {
                let shift = rest.trailing_zeros() >> log_width << log_width;
                let rank = ((index * 64 + shift as usize) >> log_width) as u32;
                let placement = cursor.placement(rank);
                let taken = placement.iter().fold(0, |taken, cells| taken | cells);
                let mut own = 0;
                for blank in cells_of(rest >> shift & field) {
                    self.moves.each(placement, taken, blank, |moved, blank| match moved {
                        Some(placement) => self.mark(self.ranking.rank(placement), 1 << blank),
                        None => own |= 1 << blank,
                    });
                }
                self.mark(rank, own);
                rest &= !(field << shift);
            }
        }
    }
}
