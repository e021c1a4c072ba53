//! `solve`, and its reports of progress.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use taquin_engine::internal::lock;
use taquin_engine::{
    Algorithm, CancelToken, Metric, Move, Notation, Options, SlicedSolve, Solution, SolveError, Solver,
    Statistics, StopReason,
};
use taquin_report::Spelling;
use taquin_report::answer::{self, Answer, Status, Steps};
use taquin_report::review::Refusal;

use crate::host;
use crate::puzzle::Puzzle;
use crate::request::Request;

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Writes the answers about one board.
#[derive(Clone)]
struct Writer {
    call: u32,
    puzzle: Puzzle,
    notation: Notation,
    metric: Metric,
    has_steps: bool,
}

impl Writer {
    fn new(request: &Request, puzzle: &Puzzle) -> Result<Self, Refusal> {
        Ok(Writer {
            call: request.id,
            puzzle: puzzle.clone(),
            notation: request.notation("moves")?,
            metric: request.metric()?,
            has_steps: request.flag("steps")?,
        })
    }

    fn steps<'a>(&'a self, moves: &'a [Move]) -> Option<Steps<'a>> {
        let board = &self.puzzle.board;
        self.has_steps.then(|| Steps { board, moves, metric: self.metric, interrupt: CancelToken::new() })
    }

    fn answer<'a>(&'a self, result: &'a Result<Solution, SolveError>) -> Answer<'a> {
        let steps = answer::best(result).and_then(|best| self.steps(best.moves()));
        Answer { steps, ..Answer::new(self.puzzle.subject(), &self.puzzle.board, result, self.notation) }
    }

    /// A report is the answer that the call gives if it is aborted now.
    fn report(&self, moves: &[Move], lower_bound: usize, statistics: Statistics) {
        let answer = Answer {
            length: Some(self.metric.length(moves)),
            moves: Some(Spelling::plain(self.notation).write(&self.puzzle.board, moves)),
            lower_bound: Some(lower_bound),
            work: Some(statistics.into()),
            steps: self.steps(moves),
            ..Answer::bare(Status::Stopped).about(self.puzzle.subject())
        };
        host::progress(self.call, &self.json(answer));
    }

    fn json(&self, answer: Answer) -> String {
        let ambiguity = answer.moves.and_then(|moves| moves.ambiguity());
        self.puzzle.with_warnings(answer, ambiguity)
    }
}

pub struct Solving {
    writer: Writer,
    solve: SlicedSolve,
    /// Without a proof to make, the time limit is the normal end.
    is_proof_due: bool,
    reported: (usize, usize),
    next_report: Duration,
}

impl Solving {
    /// `None` if the engine does not run this search in slices, or has a refusal to give.
    pub fn new(request: &Request, puzzle: &Puzzle, solver: &Solver) -> Result<Option<Self>, Refusal> {
        let Ok(solve) = solver.solve_in_slices(&puzzle.board, &request.engine_options()?) else {
            return Ok(None);
        };
        let mut solving = Solving {
            writer: Writer::new(request, puzzle)?,
            solve,
            is_proof_due: request.flag("optimal")? || solver.proves_by_default(),
            reported: (usize::MAX, 0),
            next_report: Duration::ZERO,
        };
        solving.report();
        // The first beam's solution is several times shorter, and should not wait.
        solving.next_report = Duration::ZERO;
        Ok(Some(solving))
    }

    pub fn run_for(&mut self, time: Duration) -> Option<String> {
        self.solve.run_for(time);
        if !self.solve.is_finished() {
            self.report();
            return None;
        }
        let result = Ok(self.solve.best().clone());
        let mut answer = self.writer.answer(&result);
        match self.solve.stop_reason() {
            Some(StopReason::TimeLimit) if !self.is_proof_due => {}
            Some(reason) if answer.status != Status::Optimal => {
                let bound = self.solve.best().lower_bound();
                answer.status = Status::Stopped;
                answer.reason = Some(format!("{reason}; no solution is shorter than {bound} moves"));
            }
            _ => {}
        }
        Some(self.writer.json(answer))
    }

    fn report(&mut self) {
        let best = self.solve.best();
        let (figures, now) = ((best.len(), best.lower_bound()), best.statistics().elapsed());
        if figures != self.reported && now >= self.next_report {
            (self.reported, self.next_report) = (figures, now + REPORT_EVERY);
            self.writer.report(best.moves(), best.lower_bound(), best.statistics());
        }
    }
}

/// Reports each better solution and bound, since no later moment to do so is sure to come.
pub fn without_pause(request: &Request, puzzle: &Puzzle, solver: &Solver) -> Result<String, Refusal> {
    let (writer, mut options) = (Writer::new(request, puzzle)?, request.engine_options()?);
    let at_once = Options::new().algorithm(Algorithm::Rows).metric(writer.metric);
    if let Ok(first) = solver.solve_with(&puzzle.board, &at_once) {
        writer.report(first.moves(), first.lower_bound(), first.statistics());
        let (writer, best) =
            (writer.clone(), Arc::new(Mutex::new((first.moves().to_vec(), first.lower_bound()))));
        options = options.on_progress(move |progress| {
            let (moves, bound) = &mut *lock(&best);
            let better =
                progress.best().filter(|new| writer.metric.length(new) < writer.metric.length(moves));
            if better.is_some() || progress.lower_bound() > *bound {
                better.into_iter().for_each(|new| *moves = new.to_vec());
                *bound = progress.lower_bound().max(*bound);
                writer.report(moves, *bound, progress.statistics());
            }
        });
    }
    Ok(writer.json(writer.answer(&solver.solve_with(&puzzle.board, &options))))
}
