//! Narrow beams, which bring a giant board within reach of the learned one.
//!
//! They sort all tiles to near their homes, and then finish one line after another.

mod disorder;
mod field;
mod grid;
mod lookahead;
mod placing;
mod poisson;
mod sorting;
#[cfg(test)]
mod tests;

use self::disorder::Disorder;
use super::attempt::Attempt;
use super::width::WidthSchedule;
use crate::area::Area;
use crate::search::constructive::Builder;
use crate::solution::Statistics;

/// On a sorted square of this side, the learned beam does better than the narrow ones.
pub(super) const LEARNED_SIDE: usize = 20;
/// The same holds up to this Manhattan distance, which on a thin board is at most so much for each of its lines.
const LEARNED_DISTANCE: usize = 800;
const LEARNED_DISTANCE_A_LINE: usize = 100;
/// After a stall on no more cells than this, the constructive solver does little harm.
const FEW_CELLS: usize = 100;
/// Widths are planned as if the Manhattan distance were this much greater, which leaves the learned beam its time.
const DISTANCE_KEPT_BACK: usize = 20 * LEARNED_DISTANCE;
/// The narrow beams expand so many nodes while the learned beam expands a board. Budgets count boards.
const NODES_PER_BOARD: usize = 8;
/// Wider beams find no better.
const WIDEST: usize = 256;
/// The grid, and the tables of the scores and of the potential.
const BYTES_PER_CELL: usize = 64;
const FIXED_BYTES: usize = 1 << 19;

/// Why the narrow beams get a turn.
#[derive(Clone, Copy)]
pub(super) enum Occasion {
    Start,
    /// The learned beam stalled at this Manhattan distance. It gets another try at half of that.
    Stall(usize),
    /// Few tiles count, and the learned beam gets no turn.
    Alone,
}

impl Occasion {
    /// Whether the narrow beams do better than the learned one on what is left.
    fn suits(self, unsolved: Area, left: &Disorder) -> bool {
        let lines = unsolved.rows().min(unsolved.cols());
        left.tiles > 0
            && match self {
                // With under half a step for each cell, the learned beam may find the way that the blank came.
                Occasion::Start => {
                    left.manhattan > LEARNED_DISTANCE.min(LEARNED_DISTANCE_A_LINE * lines)
                        && 2 * left.manhattan > left.area.cells()
                }
                Occasion::Alone => true,
                Occasion::Stall(manhattan) => 2 * left.manhattan > manhattan && unsolved.cells() > FEW_CELLS,
            }
    }
}

/// One turn of the narrow beams.
struct Reduction<'a, 'b> {
    attempt: &'a mut Attempt<'b>,
    builder: &'a mut Builder,
    occasion: Occasion,
    widths: WidthSchedule,
    threads: usize,
    /// The share of the attempt's reserve that each step of a tile needs.
    reserve_a_step: f32,
}

impl Attempt<'_> {
    /// Goes on with a solution for as long as the narrow beams suit it, and the deadline and the memory allow.
    pub(super) async fn reduce(&mut self, builder: &mut Builder, occasion: Occasion) {
        let (runtime, started) = (self.runtime, self.deadline.elapsed());
        let left = Disorder::of(builder, &runtime.pauses).await;
        if !occasion.suits(builder.unsolved, &left) {
            return;
        }
        // After a stall, this already runs in the learned beam's pool.
        let threads = if matches!(occasion, Occasion::Stall(_)) { 1 } else { self.threads() };
        let fixed = FIXED_BYTES + BYTES_PER_CELL * builder.arrangement.area().cells();
        let bytes = |width: usize| (fixed + threads * lookahead::bytes(width.min(WIDEST))) as u64;
        let distance_in_boards = left.distance / NODES_PER_BOARD;
        let Some((widths, _memory)) = self.widths(distance_in_boards, threads, &runtime.deadline, bytes)
        else {
            return;
        };
        let reserve_a_step = self.share_left / left.distance as f32;
        let mut reduction = Reduction { attempt: self, builder, occasion, widths, threads, reserve_a_step };
        if threads == 1 {
            reduction.run().await
        } else {
            runtime.in_pool(threads, reduction.run()).await
        }
        self.budget = self.budget.after(self.deadline.elapsed() - started);
    }
}

impl Reduction<'_, '_> {
    async fn run(&mut self) {
        self.sort().await;
        while self.builder.unsolved.cells() > 4 && self.work_left().await.is_some() {
            self.place(self.builder.next_line(LEARNED_SIDE)).await;
        }
    }

    /// What is left, if the narrow beams are to go on with it.
    async fn work_left(&mut self) -> Option<Disorder> {
        let left = Disorder::of(self.builder, &self.attempt.runtime.pauses).await;
        self.attempt.keep_reserve(self.reserve_a_step * left.distance as f32);
        let may_go_on =
            self.attempt.deadline.check().is_ok() && self.builder.moves.len() < self.attempt.bound;
        (may_go_on && self.occasion.suits(self.builder.unsolved, &left)).then_some(left)
    }

    /// The width at which the time is enough for the moves of this Manhattan distance, and for the learned beam.
    fn width(&self, manhattan: usize) -> usize {
        self.widths.width((manhattan + DISTANCE_KEPT_BACK) / NODES_PER_BOARD).min(WIDEST)
    }

    fn count(&mut self, expanded: u64) {
        self.widths.record(expanded / NODES_PER_BOARD as u64);
        self.attempt.statistics.absorb(Statistics {
            expanded,
            generated: 3 * expanded,
            ..Statistics::default()
        });
    }
}
