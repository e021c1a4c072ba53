//! The default solver is optimal for any goal, by oracles that share no code with it.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin_engine::{Board, HeuristicKind, Options, Size, SolveError, Solver};
use taquin_oracle::goal_board;

type Tiles = Vec<u16>;

fn shuffled(cells: usize, rng: &mut ChaCha8Rng) -> Tiles {
    let mut tiles: Tiles = (0..cells as u16).collect();
    tiles.sort_by_cached_key(|_| rng.next_u64());
    tiles
}

fn blank(tiles: &[u16]) -> usize {
    tiles.iter().position(|&tile| tile == 0).unwrap()
}

fn steps(a: usize, b: usize, cols: usize) -> usize {
    (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols)
}

fn beside(cell: usize, size: Size) -> impl Iterator<Item = usize> {
    (0..size.cells()).filter(move |&other| steps(cell, other, size.cols()) == 1)
}

/// The length of the solver's answer, replayed; `None` if it finds the board unsolvable.
fn length(solver: &Solver, tiles: &Tiles, options: &Options) -> Option<usize> {
    let board = Board::new(solver.size(), tiles.iter().copied()).unwrap();
    match solver.solve_with(&board, options) {
        Ok(solution) => {
            assert!(solution.is_optimal());
            assert_eq!(&board.after(solution.moves()).unwrap(), solver.goal());
            Some(solution.len())
        }
        Err(SolveError::Unsolvable(_)) => None,
        Err(error) => panic!("{board}: {error}"),
    }
}

fn solver(size: Size, goal: &Tiles) -> Solver {
    Solver::builder(size).goal(Board::new(size, goal.iter().copied()).unwrap()).build().unwrap()
}

/// Random tiles with the blank in `home`.
fn goal_with_blank_at(home: usize, size: Size, rng: &mut ChaCha8Rng) -> Tiles {
    let mut goal = shuffled(size.cells(), rng);
    let at = blank(&goal);
    goal.swap(at, home);
    goal
}

#[test]
fn every_size_up_to_nine_cells_agrees_with_breadth_first_search() {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    for (rows, cols) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)] {
        let size = Size::new(rows, cols).unwrap();
        let mut unsolvable = 0;
        for home in 0..size.cells() {
            let goal = goal_with_blank_at(home, size, &mut rng);
            let solver = solver(size, &goal);
            let distances = taquin_oracle::distances(&goal_board(solver.goal()));
            for _ in 0..40 {
                let tiles = shuffled(size.cells(), &mut rng);
                let expected = distances.get(&Board::new(size, tiles.iter().copied()).unwrap()).copied();
                unsolvable += usize::from(expected.is_none());
                for heuristic in [HeuristicKind::Auto, HeuristicKind::Pdb] {
                    let options = Options::new().heuristic(heuristic);
                    assert_eq!(length(&solver, &tiles, &options), expected, "{tiles:?} to {goal:?}");
                }
            }
        }
        assert!((10 * size.cells()..30 * size.cells()).contains(&unsolvable));
    }
}

/// Whether `budget` moves suffice, by depth-first search with the Manhattan distance `estimate`.
fn within(tiles: &mut Tiles, homes: &[usize], path: (usize, usize), estimate: usize, budget: usize) -> bool {
    let (previous, here) = path;
    if estimate == 0 || estimate > budget {
        return estimate == 0;
    }
    let around = [here.wrapping_sub(4), here.wrapping_sub(1), here + 1, here + 4];
    around.into_iter().filter(|&cell| cell < 16 && cell != previous && steps(cell, here, 4) == 1).any(
        |cell| {
            let home = homes[usize::from(tiles[cell])];
            let estimate = estimate + steps(here, home, 4) - steps(cell, home, 4);
            tiles.swap(here, cell);
            let found = within(tiles, homes, (here, cell), estimate, budget - 1);
            tiles.swap(here, cell);
            found
        },
    )
}

fn iterative_deepening(tiles: &Tiles, goal: &Tiles) -> Option<usize> {
    let homes: Vec<usize> =
        (0..16).map(|tile| goal.iter().position(|&other| other == tile).unwrap()).collect();
    let placed = tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
    let estimate = placed.map(|(cell, &tile)| steps(cell, homes[usize::from(tile)], 4)).sum();
    let here = blank(tiles);
    (estimate..=80)
        .step_by(2)
        .find(|&budget| within(&mut tiles.clone(), &homes, (here, here), estimate, budget))
}

#[test]
fn fifteen_puzzles_with_the_blank_on_an_edge_or_in_the_centre_agree_with_a_table_free_search() {
    let (size, mut rng) = (Size::square(4).unwrap(), ChaCha8Rng::seed_from_u64(15));
    // Two edge cells that a transposition relates, and a centre cell on each diagonal.
    for home in [2, 11, 6, 10] {
        let goal = goal_with_blank_at(home, size, &mut rng);
        let solver = solver(size, &goal);
        for _ in 0..8 {
            let (mut tiles, mut previous) = (goal.clone(), home);
            for _ in 0..48 + rng.next_u32() % 2 {
                let here = blank(&tiles);
                let choices: Vec<usize> = beside(here, size).filter(|&cell| cell != previous).collect();
                tiles.swap(here, choices[rng.next_u32() as usize % choices.len()]);
                previous = here;
            }
            let expected = iterative_deepening(&tiles, &goal);
            assert!(expected.is_some());
            for heuristic in [HeuristicKind::Pdb, HeuristicKind::Auto] {
                let options = Options::new().heuristic(heuristic);
                assert_eq!(length(&solver, &tiles, &options), expected, "{tiles:?} to {goal:?}");
            }
        }
    }
}
