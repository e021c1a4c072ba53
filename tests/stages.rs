//! Solves and reviews in stages, against a breadth-first search that keeps finished lines still.

use std::collections::HashSet;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_engine::{
    Algorithm, Board, Goal, Metric, Move, Options, Scrambler, Size, Solution, Solver, Stages, Status,
};
use taquin_oracle::neighbours;

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

fn random_goal(size: Size, rng: &mut ChaCha8Rng) -> Goal {
    let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
    tiles.shuffle(rng);
    let custom = Board::new(size, tiles).unwrap().into();
    Goal::named().nth(rng.random_range(0..6)).unwrap_or(custom)
}

/// For each cell, whether it lies in a row or a column that `goal` has finished.
fn finished_lines(goal: Option<&Goal>, size: Size) -> Vec<bool> {
    let counts = |cell| goal.is_some_and(|goal| goal.counts(size, cell));
    let is_whole = |cell, line: fn((usize, usize)) -> usize| {
        size.iter().filter(|&other| line(size.row_col(other)) == line(size.row_col(cell))).all(counts)
    };
    size.iter().map(|cell| is_whole(cell, |place| place.0) || is_whole(cell, |place| place.1)).collect()
}

/// Tiles that the goal does not ask for are not told apart.
fn fewest(board: &Board, goal: &Goal, still: &[bool], metric: Metric) -> usize {
    let (size, example) = (board.size(), goal.board(board.size()).unwrap());
    let homes = example.positions();
    let key = |board: &Board| -> Vec<u16> {
        let matters = |tile: &taquin_engine::Tile| tile.is_blank() || goal.counts(size, homes[tile.index()]);
        board.tiles().iter().map(|tile| if matters(tile) { tile.number() } else { u16::MAX }).collect()
    };
    let (mut layer, mut seen) = (vec![board.clone()], HashSet::from([key(board)]));
    for distance in 0.. {
        assert!(!layer.is_empty(), "{goal} is out of reach from {board}");
        if layer.iter().any(|board| goal.is_met_by(board)) {
            return distance;
        }
        let next = layer.iter().flat_map(|board| neighbours(board, metric));
        layer = next.filter(|next| !still[next.blank().index()] && seen.insert(key(next))).collect();
    }
    unreachable!()
}

/// Replays each stage, and gives the board on which it begins, with the cells that must stay still.
fn replay(board: &Board, goal: &Goal, solution: &Solution) -> Vec<(Board, Vec<bool>)> {
    let (mut at, mut last, mut starts) = (board.clone(), None, Vec::new());
    for stage in solution.stages() {
        let still = finished_lines(last.as_ref(), board.size());
        starts.push((at.clone(), still.clone()));
        for &step in stage.moves() {
            at.slide(step).unwrap();
            assert!(!still[at.blank().index()], "{board}: {} moves a finished line", stage.name());
        }
        assert!(stage.goal().is_met_by(&at), "{board}: {} ends at {at}", stage.name());
        assert!(stage.lower_bound() <= stage.len());
        last = Some(stage.goal());
    }
    let joined: Vec<Move> = solution.stages().iter().flat_map(|stage| stage.moves()).copied().collect();
    assert_eq!((joined.as_slice(), last), (solution.moves(), goal.at(board.size()).ok()));
    assert_eq!(solution.stages().iter().map(|stage| stage.len()).sum::<usize>(), solution.len());
    starts
}

/// Seeded boards, each with its solver and options.
fn cases(sizes: &[(usize, usize)], each: usize) -> Vec<(Solver, Board, Options, Metric)> {
    let mut rng = ChaCha8Rng::seed_from_u64(28);
    let shared = Solver::builder(Size::square(2).unwrap()).build().unwrap();
    let mut cases = Vec::new();
    for &(rows, cols) in sizes {
        let size = Size::new(rows, cols).unwrap();
        for &stages in Stages::ALL.iter().cycle().take(3 * each) {
            let solver = shared.for_goal(random_goal(size, &mut rng).at(size).unwrap()).unwrap();
            let board = Scrambler::new(solver.goal(), rng.random()).board();
            let metric = METRICS[rng.random_range(0..2)];
            cases.push((solver, board, Options::new().stages(stages).metric(metric), metric));
        }
    }
    cases
}

#[test]
fn each_stage_is_as_short_as_breadth_first_search_finds() {
    for (solver, board, options, metric) in cases(&[(3, 3), (2, 4), (4, 2), (2, 3), (2, 2)], 25) {
        let solution = solver.solve_with(&board, &options).unwrap();
        for (stage, (start, still)) in solution.stages().iter().zip(replay(&board, solver.goal(), &solution))
        {
            let expected = (fewest(&start, &stage.goal(), &still, metric), Status::Optimal);
            assert_eq!((stage.len(), stage.status()), expected, "{start} to {}", stage.goal());
        }
        let shortest = solver.solve_with(&board, &Options::new().metric(metric)).unwrap().len();
        assert!(solution.lower_bound() <= shortest);
        assert_eq!(solution.status(), if solution.is_optimal() { Status::Optimal } else { Status::Solved });
    }
}

#[test]
fn tiles_are_proven_on_boards_beyond_every_table() {
    let mut scrambler = Scrambler::new(Goal::BlankLast.at(Size::new(6, 9).unwrap()).unwrap(), 1);
    for metric in METRICS.repeat(6) {
        let board = scrambler.board();
        let goal = Goal::partial(Goal::BlankLast.board(board.size()).unwrap(), |cell| cell.index() < 1);
        let solver = Solver::builder(board.size()).goal(&goal).build().unwrap();
        let solution = solver.solve_with(&board, &Options::new().metric(metric).optimal(true)).unwrap();
        assert_eq!(solution.len(), fewest(&board, &goal, &[false; 54], metric), "{board}");
    }
}

#[test]
fn stages_join_on_every_size_with_or_without_time() {
    let sizes: Vec<_> = (2..=10).flat_map(|rows| (2..=10).map(move |cols| (rows, cols))).collect();
    for (solver, board, options, _) in cases(&sizes, 1).into_iter().chain(cases(&[(30, 41)], 1)) {
        for limit in [0, 15] {
            let solution =
                solver.solve_with(&board, &options.clone().time_limit(Duration::from_millis(limit)));
            let solution = solution.unwrap();
            replay(&board, solver.goal(), &solution);
            assert_ne!(solution.status(), Status::Stopped);
        }
    }
}

#[test]
fn the_methods_have_their_stages() {
    let names = |goal: Goal, rows, cols, stages| {
        let solver = Solver::builder(Size::new(rows, cols).unwrap()).goal(&goal).build().unwrap();
        let solved =
            solver.solve_with(&goal.board(solver.size()).unwrap(), &Options::new().stages(stages)).unwrap();
        solved.stages().iter().map(|stage| stage.name()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(names(Goal::BlankLast, 4, 4, Stages::Rows), "row 1, row 2, tiles 9 and 13, the last 5 tiles");
    assert_eq!(names(Goal::BlankFirst, 4, 4, Stages::Rows), "row 4, row 3, tiles 3 and 7, the last 5 tiles");
    assert_eq!(names(Goal::BlankLast, 3, 3, Stages::Tiles), "tile 1, tiles 2 and 3, the last 5 tiles");
    assert_eq!(
        names(Goal::BlankLast, 3, 5, Stages::Fringe),
        "row 1 and column 1, tiles 7 and 12, the last 5 tiles"
    );
    assert_eq!(names(Goal::BlankLast, 4, 3, Stages::Fringe), "row 1 and column 1, row 2, the last 3 tiles");
    assert_eq!(
        names(Goal::Snail, 5, 5, Stages::Fringe),
        "row 1 and column 1, row 5 and column 5, row 2 and column 2, the last 3 tiles"
    );
}

#[test]
fn a_sliced_solve_in_stages_always_has_them_all() {
    for (solver, board, options, _) in cases(&[(4, 4)], 2) {
        let mut solve = solver.solve_in_slices(&board, &options).unwrap();
        while !solve.is_finished() {
            replay(&board, solver.goal(), solve.best());
            solve.run_nodes(20_000);
        }
        replay(&board, solver.goal(), solve.best());
        assert!(solve.best().stages().iter().all(|stage| stage.is_optimal()));
    }
}

#[test]
fn a_proof_of_each_stage_that_a_limit_ends_is_stopped() {
    let (solver, board, options, _) = cases(&[(7, 7)], 1).remove(0);
    let solution = solver.solve_with(&board, &options.optimal(true).time_limit(Duration::ZERO)).unwrap();
    assert_eq!((solution.status(), solution.stages()[0].status()), (Status::Stopped, Status::Stopped));
}

#[test]
fn a_review_cuts_where_each_stage_was_finished_for_good() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (solver, board, options, metric) in cases(&[(3, 3), (2, 4)], 12) {
        // A solve in stages with some detours, which may break what is finished.
        let (mut moves, mut at) = (Vec::new(), board.clone());
        let plain = solver.solve_with(&board, &options.clone().time_limit(Duration::ZERO)).unwrap();
        for &step in plain.moves() {
            let detour: Vec<Move> = (0..3).map(|_| Move::ALL[rng.random_range(0..4)]).collect();
            if rng.random_ratio(1, 3) && at.after(&detour).is_ok() {
                moves.extend(detour.iter().copied().chain(detour.iter().rev().map(|step| step.opposite())));
            }
            at.slide(step);
            moves.push(step);
        }
        let review = solver.review(&board, &moves, &options).unwrap();
        assert_eq!(review.stages().len(), plain.stages().len());
        let played = &moves[..review.stages().last().unwrap().steps().end];
        let mut after_each = vec![(0, board.clone())];
        for slide in metric.split(played) {
            let (count, last) = after_each.last().unwrap();
            after_each.push((count + slide.len(), last.after(slide).unwrap()));
        }
        let (mut first, mut last) = (0, None);
        for stage in review.stages() {
            let (goal, start) = (stage.best().goal(), &after_each[first].1);
            let end =
                after_each.iter().rposition(|(_, board)| !goal.is_met_by(board)).map_or(0, |index| index + 1);
            let optimal = fewest(start, &goal, &finished_lines(last.as_ref(), board.size()), metric);
            assert_eq!(
                (stage.number(), stage.length(), stage.optimal()),
                (first + 1, end - first, Some(optimal))
            );
            assert!(goal.is_met_by(&start.after(stage.best().moves()).unwrap()));
            (first, last) = (end, Some(goal));
        }
    }
}

#[test]
fn a_solve_whose_stages_are_shortest_loses_nothing() {
    for (solver, board, options, _) in cases(&[(4, 4), (3, 4)], 20) {
        let solution = solver.solve_with(&board, &options).unwrap();
        let review = solver.review(&board, solution.moves(), &options).unwrap();
        let lost: Vec<usize> = review.stages().iter().map(|stage| stage.lost()).collect();
        assert_eq!(lost, vec![0; solution.stages().len()], "{board} {options:?} {}", solver.goal());
        assert_eq!(review.fitting_method(), review.method());
    }
}

#[test]
fn a_review_names_the_method_that_fits() {
    let solver = Solver::builder(Size::square(8).unwrap()).build().unwrap();
    let board = Scrambler::new(solver.goal(), 3).board();
    let at_once = Options::new().time_limit(Duration::ZERO);
    let fitting = |moves: &[Move], asked| {
        solver.review(&board, moves, &at_once.clone().stages(asked)).unwrap().fitting_method()
    };
    let by = |stages| solver.solve_with(&board, &at_once.clone().stages(stages)).unwrap();
    assert_eq!(fitting(by(Stages::Fringe).moves(), Stages::Rows), Some(Stages::Fringe));
    assert_eq!(fitting(by(Stages::Tiles).moves(), Stages::Fringe), Some(Stages::Tiles));
    assert_eq!(fitting(by(Stages::Tiles).moves(), Stages::Rows), Some(Stages::Rows));

    let unasked = solver.review(&board, by(Stages::Fringe).moves(), &at_once).unwrap();
    assert_eq!(
        (unasked.optimal(), unasked.method(), unasked.stages().len()),
        (None, Some(Stages::Fringe), 7)
    );

    let mut beam = solver.solve_in_slices(&board, &Options::new().algorithm(Algorithm::Beam)).unwrap();
    beam.run_nodes(2_000_000);
    assert_eq!(fitting(beam.best().moves(), Stages::Rows), None);
    assert_eq!(solver.review(&board, beam.best().moves(), &at_once).unwrap().method(), None);
}

#[test]
fn an_unfinished_solve_is_reviewed_as_far_as_it_got() {
    let board: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse().unwrap();
    let (solver, options) =
        (Solver::builder(board.size()).build().unwrap(), Options::new().stages(Stages::Rows));
    let solution = solver.solve_with(&board, &options).unwrap();
    let [first, second] = [0, 1].map(|index| solution.stages()[index].len());
    let review = solver.review(&board, &solution.moves()[..first + 3], &options).unwrap();
    let stages: Vec<_> =
        review.stages().iter().map(|it| (it.is_finished(), it.length(), it.optimal())).collect();
    assert_eq!(stages, [(true, first, Some(first)), (false, 3, Some(second))]);
    assert_eq!(review.stages()[1].lost(), 0);
    let idle = solver.review(&board, &[Move::Up, Move::Down].repeat(4), &options).unwrap();
    assert_eq!(idle.stages()[0].lost(), 8);
    assert_eq!(solver.review(&board, &[], &options).unwrap().stages(), []);
}

#[test]
fn what_has_no_stages_is_refused() {
    let board: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let (solver, rows) =
        (Solver::builder(board.size()).build().unwrap(), Options::new().stages(Stages::Rows));
    let top_row = solver.for_goal(Goal::TopRows(1)).unwrap();
    for (refused, cause) in [
        (top_row.solve_with(&board, &rows).err(), "only one board meets"),
        (top_row.review(&board, &[], &rows).err(), "only one board meets"),
        (solver.solve_with(&board, &rows.clone().algorithm(Algorithm::AStar)).err(), "no algorithm"),
        (solver.split_search(&board, &rows).err(), "only a solve or a review"),
    ] {
        assert!(refused.as_ref().is_some_and(|error| error.to_string().contains(cause)), "{refused:?}");
    }
}
