//! What one run of beam search may spend: its budget, its memory, and the time that it leaves for finishing.

use std::time::Duration;

use taquin_state::Metric;

use super::width::{Budget, WidthSchedule};
use crate::runtime::{Deadline, Reservation, Runtime};
use crate::search::incumbent::Incumbent;
use crate::solution::Statistics;

/// Handing over a solution takes this share of the time in which the constructive solver makes one.
const HANDOVER: f32 = 0.08;

pub(crate) struct Attempt<'a> {
    pub(super) runtime: &'a Runtime,
    pub budget: Budget,
    /// Only solutions of fewer moves are wanted.
    pub bound: usize,
    /// Whether to aim at few slides. The bound counts single tiles all the same.
    pub(super) counts_slides: bool,
    pub(super) seed: u64,
    /// The time that the constructive solver takes for the whole board, and the share of that work which is left.
    pub(super) reserve: Duration,
    pub(super) share_left: f32,
    /// Ends the beams, early enough for the constructive solver to finish.
    pub(super) deadline: Deadline,
    pub statistics: Statistics,
}

impl<'a> Attempt<'a> {
    /// For a better solution than the incumbent's.
    pub fn new(best: &'a Incumbent, budget: Budget, reserve: Duration, seed: u64) -> Self {
        let (runtime, counts_slides) = (&best.context.runtime, best.metric != Metric::Single);
        let bound = match best.moves() {
            // Fewer slides may take more moves.
            Some(moves) if counts_slides => moves.len() + moves.len() / 2,
            _ => best.ceiling(),
        };
        let (deadline, statistics) = (runtime.deadline.clone(), Statistics::default());
        let mut attempt = Attempt {
            runtime,
            budget,
            bound,
            counts_slides,
            seed,
            reserve,
            share_left: 1.0,
            deadline,
            statistics,
        };
        attempt.keep_reserve(1.0);
        attempt
    }

    /// Moves the deadline, to leave the time for this share of the constructive solver's work.
    pub(super) fn keep_reserve(&mut self, share: f32) {
        let clock = &self.runtime.deadline;
        self.share_left = share;
        if let Some(left) = clock.remaining() {
            self.deadline = clock.within(left.saturating_sub(self.reserve.mul_f32(share + HANDOVER)));
        }
    }

    pub(super) fn threads(&self) -> usize {
        let is_shared = self.budget.is_worth_threads() && !self.runtime.pauses.are_on();
        if is_shared { self.runtime.threads().available() } else { 1 }
    }

    /// The path is held up to three times, in vectors that may be half empty.
    pub(super) fn path_memory(&self) -> Option<Reservation> {
        let mut memory = self.runtime.memory().for_heap();
        memory.grow(6 * self.bound as u64).ok().map(|()| memory)
    }

    /// Widths that spend the budget, or less if their `bytes` do not fit in memory.
    pub(super) fn widths(
        &self,
        manhattan: usize,
        threads: usize,
        deadline: &Deadline,
        bytes: impl Fn(usize) -> u64,
    ) -> Option<(WidthSchedule, Reservation)> {
        let mut memory = self.runtime.memory().for_heap();
        let mut widest = self.budget.widest(manhattan, threads);
        while memory.grow(bytes(widest)).is_err() {
            widest = Some(widest / 4 * 3).filter(|&width| width > 0)?;
        }
        Some((WidthSchedule::new(self.budget, deadline, widest, manhattan), memory))
    }
}
