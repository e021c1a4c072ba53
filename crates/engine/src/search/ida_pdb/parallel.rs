//! Running a pass on the caller's thread, and on helpers for the cores that are free.
//!
//! There is no split in advance: while a thread is idle, the others hand back the large subtrees that
//! they have left. That also brings the proof up to date for a checkpoint.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use taquin_pdb::internal::complete;
use web_time::Instant;

use super::checkpoint::Checkpoint;
use super::proof::{Proof, Subtree, SubtreeResult};
use super::subtree::{Control, CorruptTable, SubtreeSearch};
use crate::runtime::{lock, spawn};

/// Smaller passes end before a helper would be of use.
const SHARE_FROM_NODES: u64 = 100_000;
const REPORT_EVERY: Duration = Duration::from_millis(200);
/// An idle thread looks at the deadline this often.
const POLL: Duration = Duration::from_millis(20);
/// A thread settles its work this often, so that a checkpoint can hold it.
const SETTLE_EVERY: Duration = Duration::from_secs(2);
/// A search that is stopped may go on for this many nodes to keep its work.
const GRACE_NODES: u64 = 1_000_000;

/// What becomes of the subtrees under way when a search is stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnStop {
    DropWork,
    /// The proof outlives the stop, in a checkpoint, in a work unit's result, or to go on with other tables.
    KeepWork,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Caller,
    Helper,
}

struct SharedPass<'a> {
    subtrees: &'a SubtreeSearch<'a>,
    checkpoint: Option<&'a Checkpoint>,
    on_stop: OnStop,
    bound: usize,
    /// The nodes that it may still generate.
    allowance: AtomicI64,
    proof: Mutex<&'a mut Proof>,
    changed: Condvar,
    idle: AtomicUsize,
    /// Set once there is a solution, a table is corrupt or a thread has panicked.
    halted: AtomicBool,
    corrupt: AtomicBool,
    tickets: AtomicU64,
    /// Nodes that are generated but not yet in the proof.
    unsettled: AtomicU64,
    /// The time that all threads have searched.
    busy_nanos: AtomicU64,
}

/// Searches until the pass is over, the deadline passes, or about `most_nodes` are generated.
pub(super) fn run_pass<'a>(
    subtrees: &'a SubtreeSearch<'a>,
    proof: &'a mut Proof,
    checkpoint: Option<&'a Checkpoint>,
    on_stop: OnStop,
    most_nodes: u64,
) -> Result<(), CorruptTable> {
    let instance = subtrees.instance;
    let baseline = instance.baseline(proof);
    let wants_helpers = proof.expected_nodes() >= SHARE_FROM_NODES;
    let shared = &SharedPass {
        subtrees,
        checkpoint,
        on_stop,
        bound: proof.bound,
        allowance: AtomicI64::new(most_nodes.try_into().unwrap_or(i64::MAX)),
        proof: Mutex::new(proof),
        changed: Condvar::new(),
        idle: AtomicUsize::new(0),
        halted: AtomicBool::new(false),
        corrupt: AtomicBool::new(false),
        tickets: AtomicU64::new(0),
        unsettled: AtomicU64::new(0),
        busy_nanos: AtomicU64::new(0),
    };
    let mut reported = Instant::now();
    std::thread::scope(|scope| {
        shared.work(Role::Caller, &mut || {
            if wants_helpers
                && shared.is_running()
                && let Some(permit) = instance.runtime().threads().try_acquire()
            {
                let _ = spawn(scope, move || {
                    shared.work(Role::Helper, &mut || {});
                    drop(permit);
                });
            }
            if reported.elapsed() >= REPORT_EVERY {
                reported = Instant::now();
                let progress =
                    instance.progress(&lock(&shared.proof), shared.unsettled.load(Relaxed), Some(baseline));
                instance.best.report(progress);
            }
        });
    });
    let nodes = lock(&shared.proof).statistics.generated - baseline.generated;
    subtrees.record(nodes, Some(Duration::from_nanos(shared.busy_nanos.load(Relaxed))));
    if shared.corrupt.load(Relaxed) { Err(CorruptTable) } else { Ok(()) }
}

impl SharedPass<'_> {
    fn is_running(&self) -> bool {
        !self.halted.load(Relaxed)
            && self.allowance.load(Relaxed) > 0
            && self.subtrees.instance.runtime().deadline.check().is_ok()
    }

    fn must_make_way(&self, role: Role) -> bool {
        role == Role::Helper && self.subtrees.instance.runtime().threads().is_oversubscribed()
    }

    /// `between_slices` runs every few thousand nodes.
    fn work(&self, role: Role, between_slices: &mut (dyn FnMut() + Send)) {
        let _halt_on_panic = HaltOnPanic(&self.halted);
        let instance = self.subtrees.instance;
        let mut proof = lock(&self.proof);
        while !proof.pass_is_over() && self.is_running() && !self.must_make_way(role) {
            let Some(subtree) = proof.pending.pop() else {
                self.idle.fetch_add(1, Relaxed);
                proof = self.changed.wait_timeout(proof, POLL).unwrap_or_else(PoisonError::into_inner).0;
                self.idle.fetch_sub(1, Relaxed);
                continue;
            };
            let ticket = self.tickets.fetch_add(1, Relaxed);
            proof.lend(ticket, vec![subtree.clone()]);
            drop(proof);

            let result = self.search(&subtree, role, between_slices);

            proof = lock(&self.proof);
            self.unsettled.fetch_sub(result.generated, Relaxed);
            if self.subtrees.is_sound(&result) {
                proof.settle(ticket, result);
                self.checkpoint.inspect(|checkpoint| checkpoint.save_if_due(instance, &proof));
            } else {
                proof.recall(ticket);
                self.corrupt.store(true, Relaxed);
            }
            self.halted.fetch_or(self.corrupt.load(Relaxed) || proof.pass_has_solution(), Relaxed);
            if self.idle.load(Relaxed) > 0 {
                self.changed.notify_all();
            }
        }
    }

    fn search(
        &self,
        subtree: &Subtree,
        role: Role,
        between_slices: &mut (dyn FnMut() + Send),
    ) -> SubtreeResult {
        let keeps_work = self.on_stop == OnStop::KeepWork;
        let started = Instant::now();
        let mut overtime = 0;
        let result = complete(self.subtrees.search(self.bound, subtree, &mut |work| {
            self.unsettled.fetch_add(work.generated, Relaxed);
            self.allowance.fetch_sub(work.generated as i64, Relaxed);
            between_slices();
            if !self.is_running() || !self.subtrees.tables.is_sound() {
                overtime += work.generated;
                let may_finish = keeps_work && !self.halted.load(Relaxed) && overtime < GRACE_NODES;
                return if may_finish { Control::Split } else { Control::Abort };
            }
            let is_due = keeps_work && started.elapsed() >= SETTLE_EVERY;
            let is_wanted = self.must_make_way(role) || self.idle.load(Relaxed) > 0;
            if is_due || is_wanted { Control::Split } else { Control::Continue }
        }));
        self.busy_nanos.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        result
    }
}

/// Stops the other threads if this one panics, as a user's callback may.
struct HaltOnPanic<'a>(&'a AtomicBool);

impl Drop for HaltOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}
