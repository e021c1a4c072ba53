//! Every solution of a given length, from the same kernel without duplicate pruning or probes.

use std::ops::ControlFlow;

use hashbrown::HashSet;

use super::explorer::{Explorer, Start, extended};
use super::proof::Pass;
use super::session::Session;
use crate::job::Job;
use crate::tables::Demand;
use crate::{Move, Statistics, StopReason};

const SLICE: u64 = 8192;
/// A solution that has been visited cannot be taken back, so the tables are read whole first.
const DEMAND: Demand = Demand { nodes: 0, plain: true };

type Visit<'a> = &'a mut dyn FnMut(&[Move]) -> ControlFlow<()>;

/// Visits each solution of `length` moves once; no solution is shorter.
pub(crate) fn each_solution(job: &Job, length: usize, visit: Visit) -> Result<Statistics, StopReason> {
    let pass = Pass { bound: length as u16, margin: 0 };
    let mut statistics = Statistics::default();
    let ended = Session::new(job).with_explorer(DEMAND, true, |session, _, explorer| {
        Some(Enumeration { session, explorer, pass, visit, statistics: &mut statistics }.below(&[]))
    })?;
    ended.break_value().flatten().map_or(Ok(statistics), Err)
}

struct Enumeration<'a> {
    session: &'a Session,
    explorer: &'a Explorer<'a>,
    pass: Pass,
    visit: Visit<'a>,
    statistics: &'a mut Statistics,
}

impl Enumeration<'_> {
    /// Breaks with `None` when the visitor does.
    fn below(&mut self, moves: &[Move]) -> ControlFlow<Option<StopReason>> {
        let (position, levels) = match self.explorer.start(self.pass, moves) {
            Start::Goal if self.session.is_solution(moves) => {
                return (self.visit)(&self.session.on_board(moves)).map_break(|()| None);
            }
            Start::Goal | Start::Cut => return ControlFlow::Continue(()),
            Start::Open(position, levels) => (position, levels),
        };
        let (mut kernel, mut found) = (self.explorer.kernel(&position, &levels), Vec::new());
        // Solutions that share all that a node remembers are told apart by one search from there.
        let mut followed = HashSet::with_hasher(ahash::RandomState::with_seed(0));
        while !kernel.is_done() {
            if let Err(reason) = self.session.watch.check() {
                return ControlFlow::Break(Some(reason));
            }
            let (generated, expanded) = kernel.advance(SLICE, &mut found);
            self.statistics.absorb(Statistics { generated, expanded, ..Statistics::default() });
            for trace in found.drain(..).filter(|trace| followed.insert(trace.path)) {
                self.below(&extended(moves, trace))?;
            }
        }
        ControlFlow::Continue(())
    }
}
