//! One run of beam search, made to succeed.
//!
//! Where the beam stalls, the constructive solver finishes lines until it has had to move, and the beam
//! goes on in the rectangle that is left. The rectangle shrinks each time, so an attempt ends.

mod layers;
mod sparse;
#[cfg(test)]
mod tests;
mod width;

use taquin_state::{Board, Move, Size};

use self::layers::features::MAX_SIDE;
use self::layers::weights::fitted;
use self::layers::{Advance, Beam, Setting};
pub(crate) use self::sparse::suits as suits_sparse_beam;
use self::width::WidthSchedule;
pub(crate) use self::width::{BOARD_SECONDS, Budget, shortest_run};
use crate::runtime::{Deadline, Reservation, Runtime};
use crate::search::constructive::{Arrangement, Builder};
use crate::solution::Statistics;

/// The threads' own boards may take this fraction of the free memory; the layers need the rest.
const THREADS_SHARE: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forwards,
    /// From the goal to the board.
    Backwards,
}

pub(crate) struct Attempt<'a> {
    pub runtime: &'a Runtime,
    pub budget: Budget,
    /// Ends the beam, early enough for the constructive solver to finish.
    pub deadline: Deadline,
    /// Only solutions of fewer moves are wanted.
    pub bound: usize,
    pub seed: u64,
    pub statistics: Statistics,
}

impl Attempt<'_> {
    /// Solves a board, unless the bound, the memory or the call's deadline rules that out.
    pub async fn solve(&mut self, board: &Board, goal: &Board, direction: Direction) -> Option<Vec<Move>> {
        match direction {
            Direction::Forwards => self.run(Arrangement::new(board, goal)).await,
            Direction::Backwards => {
                let moves = self.run(Arrangement::new(goal, board)).await?;
                Some(moves.into_iter().rev().map(Move::opposite).collect())
            }
        }
    }

    async fn run(&mut self, start: Arrangement) -> Option<Vec<Move>> {
        let size = Size::new(start.area().rows(), start.area().cols()).ok()?;
        let manhattan = Some(start.manhattan()).filter(|&manhattan| manhattan < self.bound)?;
        // The path is held up to three times, in vectors that may be half empty.
        let bytes =
            |threads, width| layers::bytes(size, threads, width).saturating_add(6 * self.bound) as u64;
        let is_shared = self.budget.is_worth_threads() && !self.runtime.pauses.are_on();
        let mut threads = if is_shared { self.runtime.threads().available() } else { 1 };
        while threads > 1 && bytes(threads, 0) > self.runtime.memory().available() / THREADS_SHARE {
            threads -= 1;
        }
        let (widths, _memory) = self.widths(manhattan, threads, |width| bytes(threads, width))?;
        let runtime = self.runtime;
        let search = self.alternate(Builder::new(start), widths, threads);
        if threads == 1 { search.await } else { runtime.in_pool(threads, search).await }
    }

    /// Widths that spend the budget, or less if their `bytes` do not fit in memory.
    fn widths(
        &self,
        manhattan: usize,
        threads: usize,
        bytes: impl Fn(usize) -> u64,
    ) -> Option<(WidthSchedule, Reservation)> {
        let mut memory = self.runtime.memory().for_heap();
        let mut widest = self.budget.widest(manhattan, threads);
        while memory.grow(bytes(widest)).is_err() {
            widest = Some(widest / 4 * 3).filter(|&width| width > 0)?;
        }
        Some((WidthSchedule::new(self.budget, &self.deadline, widest, manhattan), memory))
    }

    async fn alternate(
        &mut self,
        mut builder: Builder,
        mut widths: WidthSchedule,
        threads: usize,
    ) -> Option<Vec<Move>> {
        loop {
            let area = builder.unsolved;
            if area.rows().max(area.cols()) <= MAX_SIDE && self.deadline.check().is_ok() {
                let (board, goal) = unsolved_part(&builder)?;
                let manhattan = builder.arrangement.manhattan();
                let bound = self.bound.checked_sub(builder.moves.len()).filter(|&bound| bound > manhattan)?;
                if manhattan == 0 {
                    return Some(builder.moves);
                }
                let setting = Setting {
                    weights: fitted(),
                    bound,
                    width: widths.width(manhattan),
                    threads,
                    seed: self.seed,
                    doubts: true,
                };
                let beam = Beam::new(&board, &goal, setting, &self.runtime.pauses).await;
                for step in self.descend(beam, board.size(), &mut widths).await {
                    builder.play(step);
                }
            }
            let before = builder.moves.len();
            while builder.moves.len() == before {
                self.runtime.deadline.check().ok().filter(|()| before < self.bound)?;
                self.runtime.pauses.after_piece().await;
                if !builder.peel() {
                    return Some(builder.finish());
                }
            }
        }
    }

    /// The moves to the goal, or else to the best board that the beam met.
    async fn descend(&mut self, mut beam: Beam<'_>, size: Size, widths: &mut WidthSchedule) -> Vec<Move> {
        let patience = 64 + 2 * (size.rows() + size.cols());
        let mut settled = Vec::new();
        // The best board is `settled[..kept]` and then `tail` away.
        let (mut nearest, mut kept, mut tail) = (beam.manhattan(), 0, Vec::new());
        loop {
            let (width, expanded) = (widths.width(beam.manhattan() as usize), beam.expanded);
            self.statistics.stored = self.statistics.stored.max(beam.len() as u64);
            // Reading the clock and keeping the books would take as long as a very narrow layer.
            let mut outcome = Advance::Deeper;
            for _ in 0..(512 / width).clamp(1, 16) {
                outcome = beam.advance(width, &|| self.deadline.check().is_err(), &self.runtime.pauses).await;
                if !matches!(outcome, Advance::Deeper) {
                    break;
                }
            }
            match outcome {
                Advance::Solved(moves) => {
                    (kept, tail) = (settled.len(), moves);
                    break;
                }
                Advance::Ended => break,
                Advance::Deeper => widths.record(beam.expanded - expanded),
            }
            settled.extend(beam.settle());
            let (manhattan, path) = beam.leader();
            if manhattan < nearest {
                (nearest, kept, tail) = (manhattan, settled.len(), path);
            } else if settled.len() + path.len() > kept + tail.len() + patience {
                break;
            }
        }
        self.statistics.absorb(Statistics {
            generated: beam.generated,
            expanded: beam.expanded,
            ..Statistics::default()
        });
        settled.truncate(kept);
        settled.extend(tail);
        settled
    }
}

/// The unsolved rectangle as a puzzle of its own: its board and its goal.
fn unsolved_part(builder: &Builder) -> Option<(Board, Board)> {
    let (area, arrangement) = (builder.unsolved, &builder.arrangement);
    let (size, blank) = (Size::new(area.rows(), area.cols()).ok()?, area.index(arrangement.blank_home()));
    let number = |home| ((area.index(home) + area.cells() - blank) % area.cells()) as u16;
    let board = Board::new(size, area.points().map(|point| number(arrangement.tile(point))));
    board.ok().zip(Board::new(size, area.points().map(number)).ok())
}
