//! When to move to stronger tables.
//!
//! A search starts on the best tables that are at hand, up to the default ones, and climbs once the
//! work done and foreseen on the lower rung would have paid for the higher. Work is counted in
//! nodes, never read from a clock, so a run repeats exactly.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use taquin_pdb::internal::Subject;
use taquin_pdb::{FileError, Pattern, Table};

use super::partitions::{Choice, choices};
use super::set::{Collection, Groups};
use super::shelf::Shelf;
use crate::crew::lock;
use crate::job::Watch;
use crate::optimal::Layout;
use crate::{Cell, Size, StopReason};

/// Rough rates, in the time that one node takes.
const NODE_TIME: Duration = Duration::from_nanos(30);
const BUILD_BYTES_PER_NODE: u64 = 2;
const READ_BYTES_PER_NODE: u64 = 50;
const CONVERT_BYTES_PER_NODE: u64 = 3;
/// Tables beyond the default serve later runs too, so one search need repay only this share of them.
const STRONG_DISCOUNT: u64 = 16;
/// Shorter passes gain nothing from tables beyond the default.
pub(crate) const LONG_PASS: u64 = 200_000;
/// Nor are those tables opened for less than this: the pass must repay their reading and their cache misses.
const VERY_LONG_PASS: u64 = 16_000_000;
/// Once this share of a rung has been read piecemeal, the rest is read at once.
const READ_WHOLE_AFTER: f64 = 0.12;
/// Tables that are quicker to build than this are not worth a file.
const KEEP_FROM_BYTES: u64 = 4 << 20;

/// What a search knows when it asks for tables.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demand {
    /// The nodes that it expects to generate next.
    pub nodes: u64,
    /// Whether it reads only two views, and cannot cope with a read that fails.
    pub plain: bool,
}

/// A collection with its tables open.
pub(crate) struct Rung {
    index: usize,
    pub collection: Arc<Collection>,
    pub tables: Vec<Arc<Table>>,
    layout: OnceLock<Option<Layout>>,
}

impl Rung {
    /// What the search kernel reads; `None` if the tables are beyond it.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.get_or_init(|| Layout::new(&self.collection, &self.tables)).as_ref()
    }

    /// Whether every read so far was sound.
    pub fn is_sound(&self) -> bool {
        self.tables.iter().all(|table| table.fault().is_none())
    }

    fn wants_reading_whole(&self, demand: Demand) -> bool {
        let pages = self.tables.iter().filter_map(|table| table.pages_read());
        let (read, all) = pages.fold((0, 0), |sums, (read, all)| (sums.0 + read, sums.1 + all));
        all > 0 && (demand.plain || demand.nodes > LONG_PASS || read as f64 > all as f64 * READ_WHOLE_AFTER)
    }
}

pub(super) struct Step {
    pub collection: Arc<Collection>,
    /// Each pattern with its size and its builder's peak, the largest first.
    pub sizes: Vec<(Pattern, u64, u64)>,
    open: Mutex<Option<Arc<Rung>>>,
}

/// What it takes to open a step.
#[derive(Default)]
pub(super) struct Price {
    pub peak_bytes: u64,
    read_nodes: u64,
    build_nodes: u64,
}

impl Step {
    fn new(size: Size, home: Cell, partitions: &[Groups]) -> Self {
        let collection = Collection::new(size, home, partitions);
        let mut patterns = collection.patterns.clone();
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.tile_count()));
        let alike = patterns.chunk_by(|a, b| a.tile_count() == b.tile_count());
        let sizes = alike.flat_map(|alike| {
            let (bytes, build_bytes) = (alike[0].table_bytes(), alike[0].build_bytes());
            alike.iter().map(move |&pattern| (pattern, bytes, build_bytes))
        });
        Step { sizes: sizes.collect(), collection: Arc::new(collection), open: Mutex::default() }
    }

    fn bytes(&self) -> u64 {
        self.sizes.iter().fold(0, |sum, &(_, bytes, _)| sum.saturating_add(bytes))
    }

    /// The peak when every table is built and kept in memory.
    pub fn cold_peak(&self) -> u64 {
        let peaks = self.sizes.iter().scan(0u64, |held, &(_, bytes, build_bytes)| {
            Some(std::mem::replace(held, held.saturating_add(bytes)).saturating_add(build_bytes))
        });
        peaks.max().unwrap_or(0)
    }

    fn converting_nodes(&self, shelf: &Shelf) -> u64 {
        let outdated = self.sizes.iter().filter(|&&(pattern, ..)| shelf.is_outdated(pattern));
        outdated.map(|(_, bytes, _)| bytes / CONVERT_BYTES_PER_NODE).sum()
    }

    pub fn price(&self, shelf: &Shelf) -> Price {
        let (mut price, mut held) = (Price::default(), 0u64);
        for &(pattern, bytes, build_bytes) in &self.sizes {
            if shelf.in_memory(pattern).is_some() {
                continue;
            }
            let peak = if shelf.is_stored(&Subject::Table(pattern)) {
                price.read_nodes += bytes / READ_BYTES_PER_NODE;
                bytes
            } else {
                price.build_nodes =
                    price.build_nodes.saturating_add(build_bytes / BUILD_BYTES_PER_NODE).max(1);
                build_bytes
            };
            price.peak_bytes = price.peak_bytes.max(held.saturating_add(peak));
            held = held.saturating_add(bytes);
        }
        price
    }
}

/// The tables that a solver may use, from the cheapest to the strongest.
pub(crate) struct Ladder {
    pub(super) steps: Vec<Step>,
    pub(super) default: usize,
    /// Whether the user left both the partition and the memory limit to the solver.
    pub unconstrained: bool,
    /// Nodes generated below the default rung, and in long passes on or above it.
    spent: [AtomicU64; 2],
}

impl Ladder {
    pub fn automatic(size: Size, home: Cell, memory: u64, unconstrained: bool) -> Self {
        let (mut steps, mut default) = (Vec::new(), 0);
        for Choice { mut partitions, is_default } in choices(size, home) {
            let mut step = Step::new(size, home, &partitions);
            // The lower rungs' tables stay in memory while a higher one is built.
            let held: u64 = steps.last().map_or(0, |lower: &Step| {
                let unshared =
                    lower.sizes.iter().filter(|(pattern, ..)| !step.collection.patterns.contains(pattern));
                unshared.map(|(_, bytes, _)| bytes).sum()
            });
            while partitions.len() > 1 && held + step.cold_peak() > memory {
                partitions.pop();
                step = Step::new(size, home, &partitions);
            }
            if steps.last().is_none_or(|lower: &Step| lower.collection.patterns != step.collection.patterns) {
                steps.push(step);
            }
            if is_default {
                default = steps.len() - 1;
            }
        }
        Ladder { steps, default, unconstrained, spent: Default::default() }
    }

    pub fn custom(size: Size, home: Cell, groups: Groups) -> Self {
        Ladder {
            steps: vec![Step::new(size, home, &[groups])],
            default: 0,
            unconstrained: false,
            spent: Default::default(),
        }
    }

    /// The collections, from the cheapest.
    pub fn collections(&self) -> impl Iterator<Item = &Collection> {
        self.steps.iter().map(|step| &*step.collection)
    }

    /// The index of the highest step up to `limit` that can be built and held in `memory`.
    pub(super) fn highest_within(&self, memory: u64, limit: usize) -> Option<usize> {
        self.steps.iter().take(limit.saturating_add(1)).rposition(|step| step.cold_peak() <= memory)
    }

    /// The tables that a long search ends up on.
    pub fn strongest(&self, memory: u64) -> Option<&Collection> {
        Some(&self.steps.get(self.highest_within(memory, usize::MAX).unwrap_or(0))?.collection)
    }

    /// Whether the cheapest tables can be built or read within the memory limit.
    pub fn fits(&self, shelf: &Shelf) -> bool {
        let limit = shelf.memory_limit();
        self.steps.first().is_some_and(|step| {
            step.cold_peak() <= limit
                || step.bytes() <= limit && step.price(shelf).peak_bytes <= shelf.free_memory()
        })
    }

    /// The bytes that the cheapest tables need beyond those in memory.
    pub fn least_bytes(&self, shelf: &Shelf) -> u64 {
        self.steps.first().map_or(0, |step| step.price(shelf).peak_bytes)
    }

    /// Counts a pass towards the price of higher rungs.
    pub fn charge(&self, rung: &Rung, nodes: u64) {
        if rung.index < self.default || nodes > LONG_PASS {
            self.spent[usize::from(rung.index >= self.default)].fetch_add(nodes, Ordering::Relaxed);
        }
    }

    /// The tables for a search's next pass, given those of its last.
    pub fn climb(
        &self,
        shelf: &Shelf,
        from: Option<Arc<Rung>>,
        demand: Demand,
        watch: &Watch,
    ) -> Result<Arc<Rung>, StopReason> {
        let floor = from.as_ref().map(|rung| rung.index);
        // A copy that was read on demand must be freed as soon as a whole one replaces it.
        drop(from);
        loop {
            let index = self.choose(shelf, floor, demand, watch).ok_or(StopReason::MemoryLimit)?;
            let usable =
                || lock(&self.steps[index].open).clone().filter(|rung| !rung.wants_reading_whole(demand));
            if let Some(rung) = usable() {
                return Ok(rung);
            }
            let _turn = shelf.take_turn(watch)?;
            if let Some(rung) = usable() {
                return Ok(rung);
            }
            if let Some(rung) = self.open(shelf, index, demand, watch)? {
                return Ok(rung);
            }
        }
    }

    /// Whether `climb` would keep a search on these tables, read whole or not.
    pub fn stays_on(&self, shelf: &Shelf, rung: &Rung, demand: Demand, watch: &Watch) -> bool {
        self.choose(shelf, Some(rung.index), demand, watch) == Some(rung.index)
    }

    fn choose(&self, shelf: &Shelf, floor: Option<usize>, demand: Demand, watch: &Watch) -> Option<usize> {
        let is_open = |index: usize| lock(&self.steps[index].open).is_some();
        let top = if demand.nodes > LONG_PASS && !demand.plain {
            self.steps.len()
        } else {
            self.steps.len().min(self.default + 1)
        };
        let mut lowest_that_fits = None;
        for index in (0..top.max(floor.map_or(0, |floor| floor + 1))).rev() {
            if is_open(index) {
                return Some(index);
            }
            // Looking at the store costs more than a short search, so only a first or a long one does.
            let strong = index > self.default;
            let spent = self.spent[usize::from(strong)].load(Ordering::Relaxed).saturating_add(demand.nodes);
            if spent < LONG_PASS / 10 && (0..index).any(is_open) {
                continue;
            }
            if strong && demand.nodes < VERY_LONG_PASS {
                continue;
            }
            let price = self.steps[index].price(shelf);
            if price.peak_bytes > shelf.free_memory() {
                continue;
            }
            lowest_that_fits = Some(index);
            let discount = if strong && shelf.store().is_some() { STRONG_DISCOUNT } else { 1 };
            let nodes = price.build_nodes / discount + if strong { price.read_nodes } else { 0 };
            let work = price.build_nodes.saturating_add(price.read_nodes * u64::from(strong));
            let in_time = |remaining: Duration| {
                let work = work.saturating_add(self.steps[index].converting_nodes(shelf));
                NODE_TIME.mul_f64(work as f64 / shelf.threads() as f64) < remaining / 2
            };
            if nodes <= spent && watch.remaining().is_none_or(in_time) {
                return Some(index);
            }
        }
        lowest_that_fits
    }

    /// `None` if a stored file let it down, so that the choice has to be made again.
    fn open(
        &self,
        shelf: &Shelf,
        index: usize,
        demand: Demand,
        watch: &Watch,
    ) -> Result<Option<Arc<Rung>>, StopReason> {
        let step = &self.steps[index];
        let reopened = lock(&step.open).take();
        // Pages read on demand are still held while the whole is read, so that way needs room for both.
        let cramped = step.bytes().saturating_mul(2) > shelf.free_memory();
        let whole = demand.plain || demand.nodes > LONG_PASS || reopened.is_some() || cramped;
        let mut tables = Vec::new();
        for &(pattern, bytes, _) in &step.sizes {
            watch.check()?;
            let subject = Subject::Table(pattern);
            let expected = shelf.in_memory(pattern).is_some() || shelf.is_stored(&subject);
            tables.push(match shelf.open(pattern, whole) {
                Some(table) => table,
                None if expected => return Ok(None),
                None => {
                    let keep = step.sizes[0].1.max(bytes) >= KEEP_FROM_BYTES;
                    let table = shelf.build(pattern, keep, watch)?;
                    if keep {
                        shelf.save(&subject, |store| store.save(&table));
                    }
                    shelf.add(table)
                }
            });
        }
        let place = |table: &Arc<Table>| step.collection.patterns.iter().position(|&p| p == table.pattern());
        tables.sort_by_key(place);
        let rung =
            Arc::new(Rung { index, collection: step.collection.clone(), tables, layout: OnceLock::new() });
        *lock(&step.open) = Some(rung.clone());
        if index <= self.default {
            self.steps[..index].iter().for_each(|lower| *lock(&lower.open) = None);
        }
        Ok(Some(rung))
    }

    /// Takes the tables that failed a read out of use; all of the rung's, if none owns up.
    pub fn condemn(&self, shelf: &Shelf, rung: &Rung) {
        let nonsense = FileError::Damaged("its entries are not distances".into());
        let unexplained = rung.is_sound().then_some(&nonsense);
        for table in &rung.tables {
            if let Some(fault) = table.fault().or(unexplained) {
                // Another call may have replaced it already.
                if shelf.in_memory(table.pattern()).is_some_and(|current| Arc::ptr_eq(&current, table)) {
                    shelf.reject(&Subject::Table(table.pattern()), fault);
                }
                for step in &self.steps {
                    lock(&step.open)
                        .take_if(|open| open.tables.iter().any(|other| Arc::ptr_eq(table, other)));
                }
            }
        }
    }
}
