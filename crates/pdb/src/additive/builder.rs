//! Breadth-first search over rows of bits: one row for each shape, one bit for each order.
//!
//! Every slide flips a shape's parity, so a level reads the rows of one parity and writes those of
//! the other, and threads need no locks. No frontier is kept: the neighbours of all that a source
//! has seen, less what the target has seen, are exactly the new entries.

use std::sync::atomic::{AtomicU64, Ordering};

use super::bit_permutation::BitPermutation;
use super::masks::count_before;
use super::shapes::Shapes;
use super::shuffle::{Images, Shuffles, padded};
use super::{sets, transpose};
use crate::Pattern;
use crate::monitor::{Interrupted, Monitor};
use crate::prefetch::{PrefetchQueue, prefetch_all};
use crate::storage::buffer::Buffer;

/// A thread takes rows in tasks of about this many bytes, and asks between tasks whether to stop.
const TASK_BYTES: usize = 1 << 17;
/// Short rows cost more than their bytes, and a small table has to keep several threads busy too.
const MOST_TASK_ROWS: usize = 1 << 9;
/// The bytes between pauses, and the shapes that are set up between two.
const PIECE_BYTES: usize = 1 << 15;
const PIECE_SHAPES: usize = 1 << 9;
/// Progress counts the entries of one row in this many.
const PROGRESS_SAMPLE: usize = 64;
/// The rows that a row needs are fetched about this many bytes of rows ahead.
const AHEAD_BYTES: usize = 512;

/// A slide into a shape: from which row of the other parity, and through which shuffle.
#[derive(Clone, Copy)]
struct Slide {
    source: u32,
    shuffle: u16,
}

struct Row<'a> {
    /// The entries reached so far, and some padding.
    seen: &'a mut [u8],
    /// Bit 1 of their distances.
    table: &'a mut [u8],
    slides: &'a [Slide],
    shape: u32,
    grew: bool,
    full: bool,
}

/// Builds a table's payload on the current rayon pool.
pub async fn build(pattern: Pattern, monitor: &dyn Monitor) -> Result<Buffer, Interrupted> {
    let (tiles, row_bytes) = (pattern.tile_count(), pattern.row_bytes());
    let shapes = Shapes::shared(pattern.size(), tiles);
    let graph = Graph::new(pattern, &shapes, monitor).await?;
    let pauses = monitor.pauses();
    let shuffles = Shuffles::new(tiles, pattern.size().cols());

    let mut table = Buffer::zeroed(shapes.count() * row_bytes)?;
    let mut seen = Buffer::zeroed(shapes.count() * padded(row_bytes))?;
    let mut sides = [0, 1].map(|_| Vec::with_capacity(shapes.count() * 9 / 16));
    for (shape, (table, seen)) in
        table.chunks_mut(row_bytes).zip(seen.chunks_mut(padded(row_bytes))).enumerate()
    {
        let slides = &graph.slides[graph.starts[shape]..graph.starts[shape + 1]];
        sides[usize::from(graph.odd[shape])].push(Row {
            seen,
            table,
            slides,
            shape: shape as u32,
            grew: false,
            full: false,
        });
        if shape.is_multiple_of(PIECE_SHAPES) {
            pauses.after_piece().await;
        }
    }
    let [mut sources, mut targets] = sides;
    let goal = &mut sources[graph.goal];
    (goal.seen[0], goal.grew) = (1, true);
    monitor.reached(goal.shape as usize, &[1], 0);

    let sampled_entries = (shapes.count().div_ceil(PROGRESS_SAMPLE) * pattern.orders()) as f64;
    let reached = AtomicU64::new(0);
    let task_rows = if pauses.are_on() {
        PIECE_BYTES.div_ceil(row_bytes).min(PIECE_SHAPES)
    } else {
        TASK_BYTES.div_ceil(row_bytes).next_multiple_of(PROGRESS_SAMPLE).min(MOST_TASK_ROWS)
    };
    let rows_ahead = (AHEAD_BYTES / row_bytes).clamp(1, 8);
    for distance in 1usize.. {
        let live: Vec<Option<&[u8]>> = sources.iter().map(|row| row.grew.then_some(&*row.seen)).collect();
        if live.iter().all(Option::is_none) {
            break;
        }
        let extend = |rows: &mut [Row]| {
            monitor.check()?;
            let mut level = Level::new(&live, &shuffles, row_bytes, distance);
            for index in 0..rows.len() {
                if let Some(later) = rows.get(index + rows_ahead).filter(|row| !row.full) {
                    level.prefetch(later);
                }
                let row = &mut rows[index];
                let new = if row.full { None } else { level.extend(row) };
                row.grew = new.is_some();
                if let Some(new) = new {
                    monitor.reached(row.shape as usize, new, distance);
                }
                if let Some(new) = new.filter(|_| index % PROGRESS_SAMPLE == 0) {
                    reached.fetch_add(
                        new.iter().map(|byte| u64::from(byte.count_ones())).sum(),
                        Ordering::Relaxed,
                    );
                }
            }
            Ok(())
        };
        pauses.map::<_, _, Result<(), Interrupted>>(targets.chunks_mut(task_rows).collect(), extend).await?;
        monitor.advance((reached.load(Ordering::Relaxed) as f64 / sampled_entries).min(1.0));
        std::mem::swap(&mut sources, &mut targets);
    }
    // Memory that is in use already spares the system's work on fresh pages.
    let mut payload = seen;
    payload.truncate(pattern.payload_bytes(shapes.count()));
    pauses
        .map::<_, _, ()>(payload.chunks_mut(4 * TASK_BYTES).collect(), |bytes: &mut [u8]| bytes.fill(0))
        .await;
    transpose::add_rows(pattern, shapes.count(), 0, &table, &mut payload, pauses).await;
    Ok(payload)
}

/// The slides between shapes.
struct Graph {
    slides: Vec<Slide>,
    starts: Vec<usize>,
    /// Whether each shape is an odd number of slides from the goal.
    odd: Vec<bool>,
    /// The goal's row among the even ones.
    goal: usize,
}

impl Graph {
    async fn new(pattern: Pattern, shapes: &Shapes, monitor: &dyn Monitor) -> Result<Self, Interrupted> {
        let (masks, tiles) = (&shapes.masks, pattern.tile_count());
        // A vector that grows would for a moment take twice the memory that the build was given for it.
        let (mut odd, mut rows) =
            (Vec::with_capacity(shapes.count()), Vec::<u32>::with_capacity(shapes.count()));
        let mut counts = [0, 0];
        let mut shape_cells = Vec::with_capacity(shapes.count());
        for (index, set) in sets::by_rows(pattern.size(), tiles).enumerate() {
            if index.is_multiple_of(PIECE_SHAPES) {
                monitor.pauses().after_piece().await;
            }
            let parity = masks.parity(set ^ pattern.mask());
            for region in masks.regions(set) {
                shape_cells.push((set, region));
                odd.push(parity == 1);
                rows.push(counts[parity]);
                counts[parity] += 1;
            }
        }
        let (mut slides, mut starts) =
            (Vec::with_capacity(pattern.slides() as usize), Vec::with_capacity(shapes.count() + 1));
        starts.push(0);
        for chunk in shape_cells.chunks(PIECE_SHAPES) {
            monitor.check()?;
            monitor.pauses().after_piece().await;
            for &(set, region) in chunk {
                // Slides are reversible: those that leave a shape are also those that enter it.
                masks.slides(set, region).for_each(|(from, to)| {
                    let others = set ^ 1 << from;
                    slides.push(Slide {
                        source: rows[shapes.number(others | 1 << to, from)],
                        shuffle: (count_before(others, to) * tiles + count_before(others, from)) as u16,
                    });
                });
                starts.push(slides.len());
            }
        }
        let goal = rows[shapes.number(pattern.mask(), pattern.blank().index())] as usize;
        Ok(Graph { slides, starts, odd, goal })
    }
}

/// One thread's view of a level.
struct Level<'a> {
    /// The rows that grew in the level before.
    sources: &'a [Option<&'a [u8]>],
    shuffles: &'a Shuffles,
    /// Whether bit 1 of the level's distance is set.
    marks_table: bool,
    images: Images,
    /// Long rows are fetched while the row before them is shuffled.
    ahead: PrefetchQueue,
}

impl<'a> Level<'a> {
    fn new(
        sources: &'a [Option<&'a [u8]>],
        shuffles: &'a Shuffles,
        row_bytes: usize,
        distance: usize,
    ) -> Self {
        Level {
            sources,
            shuffles,
            marks_table: distance & 2 != 0,
            images: Images::new(row_bytes),
            ahead: PrefetchQueue::default(),
        }
    }

    /// Asks for the memory that a later row will need.
    fn prefetch(&mut self, row: &Row) {
        let sources = row.slides.iter().filter_map(|slide| self.sources[slide.source as usize]);
        if row.seen.len() < AHEAD_BYTES {
            return sources.for_each(prefetch_all);
        }
        self.ahead.flush();
        if sources.inspect(|source| self.ahead.push(source)).count() > 0 {
            self.ahead.push(row.seen);
            self.ahead.push(if self.marks_table { row.table } else { &[] });
        }
    }

    /// Adds this level's entries to a row, and returns them if there are any.
    #[allow(unsafe_code)]
    fn extend(&mut self, row: &mut Row) -> Option<&[u8]> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the feature.
            return unsafe { self.extend_with_avx2(row) };
        }
        self.extend_with(row, BitPermutation::apply)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn extend_with_avx2(&mut self, row: &mut Row) -> Option<&[u8]> {
        self.extend_with(row, |permutation, block| permutation.apply_with_avx2(block))
    }

    #[inline(always)]
    fn extend_with(
        &mut self,
        row: &mut Row,
        permute: impl Fn(&BitPermutation, &[u8; 16]) -> u128 + Copy,
    ) -> Option<&[u8]> {
        let inputs = row.slides.iter().filter_map(|slide| {
            Some((self.sources[slide.source as usize]?, self.shuffles.get(slide.shuffle)))
        });
        let mut any_source = false;
        for (source, shuffle) in inputs.clone() {
            any_source = true;
            let Some(shuffle) = shuffle else { continue };
            match self.ahead.pace() {
                Some(mut ahead) => self.images.add(self.shuffles, shuffle, source, permute, || ahead.step()),
                None => self.images.add(self.shuffles, shuffle, source, permute, || {}),
            }
        }
        if !any_source {
            return None;
        }
        let new = &mut self.images.take()[..row.table.len()];
        for (source, _) in inputs.filter(|(_, shuffle)| shuffle.is_none()) {
            new.iter_mut().zip(source).for_each(|(new, source)| *new |= source);
        }
        let (mut any, mut all) = (0, u8::MAX);
        for (new, seen) in new.iter_mut().zip(&mut *row.seen) {
            *new &= !*seen;
            *seen |= *new;
            (any, all) = (any | *new, all & *seen);
        }
        if self.marks_table && any != 0 {
            row.table.iter_mut().zip(&*new).for_each(|(table, new)| *table |= new);
        }
        row.full = all == u8::MAX;
        (any != 0).then_some(new)
    }
}
