use taquin_engine::StopReason;
use taquin_oracle::goal_board;

use super::*;

/// Every method that promises a shortest solution.
fn exact_methods(heuristics: &[HeuristicKind]) -> Vec<Options> {
    let blind = [Algorithm::Bfs, Algorithm::BfsTree].map(|algorithm| method(algorithm, HeuristicKind::Auto));
    let informed =
        heuristics.iter().flat_map(|&kind| [method(Algorithm::AStar, kind), method(Algorithm::Ida, kind)]);
    informed.chain(blind).collect()
}

#[test]
fn the_textbook_board_takes_20_moves() {
    let (solver, board) = (solver("3", Goal::BlankFirst), board("0 3 8/4 1 7/2 6 5"));
    for options in exact_methods(&ALL) {
        let solution = solve(&solver, &board, &options.optimal(true));
        assert_eq!((solution.len(), solution.is_optimal()), (20, true));
    }
}

#[test]
fn exact_methods_agree_with_the_oracle_on_every_kind_of_state_and_goal() {
    for (size, radius) in [("2", 6), ("2x3", 21), ("3", 18), ("4x3", 13), ("4", 11), ("5", 9), ("4x7", 8)] {
        let shuffled = walk(&Goal::BlankLast.board(size.parse().unwrap()).unwrap(), 101, 7);
        for goal in Goal::named().chain([shuffled.into()]) {
            let solver = solver(size, goal);
            let boards = ball(&goal_board(solver.goal()), radius);
            for (board, distance) in sample(&boards, 4).chain(&boards[..2]) {
                for options in exact_methods(&TABLE_FREE) {
                    let solution = solve(&solver, board, &options);
                    assert_eq!(
                        (solution.len(), solution.is_optimal()),
                        (*distance, true),
                        "{board} {options:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn astar_with_tables_finds_published_lengths() {
    // Boards 9, 12 and 55 of Korf (1985).
    let solver = solver("4", Goal::BlankFirst);
    for (text, length) in [
        ("3 14 9 11/5 4 8 2/13 12 6 7/10 1 15 0", 46),
        ("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", 45),
        ("13 8 14 3/9 1 0 7/15 5 4 10/12 2 6 11", 41),
    ] {
        let solution = solve(&solver, &board(text), &method(Algorithm::AStar, HeuristicKind::Pdb));
        assert_eq!((solution.len(), solution.is_optimal()), (length, true));
    }
}

#[test]
fn a_nearly_solved_giant_is_proven() {
    for size in ["10", "256", "2x256"] {
        let solver = solver(size, Goal::BlankLast);
        let board = walk(&goal_board(solver.goal()), 16, 1);
        let by_ida = solve(&solver, &board, &Options::new().optimal(true));
        let by_astar = solve(&solver, &board, &Options::new().algorithm(Algorithm::AStar));
        assert!(by_ida.is_optimal() && by_ida.len() <= 16);
        assert_eq!(by_ida.len(), by_astar.len());
    }
}

#[test]
fn a_deep_search_needs_no_stack() {
    // The blank snakes through 40 rows. Each tile moves once, so no solution is shorter.
    let solver = solver("256", Goal::BlankLast);
    let row = |row: usize| [vec![[Move::Left, Move::Right][row % 2]; 255], vec![Move::Up]].concat();
    let board = goal_board(solver.goal()).after(&(0..40).flat_map(row).collect::<Vec<_>>()).unwrap();
    let search = move || solve(&solver, &board, &Options::new().optimal(true)).len();
    let length = std::thread::Builder::new().stack_size(128 << 10).spawn(search).unwrap().join().unwrap();
    assert_eq!(length, 40 * 256);
}

#[test]
fn inexact_methods_keep_their_bounds() {
    let solver = solver("3", Goal::BlankLast);
    let boards = ball(&goal_board(solver.goal()), usize::MAX);
    let mut longer = 0;
    for (board, distance) in sample(&boards, 100) {
        for heuristic in [HeuristicKind::Misplaced, HeuristicKind::Conflict] {
            for weight in [1.1, 1.5, 2.0, 5.0, 1e300] {
                let solution = solve(&solver, board, &method(Algorithm::AStar, heuristic).weight(weight));
                assert!(solution.lower_bound() <= *distance, "{board} at {weight}");
                assert!(
                    solution.len() as f64 <= weight * solution.lower_bound() as f64,
                    "{board} at {weight}"
                );
                longer += usize::from(solution.len() > *distance);
            }
            assert!(solve(&solver, board, &method(Algorithm::Greedy, heuristic)).lower_bound() <= *distance);
        }
    }
    assert!(longer > 100, "weights had no effect");
}

#[test]
fn greedy_search_solves_scrambled_larger_boards() {
    for size in ["4", "5", "3x9"] {
        let solver = solver(size, Goal::Snail);
        let board = walk(&goal_board(solver.goal()), 500, 3);
        assert!(!solve(&solver, &board, &method(Algorithm::Greedy, HeuristicKind::Conflict)).is_optimal());
    }
}

#[test]
fn hill_climbing_solves_or_names_a_true_local_minimum() {
    let solver = solver("2x4", Goal::Snail);
    let value = |board: &Board| solver.estimate(board, HeuristicKind::Manhattan).unwrap();
    let (options, mut stuck) = (method(Algorithm::Hill, HeuristicKind::Manhattan), 0);
    let boards = ball(&goal_board(solver.goal()), 10);
    for (board, distance) in &boards {
        let stopped = solve(&solver, board, &options);
        let Some(StopReason::LocalMinimum(minimum)) = stopped.stop_reason() else {
            assert_eq!((stopped.len(), stopped.stop_reason()), (*distance, None));
            // The moves are its own: it expanded each board on their way.
            assert_eq!(stopped.statistics().expanded(), *distance as u64);
            continue;
        };
        assert!(
            minimum != solver.goal() && minimum.can_reach(solver.goal()) && value(minimum) <= value(board)
        );
        assert!(neighbours(minimum).all(|next| value(&next) >= value(minimum)));
        assert!(stopped.lower_bound() <= *distance);
        stuck += 1;
    }
    assert!(0 < stuck && stuck < boards.len());
}

#[test]
fn restarts_escape_and_follow_their_seed() {
    let (solver, board) = (solver("3", Goal::BlankFirst), board("0 3 8/4 1 7/2 6 5"));
    let options = method(Algorithm::Hill, HeuristicKind::Manhattan);
    stopped(solver.solve_with(&board, &options));
    let moves = |seed| solve(&solver, &board, &options.clone().restarts(100_000).seed(seed)).moves().to_vec();
    assert_eq!(moves(1), moves(1));
    assert_ne!(moves(1), moves(2));
}

#[test]
fn history_and_stronger_heuristics_save_work() {
    let (solver, board) = (solver("3", Goal::BlankFirst), board("0 3 8/4 1 7/2 6 5"));
    let work = |algorithm, heuristic| solve(&solver, &board, &method(algorithm, heuristic)).statistics();
    let stored = [
        work(Algorithm::BfsTree, HeuristicKind::Auto),
        work(Algorithm::Bfs, HeuristicKind::Auto),
        work(Algorithm::AStar, HeuristicKind::Misplaced),
        work(Algorithm::AStar, HeuristicKind::Manhattan),
        work(Algorithm::AStar, HeuristicKind::Conflict),
        work(Algorithm::Ida, HeuristicKind::Conflict),
    ]
    .map(|statistics| statistics.stored());
    assert!(stored.is_sorted_by(|a, b| a > b), "{stored:?}");
    // All boards nearer than 20 moves, and some at 20.
    assert!((37_809..=54_802).contains(&stored[1]), "{stored:?}");
}
