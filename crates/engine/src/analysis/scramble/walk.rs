//! Random walks of the blank.

use taquin_state::{Board, Cell, Move};

use super::rng::SeededRng;
use crate::error::StopReason;
use crate::goal_frame::GoalFrame;
use crate::runtime::Deadline;

pub(super) struct Walk {
    pub board: Board,
    pub path: Vec<Move>,
    /// The most moves that the path has had.
    pub longest: usize,
}

/// By its number, the home of each tile that is like no other, and that the goal asks for.
pub(super) fn homes(goal: &GoalFrame) -> Vec<Option<Cell>> {
    let has_own_home = |cell: Cell| {
        goal.colouring.as_ref().is_none_or(|colouring| {
            let group = colouring.wanted[cell.index()].and_then(|colour| colouring.group_of(colour));
            group.is_some_and(|group| colouring.groups[group].tiles == 1)
        })
    };
    goal.board.positions().into_iter().map(|cell| has_own_home(cell).then_some(cell)).collect()
}

impl Walk {
    pub fn from(board: &Board) -> Self {
        Walk { board: board.clone(), path: Vec::new(), longest: 0 }
    }

    /// Takes steps that never undo the last.
    pub fn at_random(&mut self, steps: usize, rng: &mut SeededRng) {
        for _ in 0..steps {
            let mut choices = Move::ALL.to_vec();
            choices
                .retain(|&step| Some(&step.opposite()) != self.path.last() && self.neighbour(step).is_some());
            rng.pick(&choices).into_iter().for_each(|step| self.take(step));
        }
    }

    /// Goes on to `length` with moves that each take a tile farther from home. From a dead end it retreats, the
    /// farther the longer it has been stuck, and it gives up after `patience` moves without a longer path.
    pub fn outwards(
        &mut self,
        length: usize,
        homes: &[Option<Cell>],
        patience: usize,
        rng: &mut SeededRng,
        deadline: &Deadline,
    ) -> Result<(), StopReason> {
        let size = self.board.size();
        let first = self.path.len();
        let mut choices = Vec::new();
        let mut stalled = 0;
        let mut turns = 0_u32;
        while self.path.len() < length {
            turns = turns.wrapping_add(1);
            if stalled >= patience {
                return Err(StopReason::DeadEnd);
            } else if turns.is_multiple_of(4096) {
                deadline.check()?;
            }
            let leads_away = |&step: &Move| {
                let Some(cell) = self.neighbour(step) else { return false };
                let home = homes[self.board.tiles()[cell.index()].index()];
                home.is_some_and(|home| size.distance(self.board.blank(), home) > size.distance(cell, home))
            };
            choices.clear();
            choices.extend(Move::ALL.into_iter().filter(leads_away));
            let longest = self.longest;
            if let Some(step) = rng.pick(&choices) {
                self.take(step);
            } else if self.path.len() == first {
                return Err(StopReason::DeadEnd);
            } else {
                let reach = 2 + stalled.isqrt() / 4;
                let retreat = 1 + rng.below(reach).min(rng.below(reach));
                for step in self.path.drain(self.path.len().saturating_sub(retreat).max(first)..).rev() {
                    self.board.slide(step.opposite());
                }
            }
            stalled = if self.longest > longest { 0 } else { stalled + 1 };
        }
        Ok(())
    }

    fn neighbour(&self, step: Move) -> Option<Cell> {
        self.board.size().neighbour(self.board.blank(), step)
    }

    fn take(&mut self, step: Move) {
        self.board.slide(step);
        self.path.push(step);
        self.longest = self.longest.max(self.path.len());
    }
}
