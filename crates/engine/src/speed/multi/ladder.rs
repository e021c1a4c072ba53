//! Which tables to use: small ones first, larger ones once the search has earned them.
//!
//! A *rung* is a set of tables with the same number of colours. A solver climbs to a rung when its
//! searches have cost about what that rung would, so an easy board never waits for a big
//! build, and a hard one loses little time on the way up. Costs are counted in expanded vertices.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use taquin_pdb::internal::Buffer;

use super::automaton::Automaton;
use super::build::{build, scratch_bytes};
use super::course::{Bearing, TABLES, Table};
use super::layout::Painting;
use super::paintings::{MOST_COLOURS, paintings};
use crate::crew::lock;
use crate::job::Watch;
use crate::tables::BlobSpec;
use crate::{Solver, StopReason, TableSet};

/// No rung is larger.
const MOST_BYTES: u64 = 800 << 20;
/// A larger rung is built ahead of time only as part of the strong set.
const DEFAULT_BYTES: u64 = 256 << 20;
/// A smaller table is built faster than it is read.
const WORTH_KEEPING: u64 = 1 << 20;
/// The painted boards that are built, and the bytes that are read, for the cost of one vertex.
const BOARDS_PER_VERTEX: u64 = 16;
const BYTES_PER_VERTEX: u64 = 192;
/// A generous time for building one painted board, to keep clear of a time limit.
const TIME_PER_BOARD: Duration = Duration::from_nanos(20);

/// What a solver keeps between calls.
#[derive(Default)]
pub(crate) struct Ladder {
    plans: OnceLock<Vec<Plan>>,
    /// The vertices that its searches have expanded.
    effort: AtomicU64,
    highest: Mutex<Option<Arc<Rung>>>,
}

/// A rung that may not be there yet.
struct Plan {
    colours: usize,
    /// Its tables, each once: on a square board the two bearings often share theirs.
    paintings: Vec<Painting>,
}

pub(super) struct Rung {
    colours: usize,
    pub guides: [Guide; 2],
}

/// What a search needs for one direction of the last slide.
pub(super) struct Guide {
    pub bearing: Bearing,
    pub tables: [Arc<Table>; TABLES],
    pub automaton: Arc<Automaton>,
}

impl Ladder {
    pub(super) fn spend(&self, expanded: u64) {
        self.effort.fetch_add(expanded, Ordering::Relaxed);
    }

    /// The best rung for an iteration that is `expected` to expand so many vertices.
    pub(super) fn rung(
        &self,
        solver: &Solver,
        expected: u64,
        watch: &Watch,
    ) -> Result<Arc<Rung>, StopReason> {
        let effort = self.effort.load(Ordering::Relaxed).saturating_add(expected);
        self.climb(solver, watch, |plan| plan.is_earned(solver, effort, watch))
    }

    /// Makes each rung of a set that fits in memory.
    pub(crate) fn prepare(&self, solver: &Solver, set: TableSet, watch: &Watch) -> Result<(), StopReason> {
        let most = if set == TableSet::Strong { MOST_BYTES } else { DEFAULT_BYTES };
        (2..=MOST_COLOURS).try_for_each(|colours| {
            self.climb(solver, watch, |plan| plan.colours == colours && plan.bytes() <= most).map(drop)
        })
    }

    /// The highest rung that is in hand, or is `wanted` and fits. The lowest is always wanted.
    fn climb(
        &self,
        solver: &Solver,
        watch: &Watch,
        wanted: impl Fn(&Plan) -> bool,
    ) -> Result<Arc<Rung>, StopReason> {
        let plans = self.plans.get_or_init(|| plans(solver));
        let held = lock(&self.highest).clone();
        let above = |plan: &Plan| held.as_ref().is_none_or(|rung| plan.colours > rung.colours);
        for (height, plan) in plans.iter().enumerate().rev().take_while(|(_, plan)| above(plan)) {
            if height > 0 && (plan.peak_bytes() > solver.free_memory() || !wanted(plan)) {
                continue;
            }
            match plan.make(solver, watch) {
                Ok(rung) => {
                    let (rung, mut highest) = (Arc::new(rung), lock(&self.highest));
                    highest.take_if(|other| other.colours < rung.colours);
                    return Ok(Arc::clone(highest.get_or_insert(rung)));
                }
                Err(StopReason::MemoryLimit) => {}
                Err(reason) => return Err(reason),
            }
        }
        held.ok_or(StopReason::MemoryLimit)
    }
}

fn plans(solver: &Solver) -> Vec<Plan> {
    let bearings = Bearing::both(solver.goal());
    let plan = |colours| {
        let mut plan = Plan { colours, paintings: Vec::new() };
        for painting in bearings.iter().flat_map(|bearing| paintings(bearing, colours)) {
            if !plan.paintings.contains(&painting) {
                plan.paintings.push(painting);
            }
        }
        plan
    };
    let most = MOST_COLOURS.min(solver.size().cells() - 1);
    (2..=most).map(plan).take_while(|plan| plan.bytes() <= MOST_BYTES).collect()
}

impl Plan {
    fn bytes(&self) -> u64 {
        self.paintings.iter().map(Painting::bytes).sum()
    }

    /// The sequences that its automaton learns from: more where the searches are long enough to gain.
    fn automaton_budget(&self) -> usize {
        (self.paintings[0].boards() / 4000).min(200_000) as usize
    }

    fn peak_bytes(&self) -> u64 {
        let scratch = self.paintings.iter().map(scratch_bytes).fold(0, u64::max);
        self.bytes() + scratch.max(Automaton::peak_bytes(self.automaton_budget()))
    }

    fn is_earned(&self, solver: &Solver, effort: u64, watch: &Watch) -> bool {
        let reading = self.bytes() / BYTES_PER_VERTEX;
        if effort < reading {
            return false;
        }
        let missing = self.paintings.iter().filter(|painting| !solver.tables().has_blob(&painting.name()));
        let boards: u64 = missing.map(Painting::boards).sum();
        let in_time = watch.remaining().is_none_or(|left| TIME_PER_BOARD.mul_f64(boards as f64) <= left);
        in_time && effort >= boards / BOARDS_PER_VERTEX
    }

    fn make(&self, solver: &Solver, watch: &Watch) -> Result<Rung, StopReason> {
        let tables = self.paintings.iter().map(|painting| open(solver, painting, watch));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        let table = |painting: Painting| {
            Arc::clone(&tables[self.paintings.iter().take_while(|&other| *other != painting).count()])
        };
        let bearings = Bearing::both(solver.goal());
        let learn = |bearing: Bearing| Arc::new(Automaton::new(bearing.lines, self.automaton_budget()));
        let first = learn(bearings[0]);
        let guides = bearings.map(|bearing| Guide {
            bearing,
            tables: paintings(&bearing, self.colours).map(table),
            automaton: if bearing.lines == bearings[0].lines { Arc::clone(&first) } else { learn(bearing) },
        });
        Ok(Rung { colours: self.colours, guides })
    }
}

fn open(solver: &Solver, painting: &Painting, watch: &Watch) -> Result<Arc<Table>, StopReason> {
    let (name, bytes) = (painting.name(), painting.bytes());
    let spec =
        BlobSpec { name, bytes, build_bytes: bytes + scratch_bytes(painting), keep: bytes >= WORTH_KEEPING };
    let fetch = || {
        let bytes = solver.tables().blob(&spec, watch, |progress| {
            let mut table = Buffer::zeroed(bytes as usize);
            build(painting, &mut table, spec.keep.then(|| solver.crew()), watch, progress).map(|()| table)
        })?;
        Ok(Arc::new(Table { painting: painting.clone(), ranking: painting.ranking(), bytes }))
    };
    let table = fetch()?;
    if table.bytes.len() as u64 == bytes {
        return Ok(table);
    }
    solver.tables().reject_blob(&spec.name);
    fetch()
}
