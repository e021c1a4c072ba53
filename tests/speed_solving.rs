//! The multi-tile metric, every shortest solution and reviews, against breadth-first search.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_engine::{
    Algorithm, Board, CancelToken, Goal, HeuristicKind, Metric, Move, Options, Scrambler, Size, SolveError,
    Solver, StopReason,
};
use taquin_oracle::{Oracle, neighbours};

const ROSETTA: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
/// One of the hardest boards in the multi-tile metric, at 43 moves (Norskog and Davidson, 2010).
const TRANSPOSED: &str = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0";

fn multi() -> Options {
    Options::new().metric(Metric::Multi)
}

fn solver_for(goal: &Board) -> Solver {
    Solver::builder(goal.size()).goal(goal.clone()).threads(2).build().unwrap()
}

fn blank_last(rows: usize, cols: usize) -> Board {
    Goal::BlankLast.board(Size::new(rows, cols).unwrap()).unwrap()
}

fn check(oracle: &Oracle, solver: &Solver, options: &Options, metric: Metric, count: usize) {
    let options = options.clone().metric(metric);
    for board in oracle.sample(count) {
        let (distance, ways) = oracle.known[board];
        let solution = solver.solve_with(board, &options).unwrap();
        assert_eq!(&board.after(solution.moves()).unwrap(), solver.goal());
        assert_eq!((solution.len(), solution.is_optimal()), (distance, true), "{board}");
        let all = all_solutions(solver, board, &options);
        assert_eq!(all.len() as u64, ways, "{board} to {}", solver.goal());
        assert!(all.iter().all(|moves| metric.length(moves) == distance));
    }
}

/// Checks that each solution works and comes once.
fn all_solutions(solver: &Solver, board: &Board, options: &Options) -> HashSet<Vec<Move>> {
    let mut all = HashSet::new();
    let summary = solver.each_solution(board, options, |moves| {
        assert_eq!(&board.after(moves).unwrap(), solver.goal());
        assert!(all.insert(moves.to_vec()), "a solution of {board} came twice");
        ControlFlow::Continue(())
    });
    let summary = summary.unwrap();
    assert_eq!((summary.count(), summary.is_complete()), (all.len() as u64, true));
    all
}

#[test]
fn lengths_and_counts_on_3x3_match_breadth_first_search() {
    let goal = blank_last(3, 3);
    for (metric, diameter) in [(Metric::Multi, 24), (Metric::Single, 31)] {
        let oracle = Oracle::new(&goal, metric, usize::MAX);
        assert_eq!((oracle.known.len(), oracle.layers.len() - 1), (181_440, diameter));
        check(&oracle, &solver_for(&goal), &Options::new(), metric, 30);
    }
}

#[test]
fn lengths_and_counts_on_rectangles_match_breadth_first_search() {
    for goal in [blank_last(2, 2), blank_last(2, 3), blank_last(4, 2), "3 0 1 2/7 5 4 6".parse().unwrap()] {
        for metric in [Metric::Multi, Metric::Single] {
            let (oracle, solver) = (Oracle::new(&goal, metric, usize::MAX), solver_for(&goal));
            check(&oracle, &solver, &Options::new(), metric, 8);
            if metric == Metric::Single {
                check(&oracle, &solver, &Options::new().heuristic(HeuristicKind::Manhattan), metric, 2);
            }
        }
    }
}

#[test]
fn every_size_and_home_of_the_blank_has_the_right_multi_tile_lengths() {
    let sizes = (2..=8).flat_map(|rows| (2..=16 / rows).map(move |cols| Size::new(rows, cols).unwrap()));
    for size in sizes {
        for home in size.iter() {
            let mut tiles: Vec<u16> = (1..size.cells() as u16).rev().collect();
            tiles.insert(home.index(), 0);
            let goal = Board::new(size, tiles).unwrap();
            check(
                &Oracle::new(&goal, Metric::Multi, 1500),
                &solver_for(&goal),
                &Options::new(),
                Metric::Multi,
                1,
            );
        }
    }
}

#[test]
fn the_rosetta_board_has_two_solutions_of_52_moves_and_needs_31_slides() {
    let (board, solver) = (ROSETTA.parse().unwrap(), solver_for(&blank_last(4, 4)));
    let lengths: Vec<usize> = all_solutions(&solver, &board, &Options::new()).iter().map(Vec::len).collect();
    assert_eq!(lengths, [52, 52]);
    let solution = solver.solve_with(&board, &multi()).unwrap();
    assert_eq!(&board.after(solution.moves()).unwrap(), solver.goal());
    assert_eq!((solution.len(), solution.is_optimal()), (31, true));
}

#[test]
fn threads_and_table_sizes_change_no_answer() {
    let goal = blank_last(3, 4);
    let small = Solver::builder(goal.size()).threads(3).memory(100 << 10).build().unwrap();
    let large = Solver::builder(goal.size()).threads(1).build().unwrap();
    let mut scrambler = Scrambler::new(&goal, 8);
    for board in std::iter::repeat_with(|| scrambler.board()).take(6) {
        assert_eq!(all_solutions(&small, &board, &multi()), all_solutions(&large, &board, &multi()));
    }
}

#[test]
fn a_break_ends_the_listing() {
    let (board, solver) = ("8 6 7/2 5 4/3 0 1".parse().unwrap(), solver_for(&blank_last(3, 3)));
    for (options, length) in [(Options::new(), 31), (multi(), 20)] {
        let mut calls = 0;
        let summary = solver.each_solution(&board, &options, |_| {
            calls += 1;
            if calls < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let summary = summary.unwrap();
        assert_eq!(
            (calls, summary.count(), summary.solution().len(), summary.is_complete()),
            (2, 2, length, false)
        );
    }
}

#[test]
fn a_stopped_multi_tile_search_gives_its_bound_in_slides() {
    let (token, solver) = (CancelToken::new(), solver_for(&blank_last(4, 4)));
    let options = multi().cancel_token(token.clone()).on_progress(move |progress| {
        if progress.lower_bound() >= 28 {
            token.cancel();
        }
    });
    let stopped = solver.solve_with(&TRANSPOSED.parse().unwrap(), &options).unwrap();
    assert_eq!(stopped.stop_reason(), Some(&StopReason::Cancelled));
    assert!((28..=32).contains(&stopped.lower_bound()), "{stopped}");
}

#[test]
fn big_boards_get_a_valid_answer_and_a_true_bound_in_slides() {
    let goal = blank_last(5, 5);
    let solver = solver_for(&goal);
    let bounds = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&bounds);
    let options = (multi().time_limit(Duration::from_millis(20)))
        .on_progress(move |progress| seen.lock().unwrap().push(progress.lower_bound()));
    let oracle = Oracle::new(&goal, Metric::Multi, 20_000);
    for board in oracle.sample(4) {
        let solution = solver.solve_with(board, &options).unwrap();
        assert_eq!(board.after(solution.moves()).unwrap(), goal);
        assert_eq!(solution.len(), Metric::Multi.length(solution.moves()));
        let mut bounds = bounds.lock().unwrap();
        assert!(bounds.drain(..).chain([solution.lower_bound()]).all(|bound| bound <= oracle.known[board].0));
    }
    let board = Scrambler::new(&goal, 1).board();
    assert!(!solver.solve_with(&board, &options).unwrap().is_optimal());
    assert_eq!(
        solver.solve_with(&board, &options.optimal(true)).unwrap().stop_reason(),
        Some(&StopReason::TimeLimit)
    );
}

#[test]
fn options_that_cannot_work_are_refused() {
    let (board, solver) = ("1 2 3/4 5 6/7 0 8".parse().unwrap(), solver_for(&blank_last(3, 3)));
    let unfit = [
        multi().algorithm(Algorithm::AStar),
        multi().heuristic(HeuristicKind::Manhattan),
        multi().weight(2.0),
        multi().checkpoint("unused"),
    ];
    for options in &unfit {
        assert!(matches!(solver.solve_with(&board, options), Err(SolveError::Unsupported(_))), "{options:?}");
    }
    for options in
        unfit.iter().chain(&[Options::new().algorithm(Algorithm::Greedy), Options::new().weight(2.0)])
    {
        let listed = solver.each_solution(&board, options, |_| panic!("nothing may be listed"));
        assert!(matches!(listed, Err(SolveError::Unsupported(_))), "{options:?}");
    }
}

/// A solve that wanders for `detour` steps, and then goes home in the single-tile metric.
fn wandering_solve(solver: &Solver, board: &Board, detour: usize, random: &mut ChaCha8Rng) -> Vec<Move> {
    let (mut end, mut moves) = (board.clone(), Vec::new());
    while moves.len() < detour {
        let step = Move::ALL[random.random_range(0..4)];
        moves.extend(end.slide(step).map(|_| step));
    }
    moves.extend(solver.solve_with(&end, &Options::new().algorithm(Algorithm::Rows)).unwrap().moves());
    moves
}

#[test]
fn reviews_match_breadth_first_search() {
    let mut random = ChaCha8Rng::seed_from_u64(8);
    for (goal, metric) in [
        (blank_last(2, 4), Metric::Single),
        (blank_last(2, 4), Metric::Multi),
        (blank_last(3, 3), Metric::Multi),
    ] {
        let (oracle, solver) = (Oracle::new(&goal, metric, usize::MAX), solver_for(&goal));
        let distance = |board: &Board| oracle.known[board].0;
        for start in oracle.sample(1).step_by(2) {
            let mut moves = wandering_solve(&solver, start, 12, &mut random);
            let review = solver.review(start, &moves, &Options::new().metric(metric)).unwrap();
            moves.truncate((0..).find(|&length| start.after(&moves[..length]).unwrap() == goal).unwrap());
            assert_eq!((review.length(), review.optimal()), (metric.length(&moves), Some(distance(start))));
            assert!(review.is_complete() && review.stop_reason().is_none());
            let (mut board, mut mistakes) = (start.clone(), review.mistakes().iter());
            for (played, number) in moves.chunk_by(|a, b| metric == Metric::Multi && a == b).zip(1..) {
                let next = board.after(played).unwrap();
                if distance(&next) >= distance(&board) {
                    let mistake = mistakes.next().unwrap();
                    assert_eq!(
                        (mistake.number(), mistake.board(), mistake.played()),
                        (number, &board, played)
                    );
                    assert_eq!(mistake.distance(), distance(&board));
                    assert_eq!(mistake.lost(), 1 + distance(&next) - distance(&board));
                    let mut nearer = neighbours(&board, metric);
                    nearer.retain(|other| distance(other) < distance(&board));
                    assert_eq!(
                        mistake.best().map(|slide| board.after(slide).unwrap()).collect::<Vec<_>>(),
                        nearer
                    );
                }
                board = next;
            }
            assert_eq!(mistakes.next(), None);
        }
    }
}

#[test]
fn a_review_out_of_reach_offers_the_solve_shortened() {
    let goal = blank_last(6, 6);
    let (solver, board) = (solver_for(&goal), Scrambler::new(&goal, 3).board());
    let moves = wandering_solve(&solver, &board, 40, &mut ChaCha8Rng::seed_from_u64(3));
    for metric in [Metric::Single, Metric::Multi] {
        let options = Options::new().metric(metric).time_limit(Duration::from_millis(50));
        let review = solver.review(&board, &moves, &options).unwrap();
        assert_eq!((review.optimal(), review.reviewed(), review.mistakes().len()), (None, 0, 0));
        assert_eq!(board.after(review.solution().moves()).unwrap(), goal);
        assert!(review.solution().len() < review.length());
        assert_eq!(review.solution().metric(), metric);
    }
}

#[test]
fn a_review_refuses_an_illegal_move() {
    let (board, solver) = ("1 2 3/4 5 6/0 7 8".parse().unwrap(), solver_for(&blank_last(3, 3)));
    let review = solver.review(&board, &[Move::Right, Move::Down], &Options::new());
    assert!(matches!(review, Err(SolveError::IllegalMove(fault)) if fault.index() == 1));
}

#[test]
fn a_solve_ends_where_it_first_meets_the_goal() {
    let board: Board = "1 2 0/4 5 3/7 8 6".parse().unwrap();
    // The top row is done after one move, and the board after two. The rest undoes both, and does them again.
    let moves: Vec<Move> = "DDLRUUDD".chars().filter_map(Move::from_letter).collect();
    for (goal, metric, length, ignored) in [
        (Goal::TopRows(1), Metric::Single, 1, 7),
        (Goal::TopRows(1), Metric::Multi, 1, 5),
        (Goal::BlankLast, Metric::Single, 2, 6),
        (Goal::BlankLast, Metric::Multi, 1, 4),
    ] {
        let solver = Solver::builder(board.size()).goal(goal).build().unwrap();
        let review = solver.review(&board, &moves, &Options::new().metric(metric)).unwrap();
        assert_eq!((review.length(), review.ignored(), review.optimal()), (length, ignored, Some(length)));
        assert!(review.is_finished() && review.is_complete() && review.mistakes().is_empty());
    }
}
