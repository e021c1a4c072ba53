//! Multi-tile answers for boards that have no multi-tile tables.
//!
//! The single-tile anytime search does the work. Its bounds are in another metric, so none of them gets out.

use std::sync::{Arc, Mutex};

use taquin_state::{Board, Metric, Move};

use crate::heuristics::multi_tile_bound;
use crate::names::Algorithm;
use crate::record::SearchRecord;
use crate::runtime::{Progress, Runtime, lock};
use crate::search::context::Context;
use crate::solution::Solution;

/// Of the solutions that a single-tile search reports, the one with the fewest slides.
pub(super) fn fewest_slides(
    context: &Context,
    board: &Board,
    search: impl FnOnce(&Context) -> Solution,
) -> Solution {
    let lower_bound = multi_tile_bound(board, &context.goal.board);
    let fewest = Arc::new(Mutex::new(None));
    let kept = Arc::clone(&fewest);
    let callers = context.runtime.clone();
    let on_progress = Arc::new(move |progress: &Progress<'_>| {
        let mut kept = lock(&kept);
        let best = progress.best.filter(|moves| keep_if_better(&mut kept, moves));
        callers.report(Progress {
            lower_bound,
            statistics: progress.statistics,
            best,
            ..Progress::default()
        });
    });
    let last =
        search(&context.with_runtime(Runtime { on_progress: Some(on_progress), ..context.runtime.clone() }));
    let mut fewest = lock(&fewest).take();
    keep_if_better(&mut fewest, &last.moves);
    // A proof in single-tile moves proves nothing here, and its iterations would mislead.
    let algorithm = if last.record.algorithm == Algorithm::Rows { Algorithm::Rows } else { Algorithm::Beam };
    let record = SearchRecord::new(algorithm, None);
    context.solved(board, fewest.unwrap_or(last.moves), Metric::Multi, lower_bound, last.statistics, record)
}

fn keep_if_better(kept: &mut Option<Vec<Move>>, moves: &[Move]) -> bool {
    let better = kept.as_ref().is_none_or(|kept| Metric::Multi.length(moves) < Metric::Multi.length(kept));
    if better {
        *kept = Some(moves.to_vec());
    }
    better
}
