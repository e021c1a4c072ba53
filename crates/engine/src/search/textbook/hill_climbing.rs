//! Hill climbing: always the move that lowers the estimate most, until none lowers it.
//!
//! A restart is a seeded random walk from the local minimum. It stays part of the path, so the moves are
//! always a legal way from the start to the current board.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::run::{Found, Run};
use super::trace::Traced;
use crate::error::StopReason;
use crate::heuristics::Estimate;
use crate::runtime::Reservation;
use taquin_state::{Move, State};

struct Climber<'e, S, E: Estimate> {
    estimate: &'e E,
    state: S,
    blank: usize,
    memo: E::Memo,
    path: Vec<Move>,
    memory: Reservation,
}

impl<S: State, E: Estimate> Climber<'_, S, E> {
    /// The memo after a move, and whether the move reaches the goal.
    fn look(&mut self, run: &mut Run, step: Move, goal: &S) -> (E::Memo, bool) {
        let target = run.geometry.after(self.blank, step);
        self.state.swap(self.blank, target);
        let memo = self.estimate.advance(self.memo, &self.state, target, self.blank);
        let arrives = E::value(memo) == 0 && run.geometry.is_goal(&self.state, goal);
        self.state.swap(self.blank, target);
        run.statistics.generated += 1;
        (memo, arrives)
    }

    fn take(&mut self, run: &Run, step: Move, memo: E::Memo) -> Result<(), StopReason> {
        let target = run.geometry.after(self.blank, step);
        self.state.swap(self.blank, target);
        (self.blank, self.memo) = (target, memo);
        match self.path.pop_if(|last| *last == step.opposite()) {
            Some(_) => Ok(()),
            None => self.memory.push(&mut self.path, step),
        }
    }
}

pub(super) fn search<S: State, E: Estimate>(
    run: &mut Run,
    state: S,
    estimate: &E,
    mut restarts: u32,
    seed: u64,
) -> Found {
    let geometry = run.geometry;
    let goal: S = geometry.goal_state();
    let (blank, memo) = (geometry.blank(&state), estimate.start(&state));
    run.prove(E::value(memo) as usize);
    let mut climber = Climber { estimate, state, blank, memo, path: Vec::new(), memory: run.reservation() };
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut walk, mut last) = (0, None);
    loop {
        run.expand(|_| {
            let (moves, h) = (climber.path.clone(), E::value(climber.memo) as usize);
            Traced { g: moves.len(), moves, h, f: h, ..Traced::default() }
        })?;
        let steps: Vec<Move> = geometry.moves(climber.blank, last).collect();
        // A walk has one move to weigh. Draws are 32 bits wide, so that a seed means the same everywhere.
        let steps = match walk {
            0 => &steps[..],
            _ => &[steps[random.random_range(0..steps.len() as u32) as usize]],
        };
        let looks = steps.iter().map(|&step| (step, climber.look(run, step, &goal)));
        let best = looks.min_by_key(|&(_, (memo, arrives))| (E::value(memo), !arrives));
        let (step, (memo, arrives)) = best.ok_or(StopReason::DeadEnd)?;
        if arrives || walk > 0 || E::value(memo) < E::value(climber.memo) {
            climber.take(run, step, memo)?;
            if arrives {
                return Ok(climber.path);
            }
            walk -= u32::from(walk > 0);
            last = (walk > 0).then_some(step);
        } else if restarts > 0 {
            restarts -= 1;
            walk = random.random_range(2..=geometry.cells() as u32);
        } else {
            return Err(StopReason::LocalMinimum(run.board_after(&climber.path)));
        }
    }
}
