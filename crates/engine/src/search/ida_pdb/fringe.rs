//! The first iterations of a search, without starting each from the root.
//!
//! The nodes that one iteration cuts are kept, and the next goes on from them, the deepest first.
//! A shortest path usually spends its last slack near the goal, so the last iteration ends early.
//! The nodes are too many to keep for long. Those that there was room for get one more, brief iteration, the *probe*,
//! which proves nothing if it fails. After that, passes take over.

use taquin_kernel::{Fringe, MAX_BOUND, Work};
use taquin_state::Move;

use super::proof::Proof;
use super::subtree::{Aborted, Control, CorruptTable, SubtreeSearch};
use crate::tables::Demand;

/// Nodes are kept until this many are generated, or until they fill their share of the memory.
const MOST_NODES: u64 = 1 << 16;
/// A game has little memory, and there is no pause while the nodes are sorted or get more room. The
/// npm package's slices are long enough for that.
const MOST_NODES_IN_SLICES: u64 = if cfg!(feature = "compact") { MOST_NODES } else { 1 << 13 };
const MOST_BYTES: u64 = 16 << 20;
/// The allocator holds on to some of what a search frees, so each byte is reserved this many times.
const OVERHEAD: u64 = 2;
/// A fringe search starts with a plain pass, which after a larger one than this costs more than it saves.
const START_UP_TO: u64 = 16_000;
/// The probe may generate this fraction of the nodes that there is room for. Most that succeed do so early.
const PROBE_SHARE: u64 = 4;

/// Whether the proof's next pass is small enough for a fringe search.
pub(super) fn suits(proof: &Proof) -> bool {
    proof.history[1] <= START_UP_TO
}

/// The last iteration usually has fewer nodes than the one before it, and any may be the last.
pub(super) fn demand(proof: &Proof) -> Demand {
    Demand::nodes(proof.history[1])
}

/// Advances the proof until it is complete, is better left to passes or other tables, or the deadline
/// passes.
pub(super) async fn run(subtrees: &SubtreeSearch<'_>, proof: &mut Proof) -> Result<(), CorruptTable> {
    while !proof.is_complete() && proof.bound < subtrees.root.estimate() {
        proof.end_pass(0);
        proof.next_pass();
        subtrees.instance.announce(proof);
    }
    if proof.is_complete() {
        return Ok(());
    } else if proof.bound > MAX_BOUND {
        return Err(CorruptTable);
    }
    let context = &subtrees.instance.context;
    let runtime = &context.runtime;
    let fringe = taquin_kernel::fringe(&subtrees.root, proof.bound, subtrees.instructions);
    // Each thread may have a search of its own, and half of what is free is left for tables.
    let share = runtime.memory().available() / (2 * OVERHEAD * runtime.threads().count() as u64);
    let node_bytes = fringe.node_bytes() as u64;
    let most_nodes = if runtime.pauses.are_on() { MOST_NODES_IN_SLICES } else { MOST_NODES };
    let memory = runtime.memory().reserve(OVERHEAD * share.min(MOST_BYTES).min(most_nodes * node_bytes));
    let room = memory.as_ref().map_or(0, |memory| memory.bytes() / OVERHEAD / node_bytes);
    let mut search = FringeSearch { subtrees, fringe, generated: 0, room };
    loop {
        let mut work = Work::default();
        let started = runtime.deadline.elapsed();
        let is_probe = search.generated > room;
        let most = if is_probe { room / PROBE_SHARE } else { u64::MAX };
        let ended = search.iterate(most, &mut work).await;
        proof.statistics.add(work);
        let time = subtrees.instance.record(proof.bound, work.generated, started);
        subtrees.record(work.generated, runtime.measured(time));
        match ended {
            _ if !subtrees.tables.is_sound() => return Err(CorruptTable),
            Err(Aborted) => return Ok(()),
            Ok(Some(moves)) if !subtrees.instance.is_solution(&moves) => return Err(CorruptTable),
            Ok(Some(moves)) => {
                proof.offer(moves);
                return Ok(());
            }
            Ok(None) if is_probe => return Ok(()),
            Ok(None) => proof.end_pass(search.generated),
        }
        proof.next_pass();
        subtrees.instance.announce(proof);
        if proof.is_complete()
            || !context.tables.additive.would_keep(subtrees.tables, demand(proof), runtime)
            || !search.fringe.raise_bound()
        {
            return Ok(());
        }
    }
}

struct FringeSearch<'a> {
    subtrees: &'a SubtreeSearch<'a>,
    fringe: Box<dyn Fringe + 'a>,
    /// In all iterations: as many as a pass would have generated in the last.
    generated: u64,
    /// No node is kept once more than this are generated.
    room: u64,
}

impl FringeSearch<'_> {
    /// `None` if it finds no solution in the whole iteration, or in about `most` nodes.
    async fn iterate(&mut self, most: u64, total: &mut Work) -> Result<Option<Vec<Move>>, Aborted> {
        let subtrees = self.subtrees;
        let must_stop =
            || subtrees.instance.runtime().deadline.check().is_err() || !subtrees.tables.is_sound();
        let (mut found, mut next_check) = (Vec::new(), 0);
        while total.generated < most {
            if total.generated >= next_check {
                if must_stop() {
                    return Err(Aborted);
                }
                next_check = total.generated + subtrees.slice();
            }
            let Some(work) = self.fringe.expand(self.generated <= self.room, &mut found) else {
                break;
            };
            *total += work;
            self.generated += work.generated;
            subtrees.pauses().after(work.generated).await;
            for trace in found.drain(..) {
                let solution = subtrees.recover(&[], trace, &mut |work| {
                    *total += work;
                    if must_stop() { Control::Abort } else { Control::Continue }
                })?;
                if solution.is_some() {
                    return Ok(solution);
                }
            }
        }
        Ok(None)
    }
}
