//! Multi-tile answers for boards that have no multi-tile tables.
//!
//! The single-tile anytime search does the work. Its bounds are in another metric, so none of them gets out.

use std::sync::{Arc, Mutex};

use super::bound::multi_tile_bound;
use crate::crew::lock;
use crate::job::Job;
use crate::{Metric, Move, Progress, Solution, SolveError, anytime};

/// Of the solutions that the anytime search finds, the one with the fewest slides.
pub(super) fn solve(job: &Job) -> Result<Solution, SolveError> {
    let lower_bound = multi_tile_bound(job.board, job.solver.goal());
    let fewest = Arc::new(Mutex::new(None));
    let (kept, callback) = (Arc::clone(&fewest), job.options.on_progress.clone());
    let options = job.options.clone().metric(Metric::Single).on_progress(move |progress| {
        let mut kept = lock(&kept);
        let best = progress.best.filter(|moves| keep_if_better(&mut kept, moves));
        if let Some(callback) = &callback {
            callback(&Progress { lower_bound, statistics: progress.statistics, best, ..Progress::default() });
        }
    });
    match anytime::solve(&Job { options: &options, ..job.clone() }, options.algorithm) {
        Ok(last) => {
            let mut fewest = lock(&fewest).take();
            keep_if_better(&mut fewest, &last.moves);
            Ok(job.solved(fewest.unwrap_or(last.moves), lower_bound, last.statistics))
        }
        Err(SolveError::Stopped(stopped)) => {
            Err(job.stopped(stopped.reason, lower_bound, stopped.statistics))
        }
        Err(error) => Err(error),
    }
}

fn keep_if_better(kept: &mut Option<Vec<Move>>, moves: &[Move]) -> bool {
    let better = kept.as_ref().is_none_or(|kept| Metric::Multi.length(moves) < Metric::Multi.length(kept));
    if better {
        *kept = Some(moves.to_vec());
    }
    better
}
