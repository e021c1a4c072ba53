//! `solve`, and its reports of progress.

use std::time::Duration;

use taquin_engine::{CancelToken, Notation, SlicedSolve};
use taquin_report::Refusal;
use taquin_report::answer::{Answer, Status};
use taquin_report::steps::Steps;

use crate::host;
use crate::puzzle::Puzzle;
use crate::request::Request;

const REPORT_EVERY: Duration = Duration::from_millis(100);

pub struct Solving {
    call: u32,
    puzzle: Puzzle,
    notation: Notation,
    has_steps: bool,
    solve: SlicedSolve,
    reported: (usize, usize),
    next_report: Duration,
}

impl Solving {
    pub fn new(request: &Request, puzzle: Puzzle, solve: SlicedSolve) -> Result<Self, Refusal> {
        let mut solving = Solving {
            call: request.id,
            puzzle,
            notation: request.notation("moves")?,
            has_steps: request.flag("steps")?,
            solve,
            reported: (usize::MAX, 0),
            next_report: Duration::ZERO,
        };
        solving.report();
        // The first beam's solution is several times shorter, and should not wait.
        solving.next_report = Duration::ZERO;
        Ok(solving)
    }

    pub fn run_for(&mut self, time: Duration) -> Option<String> {
        self.solve.run_for(time);
        if !self.solve.is_finished() {
            self.report();
            return None;
        }
        Some(self.json(self.solve.best().status().into()))
    }

    /// A report is the answer that the call gives if it is aborted now.
    fn report(&mut self) {
        let best = self.solve.best();
        let (figures, now) = ((best.len(), best.lower_bound()), best.statistics().elapsed());
        if figures != self.reported && now >= self.next_report {
            (self.reported, self.next_report) = (figures, now + REPORT_EVERY);
            host::progress(
                self.call,
                &self.json(if best.is_optimal() { Status::Optimal } else { Status::Stopped }),
            );
        }
    }

    fn json(&self, status: Status) -> String {
        let (board, best) = (&self.puzzle.board, self.solve.best());
        let steps = self.has_steps.then(|| Steps::new(board, best, CancelToken::new()));
        let answer =
            Answer { status, steps, ..Answer::of(board, best, self.notation).about(self.puzzle.subject()) };
        let ambiguity = answer.moves.and_then(|moves| moves.ambiguity());
        self.puzzle.with_warnings(answer, ambiguity)
    }
}
