//! The best answer so far. It always solves the board, and its lower bound is always proven.

use super::grid::Grid;
use super::stretch;
use crate::job::{Job, Watch};
use crate::{Move, Progress, Solution, Statistics};

/// Stretches of up to this many moves cost little more than walking along the path.
const SHORT_SPAN: usize = 16;
/// Longer stretches are beyond IDA* with the Manhattan distance.
const LONGEST_SPAN: usize = 128;

pub(super) struct Best<'a> {
    pub job: &'a Job<'a>,
    pub start: Grid,
    pub statistics: Statistics,
    moves: Vec<Move>,
    lower_bound: usize,
}

impl<'a> Best<'a> {
    pub fn new(job: &'a Job<'a>, start: Grid, moves: Vec<Move>) -> Self {
        let best =
            Best { job, lower_bound: start.manhattan(), start, statistics: Statistics::default(), moves };
        best.report(true);
        best
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether more work could pay, and is allowed.
    pub fn is_open(&self) -> bool {
        self.lower_bound < self.len() && self.job.watch.check().is_ok()
    }

    pub fn offer(&mut self, moves: Vec<Move>) {
        if moves.len() < self.len() {
            self.moves = moves;
            self.report(true);
        }
    }

    pub fn prove(&mut self, lower_bound: usize) {
        // All solutions of a board have the same parity.
        let lower_bound = lower_bound + (lower_bound + self.len()) % 2;
        if lower_bound > self.lower_bound {
            self.lower_bound = lower_bound;
            self.report(false);
        }
    }

    /// Re-solves ever longer stretches.
    pub fn shorten(&mut self, watch: &Watch) {
        // A pass holds two copies of the path.
        if 2 * self.len() as u64 > self.job.solver.free_memory() {
            return;
        }
        let mut span = SHORT_SPAN;
        while span <= LONGEST_SPAN && self.is_open() && watch.check().is_ok() {
            // The cap keeps one stretch, in which the watch is not read, to some milliseconds.
            let budget = 1 << (span / 2 + 2).min(18);
            let pass = stretch::pass(&self.start, &self.moves, span, budget, watch);
            let (before, after) = (self.len(), pass.moves.len());
            self.statistics.absorb(pass.statistics);
            self.offer(pass.moves);
            if pass.optimal {
                self.prove(after);
            }
            if (before - after) * 100 < before {
                if span >= before {
                    break;
                }
                span += span / 4;
            }
        }
    }

    pub fn into_solution(self) -> Solution {
        self.job.solved(self.moves, self.lower_bound, self.statistics)
    }

    fn report(&self, improved: bool) {
        let best = improved.then_some(&self.moves[..]);
        self.job.report(Progress {
            lower_bound: self.lower_bound,
            statistics: self.statistics,
            best,
            ..Progress::default()
        });
    }
}
