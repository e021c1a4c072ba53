//! Beam search: breadth-first search that keeps only the best-scored boards of each depth.
//!
//! It may miss the goal, but a path that it returns reaches it. The module depends on nothing else in
//! this crate, because the program that fits its weights compiles it too.

pub mod features;
pub mod scored_board;
pub mod walker;
pub mod weights;

use std::sync::{Mutex, PoisonError};

use taquin_pdb::internal::Pauses;
use taquin_pdb::parallel;
use taquin_state::{Board, Move, Size};

use self::scored_board::{ScoreIndex, ScoredBoard};
use self::walker::{LayerPart, NO_CHILD, NOISE_BITS, Parent, Round, Segment, Walker, common_prefix};
use self::weights::Weights;

/// Narrower layers are over before a second thread would wake.
const PARALLEL_WIDTH: usize = 512;
/// The most parents in a piece of work, and in one between two pauses.
const LONGEST_SEGMENT: usize = 4096;
const SEGMENT_BETWEEN_PAUSES: usize = 256;
/// About so many parents decide each layer's cutoff.
const SAMPLE: usize = 1024;

/// A score this near the cutoff barely survives.
const DOUBT: i32 = (weights::UNIT as i32) << NOISE_BITS;
const SETTLE_INTERVAL: usize = 512;
const MOST_SLOTS: usize = 1 << 16;
/// Two layers, with room for segments that are half full, for a cutoff that lets too many pass, and for the
/// allocator's waste on segments that one thread makes and another frees.
const BYTES_PER_WIDTH: usize = 6 * size_of::<Parent>();

/// The most memory that a search of this width needs.
pub fn bytes(size: Size, threads: usize, width: usize) -> usize {
    let index = ScoreIndex::sized(size, (0, 0));
    let fixed = 2 * index.entries() + (threads + 1) * (index.position_bytes() + 4 * MOST_SLOTS);
    width.saturating_mul(BYTES_PER_WIDTH).saturating_add(fixed)
}

/// What a search is given.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub weights: &'a Weights,
    /// Only solutions of fewer moves are wanted.
    pub bound: usize,
    /// The width to expect, which sizes the tables of boards met.
    pub width: usize,
    /// Above one, layers are shared out in the current rayon pool.
    pub threads: usize,
    pub seed: u64,
    /// Whether boards that barely survive skip the moves that lose ground, whose children seldom do.
    pub doubts: bool,
    /// What a change of direction adds to the score, in moves.
    pub turn: f32,
}

/// How a step of the search ended.
pub enum Advance {
    Deeper,
    Solved(Vec<Move>),
    /// No path is left that could beat the bound, or the search was stopped.
    Ended,
}

pub struct Beam<'a> {
    setting: Setting<'a>,
    index: ScoreIndex,
    table: Vec<i16>,
    walkers: Vec<Mutex<Walker>>,
    segments: Vec<Segment>,
    sample: Vec<i32>,
    sample_stride: usize,
    settle_at: usize,
    pub phase: usize,
    /// The length of the paths in the last layer.
    pub depth: usize,
    pub generated: u64,
    pub expanded: u64,
}

impl<'a> Beam<'a> {
    /// `board` differs from `goal`, and no side is above [`features::MAX_SIDE`].
    pub async fn new(board: &Board, goal: &Board, setting: Setting<'a>, pauses: &Pauses) -> Self {
        let (index, position) = (ScoreIndex::new(goal), ScoredBoard::new(board, goal));
        let phase = weights::phase(position.manhattan(), &index);
        let table = setting.weights.table(&index, phase, pauses).await;
        let slots = (setting.width.saturating_mul(32)).clamp(1 << 12, MOST_SLOTS).next_power_of_two();
        let mut walkers: Vec<Walker> =
            (0..setting.threads).map(|_| Walker::new(position.clone(), slots)).collect();
        let bound = setting.bound;
        let round = Round {
            table: &table,
            depth: 0,
            cutoff: 0,
            doubt: 0,
            turn: 0,
            origin: 0,
            bound,
            segment_length: 1,
            sample_stride: 1,
        };
        let root = walkers[0].root(&round, setting.seed);
        Beam {
            setting,
            index,
            walkers: walkers.into_iter().map(Mutex::new).collect(),
            sample: root.parents[0].scores.into(),
            segments: vec![root],
            sample_stride: 1,
            settle_at: SETTLE_INTERVAL,
            table,
            phase,
            depth: 0,
            generated: 0,
            expanded: 1,
        }
    }

    /// The boards in the last layer.
    pub fn len(&self) -> usize {
        self.segments.iter().map(|segment| segment.parents.len()).sum()
    }

    /// Visits the last layer's parents with their paths.
    pub fn each(&self, mut visit: impl FnMut(&Parent, &[Move])) {
        let mut path = vec![Move::Up; self.depth];
        for segment in &self.segments {
            segment.each(&mut path, |parent, path, _| visit(parent, path));
        }
    }

    /// The Manhattan distance and the path of a well-scored board of the last layer.
    pub fn leader(&self) -> (u32, Vec<Move>) {
        let (mut lowest, mut leader) = (None, (0, Vec::new()));
        let mut path = vec![Move::Up; self.depth];
        // Only narrow beams stall, so one segment is enough.
        for segment in self.segments.iter().take(1) {
            segment.each(&mut path, |parent, path, _| {
                let score = parent.scores.into_iter().min();
                if lowest.is_none() || score < lowest {
                    (lowest, leader) = (score, (parent.manhattan, path.to_vec()));
                }
            });
        }
        leader
    }

    /// Once paths are long, gives up the moves that they all begin with, so that layers stay cheap.
    pub fn settle(&mut self) -> Vec<Move> {
        let mut shared: Option<Vec<Move>> = None;
        if self.depth >= self.settle_at {
            self.each(|_, path| match &mut shared {
                Some(shared) => shared.truncate(common_prefix(shared, path)),
                None => shared = Some(path.to_vec()),
            });
        }
        let Some(shared) = shared else { return Vec::new() };
        self.segments.iter_mut().for_each(|segment| segment.settle(shared.len()));
        for walker in &mut self.walkers {
            walker.get_mut().unwrap_or_else(PoisonError::into_inner).settle(&shared);
        }
        self.depth -= shared.len();
        self.setting.bound -= shared.len();
        self.settle_at = self.depth + SETTLE_INTERVAL;
        shared
    }

    /// The mean Manhattan distance of some boards of the last layer.
    pub fn manhattan(&self) -> u32 {
        let stride = self.len().div_ceil(16).max(1);
        let some = self.segments.iter().flat_map(|segment| segment.parents.iter().step_by(stride));
        let (count, sum) =
            some.fold((0, 0), |(count, sum), parent| (count + 1, sum + u64::from(parent.manhattan)));
        (sum / u64::max(count, 1)) as u32
    }

    /// Expands about `width` of the best children. `stop` is asked every few thousand boards.
    pub async fn advance(
        &mut self,
        width: usize,
        stop: &(impl Fn() -> bool + Sync),
        pauses: &Pauses,
    ) -> Advance {
        // Scores are not worked out afresh in a new phase, which only shifts the weight of distance a little.
        let phase = weights::phase(self.manhattan(), &self.index);
        if phase < self.phase {
            self.phase = phase;
            self.setting.weights.enter_phase(&mut self.table, &self.index, phase);
        }
        let threads = if width < PARALLEL_WIDTH { 1 } else { self.setting.threads };
        let cutoff = self.cutoff(width);
        let longest = if pauses.are_on() { SEGMENT_BETWEEN_PAUSES } else { LONGEST_SEGMENT };
        let round = Round {
            table: &self.table,
            depth: self.depth,
            cutoff,
            doubt: cutoff.saturating_sub(if self.setting.doubts { DOUBT } else { 0 }),
            turn: (self.setting.turn * weights::UNIT) as i32,
            origin: self
                .sample
                .iter()
                .min()
                .filter(|&&best| best != NO_CHILD)
                .map_or(0, |best| best >> NOISE_BITS),
            bound: self.setting.bound,
            segment_length: (if threads == 1 { width + 4 } else { width / (8 * threads) }).clamp(16, longest),
            sample_stride: width.div_ceil(SAMPLE),
        };
        let expand = |group: Vec<Segment>| {
            let thread = parallel::thread_index().filter(|_| threads > 1).unwrap_or(0);
            let mut walker = self.walkers[thread % threads].lock().unwrap_or_else(PoisonError::into_inner);
            (!stop()).then(|| walker.expand(group, &round))
        };
        let groups = grouped(std::mem::take(&mut self.segments), round.segment_length);
        let parts: Option<Vec<LayerPart>> = match threads {
            1 => {
                let mut parts = Vec::with_capacity(groups.len());
                for part in groups.into_iter().map(expand) {
                    pauses.after(part.as_ref().map_or(0, |part| part.generated)).await;
                    parts.push(part);
                }
                parts.into_iter().collect()
            }
            _ => parallel::map(groups, expand),
        };

        (self.depth, self.sample_stride) = (self.depth + 1, round.sample_stride);
        self.sample.clear();
        let mut solution = None;
        for part in parts.into_iter().flatten() {
            self.segments.extend(part.segments);
            self.sample.extend(part.sample);
            self.generated += part.generated;
            solution = solution.or(part.solution);
        }
        self.expanded += self.len() as u64;
        match solution {
            Some(moves) => Advance::Solved(moves),
            None if self.segments.is_empty() => Advance::Ended,
            None => Advance::Deeper,
        }
    }

    /// The score that about `width` children are below.
    fn cutoff(&mut self, width: usize) -> i32 {
        let rank = width.div_ceil(self.sample_stride) - 1;
        if rank < self.sample.len() {
            self.sample.select_nth_unstable(rank).1.saturating_add(1)
        } else {
            NO_CHILD
        }
    }
}

/// Joins short segments, so that each piece of work is worth the walk to its first board.
fn grouped(segments: Vec<Segment>, length: usize) -> Vec<Vec<Segment>> {
    let (mut groups, mut filled) = (Vec::<Vec<Segment>>::new(), 0);
    for segment in segments {
        let parents = segment.parents.len();
        match groups.last_mut() {
            Some(group) if filled + parents <= length + length / 2 => {
                filled += parents;
                group.push(segment);
            }
            _ => {
                filled = parents;
                groups.push(vec![segment]);
            }
        }
    }
    groups
}
