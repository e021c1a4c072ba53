//! Attempts on giant boards, with budgets in boards, so that no result depends on the clock. Every answer is replayed.

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_pdb::internal::{Pauses, complete};
use taquin_state::{Board, Goal, Metric, Move, Size};

use super::grid::{Grid, Tile};
use super::lookahead::{Lookahead, Node, Rating, Score};
use crate::search::beam::{Attempt, Budget, Direction};
use crate::search::constructive::{self, Arrangement};
use crate::search::incumbent::Incumbent;
use crate::{Algorithm, Options, Scrambler, Solver, members};

fn solver(rows: usize, cols: usize, goal: impl Into<Goal>, threads: usize) -> Solver {
    Solver::builder(Size::new(rows, cols).unwrap()).goal(goal).threads(threads).build().unwrap()
}

fn goal_board(solver: &Solver) -> Board {
    taquin_oracle::goal_board(solver.goal())
}

fn random_board(solver: &Solver) -> Board {
    Scrambler::new(goal_board(solver), 1).board()
}

/// The length of one attempt's solution, and that of the constructive one.
fn lengths(solver: &Solver, board: &Board, metric: Metric, boards: u64) -> (usize, usize) {
    let best = Incumbent::new(solver.context(&Options::new(), None), board, metric, false);
    let goal = &best.context.goal;
    best.offer(constructive::solve(goal, board));
    let colouring = goal.colouring.as_deref();
    let end = colouring.map_or(goal.board.clone(), |colouring| members::nearby(colouring, board));
    let mut attempt = Attempt::new(&best, Budget::Boards(boards), Duration::ZERO, 0);
    let moves = complete(attempt.solve(board, &end, colouring, Direction::Forwards)).unwrap();
    assert!(goal.is_reached(board, &moves));
    (metric.length(&moves), best.ceiling())
}

/// The length of one attempt's solution over the Manhattan distance.
fn stretch(solver: &Solver, board: &Board, boards: u64) -> f64 {
    let manhattan = Arrangement::new(board, &goal_board(solver)).manhattan();
    lengths(solver, board, Metric::Single, boards).0 as f64 / manhattan as f64
}

#[test]
fn random_boards_of_any_shape_and_goal_take_few_moves_a_step() {
    let mut numbers: Vec<u16> = (0..32 * 27).collect();
    numbers.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    let shuffled = Board::new(Size::new(32, 27).unwrap(), numbers).unwrap();
    for (solver, most) in [
        (solver(40, 40, Goal::BlankLast, 1), 1.6),
        (solver(36, 36, Goal::Snail, 1), 1.65),
        (solver(32, 27, shuffled, 1), 1.65),
        (solver(12, 70, Goal::BlankFirst, 1), 1.8),
        (solver(130, 4, Goal::BlankLast, 1), 2.2),
        (solver(2, 130, Goal::BlankLast, 1), 2.9),
    ] {
        let board = random_board(&solver);
        let stretch = stretch(&solver, &board, 200_000);
        assert!(stretch < most, "{}: {stretch}", board.size());
    }
}

#[test]
fn bands_on_several_threads_lose_little() {
    let board = random_board(&solver(64, 64, Goal::BlankLast, 1));
    let [one, three] =
        [1, 3].map(|threads| stretch(&solver(64, 64, Goal::BlankLast, threads), &board, 100_000));
    assert!(one != three && three < 1.05 * one && one < 1.6, "{one} and {three}");
}

#[test]
fn aiming_at_slides_halves_them() {
    for side in [9, 30] {
        let solver = solver(side, side, Goal::BlankLast, 1);
        let (slides, constructive) = lengths(&solver, &random_board(&solver), Metric::Multi, 400_000);
        assert!(
            100 * slides < (55 - side * 2 / 3) * side.pow(3) && 3 * slides < constructive,
            "{side}: {slides}"
        );
    }
}

#[test]
fn tiles_that_do_not_count_are_not_sorted() {
    let board = random_board(&solver(40, 40, Goal::BlankLast, 1));
    let half = solver(40, 40, "top-rows:20".parse::<Goal>().unwrap(), 1);
    let (length, constructive) = lengths(&half, &board, Metric::Single, 200_000);
    let (whole, _) = lengths(&solver(40, 40, Goal::BlankLast, 1), &board, Metric::Single, 200_000);
    assert!(5 * length < 3 * constructive && 10 * length < 9 * whole, "{length}, {constructive}, {whole}");
}

#[test]
fn a_goal_with_few_tiles_gains_on_a_giant_board() {
    let board = random_board(&solver(40, 40, Goal::BlankLast, 1));
    let options = Options::new().algorithm(Algorithm::Beam);
    let solver = solver(40, 40, "top-row".parse::<Goal>().unwrap(), 1);
    let mut solve = solver.solve_in_slices(&board, &options).unwrap();
    let constructive = solve.best().len();
    solve.run_nodes(2_000_000);
    assert!(solver.goal().is_met_by(&board.after(solve.best().moves()).unwrap()));
    assert!(100 * solve.best().len() < 95 * constructive, "{} of {constructive}", solve.best().len());
}

#[test]
fn what_is_solved_is_not_stirred() {
    let solver = solver(80, 80, Goal::BlankLast, 1);
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    // The blank roams a corner, or leaves a thin trail on the whole board.
    for (side, steps, most) in [(24, 2_000_000, 1.8), (80, 3000, 5.0)] {
        let (mut board, mut last) = (goal_board(&solver), Move::Down);
        for _ in 0..steps {
            let step = Move::ALL[rng.random_range(0..4)];
            let is_inside =
                |cell: taquin_state::Cell| (cell.index() / 80).min(cell.index() % 80) >= 80 - side;
            if step != last.opposite() && board.size().neighbour(board.blank(), step).is_some_and(is_inside) {
                board.slide(step);
                last = step;
            }
        }
        let stretch = stretch(&solver, &board, 200_000);
        assert!(stretch < most, "{side}: {stretch}");
    }
}

/// The tiles' squared distances, with every path in a class of its own.
struct Squares;

impl Score for Squares {
    fn rate(&self, grid: &Grid, parent: &Node, step: Move, to: usize) -> Option<Rating> {
        let cost = grid.tiles[to].cost(grid.points[to], step, 100);
        Some(Rating { cost, outlook: 0, class: (parent.path as u32) << 2 | step as u32, progress: 0 })
    }
}

#[test]
fn a_leaders_rank_is_what_its_moves_do_to_the_board() {
    let solver = solver(5, 6, Goal::BlankLast, 1);
    let start = Arrangement::new(&random_board(&solver), &goal_board(&solver));
    let squares = |board: &Arrangement| -> i64 {
        let tiles = board.area().points().filter(|&point| point != board.blank());
        let gaps =
            tiles.flat_map(|point| [board.tile(point).row - point.row, board.tile(point).col - point.col]);
        gaps.map(|gap| i64::from(gap).pow(2)).sum()
    };
    let tile = |point| Tile { home: start.tile(point), weight: 1, tag: 0 };
    let grid = complete(Grid::new(start.area(), start.blank(), 1, tile, Pauses::NEVER));
    let mut beam = Lookahead::new(grid, Move::Up, 0, 0, 20);
    for depth in 1..200 {
        let (leader, mut board) = (beam.advance(&Squares).unwrap(), start.clone());
        assert_eq!(beam.moves(&leader).map(|step| board.slide(step)).fold(0, |count, _| count + 1), depth);
        assert_eq!(leader.rank, squares(&board) - squares(&start), "at depth {depth}");
    }
}
