//! A heuristic of your own in A*, beside the built-in Manhattan distance.
//!
//! `cargo run --release --example own_heuristic`

use std::error::Error;

use taquin_engine::{Algorithm, Board, Heuristic, HeuristicKind, Options, Solver};

/// The tiles outside their goal row, plus those outside their goal column. A move changes it by one at most.
struct OutOfLine;

impl Heuristic for OutOfLine {
    fn estimate(&self, board: &Board, goal: &Board) -> usize {
        let (size, homes) = (board.size(), goal.positions());
        let mut estimate = 0;
        for (cell, tile) in size.iter().zip(board.tiles()).filter(|(_, tile)| !tile.is_blank()) {
            let ((row, col), (home_row, home_col)) = (size.row_col(cell), size.row_col(homes[tile.index()]));
            estimate += usize::from(row != home_row) + usize::from(col != home_col);
        }
        estimate
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
    let solver = Solver::builder(board.size()).build()?;
    let a_star = Options::new().algorithm(Algorithm::AStar);
    for (name, options) in [
        ("out of line", a_star.clone().custom_heuristic(OutOfLine)),
        ("Manhattan", a_star.heuristic(HeuristicKind::Manhattan)),
    ] {
        let solution = solver.solve_with(&board, &options)?;
        println!("{name}: {} moves, {} boards expanded", solution.len(), solution.statistics().expanded());
    }
    Ok(())
}
