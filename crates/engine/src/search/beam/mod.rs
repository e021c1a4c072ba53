//! One run of beam search, made to succeed.
//!
//! [Narrow beams](narrow) bring a giant board within reach of the learned beam. Where that stalls, they or the
//! constructive solver finish lines, and it goes on in the rectangle that is left. The rectangle shrinks each time,
//! so an attempt ends.

mod attempt;
mod layers;
mod narrow;
mod sparse;
#[cfg(test)]
mod tests;
mod width;

use taquin_state::{Board, Move, Size};

pub(crate) use self::attempt::Attempt;
use self::layers::features::MAX_SIDE;
use self::layers::weights::fitted;
use self::layers::{Advance, Beam, Setting};
use self::narrow::{LEARNED_SIDE, Occasion};
pub(crate) use self::sparse::suits as suits_sparse_beam;
use self::width::WidthSchedule;
pub(crate) use self::width::{BOARD_SECONDS, Budget, shortest_run};
use crate::colouring::Colouring;
use crate::error::StopReason;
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

impl Attempt<'_> {
    /// Solves a board, unless the bound, the memory or the call's deadline rules that out. If `end` is a member of a
    /// goal that many boards meet, the moves may stop short of it.
    pub async fn solve(
        &mut self,
        board: &Board,
        end: &Board,
        goal: Option<&Colouring>,
        direction: Direction,
    ) -> Option<Vec<Move>> {
        if direction == Direction::Backwards {
            let moves = self.run(Builder::new(Arrangement::new(end, board))).await?;
            return Some(moves.into_iter().rev().map(Move::opposite).collect());
        }
        let builder = Builder::new(Arrangement::new(board, end));
        // The learned beam takes every tile home, so on a board of its size all must be sorted.
        let goal = goal.filter(|_| is_giant(board));
        self.run(goal.into_iter().fold(builder, Builder::counting)).await
    }

    /// Solves a giant board on which few tiles count, with the narrow beams alone.
    pub async fn solve_narrowly(
        &mut self,
        board: &Board,
        member: &Board,
        goal: &Colouring,
    ) -> Option<Vec<Move>> {
        let _path = self.path_memory().filter(|_| is_giant(board))?;
        let mut builder = Builder::new(Arrangement::new(board, member)).counting(goal);
        self.reduce(&mut builder, Occasion::Alone).await;
        (!builder.moves.is_empty()).then(|| builder.finish())
    }

    async fn run(&mut self, mut builder: Builder) -> Option<Vec<Move>> {
        let runtime = self.runtime;
        let _path = self.path_memory()?;
        self.reduce(&mut builder, Occasion::Start).await;
        if !builder.has_cells_left() {
            return Some(builder.finish());
        }
        let size = Size::new(builder.unsolved.rows(), builder.unsolved.cols()).ok()?;
        let manhattan = Some(builder.arrangement.manhattan()).filter(|&manhattan| manhattan < self.bound)?;
        let bytes = |threads, width| layers::bytes(size, threads, width) as u64;
        let mut threads = self.threads();
        while threads > 1 && bytes(threads, 0) > runtime.memory().available() / THREADS_SHARE {
            threads -= 1;
        }
        let Some((widths, _memory)) =
            self.widths(manhattan, threads, &self.deadline, |width| bytes(threads, width))
        else {
            return (!builder.moves.is_empty()).then(|| builder.finish());
        };
        let search = self.alternate(builder, widths, threads);
        if threads == 1 { search.await } else { runtime.in_pool(threads, search).await }
    }

    async fn alternate(
        &mut self,
        mut builder: Builder,
        mut widths: WidthSchedule,
        threads: usize,
    ) -> Option<Vec<Move>> {
        loop {
            let area = builder.unsolved;
            if builder.has_cells_left()
                && area.rows().max(area.cols()) <= MAX_SIDE
                && self.deadline.check().is_ok()
            {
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
                    doubts: !self.counts_slides,
                    turn: if self.counts_slides { turn_in_moves(manhattan) } else { 0.0 },
                };
                let beam = Beam::new(&board, &goal, setting, &self.runtime.pauses).await;
                for step in self.descend(beam, board.size(), &mut widths).await {
                    builder.play(step);
                }
            }
            let before = builder.moves.len();
            if self.deadline.check().is_ok() {
                let stall = Occasion::Stall(builder.arrangement.manhattan());
                self.reduce(&mut builder, stall).await;
            }
            while builder.moves.len() == before {
                // What the reserve was kept for is finished, even if it takes a little longer.
                let stop = self.runtime.deadline.check().err();
                let is_in_reserve = stop == Some(StopReason::TimeLimit) && !self.reserve.is_zero();
                if before >= self.bound || (stop.is_some() && !is_in_reserve) {
                    return None;
                }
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

fn is_giant(board: &Board) -> bool {
    board.size().cells() > LEARNED_SIDE.pow(2)
}

/// What a turn costs the learned beam where slides count. At a high cost, a beam with far to go stalls.
fn turn_in_moves(manhattan: usize) -> f32 {
    (7.0 / (manhattan as f32).sqrt().sqrt()).min(2.5)
}

/// The unsolved rectangle as a puzzle of its own: its board and its goal.
fn unsolved_part(builder: &Builder) -> Option<(Board, Board)> {
    let (area, arrangement) = (builder.unsolved, &builder.arrangement);
    let (size, blank) = (Size::new(area.rows(), area.cols()).ok()?, area.index(arrangement.blank_home()));
    let number = |home| ((area.index(home) + area.cells() - blank) % area.cells()) as u16;
    let board = Board::new(size, area.points().map(|point| number(arrangement.tile(point))));
    board.ok().zip(Board::new(size, area.points().map(number)).ok())
}
