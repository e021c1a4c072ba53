//! `review`.

use std::time::Duration;

use taquin_engine::analysis::Review;
use taquin_engine::{SlicedSolve, Solver};
use taquin_report::answer::About;
use taquin_report::review::Solve;
use taquin_report::{Refusal, Spelling};

use crate::puzzle::Puzzle;
use crate::request::{OPTION_NAMES, Request, invalid};

pub struct Reviewing {
    puzzle: Puzzle,
    solve: Solve,
    review: SlicedSolve<Review>,
}

impl Reviewing {
    pub fn new(request: &Request, puzzle: Puzzle, solver: &Solver) -> Result<Self, Refusal> {
        let text = request.text("played").unwrap_or_default();
        let spelling = Spelling::plain(request.notation("moves")?);
        let solve = Solve::read(&puzzle.board, solver.goal(), &text, spelling, OPTION_NAMES)?;
        let review = solver
            .review_in_slices(&puzzle.board, &solve.moves, &request.engine_options()?)
            .map_err(invalid)?;
        Ok(Reviewing { puzzle, solve, review })
    }

    pub fn run_for(&mut self, time: Duration) -> Option<String> {
        self.review.run_for(time);
        let report =
            self.review.is_finished().then(|| self.solve.report(&self.puzzle.board, self.review.best()))?;
        let ambiguity = report.ambiguity.clone();
        Some(self.puzzle.with_warnings(About { subject: self.puzzle.subject(), report }, ambiguity))
    }
}
