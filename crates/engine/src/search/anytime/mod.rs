//! The best answer within a time limit, for big boards.
//!
//! A valid solution exists from the first step on, so a limit or a cancellation only ends its improvement.

mod incumbent;
mod multi_tile;
mod schedule;
mod sliced;
mod windows;

use std::time::Duration;

use taquin_state::{Board, IllegalMove, Metric, Move};

use self::incumbent::Incumbent;
use self::schedule::Proofs;
pub(crate) use self::sliced::improve_in_slices;
use crate::error::{ErrorKind, SolveError};
use crate::names::{Algorithm, HeuristicKind};
use crate::record::SearchRecord;
use crate::search::constructive::push_reduced;
use crate::search::context::Context;
use crate::search::upper_bound::constructive_solution;
use crate::solution::Solution;

/// The time limit of a call that would otherwise have no end.
pub(crate) const DEFAULT_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub effort: Effort,
    pub metric: Metric,
    pub seed: u64,
}

/// Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Constructive,
    Beams,
    Proofs,
}

pub(crate) fn solve(context: &Context, board: &Board, settings: &Settings) -> Solution {
    let single_tile = |context: &Context| {
        let mut best = Incumbent::new(context, board, constructive_solution(context, board));
        match settings.effort {
            Effort::Constructive => {}
            Effort::Beams => schedule::improve(&mut best, settings.seed, Proofs::Never),
            Effort::Proofs => schedule::improve(&mut best, settings.seed, Proofs::WithinReach),
        }
        best.into_solution()
    };
    match settings.metric {
        Metric::Multi => multi_tile::fewest_slides(context, board, single_tile),
        _ => single_tile(context),
    }
}

/// Shortens moves that solve the board.
pub(crate) fn shorten(context: &Context, board: &Board, moves: &[Move]) -> Solution {
    let mut reduced = Vec::with_capacity(moves.len());
    moves.iter().for_each(|&step| push_reduced(&mut reduced, step));
    let mut best = Incumbent::new(context, board, reduced);
    best.record = SearchRecord::new(Algorithm::Ida, Some(HeuristicKind::Manhattan));
    best.shorten(&context.runtime.deadline);
    best.into_solution()
}

/// Why some moves could not be shortened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShortenError {
    /// A move leaves the board.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The moves are legal, but end elsewhere.
    #[error("the moves do not reach the goal")]
    Unfinished,
    /// The board or the options do not suit the solver.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl ShortenError {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Illegal(_) | Self::Unfinished => ErrorKind::Invalid,
            Self::Solve(error) => error.kind(),
        }
    }
}
