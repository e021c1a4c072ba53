//! The constructive solver, the shortener and the anytime search. Every answer is replayed.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_engine::{
    Algorithm, Board, CancelToken, Goal, HeuristicKind, Metric, Move, Options, Size, SolveError, Solver,
};
use taquin_oracle::distance;

/// A limit that no test reaches: they end by a proof or by cancelling.
const AMPLE: Duration = Duration::from_secs(3600);

fn shuffled(size: Size, rng: &mut ChaCha8Rng) -> Board {
    let mut numbers: Vec<u16> = (0..size.cells()).map(|number| number as u16).collect();
    numbers.shuffle(rng);
    Board::new(size, numbers).unwrap()
}

fn solvable(goal: &Board, rng: &mut ChaCha8Rng) -> Board {
    std::iter::repeat_with(|| shuffled(goal.size(), rng)).find(|board| board.can_reach(goal)).unwrap()
}

/// A board some random moves from the goal, and the way back.
fn walked(goal: &Board, steps: usize, rng: &mut ChaCha8Rng) -> (Board, Vec<Move>) {
    let (mut board, mut back) = (goal.clone(), Vec::new());
    while back.len() < steps {
        let step = Move::ALL[rng.random_range(0..4)];
        if back.last() != Some(&step) && board.slide(step).is_some() {
            back.push(step.opposite());
        }
    }
    back.reverse();
    (board, back)
}

fn solver_for(goal: &Board) -> Solver {
    Solver::builder(goal.size()).goal(goal.clone()).build().unwrap()
}

fn rows_length(solver: &Solver, board: &Board) -> usize {
    let solution = solver.solve_with(board, &Options::new().algorithm(Algorithm::Rows)).unwrap();
    assert_eq!(&board.after(solution.moves()).unwrap(), solver.goal(), "{board}");
    solution.len()
}

#[test]
fn rows_solves_every_size_to_12x12_with_random_goals() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (rows, cols) in (2..=12).flat_map(|rows| (2..=12).map(move |cols| (rows, cols))) {
        for steps in 0..20 {
            let goal = shuffled(Size::new(rows, cols).unwrap(), &mut rng);
            let solver = solver_for(&goal);
            rows_length(&solver, &solvable(&goal, &mut rng));
            rows_length(&solver, &walked(&goal, steps * steps, &mut rng).0);
        }
    }
}

#[test]
fn rows_solves_the_thinnest_boards() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (rows, cols) in [(2, 256), (256, 2), (3, 256), (256, 3)] {
        let goal = shuffled(Size::new(rows, cols).unwrap(), &mut rng);
        rows_length(&solver_for(&goal), &solvable(&goal, &mut rng));
    }
}

#[test]
fn rows_beats_the_textbook_average_on_100x100() {
    let goal = Goal::BlankLast.board(Size::square(100).unwrap()).unwrap();
    let length = rows_length(&solver_for(&goal), &solvable(&goal, &mut ChaCha8Rng::seed_from_u64(3)));
    assert!(length < 8 * 100 * 100 * 100 / 3, "{length}");
}

#[test]
fn nearly_solved_boards_are_proven_and_end_early() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for (rows, cols) in [(5, 5), (2, 9), (3, 7), (8, 8), (15, 12)] {
        let goal = shuffled(Size::new(rows, cols).unwrap(), &mut rng);
        let solver = solver_for(&goal);
        for steps in [0, 1, 7, 13, 14, 15, 16] {
            let (board, _) = walked(&goal, steps, &mut rng);
            let solution = solver.solve_with(&board, &Options::new().time_limit(AMPLE)).unwrap();
            assert_eq!(board.after(solution.moves()).unwrap(), goal);
            assert_eq!((solution.len(), solution.is_optimal()), (distance(&board, &goal), true), "{board}");
        }
    }
}

#[test]
fn each_better_solution_is_reported_and_cancelling_returns_the_last() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for (rows, cols, algorithm) in [
        (6, 6, Algorithm::Auto),
        (4, 9, Algorithm::Beam),
        (2, 20, Algorithm::Auto),
        (14, 14, Algorithm::Auto),
    ] {
        let goal = shuffled(Size::new(rows, cols).unwrap(), &mut rng);
        let (solver, board) = (solver_for(&goal), solvable(&goal, &mut rng));
        let (token, reports) = (CancelToken::new(), Arc::new(Mutex::new(Vec::<Vec<Move>>::new())));
        let options = Options::new().algorithm(algorithm).time_limit(AMPLE).cancel_token(token.clone());
        let sink = reports.clone();
        let options = options.on_progress(move |progress| {
            let mut reports = sink.lock().unwrap();
            reports.extend(progress.best().map(<[Move]>::to_vec));
            if reports.len() == 2 {
                token.cancel();
            }
        });
        let solution = solver.solve_with(&board, &options).unwrap();
        let reports = reports.lock().unwrap();
        assert!(reports.iter().all(|moves| board.after(moves).unwrap() == goal));
        assert!(reports.len() >= 2 && reports.is_sorted_by(|a, b| a.len() > b.len()));
        assert_eq!(solution.moves(), reports.last().unwrap());
        assert!(solution.lower_bound() >= solver.estimate(&board, HeuristicKind::Conflict).unwrap());
        assert!(!solution.is_optimal());
    }
}

#[test]
fn any_limit_gives_a_valid_answer() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for (rows, cols) in [(5, 5), (2, 40), (3, 130), (11, 7), (30, 30)] {
        let goal = shuffled(Size::new(rows, cols).unwrap(), &mut rng);
        let board = solvable(&goal, &mut rng);
        for (millis, memory) in [(0, 1 << 30), (3, 1 << 30), (100, 1 << 30), (30, 1), (100, 2 << 20)] {
            let solver = Solver::builder(goal.size()).goal(goal.clone()).memory(memory).build().unwrap();
            let options = Options::new().time_limit(Duration::from_millis(millis));
            let solution = solver.solve_with(&board, &options).unwrap();
            assert_eq!(board.after(solution.moves()).unwrap(), goal);
            assert!(solution.len() <= rows_length(&solver, &board));
            assert!(solution.statistics().stored() * 48 <= memory);
        }
    }
}

#[test]
fn beam_and_rows_refuse_what_they_cannot_honour() {
    let board: Board = "1 2 3/4 5 6/0 7 8".parse().unwrap();
    let solver = Solver::builder(board.size()).build().unwrap();
    for algorithm in [Algorithm::Beam, Algorithm::Rows] {
        let options = || Options::new().algorithm(algorithm);
        for options in
            [options().optimal(true), options().weight(2.0), options().heuristic(HeuristicKind::Max)]
        {
            assert!(matches!(solver.solve_with(&board, &options), Err(SolveError::Unsupported(_))));
        }
    }
}

#[test]
fn short_solutions_are_shortened_to_the_true_distance() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for (rows, cols) in [(2, 2), (2, 3), (2, 6), (3, 3), (4, 3)] {
        for steps in 0..24 {
            let goal = shuffled(Size::new(rows, cols).unwrap(), &mut rng);
            let (board, moves) = walked(&goal, steps, &mut rng);
            let solution =
                solver_for(&goal).shorten(&board, &moves, &Options::new().time_limit(AMPLE)).unwrap();
            assert_eq!(board.after(solution.moves()).unwrap(), goal);
            assert_eq!((solution.len(), solution.is_optimal()), (distance(&board, &goal), true), "{board}");
        }
    }
}

#[test]
fn the_shortener_names_a_wrong_solution() {
    let board: Board = "1 2 3/4 5 6/0 7 8".parse().unwrap();
    let solver = Solver::builder(board.size()).build().unwrap();
    let shorten = |moves: &[Move]| solver.shorten(&board, moves, &Options::new());
    assert!(matches!(shorten(&[Move::Right]), Err(SolveError::NotASolution(_))));
    assert!(
        matches!(shorten(&[Move::Right, Move::Down]), Err(SolveError::IllegalMove(fault)) if fault.index() == 1)
    );
    let multi = solver.shorten(&board, &[Move::Right; 2], &Options::new().metric(Metric::Multi));
    assert_eq!(multi.unwrap().len(), 1);
}
