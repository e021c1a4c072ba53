//! Numbers the arrangements of a set of coloured tiles from 0, without gaps.
//!
//! A string is cut into three chunks of five digits. A chunk has a *kind*, its digits in sorted order,
//! and a place among the chunks of its kind, in order of value. The strings whose chunks have the same
//! three kinds form a block, and within a block the three places are the digits of a mixed-radix
//! number. So a rank costs four small look-ups and two products. Colours are 1 to 7; the digit 0 pads
//! a short string. Stored tables depend on this order.

use std::ops::Range;

use super::lines::DIGIT;

const CHUNK_DIGITS: usize = 5;
const CHUNK_BITS: u32 = DIGIT * CHUNK_DIGITS as u32;
const CHUNKS: usize = 1 << CHUNK_BITS;

/// The bits of a string that decide the lowest digit of its rank.
pub const LAST_CHUNK: u64 = u64::MAX << (2 * CHUNK_BITS);

/// How many tiles have each colour.
type Counts = [u8; 1 << DIGIT];

#[derive(Clone, Copy, Default)]
struct Chunk {
    kind: u16,
    place: u8,
    /// How many chunks its kind has.
    radix: u8,
}

struct Block {
    start: u32,
    end: u32,
    kinds: [u16; 3],
}

pub struct Ranking {
    chunks: Box<[Chunk; CHUNKS]>,
    /// Each block's first rank, by its first two kinds.
    starts: Vec<u32>,
    /// The chunks of each kind.
    kinds: Vec<Vec<u16>>,
    blocks: Vec<Block>,
}

fn count(colours: impl IntoIterator<Item = u8>) -> Counts {
    let mut counts = Counts::default();
    colours.into_iter().for_each(|colour| counts[usize::from(colour)] += 1);
    counts
}

/// How many different strings these colours make.
pub fn arrangements(colours: &[u8]) -> u64 {
    let factorial = |n: u8| (1..=u64::from(n)).product::<u64>();
    factorial(colours.len() as u8) / count(colours.iter().copied()).map(factorial).iter().product::<u64>()
}

/// Every chunk of `len` tiles drawn from `supply`, with its kind.
fn draw(supply: Counts, len: usize) -> Vec<(Counts, u16)> {
    let mut drawn = vec![(Counts::default(), 0u16)];
    for _ in 0..len {
        let longer = |(counts, chunk): (Counts, u16)| {
            (1..supply.len()).filter(move |&colour| counts[colour] < supply[colour]).map(move |colour| {
                let mut counts = counts;
                counts[colour] += 1;
                (counts, chunk << DIGIT | colour as u16)
            })
        };
        drawn = drawn.into_iter().flat_map(longer).collect();
    }
    drawn
}

impl Ranking {
    /// Ranks the arrangements of at most 15 tiles, of which there must be fewer than 2³².
    pub fn new(colours: &[u8]) -> Self {
        let supply = count(colours.iter().copied());
        let lens =
            [0, 1, 2].map(|chunk| colours.len().saturating_sub(chunk * CHUNK_DIGITS).min(CHUNK_DIGITS));
        let (mut counts, mut kinds) = (Vec::<Counts>::new(), Vec::<Vec<u16>>::new());
        for len in (0..=CHUNK_DIGITS).filter(|len| lens.contains(len)) {
            for (kind, chunk) in draw(supply, len) {
                let place = counts.binary_search(&kind).unwrap_or_else(|place| {
                    counts.insert(place, kind);
                    kinds.insert(place, Vec::new());
                    place
                });
                kinds[place].push(chunk);
            }
        }

        let mut chunks = Box::new([Chunk::default(); CHUNKS]);
        for (members, kind) in kinds.iter().zip(0..) {
            for (&chunk, place) in members.iter().zip(0..) {
                chunks[usize::from(chunk)] = Chunk { kind, place, radix: members.len() as u8 };
            }
        }

        let of_len = |len: usize| {
            let counts = &counts;
            (0..counts.len()).filter(move |&kind| usize::from(counts[kind].iter().sum::<u8>()) == len)
        };
        let (mut starts, mut blocks, mut len) = (vec![0; kinds.len() * kinds.len()], Vec::new(), 0);
        for (first, second) in of_len(lens[0]).flat_map(|a| of_len(lens[1]).map(move |b| (a, b))) {
            // A colour that is overdrawn wraps round, and so matches no kind.
            let rest = std::array::from_fn(|c| supply[c].wrapping_sub(counts[first][c] + counts[second][c]));
            let Ok(third) = counts.binary_search(&rest) else { continue };
            starts[first * kinds.len() + second] = len;
            let end = len + (kinds[first].len() * kinds[second].len() * kinds[third].len()) as u32;
            blocks.push(Block { start: len, end, kinds: [first, second, third].map(|kind| kind as u16) });
            len = end;
        }
        debug_assert_eq!(u64::from(len), arrangements(colours));
        Ranking { chunks, starts, kinds, blocks }
    }

    #[inline]
    pub fn rank(&self, string: u64) -> u32 {
        let [a, b, c] =
            [0, 1, 2].map(|chunk| self.chunks[(string >> (chunk * CHUNK_BITS)) as usize % CHUNKS]);
        let start = self.starts[usize::from(a.kind) * self.kinds.len() + usize::from(b.kind)];
        let row = u32::from(a.place) * u32::from(b.radix) + u32::from(b.place);
        start + row * u32::from(c.radix) + u32::from(c.place)
    }

    /// Turns ranks back into strings, given in rising order.
    pub fn cursor(&self) -> Cursor<'_> {
        let (chunks, inverses) = ([&[][..]; 3], [0; 3]);
        Cursor { ranking: self, blocks: self.blocks.iter(), block: 0..0, chunks, inverses, row_end: 0 }
    }
}

/// Remembers the block in hand, so that near ranks are cheap.
pub struct Cursor<'a> {
    ranking: &'a Ranking,
    blocks: std::slice::Iter<'a, Block>,
    block: Range<u32>,
    chunks: [&'a [u16]; 3],
    /// 2³² over each radix, rounded up: exact as a divisor, since a block has at most 120³ strings.
    inverses: [u64; 3],
    row_end: u32,
}

impl Cursor<'_> {
    #[inline]
    pub fn string(&mut self, rank: u32) -> u64 {
        if rank >= self.block.end {
            self.seek(rank);
        }
        let [a, b, c] = self.chunks;
        let offset = (rank - self.block.start) as usize;
        let row = ((offset as u64 * self.inverses[2]) >> 32) as usize;
        let first = ((row as u64 * self.inverses[1]) >> 32) as usize;
        self.row_end = self.block.start + ((row + 1) * c.len()) as u32;
        let [a, b, c] = [a[first], b[row - first * b.len()], c[offset - row * c.len()]].map(u64::from);
        a | b << CHUNK_BITS | c << (2 * CHUNK_BITS)
    }

    /// The first rank after the last one given whose string differs from it before the last chunk.
    #[inline]
    pub fn row_end(&self) -> u32 {
        self.row_end
    }

    #[cold]
    fn seek(&mut self, rank: u32) {
        if let Some(block) = self.blocks.find(|block| rank < block.end) {
            self.block = block.start..block.end;
            self.chunks = block.kinds.map(|kind| self.ranking.kinds[usize::from(kind)].as_slice());
            self.inverses = self.chunks.map(|chunks| (1u64 << 32).div_ceil(chunks.len() as u64));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_and_strings_match_one_to_one() {
        let sets: [(&[u8], u64); 4] = [
            (&[1, 2, 3], 6),
            (&[1, 2, 3, 4, 5, 6, 7, 7], 20160),
            (&[1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3], 11550),
            (&[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4], 60060),
        ];
        for (colours, len) in sets {
            let ranking = Ranking::new(colours);
            assert_eq!(arrangements(colours), len);
            let mut cursor = ranking.cursor();
            for rank in 0..len as u32 {
                let string = cursor.string(rank);
                let digits = (0..colours.len() as u32).map(|place| (string >> (DIGIT * place)) as u8 % 8);
                assert_eq!(count(digits), count(colours.iter().copied()));
                assert_eq!(ranking.rank(string), rank);
            }
        }
    }
}
