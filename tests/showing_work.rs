//! Records of what ran, named and combined partitions, traces, and reviews of unfinished solves.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use taquin_engine::error::BuildError;
use taquin_engine::search::Expansion;
use taquin_engine::tables::PartitionChoice;
use taquin_engine::{
    Algorithm, Board, Goal, HeuristicKind, Metric, Move, Options, Scrambler, Size, Solution, SolveError,
    Solver, SolverBuilder, StopReason, TableChoice, TableSet,
};
use taquin_oracle::goal_board;
use tempfile::TempDir;

const KORF_1: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

fn builder(side: usize, partitions: &[&str]) -> SolverBuilder {
    let builder = Solver::builder(Size::square(side).unwrap()).goal(Goal::BlankFirst).threads(1);
    builder.partitions(partitions.iter().map(|text| text.parse().unwrap()))
}

fn iterations(solution: &Solution) -> Vec<(usize, u64)> {
    solution.record().iterations().iter().map(|one| (one.bound(), one.generated())).collect()
}

#[test]
fn the_record_names_the_search_that_ran() {
    use {
        Algorithm::*,
        HeuristicKind::{Conflict, Manhattan, Pdb},
    };
    let solver = builder(3, &[]).build().unwrap();
    let board: Board = "3 1 2/6 4 5/7 0 8".parse().unwrap();
    let with = |algorithm| Options::new().algorithm(algorithm);
    for (options, algorithm, heuristic, has_tables) in [
        (Options::new(), Ida, Some(Pdb), true),
        (Options::new().weight(2.0), AStar, Some(Pdb), true),
        (Options::new().heuristic(Manhattan), Ida, Some(Manhattan), false),
        (Options::new().metric(Metric::Multi), Ida, Some(Pdb), false),
        (with(Greedy).heuristic(Conflict), Greedy, Some(Conflict), false),
        (with(Hill), Hill, Some(Pdb), true),
        (with(Bfs), Bfs, None, false),
        (with(BfsTree), BfsTree, None, false),
        (with(Rows), Rows, None, false),
    ] {
        let solution = solver.solve_with(&board, &options).unwrap();
        let record = solution.record();
        assert_eq!((record.algorithm(), record.heuristic()), (algorithm, heuristic));
        assert_eq!(!record.tables().is_empty(), has_tables, "{options:?}");
        assert_eq!(
            iterations(&solution).last().map(|last| last.0),
            (algorithm == Ida).then_some(solution.len())
        );
    }

    let without_tables = Solver::builder(Size::square(4).unwrap()).memory(20_000).build().unwrap();
    let near = goal_board(without_tables.goal()).after(&[Move::Up]).unwrap();
    assert_eq!(without_tables.solve(&near).unwrap().record().heuristic(), Some(Conflict));

    let big = Solver::builder(Size::square(8).unwrap()).build().unwrap();
    let options = Options::new().time_limit(Duration::ZERO);
    let hurried = big.solve_with(&Scrambler::new(big.goal(), 1).board(), &options).unwrap();
    assert_eq!(hurried.record().algorithm(), Rows);
}

#[test]
fn a_big_board_reports_the_bounds_of_its_proof_and_records_it_even_if_stopped() {
    let solver = builder(6, &[]).build().unwrap();
    let board = Scrambler::new(solver.goal(), 5).board();
    let conflicts = solver.estimate(&board, HeuristicKind::Conflict).unwrap();
    let bounds = Arc::new(Mutex::new(Vec::new()));
    let shared = bounds.clone();
    let options =
        Options::new().on_progress(move |progress| shared.lock().unwrap().push(progress.lower_bound()));
    // However far the proof gets in this time, the same must hold.
    let solution = solver.solve_with(&board, &options.time_limit(Duration::from_millis(500))).unwrap();
    assert_eq!(solution.record().heuristic().is_some(), solution.lower_bound() > conflicts);
    let bounds = bounds.lock().unwrap();
    assert!(
        (conflicts + 2..=solution.lower_bound()).step_by(2).all(|bound| bounds.contains(&bound)),
        "{bounds:?}"
    );
}

#[test]
fn iterations_account_for_every_node_and_every_bound_is_reported() {
    let solver = builder(4, &["6-6-3"]).build().unwrap();
    for algorithm in [Algorithm::Auto, Algorithm::Ida] {
        let bounds = Arc::new(Mutex::new(Vec::new()));
        let shared = bounds.clone();
        let options =
            Options::new().on_progress(move |progress| shared.lock().unwrap().push(progress.lower_bound()));
        let solution = solver.solve_with(&KORF_1.parse().unwrap(), &options.algorithm(algorithm)).unwrap();
        let (run, nodes): (Vec<_>, Vec<_>) = iterations(&solution).into_iter().unzip();
        assert_eq!(run, [47, 49, 51, 53, 55, 57]);
        assert_eq!(nodes.iter().sum::<u64>(), solution.statistics().generated());
        let mut bounds = bounds.lock().unwrap();
        bounds.dedup();
        assert_eq!(*bounds, (41..=57).step_by(2).collect::<Vec<_>>());
    }
}

#[test]
fn named_tables_give_the_same_nodes_whatever_is_stored() {
    let full = TempDir::new().unwrap();
    for partitions in [&["6-6-3"][..], &["5-5-5", "7-4-4"]] {
        let solver = builder(4, partitions).table_dir(full.path()).build().unwrap();
        solver.build_tables(TableSet::Default, &Options::new()).unwrap();
    }
    for (choice, partitions) in [
        (TableChoice::Auto, &["6-6-3"][..]),
        (TableChoice::Auto, &["5-5-5", "7-4-4"]),
        (TableChoice::Small, &[]),
    ] {
        let run = |builder: SolverBuilder| {
            let solver = builder.tables(choice).build().unwrap();
            let mut scrambler = Scrambler::new(solver.goal(), 7);
            let solutions: Vec<_> = (0..12).map(|_| solver.solve(&scrambler.board()).unwrap()).collect();
            let nodes: Vec<_> =
                solutions.iter().map(|one| (one.statistics().generated(), iterations(one))).collect();
            (nodes, solutions[0].record().tables().to_vec())
        };
        let (nodes, tables) = run(builder(4, partitions));
        assert_eq!(run(builder(4, partitions).table_dir(full.path())).0, nodes, "{partitions:?}");
        assert_eq!(run(builder(4, &[]).partitions(tables.into_iter().map(PartitionChoice::from))).0, nodes);
    }
}

#[test]
fn several_partitions_give_their_maximum_and_shortest_solutions() {
    let partitions = ["1 2 3/4 5 6/7 8", "1 4 7/2 5 8/3 6", "1 8 4 5/2 3 6 7"];
    let together = builder(3, &partitions).build().unwrap();
    let apart = partitions.map(|partition| together.with_partitions([partition.parse().unwrap()]).unwrap());
    let mut winners = [0; 3];
    let oracle = taquin_oracle::Oracle::new(&goal_board(together.goal()), Metric::Single, usize::MAX);
    for board in oracle.sample(6).skip(1) {
        let values = apart.each_ref().map(|solver| solver.estimate(board, HeuristicKind::Pdb).unwrap());
        let best = together.estimate(board, HeuristicKind::Pdb).unwrap();
        assert_eq!(Some(&best), values.iter().max());
        assert_eq!(
            together.partition_values(board).unwrap().iter().map(|value| value.sum()).max(),
            Some(best)
        );
        if values.iter().filter(|&&value| value == best).count() == 1 {
            winners[values.iter().position(|&value| value == best).unwrap()] += 1;
        }
        for algorithm in [Algorithm::Auto, Algorithm::Ida, Algorithm::AStar] {
            let solution = together.solve_with(board, &Options::new().algorithm(algorithm)).unwrap();
            assert_eq!((solution.len(), solution.record().tables().len()), (oracle.known[board].0, 3));
            assert_eq!(&board.after(solution.moves()).unwrap(), together.goal());
        }
    }
    assert!(winners.iter().all(|&wins| wins > 0), "{winners:?}");
}

#[test]
fn a_name_gives_groups_of_its_sizes_or_an_error() {
    let board: Board = KORF_1.parse().unwrap();
    let groups = |name| {
        builder(4, &[name]).build().unwrap().partition_values(&board).unwrap()[0].partition().to_string()
    };
    assert_eq!(groups("3-6-6"), "1 2 3/4 5 8 9 12 13/6 7 10 11 14 15");
    assert_eq!(
        groups("2-5-4-4").split('/').map(|group| group.split(' ').count()).collect::<Vec<_>>(),
        [2, 5, 4, 4]
    );
    for (name, cause) in [("6-6", "add up to 12"), ("14-1", "not 14"), ("0-7-8", "not 0")] {
        assert!(builder(4, &[name]).build().unwrap_err().to_string().contains(cause), "{name}");
    }
    let many: Vec<String> = (2..=15).map(|tile| format!("1 {tile}")).collect();
    let many: Vec<&str> = many.iter().map(String::as_str).collect();
    assert!(matches!(builder(4, &many).build(), Err(BuildError::TooManyPartitions { .. })));
}

fn traced(
    solver: &Solver,
    board: &Board,
    options: Options,
    most: usize,
) -> (Vec<Expansion>, Result<Solution, SolveError>) {
    let nodes = Arc::new(Mutex::new(Vec::new()));
    let shared = nodes.clone();
    let options = options.on_expansion(move |node| {
        let mut nodes = shared.lock().unwrap();
        nodes.push(node.clone());
        if nodes.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let result = solver.solve_with(board, &options);
    (std::mem::take(&mut nodes.lock().unwrap()), result)
}

#[test]
fn a_trace_has_every_expansion_and_does_not_change_the_search() {
    use Algorithm::*;
    // A goal whose canonical frame is turned, so that boards and moves have to be turned back.
    let goal: Board = "1 2 3 4/5 6 7 0".parse().unwrap();
    let solver = Solver::builder(goal.size()).build().unwrap();
    let board = taquin_oracle::ball(&goal, 14).pop().unwrap().0;
    for (algorithm, weight) in
        [(Ida, 1.0), (AStar, 1.0), (AStar, 2.5), (Greedy, 1.0), (Hill, 1.0), (Bfs, 1.0), (BfsTree, 1.0)]
    {
        let is_informed = !matches!(algorithm, Bfs | BfsTree);
        let heuristic = if is_informed { HeuristicKind::Manhattan } else { HeuristicKind::Auto };
        let restarts = if algorithm == Hill { 100_000 } else { 0 };
        let options =
            Options::new().algorithm(algorithm).heuristic(heuristic).weight(weight).restarts(restarts);
        let plain = solver.solve_with(&board, &options).unwrap();
        let (nodes, result) = traced(&solver, &board, options.clone(), usize::MAX);
        assert_eq!(
            (result.unwrap().moves(), nodes.len() as u64),
            (plain.moves(), plain.statistics().expanded())
        );
        for (number, node) in (1..).zip(&nodes) {
            let h = if is_informed { solver.estimate(node.board(), heuristic).unwrap() } else { 0 };
            let f =
                if matches!(algorithm, Greedy | Hill) { h } else { node.g() + (weight * h as f64) as usize };
            assert_eq!((node.number(), node.h(), node.f()), (number, h, f), "{algorithm}");
            assert_eq!(&board.after(node.moves()).unwrap(), node.board());
            assert!(node.moves().len() == node.g() || weight > 1.0);
            assert_eq!(node.bound().is_some_and(|bound| f <= bound), algorithm == Ida);
        }
        let (nodes, result) = traced(&solver, &board, options, 3);
        assert_eq!(result.unwrap().stop_reason(), Some(&StopReason::Cancelled));
        assert_eq!(nodes.len(), 3);
    }
    for options in [Options::new().algorithm(Beam), Options::new().metric(Metric::Multi)] {
        assert!(matches!(traced(&solver, &board, options, 1).1, Err(SolveError::Unsupported(_))));
    }
}

#[test]
fn a_traced_search_takes_more_nodes_on_a_hard_board_but_not_on_every_one() {
    let solver = builder(4, &["5-5-5"]).build().unwrap();
    let (hard, easy) = ("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", "1 5 2 3/4 0 6 7/8 9 10 11/12 13 14 15");
    for (board, takes_more) in [(hard, true), (easy, false)] {
        let (board, options) = (board.parse().unwrap(), Options::new());
        let untraced = solver.solve_with(&board, &options).unwrap().statistics().generated();
        let traced = traced(&solver, &board, options, usize::MAX).1.unwrap().statistics().generated();
        assert_eq!(traced > untraced, takes_more, "{board}: {traced} against {untraced}");
    }
}

#[test]
fn the_frontier_of_a_breadth_first_search_is_the_rest_of_its_layer() {
    let solver = builder(3, &[]).build().unwrap();
    let board: Board = "8 7 6/0 4 1/2 5 3".parse().unwrap();
    let layers = taquin_oracle::Oracle::new(&board, Metric::Single, 500).layers;
    let (nodes, _) = traced(&solver, &board, Options::new().algorithm(Algorithm::Bfs), 200);
    for (depth, layer) in layers.iter().enumerate().take(8) {
        assert_eq!(nodes.iter().find(|node| node.g() == depth).unwrap().frontier(), layer.len() - 1);
    }
}

#[test]
fn an_unfinished_solve_is_judged_as_far_as_it_goes() {
    let goal: Board = "1 2 3/4 5 0".parse().unwrap();
    let solver = Solver::builder(goal.size()).build().unwrap();
    for metric in [Metric::Single, Metric::Multi] {
        let oracle = taquin_oracle::Oracle::new(&goal, metric, usize::MAX);
        let mut scrambler = Scrambler::new(&goal, 3);
        for _ in 0..40 {
            let (start, elsewhere) = (scrambler.board(), scrambler.board());
            let moves = solver.for_goal(elsewhere.clone()).unwrap().solve(&start).unwrap().moves().to_vec();
            let review = solver.review(&start, &moves, &Options::new().metric(metric)).unwrap();
            let end = if review.is_finished() { &goal } else { &elsewhere };
            assert_eq!(review.ignored() > 0, review.is_finished() && elsewhere != goal);
            let (optimal, remaining) = (oracle.known[&start].0, oracle.known[end].0);
            assert_eq!((review.optimal(), review.remaining()), (Some(optimal), Some(remaining)));
            let lost: usize = review.mistakes().iter().map(|mistake| mistake.lost()).sum();
            assert_eq!(lost, review.length() + remaining - optimal);
        }
    }
    let big = Solver::builder(Size::square(7).unwrap()).build().unwrap();
    let board = Scrambler::new(big.goal(), 1).board();
    let review = big.review(&board, &[], &Options::new().time_limit(Duration::ZERO)).unwrap();
    assert_eq!(
        (review.remaining(), &board.after(review.solution().moves()).unwrap()),
        (None, &goal_board(big.goal()))
    );
}
