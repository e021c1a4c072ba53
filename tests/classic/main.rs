//! The textbook searches, their heuristics and the census, against a plain breadth-first oracle.

mod census;
mod heuristics;
mod limits;
mod searches;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_engine::{
    Algorithm, Board, Goal, HeuristicKind, Move, Options, Solution, SolveError, Solver, Status,
};
use taquin_oracle::{ball, goal_board};

const TABLE_FREE: [HeuristicKind; 5] = {
    use HeuristicKind::*;
    [Misplaced, Manhattan, Max, Conflict, Walking]
};

const ALL: [HeuristicKind; 6] = {
    use HeuristicKind::*;
    [Misplaced, Manhattan, Max, Conflict, Walking, Pdb]
};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn solver(size: &str, goal: impl Into<Goal>) -> Solver {
    Solver::builder(size.parse().unwrap()).goal(goal).build().unwrap()
}

fn method(algorithm: Algorithm, heuristic: HeuristicKind) -> Options {
    Options::new().algorithm(algorithm).heuristic(heuristic)
}

fn neighbours(board: &Board) -> impl Iterator<Item = Board> {
    Move::ALL.into_iter().filter_map(|step| board.after(&[step]).ok())
}

/// Some boards spread evenly over a list, from its last.
fn sample<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    items.iter().rev().step_by(items.len().div_ceil(count))
}

/// The end of a seeded random walk that never steps straight back.
fn walk(from: &Board, steps: usize, seed: u64) -> Board {
    let (mut random, mut board, mut path) = (ChaCha8Rng::seed_from_u64(seed), from.clone(), Vec::new());
    while path.len() < steps {
        let step = Move::ALL[random.random_range(0..4)];
        if path.last() != Some(&step.opposite()) && board.slide(step).is_some() {
            path.push(step);
        }
    }
    board
}

/// Solves, and replays the answer.
#[track_caller]
fn solve(solver: &Solver, board: &Board, options: &Options) -> Solution {
    let solution =
        solver.solve_with(board, options).unwrap_or_else(|error| panic!("{board} {options:?}: {error}"));
    assert_eq!(board.after(solution.moves()).as_ref(), Ok(&goal_board(solver.goal())), "{board} {options:?}");
    solution
}

#[track_caller]
fn stopped(result: Result<Solution, SolveError>) -> Solution {
    let solution = result.unwrap();
    assert_eq!(solution.status(), Status::Stopped, "{solution:?}");
    solution
}
