//! Which automaton a search uses: a short one at once, a longer one when stored or worth building.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use taquin_pdb::internal::{Buffer, Subject};

use super::automaton::Automaton;
use super::duplicates;
use crate::crew::lock;
use crate::job::Watch;
use crate::tables::BlobSpec;
use crate::{Options, Size, Solver, StopReason};

/// What a solver keeps between calls.
#[derive(Default)]
pub(crate) struct Cache {
    /// The longest automaton so far, with its length.
    best: Mutex<Option<(usize, Arc<Automaton>)>>,
    plain: OnceLock<Arc<Automaton>>,
    spent: AtomicU64,
}

const SHORT: usize = 8;
/// A longer automaton saves a fraction of the nodes, and listing a string costs as much as a few nodes.
const NODES_PER_STRING: u64 = 30;

/// A longer automaton, and about how many strings its builder lists from the busiest cell.
#[derive(Clone, Copy)]
struct Grade {
    length: usize,
    strings: u64,
}

fn grades(size: Size) -> Vec<Grade> {
    let grades: &[(usize, u64)] = match (size.cols(), size.cells()) {
        (_, ..=12) => &[],
        (2, _) => &[(16, 40_000)],
        (3, _) => &[(14, 60_000)],
        (4, ..=16) => &[(12, 25_000)],
        (4, _) => &[(14, 150_000)],
        _ => &[(12, 70_000), (16, 1_600_000)],
    };
    grades.iter().map(|&(length, strings)| Grade { length, strings }).collect()
}

impl Grade {
    fn spec(self, solver: &Solver) -> BlobSpec {
        let size = solver.frame().size();
        let listing = 32 * self.strings * solver.threads().min(size.cells()) as u64;
        let name = format!("{size}-pruning-{}", self.length);
        BlobSpec { name, bytes: 10 * self.strings, build_bytes: listing + 64 * self.strings, keep: true }
    }

    /// `None` if it does not fit in memory.
    fn obtain(
        self,
        solver: &Solver,
        spec: &BlobSpec,
        watch: &Watch,
    ) -> Result<Option<Arc<Buffer>>, StopReason> {
        let build = |progress: &(dyn Fn(f64) + Sync)| {
            let list = || duplicates::transitions(solver.frame().size(), self.length, watch, progress);
            Ok(Buffer::copy_of(&Automaton::to_bytes(&solver.crew().install(list)?)))
        };
        match solver.tables().blob(spec, watch, build) {
            Err(StopReason::MemoryLimit) => Ok(None),
            other => other.map(Some),
        }
    }
}

fn quick(size: Size, length: usize) -> Arc<Automaton> {
    let transitions = duplicates::transitions(size, length, &Watch::start(&Options::new()), &|_| {});
    Arc::new(
        transitions.ok().and_then(|rows| Automaton::new(size, &rows)).expect("nothing stops a short build"),
    )
}

impl Cache {
    pub(super) fn charge(&self, nodes: u64) {
        self.spent.fetch_add(nodes, Ordering::Relaxed);
    }

    /// The automaton that refuses only a move back, and so keeps every shortest solution.
    pub(super) fn plain(&self, size: Size) -> Arc<Automaton> {
        self.plain.get_or_init(|| quick(size, 2)).clone()
    }

    /// The automaton for a pass of about `nodes` nodes.
    pub(super) fn automaton(
        &self,
        solver: &Solver,
        nodes: u64,
        watch: &Watch,
    ) -> Result<Arc<Automaton>, StopReason> {
        let (size, shelf) = (solver.frame().size(), solver.tables());
        let known = lock(&self.best).clone();
        let spent = self.spent.load(Ordering::Relaxed).saturating_add(nodes);
        let longer = |grade: &Grade| known.as_ref().is_none_or(|(length, _)| grade.length > *length);
        for grade in grades(size).into_iter().rev().filter(longer) {
            let price = grade.strings * size.cells() as u64 * NODES_PER_STRING;
            let in_time = watch.remaining().is_none_or(|left| left.as_nanos() > u128::from(price) * 30);
            let blob = if spent >= price && in_time {
                grade.obtain(solver, &grade.spec(solver), watch)?
            } else if known.is_none() && grade.strings < 1_000_000 || nodes > grade.strings / 10 {
                shelf.open_blob(&grade.spec(solver))
            } else {
                None
            };
            match blob.map(|bytes| Automaton::from_bytes(size, &bytes)) {
                Some(Some(automaton)) => {
                    return Ok(lock(&self.best).insert((grade.length, Arc::new(automaton))).1.clone());
                }
                Some(None) => shelf.reject_blob(&grade.spec(solver).name),
                None => {}
            }
        }
        Ok(lock(&self.best).get_or_insert_with(|| (SHORT, quick(size, SHORT))).1.clone())
    }
}

/// Makes sure of the automata that fit in memory.
pub(crate) fn prepare_automaton(solver: &Solver, watch: &Watch) -> Result<(), StopReason> {
    let size = solver.frame().size();
    for grade in grades(size).into_iter().filter(|_| size.cells() <= super::MAX_CELLS) {
        let spec = grade.spec(solver);
        if let Some(blob) = grade.obtain(solver, &spec, watch)? {
            let subject = Subject::Named(spec.name);
            if solver.tables().store().is_some_and(|store| !store.path(&subject).exists()) {
                solver.tables().save(&subject, |store| store.save_payload(&subject, &blob));
            }
        }
    }
    Ok(())
}
