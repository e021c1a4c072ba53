//! IDA* without a kernel, an iteration at a time: for any size, goal, metric and heuristic.

use std::ops::ControlFlow;
use std::sync::Arc;

use taquin_pdb::internal::Pauses;
use taquin_state::Move;

use super::ida::{Begin, Event};
use super::run::Run;
use super::trace::ExpansionCallback;
use crate::error::StopReason;
use crate::heuristics::HeuristicChoice;
use crate::search::context::{Context, Visit};
use crate::search::incumbent::Incumbent;
use crate::tables::{Demand, Forecast};

/// An iteration is taken to be this many times larger than the last.
const GROWTH: u64 = 3;
/// The transpositions of even the first iteration are worth a table of this many nodes.
const LEAST_NODES: u64 = 1 << 12;

pub(crate) struct PlainProver {
    pub best: Arc<Incumbent>,
    heuristic: HeuristicChoice,
    trace: Option<ExpansionCallback>,
    /// Whether it runs as in the textbook: from its own estimate, on fixed tables, and without transpositions.
    is_textbook: bool,
    threshold: usize,
    /// The nodes of the last iteration, and of all.
    last_nodes: u64,
    nodes: u64,
    /// Whether it has found its solution. With a heuristic that may overestimate, that proves nothing.
    pub is_done: bool,
}

impl PlainProver {
    pub fn new(best: Arc<Incumbent>, heuristic: HeuristicChoice) -> Self {
        PlainProver {
            best,
            heuristic,
            trace: None,
            is_textbook: false,
            threshold: 0,
            last_nodes: 0,
            nodes: 0,
            is_done: false,
        }
    }

    pub fn by_the_textbook(self, trace: Option<ExpansionCallback>) -> Self {
        PlainProver { trace, is_textbook: true, ..self }
    }

    fn expected_nodes(&self) -> u64 {
        self.last_nodes.saturating_mul(GROWTH)
    }

    pub fn forecast(&self) -> Forecast {
        Forecast::growing(self.expected_nodes() as f64 * self.node_cost() as f64, self.best.gap())
    }

    /// In nodes on additive tables. A linear conflict looks along a line. Colours are hashed over the whole board,
    /// and those of alike tiles counted there too.
    fn node_cost(&self) -> u64 {
        let size = self.best.board.size();
        let cost = match &self.best.context.goal.colouring {
            None => 2 + (size.rows() + size.cols()) / 8,
            Some(goal) if goal.groups.iter().any(|group| group.tiles > 1) => 4 + size.cells() / 16,
            Some(_) => 4 + size.cells() / 128,
        };
        cost as u64
    }

    /// Runs an iteration, but gives it up once it costs more than `most`.
    pub async fn turn(&mut self, most: f64) -> Result<(), StopReason> {
        if !self.is_textbook {
            self.threshold = self.threshold.max(self.best.lower_bound());
        }
        let most_nodes = (most / self.node_cost() as f64) as u64;
        self.iterate(most_nodes, false, |_| ControlFlow::Break(())).await
    }

    /// Visits every solution of `length`, which is proven to be the least.
    pub async fn list(&mut self, length: usize, visit: &mut Visit<'_>) -> Result<(), StopReason> {
        self.threshold = length;
        self.iterate(u64::MAX, true, visit).await
    }

    async fn iterate(
        &mut self,
        most_nodes: u64,
        is_listing: bool,
        mut visit: impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<(), StopReason> {
        let best = &*self.best;
        let Context { runtime, tables, goal, .. } = &best.context;
        let expected = self.expected_nodes();
        // A solution that has been visited cannot be taken back, so a listing reads its tables whole first.
        let demand = Demand { done: self.nodes, needs_whole: is_listing, ..Demand::nodes(expected) };
        let demand = Some(demand).filter(|_| !self.is_textbook);
        let heuristic = self.heuristic.load(goal, tables, runtime, &best.board, best.metric, demand).await?;
        best.record(|record| heuristic.describe(record));

        let started = runtime.deadline.elapsed();
        let mut run = Run::new(best, Some(&self.heuristic), self.trace.as_ref());
        let before = run.statistics.generated;
        let last = before.saturating_add(most_nodes);
        let piece =
            if runtime.pauses.are_on() { (Pauses::PIECE / self.node_cost()).max(1) } else { u64::MAX };
        let has_transpositions = goal.colouring.is_some() && !self.is_textbook;
        let transpositions = has_transpositions.then_some((expected.max(LEAST_NODES), is_listing));
        let ended = match heuristic.run(Begin { run: &run, threshold: self.threshold, transpositions }) {
            Err(estimate) => Ok(Event::Exhausted(estimate)),
            Ok(mut iteration) => loop {
                let until = run.statistics.generated.saturating_add(piece).min(last);
                match iteration.resume(&mut run, until) {
                    Ok(Event::Paused) if until < last => runtime.pauses.after(piece).await,
                    Ok(Event::Found(moves)) if visit(&goal.original_moves(&moves)).is_continue() => {}
                    ended => break ended,
                }
            },
        };

        let nodes = run.statistics.generated - before;
        let time = runtime.deadline.elapsed() - started;
        self.last_nodes = nodes;
        self.nodes += nodes;
        if !is_listing {
            best.record(|record| record.count(self.threshold, nodes, time));
        }
        if let Some((policy, set)) = tables.non_additive(best.metric).zip(heuristic.non_additive.as_ref()) {
            if !set.is_sound() {
                // The iteration proves nothing, and runs again without the damaged table.
                return policy.discard(set);
            } else if demand.is_some() {
                policy.record(set, nodes, runtime.measured(time));
            }
        }
        match ended? {
            _ if is_listing => {}
            Event::Paused => {}
            Event::Found(moves) => {
                self.is_done = true;
                run.offer(&moves);
            }
            Event::Exhausted(least_over) => {
                self.threshold = best.possible_length(least_over.min(usize::MAX / 2));
                run.prove(self.threshold);
            }
        }
        Ok(())
    }
}
