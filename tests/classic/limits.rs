use std::sync::{Arc, Mutex};
use std::time::Duration;

use taquin_engine::{CancelToken, StopReason};
use taquin_oracle::goal_board;

use super::*;

/// Board 4 of Korf (1985): 56 moves from the blank-first goal, at Manhattan distance 42.
const HARD: &str = "5 12 10 7/15 11 14 0/8 2 1 13/3 4 9 6";

fn every_search() -> Vec<Options> {
    let informed = |algorithm| method(algorithm, HeuristicKind::Manhattan);
    vec![
        informed(Algorithm::AStar),
        informed(Algorithm::AStar).weight(1.05),
        method(Algorithm::Greedy, HeuristicKind::Misplaced),
        method(Algorithm::Bfs, HeuristicKind::Auto),
        method(Algorithm::BfsTree, HeuristicKind::Auto),
        informed(Algorithm::Ida),
        informed(Algorithm::Hill).restarts(u32::MAX),
    ]
}

#[test]
fn the_memory_limit_gives_a_bound_and_frees_the_memory() {
    let (board, limit) = (board(HARD), 1_000_000);
    let solver = Solver::builder(board.size()).goal(Goal::BlankFirst).memory(limit).build().unwrap();
    for (options, least) in every_search().iter().zip([44, 44, 14, 10, 10]) {
        let [first, again] = [(); 2].map(|()| stopped(solver.solve_with(&board, options)));
        assert_eq!(first.stop_reason(), Some(&StopReason::MemoryLimit));
        assert!((least..=56).contains(&first.lower_bound()), "{options:?}: {first}");
        assert!((limit / 100..limit / 12).contains(&first.statistics().stored()), "{options:?}: {first:?}");
        assert_eq!(first.statistics().stored(), again.statistics().stored());
    }
}

#[test]
fn large_states_are_charged_in_full() {
    let solver = Solver::builder("100".parse().unwrap()).memory(4 << 20).build().unwrap();
    let board = walk(&goal_board(solver.goal()), 5000, 1);
    for options in &every_search()[..5] {
        let stored = stopped(solver.solve_with(&board, options)).statistics().stored();
        assert!((50..(4 << 20) / 20_000).contains(&stored), "{options:?}: {stored}");
    }
}

#[test]
fn ida_needs_no_memory() {
    let board = board("8 6 7/2 5 4/3 0 1");
    let solver = Solver::builder(board.size()).memory(0).build().unwrap();
    assert_eq!(solve(&solver, &board, &method(Algorithm::Ida, HeuristicKind::Conflict)).len(), 31);
}

#[test]
fn every_search_heeds_the_clock_and_the_token() {
    let (solver, board) = (solver("4", Goal::BlankFirst), board(HARD));
    for options in every_search() {
        let late = stopped(solver.solve_with(&board, &options.clone().time_limit(Duration::ZERO)));
        assert_eq!(late.stop_reason(), Some(&StopReason::TimeLimit));
    }
    // Cancelled in mid-search, at a rise of the bound.
    for index in [0, 3, 4, 5] {
        let token = CancelToken::new();
        let options = every_search().remove(index).cancel_token(token.clone()).on_progress(move |progress| {
            if progress.statistics().expanded() > 0 {
                token.cancel();
            }
        });
        let stopped = stopped(solver.solve_with(&board, &options));
        assert_eq!(stopped.stop_reason(), Some(&StopReason::Cancelled));
        assert!(stopped.statistics().expanded() > 0 && stopped.lower_bound() < 56);
    }
}

#[test]
fn a_search_that_is_stopped_before_it_has_its_tables_still_has_a_bound() {
    let options = method(Algorithm::AStar, HeuristicKind::Pdb).time_limit(Duration::ZERO);
    assert_eq!(stopped(solver("4", Goal::BlankFirst).solve_with(&board(HARD), &options)).lower_bound(), 42);
}

#[test]
fn a_stopped_search_gets_no_credit_for_a_first_solution_that_is_shortest() {
    let options = method(Algorithm::AStar, HeuristicKind::Manhattan).time_limit(Duration::ZERO);
    let solution = solver("3", Goal::BlankLast).solve_with(&board("1 3 6/4 0 2/7 5 8"), &options).unwrap();
    assert_eq!((solution.is_optimal(), solution.record().algorithm()), (true, Algorithm::Rows));
}

#[test]
fn reported_bounds_rise_to_the_length() {
    let (solver, board) = (solver("3", Goal::BlankFirst), board("0 3 8/4 1 7/2 6 5"));
    for algorithm in [Algorithm::AStar, Algorithm::Ida] {
        let bounds = Arc::new(Mutex::new(Vec::new()));
        let seen = bounds.clone();
        let options = method(algorithm, HeuristicKind::Manhattan)
            .on_progress(move |progress| seen.lock().unwrap().push(progress.lower_bound()));
        solve(&solver, &board, &options);
        bounds.lock().unwrap().dedup();
        assert_eq!(*bounds.lock().unwrap(), [14, 16, 18, 20]);
    }
}

#[test]
fn contradictory_options_are_refused_with_their_cause() {
    let (solver, board) = (solver("3", Goal::BlankLast), board("1 2 3/4 5 6/7 0 8"));
    let with = |algorithm| Options::new().algorithm(algorithm);
    for (options, cause) in [
        (with(Algorithm::Greedy).optimal(true), "greedy cannot promise"),
        (with(Algorithm::Hill).optimal(true), "hill cannot promise"),
        (with(Algorithm::AStar).weight(2.0).optimal(true), "a weight of 2 cannot promise"),
        (with(Algorithm::Auto).weight(0.5), "at least 1, not 0.5"),
        (with(Algorithm::AStar).weight(f64::NAN), "not NaN"),
        (with(Algorithm::AStar).weight(f64::INFINITY), "not inf"),
        (with(Algorithm::Ida).weight(2.0), "a weight is for astar, not for ida"),
        (with(Algorithm::Ida).restarts(1), "restarts are for hill, not for ida"),
        (with(Algorithm::Bfs).heuristic(HeuristicKind::Manhattan), "bfs uses no heuristic"),
        (with(Algorithm::AStar).checkpoint("unused"), "checkpoint"),
    ] {
        match solver.solve_with(&board, &options) {
            Err(SolveError::Unsupported(message)) => assert!(message.contains(cause), "{message}"),
            other => panic!("{options:?} gave {other:?}"),
        }
    }
}

#[test]
fn a_size_without_tables_says_so() {
    let solver = solver("20", Goal::BlankLast);
    let result = solver
        .solve_with(&walk(&goal_board(solver.goal()), 3, 0), &method(Algorithm::AStar, HeuristicKind::Pdb));
    assert!(result.unwrap_err().to_string().contains("no pattern databases for a 20x20 board"));
}
