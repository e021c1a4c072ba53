//! Options that contradict each other. A search never ignores one that would have changed its promise.

use crate::{Algorithm, HeuristicKind, Options, SolveError};

pub(crate) fn check(options: &Options, algorithm: Algorithm) -> Result<(), SolveError> {
    let weight = options.weight.unwrap_or(1.0);
    let custom = options.custom_heuristic.as_ref();
    let has_heuristic = custom.is_some() || options.heuristic != HeuristicKind::Auto;
    let reason = if !(weight.is_finite() && weight >= 1.0) {
        format!("the weight must be a finite number of at least 1, not {weight}")
    } else if weight > 1.0 && algorithm != Algorithm::AStar {
        format!("a weight is for astar, not for {algorithm}")
    } else if options.restarts > 0 && algorithm != Algorithm::Hill {
        format!("restarts are for hill, not for {algorithm}")
    } else if has_heuristic && matches!(algorithm, Algorithm::Bfs | Algorithm::BfsTree) {
        format!("{algorithm} uses no heuristic; astar and ida do")
    } else if options.optimal && matches!(algorithm, Algorithm::Greedy | Algorithm::Hill) {
        format!("{algorithm} cannot promise an optimal solution; astar and ida can")
    } else if options.optimal && weight > 1.0 {
        format!("a weight of {weight} cannot promise an optimal solution; only a weight of 1 can")
    } else if options.optimal && custom.is_some_and(|heuristic| !heuristic.is_admissible()) {
        "a heuristic that does not declare itself admissible cannot promise an optimal solution".to_owned()
    } else if options.checkpoint.is_some() {
        "only ida with pattern databases can keep a checkpoint".to_owned()
    } else {
        return Ok(());
    };
    Err(SolveError::Unsupported(reason))
}
