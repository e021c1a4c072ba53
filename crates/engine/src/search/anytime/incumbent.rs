//! The best answer so far. It always solves the board, and its lower bound is always proven.

use taquin_state::{Board, Metric, Move};

use super::windows;
use crate::names::Algorithm;
use crate::record::SearchRecord;
use crate::runtime::{Deadline, Progress};
use crate::search::constructive::Arrangement;
use crate::search::context::Context;
use crate::solution::{Solution, Statistics};

/// Windows of up to this many moves cost little more than walking along the path.
const SHORT_SPAN: usize = 16;
/// Longer windows are beyond IDA* with the Manhattan distance.
const LONGEST_SPAN: usize = 128;

pub(super) struct Incumbent<'a> {
    pub context: &'a Context,
    pub board: &'a Board,
    pub start: Arrangement,
    pub statistics: Statistics,
    pub record: SearchRecord,
    moves: Vec<Move>,
    lower_bound: usize,
}

impl<'a> Incumbent<'a> {
    pub fn new(context: &'a Context, board: &'a Board, moves: Vec<Move>) -> Self {
        let start = Arrangement::new(board, &context.goal.board);
        let best = Incumbent {
            context,
            board,
            lower_bound: start.manhattan(),
            start,
            statistics: Statistics::default(),
            record: SearchRecord::new(Algorithm::Rows, None),
            moves,
        };
        best.report(true);
        best
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether more work could pay, and is allowed.
    pub fn is_open(&self) -> bool {
        self.lower_bound < self.len() && self.context.runtime.deadline.check().is_ok()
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

    /// Re-solves ever longer windows.
    pub fn shorten(&mut self, deadline: &Deadline) {
        // A sweep holds two copies of the path.
        let Ok(_memory) = self.context.runtime.memory().reserve(2 * self.len() as u64) else { return };
        let mut span = SHORT_SPAN;
        while span <= LONGEST_SPAN && self.is_open() && deadline.check().is_ok() {
            // The cap keeps one window, in which the deadline is not read, to some milliseconds.
            let budget = 1 << (span / 2 + 2).min(18);
            let before = self.len();
            self.sweep(span, budget, deadline);
            if (before - self.len()) * 100 < before {
                if span >= before {
                    break;
                }
                span += span / 4;
            }
        }
    }

    /// Re-solves the windows of one span, with `budget` nodes for each.
    pub fn sweep(&mut self, span: usize, budget: u64, deadline: &Deadline) {
        let sweep = windows::sweep(&self.start, &self.moves, span, budget, deadline);
        self.statistics.absorb(sweep.statistics);
        self.offer(sweep.moves);
        if sweep.optimal {
            self.prove(self.len());
        }
    }

    pub fn into_solution(self) -> Solution {
        self.context.solved(
            self.board,
            self.moves,
            Metric::Single,
            self.lower_bound,
            self.statistics,
            self.record,
        )
    }

    fn report(&self, improved: bool) {
        let best = improved.then_some(&self.moves[..]);
        self.context.runtime.report(Progress {
            lower_bound: self.lower_bound,
            statistics: self.statistics,
            best,
            ..Progress::default()
        });
    }
}
