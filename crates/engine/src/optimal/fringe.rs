//! The first iterations of a search, without starting each from the root.
//!
//! The nodes that one iteration cuts are kept, and the next goes on from them, the deepest first.
//! A shortest path usually spends its last slack near the goal, so the last iteration ends early.
//! The nodes are too many to keep for long; after that, passes take over.

use super::explorer::{Aborted, Explorer, Pace, SLICE, levels};
use super::frontier::{Frontier, Waiting};
use super::proof::{Pass, Proof};
use super::session::Session;
use crate::tables::{Demand, Rung};
use crate::{Algorithm, Move, Statistics};

/// Nodes are kept until this many are generated, or until they might take this much memory.
const MOST_NODES: u64 = 1 << 16;
const MOST_BYTES: u64 = 16 << 20;
/// A fringe search starts with a plain pass, which after a larger one than this costs more than probes do.
const START_UP_TO: u64 = 16_000;
/// How often one fringe search can raise its bound.
const RISES: u16 = 24;

/// Whether the proof's next pass is one for a fringe search, which cannot keep its work over a stop.
pub(super) fn suits(session: &Session, proof: &Proof) -> bool {
    session.options.algorithm == Algorithm::Auto && !session.keeps_work() && proof.history[1] <= START_UP_TO
}

/// The last iteration usually has fewer nodes than the one before it, and any may be the last.
pub(super) fn demand(proof: &Proof) -> Demand {
    Demand { nodes: proof.history[1], plain: false }
}

/// Advances the proof until it has a solution, is better left to passes or other tables, or the watch
/// runs out. `None` if the tables were caught in a lie.
pub(super) fn run(session: &Session, rung: &Rung, explorer: &Explorer, proof: &mut Proof) -> Option<()> {
    while proof.solution.is_none() && usize::from(proof.pass.bound) < explorer.root.estimate() {
        proof.end_full_pass(0);
        session.next_pass(proof);
    }
    if proof.solution.is_some() {
        return Some(());
    }
    let (solver, limit) = (&session.solver, proof.pass.bound.saturating_add(2 * RISES));
    let levels = levels(Pass { bound: limit, margin: 0 }, limit.into());
    let frontier = explorer.frontier(proof.pass.bound.into(), &levels);
    // Each thread may have a search of its own, and the allocator holds on to some of what each frees.
    let bytes = MOST_BYTES.min(solver.free_memory() / (4 * solver.threads() as u64));
    let room = MOST_NODES.min(bytes / frontier.node_bytes() as u64);
    let may_go_on = || session.watch.check().is_ok() && rung.is_sound();
    let mut fringe =
        Fringe { may_go_on: &may_go_on, explorer, frontier, waiting: Waiting::default(), generated: 0, room };
    loop {
        let mut work = Statistics::default();
        let ended = fringe.iterate(Pass { margin: 0, ..proof.pass }, &mut work);
        proof.statistics.absorb(work);
        session.charge(rung, work.generated);
        match ended {
            _ if !rung.is_sound() => return None,
            Err(Aborted) => return Some(()),
            Ok(Some(moves)) => return session.is_solution(&moves).then(|| proof.solution = Some(moves)),
            Ok(None) => proof.end_full_pass(fringe.generated),
        }
        session.next_pass(proof);
        if fringe.generated > room
            || proof.pass.bound == limit
            || !solver.ladder().stays_on(solver.tables(), rung, demand(proof), &session.watch)
        {
            return Some(());
        }
        fringe.waiting = fringe.frontier.raise();
    }
}

struct Fringe<'a> {
    may_go_on: &'a dyn Fn() -> bool,
    explorer: &'a Explorer<'a>,
    frontier: Box<dyn Frontier + 'a>,
    waiting: Waiting,
    /// In all iterations: as many as a pass would have generated in the last.
    generated: u64,
    /// No node is kept once more than this are generated.
    room: u64,
}

impl Fringe<'_> {
    fn iterate(&mut self, pass: Pass, work: &mut Statistics) -> Result<Option<Vec<Move>>, Aborted> {
        let (mut found, mut next_look) = (Vec::new(), 0);
        loop {
            self.waiting.top_up(&mut *self.frontier);
            if self.frontier.open_count() == 0 {
                return Ok(None);
            }
            if work.generated >= next_look {
                (self.may_go_on)().then_some(()).ok_or(Aborted)?;
                next_look = work.generated + SLICE;
            }
            let mut count =
                |generated, expanded| work.absorb(Statistics { generated, expanded, ..Default::default() });
            let (generated, expanded) = self.frontier.expand(self.generated <= self.room, &mut found);
            count(generated, expanded);
            self.generated += generated;
            for trace in found.drain(..) {
                let solution = self.explorer.recover(pass, &[], trace, &mut |generated, expanded| {
                    count(generated, expanded);
                    if (self.may_go_on)() { Pace::Go } else { Pace::Abort }
                })?;
                if solution.is_some() {
                    return Ok(solution);
                }
            }
        }
    }
}
