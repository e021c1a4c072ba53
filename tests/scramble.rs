//! The scrambler is uniform, exact in its distances, and the same for a seed for ever.

use std::collections::HashMap;

use taquin_engine::{
    Algorithm, Board, CancelToken, Goal, HeuristicKind, Options, Scrambler, Size, SolveError, Solver,
    StopReason,
};

fn solver(size: &str, goal: Goal) -> Solver {
    Solver::builder(size.parse::<Size>().unwrap()).goal(goal).threads(1).build().unwrap()
}

fn at_distance(solver: &Solver, seed: u64, distance: usize) -> Result<Board, SolveError> {
    Scrambler::new(solver.goal(), seed).board_at_distance(solver, distance, &Options::new())
}

/// Users keep seeds: these boards must never change.
#[test]
fn seeds_are_pinned() {
    let dealt = |size: &str, seed| {
        let mut scrambler = Scrambler::new(solver(size, Goal::BlankLast).goal(), seed);
        format!("{}, {}", scrambler.board(), scrambler.board())
    };
    let near =
        |size: &str, distance| at_distance(&solver(size, Goal::BlankLast), 1, distance).unwrap().to_string();
    let boards =
        [dealt("3", 0), dealt("4", 1), dealt("2x5", u64::MAX), near("3", 20), near("3x4", 30), near("5", 50)];
    let pinned = [
        "4 5 7/2 8 3/6 1 0, 8 6 5/4 2 7/0 1 3",
        "5 3 6 7/12 9 4 13/11 14 0 1/2 10 8 15, 12 4 7 11/2 6 15 10/9 0 5 1/3 14 13 8",
        "2 8 1 0 9/6 7 4 5 3, 6 5 4 0 2/9 7 3 1 8",
        "3 7 8/1 0 4/6 5 2",
        "6 1 8 0/3 9 11 4/10 5 7 2",
        "7 1 15 13 4/8 6 3 5 10/16 2 11 18 12/21 17 9 0 20/22 23 19 14 24",
    ];
    assert_eq!(boards, pinned);
}

#[test]
fn every_solvable_board_is_equally_likely() {
    const SOLVABLE: usize = 360;
    const EACH: f64 = 200.0;
    for goal in Goal::named() {
        let goal = goal.board("2x3".parse().unwrap()).unwrap();
        let mut scrambler = Scrambler::new(&goal, 5);
        let mut counts: HashMap<Board, f64> = HashMap::new();
        for _ in 0..SOLVABLE * EACH as usize {
            *counts.entry(scrambler.board()).or_default() += 1.0;
        }
        assert!(counts.len() == SOLVABLE && counts.keys().all(|board| board.can_reach(&goal)));
        // With 359 degrees of freedom the statistic has mean 359 and deviation 27.
        let chi_square: f64 = counts.values().map(|count| (count - EACH).powi(2) / EACH).sum();
        assert!((260.0..460.0).contains(&chi_square), "{chi_square}");
    }
}

#[test]
fn distances_agree_with_a_table_free_search() {
    let oracle = Options::new().algorithm(Algorithm::Ida).heuristic(HeuristicKind::Conflict);
    let cases: [(&str, &[usize]); 5] = [
        ("2", &[0, 1, 6]),
        ("3x2", &[7, 21]),
        ("3x4", &[0, 1, 2, 15, 36]),
        ("7", &[19, 41, 100]),
        ("2x40", &[60]),
    ];
    for (size, distances) in cases {
        for goal in [Goal::BlankLast, Goal::Snail] {
            let solver = solver(size, goal);
            for (seed, &distance) in (0..).zip(distances) {
                let board = at_distance(&solver, seed, distance).unwrap();
                assert_eq!(solver.solve_with(&board, &oracle).unwrap().len(), distance, "{board}");
            }
        }
    }
}

#[test]
fn a_long_distance_on_a_big_board_is_met_by_its_lower_bound() {
    let solver = solver("30", Goal::BlankLast);
    let board = at_distance(&solver, 1, 3000).unwrap();
    assert_eq!(solver.estimate(&board, HeuristicKind::Manhattan).unwrap(), 3000);
}

#[test]
fn a_long_distance_is_met_where_many_boards_meet_the_goal() {
    for (size, goal, distance) in
        [("10", Goal::TopRows(9), 100), ("8", Goal::TopRows(6), 60), ("20", Goal::TopRows(18), 300)]
    {
        let solver = solver(size, goal);
        let board = at_distance(&solver, 1, distance).unwrap();
        assert!(solver.estimate(&board, HeuristicKind::Manhattan).unwrap() <= distance);
        assert_eq!(
            solver.solve_with(&board, &Options::new().optimal(true)).unwrap().len(),
            distance,
            "{board}"
        );
    }
}

/// A board is the harder the further its distance is above its Manhattan distance.
#[test]
fn one_more_move_does_not_make_boards_far_easier() {
    for (size, distance) in [("5", 40), ("4x6", 40), ("7", 40), ("5", 50)] {
        let solver = solver(size, Goal::BlankLast);
        let excess = |distance: usize| -> usize {
            let manhattan = |seed| {
                solver.estimate(&at_distance(&solver, seed, distance).unwrap(), HeuristicKind::Manhattan)
            };
            (0..8).map(|seed| distance - manhattan(seed).unwrap()).sum()
        };
        let (at, above) = (excess(distance), excess(distance + 1));
        assert!(at >= 16 && 3 * above >= 2 * at, "{size}: {at} at {distance}, then {above}");
    }
}

#[test]
fn every_way_of_dealing_keeps_to_its_limits() {
    for (size, distance) in [("2x5", 55), ("4", 70), ("5", 70), ("40", 20_000)] {
        let solver = solver(size, Goal::BlankLast);
        let at_once = Options::new().time_limit(std::time::Duration::ZERO);
        let late = Scrambler::new(solver.goal(), 1).board_at_distance(&solver, distance, &at_once);
        assert!(matches!(late, Err(SolveError::NotFound { reason: StopReason::TimeLimit, .. })), "{size}");
    }
    let cramped = Solver::builder("2x5".parse().unwrap()).memory(1 << 20).build().unwrap();
    assert!(matches!(
        at_distance(&cramped, 1, 55),
        Err(SolveError::NotFound { reason: StopReason::MemoryLimit, .. })
    ));
}

#[test]
fn both_hardest_eight_puzzles_are_dealt() {
    let solver = solver("3", Goal::BlankLast);
    let mut scrambler = Scrambler::new(solver.goal(), 1);
    let mut deal = |_| scrambler.board_at_distance(&solver, 31, &Options::new()).unwrap().to_string();
    let mut boards: Vec<String> = (0..20).map(&mut deal).collect();
    boards.sort();
    boards.dedup();
    assert_eq!(boards, ["6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"]);
}

#[test]
fn what_cannot_be_dealt_is_an_error() {
    let refusal = |size, distance| at_distance(&solver(size, Goal::BlankLast), 1, distance).unwrap_err();
    assert!(matches!(refusal("2x3", usize::MAX), SolveError::TooFar { limit: 21, .. }));
    assert!(matches!(refusal("4x3", 54), SolveError::TooFar { limit: 53, .. }));
    assert!(matches!(refusal("5", 1000), SolveError::NotFound { reason: StopReason::DeadEnd, .. }));

    let (fifteen, token) = (solver("4", Goal::BlankLast), CancelToken::new());
    token.cancel();
    let mut scrambler = Scrambler::new(fifteen.goal(), 1);
    let cancelled = scrambler.board_at_distance(&fifteen, 80, &Options::new().cancel_token(token));
    assert!(matches!(cancelled, Err(SolveError::NotFound { reason: StopReason::Cancelled, .. })));
    let other = scrambler.board_at_distance(&solver("4", Goal::Snail), 3, &Options::new());
    assert!(matches!(other, Err(SolveError::Unsupported(_))));
}

#[test]
fn a_range_gives_each_of_its_distances_that_the_goal_has() {
    for (size, range, expected) in
        [("2x3", 18..=1000, 18..=21), ("4x4", 20..=24, 20..=24), ("6x6", 50..=53, 50..=53)]
    {
        let solver = Solver::builder(size.parse().unwrap()).build().unwrap();
        let mut scrambler = Scrambler::new(solver.goal(), 1);
        let mut seen = std::collections::BTreeSet::new();
        for _ in 0..40 {
            let (board, distance) =
                scrambler.board_in_range(&solver, range.clone(), &Options::new()).unwrap();
            assert_eq!(solver.solve_with(&board, &Options::new().optimal(true)).unwrap().len(), distance);
            seen.insert(distance);
        }
        assert!(seen.into_iter().eq(expected), "{size}");
    }
}

#[test]
fn a_range_without_a_board_is_refused() {
    let solver = Solver::builder("2x3".parse().unwrap()).build().unwrap();
    let deal =
        |least, most| Scrambler::new(solver.goal(), 1).board_in_range(&solver, least..=most, &Options::new());
    assert!(matches!(deal(22, usize::MAX), Err(SolveError::TooFar { limit: 21, .. })));
    assert!(matches!(deal(9, 8), Err(SolveError::Unsupported(_))));
}

#[test]
fn a_stopped_search_gives_its_board_if_that_is_in_the_range() {
    let solver = Solver::builder("30x30".parse().unwrap()).build().unwrap();
    let at_once = Options::new().time_limit(std::time::Duration::ZERO);
    let (board, distance) =
        Scrambler::new(solver.goal(), 1).board_in_range(&solver, 100..=1_000_000, &at_once).unwrap();
    assert!(
        distance >= 100
            && solver.estimate(&board, taquin_engine::HeuristicKind::Manhattan).unwrap() == distance
    );
}
