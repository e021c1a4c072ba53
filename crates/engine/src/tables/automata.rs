//! The automata that prune duplicate move strings, as tiers for the policy.

use std::ops::Deref;
use std::sync::Arc;

use taquin_kernel::Automaton;
use taquin_pdb::internal::{Buffer, Interrupted, Monitor, Subject, Unmonitored, complete};
use taquin_pdb::{FileError, pruning};
use taquin_state::Size;

use super::spec::{Cost, Set, TableSpec};
use super::tier::Tier;
use crate::runtime::Threads;

/// The length of the first automaton, which takes a millisecond or so to build.
const SHORTEST: usize = 8;
/// About how many times faster a search is with the next automaton.
const SPEEDUP: f64 = 1.2;
const BUILD_SECONDS_PER_STRING: f64 = 100e-9;
/// Checking the transitions and laying them out takes longer than reading them.
const READ_SECONDS_PER_BYTE: f64 = 2e-9;
/// An automaton may take this fraction of the memory. Pattern databases make better use of the rest.
const MEMORY_SHARE: u64 = 8;

#[derive(Clone, Copy)]
pub(crate) struct AutomatonSpec {
    size: Size,
    /// It refuses the duplicates of up to this many moves.
    length: usize,
    /// About how many strings its builder lists from the busiest cell.
    strings: u64,
    threads: usize,
}

impl TableSpec for AutomatonSpec {
    type Table = Automaton;

    fn subject(&self) -> Subject {
        Subject::Named(format!("{}-pruning-{}", self.size, self.length))
    }

    fn cost(&self) -> Cost {
        let build_seconds = (self.strings * self.size.cells() as u64) as f64 * BUILD_SECONDS_PER_STRING;
        // The shortest is too small to count, so that any tables that fit can be searched.
        let strings = if self.length == SHORTEST { 0 } else { self.strings };
        // Measured, with what the allocator wastes on vectors that grow.
        let listing = 64 * strings * self.threads.min(self.size.cells()) as u64;
        Cost {
            bytes: 10 * strings,
            read_bytes: 24 * strings,
            build_bytes: listing + 256 * strings,
            read_seconds: (10 * strings) as f64 * READ_SECONDS_PER_BYTE,
            build_seconds,
        }
    }

    async fn build(&self, monitor: &dyn Monitor) -> Result<Buffer, Interrupted> {
        pruning::build(self.size, self.length, monitor).await
    }

    fn decode(&self, payload: Buffer) -> Result<Automaton, FileError> {
        Automaton::from_bytes(self.size, &payload).ok_or(FileError::Damaged("it is not an automaton".into()))
    }
}

pub(crate) struct AutomatonSet(Arc<Automaton>);

impl Deref for AutomatonSet {
    type Target = Automaton;

    fn deref(&self) -> &Automaton {
        &self.0
    }
}

impl Set for AutomatonSet {
    type Spec = AutomatonSpec;
    type Recipe = AutomatonSpec;

    fn tables(spec: &AutomatonSpec) -> Vec<AutomatonSpec> {
        vec![*spec]
    }

    fn name(spec: &AutomatonSpec) -> String {
        format!("the {}-move pruning automaton for {}", spec.length, spec.size)
    }

    fn assemble(_: &AutomatonSpec, mut tables: Vec<Arc<Automaton>>) -> Self {
        AutomatonSet(tables.remove(0))
    }
}

pub(super) fn tiers(size: Size, threads: usize, memory: u64) -> Vec<Tier<AutomatonSet>> {
    let longer: &[(usize, u64)] = match (size.cols(), size.cells()) {
        (_, ..=12 | 26..) => &[],
        (2, _) => &[(16, 40_000)],
        (3, _) => &[(14, 60_000)],
        (4, ..=16) => &[(12, 25_000), (16, 260_000)],
        (4, _) => &[(14, 150_000)],
        _ => &[(12, 70_000), (16, 1_600_000)],
    };
    let tier = |&(length, strings)| Tier::new(AutomatonSpec { size, length, strings, threads }, SPEEDUP, 1);
    let mut tiers: Vec<_> = [(SHORTEST, 1000)].iter().chain(longer).map(tier).collect();
    // No 15-puzzle repays its longest, which also outgrows the cache in a short pass.
    if let (..=16, [_, _, longest]) = (size.cells(), &mut tiers[..]) {
        (longest.is_for_batches, longest.min_nodes) = (true, 1_000_000);
    }
    tiers.retain(|tier| tier.bytes() <= memory / MEMORY_SHARE);
    tiers
}

/// The automaton that refuses only a move back, and so keeps every shortest solution.
pub(super) fn lossless(size: Size, threads: &Threads) -> Automaton {
    let payload = threads.in_pool(1, || complete(pruning::build(size, 2, &Unmonitored)));
    payload.ok().and_then(|payload| Automaton::from_bytes(size, &payload)).expect("nothing stops this build")
}
