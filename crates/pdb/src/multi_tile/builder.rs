//! Builds a multi-tile table by breadth-first search from the target.
//!
//! In a bipartite graph every step that does not lead nearer leads further. So a frontier vertex marks
//! the way back in each neighbour that its own field does not name, and no test for "seen" is needed.
//!
//! Until the end, a section is held as *planes*: one bit set for each cell of the line. The steps from
//! one line to another are then a permutation from one plane to another, which no other step touches,
//! so threads need no locks. A step that leaves the end of the string alone moves many bits at once.

use super::abstraction::Abstraction;
use super::lines::Turn;
use super::ranking::{Cursor, LAST_CHUNK, Ranking};
use crate::monitor::{Interrupted, Monitor};
use crate::pauses::Pauses;
use crate::storage::buffer::Buffer;

/// The words of a plane between two looks at the clock, or two pauses.
const PIECE: usize = 1 << 9;

/// 64 bits of a plane.
type Word = [u8; 8];

/// One line's section of the table, and its vertices as bit sets.
struct LineBits<'a> {
    line: usize,
    planes: &'a mut [Word],
    frontier: Vec<u64>,
    reached: Vec<u64>,
}

/// The steps from the frontier of one line into another line.
struct Crossing<'a> {
    turn: Turn,
    frontier: &'a [u64],
    /// The vertices for which this step leads nearer.
    nearer: &'a [Word],
    way_back: &'a mut [Word],
}

/// The memory that building takes besides the table.
pub fn scratch_bytes(abstraction: &Abstraction) -> u64 {
    abstraction.fields() / 4 * abstraction.lines.count() as u64
}

/// Builds a table's payload on the current rayon pool.
pub async fn build(abstraction: &Abstraction, monitor: &dyn Monitor) -> Result<Buffer, Interrupted> {
    let mut table = Buffer::zeroed(abstraction.bytes() as usize)?;
    let words = abstraction.fields() as usize / 64;
    let (mut rest, mut parts) = (table.as_chunks_mut().0, Vec::new());
    for line in 0..abstraction.lines.count() {
        let planes;
        (planes, rest) = rest.split_at_mut(words * abstraction.section(line).field_bits());
        parts.push(LineBits { line, planes, frontier: vec![0; words], reached: vec![0; words] });
    }
    search(abstraction, &mut parts, monitor).await?;
    for section in parts.into_iter().map(|part| part.planes).collect::<Vec<_>>() {
        monitor.check()?;
        match section.len() / words {
            4 => interleave::<4>(section.as_flattened_mut(), monitor.pauses()).await,
            _ => interleave::<8>(section.as_flattened_mut(), monitor.pauses()).await,
        }
    }
    Ok(table)
}

async fn search(
    abstraction: &Abstraction,
    parts: &mut [LineBits<'_>],
    monitor: &dyn Monitor,
) -> Result<(), Interrupted> {
    let (lines, ranking) = (abstraction.lines, abstraction.ranking());
    let (home, target) = (&mut parts[abstraction.home_row], ranking.rank(abstraction.goal()) as usize);
    let words = home.frontier.len();
    home.frontier[target / 64] = 1 << (target % 64);
    home.reached[target / 64] = 1 << (target % 64);

    let (mut from, mut to) = parts.split_at_mut(lines.rows);
    let mut reached = 1;
    loop {
        let mut crossings = Vec::new();
        for LineBits { line, planes, .. } in to.iter_mut() {
            crossings.extend(from.iter().zip(planes.chunks_mut(words)).map(|(source, way_back)| Crossing {
                turn: lines.turn(source.line, *line),
                frontier: &source.frontier,
                nearer: &source.planes[lines.place(*line) * words..][..words],
                way_back,
            }));
        }
        let pauses = monitor.pauses();
        pauses
            .map_pausing::<_, _, _, Result<(), _>>(crossings, |crossing| crossing.mark(&ranking, monitor))
            .await?;
        let new: u64 =
            pauses.map::<_, _, Vec<_>>(to.iter_mut().collect(), LineBits::advance).await.iter().sum();
        if new == 0 {
            return Ok(());
        }
        reached += new;
        monitor.advance(reached as f64 / (abstraction.fields() * lines.count() as u64) as f64);
        std::mem::swap(&mut from, &mut to);
    }
}

impl Crossing<'_> {
    /// Takes the steps that lead away from the target, and marks the way back.
    async fn mark(mut self, ranking: &Ranking, monitor: &dyn Monitor) -> Result<(), Interrupted> {
        let mut cursor = ranking.cursor();
        for (number, words) in self.frontier.chunks(PIECE).enumerate() {
            if words.iter().any(|&word| word != 0) {
                monitor.check()?;
                self.mark_piece(number * PIECE, words, ranking, &mut cursor);
                monitor.pauses().after_piece().await;
            }
        }
        Ok(())
    }

    /// `words` are the frontier's from `start` on.
    fn mark_piece(&mut self, start: usize, words: &[u64], ranking: &Ranking, cursor: &mut Cursor) {
        let Crossing { turn, nearer, ref mut way_back, .. } = *self;
        let mut add = |index: usize, bits: u64| {
            way_back[index] = (u64::from_le_bytes(way_back[index]) | bits).to_le_bytes();
        };
        for (index, (&vertices, nearer)) in (start..).zip(words.iter().zip(&nearer[start..])) {
            if vertices == 0 {
                continue;
            }
            let (mut word, first) = (vertices & !u64::from_le_bytes(*nearer), index as u32 * 64);
            if turn.keeps(u64::MAX) {
                add(index, word);
            } else if turn.keeps(LAST_CHUNK) {
                while word != 0 {
                    let low = word.trailing_zeros();
                    let rank = ranking.rank(turn.apply(cursor.string(first + low)));
                    let later_rows = word & u64::MAX.unbounded_shl(cursor.row_end() - first);
                    let run = u128::from((word ^ later_rows) >> low) << (rank % 64);
                    add(rank as usize / 64, run as u64);
                    if run >> 64 != 0 {
                        add(rank as usize / 64 + 1, (run >> 64) as u64);
                    }
                    word = later_rows;
                }
            } else {
                while word != 0 {
                    let rank = ranking.rank(turn.apply(cursor.string(first + word.trailing_zeros())));
                    add(rank as usize / 64, 1 << (rank % 64));
                    word &= word - 1;
                }
            }
        }
    }
}

impl LineBits<'_> {
    /// Makes the vertices that were marked for the first time the frontier, and counts them.
    fn advance(&mut self) -> u64 {
        const STRIDE: usize = 512;
        let (words, mut count) = (self.frontier.len(), 0);
        let strides = self.frontier.chunks_mut(STRIDE).zip(self.reached.chunks_mut(STRIDE));
        for (index, (frontier, reached)) in strides.enumerate() {
            frontier.fill(0);
            for plane in self.planes.chunks(words) {
                for (new, &marked) in frontier.iter_mut().zip(&plane[index * STRIDE..]) {
                    *new |= u64::from_le_bytes(marked);
                }
            }
            for (new, reached) in frontier.iter_mut().zip(reached) {
                *new &= !*reached;
                *reached |= *new;
                count += u64::from(new.count_ones());
            }
        }
        count
    }
}

/// Turns `BITS` planes into fields of `BITS` bits.
async fn interleave<const BITS: usize>(section: &mut [u8], pauses: &Pauses) {
    let spread: [u64; 256] =
        std::array::from_fn(|byte| (0..8).map(|bit| (byte as u64 >> bit & 1) << (bit * BITS)).sum());
    let (planes, len) = (section.to_vec(), section.len() / BITS);
    let convert = |(number, piece): (usize, &mut [[u8; BITS]])| {
        for (index, fields) in (number * 8 * PIECE..).zip(piece) {
            let eight: u64 =
                (0..BITS).map(|cell| spread[usize::from(planes[cell * len + index])] << cell).sum();
            fields.copy_from_slice(&eight.to_le_bytes()[..BITS]);
        }
    };
    pauses.map(section.as_chunks_mut::<BITS>().0.chunks_mut(8 * PIECE).enumerate().collect(), convert).await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::Unmonitored;
    use crate::multi_tile::Lines;
    use crate::pauses::complete;

    fn table(rows: usize, cols: usize, home_row: usize, colours: &str) -> Vec<u8> {
        let colours = colours.bytes().map(|colour| colour - b'0').collect();
        let abstraction = Abstraction { lines: Lines { rows, cols }, home_row, colours };
        complete(build(&abstraction, &Unmonitored)).unwrap().to_vec()
    }

    /// Stored tables have these bytes. If this fails, give the layout a new version.
    #[test]
    fn the_layout_is_frozen() {
        let sections: Vec<_> = table(2, 2, 0, "123").chunks(32).map(|s| s[..3].to_vec()).collect();
        assert_eq!(sections, [[0x20, 0x01, 0], [0x03, 0x20, 0x01], [0x10, 0x02, 0x10], [0x20, 0x01, 0x10]]);
        let digests = [(4, 4, 1, "111111111222234"), (3, 5, 0, "11111112222223"), (3, 3, 0, "12345677")].map(
            |(rows, cols, home_row, colours)| {
                let bytes = table(rows, cols, home_row, colours);
                bytes.iter().fold(0u32, |digest, &byte| digest.wrapping_mul(31).wrapping_add(byte.into()))
            },
        );
        assert_eq!(digests, [3518982498, 524538448, 183062933]);
    }
}
