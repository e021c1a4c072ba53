//! The beam's inner loop: one board that walks the tree of surviving paths.
//!
//! A layer holds no boards. It lists its paths in depth-first order, each as the few moves in which it
//! differs from the one before, so a path costs the same on every size. That order also brings most
//! transpositions close together, where a small table that stays in the cache can catch them.

use taquin_state::Move;

use super::scored_board::ScoredBoard;

/// Scores carry this many low bits of noise, which break ties.
pub const NOISE_BITS: u32 = 4;
pub const NO_CHILD: i32 = i32::MAX;

/// An expanded board: the end of a path, and the scores of the moves from it.
#[derive(Clone, Copy)]
pub struct Parent {
    hash: u64,
    /// How many of the path's last moves differ from the path before.
    fresh: u32,
    pub manhattan: u32,
    /// A bit for each move that takes a tile nearer home.
    forward: u8,
    pub scores: [i32; 4],
    /// The blank's share of each score, which the next move replaces.
    blank_shares: [i16; 4],
}

/// Consecutive parents of a layer. The first one's path is all fresh.
#[derive(Default)]
pub struct Segment {
    pub parents: Vec<Parent>,
    moves: Vec<Move>,
}

impl Segment {
    /// Forgets the first moves, which all paths share.
    pub fn settle(&mut self, count: usize) {
        self.moves.drain(..count);
        self.parents[0].fresh -= count as u32;
    }

    /// Visits each node with its path, and the number of moves that it shares with the one before.
    #[inline(always)]
    pub fn each(&self, path: &mut [Move], mut visit: impl FnMut(&Parent, &[Move], usize)) {
        let mut moves = &self.moves[..];
        for node in &self.parents {
            let (fresh, rest) = moves.split_at(node.fresh as usize);
            let start = path.len() - fresh.len();
            // A whole path is compared, so that only a segment's first node ever repeats settled moves.
            let shared = if start == 0 { common_prefix(path, fresh) } else { start };
            path[start..].copy_from_slice(fresh);
            moves = rest;
            visit(node, path, shared);
        }
    }
}

/// What all walkers know about the layer being expanded.
pub struct Round<'a> {
    pub table: &'a [i16],
    /// The length of the parents' paths.
    pub depth: usize,
    /// Children with lower scores survive.
    pub cutoff: i32,
    /// Above this score, a board that has a forward move tries no other.
    pub doubt: i32,
    /// Is added to the score for each change of direction.
    pub turn: i32,
    /// Is taken from every score, to keep them near zero.
    pub origin: i32,
    /// Only solutions of fewer moves are wanted.
    pub bound: usize,
    pub segment_length: usize,
    /// One node in so many gives its scores to the sample.
    pub sample_stride: usize,
}

/// Part of the next layer.
#[derive(Default)]
pub struct LayerPart {
    pub segments: Vec<Segment>,
    pub sample: Vec<i32>,
    pub generated: u64,
    pub solution: Option<Vec<Move>>,
}

pub struct Walker {
    position: ScoredBoard,
    /// The moves that led to `position`.
    played: Vec<Move>,
    /// Hashes of boards met lately, at any depth.
    seen: Vec<u32>,
    path: Vec<Move>,
    until_sample: usize,
}

#[inline(always)]
fn mix(number: usize) -> u64 {
    let product = (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl Walker {
    /// `slots` is a power of two.
    pub fn new(position: ScoredBoard, slots: usize) -> Self {
        Walker { position, played: Vec::new(), seen: vec![0; slots], path: Vec::new(), until_sample: 0 }
    }

    /// The first layer. `seed` varies the breaking of ties.
    pub fn root(&mut self, round: &Round, seed: u64) -> Segment {
        let node = self.node(round, 0, mix(seed as usize), self.position.manhattan(), None, false);
        Segment { parents: vec![node], moves: Vec::new() }
    }

    /// Makes the board after `moves` the start of all paths.
    pub fn settle(&mut self, moves: &[Move]) {
        self.walk_to(moves, common_prefix(&self.played, moves));
        self.played.clear();
    }

    /// Expands the surviving children of consecutive segments.
    pub fn expand(&mut self, segments: Vec<Segment>, round: &Round) -> LayerPart {
        let mut part = LayerPart::default();
        let mut path = std::mem::take(&mut self.path);
        path.resize(round.depth, Move::Up);
        let mut out = Segment::default();
        // How many moves `path` shares with the walker's board, and with the last path written.
        let mut written = 0;
        for segment in segments {
            let mut played = None;
            segment.each(&mut path, |parent, path, shared| {
                written = written.min(shared);
                let agreed =
                    played.map_or_else(|| common_prefix(&self.played, path), |played| shared.min(played));
                played = Some(agreed);
                let mut survivors =
                    (0..4).fold(0u32, |set, i| set | u32::from(parent.scores[i] < round.cutoff) << i);
                if survivors == 0 {
                    return;
                }
                self.walk_to(path, agreed);
                played = Some(path.len());
                while survivors != 0 {
                    let step = Move::ALL[survivors.trailing_zeros() as usize & 3];
                    survivors &= survivors - 1;
                    let Some(mut node) = self.child(parent, step, round) else { continue };
                    if node.manhattan == 0 {
                        part.solution = Some([path, &[step]].concat());
                    }
                    if out.parents.len() == round.segment_length {
                        part.segments.push(std::mem::take(&mut out));
                    }
                    if out.parents.is_empty() {
                        out.parents.reserve_exact(round.segment_length);
                        out.moves.reserve(path.len() + 6 * round.segment_length);
                        written = 0;
                    }
                    node.fresh = (path.len() + 1 - written) as u32;
                    out.moves.extend_from_slice(&path[written..]);
                    out.moves.push(step);
                    out.parents.push(node);
                    written = path.len();
                    self.count(&node, round, &mut part);
                }
            });
        }
        part.segments.extend((!out.parents.is_empty()).then_some(out));
        self.path = path;
        part
    }

    #[inline(always)]
    fn count(&mut self, node: &Parent, round: &Round, part: &mut LayerPart) {
        part.generated += node.scores.iter().filter(|&&score| score != NO_CHILD).count() as u64;
        if self.until_sample == 0 {
            part.sample.extend(node.scores);
            self.until_sample = round.sample_stride;
        }
        self.until_sample -= 1;
    }

    #[inline(always)]
    fn walk_to(&mut self, path: &[Move], agreed: usize) {
        for step in self.played.drain(agreed..).rev() {
            self.position.slide(step.opposite());
        }
        for &step in &path[agreed..] {
            self.position.slide(step);
            self.played.push(step);
        }
    }

    /// Expands a child of the current board, unless it was met before.
    #[inline(always)]
    fn child(&mut self, parent: &Parent, step: Move, round: &Round) -> Option<Parent> {
        let [home, from, to] = self.position.mover(step);
        let hash = parent.hash ^ mix(home << 16 | from) ^ mix(home << 16 | to);
        let slot = (hash >> 40) as usize & (self.seen.len() - 1);
        if std::mem::replace(&mut self.seen[slot], hash as u32) == hash as u32 {
            return None;
        }
        let manhattan = parent.manhattan + 1 - 2 * u32::from(parent.forward >> step as u8 & 1);
        let score =
            (parent.scores[step as usize] >> NOISE_BITS) - i32::from(parent.blank_shares[step as usize]);
        self.position.slide(step);
        let node = self.node(
            round,
            score - round.origin,
            hash,
            manhattan,
            Some(step.opposite()),
            parent.scores[step as usize] > round.doubt,
        );
        self.position.slide(step.opposite());
        Some(node)
    }

    #[inline(always)]
    fn node(
        &mut self,
        round: &Round,
        score: i32,
        hash: u64,
        manhattan: u32,
        back: Option<Move>,
        doubtful: bool,
    ) -> Parent {
        let mut node =
            Parent { hash, fresh: 0, manhattan, forward: 0, scores: [NO_CHILD; 4], blank_shares: [0; 4] };
        let (legal, forward) = self.position.choices();
        let depth = self.played.len() + usize::from(back.is_some());
        let may_lose_ground = depth + manhattan as usize + 2 < round.bound;
        let mut steps =
            (if may_lose_ground { legal } else { forward }) & !back.map_or(0, |back| 1 << back as u32);
        if doubtful && steps & forward != 0 {
            steps &= forward;
        }
        node.forward = forward as u8;
        while steps != 0 {
            let step = steps.trailing_zeros() as usize & 3;
            steps &= steps - 1;
            let effects = [
                ScoredBoard::effect::<0>,
                ScoredBoard::effect::<1>,
                ScoredBoard::effect::<2>,
                ScoredBoard::effect::<3>,
            ];
            let effect = effects[step](&mut self.position, round.table);
            let turn = if back.is_some_and(|back| back.opposite() as usize == step) { 0 } else { round.turn };
            let total = score + turn + i32::from(effect.tiles) + i32::from(effect.blank);
            let noise = (hash >> (20 + NOISE_BITS * step as u32)) as i32 & ((1 << NOISE_BITS) - 1);
            node.scores[step] = total << NOISE_BITS | noise;
            node.blank_shares[step] = effect.blank;
        }
        node
    }
}

pub fn common_prefix(a: &[Move], b: &[Move]) -> usize {
    const BLOCK: usize = 64;
    let differ =
        |a: &[Move], b: &[Move]| a.iter().zip(b).fold(0, |bits, (&a, &b)| bits | a as u8 ^ b as u8) != 0;
    let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| !differ(a, b)).count();
    let start = blocks * BLOCK;
    start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count()
}
