//! The constructive solver, the shortener and the anytime search. Every answer is replayed.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_engine::{Algorithm, Board, Goal, Move, Options, Size, Solver};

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
    println!("{length}");
    assert!(length < 8 * 100 * 100 * 100 / 3, "{length}");
}
