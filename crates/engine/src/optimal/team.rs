//! Running a pass on the caller's thread and any helpers that are free.
//!
//! There is no split in advance: a thread that runs out of branches goes hungry, and those that see
//! it yield what is left of theirs. Yielding also brings the proof up to date for a checkpoint.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::explorer::{Explorer, Pace};
use super::proof::{Pass, Proof};
use super::session::{Mark, Session};
use crate::crew::lock;
use crate::tables::Rung;

/// Smaller passes end before a helper would be of use.
const SHARE_FROM_NODES: u64 = 100_000;
const REPORT_EVERY: Duration = Duration::from_millis(200);
/// A thread settles its work this often, so that a checkpoint can hold it.
const SETTLE_EVERY: Duration = Duration::from_secs(2);
/// A search that is stopped may go on for this many nodes to keep its work.
const GRACE_NODES: u64 = 1_000_000;

pub(super) struct Team<'a> {
    session: &'a Session,
    rung: &'a Rung,
    explorer: &'a Explorer<'a>,
    pass: Pass,
    proof: Mutex<&'a mut Proof>,
    changed: Condvar,
    hungry: AtomicUsize,
    /// Set once there is a solution, or a table has failed.
    halted: AtomicBool,
    tickets: AtomicU64,
    /// Nodes that are generated but not yet in the proof.
    unsettled: AtomicU64,
}

impl<'a> Team<'a> {
    /// Searches until the pass is over, the watch runs out or a table fails.
    pub fn run(
        session: &'a Session,
        rung: &'a Rung,
        explorer: &'a Explorer<'a>,
        proof: &'a mut Proof,
        start: Mark,
    ) {
        let (crew, shared) = (session.solver.crew(), proof.expected_nodes() >= SHARE_FROM_NODES);
        let team = Team {
            session,
            rung,
            explorer,
            pass: proof.pass,
            proof: Mutex::new(proof),
            changed: Condvar::new(),
            hungry: AtomicUsize::new(0),
            halted: AtomicBool::new(false),
            tickets: AtomicU64::new(0),
            unsettled: AtomicU64::new(0),
        };
        let mut reported = Instant::now();
        let mut report = || {
            if reported.elapsed() >= REPORT_EVERY {
                reported = Instant::now();
                let progress = session.progress(&lock(&team.proof), team.unsettled.load(Relaxed), start);
                session.report(progress);
            }
        };
        let Some(helpers) = shared.then(|| crew.helpers()).flatten() else {
            return team.work(false, &mut report);
        };
        helpers.in_place_scope(|scope| {
            let team = &team;
            let _halt_on_panic = Halt(team);
            team.work(false, &mut || {
                while let Some(shift) = team.is_running().then(|| crew.hire()).flatten() {
                    scope.spawn(move |_| {
                        let (_shift, _halt_on_panic) = (shift, Halt(team));
                        team.work(true, &mut || {});
                    });
                }
                report();
            });
        });
    }

    fn is_running(&self) -> bool {
        !self.halted.load(Relaxed) && self.session.watch.check().is_ok()
    }

    /// `chores` runs every few thousand nodes.
    fn work(&self, is_helper: bool, chores: &mut dyn FnMut()) {
        let dismissed = || is_helper && self.session.solver.crew().is_overbooked();
        let mut proof = lock(&self.proof);
        while !proof.pass_is_over() && self.is_running() && !dismissed() {
            let Some(branch) = proof.pending.pop() else {
                self.hungry.fetch_add(1, Relaxed);
                proof = self
                    .changed
                    .wait_timeout(proof, REPORT_EVERY / 10)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
                self.hungry.fetch_sub(1, Relaxed);
                continue;
            };
            let ticket = self.tickets.fetch_add(1, Relaxed);
            proof.lend(ticket, vec![branch.clone()]);
            drop(proof);

            let (started, mut overtime) = (Instant::now(), 0);
            let outcome = self.explorer.explore(self.pass, &branch, &mut |generated, _| {
                self.unsettled.fetch_add(generated, Relaxed);
                chores();
                if !self.is_running() || !self.rung.is_sound() {
                    overtime += generated;
                    let keeps_work =
                        self.session.keeps_work() && !self.halted.load(Relaxed) && overtime < GRACE_NODES;
                    return if keeps_work { Pace::Yield } else { Pace::Abort };
                }
                let due = self.session.keeps_work() && started.elapsed() >= SETTLE_EVERY;
                if due || dismissed() || self.hungry.load(Relaxed) > 0 { Pace::Yield } else { Pace::Go }
            });

            proof = lock(&self.proof);
            self.unsettled.fetch_sub(outcome.generated, Relaxed);
            let trusted = self.rung.is_sound()
                && outcome.solution.as_ref().is_none_or(|moves| self.session.is_solution(&moves.0));
            if trusted {
                proof.settle(ticket, outcome);
                self.session.save_if_due(&proof);
            } else {
                proof.recall(ticket);
            }
            self.halted.fetch_or(!trusted || proof.solution.is_some(), Relaxed);
            if self.hungry.load(Relaxed) > 0 {
                self.changed.notify_all();
            }
        }
    }
}

/// Sends the others home if a thread panics, as a user's callback may.
struct Halt<'a, 'b>(&'a Team<'b>);

impl Drop for Halt<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.halted.store(true, Relaxed);
        }
    }
}
